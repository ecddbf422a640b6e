#!/usr/bin/python3
"""Batch jobs as whole commands, start-up included: photos beside OpenCV, then very many items."""

import contextlib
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
    cpu_seconds: float
    peak_bytes: int


def cost(*command: object) -> Cost:
    words = [str(word) for word in command]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(words[0], words, os.environ), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(words)}")
    seconds = time.perf_counter() - start
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)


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
        ours.append(run_job(*job, f"--threads={cores}"))
        our_size = output_megabytes()
        remove("out")
        theirs.append(cost(*script, pool))
    radial, peer = min(ours), min(theirs)
    print(
        f"1,000 JPEGs to PNG, {cores} core(s): radial {radial.seconds:.2f} s ({our_size:.1f} MB), "
        f"OpenCV {peer.seconds:.2f} s ({output_megabytes():.1f} MB): "
        f"{peer.seconds / radial.seconds:.2f}x ({peer.cpu_seconds / radial.cpu_seconds:.2f}x in CPU)"
    )
    return radial.seconds


def photos() -> None:
    Path("in").mkdir()
    samples = itertools.cycle(sorted(SOURCE.glob("samples/photos/*.jpg")))
    for index, photo in zip(range(1000), samples):
        shutil.copy(photo, f"in/{index}.jpg")
    one, two = photos_on(1), photos_on(2)
    print(f"two cores against one: {one / two:.2f}x")


def many_items() -> None:
    """Tables of two rows, so that what is timed is the job and the file system."""
    Path("tables.yaml").write_text(TABLES)
    for count in (10_000, 100_000):
        remove("in", "out", "state")
        Path("in").mkdir()
        for index in range(count):
            Path(f"in/{index}.csv").write_text(f"a,b\n{index},1\n2,3\n")
        first, again = run_job("tables.yaml"), run_job("tables.yaml")
        print(
            f"{count:,} items: {first.seconds / count * 1e6:.0f} us and "
            f"{first.peak_bytes / count:.0f} bytes an item, {first.peak_bytes / 1e6:.0f} MB at "
            f"the peak; finished, it reruns in {again.seconds:.2f} s"
        )


def memory_folder() -> str | None:
    """A disk can take minutes to make and delete 200,000 files, and would be all that was timed."""
    roomy = os.path.isdir("/dev/shm") and shutil.disk_usage("/dev/shm").free > 2e9
    return "/dev/shm" if roomy else None


def main() -> None:
    for benchmark, parent in ((photos, None), (many_items, memory_folder())):
        with tempfile.TemporaryDirectory(dir=parent) as folder, contextlib.chdir(folder):
            benchmark()


if __name__ == "__main__":
    main()
