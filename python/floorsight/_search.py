"""Running a search: its plan, its limits, its callbacks and Ctrl-C."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._answers import Answer, CameraAnswer
from ._data import encode, require_known
from ._errors import InputError, warn
from ._plan import Plan, read
from .keys import LimitKeywords, Progress, SearchKeywords, SettingKeywords

if TYPE_CHECKING:
    from ._files import StrPath

Found = TypeVar("Found", bound=Answer)

# Seconds, as for the command.
TIME_LIMIT = 30.0

LIMITS = LimitKeywords.__optional_keys__


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search.

    Attributes:
        answer: The best answer until then with its proven bound, or None if there was none to give.
    """

    def __init__(self, answer: Answer | None) -> None:
        super().__init__("the search was stopped; this exception's `answer` is the best that it found")
        self.answer = answer


def _prepared(plan: Plan | StrPath, keywords: Mapping[str, Any], people: str | None) -> Plan:
    """`plan`, read or changed as those `keywords` say that are no limits, and with the `people` of that JSON."""
    require_known(keywords, SearchKeywords.__optional_keys__)
    reading = {name: value for name, value in keywords.items() if value is not None and name not in LIMITS}
    if not isinstance(plan, Plan):
        if not isinstance(plan, str | bytes | os.PathLike):
            raise TypeError(f"expected a Plan or a path, not {type(plan).__name__}; Plan.from_array takes an array")
        plan = read(plan, **reading)
    elif reading:
        if late := reading.keys() - SettingKeywords.__optional_keys__:
            raise InputError(f"`{min(late)}` says how to read a map, and this one is read already", "give it to `read`")
        plan = plan._changed(plan._native.rebuild(None, encode(reading)))
    return plan if people is None else plan._changed(plan._native.with_people(people))


def _tell_progress(progress: Callable[[Progress], object], value: int | None, bound: int) -> object:
    return progress(Progress(value, bound))


def _tell_layout(on_layout: Callable[[CameraAnswer], object], plan: Plan, layout: _core.Answer) -> object:
    return on_layout(CameraAnswer(plan, layout))


def ask(
    kind: type[Found],
    question: _core.Question,
    plan: Plan | StrPath,
    keywords: Mapping[str, Any],
    people: str | None = None,
    on_layout: Callable[[CameraAnswer], object] | None = None,
    against: Plan | StrPath | None = None,
) -> Found:
    """The answer to `question`, as the `keywords` say. A small plan takes microseconds, so each step here counts."""
    if not (isinstance(plan, Plan) and people is None and LIMITS.issuperset(keywords)):
        plan = _prepared(plan, keywords, people)
    earlier = against if against is None or isinstance(against, Plan) else read(against, format="plan")
    progress, verify = keywords.get("progress"), bool(keywords.get("verify"))
    if not (progress is None or callable(progress)):
        raise TypeError("progress must be a function, such as print")
    native, raised = question.ask(
        plan._native,
        (keywords.get("time_limit", TIME_LIMIT), keywords.get("threads"), keywords.get("memory_limit")),
        verify,
        None if progress is None else functools.partial(_tell_progress, progress),
        None if on_layout is None else functools.partial(_tell_layout, on_layout, plan),
    )
    if native is not None and earlier is not None:
        native = native.against(earlier._native)
    if native is not None and (raised is None or isinstance(raised, StopIteration)):
        if verify and not native.has_witness:
            warn(["`verify` cannot check the cameras of a search that was stopped before it had an answer"])
        return kind(plan, native)
    if raised is None or isinstance(raised, KeyboardInterrupt):
        raise Interrupted(None if native is None else kind(plan, native)) from raised
    raise raised
