//! Raising the multipliers of the items, by Nesterov's accelerated gradient on the smoothed bound.
//!
//! An item's multiplier rises while the shares see it less than it demands. Its step is the smoothing over the size of
//! the poses that see it, which is safe if all their items move at once (a separable surrogate, as in tomography).
//! A step costs two passes over the runs of the poses that take part and a few over the items, and needs no basis.
//! Nothing here is trusted: the multipliers go to `line`.

use multiversion::multiversion;

use super::core::Core;
use super::line::whole;
use super::node::Node;
use super::runs::{Spread, Sums};
use super::shares::Shares;
use crate::control::Effort;

/// A smaller share is left out of the gradient.
const NEGLIGIBLE: f32 = 1e-3;

/// The momentum of an ascent, and its buffers.
#[derive(Default)]
pub(super) struct Ascent {
    /// Where the momentum carries the multipliers.
    ahead: Vec<f32>,
    /// The steps since the momentum last pointed downhill.
    age: f32,
    weights: Vec<f32>,
    demands: Vec<f32>,
    steps: Vec<f32>,
    watchers: Vec<f32>,
    spare: Vec<f32>,
    sums: Sums,
    spread: Spread,
}

/// What holds for some steps.
#[derive(Debug, Clone, Copy)]
pub(super) struct Stage {
    pub(super) smoothing: f32,
    pub(super) budget: f32,
    pub(super) steps: usize,
    /// The length of the steps against the safe one.
    pub(super) step_factor: f32,
}

impl Ascent {
    /// Begins at the multipliers of `node`, with no momentum.
    pub(super) fn start(&mut self, core: &Core, node: &Node) {
        self.ahead.clone_from(&node.multipliers);
        self.age = 0.0;
        self.weights.clear();
        self.weights.extend(core.items.weights.iter().map(|&weight| weight.min(1 << 50) as i64 as f32));
        self.demands.clear();
        self.demands.extend(core.items.demands.iter().map(|&demand| f32::from(demand)));
        for buffer in [&mut self.steps, &mut self.watchers, &mut self.spare] {
            buffer.resize(core.items.len(), 0.0);
        }
    }

    /// Moves the multipliers of `node` as if only `poses` were live, and gives it their mean shares of late.
    pub(super) fn climb(&mut self, core: &Core, node: &mut Node, poses: Vec<u32>, stage: Stage, effort: &Effort) {
        let mut shares = Shares::new(core, node, poses, stage.smoothing);
        let runs: usize = shares.poses.iter().map(|&pose| 8 + core.runs_of(pose).len()).sum();
        let (mut means, mut counted) = (vec![0.0; shares.poses.len()], 0.0);
        effort.spend(6 * runs + 4 * core.items.len());
        for number in 0..stage.steps {
            effort.spend(step(self, core, node, &mut shares, stage, number == 0) + runs + core.items.len() + 200);
            let is_last = effort.is_stopped();
            if 2 * number + 1 >= stage.steps || is_last {
                means.iter_mut().zip(&shares.shares).for_each(|(sum, share)| *sum += share);
                counted += 1.0;
            }
            if is_last {
                break;
            }
        }
        let means = shares.poses.iter().zip(means).map(|(&pose, sum)| (pose, sum / counted));
        node.shares = means.filter(|&(_, share)| share > 2.0 * NEGLIGIBLE).collect();
    }

    /// Sets the length of each item's step. An item that is pressed against an end of its range hardly counts.
    #[inline(always)]
    fn measure(&mut self, core: &Core, shares: &Shares, stage: Stage) {
        // An item moves in proportion to its size, or to its multiplier once that has outgrown it.
        for (((scale, &size), &ahead), &weight) in
            self.spare.iter_mut().zip(&core.items.sizes).zip(&self.ahead).zip(&self.weights)
        {
            *scale = within(4.0 * ahead, weight).max(size as i64 as f32);
        }
        for ((((free, scale), &ahead), &weight), (&watchers, &demand)) in
            (self.steps.iter_mut().zip(&self.spare).zip(&self.ahead).zip(&self.weights))
                .zip(self.watchers.iter().zip(&self.demands))
        {
            let pressed = (ahead <= 0.0) & (watchers > demand) | (ahead >= weight) & (watchers < demand);
            *free = scale * if pressed { 0.05 } else { 1.0 };
        }
        self.sums.fill(self.steps.iter().map(|&free| whole(free)));
        let size = |&pose: &u32| (self.sums.over(core.runs_of(pose)) as f32).max(0.1 * core.sizes[pose as usize]);
        let sizes: Vec<f32> = shares.poses.iter().map(size).collect();
        let mean = (sizes.iter().sum::<f32>() + 1.0) / sizes.len().max(1) as f32;
        let sets =
            || shares.poses.iter().zip(&shares.shares).map(|(&pose, share)| (core.runs_of(pose), share + NEGLIGIBLE));
        self.spread.total(sets().zip(&sizes).map(|((runs, share), size)| (runs, share * size / mean)), &mut self.steps);
        let factor = stage.step_factor * stage.smoothing / mean;
        self.spare.iter_mut().zip(&self.steps).for_each(|(scale, load)| *scale *= factor / (load + NEGLIGIBLE));
        self.spread.total(sets(), &mut self.steps);
        for ((step, scale), demand) in self.steps.iter_mut().zip(&self.spare).zip(&self.demands) {
            *step = (*step + NEGLIGIBLE) * scale / demand;
        }
    }

    /// Steps up the gradient from `ahead`, and on by the momentum. Drops the momentum if it pointed downhill.
    #[inline(always)]
    fn advance(&mut self, multipliers: &mut [f32]) {
        self.age += 1.0;
        let momentum = ((self.age - 1.0) / (self.age + 2.0)).min(0.99);
        let slopes = self.watchers.iter().zip(&self.demands).zip(&self.steps);
        for ((((at, ahead), &weight), agreement), ((watchers, demand), step)) in
            multipliers.iter_mut().zip(&mut self.ahead).zip(&self.weights).zip(&mut self.spare).zip(slopes)
        {
            let slope = demand - watchers;
            let next = within(*ahead + step * if slope > -1.0 { slope } else { -1.0 }, weight);
            let moved = next - *at;
            *agreement = (next - *ahead) * moved;
            (*at, *ahead) = (next, within(next + momentum * moved, weight));
        }
        let (chunks, rest) = self.spare.as_chunks::<16>();
        let lanes = chunks.iter().fold([0.0; 16], |lanes, chunk| std::array::from_fn(|lane| lanes[lane] + chunk[lane]));
        if lanes.iter().chain(rest).sum::<f32>() < 0.0 {
            self.age = 0.0;
        }
    }
}

/// One step. It is compiled for wide vectors too, and picks that form where the processor has them.
#[multiversion(targets("x86_64+avx2+bmi2+fma+popcnt"))]
fn step(ascent: &mut Ascent, core: &Core, node: &mut Node, shares: &mut Shares, stage: Stage, is_first: bool) -> usize {
    ascent.sums.fill(ascent.ahead.iter().map(|&multiplier| whole(multiplier)));
    let sharpness = 1.0 / stage.smoothing;
    for (exponent, &pose) in shares.exponents.iter_mut().zip(&shares.poses) {
        *exponent = ascent.sums.over(core.runs_of(pose)) as i64 as f32 * sharpness;
    }
    let work = shares.balance(node, stage.budget, if is_first { 30 } else { 4 });
    let sets = shares.poses.iter().zip(&shares.shares).filter(|&(_, &share)| share > NEGLIGIBLE);
    ascent.spread.total(sets.map(|(&pose, &share)| (core.runs_of(pose), share)), &mut ascent.watchers);
    if is_first {
        ascent.measure(core, shares, stage);
    }
    ascent.advance(&mut node.multipliers);
    work
}

/// `value` held between 0 and `most`. What is not a number becomes 0.
#[inline(always)]
fn within(value: f32, most: f32) -> f32 {
    let value = if value > 0.0 { value } else { 0.0 };
    if value < most { value } else { most }
}
