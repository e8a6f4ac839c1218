//! Runs the solver on a problem, tidies its choice, and when there is no answer finds out why.

use std::time::Duration;

use super::faults::Faults;
use super::options::{Target, most_blind};
use super::problem::Problem;
use super::survey::OVERTIME;
use super::tally::{Loss, Tally};
use super::tidy::tidy;
use super::{conflict, curve};
use crate::analysis::CurvePoint;
use crate::control::Control;
use crate::cover::{self, Goal, Model};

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
            Self::Cameras(count) => Goal::LeastBlind { budget: count.min(mounts) },
            Self::Coverage(percent) => Goal::FewestCameras { max_blind: most_blind(total.weight, percent) },
        }
    }
}

/// The value of the poses of `tally` under `goal`, if they see all that they must.
pub(super) fn value(tally: &Tally, goal: Goal) -> Option<u64> {
    let Loss { required, weight } = tally.loss();
    match goal {
        Goal::LeastBlind { .. } => (required == 0).then_some(weight),
        Goal::FewestCameras { max_blind } => {
            (required == 0 && weight <= max_blind).then(|| tally.added().count() as u64)
        }
    }
}

/// Solves `model` and leaves the tidied choice in `tally`. Returns the solver's bound.
pub(super) fn solve(problem: &Problem, model: &Model, tally: &mut Tally, goal: Goal, control: &Control) -> Option<u64> {
    let outcome = cover::solve(model, goal, control);
    tally.set_all(problem.poses(&outcome.choice));
    tidy(problem, tally, goal, &control.overtime(OVERTIME));
    outcome.bound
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
    pub(super) fn run(&self, tally: &mut Tally, with_curve: bool) -> Verdict {
        let Self { problem, goal, control, .. } = *self;
        let required = problem.required_in_sight();
        if required != problem.required() || !problem.prying.is_empty() {
            let curve = if with_curve { curve::impossible(problem, self.budget()) } else { Vec::new() };
            return Verdict { faults: self.plain_faults(tally), curve, ..Verdict::default() };
        }
        let mut verdict = match goal {
            Goal::FewestCameras { max_blind } if problem.items.unseen_weight() > max_blind => Verdict::default(),
            Goal::LeastBlind { budget } if with_curve => {
                curve::trace(problem, &problem.model(required), tally, budget, control)
            }
            _ => {
                let model = problem.model(required);
                let bound = solve(problem, &model, tally, goal, control);
                if bound == value(tally, goal) && self.may_spare_cameras(tally) && !control.should_stop() {
                    self.spare_cameras(&model, tally);
                }
                Verdict { bound, ..Verdict::default() }
            }
        };
        if verdict.bound.is_some() {
            verdict.value = value(tally, goal);
        } else {
            verdict.faults = self.joint_faults(tally);
        }
        verdict
    }

    /// Whether the budget is more than `tally` needs: some of it is unspent, or all that can be seen is seen.
    fn may_spare_cameras(&self, tally: &Tally) -> bool {
        let (Goal::LeastBlind { budget }, added @ 1..) = (self.goal, tally.added().count()) else { return false };
        value(tally, self.goal).is_some_and(|blind| added < budget || blind == self.problem.weight_out_of_sight())
    }

    /// Looks for poses that see as much as those of `tally` with fewer added cameras.
    ///
    /// Each camera may see something alone, and yet one can go once the others move or turn.
    fn spare_cameras(&self, model: &Model, tally: &mut Tally) {
        let (poses, added) = (tally.poses().clone(), tally.added().count() as u64);
        let goal = Goal::FewestCameras { max_blind: tally.loss().weight };
        solve(self.problem, model, tally, goal, &self.control.silent().work_limit(THRIFT_WORK));
        if value(tally, goal).is_none_or(|fewest| fewest >= added) {
            tally.set_all(poses);
        }
    }

    fn budget(&self) -> usize {
        match self.goal {
            Goal::LeastBlind { budget } => budget,
            Goal::FewestCameras { .. } => self.problem.views.camera_count() - self.problem.views.plan().cameras.len(),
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
        solve(self.problem, &self.problem.lenient_model(), tally, goal, &self.aftermath()).unwrap_or(0)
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
            _ => faults.add_conflict(problem, &conflict::narrow(problem, budget, &self.aftermath()), budget),
        }
        faults
    }
}
