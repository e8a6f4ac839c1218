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
    /// The blind weight, or for a coverage goal the cameras added, or with prices their price in hundredths. `None` if
    /// no answer meets the requirements.
    pub value: Option<u64>,
    /// No answer has a smaller value. `None` if there is proven to be no answer.
    pub lower_bound: Option<u64>,
    /// Why there is no answer, naming the cells and cameras at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The cells at fault when there is no answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at_fault: Vec<Cell>,
    /// What the added cameras cost, in units of the currency, if a model has a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
    /// The plan's currency, if there is a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// A line for each model that is added, in the order of the plan, if there is a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bill: Option<Vec<BillLine>>,
    /// The plan's cameras in order, then the added ones. Without a `value`, the nearest miss that was found.
    pub cameras: Vec<AimedCamera>,
    /// What `cameras` see.
    pub coverage: Coverage,
    /// The cameras that would see into a hidden zone with the doors open, and so need a privacy mask.
    pub masks: Vec<Mask>,
    /// The doors that no camera sees, in the order of their first cells.
    pub unseen_doors: Vec<UnseenDoor>,
    /// What the plan's cameras see at today's headings, if any has one. Those without one see nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Coverage>,
    /// The best coverage for each count of added cameras, or for rising sums of money, from 0, if it was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<CurvePoint>,
}

impl CameraAnswer {
    /// The `plan` that this answers, with its cameras turned and moved and the new ones added.
    /// [`Reading::plan_file`](crate::Reading::plan_file) saves it.
    pub fn applied_to(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        let aimed = self.cameras.iter().enumerate().map(|(place, aimed)| aimed.in_plan(&plan, place));
        plan.cameras = aimed.chain(plan.cameras.iter().skip(self.cameras.len()).cloned()).collect();
        plan
    }
}

/// The added cameras of one model.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BillLine {
    /// The model's name.
    pub model: String,
    /// How many are added.
    pub count: u64,
    /// What one costs, in units of the currency.
    pub price: f64,
    /// What all of them cost.
    pub total: f64,
}

/// A camera that sees hidden floor once the doors are open.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mask {
    /// Its place among the answer's cameras, from 0.
    pub camera: usize,
    /// Its row.
    pub row: i32,
    /// Its column.
    pub col: i32,
    /// The zones that it would see into, each by its name or else its symbol, in the order of the legend.
    pub zones: Vec<String>,
    /// How many of their cells it would see.
    pub cells: u64,
}

/// A door none of whose cells a camera serves.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UnseenDoor {
    /// The name of its symbol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its cells, row by row.
    pub cells: Vec<Cell>,
    /// Its requirement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub must: Option<Must>,
}

/// One camera of an answer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AimedCamera {
    /// Its name in the plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of its model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Its row.
    pub row: i32,
    /// Its column.
    pub col: i32,
    /// Its `x` and `y` in map coordinates, if the plan has an origin.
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
    /// The rays of a camera with a contest type. Empty for a cone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rays: Vec<Direction>,
    /// Degrees clockwise from today's heading, in (-180, 180], if the plan gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<f64>,
    /// Whether `place` added it.
    pub added: bool,
    /// Where it stood in the plan, if `place` moved it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<Cell>,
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

    /// It as a camera of `plan`, if it is at `place` among the cameras of an answer.
    pub(crate) fn in_plan(&self, plan: &Plan, place: usize) -> Camera {
        let (cell, heading) = (self.cell(), Some(self.heading));
        match plan.cameras.get(place).filter(|_| !self.added) {
            Some(own) if self.moved_from.is_some() => Camera { cell, at: None, heading, ..own.clone() },
            Some(own) => Camera { heading, ..own.clone() },
            None => {
                let model = plan.models.iter().position(|model| Some(&model.name) == self.model.as_ref());
                Camera { heading, model, ..Camera::new(cell) }
            }
        }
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
}

impl Zone {
    /// Whether its requirement is met, unless it has none or a count that was cut short leaves that open.
    pub fn holds(&self) -> Option<bool> {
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

/// The best that was found with at most `cameras` added cameras, or within a `budget`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The most cameras that may be added. With a `budget`, the number that it buys.
    pub cameras: usize,
    /// The money that may be spent, in units of the currency, if that was the question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<f64>,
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
