//! Checks the answers about a building.
//!
//! An answer's polygons are its witness. Each is held against the plain rules at points in it, on its rim and around it,
//! by segment tests that share no code with the sight, the optics or the search. The figures are then measured on the
//! polygons, so no verdict rests on an estimate, and chance can hide a fault but never invent one.

mod answer;
mod course;
mod demands;
mod edges;
mod eye;
mod mounts;
mod privacy;
mod scene;
mod survey;
mod views;
mod walks;

use floorsight_building::Building;

pub(super) use self::answer::Leeway;
use self::scene::Scene;
use crate::error::{Error, ErrorKind};
use crate::plan::Plan;

fn not_a_building() -> Error {
    Error::new(ErrorKind::Verification, "the answer is not about a building")
}

/// A building, ready for checks.
pub(super) struct Premises<'a> {
    plan: &'a Plan,
    building: &'a Building,
    /// One for each floor.
    scenes: Vec<Scene<'a>>,
}

impl<'a> Premises<'a> {
    /// `None` for a grid.
    pub(super) fn of(plan: &'a Plan) -> Option<Self> {
        let building = plan.building()?;
        let scenes = building.floors.iter().map(|floor| Scene::new(floor, building.origin)).collect();
        Some(Self { plan, building, scenes })
    }
}
