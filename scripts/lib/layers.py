#!/usr/bin/python3
"""Checks that the product's includes point down, as docs/architecture.md says, and form no cycle."""

import graphlib
import posixpath
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PUBLIC = "engine/include/"

# What a part may include beside its own files. The first entry that a file lies in counts.
ALLOWED = {
    "hwblocks/": (),
    PUBLIC: (),
    "engine/video/": (PUBLIC,),
    "engine/cli/": (PUBLIC,),
    "engine/gst/": (PUBLIC, "engine/video/"),
    "engine/": (PUBLIC,),
    "plugins/gstreamer/": (PUBLIC, "engine/video/", "plugins/common/"),
    "plugins/": (PUBLIC, "plugins/common/", "hwblocks/"),
}


def entry_of(file: str) -> str:
    return next((entry for entry in ALLOWED if file.startswith(entry)), file)


def part_of(file: str) -> str:
    """Each plugin is a part of its own."""
    return f"plugins/{file.split('/')[1]}/" if file.startswith("plugins/") else entry_of(file)


def includes_of(file: str, tracked: set[str]) -> list[str]:
    names = re.findall(r'^#include [<"](.+)[>"]', Path(file).read_text(), re.MULTILINE)
    roots = ("", PUBLIC, posixpath.dirname(file))
    paths = (posixpath.normpath(posixpath.join(root, name)) for name in names for root in roots)
    return [path for path in paths if path in tracked]


def main() -> int:
    listed = subprocess.check_output(["git", "ls-files", "*.c", "*.h", "*.cpp", "*.hpp"], text=True)
    tracked = set(listed.splitlines())
    problems: list[str] = []
    uses: dict[str, set[str]] = defaultdict(set)
    for file in sorted(name for name in tracked if entry_of(name) in ALLOWED):
        folder = posixpath.dirname(file)
        for header in includes_of(file, tracked):
            if part_of(header) != part_of(file) and not header.startswith(ALLOWED[entry_of(file)]):
                problems.append(f"{file}: {part_of(file)} may not include {header}")
            uses[folder] |= {posixpath.dirname(header)} - {folder}
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as cycle:
        problems.append("folders include each other: " + " <- ".join(cycle.args[1]))
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
