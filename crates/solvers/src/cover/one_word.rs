//! Tiny models, searched on the bits of one word.
//!
//! An item of weight `w` takes `w` bits, so a pose is a mask and the weight that it sees a bit count.
//! A branch ends when even the best gain of each camera that is left, or all that those can see,
//! cannot beat the best so far. That is over long before a relaxation could be set up.

use super::{Figures, Model, Outcome};
use crate::control::Control;

/// The most combinations of poses, which bounds the search whatever is pruned.
const MOST_COMBINATIONS: u64 = 1 << 16;

/// The least blind weight, if `model`, which has no optional camera, is tiny and demands nothing.
pub(super) fn solve(model: &Model, control: &Control) -> Option<Outcome> {
    let total: u64 = model.weights.iter().sum();
    let cameras = 0..model.camera_count();
    let combinations = |count: u64, camera| count.saturating_mul(model.poses_of(camera).len() as u64);
    let is_tiny = total <= 64 && cameras.len() <= 64 && cameras.clone().fold(1, combinations) <= MOST_COMBINATIONS;
    if !is_tiny || model.demands.iter().any(|&demand| demand > 0) {
        return None;
    }
    let mut taken = 0;
    let mut bits_of = |&weight: &u64| {
        taken += weight;
        (((1u128 << weight) - 1) << (taken - weight)) as u64
    };
    let items: Vec<u64> = model.weights.iter().map(&mut bits_of).collect();
    let mask = |pose: usize| model.items(pose).fold(0, |mask, item| mask | items[item]);
    let masks: Vec<u64> = (0..model.poses.len()).map(mask).collect();
    let mut search = WordSearch { model, masks, path: vec![0; cameras.len()], best: None };
    search.descend(0, 0);
    let (seen, poses) = search.best?;
    let blind = total - u64::from(seen);
    control.report(Some(blind), blind);
    let figures = Figures { value: Some(blind), bound: Some(blind) };
    Some(Outcome { figures, choice: poses.into_iter().map(Some).collect() })
}

struct WordSearch<'a> {
    model: &'a Model<'a>,
    /// What each pose sees.
    masks: Vec<u64>,
    /// The pose of each camera above the one at hand.
    path: Vec<u32>,
    /// The most weight seen so far, and the poses that see it.
    best: Option<(u32, Vec<u32>)>,
}

impl WordSearch<'_> {
    fn descend(&mut self, camera: usize, seen: u64) {
        if self.best.as_ref().is_some_and(|(most, _)| self.most_seen(camera, seen) <= *most) {
            return;
        }
        if camera == self.path.len() {
            self.best = Some((seen.count_ones(), self.path.clone()));
            return;
        }
        for (turn, pose) in (0..).zip(self.model.poses_of(camera)) {
            self.path[camera] = turn;
            self.descend(camera + 1, seen | self.masks[pose]);
        }
    }

    /// No poses of the cameras from `first` on bring `seen` above this weight.
    fn most_seen(&self, first: usize, seen: u64) -> u32 {
        let (mut gains, mut within_sight) = (0, seen);
        for camera in first..self.path.len() {
            let poses = &self.masks[self.model.poses_of(camera)];
            gains += poses.iter().fold(0, |most, mask| most.max((mask & !seen).count_ones()));
            within_sight = poses.iter().fold(within_sight, |all, mask| all | mask);
        }
        within_sight.count_ones().min(seen.count_ones() + gains)
    }
}
