//! Random choices that are the same for a seed on every platform: a stream with fixed values, and
//! nothing but 64-bit whole numbers on top of it.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

#[derive(Debug)]
pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub(super) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number below `bound`, or 0 if there is none.
    pub(super) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub(super) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(super) fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` of the numbers below `total`, taken from the `liked` ones as far as those go.
    pub(super) fn sample(&mut self, total: usize, count: usize, liked: impl Fn(usize) -> bool) -> Vec<usize> {
        let liked_total = (0..total).filter(|&number| liked(number)).count();
        let from_liked = count.min(liked_total);
        // For the others and for the liked: how many are still to come, and how many of those to take.
        let mut pools = [(total - liked_total, count - from_liked), (liked_total, from_liked)];
        let is_taken = |&number: &usize| {
            let (left, wanted) = &mut pools[usize::from(liked(number))];
            let taken = *wanted > 0 && self.below(*left) < *wanted;
            *left -= 1;
            *wanted -= usize::from(taken);
            taken
        };
        (0..total).filter(is_taken).collect()
    }
}
