//! Sets of layouts of one part, each with an upper bound on what they see for every cost.

use std::collections::BTreeSet;
use std::sync::Arc;

use floorsight_base::divisor::common_unit;

use super::cells::Tile;
use super::pool::Poses;
use crate::search::catalogue::Catalogue;

/// The least sums of prices, which have a bucket each.
const EXACT_BUCKETS: usize = 200;
/// The steps of a knapsack of whole cameras that are worked out. Dearer layouts are bounded by fractions of cameras.
const BEST_SUMS: usize = 128;

/// Spans of cost, rising, that hold every sum of prices but 0.
pub(super) fn cost_buckets(prices: &[u64], fine_until: u64, most: u64) -> Vec<[u64; 2]> {
    let (unit, mut sums) = (common_unit(prices.iter().copied()), BTreeSet::from_iter(prices.iter().copied()));
    let mut buckets = Vec::new();
    while let Some(sum) = sums.pop_first().filter(|&sum| sum <= most) {
        buckets.push([sum; 2]);
        if buckets.len() == EXACT_BUCKETS || sum > fine_until {
            break;
        }
        sums.extend(prices.iter().map(|price| sum + price));
    }
    while let Some(&[_, last]) = buckets.last().filter(|bucket| bucket[1] < most) {
        let width = if last > fine_until { last / 4 } else { last.max(fine_until / 4) / 400 };
        buckets.push([last + unit, (last + unit + width / unit * unit).min(most)]);
    }
    buckets
}

/// The unbounded knapsack of `models`, each a price above 0 and a worth, cheapest first: the costs at which the greatest
/// worth rises, each with that worth, and the cost under which none is missing.
fn best_sums(models: impl Iterator<Item = (u64, f64)>) -> (Vec<(u64, f64)>, u64) {
    // Each has the place of the next sum that it is to be added to.
    let mut useful = Vec::<(u64, f64, usize)>::new();
    for (price, worth) in models {
        if worth > useful.last().map_or(0.0, |last| last.1) {
            useful.push((price, worth, 0));
        }
    }
    let mut sums = vec![(0, 0.0)];
    loop {
        let next = useful.iter().map(|&(price, worth, place)| (sums[place].0 + price, sums[place].1 + worth));
        let Some(next) = next.min_by(|one, other| one.0.cmp(&other.0).then(other.1.total_cmp(&one.1))) else {
            return (sums, u64::MAX);
        };
        if sums.len() == BEST_SUMS {
            return (sums, next.0);
        }
        sums.push(next);
        for (_, worth, place) in &mut useful {
            while *place + 1 < sums.len() && sums[*place].1 + *worth <= next.1 {
                *place += 1;
            }
        }
    }
}

/// Some cameras that all have their poses in one set.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub poses: Poses,
    pub count: u32,
}

/// The Lagrangian bound at one set of multipliers: no layout sees more than `base` and the worths of its cameras.
#[derive(Debug, Clone)]
pub(super) struct Cut {
    pub base: f64,
    /// The greatest for each model, and then for each of the part's own cameras.
    pub worths: Vec<f64>,
    /// The sides that it takes to be seen.
    pub sides: u64,
}

#[derive(Clone)]
pub(super) struct Node {
    pub slots: Vec<Slot>,
    /// That of the slots.
    pub cost: u64,
    /// The models, cheapest first, of which there is at least one more camera. If there are none, the node is closed.
    pub open: Vec<u32>,
    /// Two bits for each demand that has two sides, of which one is set once its side is chosen.
    pub sides: u64,
    /// The bucket of the first cost of an open node.
    pub first_bucket: usize,
    /// The most weight that is seen at each cost. It is negative where there is no layout.
    pub seen: Vec<f64>,
    /// The costs at which the bound has stopped falling, as places in `seen`.
    pub settled: Vec<usize>,
    /// How many of the part's cuts have been laid on it.
    pub cuts: usize,
    pub multipliers: Arc<Vec<Tile>>,
    /// The place in `seen` that was last worked on, the passes made for it, and how far its bound might still fall.
    pub progress: Option<(usize, u32, f64)>,
}

impl Node {
    /// The least and the greatest cost that the place `bucket` of `seen` stands for.
    pub fn costs(&self, cost_buckets: &[[u64; 2]], bucket: usize) -> [u64; 2] {
        if self.open.is_empty() { [self.cost; 2] } else { cost_buckets[self.first_bucket + bucket] }
    }

    pub fn camera_count(&self) -> u64 {
        self.slots.iter().map(|slot| u64::from(slot.count)).sum()
    }

    /// Lowers the bounds, given that the slots add at most to `fixed`, and each model its `worth`. The part has room for
    /// `room` cameras.
    pub fn lower(
        &mut self,
        catalogue: &Catalogue,
        cost_buckets: &[[u64; 2]],
        room: u64,
        fixed: f64,
        worth: impl Fn(u32) -> f64,
    ) {
        let price = |model: u32| catalogue.products[model as usize].cost;
        let Some(cheapest) = self.open.first().map(|&model| price(model)) else {
            self.seen[0] = self.seen[0].min(fixed);
            return;
        };
        let (sums, known) = best_sums(self.open.iter().map(|&model| (price(model), worth(model))));
        let (mut models, mut ratio, mut most) = (self.open.iter().peekable(), 0.0_f64, 0.0_f64);
        for (seen, bucket) in self.seen.iter_mut().zip(&cost_buckets[self.first_bucket..]) {
            let left = bucket[1] - self.cost;
            while let Some(&model) = models.next_if(|&&model| price(model) <= left) {
                (ratio, most) = (ratio.max(worth(model) / price(model) as f64), most.max(worth(model)));
            }
            let whole =
                if left < known { sums[sums.partition_point(|sum| sum.0 <= left) - 1].1 } else { ratio * left as f64 };
            *seen = seen.min(fixed + whole.min(most * (left / cheapest).min(room) as f64));
        }
    }

    /// The layouts of this node that have `slots` and, if there are `open` models, at least one more camera of those.
    pub fn child(
        &self,
        catalogue: &Catalogue,
        cost_buckets: &[[u64; 2]],
        slots: Vec<Slot>,
        open: Vec<u32>,
    ) -> Option<Self> {
        let price = |product: u32| catalogue.products[product as usize].cost;
        let cost = slots.iter().map(|slot| u64::from(slot.count) * price(slot.poses.product)).sum::<u64>();
        let least = cost + open.first().map_or(0, |&model| price(model));
        let first_bucket = cost_buckets.partition_point(|bucket| bucket[1] < least).max(self.first_bucket);
        let inherited =
            if self.open.is_empty() { &self.seen[..] } else { self.seen.get(first_bucket - self.first_bucket..)? };
        let seen = inherited
            .get(..if open.is_empty() { 1 } else { inherited.len() })
            .filter(|seen| !seen.is_empty())?
            .to_vec();
        let (sides, multipliers) = (self.sides, self.multipliers.clone());
        let cuts = if self.open.is_empty() { self.cuts } else { 0 };
        Some(Self {
            slots,
            cost,
            open,
            sides,
            first_bucket,
            seen,
            settled: Vec::new(),
            cuts,
            multipliers,
            progress: None,
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_best_sums_agree_with_a_table_of_every_cost() {
        floorsight_base::testing::trials(200, |rng| {
            let mut models = Vec::from_iter((0..rng.usize(..8)).map(|_| (rng.u64(1..60), f64::from(rng.u8(..50)))));
            models.sort_by_key(|model| model.0);
            let ((sums, known), mut table) = (super::best_sums(models.iter().copied()), Vec::<f64>::new());
            assert!(known > 60);
            for cost in 0..known.min(3000) {
                let with = |&(price, worth): &(u64, f64)| Some(table[cost.checked_sub(price)? as usize] + worth);
                table.push(models.iter().filter_map(with).fold(0.0, f64::max));
                assert_eq!(sums.iter().rfind(|sum| sum.0 <= cost).unwrap().1, table[cost as usize], "{models:?}");
            }
        });
    }

    #[test]
    fn every_sum_of_prices_is_in_a_bucket() {
        floorsight_base::testing::trials(50, |rng| {
            let prices = Vec::from_iter((0..rng.usize(1..6)).map(|_| 10 * rng.u64(1..500)));
            let cost_buckets = super::cost_buckets(&prices, rng.u64(..100_000), 40 * prices.iter().max().unwrap());
            for _ in 0..50 {
                let sum: u64 = (0..rng.usize(1..=40)).map(|_| rng.choice(&prices).unwrap()).sum();
                assert!(
                    cost_buckets.iter().any(|bucket| (bucket[0]..=bucket[1]).contains(&sum)),
                    "{sum} of {prices:?}"
                );
            }
        });
    }
}
