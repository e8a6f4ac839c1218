//! Checks the answers of `aim` and `place`.

use std::borrow::Cow;

use super::building::{Leeway, Premises};
use super::coverage::Watchers;
use super::layout::{check_bill, check_doors, check_masks, check_mounts, rules_hold};
use super::{require, require_equal};
use crate::analysis::{AimOptions, CameraAnswer, CurvePoint, PlaceOptions, Status, Target, hundredths};
use crate::error::Result;
use crate::plan::Plan;

/// Checks an answer of [`aim`](crate::aim): the poses, the `must` zones, the value, the status and every count.
///
/// On a grid each camera costs a walk to each cell in its range, and in a building a few thousand segment tests.
///
/// # Errors
///
/// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), naming the first thing that does not hold. An
/// answer that was stopped before all its cameras' views were counted fails too.
pub fn aim(plan: &Plan, options: &AimOptions, answer: &CameraAnswer) -> Result<()> {
    require(answer.cameras.iter().all(|camera| camera.moved_from.is_none()), || "aiming moved a camera".to_owned())?;
    check(plan, Target::Cameras(0), if options.keep { Leeway::Keep } else { Leeway::Aim }, answer)
}

/// Checks an answer of [`place`](crate::place) as [`aim`] does, and also the mounts, the goal, the bill and the curve's order.
///
/// # Errors
///
/// As for [`aim`].
pub fn place(plan: &Plan, options: &PlaceOptions, answer: &CameraAnswer) -> Result<()> {
    check(plan, options.target, Leeway::Add { keep: options.keep }, answer)?;
    let slack = slack(plan, options.target, answer);
    let or_endless = |number: Option<u64>| number.unwrap_or(u64::MAX);
    let figures = |point: &CurvePoint| [point.value, point.lower_bound].map(or_endless);
    for (count, point) in answer.curve.iter().enumerate() {
        let rises = match (options.target, point.budget) {
            (Target::Budget(most), Some(money)) => {
                money <= most + 1e-6 && (count == 0 || answer.curve[count - 1].budget < point.budget)
            }
            (target, budget) => matches!(target, Target::Cameras(_)) && budget.is_none() && point.cameras == count,
        };
        require(rises, || format!("point {count} of the curve is not for the next budget"))?;
        check_status(point.status, point.value, point.lower_bound, slack)?;
        let ([value, bound], [last_value, last_bound]) = (figures(point), figures(&answer.curve[count.max(1) - 1]));
        let is_no_worse = value <= last_value.saturating_add(slack) && bound <= last_bound.saturating_add(slack);
        require(is_no_worse, || format!("the curve gets worse at point {count}"))?;
    }
    let end = answer.curve.last().map(|point| (point.value, point.lower_bound));
    require(end.is_none_or(|end| end == (answer.value, answer.lower_bound)), || "the curve ends off the answer".into())
}

fn check(plan: &Plan, target: Target, leeway: Leeway, answer: &CameraAnswer) -> Result<()> {
    if let Some(premises) = Premises::of(plan) {
        check_status(answer.status, answer.value, answer.lower_bound, slack(plan, target, answer))?;
        return premises.check_answer(target, leeway, answer);
    }
    let plan = &*if let Leeway::Add { keep } = leeway { plan.for_adding(keep) } else { Cow::Borrowed(plan) };
    let (watchers, (cost, may_be_bought)) = check_layout(plan, leeway == Leeway::Keep, answer)?;
    let added = answer.cameras.len() - plan.cameras.len();
    match target {
        Target::Cameras(count) => {
            require(added <= count, || format!("{added} cameras were added, and {count} allowed"))?
        }
        Target::Budget(money) => require(cost <= hundredths(money), || format!("the cameras cost more than {money}"))?,
        Target::Coverage(_) => {}
    }
    let floor = answer.coverage.floor;
    let value = match target {
        Target::Cameras(_) | Target::Budget(_) => Some(floor.weight - floor.seen_weight),
        Target::Coverage(percent) => reaches(floor.seen_weight, floor.weight, percent).then_some(cost),
    };
    require_equal("the value", answer.value, value.filter(|_| may_be_bought && rules_hold(plan, &watchers)))
}

/// Checks all of `answer` that does not depend on its goal. Returns what its cameras serve, and what
/// [`check_bill`] does.
pub(super) fn check_layout<'a>(
    plan: &'a Plan,
    keep: bool,
    answer: &CameraAnswer,
) -> Result<(Watchers<'a>, (u64, bool))> {
    let watchers = Watchers::of_cameras(plan, &answer.cameras, |camera| keep || camera.fixed)?;
    watchers.check_coverage(&answer.coverage)?;
    check_before(plan, answer)?;
    check_mounts(plan, &answer.cameras)?;
    check_doors(plan, &watchers, &answer.unseen_doors)?;
    check_masks(plan, &watchers.cameras, &answer.masks)?;
    check_status(answer.status, answer.value, answer.lower_bound, 0)?;
    require_equal("whether there is a reason", answer.reason.is_some(), answer.value.is_none())?;
    Ok((watchers, check_bill(plan, answer)?))
}

/// Whether `part` is at least `percent` of `whole`, by long division against the decimal digits of `percent`.
fn reaches(part: u64, whole: u64, percent: f64) -> bool {
    if whole == 0 {
        return true;
    }
    let (whole, mut rest) = (u128::from(whole), 100 * u128::from(part));
    let decimal = percent.to_string();
    let fraction = decimal.split_once('.').map_or("", |(_, fraction)| fraction);
    for digit in [percent as u128].into_iter().chain(fraction.bytes().map(|digit| u128::from(digit - b'0'))) {
        if rest / whole != digit {
            return rest / whole > digit;
        }
        rest = rest % whole * 10;
    }
    true
}

/// How far above its bound an optimal value may be. For the blind weight of a building that is 0.1 point.
fn slack(plan: &Plan, target: Target, answer: &CameraAnswer) -> u64 {
    let is_measured = plan.is_building() && !matches!(target, Target::Coverage(_));
    if is_measured { answer.coverage.floor.weight / 1000 + 2 } else { 0 }
}

pub(super) fn check_status(status: Status, value: Option<u64>, bound: Option<u64>, slack: u64) -> Result<()> {
    let fits = match (status, value, bound) {
        (Status::Optimal, Some(value), Some(bound)) => (value.saturating_sub(slack)..=value).contains(&bound),
        (Status::Feasible, Some(value), Some(bound)) => bound < value,
        (Status::Infeasible, None, None) | (Status::Unknown, None, Some(_)) => true,
        _ => false,
    };
    require(fits, || format!("the status {status:?} contradicts the value {value:?} and the bound {bound:?}"))
}

fn check_before(plan: &Plan, answer: &CameraAnswer) -> Result<()> {
    let existing = Vec::from_iter(plan.cameras.iter().filter(|camera| !camera.is_proposed()).cloned());
    let has_heading = existing.iter().any(|camera| camera.heading.is_some());
    require_equal("whether there is a coverage before", answer.before.is_some(), has_heading)?;
    answer.before.as_ref().map_or(Ok(()), |before| Watchers::new(plan, existing).check_coverage(before))
}
