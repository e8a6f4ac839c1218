//! What a search is asked, and what it finds.

use crate::{Building, Camera, Model};

/// The cameras that a building has, and those that it may get.
#[derive(Debug, Clone)]
pub struct Job<'a> {
    pub building: &'a Building,
    pub cameras: Vec<(Camera, Freedom)>,
    /// What may be added. Of two that do equally well, the first is taken.
    pub models: Vec<Model>,
}

/// What a search may do with a camera of the plan. Whatever it does costs nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Freedom {
    Fixed,
    /// It may be turned, zoomed and, unless it states a tilt, tilted.
    Turned,
    /// It may also go to a free mount.
    Moved,
}

/// What to minimise. Every `must` holds under either goal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    /// The cost of the added cameras, with this share of the weight seen. A share of 1 leaves no blind patch.
    Cheapest { share: f64 },
    /// The blind weight, with added cameras that cost at most `budget`.
    LeastBlind { budget: u64 },
}

/// The end of a search, finished or stopped.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    /// The job's cameras in order, then the added ones. Unless they meet the goal, they are the nearest miss.
    pub cameras: Vec<Camera>,
    /// What the added cameras cost.
    pub cost: u64,
    /// The weighted square metres that they leave blind.
    pub blind: f64,
    /// Whether they meet every `must` and the goal.
    pub meets: bool,
    /// No layout that meets them has a lower cost, or leaves fewer weighted square metres blind, by the goal. `None` is
    /// a proof that there is no such layout.
    pub bound: Option<f64>,
    /// What makes the goal impossible, as far as that is known.
    pub hindrances: Vec<Hindrance>,
}

/// A proven reason why no layout meets a goal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hindrance {
    /// No cameras serve this demand of this floor.
    Demand { floor: usize, demand: usize },
    /// This camera of the job looks into a zone that must be hidden, however it may be set.
    Intruder { camera: usize },
    /// No layout sees more than this share of the weight.
    Reach { share: f64 },
    /// The demands cost at least this, which is over the budget.
    Budget { cost: u64 },
}
