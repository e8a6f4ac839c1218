//! The covering problem of a plan: its legal poses as a [`Model`], and the way back from a choice to poses.

use fixedbitset::FixedBitSet;

use super::items::Items;
use super::tally::{Loss, Poses};
use crate::cover::{Choice, Model, Supply};
use crate::lists::Lists;
use crate::plan::{Must, Unit};
use crate::sight::Views;

/// The poses that each camera may take, over merged cells.
pub(super) struct CameraProblem<'a> {
    pub(super) views: &'a Views<'a>,
    pub(super) items: Items,
    /// What the prices of its models are in.
    pub(super) unit: Unit,
    /// For each camera the poses that see no hidden cell, today's first.
    pub(super) allowed: Lists,
    /// The plan's cameras that see a hidden cell in every pose and have nowhere else to go. They are allowed the poses
    /// that see the fewest.
    pub(super) prying: Vec<usize>,
}

impl<'a> CameraProblem<'a> {
    pub(super) fn new(views: &'a Views<'a>, items: Items, unit: Unit) -> Self {
        let mut problem = Self { views, items, unit, allowed: Lists::default(), prying: Vec::new() };
        problem.allow(|camera| views.fleet().make_of(camera).is_none());
        if views.fleet().moves() && !problem.model(Vec::new()).can_place_owned() {
            problem.allow(|_| true);
        }
        problem
    }

    /// Finds the allowed poses. Those of the plan's cameras that are `bound_to_stay` get one even if it pries.
    fn allow(&mut self, bound_to_stay: impl Fn(usize) -> bool) {
        let (views, plan, fleet) = (self.views, self.views.plan(), self.views.fleet());
        let hides = plan.legend.iter().any(|symbol| symbol.must == Some(Must::Hide));
        let hidden = hides.then(|| views.hidden_sectors());
        (self.allowed, self.prying) = Default::default();
        for camera in 0..views.camera_count() {
            let count = |lists: &Lists, pose| views.parts(lists, camera, pose).iter().map(|part| part.len()).sum();
            let hidden_cells = |pose: u32| hidden.as_ref().map_or(0, |hidden| count(hidden, pose));
            let today = views.today(camera);
            let poses = today.into_iter().chain(views.poses(camera).filter(|&pose| Some(pose) != today));
            let stays = camera < plan.cameras.len() && bound_to_stay(camera);
            let is_own = |pose: u32| stays && views.make(camera, pose) == fleet.make_of(camera);
            let fewest = views.poses(camera).take_while(|&pose| is_own(pose)).map(hidden_cells).min().unwrap_or(0);
            self.prying.extend((fewest > 0).then_some(camera));
            // An owned camera has to stand somewhere, even if it sees nothing there.
            let is_owned = |pose| views.make(camera, pose).is_none_or(|make| !fleet.makes[make].owners.is_empty());
            let is_of_use = |pose: u32| is_owned(pose) || count(&self.items.by_sector, pose) > 0;
            self.allowed.push(
                poses.filter(|&pose| hidden_cells(pose) == if is_own(pose) { fewest } else { 0 } && is_of_use(pose)),
            );
        }
    }

    /// The items that a pose sees.
    pub(super) fn seen(&self, camera: usize, pose: u32) -> impl Iterator<Item = u32> {
        let [own, one, other] = self.views.parts(&self.items.by_sector, camera, pose);
        own.iter().chain(one).chain(other).copied()
    }

    /// For each item, how many cameras must see it, as far as so many can.
    pub(super) fn demands_in_sight(&self) -> Vec<u8> {
        let demands = &self.items.demands;
        if demands.iter().all(|&demand| demand == 0) {
            return demands.clone();
        }
        demands.iter().zip(self.viewers()).map(|(&demand, viewers)| demand.min(viewers)).collect()
    }

    /// For each item, how many cameras see it in some allowed pose, up to 255.
    pub(super) fn viewers(&self) -> Vec<u8> {
        let (mut viewers, mut last) = (vec![0u8; self.items.losses.len()], vec![u32::MAX; self.items.losses.len()]);
        let mut sectors = FixedBitSet::with_capacity(self.items.by_sector.len());
        for (camera, poses) in self.allowed.iter().enumerate() {
            let seen = poses.iter().flat_map(|&pose| self.views.sectors_seen(camera, pose));
            seen.for_each(|part| sectors.insert_range(part.start as usize..part.end as usize));
            for (sector, _) in self.views.sectors_of(camera).filter(|&(sector, _)| sectors[sector]) {
                for item in self.items.by_sector[sector].iter().map(|&item| item as usize) {
                    let is_new = std::mem::replace(&mut last[item], camera as u32) != camera as u32;
                    viewers[item] = viewers[item].saturating_add(is_new.into());
                }
            }
        }
        viewers
    }

    /// The weight that no allowed pose sees.
    pub(super) fn weight_out_of_sight(&self) -> u64 {
        self.items
            .losses
            .iter()
            .zip(self.viewers())
            .filter(|&(_, viewers)| viewers == 0)
            .map(|(loss, _)| loss.weight)
            .sum()
    }

    /// The model in which each item must be seen by as many as `demands` says. Its cameras are those of the views.
    pub(super) fn model(&self, demands: Vec<u8>) -> Model<'_> {
        self.model_in(self.unit, demands)
    }

    /// The same with its prices in `unit`.
    pub(super) fn model_in(&self, unit: Unit, demands: Vec<u8>) -> Model<'_> {
        let mut weights: Vec<u64> = self.items.losses.iter().map(|loss| loss.weight).collect();
        weights.resize(demands.len(), 0);
        self.with_poses(unit, weights, demands)
    }

    /// The model of the nearest miss. Nothing is required, but a required cell outweighs all others, as far as the
    /// solver's limit on the sum of weights allows.
    pub(super) fn lenient_model(&self) -> Model<'_> {
        let total = self.total();
        let penalty = (total.weight + 1).min(((1 << 55) - 1 - total.weight) / total.required.max(1));
        let weights: Vec<u64> = self.items.losses.iter().map(|loss| loss.weight + penalty * loss.required).collect();
        self.with_poses(self.unit, weights, vec![0; self.items.losses.len()])
    }

    fn with_poses(&self, unit: Unit, weights: Vec<u64>, demands: Vec<u8>) -> Model<'_> {
        let (mut model, fleet) = (Model::new(weights, demands, &self.items.by_sector), self.views.fleet());
        for (camera, poses) in self.allowed.iter().enumerate() {
            poses.iter().for_each(|&pose| {
                model.add_pose(self.views.sectors_seen(camera, pose), self.price(unit, camera, pose))
            });
            model.end_camera(self.is_optional(camera));
        }
        if fleet.moves() {
            let supplies = fleet.makes.iter().map(|make| Supply { homes: make.owners.clone(), price: make.cost(unit) });
            let poses = self
                .allowed
                .iter()
                .enumerate()
                .flat_map(|(camera, poses)| poses.iter().map(move |&pose| (camera, pose)));
            let makes = poses.map(|(camera, pose)| self.views.make(camera, pose).map(|make| make as u32));
            model.set_supplies(supplies.collect(), makes.collect());
        }
        model
    }

    /// What one more camera in this pose costs, or 0 if it is not for sale.
    pub(super) fn price(&self, unit: Unit, camera: usize, pose: u32) -> u32 {
        self.views.make(camera, pose).and_then(|make| self.views.fleet().makes[make].cost(unit)).unwrap_or(0)
    }

    /// The loss when nothing is seen.
    pub(super) fn total(&self) -> Loss {
        self.items.losses.iter().copied().fold(Loss::default(), Loss::plus)
    }

    /// The model with all requirements. A camera that cannot look away makes it impossible, by an item that none sees.
    #[cfg(feature = "cli")]
    pub(super) fn strict_model(&self) -> Model<'_> {
        self.model(self.items.demands.iter().copied().chain(self.prying.iter().map(|_| 1)).collect())
    }

    pub(super) fn is_mount(&self, camera: usize) -> bool {
        camera >= self.views.plan().cameras.len()
    }

    /// Whether it may stay empty: a mount, or the cell of a camera that may move.
    pub(super) fn is_optional(&self, camera: usize) -> bool {
        self.is_mount(camera) || self.views.fleet().make_of(camera).is_some()
    }

    /// The allowed poses of `camera` that are of `make`.
    pub(super) fn poses_of_make(&self, camera: usize, make: Option<usize>) -> impl Iterator<Item = u32> {
        self.allowed[camera].iter().copied().filter(move |&pose| self.views.make(camera, pose) == make)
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
