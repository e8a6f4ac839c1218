//! The Lagrangian bound, in integers. Every proof of the priced search rests on this file.
//!
//! Give each item a multiplier `l` from 0 to its weight, and money a `rate`. An item that `c` cameras see, of demand
//! `d`, loses at least `l * (d - c)`. So a layout's loss plus `rate` times what it spends is at least the sum of
//! `l * d`, less, for each of its poses, the pose's worth in multipliers beyond its price at that rate. Taking each
//! camera's best such margin gives a `level` that holds for all layouts, whatever they spend. A pose whose margin is
//! `r` short of its camera's best occurs only in layouts that lie `r` above the line: its reduced cost.
//!
//! Multipliers are found in floating point, and rounded here first. An error in them can only weaken the bound.

use super::core::{Fixed, Items, Pose};

/// A price of 1 in fixed point.
pub(super) const COIN: Fixed = 1 << 16;
/// Above every bound and every value.
pub(super) const ENDLESS: Fixed = 1 << 110;

/// No layout loses less than `level - rate * spent`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Line {
    pub(super) level: Fixed,
    pub(super) rate: u64,
}

/// A goal in the terms of a chart. Its values are in fixed point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Aim {
    /// The loss, within a budget.
    Least { budget: u64 },
    /// What is spent, within a loss.
    Cheapest { max_loss: Fixed },
}

impl Aim {
    /// The value of a layout, if it is allowed.
    pub(super) fn value(self, (spent, loss): (u64, Fixed)) -> Option<Fixed> {
        match self {
            Self::Least { budget } => (spent <= budget).then_some(loss),
            Self::Cheapest { max_loss } => (loss <= max_loss).then_some(COIN * Fixed::from(spent)),
        }
    }

    /// No layout above `line` has a smaller value.
    pub(super) fn bound(self, line: Line) -> Fixed {
        match self {
            Self::Least { budget } => line.level - Fixed::from(line.rate) * Fixed::from(budget),
            Self::Cheapest { max_loss } if line.level <= max_loss => 0,
            Self::Cheapest { .. } if line.rate == 0 => ENDLESS,
            Self::Cheapest { max_loss } => ((line.level - max_loss) * COIN - 1) / Fixed::from(line.rate) + 1,
        }
    }

    /// How far above `line` a layout may lie and have a value of at most `limit`. Negative if none can.
    pub(super) fn room(self, line: Line, limit: Fixed) -> Fixed {
        match self {
            Self::Least { .. } => limit - self.bound(line),
            Self::Cheapest { max_loss } => max_loss + Fixed::from(line.rate) * limit.div_euclid(COIN) - line.level,
        }
    }

    /// The budget whose relaxation raises `bound` most. For the cheapest layout that is a sum just too small.
    pub(super) fn budget(self, bound: Fixed) -> f32 {
        match self {
            Self::Least { budget } => budget as f32,
            Self::Cheapest { .. } => (0.999 * bound as f32 / COIN as f32).max(0.05),
        }
    }
}

/// Rounds `multipliers`, which may be any numbers, into `rounded`. Returns their sum, each times its item's demand.
#[inline(always)]
pub(super) fn round_multipliers(items: &Items, multipliers: &[f32], rounded: &mut Vec<u64>) -> Fixed {
    // With this, no sum over items passes 2^62.
    let most = ((1 << 60) / items.len().max(1) as u64).min(1 << 51);
    rounded.clear();
    rounded.extend(multipliers.iter().zip(&items.weights).map(|(&value, &weight)| whole(value).min(weight).min(most)));
    rounded.iter().zip(&items.demands).map(|(&value, &demand)| value * u64::from(demand)).sum::<u64>().into()
}

/// The whole number nearest to `value` if that is from 0 to 2^51, and else some number. Unlike a cast, it vectorises.
#[inline(always)]
pub(super) fn whole(value: f32) -> u64 {
    const SHIFTER: f64 = (1u64 << 52) as f64;
    (f64::from(value) + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits())
}

/// The poses that a layout may use, camera by camera, each with its worth less its cost.
pub(super) type Offers = Vec<(Pose, i64)>;

fn by_camera(offers: &Offers) -> impl Iterator<Item = &[(Pose, i64)]> {
    offers.chunk_by(|one, other| one.0.camera == other.0.camera)
}

/// The line for `rate`, where `base` is what the multipliers add up to. Sets the reduced cost of each offer.
pub(super) fn draw(offers: &Offers, base: Fixed, rate: u64, reduced_costs: &mut Vec<u64>) -> Line {
    let margin = |&(pose, worth): &(Pose, i64)| Fixed::from(worth) - Fixed::from(rate) * Fixed::from(pose.price);
    let mut level = base;
    reduced_costs.clear();
    for offers in by_camera(offers) {
        let best = offers.iter().map(margin).fold(if offers[0].0.optional { 0 } else { -ENDLESS }, Fixed::max);
        level -= best;
        reduced_costs.extend(offers.iter().map(|offer| u64::try_from(best - margin(offer)).unwrap_or(u64::MAX)));
    }
    Line { level, rate }
}

/// Each step that a camera can take to a dearer and better pose, as its worth for each coin and its price, best first.
pub(super) fn upgrades(offers: &Offers) -> Vec<(f64, u32)> {
    let mut steps = Vec::new();
    for offers in by_camera(offers).filter(|offers| offers[0].0.optional) {
        let free = offers.iter().filter(|(pose, _)| pose.price == 0).fold(0, |best, &(_, worth)| worth.max(best));
        let (mut paid, mut gained) = (0, free);
        loop {
            let mut best = (0.0, paid, gained);
            for &(pose, worth) in offers.iter().filter(|&&(pose, worth)| pose.price > paid && worth > gained) {
                let slope = (worth - gained) as f64 / f64::from(pose.price - paid);
                best = if slope > best.0 { (slope, pose.price, worth) } else { best };
            }
            if best.1 == paid {
                break;
            }
            steps.push((best.0, best.1 - paid));
            (_, paid, gained) = best;
        }
    }
    steps.sort_unstable_by_key(|&(slope, _)| std::cmp::Reverse(slope.to_bits()));
    steps
}

/// The rate whose line is highest at `budget`: that of the first of `upgrades` which the budget cannot pay in full.
pub(super) fn best_rate(upgrades: &[(f64, u32)], budget: f32) -> u64 {
    let mut left = f64::from(budget);
    let too_dear = upgrades.iter().find(|&&(_, price)| {
        left -= f64::from(price);
        left < 0.0
    });
    too_dear.map_or(0, |&(slope, _)| slope.ceil() as u64)
}
