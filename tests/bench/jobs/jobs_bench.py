#!/usr/bin/python3
"""Batch jobs as whole commands, start-up included: photos beside OpenCV, then very many items."""

import itertools
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SOURCE = Path("@PROJECT_SOURCE_DIR@")
RADIAL = Path(__file__).resolve().parent.parent / "bin" / "radial"
TABLES = """
nodes:
  source: {type: tablesrc, location: in}
  sink: {type: tablesink, location: "out/{name}.csv"}
links: [source ! sink]
"""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def cost(*command: object) -> Cost:
    words = [str(word) for word in command]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(words[0], words, os.environ), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(words)}")
    return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024)


def run_job(*arguments: object) -> Cost:
    return cost(RADIAL, "run", "--quiet", "--state=state", *arguments)


def remove(*folders: str) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def output_megabytes() -> float:
    return sum(file.stat().st_size for file in Path("out").iterdir()) / 1e6


def photos_on(cores: int) -> float:
    """Prints the faster of two rounds for each contender, and returns Radial's seconds."""
    job = [SOURCE / "pipelines/edges-batch.yaml", "--set=input=in", "--set=output=out"]
    script = [sys.executable, SOURCE / "tests/bench/jobs/opencv_edges.py", "in", "out", cores]
    ours, theirs = [], []
    for pool in ("threads", "processes"):
        remove("out", "state")
        ours.append(run_job(*job, f"--threads={cores}").seconds)
        our_size = output_megabytes()
        remove("out")
        theirs.append(cost(*script, pool).seconds)
    print(
        f"1,000 JPEGs to PNG, {cores} core(s): radial {min(ours):.2f} s ({our_size:.1f} MB), "
        f"OpenCV {min(theirs):.2f} s ({output_megabytes():.1f} MB): {min(theirs) / min(ours):.2f}x"
    )
    return min(ours)


def photos() -> None:
    Path("in").mkdir()
    samples = itertools.cycle(sorted(SOURCE.glob("samples/photos/*.jpg")))
    for index, photo in zip(range(1000), samples):
        shutil.copy(photo, f"in/{index}.jpg")
    one, two = photos_on(1), photos_on(2)
    print(f"two cores against one: {one / two:.2f}x")
    remove("in", "out", "state")


def many_items() -> None:
    """Tables of two rows, so that what is timed is the job and the file system."""
    Path("in").mkdir()
    Path("tables.yaml").write_text(TABLES)
    for count in (10_000, 100_000):
        for index in range(count):
            Path(f"in/{index}.csv").write_text(f"a,b\n{index},1\n2,3\n")
        remove("out", "state")
        first, again = run_job("tables.yaml"), run_job("tables.yaml")
        print(
            f"{count:,} items: {first.seconds / count * 1e6:.0f} us and "
            f"{first.peak_bytes / count:.0f} bytes an item, {first.peak_bytes / 1e6:.0f} MB at "
            f"the peak; finished, it reruns in {again.seconds:.2f} s"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        photos()
        many_items()


if __name__ == "__main__":
    main()
