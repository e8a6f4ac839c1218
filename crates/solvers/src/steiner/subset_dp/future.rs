//! Future costs from the moats, after Hougardy, Silvanus and Vygen.
//!
//! The rest of a tree holds the root, a label's node and all terminals outside the label's set. So it pays the slack
//! on a path from the root to the node, and it climbs each moat as high as any of those nodes lies. A label goes if
//! with that the tree cannot beat the best. The arc into the label's node, and so that node's cost, is in the rest.

use super::Set;
use crate::lists::Lists;
use crate::steiner::dual::Dual;
use crate::steiner::graph::Graph;
use crate::steiner::paths::Paths;

pub(super) struct FutureCosts<'a> {
    dual: &'a Dual,
    /// The slack that a tree may have.
    room: u64,
    from_root: Paths,
    /// The rank and the height of each moat at each node, and by node the places of its own.
    heights: Vec<(u32, u64)>,
    heights_at: Lists,
    /// By rank: the rank and the height of each terminal in its moat, highest first.
    terminals_in: Vec<Vec<(u32, u64)>>,
    /// The set at hand, and by rank how high the other terminals make the rest climb its moats.
    set: Set,
    climbs: Vec<u64>,
    /// The sums, over the set, of the climbs and of the peaks.
    climbed: u64,
    peaks: u64,
}

impl<'a> FutureCosts<'a> {
    pub(super) fn new(graph: &Graph, dual: &'a Dual, room: u64, from_root: Paths) -> Self {
        let (mut heights, mut nodes) = (Vec::new(), Vec::new());
        let mut terminals_in = vec![Vec::new(); graph.terminals.len()];
        for (moat, rank) in dual.moats.iter().zip(0..) {
            for &(node, height) in &moat.heights {
                heights.push((rank, height));
                nodes.push(node);
                if graph.is_terminal(node) {
                    terminals_in[rank as usize].push((graph.ranks[node as usize], height));
                }
            }
        }
        let heights_at = Lists::grouped(graph.node_count(), nodes.iter().copied().zip(0..));
        let climbs = vec![0; graph.terminals.len()];
        Self { dual, room, from_root, heights, heights_at, terminals_in, set: 0, climbs, climbed: 0, peaks: 0 }
    }

    fn has(&self, rank: u32) -> bool {
        self.set >> rank & 1 == 1
    }

    /// Turns to the labels of `set`.
    pub(super) fn turn_to(&mut self, set: Set) {
        (self.set, self.climbed, self.peaks) = (set, 0, 0);
        for rank in (1..self.climbs.len()).filter(|rank| set >> rank & 1 == 1) {
            let outsider = self.terminals_in[rank].iter().find(|&&(other, _)| !self.has(other));
            self.climbs[rank] = outsider.map_or(0, |&(_, height)| height);
            self.climbed += self.climbs[rank];
            self.peaks += self.dual.moats[rank].peak();
        }
    }

    /// What a label of this `cost` at `node` takes from the room, or `None` if the label goes.
    /// It adds up when labels merge.
    pub(super) fn excess(&self, node: u32, cost: u64) -> Option<u64> {
        let (mut heights, mut rest) = (0, self.climbed);
        let moats = self.heights_at[node as usize].iter().map(|&at| self.heights[at as usize]);
        for (rank, height) in moats.filter(|&(rank, _)| self.has(rank)) {
            heights += height;
            rest += height.saturating_sub(self.climbs[rank as usize]);
        }
        let cost = cost * self.dual.scale;
        (cost + rest + self.from_root.distance(node) <= self.room + self.peaks).then(|| cost + heights - self.peaks)
    }

    /// The greatest excess of a label at `node`, which has one.
    pub(super) fn room_at(&self, node: u32) -> u64 {
        self.room - self.from_root.distance(node)
    }
}
