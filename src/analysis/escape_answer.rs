//! What `escape` returns. Serialised, it is the command's JSON result.

use serde::Serialize;

use super::{EscapeSummary, Landmark, Status, Track, Walker};
use crate::plan::Cell;

/// The doors to open, each person's way out, and how far that is proven best.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct EscapeAnswer {
    /// How far the answer is proven. `Infeasible` if every room is sealed, or if someone is trapped; the rest then holds
    /// for everyone else.
    pub status: Status,
    /// The cost of `doors`.
    pub value: u64,
    /// No set of doors that frees the same people costs less.
    pub lower_bound: u64,
    /// Who is trapped, or that no room has a way out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Every door that a route passes, free ones too.
    pub doors: Vec<OpenedDoor>,
    /// One for each person, row by row.
    pub routes: Vec<EscapeRoute>,
    /// When every room is to be cleared, the first cell of each room that has no way out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sealed_rooms: Vec<Cell>,
    /// In a building, a point of each of those rooms.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sealed: Vec<Landmark>,
    /// In a building, the walker and its floor. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub walker: Option<Walker>,
    #[serde(skip)]
    pub(crate) summary: EscapeSummary,
}

/// A door that a route passes.
#[derive(Debug, Clone, PartialEq, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OpenedDoor {
    /// The name of its symbol in the legend.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Its cells, row by row.
    pub cells: Vec<Cell>,
    /// What opening it costs.
    pub cost: u64,
    /// How many people pass it.
    pub people: usize,
    /// In a building, its two ends as x and y in metres.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<[[f64; 2]; 2]>,
    /// In a building, the names of the rooms beside it, with "outside" for the outside.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<String>,
}

/// One person's shortest way out through the opened doors.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct EscapeRoute {
    /// Where the person stands.
    pub start: Cell,
    /// The start, each turn, and the first outside cell, which may lie beyond the grid. `None` if trapped.
    pub path: Option<Vec<Cell>>,
    /// The number of steps. `None` if trapped.
    pub steps: Option<u64>,
    /// In a building, where the person stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Landmark>,
    /// In a building, the route in metres, if there is one. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub track: Option<Track>,
}
