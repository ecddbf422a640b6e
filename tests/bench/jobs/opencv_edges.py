"""The peer: a folder of JPEGs to PNG edge maps with OpenCV, as fast as a script can make it.

Usage: opencv_edges.py IN OUT WORKERS threads|processes
"""

import sys
from multiprocessing.pool import Pool, ThreadPool
from pathlib import Path

import cv2


def convert(photo: Path) -> None:
    grey = cv2.imread(str(photo), cv2.IMREAD_GRAYSCALE)  # decodes no colour at all
    edges = cv2.Canny(cv2.GaussianBlur(grey, (5, 5), 1.4), 50, 100)
    cv2.imwrite(f"{sys.argv[2]}/{photo.stem}.png", edges)


def main() -> None:
    cv2.setNumThreads(1)  # whole photos side by side are faster than parts of one
    Path(sys.argv[2]).mkdir()
    pool = ThreadPool if sys.argv[4] == "threads" else Pool
    with pool(int(sys.argv[3])) as workers:
        workers.map(convert, sorted(Path(sys.argv[1]).glob("*.jpg")), chunksize=8)


if __name__ == "__main__":
    main()
