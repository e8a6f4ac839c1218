//! What it costs a layout that cameras come whole.
//!
//! The relaxation spends a budget to the last cent on the model that is the best value. A layout leaves some of it
//! unspent, or takes other models. It lies above the line by the rate times what is unspent, plus the reduced cost of
//! each pose, which is no less than the least at that price. The least of this over all mixes is a small knapsack.

use super::core::Fixed;

/// The knapsack is solved by trying every mix, if there are no more prices and mixes than this.
const MOST_PRICES: usize = 8;
const MOST_MIXES: u64 = 1000;

/// How far above a line every layout within a budget lies. By default, nothing is known.
#[derive(Default)]
pub(super) struct KnapsackGap {
    pub(super) least: Fixed,
    /// For each price, the same for a layout that has a pose of it, beside that pose's reduced cost.
    by_price: Vec<(u64, Option<Fixed>)>,
}

impl KnapsackGap {
    /// For `poses` with their prices and their reduced costs at `rate`.
    pub(super) fn new(poses: impl Iterator<Item = (u32, u64)>, rate: u64, budget: u64) -> Self {
        // Each price, and the most of its money that a pose makes good.
        let mut kinds: Vec<(u64, Fixed)> = Vec::new();
        for (price, reduced_cost) in poses.filter(|&(price, _)| price > 0) {
            let (price, worth) = (u64::from(price), Fixed::from(rate) * Fixed::from(price) - Fixed::from(reduced_cost));
            match kinds.iter().position(|kind| kind.0 == price) {
                Some(place) => kinds[place].1 = kinds[place].1.max(worth),
                None if kinds.len() < MOST_PRICES => kinds.push((price, worth)),
                None => return Self::default(),
            }
        }
        kinds.sort_unstable();
        if kinds.iter().skip(1).fold(1u64, |mixes, kind| mixes.saturating_mul(budget / kind.0 + 1)) > MOST_MIXES {
            return Self::default();
        }
        let waste = |money: u64| Fixed::from(rate) * Fixed::from(money) - most_worth(&kinds, money);
        let by_price = kinds.iter().map(|&(price, _)| (price, budget.checked_sub(price).map(waste))).collect();
        Self { least: waste(budget), by_price }
    }

    /// What a layout with a pose of `price` wastes beside that pose's reduced cost. `None` if that is too dear.
    pub(super) fn with(&self, price: u32) -> Option<Fixed> {
        self.by_price.iter().find(|kind| kind.0 == u64::from(price)).map_or(Some(self.least), |kind| kind.1)
    }
}

fn most_worth(kinds: &[(u64, Fixed)], money: u64) -> Fixed {
    match *kinds {
        [] => 0,
        [(price, worth)] => Fixed::from(money / price) * worth.max(0),
        [ref cheaper @ .., (price, worth)] => {
            let with = |count: u64| Fixed::from(count) * worth + most_worth(cheaper, money - count * price);
            (0..=money / price).map(with).max().unwrap_or(0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waste_equals_that_of_the_best_way_to_spend_each_sum() {
        crate::testing::trials(300, |rng| {
            let poses: Vec<(u32, u64)> = (0..rng.usize(..4)).map(|_| (rng.u32(3..12), rng.u64(..40))).collect();
            let (rate, budget) = (rng.u64(..9), rng.usize(..25));
            let mut least: Vec<u64> = Vec::new();
            for money in 0..=budget {
                let bought =
                    poses.iter().filter_map(|&(price, cost)| Some(least[money.checked_sub(price as usize)?] + cost));
                least.push(bought.fold(rate * money as u64, u64::min));
            }
            let waste = KnapsackGap::new(poses.iter().copied(), rate, budget as u64);
            assert_eq!(waste.least, least[budget].into());
            for &(price, _) in &poses {
                assert_eq!(waste.with(price), budget.checked_sub(price as usize).map(|rest| least[rest].into()));
            }
        });
    }
}
