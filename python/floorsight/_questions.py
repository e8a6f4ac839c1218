"""The questions. Each takes a plan, or the path of a map, and the keywords of `floorsight.keys.SearchKeywords`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from ._answers import CameraAnswer, EscapeAnswer, GuardAnswer, Report, SneakAnswer
from ._core import Question
from ._data import encode
from ._errors import InputError, warn
from ._search import ask

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._files import StrPath
    from ._plan import Plan
    from .keys import Length, Places, SearchKeywords
    from .results import Cell


def _people(person: Sequence[Cell | str] | None, floor: str | None) -> str | None:
    return None if person is None or len(person) == 0 else encode({"person": person, "floor": floor})


def aim(
    plan: Plan | StrPath,
    *,
    keep: bool = False,
    against: Plan | StrPath | None = None,
    on_layout: Callable[[CameraAnswer], object] | None = None,
    **keywords: Unpack[SearchKeywords],
) -> CameraAnswer:
    """Finds the headings of the plan's cameras that leave the least blind weight while the `must` zones hold.

    Args:
        plan: A plan, or the path of a map.
        keep: Turn no camera, and only say what today's headings see.
        against: An earlier plan or the path of its file. The answer's `changes` then say how it differs.
        on_layout: Is called with better layouts as they are found, like `progress`.
        **keywords: `time_limit` (30 seconds), `threads`, `progress`, `fov` and the rest of `keys.SearchKeywords`.
    """
    return ask(CameraAnswer, Question.aim(keep), plan, keywords, None, on_layout, against)


def place(
    plan: Plan | StrPath,
    *,
    cameras: int | None = None,
    coverage: float | None = None,
    budget: float | None = None,
    curve: bool = False,
    keep: bool = False,
    against: Plan | StrPath | None = None,
    on_layout: Callable[[CameraAnswer], object] | None = None,
    **keywords: Unpack[SearchKeywords],
) -> CameraAnswer:
    """Adds cameras on free mounts, and aims them together with the plan's own. Give one of the three goals.

    A goal that cannot be met is no error: the answer's `status` is "infeasible", and its `reason` says why.

    Args:
        plan: A plan, or the path of a map.
        cameras: Add at most this many. The answer's `value` is the blind weight.
        coverage: See this percentage of the floor's weight. The `value` is the number of added cameras or, if models
            have prices, their price in hundredths.
        budget: Spend at most this much. The `value` is the blind weight.
        curve: Also give the best coverage for each smaller count or budget.
        keep: Keep the plan's proposed cameras and add to them, in place of choosing them anew.
        against: An earlier plan or the path of its file. The answer's `changes` then say how it differs.
        on_layout: Is called with better layouts as they are found, like `progress`.
        **keywords: `time_limit` (30 seconds), `threads`, `progress`, `fov` and the rest of `keys.SearchKeywords`.
    """
    question = Question.place(cameras, coverage, budget, curve, keep)
    return ask(CameraAnswer, question, plan, keywords, None, on_layout, against)


def guard(
    plan: Plan | StrPath,
    *,
    to: Places,
    from_: Places | None = None,
    depth: int | None = None,
    keep: bool = False,
    against: Plan | StrPath | None = None,
    body: Length | None = None,
    floor: str | None = None,
    **keywords: Unpack[SearchKeywords],
) -> GuardAnswer:
    """Adds the fewest cameras, or with prices the cheapest, so that every walk between two places is seen.

    Args:
        plan: A plan, or the path of a map.
        to: "outside", a cell, a point such as "3.5,2m", a zone's name or symbol, or a list of these.
        from_: The same. By default it is the outside.
        depth: Have each walk seen by this many different cameras, from 1 to 3.
        keep: Keep the plan's proposed cameras and add to them, in place of choosing them anew.
        against: An earlier plan or the path of its file. The answer's `changes` then say how it differs.
        body: The width of the walker.
        floor: The floor of a building to walk on. By default it is the first.
        **keywords: `time_limit` (30 seconds), `threads`, `progress`, `fov` and the rest of `keys.SearchKeywords`.
    """
    walks = {"from_": from_, "to": to, "depth": depth, "body": body, "floor": floor}
    question = Question.guard(encode(walks | {"keep": keep}))
    answer = ask(GuardAnswer, question, plan, keywords, against=against)
    warn(answer._native.warnings())
    return answer


def escape(
    plan: Plan | StrPath,
    *,
    person: Sequence[Cell | str] | None = None,
    everyone: bool = False,
    body: Length | None = None,
    floor: str | None = None,
    **keywords: Unpack[SearchKeywords],
) -> EscapeAnswer:
    """Finds the doors of the least cost that let everyone out, and each person's way.

    Args:
        plan: A plan, or the path of a map.
        person: More people, each on a cell or at a point such as "3.5,2m".
        everyone: Put a person in every room that has a way out, and list the sealed rooms.
        body: In a building, the width of each person.
        floor: The floor of a building to clear. By default it is the first.
        **keywords: `time_limit` (30 seconds), `threads`, `progress` and the rest of `keys.SearchKeywords`.
    """
    question = Question.escape(encode({"everyone": bool(everyone), "body": body, "floor": floor}))
    return ask(EscapeAnswer, question, plan, keywords, _people(person, floor))


def sneak(
    plan: Plan | StrPath,
    *,
    from_: Places | None = None,
    to: Places | None = None,
    body: Length | None = None,
    floor: str | None = None,
    require_seen: bool = False,
    require_unseen: bool = False,
    **keywords: Unpack[SearchKeywords],
) -> SneakAnswer:
    """Finds the route that the cameras see least of, from each start. Cameras with no heading are aimed first.

    Args:
        plan: A plan, or the path of a map.
        from_: "outside", a cell, a point such as "3.5,2m", a zone's name or symbol, or a list of these.
            By default it is each of the people.
        to: The same. By default it is the outside.
        body: The width of the walker.
        floor: The floor of a building to walk on. By default it is the first.
        require_seen: The answer `fails` unless every start has a route, all are seen, and every camera has a heading.
        require_unseen: It `fails` unless every start has an unseen route, and there are cameras, each with a heading.
        **keywords: `time_limit` (30 seconds), `threads`, `progress`, `fov` and the rest of `keys.SearchKeywords`.
    """
    required = {"require_seen": require_seen, "require_unseen": require_unseen}
    question = Question.sneak(encode({"from_": from_, "to": to, "body": body, "floor": floor} | required))
    answer = ask(SneakAnswer, question, plan, keywords)
    warn(answer._native.warnings())
    return answer


def report(
    plan: Plan | StrPath,
    *,
    title: str | None = None,
    for_: Literal["client", "installer"] | None = None,
    against: Plan | StrPath | None = None,
    cameras: int | None = None,
    coverage: float | None = None,
    budget: float | None = None,
    curve: bool = False,
    keep: bool = False,
    person: Sequence[Cell | str] | None = None,
    everyone: bool = False,
    from_: Places | None = None,
    to: Places | None = None,
    body: Length | None = None,
    floor: str | None = None,
    guard: bool = False,
    depth: int | None = None,
    **keywords: Unpack[SearchKeywords],
) -> Report:
    """Answers every question that the plan supports within one time limit, for one web page.

    `title` heads the page, and is by default the name of the plan's file. With a goal of `place`, cameras are added.
    With `guard`, they are those that see every walk between the two places. `for_` keeps only the client's pages, or
    only the installer's, which alone have costs and margins. The other arguments are those of `place`, `escape`,
    `sneak` and `guard`.
    """
    if for_ not in (None, "client", "installer"):
        raise InputError(f"there are no pages for {for_!r}", 'choose "client" or "installer"')
    places = curve or (keep and not guard) or any(goal is not None for goal in (cameras, coverage, budget))
    if guard and places:
        raise InputError("give `guard` or a goal of `place`, not both")
    if depth is not None and not guard:
        raise InputError("`depth` is only for guard=True")
    has_ends = any(given is not None for given in (from_, to, body))
    walks = encode({"from_": from_, "to": to, "body": body, "depth": depth, "floor": floor, "keep": keep})
    question = Question.report(
        Question.place(cameras, coverage, budget, curve, keep) if places else None,
        everyone,
        Question.guard(walks) if guard else Question.sneak(walks) if has_ends else None,
        floor,
    )
    found = ask(Report, question, plan, keywords, _people(person, floor), against=against)
    found._title, found._reader = title, for_
    return found
