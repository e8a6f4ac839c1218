//! The form that the solver works on: every camera takes exactly one pose, and poses have costs.

use std::ops::Range;

use crate::lists::Lists;

/// A weight or a sum of them. Wide enough for the penalties that stand for required items.
pub(in crate::cover) type Cost = u128;

/// Minimise the costs of the chosen poses plus the weights of the items that none of them sees.
///
/// A layout is a pose for each camera, by its number over all cameras.
#[derive(Debug, Clone)]
pub(in crate::cover) struct ListedProblem {
    pub(super) weights: Vec<Cost>,
    pub(super) costs: Vec<Cost>,
    /// The items of each pose.
    pub(super) poses: Lists,
    /// The poses that see each item, in rising order.
    pub(super) covered_by: Lists,
    pub(super) camera_of: Vec<u32>,
    first_pose: Vec<u32>,
    /// The last pose of an optional camera is idle: it sees nothing, and each other one spends.
    pub(super) optional: Vec<bool>,
    /// The most poses that may spend.
    pub(super) budget: usize,
    /// Multipliers that are near the relaxation's best, if any are known: one for each item, and that of the budget.
    pub(in crate::cover) hints: Option<(Vec<f64>, f64)>,
}

impl ListedProblem {
    /// A problem without cameras, to be filled by [`Self::add_pose`], [`Self::end_camera`] and [`Self::finish`].
    pub(in crate::cover) fn new(weights: Vec<Cost>) -> Self {
        Self {
            weights,
            costs: Vec::new(),
            poses: Lists::default(),
            covered_by: Lists::default(),
            camera_of: Vec::new(),
            first_pose: vec![0],
            optional: Vec::new(),
            budget: 0,
            hints: None,
        }
    }

    pub(in crate::cover) fn add_pose(&mut self, cost: Cost, items: impl IntoIterator<Item = u32>) {
        self.costs.push(cost);
        self.poses.push(items);
        self.camera_of.push(self.optional.len() as u32);
    }

    pub(in crate::cover) fn end_camera(&mut self, optional: bool) {
        self.first_pose.push(self.costs.len() as u32);
        self.optional.push(optional);
    }

    /// Sets the budget. One that cannot bind is dropped, which frees the cameras from each other.
    pub(in crate::cover) fn set_budget(&mut self, budget: usize) {
        self.budget = budget;
        if self.optional_count() <= budget {
            self.optional.fill(false);
            self.budget = 0;
        }
    }

    pub(super) fn finish(&mut self) {
        self.covered_by = self.poses.transposed(self.weights.len());
    }

    /// The hints in one list, the budget's last.
    pub(super) fn hinted_multipliers(&self) -> Option<Vec<f64>> {
        self.hints.as_ref().map(|(hints, rate)| [&hints[..], &[if self.budget > 0 { *rate } else { 0.0 }]].concat())
    }

    pub(super) fn camera_count(&self) -> usize {
        self.optional.len()
    }

    pub(super) fn optional_count(&self) -> usize {
        self.optional.iter().filter(|&&optional| optional).count()
    }

    pub(super) fn pose_count(&self) -> usize {
        self.costs.len()
    }

    /// The work of one pass over the problem.
    pub(super) fn size(&self) -> usize {
        self.poses.entries().len() + self.pose_count() + self.weights.len()
    }

    pub(super) fn poses_of(&self, camera: usize) -> Range<usize> {
        self.first_pose[camera] as usize..self.first_pose[camera + 1] as usize
    }

    /// The idle pose of `camera`, if it is optional.
    pub(super) fn idle_pose(&self, camera: usize) -> Option<usize> {
        self.optional[camera].then(|| self.poses_of(camera).end - 1)
    }

    pub(super) fn spends(&self, pose: usize) -> bool {
        self.idle_pose(self.camera_of[pose] as usize).is_some_and(|idle| idle != pose)
    }

    /// What `layout` costs, or `None` if it passes the budget.
    pub(super) fn value(&self, layout: &[u32]) -> Option<Cost> {
        let mut seen = vec![false; self.weights.len()];
        for &item in layout.iter().flat_map(|&pose| &self.poses[pose as usize]) {
            seen[item as usize] = true;
        }
        let blind: Cost = self.weights.iter().zip(seen).filter(|(_, seen)| !seen).map(|(weight, _)| weight).sum();
        let costs: Cost = layout.iter().map(|&pose| self.costs[pose as usize]).sum();
        (layout.iter().filter(|&&pose| self.spends(pose as usize)).count() <= self.budget).then_some(blind + costs)
    }
}
