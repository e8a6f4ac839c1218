//! Local search by key-path exchange and key-vertex elimination.
//!
//! A key vertex is a terminal or a junction of the tree, and key paths run between them. A move takes out one key
//! path, or one junction with its key paths, and joins the parts again more cheaply. It searches from all parts but
//! the largest, so most moves are cheap. Three parts are joined exactly, at their best meeting node.

use std::collections::VecDeque;

use super::Context;
use super::graph::{Graph, NONE, Tree};
use super::paths::Paths;

/// A move is given up if two of its parts have more nodes than this.
const LARGEST_PART: usize = 1500;

struct Improver<'a> {
    graph: &'a Graph,
    /// By arc, for both arcs of an edge.
    used: Vec<bool>,
    degrees: Vec<u32>,
    /// The part that each node of a small part is in, or `NONE`.
    part_of: Vec<u32>,
    paths: [Paths; 3],
    /// The nodes whose moves are still to be tried.
    waiting: VecDeque<u32>,
    work: usize,
}

/// A tree that costs no more than `tree`, whose leaves must be terminals.
pub(super) fn improve(graph: &Graph, tree: &Tree, context: &Context) -> Tree {
    let count = graph.node_count();
    let mut search = Improver {
        graph,
        used: vec![false; graph.arcs.len()],
        degrees: vec![0; count],
        part_of: vec![NONE; count],
        paths: std::array::from_fn(|_| Paths::new(count)),
        waiting: VecDeque::new(),
        work: 0,
    };
    search.set(&tree.arcs, true);
    search.waiting = graph.nodes().filter(|&node| search.is_key(node)).collect();
    while let Some(node) = search.waiting.pop_front().filter(|_| !context.stopped()) {
        if search.is_key(node) {
            search.improve_at(node);
        }
    }
    context.spend(search.work * 30);
    graph.tree((0..graph.arcs.len() as u32).filter(|&arc| search.used[arc as usize]).collect())
}

impl Improver<'_> {
    fn set(&mut self, arcs: &[u32], used: bool) {
        for &number in arcs {
            for arc in [number, self.graph.arc(number).twin] {
                if std::mem::replace(&mut self.used[arc as usize], used) != used {
                    let degree = &mut self.degrees[self.graph.arc(arc).tail as usize];
                    *degree = if used { *degree + 1 } else { *degree - 1 };
                }
            }
        }
    }

    fn is_key(&self, node: u32) -> bool {
        self.graph.is_terminal(node) || self.degrees[node as usize] > 2
    }

    fn in_tree(&self, node: u32) -> bool {
        self.graph.is_terminal(node) || self.degrees[node as usize] > 0
    }

    /// Adds to `arcs` the key path that ends in `number`. Gives its other end, and its cost without the ends.
    fn key_path(&self, mut number: u32, arcs: &mut Vec<u32>) -> (u32, u64) {
        let mut cost = 0;
        loop {
            let arc = self.graph.arc(number);
            arcs.push(number);
            cost += arc.length;
            let onward = || self.graph.range(arc.tail).find(|&next| self.used[next as usize] && next != arc.twin);
            match (!self.is_key(arc.tail)).then(onward).flatten() {
                Some(next) => (number, cost) = (next, cost + self.graph.cost(arc.tail)),
                None => return (arc.tail, cost),
            }
        }
    }

    fn improve_at(&mut self, node: u32) -> bool {
        let graph = self.graph;
        let last_arcs: Vec<u32> = graph.range(node).filter(|&arc| self.used[arc as usize]).collect();
        let is_fork = |search: &Self, node| !graph.is_terminal(node) && search.degrees[node as usize] == 3;
        // A fork, or a terminal with two key paths, leaves three parts.
        if last_arcs.len() + usize::from(graph.is_terminal(node)) == 3 {
            let mut arcs = Vec::new();
            let (mut ends, costs): (Vec<u32>, Vec<u64>) =
                last_arcs.iter().map(|&arc| self.key_path(arc, &mut arcs)).unzip();
            ends.extend(graph.is_terminal(node).then_some(node));
            return self.exchange(&arcs, &ends, costs.iter().sum::<u64>() + graph.cost(node));
        }
        last_arcs.into_iter().any(|arc| {
            let mut arcs = Vec::new();
            let (end, cost) = self.key_path(arc, &mut arcs);
            end < node && !is_fork(self, end) && self.exchange(&arcs, &[node, end], cost)
        })
    }

    /// Takes out `arcs`, which cost `cost`, if the parts at `ends` can be joined for less.
    fn exchange(&mut self, arcs: &[u32], ends: &[u32], cost: u64) -> bool {
        self.set(arcs, false);
        let mut parts: Vec<Vec<u32>> = ends.iter().map(|&end| vec![end]).collect();
        let better = self.find_parts(&mut parts).and_then(|largest| {
            let small: Vec<&[u32]> = (0..parts.len()).filter(|&at| at != largest).map(|at| &parts[at][..]).collect();
            parts[largest].iter().for_each(|&node| self.part_of[node as usize] = NONE);
            self.join(&small, cost)
        });
        parts.iter().flatten().for_each(|&node| self.part_of[node as usize] = NONE);
        self.set(better.as_deref().unwrap_or(arcs), true);
        let Some(better) = better else { return false };
        self.waiting.extend(ends);
        self.waiting.extend(better.iter().flat_map(|&arc| [self.graph.arc(arc).tail, self.graph.head(arc)]));
        true
    }

    /// Walks the parts in step until one alone is unfinished, and gives that one.
    fn find_parts(&mut self, parts: &mut [Vec<u32>]) -> Option<usize> {
        parts.iter().zip(0..).for_each(|(part, label)| self.part_of[part[0] as usize] = label);
        for next in 0..LARGEST_PART {
            let mut unfinished = (0..parts.len()).filter(|&at| next < parts[at].len());
            let first = unfinished.next();
            if unfinished.next().is_none() {
                return first.or(Some(0));
            }
            for (part, label) in parts.iter_mut().zip(0..) {
                let Some(&node) = part.get(next) else { continue };
                self.work += 1;
                for (number, arc) in self.graph.entering(node) {
                    if self.used[number as usize] && self.part_of[arc.tail as usize] == NONE {
                        self.part_of[arc.tail as usize] = label;
                        part.push(arc.tail);
                    }
                }
            }
        }
        None
    }

    /// Edges that cost less than `limit` and join one or two `small` parts to the rest of the tree.
    ///
    /// No leg of a best star is longer than the way from its part to the nearest other, so each search ends there.
    fn join(&mut self, small: &[&[u32]], mut limit: u64) -> Option<Vec<u32>> {
        let mut contacts = Vec::new();
        for (side, part) in small.iter().enumerate() {
            self.paths[side].clear();
            part.iter().for_each(|&node| self.paths[side].offer(node, 0, NONE));
            let label = self.part_of[part[0] as usize];
            contacts.push(self.spread(side, limit, |other| other != label)?);
        }
        let is_small = |search: &Self, node: u32| search.part_of[node as usize] != NONE;
        let mut arcs = Vec::new();
        let separately: u64 = contacts.iter().map(|&(_, cost)| cost).sum();
        if separately < limit && !contacts.iter().all(|&(node, _)| is_small(self, node)) {
            contacts.iter().enumerate().for_each(|(side, &(node, _))| _ = self.trace(side, node, &mut arcs));
            limit = separately;
        }
        if small.len() == 2 {
            let [one, other, both] = &mut self.paths;
            both.clear();
            for &node in one.reached.iter().filter(|&&node| self.degrees[node as usize] == 0) {
                let cost = one.distance(node) + other.distance(node);
                if cost < limit && !self.graph.is_terminal(node) {
                    both.offer(node, cost, NONE);
                }
            }
            let direct = (0..2).find(|&side| is_small(self, contacts[side].0));
            if let Some(side) = direct {
                small.iter().copied().flatten().for_each(|&node| self.paths[2].offer(node, contacts[side].1, NONE));
            }
            if let Some((exit, _)) = self.spread(2, limit, |label| label == NONE) {
                arcs.clear();
                let start = self.trace(2, exit, &mut arcs);
                match direct.filter(|_| is_small(self, start)) {
                    Some(side) => _ = self.trace(side, contacts[side].0, &mut arcs),
                    None => (0..2).for_each(|side| _ = self.trace(side, start, &mut arcs)),
                }
            }
        }
        (!arcs.is_empty() && self.adds_no_cycle(&arcs, small.len())).then_some(arcs)
    }

    /// Whether paths that join `joins` parts to the rest stay clear of each other, which ties can prevent.
    fn adds_no_cycle(&self, arcs: &[u32], joins: usize) -> bool {
        let ends = arcs.iter().flat_map(|&arc| [self.graph.arc(arc).tail, self.graph.head(arc)]);
        let mut inner: Vec<u32> = ends.filter(|&node| !self.in_tree(node)).collect();
        inner.sort_unstable();
        inner.dedup();
        arcs.len() == inner.len() + joins
    }

    /// Runs a search over the nodes off the tree, below `limit`, to the nearest node of a part that `is_goal`.
    /// A node's distance leaves out its own cost.
    fn spread(&mut self, side: usize, limit: u64, is_goal: impl Fn(u32) -> bool) -> Option<(u32, u64)> {
        while let Some((node, distance)) = self.paths[side].next() {
            self.work += 1;
            let in_tree = self.in_tree(node);
            if in_tree && is_goal(self.part_of[node as usize]) {
                return Some((node, distance));
            }
            if !in_tree || self.paths[side].via[node as usize] == NONE {
                let leaving = distance + if in_tree { 0 } else { self.graph.cost(node) };
                for (number, arc) in self.graph.entering(node).filter(|(_, arc)| leaving + arc.length < limit) {
                    self.paths[side].offer(arc.tail, leaving + arc.length, number);
                }
            }
        }
        None
    }

    /// Adds the path that a search took to `node`, and gives its start.
    fn trace(&self, side: usize, mut node: u32, arcs: &mut Vec<u32>) -> u32 {
        while self.paths[side].via[node as usize] != NONE {
            arcs.push(self.paths[side].via[node as usize]);
            node = self.graph.head(self.paths[side].via[node as usize]);
        }
        node
    }
}
