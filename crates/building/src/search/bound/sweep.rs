//! The exact area that is in sight from a mount in each sector, ring and cell.
//!
//! A region is the signed sum of the triangles between the eye and its edges. Those are cut at the sectors, and each
//! thin piece is walked outwards along the nearer axis, where it is a trapezoid between two lines of the grid.

use floorsight_geometry::{Line, Point, Vec2};
use multiversion::multiversion;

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
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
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

/// The slices of a walk that are cut into cells together.
const LANES: usize = 8;

/// Pieces of a walk, each within one strip of cells and one ring. Those that are not used have no length.
#[derive(Default)]
struct Slices {
    from: [f64; LANES],
    to: [f64; LANES],
    strips: [i64; LANES],
    rings: [u16; LANES],
}

/// The height of a line over each of some slices, where it is least and where it is greatest.
struct Ramp {
    low: [f64; LANES],
    high: [f64; LANES],
    /// One over twice their difference.
    factor: [f64; LANES],
}

impl Ramp {
    #[inline(always)]
    fn new([height, slope]: [f64; 2], slices: &Slices) -> Self {
        let [one, other] = if slope < 0.0 { [&slices.to, &slices.from] } else { [&slices.from, &slices.to] };
        let mut ramp = Self { low: [0.0; LANES], high: [0.0; LANES], factor: [0.0; LANES] };
        for lane in 0..LANES {
            (ramp.low[lane], ramp.high[lane]) = (height + slope * one[lane], height + slope * other[lane]);
            ramp.factor[lane] = 0.5 / (ramp.high[lane] - ramp.low[lane] + 1e-100);
        }
        ramp
    }

    /// By how much it lies above `level` in the mean, where it does.
    #[inline(always)]
    fn above(&self, lane: usize, level: f64) -> f64 {
        let positive = |value: f64| if value > 0.0 { value } else { 0.0 };
        let (low, high) = (positive(self.low[lane] - level), positive(self.high[lane] - level));
        if low > 0.0 { (low + high) / 2.0 } else { high * high * self.factor[lane] }
    }
}

impl Walk<'_> {
    /// Adds `times` the area between two `lines`, each a height and a slope, over a `span` of the axis.
    #[inline(always)]
    fn along(&mut self, span: [f64; 2], lines: [[f64; 2]; 2], times: f64) {
        let length = self.grid.extent[usize::from(self.is_upright)] as f64;
        let first = if self.way > 0.0 { 0.0 } else { -length } - self.eye.x;
        let (mut from, end) =
            (span[0].max(first), span[1].min(first + length).min(self.radii[self.radii.len() - 1] * self.stretch));
        if times == 0.0 || end - from < 1e-9 {
            return;
        }
        let lines = lines.map(|[height, slope]| [self.eye.y + height, slope]);
        let [one, other] = lines.map(|[height, slope]| height + slope * (from + end) / 2.0);
        let lines = if one <= other { lines } else { [lines[1], lines[0]] };
        let mut ring = self.radii.partition_point(|radius| radius * self.stretch <= from);
        let (mut strip, mut slices) = ((self.eye.x + from).floor() as i64, Slices::default());
        while from < end {
            (slices.from, slices.to) = ([end; LANES], [end; LANES]);
            let mut count = 0;
            while count < LANES && from < end {
                let (next_strip, next_ring) = ((strip + 1) as f64 - self.eye.x, self.radii[ring] * self.stretch);
                let least = |one: f64, other: f64| if one < other { one } else { other };
                let to = least(least(next_strip, next_ring), end);
                let to = if to > from { to } else { from };
                (slices.from[count], slices.to[count]) = (from, to);
                (slices.strips[count], slices.rings[count]) = (strip, ring as u16);
                (from, strip, ring) = (to, strip + i64::from(to >= next_strip), ring + usize::from(to >= next_ring));
                count += 1;
            }
            self.cut(&slices, count, lines, times * self.grid.scale * self.grid.size * self.grid.size);
        }
    }

    /// Adds what lies between the `bottom` and the `top` line in the first `count` of `slices`, row by row.
    #[inline(always)]
    fn cut(&mut self, slices: &Slices, count: usize, [bottom, top]: [[f64; 2]; 2], scale: f64) {
        let (bottom, top) = (Ramp::new(bottom, slices), Ramp::new(top, slices));
        let (mut levels, mut left, mut scales) = ([0.0; LANES], [0.0; LANES], [0.0; LANES]);
        for lane in 0..LANES {
            levels[lane] = bottom.low[lane].floor();
            left[lane] = ((top.low[lane] - bottom.low[lane]) + (top.high[lane] - bottom.high[lane])) / 2.0;
            scales[lane] = (slices.to[lane] - slices.from[lane]) * scale;
        }
        let mut goes_on = true;
        while goes_on {
            let (mut masses, mut filled) = ([0.0; LANES], 0_u32);
            goes_on = false;
            for lane in 0..LANES {
                levels[lane] += 1.0;
                let above = top.above(lane, levels[lane]) - bottom.above(lane, levels[lane]);
                (masses[lane], left[lane]) = (((left[lane] - above) * scales[lane]) as f32, above);
                filled |= u32::from(masses[lane] != 0.0) << lane;
                goes_on |= (top.high[lane] > levels[lane]) & (lane < count);
            }
            while filled != 0 {
                let lane = filled.trailing_zeros() as usize % LANES;
                let along = if self.way > 0.0 { slices.strips[lane] } else { -slices.strips[lane] - 1 };
                let across = levels[lane] as i64 - 1;
                let (column, row) = if self.is_upright { (across, along) } else { (along, across) };
                if let Some(cell) = self.grid.cell(column, row) {
                    self.patches.push(Patch {
                        sector: self.sector as u16,
                        ring: slices.rings[lane],
                        cell,
                        mass: masses[lane],
                    });
                }
                filled &= filled - 1;
            }
        }
    }
}
