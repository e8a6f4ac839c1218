//! The fewest doors for exactly two prisoners.
//!
//! The best routes form three branches from one meeting cell: to the outside and to each prisoner.
//! No branch costs more than the way from its end to the nearer of the other two ends, or that way
//! could replace it. So each of the three searches stops at the first other end that it reaches. The
//! two cheapest ways between ends give one answer, and only a cell that all three reached can beat it.

use super::tiles::Prison;
use super::wave::{Counts, Course, Wave};
use crate::plan::Cell;

/// The buffers for solving one case after another.
#[derive(Debug, Default)]
pub(super) struct PairSolver {
    wave: Wave,
    counts: [Counts; 3],
}

impl PairSolver {
    /// The fewest doors, or `None` if the prisoners are not two or one of them is trapped.
    pub(super) fn solve(&mut self, prison: &Prison) -> Option<u64> {
        let &[one, other] = prison.prisoners.as_slice() else { return None };
        let [from_one, from_other, from_outside] = &mut self.counts;
        let first = self.wave.spread(prison, Course::FromPrisoner(one.0, one.1), from_one)?;
        let second = self.wave.spread(prison, Course::FromPrisoner(other.0, other.1), from_other)?;
        if from_one.reached.iter().zip(&from_other.reached).all(|(one, other)| one & other == 0) {
            // Neither met the other, so both stopped outside.
            return Some(first + second);
        }
        let third = self.wave.spread(prison, Course::FromOutside, from_outside)?;
        let total = first + second + third;
        let by_two_ways = total - first.min(second).min(third);
        let digits = (u64::BITS - total.leading_zeros()) as usize;
        Some(self.best_meeting(prison, digits).min(by_two_ways))
    }

    /// The prisoners, of any number, who have no way out, row by row.
    pub(super) fn trapped(&mut self, prison: &Prison) -> Vec<Cell> {
        let counts = &mut self.counts[0];
        self.wave.spread(prison, Course::Everywhere, counts);
        let unreached = prison.prisoners.iter().filter(|&&(tile, cell)| counts.reached[tile] & cell == 0);
        let mut cells: Vec<Cell> = unreached.map(|&prisoner| prison.cell(prisoner)).collect();
        cells.sort_unstable();
        cells
    }

    /// The least sum of the three counts, less 2 on a door. Every sum has at most `digits` binary digits.
    fn best_meeting(&self, prison: &Prison, digits: usize) -> u64 {
        let mut best = u64::MAX;
        let mut sum = vec![0; digits];
        for (at, tile) in prison.tiles.iter().enumerate() {
            let common = self.counts.iter().fold(u64::MAX, |cells, counts| cells & counts.reached[at]);
            if common == 0 {
                continue;
            }
            let mut carries = [0; 2];
            for (digit, total) in sum.iter_mut().enumerate() {
                let [first, second, third] = self.counts.each_ref().map(|counts| counts.digit(digit, at));
                *total = add(add(first, second, &mut carries[0]), third, &mut carries[1]);
            }
            for (cells, counted_again) in [(common & tile.floor, 0), (common & tile.doors, 2)] {
                if cells != 0 {
                    best = best.min(least(&sum, cells) - counted_again);
                }
            }
        }
        best
    }
}

/// One binary digit of 64 additions at once.
fn add(left: u64, right: u64, carry: &mut u64) -> u64 {
    let digit = left ^ right ^ *carry;
    *carry = left & right | (left ^ right) & *carry;
    digit
}

/// The least of the numbers of `cells`, given by their binary `digits` from the lowest.
fn least(digits: &[u64], mut cells: u64) -> u64 {
    digits.iter().rev().fold(0, |number, ones| {
        let zeros = cells & !ones;
        cells = if zeros == 0 { cells } else { zeros };
        2 * number + u64::from(zeros == 0)
    })
}
