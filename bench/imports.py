"""How long `import` takes on drawings of each kind, from the file to the written plan."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from session import Session
from suites import duration, memory, met, print_table
from timing import BENCH, Command, interleave

TARGET_SECONDS = 3

EXAMPLES = {"pharmacy.dxf": "", "clinic.png": "--scale 0.025"}

# Other people's drawings, from the folder that holds the data folder.
OUTSIDE = {
    "drawings/andorra-school.dxf": "",
    "drawings/factory.dxf": "",
    "drawings/gallery.dxf": "",
    "drawings/hotel-dieu.dxf": "",
    "drawings/house-floorplan.dxf": "",
    "drawings/devopsdays-venue.pdf": "--width 70",
    "drawings/va-medical-finish-plan.pdf": "--scale 1:96",
    "drawings/cubicasa-model.svg": "",
    "drawings/clinic.png": "--scale 0.02692 --cell-size 0.25",
    "drawings/flat.png": "--width 20 --cell-size 0.25",
    "maps/rmf/hotel_L1.png": "--scale 0.05568 --cell-size 0.25",
    "maps/rmf/office.png": "--scale 0.008465 --cell-size 0.25",
}


def drawings(session: Session) -> Iterator[tuple[str, Path, str]]:
    """The name, the path and the flags of each drawing."""
    for name, flags in EXAMPLES.items():
        yield f"examples/{name}", BENCH.parent / "examples" / name, flags
    for name, flags in OUTSIDE.items():
        yield name, session.data / ".." / name, flags


def is_plan(text: str) -> bool:
    try:
        return not tomllib.loads(text).keys().isdisjoint({"map", "wall"})
    except tomllib.TOMLDecodeError:
        return False


def imports(session: Session) -> None:
    table: list[list[object]] = []
    for name, path, flags in drawings(session):
        row = f"`{f'{name} {flags}'.strip()}`"
        if not session.wants(row):
            continue
        if not path.exists():
            table.append([row, "not found", "-", "-", "-"])
            continue
        (runs,) = interleave(Command([session.floorsight, "import", path, *flags.split()]), least_rounds=3)
        session.require(not runs.failure and all(map(is_plan, runs.outputs)), f"{name}: {runs.failure or 'no plan'}")
        session.require(len(runs.outputs) <= 1, f"{name}: the plan differs between runs")
        holds = not runs.failure and runs.seconds < TARGET_SECONDS
        size = f"{path.stat().st_size / 1000:.0f} kB"
        table.append([row, size, duration(runs.seconds), memory(runs.peak_bytes), met(holds)])
    print_table("Importing a drawing", f"drawing | size | time | memory | under {TARGET_SECONDS} s", table)
