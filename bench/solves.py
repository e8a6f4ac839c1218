"""Solves one plan again and again, and prints the seconds that took and the sum of the values, as `solves.rs`."""

import sys
import time
from collections.abc import Callable

import floorsight

JOBS: dict[str, Callable[[floorsight.Plan], int | None]] = {
    "aim": lambda plan: floorsight.aim(plan).value,
    "place": lambda plan: floorsight.place(plan, cameras=1).value,
    "escape": lambda plan: floorsight.escape(plan).value,
}


def main(job: str, path: str, count: str) -> None:
    plan, solve = floorsight.read(path), JOBS[job]
    started = time.perf_counter()
    total = sum(solve(plan) or 0 for _ in range(int(count)))
    print(time.perf_counter() - started, total)


if __name__ == "__main__":
    main(*sys.argv[1:])
