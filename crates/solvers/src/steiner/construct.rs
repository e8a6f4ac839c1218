//! The shortest path heuristic: grow a tree from one terminal, always by the path to the nearest other.

use super::Context;
use super::graph::{Graph, NONE, Tree};
use super::paths::Paths;

/// A tree grown from the root, steered by a weight for each arc, or `None` if there is no tree.
///
/// Once the run is stopped, it takes each path as it is found, so the rest is one search.
pub(super) fn grow_tree(graph: &Graph, weights: &[u64], context: &Context) -> Option<Tree> {
    let mut paths = Paths::new(graph.node_count());
    let mut in_tree = vec![false; graph.node_count()];
    let mut arcs = Vec::new();
    let mut missing = graph.terminals.len() - 1;
    let (mut steps, mut hurried) = (0, false);
    let start = graph.terminals[0];
    in_tree[start as usize] = true;
    paths.offer(start, 0, NONE);
    while missing > 0 {
        let (mut node, distance) = paths.next()?;
        steps += 1;
        hurried |= steps % (1 << 16) == 0 && context.stopped();
        for (_, arc) in graph.entering(node) {
            paths.offer(arc.tail, distance + weights[arc.twin as usize], arc.twin);
        }
        if graph.is_terminal(node) && !in_tree[node as usize] {
            if !hurried {
                paths.rewind();
            }
            while !std::mem::replace(&mut in_tree[node as usize], true) {
                let arc = paths.via[node as usize];
                missing -= usize::from(graph.is_terminal(node));
                arcs.push(arc);
                if !hurried {
                    paths.offer(node, 0, NONE);
                }
                node = graph.arc(arc).tail;
            }
        }
    }
    context.spend(steps * 50);
    Some(graph.tree(arcs))
}
