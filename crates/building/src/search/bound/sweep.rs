//! The exact area that is in sight from a mount in each sector, ring and cell.
//!
//! A region is the signed sum of the triangles between the eye and its edges. Those are cut at the sectors, and each
//! thin piece is walked outwards along the nearer axis, where it is a trapezoid between two lines of the grid. Eight
//! such trapezoids are cut into cells at a time, in the lanes of a vector.

use floorsight_geometry::{Line, Point, Vec2};
use multiversion::multiversion;

use super::cells::{Grid, NO_CELL};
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
    let slices = &mut Slices::default();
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
                walk.along(slices, [near.x, far.x], [ray(far), [near.y - slope * near.x, slope]], sliver.sign);
                match sliver.is_whole {
                    true => wholes.push((near.x, sliver.sign)),
                    false => walk.along(slices, [0.0, near.x], [ray(near), ray(far)], sliver.sign),
                }
            }
        }
        // Slivers of the full width mostly cancel, so they are walked together.
        wholes.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (mut from, mut winding) = (0.0, wholes.iter().map(|whole| whole.1).sum::<f64>());
        for &(to, sign) in &wholes {
            walk.along(slices, [from, to], rays.map(|own| ray(turned(own))), winding);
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

/// The pieces of a walk that each lie within one strip of cells and one ring.
#[derive(Default)]
struct Slices {
    /// Where each begins, and then the end of the last, often enough to fill the lanes.
    ends: Vec<f64>,
    rings: Vec<u16>,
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
    fn new([height, slope]: [f64; 2], [from, to]: [&[f64; LANES]; 2]) -> Self {
        let [one, other] = if slope < 0.0 { [to, from] } else { [from, to] };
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
    fn along(&mut self, slices: &mut Slices, span: [f64; 2], lines: [[f64; 2]; 2], times: f64) {
        let length = self.grid.extent[usize::from(self.is_upright)] as f64;
        let first = if self.way > 0.0 { 0.0 } else { -length } - self.eye.x;
        let (from, end) =
            (span[0].max(first), span[1].min(first + length).min(self.radii[self.radii.len() - 1] * self.stretch));
        if times == 0.0 || end - from < 1e-9 {
            return;
        }
        let lines = lines.map(|[height, slope]| [self.eye.y + height, slope]);
        let [one, other] = lines.map(|[height, slope]| height + slope * (from + end) / 2.0);
        let lines = if one <= other { lines } else { [lines[1], lines[0]] };
        let count = self.slice(slices, from, end);
        for first in (0..count).step_by(LANES) {
            let ends = [0, 1].map(|side| slices.ends[first + side..].first_chunk().expect("the ends are padded"));
            self.cut(ends, &slices.rings[first..], lines, times * self.grid.scale * self.grid.size * self.grid.size);
        }
    }

    /// Cuts the axis from `from` to `end` at each strip and each ring, and returns the number of slices.
    #[inline(always)]
    fn slice(&self, Slices { ends, rings }: &mut Slices, from: f64, end: f64) -> usize {
        let (origin, stretch) = ((self.eye.x + from).floor() - self.eye.x, self.stretch);
        let first = self.radii.partition_point(|radius| radius * stretch <= from);
        let radii = &self.radii[first..self.radii.partition_point(|radius| radius * stretch < end).max(first)];
        let count = radii.len() + (end - origin) as u32 as usize + 1;
        // The strips before a ring give its place among the slices, so the two lists merge with no comparison.
        rings.clear();
        rings.resize(count, 0);
        for (place, radius) in radii.iter().enumerate() {
            rings[place + (radius * stretch - origin) as u32 as usize] = 1;
        }
        ends.clear();
        ends.resize(count + LANES, end);
        let (mut ring, mut strip) = (first, origin + 1.0);
        for (own, end) in rings.iter_mut().zip(&mut ends[1..count]) {
            *end = std::hint::select_unpredictable(*own == 1, self.radii[ring] * stretch, strip);
            (strip, ring, *own) = (strip + f64::from(1 - *own), ring + usize::from(*own), ring as u16);
        }
        (ends[0], rings[count - 1]) = (from, ring as u16);
        count
    }

    /// Adds what lies between the `bottom` and the `top` line in some slices, row by row.
    #[inline(always)]
    fn cut(&mut self, ends @ [from, to]: [&[f64; LANES]; 2], rings: &[u16], [bottom, top]: [[f64; 2]; 2], scale: f64) {
        let (bottom, top) = (Ramp::new(bottom, ends), Ramp::new(top, ends));
        let ([mut levels, mut left, mut scales], mut strips) = ([[0.0; LANES]; 3], [0; LANES]);
        let mut rows = 0;
        for lane in 0..LANES {
            levels[lane] = bottom.low[lane].floor();
            left[lane] = ((top.low[lane] - bottom.low[lane]) + (top.high[lane] - bottom.high[lane])) / 2.0;
            scales[lane] = (to[lane] - from[lane]) * scale;
            strips[lane] = whole((self.way * (self.eye.x + (from[lane] + to[lane]) / 2.0)).floor());
            rows = rows.max(whole(top.high[lane].floor() - levels[lane]) as i32);
        }
        for _ in 0..=rows {
            let (mut masses, mut across, mut filled) = ([0.0; LANES], [0; LANES], 0_u32);
            for lane in 0..LANES {
                (across[lane], levels[lane]) = (whole(levels[lane]), levels[lane] + 1.0);
                let above = top.above(lane, levels[lane]) - bottom.above(lane, levels[lane]);
                (masses[lane], left[lane]) = (((left[lane] - above) * scales[lane]) as f32, above);
                filled |= u32::from(masses[lane] != 0.0) << lane;
            }
            let cells = if self.is_upright { self.grid.cells(across, strips) } else { self.grid.cells(strips, across) };
            for (lane, cell) in cells.into_iter().enumerate() {
                filled &= !(u32::from(cell == NO_CELL) << lane);
            }
            self.patches.extend((0..filled.count_ones()).map(|_| {
                let lane = filled.trailing_zeros() as usize % LANES;
                filled &= filled - 1;
                Patch { sector: self.sector as u16, ring: rings[lane], cell: cells[lane], mass: masses[lane] }
            }));
        }
    }
}

/// A whole `number` as an integer, where a negative one wraps around. Unlike a cast, it vectorises.
#[inline(always)]
fn whole(number: f64) -> u32 {
    (number + 1.5 * (1_u64 << 52) as f64).to_bits() as u32
}
