//! From any poses to a layout that is an answer.

use fastrand::Rng;

use super::ascent::{Ascent, BANNED};
use super::chart::Chart;
use super::hug::{Hand, Hugger};
use crate::control::Control;

/// Makes layouts, each a little unlike the last.
pub(super) struct Mender<'a> {
    chart: &'a Chart<'a>,
    control: &'a Control,
    rng: Rng,
}

impl<'a> Mender<'a> {
    pub(super) fn new(chart: &'a Chart<'a>, seed: u64, control: &'a Control) -> Self {
        Self { chart, control, rng: Rng::with_seed(seed) }
    }

    /// Adds to `layout`, in which no camera has two poses, a whole barrier of other cameras.
    pub(super) fn add_barrier(&mut self, layout: &mut Vec<u32>) -> Option<()> {
        self.close(Vec::new(), layout)
    }

    /// `layout`, in which no camera has two poses, with each gap closed and without the poses that are then spare.
    pub(super) fn mend(&mut self, mut layout: Vec<u32>) -> Option<Vec<u32>> {
        let problem = self.chart.problem;
        problem.meets_needs(&layout).then_some(())?;
        while let Some(&failed) = problem.gaps(&layout, problem.depth).weak_sets(1).first() {
            self.close(
                layout.iter().copied().filter(|&pose| !failed.has(problem.camera(pose))).collect(),
                &mut layout,
            )?;
        }
        layout.sort_by_key(|&pose| problem.price(pose));
        for place in (0..layout.len()).rev().take_while(|_| !self.control.should_stop()) {
            let pose = layout.remove(place);
            if !problem.is_met_by(&layout) {
                layout.insert(place, pose);
            }
        }
        Some(layout)
    }

    /// Adds poses of cameras that `layout` does not use, so that no walk is left between them and the `given` ones.
    fn close(&mut self, mut given: Vec<u32>, layout: &mut Vec<u32>) -> Option<()> {
        let problem = self.chart.problem;
        let mut costs = problem.prices();
        layout.iter().for_each(|&pose| costs[problem.poses_of(problem.camera(pose))].fill(BANNED));
        loop {
            let (hand, salt) = (if self.rng.bool() { Hand::Left } else { Hand::Right }, self.rng.u32(..) | 1);
            // Wide views first, but not always the same.
            let rank = |pose: u32| !(problem.size(pose) as u64 * u64::from(256 + (pose.wrapping_mul(salt) >> 26)));
            let mut ascent = Ascent::new(self.chart, &given, costs.clone());
            ascent.climb(Hugger::new(problem.ground, hand, self.rng.usize(..)), rank, self.control).then_some(())?;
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
