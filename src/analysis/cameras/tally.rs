//! A pose for each camera, with a running count of the cameras that see each cell.

use crate::plan::Plan;
use crate::sight::Views;

/// What is left unseen. Less is better, and a required cell outweighs any weight.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Loss {
    /// The views that are missing on the cells that must be seen.
    pub(super) required: u64,
    pub(super) weight: u64,
}

impl Loss {
    /// The loss when nothing is seen.
    pub(super) fn total(plan: &Plan) -> Self {
        let by_symbol = Self::by_symbol(plan);
        plan.grid.iter().fold(Self::default(), |sum, &id| sum.plus(by_symbol[usize::from(id)]))
    }

    /// The loss of one cell of each symbol of the legend.
    pub(super) fn by_symbol(plan: &Plan) -> Vec<Self> {
        plan.legend.iter().map(|symbol| Self { required: symbol.demand().into(), weight: symbol.weight }).collect()
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { required: self.required + other.required, weight: self.weight + other.weight }
    }

    fn minus(self, other: Self) -> Self {
        Self { required: self.required - other.required, weight: self.weight - other.weight }
    }

    /// What one more view is worth to a cell of this loss that `others` see already.
    fn beside(self, others: u32) -> Self {
        Self { required: u64::from(u64::from(others) < self.required), weight: self.weight * u64::from(others == 0) }
    }
}

/// For each camera of some [`Views`] its pose, or `None` for an empty mount.
pub(super) type Poses = Vec<Option<u32>>;

/// Poses that can be changed one at a time, each in time that grows with the cells it sees.
pub(super) struct Tally<'a> {
    pub(super) views: &'a Views<'a>,
    poses: Poses,
    watchers: Vec<u32>,
    by_symbol: Vec<Loss>,
    loss: Loss,
}

impl<'a> Tally<'a> {
    /// Every camera is off. `total` is [`Loss::total`].
    pub(super) fn new(views: &'a Views<'a>, total: Loss) -> Self {
        let plan = views.plan();
        let (poses, watchers) = (vec![None; views.camera_count()], vec![0; plan.grid.len()]);
        Self { views, poses, watchers, by_symbol: Loss::by_symbol(plan), loss: total }
    }

    pub(super) fn poses(&self) -> &Poses {
        &self.poses
    }

    /// For each cell, the number of cameras that see it.
    pub(super) fn watchers(&self) -> &[u32] {
        &self.watchers
    }

    pub(super) fn loss(&self) -> Loss {
        self.loss
    }

    /// The cells that `camera` sees now: floor, and doors that must be seen.
    pub(super) fn seen(&self, camera: usize) -> impl Iterator<Item = usize> {
        self.poses[camera].into_iter().flat_map(move |pose| self.views.seen(camera, pose))
    }

    /// Gives `camera` a pose, or switches it off. Returns the pose that it had.
    pub(super) fn set(&mut self, camera: usize, pose: Option<u32>) -> Option<u32> {
        let old = std::mem::replace(&mut self.poses[camera], pose);
        if old == pose {
            return old;
        }
        let (grid, watchers) = (&self.views.plan().grid, &mut self.watchers);
        let worth = |index: usize| self.by_symbol[usize::from(grid[index])];
        if let Some(old) = old {
            self.loss = self.views.seen(camera, old).fold(self.loss, |loss, index| {
                watchers[index] -= 1;
                loss.plus(worth(index).beside(watchers[index]))
            });
        }
        if let Some(pose) = pose {
            self.loss = self.views.seen(camera, pose).fold(self.loss, |loss, index| {
                watchers[index] += 1;
                loss.minus(worth(index).beside(watchers[index] - 1))
            });
        }
        old
    }

    pub(super) fn set_all(&mut self, poses: impl IntoIterator<Item = Option<u32>>) {
        for (camera, pose) in poses.into_iter().enumerate() {
            self.set(camera, pose);
        }
    }

    /// Makes all the `changes` if the loss is then `acceptable`, and otherwise none.
    pub(super) fn attempt(&mut self, changes: &[(usize, Option<u32>)], acceptable: impl Fn(Loss) -> bool) -> bool {
        let undo: Vec<_> = changes.iter().map(|&(camera, pose)| (camera, self.set(camera, pose))).collect();
        let accepted = acceptable(self.loss);
        if !accepted {
            for (camera, pose) in undo {
                self.set(camera, pose);
            }
        }
        accepted
    }
}
