//! What `aim` and `place` return. Serialised, it is the command's JSON result.

mod camera;
mod coverage;

use serde::Serialize;

pub use self::camera::{AimedCamera, Head};
pub use self::coverage::{BlindArea, Coverage, Share, TaskView, Zone};
use super::{CameraFault, Changes, Quote, Status, Wiring};
use crate::plan::{Cell, Must, Plan};

/// Where the cameras stand and face, what they see, and how far that is proven best.
///
/// In a building, areas are true and weights are in weighted square decimetres. Rows and columns are those of its grid
/// view, and a count of cells is an area, rounded to whole cells.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CameraAnswer {
    /// How far the answer is proven.
    pub status: Status,
    /// The blind weight, or for a coverage goal the proposed cameras, or with prices their price in hundredths. `None`
    /// if no answer meets the requirements.
    pub value: Option<u64>,
    /// No answer has a smaller value. `None` if there is proven to be no answer.
    pub lower_bound: Option<u64>,
    /// Why there is no answer, naming the places and cameras at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The cells at fault when there is no answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub at_fault: Vec<Cell>,
    /// What the proposed cameras cost, in units of the currency, if a model has a price and all of them are for sale.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<f64>,
    /// The plan's currency, if a model has a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub currency: Option<String>,
    /// A line for each model that is proposed, in the order of the plan, if there is a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Vec<BillLine>"))]
    pub bill: Option<Vec<BillLine>>,
    /// The price of the whole job with margin and tax, if a model has a price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quote: Option<Quote>,
    /// The cables, the hubs and the storage, if the plan has a hub or a camera has a bit rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wiring: Option<Wiring>,
    /// The rules that single cameras break.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<CameraFault>,
    /// How it differs from an earlier design, if it was [held against](crate::Solution::against) one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub changes: Option<Changes>,
    /// The plan's cameras that stay, in order, then the added ones. Without a `value`, the nearest miss that was found.
    pub cameras: Vec<AimedCamera>,
    /// What `cameras` see.
    pub coverage: Coverage,
    /// The cameras that would see into a hidden zone with the doors open, and so need a privacy mask.
    pub masks: Vec<Mask>,
    /// In a building, what those masks black out of what `coverage` counts as seen, if they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blackout: Option<Blackout>,
    /// The doors that no camera sees, in the order of their first cells.
    pub unseen_doors: Vec<UnseenDoor>,
    /// What the existing cameras see at today's headings, if any has one. Those without one see nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Coverage>,
    /// The best coverage for each count of added cameras, or for rising sums of money, from 0, if it was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<CurvePoint>,
}

impl CameraAnswer {
    /// An answer with no bill yet, and with nothing that is optional.
    pub(super) fn new(
        status: Status,
        [value, lower_bound]: [Option<u64>; 2],
        cameras: Vec<AimedCamera>,
        coverage: Coverage,
    ) -> Self {
        let (reason, at_fault, price, currency, bill, quote, wiring, faults, changes) = Default::default();
        let (masks, blackout, unseen_doors, before, curve) = Default::default();
        Self {
            status,
            value,
            lower_bound,
            reason,
            at_fault,
            price,
            currency,
            bill,
            quote,
            wiring,
            faults,
            changes,
            cameras,
            coverage,
            masks,
            blackout,
            unseen_doors,
            before,
            curve,
        }
    }

    /// The `plan` that this answers, with its cameras turned and moved and the new ones added.
    /// [`Reading::plan_file`](crate::Reading::plan_file) saves it.
    pub fn applied_to(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        let aimed = self.cameras.iter().enumerate().map(|(place, aimed)| aimed.in_plan(&plan, place));
        // On a grid, a search that was stopped may not have reached every camera.
        let reached = if plan.is_building() || plan.has_proposal() { plan.cameras.len() } else { self.cameras.len() };
        plan.cameras = aimed.chain(plan.cameras.iter().skip(reached).cloned()).collect();
        plan
    }
}

/// The proposed cameras of one model.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BillLine {
    /// The model's name.
    pub model: String,
    /// How many are proposed.
    pub count: u64,
    /// What one costs with its installation, in units of the currency.
    pub price: f64,
    /// The part of that price which is for the installation, if the model has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub install: Option<f64>,
    /// What all of them cost.
    pub total: f64,
}

/// A camera that sees hidden floor once the doors are open.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    /// On a grid, how many of their cells it would see.
    pub cells: u64,
    /// In a building, the parts of its pictures to black out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<MaskPart>,
}

/// A rectangle of a picture that shows a private zone.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MaskPart {
    /// The head whose picture it is, from 0.
    pub head: usize,
    /// The zone's name.
    pub zone: String,
    /// Its left, top, right and bottom, as shares of the picture's width and height from its top left corner.
    pub part: [f64; 4],
}

/// What is seen only through a mask. A mask also blacks out whoever stands before or behind the private zone.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Blackout {
    /// The square metres of such ground that has weight.
    pub area: f64,
    /// The share of the floor's weight that is seen once the masks are set.
    pub percent: f64,
    /// The zones and doors that must be seen, and that are then no longer seen as asked.
    pub zones: Vec<String>,
    /// Their places among the zones, and after those the doors, of the coverage.
    #[serde(skip)]
    pub(crate) places: Vec<usize>,
}

/// A door none of whose cells a camera serves, or in a building one with no served ground in front of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct UnseenDoor {
    /// The name of its symbol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its cells, row by row. In a building, the one at its middle.
    pub cells: Vec<Cell>,
    /// Its requirement.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub must: Option<Must>,
    /// The name of its floor, if the building names its floors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor: Option<String>,
    /// In a building, its two ends in map coordinates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<[[f64; 2]; 2]>,
    /// In a building, the names of the rooms beside it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<String>,
}

/// The best that was found with at most `cameras` added cameras, or within a `budget`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
