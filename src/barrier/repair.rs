//! From any poses to a layout that is an answer.

use fastrand::Rng;
use floorsight_base::sort::SortOn;

use super::ascent::{Ascent, BANNED};
use super::incidence::Incidence;
use super::wall_following::{Hand, WallFollower};
use crate::control::Control;

/// Makes layouts, each a little unlike the last.
pub(super) struct Repairer<'a> {
    incidence: &'a Incidence<'a>,
    control: &'a Control,
    rng: Rng,
}

impl<'a> Repairer<'a> {
    pub(super) fn new(incidence: &'a Incidence<'a>, seed: u64, control: &'a Control) -> Self {
        Self { incidence, control, rng: Rng::with_seed(seed) }
    }

    /// Adds to `layout`, in which no camera has two poses, a whole barrier of other cameras.
    pub(super) fn add_barrier(&mut self, layout: &mut Vec<u32>) -> Option<()> {
        self.close(Vec::new(), layout)
    }

    /// `layout`, in which no camera has two poses, with each gap closed and without the poses that are then spare.
    pub(super) fn repair(&mut self, mut layout: Vec<u32>) -> Option<Vec<u32>> {
        let problem = self.incidence.problem;
        problem.meets_needs(&layout).then_some(())?;
        while let Some(&failed) = problem.gaps(&layout, problem.depth).weak_sets(1).first() {
            self.close(
                layout.iter().copied().filter(|&pose| !failed.has(problem.camera(pose))).collect(),
                &mut layout,
            )?;
        }
        layout.sort_on(|&pose| problem.price(pose));
        self.thin(&mut layout, 0, |rest| problem.is_met_by(rest));
        Some(layout)
    }

    /// Another answer that keeps a part of `layout`, which is one: all but a whole barrier, or all but some neighbours.
    pub(super) fn vary(&mut self, mut layout: Vec<u32>) -> Option<Vec<u32>> {
        let (problem, depth) = (self.incidence.problem, self.incidence.problem.depth);
        self.rng.shuffle(&mut layout);
        if depth > 1 && self.rng.bool() {
            let is_deep = |rest: &[u32]| problem.gaps(rest, depth - 1).weak_sets(1).is_empty();
            self.thin(&mut layout, 0, |rest| problem.meets_needs(rest) && is_deep(rest));
            self.add_barrier(&mut layout)?;
        } else {
            let near = |pose: u32| problem.ground.body.cell(problem.watched(pose).next().unwrap_or(0));
            let centre = near(*layout.first()?);
            layout.sort_on(|&pose| !(near(pose).row.abs_diff(centre.row) + near(pose).col.abs_diff(centre.col)));
            let kept = layout.len().saturating_sub(self.rng.usize(1..=2 + 2 * usize::from(depth)));
            self.thin(&mut layout, kept, |rest| problem.meets_needs(rest));
        }
        self.repair(layout)
    }

    /// Drops each pose of `layout`, from the last down to the place `first`, if the rest is `enough`.
    fn thin(&self, layout: &mut Vec<u32>, first: usize, enough: impl Fn(&[u32]) -> bool) {
        for place in (first..layout.len()).rev().take_while(|_| !self.control.should_stop()) {
            let pose = layout.remove(place);
            if !enough(layout) {
                layout.insert(place, pose);
            }
        }
    }

    /// Adds poses of cameras that `layout` does not use, so that no walk is left between them and the `given` ones.
    fn close(&mut self, mut given: Vec<u32>, layout: &mut Vec<u32>) -> Option<()> {
        let problem = self.incidence.problem;
        let mut costs = problem.prices();
        layout.iter().for_each(|&pose| costs[problem.poses_of(problem.camera(pose))].fill(BANNED));
        loop {
            let (hand, salt) = (if self.rng.bool() { Hand::Left } else { Hand::Right }, self.rng.u32(..) | 1);
            // Wide views first, but not always the same.
            let calm = self.rng.u32(20..28);
            let rank = |pose: u32| !(problem.size(pose) as u64 * u64::from(256 + (pose.wrapping_mul(salt) >> calm)));
            let mut ascent = Ascent::new(self.incidence, &given, costs.clone());
            ascent
                .climb(WallFollower::new(problem.ground, hand, self.rng.usize(..)), rank, self.control)
                .then_some(())?;
            let mut is_whole = true;
            for pose in ascent.barrier() {
                // From a camera's second pose on, the rest is found again.
                is_whole &= costs[pose as usize] != BANNED;
                if is_whole {
                    costs[problem.poses_of(problem.camera(pose))].fill(BANNED);
                    given.push(pose);
                    layout.push(pose);
                }
            }
            if is_whole {
                return Some(());
            }
        }
    }
}
