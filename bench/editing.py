"""How soon the editor's page shows a dragged camera and a dragged wall. tests/browser/latency.js drives Chromium."""

import json
import os
import statistics
import subprocess
from collections.abc import Iterator

from session import Session
from suites import duration, met, print_table
from timing import BENCH

BROWSER = BENCH.parent / "tests" / "browser"
TARGET_SECONDS = {"camera": 0.05, "wall": 0.05, "coverage after a wall": 1}

# Metres, in 10 by 10 bays.
WIDTH, DEPTH, BAYS = 62.5, 50, 10


def line(part: str, *points: tuple[float, float]) -> str:
    return f"[[{part}]]\nline = {json.dumps(points)}"


def tables(has_rooms: bool) -> Iterator[str]:
    """Each bay has a camera of unlimited range, and is either a room with a door or has only a pillar."""
    corners = [(0, 0), (WIDTH, 0), (WIDTH, DEPTH), (0, DEPTH)]
    yield "version = 3"
    yield "[defaults]\nheight = 2.8\nvertical_fov = 55"
    if not has_rooms:
        yield f"[[zone]]\narea = {json.dumps(corners)}"
    yield line("wall", *corners, corners[0])
    yield line("wall", (3, 1), (3, 4))
    wide, deep = WIDTH / BAYS, DEPTH / BAYS
    for bay in range(BAYS**2):
        x, y = bay % BAYS * wide, bay // BAYS * deep
        if has_rooms:
            yield line("wall", (x, y + deep), (x, y), (x + wide, y))
            yield f"[[zone]]\narea = {json.dumps([(x, y), (x + wide, y), (x + wide, y + deep), (x, y + deep)])}"
            yield line("door", (x + 4, y), (x + 4.9, y))
        else:
            yield line("wall", (x, y), (x + 0.3, y))
        yield f"[[camera]]\nat = [{x + 1.125}, {y + 1.125}]\nheading = {(45 + 105 * bay) % 360}"


def editing(session: Session) -> None:
    table: list[list[object]] = []
    for name, has_rooms in {"100 rooms": True, "open hall": False}.items():
        if not session.wants(name):
            continue
        if not (BROWSER / "node_modules").exists():
            table.append([name, "needs `npm --prefix tests/browser ci`", "-", "-", "-"])
            continue
        settings = os.environ | {"FLOORSIGHT": str(session.floorsight)}
        script, plan = ["node", str(BROWSER / "latency.js")], "\n\n".join(tables(has_rooms))
        ran = subprocess.run(script, input=plan, env=settings, capture_output=True, text=True, check=False)
        session.require(ran.returncode == 0, f"{name}: {ran.stderr.strip()}")
        for dragged, seconds in json.loads(ran.stdout or "{}").items():
            slow, target = statistics.quantiles(seconds, n=20)[-1], TARGET_SECONDS[dragged]
            figures = [duration(statistics.median(seconds)), duration(slow)]
            table.append([name, dragged, *figures, f"{duration(target)}: {met(slow < target)}"])
    print_table("The editor: 3,125 m² and 100 cameras", "floor | dragged | median | 95% within | target", table)
