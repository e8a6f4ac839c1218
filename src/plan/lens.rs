//! The settings of a camera, and how well it sees at each distance.

use std::cmp::Ordering;

use super::{Cell, Symbol};

/// The slack of every rule of sight, in the unit of what is compared.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// The height of a face, in metres.
pub(crate) const TARGET_HEIGHT: f64 = 1.6;
/// The pixels per metre at a datasheet's distance for detection.
const DETECTION: f64 = 25.0;

macro_rules! settings {
    ($($key:ident),*) => {
        /// What a camera, a model or the plan says, in metres and degrees. Each that is `None` falls back to the next.
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub(crate) struct Settings {
            $(pub(crate) $key: Option<f64>,)*
        }

        impl Settings {
            /// Each setting under its key in a plan file.
            pub(crate) fn by_key(self) -> [(&'static str, Option<f64>); 9] {
                [$((stringify!($key), self.$key)),*]
            }

            pub(crate) fn or(self, fallback: Self) -> Self {
                Self { $($key: self.$key.or(fallback.$key)),* }
            }
        }
    };
}

settings!(fov, range, step, pixels, detect, height, target_height, vertical_fov, tilt);

impl Settings {
    pub(crate) fn lens(self, cell_size: f64) -> Lens {
        let fov = self.fov.unwrap_or(90.0);
        let by_pixels = self.pixels.map(|pixels| pixels / fov.to_radians());
        let half = self.height.and(self.vertical_fov).map(|degrees| degrees / 2.0);
        let drop = self.height.map_or(0.0, |height| height - self.target_height.unwrap_or(TARGET_HEIGHT));
        Lens {
            fov,
            reach: self.range.map_or(f64::INFINITY, |metres| metres / cell_size),
            step: self.step.unwrap_or(15.0),
            sharpness: self.detect.map(|metres| DETECTION * metres).or(by_pixels),
            model: None,
            height: self.height,
            drop,
            vertical: half.map(|half| [self.tilt.unwrap_or(if drop > 0.0 { half } else { 0.0 }), half]),
        }
    }
}

/// The settings of a camera with every default filled in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Lens {
    /// Degrees.
    pub(crate) fov: f64,
    /// Cells, and may be infinite.
    pub(crate) reach: f64,
    /// Degrees between the headings that are tried.
    pub(crate) step: f64,
    /// The pixels per metre one metre away, if that is known.
    pub(crate) sharpness: Option<f64>,
    /// Its place among the plan's models, if a symbol asks for that model.
    pub(crate) model: Option<usize>,
    /// Metres above the floor, if that is known.
    pub(crate) height: Option<f64>,
    /// The metres from the camera down to what it looks at.
    pub(crate) drop: f64,
    /// The tilt and half the vertical field of view in degrees, if there is a dead zone.
    pub(crate) vertical: Option<[f64; 2]>,
}

impl Lens {
    /// The same lens as it looks at what stands on the cells of `symbol`.
    pub(crate) fn on(self, symbol: &Symbol) -> Self {
        Self { drop: self.height.zip(symbol.target_height).map_or(self.drop, |(own, target)| own - target), ..self }
    }

    /// The pixels per metre on what stands `metres` away along the floor.
    pub(crate) fn density(self, metres: f64) -> Option<f64> {
        self.sharpness.map(|sharpness| sharpness / metres.hypot(self.drop))
    }

    /// Whether it gives the density that is `asked`, if any, `metres` away.
    pub(crate) fn resolves(self, metres: f64, asked: Option<f64>) -> bool {
        asked.is_none_or(|asked| self.density(metres).is_some_and(|density| density >= asked - TOLERANCE))
    }

    /// Whether its heading makes no difference.
    pub(crate) fn sees_all_round(self) -> bool {
        self.fov >= 360.0 && self.vertical.is_none_or(|[tilt, half]| tilt == 0.0 || half >= 90.0)
    }

    /// Whether it looks down at most `degrees` on what stands `metres` away.
    pub(crate) fn is_level_enough(self, metres: f64, degrees: f64) -> bool {
        self.drop.atan2(metres).to_degrees() <= degrees + TOLERANCE
    }

    /// Whether what stands `metres` straight ahead is too near for the picture, in it, or too far.
    pub(crate) fn framing(self, metres: f64) -> Ordering {
        let Some([tilt, half]) = self.vertical else { return Ordering::Equal };
        let below_centre = self.drop.atan2(metres).to_degrees() - tilt;
        match below_centre.abs() <= half + TOLERANCE {
            true => Ordering::Equal,
            false if below_centre * self.drop > 0.0 => Ordering::Less,
            false => Ordering::Greater,
        }
    }
}

/// Whether a camera at `from` sees the faces of people at `cell` who look along `facing`, from at most `max_side` degrees aside.
pub(crate) fn is_in_front(from: Cell, cell: Cell, facing: f64, max_side: f64) -> bool {
    let bearing = f64::from(from.col - cell.col).atan2(f64::from(cell.row - from.row)).to_degrees();
    from != cell && ((bearing - facing + 180.0).rem_euclid(360.0) - 180.0).abs() <= max_side + TOLERANCE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_come_within_11_percent_of_five_datasheets() {
        let rows = [(1920, 80, 55.0), (2688, 103, 67.0), (2592, 104, 60.0), (2592, 34, 170.0), (2560, 185, 33.6)];
        for (pixels, fov, detect) in rows {
            let lens = Settings { pixels: Some(pixels.into()), fov: Some(fov.into()), ..Settings::default() }.lens(1.0);
            assert!((lens.density(detect).unwrap() / DETECTION - 1.0).abs() < 0.11, "{pixels} at {fov}");
        }
    }

    #[test]
    fn a_camera_above_its_target_misses_what_is_under_it() {
        let lens = Settings { height: Some(2.6), vertical_fov: Some(45.0), ..Settings::default() }.lens(1.0);
        let framings = [0.0, 0.99, 1.0, 1e6].map(|metres| lens.framing(metres));
        assert_eq!(framings, [Ordering::Less, Ordering::Less, Ordering::Equal, Ordering::Equal]);
    }
}
