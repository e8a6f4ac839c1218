//! The fewest optional cameras that leave at most a given blind weight.
//!
//! More budget never hurts, so a budget that is proven too small rules out all smaller ones, and
//! the answer can be bisected. A budget that is not decided within some slices is set aside, and
//! those to both sides of it are tried; the slices grow until every budget is decided.

use super::least_blind::Search;
use super::{Choice, Model, Outcome, Run, greedy};

struct Bisection<'a> {
    model: &'a Model,
    max_blind: u64,
    /// Every budget below this is proven too small.
    bound: usize,
    /// The fewest cameras found to do, or one more than there are.
    value: usize,
    choice: Choice,
}

impl Bisection<'_> {
    /// Searches `budget` for some `slices`. Returns whether it is enough, if that was decided.
    fn probe(&mut self, budget: usize, slices: u64, run: &Run) -> Option<bool> {
        let mut search = Search::new(self.model, budget, self.max_blind, &self.trimmed(budget, run), run)?;
        for _ in 0..slices {
            search.advance(run);
            if search.value().is_some() || search.bound().is_none() || run.control.should_stop() {
                break;
            }
        }
        let all = self.model.optional_count();
        if search.value().is_some() {
            self.choice = search.choice();
            self.value = self.model.used(&self.choice);
        } else if self.value > all {
            self.choice = search.choice();
        }
        if search.bound().is_none() {
            self.bound = budget + 1;
        }
        run.control.report((self.value <= all).then_some(self.value as u64), self.bound as u64);
        (search.value().is_some() || search.bound().is_none()).then(|| search.value().is_some())
    }

    /// The best choice so far if it is within `budget` once its least useful cameras go; far from
    /// the budget, a greedy start does better.
    fn trimmed(&self, budget: usize, run: &Run) -> Choice {
        let model = self.model;
        let excess = model.used(&self.choice).saturating_sub(budget);
        if 10 * excess > budget {
            return greedy::choose(model, budget, self.max_blind, run);
        }
        let mut watchers = vec![0u32; model.weights.len()];
        model.seen_items(&self.choice).for_each(|item| watchers[item] += 1);
        let mut choice = self.choice.clone();
        let mut used: Vec<usize> =
            (0..choice.len()).filter(|&camera| model.optional[camera] && choice[camera].is_some()).collect();
        used.sort_by_cached_key(|&camera| {
            model.worth(model.items_of(camera, choice[camera]).filter(|&item| watchers[item] == 1))
        });
        used[..excess].iter().for_each(|&camera| choice[camera] = None);
        choice
    }
}

pub(super) fn solve(model: &Model, max_blind: u64, run: &Run) -> Outcome {
    let all = model.optional_count();
    let choice = greedy::choose(model, all, max_blind, run);
    let mut state = Bisection { model, max_blind, bound: 0, value: all + 1, choice };
    if model.blind_weight(&state.choice).is_some_and(|blind| blind <= max_blind) {
        state.value = model.used(&state.choice);
    } else {
        state.probe(all, u64::MAX, run);
    }
    let mut slices = 1;
    while state.bound < state.value && !run.control.should_stop() {
        // The budgets from `low` to `high` were left undecided with this many slices.
        let mut undecided: Option<(usize, usize)> = None;
        while state.bound < state.value && !run.control.should_stop() {
            let budget = match undecided.filter(|&(low, high)| state.bound <= high && low < state.value) {
                // The greedy count is seldom far above the answer.
                None => state.value - (state.value - state.bound).div_ceil(2).min(state.value.div_ceil(8)),
                Some((_, high)) if high + 1 < state.value => high.midpoint(state.value),
                Some((low, _)) if state.bound < low => state.bound.midpoint(low - 1),
                Some(_) => break,
            };
            let only_one_left = state.bound + 1 == state.value;
            if state.probe(budget, if only_one_left { u64::MAX } else { slices }, run).is_none() {
                let known = undecided.filter(|&(low, high)| state.bound <= high && low < state.value);
                undecided = Some(known.map_or((budget, budget), |(low, high)| (low.min(budget), high.max(budget))));
            }
        }
        slices = 2 * slices + 3;
    }
    let reached = |count: usize| (count <= all).then_some(count as u64);
    Outcome { value: reached(state.value), bound: reached(state.bound), choice: state.choice }
}
