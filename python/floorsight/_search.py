"""Running a search: its plan, its limits, its callbacks and Ctrl-C."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._answers import Answer, CameraAnswer
from ._data import encode, require_known
from ._errors import InputError
from ._plan import Plan, read
from .keys import LimitKeywords, Progress, SearchKeywords, SettingKeywords

if TYPE_CHECKING:
    from ._files import StrPath
    from .results import Cell

Found = TypeVar("Found", bound=Answer)

# Seconds, as for the command.
TIME_LIMIT = 30.0


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search.

    Attributes:
        answer: The best answer until then with its proven bound, or None if there was none to give.
    """

    def __init__(self, answer: Answer | None) -> None:
        super().__init__("the search was stopped; this exception's `answer` is the best that it found")
        self.answer = answer


def prepared(plan: Plan | StrPath, keywords: Mapping[str, Any], people: list[Cell] | None = None) -> Plan:
    """`plan`, read or changed as those `keywords` say that are no limits, and with more `people`."""
    reading = {}
    if not LimitKeywords.__optional_keys__.issuperset(keywords):
        require_known(keywords, SearchKeywords.__optional_keys__)
        given = {name for name, value in keywords.items() if value is not None}
        reading = {name: keywords[name] for name in given - LimitKeywords.__optional_keys__}
    if not isinstance(plan, Plan):
        if not isinstance(plan, str | bytes | os.PathLike):
            raise TypeError(f"expected a Plan or a path, not {type(plan).__name__}; Plan.from_array takes an array")
        plan = read(plan, **reading)
    elif reading:
        if late := reading.keys() - SettingKeywords.__optional_keys__:
            raise InputError(f"`{min(late)}` says how to read a map, and this one is read already", "give it to `read`")
        plan = plan._changed(plan._native.rebuild(None, encode(reading)))
    return plan if people is None else plan._changed(plan._native.with_people(encode({"person": people})))


def ask(
    kind: type[Found],
    question: _core.Question,
    plan: Plan,
    keywords: Mapping[str, Any],
    on_layout: Callable[[CameraAnswer], object] | None = None,
) -> Found:
    """The answer to `question`, within the limits among `keywords`."""
    progress = keywords.get("progress")
    if not (progress is None or callable(progress)):
        raise TypeError("progress must be a function, such as print")
    listeners = (
        None if progress is None else lambda value, bound: progress(Progress(value, bound)),
        None if on_layout is None else lambda layout: on_layout(CameraAnswer(plan, layout)),
    )
    # Only the main thread handles signals, so another need not wait for the GIL to look for them.
    is_heard = any(listeners) or threading.current_thread() is threading.main_thread()
    native, raised = question.ask(
        plan._native,
        keywords.get("time_limit", TIME_LIMIT),
        keywords.get("threads"),
        keywords.get("memory_limit"),
        listeners if is_heard else None,
    )
    answer = None if native is None else kind(plan, native)
    if answer is not None and (raised is None or isinstance(raised, StopIteration)):
        if keywords.get("verify"):
            question.verify(answer._native)
        return answer
    if raised is None or isinstance(raised, KeyboardInterrupt):
        raise Interrupted(answer) from raised
    raise raised
