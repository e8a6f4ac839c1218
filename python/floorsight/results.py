"""The keys of the command's JSON results, as frozen dataclasses.

A key that the JSON leaves out is None, False or an empty list here. `from` is `from_`.
`python/write_results.py` generates this file.
"""

from dataclasses import dataclass
from typing import Any, Literal

Position = tuple[float, float]
"""An x and a y in metres. A result has them if its plan has an origin."""


Status = Literal["optimal", "feasible", "infeasible", "unknown"]
"""How far an answer is proven. "Optimal" holds for these mounts and these settings, and on a grid for its cells.
"""


CameraStatus = Literal["existing", "proposed", "remove"]
"""The part that a camera has in a design.
"""


@dataclass(frozen=True)
class Head:
    """How one sensor of a multi-sensor camera is set.

    Attributes:
        heading: Degrees clockwise from up, in [0, 360).
        fov: Its field of view in degrees.
        tilt: The degrees that it looks down, if its picture has a top and a bottom.
    """

    heading: float
    fov: float
    tilt: float | None


Cell = tuple[int, int]
"""A place on the grid, from 0 at the top left. It may lie beyond the grid, where all is outside. Cells order row by
row. In JSON a cell is `[row, col]`.
"""


Direction = Literal["up", "right", "down", "left"]
"""A direction along a row or a column.
"""


@dataclass(frozen=True)
class Camera:
    """One camera of an answer.

    Attributes:
        status: Whether it is there today or is to be bought.
        row: Its row.
        col: Its column.
        heading: Degrees clockwise from up, in [0, 360).
        added: Whether this search chose it.
        seen_cells: The floor cells that it sees.
        alone_cells: The floor cells that no other camera sees.
        seen_area: The square metres that it sees.
        alone_area: The square metres that no other camera sees.
        adjusted: Whether its tilt, its zoom or a head after the first is set otherwise than in the plan.
        floor: The name of its floor, if the building names its floors.
        fov: In a building, the field of view in degrees that it is set to.
        head: How each head is set, if it has several. `heading`, `tilt` and `fov` are then those of the first.
        height: Metres above the floor, if the plan says.
        model: The name of its model.
        moved_from: Where it stood in the plan, if `place` moved it.
        moved_from_position: The same in map coordinates, if the plan has an origin.
        name: Its name in the plan. In a building an added camera gets one, such as `C07`.
        plan_index: Its place among the plan's cameras that are not to be removed, from 0, unless it is new.
        position: Its `x` and `y` in map coordinates, if the plan has an origin. In a building they are exact.
        rays: The rays of a camera with a contest type. Empty for a cone.
        room: In a building, the name of the zone that it hangs in.
        tilt: The degrees that it looks down, if it has a dead zone.
        turn: Degrees clockwise from today's heading, in (-180, 180], if the plan gives one.
    """

    status: CameraStatus
    row: int
    col: int
    heading: float
    added: bool
    seen_cells: int
    alone_cells: int
    seen_area: float
    alone_area: float
    adjusted: bool
    floor: str | None
    fov: float | None
    head: list[Head]
    height: float | None
    model: str | None
    moved_from: Cell | None
    moved_from_position: Position | None
    name: str | None
    plan_index: int | None
    position: Position | None
    rays: list[Direction]
    room: str | None
    tilt: float | None
    turn: float | None


@dataclass(frozen=True)
class Share:
    """How much of some floor is seen. Cells of weight 0 do not count, unless they are in the zone at hand.

    Attributes:
        cells: The cells that count.
        seen_cells: Those of them that are seen.
        area: Their area in square metres.
        seen_area: The area seen in square metres.
        weight: Their weight.
        seen_weight: The weight seen.
        percent: The weight seen in percent, or for a zone without weight the cells seen. 100 if nothing counts.
        partial: Whether the run was stopped before every camera's view was counted. At least this much is then
            seen.
    """

    cells: int
    seen_cells: int
    area: float
    seen_area: float
    weight: int
    seen_weight: int
    percent: float
    partial: bool


Must = Literal["see", "hide", "mask"]
"""A hard requirement on a zone.
"""


@dataclass(frozen=True)
class TaskView:
    """How one camera sees a zone. Each figure is the worst over the zone.

    Attributes:
        camera: Its place among the answer's cameras, from 0.
        distance: Metres along the floor.
        down: The degrees that the camera looks down.
        density: Pixels per metre, rounded down to a tenth. 0 if the camera states no resolution.
        side: The degrees between the zone's facing and the way to the camera, if it has a facing.
    """

    camera: int
    distance: float
    down: float
    density: float
    side: float | None


Task = Literal["face", "plate"]
"""What a camera must be able to tell at a place.
"""


@dataclass(frozen=True)
class Zone(Share):
    """The cells of one floor symbol of the plan's legend, or a zone of a building.

    Attributes:
        symbol: The symbol that paints it.
        density: The pixels per metre that it asks for.
        floor: The name of its floor, if the building names its floors.
        holds: In a building, whether its requirement is met.
        least_density: If it asks for any: the least that one of its seen cells gets from its best camera, rounded
            down to a tenth.
        least_views: If it asks for more than one: the fewest that one of its cells gets.
        must: Its requirement.
        name: Its name in the legend.
        seen_by: If one camera must serve all of it: the sharpest that does.
        task: What a camera must be able to tell there.
        views: The different cameras that each cell asks for, if more than one.
    """

    symbol: str
    density: float | None
    floor: str | None
    holds: bool | None
    least_density: float | None
    least_views: int | None
    must: Must | None
    name: str | None
    seen_by: TaskView | None
    task: Task | None
    views: int | None


@dataclass(frozen=True)
class BlindArea:
    """Unseen floor cells that count and that join side by side.

    Attributes:
        at: Its cell nearest to its centre.
        bounds: The top left and bottom right cells of the least rectangle around it.
        cells: The number of its cells.
        area: Its area in square metres.
        weight: Its weight.
        floor: The name of its floor, if the building names its floors.
        position: That cell in map coordinates, if the plan has an origin. In a building, a point well inside it.
        room: In a building, the name of the zone that its `position` is in.
    """

    at: Cell
    bounds: tuple[Cell, Cell]
    cells: int
    area: float
    weight: int
    floor: str | None
    position: Position | None
    room: str | None


@dataclass(frozen=True)
class Coverage:
    """What a set of cameras sees and misses.

    Attributes:
        floor: The whole floor.
        zones: Each zone that has cells, in the order of the legend. In a building, every zone, floor by floor.
        blind_areas: The heaviest connected blind areas, at most 20, heaviest first.
        blind_runs: Every unseen cell that counts, row by row, in runs of `[row, first column, last column]`.
        doors: In a building, the ground in front of each door that must be seen, floor by floor.
    """

    floor: Share
    zones: list[Zone]
    blind_areas: list[BlindArea]
    blind_runs: list[tuple[int, int, int]]
    doors: list[Zone]


@dataclass(frozen=True)
class MaskPart:
    """A rectangle of a picture that shows a private zone.

    Attributes:
        head: The head whose picture it is, from 0.
        zone: The zone's name.
        part: Its left, top, right and bottom, as shares of the picture's width and height from its top left corner.
    """

    head: int
    zone: str
    part: tuple[float, float, float, float]


@dataclass(frozen=True)
class Mask:
    """A camera that sees hidden floor once the doors are open.

    Attributes:
        camera: Its place among the answer's cameras, from 0.
        row: Its row.
        col: Its column.
        zones: The zones that it would see into, each by its name or else its symbol, in the order of the legend.
        cells: On a grid, how many of their cells it would see.
        parts: In a building, the parts of its pictures to black out.
    """

    camera: int
    row: int
    col: int
    zones: list[str]
    cells: int
    parts: list[MaskPart]


@dataclass(frozen=True)
class UnseenDoor:
    """A door none of whose cells a camera serves, or in a building one with no served ground in front of it.

    Attributes:
        cells: Its cells, row by row. In a building, the one at its middle.
        floor: The name of its floor, if the building names its floors.
        line: In a building, its two ends in map coordinates.
        must: Its requirement.
        name: The name of its symbol.
        rooms: In a building, the names of the rooms beside it.
    """

    cells: list[Cell]
    floor: str | None
    line: tuple[Position, Position] | None
    must: Must | None
    name: str | None
    rooms: list[str]


@dataclass(frozen=True)
class BillLine:
    """The proposed cameras of one model.

    Attributes:
        model: The model's name.
        count: How many are proposed.
        price: What one costs with its installation, in units of the currency.
        total: What all of them cost.
        install: The part of that price which is for the installation, if the model has one.
    """

    model: str
    count: int
    price: float
    total: float
    install: float | None


@dataclass(frozen=True)
class Blackout:
    """What is seen only through a mask. A mask also blacks out whoever stands before or behind the private zone.

    Attributes:
        area: The square metres of such ground that has weight.
        percent: The share of the floor's weight that is seen once the masks are set.
        zones: The zones and doors that must be seen, and that are then no longer seen as asked.
    """

    area: float
    percent: float
    zones: list[str]


ChangeKind = Literal["added", "replaced", "moved", "turned", "installed", "removed"]
"""What was done to a camera.
"""


@dataclass(frozen=True)
class Change:
    """One change to one camera.

    Attributes:
        name: The camera's name, or else where it is.
        change: What was done.
        message: How, as in "by 1.2 m". It may hold users' text.
    """

    name: str
    change: ChangeKind
    message: str


@dataclass(frozen=True)
class Changes:
    """How a design differs from an earlier one. A sum is left out unless both have it, in the same currency.

    Attributes:
        cameras: In the order of the cameras, with the removed ones last. One camera may have several changes.
        price: What those of this design cost.
        price_before: What the proposed cameras of the earlier design cost, at its own prices.
        total: The total of this quote.
        total_before: The total of the earlier quote.
    """

    cameras: list[Change]
    price: float | None
    price_before: float | None
    total: float | None
    total_before: float | None


@dataclass(frozen=True)
class CurvePoint:
    """The best that was found with at most `cameras` added cameras, or within a `budget`.

    Attributes:
        cameras: The most cameras that may be added. With a `budget`, the number that it buys.
        status: How far this point is proven.
        value: The blind weight, if an answer meets the requirements.
        lower_bound: No answer leaves less blind weight. None if there is proven to be no answer.
        percent: The share of the floor's weight that `value` leaves seen.
        percent_bound: The share that `lower_bound` leaves seen: no answer sees more.
        budget: The money that may be spent, in units of the currency, if that was the question.
    """

    cameras: int
    status: Status
    value: int | None
    lower_bound: int | None
    percent: float | None
    percent_bound: float | None
    budget: float | None


CameraRule = Literal["off_sale", "no_mount", "weather", "in_private_zone", "sees_private_zone", "long_cable"]
"""How a camera can be at fault.
"""


@dataclass(frozen=True)
class CameraFault:
    """A rule that one camera breaks.

    Attributes:
        camera: The camera's place among the cameras, from 0.
        rule: The rule.
        message: One sentence that names the camera, with no capital and no full stop. It may hold users' text.
    """

    camera: int
    rule: CameraRule
    message: str


LineKind = Literal["camera", "install", "cable", "item"]
"""What a line of a quote is for.
"""


Units = Literal["m", "ft"]
"""The units in which text and pictures give lengths, areas and densities.
"""


@dataclass(frozen=True)
class QuoteLine:
    """One line of a `Quote`. That of cameras which are not for sale has no `cost`, `price` or `total`.

    Attributes:
        kind: What it is for.
        name: The name of the model or of the free line.
        count: How many there are.
        cost: What one costs the installer.
        price: What one sells for.
        total: What all of them sell for.
        unit: What the cable is counted in.
    """

    kind: LineKind
    name: str
    count: float
    cost: float | None
    price: float | None
    total: float | None
    unit: Units | None


@dataclass(frozen=True)
class Quote:
    """What a design costs and what it sells for, in units of the currency.

    Attributes:
        lines: The cameras model by model, each with its installation; then the cable; then the plan's free lines.
        cameras: What the cameras and their installation sell for. No proof covers the other lines.
        cost: What all lines cost the installer. A discount costs nothing.
        currency: The plan's currency.
        subtotal: What all lines sell for.
        tax: The tax on that.
        total: What the client pays.
    """

    lines: list[QuoteLine]
    cameras: float | None
    cost: float | None
    currency: str | None
    subtotal: float | None
    tax: float | None
    total: float | None


@dataclass(frozen=True)
class Cable:
    """The cable of one camera.

    Attributes:
        camera: The camera's place among the cameras, from 0.
        hub: The hub's place among the hubs, from 0.
        length: In metres: along the building's axes, up and down, and a tenth more, rounded up to a whole metre or
            foot.
        line: The x and y of the camera, of the turn and of the hub.
    """

    camera: int
    hub: int
    length: float
    line: tuple[Position, Position, Position]


@dataclass(frozen=True)
class HubLoad:
    """What one switch or recorder must carry.

    Attributes:
        name: Its name, or else as in `Hub 2`.
        position: Its x and y.
        channels: Its cameras.
        watts: What they draw.
        unrated: How many of them are left out of `watts`, since no model gives their power.
        floor: The name of its floor, if the building names its floors.
    """

    name: str
    position: Position
    channels: int
    watts: float
    unrated: int
    floor: str | None


@dataclass(frozen=True)
class Wiring:
    """How the cameras of a design are connected and recorded.

    Attributes:
        cables: One for each proposed camera, if there is a hub.
        hubs: In the order of the plan. Each takes the cameras that are nearest to it, the existing ones too.
        cable_length: The metres of all cables.
        mbps: The megabits a second that all cameras send.
        days: For how many days recordings are kept.
        storage: The gigabytes that those take.
        unrated: How many cameras are left out of `mbps` and `storage`, since no model gives their bit rate.
    """

    cables: list[Cable]
    hubs: list[HubLoad]
    cable_length: float
    mbps: float
    days: float
    storage: float
    unrated: int


@dataclass(frozen=True)
class CameraResult:
    """Where the cameras stand and face, what they see, and how far that is proven best. In a building, areas are
    true and weights are in weighted square decimetres. Rows and columns are those of its grid view, and a count of
    cells is an area, rounded to whole cells.

    Attributes:
        status: How far the answer is proven.
        value: The blind weight, or for a coverage goal the proposed cameras, or with prices their price in
            hundredths. None if no answer meets the requirements.
        lower_bound: No answer has a smaller value. None if there is proven to be no answer.
        cameras: The plan's cameras that stay, in order, then the added ones. Without a `value`, the nearest miss
            that was found.
        coverage: What `cameras` see.
        masks: The cameras that would see into a hidden zone with the doors open, and so need a privacy mask.
        unseen_doors: The doors that no camera sees, in the order of their first cells.
        at_fault: The cells at fault when there is no answer.
        before: What the existing cameras see at today's headings, if any has one. Those without one see nothing.
        bill: A line for each model that is proposed, in the order of the plan, if there is a price.
        blackout: In a building, what those masks black out of what `coverage` counts as seen, if they do.
        changes: How it differs from an earlier design, if it was held against one.
        currency: The plan's currency, if a model has a price.
        curve: The best coverage for each count of added cameras, or for rising sums of money, from 0, if it was
            asked for.
        faults: The rules that single cameras break.
        price: What the proposed cameras cost, in units of the currency, if a model has a price and all of them are
            for sale.
        quote: The price of the whole job with margin and tax, if a model has a price.
        reason: Why there is no answer, naming the places and cameras at fault.
        wiring: The cables, the hubs and the storage, if the plan has a hub or a camera has a bit rate.
    """

    status: Status
    value: int | None
    lower_bound: int | None
    cameras: list[Camera]
    coverage: Coverage
    masks: list[Mask]
    unseen_doors: list[UnseenDoor]
    at_fault: list[Cell]
    before: Coverage | None
    bill: list[BillLine]
    blackout: Blackout | None
    changes: Changes | None
    currency: str | None
    curve: list[CurvePoint]
    faults: list[CameraFault]
    price: float | None
    quote: Quote | None
    reason: str | None
    wiring: Wiring | None


@dataclass(frozen=True)
class OpenedDoor:
    """A door that a route passes.

    Attributes:
        cells: Its cells, row by row.
        cost: What opening it costs.
        people: How many people pass it.
        line: In a building, its two ends as x and y in metres.
        name: The name of its symbol in the legend.
        rooms: In a building, the names of the rooms beside it, with "outside" for the outside.
    """

    cells: list[Cell]
    cost: int
    people: int
    line: tuple[Position, Position] | None
    name: str | None
    rooms: list[str]


@dataclass(frozen=True)
class Landmark:
    """Where a person, a room, a door or an opening lies in a building.

    Attributes:
        at: Its x and y in metres.
        name: The name of the door, or else of the room there.
    """

    at: Position
    name: str | None


@dataclass(frozen=True)
class EscapeRoute:
    """One person's shortest way out through the opened doors.

    Attributes:
        start: Where the person stands.
        path: The start, each turn, and the first outside cell, which may lie beyond the grid. None if trapped.
        steps: The number of steps. None if trapped.
        length: In metres.
        line: Its start, each turn and its end, as x and y in metres.
        origin: In a building, where the person stands.
    """

    start: Cell
    path: list[Cell] | None
    steps: int | None
    length: float | None
    line: list[Position]
    origin: Landmark | None


@dataclass(frozen=True)
class EscapeResult:
    """The doors to open, each person's way out, and how far that is proven best.

    Attributes:
        status: How far the answer is proven. `Infeasible` if every room is sealed, or if someone is trapped; the
            rest then holds for everyone else.
        value: The cost of `doors`.
        lower_bound: No set of doors that frees the same people costs less.
        doors: Every door that a route passes, free ones too.
        routes: One for each person, row by row.
        body: The diameter of its disc in metres.
        floor: The name of its floor, if that has one.
        reason: Who is trapped, or that no room has a way out.
        sealed: In a building, a point of each of those rooms.
        sealed_rooms: When every room is to be cleared, the first cell of each room that has no way out.
        too_narrow: The doors that it cannot pass.
    """

    status: Status
    value: int
    lower_bound: int
    doors: list[OpenedDoor]
    routes: list[EscapeRoute]
    body: float | None
    floor: str | None
    reason: str | None
    sealed: list[Landmark]
    sealed_rooms: list[Cell]
    too_narrow: list[Landmark]


Place = str | dict[str, Any]
"""Where a walk starts or ends. In JSON it is `"outside"`, `{"cell": [row, col]}`, `{"point": [x, y]}` or `{"zone":
"name"}`.
"""


@dataclass(frozen=True)
class Track:
    """The way that the middle of the walker takes through a building.

    Attributes:
        line: Its start, each turn and its end, as x and y in metres.
        length: In metres.
    """

    line: list[Position]
    length: float


@dataclass(frozen=True)
class GuardResult(CameraResult):
    """Cameras that see every walk between two places, and how far they are proven the cheapest. A walk is its
    start, each turn and its end, for the walker's top left cell. An outside cell may lie beyond the grid.

    Attributes:
        from_: Where a walk may start.
        to: Where it may end.
        depth: How many different cameras must see each walk.
        body_cells: The side of the walker in cells.
        if_fails: For each of the cameras, a shortest walk that is unseen if that one fails, or None if there is
            none. Empty without a value.
        walled_off: Whether walls alone allow no walk. That is usually a fault of the plan.
        body: The diameter of its disc in metres.
        conflict: Why there is no answer though each walk can be seen by itself: walks that cannot all be seen often
            enough at once while the `must` zones hold.
        floor: The name of its floor, if that has one.
        if_fails_tracks: In a building, `if_fails` in metres.
        narrow_doors: The first cell of each door that the walker is too wide for.
        too_narrow: The doors that it cannot pass.
        unseen_tracks: In a building, `walk` or `conflict` in metres.
        walk: Why there is no answer: a walk that no choice of cameras sees often enough.
    """

    from_: list[Place]
    to: list[Place]
    depth: int
    body_cells: int
    if_fails: list[list[Cell] | None]
    walled_off: bool
    body: float | None
    conflict: list[list[Cell]]
    floor: str | None
    if_fails_tracks: list[Track | None]
    narrow_doors: list[Cell]
    too_narrow: list[Landmark]
    unseen_tracks: list[Track]
    walk: list[Cell] | None


@dataclass(frozen=True)
class Sighting:
    """An unbroken stretch of a route that one camera sees.

    Attributes:
        camera: The camera's place in the answer's `cameras`, from 0.
        from_: The first cell of the stretch.
        to: The last cell of the stretch.
        cells: The number of its cells.
        length: In metres.
        line: Its start, each turn and its end, as x and y in metres.
    """

    camera: int
    from_: Cell
    to: Cell
    cells: int
    length: float | None
    line: list[Position]


@dataclass(frozen=True)
class SneakRoute:
    """The route with the fewest watched cells, then the least door cost, then the fewest steps. Every optional
    field is None if the goal cannot be reached, but `start` only for the outside.

    Attributes:
        start: Where it starts, or None for an intruder from the outside.
        path: The start, each turn and the end. An outside cell may lie beyond the grid.
        watched: The number of its cells on which the walker is watched, the start included.
        door_cost: The cost of the doors that it passes.
        steps: The number of steps.
        sightings: Which camera sees it where, in the order of walking.
        length: In metres.
        line: Its start, each turn and its end, as x and y in metres.
        origin: In a building, where it starts, unless that is the outside.
        watched_length: In a building, the metres of it on which the walker is watched.
        zone: The zone that was given as the start. `start` is then a cell of it that is best to start from.
    """

    start: Cell | None
    path: list[Cell] | None
    watched: int | None
    door_cost: int | None
    steps: int | None
    sightings: list[Sighting]
    length: float | None
    line: list[Position]
    origin: Landmark | None
    watched_length: float | None
    zone: str | None


@dataclass(frozen=True)
class Entrance(SneakRoute):
    """A way in from the outside.

    Attributes:
        cells: Those of a door that borders on the outside, or floor that does and that joins side by side. Row by
            row.
        door: Whether it is a door and not an opening.
        way_in: In a building, its middle, and the name of its door or its room.
    """

    cells: list[Cell]
    door: bool
    way_in: Landmark | None


@dataclass(frozen=True)
class SneakResult:
    """The least-watched route from each start.

    Attributes:
        to: The places that the routes lead to. Each takes the one that is best for it.
        body_cells: The side of the walker in cells. A path follows its top left cell.
        routes: One for each start; for the plan's people, row by row.
        cameras: The plan's cameras in order, at the headings that the routes were found for.
        aimed: The places in `cameras` of those that had no heading and were aimed first.
        coverage: What `cameras` see.
        body: The diameter of its disc in metres.
        entrances: If the outside is a start: each outer door and opening, in the order of their first cells.
        floor: The name of its floor, if that has one.
        narrow_doors: The first cell of each door that the walker is too wide for.
        too_narrow: The doors that it cannot pass.
    """

    to: list[Place]
    body_cells: int
    routes: list[SneakRoute]
    cameras: list[Camera]
    aimed: list[int]
    coverage: Coverage
    body: float | None
    entrances: list[Entrance]
    floor: str | None
    narrow_doors: list[Cell]
    too_narrow: list[Landmark]


@dataclass(frozen=True)
class ReportResult:
    """All that a report shows. Serialised, it is the command's JSON result.

    Attributes:
        aim: The plan's own cameras at their best, or as they stand if some are proposed.
        escape: The doors to open.
        guard: The same with the cameras that see every walk.
        place: The same with added cameras.
        sneak: The routes past the proposed cameras.
        sneak_before: The routes past the cameras that have a heading today, if the proposal differs.
    """

    aim: CameraResult | None
    escape: EscapeResult | None
    guard: GuardResult | None
    place: CameraResult | None
    sneak: SneakResult | None
    sneak_before: SneakResult | None
