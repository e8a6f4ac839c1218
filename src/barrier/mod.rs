//! Choose the cheapest poses so that enough cameras watch every walk from a start to a goal.
//!
//! There are too many walks to list, but a few prove the bound (row generation). `wall_following` finds those that say
//! the most, and `ascent` turns them into a bound and a barrier, which often meet at once. If not, `rows` hands the
//! known walks to the camera solver, `gaps` finds those that its choice misses, `repair` makes a layout of that choice,
//! and `search` goes round until the layout and the bound meet.

mod ascent;
mod gaps;
mod ground;
mod incidence;
#[cfg(feature = "cli")]
mod lp;
mod repair;
mod rows;
mod search;
#[cfg(test)]
mod tests;
mod wall_following;

use std::ops::Range;

pub(crate) use gaps::{Few, Gaps};
pub(crate) use ground::{Ground, Walk};
pub(crate) use search::{LEAST_SPARE, Obstacle, solve};

use crate::lists::Lists;

/// What the solver can do without. None changes the value of a finished search.
#[derive(Clone, Copy)]
enum Technique {
    HeadStart,
    Repair,
    LocalSearch,
}

impl From<Technique> for u8 {
    fn from(technique: Technique) -> Self {
        technique as Self
    }
}

/// One way to use a camera or a mount.
#[derive(Debug, Clone)]
pub(crate) struct Pose {
    /// Those of a camera lie side by side, and the numbers rise.
    pub(crate) camera: u32,
    pub(crate) price: u32,
    /// The runs of sectors that it watches.
    pub(crate) sectors: [Range<u32>; 3],
}

/// Each camera takes one of its poses or none. A layout is a list of poses.
pub(crate) struct BarrierProblem<'a> {
    pub(crate) ground: &'a Ground,
    /// How many cameras must watch each walk, from 1 to 3.
    pub(crate) depth: u8,
    /// The cells of each sector, by their indices in the plan's grid.
    pub(crate) sectors: &'a Lists,
    pub(crate) poses: &'a [Pose],
    /// What else must be seen: for each pose the needs that it meets, and for each need how many cameras must.
    pub(crate) needs: &'a Lists,
    pub(crate) demands: &'a [u8],
}

impl<'a> BarrierProblem<'a> {
    fn camera_count(&self) -> usize {
        self.poses.last().map_or(0, |pose| pose.camera as usize + 1)
    }

    pub(crate) fn camera(&self, pose: u32) -> u32 {
        self.poses[pose as usize].camera
    }

    pub(crate) fn poses_of(&self, camera: u32) -> Range<usize> {
        self.poses.partition_point(|pose| pose.camera < camera)
            ..self.poses.partition_point(|pose| pose.camera <= camera)
    }

    fn price(&self, pose: u32) -> u32 {
        self.poses[pose as usize].price
    }

    fn prices(&self) -> Vec<u64> {
        self.poses.iter().map(|pose| pose.price.into()).collect()
    }

    /// The poses that watch a cell that counts, or meet a need.
    fn useful_poses(&self) -> Vec<u32> {
        let is_useful = |&pose: &u32| self.watched(pose).next().is_some() || !self.needs[pose as usize].is_empty();
        (0..self.poses.len() as u32).filter(is_useful).collect()
    }

    pub(crate) fn price_of(&self, layout: &[u32]) -> u64 {
        layout.iter().map(|&pose| u64::from(self.price(pose))).sum()
    }

    fn sectors_of(&self, pose: u32) -> impl Iterator<Item = u32> + Clone + use<'a> {
        self.poses[pose as usize].sectors.iter().flat_map(Range::clone)
    }

    fn parts(&self, pose: u32) -> [&'a [u32]; 3] {
        let part = |run: &Range<u32>| self.sectors.joined(run.start as usize..run.end as usize);
        self.poses[pose as usize].sectors.each_ref().map(part)
    }

    /// The spots of the cells that `pose` watches and that count.
    pub(crate) fn watched(&self, pose: u32) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let ground = self.ground;
        self.parts(pose).into_iter().flatten().filter_map(|&cell| ground.spot_of(cell))
    }

    /// The number of cells that `pose` watches, whether they count or not.
    pub(crate) fn size(&self, pose: u32) -> usize {
        self.parts(pose).iter().map(|part| part.len()).sum()
    }

    fn meets_needs(&self, layout: &[u32]) -> bool {
        let mut lacking = self.demands.to_vec();
        for &need in layout.iter().flat_map(|&pose| &self.needs[pose as usize]) {
            lacking[need as usize] = lacking[need as usize].saturating_sub(1);
        }
        lacking.iter().all(|&cameras| cameras == 0)
    }

    /// Whether `layout`, in which no camera has two poses, is an answer.
    pub(crate) fn is_met_by(&self, layout: &[u32]) -> bool {
        self.meets_needs(layout) && self.gaps(layout, self.depth).weak_sets(1).is_empty()
    }

    /// Where fewer than `depth` cameras of `layout` watch.
    pub(crate) fn gaps(&self, layout: &[u32], depth: u8) -> Gaps<'a> {
        Gaps::new(self.ground, depth, layout.iter().map(|&pose| (self.camera(pose), self.watched(pose))))
    }
}
