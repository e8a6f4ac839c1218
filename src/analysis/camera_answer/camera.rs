//! A camera of an answer.

use serde::Serialize;

use crate::plan::{Camera, CameraStatus, Cell, Direction, Plan, Settings};

/// One camera of an answer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct AimedCamera {
    /// Its name in the plan. In a building an added camera gets one, such as `C07`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of its model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Whether it is there today or is to be bought.
    pub status: CameraStatus,
    /// Its place among the plan's cameras that are not to be removed, from 0, unless it is new.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan_index: Option<usize>,
    /// The name of its floor, if the building names its floors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<String>,
    /// In a building, the name of the zone that it hangs in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// Its row.
    pub row: i32,
    /// Its column.
    pub col: i32,
    /// Its `x` and `y` in map coordinates, if the plan has an origin. In a building they are exact.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// Degrees clockwise from up, in [0, 360).
    pub heading: f64,
    /// Metres above the floor, if the plan says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// The degrees that it looks down, if it has a dead zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tilt: Option<f64>,
    /// In a building, the field of view in degrees that it is set to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fov: Option<f64>,
    /// How each head is set, if it has several. `heading`, `tilt` and `fov` are then those of the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub head: Vec<Head>,
    /// The rays of a camera with a contest type. Empty for a cone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rays: Vec<Direction>,
    /// Degrees clockwise from today's heading, in (-180, 180], if the plan gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<f64>,
    /// Whether its tilt, its zoom or a head after the first is set otherwise than in the plan.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub adjusted: bool,
    /// Whether this search chose it.
    pub added: bool,
    /// Where it stood in the plan, if `place` moved it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<Cell>,
    /// The same in map coordinates, if the plan has an origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from_position: Option<[f64; 2]>,
    /// The floor cells that it sees.
    pub seen_cells: u64,
    /// The floor cells that no other camera sees.
    pub alone_cells: u64,
    /// The square metres that it sees.
    pub seen_area: f64,
    /// The square metres that no other camera sees.
    pub alone_area: f64,
    /// Whether the plan forbids turning it.
    #[serde(skip)]
    pub(crate) fixed: bool,
    /// In a design, it as the plan keeps it.
    #[serde(skip)]
    pub(crate) saved: Option<Box<Camera>>,
}

/// How one sensor of a multi-sensor camera is set.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Head {
    /// Degrees clockwise from up, in [0, 360).
    pub heading: f64,
    /// The degrees that it looks down, if its picture has a top and a bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tilt: Option<f64>,
    /// Its field of view in degrees.
    pub fov: f64,
}

impl AimedCamera {
    /// Where it stands.
    pub fn cell(&self) -> Cell {
        Cell::new(self.row, self.col)
    }

    /// It as a camera of `plan`, if it is at `place` among the cameras of an answer.
    pub(crate) fn in_plan(&self, plan: &Plan, place: usize) -> Camera {
        if let Some(saved) = &self.saved {
            return (**saved).clone();
        }
        let (cell, heading) = (self.cell(), Some(self.heading));
        match plan.cameras.get(place).filter(|_| !self.added) {
            Some(own) if self.moved_from.is_some() => Camera { cell, at: None, heading, ..own.clone() },
            Some(own) => Camera { heading, ..own.clone() },
            None => {
                let model = plan.models.iter().position(|model| Some(&model.name) == self.model.as_ref());
                let settings = Settings { fov: self.fov, ..Settings::default() };
                let usual = Camera { heading, model, settings, ..Camera::new(cell) };
                let tilt = self.tilt.filter(|_| self.tilt != plan.lens(&usual).tilt());
                Camera { settings: Settings { tilt, ..settings }, ..usual }
            }
        }
    }
}
