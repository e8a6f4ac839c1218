"""Placing cameras on whole real floors, where every cell beside a wall is a mount, with one camera or priced models."""

import csv
import statistics
from collections.abc import Iterable

from inputs import Bounds, Row
from session import Result, Session
from suites import duration, memory, print_table
from timing import BENCH

CEILING = Row("place", "real/nav2-warehouse-ceiling.toml", coverage=95)
MODELS = [Row("place", f"real/{name}-models.toml", coverage=95) for name in ("nav2-depot", "nav2-warehouse", "willow")]
# The general solvers run on the two smallest models. The others take them minutes to read.
BESIDE_PEERS = ["nav2-depot-floor", "nav2-warehouse-floor.toml`, 95%"]


def read_floors() -> list[Row]:
    """What is known of a row comes from a short trial of the plain Lagrangian method, on one thread."""
    with (BENCH / "floors.tsv").open(encoding="utf-8") as file:
        return [
            Row(
                job="place",
                map=line["map"],
                cameras=int(line["amount"]) if line["flag"] == "--cameras" else None,
                coverage=int(line["amount"]) if line["flag"] == "--coverage" else None,
                known=Bounds(int(line["trial_value"]), int(line["trial_bound"])),
            )
            for line in csv.DictReader(file, delimiter="\t")
        ]


def wanted(session: Session, rows: Iterable[Row]) -> Iterable[Row]:
    return (row for row in rows if session.has_map(row) and session.wants(row.name))


def gap(bounds: Bounds) -> float:
    return 100 * (1 - bounds.lower_bound / bounds.value) if bounds.value else 100


def reached(result: Result | None) -> str:
    if result is None:
        return "no result"
    return f"{result.bounds} in {duration(result.seconds)}".replace("None", "no layout")


def floors(session: Session) -> None:
    table: list[list[object]] = []
    gaps = []
    for row in wanted(session, [*read_floors(), CEILING]):
        long = session.solve(row, 30)
        quick = long if long.seconds < 2.5 else session.solve(row, 3)
        gaps += [(gap(long.bounds), gap(row.known))] if row.known else []
        share = f"{gap(long.bounds):.1f}%"
        table.append([row.name, row.known or "-", quick.bounds, reached(long), share, memory(long.peak_bytes)])
    means = [statistics.mean(column) for column in zip(*gaps, strict=True)]
    closing = (
        f"The mean gap on the rows with a trial is {means[0]:.2f}%, and the trial's {means[1]:.2f}%." if gaps else ""
    )
    print_table("Whole floors", "row | trial | limit 3 s | limit 30 s | gap | memory", table, closing)


def models(session: Session) -> None:
    table: list[list[object]] = []
    for row in wanted(session, MODELS):
        peer = session.on_exported_model(row, "scip", 30) if session.use_peers else None
        ours = session.solve(row, 30, peer)
        theirs = reached(peer) if session.use_peers else "not run"
        table.append([row.name, reached(ours), f"{gap(ours.bounds):.1f}%", memory(ours.peak_bytes), theirs])
    print_table("Whole floors with three models, in hundredths", "row | floorsight | gap | memory | SCIP", table)


def exported(session: Session) -> None:
    table: list[list[object]] = []
    rows = (row for row in read_floors() if session.use_peers and any(name in row.name for name in BESIDE_PEERS))
    for row in wanted(session, rows):
        peers = [session.on_exported_model(row, solver, 30) for solver in ("scip", "highs")]
        ours = [session.solve(row, 30, peer) for peer in peers]
        table.append([row.name, reached(ours[0]), *map(reached, peers)])
    print_table("Whole floors beside general solvers, limit 30 s", "row | floorsight | SCIP | HiGHS", table)
