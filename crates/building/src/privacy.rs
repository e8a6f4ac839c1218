//! Whether a picture holds any of a private zone, from the floor up to head height and at any distance.
//!
//! Along one bearing, what is in sight of a zone is a span of depressions, and so is the picture. The spans are exact.
//! They are compared at every corner of what is in sight and of the low solids before it, and at bearings a tenth of a
//! degree apart between them.

use floorsight_geometry::{Line, Point, Region};

use crate::ground::solid_parts;
use crate::sight::Screens;
use crate::{Floor, Lens, Must, bearing, direction, turn};

/// How high a private zone reaches.
pub const HEAD_HEIGHT: f64 = 2.0;
/// The degrees between the bearings that are compared.
pub(crate) const STEP: f64 = 0.1;
/// A picture that is wider by this on each side misses nothing that lies between two bearings.
pub(crate) const MARGIN: f64 = 0.06;

/// Directions in which a private zone is in sight.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Glimpse {
    pub(crate) zone: usize,
    pub(crate) bearing: f64,
    /// The least and the greatest, in radians.
    pub(crate) depressions: [f64; 2],
}

impl Floor {
    /// The glimpses from `eye` of the zones that must be hidden or, with the doors open, of all private zones.
    pub(crate) fn glimpses(&self, screens: Screens, eye: Point, height: Option<f64>) -> Vec<Glimpse> {
        let counts = |zone: usize| screens == Screens::DoorsOpen || self.zones[zone].asks.must == Some(Must::Hide);
        let mut zones = self.private.iter().filter(|(zone, _)| counts(*zone)).peekable();
        if zones.peek().is_none() {
            return Vec::new();
        }
        let height = height.unwrap_or(self.rules.need.target_height);
        let top = height.max(HEAD_HEIGHT);
        let star = Region::polygon(&self.star(screens, top, eye, f64::INFINITY), &[]);
        let mut glimpses = Vec::new();
        for (zone, ground) in zones {
            for part in solid_parts(&star.intersection(ground)) {
                let low = Vec::from_iter(self.low(screens, top, part.bounds().union_pt(eye)));
                let bearings = bearings(eye, low.iter().map(|solid| &solid.region).chain([&part]));
                let mut lowest = vec![Vec::new(); bearings.len()];
                for solid in low {
                    let slope = |distance: f64| (distance, (height - solid.height) / distance);
                    cross(eye, &bearings, solid.region.edges(), |ray, distance| lowest[ray].push(slope(distance)));
                }
                let mut ends = vec![Vec::new(); bearings.len()];
                cross(eye, &bearings, part.edges(), |ray, distance| ends[ray].push(distance));
                for ((mut ends, lowest), bearing) in ends.into_iter().zip(lowest).zip(bearings) {
                    ends.extend((ends.len() % 2 == 1).then_some(1e-9));
                    ends.sort_by(f64::total_cmp);
                    for &[near, far] in ends.as_chunks::<2>().0 {
                        let passed = lowest.iter().filter(|(distance, _)| *distance < near).map(|(_, slope)| *slope);
                        let least = ((height - HEAD_HEIGHT) / near).min((height - HEAD_HEIGHT) / far);
                        let depressions = [least, passed.fold(height / near, f64::min)].map(f64::atan);
                        glimpses.extend((depressions[0] <= depressions[1]).then_some(Glimpse {
                            zone: *zone,
                            bearing,
                            depressions,
                        }));
                    }
                }
            }
        }
        glimpses
    }
}

/// The bearings at which `regions` are looked at from `eye`, rising. None runs through a corner.
fn bearings<'a>(eye: Point, regions: impl Iterator<Item = &'a Region>) -> Vec<f64> {
    let corners = regions.flat_map(Region::edges).map(|edge| bearing(edge.p0 - eye));
    let corners = corners.flat_map(|at| [at - 1e-6, at + 1e-6]);
    let steps = (0..(360.0 / STEP) as u32).map(|step| f64::from(step) * STEP + 1e-7);
    let mut bearings = Vec::from_iter(corners.map(|at| at.rem_euclid(360.0)).chain(steps));
    bearings.sort_by(f64::total_cmp);
    bearings
}

/// Calls `visit` with the place in `bearings` and the distance of each crossing of a ray from `eye` and an edge.
fn cross(eye: Point, bearings: &[f64], edges: impl Iterator<Item = Line>, mut visit: impl FnMut(usize, f64)) {
    for edge in edges {
        let (from, to) = (edge.p0 - eye, edge.p1 - eye);
        let (from, to) = if from.cross(to) < 0.0 { (from, to) } else { (to, from) };
        let (start, end) = (bearing(from), bearing(to));
        if from.cross(to) == 0.0 || turn(start, end) <= 0.0 {
            continue;
        }
        let [first, last] = [start, end].map(|limit| bearings.partition_point(|&at| at < limit));
        let rays = if start <= end { (first..last).chain(0..0) } else { (first..bearings.len()).chain(0..last) };
        rays.for_each(|ray| visit(ray, (from.cross(to) / direction(bearings[ray]).cross(to - from)).abs()));
    }
}

impl Lens {
    /// The parts of `glimpses` that are in the picture.
    pub(crate) fn shows<'a>(&self, glimpses: &'a [Glimpse]) -> impl Iterator<Item = Glimpse> + use<'a> {
        let (picture, heading) = (self.picture(), self.heading);
        glimpses.iter().flat_map(move |&glimpse| {
            let [least, most] = glimpse.depressions;
            let spans = picture.depressions(glimpse.bearing - heading).into_iter().filter(|[top, bottom]| top < bottom);
            let shared = spans.map(move |[top, bottom]| [top.max(least), bottom.min(most)]);
            shared.filter(|[top, bottom]| top <= bottom).map(move |depressions| Glimpse { depressions, ..glimpse })
        })
    }
}

/// What is in sight from one point of the zones that must be hidden, with the doors shut.
#[derive(Debug, Clone, Default)]
pub struct Exposure(pub(crate) Vec<Glimpse>);

impl Floor {
    pub fn exposure(&self, eye: Point, height: Option<f64>) -> Exposure {
        Exposure(self.glimpses(Screens::DoorsShut, eye, height))
    }
}

impl Exposure {
    /// Whether every lens at its point keeps the zones private.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `lens`, at its point, keeps them private. It costs a few microseconds for each degree that they span.
    pub fn allows(&self, lens: &Lens) -> bool {
        lens.widened(MARGIN).shows(&self.0).next().is_none()
    }
}
