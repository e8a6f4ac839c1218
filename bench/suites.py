"""The speed targets. Each suite measures its rows and prints one Markdown table, with whether each target holds."""

import statistics
from collections.abc import Callable, Iterator

from inputs import Bounds, Row, cached, jailbreak_cases, open_room, read_rows, with_headings
from session import Result, Session
from timing import BENCH, Command, Runs, compiled, interleave

GIB = 1 << 30


def duration(seconds: float) -> str:
    return f"{figure(seconds * 1000)} ms" if seconds < 1 else f"{figure(seconds)} s"


def figure(number: float) -> str:
    return f"{number:.0f}" if number >= 100 else f"{number:.3g}"


def memory(peak_bytes: int) -> str:
    return f"{peak_bytes / (1 << 20):.0f} MiB"


def met(holds: object) -> str:
    return "met" if holds else "**missed**"


def print_table(title: str, headings: str, rows: list[list[object]], closing: str = "") -> None:
    if rows:
        lines = [headings, " | ".join("---" for _ in rows[0]), *(" | ".join(map(str, row)) for row in rows)]
        print(f"### {title}\n\n" + "".join(f"| {line} |\n" for line in lines), flush=True)
        if closing:
            print(f"{closing}\n", flush=True)


def rows_of(session: Session, belongs: Callable[[Row], bool]) -> Iterator[Row]:
    rows = (row.with_seed(session.seed) for row in read_rows() if belongs(row))
    return (row for row in rows if session.has_map(row) and session.wants(row.name))


def judge(session: Session) -> None:
    baseline = compiled(BENCH / "baseline.cpp")

    def compare(problem: str, ours: Command, other: Command) -> list[Runs]:
        runs, others = interleave(ours, other, least_rounds=31)
        expected = interleave(Command([baseline, problem], ours.feed))[0]
        session.require(not runs.failure and runs.outputs == expected.outputs, f"judge {problem} differs from baseline")
        return [runs, others]

    table: list[list[object]] = []
    if session.wants(name := "`judge jailbreak`, 100 cases of 100 x 100"):
        feed = jailbreak_cases(session.seed)
        command = Command([session.floorsight, "judge", "jailbreak"], feed)
        ours, other = compare("jailbreak", command, Command([baseline, "jailbreak"], feed))
        ratio = other.seconds / ours.seconds
        beside = f"textbook C++: {duration(other.seconds)}"
        table.append([name, duration(ours.seconds), beside, f"{figure(ratio)} times as fast", f"4: {met(ratio >= 4)}"])
    if session.wants(name := "`judge cctv`, 8 cameras in an open 8 x 8 room"):
        feed, empty = open_room(session.seed), compiled(cached("empty.rs", lambda: "fn main() {}\n"))
        ours, other = compare("cctv", Command([session.floorsight, "judge", "cctv"], feed), Command([empty], feed))
        ratio = ours.seconds / other.seconds
        beside = f"empty Rust program: {duration(other.seconds)}"
        table.append([name, duration(ours.seconds), beside, f"{figure(ratio)} times as long", f"2: {met(ratio <= 2)}"])
    print_table("The contest problems", "work | floorsight | beside | ratio | target", table)


def race(session: Session, title: str, belongs: Callable[[Row], bool], mean_target: float, least_target: float) -> None:
    """Rows that a peer proves. Without the peer, its time from cases.tsv is shown but not judged."""
    table: list[list[object]] = []
    ratios, proven = [], 0
    for row in rows_of(session, lambda row: belongs(row) and not row.is_open):
        ours, peer = session.race(row)
        proven += ours.bounds.proven
        theirs, ratio = f"({duration(row.peer_seconds)}, recorded)" if row.peer_seconds else "not run", "-"
        if peer:
            theirs = duration(peer.seconds) + ("" if peer.bounds.proven else ", no proof")
            ratios.append(peer.seconds / ours.seconds)
            ratio = figure(ratios[-1]) if ours.bounds.proven else f"under {figure(ratios[-1])}"
        table.append([row.name, ours.bounds, duration(ours.seconds), memory(ours.peak_bytes), row.peer, theirs, ratio])
    closing = f"Proven: {proven} of {len(table)} ({met(proven == len(table))})."
    if ratios:
        mean, least = statistics.geometric_mean(ratios), min(ratios)
        closing += (
            f" Times as fast, over the {len(ratios)} rows whose peer ran:"
            f" {figure(mean)} in geometric mean (target {mean_target:g}: {met(mean >= mean_target)}),"
            f" and {figure(least)} at least (target {least_target:g}: {met(least >= least_target)})."
        )
    print_table(title, "row | value | floorsight | memory | peer | its time | times as fast", table, closing)


def cameras(session: Session) -> None:
    race(session, "Cameras: rows that a peer proves", lambda row: row.job != "escape", 10, 1)


def prison(session: Session) -> None:
    race(session, "Doors: beside a Steiner tree solver", lambda row: row.peer == "pace", 2, 0.5)


def warren(session: Session) -> None:
    race(session, "Doors: beside a general solver", lambda row: row.map.startswith("warren"), 50, 50)


def gap(bounds: Bounds) -> float:
    return float("inf") if bounds.value is None else bounds.value - bounds.lower_bound


def timed(result: Result) -> str:
    return f"{result.bounds} in {duration(result.seconds)}"


def open_cameras(session: Session) -> None:
    table: list[list[object]] = []
    for row in rows_of(session, lambda row: row.job != "escape" and row.is_open):
        peer = None if row.known else session.general_solver(row, 30)
        best = peer.bounds if peer else row.known
        quick, long = session.solve(row, 1, peer), session.solve(row, 30, peer)
        value = quick.bounds.value
        as_good = met(value is not None and (best.value is None or value <= best.value)) if best else "-"
        tighter = met(long.bounds.proven or gap(long.bounds) < gap(best)) if best else "-"
        table.append([row.name, best or "-", timed(quick), as_good, timed(long), tighter, memory(long.peak_bytes)])
    headings = "row | peers in 30 s | limit 1 s | value as good | limit 30 s | smaller gap | memory"
    print_table("Cameras: rows that no peer proves", headings, table)


def open_doors(session: Session) -> None:
    rows = [(row, 30, 1) for row in read_rows() if row.job == "escape" and row.is_open]
    table: list[list[object]] = []
    for own, seconds, target in [*rows, (Row("escape", "prison 1000 1000 1"), 10, 2)]:
        row = own.with_seed(session.seed)
        if session.wants(row.name):
            ours = session.solve(row, seconds)
            share = 100 * gap(ours.bounds) / max(ours.bounds.lower_bound, 1)
            verdict = f"{target}%, under 1 GiB: {met(share <= target and ours.peak_bytes < GIB)}"
            table.append([row.name, f"{seconds} s", timed(ours), f"{share:.2f}%", memory(ours.peak_bytes), verdict])
    print_table("Doors: crowds", "row | limit | value | above the bound | memory | target", table)


def print_growth(title: str, names: list[str], runs: list[Runs], closing: str) -> None:
    table: list[list[object]] = [
        [name, duration(each.seconds), memory(each.peak_bytes)] for name, each in zip(names, runs, strict=True)
    ]
    growth = f"The second takes {figure(runs[1].seconds / runs[0].seconds)} times as long."
    print_table(title, "work | time | memory", table, f"{growth} {closing}")


def scale(session: Session) -> None:
    rows = [Row("aim", f"office {size} {session.seed}") for size in ("512 10000", "2048 160000")]
    if session.wants(rows[1].name):
        small, large = runs = interleave(*map(session.command, rows), least_rounds=3)
        proofs = [session.result(row, each).bounds.proven for row, each in zip(rows, runs, strict=True)]
        holds = all(proofs) and large.seconds <= 25 * small.seconds and large.peak_bytes < GIB
        closing = f"Target: proven, at most 25 times, under 1 GiB: {met(holds)}."
        print_growth("Cameras: 16 times the map", [row.name for row in rows], runs, closing)


def keep(session: Session) -> None:
    maps = [f"cone-office {size} {session.seed}" for size in ("316 100", "1000 1000")]
    names = [f"aim --keep `{each}`" for each in maps]
    if session.wants(names[1]):
        paths = [with_headings(each) for each in maps]
        commands = (Command([session.floorsight, "aim", path, "--keep", "--json"]) for path in paths)
        runs = interleave(*commands, least_rounds=5)
        for path, each in zip(paths, runs, strict=True):
            session.check(path, each, "--keep")
        print_growth("Sight: 10 times the map", names, runs, f"Target: under 1 s: {met(runs[1].seconds < 1)}.")


def sneak(session: Session) -> None:
    plan = f"cone-office 1000 1000 {session.seed}"
    names = [f"sneak `{plan}`, {people}" for people in ("1 person", "1000 people")]
    if session.wants(names[1]):
        paths = [with_headings(plan, people) for people in (1, 1000)]
        runs = interleave(*(Command([session.floorsight, "sneak", path, "--json"]) for path in paths), least_rounds=5)
        for path, each in zip(paths, runs, strict=True):
            session.check(path, each, "--keep")
        holds = runs[1].seconds <= 2 * runs[0].seconds
        print_growth("Sneaking: 1000 times the people", names, runs, f"Target: at most twice: {met(holds)}.")


SUITES: dict[str, Callable[[Session], None]] = {
    "judge": judge,
    "keep": keep,
    "cameras": cameras,
    "open-cameras": open_cameras,
    "scale": scale,
    "prison": prison,
    "warren": warren,
    "open-doors": open_doors,
    "sneak": sneak,
}
