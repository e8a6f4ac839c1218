//! A first layout: each camera in turn takes its best pose, and then the best optional ones for the money are added.
//!
//! A camera's gain only falls, so it is counted again only when it comes to the top (Minoux's lazy greedy method).

use std::collections::BinaryHeap;

use super::core::Fixed;
use super::line::Objective;
use super::matrix::{Camera, Matrix};
use super::runs::{ItemRun, range};
use crate::control::{Control, Effort};

/// The running sums start afresh after this many items, so that a change stays local.
const BLOCK: usize = 1 << 10;

/// What is still to be gained from each item, with its running sums.
struct Unseen<'a> {
    matrix: &'a Matrix<'a>,
    lacking: Vec<u8>,
    loss: Fixed,
    /// What a required item counts as, short of overflow.
    heaviest: u64,
    /// The sum before each item within its block, and the sum before each block.
    within: Vec<u64>,
    before: Vec<u64>,
    running: Vec<u64>,
}

impl<'a> Unseen<'a> {
    fn new(matrix: &'a Matrix<'a>) -> Self {
        let (items, blocks) = (&matrix.items, matrix.items.len() / BLOCK + 1);
        let required = (0..items.len()).filter(|&item| items.is_required(item)).count() as u64;
        let mut unseen = Self {
            matrix,
            lacking: items.demands.clone(),
            loss: items.loss(std::iter::empty()),
            heaviest: (1 << 62) / required.max(1),
            within: vec![0; items.len() + 1],
            before: vec![0; blocks + 1],
            running: Vec::new(),
        };
        unseen.add_up(0..=blocks - 1);
        unseen
    }

    fn value(&self, item: usize) -> u64 {
        let (items, is_open) = (&self.matrix.items, self.lacking[item] > 0);
        u64::from(is_open) * items.weights[item].min(self.heaviest.max(items.sizes[item]))
    }

    fn add_up(&mut self, blocks: std::ops::RangeInclusive<usize>) {
        let after = blocks.end() + 1;
        let old = self.before[after];
        for block in blocks {
            let mut sum = 0;
            for item in block * BLOCK..self.within.len().min((block + 1) * BLOCK) {
                self.within[item] = sum;
                sum += if item < self.lacking.len() { self.value(item) } else { 0 };
            }
            self.before[block + 1] = self.before[block] + sum;
        }
        let new = self.before[after];
        self.before[after + 1..].iter_mut().for_each(|sum| *sum = *sum - old + new);
    }

    /// The best pose of `camera` that `left` pays for, with its gain per unit of price.
    fn best(&mut self, camera: &Camera, left: u64, effort: &Effort) -> Option<(f64, u32)> {
        let at = |item: u32| self.before[item as usize / BLOCK] + self.within[item as usize];
        let worth = |runs: &[ItemRun]| runs.iter().map(|&[start, end]| at(end) - at(start)).sum();
        effort.spend(2 * self.matrix.within_sight(camera).len() + 8 * camera.poses.len());
        let gains = self.matrix.worths_of_camera(camera, worth, &mut self.running).zip(camera.poses.clone());
        let offers = gains.map(|(gain, pose)| (gain, pose as u32, self.matrix.poses[pose].price));
        let offers = offers.filter(|&(_, _, price)| u64::from(price) <= left);
        offers
            .map(|(gain, pose, price)| (merit(gain, price), pose))
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
    }

    fn take(&mut self, pose: u32, effort: &Effort) {
        let (mut first, mut last) = (usize::MAX, 0);
        for item in self.matrix.runs_of(pose).flat_map(range) {
            self.loss -= Fixed::from(self.matrix.items.weights[item] * u64::from(self.lacking[item] > 0));
            self.lacking[item] = self.lacking[item].saturating_sub(1);
            (first, last) = (first.min(item), last.max(item));
        }
        if first <= last {
            self.add_up(first / BLOCK..=last / BLOCK);
            effort.spend(2 * (last - first + BLOCK) + self.before.len());
        }
    }
}

/// The gain per unit of price. What is free comes before all that is not.
fn merit(gain: u64, price: u32) -> f64 {
    gain as f64 / if price == 0 { 1e-30 } else { f64::from(price) }
}

/// The poses of a layout for `objective`, in the order of their choice. If stopped, the cameras that are left face
/// anywhere.
pub(super) fn choose(matrix: &Matrix, objective: Objective, control: &Control) -> Vec<u32> {
    let (mut left, enough) = match objective {
        Objective::LeastLoss { budget } => (budget, 0),
        Objective::Cheapest { max_loss } => (u64::MAX, max_loss),
    };
    let (mut unseen, effort, mut layout) = (Unseen::new(matrix), &Effort::endless(control), Vec::new());
    let (mounts, own): (Vec<&Camera>, Vec<_>) =
        matrix.cameras.iter().partition(|camera| matrix.poses[camera.poses.start].optional);
    for camera in own {
        let best = if effort.is_stopped() { None } else { unseen.best(camera, 0, effort) };
        best.into_iter().for_each(|(_, pose)| unseen.take(pose, effort));
        layout.push(best.map_or(camera.poses.start as u32, |(_, pose)| pose));
    }
    let gains = matrix.worths(&(0..matrix.items.len()).map(|item| unseen.value(item)).collect::<Vec<_>>(), control);
    // The bits of a float that is not negative sort as the float does.
    let first_merit =
        |camera: &Camera| camera.poses.clone().map(|pose| merit(gains[pose], matrix.poses[pose].price).to_bits()).max();
    let mut offers: BinaryHeap<(Option<u64>, usize)> =
        mounts.iter().map(|camera| first_merit(camera)).zip(0..).collect();
    let cheapest =
        matrix.poses.iter().filter(|pose| pose.optional).map(|pose| u64::from(pose.price)).min().unwrap_or(0);
    while let Some((_, mount)) =
        offers.pop().filter(|_| unseen.loss > enough && left >= cheapest && !effort.is_stopped())
    {
        let Some((merit, pose)) = unseen.best(mounts[mount], left, effort).filter(|best| best.0 > 0.0) else {
            continue;
        };
        if offers.peek().is_some_and(|next| next.0 > Some(merit.to_bits())) {
            offers.push((Some(merit.to_bits()), mount));
            continue;
        }
        unseen.take(pose, effort);
        left -= u64::from(matrix.poses[pose as usize].price);
        layout.push(pose);
    }
    layout
}

/// What would be lost without each pose of `layout`, by the items' sizes.
pub(super) fn marginal_losses(matrix: &Matrix, layout: &[u32]) -> Vec<u64> {
    let (items, mut watchers) = (&matrix.items, vec![0u32; matrix.items.len()]);
    let items_of = |pose: u32| matrix.runs_of(pose).flat_map(range);
    layout.iter().flat_map(|&pose| items_of(pose)).for_each(|item| watchers[item] += 1);
    let is_needed = |&item: &usize| watchers[item] <= items.demands[item].into();
    layout.iter().map(|&pose| items_of(pose).filter(is_needed).map(|item| items.sizes[item]).sum()).collect()
}

/// `layout` with the cameras that are not optional first, and those that would be missed least last.
pub(super) fn by_use(matrix: &Matrix, layout: &[u32]) -> Vec<u32> {
    let rank = |(marginal_loss, &pose): (u64, &u32)| {
        let facts = matrix.poses[pose as usize];
        (facts.optional, std::cmp::Reverse(merit(marginal_loss, facts.price).to_bits()), pose)
    };
    let mut ranked: Vec<_> = marginal_losses(matrix, layout).into_iter().zip(layout).map(rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, _, pose)| pose).collect()
}
