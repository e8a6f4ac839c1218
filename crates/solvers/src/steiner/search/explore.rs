//! The search for better trees in a branch, with an effort that keeps pace with the work on its bound.

use super::{Branch, Scope, Shared, neighbourhood};
use crate::steiner::dual::Dual;
use crate::steiner::graph::Tree;
use crate::steiner::reduce::Reduced;
use crate::steiner::subset_dp::{self, DpEnd};
use crate::steiner::{Context, Technique, construct, local_search};

/// About what the first round of the relaxation takes.
const WORK_PER_ARC: u64 = 1000;
/// Before this round the flows soon lead to a better tree than windows would.
const FIRST_ROUND_WITH_WINDOWS: usize = 3;
/// From this many terminals on, windows get their full share. With few, the flows find the best tree alone.
const TERMINALS_FOR_WINDOWS: usize = 400;

/// Tries the heuristics and then the subset DP. If that closes the branch, says by which method.
pub(super) fn explore(
    branch: &Branch,
    shared: &Shared,
    dual: &Dual,
    round: usize,
    has_own_thread: bool,
    context: &Context,
) -> Option<&'static str> {
    let Reduced { graph, lineage } = &branch.reduced;
    let effort = (graph.arcs.len() as u64 + 20) * WORK_PER_ARC * (5 + round.min(30) as u64) / 5;
    let effort = if has_own_thread { 2 * effort } else { effort };
    let just_polished = round == 0 && branch.is_root;
    if !just_polished && let Some(tree) = guided_tree(branch, dual, context) {
        let tree = lineage.lift(&tree);
        shared.best.offer(tree.clone());
        if shared.scope == Scope::Whole && branch.cutoff(shared).is_some() {
            let terminals = shared.graph.terminals.len().min(TERMINALS_FOR_WINDOWS);
            let windows = effort / 2 * terminals as u64 / TERMINALS_FOR_WINDOWS as u64;
            neighbourhood::improve(shared, tree, if round < FIRST_ROUND_WITH_WINDOWS { 0 } else { windows }, context);
        }
    }
    try_subset_dp(branch, shared, dual, effort, context)
}

/// If the branch is closed after at most about `effort` of the subset DP, says by which method.
pub(super) fn try_subset_dp(
    branch: &Branch,
    shared: &Shared,
    dual: &Dual,
    effort: u64,
    context: &Context,
) -> Option<&'static str> {
    let Reduced { graph, lineage } = &branch.reduced;
    let Some(cutoff) = branch.cutoff(shared) else { return Some(branch.method) };
    if !context.allows(Technique::SubsetDp) || context.stopped() {
        return None;
    }
    match subset_dp::solve(graph, dual, cutoff, effort, context) {
        DpEnd::Cheapest(tree) => shared.best.offer(lineage.lift(&tree)),
        DpEnd::NoTree => {}
        DpEnd::GaveUp => return None,
    }
    Some("the subset DP")
}

/// A tree that prefers the arcs that the flows use, or without flows those that have no slack.
fn guided_tree(branch: &Branch, dual: &Dual, context: &Context) -> Option<Tree> {
    let graph = &branch.reduced.graph;
    let weight = |(arc, cost): (usize, u64)| match &branch.relaxation {
        Some(relaxation) => ((cost * dual.scale) as f32 * (1.02 - relaxation.usage[arc].min(1.0))) as u64,
        None => cost * dual.scale + dual.slack[arc],
    };
    let weights: Vec<u64> = graph.arc_costs().into_iter().enumerate().map(weight).collect();
    let tree = construct::grow_tree(graph, &weights, context)?;
    Some(if context.allows(Technique::LocalSearch) { local_search::improve(graph, &tree, context) } else { tree })
}
