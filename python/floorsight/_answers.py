"""Answers: a result's keys, with its plan, its picture and its files."""

from __future__ import annotations

import functools
import html
import json
import operator
from typing import TYPE_CHECKING, Any, ClassVar

from . import _arrays, _core, _files, results
from ._data import attributes
from ._errors import InputError, printable, warn
from ._files import StrPath
from ._plan import Plan

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Answer:
    """What every question returns. Its attributes are the keys of the command's JSON.

    Attributes:
        plan: The plan that was asked about.
    """

    _keys: ClassVar[type]
    plan: Plan
    _native: _core.Answer

    def __init__(self, plan: Plan, native: _core.Answer) -> None:
        # The result's keys are frozen, so a plain assignment is refused or slow.
        known = self.__dict__
        known["plan"], known["_native"] = plan, native

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """Converts the keys when one is first read, so that a loop over small plans pays only for what it uses."""
            if not name.startswith("_"):
                self._convert()
            return object.__getattribute__(self, name)

    def _convert(self) -> None:
        found = attributes(self._keys, json.loads(self._native.json()))
        vars(self).update(found | vars(self))

    def __dir__(self) -> list[str]:
        self._convert()
        return list(super().__dir__())

    @property
    def failure(self) -> str | None:
        """The requirement that fails, or why a check shows nothing. The command would then exit 1."""
        return self._native.failure

    @property
    def fails(self) -> bool:
        """Whether there is a `failure`."""
        return self._native.failure is not None

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`, as plain dicts and lists."""
        data: dict[str, Any] = json.loads(self._native.json())
        return data

    def summary(self) -> str:
        """The finding and its proof, in sentences."""
        return "\n".join(map(printable, self._native.summary()))

    def _save_design(self, path: StrPath, ending: str, reader: str | None) -> None:
        _files.require_no_work(path)
        content, warnings = self._native.dxf() if ending == ".dxf" else self._native.workbook(reader)
        warn(warnings)
        self.plan._write(path, content)

    def __str__(self) -> str:
        return self.summary()

    def __repr__(self) -> str:
        sentences = (" ".join(line.split()).rstrip(".") for line in self.summary().splitlines())
        return f"<floorsight.{type(self).__name__}: {'. '.join(sentences)}>"

    def __reduce__(self) -> str:
        raise TypeError("an answer cannot be pickled or copied, but its to_dict() can")


class _Pictured(Answer):
    def svg(self) -> str:
        """Its picture, over the plan's drawing, as SVG."""
        return self.plan._picture(self._native, png=False).decode()

    def png(self) -> bytes:
        """Its picture, over the plan's drawing, as PNG."""
        return self.plan._picture(self._native, png=True)

    def save(self, path: StrPath) -> None:
        """Writes its picture, as `.svg` or `.png`. A failure leaves an old file whole."""
        png = _files.ending(path, (".svg", ".png")) == ".png"
        self.plan._write(path, self.plan._picture(self._native, png=png))

    def _repr_svg_(self) -> str:
        return self.svg()


class _Proven:
    """The three keys that are read most, and need no conversion of the others."""

    if not TYPE_CHECKING:
        status = property(operator.attrgetter("_native.status"))
        value = property(operator.attrgetter("_native.value"))
        lower_bound = property(operator.attrgetter("_native.lower_bound"))


class _Watching(_Pictured):
    @functools.cached_property
    def seen(self) -> NDArray[np.bool_]:
        """Which cells are floor that its cameras see, as an array of the plan's rows and columns."""
        return _arrays.grid(self._native.seen(), self.plan._native.shape, "bool")


class CameraAnswer(_Watching, _Proven, results.CameraResult):
    """Where the cameras stand and face, what they see, and how far that is proven best.

    Its keys are those of `floorsight.results.CameraResult`.
    """

    _keys: ClassVar[type] = results.CameraResult

    def applied(self) -> Plan:
        """The plan with its cameras turned and the new ones added, to save or to ask more about.

        Raises:
            InputError: No layout meets the requirements.
        """
        if self.value is None:
            raise InputError(f"no answer meets the requirements: {self.reason}")
        return self.plan._changed(self._native.applied())

    def save(self, path: StrPath) -> None:
        """Writes its picture (`.svg`, `.png`), its CAD layers (`.dxf`), its bill and schedule (`.xlsx`) or its plan.

        The plan file (`.toml`) has the answer applied and keeps its comments. A failure leaves an old file whole.
        """
        ending = _files.ending(path, (".toml", ".svg", ".png", ".dxf", ".xlsx"))
        if ending == ".toml":
            self.applied().save(path)
        elif ending in (".dxf", ".xlsx"):
            self._save_design(path, ending, None)
        else:
            super().save(path)


class GuardAnswer(CameraAnswer, results.GuardResult):
    """Cameras that see every walk between two places, and how far they are proven the cheapest.

    Its keys are those of `floorsight.results.GuardResult`.
    """

    _keys = results.GuardResult


class EscapeAnswer(_Pictured, _Proven, results.EscapeResult):
    """The doors to open, each person's way out, and how far that is proven best.

    Its keys are those of `floorsight.results.EscapeResult`.
    """

    _keys = results.EscapeResult


class SneakAnswer(_Watching, results.SneakResult):
    """The least-watched route from each start. Its keys are those of `floorsight.results.SneakResult`."""

    _keys = results.SneakResult


class Report(Answer, results.ReportResult):
    """Every answer that a plan supports, on a web page. Its keys are those of `floorsight.results.ReportResult`."""

    _keys = results.ReportResult
    _title: str | None = None
    _reader: str | None = None

    def html(self) -> str:
        """One web page that needs no other file."""
        page, warnings = self._native.page(self.plan._name if self._title is None else self._title, self._reader)
        warn(warnings)
        return page.decode()

    def save(self, path: StrPath) -> None:
        """Writes the page (`.html`), its layers for CAD (`.dxf`), or its bill and schedule (`.xlsx`).

        A failure leaves an old file whole.
        """
        ending = _files.ending(path, (".html", ".htm", ".dxf", ".xlsx"))
        if ending in (".dxf", ".xlsx"):
            self._save_design(path, ending, self._reader)
        else:
            self.plan._write(path, self.html().encode())

    def _repr_html_(self) -> str:
        # In a frame, the page's style and script stay out of the notebook's.
        frame = 'sandbox="allow-scripts allow-downloads" style="width: 100%; height: 48rem; border: 0"'
        return f'<iframe {frame} srcdoc="{html.escape(self.html())}"></iframe>'
