#!/usr/bin/python3
"""Runs clang-tidy on each unit of build/ that holds tracked code, and on any file left over."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def sources_in(unit: Path) -> set[Path]:
    """A unity build's unit only includes the real sources."""
    if unit.parent.name != "Unity":
        return {unit}
    return {Path(name) for name in re.findall(r'#include "(.+)"', unit.read_text())}


def is_clean(unit: Path) -> bool:
    command = ["clang-tidy-16", "-p", "build", "--quiet", "--config-file=.clang-tidy", "--extra-arg=-w", str(unit)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    # The test firmware compiles only for ARM, beside an export.
    listed = subprocess.check_output(["git", "ls-files", "*.c", "*.cpp", ":!tests/export/firmware"], text=True)
    tracked = {Path(name).resolve() for name in listed.splitlines()}
    compiled = {Path(entry["file"]) for entry in json.loads(Path("build/compile_commands.json").read_text())}

    units = {unit for unit in compiled if sources_in(unit) & tracked}
    units |= tracked.difference(*map(sources_in, units))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = list(pool.map(is_clean, sorted(units))).count(False)
    print(f"clang-tidy: {len(tracked)} files in {len(units)} units, {failed} with findings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
