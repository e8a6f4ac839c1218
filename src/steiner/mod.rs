//! Connect terminals at the least node cost. Knows nothing of grids.

mod best;
mod construct;
mod context;
mod dual;
mod graph;
mod local_search;
mod paths;
mod problem;
mod reduce;
mod relaxation;
mod search;
mod subset_dp;

use best::Best;
use context::{Context, Technique};
use graph::Graph;
pub(crate) use problem::{Outcome, Size, SteinerProblem, Summary};
use reduce::{Edits, Reduced, reduce};
use search::Scope;

use crate::control::footprints::NODE_BYTES;
use crate::control::{Control, Effort, Techniques};

/// Solves `problem`, until it is proven or `control` stops it.
pub(crate) fn solve(problem: &SteinerProblem, techniques: Techniques, control: &Control) -> Outcome {
    let graph_bytes = NODE_BYTES * problem.costs.len() as u64;
    let memory = control.memory_budget().saturating_sub(graph_bytes);
    // A second thread makes its own copies of the graph, and the allocator keeps what it frees for that thread.
    let alone = (memory < graph_bytes).then(|| control.clone().threads(1));
    let control = alone.as_ref().unwrap_or(control);
    let effort = Effort::endless(control).polling_always();
    let context = Context::new(&effort, techniques, memory);
    // Every value is a multiple of this, so a bound can be rounded up to the next.
    let unit = crate::divisor::common_unit(problem.costs.iter().copied());
    let (whole, origins) = Graph::of_problem(problem, unit);
    let Reduced { mut graph, lineage } = reduce(&whole, Edits::none(&whole), &context);
    graph.root_in_the_middle(&context);
    let best = Best::new(control, lineage.offset, unit);
    let first = construct::grow_tree(&graph, &graph.arc_costs(), &context);
    best.offer(first.expect("each terminal has a path to node 0"));
    let method = search::search(&graph, &best, Scope::Whole, &context);
    let tree = lineage.lift(&best.tree());
    let ends = tree.arcs.iter().flat_map(|&arc| [whole.arc(arc).tail, whole.head(arc)]);
    let mut nodes: Vec<u32> = ends.map(|node| origins[node as usize]).collect();
    nodes.sort_unstable();
    nodes.dedup();
    Outcome { nodes, bound: best.final_bound(), summary: Summary { reduced: graph.size(), method } }
}

#[cfg(test)]
mod tests;
