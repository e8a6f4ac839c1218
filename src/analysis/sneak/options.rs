//! The options of `sneak`.

use crate::analysis::{BodySize, Place};
use crate::error::{Error, Result};
use crate::message::Hint;

/// Where the routes of [`sneak`](crate::sneak) start and end. By default they lead from the plan's people to the outside.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SneakOptions {
    pub(crate) from: Vec<Place>,
    pub(crate) to: Vec<Place>,
    pub(crate) body: BodySize,
    pub(crate) floor: Option<String>,
    pub(crate) requirement: Option<Requirement>,
}

/// What a check asks of the route from every start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Requirement {
    Seen,
    Unseen,
}

impl SneakOptions {
    /// From each of the plan's people to the outside.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a start, which gets one route, from wherever in `place` is best. The plan's people then start no route.
    #[must_use]
    pub fn from(mut self, place: impl Into<Place>) -> Self {
        self.from.push(place.into());
        self
    }

    /// Adds a place that a route may end at. The outside is then one only if it is added too.
    #[must_use]
    pub fn to(mut self, place: impl Into<Place>) -> Self {
        self.to.push(place.into());
        self
    }

    /// Makes the walker this wide: in a building a disc, and on a grid a square of whole cells, rounded down.
    ///
    /// It must fit between walls, and is watched, or at a place, if any of it is. The default is 0.5 m in a building or
    /// on a map with shapes, and else one cell.
    #[must_use]
    pub fn body(mut self, metres: f64) -> Self {
        self.body = BodySize::of(metres);
        self
    }

    /// Makes the [`Solution`](crate::Solution) fail unless every start has a route, every route is seen, and every
    /// camera has its heading. It takes the place of [`Self::require_unseen`].
    #[must_use]
    pub fn require_seen(self) -> Self {
        Self { requirement: Some(Requirement::Seen), ..self }
    }

    /// Makes the [`Solution`](crate::Solution) fail unless there are cameras, each has its heading, and every start has
    /// a route that none of them sees. It takes the place of [`Self::require_seen`].
    #[must_use]
    pub fn require_unseen(self) -> Self {
        Self { requirement: Some(Requirement::Unseen), ..self }
    }

    /// In a building, walks on the floor of this name in place of the first.
    #[must_use]
    pub fn floor(self, name: impl Into<String>) -> Self {
        Self { floor: Some(name.into()), ..self }
    }

    /// The starts and the goals, with the defaults filled in. The `people` are on a grid or `in_building`.
    pub(in crate::analysis) fn ends(&self, people: Vec<Place>, in_building: bool) -> Result<(Vec<Place>, Vec<Place>)> {
        let from = if self.from.is_empty() { people } else { self.from.clone() };
        let to = if self.to.is_empty() { vec![Place::Outside] } else { self.to.clone() };
        let (point, person) =
            if in_building { ("X,Ym", "add a [[person]]") } else { ("ROW,COL", "put an @ on the map") };
        let goal = Hint::To.set(point);
        if from.is_empty() {
            let [start, outside] = [point, "outside"].map(|place| Hint::From.set(place));
            return Err(Error::input("there is no start, since the plan has no people")
                .with_help(format!("{person}, or give {start}, or {outside} with {goal}")));
        }
        if from.contains(&Place::Outside) && to.contains(&Place::Outside) {
            return Err(Error::input("a route from the outside needs a goal inside")
                .with_help(format!("give {goal}, or a zone's name")));
        }
        Ok((from, to))
    }
}
