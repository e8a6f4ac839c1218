//! The options of `guard`.

use crate::analysis::{BodySize, Place, SneakOptions};
use crate::error::{Error, Result};

/// The most cameras that a walk can be asked to be seen by.
const MAX_DEPTH: usize = 3;

/// Which walks [`guard`](crate::guard) is to see, and how often.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct GuardOptions {
    pub(crate) from: Vec<Place>,
    pub(crate) to: Vec<Place>,
    pub(crate) depth: usize,
    pub(crate) body: BodySize,
    pub(crate) floor: Option<String>,
    pub(crate) keep: bool,
}

impl GuardOptions {
    /// Sees every walk from the outside to `goal`.
    pub fn new(goal: impl Into<Place>) -> Self {
        Self { from: Vec::new(), to: vec![goal.into()], depth: 1, body: BodySize::default(), floor: None, keep: false }
    }

    /// Adds a place that a walk may start at. The outside is then one only if it is added too.
    pub fn from(mut self, place: impl Into<Place>) -> Self {
        self.from.push(place.into());
        self
    }

    /// Adds another place that a walk may end at.
    pub fn to(mut self, place: impl Into<Place>) -> Self {
        self.to.push(place.into());
        self
    }

    /// Has every walk seen by this many different cameras, from 1 to 3, so that all but one of them may fail.
    pub fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// As [`SneakOptions::body`](crate::SneakOptions::body).
    pub fn body(self, metres: f64) -> Self {
        Self { body: BodySize::of(metres), ..self }
    }

    /// In a building, walks on the floor of this name in place of the first.
    pub fn floor(self, name: impl Into<String>) -> Self {
        Self { floor: Some(name.into()), ..self }
    }

    /// As [`PlaceOptions::keep`](crate::PlaceOptions::keep).
    pub fn keep(self, keep: bool) -> Self {
        Self { keep, ..self }
    }

    pub(crate) fn starts(&self) -> Vec<Place> {
        if self.from.is_empty() { vec![Place::Outside] } else { self.from.clone() }
    }

    /// The least-watched routes between the same places.
    pub(crate) fn as_sneak(&self) -> SneakOptions {
        SneakOptions {
            from: self.starts(),
            to: self.to.clone(),
            body: self.body,
            floor: self.floor.clone(),
            requirement: None,
        }
    }

    pub(in crate::analysis) fn check(&self) -> Result<()> {
        if !(1..=MAX_DEPTH).contains(&self.depth) {
            return Err(Error::input(format!("the depth must be from 1 to {MAX_DEPTH}, not {}", self.depth)));
        }
        match self.starts().into_iter().find(|start| self.to.contains(start)) {
            Some(both) => Err(Error::input(format!("{both} is both a start and a goal"))),
            None => Ok(()),
        }
    }
}
