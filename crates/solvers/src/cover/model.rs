//! The covering problem, with no grid in it.

use std::ops::Range;

use super::{Extent, Supply};
use crate::lists::Lists;

/// The most cameras that an item may demand.
pub(super) const MAX_DEMAND: u8 = 3;

/// The runs of sectors that a pose sees. No item lies in two of its sectors.
pub(super) type Sectors = [Range<u32>; 3];

/// Items to see and cameras to aim. Each camera takes one of its poses; an optional one may take none.
///
/// The poses of a camera share its sectors, so an item is stored once for each camera that can see it. Items that
/// lie side by side should have numbers that follow each other: the large search costs what their runs do.
#[derive(Debug, Clone)]
pub struct Model<'a> {
    /// What missing each item costs. The sum is below 2^55.
    pub(super) weights: Vec<u64>,
    /// How many cameras must see each item. With 0 it may stay blind.
    pub(super) demands: Vec<u8>,
    /// The items of each sector, in any order. The sectors of one camera lie side by side.
    pub(super) sectors: &'a Lists,
    /// The poses of one camera lie side by side too.
    pub(super) poses: Vec<Sectors>,
    pub(super) prices: Vec<u32>,
    /// Each camera's first pose, and at the end the number of poses.
    first_pose: Vec<u32>,
    /// Whether each camera may stay unused.
    pub(super) optional: Vec<bool>,
    /// If some cameras are owned already: the supply of each make, and the make of each pose of an optional camera.
    pub(super) supplies: Vec<Supply>,
    pub(super) makes: Vec<Option<u32>>,
}

impl<'a> Model<'a> {
    /// A model without cameras. `weights` and `demands` have an entry for each item.
    pub fn new(weights: Vec<u64>, demands: Vec<u8>, sectors: &'a Lists) -> Self {
        assert!(weights.len() == demands.len() && demands.iter().all(|&demand| demand <= MAX_DEMAND));
        let (poses, prices, optional) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            weights,
            demands,
            sectors,
            poses,
            prices,
            first_pose: vec![0],
            optional,
            supplies: Vec::new(),
            makes: Vec::new(),
        }
    }

    /// Adds a pose to the camera that the next [`Self::end_camera`] ends.
    pub fn add_pose(&mut self, sectors: Sectors, price: u32) {
        self.poses.push(sectors);
        self.prices.push(price);
    }

    /// Makes a camera of the poses added since the last. One that is not `optional` needs a pose, and has no prices.
    pub fn end_camera(&mut self, optional: bool) {
        let prices = &self.prices[self.first_pose[self.camera_count()] as usize..];
        assert!(optional || prices.iter().max() == Some(&0));
        self.first_pose.push(self.poses.len() as u32);
        self.optional.push(optional);
    }

    /// Says that some cameras are owned already. The prices are then those of the `supplies`.
    pub fn set_supplies(&mut self, supplies: Vec<Supply>, makes: Vec<Option<u32>>) {
        assert_eq!(makes.len(), self.poses.len());
        (self.supplies, self.makes) = (supplies, makes);
    }

    pub fn camera_count(&self) -> usize {
        self.optional.len()
    }

    /// The numbers of the poses of `camera`, counted over all cameras.
    pub fn poses_of(&self, camera: usize) -> Range<usize> {
        self.first_pose[camera] as usize..self.first_pose[camera + 1] as usize
    }

    /// The items of `pose`, in some parts.
    pub(super) fn parts(&self, pose: usize) -> [&'a [u32]; 3] {
        let part = |sectors: &Range<u32>| self.sectors.joined(sectors.start as usize..sectors.end as usize);
        self.poses[pose].each_ref().map(part)
    }

    pub(super) fn items(&self, pose: usize) -> impl Iterator<Item = usize> + use<'a> {
        self.parts(pose).into_iter().flatten().map(|&item| item as usize)
    }

    pub(super) fn extent(&self) -> Extent {
        let listed: usize = (0..self.poses.len()).flat_map(|pose| self.parts(pose)).map(<[u32]>::len).sum();
        let entries = self.sectors.len() + self.sectors.entries().len();
        let [items, entries, poses, listed] =
            [self.weights.len(), entries, self.poses.len(), listed].map(|count| count as u64);
        Extent { items, entries, poses, listed }
    }

    /// The poses of `choice`, by their numbers over all cameras.
    pub(super) fn chosen(&self, choice: &Choice) -> impl Iterator<Item = usize> {
        choice.iter().zip(&self.first_pose).filter_map(|(pose, &first)| Some((first + (*pose)?) as usize))
    }
}

/// For each camera its pose, counted from the camera's first, or `None` if it is optional and unused.
pub type Choice = Vec<Option<u32>>;

/// What to minimise. Every demand is met under either goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The blind weight, with poses whose prices add up to at most `budget`.
    LeastBlind { budget: u64 },
    /// The sum of the prices, leaving at most `max_blind` of blind weight.
    Cheapest { max_blind: u64 },
}

/// What a search has shown about one goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Figures {
    /// The least value attained, if any choice that was found meets the requirements.
    pub value: Option<u64>,
    /// No choice has a smaller value. `None` is a proof that no choice meets the requirements.
    pub bound: Option<u64>,
}

impl Figures {
    /// Whether more search could change them.
    pub(super) fn are_open(self) -> bool {
        self.bound.is_some_and(|bound| self.value.is_none_or(|value| bound < value))
    }
}

/// The end of a search, finished or stopped.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    pub figures: Figures,
    /// The choice that attains the value, or without one the nearest miss. It is always within the budget.
    pub choice: Choice,
}

/// The end of a search for rising budgets.
#[derive(Debug, Clone)]
pub struct Curve {
    pub figures: Vec<Figures>,
    /// How many cameras the choice for each budget pays for.
    pub added: Vec<usize>,
    /// The choice for the last budget.
    pub choice: Choice,
}
