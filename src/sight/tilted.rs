//! The picture of a tilted camera, whose edges on the floor are curves and so no edges of sectors.
//!
//! A direction is turned into the frame of the camera. It is in the picture if its longitude is within half the field
//! of view, and its latitude within half the vertical one. This is the rule of a building's lenses, without their
//! trigonometry for each point.

use crate::plan::{Lens, TOLERANCE};

/// How high a private zone reaches, in metres.
const HEAD_HEIGHT: f64 = 2.0;

#[derive(Debug)]
pub(super) struct Tilted {
    /// The sine and the cosine of the tilt.
    tilt: (f64, f64),
    /// The same of half the field of view, unless it sees all round.
    side: Option<(f64, f64)>,
    /// The squared sine of half the vertical field of view, unless that is everything.
    top: Option<f64>,
    /// The least and the greatest drop from the lens to a target, and to anything in a private zone.
    pub(super) target: [f64; 2],
    pub(super) private: [f64; 2],
}

impl Tilted {
    /// `None` for a flat wedge.
    pub(super) fn new(lens: Lens) -> Option<Self> {
        let ([tilt, half], height) = lens.vertical.zip(lens.height)?;
        let [side, top] = [lens.fov / 2.0, half].map(|half| half + TOLERANCE);
        Some(Self {
            tilt: tilt.to_radians().sin_cos(),
            side: (side < 180.0).then(|| side.to_radians().sin_cos()),
            top: (top < 90.0).then(|| top.to_radians().sin().powi(2)),
            target: [lens.drop; 2],
            private: [height - HEAD_HEIGHT, height],
        })
    }

    /// Whether the picture holds any of an upright line that stands `right` and `ahead` of the lens, from `least` to
    /// `most` below it. All are in metres.
    pub(super) fn holds(&self, right: f64, ahead: f64, [mut least, mut most]: [f64; 2]) -> bool {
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
        let is_within = |drop: f64, top: f64| down(drop).powi(2) <= top * (right * right + ahead * ahead + drop * drop);
        self.top.is_none_or(|top| is_within(least, top) || is_within(most, top) || down(least) * down(most) < 0.0)
    }
}

#[cfg(test)]
mod tests {
    use floorsight_geometry::Point;

    use super::*;
    use crate::plan::Settings;
    use crate::testing::trials;

    #[test]
    fn it_holds_what_the_lens_of_a_building_frames() {
        trials(3000, |rng| {
            let mut between = |low: f64, high: f64| low + (high - low) * rng.f64();
            let (fov, tilt, right, ahead) =
                (between(5.0, 360.0), between(-40.0, 90.0), between(-3.0, 3.0), between(-3.0, 3.0));
            let (height, vertical_fov) = (Some(between(0.5, 5.0)), Some(between(5.0, 180.0)));
            let settings = Settings { fov: Some(fov), tilt: Some(tilt), height, vertical_fov, ..Settings::default() };
            let tilted = Tilted::new(settings.lens(1.0)).unwrap();
            let (at, heading, sharpness, range) = (Point::ZERO, 0.0, 0.0, f64::INFINITY);
            let lens = floorsight_building::Lens { at, height, heading, tilt, fov, vertical_fov, sharpness, range };
            let frames = |height: f64| lens.frames(Point::new(right, ahead), height);
            assert_eq!(tilted.holds(right, ahead, tilted.target), frames(1.6));
            let any = |steps: u32| (0..=steps).any(|step| frames(HEAD_HEIGHT * f64::from(step) / f64::from(steps)));
            assert!(if tilted.holds(right, ahead, tilted.private) { any(100_000) } else { !any(200) });
        });
    }
}
