//! A branch of the search: a graph that holds some of the trees, and how it is bounded, shrunk and split.
//!
//! A branch keeps a cheapest of its trees only if that beats the best so far. So it may run out of trees.

use super::Shared;
use crate::steiner::dual::Dual;
use crate::steiner::graph::{Graph, Tree};
use crate::steiner::reduce::{Edits, Reduced, rebuild, reduce, within_slack};
use crate::steiner::relaxation::Relaxation;
use crate::steiner::{Context, Technique};

/// Dual ascent starts afresh for as long as it rules out this share of the edges.
const ASCENT_PAYS: f64 = 0.5;
/// A smaller share of the edges does not pay for a new graph.
const REBUILD_PAYS: f64 = 0.1;

/// Work on a branch takes about this many times what the branch holds.
const COPIES_AT_WORK: u64 = 3;
/// The bytes that work on branches may take under any limit, which is less than the process needs to start.
const LEAST_MEMORY: u64 = 4 << 20;

#[derive(Clone)]
pub(super) struct Branch {
    /// From the search's graph.
    pub(super) reduced: Reduced,
    /// `None` while dual ascent gives the moats.
    pub(super) relaxation: Option<Relaxation>,
    /// No tree of the branch that beats the best costs less.
    pub(super) bound: u64,
    /// The bound before rounding.
    pub(super) estimate: f64,
    /// What gave the bound.
    pub(super) method: &'static str,
    pub(super) is_root: bool,
}

impl Branch {
    pub(super) fn root(graph: &Graph) -> Self {
        let reduced = rebuild(graph, Edits::none(graph));
        Self { reduced, relaxation: None, bound: 0, estimate: 0.0, method: "the reductions", is_root: true }
    }

    /// About what the branch holds.
    pub(super) fn bytes(&self) -> u64 {
        let relaxation = self.relaxation.as_ref().map_or(0, Relaxation::bytes);
        self.reduced.graph.arcs.len() as u64 * 50 + self.reduced.lineage.bytes() + relaxation
    }

    /// Whether a round of work on it, or a split, fits in the memory of `context` beside the bytes that are `held`.
    pub(super) fn has_room(&self, held: u64, context: &Context) -> bool {
        held + COPIES_AT_WORK * self.bytes() <= context.memory.max(LEAST_MEMORY)
    }

    /// Raises the bound. `None` if no tree is left to look at.
    pub(super) fn find_moats(&mut self, shared: &Shared, context: &Context) -> Option<Dual> {
        let Reduced { graph, lineage } = &mut self.reduced;
        if graph.terminals.len() == 1 {
            shared.best.offer(lineage.lift(&Tree::default()));
            return None;
        }
        let dual = match &mut self.relaxation {
            None => {
                self.method = "dual ascent";
                Dual::ascend(graph, context)?
            }
            Some(relaxation) => {
                self.method = "the flow relaxation";
                relaxation.advance(graph, context);
                relaxation.dual(graph, context)?
            }
        };
        self.bound = self.bound.max(lineage.offset + dual.bound());
        self.estimate = self.estimate.max(lineage.offset as f64 + dual.estimate());
        Some(dual)
    }

    /// What a tree of the branch's own graph must cost less than, unless the bound shows that none does.
    pub(super) fn cutoff(&self, shared: &Shared) -> Option<u64> {
        let best = shared.best.cost();
        (self.bound < best).then(|| best - self.reduced.lineage.offset)
    }

    /// The branch without the edges that `dual` rules out, if they are enough to pay for a new graph.
    pub(super) fn shrunk(&self, shared: &Shared, dual: &Dual, context: &Context) -> Self {
        let graph = &self.reduced.graph;
        let edits = match self.cutoff(shared).filter(|_| context.allows(Technique::ReducedCosts) && !context.stopped())
        {
            Some(cutoff) => Edits::keeping(graph, within_slack(graph, dual, dual.room_below(cutoff)).0),
            None => Edits::none(graph),
        };
        context.spend(graph.arcs.len() * 50);
        let share = edits.count() as f64 / graph.arcs.len() as f64;
        let mut next = self.clone();
        if self.relaxation.is_none() && share < ASCENT_PAYS && context.allows(Technique::Relaxation) {
            let best = shared.best.tree();
            next.relaxation = Some(Relaxation::new(graph, dual, best.cost as f32 / best.arcs.len() as f32));
        }
        if share > REBUILD_PAYS { next.edited(edits, context) } else { next }
    }

    fn edited(&self, edits: Edits, context: &Context) -> Self {
        let Reduced { graph, lineage } = reduce(&self.reduced.graph, edits, context);
        let relaxation = self.relaxation.as_ref().map(|relaxation| relaxation.carried(&self.reduced.graph, &lineage));
        Self { reduced: Reduced { graph, lineage: self.reduced.lineage.then(&lineage) }, relaxation, ..*self }
    }

    /// The trees without a node and those with it, or the same for an edge when all nodes are terminals.
    pub(super) fn split(&self, context: &Context) -> Vec<Self> {
        let graph = &self.reduced.graph;
        let (mut without, mut with) = (Edits::none(graph), Edits::none(graph));
        let used = |arc: u32| self.relaxation.as_ref().map_or(0.0, |relaxation| relaxation.usage[arc as usize]);
        // Highest at a junction that the flows half use.
        let doubt = |node: u32| {
            let inflow: f32 = graph.range(node).map(used).sum();
            let outflow: f32 = graph.entering(node).map(|(_, arc)| used(arc.twin)).sum();
            (inflow.min(1.0 - inflow).max(0.0) + 1e-3) * (0.5 + outflow) + 1e-4 * graph.range(node).len() as f32
        };
        let optional = graph.nodes().filter(|&node| !graph.is_terminal(node)).map(|node| (doubt(node), node));
        if let Some((_, node)) = optional.max_by(|one, other| one.0.total_cmp(&other.0)) {
            graph.range(node).for_each(|arc| without.remove_edge(graph, arc));
            with.require(node);
        } else if let Some(arc) = (0..graph.arcs.len() as u32).min_by_key(|&arc| graph.arc(arc).length) {
            without.remove_edge(graph, arc);
            with.take_edge(arc);
        }
        let mut children = [without, with].map(|edits| Self { is_root: false, ..self.edited(edits, context) });
        children.iter_mut().flat_map(|child| &mut child.relaxation).for_each(Relaxation::warm_up);
        children.into()
    }
}
