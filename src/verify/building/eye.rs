//! What one sensor shows, by the manual's rules and for one point at a time.

use floorsight_building::{Camera, Need, Sight, SolidKind};
use floorsight_geometry::{Line, Point, Vec2};

use super::scene::Scene;

/// Which solids end a view.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Screens {
    /// Glass too, since no view through it is counted on.
    Serving,
    DoorsShut,
    DoorsOpen,
}

impl Screens {
    pub(super) fn include(self, sight: Sight, kind: SolidKind) -> bool {
        match self {
            Self::Serving => sight != Sight::Clear,
            Self::DoorsShut => sight == Sight::Solid,
            Self::DoorsOpen => sight == Sight::Solid && !matches!(kind, SolidKind::Door(_)),
        }
    }
}

/// One head of a camera.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub(super) at: Point,
    pub(super) height: Option<f64>,
    /// A unit vector.
    ahead: Vec2,
    /// The sine and the cosine.
    tilt: (f64, f64),
    fov: f64,
    vertical_fov: Option<f64>,
    /// The pixels per metre one metre away.
    sharpness: f64,
    range: f64,
}

pub(super) fn unit(heading: f64) -> Vec2 {
    Vec2::new(heading.to_radians().sin(), heading.to_radians().cos())
}

impl Eye {
    pub(super) fn all(camera: &Camera) -> Vec<Self> {
        let optics = camera.optics;
        let [narrow, wide] = optics.fov;
        let eyes = camera.heads.iter().map(|head| {
            let (zoom, share) =
                if narrow < wide { (wide / head.fov, (head.fov - narrow) / (wide - narrow)) } else { (1.0, 1.0) };
            let vertical_fov =
                optics.height.and(optics.vertical_fov).map(|[least, most]| least + (most - least) * share);
            let by_pixels = optics.pixels.map_or(0.0, |pixels| pixels / head.fov.to_radians());
            Self {
                at: camera.at,
                height: optics.height,
                ahead: unit(head.heading),
                tilt: vertical_fov.map_or(0.0, |_| head.tilt).to_radians().sin_cos(),
                fov: head.fov,
                vertical_fov,
                sharpness: optics.detect.map_or(by_pixels, |detect| 25.0 * detect * zoom),
                range: optics.range,
            }
        });
        eyes.collect()
    }

    pub(super) fn moved(self, step: Vec2) -> Self {
        Self { at: self.at + step, ..self }
    }

    pub(super) fn drop(&self, target_height: f64) -> f64 {
        self.height.map_or(0.0, |height| height - target_height)
    }

    /// Where a point at `height` lies in the picture, from 0 to 1 across and down, if it does. Walls do not count.
    pub(super) fn pixel(&self, point: Point, height: f64) -> Option<[f64; 2]> {
        let (way, drop, (sin, cos)) = (point - self.at, self.drop(height), self.tilt);
        let (right, ahead) = (way.x * self.ahead.y - way.y * self.ahead.x, way.dot(self.ahead));
        let (forward, down) = (ahead * cos + drop * sin, drop * cos - ahead * sin);
        let latitude = || down.atan2((right * right + forward * forward).sqrt()).to_degrees();
        let across = Some(right.atan2(forward).to_degrees() / self.fov).filter(|across| across.abs() <= 0.5)?;
        let down = self.vertical_fov.map_or(0.0, |vertical| latitude() / vertical);
        (down.abs() <= 0.5).then_some([0.5 + across, 0.5 + down])
    }

    pub(super) fn density(&self, point: Point, target_height: f64) -> f64 {
        self.sharpness / (self.at.distance_squared(point) + self.drop(target_height).powi(2)).sqrt()
    }

    /// Whether it meets `need` at `point`, walls aside.
    pub(super) fn suits(&self, point: Point, need: &Need) -> bool {
        let (back, drop) = (self.at - point, self.drop(need.target_height));
        let shows_face = |facing: f64| {
            let side = back.cross(unit(facing)).atan2(back.dot(unit(facing))).abs();
            side.to_degrees() <= need.max_side && drop.atan2(back.length()).to_degrees() <= need.max_down
        };
        back.length() <= self.range
            && (need.density == 0.0 || self.density(point, need.target_height) >= need.density)
            && need.facing.is_none_or(shows_face)
            && self.pixel(point, need.target_height).is_some()
    }
}

impl Scene<'_> {
    /// Whether the straight line from an eye to a point, each with its height, passes over all that it crosses.
    pub(super) fn is_clear(&self, screens: Screens, (eye, from): (Point, f64), (point, to): (Point, f64)) -> bool {
        !self.solids.any_crossed(Line::new(eye, point), |share, solid| {
            screens.include(solid.sight, solid.kind) && from + share * (to - from) <= solid.height
        })
    }

    /// Whether a camera with these `eyes`, moved by `step`, meets `need` at `point`.
    pub(super) fn serves(&self, eyes: &[Eye], step: Vec2, point: Point, need: &Need) -> bool {
        eyes.iter().map(|eye| eye.moved(step)).find(|eye| eye.suits(point, need)).is_some_and(|eye| {
            let from = (eye.at, eye.height.unwrap_or(need.target_height));
            self.is_clear(Screens::Serving, from, (point, need.target_height))
        })
    }
}

/// Whether `test` holds at `point`, and still does when the point and the cameras are nudged each way.
///
/// Polygons have rounded corners and chords for arcs, so on the very edge of a view either verdict is right. `test`
/// gets the step of the cameras and the point.
pub(super) fn firmly(point: Point, mut test: impl FnMut(Vec2, Point) -> bool) -> bool {
    const CAMERA: f64 = 1e-4;
    const TARGET: f64 = 2e-3;
    let ways = (0..8).map(|eighth| unit(10.0 + 45.0 * f64::from(eighth)));
    test(Vec2::ZERO, point) && ways.into_iter().all(|way| test(way * CAMERA, point + way * TARGET))
}
