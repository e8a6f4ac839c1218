//! Runs the solver on a problem, tidies its choice, and when there is no answer finds out why.

use std::time::Duration;

use super::faults::Faults;
use super::options::{Target, most_blind};
use super::problem::Problem;
use super::survey::OVERTIME;
use super::tally::{Loss, Tally};
use super::tidy::tidy;
use super::{conflict, curve};
use crate::analysis::{CameraAnswer, CurvePoint, Status};
use crate::control::Control;
use crate::cover::{self, Choice, Goal, Model, Outcome};
use crate::error::{Error, Result};

/// Once it is proven that there is no answer, each step of saying why gets this long at most.
const AFTERMATH_TIME: Duration = Duration::from_secs(2);

/// The polls that the solver gets to match a proven answer with fewer cameras: a fraction of a second.
const THRIFT_WORK: u64 = 3000;

/// What is known about the poses that a search leaves in its tally.
#[derive(Debug, Clone, Default)]
pub(super) struct Verdict {
    /// Their value, if they meet the requirements.
    pub(super) value: Option<u64>,
    /// No answer has a smaller value. `None` if there is proven to be no answer.
    pub(super) bound: Option<u64>,
    pub(super) faults: Faults,
    pub(super) curve: Vec<CurvePoint>,
}

impl Target {
    /// The solver's goal on a floor whose whole weight is that of `total`.
    pub(super) fn goal(self, total: Loss, mounts: usize) -> Goal {
        match self {
            Self::Cameras(count) => Goal::LeastBlind { budget: count.min(mounts) as u64 },
            Self::Coverage(percent) => Goal::Cheapest { max_blind: most_blind(total.weight, percent) },
        }
    }
}

/// The value of the poses of `tally` under `goal`, if they see all that they must.
pub(super) fn value(tally: &Tally, goal: Goal) -> Option<u64> {
    let Loss { required, weight } = tally.loss();
    match goal {
        Goal::LeastBlind { .. } => (required == 0).then_some(weight),
        Goal::Cheapest { max_blind } => (required == 0 && weight <= max_blind).then(|| tally.added().count() as u64),
    }
}

/// Leaves the choice of `outcome` in `tally`, tidied, and returns its bound. Fails unless the cells recount to its value.
pub(super) fn adopt(
    problem: &Problem,
    tally: &mut Tally,
    outcome: &Outcome,
    goal: Goal,
    control: &Control,
) -> Result<Option<u64>> {
    tally.set_all(problem.poses(&outcome.choice));
    let (claimed, counted) = (outcome.figures.value, value(tally, goal));
    if claimed != counted {
        return Err(Error::bug(format!("the solver's value is {claimed:?}, but its cameras count to {counted:?}")));
    }
    Status::of_search(counted, outcome.figures.bound)?;
    tidy(problem, tally, goal, &control.overtime(OVERTIME));
    Ok(outcome.figures.bound)
}

/// Solves a `model` that asks less than the plan does, and leaves the tidied choice in `tally`. Returns its bound.
pub(super) fn approach(
    problem: &Problem,
    model: &Model,
    tally: &mut Tally,
    goal: Goal,
    control: &Control,
) -> Option<u64> {
    let outcome = cover::solve(model, goal, None, control);
    tally.set_all(problem.poses(&outcome.choice));
    tidy(problem, tally, goal, &control.overtime(OVERTIME));
    outcome.figures.bound
}

impl Control {
    /// Calls `listener` with the best layout and bound so far, as they improve while [`aim`](crate::aim) or
    /// [`place`](crate::place) searches.
    ///
    /// The calls come from a thread of their own, at most ten a second, and end before the search returns. Each
    /// layout meets the requirements, but is not yet tidied, and has no `before` and no `curve`.
    ///
    /// ```
    /// use floorsight::{Control, PlaceOptions, ReadOptions};
    ///
    /// let plan = floorsight::read(b"#....#\n", &ReadOptions::new())?.plans.remove(0);
    /// let (sender, layouts) = std::sync::mpsc::channel();
    /// let control = Control::new().on_layout(move |layout| _ = sender.send(layout.clone()));
    /// let answer = floorsight::place(&plan, &PlaceOptions::cameras(1), &control)?;
    /// assert!(layouts.try_recv().is_ok_and(|first| first.value >= answer.value));
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    #[must_use]
    pub fn on_layout(self, listener: impl Fn(&CameraAnswer) + Send + Sync + 'static) -> Self {
        self.on_answer(listener)
    }
}

/// One question about one problem.
pub(super) struct Search<'a> {
    pub(super) problem: &'a Problem<'a>,
    pub(super) target: Target,
    pub(super) goal: Goal,
    pub(super) control: &'a Control,
}

impl Search<'_> {
    /// Leaves the best answer in `tally`, or else the nearest miss.
    pub(super) fn run(&self, tally: &mut Tally, with_curve: bool) -> Result<Verdict> {
        let Self { problem, goal, control, .. } = *self;
        let required = problem.required_in_sight();
        if required != problem.required() || !problem.prying.is_empty() {
            let curve = if with_curve { curve::impossible(problem, self.budget())? } else { Vec::new() };
            return Ok(Verdict { faults: self.plain_faults(tally), curve, ..Verdict::default() });
        }
        let mut verdict = match goal {
            Goal::Cheapest { max_blind } if problem.items.unseen_weight() > max_blind => Verdict::default(),
            Goal::LeastBlind { budget } if with_curve => {
                self.watched(|control| curve::trace(problem, &problem.model(required), tally, budget, control))?
            }
            _ => {
                let model = problem.model(required);
                let outcome = self.watched(|control| {
                    let outcome = cover::solve(&model, goal, None, control);
                    control.report_choice(|| outcome.choice.clone());
                    outcome
                });
                let bound = adopt(problem, tally, &outcome, goal, control)?;
                if bound == value(tally, goal) && self.may_spare_cameras(tally) && !control.should_stop() {
                    self.spare_cameras(&model, tally)?;
                }
                Verdict { bound, ..Verdict::default() }
            }
        };
        if verdict.bound.is_some() {
            verdict.value = value(tally, goal);
        } else {
            verdict.faults = self.joint_faults(tally);
        }
        Ok(verdict)
    }

    /// Runs `solve`, and shows its layouts to a caller that [listens](Control::on_layout).
    fn watched<T>(&self, solve: impl FnOnce(&Control) -> T) -> T {
        let (mut kept, alone) = (None, self.control.silent().threads(1));
        let describe = |choice: &Choice, bound: u64| {
            let tally =
                kept.get_or_insert_with(|| Tally::new(self.problem.views, Loss::total(self.problem.views.plan())));
            tally.set_all(self.problem.poses(choice));
            let value = value(tally, self.goal)?;
            let verdict = Verdict { value: Some(value), bound: Some(bound.min(value)), ..Verdict::default() };
            super::conclude(verdict, tally.describe(&alone), None).ok()
        };
        self.control.showing(describe, solve)
    }

    /// Whether the budget is more than `tally` needs: some of it is unspent, or all that can be seen is seen.
    fn may_spare_cameras(&self, tally: &Tally) -> bool {
        let (Goal::LeastBlind { budget }, added @ 1..) = (self.goal, tally.added().count() as u64) else {
            return false;
        };
        value(tally, self.goal).is_some_and(|blind| added < budget || blind == self.problem.weight_out_of_sight())
    }

    /// Looks for poses that see as much as those of `tally` with fewer added cameras.
    ///
    /// Each camera may see something alone, and yet one can go once the others move or turn.
    fn spare_cameras(&self, model: &Model, tally: &mut Tally) -> Result<()> {
        let (goal, start) = (Goal::Cheapest { max_blind: tally.loss().weight }, self.problem.choice(tally.poses()));
        let control = self.control.silent().work_limit(THRIFT_WORK);
        let outcome = cover::solve(model, goal, Some(&start), &control);
        if outcome.figures.value < value(tally, goal) {
            adopt(self.problem, tally, &outcome, goal, &control)?;
        }
        Ok(())
    }

    fn budget(&self) -> u64 {
        match self.goal {
            Goal::LeastBlind { budget } => budget,
            Goal::Cheapest { .. } => {
                (self.problem.views.camera_count() - self.problem.views.plan().cameras.len()) as u64
            }
        }
    }

    fn aftermath(&self) -> Control {
        self.control.silent().at_most(AFTERMATH_TIME)
    }

    /// Leaves in `tally` the poses that miss the fewest required cells, and then the least weight.
    ///
    /// Returns a bound on the blind weight of all choices that see every required cell.
    fn nearest_miss(&self, tally: &mut Tally) -> u64 {
        let goal = Goal::LeastBlind { budget: self.budget() };
        approach(self.problem, &self.problem.lenient_model(), tally, goal, &self.aftermath()).unwrap_or(0)
    }

    /// The cameras that cannot look away, and the cells that are out of all sight.
    fn plain_faults(&self, tally: &mut Tally) -> Faults {
        self.nearest_miss(tally);
        let mut faults = Faults::default();
        let (held, free): (Vec<_>, Vec<_>) =
            self.problem.prying.iter().partition(|&&camera| tally.views.plan().cameras[camera].fixed);
        faults.add_exposed(tally, held, ", at a fixed heading");
        faults.add_exposed(tally, free, ", and no heading avoids all hidden cells");
        faults.add_out_of_sight(self.problem);
        faults
    }

    /// Why the goal is proven impossible, though every required cell can be seen by itself.
    fn joint_faults(&self, tally: &mut Tally) -> Faults {
        let (problem, budget, mut faults) = (self.problem, self.budget(), Faults::default());
        let bound = self.nearest_miss(tally);
        match self.target {
            Target::Coverage(percent) if tally.loss().required == 0 => {
                faults.add_out_of_reach(problem, tally, percent, bound);
            }
            // Only a bound above all weight proves that a required cell is always missed.
            Target::Coverage(percent) if bound <= problem.total().weight => {
                faults.add(format!("{percent}% coverage is out of reach while the `must` zones hold"), []);
            }
            _ => faults.add_conflict(problem, &conflict::narrow(problem, budget, &self.aftermath()), budget as usize),
        }
        faults
    }
}
