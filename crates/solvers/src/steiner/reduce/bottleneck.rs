//! The bottleneck distance test.
//!
//! Take an edge of cost `c` and another path between its ends. Cut the path at its terminals, and let each piece
//! cost at most `c`, its inner nodes included. Without the edge a tree falls into two parts, which hold the ends and
//! all terminals, so one piece joins the parts again at no more cost. The edge's own ends are never counted as
//! saved, since either may be a junction. Edges go one at a time, so two never replace each other.

use super::Edits;
use crate::steiner::Context;
use crate::steiner::graph::{Arc, FAR, Graph};

/// The most arcs that the search for one edge looks at.
const EFFORT: usize = 48;

/// Removes the edges for which a short search finds such a path.
pub(super) fn remove_long_edges(graph: &Graph, edits: &mut Edits, context: &Context) {
    // A guess at the least that the first piece of a path from each node costs. It spares most searches.
    let goes_on = |arc: Arc| u64::from(arc.length > 0 && !graph.is_terminal(arc.tail));
    let step = |(_, arc): (u32, Arc)| arc.length + graph.cost(arc.tail) + goes_on(arc);
    let cheapest_steps: Vec<u64> =
        graph.nodes().map(|node| graph.entering(node).map(step).min().unwrap_or(FAR)).collect();
    let mut search = Detours { pieces: vec![FAR; graph.node_count()], queue: Vec::new() };
    for head in graph.nodes() {
        if head % 4096 == 4095 && context.stopped() {
            return;
        }
        for (number, arc) in graph.entering(head).filter(|(_, arc)| arc.tail < head) {
            let promising = [head, arc.tail].iter().all(|&end| cheapest_steps[end as usize] <= arc.length);
            if promising && search.finds_path(graph, edits, number) {
                edits.remove_edge(graph, number);
            }
        }
    }
}

struct Detours {
    /// The cost of the last piece of the best path to each node.
    pieces: Vec<u64>,
    queue: Vec<u32>,
}

impl Detours {
    fn finds_path(&mut self, graph: &Graph, edits: &Edits, edge: u32) -> bool {
        let (mut from, mut to, limit) = (graph.arc(edge).tail, graph.head(edge), graph.arc(edge).length);
        if graph.range(from).len() > graph.range(to).len() {
            std::mem::swap(&mut from, &mut to);
        }
        self.queue.drain(..).for_each(|node| self.pieces[node as usize] = FAR);
        self.pieces[from as usize] = 0;
        self.queue.push(from);
        let (mut next, mut effort) = (0, 0);
        while let Some(&node) = self.queue.get(next).filter(|_| effort < EFFORT) {
            next += 1;
            for (number, arc) in graph.entering(node).take(EFFORT) {
                effort += 1;
                let piece = self.pieces[node as usize] + arc.length;
                if piece > limit || edits.removed[number as usize] || (node, arc.tail) == (from, to) {
                    continue;
                }
                if arc.tail == to {
                    return true;
                }
                let piece = if graph.is_terminal(arc.tail) { 0 } else { piece + graph.cost(arc.tail) };
                if piece <= limit && piece < self.pieces[arc.tail as usize] {
                    self.pieces[arc.tail as usize] = piece;
                    self.queue.push(arc.tail);
                }
            }
        }
        false
    }
}
