//! The sums that some prices can add up to.
//!
//! Prices such as 199.90 and 349 have no useful common divisor, and yet a few cameras can cost only a few sums. A
//! budget may be rounded down to one, and a bound up. Large sums lie close together, so only the first are listed.

use std::collections::BTreeSet;

const MOST_LISTED: usize = 2048;

/// Every sum up to the last one here, rising from 0. Beyond it, any sum counts as possible.
pub(super) struct PriceSums(Vec<u64>);

impl PriceSums {
    /// For sums of any number of `prices`, of which those above `dearest` do not matter.
    pub(super) fn new(prices: impl Iterator<Item = u32>, dearest: u64) -> Self {
        let mut last = 0;
        let prices =
            BTreeSet::from_iter(prices.filter(|&price| price != std::mem::replace(&mut last, price) && price > 0));
        let (mut sums, mut waiting) = (Vec::new(), BTreeSet::from([0]));
        while let Some(sum) = waiting.pop_first().filter(|&sum| sum <= dearest && sums.len() < MOST_LISTED) {
            sums.push(sum);
            waiting.extend(prices.iter().filter(|_| !prices.contains(&1)).map(|&price| sum + u64::from(price)));
        }
        Self(sums)
    }

    /// No possible sum lies above this and at or below `sum`.
    pub(super) fn round_down(&self, sum: u64) -> u64 {
        let above = self.0.partition_point(|&listed| listed <= sum);
        if above < self.0.len() { self.0[above - 1] } else { sum }
    }

    /// No possible sum lies at or above `sum` and below this.
    pub(super) fn round_up(&self, sum: u64) -> u64 {
        self.0.get(self.0.partition_point(|&listed| listed < sum)).copied().unwrap_or(sum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_reaches_the_nearest_sum_that_the_prices_make() {
        crate::testing::trials(200, |rng| {
            let prices: Vec<u32> = (0..rng.usize(1..5)).map(|_| rng.u32(1..40)).collect();
            let mut possible = vec![true];
            for sum in 1..=200u32 {
                possible.push(prices.iter().any(|&price| price <= sum && possible[(sum - price) as usize]));
            }
            let price_sums = PriceSums::new(prices.iter().copied().chain([0]), 200);
            for sum in 0..150 {
                let is_possible = |sum: &u64| possible[*sum as usize];
                assert_eq!(Some(price_sums.round_down(sum)), (0..=sum).rfind(is_possible));
                assert_eq!(Some(price_sums.round_up(sum)), (sum..).find(is_possible));
            }
        });
    }
}
