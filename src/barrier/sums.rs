//! The sums that prices can make. A bound between two of them rises to the greater.

use std::collections::BTreeSet;

/// The most sums that are listed. Beyond them a bound stays as it is.
const MOST_SUMS: usize = 1 << 16;

pub(super) struct Sums {
    prices: BTreeSet<u64>,
    /// The least sums that are not below the last bound, and how many were passed.
    next: BTreeSet<u64>,
    passed: usize,
}

impl Sums {
    pub(super) fn new(prices: impl Iterator<Item = u32>) -> Self {
        let mut distinct = BTreeSet::new();
        prices.filter(|&price| price > 0).for_each(|price| _ = distinct.insert(price.into()));
        Self { prices: distinct, next: BTreeSet::from([0]), passed: 0 }
    }

    /// A number from `bound` to the least sum that reaches it and all bounds before it.
    pub(super) fn round_up(&mut self, bound: u64) -> u64 {
        while let Some(&least) = self.next.first().filter(|&&least| least < bound && self.passed < MOST_SUMS) {
            self.next.pop_first();
            self.next.extend(self.prices.iter().map(|price| least + price));
            self.passed += self.prices.len();
        }
        self.next.first().map_or(bound, |&least| least.max(bound))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_rises_to_the_next_sum_of_prices() {
        let mut sums = Sums::new([500, 0, 700, 500].into_iter());
        assert_eq!(
            [0, 1, 500, 501, 1001, 1201, 1501].map(|bound| sums.round_up(bound)),
            [0, 500, 500, 700, 1200, 1400, 1700]
        );
    }
}
