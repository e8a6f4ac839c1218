//! The coverage for each count of added cameras, from one search.

use super::describe::percent;
use super::problem::Problem;
use super::search::{Verdict, adopt};
use super::tally::Tally;
use crate::analysis::{CurvePoint, Status};
use crate::control::Control;
use crate::cover::{self, Figures, Goal, Model, Outcome};
use crate::error::Result;

/// Solves for every count up to `budget`, and leaves the best answer of all in `tally`.
pub(super) fn trace(
    problem: &Problem,
    model: &Model,
    tally: &mut Tally,
    budget: u64,
    control: &Control,
) -> Result<Verdict> {
    let (mut figures, choice) = cover::trace(model, &(0..=budget).collect::<Vec<_>>(), control);
    let outcome = Outcome { figures: figures[budget as usize], choice };
    let bound = adopt(problem, tally, &outcome, Goal::LeastBlind { budget }, control)?;
    // Tidying may have saved cameras, or gained some weight.
    if tally.loss().required == 0 {
        figures[tally.added().count()..].iter_mut().for_each(|figures| figures.value = Some(tally.loss().weight));
    }
    Ok(Verdict { bound, curve: points(problem, &figures)?, ..Verdict::default() })
}

/// The curve when no count up to `budget` has an answer.
pub(super) fn impossible(problem: &Problem, budget: u64) -> Result<Vec<CurvePoint>> {
    points(problem, &vec![Figures { value: None, bound: None }; budget as usize + 1])
}

fn points(problem: &Problem, figures: &[Figures]) -> Result<Vec<CurvePoint>> {
    let total = problem.total().weight;
    let point = |(cameras, &Figures { value, bound: lower_bound }): (usize, &Figures)| {
        let [percent, percent_bound] =
            [value, lower_bound].map(|blind| Some(percent(total.saturating_sub(blind?), total)));
        let status = Status::of_search(value, lower_bound)?;
        Ok(CurvePoint { cameras, status, value, lower_bound, percent, percent_bound })
    };
    figures.iter().enumerate().map(point).collect()
}
