//! The covering problem of a plan: its legal poses as a [`Model`], and the way back from a choice to poses.

use fixedbitset::FixedBitSet;

use super::items::Items;
use super::tally::{Loss, Poses};
use crate::cover::{Choice, Model};
use crate::lists::Lists;
use crate::plan::Must;
use crate::sight::Views;

/// The poses that each camera may take, over merged cells.
pub(super) struct Problem<'a> {
    pub(super) views: &'a Views<'a>,
    pub(super) items: Items,
    /// For each camera the poses that see no hidden cell, today's first.
    pub(super) allowed: Lists,
    /// The plan's cameras that see a hidden cell in every pose. They are allowed those that see the fewest.
    pub(super) prying: Vec<usize>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(views: &'a Views<'a>, items: Items) -> Self {
        let plan = views.plan();
        let hides = plan.legend.iter().any(|symbol| symbol.must == Some(Must::Hide));
        let is_hidden = |cell: u32| plan.symbol(cell as usize).must == Some(Must::Hide);
        let hidden = hides.then(|| views.sectors().filter_map(|cell| (cell, is_hidden(cell))));
        let (mut allowed, mut prying) = (Lists::default(), Vec::new());
        for camera in 0..views.camera_count() {
            let count = |lists: &Lists, pose| views.parts(lists, camera, pose).iter().map(|part| part.len()).sum();
            let hidden_cells = |pose: u32| hidden.as_ref().map_or(0, |hidden| count(hidden, pose));
            let today = views.today(camera);
            let poses = today.into_iter().chain(views.poses(camera).filter(|&pose| Some(pose) != today));
            if camera < plan.cameras.len() {
                let fewest = views.poses(camera).map(hidden_cells).min().unwrap_or(0);
                prying.extend((fewest > 0).then_some(camera));
                allowed.push(poses.filter(|&pose| hidden_cells(pose) == fewest));
            } else {
                allowed.push(poses.filter(|&pose| hidden_cells(pose) == 0 && count(&items.by_sector, pose) > 0));
            }
        }
        Self { views, items, allowed, prying }
    }

    /// The items that a pose sees.
    pub(super) fn seen(&self, camera: usize, pose: u32) -> impl Iterator<Item = u32> {
        let [own, one, other] = self.views.parts(&self.items.by_sector, camera, pose);
        own.iter().chain(one).chain(other).copied()
    }

    /// For each item, whether it must be seen.
    pub(super) fn required(&self) -> Vec<bool> {
        self.items.losses.iter().map(|loss| loss.required > 0).collect()
    }

    /// For each item, whether it must be seen and some allowed pose sees it.
    pub(super) fn required_in_sight(&self) -> Vec<bool> {
        let required = self.required();
        if !required.contains(&true) {
            return required;
        }
        required.into_iter().zip(self.visible()).map(|(required, visible)| required && visible).collect()
    }

    /// For each item, whether some allowed pose sees it.
    pub(super) fn visible(&self) -> Vec<bool> {
        let mut visible = vec![false; self.items.losses.len()];
        let mut sectors = FixedBitSet::with_capacity(self.items.by_sector.len());
        for (camera, poses) in self.allowed.iter().enumerate() {
            let seen = poses.iter().flat_map(|&pose| self.views.sectors_seen(camera, pose));
            seen.for_each(|part| sectors.insert_range(part.start as usize..part.end as usize));
        }
        sectors.ones().flat_map(|sector| &self.items.by_sector[sector]).for_each(|&item| visible[item as usize] = true);
        visible
    }

    /// The weight that no allowed pose sees.
    pub(super) fn weight_out_of_sight(&self) -> u64 {
        self.items.losses.iter().zip(self.visible()).filter(|(_, visible)| !visible).map(|(loss, _)| loss.weight).sum()
    }

    /// The model in which the items marked in `required` must be seen. Its cameras are those of the views.
    pub(super) fn model(&self, required: Vec<bool>) -> Model<'_> {
        let mut weights: Vec<u64> = self.items.losses.iter().map(|loss| loss.weight).collect();
        weights.resize(required.len(), 0);
        self.with_poses(weights, required.into_iter().map(u8::from).collect())
    }

    /// The model of the nearest miss. Nothing is required, but a required cell outweighs all others, as far as the
    /// solver's limit on the sum of weights allows.
    pub(super) fn lenient_model(&self) -> Model<'_> {
        let total = self.total();
        let penalty = (total.weight + 1).min(((1 << 55) - 1 - total.weight) / total.required.max(1));
        let weights: Vec<u64> = self.items.losses.iter().map(|loss| loss.weight + penalty * loss.required).collect();
        self.with_poses(weights, vec![0; self.items.losses.len()])
    }

    fn with_poses(&self, weights: Vec<u64>, demands: Vec<u8>) -> Model<'_> {
        let mut model = Model::new(weights, demands, &self.items.by_sector);
        for (camera, poses) in self.allowed.iter().enumerate() {
            poses
                .iter()
                .for_each(|&pose| model.add_pose(self.views.sectors_seen(camera, pose), self.is_mount(camera).into()));
            model.end_camera(self.is_mount(camera));
        }
        model
    }

    /// The loss when nothing is seen.
    pub(super) fn total(&self) -> Loss {
        self.items.losses.iter().copied().fold(Loss::default(), Loss::plus)
    }

    /// The model with all requirements. A camera that cannot look away makes it impossible, by an item that none sees.
    #[cfg(feature = "cli")]
    pub(super) fn strict_model(&self) -> Model<'_> {
        let mut required = self.required();
        required.extend(self.prying.iter().map(|_| true));
        self.model(required)
    }

    pub(super) fn is_mount(&self, camera: usize) -> bool {
        camera >= self.views.plan().cameras.len()
    }

    /// The poses that a choice in [`Self::model`] stands for.
    pub(super) fn poses(&self, choice: &Choice) -> Poses {
        choice.iter().zip(self.allowed.iter()).map(|(pose, allowed)| pose.map(|pose| allowed[pose as usize])).collect()
    }

    /// The choice that stands for `poses`, all of which are allowed.
    pub(super) fn choice(&self, poses: &Poses) -> Choice {
        let place =
            |(pose, allowed): (&Option<u32>, &[u32])| allowed.iter().position(|other| Some(other) == pose.as_ref());
        poses.iter().zip(self.allowed.iter()).map(place).map(|place| place.map(|place| place as u32)).collect()
    }

    /// The pose at today's heading, if it is allowed.
    pub(super) fn today(&self, camera: usize) -> Option<u32> {
        self.views.today(camera).filter(|pose| self.allowed[camera].first() == Some(pose))
    }
}
