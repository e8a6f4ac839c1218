//! The models of `aim` and `place` in the LP format.

use super::options::{AimOptions, PlaceOptions, Target};
use super::problem::Problem;
use super::survey::survey;
use super::tally::Loss;
use super::{mounts, require_headings, stopped};
use crate::control::Control;
use crate::error::Result;
use crate::plan::Plan;

const LEGEND: &str = "\
aim_R_C_H is 1 if the camera at row R and column C faces H degrees, and add_R_C_H if one is added there.
blind_N is 1 if no camera sees the Nth group of cells, all of which the same poses see.
The variable `one` carries the weight that no pose sees. Poses that see a hidden cell are left out.";

/// The model that [`aim`](crate::aim) solves, in the LP format.
///
/// # Errors
///
/// As for `aim`, and if `control` stops the run before the model is built.
pub fn aim_lp(plan: &Plan, options: &AimOptions, control: &Control) -> Result<String> {
    if options.keep {
        require_headings(plan)?;
    }
    export(plan, Target::Cameras(0), options.keep, control)
}

/// The model that [`place`](crate::place) solves, in the LP format.
///
/// # Errors
///
/// As for `place`, and if `control` stops the run before the model is built.
pub fn place_lp(plan: &Plan, options: &PlaceOptions, control: &Control) -> Result<String> {
    options.check()?;
    export(plan, options.target, false, control)
}

fn export(plan: &Plan, target: Target, keep: bool, control: &Control) -> Result<String> {
    let mounts = mounts(plan, target);
    let (views, Some((items, _))) = survey(plan, &mounts, |camera| keep || camera.fixed, control)? else {
        return Err(stopped("the model was built"));
    };
    let problem = Problem::new(&views, items);
    let value = match target {
        Target::Cameras(_) => "the blind weight",
        Target::Coverage(_) => "the number of cameras added",
    };
    let name = |camera: usize, pose: usize| {
        let (cell, heading) = (views.cell(camera), views.heading(camera, problem.allowed[camera][pose]));
        let verb = if problem.is_mount(camera) { "add" } else { "aim" };
        format!("{verb}_{}_{}_{heading}", cell.row, cell.col)
    };
    let (goal, comment) = (target.goal(Loss::total(plan), mounts.len()), format!("The value is {value}.\n{LEGEND}"));
    Ok(problem.strict_model().to_lp(goal, &comment, name))
}
