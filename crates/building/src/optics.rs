//! The one rule of optics, for buildings and grids: which directions are in a picture, and how sharp it is there.
//!
//! A direction is turned into the frame of the tilted camera. It is in the picture if its longitude is within half the
//! field of view, and its latitude within half the vertical one. Along one bearing that leaves at most two spans of
//! depression, and so of distance on a level plane.

use std::f64::consts::{FRAC_PI_2, PI};

use floorsight_geometry::{Point, Vec2};

use crate::Need;

/// The most that the outline of a footprint strays from its true curve.
pub(crate) const CHORD_ERROR: f64 = 2e-4;
/// The slack of a comparison of sines.
const TOLERANCE: f64 = 1e-9;

/// The unit vector of a heading.
pub fn direction(heading: f64) -> Vec2 {
    let (sin, cos) = heading.to_radians().sin_cos();
    Vec2::new(sin, cos)
}

/// The heading of a vector, in [0, 360].
pub fn bearing(way: Vec2) -> f64 {
    way.x.atan2(way.y).to_degrees().rem_euclid(360.0)
}

/// The degrees clockwise `from` one heading `to` another, in [-180, 180).
pub fn turn(from: f64, to: f64) -> f64 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

impl Need {
    /// Whether people who are asked for this way are turned enough towards a camera that lies along `way` from them.
    pub fn faces(&self, way: Vec2) -> bool {
        self.facing.is_none_or(|facing| turn(facing, bearing(way)).abs() <= self.max_side + TOLERANCE)
    }
}

/// One sensor as it hangs and is set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    pub at: Point,
    /// Without one it is level with whatever it looks at.
    pub height: Option<f64>,
    pub heading: f64,
    /// 0 for a flat wedge.
    pub tilt: f64,
    pub fov: f64,
    /// `None` for a flat wedge.
    pub vertical_fov: Option<f64>,
    /// The pixels per metre one metre away, or 0 if that is not known.
    pub sharpness: f64,
    pub range: f64,
}

/// Two spans of depression in radians, or of distance. One whose start is not below its end is empty.
pub(crate) type Spans = [[f64; 2]; 2];

impl Lens {
    /// The metres from the lens down to a target.
    pub fn drop(&self, target_height: f64) -> f64 {
        self.height.map_or(0.0, |height| height - target_height)
    }

    /// The pixels per metre on a target that stands at `point`.
    pub fn density(&self, point: Point, target_height: f64) -> f64 {
        self.sharpness / self.at.distance(point).hypot(self.drop(target_height))
    }

    /// The longitude to the right and the latitude downwards at which a point `height` above the floor appears.
    pub fn angles(&self, point: Point, height: f64) -> [f64; 2] {
        let (way, ahead, drop) = (point - self.at, direction(self.heading), self.drop(height));
        let ((sin, cos), right, ahead) = (self.tilt.to_radians().sin_cos(), way.cross(ahead), way.dot(ahead));
        let (forward, down) = (ahead * cos + drop * sin, drop * cos - ahead * sin);
        [right.atan2(forward), down.atan2(right.hypot(forward))].map(f64::to_degrees)
    }

    /// Whether a point `height` above the floor is in the picture, walls aside.
    pub fn frames(&self, point: Point, height: f64) -> bool {
        let (way, ahead) = (point - self.at, direction(self.heading));
        self.frame().holds(way.cross(ahead), way.dot(ahead), [self.drop(height); 2])
    }

    /// Whether it serves `point`, walls aside.
    pub fn serves(&self, point: Point, need: &Need) -> bool {
        let [near, far] = self.distances(need);
        (near..=far).contains(&self.at.distance(point))
            && need.faces(self.at - point)
            && self.frames(point, need.target_height)
    }

    /// The least and the greatest distance along the floor at which range, density and the angle on a face allow `need`.
    /// The greatest is negative if none does.
    pub fn distances(&self, need: &Need) -> [f64; 2] {
        let drop = self.drop(need.target_height);
        let slant = if need.density > 0.0 { self.sharpness / need.density } else { f64::INFINITY };
        let far = if slant > drop.abs() { (slant * slant - drop * drop).sqrt().min(self.range) } else { -1.0 };
        let is_steep = need.facing.is_some() && drop > 0.0 && need.max_down < 90.0;
        [if is_steep { drop / need.max_down.to_radians().tan() } else { 0.0 }, far]
    }

    /// The same lens with `degrees` more on every side of its picture.
    pub(crate) fn widened(self, degrees: f64) -> Self {
        let vertical_fov = self.vertical_fov.map(|vertical| (vertical + 2.0 * degrees).min(180.0));
        Self { fov: (self.fov + 2.0 * degrees).min(360.0), vertical_fov, ..self }
    }

    /// Its picture for a test of points, of which those on the edge count as inside.
    pub fn frame(&self) -> Picture {
        self.widened(TOLERANCE).picture()
    }

    pub(crate) fn picture(&self) -> Picture {
        Picture {
            tilt: self.tilt.to_radians().sin_cos(),
            side: (self.fov < 360.0).then(|| (self.fov / 2.0).to_radians().sin_cos()),
            top: self.vertical_fov.map_or(1.0, |vertical| (vertical / 2.0).to_radians().sin()),
        }
    }

    /// Where it meets `need` within `reach`, walls and the side of a face aside: the spans of distance at angles that
    /// rise from the heading to its opposite, with their directions. Straight lines between them follow the true curves.
    pub(crate) fn profile(&self, need: &Need, reach: f64) -> Vec<(f64, Vec2, Spans)> {
        let ([near, far], picture, drop) = (self.distances(need), self.picture(), self.drop(need.target_height));
        let limits = [near, far.min(reach)];
        let sample = |across: f64| (across, direction(across), picture.distances(across, drop, limits));
        let mut stops = Vec::from_iter((0..=90).map(|step| 2.0 * f64::from(step)).chain([self.fov / 2.0]));
        stops.sort_by(f64::total_cmp);
        let mut samples = vec![sample(0.0)];
        let mut ahead = Vec::from_iter(stops.into_iter().rev().filter(|&across| across > 0.0).map(sample));
        while let (Some(&from), Some(&to)) = (samples.last(), ahead.last()) {
            let middle = sample((from.0 + to.0) / 2.0);
            let strays = |span: usize, end: usize| {
                let [from, middle, to] = [from, middle, to].map(|(_, way, spans)| way * spans[span][end]);
                let (chord, is_jump) = (to - from, (from == Vec2::ZERO) != (to == Vec2::ZERO));
                is_jump
                    || (middle - from).cross(chord).abs() > CHORD_ERROR * chord.length()
                    || chord == Vec2::ZERO && middle != from
            };
            let is_wide = (to.0 - from.0).to_radians() * limits[1] > CHORD_ERROR / 4.0;
            if is_wide && (0..4).any(|edge| strays(edge / 2, edge % 2)) {
                ahead.push(middle);
            } else {
                samples.extend(ahead.pop());
            }
        }
        samples
    }

    /// The outlines of the [`profile`](Self::profile), as steps from the lens at heading 0.
    pub(crate) fn footprint(&self, need: &Need, reach: f64) -> Vec<Vec<Vec2>> {
        let samples = self.profile(need, reach);
        let outline = |span: usize| {
            let edge = |end: usize| {
                let right = samples.iter().map(move |(_, way, spans)| *way * spans[span][end]);
                right.clone().rev().map(|step| Vec2::new(-step.x, step.y)).chain(right)
            };
            let mut outline = Vec::from_iter(edge(1).chain(edge(0).rev()));
            outline.dedup();
            (outline.len() > 2).then_some(outline)
        };
        (0..2).filter_map(outline).collect()
    }
}

/// The sines and cosines that decide what is in a picture.
#[derive(Debug, Clone, Copy)]
pub struct Picture {
    pub(crate) tilt: (f64, f64),
    /// Of half the field of view, unless it sees all round.
    pub(crate) side: Option<(f64, f64)>,
    /// The sine of half the vertical field of view.
    pub(crate) top: f64,
}

impl Picture {
    /// Whether the picture holds any of an upright line that stands `right` and `ahead` of the lens, from `least` to
    /// `most` below it. All are in metres.
    #[inline]
    pub fn holds(&self, right: f64, ahead: f64, [mut least, mut most]: [f64; 2]) -> bool {
        let (sin, cos) = self.tilt;
        if let Some((side_sin, side_cos)) = self.side {
            // The longitude holds on one side of a plane. The slack is for the poles, which have none.
            let margin = |drop: f64| (ahead * cos + drop * sin) * side_sin - right.abs() * side_cos + 1e-13;
            let [first, last] = [least, most].map(margin);
            let crossing = || least + (most - least) * first / (first - last);
            match (first >= 0.0, last >= 0.0) {
                (false, false) => return false,
                (false, true) => least = crossing(),
                (true, false) => most = crossing(),
                (true, true) => {}
            }
        }
        // The latitude is least at an end of the line, unless it changes its sign.
        let down = |drop: f64| drop * cos - ahead * sin;
        let is_within =
            |drop: f64| down(drop).powi(2) <= self.top * self.top * (right * right + ahead * ahead + drop * drop);
        self.top >= 1.0 || is_within(least) || is_within(most) || down(least) * down(most) < 0.0
    }

    /// The depressions that are in the picture `across` degrees from the heading.
    pub(crate) fn depressions(&self, across: f64) -> Spans {
        let ((right, ahead), (sin, cos)) = (across.to_radians().sin_cos(), self.tilt);
        let mut limits = [-FRAC_PI_2, FRAC_PI_2];
        if let Some((side_sin, side_cos)) = self.side {
            // The longitude holds where `level * cos(depression) + steep * sin(depression)` is not negative.
            let (level, steep) = (side_sin * ahead * cos - side_cos * right.abs() + TOLERANCE, side_sin * sin);
            if steep == 0.0 && level < 0.0 {
                return [[0.0; 2]; 2];
            }
            let middle = steep.atan2(level);
            limits = [limits[0].max(middle - FRAC_PI_2), limits[1].min(middle + FRAC_PI_2)];
        }
        if self.top >= 1.0 {
            return [limits, [0.0; 2]];
        }
        // The sine of the latitude is `radius * sin(depression - middle)`.
        let (radius, middle) = (cos.hypot(ahead * sin), (ahead * sin).atan2(cos));
        let half = (self.top / radius).min(1.0).asin() + TOLERANCE;
        [middle, middle - PI.copysign(middle)]
            .map(|middle| [limits[0].max(middle - half), limits[1].min(middle + half)])
    }

    /// The distances within `limits` at which a plane `drop` below the lens is in the picture. An empty span is all 0.
    pub(crate) fn distances(&self, across: f64, drop: f64, limits: [f64; 2]) -> Spans {
        self.depressions(across).map(|[top, bottom]| {
            let [low, high] = if drop < 0.0 { [-bottom, -top] } else { [top, bottom] };
            let distance = |angle: f64| if angle > 0.0 { (drop.abs() / angle.tan()).max(0.0) } else { f64::INFINITY };
            let near = if high >= FRAC_PI_2 || drop == 0.0 && high >= 0.0 { 0.0 } else { distance(high) };
            let [near, far] = [near.max(limits[0]), distance(low).min(limits[1])];
            if low < high && near < far { [near, far] } else { [0.0; 2] }
        })
    }
}
