"""One run of the benchmark: its settings, the running of floorsight and the peers, and the checks on each answer."""

import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import peers
import reference
from inputs import Bounds, Row, cached, generated
from timing import BENCH, Command, Runs, capture, interleave

PEER_SECONDS = 60
# Time for a peer's script to read the map and build the model, which is not counted.
MODELLING_SECONDS = 240


@dataclass(frozen=True)
class Result:
    """What one side reached on one row."""

    bounds: Bounds
    seconds: float
    peak_bytes: int = 0


@dataclass
class Session:
    floorsight: Path
    data: Path
    seed: int
    row_filters: list[str]
    use_peers: bool
    python: Path
    ortools_python: Path
    pace: Path | None
    wrong: list[str] = field(default_factory=list)

    def wants(self, name: str) -> bool:
        wanted = not self.row_filters or any(text in name for text in self.row_filters)
        if wanted:
            print(f"running {name}", file=sys.stderr)
        return wanted

    def has_map(self, row: Row) -> bool:
        found = " " in row.map or self.path(row).exists()
        if not found:
            print(f"skipping {row.map}: it is not in {self.data}", file=sys.stderr)
        return found

    def path(self, row: Row) -> Path:
        return generated(row.map) if " " in row.map else self.data / row.map

    def require(self, holds: object, complaint: str) -> None:
        if not holds:
            print(f"WRONG: {complaint}", file=sys.stderr)
            self.wrong.append(complaint)

    def command(self, row: Row, time_limit: float = 30) -> Command:
        flags = [*budget_flags(row), "--json", "--time-limit", str(time_limit)]
        return Command([self.floorsight, row.job, self.path(row), *flags])

    def check(self, path: Path, runs: Runs, *flags: str) -> bool:
        """Whether the runs ended well, and check.py accepts every distinct answer that they printed."""
        self.require(not runs.failure, f"{path.name}: {runs.failure}")
        script = [sys.executable, str(BENCH / "check.py"), str(path), *flags]
        checked = subprocess.run(script, input="".join(runs.outputs), capture_output=True, text=True, check=False)
        self.require(checked.returncode == 0, f"{path.name}: {checked.stderr.strip()}")
        return not runs.failure and checked.returncode == 0

    def result(self, row: Row, runs: Runs, peer: Result | None = None) -> Result:
        """The worst value and bound of our runs, each checked by its witness, the row, the peer and the others."""
        if not self.check(self.path(row), runs, *budget_flags(row)):
            return Result(Bounds(None, 0), runs.seconds, runs.peak_bytes)
        ours = {Bounds(answer["value"], answer["lower_bound"]) for answer in map(json.loads, runs.outputs)}
        for other in filter(None, [row.known, peer.bounds if peer else None, *ours]):
            for bounds in ours:
                self.require(not bounds.contradicts(other), f"{row.name}: {bounds} contradicts {other}")
        worst = Bounds(max(bounds.value or 0 for bounds in ours), min(bounds.lower_bound for bounds in ours))
        return Result(worst, runs.seconds, runs.peak_bytes)

    def solve(self, row: Row, time_limit: float, peer: Result | None = None) -> Result:
        return self.result(row, interleave(self.command(row, time_limit))[0], peer)

    def race(self, row: Row) -> tuple[Result, Result | None]:
        """Our result and that of the row's peer, if it can be run."""
        if row.peer != "pace" or not (self.use_peers and self.pace):
            peer = self.general_solver(row, PEER_SECONDS)
            return self.solve(row, 30, peer), peer
        graph = cached(f"{row.map}.gr", lambda: peers.pace(reference.read(str(self.path(row)))) + "\n")
        ours, theirs = interleave(self.command(row), Command([self.pace], graph, PEER_SECONDS))
        found = re.search(r"^VALUE (\d+)", "".join(theirs.outputs), re.MULTILINE)
        peer = Result(Bounds(int(found[1]), int(found[1])) if found else Bounds(None, 0), theirs.seconds)
        return self.result(row, ours, peer), peer

    def general_solver(self, row: Row, seconds: float) -> Result | None:
        if not self.use_peers or row.peer in ("pace", "trial"):
            return None
        python = self.ortools_python if row.peer == "cpsat" else self.python
        arguments = [row.peer, str(self.path(row)), str(seconds), *budget_flags(row)[1:]]
        output = capture([python, BENCH / "peers.py", *arguments], seconds + MODELLING_SECONDS)
        if output is None:
            print(f"{row.peer} failed on {row.map}; is it installed in {python}?", file=sys.stderr)
            return None
        return peer_result(output)

    def on_exported_model(self, row: Row, solver: str, seconds: float) -> Result | None:
        return self.on_model_of(self.command(row, 5), row.name, solver, seconds)

    def on_model_of(self, command: Command, name: str, solver: str, seconds: float) -> Result | None:
        """What `solver` reaches on the model that `command` exports. None if it fails, or overruns by minutes."""
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder) / "model.lp"
            capture([*command.words, "--export-lp", model], 120)
            self.require(model.exists(), f"{name}: no model was exported")
            output = capture([self.python, BENCH / "solve_lp.py", model, solver, str(seconds)], 3 * seconds)
        return peer_result(output) if output else None


def peer_result(output: str) -> Result:
    answer = json.loads(output.splitlines()[-1])
    return Result(Bounds(answer["value"], answer["lower_bound"]), answer["seconds"])


def budget_flags(row: Row) -> list[str]:
    if row.coverage is not None:
        return ["--coverage", str(row.coverage)]
    return [] if row.cameras is None else ["--cameras", str(row.cameras)]
