#!/usr/bin/env python3
"""Time one visibility polygon beside CGAL's triangular expansion, and check that the areas agree.

    visibility.py [FOLDER]

FOLDER, by default ../shared/bench/visibility, has `polygon.txt` (the number of rings, then a line for each: its number
of corners and their coordinates, the outline first) and `queries.txt` (an eye on each line). CGAL is Debian's
libcgal-dev. The programs take turns, and the quickest round of each counts.
"""

import math
import subprocess
import sys
from pathlib import Path

from timing import BENCH, compiled

TURNS = 5
# Our corners are rounded to 10 micrometres, and CGAL's are not.
TOLERANCE = 1e-6


def main(folder: Path) -> None:
    cargo = ["cargo", "build", "--release", "--locked", "-p", "floorsight-geometry", "--example", "views"]
    subprocess.run([*cargo, "--target-dir", "target"], cwd=BENCH.parent, check=True)
    programs = {
        "floorsight": (BENCH.parent / "target/release/examples/views", 100),
        "CGAL": (compiled(BENCH / "visibility_cgal.cpp", "-lmpfr", "-lgmp"), 3),
    }
    runs: dict[str, list[list[float]]] = {name: [] for name in programs}
    for _ in range(TURNS):
        for name, (program, rounds) in programs.items():
            words = [str(word) for word in (program, folder / "polygon.txt", folder / "queries.txt", rounds)]
            runs[name].append([float(figure) for figure in subprocess.check_output(words).split()])
    print("| program | to prepare | a view | sum of the areas |\n| --- | --- | --- | --- |")
    areas = []
    for name, figures in runs.items():
        prepared, query, area = map(min, zip(*figures, strict=True))
        print(f"| {name} | {prepared * 1e3:.1f} ms | {query * 1e6:.2f} µs | {area:.3f} m² |")
        areas.append(area)
    if not math.isclose(min(areas), max(areas), rel_tol=TOLERANCE):
        sys.exit("the areas differ")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            main(BENCH.parent.parent / "shared/bench/visibility")
        case [folder] if Path(folder).is_dir():
            main(Path(folder))
        case _:
            sys.exit(__doc__)
