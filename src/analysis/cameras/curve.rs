//! The coverage for each count of added cameras, or for rising sums of money, from one search.

use super::describe::percent;
use super::finding::{CameraVerdict, adopt};
use super::problem::CameraProblem;
use super::tally::Tally;
use crate::analysis::{CurvePoint, Status};
use crate::control::Control;
use crate::cover::{self, Curve, Figures, Goal, Model, Outcome};
use crate::error::Result;
use crate::plan::{Unit, money};

/// The most steps of a curve of money.
const MOST_STEPS: u64 = 40;

fn budgets_of(problem: &CameraProblem, budget: u64) -> Vec<u64> {
    budgets(problem.unit, problem.views.fleet().makes.iter().filter_map(|make| make.price).map(u64::from), budget)
}

/// The budgets of the points, from 0 to `budget`, where the models have these `prices`.
pub(in crate::analysis) fn budgets(unit: Unit, prices: impl Iterator<Item = u64>, budget: u64) -> Vec<u64> {
    let step = match (unit, prices.filter(|&price| price > 0).min()) {
        (Unit::Money, Some(lowest)) => lowest * (budget / lowest).div_ceil(MOST_STEPS).max(1),
        _ => 1,
    };
    (0..budget.div_ceil(step)).map(|steps| steps * step).chain([budget]).collect()
}

/// Solves for the budgets up to `budget`, and leaves the best answer of all in `tally`.
pub(super) fn trace(
    problem: &CameraProblem,
    model: &Model,
    tally: &mut Tally,
    budget: u64,
    control: &Control,
) -> Result<CameraVerdict> {
    let budgets = budgets_of(problem, budget);
    let Curve { mut figures, mut added, choice } = cover::curve(model, &budgets, &control.retyped());
    let outcome = Outcome { figures: figures[budgets.len() - 1], choice };
    let bound = adopt(problem, tally, &outcome, Goal::LeastBlind { budget }, control)?;
    // Tidying may have saved cameras, or gained some weight.
    if tally.loss().required == 0 {
        let cost = tally.cost(problem.unit);
        let first = budgets.partition_point(|&budget| budget < cost);
        figures[first..].iter_mut().for_each(|figures| figures.value = Some(tally.loss().weight));
        added[first..].fill(tally.cost(Unit::Cameras) as usize);
    }
    Ok(CameraVerdict { bound, curve: points(problem, &budgets, &figures, &added)?, ..CameraVerdict::default() })
}

/// The curve when no budget up to `budget` has an answer.
pub(super) fn impossible(problem: &CameraProblem, budget: u64) -> Result<Vec<CurvePoint>> {
    let budgets = budgets_of(problem, budget);
    points(problem, &budgets, &vec![Figures { value: None, bound: None }; budgets.len()], &vec![0; budgets.len()])
}

fn points(problem: &CameraProblem, budgets: &[u64], figures: &[Figures], added: &[usize]) -> Result<Vec<CurvePoint>> {
    let total = problem.total().weight;
    let point = |((&budget, &Figures { value, bound: lower_bound }), &added): ((&u64, &Figures), &usize)| {
        let [percent, percent_bound] =
            [value, lower_bound].map(|blind| Some(percent(total.saturating_sub(blind?), total)));
        let (cameras, budget) = match problem.unit {
            Unit::Cameras => (budget as usize, None),
            Unit::Money => (value.map_or(0, |_| added), Some(money(budget))),
        };
        let status = Status::of_search(value, lower_bound)?;
        Ok(CurvePoint { cameras, budget, status, value, lower_bound, percent, percent_bound })
    };
    budgets.iter().zip(figures).zip(added).map(point).collect()
}
