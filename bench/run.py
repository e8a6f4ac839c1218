#!/usr/bin/env python3
"""Measure floorsight against its speed targets, and print Markdown tables.

docs/performance.md gives the method. Exits 1 if an answer is wrong; a missed target is only marked.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from binding import binding
from browser import browser
from buildings import buildings
from editing import editing
from floors import exported, floors, models
from guarding import guarding
from imports import imports
from questions import coarse, questions
from session import Session
from suites import SUITES
from timing import BENCH

SUITES.update(buildings=buildings, floors=floors, exported=exported, models=models, guarding=guarding)
SUITES.update(questions=questions, coarse=coarse)
SUITES["import"] = imports
SUITES["editor"] = editing
SUITES["browser"] = browser
SUITES["python"] = binding


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: all)")
    add("--row", action="append", default=[], metavar="TEXT", help="only rows whose name holds TEXT; may be repeated")
    add("--seed", type=int, default=1, help="the seed of the generated maps (default: 1, that of cases.tsv)")
    add("--no-peers", action="store_true", help="run no other solver")
    add("--python", type=Path, default=sys.executable, help="a Python with pyscipopt and highspy")
    add("--ortools-python", type=Path, default=sys.executable, help="a Python with ortools")
    add("--pace", type=Path, help="a Steiner tree solver that reads the PACE 2018 format on standard input")
    add("--data", type=Path, default=BENCH.parent / "../shared/bench", help="the folder that holds real/")
    add("--floorsight", type=Path, help="the program to measure (default: a release build of this checkout)")
    arguments = parser.parse_args()
    for unknown in set(arguments.suites) - SUITES.keys():
        parser.error(f"there is no suite {unknown}; choose from {', '.join(SUITES)}")
    return arguments


def release_build() -> Path:
    target = BENCH.parent / "target"
    subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", target], cwd=BENCH.parent, check=True)
    return target / "release" / "floorsight"


def machine() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, {platform.system()}"


def main() -> None:
    arguments = parse_arguments()
    session = Session(
        floorsight=(arguments.floorsight or release_build()).absolute(),
        data=arguments.data,
        seed=arguments.seed,
        row_filters=arguments.row,
        use_peers=not arguments.no_peers,
        python=arguments.python,
        ortools_python=arguments.ortools_python,
        pace=arguments.pace and arguments.pace.absolute(),
    )
    print(f"Measured on {machine()}.\n", flush=True)
    for name in arguments.suites or SUITES:
        SUITES[name](session)
    if session.wrong:
        sys.exit("\n".join(["These answers are wrong:", *session.wrong]))


if __name__ == "__main__":
    main()
