//! Of equally cheap ways to join the rooms that a tree joins, one with short routes.
//!
//! The solver minds only the cost, and may string all rooms along one winding way. Take each door between just two
//! rooms for an edge, and keep the tree's other nodes. The tree spans those, so a minimum spanning tree costs no more.
//! Prim's method finds one, and breaks ties towards the outside. Costs O(doors log doors).

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::steiner::SteinerProblem;

/// Nodes that join to node 0 all that the `open` ones do but for plain doors, at no more cost.
pub(super) fn shallow(problem: &SteinerProblem, open: &[bool]) -> Vec<bool> {
    let (near, cost) = (|node: u32| &problem.neighbours[node as usize], |node: u32| problem.costs[node as usize]);
    let is_edge = |node: u32| cost(node) > 0 && near(node).len() == 2 && near(node).iter().all(|&end| cost(end) == 0);
    let mut waiting = problem.reachable_through(|node| open[node as usize]);
    let mut chosen: Vec<bool> = problem.costs.iter().map(|&cost| cost == 0).collect();
    // The cost of a step, the nodes on the way out, the node that it opens, and the one that it reaches.
    let mut steps = BinaryHeap::from([Reverse((0, 0_u32, 0, 0))]);
    while let Some(Reverse((_, depth, opened, node))) = steps.pop() {
        if !std::mem::take(&mut waiting[node as usize]) {
            continue;
        }
        chosen[opened as usize] = true;
        for &next in near(node) {
            let step = match near(next) {
                &[one, other] if is_edge(next) => (cost(next), depth + 2, next, one ^ other ^ node),
                _ => (0, depth + 1, next, next),
            };
            steps.extend(waiting[step.3 as usize].then_some(Reverse(step)));
        }
    }
    chosen
}

/// Ever more nodes than the `open` ones, which shorten the routes at a cost: the most direct way out of more and
/// more terminals, and at last of all.
pub(super) fn with_shortcuts(problem: &SteinerProblem, open: &[bool]) -> impl Iterator<Item = Vec<bool>> {
    let mut parents = vec![None; open.len()];
    let mut queue = VecDeque::from([0]);
    while let Some(node) = queue.pop_front() {
        for &next in problem.neighbours[node as usize].iter().filter(|&&next| next != 0) {
            queue.extend(parents[next as usize].is_none().then_some(next));
            parents[next as usize].get_or_insert(node);
        }
    }
    let mut order = problem.terminals.clone();
    fastrand::Rng::with_seed(0).shuffle(&mut order);
    let mut open = open.to_vec();
    (0..=order.len().next_power_of_two().ilog2()).map(move |doublings| {
        for &terminal in order.iter().take(1 << doublings).skip((1 << doublings) / 2) {
            let way = std::iter::successors(Some(terminal), |&node| parents[node as usize].take());
            way.for_each(|node| open[node as usize] = true);
        }
        open.clone()
    })
}
