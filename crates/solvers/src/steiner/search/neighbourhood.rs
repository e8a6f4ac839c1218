//! Large neighbourhood search: cut out a small problem that holds the best tree, and solve it exactly.
//!
//! Recombination keeps only the edges of a few good trees. A window frees the nodes around one place, and fixes the
//! tree everywhere else. A tree of equal cost is taken too, so the search drifts across plateaus.

use std::collections::VecDeque;

use fastrand::Rng;

use super::{Scope, Shared, search};
use crate::steiner::graph::{Graph, Tree};
use crate::steiner::reduce::{Edits, reduce};
use crate::steiner::{Best, Context, Technique, construct};

const RECENT_TREES: usize = 3;
const RECOMBINATION_WORK_PER_ARC: u64 = 1000;
const WINDOW_WORK_PER_NODE: u64 = 30_000;

/// What the heuristics remember between rounds.
pub(super) struct Pool {
    recent: VecDeque<Tree>,
    rng: Rng,
    /// Grows while windows are solved and bring nothing, and shrinks when they are too hard.
    terminals_in_window: f64,
    /// The work that windows may still do. The last one may leave a debt.
    credit: i64,
}

impl Default for Pool {
    fn default() -> Self {
        Self { recent: VecDeque::new(), rng: Rng::with_seed(0), terminals_in_window: 15.0, credit: 0 }
    }
}

/// Recombines `tree` with the best and the recent ones, then tries windows for about `work`.
pub(super) fn improve(shared: &Shared, tree: Tree, work: u64, context: &Context) {
    let Ok(mut pool) = shared.pool.try_lock() else { return };
    let graph = shared.graph;
    let keep = |found: Tree, current: &mut Tree| {
        if found.cost <= current.cost {
            shared.best.offer(found.clone());
            *current = found;
        }
    };
    pool.recent.push_front(tree);
    pool.recent.truncate(RECENT_TREES);
    let mut current = shared.best.tree();
    if context.allows(Technique::Recombination) && pool.recent.len() > 1 && !context.stopped() {
        let edits = Edits::keeping(graph, pool.recent.iter().chain([&current]).flat_map(|tree| &tree.arcs).copied());
        keep(solve_piece(graph, edits, graph.arcs.len() as u64 * RECOMBINATION_WORK_PER_ARC, context).0, &mut current);
    }
    pool.credit += if context.allows(Technique::Windows) { work as i64 } else { 0 };
    while pool.credit > 0 && !shared.best.is_proven() && !context.stopped() {
        keep(pool.try_window(graph, &current, context), &mut current);
    }
}

impl Pool {
    fn try_window(&mut self, graph: &Graph, tree: &Tree, context: &Context) -> Tree {
        let share = (self.terminals_in_window / graph.terminals.len() as f64).min(0.25);
        let size = (share * graph.node_count() as f64) as usize + 8;
        let edits = window(graph, tree, graph.head(tree.arcs[self.rng.usize(..tree.arcs.len())]), size);
        let before = context.work();
        context.spend(graph.arcs.len() * 10);
        let (found, is_proven) = solve_piece(graph, edits, size as u64 * WINDOW_WORK_PER_NODE, context);
        self.credit -= (context.work() - before) as i64;
        if found.cost >= tree.cost {
            self.terminals_in_window =
                (self.terminals_in_window * if is_proven { 1.01 } else { 0.95 }).clamp(4.0, 200.0);
        }
        found
    }
}

/// Frees about `size` nodes around `centre`, and fixes the edges of `tree` that touch none of them.
fn window(graph: &Graph, tree: &Tree, centre: u32, size: usize) -> Edits {
    let nodes = graph.around(centre, size);
    let mut inside = vec![false; graph.node_count()];
    nodes.iter().for_each(|&(node, _)| inside[node as usize] = true);
    let free = nodes.iter().flat_map(|&(node, _)| graph.range(node));
    let mut edits = Edits::keeping(graph, free.chain(tree.arcs.iter().copied()));
    for &arc in &tree.arcs {
        if !inside[graph.arc(arc).tail as usize] && !inside[graph.head(arc) as usize] {
            edits.take_edge(arc);
            edits.require(graph.head(arc));
        }
    }
    edits
}

/// The best tree found with about `work` after `edits`, which must leave one, and whether it is proven.
fn solve_piece(graph: &Graph, edits: Edits, work: u64, context: &Context) -> (Tree, bool) {
    context.within(work, 1, |context| {
        let mut piece = reduce(graph, edits, context);
        piece.graph.root_in_the_middle(context);
        let silent = context.control.silent();
        let best = Best::new(&silent, 0, 1);
        let first = construct::grow_tree(&piece.graph, &piece.graph.arc_costs(), context);
        best.offer(first.expect("the piece holds a tree"));
        search(&piece.graph, &best, Scope::Piece, context);
        (graph.tree(piece.lineage.lift(&best.tree()).arcs), best.is_proven())
    })
}
