"""Cameras, doors and unseen routes on a floor, each with a witness and a proven bound.

`read` opens a drawing, a robot's map, a level or a plan file as a `Plan`, and `Plan` also makes one of shapes or of an
array. `aim`, `place`, `guard`, `escape`, `sneak` and `report` answer questions about it.

>>> import floorsight
>>> plan = floorsight.Plan(map="#....#..#")
>>> answer = floorsight.place(plan, coverage=100)
>>> answer.status, answer.value
('optimal', 2)

Keyword arguments are named as the flags of the `floorsight` command, and attributes as the keys of its JSON. A cell is
`(row, col)` from 0 at the top left, and a heading is in degrees clockwise from up.
"""

from . import _core, keys, results
from ._answers import Answer, CameraAnswer, EscapeAnswer, GuardAnswer, Report, SneakAnswer
from ._errors import Error, FileError, InputError, InternalError, LimitError, PlanWarning
from ._plan import Kind, Plan, read
from ._questions import aim, escape, guard, place, report, sneak
from ._search import Interrupted
from .keys import Progress

__version__: str = _core.VERSION

__all__ = [
    "Answer",
    "CameraAnswer",
    "Error",
    "EscapeAnswer",
    "FileError",
    "GuardAnswer",
    "InputError",
    "InternalError",
    "Interrupted",
    "Kind",
    "LimitError",
    "Plan",
    "PlanWarning",
    "Progress",
    "Report",
    "SneakAnswer",
    "aim",
    "escape",
    "guard",
    "keys",
    "place",
    "read",
    "report",
    "results",
    "sneak",
]
