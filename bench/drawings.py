"""Writes an office of about so many megabytes as a DXF or an IFC: `drawings.py dxf 50 > office.dxf`.

The building grows with the file. As in real files, most of the bytes are furniture.
"""

import math
import sys
from collections.abc import Iterator

# In metres.
ROOM, WALL, DOOR, STOREY = 5.0, 0.2, 0.9, 3.2

# About what a room takes.
DXF_BYTES, IFC_BYTES = 46_000, 43_000

FLOORS = 4
CHAIRS = 8

Point = tuple[float, float]


def rooms(count: float) -> tuple[int, int]:
    columns = max(1, round(math.sqrt(count)))
    return columns, max(1, round(count / columns))


def walls(columns: int, rows: int) -> Iterator[tuple[Point, bool, bool]]:
    """The corner at which each wall starts, whether it runs east, and whether it has a door."""
    for column in range(columns + 1):
        for row in range(rows + 1):
            if column < columns:
                yield (column * ROOM, row * ROOM), True, row < rows
            if row < rows:
                yield (column * ROOM, row * ROOM), False, row == 0 and 0 < column < columns


def circle(centre: Point, radius: float, steps: int) -> list[Point]:
    turns = [math.tau * step / steps for step in range(steps)]
    return [(centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)) for turn in turns]


def dxf(megabytes: float) -> str:
    text = ["0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n6\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n"]

    def lines(layer: str, ring: list[Point]) -> None:
        for (x0, y0), (x1, y1) in zip(ring, ring[1:] + ring[:1], strict=True):
            text.append(
                f"0\nLINE\n8\n{layer}\n10\n{x0:.9f}\n20\n{y0:.9f}\n30\n0.0\n11\n{x1:.9f}\n21\n{y1:.9f}\n31\n0.0\n"
            )

    columns, rows = rooms(megabytes * 1e6 / DXF_BYTES)
    for (x, y), is_east, has_door in walls(columns, rows):
        for start, end in [(0, 1), (1 + DOOR, ROOM)] if has_door else [(0, ROOM)]:
            ring = [(start, -WALL / 2), (end, -WALL / 2), (end, WALL / 2), (start, WALL / 2)]
            lines("A-WALL", [(x + a, y + b) if is_east else (x + b, y + a) for a, b in ring])
        if has_door:
            hinge, tip = ((x + 1, y), (x + 1, y + DOOR)) if is_east else ((x, y + 1), (x + DOOR, y + 1))
            text.append(f"0\nARC\n8\nA-DOOR\n10\n{hinge[0]}\n20\n{hinge[1]}\n40\n{DOOR}\n50\n0\n51\n90\n")
            text.append(f"0\nLINE\n8\nA-DOOR\n10\n{hinge[0]}\n20\n{hinge[1]}\n11\n{tip[0]}\n21\n{tip[1]}\n")
    for room in range(columns * rows):
        x, y = (room % columns + 0.6) * ROOM, (room // columns + 0.6) * ROOM
        text.append(f"0\nTEXT\n8\nA-ANNO\n10\n{x - 1}\n20\n{y}\n40\n0.2\n1\nOffice {room + 1}\n")
        for chair in circle((x, y), 1.2, CHAIRS):
            lines("A-FURN", circle(chair, 0.25, 60))
    return "".join(text) + "0\nENDSEC\n0\nEOF\n"


class Model:
    def __init__(self) -> None:
        self.records: list[str] = []
        self.up = self.add("DIRECTION", "(0.,0.,1.)")

    def add(self, kind: str, *values: object) -> str:
        name = f"#{len(self.records) + 1}"
        self.records.append(f"{name}=IFC{kind}({','.join(map(str, values))});\n")
        return name

    def rooted(self, kind: str, name: str, *values: object) -> str:
        return self.add(kind, f"'{len(self.records):022}'", "$", f"'{name}'", "$", *values)

    def point(self, *numbers: float) -> str:
        return self.add("CARTESIANPOINT", f"({','.join(f'{number:.9f}' for number in numbers)})")

    def place(self, x: float, y: float, z: float) -> str:
        return self.add("LOCALPLACEMENT", "$", self.add("AXIS2PLACEMENT3D", self.point(x, y, z), "$", "$"))

    def thing(self, kind: str, name: str, place: str, solid: str) -> str:
        body = self.add("SHAPEREPRESENTATION", "$", "'Body'", "'Solid'", f"({solid})")
        return self.rooted(kind, name, "$", place, self.add("PRODUCTDEFINITIONSHAPE", "$", "$", f"({body})"))

    def box(self, width: float, depth: float, height: float) -> str:
        profile = self.add("RECTANGLEPROFILEDEF", ".AREA.", "$", "$", float(width), float(depth))
        return self.add("EXTRUDEDAREASOLID", profile, "$", self.up, float(height))

    def wall(self, corner: Point, z: float, is_east: bool, has_door: bool) -> None:
        def part(kind: str, along: float, length: float, height: float) -> str:
            x, y, width, depth = (along, 0.0, length, WALL) if is_east else (0.0, along, WALL, length)
            return self.thing(kind, "", self.place(corner[0] + x, corner[1] + y, z), self.box(width, depth, height))

        wall = part("WALL", ROOM / 2, ROOM + WALL, STOREY - WALL)
        if has_door:
            opening, door = (part(kind, 1.5, DOOR, 2.1) for kind in ("OPENINGELEMENT", "DOOR"))
            self.rooted("RELVOIDSELEMENT", "", wall, opening)
            self.rooted("RELFILLSELEMENT", "", opening, door)

    def table(self) -> str:
        ring, faces = circle((0, 0), 0.6, 150), []
        low, high = ([self.point(x, y, z) for x, y in ring] for z in (0, 0.75))
        for corners in [low, high, *([low[at - 1], low[at], high[at], high[at - 1]] for at in range(len(ring)))]:
            bound = self.add("FACEOUTERBOUND", self.add("POLYLOOP", f"({','.join(corners)})"), ".T.")
            faces.append(self.add("FACE", f"({bound})"))
        return self.add("FACETEDBREP", self.add("CLOSEDSHELL", f"({','.join(faces)})"))


def ifc(megabytes: float) -> str:
    model, (columns, rows) = Model(), rooms(megabytes * 1e6 / IFC_BYTES / FLOORS)
    units = model.add("UNITASSIGNMENT", f"({model.add('SIUNIT', '*', '.LENGTHUNIT.', '$', '.METRE.')})")
    model.rooted("PROJECT", "Office", "$", "$", "$", "$", units)
    for floor in range(FLOORS):
        z, width, depth = floor * STOREY, columns * ROOM, rows * ROOM
        model.rooted("BUILDINGSTOREY", f"Level {floor}", "$", model.place(0, 0, z), "$", "$", ".ELEMENT.", z)
        model.thing("SLAB", "", model.place(width / 2, depth / 2, z - WALL), model.box(width, depth, WALL))
        for corner, is_east, has_door in walls(columns, rows):
            model.wall(corner, z, is_east, has_door)
        for room in range(columns * rows):
            place = model.place((room % columns + 0.5) * ROOM, (room // columns + 0.5) * ROOM, z)
            model.thing("SPACE", f"Office {floor}.{room + 1}", place, model.box(ROOM - WALL, ROOM - WALL, 3))
            model.thing("FURNITURE", "Table", place, model.table())
    header = "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n"
    return header + "".join(model.records) + "ENDSEC;\nEND-ISO-10303-21;\n"


WRITERS = {"dxf": dxf, "ifc": ifc}

if __name__ == "__main__":
    sys.stdout.write(WRITERS[sys.argv[1]](float(sys.argv[2])))
