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
pub use problem::{Outcome, Size, SteinerProblem, Summary};
use reduce::{Edits, Reduced, reduce};
use search::Scope;

use crate::control::footprints::NODE_BYTES;
use crate::control::{Control, Effort, MOST_THREADS, Techniques};

/// Solves `problem`, until it is proven or `control` stops it.
pub fn solve(problem: &SteinerProblem, techniques: Techniques, control: &Control) -> Outcome {
    let (control, memory) = &within_memory(NODE_BYTES * problem.costs.len() as u64, control);
    let effort = Effort::endless(control).polling_always();
    let context = Context::new(&effort, techniques, *memory);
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

/// `control` with no more threads than there is memory for beside a graph of `graph_bytes`, and the bytes that are
/// left.
///
/// Each thread of several works on copies of the graph. The allocator keeps what a thread frees for that thread, which
/// about doubles what they take.
fn within_memory(graph_bytes: u64, control: &Control) -> (Control, u64) {
    let spare = control.memory_budget().saturating_sub(graph_bytes);
    let affordable = spare / (2 * graph_bytes);
    if affordable >= MOST_THREADS as u64 {
        return (control.clone(), spare);
    }
    let threads = control.thread_count().min(affordable as usize).max(1);
    (control.clone().threads(threads), if threads > 1 { (spare - threads as u64 * graph_bytes) / 2 } else { spare })
}

#[cfg(test)]
mod tests;
