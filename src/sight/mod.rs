//! The cells that a pose sees.
//!
//! Each position is cast once, into sectors that no pose divides. A pose is then a few runs of sectors.

mod caster;
mod dial;
mod optics;
mod rig;
mod shadowcast;
mod views;

pub(crate) use optics::Rule;
pub(crate) use views::Views;

use crate::control::Control;
use crate::plan::{Camera, Cell, Plan};

/// At least the number of poses that `camera` has when it is free to turn.
pub(crate) fn most_poses(plan: &Plan, camera: &Camera) -> u64 {
    camera.ray_type.map_or_else(|| dial::step_count(plan.lens(camera)).saturating_add(1), |rays| rays.turns() as u64)
}

/// What `cameras` see under `rule`. Each has one pose, number 0, at its heading.
pub(crate) fn cast<'a>(plan: &'a Plan, cameras: &[Camera], rule: Rule, control: &Control) -> Views<'a> {
    let mut views = Views::new(plan, rule);
    cameras.iter().for_each(|camera| views.add(camera, true));
    views.cast_rest(control);
    views
}

/// The cells that count under `rule` for `camera` at `heading`, row by row.
pub(crate) fn cells_under(plan: &Plan, camera: &Camera, heading: f64, rule: Rule) -> Vec<Cell> {
    let views = cast(plan, &[Camera { heading: Some(heading), ..camera.clone() }], rule, &Control::new());
    let mut indices: Vec<usize> = views.seen(0, 0).collect();
    indices.sort_unstable();
    indices.into_iter().map(|index| plan.cell(index)).collect()
}

/// The floor cells, of any weight, that `camera` serves at `heading`, row by row.
#[cfg(feature = "render")]
pub(crate) fn seen_cells(plan: &Plan, camera: &Camera, heading: f64) -> Vec<Cell> {
    cells_under(plan, camera, heading, Rule::ServeFloor)
}

#[cfg(test)]
mod tests;
