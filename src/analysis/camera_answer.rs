//! What `aim` and `place` return. Serialised, it is the command's JSON result.

use fixedbitset::FixedBitSet;
use serde::Serialize;

use super::Status;
use crate::plan::{Camera, Cell, Direction, Must, Plan};

/// Where the cameras stand and face, what they see, and how far that is proven best.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CameraAnswer {
    /// How far the answer is proven.
    pub status: Status,
    /// The blind weight, or for a coverage goal the cameras added. `None` if no answer meets the requirements.
    pub value: Option<u64>,
    /// No answer has a smaller value. `None` if there is proven to be no answer.
    pub lower_bound: Option<u64>,
    /// Why there is no answer, naming the cells and cameras at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The cells at fault when there is no answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at_fault: Vec<Cell>,
    /// The plan's cameras in order, then the added ones. Without a `value`, the nearest miss that was found.
    pub cameras: Vec<AimedCamera>,
    /// What `cameras` see.
    pub coverage: Coverage,
    /// What the plan's cameras see at today's headings, if any has one. Those without one see nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Coverage>,
    /// The best coverage for each count of added cameras from 0, if it was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<CurvePoint>,
}

impl CameraAnswer {
    /// The `plan` that this answers, with its cameras turned and the new ones added.
    /// [`Reading::plan_file`](crate::Reading::plan_file) saves it.
    pub fn applied_to(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        plan.cameras.extend(self.cameras.iter().filter(|aimed| aimed.added).map(|aimed| Camera::new(aimed.cell())));
        for (camera, aimed) in plan.cameras.iter_mut().zip(&self.cameras) {
            camera.heading = Some(aimed.heading);
        }
        plan
    }
}

/// One camera of an answer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AimedCamera {
    /// Its name in the plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its row.
    pub row: i32,
    /// Its column.
    pub col: i32,
    /// Its `x` and `y` in map coordinates, if the plan has an origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<[f64; 2]>,
    /// Degrees clockwise from up, in [0, 360).
    pub heading: f64,
    /// The rays of a camera with a contest type. Empty for a cone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rays: Vec<Direction>,
    /// Degrees clockwise from today's heading, in (-180, 180], if the plan gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<f64>,
    /// Whether `place` added it.
    pub added: bool,
    /// The floor cells that it sees.
    pub seen_cells: u64,
    /// The floor cells that no other camera sees.
    pub alone_cells: u64,
}

impl AimedCamera {
    /// Where it stands.
    pub fn cell(&self) -> Cell {
        Cell::new(self.row, self.col)
    }
}

/// How much of some floor is seen. Cells of weight 0 do not count, unless they are in the zone at hand.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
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
}

/// What a set of cameras sees and misses.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The whole floor.
    pub floor: Share,
    /// Each zone that has cells, in the order of the legend.
    pub zones: Vec<Zone>,
    /// The heaviest connected blind areas, at most 20, heaviest first.
    pub blind_areas: Vec<BlindArea>,
    /// Every unseen cell that counts, row by row, in runs of `[row, first column, last column]`.
    pub blind_runs: Vec<[i32; 3]>,
    /// A bit for each cell, row by row: floor of any weight that a camera sees.
    #[serde(skip)]
    pub(crate) seen: FixedBitSet,
    #[serde(skip)]
    pub(crate) cols: usize,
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

/// The cells of one floor symbol of the plan's legend.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Zone {
    /// The symbol that paints it.
    pub symbol: String,
    /// Its name in the legend.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its requirement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub must: Option<Must>,
    /// How much of it is seen.
    #[serde(flatten)]
    pub share: Share,
}

/// Unseen floor cells that count and that join side by side.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BlindArea {
    /// Its cell nearest to its centre.
    pub at: Cell,
    /// That cell in map coordinates, if the plan has an origin.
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

/// The best that was found with at most `cameras` added cameras.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The budget.
    pub cameras: usize,
    /// How far this point is proven.
    pub status: Status,
    /// The blind weight, if an answer meets the requirements.
    pub value: Option<u64>,
    /// No answer leaves less blind weight. `None` if there is proven to be no answer.
    pub lower_bound: Option<u64>,
    /// The share of the floor's weight that `value` leaves seen.
    pub percent: Option<f64>,
    /// The share that `lower_bound` leaves seen: no answer sees more.
    pub percent_bound: Option<f64>,
}
