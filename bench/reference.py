"""The rules of docs/plan-file.md and of the two contest problems in their slowest, plainest form.

This is the yardstick for solver results. It reads clean contest files (one case) and plan files,
and knows nothing of importers.
"""

import functools
import itertools
import math
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Cell = tuple[int, int]
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
QUARTER_TURNS = {1: (0,), 2: (0, 2), 3: (0, 1), 4: (0, 1, 3), 5: (0, 1, 2, 3)}
KINDS = {".": "floor", "#": "wall", "+": "door", "=": "glass", " ": "outside"}


@dataclass(frozen=True)
class Model:
    """A cone, or the rays of a contest type."""

    fov: float = 90
    reach: float = math.inf  # in cells
    step: float = 15
    contest_type: int | None = None
    heading: float | None = None
    fixed: bool = False

    def headings(self) -> list[float]:
        own = [] if self.heading is None else [self.heading % 360]
        step = 90 if self.contest_type else self.step
        return own if self.fixed else own + [i * step for i in range(math.ceil(360 / step))]


@dataclass(eq=False)
class Plan:
    size: Cell  # rows, columns
    kinds: dict[Cell, str] = field(default_factory=dict)  # any other cell is outside
    weights: dict[Cell, int] = field(default_factory=dict)  # floor cells only
    doors: list[tuple[frozenset[Cell], int]] = field(default_factory=list)  # cells, cost
    people: list[Cell] = field(default_factory=list)
    cameras: list[tuple[Cell, Model]] = field(default_factory=list)
    mounts: list[Cell] = field(default_factory=list)  # the free ones
    added_model: Model = field(default_factory=Model)
    must_see: set[Cell] = field(default_factory=set)
    must_hide: set[Cell] = field(default_factory=set)

    def blocks_sight(self, cell: Cell) -> bool:
        return self.kinds.get(cell) in ("wall", "door")


def neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + dr, cell[1] + dc) for dr, dc in STEPS.values()]


def flood(start: Cell, allowed: set[Cell]) -> frozenset[Cell]:
    reached, stack = {start}, [start]
    while stack:
        for near in neighbours(stack.pop()):
            if near in allowed and near not in reached:
                reached.add(near)
                stack.append(near)
    return frozenset(reached)


def symbols(rows: list[list[str]] | list[str]) -> dict[Cell, str]:
    return {(r, c): symbol for r, row in enumerate(rows) for c, symbol in enumerate(row)}


def extent(cells: dict[Cell, str]) -> Cell:
    return 1 + max(r for r, _ in cells), 1 + max(c for _, c in cells)


def read_cctv(lines: list[str]) -> Plan:
    cells = symbols([line.split() for line in lines[1:]])
    return Plan(
        size=extent(cells),
        kinds={at: "wall" if s == "6" else "floor" for at, s in cells.items()},
        weights={at: 1 for at, s in cells.items() if s == "0"},
        cameras=[(at, Model(contest_type=int(s))) for at, s in cells.items() if s in "12345"],
    )


def read_jailbreak(lines: list[str]) -> Plan:
    cells = symbols(lines[2:])
    return Plan(
        size=extent(cells),
        kinds={at: {"*": "wall", "#": "door"}.get(s, "floor") for at, s in cells.items()},
        doors=[(frozenset([at]), 1) for at, s in cells.items() if s == "#"],
        people=[at for at, s in cells.items() if s == "$"],
    )


def read_toml(text: str) -> Plan:
    data = tomllib.loads(text)
    legend = (
        {s: {"kind": kind} for s, kind in KINDS.items()}
        | {"@": {"kind": "floor", "person": True}}
        | data.get("legend", {})
    )
    defaults = {"fov": 90, "range": math.inf, "step": 15} | data.get("defaults", {})
    cells = symbols(data["map"].splitlines())

    def model(settings: dict[str, Any]) -> Model:
        reach = settings["range"] / data.get("cell_size", 1)
        return Model(
            settings["fov"],
            reach,
            settings["step"],
            settings.get("type"),
            settings.get("heading"),
            settings.get("fixed", False),
        )

    plan = Plan(
        size=extent(cells),
        kinds={at: legend[s]["kind"] for at, s in cells.items() if legend[s]["kind"] != "outside"},
        weights={at: legend[s].get("weight", 1) for at, s in cells.items() if legend[s]["kind"] == "floor"},
        people=[at for at, s in cells.items() if legend[s].get("person")],
        cameras=[((c["row"], c["col"]), model(defaults | c)) for c in data.get("camera", [])],
        added_model=model(defaults),
        must_see={at for at, s in cells.items() if legend[s].get("must") == "see"},
        must_hide={at for at, s in cells.items() if legend[s].get("must") == "hide"},
    )
    plan.weights |= dict.fromkeys(plan.must_hide, 0)
    if any(entry.get("mount") for entry in legend.values()):
        mounts = [at for at, s in cells.items() if legend[s].get("mount")]
    else:
        mounts = [at for at in plan.weights if any(plan.kinds.get(near) == "wall" for near in neighbours(at))]
    taken = {at for at, _ in plan.cameras}
    plan.mounts = [at for at in mounts if at not in taken]
    for symbol, entry in legend.items():
        left = {at for at, s in cells.items() if s == symbol} if entry["kind"] == "door" else set()
        while left:
            door = flood(min(left), set() if entry.get("separate") else left)
            plan.doors.append((door, entry.get("cost", 1)))
            left -= door
    return plan


def read(path: str) -> Plan:
    text = Path(path).read_text(encoding="utf-8")
    if path.endswith(".toml"):
        return read_toml(text)
    lines = text.splitlines()
    return read_cctv(lines) if len(lines[0].split()) == 2 else read_jailbreak(lines)


def in_sight(plan: Plan, start: Cell, end: Cell) -> bool:
    """Walk the segment between two cell centres, in integers."""
    (r, c), rows, cols = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    dr, dc = (1 if end[0] > r else -1), (1 if end[1] > c else -1)
    while (r, c) != end:
        order = (2 * abs(r - start[0]) + 1) * cols - (2 * abs(c - start[1]) + 1) * rows
        if order == 0 and plan.blocks_sight((r + dr, c)) and plan.blocks_sight((r, c + dc)):
            return False
        r, c = r + dr * (order <= 0), c + dc * (order >= 0)
        if plan.blocks_sight((r, c)):
            return False
    return True


@functools.cache
def bearings(plan: Plan, at: Cell, reach: float) -> dict[Cell, float]:
    """Degrees clockwise from up to every other floor cell in reach and in sight."""
    half = math.ceil(min(reach, max(plan.size)))
    rows, cols = (range(max(0, at[i] - half), min(plan.size[i], at[i] + half + 1)) for i in (0, 1))
    return {
        cell: math.degrees(math.atan2(cell[1] - at[1], at[0] - cell[0]))
        for cell in itertools.product(rows, cols)
        if cell in plan.weights and cell != at and math.dist(at, cell) <= reach + 1e-9 and in_sight(plan, at, cell)
    }


def cone(at: Cell, visible: dict[Cell, float], fov: float, heading: float) -> frozenset[Cell]:
    return frozenset(
        [at, *(cell for cell, b in visible.items() if abs((b - heading + 180) % 360 - 180) <= fov / 2 + 1e-9)]
    )


def ray(plan: Plan, at: Cell, direction: str) -> Iterator[Cell]:
    dr, dc = STEPS[direction]
    while 0 <= at[0] < plan.size[0] and 0 <= at[1] < plan.size[1] and not plan.blocks_sight(at):
        yield at
        at = at[0] + dr, at[1] + dc


def ray_directions(contest_type: int, heading: float) -> list[str]:
    return sorted(list(STEPS)[(int(heading) // 90 + turn) % 4] for turn in QUARTER_TURNS[contest_type])


def views(plan: Plan, at: Cell, model: Model, headings: list[float]) -> list[frozenset[Cell]]:
    """The cells seen at each heading."""
    if model.contest_type:
        return [
            frozenset(cell for d in ray_directions(model.contest_type, h) for cell in ray(plan, at, d))
            for h in headings
        ]
    visible = bearings(plan, at, model.reach)
    return [cone(at, visible, model.fov, heading) for heading in headings]


def poses(plan: Plan, at: Cell, model: Model) -> list[frozenset[Cell]]:
    """The cells that count in each legal pose, leaving out a pose that another contains."""
    legal = (view for view in views(plan, at, model, model.headings()) if not view & plan.must_hide)
    counted = (frozenset(cell for cell in view if plan.weights.get(cell) or cell in plan.must_see) for view in legal)
    kept: list[frozenset[Cell]] = []
    for view in sorted(counted, key=len, reverse=True):
        if not any(view <= other for other in kept):
            kept.append(view)
    return kept
