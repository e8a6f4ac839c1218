"""The keys of the plan file and the keyword arguments, as types for editors and checkers.

At run time each is a plain dict, and the library itself checks what it holds. Lengths are metres and angles degrees.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from .results import Cell, Must

Point = Sequence[float]
"""An x and a y in metres."""

Length = float | str
"""Metres, or a length with its unit, such as "12 ft"."""

Density = float | str
"""Pixels per metre, or a name such as "observe" or "identify"."""

Places = Cell | str | Sequence[Cell | str]
"""A cell, "outside", a point in metres such as "3.5,2m", or a zone's name or symbol; or a list of these."""

Sight = Literal["solid", "glass", "clear"]
"""What something does to a view. Glass is counted on neither to show nor to hide anything."""


class _Optics(TypedDict, total=False):
    range: float
    step: float
    pixels: float
    detect: float
    height: float
    target_height: float
    tilt: float


class Settings(_Optics, total=False):
    """What a camera has from itself, or else from its model, or else from the defaults."""

    fov: float
    vertical_fov: float


class Defaults(Settings, total=False):
    """The settings of every camera that has none of its own and of those that are added, and a building's rules."""

    mounts: Literal["walls", "ceiling"]
    density: Density
    standoff: float
    spacing: float
    clearance: float
    max_side: float
    max_down: float


class Model(_Optics, total=False):
    """A kind of camera. `place` and `guard` choose among those that have a price. Two angles are the ends of a zoom."""

    fov: float | Sequence[float]
    vertical_fov: float | Sequence[float]
    price: float
    heads: int
    outdoor: bool
    install: float
    watts: float
    mbps: float


class Head(TypedDict, total=False):
    """One sensor of a camera that has several."""

    heading: float
    tilt: float
    fov: float


class _Item(TypedDict, total=False):
    name: str
    floor: str


class Camera(Settings, _Item, total=False):
    """A camera of the plan, `at` a point or on a `row` and a `col`."""

    model: str
    status: Literal["existing", "proposed", "remove"]
    row: int
    col: int
    at: Point
    heading: float
    head: Sequence[Head]
    fixed: bool
    movable: bool
    type: int


class Solid(_Item, total=False):
    """A wall or an obstacle: a centre `line` with a `thickness`, or an `area`. By default it reaches the ceiling."""

    line: Sequence[Point]
    thickness: float
    area: Sequence[Point]
    holes: Sequence[Sequence[Point]]
    height: float
    sight: Sight
    mount: bool


class _Demands(_Item, total=False):
    must: Must
    task: Literal["face", "plate"]
    views: int
    single: bool
    models: Sequence[str]
    density: Density
    facing: float
    max_side: float
    max_down: float
    target_height: float


class Window(_Item, total=False):
    """A `line` of two points that takes the place of the wall that it lies in."""

    line: Sequence[Point]
    sight: Sight


class Door(Window, _Demands, total=False):
    """The same for a door, with what is asked of the ground in front of it, on the side of the zone `into`."""

    cost: int
    separate: bool
    into: str


class Zone(_Demands, total=False):
    """A room or any other ground of a building, with what is asked of it. Zones may overlap."""

    area: Sequence[Point]
    holes: Sequence[Sequence[Point]]
    symbol: str
    outdoor: bool
    weight: int
    mount: bool
    mounts: Literal["walls", "ceiling"]
    height: float
    person: bool


class Pole(_Item, total=False):
    """A mount that carries so many `cameras`."""

    at: Point
    height: float
    cameras: int


class Hub(_Item, total=False):
    """A switch or a recorder, `height` above its floor. Each proposed camera gets a cable to the nearest."""

    at: Point
    height: float


class Person(_Item, total=False):
    """Someone in a building."""

    at: Point


class _Kind(TypedDict):
    kind: Literal["floor", "wall", "door", "glass", "outside"]


class Symbol(_Kind, total=False):
    """What a symbol of the legend stands for. The cells of a floor symbol are a zone."""

    name: str
    weight: int
    must: Must
    views: int
    density: Density
    facing: float
    task: Literal["face", "plate"]
    single: bool
    models: Sequence[str]
    max_side: float
    max_down: float
    target_height: float
    mount: bool
    person: bool
    cost: int
    separate: bool
    clear: bool


class Shape(TypedDict, total=False):
    """A `line`, an `area` or the `room` around a point, which paints a `symbol`, says where a `mount` is, or both."""

    symbol: str
    mount: bool
    line: Sequence[Point]
    width: float
    area: Sequence[Point]
    room: Point
    floor_only: bool


class _Drawing(TypedDict):
    file: str | os.PathLike[str]
    bounds: Sequence[float]


class Drawing(_Drawing, total=False):
    """The file that is shown under every picture, and its left, bottom, right and top edges."""

    turn: float
    page: int
    crop: Sequence[float]
    legend: Mapping[str, str]
    gap: float
    threshold: int


class Floor(TypedDict, total=False):
    """One storey of a building. No camera hangs above its `ceiling`."""

    elevation: float
    ceiling: float
    drawing: Drawing


class Quote(TypedDict, total=False):
    """The heading and the rates of a quote. `margin` and `tax` are percentages of the selling price."""

    client: str
    number: str | int
    date: str
    company: str
    logo: str | os.PathLike[str]
    terms: str
    days: float
    cable_price: float | str
    margin: float
    tax: float


class _Line(TypedDict):
    name: str
    price: float


class Item(_Line, total=False):
    """A free line of a quote, with what one costs before the margin. A negative `price` is a discount."""

    count: float


class PlanKeys(TypedDict, total=False):
    """The keys of the plan file. One with a `map` of symbols is a grid, and any other a building."""

    cell_size: float | None
    origin: Point | None
    size: Point | None
    map: str | None
    drawing: Drawing | None
    defaults: Defaults | None
    currency: str | None
    units: Literal["m", "ft"] | None
    quote: Quote | None
    item: Sequence[Item] | None
    model: Mapping[str, Model] | None
    camera: Sequence[Camera] | None
    legend: Mapping[str, Symbol] | None
    shape: Sequence[Shape] | None
    floor: Mapping[str, Floor] | None
    wall: Sequence[Solid] | None
    obstacle: Sequence[Solid] | None
    door: Sequence[Door] | None
    window: Sequence[Window] | None
    zone: Sequence[Zone] | None
    pole: Sequence[Pole] | None
    hub: Sequence[Hub] | None
    person: Sequence[Person] | None
    intended: Sequence[str] | None


class SettingKeywords(TypedDict, total=False):
    """The flags that change a plan's cameras and what is asked of them. In a name, `*` stands for any text.

    Attributes:
        fov: The field of view of cameras that set none.
        range: The range of cameras that set none.
        step: The angle between the headings that are tried, for cameras that set none.
        camera: More cameras, each as `(row, col)`, `(row, col, heading)`, `"X,Ym"` or `("X,Ym", heading)`.
        models: A spreadsheet of more models, as CSV or xlsx.
        price_column: The heading of its column to take prices from, if it has several.
        without: The models to take off sale. This and the next two are not saved, unless the plan is changed again.
        only: The zones and doors to ask about, in place of all.
        private: The zones to keep out of every picture.
        units: What text and pictures are in. Results hold metres all the same.
    """

    fov: float | None
    range: Length | None
    step: float | None
    camera: Sequence[Cell | tuple[int, int, float] | str | tuple[str, float]] | None
    models: str | os.PathLike[str] | None
    price_column: str | None
    without: str | Sequence[str] | None
    only: str | Sequence[str] | None
    private: str | Sequence[str] | None
    units: Literal["m", "ft"] | None


class ReadKeywords(SettingKeywords, total=False):
    """The flags that say how to read a map.

    Attributes:
        format: Such as "dxf" or "ros". By default it is told from the content and the extension.
        no_header: Read a first line of two numbers as a row of a contest grid.
        case: Which case, from 1, of a jailbreak file that has several.
        cell_size: The side of a grid's cells. No figure about a building depends on it.
        scale: Metres per pixel or per unit of a drawing, or a scale on paper such as "1:100".
        width: The width of the whole drawing, in place of `scale`.
        page: The page of a PDF, from 1.
        crop: The left, bottom, right and top of the part of a drawing to keep.
        threshold: Pixels darker than this, from 1 to 255, are ink.
        gap: In finding the paper around a building, narrower openings count as closed.
        unknown: What the unknown space of a ROS map is. By default it is wall.
        legend: What a symbol, a layer or a pen stands for, as in `{"A-WALL": "wall", "A-FURN": "1.4m"}`.
        grounds: Adds the ground within so many metres of a building, as an outdoor zone.
    """

    format: str | None
    no_header: bool | None
    case: int | None
    cell_size: Length | None
    scale: Length | None
    width: Length | None
    page: int | None
    crop: Sequence[Length] | None
    threshold: int | None
    gap: Length | None
    unknown: Literal["wall", "outside", "floor"] | None
    legend: Mapping[str, str] | None
    grounds: float | None


class Progress(NamedTuple):
    """The state of a running search.

    Attributes:
        value: The value of the best answer so far, if there is one.
        lower_bound: No answer has a smaller value.
    """

    value: int | None
    lower_bound: int


class LimitKeywords(TypedDict, total=False):
    """What bounds a search. One that is stopped gives its best answer with a proven bound.

    Attributes:
        time_limit: Seconds. It is 30 by default, and None is no limit.
        threads: By default all cores. With 1, the witness repeats unless the time limit cuts a step short.
        memory_limit: Bytes, by default 4 GiB.
        progress: Is called on the caller's thread, up to twenty times a second, when the value or the bound has
            improved. It may raise `StopIteration` to take the best answer so far.
        verify: Recompute the answer from its witness by the plain rules, however long that takes.
    """

    time_limit: float | None
    threads: int | None
    memory_limit: int | None
    progress: Callable[[Progress], object] | None
    verify: bool


class SearchKeywords(LimitKeywords, ReadKeywords, total=False):
    """What every question takes: `LimitKeywords`, `SettingKeywords`, and for the path of a map `ReadKeywords`."""
