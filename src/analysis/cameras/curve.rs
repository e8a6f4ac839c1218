//! The coverage for each count of added cameras: one solve per count, and what each proves about the others.
//!
//! An answer for one count is an answer for every greater count, and a bound holds for every smaller one.

use std::cmp::Reverse;

use super::describe::percent;
use super::problem::Problem;
use super::search::{Verdict, solve};
use super::tally::{Poses, Tally};
use crate::analysis::{CurvePoint, Status};
use crate::control::Control;
use crate::cover::{Goal, Model};

/// Stands for no answer among values, and for a proof of that among bounds.
const NEVER: u64 = u64::MAX;

struct Curve {
    values: Vec<u64>,
    bounds: Vec<u64>,
    /// The poses with the least value and then the fewest cameras, under those two.
    best: Option<((u64, usize), Poses)>,
}

impl Curve {
    fn record(&mut self, tally: &Tally) {
        let (count, loss) = (tally.added().count(), tally.loss());
        let value = if loss.required == 0 { loss.weight } else { NEVER };
        self.values[count..].iter_mut().take_while(|known| **known > value).for_each(|known| *known = value);
        if self.best.as_ref().is_none_or(|(rank, _)| value < NEVER && (value, count) < *rank) {
            self.best = Some(((value, count), tally.poses().clone()));
        }
    }

    fn solve(&mut self, problem: &Problem, model: &Model, tally: &mut Tally, budget: usize, control: &Control) {
        let bound = solve(problem, model, tally, Goal::LeastBlind { budget }, control).unwrap_or(NEVER);
        self.bounds[..=budget].iter_mut().rev().take_while(|known| **known < bound).for_each(|known| *known = bound);
        self.record(tally);
    }

    /// Takes the added cameras away one by one, the least useful first, so that every count has some answer.
    fn thin_out(&mut self, tally: &mut Tally) {
        let mut added: Vec<usize> = tally.added().collect();
        added.sort_by_cached_key(|&camera| {
            let pose = tally.set(camera, None);
            let loss = tally.loss();
            tally.set(camera, pose);
            loss
        });
        for camera in added {
            tally.set(camera, None);
            self.record(tally);
        }
    }

    fn open_counts(&self) -> Vec<usize> {
        (0..self.values.len()).filter(|&count| self.bounds[count] < self.values[count]).collect()
    }
}

/// A bound for each count up to `budget`, in case its turn never comes: the best poses, as if they did not overlap.
fn first_bounds(problem: &Problem, budget: usize) -> Vec<u64> {
    let weight = |camera, pose| problem.seen(camera, pose).map(|item| problem.items.losses[item as usize].weight).sum();
    let mut best: Vec<u64> = (problem.allowed.iter().enumerate())
        .map(|(camera, poses)| poses.iter().map(|&pose| weight(camera, pose)).max().unwrap_or(0))
        .collect();
    let (own, mounts) = best.split_at_mut(problem.views.plan().cameras.len());
    mounts.sort_unstable_by_key(|&weight| Reverse(weight));
    let mut bounds = vec![own.iter().copied().fold(problem.total().weight, u64::saturating_sub)];
    (0..budget).for_each(|count| bounds.push(bounds[count].saturating_sub(mounts[count])));
    bounds
}

/// Solves for every count up to `budget`, and leaves the best answer of all in `tally`.
pub(super) fn trace(problem: &Problem, model: &Model, tally: &mut Tally, budget: usize, control: &Control) -> Verdict {
    let mut curve = Curve { values: vec![NEVER; budget + 1], bounds: first_bounds(problem, budget), best: None };
    curve.solve(problem, model, tally, budget, &control.share_of_time(if budget == 0 { 1.0 } else { 0.25 }));
    curve.thin_out(tally);
    // Easy counts leave their time to the others, and a second round spends what is then left on the hard ones.
    for _ in 0..2 {
        let open = curve.open_counts();
        for (done, &count) in open.iter().enumerate() {
            if curve.bounds[count] < curve.values[count] && !control.should_stop() {
                let share = control.silent().share_of_time(1.0 / (open.len() - done) as f64);
                curve.solve(problem, model, tally, count, &share);
            }
        }
    }
    tally.set_all(curve.best.into_iter().flat_map(|(_, poses)| poses));
    Verdict {
        bound: known(curve.bounds[budget]),
        curve: points(problem, &curve.values, &curve.bounds),
        ..Verdict::default()
    }
}

/// The curve when no count up to `budget` has an answer.
pub(super) fn impossible(problem: &Problem, budget: usize) -> Vec<CurvePoint> {
    let never = vec![NEVER; budget + 1];
    points(problem, &never, &never)
}

fn known(number: u64) -> Option<u64> {
    (number < NEVER).then_some(number)
}

fn points(problem: &Problem, values: &[u64], bounds: &[u64]) -> Vec<CurvePoint> {
    let total = problem.total().weight;
    let point = |cameras: usize| {
        let (value, lower_bound) = (known(values[cameras]), known(bounds[cameras]));
        let [percent, percent_bound] =
            [value, lower_bound].map(|blind| Some(percent(total.saturating_sub(blind?), total)));
        CurvePoint {
            cameras,
            status: Status::of_search(value, lower_bound),
            value,
            lower_bound,
            percent,
            percent_bound,
        }
    };
    (0..values.len()).map(point).collect()
}
