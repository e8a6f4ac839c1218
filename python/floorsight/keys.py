"""The keys of the plan file and the keyword arguments, as types for editors and checkers.

At run time each is a plain dict, and the library itself checks what it holds. Lengths are metres and angles degrees.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from ._tables import *  # noqa: F403
from .results import Cell

Point = Sequence[float]
"""An x and a y in metres."""

Length = float | str
"""Metres, or a length with its unit, such as "12 ft"."""

Places = Cell | str | Sequence[Cell | str]
"""A cell, "outside", a point in metres such as "3.5,2m", or a zone's name or symbol; or a list of these."""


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
