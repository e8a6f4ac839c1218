//! From the solver's outcome to tidied poses, and what is known about them.

use super::faults::Faults;
use super::problem::CameraProblem;
use super::tally::{Loss, Tally};
use super::tidy::tidy;
use crate::analysis::{CurvePoint, Status};
use crate::control::Control;
use crate::control::reserves::OVERTIME;
use crate::cover::{self, Goal, Model, Outcome};
use crate::error::{Error, Result};
use crate::plan::Unit;

/// What is known about the poses that a search leaves in its tally.
#[derive(Debug, Clone, Default)]
pub(super) struct CameraVerdict {
    /// Their value, if they meet the requirements.
    pub(super) value: Option<u64>,
    /// No answer has a smaller value. `None` if there is proven to be no answer.
    pub(super) bound: Option<u64>,
    pub(super) faults: Faults,
    pub(super) curve: Vec<CurvePoint>,
}

/// The value of the poses of `tally` under `goal`, if they see all that they must.
pub(super) fn value(tally: &Tally, goal: Goal, unit: Unit) -> Option<u64> {
    let Loss { required, weight } = tally.loss();
    match goal {
        Goal::LeastBlind { .. } => (required == 0).then_some(weight),
        Goal::Cheapest { max_blind } => (required == 0 && weight <= max_blind).then(|| tally.cost(unit)),
    }
}

/// Leaves the choice of `outcome` in `tally`, tidied, and returns its bound. Fails unless the cells recount to its value.
pub(super) fn adopt(
    problem: &CameraProblem,
    tally: &mut Tally,
    outcome: &Outcome,
    goal: Goal,
    control: &Control,
) -> Result<Option<u64>> {
    tally.set_all(problem.poses(&outcome.choice));
    let (claimed, counted) = (outcome.figures.value, value(tally, goal, problem.unit));
    if claimed != counted {
        return Err(Error::bug(format!("the solver's value is {claimed:?}, but its cameras count to {counted:?}")));
    }
    Status::of_search(counted, outcome.figures.bound)?;
    tidy(problem, tally, goal, &control.overtime(OVERTIME));
    Ok(outcome.figures.bound)
}

/// Solves a `model` that asks less than the plan does, and leaves the tidied choice in `tally`. Returns its bound.
pub(super) fn approach(
    problem: &CameraProblem,
    model: &Model,
    tally: &mut Tally,
    goal: Goal,
    control: &Control,
) -> Option<u64> {
    let outcome = cover::solve(model, goal, None, &control.retyped());
    tally.set_all(problem.poses(&outcome.choice));
    tidy(problem, tally, goal, &control.overtime(OVERTIME));
    outcome.figures.bound
}
