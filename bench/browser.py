"""The editor as a static page: the size of its first screen, and the README's job beside the command on one thread.

tests/browser/job.js drives the browsers. FLOORSIGHT_SITE names the built folder, unless that is target/site.
"""

import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from editing import BROWSER
from session import Session
from suites import duration, met, print_table
from timing import BENCH, Command, interleave

MOST_BYTES, MOST_RATIO, RUNS = 3_000_000, 3, 3
EXAMPLES = BENCH.parent / "examples"
JOB: list[str | Path] = [EXAMPLES / "pharmacy.toml", "--models", EXAMPLES / "prices.csv"]
JOB += ["--only", "Sales floor", "--coverage", "95"]


def browser(session: Session) -> None:
    names = [name for name in ("chromium", "firefox") if session.wants(name)]
    site = Path(os.environ.get("FLOORSIGHT_SITE", BENCH.parent / "target" / "site"))
    if not (site.exists() and (BROWSER / "node_modules").exists()):
        print("The suite `browser` needs `cargo run -p floorsight-site` and `npm --prefix tests/browser ci`.\n")
        return
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "quote.html"
        (native,) = interleave(
            Command([session.floorsight, "report", *JOB, "--for", "client", "--threads", "1", "-o", page])
        )
    session.require(not native.failure, f"the README's job: {native.failure}")
    ours = json.loads(subprocess.check_output([session.floorsight, "place", *JOB, "--json"], stderr=subprocess.DEVNULL))
    table: list[list[object]] = []
    for name in names:
        settings = os.environ | {"FLOORSIGHT_HOST": "static", "FLOORSIGHT_BROWSER": name}
        runs = [json.loads(subprocess.check_output(["node", BROWSER / "job.js"], env=settings)) for _ in range(RUNS)]
        for run in runs:
            agrees = f"{ours['price']:.2f}" in run["finding"].replace(",", "") and "nothing cheaper" in run["proof"]
            session.require(agrees, f"{name}: {run} is not the command's proven price")
        size, seconds = runs[0]["bytes"], statistics.median(run["seconds"] for run in runs)
        ratio = seconds / native.seconds
        first_screen = f"{size / 1e6:.2f} MB: {met(size <= MOST_BYTES)}"
        times = [duration(seconds), duration(native.seconds), f"{ratio:.1f}: {met(ratio <= MOST_RATIO)}"]
        table.append([name, first_screen, *times])
    headings = "browser | first screen in gzip, at most 3 MB | the job | the command on one thread | ratio, at most 3"
    print_table("The static page", headings, table)
