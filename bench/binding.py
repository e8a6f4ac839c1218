"""What the Python package adds to the time of many small solves in one process."""

import functools
import statistics
import subprocess
import sys
from pathlib import Path

from session import Session
from suites import duration, figure, print_table
from timing import BENCH, CACHE, capture

SOLVES, ROUNDS = 1000, 101
ROWS = [
    ("aim", "cctv.txt"),
    ("escape", "jailbreak.txt"),
    ("escape", "office.toml"),
    ("aim", "level.toml"),
    ("aim", "office.toml"),
]


@functools.cache
def installed() -> Path:
    """A Python that has the package of this checkout."""
    environment = CACHE / "venv"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    subprocess.run([environment / "bin/pip", "install", "--quiet", BENCH.parent], check=True)
    return environment / "bin/python"


def built() -> Path:
    """A release build of `solves.rs`."""
    cargo = ["cargo", "build", "--release", "--locked", "--example", "solves", "--target-dir", "target"]
    subprocess.run(cargo, cwd=BENCH.parent, check=True)
    return BENCH.parent / "target/release/examples/solves"


def measure(session: Session, rows: list[tuple[str, str]], rust: Path, python: Path) -> None:
    table: list[list[object]] = []
    for job, name in rows:
        arguments = [job, str(BENCH.parent / "examples" / name), str(SOLVES)]
        sides = [[str(rust), *arguments], [str(python), str(BENCH / "solves.py"), *arguments]]
        rounds = [[(capture(side, 120) or "nan failed").split() for side in sides] for _ in range(ROUNDS)]
        sums = {total for runs in rounds for _, total in runs}
        session.require(len(sums) == 1 and "failed" not in sums, f"{job} {name}: the values sum to {sums}")
        ours, theirs = ([float(runs[side][0]) for runs in rounds] for side in (0, 1))
        ratios = [figure(pick(theirs) / pick(ours)) for pick in (min, statistics.median)]
        table.append([f"{job} `{name}`", duration(min(ours)), duration(min(theirs)), *ratios])
    columns = "work | Rust at best | Python at best | times as long | in the median"
    print_table(f"Python: {SOLVES:,} solves in one process", columns, table)


def binding(session: Session) -> None:
    if rows := [(job, name) for job, name in ROWS if session.wants(f"{job} `{name}` from Python")]:
        measure(session, rows, built(), installed())
