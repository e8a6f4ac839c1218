//! The Lagrangian bound, in integers. Every proof of the Lagrangian search rests on this file.
//!
//! Give each item a multiplier `l` from 0 to its weight, and the budget a multiplier, the `rate`. An item of demand `d`
//! that `c` cameras see loses at least `l * (d - c)`. A pose's *worth* is the sum of its items' multipliers, and its
//! *margin* is its worth less `rate` times its price. So a layout's loss plus `rate` times what it spends is at least
//! the sum of `l * d` less the margins of its poses. Taking each camera's best margin gives an `intercept` that holds
//! for all layouts, whatever they spend. A pose whose margin is `r` short of its camera's best occurs only in layouts
//! that lie `r` above the line: `r` is its reduced cost.
//!
//! Multipliers are found in floating point, and rounded here first. An error in them can only weaken the bound.

use super::core::{Fixed, Items, Pose};

/// A price of 1 in fixed point.
pub(super) const PRICE_UNIT: Fixed = 1 << 16;
/// Above every bound and every value.
pub(super) const ENDLESS: Fixed = 1 << 110;

/// No layout loses less than `intercept - rate * spent`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Line {
    pub(super) intercept: Fixed,
    pub(super) rate: u64,
}

/// A goal in the terms of a matrix. Its values are in fixed point.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Objective {
    /// The loss, within a budget.
    LeastLoss { budget: u64 },
    /// What is spent, within a loss.
    Cheapest { max_loss: Fixed },
}

impl Objective {
    /// The value of a layout, if it is allowed.
    pub(super) fn value(self, (spent, loss): (u64, Fixed)) -> Option<Fixed> {
        match self {
            Self::LeastLoss { budget } => (spent <= budget).then_some(loss),
            Self::Cheapest { max_loss } => (loss <= max_loss).then_some(PRICE_UNIT * Fixed::from(spent)),
        }
    }

    /// No layout above `line` has a smaller value.
    pub(super) fn bound(self, line: Line) -> Fixed {
        match self {
            Self::LeastLoss { budget } => line.intercept - Fixed::from(line.rate) * Fixed::from(budget),
            Self::Cheapest { max_loss } if line.intercept <= max_loss => 0,
            Self::Cheapest { .. } if line.rate == 0 => ENDLESS,
            Self::Cheapest { max_loss } => ((line.intercept - max_loss) * PRICE_UNIT - 1) / Fixed::from(line.rate) + 1,
        }
    }

    /// How far above `line` a layout may lie and have a value of at most `limit`. Negative if none can.
    pub(super) fn slack(self, line: Line, limit: Fixed) -> Fixed {
        match self {
            Self::LeastLoss { .. } => limit - self.bound(line),
            Self::Cheapest { max_loss } => {
                max_loss + Fixed::from(line.rate) * limit.div_euclid(PRICE_UNIT) - line.intercept
            }
        }
    }

    /// The budget whose relaxation raises `bound` most. For the cheapest layout that is a sum just too small.
    pub(super) fn budget(self, bound: Fixed) -> f32 {
        match self {
            Self::LeastLoss { budget } => budget as f32,
            Self::Cheapest { .. } => (0.999 * bound as f32 / PRICE_UNIT as f32).max(0.05),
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
pub(super) type Columns = Vec<(Pose, i64)>;

fn by_camera(columns: &Columns) -> impl Iterator<Item = &[(Pose, i64)]> {
    columns.chunk_by(|one, other| one.0.camera == other.0.camera)
}

/// The line for `rate`, where `base` is what the multipliers add up to. Sets the reduced cost of each column.
pub(super) fn draw(columns: &Columns, base: Fixed, rate: u64, reduced_costs: &mut Vec<u64>) -> Line {
    let margin = |&(pose, worth): &(Pose, i64)| Fixed::from(worth) - Fixed::from(rate) * Fixed::from(pose.price);
    let mut intercept = base;
    reduced_costs.clear();
    for columns in by_camera(columns) {
        let best = columns.iter().map(margin).fold(if columns[0].0.optional { 0 } else { -ENDLESS }, Fixed::max);
        intercept -= best;
        reduced_costs.extend(columns.iter().map(|column| u64::try_from(best - margin(column)).unwrap_or(u64::MAX)));
    }
    Line { intercept, rate }
}

/// Each step that a camera can take to a dearer and better pose, as its worth per unit of price and its price, best
/// first.
pub(super) fn upgrades(columns: &Columns) -> Vec<(f64, u32)> {
    let mut steps = Vec::new();
    for columns in by_camera(columns).filter(|columns| columns[0].0.optional) {
        let free = columns.iter().filter(|(pose, _)| pose.price == 0).fold(0, |best, &(_, worth)| worth.max(best));
        let (mut paid, mut gained) = (0, free);
        loop {
            let mut best = (0.0, paid, gained);
            for &(pose, worth) in columns.iter().filter(|&&(pose, worth)| pose.price > paid && worth > gained) {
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
