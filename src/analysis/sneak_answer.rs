//! What `sneak` returns. Serialised, it is the command's JSON result.

use fixedbitset::FixedBitSet;
use serde::Serialize;

use super::walker::{narrow_warning, walled_off_warning};
use super::{AimedCamera, Coverage, Landmark, Place, Track, Walker};
use crate::message::Message;
use crate::plan::Cell;

/// The least-watched route from each start.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SneakAnswer {
    /// The places that the routes lead to. Each takes the one that is best for it.
    pub to: Vec<Place>,
    /// The side of the walker in cells. A path follows its top left cell.
    pub body_cells: usize,
    /// One for each start; for the plan's people, row by row.
    pub routes: Vec<SneakRoute>,
    /// If the outside is a start: each outer door and opening, in the order of their first cells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub entrances: Vec<Entrance>,
    /// The first cell of each door that the walker is too wide for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub narrow_doors: Vec<Cell>,
    /// In a building, the walker and its floor. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub walker: Option<Walker>,
    /// The plan's cameras in order, at the headings that the routes were found for.
    pub cameras: Vec<AimedCamera>,
    /// The places in `cameras` of those that had no heading and were aimed first.
    pub aimed: Vec<usize>,
    /// What `cameras` see.
    pub coverage: Coverage,
    /// A bit for each cell of the grid: whether a walker on it is watched.
    #[serde(skip)]
    pub(crate) watched: FixedBitSet,
}

impl SneakAnswer {
    /// That walls alone cut a start off, and that the walker is too wide for a door. They may hold users' text.
    pub fn warnings(&self) -> Vec<Message> {
        let walled_off = self.cut_off().map(|starts| {
            walled_off_warning(
                &format!("from {starts} to {}", Place::any_of(&self.to, self.coverage.floor.units)),
                self.body_cells > 1 || self.walker.is_some(),
            )
        });
        walled_off
            .into_iter()
            .chain(narrow_warning(&self.narrow_doors, self.body_cells, self.walker.as_ref()))
            .collect()
    }

    /// That a start has no route.
    pub(crate) fn failure(&self) -> Option<String> {
        self.cut_off().map(|starts| format!("the goal cannot be reached from {starts}"))
    }

    /// The starts that have no route, in words.
    fn cut_off(&self) -> Option<String> {
        let cut_off = self.routes.iter().filter(|route| route.path.is_none());
        let mut starts = cut_off.map(|route| route.from().in_units(self.coverage.floor.units)).peekable();
        starts.peek().is_some().then(|| crate::message::some_of(starts, 1))
    }
}

/// A way in from the outside.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Entrance {
    /// Those of a door that borders on the outside, or floor that does and that joins side by side. Row by row.
    pub cells: Vec<Cell>,
    /// Whether it is a door and not an opening.
    pub door: bool,
    /// In a building, its middle, and the name of its door or its room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way_in: Option<Landmark>,
    /// The best route that comes in here and does not go out again.
    #[serde(flatten)]
    pub route: SneakRoute,
}

/// The route with the fewest watched cells, then the least door cost, then the fewest steps.
///
/// Every optional field is `None` if the goal cannot be reached, but `start` only for the outside.
#[derive(Debug, Clone, PartialEq, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct SneakRoute {
    /// Where it starts, or `None` for an intruder from the outside.
    pub start: Option<Cell>,
    /// The zone that was given as the start. `start` is then a cell of it that is best to start from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<String>,
    /// The start, each turn and the end. An outside cell may lie beyond the grid.
    pub path: Option<Vec<Cell>>,
    /// The number of its cells on which the walker is watched, the start included.
    pub watched: Option<u64>,
    /// The cost of the doors that it passes.
    pub door_cost: Option<u64>,
    /// The number of steps.
    pub steps: Option<u64>,
    /// In a building, where it starts, unless that is the outside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Landmark>,
    /// In a building, the route in metres, if there is one. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub track: Option<Track>,
    /// In a building, the metres of it on which the walker is watched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub watched_length: Option<f64>,
    /// Which camera sees it where, in the order of walking.
    pub sightings: Vec<Sighting>,
}

impl SneakRoute {
    /// The place that it was asked to start from.
    pub(crate) fn from(&self) -> Place {
        let point = self.origin.as_ref().map(|origin| Place::point(origin.at[0], origin.at[1]));
        self.zone.clone().map(Place::Zone).or(point).or(self.start.map(Place::Cell)).unwrap_or(Place::Outside)
    }
}

/// An unbroken stretch of a route that one camera sees.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    /// In a building, the stretch in metres. In JSON its keys stand beside the others.
    #[serde(flatten)]
    pub track: Option<Track>,
}
