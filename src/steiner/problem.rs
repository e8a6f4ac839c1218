//! What the solver is given, and what it returns.

use crate::lists::Lists;

/// Choose nodes of least total cost that connect every terminal to node 0.
#[derive(Debug, Clone)]
pub(crate) struct SteinerProblem {
    /// 0 for node 0 and for the terminals. The sum is below 2^55.
    pub(crate) costs: Vec<u64>,
    /// Each edge is listed once at each of its ends.
    pub(crate) neighbours: Lists,
    /// Each has a path to node 0.
    pub(crate) terminals: Vec<u32>,
}

impl SteinerProblem {
    /// Which nodes have a path to node 0.
    pub(crate) fn reachable(&self) -> Vec<bool> {
        self.reachable_through(|_| true)
    }

    /// Which nodes have a path to node 0 on which all others are `open`.
    pub(crate) fn reachable_through(&self, open: impl Fn(u32) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.costs.len()];
        reached[0] = true;
        let mut stack = vec![0];
        while let Some(node) = stack.pop() {
            let near = self.neighbours[node as usize].iter().filter(|&&near| open(near));
            stack.extend(near.filter(|&&near| !std::mem::replace(&mut reached[near as usize], true)));
        }
        reached
    }
}

/// The best answer found, and how far it is proven.
#[derive(Debug, Clone)]
pub(crate) struct Outcome {
    /// With the nodes of no cost, these connect the terminals to node 0.
    pub(crate) nodes: Vec<u32>,
    /// No answer costs less.
    pub(crate) bound: u64,
    pub(crate) summary: Summary,
}

/// The size of a graph in which free neighbours are merged and a door between two rooms is an edge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) nodes: usize,
    pub(crate) edges: usize,
    /// Node 0, the outside, is one of them.
    pub(crate) terminals: usize,
}

/// What the solver did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Summary {
    /// What the reductions left to search.
    pub(crate) reduced: Size,
    /// What gave the final bound, to follow "proven by": "dual ascent", for one.
    pub(crate) method: &'static str,
}
