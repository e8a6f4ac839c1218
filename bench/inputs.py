"""The rows of cases.tsv and the files that the benchmark runs on. Generated files are kept under target/."""

import csv
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from generate import Random, drop, generate
from timing import BENCH, CACHE


@dataclass(frozen=True)
class Bounds:
    """A value that was attained, and a proof that none is below `lower_bound`."""

    value: int | None
    lower_bound: int

    @property
    def proven(self) -> bool:
        return self.value == self.lower_bound

    def contradicts(self, other: "Bounds") -> bool:
        return any(a.value is not None and a.value < b.lower_bound for a, b in ((self, other), (other, self)))

    def __str__(self) -> str:
        return str(self.value) if self.proven else f"{self.value} (bound {self.lower_bound})"


@dataclass(frozen=True)
class Row:
    """One case. `map` is a file of the data folder, or the arguments of generate.py."""

    job: str
    map: str
    cameras: int | None = None
    known: Bounds | None = None
    peer: str = ""
    peer_seconds: float | None = None
    is_open: bool = False
    coverage: int | None = None

    @property
    def name(self) -> str:
        goal = f", {self.cameras} cameras" if self.cameras else f", {self.coverage}%" if self.coverage else ""
        return f"{self.job} `{self.map}`{goal}"

    def with_seed(self, seed: int) -> "Row":
        """The same family and size. What is known holds for the row's own seed only."""
        stem, _, own = self.map.rpartition(" ")
        return replace(self, map=f"{stem} {seed}", known=None, peer_seconds=None) if stem and own != str(seed) else self


def read_rows() -> list[Row]:
    with (BENCH / "cases.tsv").open(encoding="utf-8") as file:
        return [
            Row(
                job=line["job"],
                map=line["map"],
                cameras=int(line["cameras"]) if line["cameras"] else None,
                known=Bounds(int(line["value"]), int(line["lower_bound"])),
                peer=line["peer"].split(",")[0],
                peer_seconds=float(line["seconds"]) if line["seconds"] else None,
                is_open=line["value"] != line["lower_bound"],
            )
            for line in csv.DictReader(file, delimiter="\t")
        ]


def cached(name: str, make: Callable[[], str]) -> Path:
    """The file `name` with the text of `make`. A change to the scripts that make files starts a new folder."""
    scripts = b"".join(
        (BENCH / script).read_bytes()
        for script in ("generate.py", "inputs.py", "peers.py", "guarding.py", "drawings.py")
    )
    path = CACHE / hashlib.sha256(scripts).hexdigest()[:12] / name.replace(" ", "-")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".partial")
        partial.write_text(make(), encoding="utf-8")
        partial.replace(path)
    return path


def generated(arguments: str) -> Path:
    family, *numbers = arguments.split()
    return cached(arguments + (".toml" if "-" in family else ".txt"), lambda: generate(family, *map(int, numbers)))


def jailbreak_cases(seed: int) -> Path:
    """100 cases of the contest's largest size, half of each family."""

    def make() -> str:
        seeds = range(50 * (seed - 1) + 1, 50 * seed + 1)
        cases = [generate(family, 100, 2, each) for each in seeds for family in ("prison", "warren")]
        return f"{len(cases)}\n" + "".join(case.partition("\n")[2] for case in cases)

    return cached(f"jailbreak cases {seed}.txt", make)


def open_room(seed: int) -> Path:
    """The contest's hardest cctv input: no walls, and 8 cameras that each have four turns."""

    def make() -> str:
        grid, types = [["0"] * 8 for _ in range(8)], iter("13413413")
        drop(grid, [divmod(cell, 8) for cell in range(64)], 8, Random(seed), lambda: next(types))
        return "8 8\n" + "".join(" ".join(row) + "\n" for row in grid)

    return cached(f"open room {seed}.txt", make)


def with_headings(arguments: str, people: int = 0) -> Path:
    """A generated cone plan with a heading on each camera, and with people on random floor cells."""

    def make() -> str:
        rng = Random(int(arguments.split()[-1]))
        head, rows, rest = generated(arguments).read_text(encoding="utf-8").split("'''")
        rest = re.sub(r"col = \d+\n", lambda line: f"{line[0]}heading = {15 * rng.below(24)}\n", rest)
        grid = [list(row) for row in rows.split("\n")]
        floor = [(r, c) for r, row in enumerate(grid) for c, symbol in enumerate(row) if symbol == "."]
        drop(grid, floor, people, rng, lambda: "@")
        return "'''".join([head, "\n".join(map("".join, grid)), rest])

    return cached(f"{arguments} headings {people}.toml", make)
