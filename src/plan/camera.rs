//! Cameras and their settings.

use super::{Cell, Direction};

/// The settings of a cone. Each that is `None` falls back to the plan's, then to the built-in one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Settings {
    /// Degrees, in (0, 360].
    pub(crate) fov: Option<f64>,
    /// Metres, above 0.
    pub(crate) range: Option<f64>,
    /// Degrees, in (0, 360].
    pub(crate) step: Option<f64>,
}

impl Settings {
    pub(crate) fn or(self, fallback: Self) -> Self {
        Self { fov: self.fov.or(fallback.fov), range: self.range.or(fallback.range), step: self.step.or(fallback.step) }
    }

    pub(crate) fn lens(self, cell_size: f64) -> Lens {
        Lens {
            fov: self.fov.unwrap_or(90.0),
            reach: self.range.map_or(f64::INFINITY, |metres| metres / cell_size),
            step: self.step.unwrap_or(15.0),
        }
    }
}

/// The settings of a cone with every default filled in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Lens {
    /// Degrees.
    pub(crate) fov: f64,
    /// Cells, and may be infinite.
    pub(crate) reach: f64,
    /// Degrees between the headings that are tried.
    pub(crate) step: f64,
}

/// One of the five camera types of BOJ 15683.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RayType(u8);

impl RayType {
    pub(crate) fn new(number: u8) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number))
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    /// How many quarter turns give different rays.
    pub(crate) fn turns(self) -> usize {
        [4, 2, 4, 4, 1][usize::from(self.0) - 1]
    }

    /// The rays after `turn` quarter turns clockwise, listed clockwise from up.
    pub(crate) fn rays(self, turn: usize) -> impl Iterator<Item = Direction> {
        let unturned: u8 = [0b0001, 0b0101, 0b0011, 0b1011, 0b1111][usize::from(self.0) - 1];
        Direction::ALL.into_iter().filter(move |&ray| unturned >> ((ray as usize + 4 - turn % 4) % 4) & 1 == 1)
    }
}

/// A camera of the plan. It stands on floor, and no two share a cell.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Camera {
    pub(crate) name: Option<String>,
    pub(crate) cell: Cell,
    /// The point in metres that it was given, unless that is the centre of its cell.
    pub(crate) at: Option<[f64; 2]>,
    /// Today's aim in [0, 360), a multiple of 90 if the camera has a type.
    pub(crate) heading: Option<f64>,
    /// Never turned. A fixed camera has a heading.
    pub(crate) fixed: bool,
    /// Casts contest rays in place of a cone.
    pub(crate) ray_type: Option<RayType>,
    pub(crate) settings: Settings,
}

impl Camera {
    /// A cone camera with the plan's defaults and no heading.
    pub(crate) fn new(cell: Cell) -> Self {
        Self { name: None, cell, at: None, heading: None, fixed: false, ray_type: None, settings: Settings::default() }
    }
}

/// `degrees` in [0, 360).
pub(crate) fn normal_heading(degrees: f64) -> f64 {
    let heading = degrees.rem_euclid(360.0);
    // A tiny negative angle rounds up to 360, and adding zero turns -0 into 0.
    if heading == 360.0 { 0.0 } else { heading + 0.0 }
}
