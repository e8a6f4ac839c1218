"""Placing cameras in buildings. Each saved plan is judged by building.py."""

import csv
import json
import sys
import tempfile
from pathlib import Path

from floors import gap, reached
from inputs import Bounds
from session import Result, Session
from suites import memory, met, print_table
from timing import BENCH, Command, Runs, capture, run_once

QUICK_SECONDS, DEFAULT_SECONDS = 3, 30
# The most percentage points by which building.py's count on sample points may differ from our share.
AGREEMENT = 0.25


def place(session: Session, name: str, line: dict[str, str], seconds: int) -> Result:
    folder, runs = session.data / "buildings", Runs()
    flags: list[str | Path] = ["--coverage", line["coverage"], "--time-limit", str(seconds), "--json"]
    flags += ["--models", folder / line["models"]] if line["models"] else []
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch) / "placed.toml"
        run_once(Command([session.floorsight, "place", folder / line["plan"], *flags, "--save", saved]), runs)
        judged = None if runs.failure else capture([sys.executable, BENCH / "building.py", saved], 600)
    session.require(judged, f"{name}: {runs.failure or 'building.py failed'}")
    if not judged:
        return Result(Bounds(None, 0), runs.seconds, runs.peak_bytes)
    answer, verdict = json.loads(runs.outputs.pop()), json.loads(judged)
    share, ours = verdict["percent"], answer["coverage"]["floor"]["percent"]
    is_true = share >= float(line["coverage"]) and abs(share - ours) <= AGREEMENT and not verdict["faults"]
    session.require(is_true, f"{name}: we say {ours}%, and building.py says {verdict}")
    return Result(Bounds(answer["value"], answer["lower_bound"]), runs.seconds, runs.peak_bytes)


def buildings(session: Session) -> None:
    table: list[list[object]] = []
    with (BENCH / "buildings.tsv").open(encoding="utf-8") as file:
        lines = list(csv.DictReader(file, delimiter="\t"))
    for line in lines:
        name = ", ".join([*(f"`{line[key]}`" for key in ("plan", "models") if line[key]), f"{line['coverage']}%"])
        if not (session.data / "buildings" / line["plan"]).exists() or not session.wants(name):
            continue
        quick = place(session, name, line, QUICK_SECONDS)
        is_proven = quick.bounds.value == quick.bounds.lower_bound
        long = quick if is_proven else place(session, name, line, DEFAULT_SECONDS)
        value, left = long.bounds.value, gap(long.bounds)
        is_cheap = value is not None and value <= int(line["value"] or value)
        targets = [f"{line['value']} {met(is_cheap)}" if line["value"] else "-"]
        targets += [f"{line['gap']}% {met(left <= float(line['gap']))}"]
        table.append([name, quick.bounds, reached(long), f"{left:.1f}%", memory(long.peak_bytes), *targets])
    print_table("Buildings", "row | limit 3 s | limit 30 s | gap | memory | value to reach | gap to reach", table)
