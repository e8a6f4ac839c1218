//! Checks the answers of `aim` and `place`.

use rustc_hash::FxHashSet;

use super::coverage::Watchers;
use super::sight::view;
use super::{require, require_equal};
use crate::analysis::{AimOptions, CameraAnswer, CurvePoint, PlaceOptions, Status, Target};
use crate::error::Result;
use crate::plan::{Cell, Kind, Must, Plan};

/// Checks an answer of [`aim`](crate::aim): the poses, the `must` zones, the value, the status and every count.
///
/// Each camera costs a walk to each cell in its range.
///
/// # Errors
///
/// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), naming the first thing that does not hold. An
/// answer that was stopped before all its cameras' views were counted fails too.
pub fn aim(plan: &Plan, options: &AimOptions, answer: &CameraAnswer) -> Result<()> {
    check(plan, Target::Cameras(0), options.keep, answer)
}

/// Checks an answer of [`place`](crate::place) as [`aim`] does, and also the mounts, the goal and the curve's order.
///
/// # Errors
///
/// As for [`aim`].
pub fn place(plan: &Plan, options: &PlaceOptions, answer: &CameraAnswer) -> Result<()> {
    check(plan, options.target, false, answer)?;
    let or_endless = |number: Option<u64>| number.unwrap_or(u64::MAX);
    let figures = |point: &CurvePoint| [point.value, point.lower_bound].map(or_endless);
    for (count, point) in answer.curve.iter().enumerate() {
        require_equal("the count of a point of the curve", point.cameras, count)?;
        check_status(point.status, point.value, point.lower_bound)?;
        let ([value, bound], [last_value, last_bound]) = (figures(point), figures(&answer.curve[count.max(1) - 1]));
        require(value <= last_value && bound <= last_bound, || format!("the curve gets worse at {count} cameras"))?;
    }
    let end = answer.curve.last().map(|point| (point.value, point.lower_bound));
    require(end.is_none_or(|end| end == (answer.value, answer.lower_bound)), || "the curve ends off the answer".into())
}

fn check(plan: &Plan, target: Target, keep: bool, answer: &CameraAnswer) -> Result<()> {
    let watchers = Watchers::of_cameras(plan, &answer.cameras, |camera| keep || camera.fixed)?;
    watchers.check_coverage(&answer.coverage)?;
    check_before(plan, answer)?;
    let added: Vec<Cell> = answer.cameras[plan.cameras.len()..].iter().map(|camera| camera.cell()).collect();
    check_mounts(plan, &added)?;
    if let Target::Cameras(count) = target {
        require(added.len() <= count, || format!("{} cameras were added, and {count} allowed", added.len()))?;
    }
    check_status(answer.status, answer.value, answer.lower_bound)?;
    require_equal("whether there is a reason", answer.reason.is_some(), answer.value.is_none())?;

    let holds = |index: usize| plan.symbol(index).must.is_none_or(|must| watchers.sees(index) == (must == Must::See));
    let floor = answer.coverage.floor;
    let value = match target {
        Target::Cameras(_) => Some(floor.weight - floor.seen_weight),
        Target::Coverage(percent) => reaches(floor.seen_weight, floor.weight, percent).then_some(added.len() as u64),
    };
    require_equal("the value", answer.value, value.filter(|_| (0..plan.grid.len()).all(holds)))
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

fn check_status(status: Status, value: Option<u64>, bound: Option<u64>) -> Result<()> {
    let fits = match (status, value, bound) {
        (Status::Optimal, Some(value), Some(bound)) => bound == value,
        (Status::Feasible, Some(value), Some(bound)) => bound < value,
        (Status::Infeasible, None, None) | (Status::Unknown, None, Some(_)) => true,
        _ => false,
    };
    require(fits, || format!("the status {status:?} contradicts the value {value:?} and the bound {bound:?}"))
}

fn check_before(plan: &Plan, answer: &CameraAnswer) -> Result<()> {
    let views: Vec<_> = plan.cameras.iter().filter_map(|camera| Some(view(plan, camera, camera.heading?))).collect();
    require_equal("whether there is a coverage before", answer.before.is_some(), !views.is_empty())?;
    answer.before.as_ref().map_or(Ok(()), |before| Watchers::new(plan, &views).check_coverage(before))
}

fn check_mounts(plan: &Plan, added: &[Cell]) -> Result<()> {
    let marked = plan.legend.iter().any(|symbol| symbol.mount);
    let mut taken: FxHashSet<Cell> = plan.cameras.iter().map(|camera| camera.cell).collect();
    for &cell in added {
        let beside_wall = cell.neighbours().iter().any(|&near| plan.kind(near) == Kind::Wall);
        let mount = plan.index(cell).is_some_and(|index| if marked { plan.symbol(index).mount } else { beside_wall });
        require(mount && taken.insert(cell), || format!("the camera at {cell} is not on a free mount"))?;
    }
    Ok(())
}
