//! The cells that a pose sees.
//!
//! Each position is cast once, into sectors that no pose divides. A pose is then a few runs of sectors.

mod caster;
mod dial;
mod shadowcast;
mod views;

pub(crate) use views::Views;

use crate::plan::{Camera, Plan};

/// At least the number of poses that `camera` has when it is free to turn.
pub(crate) fn most_poses(plan: &Plan, camera: &Camera) -> u64 {
    camera.ray_type.map_or_else(|| dial::step_count(plan.lens(camera)).saturating_add(1), |rays| rays.turns() as u64)
}

/// The floor cells, of any weight, that `camera` sees at `heading`, row by row.
pub(crate) fn seen_cells(plan: &Plan, camera: &Camera, heading: f64) -> Vec<crate::plan::Cell> {
    let mut views = Views::new(plan);
    views.add(&Camera { heading: Some(heading), name: None, ..*camera }, true);
    views.cast_more(&crate::control::Control::new());
    let mut indices: Vec<usize> = views.seen(0, 0).collect();
    indices.sort_unstable();
    indices.into_iter().map(|index| plan.cell(index)).collect()
}

#[cfg(test)]
mod tests;
