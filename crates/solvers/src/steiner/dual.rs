//! Lower bounds from moats: Wong's dual ascent, one Dijkstra search at a time.
//!
//! Each terminal but the root has a moat: a height for every node, 0 at the root. It is charged, on each arc, what
//! the arc climbs. A tree climbs from the root to each terminal, so if the charges on no arc pass the arc's cost,
//! the tree costs at least the sum of the terminals' heights. An arc costs its edge and its head, and a tree enters
//! each node once, so this holds for costs on nodes. All of it is in whole numbers.
//!
//! A moat stays at 0 on the terminals of lower rank. That loses nothing, since a cut can be credited to the lowest
//! terminal inside it, and it keeps most moats small.

use super::Context;
use super::graph::{FAR, Graph, NONE};
use super::paths::Paths;
use crate::control::footprints::DUAL_ENTRY_BYTES;

/// The heights and charges of one terminal.
#[derive(Clone, Default)]
pub(super) struct Moat {
    /// The nodes above 0, highest first. The terminal leads.
    pub(super) heights: Vec<(u32, u64)>,
    /// By arc.
    pub(super) charges: Vec<(u32, u64)>,
}

impl Moat {
    pub(super) fn peak(&self) -> u64 {
        self.heights.first().map_or(0, |&(_, height)| height)
    }
}

/// Moats whose charges fit within the arcs' costs.
#[derive(Clone)]
pub(super) struct Dual {
    /// Heights, charges and slack are in parts of a unit of cost, this many to the unit.
    pub(super) scale: u64,
    /// By rank. The root's is empty.
    pub(super) moats: Vec<Moat>,
    /// What is left of each arc's cost: its reduced cost.
    pub(super) slack: Vec<u64>,
    /// The number of heights and charges in all moats.
    grown: usize,
}

/// How the growth of a moat ended.
#[derive(PartialEq)]
enum Growth {
    /// It met a terminal that it must leave out.
    Met,
    /// It reached its allowed size.
    Paused,
    /// No path leads to the terminal.
    CutOff,
}

impl Dual {
    /// No moats yet.
    pub(super) fn new(graph: &Graph) -> Self {
        let scale = 1 << (graph.total_cost() | 1).leading_zeros().saturating_sub(5).min(20);
        let slack = graph.arc_costs().into_iter().map(|cost| cost * scale).collect();
        Self { scale, moats: vec![Moat::default(); graph.terminals.len()], slack, grown: 0 }
    }

    /// The bound, in parts of a unit.
    pub(super) fn total(&self) -> u64 {
        self.moats.iter().map(Moat::peak).sum()
    }

    /// About what it holds.
    pub(super) fn bytes(&self) -> u64 {
        let lists = |moat: &Moat| (moat.heights.capacity() + moat.charges.capacity()) * size_of::<(u32, u64)>();
        (self.moats.iter().map(lists).sum::<usize>() + size_of_val(&self.moats[..]) + size_of_val(&self.slack[..]))
            as u64
    }

    /// The bound before rounding.
    pub(super) fn estimate(&self) -> f64 {
        self.total() as f64 / self.scale as f64
    }

    /// No tree costs less.
    pub(super) fn bound(&self) -> u64 {
        self.total().div_ceil(self.scale)
    }

    /// The most slack that a tree can have if it costs less than `cutoff`, which is above the bound.
    pub(super) fn room_below(&self, cutoff: u64) -> u64 {
        (cutoff - 1).saturating_mul(self.scale).min(FAR / 2).saturating_sub(self.total())
    }

    /// Grows all moats side by side, and ranks the terminals by how long theirs grew. `None` if there is no tree.
    pub(super) fn ascend(graph: &mut Graph, context: &Context) -> Option<Self> {
        let mut dual = Self::new(graph);
        let mut paths = Paths::new(graph.node_count());
        let mut growing: Vec<usize> = (1..graph.terminals.len()).collect();
        let mut done = vec![false; graph.terminals.len()];
        let mut order = Vec::new();
        let mut size = 4;
        while !growing.is_empty() {
            for &rank in &growing {
                let leaves_out = |other: u32| other as usize != rank && done.get(other as usize) == Some(&false);
                let growth = if dual.is_full(graph, context) || context.stopped() {
                    Growth::Met
                } else {
                    dual.regrow(graph, rank, &mut paths, size, leaves_out, context)
                };
                match growth {
                    Growth::CutOff => return None,
                    Growth::Paused => {}
                    Growth::Met => {
                        done[rank] = true;
                        order.push(rank);
                    }
                }
            }
            growing.retain(|&rank| !done[rank]);
            size = if growing.len() == 1 { usize::MAX } else { size.saturating_mul(2) };
        }
        order.push(0);
        dual.moats = order.iter().rev().map(|&rank| std::mem::take(&mut dual.moats[rank])).collect();
        graph.order_terminals(order.iter().rev().map(|&rank| graph.terminals[rank]).collect());
        Some(dual)
    }

    /// Makes each moat as high as its own charges and the slack allow. False if there is no tree.
    pub(super) fn regrow_all(&mut self, graph: &Graph, context: &Context) -> bool {
        self.grown = self.moats.iter().map(|moat| moat.heights.len() + moat.charges.len()).sum();
        let mut paths = Paths::new(graph.node_count());
        for rank in (1..graph.terminals.len()).rev() {
            if self.is_full(graph, context) || context.stopped() {
                break;
            }
            if self.regrow(graph, rank, &mut paths, usize::MAX, |other| (other as usize) < rank, context)
                == Growth::CutOff
            {
                return false;
            }
        }
        true
    }

    /// Whether the moats have used up their memory. They may always be about as large as the graph.
    fn is_full(&self, graph: &Graph, context: &Context) -> bool {
        self.grown as u64 > (context.memory / DUAL_ENTRY_BYTES).max(2 * graph.arcs.len() as u64)
    }

    /// Gives back the charges of a moat, and grows it anew until it meets a terminal whose rank it `leaves_out`, or
    /// has about `size` nodes.
    fn regrow(
        &mut self,
        graph: &Graph,
        rank: usize,
        paths: &mut Paths,
        size: usize,
        leaves_out: impl Fn(u32) -> bool,
        context: &Context,
    ) -> Growth {
        let Moat { heights, charges } = &mut self.moats[rank];
        self.grown -= heights.len() + charges.len();
        charges.drain(..).for_each(|(arc, charge)| self.slack[arc as usize] += charge);
        heights.clear();
        paths.clear();
        paths.offer(graph.terminals[rank], 0, NONE);
        let mut nearest = FAR;
        let (growth, peak) = loop {
            let Some((node, distance)) = paths.next() else {
                heights.clear();
                return Growth::CutOff;
            };
            if distance >= nearest {
                break (Growth::Met, nearest);
            }
            if heights.len() >= size && heights.last().is_some_and(|&(_, last)| last < distance) {
                break (Growth::Paused, distance);
            }
            heights.push((node, distance));
            for (number, arc) in graph.entering(node) {
                let further = distance + self.slack[number as usize];
                paths.offer(arc.tail, further, number);
                if further < nearest && leaves_out(graph.ranks[arc.tail as usize]) {
                    nearest = further;
                }
            }
        };
        context.spend(heights.len() * 50);
        heights.truncate(heights.partition_point(|&(_, distance)| distance < peak));
        for (node, distance) in heights.iter_mut() {
            for (number, arc) in graph.entering(*node) {
                let climb = paths.distance(arc.tail).min(peak).saturating_sub(*distance);
                if climb > 0 {
                    self.slack[number as usize] -= climb;
                    charges.push((number, climb));
                }
            }
            *distance = peak - *distance;
        }
        self.grown += heights.len() + charges.len();
        growth
    }
}
