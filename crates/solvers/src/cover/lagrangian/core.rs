//! A core problem: some of the poses, each with its runs at hand, and the items that they may see.

use super::runs::{ItemRun, Runs, Sums, range};

/// A weight or a price in fixed point, or a sum of them.
pub(super) type Fixed = i128;

/// The items of a matrix or a core. A layout loses an item's weight for each camera that the item lacks.
#[derive(Debug, Clone, Default)]
pub(super) struct Items {
    /// In fixed point, and at most 2^61. That of a required item is above all others together.
    pub(super) weights: Vec<u64>,
    /// At least 1.
    pub(super) demands: Vec<u8>,
    /// The weights for steering by, in which a required item counts as a common one.
    pub(super) sizes: Vec<u64>,
}

impl Items {
    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    pub(super) fn is_required(&self, item: usize) -> bool {
        self.weights[item] != self.sizes[item]
    }

    /// What is lost when cameras see these `runs`.
    pub(super) fn loss<'a>(&self, runs: impl Iterator<Item = &'a ItemRun>) -> Fixed {
        let mut changes = vec![0i32; self.len() + 1];
        for &[start, end] in runs {
            changes[start as usize] += 1;
            changes[end as usize] -= 1;
        }
        let mut watchers = 0;
        let lost = |((&weight, &demand), change): ((&u64, &u8), i32)| {
            watchers += change;
            Fixed::from(weight * (i32::from(demand) - watchers).max(0) as u64)
        };
        self.weights.iter().zip(&self.demands).zip(changes).map(lost).sum()
    }
}

/// Whose pose it is, and what it takes from the budget.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pose {
    /// The poses of a camera lie side by side.
    pub(super) camera: u32,
    pub(super) price: u32,
    /// Whether the camera may stay unused. If not, the price is 0.
    pub(super) optional: bool,
}

/// Minimise the costs of the chosen poses plus what the items lose. A layout is a list of poses.
#[derive(Debug, Clone)]
pub(super) struct Core {
    pub(super) items: Items,
    pub(super) poses: Vec<Pose>,
    pub(super) runs: Runs,
    /// In fixed point.
    pub(super) costs: Vec<u64>,
    /// The sum of the sizes of each pose's items.
    pub(super) sizes: Vec<f32>,
    /// The number of each pose in the matrix.
    pub(super) origins: Vec<u32>,
    /// The number of cameras that are not optional.
    pub(super) mandatory_count: usize,
}

impl Core {
    pub(super) fn new(items: Items, poses: Vec<Pose>, runs: Runs, costs: Vec<u64>, origins: Vec<u32>) -> Self {
        let sums = Sums::of(items.sizes.iter().copied());
        let sizes = (0..runs.len()).map(|pose| sums.over(&runs[pose]) as f32).collect();
        let mandatory_count =
            poses.chunk_by(|one, other| one.camera == other.camera).filter(|own| !own[0].optional).count();
        Self { items, poses, runs, costs, sizes, origins, mandatory_count }
    }

    #[inline]
    pub(super) fn pose(&self, pose: u32) -> Pose {
        self.poses[pose as usize]
    }

    #[inline]
    pub(super) fn runs_of(&self, pose: u32) -> &[ItemRun] {
        &self.runs[pose as usize]
    }

    pub(super) fn items_of(&self, pose: u32) -> impl Iterator<Item = usize> {
        self.runs_of(pose).iter().flat_map(range)
    }

    /// `poses`, which rise, camera by camera.
    pub(super) fn by_camera<'a>(&self, poses: &'a [u32]) -> impl Iterator<Item = &'a [u32]> {
        poses.chunk_by(|&one, &other| self.pose(one).camera == self.pose(other).camera)
    }

    /// The pose that is number `origin` in the matrix. The origins must rise.
    pub(super) fn find(&self, origin: u32) -> Option<u32> {
        self.origins.binary_search(&origin).ok().map(|pose| pose as u32)
    }

    /// What `layout` spends and what it loses, unless a camera has two poses or lacks one.
    pub(super) fn evaluate(&self, layout: &mut [u32]) -> Option<(u64, Fixed)> {
        layout.sort_unstable();
        let own = layout.iter().filter(|&&pose| !self.pose(pose).optional).count();
        (own == self.mandatory_count && self.by_camera(layout).count() == layout.len()).then(|| {
            let spent = layout.iter().map(|&pose| u64::from(self.pose(pose).price)).sum();
            let costs: Fixed = layout.iter().map(|&pose| Fixed::from(self.costs[pose as usize])).sum();
            (spent, costs + self.items.loss(layout.iter().flat_map(|&pose| self.runs_of(pose))))
        })
    }
}
