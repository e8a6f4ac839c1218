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
    /// From the lens down to a usual target.
    drop: f64,
    /// The least and the greatest drop from the lens to anything in a private zone, which stands on the floor.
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
            drop: lens.drop,
            private: [height - HEAD_HEIGHT, height],
        })
    }

    /// The least and the greatest drop from the lens to a target, which may have a `height` of its own.
    pub(super) fn target(&self, height: Option<f64>) -> [f64; 2] {
        [height.map_or(self.drop, |height| self.private[1] - height); 2]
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
