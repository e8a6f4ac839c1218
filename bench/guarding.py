"""Guarding real floors: with the border walled, every walk from the top fifth to the bottom fifth is to be seen."""

import json
import sys
import tomllib
from functools import partial
from pathlib import Path

import check
import reference
from floors import reached
from inputs import Bounds, cached
from session import PEER_SECONDS, Result, Session
from suites import GIB, duration, figure, memory, met, print_table
from timing import Command, interleave

# Each floor with the range of its cameras in metres, and how many times as coarse its grid is made.
FLOORS = [("nav2-depot", 6, 1), ("nav2-warehouse", 6, 1), ("willow", 6, 1), ("paris", 25, 1)]
# These are small enough for a general solver to finish.
COARSE = [("nav2-depot", 6, 4), ("nav2-warehouse", 6, 4), ("willow", 6, 4)]


def banded(source: Path, metres: int, stride: int) -> str:
    """The plan at `source` with its border walled, the floor of its top fifth as `T` and of its bottom fifth as `B`."""
    plan = tomllib.loads(source.read_text(encoding="utf-8"))
    rows, size = [row[::stride] for row in plan["map"].splitlines()[::stride]], plan["cell_size"] * stride
    fifth, wall = len(rows) // 5, "#" * len(rows[0])
    zones = "T" * fifth + "." * (len(rows) - 2 * fifth) + "B" * fifth
    inner = [f"#{row[1:-1].replace('.', zone)}#" for row, zone in zip(rows, zones, strict=True)][1:-1]
    grid = "\n".join([wall, *inner, wall])
    legend = "".join(f"legend.{zone} = {{ kind = 'floor' }}\n" for zone in "TB")
    return f"version = 1\ncell_size = {size}\ndefaults.range = {metres}\n{legend}map = '''\n{grid}\n'''\n"


def is_barrier(path: Path, result: check.Json, depth: int) -> bool:
    """Whether the cameras of `result` are as many as it says, and see every walk `depth` times, which is 1 or 2."""
    plan = reference.read(str(path))
    rows = tomllib.loads(path.read_text(encoding="utf-8"))["map"].splitlines()
    top, bottom = ({cell for cell in plan.weights if rows[cell[0]][cell[1]] == zone} for zone in "TB")
    views = [view - top - bottom for view in check.all_views(plan, result["cameras"], reference.watches)]
    for failed in range(len(views)) if depth == 2 else [None]:
        unseen = set(plan.weights).difference(*(view for number, view in enumerate(views) if number != failed))
        left = set(top)
        while left:
            area = reference.flood(left.pop(), unseen)
            if area & bottom:
                return False
            left -= area
    return bool(len(views) == result["value"])


def solve(session: Session, path: Path, depth: int) -> tuple[Command, Result]:
    question = ["--from", "T", "--to", "B", "--depth", str(depth), "--json"]
    command = Command([session.floorsight, "guard", path, *question])
    runs = interleave(command, least_rounds=3)[0]
    results = [] if runs.failure else [json.loads(output) for output in runs.outputs]
    is_right = results and all(is_barrier(path, result, depth) for result in results)
    session.require(is_right, f"{path.name} at depth {depth}: {runs.failure or 'a walk is not seen'}")
    value = max((result["value"] for result in results), default=None)
    bound = min((result["lower_bound"] for result in results), default=0)
    return command, Result(Bounds(value, bound), runs.seconds, runs.peak_bytes)


def beside_peers(session: Session, name: str, command: Command, ours: Result) -> list[object]:
    peers = [session.on_model_of(command, name, solver, PEER_SECONDS) for solver in ("scip", "highs")]
    for peer in filter(None, peers):
        session.require(not ours.bounds.contradicts(peer.bounds), f"{name}: {ours.bounds} contradicts {peer.bounds}")
    best = min((peer.seconds for peer in peers if peer and peer.bounds.proven), default=None)
    ratio = f"{figure(best / ours.seconds)}: {met(best >= 20 * ours.seconds)}" if best else "neither finishes"
    return [name, reached(ours), *map(reached, peers), ratio]


def guarding(session: Session) -> None:
    table: list[list[object]] = []
    races = []
    for floor, metres, stride in FLOORS + COARSE:
        source = session.data / f"real/{floor}-floor.toml"
        name = f"guard `{floor}`" + (f", every {stride}th cell" if stride > 1 else ", whole")
        if not source.exists():
            print(f"skipping {floor}: it is not in {session.data}", file=sys.stderr)
        elif session.wants(name):
            path = cached(f"{floor} banded {metres} {stride}.toml", partial(banded, source, metres, stride))
            command, ours = solve(session, path, 1)
            if session.use_peers:
                races.append(beside_peers(session, name, command, ours))
            for depth, result in enumerate([ours, solve(session, path, 2)[1]] if stride == 1 else [], start=1):
                holds = result.bounds.proven and result.seconds < 30 and result.peak_bytes < GIB
                figures = [result.bounds, duration(result.seconds), memory(result.peak_bytes)]
                table.append([name, depth, *figures, met(holds)])
    print_table("Guarding whole floors", "row | depth | cameras | time | memory | proven in 30 s and 1 GiB", table)
    title = f"Guarding beside general solvers, on the model of depth 1, limit {PEER_SECONDS} s"
    print_table(title, "row | floorsight | SCIP | HiGHS | times as fast, target 20", races)
