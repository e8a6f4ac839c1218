//! The models of `aim` and `place` in the LP format.

use super::options::{AimOptions, PlaceOptions, Target};
use super::problem::CameraProblem;
use super::survey::survey;
use super::tally::Loss;
use super::{require_headings, stopped};
use crate::analysis::building;
use crate::control::Control;
use crate::error::Result;
use crate::plan::{Fleet, Plan};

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
    if plan.is_building() {
        return building::aim_lp(plan, options, control);
    }
    if options.keep {
        require_headings(plan)?;
    }
    export(plan, Fleet::default(), Target::Cameras(0), options.keep, control)
}

/// The model that [`place`](crate::place) solves, in the LP format.
///
/// # Errors
///
/// As for `place`, and if `control` stops the run before the model is built.
pub fn place_lp(plan: &Plan, options: &PlaceOptions, control: &Control) -> Result<String> {
    options.check(plan)?;
    if plan.is_building() {
        return building::place_lp(plan, options, control);
    }
    let (plan, left, _) = options.on_grid(plan)?;
    export(&plan, left.target.fleet(&plan), left.target, false, control)
}

fn export(plan: &Plan, fleet: Fleet, target: Target, keep: bool, control: &Control) -> Result<String> {
    let goal = target.goal(Loss::total(plan), &fleet);
    let (views, Some((items, _))) = survey(plan, fleet, |camera| keep || camera.fixed, control)? else {
        return Err(stopped("the model was built"));
    };
    let problem = CameraProblem::new(&views, items, target.unit());
    let value = match target {
        Target::Cameras(_) | Target::Budget(_) => "the blind weight",
        Target::Coverage(_) if plan.has_prices() => "the price of the added cameras in hundredths",
        Target::Coverage(_) => "the number of cameras added",
    };
    let makes = &views.fleet().makes;
    let name = |camera: usize, pose: usize| {
        let (cell, pose) = (views.cell(camera), problem.allowed[camera][pose]);
        let verb = if problem.is_optional(camera) { "add" } else { "aim" };
        let make =
            views.make(camera, pose).filter(|_| makes.len() > 1).map_or(String::new(), |make| format!("_m{make}"));
        format!("{verb}_{}_{}_{}{make}", cell.row, cell.col, views.heading(camera, pose))
    };
    let mut comment = format!("The value is {value}.\n{LEGEND}");
    for (number, make) in makes.iter().enumerate().filter(|_| makes.len() > 1 || views.fleet().moves()) {
        let model = make.camera.model.map_or("none", |model| &plan.models[model].name);
        let model: String = model.chars().take(60).collect();
        comment +=
            &format!("\nMake m{number} has the model {model:?}, and the plan has {} to move.", make.owners.len());
    }
    Ok(problem.strict_model().to_lp(goal, &comment, name))
}
