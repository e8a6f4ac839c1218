"""Bad input is an exception that names its place and its cause."""

import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import floorsight
from floorsight import InputError, Plan

ROOM = Plan(map="#...#")
LOOP = []
LOOP.append(LOOP)


def test_an_error_carries_its_place_and_its_help(folder):
    Path("bad.toml").write_text("map = '..'\n\n[[camera]]\nrwo = 0\n")
    with pytest.raises(InputError) as caught:
        floorsight.read("bad.toml")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.file, error.line, error.column, error.text) == (folder / "bad.toml", 4, 1, "rwo = 0")
        assert str(error) == f"{folder / 'bad.toml'}:4:1: unknown key `rwo`; did you mean `row`?"


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: floorsight.read("missing.toml"), OSError, "missing.toml"),
        (lambda: floorsight.read("examples"), floorsight.FileError, "examples"),
        (lambda: floorsight.read(b"2\n1 1\n$\n1 1\n$\n"), InputError, "case=N"),
        (lambda: floorsight.read(b".", format="rvt"), InputError, "choose from plan"),
        (lambda: floorsight.read(b".", scale="1/8"), InputError, '"1:100"'),
        (lambda: floorsight.read(b".", cellsize=1), TypeError, "did you mean 'cell_size'"),
        (lambda: floorsight.read(b".~"), InputError, 'legend={"~": "wall"}'),
        (lambda: Plan(), InputError, "missing key `map`"),
        (lambda: Plan(map=".", camera=[{"row": 0, "col": 0, "fvo": 1}]), InputError, "camera[0].fvo"),
        (lambda: Plan(map=".", camera=[{"row": 0, "col": 0, "fixed": "no"}]), InputError, "camera[0].fixed"),
        (lambda: Plan(map=".", camera=[{"at": (0, np.nan)}]), InputError, "camera[0].at[1] is nan"),
        (lambda: Plan(map=".", camera=[{"row": 0, "col": 0, "fov": 400}]), InputError, "camera 1: fov is 400"),
        (lambda: Plan(map=".", origin=(0, 0, 0)), InputError, "origin: too many items"),
        (lambda: Plan(map=".", shape=LOOP), InputError, "cannot be a list"),
        (lambda: Plan(map="\ud800"), InputError, "map"),
        (lambda: Plan(size=(1e6, 1e6), cell_size=1), floorsight.LimitError, "25 million cells"),
        (lambda: Plan.from_array(np.zeros((2, 2, 3))), InputError, "(2, 2, 3)"),
        (lambda: Plan.from_array([[0, 0], [0]]), InputError, "differ in length"),
        (lambda: Plan.from_array([["."]]), InputError, "booleans or numbers"),
        (lambda: Plan.from_array([[254, 254]]), InputError, "no floor"),
        (lambda: Plan.from_array([[0]], resolution=0), InputError, "resolution is 0"),
        (lambda: Plan.from_array(np.broadcast_to(0, (20000, 20000))), floorsight.LimitError, "100 million"),
        (lambda: ROOM.zone("vault"), InputError, "no zone 'vault'"),
        (lambda: ROOM.save("plan.yaml"), InputError, ".toml"),
        (lambda: ROOM.save("nowhere/plan.toml"), floorsight.FileError, "cannot write"),
        (lambda: floorsight.place(ROOM), InputError, "give one of"),
        (lambda: floorsight.place(ROOM, cameras=1, coverage=50), InputError, "give one of"),
        (lambda: floorsight.place(ROOM, cameras=-1), InputError, "cameras is -1"),
        (lambda: floorsight.place(ROOM, coverage=np.nan), InputError, "from 0 to 100"),
        (lambda: floorsight.place(ROOM, budget=100), InputError, "price"),
        (lambda: floorsight.place(ROOM, cameras=1, memory_limit=1), floorsight.LimitError, "raise `memory_limit`"),
        (lambda: floorsight.place(Plan(map="..."), coverage=50).applied(), InputError, "no answer"),
        (lambda: floorsight.aim(ROOM, time_limit=-1), InputError, "time_limit is -1"),
        (lambda: floorsight.aim(ROOM, timelimit=1), TypeError, "did you mean 'time_limit'"),
        (lambda: floorsight.aim(ROOM, cell_size=0.5), InputError, "give it to `read`"),
        (lambda: floorsight.aim(np.zeros((2, 2))), TypeError, "Plan.from_array"),
        (lambda: floorsight.aim(ROOM, progress=True), TypeError, "progress"),
        (lambda: floorsight.aim(ROOM).cammeras, AttributeError, "cammeras"),
        (lambda: floorsight.escape(ROOM, person=[(0, 0)]), InputError, "nearest floor cell is (0, 1)"),
        (lambda: floorsight.sneak(ROOM), InputError, 'from_="outside"'),
        (lambda: floorsight.guard(ROOM, to="vault"), InputError, "vault"),
    ],
)
def test_a_refusal_names_its_cause(call, kind, words):
    with pytest.raises(kind) as caught:
        call()
    assert words in str(caught.value)


def test_users_text_cannot_act_on_the_terminal():
    with pytest.raises(InputError) as caught:
        Plan(**{"map": ".", "\x1b[2J": 1})
    assert "\\x1b[2J" in str(caught.value)


ODD = [
    0,
    -1,
    1,
    0.5,
    2**31,
    -(2**31),
    2**63,
    10**30,
    1e308,
    1e-308,
    True,
    "",
    "x",
    "\0",
    [],
    {},
    (1, 1),
    (0, 2**31 - 1),
]


@pytest.mark.filterwarnings("ignore::floorsight.PlanWarning")
def test_odd_values_anywhere_give_an_answer_or_a_refusal():
    rng, answered = random.Random(1), 0
    for _ in range(600):
        camera = {"row": 1, "col": 1, "heading": 90, "fov": 90, "range": 5, "step": 45, "model": "dome"}
        zone = {"kind": "floor", "weight": 2, "must": "see", "density": 10, "facing": 270}
        model, shape = {"pixels": 1000, "price": 5, "height": 3}, {"symbol": "=", "line": [(0, 0), (1, 0)], "width": 0}
        keys = {"map": "##+##\n#.@V#\n#####", "cell_size": 1, "origin": (0, 0), "model": {"dome": model}}
        keys |= {"camera": [camera], "legend": {"V": zone}, "shape": [shape]}
        job, keywords = rng.choice(
            [
                (floorsight.aim, {"keep": True, "threads": 1, "memory_limit": 1 << 30, "time_limit": 5}),
                (floorsight.place, {"cameras": 1, "curve": True, "fov": 60, "camera": [(1, 2)]}),
                (floorsight.place, {"budget": 10}),
                (floorsight.escape, {"person": [(1, 3)], "everyone": True}),
                (floorsight.sneak, {"from_": (1, 1), "to": "V", "body": 1}),
                (floorsight.guard, {"from_": "outside", "to": (1, 3), "depth": 1, "body": 1}),
            ]
        )
        table = rng.choice([camera, zone, model, shape, keys, keywords, keywords])
        table[rng.choice(list(table))] = rng.choice(ODD)
        try:
            job(Plan(**keys), **keywords).svg()
            answered += 1
        except (InputError, floorsight.LimitError, TypeError, OverflowError):
            pass
    assert 50 < answered < 550
