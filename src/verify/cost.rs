//! What a check costs, so that a front end can make those that nobody has to wait for.

use std::time::Duration;

use super::can_check;
use super::sight::farthest;
use crate::analysis::{AimedCamera, CameraAnswer, EscapeAnswer, GuardAnswer, Report, SneakAnswer};
use crate::error::{Error, ErrorKind, Result};
use crate::plan::Plan;

/// About the nanoseconds that the plain rules take for a cell of the grid, a cell in a camera's range, and a step.
const GRID: f64 = 120.0;
const IN_RANGE: f64 = 40.0;
const STEP: f64 = 1.0;

/// Calls `check` on an `answer` to `plan`, if that is a building or should take no longer than is `allowed`. Its
/// failure is a fault of ours.
pub(crate) fn check_within(
    allowed: Duration,
    plan: &Plan,
    answer: &impl Checkable,
    check: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let is_quick = || answer.nanoseconds(plan).is_some_and(|needed| needed <= allowed.as_nanos() as f64);
    if !plan.is_building() && !is_quick() {
        return Ok(());
    }
    check().map_err(|error| if error.kind() == ErrorKind::Verification { Error::bug(error.message()) } else { error })
}

pub(crate) trait Checkable {
    /// About how long its check takes. `None` if it was stopped before it had a witness.
    fn nanoseconds(&self, plan: &Plan) -> Option<f64>;
}

/// The cost of finding what `cameras` see, once.
fn casting(plan: &Plan, cameras: &[AimedCamera]) -> f64 {
    let [rows, cols] = [plan.rows, plan.cols].map(|cells| cells as f64);
    let cost = |(place, aimed): (usize, &AimedCamera)| {
        let side = 2.0 * farthest(plan, &aimed.in_plan(plan, place)) + 3.0;
        let [rows, cols] = [rows, cols].map(|cells| if aimed.rays.is_empty() { cells.min(side) } else { cells });
        if aimed.rays.is_empty() { rows * cols * (IN_RANGE + STEP * rows.min(cols)) } else { (rows + cols) * IN_RANGE }
    };
    GRID * rows * cols + cameras.iter().enumerate().map(cost).sum::<f64>()
}

impl Checkable for CameraAnswer {
    fn nanoseconds(&self, plan: &Plan) -> Option<f64> {
        let before = self
            .before
            .as_ref()
            .map_or(0.0, |_| casting(plan, &self.cameras[..plan.cameras.len().min(self.cameras.len())]));
        can_check(self).then(|| casting(plan, &self.cameras) + before)
    }
}

impl Checkable for EscapeAnswer {
    fn nanoseconds(&self, plan: &Plan) -> Option<f64> {
        let steps: u64 = self.routes.iter().filter_map(|route| route.steps).sum();
        Some(GRID * (plan.grid.len() + 4 * self.routes.len()) as f64 + IN_RANGE * steps as f64)
    }
}

impl Checkable for SneakAnswer {
    fn nanoseconds(&self, plan: &Plan) -> Option<f64> {
        let searches = (1 + self.routes.len() + self.entrances.len()) * plan.grid.len();
        Some(2.0 * casting(plan, &self.cameras) + 4.0 * GRID * searches as f64)
    }
}

impl Checkable for GuardAnswer {
    fn nanoseconds(&self, plan: &Plan) -> Option<f64> {
        let searches = (1 + self.layout.cameras.len()) as f64;
        Some(2.0 * self.layout.nanoseconds(plan)? + GRID * plan.grid.len() as f64 * searches.powi(self.depth as i32))
    }
}

impl Checkable for Report {
    fn nanoseconds(&self, plan: &Plan) -> Option<f64> {
        let cameras = self.aim.iter().chain(&self.place).map(|answer| answer.nanoseconds(plan));
        let others =
            self.guard.iter().map(|it| it.nanoseconds(plan)).chain(self.escape.iter().map(|it| it.nanoseconds(plan)));
        Some(cameras.chain(others).chain(self.sneak.iter().map(|answer| answer.nanoseconds(plan))).flatten().sum())
    }
}
