//! Elimination by reduced costs.
//!
//! A tree costs at least the dual's bound plus the slack of its arcs. Some cheapest tree has only terminals as
//! leaves, so each of its arcs lies on a path from the root to a terminal. An edge goes if in both directions the
//! least slack of such a path already takes the bound to the cost to beat. Node costs are part of the arcs' costs.

use crate::steiner::dual::Dual;
use crate::steiner::graph::{Graph, NONE};
use crate::steiner::paths::Paths;

fn spread(graph: &Graph, sources: &[u32], limit: u64, slack: impl Fn(u32, u32) -> u64) -> Paths {
    let mut paths = Paths::new(graph.node_count());
    sources.iter().for_each(|&source| paths.offer(source, 0, NONE));
    while let Some((node, distance)) = paths.next() {
        for (number, arc) in graph.entering(node) {
            let further = distance + slack(number, arc.twin);
            if further <= limit {
                paths.offer(arc.tail, further, number);
            }
        }
    }
    paths
}

/// The arcs that a tree with at most `limit` of slack can use, and the least slack from the root to each node.
pub(in crate::steiner) fn within_slack(graph: &Graph, dual: &Dual, limit: u64) -> (Vec<u32>, Paths) {
    let from_root = spread(graph, &graph.terminals[..1], limit, |_, twin| dual.slack[twin as usize]);
    let to_terminal = spread(graph, &graph.terminals[1..], limit, |number, _| dual.slack[number as usize]);
    let mut arcs = Vec::new();
    for &head in from_root.reached.iter().skip(1) {
        let rest = to_terminal.distance(head);
        let within = |number: u32, tail| from_root.distance(tail) + dual.slack[number as usize] + rest <= limit;
        arcs.extend(graph.entering(head).filter(|&(number, arc)| within(number, arc.tail)).map(|(number, _)| number));
    }
    (arcs, from_root)
}
