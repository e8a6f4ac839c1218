//! Runs the solver on a problem, tidies its choice, and when there is no answer finds out why.

use super::faults::Faults;
use super::finding::{CameraVerdict, adopt, approach, value};
use super::options::{Target, hundredths, most_blind};
use super::problem::CameraProblem;
use super::tally::{Loss, Tally};
use super::tidy::tidy;
use super::{conflict, curve};
use crate::control::Control;
use crate::control::reserves::{AFTERMATH_TIME, OVERTIME};
use crate::cover::{self, Choice, Goal};
use crate::error::Result;
use crate::plan::{Fleet, Unit};

/// The polls that the solver gets to match a proven answer for less: a fraction of a second.
const THRIFT_WORK: u64 = 3000;

impl Target {
    /// The solver's goal on a floor whose whole weight is that of `total`.
    pub(super) fn goal(self, total: Loss, fleet: &Fleet) -> Goal {
        let within = |budget: u64| Goal::LeastBlind { budget: budget.min(fleet.most_cost(self.unit())) };
        match self {
            Self::Cameras(count) => within(count as u64),
            Self::Budget(money) => within(hundredths(money)),
            Self::Coverage(percent) => Goal::Cheapest { max_blind: most_blind(total.weight, percent) },
        }
    }
}

/// One question about one problem.
pub(super) struct CameraSearch<'a> {
    pub(super) problem: &'a CameraProblem<'a>,
    pub(super) target: Target,
    pub(super) goal: Goal,
    pub(super) control: &'a Control,
}

impl CameraSearch<'_> {
    /// Leaves the best answer in `tally`, or else the nearest miss.
    pub(super) fn run(&self, tally: &mut Tally, with_curve: bool) -> Result<CameraVerdict> {
        let Self { problem, goal, control, .. } = *self;
        let required = problem.demands_in_sight();
        if required != problem.items.demands || !problem.prying.is_empty() {
            let curve = if with_curve { curve::impossible(problem, self.budget())? } else { Vec::new() };
            return Ok(CameraVerdict { faults: self.plain_faults(tally), curve, ..CameraVerdict::default() });
        }
        let mut verdict = match goal {
            Goal::Cheapest { max_blind } if problem.items.unseen_weight() > max_blind => CameraVerdict::default(),
            Goal::LeastBlind { budget } if with_curve => {
                self.watched(|control| curve::trace(problem, &problem.model(required), tally, budget, control))?
            }
            _ => {
                let model = problem.model(required);
                let outcome = self.watched(|control| {
                    let outcome = cover::solve(&model, goal, None, &control.retyped());
                    control.report_choice(|| outcome.choice.clone());
                    outcome
                });
                let bound = adopt(problem, tally, &outcome, goal, control)?;
                if bound == self.value(tally) && self.may_save(tally) && !control.should_stop() {
                    self.save(tally);
                }
                CameraVerdict { bound, ..CameraVerdict::default() }
            }
        };
        if verdict.bound.is_some() {
            verdict.value = self.value(tally);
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
            let value = self.value(tally)?;
            let verdict =
                CameraVerdict { value: Some(value), bound: Some(bound.min(value)), ..CameraVerdict::default() };
            super::conclude(tally.views, verdict, tally.describe(&alone), None, &alone).ok()
        };
        self.control.showing(describe, solve)
    }

    /// Whether the same may be seen for less: models differ in price, some of the budget is unspent, or all that can
    /// be seen is seen.
    fn may_save(&self, tally: &Tally) -> bool {
        let (Goal::LeastBlind { budget }, spent @ 1..) = (self.goal, tally.cost(self.problem.unit)) else {
            return false;
        };
        let has_choice = tally.views.fleet().makes.len() > 1;
        self.value(tally)
            .is_some_and(|blind| has_choice || spent < budget || blind == self.problem.weight_out_of_sight())
    }

    /// Looks for poses that see as much as those of `tally` for less money.
    ///
    /// Each camera may see something alone, and yet one can go once the others move or turn.
    fn save(&self, tally: &mut Tally) {
        let (problem, old, loss, cost) = (self.problem, tally.poses().clone(), tally.loss(), tally.cost(Unit::Money));
        let (model, goal) =
            (problem.model_in(Unit::Money, problem.items.demands.clone()), Goal::Cheapest { max_blind: loss.weight });
        let control = self.control.silent().work_limit(THRIFT_WORK);
        let outcome = cover::solve(&model, goal, Some(&problem.choice(&old)), &control.retyped());
        if outcome.figures.value.is_some_and(|value| value < cost) {
            tally.set_all(problem.poses(&outcome.choice));
            tidy(problem, tally, goal, &control.overtime(OVERTIME));
            if tally.loss() > loss || tally.cost(problem.unit) > self.budget() {
                tally.set_all(old);
            }
        }
    }

    fn value(&self, tally: &Tally) -> Option<u64> {
        value(tally, self.goal, self.problem.unit)
    }

    fn budget(&self) -> u64 {
        match self.goal {
            Goal::LeastBlind { budget } => budget,
            Goal::Cheapest { .. } => self.problem.views.fleet().most_cost(self.problem.unit),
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
        // One that may move need not have stayed in the nearest miss.
        free.iter()
            .filter(|&&camera| !tally.is_at_home(camera))
            .for_each(|&camera| faults.add_homeless(tally.views, camera));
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
