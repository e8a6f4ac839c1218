//! The primal-dual hybrid gradient method, with reflection and Halpern's anchor.
//!
//! A step pushes each flow up the slope of its heights, and cuts the flows of an arc down to the level at which the
//! arc's cost is used up. Then heights rise where flow is missing. Arcs with equally many flows are laid side by
//! side, in the lanes of vector instructions.

use std::array::from_fn;

use super::lanes::{LANES, Lanes};
use crate::lists::Lists;
use crate::steiner::Context;
use crate::steiner::graph::{Graph, NONE};

/// Enough, since each arc starts from its last level.
const NEWTON_STEPS: usize = 3;

/// A node in the region of a terminal.
pub(super) struct Slot {
    pub(super) node: u32,
    pub(super) rank: u32,
    pub(super) height: f32,
}

/// One terminal's flow on one arc.
pub(super) struct Entry {
    pub(super) arc: u32,
    /// A slot, or `NONE` beyond the region.
    pub(super) tail: u32,
    pub(super) head: u32,
    pub(super) flow: f32,
}

/// One entry of each arc of a block.
struct Row {
    tails: [u32; LANES],
    heads: [u32; LANES],
    flows: Lanes,
    anchors: Lanes,
    weights: Lanes,
}

struct Block {
    arcs: [u32; LANES],
    rows: usize,
    costs: Lanes,
    /// The greatest flow on each arc.
    levels: Lanes,
}

/// The linear program on fixed regions. A height is in units of its terminal's weight.
pub(super) struct Program {
    blocks: Vec<Block>,
    rows: Vec<Row>,
    /// By slot, as are the rest. Further slots, which stay at 0, stand for all beyond the regions.
    heights: Vec<f32>,
    /// The flow that each slot lacks.
    shortfalls: Vec<f32>,
    anchors: Vec<f32>,
    demands: Vec<f32>,
    step_sizes: Vec<f32>,
}

impl Program {
    /// `weights` is by rank.
    pub(super) fn new(graph: &Graph, slots: &[Slot], entries: &[Entry], weights: &[f32]) -> Self {
        let by_arc = Lists::grouped(graph.arcs.len(), entries.iter().zip(0..).map(|(entry, at)| (entry.arc, at)));
        let counts = by_arc.iter().zip(0..).map(|(entries, arc)| (entries.len() as u32, arc));
        let order = Lists::grouped(graph.terminals.len(), counts.filter(|&(count, _)| count > 0));
        let costs = graph.arc_costs();
        let mut degrees = vec![0u32; slots.len() + LANES];
        let (mut blocks, mut rows) = (Vec::new(), Vec::with_capacity(entries.len() / LANES + graph.terminals.len()));
        for chunk in order.entries().chunks(LANES) {
            let arcs: [u32; LANES] = from_fn(|lane| chunk.get(lane).copied().unwrap_or(NONE));
            let lists = arcs.map(|arc| if arc == NONE { &[] } else { &by_arc[arc as usize] });
            let (count, mut levels) = (lists[chunk.len() - 1].len(), Lanes::ZERO);
            for row in 0..count {
                let row = Row::new(lists.map(|list| list.get(row).map(|&at| &entries[at as usize])), slots, weights);
                row.tails.iter().chain(&row.heads).for_each(|&slot| degrees[slot as usize] += 1);
                levels = levels.max(row.flows);
                rows.push(row);
            }
            let costs = Lanes(arcs.map(|arc| costs.get(arc as usize).map_or(0.0, |&cost| cost as f32)));
            blocks.push(Block { arcs, rows: count, costs, levels });
        }
        let padded = |values: &mut dyn Iterator<Item = f32>| {
            let mut values: Vec<f32> = values.collect();
            values.resize(slots.len() + LANES, 0.0);
            values
        };
        let heights = padded(&mut slots.iter().map(|slot| slot.height / weights[slot.rank as usize]));
        let demands = padded(&mut slots.iter().map(|slot| f32::from(graph.ranks[slot.node as usize] == slot.rank)));
        // The largest steps that still converge: each flow touches two slots.
        let step_sizes = padded(&mut degrees[..slots.len()].iter().map(|&degree| 0.5 / degree.max(1) as f32));
        Self { blocks, rows, anchors: heights.clone(), heights, shortfalls: demands.clone(), demands, step_sizes }
    }

    pub(super) fn run(&mut self, steps: usize, context: &Context) {
        let mut pushed = vec![Lanes::ZERO; self.blocks.last().map_or(0, |block| block.rows)];
        for step in (0..steps).take_while(|_| !context.stopped()) {
            let pull = 1.0 / (step as f32 + 2.0);
            self.move_flows(&mut pushed, 1.0 - pull, 0.0, pull);
            self.move_heights(2.0 * (1.0 - pull), pull - 1.0, pull);
        }
        self.move_flows(&mut pushed, 0.5, 0.5, 0.0);
        self.move_heights(1.0, 0.0, 0.0);
    }

    /// The flows become a blend of their reflection in the plain step, their old values and their anchors.
    fn move_flows(&mut self, pushed: &mut [Lanes], of_reflection: f32, of_old: f32, of_anchor: f32) {
        let [of_reflection, of_old, of_anchor] = [of_reflection, of_old, of_anchor].map(Lanes::all);
        let heights = &self.heights[..];
        let shortfalls = &mut self.shortfalls[..heights.len()];
        let mut rest = &mut self.rows[..];
        for block in &mut self.blocks {
            let (rows, later) = rest.split_at_mut(block.rows);
            rest = later;
            let mut tops = Lanes::ZERO;
            for (row, pushed) in rows.iter().zip(&mut *pushed) {
                let at = |slots: &[u32; LANES]| Lanes(from_fn(|lane| heights[slots[lane] as usize]));
                *pushed = row.flows + at(&row.heads) - at(&row.tails);
                tops = tops.max(*pushed);
            }
            let mut levels = block.levels;
            for _ in 0..rows.len().min(NEWTON_STEPS) {
                // Even a rounding error above the top flow would leave Newton's method no slope.
                levels = next_levels(rows, pushed, block.costs, levels.min(tops));
            }
            block.levels = levels;
            for (row, pushed) in rows.iter_mut().zip(&*pushed) {
                let flows = pushed.max(Lanes::ZERO).min(levels);
                let reflection = flows + flows - row.flows;
                row.flows = reflection * of_reflection + row.flows * of_old + row.anchors * of_anchor;
                for (lane, flow) in reflection.0.into_iter().enumerate() {
                    shortfalls[row.heads[lane] as usize] -= flow;
                    shortfalls[row.tails[lane] as usize] += flow;
                }
            }
        }
    }

    /// The heights become a blend of the plain step, their old values and their anchors.
    fn move_heights(&mut self, of_step: f32, of_old: f32, of_anchor: f32) {
        let moving = self.heights.iter_mut().zip(&mut self.shortfalls);
        let steady = self.step_sizes.iter().zip(&self.anchors).zip(&self.demands);
        for ((height, shortfall), ((size, anchor), &demand)) in moving.zip(steady) {
            let risen = (*height + size * std::mem::replace(shortfall, demand)).max(0.0);
            *height = risen * of_step + *height * of_old + anchor * of_anchor;
        }
    }

    /// By slot.
    pub(super) fn heights(&self) -> &[f32] {
        &self.heights
    }

    /// Calls `visit` with the arc, the slot at its head and the flow of each entry that has some.
    pub(super) fn for_each_flow(&self, mut visit: impl FnMut(u32, usize, f32)) {
        let arcs = self.blocks.iter().flat_map(|block| std::iter::repeat_n(&block.arcs, block.rows));
        for (row, arcs) in self.rows.iter().zip(arcs) {
            for (lane, flow) in row.flows.0.into_iter().enumerate().filter(|&(_, flow)| flow > 1e-6) {
                visit(arcs[lane], row.heads[lane] as usize, flow);
            }
        }
    }
}

impl Row {
    /// An empty lane has both ends beyond the regions, so it never has flow.
    fn new(entries: [Option<&Entry>; LANES], slots: &[Slot], weights: &[f32]) -> Self {
        let beyond = |lane: usize| (slots.len() + lane) as u32;
        let flows = Lanes(entries.map(|entry| entry.map_or(0.0, |entry| entry.flow)));
        let weight = |entry: &Entry| weights[slots[entry.head as usize].rank as usize];
        Self {
            tails: from_fn(|lane| entries[lane].map_or(NONE, |entry| entry.tail).min(beyond(lane))),
            heads: from_fn(|lane| entries[lane].map_or(beyond(lane), |entry| entry.head)),
            flows,
            anchors: flows,
            weights: Lanes(entries.map(|entry| entry.map_or(0.0, weight))),
        }
    }
}

/// One step of Newton's method towards the levels above which the weighted `pushed` flows add up to `costs`.
#[inline]
fn next_levels(rows: &[Row], pushed: &[Lanes], costs: Lanes, levels: Lanes) -> Lanes {
    let (mut sums, mut slopes) = (Lanes::ZERO - costs, Lanes::all(f32::MIN_POSITIVE));
    for (row, &flows) in rows.iter().zip(pushed) {
        let weights = row.weights * flows.at_least(levels);
        (sums, slopes) = (sums + weights * flows, slopes + weights);
    }
    sums.max(Lanes::ZERO) / slopes
}
