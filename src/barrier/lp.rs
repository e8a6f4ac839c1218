//! Depth 1 as a mixed-integer model, for other solvers to check.
//!
//! A potential on each spot is 0 before a start and 1 at a goal, and rises onto a spot by at most the cameras that
//! watch the body there. It exists exactly if every walk is watched.

use super::BarrierProblem;
use crate::control::Control;
use crate::control::footprints::TERM_BYTES;
use crate::error::Result;
use crate::lists::Lists;
use crate::lp::Lp;
use crate::message::Hint;

impl BarrierProblem<'_> {
    /// The model in the LP format. Its optimum is the value that [`solve`](super::solve) proves. `name` gives the
    /// variable of a pose.
    pub(crate) fn to_lp(&self, comment: &str, name: impl Fn(u32) -> String, control: &Control) -> Result<String> {
        let (ground, body) = (self.ground, self.ground.body);
        let poses = self.useful_poses();
        let terms: usize = poses.iter().map(|&pose| self.size(pose) + self.needs[pose as usize].len()).sum();
        let bytes = TERM_BYTES * (terms + 4 * body.spot_count() * (2 + body.side.pow(2))) as u64;
        control.check_memory(bytes, &format!("use a coarser {}", Hint::CellSize.named()))?;
        let names: Vec<String> = poses.iter().map(|&pose| name(pose)).collect();
        let numbered = || (0..).zip(poses.iter().copied());
        let by_cell = numbered().flat_map(|(at, pose)| self.watched(pose).map(move |cell| (cell as u32, at)));
        let by_need = numbered().flat_map(|(at, pose)| self.needs[pose as usize].iter().map(move |&need| (need, at)));
        let (by_cell, by_need) =
            (Lists::grouped(body.spot_count(), by_cell), Lists::grouped(self.demands.len(), by_need));
        let sum = |places: &[u32]| places.iter().map(|&at| (1, names[at as usize].clone())).collect::<Vec<_>>();
        let at = |what: &str, spot: usize| {
            format!("{what}_{}_{}", body.cell(spot).row, body.cell(spot).col).replace('-', "m")
        };

        let prices = poses.iter().zip(&names).map(|(&pose, name)| (i64::from(self.price(pose)), name));
        let mut lp = Lp::minimize(comment, 0, prices.filter(|&(price, _)| price > 0));
        let places: Vec<u32> = (0..poses.len() as u32).collect();
        let camera = |&place: &u32| self.camera(poses[place as usize]);
        for own in places.chunk_by(|one, other| camera(one) == camera(other)) {
            lp.at_most(format!("camera_{}", camera(&own[0])), sum(own), 1);
        }
        for (need, &demand) in self.demands.iter().enumerate() {
            lp.at_least(format!("see_{need}"), sum(&by_need[need]), demand.into());
        }
        for cell in (0..by_cell.len()).filter(|&cell| !by_cell[cell].is_empty()) {
            lp.at_least(at("cell", cell), sum(&by_cell[cell]).into_iter().chain([(-1, at("watch", cell))]), 0);
        }
        let is_on_the_way = |spot: usize| !ground.is_wall(spot) && !ground.is_start(spot) && !ground.is_goal(spot);
        let mut is_used: Vec<bool> = (0..body.spot_count()).map(is_on_the_way).collect();
        ground.rim.iter().for_each(|&spot| is_used[spot as usize] = true);
        // Onto `spot`, from the potential `before`, or from 0.
        let mut step = |name: String, before: Option<usize>, spot: usize| {
            let watch = body.under(spot).filter(|&cell| !by_cell[cell].is_empty()).map(|cell| (1, at("watch", cell)));
            let own = (!ground.is_goal(spot)).then(|| (-1, at("seen", spot)));
            let terms = before.map(|before| (1, at("seen", before))).into_iter().chain(watch).chain(own);
            lp.at_least(name, terms, ground.is_goal(spot).into());
        };
        ground.rim.iter().for_each(|&spot| step(at("start", spot as usize), None, spot as usize));
        for spot in (0..body.spot_count()).filter(|&spot| is_used[spot] && !ground.is_goal(spot)) {
            for (way, near) in ["up", "right", "down", "left"].into_iter().zip(body.neighbours(spot)) {
                if !ground.is_wall(near) && !ground.is_start(near) {
                    step(at(way, spot), Some(spot), near);
                }
            }
        }
        Ok(lp.finish(&names))
    }
}
