//! The Lagrangian bound, in integers. Every proof rests on this file and on the validity of cuts.
//!
//! Write `x` for the chosen poses and `y` for the blind items. Each constraint says that some sum
//! is at least its right side: `y + sum of x >= 1` for an item, `idle poses >= optional - budget`, and
//! the cuts. Subtracting the surplus of each, times any multiplier that is not negative, cannot
//! raise the value of a layout. What remains falls apart into one choice for each camera and each
//! item, and the sum of their least costs is a bound. A pose whose cost exceeds its camera's
//! least by `r` occurs only in layouts of at least the bound plus `r`: reduced-cost fixing.
//!
//! The multipliers are rounded to fixed point first, so errors in finding them can only weaken it.

use std::sync::Arc;

use super::cut::Cut;
use super::problem::{Cost, ListedProblem};

/// Bits after the point. With multipliers below `CEILING`, no sum comes near 2^127.
const SHIFT: u32 = 20;
const CEILING: f64 = (1u128 << 70) as f64;

/// A proven bound on the layouts of some live poses, and on those that use a given pose.
pub(super) struct Bound {
    total: i128,
    /// What choosing each live pose adds to `total`.
    reduced_costs: Vec<i128>,
}

impl Bound {
    /// Each camera has a `live` pose, and each of `cuts` holds for all layouts of live poses. The
    /// `multipliers`, which may be any numbers, are for the items, the budget and the cuts.
    pub(super) fn new(problem: &ListedProblem, live: &[bool], cuts: &[Arc<Cut>], multipliers: &[f64]) -> Self {
        let (of_items, of_others) = multipliers.split_at(problem.weights.len());
        let mut poses: Vec<i128> = problem.costs.iter().map(|&cost| (cost << SHIFT) as i128).collect();
        let mut items: Vec<i128> = problem.weights.iter().map(|&weight| (weight << SHIFT) as i128).collect();
        let mut total = 0;
        for (item, &multiplier) in of_items.iter().enumerate().filter(|&(_, &multiplier)| multiplier > 0.0) {
            let multiplier = fixed(multiplier);
            total += multiplier;
            items[item] -= multiplier;
            problem.covered_by[item].iter().for_each(|&pose| poses[pose as usize] -= multiplier);
        }
        let rate = fixed(of_others[0]);
        total += rate * (problem.optional_count() as i128 - problem.budget as i128);
        (0..problem.camera_count()).filter_map(|camera| problem.idle_pose(camera)).for_each(|idle| poses[idle] -= rate);
        for (cut, &multiplier) in cuts.iter().zip(&of_others[1..]).filter(|&(_, &multiplier)| multiplier > 0.0) {
            let multiplier = fixed(multiplier);
            total += multiplier * i128::from(cut.least);
            cut.poses.iter().for_each(|&(pose, factor)| poses[pose as usize] -= multiplier * i128::from(factor));
            cut.items.iter().for_each(|&(item, factor)| items[item as usize] -= multiplier * i128::from(factor));
        }
        total += items.iter().map(|&cost| cost.min(0)).sum::<i128>();
        for camera in 0..problem.camera_count() {
            let costs = problem.poses_of(camera).filter(|&pose| live[pose]).map(|pose| poses[pose]);
            let least = costs.min().expect("each camera has a live pose");
            total += least;
            poses[problem.poses_of(camera)].iter_mut().for_each(|cost| *cost -= least);
        }
        Self { total, reduced_costs: poses }
    }

    /// No layout of live poses costs less.
    pub(super) fn value(&self) -> Cost {
        round_up(self.total)
    }

    /// No layout of live poses that uses `pose` costs less.
    pub(super) fn with_pose(&self, pose: usize) -> Cost {
        round_up(self.total + self.reduced_costs[pose])
    }
}

/// Not negative, also for a `multiplier` that is not a number.
fn fixed(multiplier: f64) -> i128 {
    let scaled = multiplier.clamp(0.0, CEILING) * f64::from(1 << SHIFT);
    // The narrow conversion is a single instruction.
    if scaled < i64::MAX as f64 { i128::from((scaled + 0.5) as i64) } else { scaled as i128 }
}

/// Values are whole numbers, so a bound on them rounds up.
fn round_up(total: i128) -> Cost {
    (total.max(0) as Cost).div_ceil(1 << SHIFT)
}
