//! The headings at which a lens has a point, or any of a region, in its picture.
//!
//! At one distance, the rule of optics leaves at most two spans of angle to each side of the heading, and their ends
//! have a closed form. Over a range of distances each limit is at its loosest at one end. So a stretch of an edge has an
//! outer bound, and is halved only while that bound holds a heading that no point has shown yet.

use floorsight_geometry::{Point, Region, Vec2};

use crate::{Lens, Need, bearing, direction, turn};

/// A stretch of an edge that is shorter than this many metres is given its outer bound.
const SHORTEST: f64 = 0.002;
/// The degrees that rounding may add to an angle.
const SLACK: f64 = 1e-7;

/// The multiples of `step` degrees below a full turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Dial {
    pub step: f64,
    pub count: u32,
}

impl Dial {
    /// Only heading 0.
    pub const STILL: Self = Self { step: 360.0, count: 1 };

    /// The headings between two angles, as two runs that may be empty.
    fn runs(self, from: f64, to: f64) -> [[u32; 2]; 2] {
        if to - from >= 360.0 {
            return [[0, self.count], [0, 0]];
        }
        let start = from - SLACK - 360.0 * ((from - SLACK) / 360.0).floor();
        let end = start + (to - from) + 2.0 * SLACK;
        let past = |angle: f64| if angle < 0.0 { 0 } else { ((angle / self.step) as u32 + 1).min(self.count) };
        [[past(start), past(end)], [0, past(end - 360.0)]]
    }
}

/// Some headings of a dial, as rising runs with gaps between them. Each run lacks its end.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Headings(pub Vec<[u32; 2]>);

impl Headings {
    pub fn holds(&self, [from, to]: [u32; 2]) -> bool {
        from >= to || self.0.iter().any(|run| run[0] <= from && to <= run[1])
    }

    pub fn insert(&mut self, [from, to]: [u32; 2]) {
        if !self.holds([from, to]) {
            let (first, past) =
                (self.0.partition_point(|run| run[1] < from), self.0.partition_point(|run| run[0] <= to));
            let joined =
                self.0[first..past].iter().fold([from, to], |all, run| [all[0].min(run[0]), all[1].max(run[1])]);
            self.0.drain(first..past);
            self.0.insert(first, joined);
        }
    }

    pub fn remove(&mut self, [from, to]: [u32; 2]) {
        if from < to && self.0.iter().any(|run| run[0] < to && from < run[1]) {
            let halves = self.0.iter().flat_map(|&[start, end]| [[start, end.min(from)], [start.max(to), end]]);
            self.0 = halves.filter(|run| run[0] < run[1]).collect();
        }
    }

    /// The runs of `dial` that it lacks.
    pub fn gaps(&self, dial: Dial) -> impl Iterator<Item = [u32; 2]> {
        let starts = [0].into_iter().chain(self.0.iter().map(|run| run[1]));
        let ends = self.0.iter().map(|run| run[0]).chain([dial.count]);
        starts.zip(ends).filter(|(from, to)| from < to).map(<[u32; 2]>::from)
    }
}

/// A point as an eye has it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Polar {
    step: Vec2,
    distance: f64,
    bearing: f64,
}

impl Polar {
    pub fn new(step: Vec2) -> Self {
        Self { step, distance: step.hypot2().sqrt(), bearing: bearing(step) }
    }
}

/// A region as an eye has it.
pub(super) struct Outline {
    eye: Point,
    region: Region,
    /// Each ends with its first corner, and is also cut where an edge is nearest to the eye.
    rings: Vec<Vec<Polar>>,
}

impl Outline {
    pub fn new(eye: Point, region: Region) -> Self {
        let polar = |ring: Vec<Point>| {
            let mut steps = Vec::new();
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let share = (eye - from).dot(to - from) / (to - from).hypot2();
                steps.push(from - eye);
                steps.extend((share > 0.0 && share < 1.0).then(|| from.lerp(to, share) - eye));
            }
            steps.iter().chain(steps.first()).copied().map(Polar::new).collect()
        };
        Self { eye, rings: region.rings().map(polar).collect(), region }
    }
}

/// The least and the greatest cosine of the angle to the side that the top and the bottom of the picture allow, and the
/// least cosine that its sides allow of that angle plus the aperture's `skew`.
#[derive(Debug, Clone, Copy)]
struct Limits([f64; 3]);

/// What one head of a camera at heading 0 can serve of one need, walls and the side of a face aside.
#[derive(Debug, Clone, Copy)]
pub(super) struct Aperture {
    heading: f64,
    drop: f64,
    distances: [f64; 2],
    /// A distance that is served straight ahead.
    ahead: f64,
    tilt: (f64, f64),
    top: f64,
    /// The sine of half the field of view over the amplitude of the sides' limit, unless it sees all round.
    side: Option<f64>,
    skew: f64,
}

impl Aperture {
    pub fn new(lens: &Lens, need: &Need) -> Self {
        let (picture, drop, distances) = (lens.picture(), lens.drop(need.target_height), lens.distances(need));
        let (sin, cos) = picture.side.unwrap_or((0.0, -1.0));
        let level = sin * picture.tilt.1;
        let [near, far] = picture.distances(0.0, drop, distances)[0];
        Self {
            heading: lens.heading,
            drop,
            distances,
            ahead: near.midpoint(far.min(near + 1.0)),
            tilt: picture.tilt,
            top: picture.top,
            side: picture.side.map(|_| sin / level.hypot(cos).max(1e-12)),
            skew: cos.atan2(level).to_degrees(),
        }
    }

    fn limits(&self, distance: f64, drop: f64) -> Limits {
        let (distance, (sin, cos)) = (distance.max(1e-9), self.tilt);
        let (room, lever) = (self.top * (distance * distance + drop * drop).sqrt(), distance * sin);
        let [one, other] = match lever.abs() > 1e-12 {
            _ if self.top >= 1.0 => [-2.0, 2.0],
            true => [(drop * cos - room) / lever, (drop * cos + room) / lever],
            false => [if (drop * cos).abs() <= room { -2.0 } else { 2.0 }, 2.0],
        };
        Limits([one.min(other), one.max(other), self.side.map_or(-2.0, |side| -side * drop * sin / distance)])
    }

    /// The spans of degrees to either side that are in the picture.
    fn spans(&self, Limits([least, most, side]): Limits) -> impl Iterator<Item = [f64; 2]> {
        let angle = |cosine: f64| match cosine {
            ..=-1.0 => 180.0,
            1.0.. => 0.0,
            _ => cosine.acos().to_degrees(),
        };
        let is_open = least <= 1.0 && most >= -1.0 && side <= 1.0;
        let ([from, to], half) = ([most, least].map(angle), angle(side));
        let middles = if side <= -1.0 { [Some(0.0), None] } else { [Some(-self.skew), Some(360.0 - self.skew)] };
        let spans = middles.into_iter().flatten().map(move |middle| [from.max(middle - half), to.min(middle + half)]);
        spans.filter(move |span| is_open && span[0] <= span[1])
    }

    /// Calls `visit` with runs of the headings at which some of the `bearings` are in the picture.
    fn runs(&self, dial: Dial, bearings: [f64; 2], limits: Limits, mut visit: impl FnMut([u32; 2])) {
        let [first, last] = bearings.map(|bearing| bearing - self.heading);
        for [from, to] in self.spans(limits) {
            if from == 0.0 {
                dial.runs(first - to, last + to).into_iter().for_each(&mut visit);
            } else {
                let both = [dial.runs(first - to, last - from), dial.runs(first + from, last + to)];
                both.into_iter().flatten().for_each(&mut visit);
            }
        }
    }

    /// The square metres that it serves within `reach`, roughly.
    pub fn area(&self, reach: f64) -> f64 {
        const RINGS: u32 = 24;
        let width = (self.distances[1].min(reach) - self.distances[0]).max(0.0) / f64::from(RINGS);
        let ring = |ring: u32| {
            let distance = self.distances[0] + width * (f64::from(ring) + 0.5);
            let degrees: f64 = self.spans(self.limits(distance, self.drop)).map(|[from, to]| to - from).sum();
            2.0 * degrees.to_radians() * distance * width
        };
        (0..RINGS).map(ring).sum()
    }

    /// Adds the headings at which it serves `point`.
    pub fn mark_point(&self, dial: Dial, point: Polar, headings: &mut Headings) {
        if (self.distances[0]..=self.distances[1]).contains(&point.distance) {
            self.runs(dial, [point.bearing; 2], self.limits(point.distance, self.drop), |run| headings.insert(run));
        }
    }

    /// Adds the headings at which a direction is in the picture. The `depression` is in radians.
    pub fn mark_direction(&self, dial: Dial, bearing: f64, depression: f64, headings: &mut Headings) {
        let (drop, distance) = depression.sin_cos();
        self.runs(dial, [bearing; 2], self.limits(distance, drop), |run| headings.insert(run));
    }

    /// Adds the headings at which it serves any of `outline`, and perhaps some at which it comes within 2 mm of that.
    pub fn mark_region(&self, dial: Dial, outline: &Outline, headings: &mut Headings) {
        outline.rings.iter().flatten().for_each(|&corner| self.mark_point(dial, corner, headings));
        for edge in outline.rings.iter().flat_map(|ring| ring.windows(2)) {
            self.mark_stretch(dial, edge[0], edge[1], headings);
        }
        // While a piece of a view meets no edge as it is turned, it stays wholly inside or wholly outside. Each piece
        // lies straight ahead, or else ends at the range.
        let distances = [self.ahead, self.distances[1]].into_iter().filter(|&it| it > 0.0 && it.is_finite());
        let spans =
            distances.flat_map(|distance| self.spans(self.limits(distance, self.drop)).map(move |it| (distance, it)));
        for (distance, [from, to]) in spans.filter(|(distance, span)| *distance == self.ahead || span[0] > 0.0) {
            // One that is narrower than a step can pass an edge between two headings.
            let longest = if to - from > dial.step { dial.count } else { 1 };
            let pieces = |[first, past]: [u32; 2]| {
                (first..past).step_by(longest as usize).map(move |first| [first, past.min(first + longest)])
            };
            let is_inside = |run: &[u32; 2]| {
                let way = |across: f64| direction(f64::from(run[0]) * dial.step + self.heading + across);
                [from, -from].into_iter().any(|across| outline.region.contains(outline.eye + way(across) * distance))
            };
            let inside = Vec::from_iter(headings.gaps(dial).flat_map(pieces).filter(is_inside));
            inside.into_iter().for_each(|run| headings.insert(run));
        }
    }

    /// The distance only rises or only falls between the two points.
    fn mark_stretch(&self, dial: Dial, from: Polar, to: Polar, headings: &mut Headings) {
        let near = from.distance.min(to.distance).max(self.distances[0]);
        let far = from.distance.max(to.distance).min(self.distances[1]);
        if near > far {
            return;
        }
        let [Limits(one), Limits(other)] = [near, far].map(|distance| self.limits(distance, self.drop));
        let loosest = Limits([one[0].min(other[0]), one[1].max(other[1]), one[2].min(other[2])]);
        let sweep = turn(from.bearing, to.bearing);
        let bearings = [from.bearing + sweep.min(0.0), from.bearing + sweep.max(0.0)];
        if (to.step - from.step).hypot2() < SHORTEST * SHORTEST {
            return self.runs(dial, bearings, loosest, |run| headings.insert(run));
        }
        let mut is_known = true;
        self.runs(dial, bearings, loosest, |run| is_known &= headings.holds(run));
        if !is_known {
            let middle = Polar::new(from.step.lerp(to.step, 0.5));
            self.mark_point(dial, middle, headings);
            self.mark_stretch(dial, from, middle, headings);
            self.mark_stretch(dial, middle, to, headings);
        }
    }
}
