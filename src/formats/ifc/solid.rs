//! Solids in space, their level sections, and their shadows on the floor.

use std::ops::Range;

use floorsight_base::sort::SortOn;
use floorsight_geometry::{Region, hull};
use kurbo::{Line, Point};

use super::frame::{Frame, Vec3, vec3};
use super::plane::rings;

/// A section or a shadow with more sides is taken as its hull, which bounds the time on a tangle.
const MOST_SIDES: usize = 4000;

/// In metres: how thick a lone surface is.
const SKIN: f64 = 0.02;

/// A flat polygon, with its holes, in any order.
pub(super) type Face = Vec<Vec<Vec3>>;

#[derive(Debug, Clone)]
pub(super) struct Solid {
    pub(super) faces: Vec<Face>,
    /// Its faces are not flat, so its shadow stands for each of its sections.
    pub(super) is_curved: bool,
    /// What all solids of one list have in common is cut off it.
    pub(super) cuts: Vec<Vec<Solid>>,
}

fn sides(ring: &[Vec3]) -> impl Iterator<Item = (Vec3, Vec3)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

impl Solid {
    pub(super) fn of(faces: Vec<Face>) -> Self {
        Self { faces, is_curved: false, cuts: Vec::new() }
    }

    /// What `base` sweeps on its `way`, as `frame` puts it.
    pub(super) fn prism(base: Face, way: Vec3, frame: Frame) -> Self {
        let walls = base.iter().flat_map(|ring| sides(ring)).filter(|(from, to)| from != to);
        let mut faces = Vec::from_iter(walls.map(|(from, to)| vec![vec![from, to, to + way, from + way]]));
        faces.push(base.iter().map(|ring| ring.iter().map(|&point| point + way).collect()).collect());
        faces.push(base);
        let mut solid = Self::of(faces);
        solid.transform(frame);
        solid
    }

    /// Only the points of `solids` that lie furthest in each of 26 directions. Its shadow is their hull.
    pub(super) fn bulk(solids: &[Self]) -> Self {
        let points = Vec::from_iter(solids.iter().flat_map(Self::points));
        let step = |digit: u8| f64::from(digit % 3) - 1.0;
        let ways = (0..27).filter(|&way| way != 13).map(|way| vec3(step(way), step(way / 3), step(way / 9)));
        let furthest = ways.filter_map(|way| points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))));
        Self { is_curved: true, ..Self::of(vec![furthest.map(|point| vec![point]).collect()]) }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Vec3> {
        self.faces.iter().flatten().flatten().copied()
    }

    /// How many points it has, with those of its cuts.
    pub(super) fn size(&self) -> usize {
        1 + self.faces.iter().flatten().map(Vec::len).sum::<usize>()
            + self.cuts.iter().flatten().map(Self::size).sum::<usize>()
    }

    pub(super) fn transform(&mut self, frame: Frame) {
        self.faces.iter_mut().flatten().flatten().for_each(|point| *point = frame * *point);
        self.cuts.iter_mut().flatten().for_each(|cut| cut.transform(frame));
    }

    /// From its bottom to its top, before its cuts.
    pub(super) fn heights(&self) -> Range<f64> {
        self.points().fold(f64::INFINITY..f64::NEG_INFINITY, |all, point| all.start.min(point.z)..all.end.max(point.z))
    }

    fn hull(&self) -> Region {
        Region::of_rings([hull(self.points().map(Vec3::plan))])
    }

    /// What it covers when seen from above, before its cuts.
    pub(super) fn shadow(&self) -> Region {
        let ring = |ring: &Vec<Vec3>| Vec::from_iter(ring.iter().map(|point| point.plan()));
        let is_seen = |ring: &Vec<Point>| {
            ring.windows(2).map(|ends| (ends[0] - ring[0]).cross(ends[1] - ring[0])).sum::<f64>().abs() > 1e-8
        };
        let faces = self.faces.iter().map(|face| Vec::from_iter(face.iter().map(ring).filter(is_seen)));
        let (plain, holed): (Vec<_>, Vec<_>) = faces.partition(|face| face.len() < 2);
        if !(1..=MOST_SIDES).contains(&plain.iter().chain(&holed).flatten().map(Vec::len).sum()) {
            return self.hull();
        }
        let holed = holed.iter().map(|face| Region::even_odd(face));
        Region::union_all(&Vec::from_iter(holed.chain([Region::of_rings(plain.into_iter().flatten())])))
    }

    /// What it fills at the height `z`.
    pub(super) fn section(&self, z: f64) -> Region {
        let mut region = if self.is_curved && self.heights().contains(&z) { self.shadow() } else { self.uncut(z) };
        for cut in &self.cuts {
            if !region.is_empty() {
                let common = cut.iter().map(|solid| solid.section(z)).reduce(|all, one| all.intersection(&one));
                region = region.difference(&common.unwrap_or_default());
            }
        }
        region
    }

    fn uncut(&self, z: f64) -> Region {
        let mut lines = Vec::new();
        for face in &self.faces {
            // Both faces at an edge work out the very same point.
            let edges = face.iter().flat_map(|ring| sides(ring)).map(|(a, b)| if a.z < b.z { (a, b) } else { (b, a) });
            let crossing = edges.filter(|(low, high)| low.z <= z && z < high.z);
            let mut points = Vec::from_iter(
                crossing.map(|(low, high)| low.plan().lerp(high.plan(), (z - low.z) / (high.z - low.z))),
            );
            let Some(&first) = points.first() else { continue };
            let way = points
                .iter()
                .map(|&point| point - first)
                .max_by(|a, b| a.hypot2().total_cmp(&b.hypot2()))
                .unwrap_or_default();
            points.sort_on(|&point| way.dot(point - first));
            lines.extend(points.as_chunks().0.iter().map(|&[from, to]| Line::new(from, to)));
        }
        if lines.len() > MOST_SIDES {
            return Region::of_rings([hull(lines.iter().flat_map(|line| [line.p0, line.p1]))]);
        }
        let rings = rings(&lines);
        let region = Region::even_odd(&rings);
        // A shell may be one surface, or have each of its faces twice.
        if region.is_empty() && !rings.is_empty() {
            return Region::union_all(&Vec::from_iter(
                lines.iter().map(|line| Region::stroke(&[line.p0, line.p1], SKIN)),
            ));
        }
        region
    }
}
