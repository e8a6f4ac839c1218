//! What the cameras of an answer see and miss.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use floorsight_building::Survey;
use serde::Serialize;

use crate::plan::{Cell, Must, Task, Units};

/// How much of some floor is seen. Cells of weight 0 do not count, unless they are in the zone at hand.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Share {
    /// The cells that count.
    pub cells: u64,
    /// Those of them that are seen.
    pub seen_cells: u64,
    /// Their area in square metres.
    pub area: f64,
    /// The area seen in square metres.
    pub seen_area: f64,
    /// Their weight.
    pub weight: u64,
    /// The weight seen.
    pub seen_weight: u64,
    /// The weight seen in percent, or for a zone without weight the cells seen. 100 if nothing counts.
    pub percent: f64,
    /// Whether the run was stopped before every camera's view was counted. At least this much is then seen.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// Whether it was measured on the geometry of a building, so that its cells mean little.
    #[serde(skip)]
    pub(crate) is_of_building: bool,
    /// What people are told its areas in.
    #[serde(skip)]
    pub(crate) units: Units,
}

/// What a set of cameras sees and misses.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Coverage {
    /// The whole floor.
    pub floor: Share,
    /// Each zone that has cells, in the order of the legend. In a building, every zone, floor by floor.
    pub zones: Vec<Zone>,
    /// In a building, the ground in front of each door that must be seen, floor by floor.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<Zone>,
    /// The heaviest connected blind areas, at most 20, heaviest first.
    pub blind_areas: Vec<BlindArea>,
    /// Every unseen cell that counts, row by row, in runs of `[row, first column, last column]`.
    pub blind_runs: Vec<[i32; 3]>,
    /// A bit for each cell, row by row: floor of any weight that a camera sees.
    #[serde(skip)]
    pub(crate) seen: FixedBitSet,
    #[serde(skip)]
    pub(crate) cols: usize,
    /// In a building, the polygons that all this was measured on. Its cameras are those of the answer.
    #[serde(skip)]
    pub(crate) survey: Option<Arc<Survey>>,
}

impl Coverage {
    /// Whether `cell` is floor, of any weight, that a camera sees.
    pub fn sees(&self, cell: Cell) -> bool {
        match (usize::try_from(cell.row), usize::try_from(cell.col)) {
            (Ok(row), Ok(col)) if col < self.cols => {
                self.seen.contains(row.saturating_mul(self.cols).saturating_add(col))
            }
            _ => false,
        }
    }
}

/// The cells of one floor symbol of the plan's legend, or a zone of a building.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Zone {
    /// The symbol that paints it.
    pub symbol: String,
    /// Its name in the legend.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of its floor, if the building names its floors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<String>,
    /// Its requirement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub must: Option<Must>,
    /// What a camera must be able to tell there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<Task>,
    /// In a building, whether its requirement is met.
    #[serde(rename = "holds", skip_serializing_if = "Option::is_none")]
    pub(crate) verdict: Option<bool>,
    /// How much of it is seen.
    #[serde(flatten)]
    pub share: Share,
    /// The pixels per metre that it asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub density: Option<f64>,
    /// If it asks for any: the least that one of its seen cells gets from its best camera, rounded down to a tenth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_density: Option<f64>,
    /// The different cameras that each cell asks for, if more than one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub views: Option<u32>,
    /// If it asks for more than one: the fewest that one of its cells gets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_views: Option<u32>,
    /// If one camera must serve all of it: the sharpest that does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen_by: Option<TaskView>,
}

/// How one camera sees a zone. Each figure is the worst over the zone.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TaskView {
    /// Its place among the answer's cameras, from 0.
    pub camera: usize,
    /// Metres along the floor.
    pub distance: f64,
    /// The degrees between the zone's facing and the way to the camera, if it has a facing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<f64>,
    /// The degrees that the camera looks down.
    pub down: f64,
    /// Pixels per metre, rounded down to a tenth. 0 if the camera states no resolution.
    pub density: f64,
}

impl Zone {
    /// Whether its requirement is met, unless it has none or a count that was cut short leaves that open.
    pub fn holds(&self) -> Option<bool> {
        if self.verdict.is_some() {
            return self.verdict;
        }
        let (holds, is_final) = match self.must? {
            Must::See => (self.share.seen_cells == self.share.cells && self.least_views >= self.views, true),
            Must::Hide => (self.share.seen_cells == 0, false),
            Must::Mask => (true, false),
        };
        (!self.share.partial || holds == is_final).then_some(holds)
    }
}

/// Unseen floor cells that count and that join side by side.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BlindArea {
    /// The name of its floor, if the building names its floors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<String>,
    /// In a building, the name of the zone that its `position` is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// Its cell nearest to its centre.
    pub at: Cell,
    /// That cell in map coordinates, if the plan has an origin. In a building, a point well inside it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// The top left and bottom right cells of the least rectangle around it.
    pub bounds: [Cell; 2],
    /// The number of its cells.
    pub cells: u64,
    /// Its area in square metres.
    pub area: f64,
    /// Its weight.
    pub weight: u64,
}
