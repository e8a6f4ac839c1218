//! A first choice straight from the model, so that a run stopped while it still reduces has a fair answer.
//!
//! Each camera in turn takes its best pose, and then the best optional ones are added. A pose's gain
//! only falls, so it is counted again only when it comes to the top (Minoux's lazy greedy method).

use std::collections::BinaryHeap;

use super::effort::Effort;
use super::{Choice, Model, Run, Technique};

/// The required items among some, and their weight. More of the first outweighs any of the second.
type Worth = (u32, u64);

struct Unseen<'a> {
    model: &'a Model,
    seen: Vec<bool>,
    worth: Worth,
}

impl Unseen<'_> {
    fn gain(&self, pose: usize, effort: &mut Effort) -> Worth {
        let items = &self.model.poses[pose];
        effort.spend(2 * items.len() + 8);
        self.model.worth(items.iter().map(|&item| item as usize).filter(|&item| !self.seen[item]))
    }

    fn take(&mut self, pose: usize, gain: Worth) {
        self.model.poses[pose].iter().for_each(|&item| self.seen[item as usize] = true);
        self.worth = (self.worth.0 - gain.0, self.worth.1 - gain.1);
    }
}

/// A choice with at most `budget` optional cameras, which adds none once it leaves at most `max_blind`.
pub(super) fn choose(model: &Model, budget: usize, max_blind: u64, run: &Run) -> Choice {
    let mut choice: Choice = model.optional.iter().map(|&optional| (!optional).then_some(0)).collect();
    if !run.techniques.allow(Technique::Greedy) {
        return choice;
    }
    let (effort, items) = (&mut Effort::endless(run.control), model.weights.len());
    let mut unseen = Unseen { model, seen: vec![false; items], worth: model.worth(0..items) };
    let mut offers = BinaryHeap::new();
    for camera in (0..choice.len()).filter(|&camera| budget > 0 || !model.optional[camera]) {
        if effort.is_stopped() {
            return choice;
        }
        let gains = model.poses_of(camera).map(|pose| (unseen.gain(pose, effort), pose, camera));
        if model.optional[camera] {
            offers.extend(gains);
        } else if let Some((gain, pose, _)) = gains.max() {
            unseen.take(pose, gain);
            choice[camera] = Some((pose - model.poses_of(camera).start) as u32);
        }
    }
    let mut left = budget;
    while left > 0 && unseen.worth > (0, max_blind) && !effort.is_stopped() {
        let Some((offered, pose, camera)) = offers.pop().filter(|offer| offer.0 > (0, 0)) else { break };
        if choice[camera].is_some() {
            continue;
        }
        let gain = unseen.gain(pose, effort);
        if gain < offered {
            offers.push((gain, pose, camera));
            continue;
        }
        unseen.take(pose, gain);
        choice[camera] = Some((pose - model.poses_of(camera).start) as u32);
        left -= 1;
    }
    choice
}
