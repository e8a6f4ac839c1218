//! `aim` and `place`: survey what can be seen, merge cells into items, solve, tidy and describe.

mod areas;
mod candidates;
mod classes;
mod conflict;
mod curve;
mod describe;
#[cfg(feature = "cli")]
mod export;
mod extras;
mod faults;
mod finding;
mod items;
mod lenses;
mod options;
mod problem;
mod roles;
mod search;
mod shortfall;
mod size;
#[cfg(feature = "editor")]
mod standing;
mod survey;
mod tally;
#[cfg(test)]
mod tests;
mod tidy;
mod watch;

use std::time::Duration;

use floorsight_base::Instant;

pub(super) use areas::{MOST_AREAS, as_runs};
pub(super) use candidates::Candidates;
pub(super) use curve::budgets;
pub(super) use describe::{blind_cells, in_tenths, percent, turn};
#[cfg(feature = "cli")]
pub use export::{aim_lp, place_lp};
pub(crate) use extras::bill;
pub(super) use faults::{Faults, MOST_NAMED, list};
pub(super) use lenses::too_vague;
pub use options::{AimOptions, PlaceOptions};
pub(crate) use options::{Target, hundredths};
#[cfg(feature = "editor")]
pub(crate) use standing::Standing;
pub(super) use watch::Watch;

use self::faults::name_camera;
use self::finding::CameraVerdict;
use self::problem::CameraProblem;
use self::search::CameraSearch;
use self::survey::{cast_all, survey};
use self::tally::{Loss, Tally};
use super::{AimedCamera, CameraAnswer, Coverage, Status, building};
use crate::control::Control;
use crate::cover::Goal;
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Fleet, Plan, Unit, money};
use crate::sight::{Rule, Views};

/// Finds the headings of the plan's cameras that leave the least blind weight while the `must` zones hold.
///
/// No camera is turned for nothing. A run that `control` stops returns its best answer with a proven bound.
/// Preparing takes time in line with the cells that the cameras see; the proof can take exponential time.
///
/// # Errors
///
/// If the model would pass the memory limit, if a camera that is to be kept has no heading, or if a density is
/// asked of one that has neither `pixels` nor `detect`.
///
/// # Examples
///
/// ```
/// use floorsight::{AimOptions, Control, Direction, ReadOptions, Status};
///
/// let plan = floorsight::read(b"2 4\n0 1 0 0\n0 0 0 6\n", &ReadOptions::new())?.plans.remove(0);
/// let answer = floorsight::aim(&plan, &AimOptions::new(), &Control::new())?;
/// assert_eq!((answer.status, answer.value), (Status::Optimal, Some(4)));
/// assert_eq!(answer.cameras[0].rays, [Direction::Right]);
/// # Ok::<(), floorsight::Error>(())
/// ```
pub fn aim(plan: &Plan, options: &AimOptions, control: &Control) -> Result<CameraAnswer> {
    if plan.is_building() {
        return building::aim(plan, options, control);
    }
    if !options.keep {
        return answer(plan, Fleet::default(), &PlaceOptions::cameras(0), control);
    }
    require_headings(plan)?;
    let views = held_views(plan, Rule::Serve, &control.share_of_time(SURVEY_SHARE))?;
    let (mut tally, before) = today(&views, Loss::total(plan));
    let mut verdict = as_they_stand(&mut tally, Goal::LeastBlind { budget: 0 }, Unit::Cameras);
    if views.cast_count() == views.camera_count() {
        verdict.bound = verdict.value;
        verdict.faults = Faults::of_poses(&tally);
    }
    let coverage = before.clone().filter(|_| !plan.has_proposal()).unwrap_or_else(|| tally.coverage());
    conclude(&views, verdict, (tally.cameras(), coverage), before, control)
}

/// Adds cameras on free mounts and aims them together with the plan's own, which turn unless they are fixed.
///
/// It chooses among the models that have a price, and moves the cameras that are `movable`. No camera is added or
/// moved that helps nothing. It chooses the proposed cameras anew, but for those that are fixed or
/// [kept](PlaceOptions::keep). In all else it is like [`aim`].
///
/// # Errors
///
/// If the model would pass the memory limit, the coverage is not a percentage, a coverage comes with a curve, or a
/// budget comes without prices.
///
/// # Examples
///
/// ```
/// use floorsight::{Control, PlaceOptions, ReadOptions};
///
/// let text = "version = 1\nmap = '''\n#######\n#..#..#\n#######\n'''\n";
/// let plan = floorsight::read(text.as_bytes(), &ReadOptions::new())?.plans.remove(0);
/// let one = floorsight::place(&plan, &PlaceOptions::cameras(1), &Control::new())?;
/// assert_eq!(one.coverage.floor.percent, 50.0);
/// let all = floorsight::place(&plan, &PlaceOptions::coverage(100.0), &Control::new())?;
/// assert_eq!(all.value, Some(2));
/// # Ok::<(), floorsight::Error>(())
/// ```
pub fn place(plan: &Plan, options: &PlaceOptions, control: &Control) -> Result<CameraAnswer> {
    options.check(plan)?;
    if plan.is_building() {
        return building::place(plan, options, control);
    }
    let (plan, left, kept) = options.on_grid(plan)?;
    let mut found = answer(&plan, left.target.fleet(&plan), &left, control)?;
    for budget in found.curve.iter_mut().filter_map(|point| point.budget.as_mut()) {
        *budget = money(hundredths(*budget) + kept);
    }
    Ok(if matches!(options.target, Target::Coverage(_)) { found.with_kept(kept) } else { found })
}

/// The share of the time that casting may take, since counting what was cast takes the rest.
const SURVEY_SHARE: f64 = 0.7;

fn answer(plan: &Plan, fleet: Fleet, options: &PlaceOptions, control: &Control) -> Result<CameraAnswer> {
    let started = Instant::now();
    let (target, total) = (options.target, Loss::total(plan));
    let goal = target.goal(total, &fleet);
    let (views, items) = survey(plan, fleet, |camera| camera.fixed, &control.share_of_time(SURVEY_SHARE))?;
    let (mut tally, before) = today(&views, total);
    let mut verdict = match items {
        Some((items, spare)) => {
            let problem = CameraProblem::new(&views, items, target.unit());
            // Tidying, describing and printing go over the same cells as the steps so far, but for the empty mounts.
            let own = (plan.grid.len() + views.work_of(plan.cameras.len())) as f64;
            let reserve = started.elapsed().mul_f64(own / (plan.grid.len() + views.work()) as f64);
            let control = &control.leaving(reserve.min(Duration::from_secs(5))).memory_limit(spare);
            CameraSearch { problem: &problem, target, goal, control }.run(&mut tally, options.curve)?
        }
        None => as_they_stand(&mut tally, goal, target.unit()),
    };
    if verdict.bound.is_none() && target != Target::Cameras(0) {
        verdict.faults.advise_on_mounts();
    }
    conclude(&views, verdict, tally.describe(control), before, control)
}

/// The views of the plan's cameras at today's headings, as far as they are cast when `control` stops it.
fn held_views<'a>(plan: &'a Plan, rule: Rule, control: &Control) -> Result<Views<'a>> {
    lenses::check(plan, &Fleet::default())?;
    let mut views = Views::of(plan, Fleet::default(), rule, |_| true);
    cast_all(&mut views, control)?;
    Ok(views)
}

/// The error of a run that has nothing to show unless it ends. `goal` is as in "the model was built".
pub(super) fn stopped(goal: &str) -> Error {
    Error::limit(format!("stopped before {goal}")).with_help(format!("raise {}", Hint::TimeLimit.named()))
}

fn require_headings(plan: &Plan) -> Result<()> {
    let missing = (0..plan.cameras.len()).filter(|&place| plan.cameras[place].heading.is_none());
    require_no_unaimed(missing.map(|place| name_camera(plan, place)).collect())
}

/// Fails if any camera is named as `missing` the heading that it is to keep.
pub(super) fn require_no_unaimed(missing: Vec<String>) -> Result<()> {
    if missing.is_empty() {
        return Ok(());
    }
    let who = list(missing.iter().cloned());
    let verb = if missing.len() == 1 { "has" } else { "have" };
    Err(Error::input(format!("{who} {verb} no heading to keep"))
        .with_help(format!("give every camera a heading, or leave out {} to have them aimed", Hint::Keep.named())))
}

/// The cameras at today's headings, with those that have none switched off, and what the existing ones see if any has one.
fn today<'a>(views: &'a Views<'a>, total: Loss) -> (Tally<'a>, Option<Coverage>) {
    let mut tally = Tally::new(views, total);
    let is_there = |camera: usize| views.plan().cameras.get(camera).is_some_and(|own| !own.is_proposed());
    tally.set_all((0..views.camera_count()).map(|camera| views.today(camera).filter(|_| is_there(camera))));
    let before = tally.poses().iter().any(Option::is_some).then(|| tally.coverage());
    tally.set_all((0..views.camera_count()).map(|camera| views.today(camera)));
    (tally, before)
}

/// The verdict without a search: the plan's cameras stay as they are, and those without a heading face up.
fn as_they_stand(tally: &mut Tally, goal: Goal, unit: Unit) -> CameraVerdict {
    let (views, own) = (tally.views, tally.views.plan().cameras.len());
    tally.set_all((0..own).map(|camera| views.today(camera).or(Some(0))));
    let mut verdict = CameraVerdict { bound: Some(0), ..CameraVerdict::default() };
    if views.cast_count() < own {
        let done = views.cast_count();
        verdict.faults.add(format!("stopped with the views of only {done} of {own} cameras counted"), []);
    } else if Faults::of_poses(tally).is_empty() {
        verdict.value = finding::value(tally, goal, unit);
    }
    verdict
}

fn conclude(
    views: &Views,
    verdict: CameraVerdict,
    (cameras, coverage): (Vec<AimedCamera>, Coverage),
    before: Option<Coverage>,
    control: &Control,
) -> Result<CameraAnswer> {
    let CameraVerdict { value, bound: lower_bound, mut faults, curve } = verdict;
    let status = Status::of_search(value, lower_bound)?;
    if status == Status::Unknown && faults.is_empty() {
        faults.add("stopped before any answer that meets the requirements was found".to_owned(), []);
    }
    let (reason, at_fault) = faults.into_parts();
    let plan = views.plan();
    // A camera that there was no time to cast counts as seeing nothing.
    let (masks, unseen_doors) =
        extras::masks_and_doors(plan, &cameras[..cameras.len().min(views.cast_count())], control);
    let answer = CameraAnswer::new(status, [value, lower_bound], cameras, coverage);
    Ok(CameraAnswer { reason, at_fault, masks, unseen_doors, before, curve, ..answer }.priced(plan))
}
