//! Which poses watch a walk.

use fixedbitset::FixedBitSet;

use super::BarrierProblem;
use crate::lists::Lists;

/// The poses that are still in question, found from the cells that they watch.
pub(super) struct Incidence<'a> {
    pub(super) problem: &'a BarrierProblem<'a>,
    pub(super) live: Vec<u32>,
    /// The sectors that hold the cell on each spot.
    by_spot: Lists,
    /// The live poses that watch each sector.
    by_sector: Lists,
}

impl<'a> Incidence<'a> {
    pub(super) fn new(problem: &'a BarrierProblem<'a>, live: Vec<u32>) -> Self {
        let (ground, sectors) = (problem.ground, problem.sectors);
        let pairs = live.iter().flat_map(|&pose| problem.sectors_of(pose).map(move |sector| (sector, pose)));
        let by_sector = Lists::grouped(sectors.len(), pairs);
        let used = (0..sectors.len()).filter(|&sector| !by_sector[sector].is_empty());
        let pairs = used.flat_map(|sector| {
            sectors[sector].iter().filter_map(move |&cell| Some((ground.spot_of(cell)? as u32, sector as u32)))
        });
        Self { problem, by_spot: Lists::grouped(ground.body.spot_count(), pairs), by_sector, live }
    }

    /// The live poses that watch the body somewhere on `walk`.
    pub(super) fn watchers(&self, walk: &[u32]) -> Vec<u32> {
        let body = self.problem.ground.body;
        let mut cells = FixedBitSet::with_capacity(body.spot_count());
        let mut sectors = FixedBitSet::with_capacity(self.by_sector.len());
        let mut poses = FixedBitSet::with_capacity(self.problem.poses.len());
        for spot in walk.iter().flat_map(|&spot| body.under(spot as usize)).filter(|&spot| !cells.put(spot)) {
            self.by_spot[spot].iter().for_each(|&sector| sectors.insert(sector as usize));
        }
        sectors.ones().flat_map(|sector| &self.by_sector[sector]).for_each(|&pose| poses.insert(pose as usize));
        poses.ones().map(|pose| pose as u32).collect()
    }
}
