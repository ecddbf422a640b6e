"""Prints the least CPU seconds that a peer takes to read a CSV file of numbers."""

import sys
import time
import timeit
from collections.abc import Callable


def reader(peer: str, path: str) -> Callable[[], object]:
    if peer == "numpy":
        import numpy

        return lambda: numpy.loadtxt(path, delimiter=",", skiprows=1)

    import pyarrow.csv

    options = pyarrow.csv.ReadOptions(use_threads=False)
    return lambda: pyarrow.csv.read_csv(path, read_options=options)


if __name__ == "__main__":
    read = reader(sys.argv[1], sys.argv[2])
    print(min(timeit.repeat(read, timer=time.process_time, number=1, repeat=5)))
