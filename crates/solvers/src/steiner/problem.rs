//! What the solver is given, and what it returns.

use crate::lists::Lists;

/// Choose nodes of least total cost that connect every terminal to node 0.
#[derive(Debug, Clone)]
pub struct SteinerProblem {
    /// 0 for node 0 and for the terminals. The sum is below 2^55.
    pub costs: Vec<u64>,
    /// Each edge is listed once at each of its ends.
    pub neighbours: Lists,
    /// Each has a path to node 0.
    pub terminals: Vec<u32>,
}

impl SteinerProblem {
    /// Which nodes have a path to node 0.
    pub fn reachable(&self) -> Vec<bool> {
        self.reachable_through(|_| true)
    }

    /// Which nodes have a path to node 0 on which all others are `open`.
    pub fn reachable_through(&self, open: impl Fn(u32) -> bool) -> Vec<bool> {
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
pub struct Outcome {
    /// With the nodes of no cost, these connect the terminals to node 0.
    pub nodes: Vec<u32>,
    /// No answer costs less.
    pub bound: u64,
    pub summary: Summary,
}

/// The size of a graph in which free neighbours are merged and a door between two rooms is an edge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Size {
    pub nodes: usize,
    pub edges: usize,
    /// Node 0, the outside, is one of them.
    pub terminals: usize,
}

/// What the solver did.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Summary {
    /// What the reductions left to search.
    pub reduced: Size,
    /// What gave the final bound, to follow "proven by": "dual ascent", for one.
    pub method: &'static str,
}
