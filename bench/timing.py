"""Building the small programs of the benchmark, and timing whole processes."""

import functools
import os
import resource
import signal
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

BENCH = Path(__file__).resolve().parent
CACHE = BENCH.parent / "target" / "bench"
MEMORY_CAP = 8 << 30
# Rounds repeat until they have taken this many seconds, or up to this many rounds.
ROUND_SECONDS, MAX_ROUNDS = 1.5, 501


@dataclass(frozen=True)
class Command:
    """A process to time. `feed` reaches its standard input through a pipe."""

    words: Sequence[str | Path]
    feed: Path = Path(os.devnull)
    timeout: float = 120


@dataclass
class Runs:
    """What the runs of one command took and printed."""

    times: list[float] = field(default_factory=list)
    outputs: set[str] = field(default_factory=set)
    peak_bytes: int = 0
    failure: str | None = None

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)


@functools.cache
def compiled(source: Path, *libraries: str) -> Path:
    """The optimised program of one C++ or Rust file."""
    program = CACHE / source.stem
    CACHE.mkdir(parents=True, exist_ok=True)
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        compiler = ["rustc", "-O"] if source.suffix == ".rs" else ["g++", "-O2"]
        subprocess.run([*compiler, "-o", str(program), str(source), *libraries], check=True)
    return program


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))


def capture(words: Sequence[str | Path], timeout: float) -> str | None:
    """The output of a process under the memory cap, or None if it fails or is ended at the timeout."""
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, process_group=0, preexec_fn=cap_memory
    ) as process:
        try:
            output, _ = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    return output if process.returncode == 0 else None


def run_once(command: Command, runs: Runs) -> None:
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as output:
        stopwatch = compiled(BENCH / "stopwatch.cpp")
        figures = capture([stopwatch, command.feed, output.name, *command.words], command.timeout)
        if figures is None:
            runs.times.append(command.timeout)
            runs.failure = f"no result within {command.timeout:g} s"
            return
        seconds, kibibytes, code = figures.split()
        runs.times.append(float(seconds))
        runs.outputs.add(output.read())
        runs.peak_bytes = max(runs.peak_bytes, int(kibibytes) << 10)
        if code != "0":
            runs.failure = f"exit code {code}"


def interleave(*commands: Command, least_rounds: int = 1) -> list[Runs]:
    """Runs the commands in turn, again and again while that is quick, so that noise falls on all alike."""
    results = [Runs() for _ in commands]
    for done in range(MAX_ROUNDS):
        spent = sum(sum(runs.times) for runs in results)
        if any(runs.failure for runs in results) or (done >= least_rounds and spent > ROUND_SECONDS):
            break
        for command, runs in zip(commands, results, strict=True):
            run_once(command, runs)
    return results
