//! The covering problem, with no grid in it.

use std::ops::Range;

use crate::lists::Lists;

/// Items to see and cameras to aim. Each camera takes one of its poses; an optional one may take none.
#[derive(Debug, Clone)]
pub(crate) struct Model {
    /// What missing each item costs. The sum is below 2^55.
    pub(super) weights: Vec<u64>,
    /// Whether each item must be seen.
    pub(super) required: Vec<bool>,
    /// The items of each pose, the poses of one camera side by side.
    pub(super) poses: Lists,
    /// Each camera's first pose, and at the end the number of poses.
    pub(super) first_pose: Vec<u32>,
    /// Whether each camera may stay unused. Using one takes one from the budget.
    pub(super) optional: Vec<bool>,
}

impl Model {
    /// A model without cameras. `weights` and `required` have an entry for each item.
    pub(crate) fn new(weights: Vec<u64>, required: Vec<bool>) -> Self {
        assert_eq!(weights.len(), required.len());
        Self { weights, required, poses: Lists::default(), first_pose: vec![0], optional: Vec::new() }
    }

    /// Adds a pose to the camera that the next [`Self::end_camera`] ends. Its items are distinct, in any order.
    pub(crate) fn add_pose(&mut self, items: impl IntoIterator<Item = u32>) {
        self.poses.push(items);
    }

    /// Makes a camera of the poses added since the last. One that is not `optional` needs a pose.
    pub(crate) fn end_camera(&mut self, optional: bool) {
        assert!(optional || self.first_pose.last() < Some(&(self.poses.len() as u32)));
        self.first_pose.push(self.poses.len() as u32);
        self.optional.push(optional);
    }

    pub(crate) fn camera_count(&self) -> usize {
        self.optional.len()
    }

    /// The numbers of the poses of `camera`, counted over all cameras.
    pub(crate) fn poses_of(&self, camera: usize) -> Range<usize> {
        self.first_pose[camera] as usize..self.first_pose[camera + 1] as usize
    }

    pub(super) fn optional_count(&self) -> usize {
        self.optional.iter().filter(|&&optional| optional).count()
    }

    /// How many of `items` are required, and their weight.
    pub(super) fn worth(&self, items: impl Iterator<Item = usize>) -> (u32, u64) {
        items.fold((0, 0), |(required, weight), item| {
            (required + u32::from(self.required[item]), weight + self.weights[item])
        })
    }

    /// How many optional cameras `choice` uses.
    pub(super) fn used(&self, choice: &Choice) -> usize {
        choice.iter().zip(&self.optional).filter(|&(pose, &optional)| optional && pose.is_some()).count()
    }

    pub(super) fn items_of(&self, camera: usize, pose: Option<u32>) -> impl Iterator<Item = usize> {
        let items = pose.map_or(&[][..], |pose| &self.poses[self.poses_of(camera).start + pose as usize]);
        items.iter().map(|&item| item as usize)
    }

    /// Each item once for each camera of `choice` that sees it.
    pub(super) fn seen_items(&self, choice: &Choice) -> impl Iterator<Item = usize> {
        choice.iter().enumerate().flat_map(|(camera, &pose)| self.items_of(camera, pose))
    }

    /// The blind weight of `choice`, or `None` if it misses a required item.
    pub(crate) fn blind_weight(&self, choice: &Choice) -> Option<u64> {
        let mut seen = vec![false; self.weights.len()];
        self.seen_items(choice).for_each(|item| seen[item] = true);
        let mut missed = (0..seen.len()).filter(|&item| !seen[item]);
        missed.try_fold(0, |sum, item| (!self.required[item]).then(|| sum + self.weights[item]))
    }
}

/// For each camera its pose, counted from the camera's first, or `None` if it is optional and unused.
pub(crate) type Choice = Vec<Option<u32>>;

/// What to minimise. Required items are seen under either goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The blind weight, with at most `budget` optional cameras.
    LeastBlind { budget: usize },
    /// The optional cameras used, leaving at most `max_blind` of blind weight.
    FewestCameras { max_blind: u64 },
}

/// The end of a search, finished or stopped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Outcome {
    /// The value of `choice` under the goal, or `None` if `choice` does not meet the requirements.
    pub(crate) value: Option<u64>,
    /// No choice has a smaller value. `None` is a proof that no choice meets the requirements.
    pub(crate) bound: Option<u64>,
    /// The best choice found, or without a `value` the nearest miss. It is always within the budget.
    pub(crate) choice: Choice,
}
