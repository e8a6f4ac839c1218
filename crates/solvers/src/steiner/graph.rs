//! The graph that every technique works on, with costs on both nodes and edges.
//!
//! A door between two rooms is an edge, and a door that can be a junction stays a node. Seen from a root, a tree
//! enters each other node by one arc, so an arc costs its edge plus the node that it enters.

use std::ops::Range;

use super::{Context, Size, SteinerProblem};
use crate::lists::Lists;
use crate::partition::Partition;

/// No node, or no arc.
pub(super) const NONE: u32 = u32::MAX;
/// Above every cost, and safe to add to itself.
pub(super) const FAR: u64 = 1 << 62;

/// An undirected edge.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [u32; 2],
    pub(super) length: u64,
}

/// One direction of an edge. It is listed at its head.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Arc {
    pub(super) tail: u32,
    /// The same edge the other way.
    pub(super) twin: u32,
    /// The cost of the edge alone.
    pub(super) length: u64,
}

/// A graph without loops or parallel edges.
#[derive(Debug, Clone)]
pub(super) struct Graph {
    starts: Vec<u32>,
    pub(super) arcs: Vec<Arc>,
    /// 0 for a terminal.
    pub(super) costs: Vec<u64>,
    /// The first is the root.
    pub(super) terminals: Vec<u32>,
    /// Each node's place in `terminals`, or `NONE`.
    pub(super) ranks: Vec<u32>,
}

/// Edges that connect the terminals, each given by either of its arcs.
#[derive(Debug, Clone, Default)]
pub(super) struct Tree {
    pub(super) cost: u64,
    pub(super) arcs: Vec<u32>,
}

impl Graph {
    /// Also gives, for each edge, its arc from the first end to the second.
    pub(super) fn new(costs: Vec<u64>, edges: &[Edge], terminals: Vec<u32>) -> (Self, Vec<u32>) {
        let mut starts = vec![0; costs.len() + 2];
        edges.iter().flat_map(|edge| edge.ends).for_each(|end| starts[end as usize + 2] += 1);
        for at in 2..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut arcs = vec![Arc::default(); 2 * edges.len()];
        let place = |&Edge { ends, length }: &Edge| {
            let [back, forth] = ends.map(|end| {
                starts[end as usize + 1] += 1;
                starts[end as usize + 1] - 1
            });
            arcs[forth as usize] = Arc { tail: ends[0], twin: back, length };
            arcs[back as usize] = Arc { tail: ends[1], twin: forth, length };
            forth
        };
        let forward = edges.iter().map(place).collect();
        starts.pop();
        let mut graph = Self { starts, arcs, ranks: vec![NONE; costs.len()], costs, terminals: Vec::new() };
        graph.order_terminals(terminals);
        (graph, forward)
    }

    /// The graph of `problem` with its costs divided by `unit`, and the node of `problem` that each node stands for.
    ///
    /// Neighbours of no cost become one node, since a tree that has one can take the other for nothing.
    pub(super) fn of_problem(problem: &SteinerProblem, unit: u64) -> (Self, Vec<u32>) {
        let count = problem.costs.len();
        let mut free_parts = Partition::new(count);
        let (mut places, mut origins) = (vec![0; count], Vec::with_capacity(count));
        for node in (0..count).filter(|&node| problem.costs[node] == 0) {
            for &near in problem.neighbours[node].iter().filter(|&&near| problem.costs[near as usize] == 0) {
                free_parts.join(node as u32, near);
            }
        }
        for node in 0..count as u32 {
            let first = free_parts.find(node);
            places[node as usize] = if first == node { origins.len() as u32 } else { places[first as usize] };
            origins.extend((first == node).then_some(node));
        }
        let place = |&node: &u32| places[node as usize];
        let mut pairs = Vec::with_capacity(problem.neighbours.entries().len() / 2);
        for (near, node) in problem.neighbours.iter().zip(0..) {
            pairs.extend(near.iter().filter(|&&near| near < node).map(|near| [place(near), place(&node)]));
        }
        if origins.len() < count {
            let merged = Lists::from_edges(origins.len(), pairs.iter().copied());
            pairs.clear();
            for (near, node) in merged.iter().zip(0..) {
                pairs.extend(near.iter().filter(|&&near| near < node).map(|&near| [near, node]));
            }
        }
        let edges: Vec<Edge> = pairs.into_iter().map(|ends| Edge { ends, length: 0 }).collect();
        let mut terminals: Vec<u32> = problem.terminals.iter().map(place).chain([0]).collect();
        terminals.sort_unstable();
        terminals.dedup();
        let costs = origins.iter().map(|&node| problem.costs[node as usize] / unit).collect();
        (Self::new(costs, &edges, terminals).0, origins)
    }

    /// Puts the terminals in this order.
    pub(super) fn order_terminals(&mut self, terminals: Vec<u32>) {
        terminals.iter().zip(0..).for_each(|(&terminal, rank)| self.ranks[terminal as usize] = rank);
        self.terminals = terminals;
    }

    pub(super) fn node_count(&self) -> usize {
        self.costs.len()
    }

    pub(super) fn nodes(&self) -> Range<u32> {
        0..self.costs.len() as u32
    }

    pub(super) fn size(&self) -> Size {
        Size { nodes: self.node_count(), edges: self.arcs.len() / 2, terminals: self.terminals.len() }
    }

    pub(super) fn is_terminal(&self, node: u32) -> bool {
        self.ranks[node as usize] != NONE
    }

    pub(super) fn cost(&self, node: u32) -> u64 {
        self.costs[node as usize]
    }

    pub(super) fn arc(&self, arc: u32) -> Arc {
        self.arcs[arc as usize]
    }

    pub(super) fn head(&self, arc: u32) -> u32 {
        self.arc(self.arc(arc).twin).tail
    }

    /// The numbers of the arcs into `node`.
    pub(super) fn range(&self, node: u32) -> Range<u32> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    /// The arcs into `node`, with their numbers.
    pub(super) fn entering(&self, node: u32) -> impl Iterator<Item = (u32, Arc)> + Clone {
        let range = self.range(node);
        range.clone().zip(self.arcs[range.start as usize..range.end as usize].iter().copied())
    }

    /// What each arc costs: its edge and its head.
    pub(super) fn arc_costs(&self) -> Vec<u64> {
        let mut costs = Vec::with_capacity(self.arcs.len());
        self.nodes().for_each(|node| costs.extend(self.entering(node).map(|(_, arc)| arc.length + self.cost(node))));
        costs
    }

    /// The cost of all nodes and edges.
    pub(super) fn total_cost(&self) -> u64 {
        self.costs.iter().sum::<u64>() + self.arcs.iter().map(|arc| arc.length).sum::<u64>() / 2
    }

    /// A tree within these edges, which connect the terminals. All its leaves are terminals.
    pub(super) fn tree(&self, mut arcs: Vec<u32>) -> Tree {
        let mut parts = Partition::new(self.node_count());
        arcs.retain(|&arc| parts.join(self.arc(arc).tail, self.head(arc)));
        debug_assert!(self.terminals.iter().all(|&terminal| parts.find(terminal) == parts.find(self.terminals[0])));
        // The exclusive or of the arcs into a node is, at a leaf, its one arc.
        let mut links = vec![(0, 0); self.node_count()];
        for arc in arcs.iter().flat_map(|&arc| [arc, self.arc(arc).twin]) {
            let (degree, sum) = &mut links[self.head(arc) as usize];
            (*degree, *sum) = (*degree + 1, *sum ^ arc);
        }
        for mut node in self.nodes() {
            while links[node as usize].0 == 1 && !self.is_terminal(node) {
                let arc = self.arc(std::mem::take(&mut links[node as usize]).1);
                let (degree, sum) = &mut links[arc.tail as usize];
                (*degree, *sum, node) = (*degree - 1, *sum ^ arc.twin, arc.tail);
            }
        }
        let stays = |node: u32| links[node as usize].0 > 0;
        arcs.retain(|&arc| stays(self.arc(arc).tail) && stays(self.head(arc)));
        let node_costs = self.nodes().filter(|&node| stays(node)).map(|node| self.cost(node));
        Tree { cost: node_costs.chain(arcs.iter().map(|&arc| self.arc(arc).length)).sum(), arcs }
    }

    /// Nodes in the order of a breadth-first search from `start`, at most about `count`, each with its depth.
    pub(super) fn around(&self, start: u32, count: usize) -> Vec<(u32, u32)> {
        let mut seen = vec![false; self.node_count()];
        seen[start as usize] = true;
        let (mut found, mut next) = (vec![(start, 0)], 0);
        while let Some(&(node, depth)) = found.get(next).filter(|_| found.len() < count) {
            next += 1;
            let fresh = self.entering(node).filter(|(_, arc)| !std::mem::replace(&mut seen[arc.tail as usize], true));
            found.extend(fresh.map(|(_, arc)| (arc.tail, depth + 1)).take(count));
        }
        found
    }

    /// Makes a terminal near the middle the root, which keeps moats and flows short.
    pub(super) fn root_in_the_middle(&mut self, context: &Context) {
        let mut depths = vec![(u32::MAX, 0); self.terminals.len()];
        let mut start = self.terminals[0];
        for _ in (0..5).take_while(|_| !context.stopped()) {
            for (node, depth) in self.around(start, usize::MAX) {
                if let Some((least, most)) = depths.get_mut(self.ranks[node as usize] as usize) {
                    (*least, *most) = (depth.min(*least), depth.max(*most));
                }
            }
            start = self.terminals[(0..depths.len()).max_by_key(|&rank| depths[rank].0).unwrap_or(0)];
        }
        let mut terminals = std::mem::take(&mut self.terminals);
        terminals.swap(0, (0..depths.len()).min_by_key(|&rank| depths[rank].1).unwrap_or(0));
        self.order_terminals(terminals);
    }
}
