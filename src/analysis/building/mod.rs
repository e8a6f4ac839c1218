//! `aim` and `place` on a building: a job is made of the plan, and an answer of what the search finds.

mod answer;
mod blackout;
mod cameras;
mod coverage;
mod design;
mod faults;
mod shortfall;
pub(crate) mod walks;

use std::sync::Mutex;

use floorsight_base::lock;

#[cfg(feature = "editor")]
use floorsight_building::Survey;
use floorsight_building::search::{self, Found, Goal};

pub(super) use self::design::{Design, Leeway};
pub(super) use self::{coverage::stands_in, faults::on_floor};
use super::cameras::budgets;
use super::design::left_of;
use super::{AimOptions, CameraAnswer, PlaceOptions, Target};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::plan::{Plan, Unit};

/// The most cameras that a search is ever allowed to add, which keeps every sum of costs small.
const MOST_CAMERAS: u64 = 1_000_000;
/// The most points of a curve.
const MOST_POINTS: usize = 1000;

/// What the cameras of `plan` see as they stand. Those with no heading see nothing.
#[cfg(feature = "editor")]
pub(crate) fn survey(plan: &Plan, control: &Control) -> Result<Survey> {
    let Design { job, .. } = Design::new(plan, Leeway::Keep, Unit::Cameras)?;
    Ok(Survey::new(job.building, job.cameras.into_iter().map(|(camera, _)| camera).collect(), &control.retyped()))
}

/// Why the cameras of `plan`, which see what `survey` says, do not meet the demand at `place` on `floor`.
#[cfg(feature = "editor")]
pub(crate) fn why_unmet(plan: &Plan, survey: &Survey, floor: usize, place: usize) -> Option<String> {
    Design::new(plan, Leeway::Keep, Unit::Cameras).ok()?.unmet(survey, floor, place, false)
}

pub(super) fn aim(plan: &Plan, options: &AimOptions, control: &Control) -> Result<CameraAnswer> {
    let design = Design::to_aim(plan, options)?;
    if options.keep { design.as_it_stands(control) } else { design.solve(Goal::LeastBlind { budget: 0 }, control) }
}

pub(super) fn place(plan: &Plan, options: &PlaceOptions, control: &Control) -> Result<CameraAnswer> {
    let (design, goal) = Design::to_place(plan, options)?;
    match goal {
        Goal::LeastBlind { budget } if options.curve => design.trace(budget, control),
        _ => design.solve(goal, control),
    }
}

#[cfg(feature = "cli")]
pub(super) fn aim_lp(plan: &Plan, options: &AimOptions, control: &Control) -> Result<String> {
    search::export(&Design::to_aim(plan, options)?.job, Goal::LeastBlind { budget: 0 }, &control.retyped())
}

#[cfg(feature = "cli")]
pub(super) fn place_lp(plan: &Plan, options: &PlaceOptions, control: &Control) -> Result<String> {
    let (design, goal) = Design::to_place(plan, options)?;
    search::export(&design.job, goal, &control.retyped())
}

impl<'a> Design<'a> {
    fn to_aim(plan: &'a Plan, options: &AimOptions) -> Result<Self> {
        if !options.keep {
            return Self::new(plan, Leeway::Aim, Unit::Cameras);
        }
        let design = Self::new(plan, Leeway::Keep, Unit::Cameras)?;
        design.require_headings().map(|()| design)
    }

    fn to_place(plan: &'a Plan, options: &PlaceOptions) -> Result<(Self, Goal)> {
        let design = Self::new(plan, Leeway::Add { keep: options.keep, moves: true }, options.target.unit())?;
        let goal = match options.target {
            Target::Cameras(count) => Goal::LeastBlind { budget: (count as u64).min(MOST_CAMERAS) },
            Target::Budget(money) => {
                let dearest = design.job.models.iter().map(|model| model.cost).max().unwrap_or(0);
                let left = left_of(plan, money, design.kept_cost())?;
                Goal::LeastBlind { budget: left.min(MOST_CAMERAS * dearest) }
            }
            Target::Coverage(percent) => Goal::Cheapest { share: percent / 100.0 },
        };
        Ok((design, goal))
    }

    fn solve(&self, goal: Goal, control: &Control) -> Result<CameraAnswer> {
        let found = self.showing(goal, control, |control, show| {
            search::solve(&self.job, goal, &control.retyped(), show).inspect(|found| show(found))
        })?;
        self.answer(found, goal, control)
    }

    /// Runs `search`, and shows the layouts on the way to a caller that [listens](Control::on_layout).
    fn showing<T>(
        &self,
        goal: Goal,
        control: &Control,
        search: impl FnOnce(&Control, &(dyn Fn(&Found) + Sync)) -> T,
    ) -> T {
        let (latest, alone) = (Mutex::new(None), control.silent().threads(1));
        let latest = || lock(&latest);
        let describe = |_: &_, _| {
            let found: Found = latest().take().filter(|found: &Found| found.meets)?;
            let answer = self.answer(found, goal, &alone).ok().filter(|answer| answer.value.is_some())?;
            Some(CameraAnswer { before: None, ..answer })
        };
        control.showing(describe, |control| {
            let show = |found: &Found| {
                // The layout waits in `latest`, so the choice only wakes the listener's thread.
                control.report_choice(|| {
                    *latest() = Some(found.clone());
                    Vec::new()
                });
            };
            search(control, &show)
        })
    }

    /// The answer for `budget`, with the best for each smaller one as its curve.
    fn trace(&self, budget: u64, control: &Control) -> Result<CameraAnswer> {
        if self.unit == Unit::Cameras && budget > MOST_POINTS as u64 {
            return Err(Error::limit(format!("a curve on a building goes up to {MOST_POINTS} cameras at most")));
        }
        let budgets = budgets(self.unit, self.job.models.iter().map(|model| model.cost), budget);
        let founds = search::trace(&self.job, &budgets, &control.retyped())?;
        let last = founds.last().ok_or_else(|| Error::bug("the curve has no point"))?;
        let answer = self.answer(last.clone(), Goal::LeastBlind { budget }, control)?;
        let is_ruled_out = answer.faults.iter().any(|fault| fault.rule.rules_out());
        let points =
            budgets.iter().zip(&founds).filter(|_| !is_ruled_out).map(|(&budget, found)| self.point(budget, found));
        Ok(CameraAnswer { curve: points.collect::<Result<_>>()?, ..answer })
    }
}
