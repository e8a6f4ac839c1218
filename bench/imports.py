"""How long `import` takes on drawings of each kind, from the file to the written plan."""

import tomllib
from collections.abc import Iterator
from pathlib import Path

from drawings import WRITERS
from inputs import cached
from session import Session
from suites import duration, memory, met, print_table
from timing import BENCH, Command, Runs, capture, interleave

TARGET_SECONDS = 2

# The sizes of the generated offices in megabytes. A DWG is made from the DXF of each size, and is smaller.
SIZES = (2, 10, 50)

# Time grows in step with size if a megabyte takes at most so many times what it takes in the smallest file.
IN_STEP = 2

EXAMPLES = {"pharmacy.dxf": "", "clinic.png": "--scale 0.025"}

# Other people's drawings, from the folder that holds the data folder.
OUTSIDE = {
    "drawings/andorra-school.dxf": "",
    "drawings/factory.dxf": "",
    "drawings/gallery.dxf": "",
    "drawings/hotel-dieu.dxf": "",
    "drawings/house-floorplan.dxf": "",
    "drawings/es-casona.dxf": "--scale 1",
    "drawings/kr-carpark-banpo.dxf": "",
    "drawings/museum.dxf": "--scale 0.001",
    "drawings/pavilion.dxf": "--scale 1",
    "drawings/restaurant.dxf": "--scale 0.0254",
    "drawings/house.dwg": "",
    "drawings/revit-garage.dwg": "",
    "drawings/revit-site.dwg": "",
    "drawings/duplex.ifc": "",
    "drawings/fzk-haus.ifc": "",
    "drawings/large-building.ifc": "",
    "drawings/site-plan.pdf": "",
    "drawings/warehouse.pdf": "",
    "drawings/workshop.pdf": "--scale 1:48",
    "drawings/devopsdays-venue.pdf": "--width 70",
    "drawings/va-medical-finish-plan.pdf": "--scale 1:96",
    "drawings/cubicasa-model.svg": "",
    "drawings/clinic.png": "--scale 0.02692 --cell-size 0.25",
    "drawings/flat.png": "--width 20 --cell-size 0.25",
    "drawings/agent-flat.jpg": "--scale 0.033",
    "drawings/escape-photo.jpg": "--width 72.8",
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


def measure(session: Session, name: str, path: Path, flags: str = "") -> Runs:
    (runs,) = interleave(Command([session.floorsight, "import", path, *flags.split()]), least_rounds=3)
    session.require(not runs.failure and all(map(is_plan, runs.outputs)), f"{name}: {runs.failure or 'no plan'}")
    session.require(len(runs.outputs) <= 1, f"{name}: the plan differs between runs")
    return runs


def office(kind: str, megabytes: int) -> Path:
    if kind in WRITERS:
        return cached(f"office-{megabytes}.{kind}", lambda: WRITERS[kind](megabytes))
    dxf = office("dxf", megabytes)
    dwg, manifest = dxf.with_suffix(".dwg"), BENCH.parent / "crates/dwg/Cargo.toml"
    if not dwg.exists():
        cargo = ["cargo", "run", "--quiet", "--release", "--manifest-path", str(manifest), "--example", "from_dxf"]
        capture([*cargo, "--", dxf, "AC1032", dwg], 1800)
    return dwg


def growth(session: Session) -> None:
    table: list[list[object]] = []
    for kind in ("dxf", "dwg", "ifc"):
        if not session.wants(f"office.{kind}"):
            continue
        paces: list[float] = []
        for path in (office(kind, megabytes) for megabytes in SIZES):
            runs, size = measure(session, path.name, path), path.stat().st_size / 1e6
            paces.append(runs.seconds / size)
            figures = [f"{size:.1f} MB", duration(runs.seconds), duration(paces[-1]), memory(runs.peak_bytes)]
            table.append([kind.upper(), *figures, met(not runs.failure and paces[-1] <= IN_STEP * paces[0])])
    print_table("Importing ever larger offices", "format | size | time | for each MB | memory | in step", table)


def imports(session: Session) -> None:
    table: list[list[object]] = []
    for name, path, flags in drawings(session):
        row = f"`{f'{name} {flags}'.strip()}`"
        if not session.wants(row):
            continue
        if not path.exists():
            table.append([row, "not found", "-", "-", "-"])
            continue
        runs = measure(session, name, path, flags)
        holds = not runs.failure and runs.seconds < TARGET_SECONDS
        size = f"{path.stat().st_size / 1000:.0f} kB"
        table.append([row, size, duration(runs.seconds), memory(runs.peak_bytes), met(holds)])
    print_table("Importing a drawing", f"drawing | size | time | memory | under {TARGET_SECONDS} s", table)
    growth(session)
