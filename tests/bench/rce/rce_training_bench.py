#!/usr/bin/python3
"""Training on the gas data beside a random forest, on one thread.

Radial is timed as a whole command, reading the file and searching included; the forest only while
it fits.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier

RADIAL = Path(__file__).resolve().parent.parent / "bin" / "radial"


def seconds(work: Callable[[], object]) -> float:
    """The faster of two runs."""
    times = []
    for _ in range(2):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    if not os.environ.get("RADIAL_DATA_DIR"):
        print("rce training: skipped, since RADIAL_DATA_DIR is not set")
        return
    data = Path(os.environ["RADIAL_DATA_DIR"]) / "gas" / "train.csv"
    table = np.loadtxt(data, delimiter=",", skiprows=1)
    forest = seconds(lambda: RandomForestClassifier(100).fit(table[:, :-1], table[:, -1]))
    with tempfile.TemporaryDirectory() as folder:
        command = [str(RADIAL), "train", "--threads", "1", "-o", f"{folder}/gas.yaml"]
        command += ["tablesrc", f"location={data}", "label=gas", "!", "rce"]
        radial = seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    print(f"train on gas: radial {radial:.2f} s, forest {forest:.2f} s: {forest / radial:.2f}x")


if __name__ == "__main__":
    main()
