"""The tables of the plan file as types. `python/write_tables.py` generates this file."""

import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

__all__ = [
    "Camera",
    "Defaults",
    "Door",
    "Drawing",
    "Floor",
    "Head",
    "Hub",
    "Item",
    "Model",
    "Person",
    "PlanKeys",
    "Pole",
    "Quote",
    "Shape",
    "Solid",
    "Symbol",
    "Window",
    "Zone",
]


class _Head(TypedDict):
    heading: float
    """Its aim, in degrees clockwise from up."""


class Head(_Head, total=False):
    """One head of a multi-sensor camera."""

    fov: float
    """The field of view in degrees that it is set to. Default that of the camera."""
    tilt: float
    """The degrees that it looks down. Default that of the camera."""


class Camera(TypedDict, total=False):
    """A camera, at a point or on a cell."""

    at: Sequence[float | str]
    """Its x and y in metres, in place of a row and a column."""
    col: int
    """Its column, from 0 at the left."""
    detect: float | str
    """The datasheet's distance in metres for 25 pixels per metre. It wins over `pixels`."""
    fixed: bool
    """Never turn it. It then needs a heading."""
    floor: str
    """The name of its floor. Default the first."""
    fov: float
    """The field of view in degrees. Default 90."""
    head: Sequence[Head]
    """The aim of each head of a multi-sensor camera, in place of one heading."""
    heading: float
    """Today's aim, in degrees clockwise from up."""
    height: float | str
    """The metres from the floor up to the camera."""
    model: str
    """The name of its model, which gives the settings that it has not."""
    movable: bool
    """`place` may move it to any free mount, for free."""
    name: str
    """Its name in results and pictures."""
    pixels: float
    """The pixels across the picture."""
    range: float | str
    """How far the camera sees, in metres. Default unlimited."""
    row: int
    """Its row, from 0 at the top."""
    status: Literal["existing", "proposed", "remove"]
    """Whether it is there today, is to be bought or is to be taken down. Default existing."""
    step: float
    """The degrees between the headings that are tried. Default 15 on a grid, and 1 in a building."""
    target_height: float | str
    """The metres from the floor up to what is looked at. Default 1.6."""
    tilt: float
    """The degrees that the camera looks down. Default half of `vertical_fov`."""
    type: int
    """Casts the rays of this BOJ 15683 camera type in place of a cone."""
    vertical_fov: float
    """The vertical field of view in degrees. With a height, it gives a dead zone."""


class Defaults(TypedDict, total=False):
    """Settings for every camera, and for those that `place` adds."""

    clearance: float | str
    """In a building: what is nearer than this to anything solid is exempt from must = "see". Default 0.2."""
    density: float | str
    """The pixels per metre that are asked of all floor that names none, as a number or a name such as "observe"."""
    detect: float | str
    """The datasheet's distance in metres for 25 pixels per metre. It wins over `pixels`."""
    fov: float
    """The field of view in degrees. Default 90."""
    height: float | str
    """The metres from the floor up to the camera."""
    max_down: float
    """The degrees that a camera may look down on a face. Default 30."""
    max_side: float
    """The degrees that a camera may be to the side of `facing`. Default 45."""
    mounts: Literal["walls", "ceiling"]
    """Where `place` may add cameras. Default walls."""
    pixels: float
    """The pixels across the picture."""
    range: float | str
    """How far the camera sees, in metres. Default unlimited."""
    spacing: float | str
    """In a building: the most metres between two mounts along a wall. Default 0.25."""
    standoff: float | str
    """In a building: the metres between a wall and a camera on it. Default 0.1."""
    step: float
    """The degrees between the headings that are tried. Default 15 on a grid, and 1 in a building."""
    target_height: float | str
    """The metres from the floor up to what is looked at. Default 1.6."""
    tilt: float
    """The degrees that the camera looks down. Default half of `vertical_fov`."""
    vertical_fov: float
    """The vertical field of view in degrees. With a height, it gives a dead zone."""


class _Door(TypedDict):
    line: Sequence[Sequence[float | str]]
    """Its two ends."""


class Door(_Door, total=False):
    """A door. It takes the place of the wall or the window that it lies in."""

    cost: int
    """The cost of opening it. Default 1."""
    density: float | str
    """The pixels per metre that count as seen, as a number or a name such as "identify"."""
    facing: float
    """The heading that people here look in. Only a camera in front of them counts."""
    floor: str
    """The name of its floor. Default the first."""
    into: str
    """The name of the zone on the side that must be seen."""
    max_down: float
    """The degrees that a camera may look down on a face. Default 30."""
    max_side: float
    """The degrees that a camera may be to the side of `facing`. Default 45."""
    models: Sequence[str]
    """With must = "see": only cameras of these models count."""
    must: Literal["see", "hide", "mask"]
    """"see": it must be seen. For a zone also "hide": no camera may see it, or "mask": views into it are masked."""
    name: str
    """Its name in results and pictures."""
    separate: bool
    """In the grid view, each of its cells is a door of its own."""
    sight: Literal["solid", "glass", "clear"]
    """What it does to a view when it is shut. Default solid."""
    single: bool
    """With must = "see": one camera alone must serve all of it."""
    target_height: float | str
    """The metres from the floor up to what is looked at. Default 1.6."""
    task: Literal["face", "plate"]
    """Stands for must = "see", single, 250 pixels per metre, and the angles for a face or a number plate."""
    views: int
    """With must = "see": how many different cameras, from 1 to 3. Default 1."""


class _Drawing(TypedDict):
    bounds: Sequence[float | str]
    """Where the edges of the whole image or page lie, in metres: left, bottom, right and top."""
    file: str | os.PathLike[str]
    """An image, a DXF, a PDF or an SVG. A plan file gives it relative to itself."""


class Drawing(_Drawing, total=False):
    """The drawing that is shown under its pictures."""

    crop: Sequence[float]
    """The part that was read: left, bottom, right and top. This and the keys below only tell the editor how to read
    it again.
    """
    gap: float
    """The widest opening that counted as closed, in metres."""
    legend: Mapping[str, str]
    """What its layers and pens were said to be."""
    page: int
    """The page of a PDF, from 1. Default 1."""
    threshold: int
    """The grey below which its pixels were ink."""
    turn: float
    """The degrees that it is then turned by, anticlockwise about its lower left corner. Default 0."""


class Floor(TypedDict, total=False):
    """A storey of a building."""

    ceiling: float | str
    """The metres from this floor up to its ceiling. No camera is higher."""
    drawing: Drawing
    """The drawing that is shown under its pictures."""
    elevation: float | str
    """The metres from the ground up to this floor. Default 0."""


class _Hub(TypedDict):
    at: Sequence[float | str]
    """Its x and y."""


class Hub(_Hub, total=False):
    """A switch or a recorder. Each proposed camera gets a cable to the nearest."""

    floor: str
    """The name of its floor. Default the first."""
    height: float | str
    """The metres from its floor up to it. Default 0."""
    name: str
    """Its name in results and pictures."""


class _Item(TypedDict):
    name: str
    """What the line says."""
    price: float
    """What one costs, before the margin. A negative price is a discount, which takes no margin."""


class Item(_Item, total=False):
    """A free line of a quote, such as a recorder or some hours of work."""

    count: float
    """How many there are. Default 1."""


class _Symbol(TypedDict):
    kind: Literal["floor", "wall", "door", "glass", "outside"]
    """What its cells are made of."""


class Symbol(_Symbol, total=False):
    """What a symbol stands for."""

    clear: bool
    """Door: it lets sight through."""
    cost: int
    """Door: the cost of opening it. Default 1."""
    density: float | str
    """Floor or door: the pixels per metre that count as seen, as a number or a name such as "identify"."""
    facing: float
    """Floor or door: the heading that people here look in. Only a camera in front of them counts."""
    max_down: float
    """The degrees that a camera may look down on a face. Default 30."""
    max_side: float
    """The degrees that a camera may be to the side of `facing`. Default 45."""
    models: Sequence[str]
    """With must = "see": only cameras of these models count."""
    mount: bool
    """Floor: whether `place` may add a camera here. If nothing says true, it may beside any wall."""
    must: Literal["see", "hide", "mask"]
    """Floor: every cell must be seen, or none may be, or every view of it is masked. Door: it must be seen."""
    name: str
    """Its name in results and pictures."""
    person: bool
    """Floor: a person stands on each cell."""
    separate: bool
    """Door: each cell is its own door, even beside another."""
    single: bool
    """With must = "see": one camera alone must serve all of its floor."""
    target_height: float | str
    """Floor or door: the metres from the floor up to what is looked at."""
    task: Literal["face", "plate"]
    """Floor or door: stands for must = "see", single, 250 pixels per metre, and the angles for a face or a number
    plate.
    """
    views: int
    """With must = "see": how many different cameras, from 1 to 3. Default 1."""
    weight: int
    """Floor: how much each cell counts. Default 1; 0 ignores the cells."""


class Model(TypedDict, total=False):
    """A kind of camera."""

    detect: float | str
    """The datasheet's distance in metres for 25 pixels per metre, at the widest angle. It wins over `pixels`."""
    fov: float | Sequence[float]
    """The field of view in degrees, or both ends of a zoom, as in [30, 108]. Default 90."""
    heads: int
    """How many sensors it has, each with these optics and an aim of its own. Default 1."""
    height: float | str
    """The metres from the floor up to the camera."""
    install: float
    """What it costs to put one up. The search adds it to the price."""
    mbps: float
    """The megabits a second that one sends."""
    outdoor: bool
    """It is made for the open air. If any model says so, only such models go in an outdoor zone."""
    pixels: float
    """The pixels across the picture."""
    price: float
    """What one costs, with two decimals at most. Without it, `place` adds none."""
    range: float | str
    """How far the camera sees, in metres. Default unlimited."""
    step: float
    """The degrees between the headings that are tried. Default 15 on a grid, and 1 in a building."""
    target_height: float | str
    """The metres from the floor up to what is looked at. Default 1.6."""
    tilt: float
    """The degrees that the camera looks down."""
    vertical_fov: float | Sequence[float]
    """The vertical field of view in degrees, or both ends of a zoom."""
    watts: float
    """The watts that one draws."""


class Solid(TypedDict, total=False):
    """A wall or an obstacle. It has a `line` or an `area`."""

    area: Sequence[Sequence[float | str]]
    """The corners of its outline."""
    floor: str
    """The name of its floor. Default the first."""
    height: float | str
    """The metres from the floor to its top. By default it reaches the ceiling."""
    holes: Sequence[Sequence[Sequence[float | str]]]
    """The corners of each hole in its area."""
    line: Sequence[Sequence[float | str]]
    """The points of its centre line. Its ends are flat and its corners mitred."""
    mount: bool
    """Whether cameras may hang on it. By default they may on a solid wall, and not on an obstacle."""
    name: str
    """Its name in results and pictures."""
    sight: Literal["solid", "glass", "clear"]
    """What it does to a view. Default solid."""
    thickness: float | str
    """The thickness of a line in metres. Default 0.1."""


class _Person(TypedDict):
    at: Sequence[float | str]
    """Their x and y."""


class Person(_Person, total=False):
    """A person, for the questions about walks."""

    floor: str
    """The name of its floor. Default the first."""
    name: str
    """Its name in results and pictures."""


class _Pole(TypedDict):
    at: Sequence[float | str]
    """Its x and y."""


class Pole(_Pole, total=False):
    """A pole that cameras may be added on."""

    cameras: int
    """How many cameras it carries. Default 4."""
    floor: str
    """The name of its floor. Default the first."""
    height: float | str
    """The metres from the ground up to its cameras. Default that of their zone or model."""
    name: str
    """Its name in results and pictures."""


class Quote(TypedDict, total=False):
    """The heading and the rates of the quote."""

    cable_price: float | str
    """What a metre of cable costs, or a price for another length, as in "0.30/ft"."""
    client: str
    """Whom it is for. It may have several lines."""
    company: str
    """Whom it is from. It may have several lines."""
    date: str
    """Its date, as it is to be shown."""
    days: float
    """For how many days recordings are kept. Default 30."""
    logo: str | os.PathLike[str]
    """A PNG, JPEG, WebP or SVG file for its letterhead. A plan file gives it relative to itself."""
    margin: float
    """The percentage of each selling price that is not cost. With 25, what costs 75 sells for 100. Default 0."""
    number: str | int
    """Its reference."""
    tax: float
    """The percentage that is added to the sum of the selling prices. Default 0."""
    terms: str
    """Text to stand under the total, such as how long the price holds."""


class Shape(TypedDict, total=False):
    """A line, an area or a room in metres, with x to the right and y up. It has exactly one of the three."""

    area: Sequence[Sequence[float | str]]
    """The corners of an area. It takes the cells whose centres it holds."""
    floor_only: bool
    """Takes only cells that are floor, and leaves walls and doors as they are."""
    line: Sequence[Sequence[float | str]]
    """The points of a line. It takes every cell that it passes through."""
    mount: bool
    """Whether `place` may add a camera on its cells."""
    room: Sequence[float | str]
    """A point in a room. It takes the floor that can be walked to from there without passing a door."""
    symbol: str
    """The symbol of the legend that it paints."""
    width: float | str
    """The width of the line. It also takes the cells whose centres are within half of this."""


class _Window(TypedDict):
    line: Sequence[Sequence[float | str]]
    """Its two ends."""


class Window(_Window, total=False):
    """A window. It takes the place of the wall that it lies in."""

    floor: str
    """The name of its floor. Default the first."""
    name: str
    """Its name in results and pictures."""
    sight: Literal["solid", "glass", "clear"]
    """What it does to a view. Default glass."""


class _Zone(TypedDict):
    area: Sequence[Sequence[float | str]]
    """The corners of its outline. Those of a room lie on the centre lines of its walls."""


class Zone(_Zone, total=False):
    """A room, a yard or a part of one. The zones together are the ground that counts."""

    density: float | str
    """The pixels per metre that count as seen, as a number or a name such as "identify"."""
    facing: float
    """The heading that people here look in. Only a camera in front of them counts."""
    floor: str
    """The name of its floor. Default the first."""
    height: float | str
    """The metres from the floor up to the cameras that are added in it."""
    holes: Sequence[Sequence[Sequence[float | str]]]
    """The corners of each hole in its area."""
    max_down: float
    """The degrees that a camera may look down on a face. Default 30."""
    max_side: float
    """The degrees that a camera may be to the side of `facing`. Default 45."""
    models: Sequence[str]
    """With must = "see": only cameras of these models count."""
    mount: bool
    """With false, no camera is added in it. If any zone says true, cameras are added only over such zones."""
    mounts: Literal["walls", "ceiling"]
    """Where cameras may be added in it. Default that of the plan."""
    must: Literal["see", "hide", "mask"]
    """"see": it must be seen. For a zone also "hide": no camera may see it, or "mask": views into it are masked."""
    name: str
    """Its name in results and pictures."""
    outdoor: bool
    """It lies in the open."""
    person: bool
    """A person stands in it."""
    single: bool
    """With must = "see": one camera alone must serve all of it."""
    symbol: str
    """The character that stands for it in the grid view and in results."""
    target_height: float | str
    """The metres from the floor up to what is looked at. Default 1.6."""
    task: Literal["face", "plate"]
    """Stands for must = "see", single, 250 pixels per metre, and the angles for a face or a number plate."""
    views: int
    """With must = "see": how many different cameras, from 1 to 3. Default 1."""
    weight: int
    """How much each square metre counts. Default 1; 0 ignores it."""


class PlanKeys(TypedDict, total=False):
    """The keys of the plan file. One with a `map` of symbols is a grid, and any other a building."""

    camera: Sequence[Camera] | None
    """The cameras that are there, and those that are proposed."""
    cell_size: float | str | None
    """Metres per cell. Default 1, and 0.25 for the grid view of a building."""
    currency: str | None
    """What prices are in, such as EUR. It is only shown."""
    defaults: Defaults | None
    """Settings for every camera, and for those that `place` adds."""
    door: Sequence[Door] | None
    """Its doors."""
    drawing: Drawing | None
    """The drawing that is shown under every picture."""
    floor: Mapping[str, Floor] | None
    """The storeys of a building by name. An item that names none is on the first."""
    hub: Sequence[Hub] | None
    """Its switches and recorders."""
    intended: Sequence[str] | None
    """The editor's findings that were marked as intended. No answer depends on them."""
    item: Sequence[Item] | None
    """The free lines of the quote."""
    legend: Mapping[str, Symbol] | None
    """Symbols that add to the built-in ones, or override them."""
    map: str | None
    """A line per row and a symbol per cell: . floor, # wall, + door, = glass, @ a person, and a space for outside."""
    model: Mapping[str, Model] | None
    """Kinds of camera by name. `place` chooses among those that have a price."""
    obstacle: Sequence[Solid] | None
    """Its furniture, racks and cars."""
    origin: Sequence[float | str] | None
    """The x and y of the lower left corner in metres. Results then also give map coordinates."""
    person: Sequence[Person] | None
    """The people in it."""
    pole: Sequence[Pole] | None
    """Its poles."""
    quote: Quote | None
    """The heading and the rates of the quote."""
    shape: Sequence[Shape] | None
    """Laid in this order, so a later shape wins. Without a map they become the items of a building."""
    size: Sequence[float | str] | None
    """In a building: the width and the height in metres of its grid view. By default that holds all items."""
    units: Literal["m", "ft"] | None
    """The units that text and pictures are in. A number in the plan is metres whatever these are. Default m."""
    wall: Sequence[Solid] | None
    """The walls of a building."""
    window: Sequence[Window] | None
    """Its windows."""
    zone: Sequence[Zone] | None
    """Its rooms and yards, and the parts of them that ask for more."""
