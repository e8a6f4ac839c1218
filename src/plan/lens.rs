//! The settings of a camera, and the rule of optics as a grid asks it: at the distance of a cell, with a tolerance.

use std::cmp::Ordering;

use floorsight_building::{self as exact, Head, Need, Optics};
use floorsight_geometry::{Point, Vec2};

use super::{Cell, Symbol};

/// The slack of every rule of sight, in the unit of what is compared.
pub(crate) const TOLERANCE: f64 = 1e-9;

/// The height of a face, in metres.
pub(crate) const TARGET_HEIGHT: f64 = 1.6;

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

            #[inline]
            pub(crate) fn or(self, fallback: Self) -> Self {
                Self { $($key: self.$key.or(fallback.$key)),* }
            }
        }
    };
}

settings!(fov, range, step, pixels, detect, height, target_height, vertical_fov, tilt);

impl Settings {
    pub(crate) fn lens(self, cell_size: f64) -> Lens {
        let (Self { pixels, detect, height, tilt, .. }, plain) = (self, Optics::default());
        let (fov, target_height) = (self.fov.unwrap_or(plain.fov[1]), self.target_height.unwrap_or(TARGET_HEIGHT));
        let vertical_fov = self.vertical_fov.map(|degrees| [degrees; 2]);
        let optics = Optics { fov: [fov; 2], vertical_fov, pixels, detect, height, tilt, ..plain };
        Lens {
            sensor: optics.lens(Point::ZERO, Head { heading: 0.0, tilt: optics.usual_tilt(fov, target_height), fov }),
            reach: self.range.map_or(f64::INFINITY, |metres| metres / cell_size),
            step: self.step.unwrap_or(15.0),
            model: None,
            target_height,
        }
    }
}

/// The settings of a camera on a grid, with every default filled in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Lens {
    /// At the origin and heading 0, with no end to its range.
    pub(crate) sensor: exact::Lens,
    /// Cells, and may be infinite.
    pub(crate) reach: f64,
    /// Degrees between the headings that are tried.
    pub(crate) step: f64,
    /// Its place among the plan's models, if a symbol asks for that model.
    pub(crate) model: Option<usize>,
    /// That of what it looks at.
    pub(crate) target_height: f64,
}

impl Lens {
    /// The same lens as it looks at what stands on the cells of `symbol`.
    pub(crate) fn on(self, symbol: &Symbol) -> Self {
        Self { target_height: symbol.target_height.unwrap_or(self.target_height), ..self }
    }

    /// Whether it says how sharp it is.
    pub(crate) fn has_density(self) -> bool {
        self.sensor.sharpness > 0.0
    }

    /// Its tilt, unless its picture is a flat wedge.
    pub(crate) fn tilt(self) -> Option<f64> {
        self.sensor.vertical_fov.map(|_| self.sensor.tilt)
    }

    /// The pixels per metre on what stands `metres` away along the floor.
    pub(crate) fn density(self, metres: f64) -> Option<f64> {
        self.has_density().then(|| self.sensor.density(Point::new(0.0, metres), self.target_height))
    }

    /// The least and the greatest metres at which it gives the density that is `asked`, and looks down at most `max_down`.
    pub(crate) fn distances(self, asked: Option<f64>, max_down: Option<f64>) -> [f64; 2] {
        self.sensor.distances(&Need {
            density: asked.map_or(0.0, |asked| asked - TOLERANCE),
            facing: max_down.and(Some(0.0)),
            max_down: max_down.unwrap_or(90.0) + TOLERANCE,
            target_height: self.target_height,
            ..Need::default()
        })
    }

    /// Whether its heading makes no difference.
    pub(crate) fn sees_all_round(self) -> bool {
        let exact::Lens { fov, vertical_fov, tilt, .. } = self.sensor;
        fov >= 360.0 && vertical_fov.is_none_or(|vertical| tilt == 0.0 || vertical >= 180.0)
    }

    /// Whether what stands `metres` straight ahead is too near for the picture, in it, or too far.
    pub(crate) fn framing(self, metres: f64) -> Ordering {
        // Only the middle column of the picture counts, so nothing that lies behind the lens does.
        // What stands at the lens itself has no direction, and counts as just ahead of it.
        let (column, point) = (exact::Lens { fov: 90.0, ..self.sensor }, Point::new(0.0, metres.max(1e-12)));
        match column.frames(point, self.target_height) {
            true => Ordering::Equal,
            false if column.angles(point, self.target_height)[1] * column.drop(self.target_height) > 0.0 => {
                Ordering::Less
            }
            false => Ordering::Greater,
        }
    }
}

/// Whether a camera at `from` sees the faces of people at `cell` who look along `facing`, from at most `max_side` degrees aside.
pub(crate) fn is_in_front(from: Cell, cell: Cell, facing: f64, max_side: f64) -> bool {
    let way = Vec2::new(f64::from(from.col - cell.col), f64::from(cell.row - from.row));
    from != cell && Need { facing: Some(facing), max_side, ..Need::default() }.faces(way)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_come_within_11_percent_of_five_datasheets() {
        let rows = [(1920, 80, 55.0), (2688, 103, 67.0), (2592, 104, 60.0), (2592, 34, 170.0), (2560, 185, 33.6)];
        for (pixels, fov, detect) in rows {
            let lens = Settings { pixels: Some(pixels.into()), fov: Some(fov.into()), ..Settings::default() }.lens(1.0);
            assert!((lens.density(detect).unwrap() / 25.0 - 1.0).abs() < 0.11, "{pixels} at {fov}");
        }
    }

    #[test]
    fn a_camera_above_its_target_misses_what_is_under_it() {
        let lens = Settings { height: Some(2.6), vertical_fov: Some(45.0), ..Settings::default() }.lens(1.0);
        let framings = [0.0, 0.99, 1.0, 1e6].map(|metres| lens.framing(metres));
        assert_eq!(framings, [Ordering::Less, Ordering::Less, Ordering::Equal, Ordering::Equal]);
    }
}
