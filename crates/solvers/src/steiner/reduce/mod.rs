//! Reductions: smaller graphs that keep a cheapest tree, and the way back from them.
//!
//! Each test reads a fixed graph and collects edits, and one linear pass applies them.

mod bottleneck;
mod nearest;
mod rebuild;
mod slack;

pub(super) use rebuild::rebuild;
pub(super) use slack::within_slack;

use super::graph::{Graph, NONE, Tree};
use super::{Context, Technique};
use crate::lists::Lists;

/// Changes to a graph.
#[derive(Clone)]
pub(super) struct Edits {
    /// By arc, the same for both arcs of an edge.
    removed: Vec<bool>,
    /// Edges that the tree takes. With those before it, each reaches a terminal or a required node.
    taken: Vec<u32>,
    /// Nodes that become terminals.
    required: Vec<u32>,
}

impl Edits {
    pub(super) fn none(graph: &Graph) -> Self {
        Self { removed: vec![false; graph.arcs.len()], taken: Vec::new(), required: Vec::new() }
    }

    /// Removes all edges but those of `arcs`.
    pub(super) fn keeping(graph: &Graph, arcs: impl IntoIterator<Item = u32>) -> Self {
        let mut removed = vec![true; graph.arcs.len()];
        for arc in arcs {
            (removed[arc as usize], removed[graph.arc(arc).twin as usize]) = (false, false);
        }
        Self { removed, taken: Vec::new(), required: Vec::new() }
    }

    pub(super) fn remove_edge(&mut self, graph: &Graph, arc: u32) {
        (self.removed[arc as usize], self.removed[graph.arc(arc).twin as usize]) = (true, true);
    }

    pub(super) fn take_edge(&mut self, arc: u32) {
        self.taken.push(arc);
    }

    pub(super) fn require(&mut self, node: u32) {
        self.required.push(node);
    }

    /// The number of arcs that go.
    pub(super) fn count(&self) -> usize {
        self.removed.iter().filter(|&&removed| removed).count() + 2 * self.taken.len()
    }
}

/// How a graph came from an older one.
#[derive(Clone)]
pub(super) struct Lineage {
    /// What a tree costs more in the older graph.
    pub(super) offset: u64,
    /// The older edges that every tree takes.
    fixed: Vec<u32>,
    edge_of_arc: Vec<u32>,
    /// The older edges that each edge stands for.
    chains: Lists,
    /// One of the older nodes that each node stands for.
    pub(super) node_origins: Vec<u32>,
    /// One of the older arcs that each arc stands for, in the same direction.
    pub(super) arc_origins: Vec<u32>,
    /// The older rank of each terminal, or `NONE` for a new one.
    pub(super) terminal_origins: Vec<u32>,
}

impl Lineage {
    /// `tree` in the older graph.
    pub(super) fn lift(&self, tree: &Tree) -> Tree {
        Tree { cost: tree.cost + self.offset, arcs: self.lift_arcs(&tree.arcs) }
    }

    /// About what it holds, beyond a few numbers for each arc.
    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&self.fixed[..]) + size_of_val(self.chains.entries())) as u64
    }

    fn chain(&self, arc: u32) -> impl Iterator<Item = u32> {
        self.chains[self.edge_of_arc[arc as usize] as usize].iter().copied()
    }

    fn lift_arcs(&self, arcs: &[u32]) -> Vec<u32> {
        self.fixed.iter().copied().chain(arcs.iter().flat_map(|&arc| self.chain(arc))).collect()
    }

    /// This step and the `next` as one.
    pub(super) fn then(&self, next: &Self) -> Self {
        let mut chains = Lists::with_capacity(next.chains.len(), self.chains.entries().len());
        next.chains.iter().for_each(|chain| chains.push(chain.iter().flat_map(|&arc| self.chain(arc))));
        let through = |newer: &[u32], older: &[u32]| {
            newer.iter().map(|&origin| older.get(origin as usize).copied().unwrap_or(NONE)).collect()
        };
        Self {
            offset: self.offset + next.offset,
            fixed: self.lift_arcs(&next.fixed),
            edge_of_arc: next.edge_of_arc.clone(),
            chains,
            node_origins: through(&next.node_origins, &self.node_origins),
            arc_origins: through(&next.arc_origins, &self.arc_origins),
            terminal_origins: through(&next.terminal_origins, &self.terminal_origins),
        }
    }
}

/// A graph, and how it came from an older one.
#[derive(Clone)]
pub(super) struct Reduced {
    pub(super) graph: Graph,
    pub(super) lineage: Lineage,
}

impl Reduced {
    /// Goes on to a graph that came from this one.
    pub(super) fn advance(&mut self, next: Self) {
        *self = Self { lineage: self.lineage.then(&next.lineage), graph: next.graph };
    }
}

/// Applies `edits`, and then the tests for as long as they shrink the graph by much.
pub(super) fn reduce(graph: &Graph, edits: Edits, context: &Context) -> Reduced {
    let mut reduced = rebuild(graph, edits);
    while !context.stopped() {
        let before = reduced.graph.arcs.len();
        let mut edits = Edits::none(&reduced.graph);
        if context.allows(Technique::Bottleneck) {
            bottleneck::remove_long_edges(&reduced.graph, &mut edits, context);
        }
        if context.allows(Technique::NearestVertex) {
            nearest::take_nearest_edges(&reduced.graph, &mut edits);
        }
        reduced.advance(rebuild(&reduced.graph, edits));
        context.spend(before * 20);
        if (before - reduced.graph.arcs.len()) * 16 <= before {
            break;
        }
    }
    reduced
}
