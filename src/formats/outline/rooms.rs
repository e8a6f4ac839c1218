//! The spaces between the walls, each outlined on their centre lines.
//!
//! A space takes the nearer half of each run that it touches, and the corner between two such halves. A doorway that
//! has no door parts two rooms as a door does.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::{Facing, Near};
use floorsight_geometry::{Region, simplified};
use kurbo::{Line, Point, Vec2};

use super::runs::{Run, THICKEST, first_met, way};
use super::{Room, Solid, Traced, tidy_rings};

/// In metres: the widest gap in a wall that is a doorway, and the narrowest space that is a room.
const DOORWAY: f64 = 1.6;
const NARROWEST: f64 = 0.4;

/// In metres: what is thicker has aisles and no doorways, as a rack does.
const THICKEST_WITH_DOORWAY: f64 = 0.6;

/// In square metres: the smallest room, and the smallest that a doorway parts from another.
const SMALLEST: f64 = 0.4;
const SMALLEST_PARTED: f64 = 1.5;

/// In square metres: a smaller space comes from rounding.
const SPECK: f64 = 1e-4;

/// A space is indoors as a whole if this share of it is.
const MOSTLY: f64 = 0.8;

pub(super) fn of(
    traced: &Traced,
    solid: &Solid,
    mut runs: Vec<Run>,
    corners: impl Iterator<Item = Point>,
) -> Vec<Room> {
    let frame = Region::rect(solid.region.bounds().union(traced.indoors.bounds()).inflate(2.0, 2.0));
    let (open, mut doorways) = (frame.difference(&solid.region).difference(&traced.outside), doorways(solid, &runs));
    let parted =
        |doorways: &[Doorway]| open.difference(&Region::union_all(doorways.iter().map(|gap| &gap.sill))).parts();
    let is_room = |space: &Region| space.area() >= SMALLEST && !space.offset_mitred(-NARROWEST / 2.0).is_empty();
    let mut spaces = parted(&doorways);
    spaces.retain(|space| space.area() >= SMALLEST_PARTED && is_room(space));
    doorways.retain(|gap| {
        let [one, other] = gap.sides.map(|side| spaces.iter().position(|space| space.contains(side)));
        one.zip(other).is_some_and(|(one, other)| one != other)
    });
    let taken = Region::union_all(traced.known.iter().map(|room| &room.ground));
    let found = parted(&doorways).into_iter().flat_map(|space| indoor_parts(traced, &space));
    let found = found.flat_map(|space| space.difference(&taken).parts()).filter(is_room);
    let known = traced.known.iter().flat_map(|room| {
        let parts = room.ground.difference(&solid.region).parts().into_iter().filter(is_room);
        parts.map(|ground| Room { ground, ..room.clone() })
    });
    let mut spaces = Vec::from_iter(found.map(|ground| Room { ground, ..Room::default() }).chain(known));
    spaces.sort_on(|room| Reverse((room.ground.area() * 100.0).round() as u64));
    runs.extend(doorways.iter().map(|gap| gap.run));
    let near = Near::new(runs.iter().map(|run| run.line).collect(), 1.0);
    let corners = Near::new(corners.map(|corner| Line::new(corner, corner)).collect(), 0.5);
    let room = |room: Room| {
        let space = &room.ground;
        let sills = Vec::from_iter(doorways.iter().flat_map(|gap| gap.halves_beside(space)));
        let own = Region::union_all(sills.iter().chain([space]));
        let whole = own.union(&Region::of_rings(space.rings().flat_map(|ring| halves(&ring, solid, &runs, &near))));
        let strays = |room: &Region| room.difference(&own.offset_mitred(1e-3)).difference(&solid.region);
        let whole = whole.difference(&strays(&whole)).offset_mitred(solid.tolerance).offset_mitred(-solid.tolerance);
        let mut rings = Vec::from_iter(whole.largest()?.rings());
        // A column is no hole in a room, but another space is.
        let holes = Vec::from_iter(rings.drain(1..).filter(|ring| strays(&Region::polygon(ring, &[])).area() > SPECK));
        let exact = Region::polygon(&rings[0], &holes);
        let rings = tidy_rings(&exact, solid.tolerance.min(0.01))?;
        let rings = Vec::from_iter(rings.into_iter().map(|ring| plain(ring, solid, &corners)));
        let simple = Region::polygon(&rings[0], &rings[1..]).largest();
        let simple = simple.filter(|simple| strays(simple).offset_mitred(-solid.tolerance / 2.0).is_empty());
        let rings = tidy_rings(&simple.unwrap_or(exact), 1e-3)?;
        Some(Room { rings, doorways: sills.len(), ..room })
    };
    spaces.into_iter().filter_map(room).collect()
}

/// `ring` with its corners moved to the `corners` of the walls or left out, as far as that changes nothing but solid.
fn plain(mut ring: Vec<Point>, solid: &Solid, corners: &Near) -> Vec<Point> {
    let is_buried = |from: Point, to: Point| from == to || solid.uncovered(Line::new(from, to), 1e-3).is_empty();
    // A wall may be thinner than the solid, and its room must not show on its far side.
    let is_deep = |from: Point, to: Point| {
        let out = -(to - from).normalize().turn_90() * 1.5 * solid.tolerance;
        from == to || is_buried(from, to) && is_buried(from + out, to + out)
    };
    for _ in 0..4 {
        let mut at = 0;
        while at < ring.len() && ring.len() > 3 {
            let [before, own, after] = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
            // A long side stays on its line.
            let keeps = |other: Point, to: Point| {
                other.distance(own) < THICKEST || (own - other).normalize().cross(to - own).abs() <= solid.tolerance
            };
            let is_free = |&to: &Point| {
                let is_hidden =
                    || is_buried(before, own) && is_buried(own, after) && is_deep(before, to) && is_deep(to, after);
                to.distance(own) <= solid.tolerance.min(0.01) || keeps(before, to) && keeps(after, to) && is_hidden()
            };
            let neighbour = [before, after].into_iter().find(|other| other.distance(own) < THICKEST);
            ring[at] = corners
                .nearest(own, THICKEST / 4.0)
                .filter(is_free)
                .or_else(|| neighbour.filter(is_free))
                .unwrap_or(own);
            if [before, after].contains(&ring[at]) {
                ring.remove(at);
            } else {
                at += 1;
            }
        }
    }
    ring
}

/// A gap between the free end of a run and whatever lies a short way ahead.
struct Doorway {
    run: Run,
    /// Its floor, and a little of its jambs.
    sill: Region,
    /// A point just beside it on each side.
    sides: [Point; 2],
}

impl Doorway {
    fn new(solid: &Solid, run: Run, (end, ahead): (Point, Vec2)) -> Option<Self> {
        let start = end + ahead * 2.0 * solid.tolerance;
        if run.thickness > THICKEST_WITH_DOORWAY || solid.contains(start) {
            return None;
        }
        let width = first_met(&solid.edges, start, ahead, run.thickness / 3.0, DOORWAY)?;
        let line = Line::new(end - ahead * solid.tolerance, start + ahead * (width + solid.tolerance / 2.0));
        let (run, across) = (Run { line, ..run }, ahead.turn_90() * (run.thickness / 2.0 + solid.tolerance));
        let outline = Region::of_rings([run.outline()]);
        let floor =
            outline.difference(&solid.region).parts().into_iter().find(|part| part.contains(line.midpoint()))?;
        let sill = floor.offset_mitred(solid.tolerance / 2.0).intersection(&outline);
        Some(Self { run, sill, sides: [across, -across].map(|side| line.midpoint() + side) })
    }

    fn halves_beside(&self, space: &Region) -> impl Iterator<Item = Region> {
        self.sides.into_iter().filter(|&side| space.contains(side)).map(|side| {
            let line = self.run.line + (side - self.run.line.midpoint()).normalize() * self.run.thickness / 2.0;
            Region::of_rings([Run { line, ..self.run }.outline()]).intersection(&self.sill)
        })
    }
}

/// The doorways at the ends of `runs`. Of two that overlap, the narrower counts.
fn doorways(solid: &Solid, runs: &[Run]) -> Vec<Doorway> {
    let mut found =
        Vec::from_iter(runs.iter().flat_map(|&run| run.ends().map(|end| Doorway::new(solid, run, end))).flatten());
    found.sort_on(|gap| (gap.run.line.length() * 100.0).round() as u64);
    let mut kept: Vec<Doorway> = Vec::new();
    for gap in found {
        if kept.iter().all(|other| other.sill.intersection(&gap.sill).is_empty()) {
            kept.push(gap);
        }
    }
    kept
}

/// What is indoors of `space`, which may be open to the outside.
fn indoor_parts(traced: &Traced, space: &Region) -> Vec<Region> {
    if space.area() < SMALLEST {
        return Vec::new();
    }
    let (inner, rough) = (space.intersection(&traced.indoors), traced.roughness.max(traced.tolerance));
    if inner.area() >= MOSTLY * space.area() && !space.bounds().contains_rect(traced.solid.bounds()) {
        return vec![space.clone()];
    }
    let core = inner.offset_mitred(-2.0 * rough);
    if core.is_empty() {
        return Vec::new();
    }
    let faces = Near::new(space.edges().collect(), 0.5);
    let mut parts = core.offset_mitred(3.0 * rough).intersection(space).parts();
    parts.retain(|part| part.area() >= SMALLEST_PARTED && !part.intersection(&core).is_empty());
    let straight = |part: &Region| {
        let rings = Vec::from_iter(part.rings().map(|ring| straightened(ring, &faces, 2.0 * rough)));
        Region::polygon(&rings[0], &rings[1..]).intersection(space)
    };
    Region::union_all(&Vec::from_iter(parts.iter().map(straight))).parts()
}

/// `ring` with each stretch that lies off the `faces` pulled taut, since the outside bulges into a gap.
fn straightened(mut ring: Vec<Point>, faces: &Near, slack: f64) -> Vec<Point> {
    let is_held = |point: &Point| faces.nearest(*point, 1e-3).is_some();
    let Some(first) = ring.iter().position(is_held) else { return ring };
    ring.rotate_left(first);
    ring.push(ring[0]);
    let (mut kept, mut taut) = (Vec::new(), Vec::<Point>::new());
    for point in ring {
        while let [.., before, last] = taut[..]
            && (last - before).cross(point - last) < 0.0
        {
            taut.pop();
        }
        taut.push(point);
        if is_held(&point) && taut.len() > 1 {
            kept.extend(&simplified(&taut, slack)[1..]);
            taut = vec![point];
        }
    }
    kept
}

/// The pieces of wall between `ring`, which has its space on the left, and the centre lines of the `runs` along it.
fn halves(ring: &[Point], solid: &Solid, runs: &[Run], near: &Near) -> Vec<Vec<Point>> {
    let sides = Vec::from_iter((0..ring.len()).map(|at| Line::new(ring[at], ring[(at + 1) % ring.len()])));
    let (mut pieces, mut depths, slack) = (Vec::new(), vec![[0.0_f64; 2]; sides.len()], 2.0 * solid.tolerance);
    for (&side, depths) in sides.iter().zip(&mut depths) {
        for id in near.around(side, THICKEST / 2.0) {
            let is_face =
                |facing: &Facing| facing.offset < 0.0 && (facing.offset + runs[id].thickness / 2.0).abs() <= slack;
            let Some(facing) = Facing::of(side, runs[id].line).filter(is_face) else { continue };
            pieces.push(facing.strip(side).to_vec());
            for (depth, reaches) in depths.iter_mut().zip([facing.from <= slack, facing.to >= side.length() - slack]) {
                *depth = if reaches { depth.max(-facing.offset) } else { *depth };
            }
        }
    }
    for (at, &side) in sides.iter().enumerate() {
        let next = (at + 1) % sides.len();
        let (out, on) = (-way(side).turn_90() * depths[at][1], -way(sides[next]).turn_90() * depths[next][0]);
        let moved = |line: Line, by| Line::new(line.p0 + by, line.p1 + by);
        let corner = moved(side, out).crossing_point(moved(sides[next], on));
        let is_in_wall =
            |corner: &Point| corner.distance(side.p1) < 2.0 * (out.hypot() + on.hypot()) && solid.contains(*corner);
        if let Some(corner) = corner.filter(|_| out.cross(on) > 0.0).filter(is_in_wall) {
            pieces.push(vec![side.p1, side.p1 + out, corner, side.p1 + on]);
        }
    }
    pieces
}
