//! All that may stand on one cell: a head for each make, with its own poses and sectors.

use std::ops::Range;
use std::sync::Arc;

use super::dial::Dial;
use super::optics::Optics;

/// One kind of camera on a cell.
///
/// A door is seen whole if any of its cells is, and a tilted picture has curved edges, so no wedge can hold either. Where
/// there are such, the sectors of the dial are followed by one for each pose, which also takes over the camera's own cell.
#[derive(Debug, Clone)]
pub(super) struct Head {
    pub(super) dial: Arc<Dial>,
    pub(super) optics: Arc<Optics>,
    /// `None` for a camera of the plan that stays where it is.
    pub(super) make: Option<usize>,
}

impl Head {
    /// For each of its sectors, the number of poses that see it.
    fn overlap(&self) -> impl Iterator<Item = u32> {
        let own = if self.optics.is_by_pose() { self.dial.poses.len() } else { 0 };
        self.dial.overlap.iter().copied().chain(std::iter::repeat_n(1, own))
    }
}

/// Heads, whose poses and sectors are numbered through.
#[derive(Debug, Clone)]
pub(super) struct Rig {
    pub(super) heads: Vec<Head>,
    /// The first pose and the first sector of each head, and at the end their numbers.
    starts: Vec<[u32; 2]>,
}

impl Rig {
    pub(super) fn new(heads: Vec<Head>) -> Self {
        let mut starts = vec![[0, 0]];
        for (place, head) in heads.iter().enumerate() {
            let [poses, sectors] = starts[place];
            starts.push([poses + head.dial.poses.len() as u32, sectors + head.overlap().count() as u32]);
        }
        Self { heads, starts }
    }

    pub(super) fn pose_count(&self) -> u32 {
        self.starts[self.heads.len()][0]
    }

    pub(super) fn sector_count(&self) -> usize {
        self.starts[self.heads.len()][1] as usize
    }

    pub(super) fn overlap(&self) -> impl Iterator<Item = u32> {
        self.heads.iter().flat_map(Head::overlap)
    }

    /// The head of `pose`, the pose's place on its dial, and the head's first sector.
    pub(super) fn find(&self, pose: u32) -> (&Head, usize, usize) {
        let place = self.starts[1..self.heads.len()].partition_point(|start| start[0] <= pose);
        (&self.heads[place], (pose - self.starts[place][0]) as usize, self.starts[place][1] as usize)
    }

    /// The sectors that `pose` sees, if the rig's own begin at `first`.
    pub(super) fn sectors_seen(&self, pose: u32, first: usize) -> [Range<u32>; 3] {
        let (head, pose, start) = self.find(pose);
        let own = if head.optics.is_by_pose() { head.dial.overlap.len() + pose } else { 0 };
        let ([one, other], first) = (&head.dial.poses[pose].sectors, first + start);
        [&(own..own + 1), one, other].map(|sectors| (first + sectors.start) as u32..(first + sectors.end) as u32)
    }
}
