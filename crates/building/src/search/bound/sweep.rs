//! The exact area that is in sight from a mount in each sector, ring and cell.
//!
//! A region is the signed sum of the triangles between the eye and its edges. Those are cut at the sectors, and each
//! thin piece is walked outwards along the nearer axis, where it is a trapezoid between two lines of the grid.

use floorsight_geometry::{Line, Point, Vec2};

use super::cells::Grid;
use super::polar::Polar;
use crate::bearing;

/// Some mass, which may be negative.
#[derive(Debug, Clone, Copy)]
pub(super) struct Patch {
    pub sector: u16,
    pub ring: u16,
    pub cell: u32,
    pub mass: f32,
}

/// A triangle between the eye and two points in one sector, in cells from the eye.
struct Sliver {
    sector: usize,
    /// Whether it is as wide as its sector.
    is_whole: bool,
    ends: [Vec2; 2],
    sign: f64,
}

fn slivers(edges: &[Line], eye: Point, size: f64, polar: &Polar) -> Vec<Sliver> {
    let (mut slivers, per_degree) = (Vec::new(), polar.sectors as f64 / 360.0);
    for edge in edges {
        let (from, to) = ((edge.p0 - eye) / size, (edge.p1 - eye) / size);
        let (from, to, sign) = if from.cross(to) > 0.0 { (to, from, 1.0) } else { (from, to, -1.0) };
        let start = (bearing(from) + 180.0) * per_degree;
        let end = start + to.cross(from).atan2(from.dot(to)).to_degrees() * per_degree;
        let crossing = |ray: usize| {
            let [near, far] = [from, to].map(|point| point.cross(polar.rays[ray % polar.sectors]));
            from.lerp(to, (near / (near - far)).clamp(0.0, 1.0))
        };
        for sector in (start as usize..end.ceil() as usize).filter(|_| to.cross(from) > 1e-12) {
            let [starts, ends] = [sector as f64 <= start, (sector + 1) as f64 >= end];
            let points = [if starts { from } else { crossing(sector) }, if ends { to } else { crossing(sector + 1) }];
            slivers.push(Sliver { sector: sector % polar.sectors, is_whole: !starts && !ends, ends: points, sign });
        }
    }
    slivers.sort_unstable_by_key(|sliver| sliver.sector);
    slivers
}

/// The patches on `grid` of the region with `edges`, up to `last_ring`.
pub(super) fn patches(edges: &[Line], eye: Point, grid: &Grid, polar: &Polar, last_ring: usize) -> Vec<Patch> {
    let (mut patches, mut wholes, place) = (Vec::new(), Vec::new(), (eye - grid.origin) / grid.size);
    for slivers in slivers(edges, eye, grid.size, polar).chunk_by(|one, other| one.sector == other.sector) {
        let (sector, rays) = (slivers[0].sector, [0, 1].map(|side| polar.rays[slivers[0].sector + side]));
        let middle = rays[0] + rays[1];
        let is_upright = middle.y.abs() > middle.x.abs();
        let way = if is_upright { middle.y } else { middle.x }.signum();
        let turned =
            |step: Vec2| if is_upright { Vec2::new(way * step.y, step.x) } else { Vec2::new(way * step.x, step.y) };
        let stretch = turned(rays[0]).x.max(turned(rays[1]).x) / grid.size;
        let radii = &polar.radii[..=last_ring];
        let mut walk =
            Walk { grid, radii, stretch, eye: turned(place), way, is_upright, sector, patches: &mut patches };
        let ray = |point: Vec2| [0.0, point.y / point.x];
        wholes.clear();
        for sliver in slivers {
            let [one, other] = sliver.ends.map(turned);
            let [near, far] = if one.x < other.x { [one, other] } else { [other, one] };
            if near.x > 0.0 {
                let slope = (far.y - near.y) / (far.x - near.x);
                walk.along([near.x, far.x], [ray(far), [near.y - slope * near.x, slope]], sliver.sign);
                match sliver.is_whole {
                    true => wholes.push((near.x, sliver.sign)),
                    false => walk.along([0.0, near.x], [ray(near), ray(far)], sliver.sign),
                }
            }
        }
        // Slivers of the full width mostly cancel, so they are walked together.
        wholes.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (mut from, mut winding) = (0.0, wholes.iter().map(|whole| whole.1).sum::<f64>());
        for &(to, sign) in &wholes {
            walk.along([from, to], rays.map(|own| ray(turned(own))), winding);
            (from, winding) = (to, winding - sign);
        }
    }
    patches.shrink_to_fit();
    patches
}

/// One sector, turned so that it runs along the rising first axis.
struct Walk<'a> {
    grid: &'a Grid,
    radii: &'a [f64],
    /// The cells along the axis for each metre of a radius.
    stretch: f64,
    eye: Vec2,
    way: f64,
    is_upright: bool,
    sector: usize,
    patches: &'a mut Vec<Patch>,
}

/// The mean of the lesser of `level` and a height that goes straight between two `ends`.
fn mean_under(ends: [f64; 2], level: f64) -> f64 {
    let [low, high] = if ends[0] < ends[1] { ends } else { [ends[1], ends[0]] };
    match () {
        () if high <= level => (low + high) / 2.0,
        () if low >= level => level,
        () => level - (level - low).powi(2) / (2.0 * (high - low)),
    }
}

impl Walk<'_> {
    /// Adds `times` the area between two `lines`, each a height and a slope, over a `span` of the axis.
    fn along(&mut self, span: [f64; 2], lines: [[f64; 2]; 2], times: f64) {
        let length = self.grid.extent[usize::from(self.is_upright)] as f64;
        let first = if self.way > 0.0 { 0.0 } else { -length } - self.eye.x;
        let (mut from, end) =
            (span[0].max(first), span[1].min(first + length).min(self.radii[self.radii.len() - 1] * self.stretch));
        if times == 0.0 || end - from < 1e-9 {
            return;
        }
        let height = |line: [f64; 2], at: f64| self.eye.y + line[0] + line[1] * at;
        let is_ordered = height(lines[0], (from + end) / 2.0) <= height(lines[1], (from + end) / 2.0);
        let [bottom, top] = if is_ordered { lines } else { [lines[1], lines[0]] };
        let mut ring = self.radii.partition_point(|radius| radius * self.stretch <= from);
        let (mut strip, scale) =
            ((self.eye.x + from).floor() as i64, times * self.grid.scale * self.grid.size * self.grid.size);
        while from < end {
            let (next_strip, next_ring) = ((strip + 1) as f64 - self.eye.x, self.radii[ring] * self.stretch);
            let to = end.min(next_strip).min(next_ring).max(from);
            let [low, high] = [bottom, top].map(|line| [height(line, from), height(line, to)]);
            let along = if self.way > 0.0 { strip } else { -strip - 1 };
            let mut add = |across: i64, width: f64| {
                let (column, row) = if self.is_upright { (across, along) } else { (along, across) };
                let mass = width * (to - from) * scale;
                if let Some(cell) = self.grid.cell(column, row).filter(|_| mass != 0.0) {
                    self.patches.push(Patch { sector: self.sector as u16, ring: ring as u16, cell, mass: mass as f32 });
                }
            };
            // Adding a large number first makes the cast round down.
            let row = |height: f64| (height + 1e6) as i64 - 1_000_000;
            let (lowest, highest) = (low[usize::from(bottom[1] < 0.0)], high[usize::from(top[1] > 0.0)]);
            let (last, mut under) = (row(highest), 0.0);
            for across in row(lowest)..last {
                let level = (across + 1) as f64;
                let width = mean_under(high, level) - mean_under(low, level);
                add(across, width - std::mem::replace(&mut under, width));
            }
            add(last, (high[0] - low[0] + high[1] - low[1]) / 2.0 - under);
            (from, strip, ring) = (to, strip + i64::from(to >= next_strip), ring + usize::from(to >= next_ring));
        }
    }
}
