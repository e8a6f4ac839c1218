//! Local search with row weighting (Gao, Yao, Weise and Li, 2015).
//!
//! The columns that are chosen always cost less than the best cover. Each step drops the one that is missed least, and
//! adds the best for some row that is short. Rows that stay short grow heavier, which drives the search on. It changes
//! little of its start, so few new rows are needed to make a true layout of what it finds.

use fastrand::Rng;
use floorsight_base::sort::SortOn;

use super::cover::{Columns, ones};
use crate::Control;

/// How hard to look for a cover.
#[derive(Debug, Clone, Copy)]
pub(super) struct Aim {
    /// A dearer cover is of no use.
    pub most: u64,
    /// One that is no dearer ends the search.
    pub enough: u64,
    pub steps: usize,
}

struct State<'a> {
    columns: &'a Columns,
    /// How many more cameras each row needs, which may be negative.
    lacking: Vec<i32>,
    /// A bit for each row that needs more, and for each that has none to spare.
    short: Vec<u64>,
    tight: Vec<u64>,
    weights: Vec<u64>,
    chosen: Vec<usize>,
    cost: u64,
    /// The step at which each column was last added or dropped.
    changed: Vec<usize>,
    step: usize,
}

/// The cheapest cover that is found from `start`, in which no two columns exclude each other.
pub(super) fn search(
    columns: &Columns,
    demands: &[u8],
    start: &[usize],
    Aim { mut most, enough, steps }: Aim,
    rng: &mut Rng,
    control: &Control,
) -> Option<Vec<usize>> {
    let meeting = columns.lists().transposed(demands.len());
    let cheapest = columns.list.iter().map(|column| column.cost).filter(|&cost| cost > 0).min().unwrap_or(1);
    let mut state = State::new(columns, demands);
    start.iter().for_each(|&column| state.add(column));
    let (mut best, mut last, mut end) = (None, None, steps + 2 * demands.len());
    loop {
        while state.cost > most && (state.drop_one(last) || state.drop_one(None)) {}
        let short = state.short.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        if short == 0 {
            state.drop_spare();
            best = Some(state.chosen.clone());
            if state.cost <= enough {
                return best;
            }
            (most, end) = (state.cost - 1, end.min(state.step + steps));
            continue;
        }
        state.step += 1;
        if state.step > end || state.step.is_multiple_of(64) && best.is_some() && control.should_stop() {
            return best;
        }
        let row = ones(state.short.iter().copied()).nth(rng.usize(..short)).expect("so many rows are short");
        if most - state.cost < cheapest {
            state.drop_one(last);
        }
        last = state.best_of(&meeting[row], most, cheapest, rng);
        last.into_iter().for_each(|column| state.add(column));
        ones(state.short.iter().copied()).for_each(|row| state.weights[row] += 1);
    }
}

impl<'a> State<'a> {
    fn new(columns: &'a Columns, demands: &[u8]) -> Self {
        let mut state = Self {
            columns,
            lacking: vec![0; demands.len()],
            short: vec![0; columns.words],
            tight: vec![0; columns.words],
            weights: vec![1; demands.len()],
            chosen: Vec::new(),
            cost: 0,
            changed: vec![0; columns.list.len()],
            step: 0,
        };
        demands.iter().enumerate().for_each(|(row, &demand)| state.count(row, demand.into()));
        state
    }

    fn count(&mut self, row: usize, more: i32) {
        self.lacking[row] += more;
        for (bits, is_set) in [(&mut self.short, self.lacking[row] > 0), (&mut self.tight, self.lacking[row] >= 0)] {
            bits[row / 64] = bits[row / 64] & !(1 << (row % 64)) | u64::from(is_set) << (row % 64);
        }
    }

    /// The weight of the rows of `column` that are among `rows`.
    fn weight(&self, column: usize, rows: impl Iterator<Item = u64>) -> u64 {
        let mut sum = 0;
        for ((word, other), weights) in self.columns.bits(column).iter().zip(rows).zip(self.weights.chunks(64)) {
            let mut both = word & other;
            while both != 0 {
                sum += weights[both.trailing_zeros() as usize];
                both &= both - 1;
            }
        }
        sum
    }

    fn loss(&self, column: usize) -> u64 {
        self.weight(column, self.tight.iter().copied())
    }

    /// Adds `column` in place of those that it excludes.
    fn add(&mut self, column: usize) {
        let columns = self.columns;
        while let Some(at) = self.chosen.iter().position(|&other| columns.list[other].excludes(&columns.list[column])) {
            self.drop_at(at);
        }
        self.chosen.push(column);
        (self.cost, self.changed[column]) = (self.cost + columns.list[column].cost, self.step);
        columns.rows(column).for_each(|row| self.count(row, -1));
    }

    fn drop_at(&mut self, at: usize) {
        let (columns, column) = (self.columns, self.chosen.swap_remove(at));
        (self.cost, self.changed[column]) = (self.cost - columns.list[column].cost, self.step);
        columns.rows(column).for_each(|row| self.count(row, 1));
    }

    /// Drops the column that is missed least for its cost, if one but the `kept` has a cost.
    fn drop_one(&mut self, kept: Option<usize>) -> bool {
        let cost = |column: usize| self.columns.list[column].cost;
        let key = |column: usize| ((self.loss(column) as f64 / cost(column) as f64).to_bits(), self.changed[column]);
        let paid = self.chosen.iter().enumerate().filter(|&(_, &column)| cost(column) > 0 && Some(column) != kept);
        paid.min_by_key(|&(_, &column)| key(column)).map(|(at, _)| at).map(|at| self.drop_at(at)).is_some()
    }

    fn drop_spare(&mut self) {
        let columns = self.columns;
        self.chosen.sort_on(|&column| columns.list[column].cost);
        for at in (0..self.chosen.len()).rev() {
            if columns.list[self.chosen[at]].cost > 0 && self.loss(self.chosen[at]) == 0 {
                self.drop_at(at);
            }
        }
    }

    /// The one of `candidates` that gains the most for its cost. One that was just dropped comes last.
    fn best_of(&self, candidates: &[u32], most: u64, cheapest: u64, rng: &mut Rng) -> Option<usize> {
        let (columns, rest) = (self.columns, 2 + rng.usize(..3));
        let (mut best, mut record) = (None, (false, f64::MIN, 0));
        for (place, column) in candidates.iter().map(|&place| (place as usize, &columns.list[place as usize])) {
            let gain = self.weight(place, self.short.iter().copied()) as f64;
            let is_rested = self.changed[place] == 0 || self.changed[place] + rest <= self.step;
            let key = |gain: f64| (is_rested, gain / column.cost.max(cheapest / 2).max(1) as f64, !self.changed[place]);
            if column.cost > most || key(gain) <= record {
                continue;
            }
            let excluded = self.chosen.iter().filter(|&&other| columns.list[other].excludes(column));
            let others = || self.tight.iter().zip(columns.bits(place)).map(|(tight, own)| tight & !own);
            let loss = |&other: &usize| self.weight(other, others()) as f64 - 0.01;
            let key = key(gain - excluded.map(loss).sum::<f64>());
            if key > record && !self.chosen.contains(&place) {
                (best, record) = (Some(place), key);
            }
        }
        best
    }
}
