"""The rules of docs/plan-file.md and of the two contest problems in their slowest, plainest form.

This is the yardstick for solver results. It reads clean contest files (one case) and plan files
with a `map`, and knows nothing of importers or shapes.
"""

import functools
import itertools
import math
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Cell = tuple[int, int]
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
QUARTER_TURNS = {1: (0,), 2: (0, 2), 3: (0, 1), 4: (0, 1, 3), 5: (0, 1, 2, 3)}
KINDS = {".": "floor", "#": "wall", "+": "door", "=": "glass", " ": "outside"}
DENSITIES = {"detect": 25, "observe": 62.5, "recognise": 125, "identify": 250, "overview": 20, "outline": 40}
DENSITIES |= {"discern": 80, "perceive": 125, "characterise": 250, "validate": 500, "scrutinise": 1500}
SLACK = 1e-9


@dataclass(frozen=True)
class Model:
    """A cone, or the rays of a contest type."""

    fov: float = 90
    reach: float = math.inf  # in cells
    step: float = 15
    contest_type: int | None = None
    heading: float | None = None
    fixed: bool = False
    movable: bool = False
    sharpness: float = 0  # pixels per metre, one metre away
    drop: float = 0  # metres from the camera down to its target
    height: float = 0
    vertical: tuple[float, float] | None = None  # the tilt and the vertical field of view
    price: int | None = None  # in hundredths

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
    views: dict[frozenset[Cell], int] = field(default_factory=dict)  # the cameras that a cell or a door must have
    cell_size: float = 1
    default_density: float = 0
    densities: dict[Cell, float] = field(default_factory=dict)
    facings: dict[Cell, float] = field(default_factory=dict)
    clear: set[Cell] = field(default_factory=set)  # door cells that let sight through
    for_sale: dict[str, Model] = field(default_factory=dict)
    taken_mounts: set[Cell] = field(default_factory=set)

    def blocks_sight(self, cell: Cell) -> bool:
        return self.kinds.get(cell) in ("wall", "door") and cell not in self.clear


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


def density(written: str | float) -> float:
    return DENSITIES[written.lower().replace("ize", "ise")] if isinstance(written, str) else written


def read_model(settings: dict[str, Any], cell_size: float) -> Model:
    has_height, vertical_fov = "height" in settings, settings.get("vertical_fov")
    by_pixels = settings.get("pixels", 0) / math.radians(settings["fov"])
    drop = settings["height"] - settings.get("target_height", 1.6) if has_height else 0
    tilt = settings.get("tilt", (vertical_fov or 0) / 2 if drop > 0 else 0)
    return Model(
        fov=settings["fov"],
        reach=settings["range"] / cell_size,
        step=settings["step"],
        contest_type=settings.get("type"),
        heading=settings.get("heading"),
        fixed=settings.get("fixed", False),
        movable=settings.get("movable", False),
        sharpness=25 * settings["detect"] if "detect" in settings else by_pixels,
        drop=drop,
        height=settings.get("height", 0),
        vertical=(tilt, vertical_fov) if has_height and vertical_fov else None,
        price=round(100 * settings["price"]) if "price" in settings else None,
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
    models, cell_size = data.get("model", {}), data.get("cell_size", 1)

    def model(settings: dict[str, Any]) -> Model:
        return read_model(defaults | models.get(settings.get("model"), {}) | settings, cell_size)

    plan = Plan(
        size=extent(cells),
        kinds={at: legend[s]["kind"] for at, s in cells.items() if legend[s]["kind"] != "outside"},
        weights={at: legend[s].get("weight", 1) for at, s in cells.items() if legend[s]["kind"] == "floor"},
        people=[at for at, s in cells.items() if legend[s].get("person")],
        cameras=[((c["row"], c["col"]), model(c)) for c in data.get("camera", [])],
        added_model=model({}),
        must_see={at for at, s in cells.items() if legend[s].get("must") == "see" and legend[s]["kind"] == "floor"},
        must_hide={at for at, s in cells.items() if legend[s].get("must") == "hide"},
        cell_size=cell_size,
        default_density=density(defaults.get("density", 0)),
        densities={at: density(legend[s]["density"]) for at, s in cells.items() if "density" in legend[s]},
        facings={at: legend[s]["facing"] for at, s in cells.items() if "facing" in legend[s]},
        clear={at for at, s in cells.items() if legend[s].get("clear")},
        for_sale={name: model({"model": name}) for name, entry in models.items() if "price" in entry},
    )
    plan.weights |= dict.fromkeys(plan.must_hide, 0)
    is_marked = any(entry.get("mount") for entry in legend.values())

    def is_mount(at: Cell) -> bool:
        mark = legend[cells[at]].get("mount")
        if mark or (mark is False and data.get("version", 1) > 1):
            return bool(mark)
        beside_wall = any(plan.kinds.get(near) == "wall" for near in neighbours(at))
        return defaults.get("mounts") == "ceiling" or (beside_wall and not is_marked)

    plan.taken_mounts = {at for at, _ in plan.cameras if is_mount(at)}
    plan.mounts = [at for at in plan.weights if is_mount(at) and at not in plan.taken_mounts]
    plan.views = {frozenset([at]): legend[cells[at]].get("views", 1) for at in plan.must_see}
    for symbol, entry in legend.items():
        left = {at for at, s in cells.items() if s == symbol} if entry["kind"] == "door" else set()
        while left:
            door = flood(min(left), set() if entry.get("separate") else left)
            plan.doors.append((door, entry.get("cost", 1)))
            if entry.get("must"):
                plan.views[door] = entry.get("views", 1)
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
        if (r, c) != end and plan.blocks_sight((r, c)):
            return False
    return True


@functools.cache
def bearings(plan: Plan, at: Cell, reach: float) -> dict[Cell, float]:
    """Degrees clockwise from up to each other floor or door cell in sight that is in reach or must be hidden."""
    half = math.ceil(min(math.inf if plan.must_hide else reach, max(plan.size)))
    rows, cols = (range(max(0, at[i] - half), min(plan.size[i], at[i] + half + 1)) for i in (0, 1))
    return {
        cell: math.degrees(math.atan2(cell[1] - at[1], at[0] - cell[0]))
        for cell in itertools.product(rows, cols)
        if plan.kinds.get(cell) in ("floor", "door") and cell != at
        if math.dist(at, cell) <= reach + SLACK or cell in plan.must_hide
        if in_sight(plan, at, cell)
    }


def is_within(bearing: float, heading: float, half: float) -> bool:
    return abs((bearing - heading + 180) % 360 - 180) <= half + SLACK


def cone(at: Cell, visible: dict[Cell, float], fov: float, heading: float) -> frozenset[Cell]:
    return frozenset([at, *(cell for cell, bearing in visible.items() if is_within(bearing, heading, fov / 2))])


def in_picture(model: Model, along: float, across: float, *, whole_height: bool) -> bool:
    """Whether a tilted picture holds what stands `along` metres away and `across` degrees from its heading."""
    tilt, vertical_fov = model.vertical or (0, 180)
    sin, cos = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    right, ahead = along * abs(math.sin(math.radians(across))), along * math.cos(math.radians(across))

    def holds(drop: float) -> bool:
        forward, down = ahead * cos + drop * sin, drop * cos - ahead * sin
        level = math.hypot(right, forward)
        is_beside = level >= 1e-13 and math.degrees(math.atan2(right, forward)) > model.fov / 2 + SLACK
        return not is_beside and math.degrees(math.atan2(abs(down), level)) <= vertical_fov / 2 + SLACK

    if not whole_height:
        return holds(model.drop)
    # An upright line that meets the picture does so at an end, at the picture's side, or on its middle row.
    ends = [model.height - 2, model.height]
    turning = [(right / math.tan(math.radians(model.fov / 2)) - ahead * cos) / sin, ahead * sin / cos] if sin else [0]
    return along == 0 or any(holds(drop) for drop in ends + turning if ends[0] <= drop <= ends[1])


def ray(plan: Plan, at: Cell, direction: str) -> Iterator[Cell]:
    dr, dc = STEPS[direction]
    while 0 <= at[0] < plan.size[0] and 0 <= at[1] < plan.size[1]:
        yield at
        if plan.blocks_sight(at):
            return
        at = at[0] + dr, at[1] + dc


def ray_directions(contest_type: int, heading: float) -> list[str]:
    return sorted(list(STEPS)[(int(heading) // 90 + turn) % 4] for turn in QUARTER_TURNS[contest_type])


def is_clear(plan: Plan, at: Cell, model: Model, cell: Cell, asked: float) -> bool:
    """Whether a cell in sight is outside the dead zone of a camera with rays, and gets the density that is asked."""
    along = math.dist(at, cell) * plan.cell_size
    down = math.degrees(math.atan2(model.drop, along))
    if model.contest_type and model.vertical and abs(down - model.vertical[0]) > model.vertical[1] / 2 + SLACK:
        return False
    slant = math.hypot(along, model.drop)
    return slant == 0 or model.sharpness / slant >= asked - SLACK


def serves(plan: Plan, at: Cell, model: Model, cell: Cell) -> bool:
    """Whether a cell in sight counts as seen. A hidden one always does."""
    bearing = math.degrees(math.atan2(at[1] - cell[1], cell[0] - at[0]))
    is_level = math.degrees(math.atan2(model.drop, math.dist(at, cell) * plan.cell_size)) <= 30 + SLACK
    faces = cell not in plan.facings or (cell != at and is_level and is_within(bearing, plan.facings[cell], 45))
    asked = plan.densities.get(cell, plan.default_density)
    return cell in plan.must_hide or (faces and is_clear(plan, at, model, cell, asked))


def watches(plan: Plan, at: Cell, model: Model, cell: Cell) -> bool:
    """Whether a walker on a cell in sight is seen."""
    in_reach = bool(model.contest_type) or math.dist(at, cell) <= model.reach + SLACK
    return plan.kinds.get(cell) == "floor" and in_reach and is_clear(plan, at, model, cell, plan.default_density)


Rule = Callable[[Plan, Cell, Model, Cell], bool]


def views(plan: Plan, at: Cell, model: Model, headings: list[float], rule: Rule = serves) -> list[frozenset[Cell]]:
    """The cells that pass `rule` at each heading."""
    every = sights(plan, at, model, headings, privacy=rule is serves)
    passing = {cell for cell in frozenset().union(*every) if rule(plan, at, model, cell)}
    return [view & passing for view in every]


def sights(plan: Plan, at: Cell, model: Model, headings: list[float], *, privacy: bool = True) -> list[frozenset[Cell]]:
    """The cells in sight at each heading. With `privacy`, a hidden one counts at any height up to 2 m."""
    if model.contest_type:
        return [
            frozenset(cell for d in ray_directions(model.contest_type, h) for cell in ray(plan, at, d))
            for h in headings
        ]
    visible = bearings(plan, at, model.reach)
    if model.vertical is None:
        return [cone(at, visible, model.fov, heading) for heading in headings]
    hidden = plan.must_hide if privacy else set()
    return [
        frozenset(
            cell
            for cell, bearing in (visible | {at: 0.0}).items()
            if in_picture(model, math.dist(at, cell) * plan.cell_size, bearing - heading, whole_height=cell in hidden)
        )
        for heading in headings
    ]


def poses(plan: Plan, at: Cell, model: Model) -> list[frozenset[Cell]]:
    """The cells that count in each legal pose, leaving out a pose that another contains."""
    legal = (view for view in views(plan, at, model, model.headings()) if not view & plan.must_hide)
    counted = (frozenset(cell for cell in view if plan.weights.get(cell) or cell in plan.must_see) for view in legal)
    kept: list[frozenset[Cell]] = []
    for view in sorted(counted, key=len, reverse=True):
        if not any(view <= other for other in kept):
            kept.append(view)
    return kept
