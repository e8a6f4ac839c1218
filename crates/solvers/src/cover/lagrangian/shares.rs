//! The shares of the poses at given multipliers: a softmax over the poses of each camera.
//!
//! A pose gets a share in proportion to `exp(margin / smoothing)`, times the share that it had before. That makes the
//! bound smooth in the multipliers, and the second factor lets the shares settle without the smoothing going to zero
//! (the exponential method of multipliers). The budget's multiplier and those of a node's rows are few, so they are
//! solved for here, until the shares spend the budget and fill each row.

use std::ops::Range;

use super::core::Core;
use super::node::Node;

/// The least earlier share that a pose counts as having, and the same for leaving a camera unused.
const LEAST_SHARE: f32 = 0.12;
const LEAST_IDLE: f32 = 0.2;
/// A balance may be off by this much, as the logarithm of a ratio.
const TOLERANCE: f32 = 0.15;

/// The poses that take part in some steps, by their places in `poses`.
pub(super) struct Shares {
    pub(super) poses: Vec<u32>,
    pub(super) shares: Vec<f32>,
    /// The worth of each pose over the smoothing, which the caller sets before each balance.
    pub(super) exponents: Vec<f32>,
    /// What the earlier share and the cost add to that.
    biases: Vec<f32>,
    prices: Vec<f32>,
    /// The places of each camera's poses, and whether it is optional.
    cameras: Vec<(Range<usize>, bool)>,
    idle: Vec<f32>,
    rows: Vec<Vec<usize>>,
    smoothing: f32,
}

impl Shares {
    /// `poses` rise.
    pub(super) fn new(core: &Core, node: &Node, poses: Vec<u32>, smoothing: f32) -> Self {
        let mut shares = vec![0.0; poses.len()];
        for &(pose, share) in &node.shares {
            poses.binary_search(&pose).into_iter().for_each(|place| shares[place] = share);
        }
        let (mut biases, mut cameras) = (Vec::with_capacity(poses.len()), Vec::new());
        for own in core.by_camera(&poses) {
            let (places, optional) = (biases.len()..biases.len() + own.len(), core.pose(own[0]).optional);
            let idle = (1.0 - shares[places.clone()].iter().sum::<f32>()).max(LEAST_IDLE);
            let bias = |(&pose, share): (&u32, &f32)| {
                (share.max(LEAST_SHARE) / idle).ln() - core.costs[pose as usize] as f32 / smoothing
            };
            biases.extend(own.iter().zip(&shares[places.clone()]).map(bias));
            cameras.push((places, optional));
        }
        let rows = node.rows.iter().map(|row| row.places_in(&poses).collect()).collect();
        let prices = poses.iter().map(|&pose| core.pose(pose).price as f32).collect();
        let (exponents, idle) = (shares.clone(), vec![0.0; cameras.len()]);
        Self { poses, shares, exponents, biases, prices, cameras, idle, rows, smoothing }
    }

    /// Sets the shares, and moves the rate and the rows' multipliers of `node` for at most `rounds`. Returns the work.
    #[inline(always)]
    pub(super) fn balance(&mut self, node: &mut Node, budget: f32, rounds: usize) -> usize {
        let rate = node.rate / self.smoothing;
        for ((exponent, bias), price) in self.exponents.iter_mut().zip(&self.biases).zip(&self.prices) {
            *exponent += bias - rate * price;
        }
        for (places, row) in self.rows.iter().zip(&node.rows) {
            places.iter().for_each(|&place| self.exponents[place] += row.multiplier / self.smoothing);
        }
        let mut work = 0;
        for _ in 0..rounds {
            work += 3 * self.poses.len() + 8 * self.cameras.len();
            let [mut spent, mut variance, used] = self.soften();
            let mut error = 0f32;
            for (places, row) in self.rows.iter().zip(&mut node.rows) {
                let filled: f32 = places.iter().map(|&place| self.shares[place]).sum();
                let rise = (-(filled + 1e-15).ln()).max(-row.multiplier / self.smoothing);
                if rise != 0.0 {
                    (row.multiplier, error) =
                        ((row.multiplier + rise * self.smoothing).max(0.0), error.max(rise.abs()));
                    let factor = rise.exp();
                    for &place in places {
                        let (share, price) = ((self.shares[place] * factor).min(1.0), self.prices[place]);
                        let more = (share - std::mem::replace(&mut self.shares[place], share)) * price;
                        (spent, variance) = (spent + more, variance + more * price);
                        self.exponents[place] += rise;
                    }
                }
            }
            if spent > 0.0 {
                // Newton's step on the logarithm, but no more than twice the step that would do if no camera were full.
                let excess = (spent / budget.max(1e-3)).ln();
                let reach = (spent / variance.max(1e-30)).min(2.0 * (used / spent).min(1.0));
                let rise = (excess * reach).max(-node.rate / self.smoothing);
                if rise != 0.0 {
                    (node.rate, error) = ((node.rate + rise * self.smoothing).max(0.0), error.max(3.0 * excess.abs()));
                    self.exponents.iter_mut().zip(&self.prices).for_each(|(exponent, price)| *exponent -= rise * price);
                }
            }
            if error < TOLERANCE {
                break;
            }
        }
        work
    }

    /// Sets the shares from the exponents. Returns what they spend, its variance, and how many cameras they add.
    #[inline(always)]
    fn soften(&mut self) -> [f32; 3] {
        for ((places, optional), idle) in self.cameras.iter().zip(&mut self.idle) {
            let (exponents, none) = (&self.exponents[places.clone()], if *optional { 0.0 } else { -1e30 });
            let top = exponents.iter().fold(none, |top, &exponent| if exponent > top { exponent } else { top });
            self.shares[places.clone()].iter_mut().zip(exponents).for_each(|(share, exponent)| *share = exponent - top);
            *idle = none - top;
        }
        self.shares.iter_mut().for_each(|share| *share = exp(*share));
        self.idle.iter_mut().for_each(|share| *share = exp(*share));
        let (mut spent, mut variance, mut used) = (0.0, 0.0, 0.0);
        for ((places, optional), idle) in self.cameras.iter().zip(&self.idle) {
            let (shares, prices) = (&mut self.shares[places.clone()], &self.prices[places.clone()]);
            let sum = shares.iter().fold(0.0, |sum, share| sum + share);
            let (scale, mut mean, mut square) = (1.0 / (sum + idle), 0.0, 0.0);
            for (share, price) in shares.iter_mut().zip(prices) {
                *share *= scale;
                (mean, square) = (mean + *share * price, square + *share * price * price);
            }
            (spent, variance) = (spent + mean, variance + square - mean * mean);
            used += if *optional { sum * scale } else { 0.0 };
        }
        [spent, variance, used]
    }
}

/// `e` to a `power` of at most 0, to four digits and never below `e^-50`. Unlike the library's, it vectorises.
#[inline(always)]
pub(super) fn exp(power: f32) -> f32 {
    const SHIFTER: f32 = (3 << 22) as f32;
    let doublings = if power > -50.0 { power } else { -50.0 } * std::f32::consts::LOG2_E;
    let shifted = doublings + SHIFTER;
    let rest = doublings - (shifted - SHIFTER);
    let near_one = 1.0 + rest * (std::f32::consts::LN_2 + rest * (0.240_226_5 + rest * (0.0558 + rest * 0.009_65)));
    f32::from_bits(near_one.to_bits().wrapping_add(shifted.to_bits() << 23))
}
