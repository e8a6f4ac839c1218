//! Arcs of the size of a door's swing, by a Hough transform.
//!
//! For each radius, every pixel of a line votes for the two places that far along its normal, and says from which
//! direction. A straight line gives a place one direction, and a quarter circle gives its centre a quarter of them.
//! A circle is then fitted to the pixels that voted, and followed to its ends. Costs O(radii × pixels).

use std::cmp::Reverse;
use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;

use floorsight_base::sort::SortOn;
use floorsight_geometry::raster::{Mask, Place, distance, moved};
use image::GrayImage;
use image::imageops::{self, FilterType};

use super::ink::Ink;
use crate::control::Control;

/// The widths of a door's leaf, in metres. In pixels it has at least [`FEWEST_PIXELS`].
const RADII: RangeInclusive<f64> = 0.55..=1.6;
const FEWEST_PIXELS: f64 = 8.0;

/// From this many metres in a pixel, a swing has too few to follow, so an image of no more than this many is doubled.
const COARSE: f64 = 0.03;
const MOST_DOUBLED: usize = 1_500_000;

/// How far a door is drawn open, in degrees.
const SPANS: RangeInclusive<f64> = 55.0..=125.0;

/// The side in metres of the squares that are voted for.
const BALLOT: f64 = 0.09;

/// From how many of 32 directions a centre is voted for. More come only from a full circle or from noise.
const VOTES: RangeInclusive<u32> = 6..=24;

/// No more arcs than this are kept.
const MOST_ARCS: usize = 5000;

/// A circle is followed in this many steps.
const SAMPLES: usize = 120;

/// The cosine of the most that a line's normal may miss the centre by.
const AGREEMENT: f64 = 0.95;

#[derive(Debug, Clone, Copy)]
pub(super) struct Arc {
    pub(super) centre: Place,
    pub(super) radius: f64,
    /// The bearings of its ends from the centre, the lesser first.
    pub(super) ends: [f64; 2],
    /// How many steps along it lie on a line that runs its way.
    support: usize,
}

impl Arc {
    pub(super) fn point(&self, bearing: f64) -> Place {
        moved(self.centre, bearing, self.radius)
    }

    /// Points a pixel apart, from end to end.
    pub(super) fn points(&self) -> impl Iterator<Item = Place> {
        let steps = ((self.ends[1] - self.ends[0]) * self.radius) as u32;
        (0..=steps).map(|step| self.point(self.ends[0] + f64::from(step) / self.radius))
    }
}

/// The lines of a drawing, with the way that each runs.
struct Strokes<'a> {
    marks: &'a Mask,
    /// Each pixel's normal, in 127ths. Zero off the lines and where they cross.
    normals: Vec<[i8; 2]>,
    /// The unit vector of each step around a circle.
    rays: Vec<Place>,
}

/// The arcs in `ink`, which is what `image` has darker than `threshold`, the clearest first.
pub(super) fn find(image: &GrayImage, threshold: u8, ink: &Ink) -> Vec<Arc> {
    if ink.scale < COARSE || image.len() > MOST_DOUBLED {
        return on_pixels(image, ink);
    }
    let doubled = imageops::resize(image, 2 * image.width(), 2 * image.height(), FilterType::CatmullRom);
    let halved = |arc: Arc| Arc { centre: arc.centre.map(|place| place / 2.0), radius: arc.radius / 2.0, ..arc };
    on_pixels(&doubled, &Ink::new(&doubled, threshold, ink.scale / 2.0)).into_iter().map(halved).collect()
}

fn on_pixels(image: &GrayImage, ink: &Ink) -> Vec<Arc> {
    // Threads of its own, since a process that forks later has none of those of a global pool.
    let control = Control::new();
    let strokes = Strokes::new(image, ink, &control);
    let voters: Vec<_> =
        ink.marks.pixels().filter_map(|at| Some((ink.marks.centre(at), strokes.normal(at)?))).collect();
    let directions: Vec<u32> =
        voters.iter().map(|(_, [x, y])| (y.atan2(*x).rem_euclid(TAU) / TAU * 32.0) as u32).collect();
    let side = ink.pixels(BALLOT).max(2.0);
    let radii = ink.pixels(*RADII.start()).max(FEWEST_PIXELS)..=ink.pixels(*RADII.end());
    let tried = (0..).map(|step| radii.start() + f64::from(step) * side).take_while(|radius| radii.contains(radius));
    let of_radius = |radius: f64| {
        let [cols, rows] = [ink.marks.width, ink.marks.height].map(|pixels| (pixels as f64 / side) as usize + 2);
        let mut votes = vec![0u32; cols * rows];
        for ((point, normal), direction) in voters.iter().zip(&directions) {
            for (sign, turn) in [(-1.0, 0), (1.0, 16)] {
                let [x, y] = [0, 1].map(|axis| point[axis] + sign * radius * normal[axis]);
                if ink.marks.index([x, y]).is_some() {
                    let at = (y / side) as usize * cols + (x / side) as usize;
                    [0, 1, cols, cols + 1].iter().for_each(|step| votes[at + step] |= 1 << ((direction + turn) % 32));
                }
            }
        }
        let likely = votes.iter().enumerate().filter(|(_, votes)| VOTES.contains(&votes.count_ones())).filter_map(
            |(at, &votes)| {
                let quarter = |first: u32| (votes.rotate_right(first) & 0xff).count_ones();
                let first = (0..32).max_by_key(|&first| quarter(first)).filter(|&first| quarter(first) >= 6)?;
                let centre = [(at % cols) as f64 * side, (at / cols) as f64 * side];
                strokes.fit(centre, radius, first as usize * SAMPLES / 32, side)
            },
        );
        likely.filter(|arc| radii.contains(&arc.radius)).collect::<Vec<_>>()
    };
    let tried: Vec<f64> = tried.collect();
    let mut arcs: Vec<Arc> = control.map(tried.len(), true, |at| of_radius(tried[at])).into_iter().flatten().collect();
    arcs.sort_on(|arc| Reverse((arc.support as f64 * arc.radius) as usize));
    let mut taken = ink.marks.like(|_| false);
    arcs.retain(|arc| {
        let is_new = 3 * arc.points().filter(|&point| taken.holds(point)).count() < arc.points().count();
        for point in arc.points().filter(|_| is_new) {
            ink.marks.disc(point, side / 2.0 + 1.0).for_each(|at| taken.solid[at] = true);
        }
        is_new
    });
    arcs.truncate(MOST_ARCS);
    arcs
}

impl<'a> Strokes<'a> {
    fn new(image: &GrayImage, ink: &'a Ink<'_>, control: &Control) -> Self {
        let is_line = |at: usize| ink.marks.solid[at] && !ink.solid.solid[at];
        let normal = |at| if is_line(at) { normal(image, at).unwrap_or_default() } else { [0; 2] };
        let rays = (0..SAMPLES).map(|step| moved([0.0; 2], step as f64 * TAU / SAMPLES as f64, 1.0)).collect();
        let mut normals = vec![[0; 2]; image.len()];
        let mut rows = Vec::from_iter((0..).step_by(ink.marks.width).zip(normals.chunks_mut(ink.marks.width)));
        control.for_each(&mut rows, true, |(start, row)| {
            row.iter_mut().zip(*start..).for_each(|(own, at)| *own = normal(at))
        });
        Self { marks: &ink.marks, normals, rays }
    }

    fn normal(&self, at: usize) -> Option<Place> {
        Some(self.normals[at])
            .filter(|&normal| normal != [0; 2])
            .map(|normal| normal.map(|part| f64::from(part) / 127.0))
    }

    /// The pixels on the ray `step` within `slack` of the circle, from the circle outwards and inwards in turn.
    fn near(&self, centre: Place, radius: f64, step: usize, slack: f64) -> impl Iterator<Item = usize> {
        let ray = self.rays[step % SAMPLES];
        let offsets = (1..=2 * (slack / 0.7) as i32 + 1).map(|nth| f64::from(nth / 2 * (1 - nth % 2 * 2)) * 0.7);
        offsets
            .filter_map(move |offset| self.marks.index([0, 1].map(|axis| centre[axis] + (radius + offset) * ray[axis])))
    }

    fn crosses(&self, at: usize, step: usize) -> bool {
        let ray = self.rays[step % SAMPLES];
        self.normal(at).is_some_and(|[x, y]| (x * ray[0] + y * ray[1]).abs() >= AGREEMENT)
    }

    /// The arc near the quarter circle that starts at the step `first`, if there is one.
    fn fit(&self, mut centre: Place, mut radius: f64, first: usize, side: f64) -> Option<Arc> {
        let tight = (0.025 * radius).max(1.0);
        for slack in [side, side / 2.0 + 1.0, tight + 1.0] {
            let hit = |step| self.near(centre, radius, step, slack).find(|&at| self.crosses(at, step));
            let points: Vec<_> =
                (first..=first + SAMPLES / 4).filter_map(hit).map(|at| self.marks.centre(at)).collect();
            (centre, radius) = circle_through(&points).filter(|_| points.len() >= SAMPLES / 8)?;
        }
        let is_inked = |step: usize| self.near(centre, radius, step, tight).any(|at| self.marks.solid[at]);
        let is_hit = |step: usize| self.near(centre, radius, step, tight).any(|at| self.crosses(at, step));
        // The arc goes on under what crosses it, and ends at the last step that runs its way.
        let middle = SAMPLES + first + SAMPLES / 8;
        let reach = |step_at: &dyn Fn(usize) -> usize| {
            let inked = (0..SAMPLES / 2).take_while(|&nth| is_inked(step_at(nth)) || is_inked(step_at(nth + 1)));
            let (mut last, mut hits) = (0, 0);
            for nth in inked.filter(|&nth| is_hit(step_at(nth))) {
                if nth > last + SAMPLES / 18 {
                    break;
                }
                (last, hits) = (nth, hits + 1);
            }
            (step_at(last), hits)
        };
        let ((from, before), (to, after)) = (reach(&|nth| middle - nth), reach(&|nth| middle + 1 + nth));
        let is_swing =
            SPANS.contains(&((to - from) as f64 * 360.0 / SAMPLES as f64)) && 10 * (before + after) >= 7 * (to - from);
        let ends = [from, to].map(|step| step as f64 * TAU / SAMPLES as f64);
        is_swing.then_some(Arc { centre, radius, ends, support: before + after })
    }
}

/// The direction in which the greys around `at` change, if they agree on one: the structure tensor's main axis.
fn normal(image: &GrayImage, at: usize) -> Option<[i8; 2]> {
    const REACH: usize = 2;
    let (width, greys) = (image.width() as usize, image.as_raw());
    let window = greys.get(at.checked_sub((REACH + 1) * (width + 1))?..=at + (REACH + 1) * (width + 1))?;
    let (mut xx, mut yy, mut xy) = (0.0, 0.0, 0.0);
    for corner in (0..=2 * REACH).flat_map(|y| (0..=2 * REACH).map(move |x| y * width + x)) {
        let grey = |y: usize, x: usize| f64::from(window[corner + y * width + x]);
        let right = 3.0 * (grey(0, 2) - grey(0, 0) + grey(2, 2) - grey(2, 0)) + 10.0 * (grey(1, 2) - grey(1, 0));
        let down = 3.0 * (grey(2, 0) - grey(0, 0) + grey(2, 2) - grey(0, 2)) + 10.0 * (grey(2, 1) - grey(0, 1));
        (xx, yy, xy) = (xx + right * right, yy + down * down, xy + right * down);
    }
    let is_clear = distance([0.0; 2], [xx - yy, 2.0 * xy]) > 0.4 * (xx + yy);
    is_clear.then(|| {
        moved([0.0; 2], ((2.0 * xy).atan2(xx - yy) / 2.0).rem_euclid(PI), 127.0).map(|part| part.round() as i8)
    })
}

/// The centre and radius that fit `points` with the least squares, by Kåsa's method.
fn circle_through(points: &[Place]) -> Option<(Place, f64)> {
    let count = points.len() as f64;
    let mean = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / count);
    let sum = |term: fn(f64, f64) -> f64| points.iter().map(|[x, y]| term(x - mean[0], y - mean[1])).sum::<f64>();
    let (xx, yy, xy) = (sum(|x, _| x * x), sum(|_, y| y * y), sum(|x, y| x * y));
    let (xr, yr) = (sum(|x, y| x * (x * x + y * y)), sum(|x, y| y * (x * x + y * y)));
    let divisor = Some(2.0 * (xx * yy - xy * xy)).filter(|&divisor| divisor > 1e-6)?;
    let [x, y] = [(xr * yy - yr * xy) / divisor, (yr * xx - xr * xy) / divisor];
    let radius = (x * x + y * y + (xx + yy) / count).sqrt();
    Some(([mean[0] + x, mean[1] + y], radius))
}
