//! The naive twin of `guard`: every layout is tried, on a floor whose spots fit the bits of one number.

/// One pose: its price, the spots on which it watches the walker, and the needs that it meets.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct NaivePose {
    pub(crate) price: u64,
    pub(crate) watched: u128,
    pub(crate) needs: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Naive {
    /// The spots of a row. The last of each is not open.
    pub(crate) width: usize,
    pub(crate) open: u128,
    pub(crate) starts: u128,
    pub(crate) goals: u128,
    pub(crate) depth: usize,
    pub(crate) demands: Vec<u8>,
    /// The poses of each camera. It may also take none.
    pub(crate) cameras: Vec<Vec<NaivePose>>,
}

impl Naive {
    /// The least price of a layout that is an answer.
    pub(crate) fn optimum(&self) -> Option<u64> {
        let mut best = u64::MAX;
        self.extend(&mut Vec::new(), 0, &mut best);
        (best < u64::MAX).then_some(best)
    }

    fn extend<'a>(&'a self, layout: &mut Vec<&'a NaivePose>, camera: usize, best: &mut u64) {
        let price = layout.iter().map(|pose| pose.price).sum();
        if price >= *best {
            return;
        }
        let Some(poses) = self.cameras.get(camera) else {
            *best = if self.is_met_by(layout) { price } else { *best };
            return;
        };
        self.extend(layout, camera + 1, best);
        for pose in poses {
            layout.push(pose);
            self.extend(layout, camera + 1, best);
            layout.pop();
        }
    }

    pub(crate) fn is_met_by(&self, layout: &[&NaivePose]) -> bool {
        let meeting = |need: usize| layout.iter().filter(|pose| pose.needs.contains(&need)).count();
        let mut failures = (0..1u32 << layout.len()).filter(|failed| (failed.count_ones() as usize) < self.depth);
        let watched = |failed: u32| {
            let working = layout.iter().enumerate().filter(|(place, _)| failed >> place & 1 == 0);
            working.fold(0, |all, (_, pose)| all | pose.watched)
        };
        self.demands.iter().enumerate().all(|(need, &demand)| meeting(need) >= demand.into())
            && !failures.any(|failed| self.has_walk(self.open & !watched(failed)))
    }

    fn has_walk(&self, open: u128) -> bool {
        let (mut reached, mut before) = (self.starts & open, 0);
        while reached != before {
            before = reached;
            reached |= (reached << 1 | reached >> 1 | reached << self.width | reached >> self.width) & open;
        }
        reached & self.goals != 0
    }
}
