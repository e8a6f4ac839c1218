"""The keys of the command's JSON results, as frozen dataclasses.

A key that the JSON leaves out is None, False or an empty list here. `from` is `from_`.
"""

from dataclasses import dataclass
from typing import Any, Literal

Cell = tuple[int, int]
"""A row and a column, from 0 at the top left."""

Position = tuple[float, float]
"""An x and a y in metres. A result has them if its plan has an origin."""

Status = Literal["optimal", "feasible", "infeasible", "unknown"]
"""Proven best; stopped with an answer and a bound; proven impossible; or stopped before any answer was found."""

Place = str | dict[str, Any]
"""`"outside"`, `{"cell": [row, col]}`, `{"point": [x, y]}` or `{"zone": name}`."""

Must = Literal["see", "hide", "mask"]


@dataclass(frozen=True)
class Head:
    """How one sensor of a multi-sensor camera is set, in degrees."""

    heading: float
    tilt: float | None
    fov: float


@dataclass(frozen=True)
class Camera:
    """One camera of an answer.

    Attributes:
        plan_index: Its place among the plan's cameras that are not to be removed, unless it is new.
        position: In a building it is exact, and `row` and `col` are those of the grid view.
        heading: Degrees clockwise from up.
        tilt: The degrees that it looks down, if it has a dead zone.
        fov: In a building, the field of view that it is set to.
        head: Each head, if it has several. `heading`, `tilt` and `fov` are then those of the first.
        rays: The directions of a camera with a contest type.
        turn: Degrees clockwise from today's heading, if the plan gives one.
        adjusted: Whether its tilt, its zoom or a further head is set otherwise than in the plan.
        added: Whether this search chose it.
        moved_from: Where it stood in the plan, if it was moved.
        alone_cells: The floor cells that no other camera sees.
        alone_area: The same in square metres.
    """

    name: str | None
    model: str | None
    status: Literal["existing", "proposed"]
    plan_index: int | None
    floor: str | None
    room: str | None
    row: int
    col: int
    position: Position | None
    heading: float
    height: float | None
    tilt: float | None
    fov: float | None
    head: list[Head]
    rays: list[Literal["up", "right", "down", "left"]]
    turn: float | None
    adjusted: bool
    added: bool
    moved_from: Cell | None
    moved_from_position: Position | None
    seen_cells: int
    alone_cells: int
    seen_area: float
    alone_area: float


@dataclass(frozen=True)
class Share:
    """How much of some floor is seen: in cells, in square metres, and by weight, which `percent` is of.

    It is `partial` if the search was stopped before every camera's view was counted. In a building the areas are
    true, a weight is in weighted square decimetres, and the cells are the areas in whole cells.
    """

    cells: int
    seen_cells: int
    area: float
    seen_area: float
    weight: int
    seen_weight: int
    percent: float
    partial: bool


@dataclass(frozen=True)
class TaskView:
    """How one `camera`, by its index, sees a zone at worst.

    Attributes:
        distance: Metres along the floor.
        side: The degrees between the zone's facing and the way to the camera.
        down: The degrees that the camera looks down.
        density: Pixels per metre.
    """

    camera: int
    distance: float
    side: float | None
    down: float
    density: float


@dataclass(frozen=True)
class Zone(Share):
    """A zone, with the `density` and the `views` that it asks for and the least that it gets.

    Attributes:
        holds: In a building, whether its `must` is met.
        seen_by: If one camera must serve all of it, the sharpest that does.
    """

    symbol: str
    name: str | None
    floor: str | None
    must: Must | None
    task: Literal["face", "plate"] | None
    holds: bool | None
    density: float | None
    least_density: float | None
    views: int | None
    least_views: int | None
    seen_by: TaskView | None


@dataclass(frozen=True)
class BlindArea:
    """Unseen floor that joins side by side. It is `at` its most central cell, within `bounds`."""

    floor: str | None
    room: str | None
    at: Cell
    position: Position | None
    bounds: tuple[Cell, Cell]
    cells: int
    area: float
    weight: int


@dataclass(frozen=True)
class Coverage:
    """What a set of cameras sees and misses.

    Attributes:
        doors: In a building, the ground in front of each door that must be seen.
        blind_areas: The heaviest, at most 20.
        blind_runs: Every unseen cell that counts, as runs of a row, a first column and a last column.
    """

    floor: Share
    zones: list[Zone]
    doors: list[Zone]
    blind_areas: list[BlindArea]
    blind_runs: list[tuple[int, int, int]]


@dataclass(frozen=True)
class CurvePoint:
    """The best that was found with at most so many added `cameras`, or within a `budget`."""

    cameras: int
    budget: float | None
    status: Status
    value: int | None
    lower_bound: int | None
    percent: float | None
    percent_bound: float | None


@dataclass(frozen=True)
class BillLine:
    """The proposed cameras of one model: the `price` of one, of which `install` is a part, and the `total` of all."""

    model: str
    count: int
    price: float
    install: float | None
    total: float


@dataclass(frozen=True)
class QuoteLine:
    """So many of something: what one `cost`s the installer, the `price` that one sells for, and the `total` of all.

    Cameras that are not for sale have none of the three. Cable is counted in a `unit`.
    """

    kind: Literal["camera", "install", "cable", "item"]
    name: str
    count: float
    unit: Literal["m", "ft"] | None
    cost: float | None
    price: float | None
    total: float | None


@dataclass(frozen=True)
class Quote:
    """The price of the whole job. It has no sums if a proposed camera is not for sale.

    Attributes:
        cameras: What the cameras and their installation sell for. No proof covers the other lines.
        cost: What all lines cost the installer.
        subtotal: What they sell for. The `total` is that and the `tax`.
    """

    currency: str | None
    lines: list[QuoteLine]
    cameras: float | None
    cost: float | None
    subtotal: float | None
    tax: float | None
    total: float | None


@dataclass(frozen=True)
class Cable:
    """The `length` in metres from a `camera` to a `hub`, each by its index, and the `line` from one to the other."""

    camera: int
    hub: int
    length: float
    line: list[Position]


@dataclass(frozen=True)
class HubLoad:
    """What one switch or recorder carries. Its `watts` leave out the cameras that are `unrated`."""

    name: str
    floor: str | None
    position: Position
    channels: int
    watts: float
    unrated: int


@dataclass(frozen=True)
class Wiring:
    """The new cables and the hubs, and the gigabytes of `storage` for so many `days`, without the `unrated` cameras."""

    cables: list[Cable]
    hubs: list[HubLoad]
    cable_length: float
    mbps: float
    days: float
    storage: float
    unrated: int


@dataclass(frozen=True)
class CameraFault:
    """A `rule` that a `camera`, by its index, breaks."""

    camera: int
    rule: Literal["off_sale", "no_mount", "weather", "in_private_zone", "sees_private_zone", "long_cable"]
    message: str


@dataclass(frozen=True)
class Change:
    """What was done to the camera of this `name` since an earlier plan."""

    name: str
    change: Literal["added", "replaced", "moved", "turned", "installed", "removed"]
    message: str


@dataclass(frozen=True)
class Changes:
    """How a design differs from an earlier one, with the cameras' `price` and the quote's `total` in both."""

    cameras: list[Change]
    price_before: float | None
    price: float | None
    total_before: float | None
    total: float | None


@dataclass(frozen=True)
class MaskPart:
    """The left, top, right and bottom of the `part` of a picture that shows a private `zone`, each from 0 to 1."""

    head: int
    zone: str
    part: tuple[float, float, float, float]


@dataclass(frozen=True)
class Mask:
    """A `camera`, by its index, that sees private `zones` with the doors open.

    A grid counts the `cells` that it sees, and a building gives the `parts` of its pictures to black out.
    """

    camera: int
    row: int
    col: int
    zones: list[str]
    cells: int
    parts: list[MaskPart]


@dataclass(frozen=True)
class Blackout:
    """The `area` that is seen only through a mask, the `percent` that is left, and the `zones` that it harms."""

    area: float
    percent: float
    zones: list[str]


@dataclass(frozen=True)
class UnseenDoor:
    """A door that no camera sees. In a building it has its `line`, and the `rooms` beside it."""

    name: str | None
    cells: list[Cell]
    must: Must | None
    floor: str | None
    line: tuple[Position, Position] | None
    rooms: list[str]


@dataclass(frozen=True)
class CameraResult:
    """The result of `aim` and `place`.

    Attributes:
        value: The blind weight; or for a coverage or a guard the proposed cameras, or with prices their price in
            hundredths. None if no answer meets the requirements.
        lower_bound: No answer has a smaller value. None if there is proven to be no answer.
        reason: Why there is no answer. `at_fault` has its cells.
        price: What the proposed cameras cost, if a model has a price and all are for sale. `bill` has its lines.
        quote: The price of the whole job, with cables, free lines, margin and tax.
        faults: The rules that single cameras break.
        changes: How it differs from the plan that was given as `against`.
        cameras: The plan's cameras that stay, then the added ones. Without a `value`, the nearest miss.
        before: What the existing cameras see at today's headings, if any has one.
    """

    status: Status
    value: int | None
    lower_bound: int | None
    reason: str | None
    at_fault: list[Cell]
    price: float | None
    currency: str | None
    bill: list[BillLine]
    quote: Quote | None
    wiring: Wiring | None
    faults: list[CameraFault]
    changes: Changes | None
    cameras: list[Camera]
    coverage: Coverage
    masks: list[Mask]
    blackout: Blackout | None
    unseen_doors: list[UnseenDoor]
    before: Coverage | None
    curve: list[CurvePoint]


@dataclass(frozen=True)
class Landmark:
    """Where a person, a room, a door or an opening lies in a building, with the `name` of the door or the room."""

    at: Position
    name: str | None


@dataclass(frozen=True)
class Track:
    """In a building, a walk's start, each turn and its end, and its `length` in metres. Empty on a grid."""

    line: list[Position]
    length: float | None


@dataclass(frozen=True)
class Walker:
    """In a building, the `floor` that is walked on, the width of the `body`, and the doors that are `too_narrow`."""

    floor: str | None
    body: float | None
    too_narrow: list[Landmark]


@dataclass(frozen=True)
class GuardResult(CameraResult, Walker):
    """The result of `guard`. A walk is its start, each turn and its end, for the walker's top left cell.

    Attributes:
        body_cells: The side of the walker in cells.
        if_fails: For each camera, a shortest walk that is unseen if that one fails, or None.
        walk: Why there is no answer: a walk that no choice of cameras sees often enough.
        conflict: Or else walks that cannot all be seen often enough at once.
        walled_off: Whether walls alone allow no walk. That is usually a fault of the plan, and is no answer.
        narrow_doors: The first cell of each door that the walker is too wide for.
        if_fails_tracks: In a building, `if_fails` in metres.
        unseen_tracks: In a building, `walk` or `conflict` in metres.
    """

    from_: list[Place]
    to: list[Place]
    depth: int
    body_cells: int
    if_fails: list[list[Cell] | None]
    walk: list[Cell] | None
    conflict: list[list[Cell]]
    walled_off: bool
    narrow_doors: list[Cell]
    if_fails_tracks: list[Track | None]
    unseen_tracks: list[Track]


@dataclass(frozen=True)
class OpenedDoor:
    """A door that so many `people` pass. In a building it has its `line`, and the `rooms` beside it."""

    name: str | None
    cells: list[Cell]
    cost: int
    people: int
    line: tuple[Position, Position] | None
    rooms: list[str]


@dataclass(frozen=True)
class EscapeRoute(Track):
    """One person's way out. Its `path` is the start, each turn and the first outside cell, or None if trapped."""

    start: Cell
    path: list[Cell] | None
    steps: int | None
    origin: Landmark | None


@dataclass(frozen=True)
class EscapeResult(Walker):
    """The result of `escape`. Its `value` is the cost of the `doors`, and its `reason` says who is trapped."""

    status: Status
    value: int
    lower_bound: int
    reason: str | None
    doors: list[OpenedDoor]
    routes: list[EscapeRoute]
    sealed_rooms: list[Cell]
    sealed: list[Landmark]


@dataclass(frozen=True)
class Sighting(Track):
    """An unbroken stretch of a route that one `camera`, by its index, sees."""

    camera: int
    from_: Cell
    to: Cell
    cells: int


@dataclass(frozen=True)
class SneakRoute(Track):
    """The route with the fewest `watched` cells. Its `path` is the start, each turn and the end, or None if none is."""

    start: Cell | None
    zone: str | None
    path: list[Cell] | None
    watched: int | None
    door_cost: int | None
    steps: int | None
    sightings: list[Sighting]
    origin: Landmark | None
    watched_length: float | None


@dataclass(frozen=True)
class Entrance(SneakRoute):
    """The `cells` of an outer `door` or of an opening, with the best route that comes in there."""

    cells: list[Cell]
    door: bool
    way_in: Landmark | None


@dataclass(frozen=True)
class SneakResult(Walker):
    """The result of `sneak`. `aimed` has the indices of the cameras that had no heading and were aimed first."""

    to: list[Place]
    body_cells: int
    routes: list[SneakRoute]
    entrances: list[Entrance]
    narrow_doors: list[Cell]
    cameras: list[Camera]
    aimed: list[int]
    coverage: Coverage


@dataclass(frozen=True)
class ReportResult:
    """The result of `report`: that of each question that it asked. `sneak_before` is past today's cameras."""

    aim: CameraResult | None
    place: CameraResult | None
    guard: GuardResult | None
    escape: EscapeResult | None
    sneak: SneakResult | None
    sneak_before: SneakResult | None
