//! What `sneak` returns. Serialised, it is the command's JSON result.

use serde::Serialize;

use super::{AimedCamera, Coverage};
use crate::plan::Cell;

/// The least-watched route from each start.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SneakAnswer {
    /// The cell that the routes lead to, or `None` for the outside.
    pub goal: Option<Cell>,
    /// One for each start; for the plan's people, row by row.
    pub routes: Vec<SneakRoute>,
    /// The plan's cameras in order, at the headings that the routes were found for.
    pub cameras: Vec<AimedCamera>,
    /// The places in `cameras` of those that had no heading and were aimed first.
    pub aimed: Vec<usize>,
    /// What `cameras` see.
    pub coverage: Coverage,
}

/// The route with the fewest watched cells, then the least door cost, then the fewest steps.
///
/// Every optional field is `None` if the goal cannot be reached, but `start` only for the outside.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SneakRoute {
    /// Where it starts, or `None` for an intruder from the outside.
    pub start: Option<Cell>,
    /// The start, each turn and the end. An outside cell may lie beyond the grid.
    pub path: Option<Vec<Cell>>,
    /// The number of watched cells on it, the start included.
    pub watched: Option<u64>,
    /// The cost of the doors that it passes.
    pub door_cost: Option<u64>,
    /// The number of steps.
    pub steps: Option<u64>,
    /// Which camera sees it where, in the order of walking.
    pub sightings: Vec<Sighting>,
}

/// An unbroken stretch of a route that one camera sees.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sighting {
    /// The camera's place in the answer's `cameras`, from 0.
    pub camera: usize,
    /// The first cell of the stretch.
    pub from: Cell,
    /// The last cell of the stretch.
    pub to: Cell,
    /// The number of its cells.
    pub cells: u64,
}
