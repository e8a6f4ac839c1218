//! What `guard` returns. Serialised, it is the command's JSON result.

use fixedbitset::FixedBitSet;
use serde::Serialize;

use super::walker::{narrow_warning, walled_off_warning};
use super::{CameraAnswer, Place, Track, Walker};
use crate::message::Message;
use crate::plan::Cell;

/// Cameras that see every walk between two places, and how far they are proven the cheapest.
///
/// A walk is its start, each turn and its end, for the walker's top left cell. An outside cell may lie beyond the grid.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct GuardAnswer {
    /// The cameras, the status, and the value and bound as for a coverage goal of [`place`](crate::place). In JSON its
    /// keys stand beside the others. [`CameraAnswer::applied_to`] makes a plan of it.
    #[serde(flatten)]
    pub layout: CameraAnswer,
    /// Where a walk may start.
    pub from: Vec<Place>,
    /// Where it may end.
    pub to: Vec<Place>,
    /// How many different cameras must see each walk.
    pub depth: usize,
    /// The side of the walker in cells.
    pub body_cells: usize,
    /// For each of the cameras, a shortest walk that is unseen if that one fails, or `None` if there is none. Empty
    /// without a value.
    pub if_fails: Vec<Option<Vec<Cell>>>,
    /// Why there is no answer: a walk that no choice of cameras sees often enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<Vec<Cell>>,
    /// Why there is no answer though each walk can be seen by itself: walks that cannot all be seen often enough at
    /// once while the `must` zones hold.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflict: Vec<Vec<Cell>>,
    /// Whether walls alone allow no walk. That is usually a fault of the plan.
    pub walled_off: bool,
    /// The first cell of each door that the walker is too wide for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub narrow_doors: Vec<Cell>,
    /// In a building, the walker and its floor. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub walker: Option<Walker>,
    /// In a building, `if_fails` in metres.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub if_fails_tracks: Vec<Option<Track>>,
    /// In a building, `walk` or `conflict` in metres.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unseen_tracks: Vec<Track>,
    /// A bit for each cell of the grid: floor that a camera watches, and that is in neither place.
    #[serde(skip)]
    pub(crate) barrier: FixedBitSet,
}

impl GuardAnswer {
    /// That walls alone allow no walk, and that the walker is too wide for a door. They may hold users' text.
    pub fn warnings(&self) -> Vec<Message> {
        let walled_off =
            self.walled_off.then(|| walled_off_warning(&self.ends(), self.body_cells > 1 || self.walker.is_some()));
        walled_off
            .into_iter()
            .chain(narrow_warning(&self.narrow_doors, self.body_cells, self.walker.as_ref()))
            .collect()
    }

    /// As in `from the outside to "pharmacy"`.
    pub(crate) fn ends(&self) -> String {
        let [from, to] = [&self.from, &self.to].map(|places| Place::any_of(places, self.layout.coverage.floor.units));
        format!("from {from} to {to}")
    }
}
