//! Cameras, and the models that they may be of.

use super::{CameraStatus, Cell, Direction, HeadEntry, Settings};

/// A kind of camera that the plan names.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct CameraModel {
    pub(crate) name: String,
    /// At its widest angle.
    pub(crate) settings: Settings,
    /// In hundredths, with its installation. Only a model with a price is ever added.
    pub(crate) price: Option<u32>,
    /// What its installation costs, in hundredths.
    pub(crate) install: Option<u32>,
    /// The narrow ends of a zoom lens.
    pub(crate) min_fov: Option<f64>,
    pub(crate) min_vertical_fov: Option<f64>,
    pub(crate) heads: Option<u8>,
    pub(crate) outdoor: Option<bool>,
    pub(crate) watts: Option<f64>,
    pub(crate) mbps: Option<f64>,
    /// Whether a symbol of a grid asks for it by name.
    pub(crate) is_asked_for: bool,
}

impl CameraModel {
    /// The narrowest and the widest field of view, if it has a zoom lens.
    pub(crate) fn zoom(&self) -> Option<[f64; 2]> {
        Some([self.min_fov?, self.settings.fov?]).filter(|[narrow, wide]| narrow < wide)
    }
}

/// `hundredths` in units of the currency.
pub(crate) fn money(hundredths: u64) -> f64 {
    hundredths as f64 / 100.0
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

/// A camera of the plan. On a grid it stands on floor, and no two share a cell. In a building its cell is only a view.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Camera {
    pub(crate) name: Option<String>,
    pub(crate) status: CameraStatus,
    /// Its place among the floors of a building.
    pub(crate) floor: usize,
    pub(crate) cell: Cell,
    /// The point in metres that it was given, unless that is the centre of its cell on a grid.
    pub(crate) at: Option<[f64; 2]>,
    /// Today's aim in [0, 360), a multiple of 90 if the camera has a type.
    pub(crate) heading: Option<f64>,
    /// Those of a multi-sensor camera, with the first one's heading above. Else empty.
    pub(crate) heads: Vec<HeadEntry>,
    /// Never turned. A fixed camera has a heading.
    pub(crate) fixed: bool,
    /// `place` may take it to another mount. Never with `fixed`.
    pub(crate) movable: bool,
    /// Its place among the plan's models.
    pub(crate) model: Option<usize>,
    /// Casts contest rays in place of a cone.
    pub(crate) ray_type: Option<RayType>,
    pub(crate) settings: Settings,
}

impl Camera {
    /// A cone camera with the plan's defaults and no heading.
    pub(crate) fn new(cell: Cell) -> Self {
        let settings = Settings::default();
        Self {
            name: None,
            status: CameraStatus::Existing,
            floor: 0,
            cell,
            at: None,
            heading: None,
            heads: Vec::new(),
            fixed: false,
            movable: false,
            model: None,
            ray_type: None,
            settings,
        }
    }

    pub(crate) fn is_proposed(&self) -> bool {
        self.status == CameraStatus::Proposed
    }
}

/// `degrees` in [0, 360).
pub(crate) fn normal_heading(degrees: f64) -> f64 {
    let heading = degrees.rem_euclid(360.0);
    // A tiny negative angle rounds up to 360, and adding zero turns -0 into 0.
    if heading == 360.0 { 0.0 } else { heading + 0.0 }
}
