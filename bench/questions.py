"""The other questions on buildings, through the command, Python and the editor, and `place` beside general solvers."""

import base64
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from binding import installed
from buildings import DEFAULT_SECONDS
from editing import BROWSER
from floors import reached
from inputs import Bounds
from session import Result, Session
from suites import duration, figure, memory, print_table
from timing import Command, Runs, capture, run_once

SECONDS = 10
# A plan, its price list, a goal with about two thirds of what 95% takes, and the ends of the walks to guard.
ROWS = [
    ("pharmacy.toml", None, ("cameras", 5), ("1.6,1.3m", "15.8,7.2m")),
    ("shop.toml", "installer.csv", ("budget", 600), ("outside", "Dispensary")),
    ("factory.toml", None, ("cameras", 40), ("65.2,17.5m", "102.5,5.4m")),
    ("factory-priced.toml", "models-30.csv", ("budget", 5500), ("65.2,17.5m", "102.5,5.4m")),
]
# A plan, and the degrees between headings and the metres between mounts at which a general solver has a chance.
COARSE = [("flat.toml", 15, 1), ("pharmacy.toml", 15, 1), ("house.toml", 15, 1)]
IN_PYTHON = """
import json, sys, time, floorsight
question, keywords = getattr(floorsight, sys.argv[1]), json.loads(sys.argv[3])
start = time.perf_counter()
question(sys.argv[2], **keywords)
print(time.perf_counter() - start)
"""


def command(session: Session, question: str, plan: Path, keywords: dict[str, object]) -> Command:
    flags = [
        f"--{key.strip('_').replace('_', '-')}" + ("" if value is True else f"={value}")
        for key, value in keywords.items()
    ]
    return Command([session.floorsight, question, plan, *flags, "--json"])


def ask(session: Session, asked: Command) -> tuple[Any, Runs]:
    runs = Runs()
    run_once(asked, runs)
    session.require(not runs.failure, f"{asked.words}: {runs.failure}")
    return None if runs.failure else json.loads(runs.outputs.pop()), runs


def in_python(session: Session, question: str, plan: Path, keywords: dict[str, object]) -> str:
    seconds = capture([installed(), "-c", IN_PYTHON, question, plan, json.dumps(keywords)], 3 * SECONDS)
    session.require(seconds, f"{question} {plan} failed in Python")
    return duration(float(seconds)) if seconds else "-"


def in_editor(session: Session, question: str, plan: Path, keywords: dict[str, object]) -> str:
    """The page draws no curves."""
    if "curve" in keywords or not (BROWSER / "node_modules").exists():
        return "-"

    def end(place: object) -> object:
        point = re.fullmatch(r"([\d.]+),([\d.]+)m", str(place))
        return {"at": [float(point[1]), float(point[2])]} if point else place if place == "outside" else {"zone": place}

    forms = {
        "place": {key: keywords[key] for key in ("cameras", "budget") if key in keywords},
        "aim": {"aim": {}},
        "guard": {"guard": {"from": end(keywords.get("from_")), "to": end(keywords.get("to"))}},
    }
    files = {"plan": plan} | ({"models": Path(str(keywords["models"]))} if "models" in keywords else {})
    packed = {name: base64.b64encode(file.read_bytes()).decode() for name, file in files.items()}
    asked = json.dumps({**packed, "question": forms[question], "seconds": SECONDS})
    settings, script = os.environ | {"FLOORSIGHT": str(session.floorsight)}, ["node", str(BROWSER / "question.js")]
    ran = subprocess.run(script, input=asked, env=settings, capture_output=True, text=True, check=False)
    session.require(ran.returncode == 0, f"{question} {plan} in the editor: {ran.stderr.strip()}")
    return duration(float(ran.stdout)) if ran.returncode == 0 else "-"


def gap(question: str, answer: dict[str, Any]) -> str:
    """Cameras or money for `guard`, and else the points of coverage that a better layout might add."""
    if question == "guard":
        return f"{100 - 100 * answer['lower_bound'] / max(answer['value'], 1):.1f}%"
    if curve := answer.get("curve"):
        return f"{max(step['percent_bound'] - step['percent'] for step in curve if step['percent']):.2f} points"
    blind = 100 - answer["coverage"]["floor"]["percent"]
    return f"{blind * (1 - answer['lower_bound'] / max(answer['value'], 1)):.2f} points"


def questions(session: Session) -> None:
    table: list[list[object]] = []
    folder = session.data / "buildings"
    for name, models, (key, amount), (start, end) in ROWS:
        if not (folder / name).exists() or not session.wants(f"`{name}`"):
            continue
        common: dict[str, object] = {"time_limit": SECONDS, **({"models": str(folder / models)} if models else {})}
        with tempfile.TemporaryDirectory() as scratch:
            placed, goal = Path(scratch) / "placed.toml", {key: amount}
            ask(session, command(session, "place", folder / name, common | goal | {"time_limit": 1, "save": placed}))
            asked: list[tuple[str, str, Path, dict[str, object]]] = [
                (f"place --{key} {amount}", "place", folder / name, common | goal),
                ("the same with --curve", "place", folder / name, common | goal | {"curve": True}),
                ("aim those cameras", "aim", placed, {"time_limit": SECONDS}),
                (f"guard from {start} to {end}", "guard", folder / name, common | {"from_": start, "to": end}),
            ]
            for title, question, plan, keywords in asked:
                answer, runs = ask(session, command(session, question, plan, keywords))
                if answer is None:
                    continue
                is_proven = answer["status"] == "optimal"
                times = [
                    duration(runs.seconds),
                    *(way(session, question, plan, keywords) for way in (in_python, in_editor)),
                ]
                left = "proven" if is_proven and "curve" not in keywords else gap(question, answer)
                table.append([f"`{name}`", title, left, *times, memory(runs.peak_bytes)])
    columns = "building | question | gap | command | Python | editor | memory"
    print_table(f"Other questions on buildings, limit {SECONDS} s", columns, table)


def coarse(session: Session) -> None:
    table: list[list[object]] = []
    for name, step, spacing in COARSE:
        source, title = session.data / "buildings" / name, f"`{name}`, every {step}° and {spacing} m"
        if not (session.use_peers and source.exists() and session.wants(title)):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            plan, keys = Path(scratch) / name, f"\\g<0>\nstep = {step}\nspacing = {spacing}"
            plan.write_text(re.sub(r"(?m)^\[defaults]", keys, source.read_text("utf-8")), "utf-8")
            asked = command(session, "place", plan, {"coverage": 95})
            answer, runs = ask(session, asked)
            peers = [session.on_model_of(asked, title, solver, DEFAULT_SECONDS) for solver in ("scip", "highs")]
        if answer is None:
            continue
        ours = Result(Bounds(answer["value"], answer["lower_bound"]), runs.seconds)
        known = [peer for peer in peers if peer]
        session.require(all(peer.bounds.lower_bound <= answer["value"] for peer in known), f"{title}: a bound is wrong")
        proofs = [peer.seconds for peer in known if peer.bounds.value == peer.bounds.lower_bound]
        table.append(
            [title, reached(ours), *map(reached, peers), figure(min(proofs) / ours.seconds) if proofs else "-"]
        )
    columns = "row | floorsight | SCIP | HiGHS | times as fast"
    print_table(f"Buildings beside general solvers, 95%, limit {DEFAULT_SECONDS} s", columns, table)
