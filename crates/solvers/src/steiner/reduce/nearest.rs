//! The nearest vertex test.
//!
//! Let a path from terminal `t` to another terminal start with edge `e` and cost `L`, its inner nodes included. A
//! tree without `e` joins the two terminals by a path that starts with another edge of `t`. If every other edge of
//! `t` costs `L` or more, swapping that edge for the path costs nothing, so some cheapest tree takes `e`. Only the
//! other edge's own cost counts as saved: the node behind it may be a junction that the tree still needs.
//!
//! An edge is also taken if it is a terminal's only one, or if it and the node behind it cost nothing.

use super::Edits;
use crate::steiner::graph::{FAR, Graph};

/// The most arcs of a neighbour that are looked at. A hall may have a door to every terminal.
const EFFORT: usize = 16;

/// Takes the edges that pass the test, among those that `edits` has left.
pub(super) fn take_nearest_edges(graph: &Graph, edits: &mut Edits) {
    // A terminal that was merged in this batch has more edges than its list shows.
    let mut merged = vec![false; graph.node_count()];
    let mut unmerged = graph.terminals.len();
    let left = |node| graph.entering(node).filter(|&(number, _)| !edits.removed[number as usize]);
    for &terminal in &graph.terminals {
        // The last terminal needs no edge at all.
        if merged[terminal as usize] || unmerged == 1 {
            continue;
        }
        let Some((number, nearest)) = left(terminal).min_by_key(|(_, arc)| (arc.length, graph.cost(arc.tail))) else {
            continue;
        };
        let second = left(terminal).filter(|&(other, _)| other != number).map(|(_, arc)| arc.length).min();
        let (step, second) = (nearest.length + graph.cost(nearest.tail), second.unwrap_or(FAR));
        let joins = graph.is_terminal(nearest.tail) || merged[nearest.tail as usize];
        let leads_on = || {
            left(nearest.tail)
                .take(EFFORT)
                .any(|(_, arc)| arc.tail != terminal && graph.is_terminal(arc.tail) && step + arc.length <= second)
        };
        if joins || step == 0 || second == FAR || leads_on() {
            (merged[terminal as usize], merged[nearest.tail as usize]) = (true, true);
            unmerged -= usize::from(joins);
            edits.taken.push(number);
        }
    }
}
