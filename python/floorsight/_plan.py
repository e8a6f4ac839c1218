"""A floor: reading it, building it, reading it back and saving it."""

from __future__ import annotations

import enum
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from . import _arrays, _core, _files
from ._data import decode, encode, require_known
from ._errors import InputError, warn
from ._files import StrPath
from .keys import ReadKeywords

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
    from typing_extensions import Unpack

    from ._tables import PlanKeys
    from .keys import Point
    from .results import Cell


class Kind(enum.IntEnum):
    """What a cell is made of: the values of `Plan.kinds`."""

    FLOOR = 0
    WALL = 1
    DOOR = 2
    GLASS = 3
    OUTSIDE = 4


class Plan:
    """A building or a grid, with its cameras, doors, zones and people. It never changes.

    The keyword arguments are the keys of the plan file, with a dict for each table:

    >>> outline = [(0, 0), (6, 0), (6, 4), (0, 4), (0, 0)]
    >>> plan = Plan(wall=[{"line": outline}], zone=[{"name": "hall", "area": outline}], camera=[{"at": (1, 3)}])
    >>> plan.is_building, plan.cameras[0]["at"]
    (True, [1.0, 3.0])

    The rows, columns and cells of a building are those of a grid view of its first floor. No answer depends on them.

    Raises:
        InputError: A key or a value is wrong. The message names its item, camera or symbol.
    """

    _native: _core.Plan
    # The file that it was read from.
    _source: Path | None = None

    def __init__(self, **keys: Unpack[PlanKeys]) -> None:
        self._native = _core.Plan.build(encode(keys))
        warn(self._native.warnings)

    @classmethod
    def _of(cls, native: _core.Plan, source: Path | None = None) -> Plan:
        plan = object.__new__(cls)
        plan._native, plan._source = native, source
        return plan

    def _changed(self, native: _core.Plan) -> Plan:
        warn(warning for warning in native.warnings if warning not in self._native.warnings)
        return self._of(native, self._source)

    @classmethod
    def from_array(cls, occupancy: ArrayLike, *, resolution: float | None = None, **keys: Unpack[PlanKeys]) -> Plan:
        """A plan with floor where `occupancy` is 0 or False, and walls at all else, unknown (-1, NaN) too.

        Row 0 is the top, as in an image. A ROS `OccupancyGrid` starts at the bottom, so pass `numpy.flipud` of it.

        Args:
            occupancy: Rows and columns of booleans or numbers.
            resolution: The metres per element, if the cells are to have another `cell_size` (by default 0.5). The
                array is then resampled as a ROS map is: thin walls stay and doorways stay open. Without it, each
                element is a cell.
            **keys: Further keys of the plan file, such as `cell_size`, `origin` (by default `(0, 0)`) and `defaults`.
        """
        if "map" in keys or "size" in keys:
            raise InputError("the occupancy takes the place of `map` and `size`")
        free = _arrays.free_cells(occupancy)
        keys["origin"] = (0, 0) if (origin := keys.get("origin")) is None else origin
        if resolution is None:
            keys["map"] = _arrays.as_map(free)
            return cls(**keys)
        # The builder checks these two, and gives them back as plain numbers.
        frame = cls(map=".", origin=keys.pop("origin")).to_dict()
        yaml = encode({"image": "occupancy", "resolution": resolution, "origin": frame["origin"]})
        scan = _core.Plan.read_scan(yaml, _arrays.as_image(free), encode({"cell_size": keys.pop("cell_size", None)}))
        warn(scan.warnings)
        # An array has floor and walls alone, so the rooms and the height that a scan is given are left out.
        traced = cls._of(scan)
        plain: PlanKeys = {"map": _arrays.as_map(traced.kinds == Kind.FLOOR), "legend": None, "defaults": None}
        return traced.replace(**(plain | keys))

    def to_dict(self) -> PlanKeys:
        """All that the plan is made of, by the keys of the plan file. `Plan(**plan.to_dict())` equals `plan`."""
        return cast("PlanKeys", decode(self._native.description()))

    def replace(self, **keys: Unpack[PlanKeys]) -> Plan:
        """The plan with these keys of the plan file in place of its own. None takes a key away.

        Saving it keeps the comments of its file where that can be done.
        """
        return self._changed(self._native.rebuild(encode({**self.to_dict(), **keys}), "{}"))

    def to_grid(self) -> Plan:
        """The same cells as a plain map, with no shapes or geometry."""
        return self._changed(self._native.to_grid())

    @property
    def is_building(self) -> bool:
        """Whether its truth is geometry in metres, so that its cells are only a view."""
        return self._native.is_building

    @property
    def rows(self) -> int:
        """The number of rows."""
        return self._native.shape[0]

    @property
    def cols(self) -> int:
        """The number of columns."""
        return self._native.shape[1]

    @property
    def cell_size(self) -> float:
        """The side of a cell in metres."""
        return self._native.cell_size

    @property
    def extent(self) -> tuple[float, float, float, float]:
        """The left, right, bottom and top edges of the grid in metres, as matplotlib's `imshow` takes them."""
        size = self.cell_size
        corner = self.position((self.rows - 1, 0)) or (size / 2, size / 2)
        left, bottom = (round(centre - size / 2, 6) for centre in corner)
        return left, left + self.cols * size, bottom, bottom + self.rows * size

    @property
    def kinds(self) -> NDArray[np.uint8]:
        """The `Kind` of each cell, as a new array of rows and columns."""
        return _arrays.grid(self._native.kinds(), self._native.shape, "uint8")

    @property
    def cameras(self) -> list[dict[str, Any]]:
        """The keys of each camera that is not to be removed, always with the `row` and `col` that it stands on."""
        staying = [camera for camera in self.to_dict().get("camera") or [] if camera.get("status") != "remove"]
        placed = zip(staying, self._native.cameras(), strict=True)
        return [{**camera, "row": row, "col": col} for camera, (row, col) in placed]

    @property
    def people(self) -> list[Cell]:
        """Where the people stand, row by row."""
        return self._native.people()

    @property
    def doors(self) -> list[list[Cell]]:
        """The cells of each door."""
        return self._native.doors()

    @property
    def mounts(self) -> list[Cell]:
        """The cells on which a camera may be added, row by row."""
        return self._native.mounts()

    @property
    def zones(self) -> dict[str, dict[str, Any]]:
        """The keys of each zone, under its symbol. `zone` gives its cells."""
        keys = self.to_dict()
        if self.is_building:
            floors = list(keys.get("floor") or ())
            zones = sorted(
                keys.get("zone") or (), key=lambda zone: floors.index(zone["floor"]) if "floor" in zone else 0
            )
            return {symbol: dict(zone) for symbol, zone in zip(self._native.zone_symbols(), zones, strict=True)}
        legend = keys.get("legend") or {}
        return {symbol: dict(entry) for symbol, entry in legend.items() if entry["kind"] == "floor"}

    def zone(self, name: str) -> NDArray[np.bool_]:
        """Which cells are in the zones that have this name or symbol, as an array of rows and columns."""
        zones = self.zones
        symbols = [symbol for symbol, entry in zones.items() if name in (symbol, entry.get("name"))]
        if not symbols:
            known = ", ".join(repr(entry.get("name", symbol)) for symbol, entry in zones.items())
            raise InputError(f"there is no zone {name!r}", f"the zones are {known}" if zones else None)
        return _arrays.grid(self._native.zone(symbols), self._native.shape, "bool")

    def position(self, cell: Cell) -> tuple[float, float] | None:
        """The x and y of the centre of `cell` in metres, if the plan has an origin."""
        return self._native.position(cell)

    def cell_at(self, point: Point) -> Cell | None:
        """The cell that holds an x and y in metres, or None off the grid."""
        return self._native.locate(point)

    @property
    def warnings(self) -> list[str]:
        """What was guessed in making it, and what looks wrong. Each was also issued as a `PlanWarning`."""
        return self._native.warnings

    def summary(self) -> str:
        """How the input was taken: its size, its scale and what was found in it."""
        return "\n".join(self._native.summary())

    def to_toml(self, folder: StrPath = ".") -> str:
        """The text of a plan file that is to lie in `folder`, from where it names its drawing."""
        return self._native.plan_file(folder)

    def svg(self) -> str:
        """Its picture, over its drawing, as SVG."""
        return self._picture(self._native, png=False).decode()

    def png(self) -> bytes:
        """Its picture, over its drawing, as PNG."""
        return self._picture(self._native, png=True)

    def save(self, path: StrPath) -> None:
        """Writes the plan file (`.toml`) or the picture (`.svg`, `.png`). A failure leaves an old file whole."""
        ending = _files.ending(path, (".toml", ".svg", ".png"))
        if ending == ".toml":
            spared = [] if self._native.format == "plan" else [self._source]
            _files.write(path, self.to_toml(Path(path).parent).encode(), spared)
        else:
            self._write(path, self._picture(self._native, png=ending == ".png"))

    @property
    def _name(self) -> str:
        """The name of its file, for a caption."""
        return os.fsencode(self._source.name).decode(errors="replace") if self._source else ""

    def _picture(self, subject: _core.Plan | _core.Answer, *, png: bool) -> bytes:
        content, warnings = subject.picture(self._name, png)
        warn(warnings)
        return content

    def _write(self, path: StrPath, content: bytes) -> None:
        _files.write(path, content, [self._source, self._native.drawing])

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        if self.is_building:
            left, right, bottom, top = self.extent
            return f"<floorsight.Plan of a building within {right - left:g} by {top - bottom:g} m>"
        return f"<floorsight.Plan of {self.rows} by {self.cols} cells of {self.cell_size:g} m>"

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Plan) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        return {"description": self._native.description(), "source": self._source}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._native, self._source = _core.Plan.build(state["description"]), state["source"]


def read(source: StrPath | bytes, **keywords: Unpack[ReadKeywords]) -> Plan:
    """Reads a plan file, a DWG, DXF, IFC, PDF, SVG or image, a ROS, Tiled or Moving AI map, or a text map.

    What was guessed is issued as a `PlanWarning`.

    Args:
        source: The path of the file, or its content as bytes.
        **keywords: The command's flags for reading a map, such as `cell_size=0.25` or `scale="1:100"`; see
            `floorsight.keys.ReadKeywords`.

    Raises:
        InputError: The input or a keyword is wrong. It carries the line and the column, if the input is text.
        FileError: A file cannot be read.
        LimitError: The input passes 256 MiB, 25 million cells or 100 million pixels.
    """
    require_known(keywords, ReadKeywords.__optional_keys__)
    if isinstance(source, bytes):
        plan = Plan._of(_core.Plan.read(source, encode(keywords)))
    else:
        # Its drawing must still be found after a change of the working folder.
        path = Path(source).absolute()
        plan = Plan._of(_core.Plan.read_file(path, encode(keywords)), path)
    warn(plan.warnings)
    return plan
