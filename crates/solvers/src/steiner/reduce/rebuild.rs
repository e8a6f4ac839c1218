//! Applies a batch of edits, and with them the degree tests.
//!
//! A node that is no terminal and has one edge only adds cost to a tree. With two edges it is used with both or not
//! at all, so it becomes one edge that costs the three together. Of parallel edges the cheapest serves every tree.

use super::{Edits, Lineage, Reduced};
use crate::lists::Lists;
use crate::partition::Partition;
use crate::steiner::graph::{Edge, Graph, NONE};

/// A graph with the ends of taken edges merged into groups, each named by its least node.
struct Merged<'a> {
    graph: &'a Graph,
    removed: Vec<bool>,
    groups: Vec<u32>,
    /// By group.
    required: Vec<bool>,
    degrees: Vec<u32>,
}

/// The graph after `edits`.
pub(in crate::steiner) fn rebuild(graph: &Graph, edits: Edits) -> Reduced {
    let Edits { removed, taken, required } = edits;
    let mut partition = Partition::new(graph.node_count());
    let mut fixed = taken;
    fixed.retain(|&arc| partition.join(graph.arc(arc).tail, graph.head(arc)));
    let groups: Vec<u32> = graph.nodes().map(|node| partition.find(node)).collect();
    let mut merged = Merged { graph, removed, groups, required: vec![false; graph.node_count()], degrees: Vec::new() };

    let (mut terminals, mut terminal_origins) = (Vec::new(), Vec::new());
    for &node in graph.terminals.iter().chain(&required) {
        let group = merged.groups[node as usize];
        if !std::mem::replace(&mut merged.required[group as usize], true) {
            terminals.push(group);
            terminal_origins.push(graph.ranks[node as usize]);
        }
    }
    let paid = graph.nodes().filter(|&node| merged.is_required(node)).map(|node| graph.cost(node));
    let offset = paid.chain(fixed.iter().map(|&arc| graph.arc(arc).length)).sum();

    merged.prune_leaves();
    let (places, node_origins) = merged.number_nodes();
    let (edges, chains) = merged.follow_chains(&places, node_origins.len());
    let costs = node_origins.iter().map(|&node| if merged.is_required(node) { 0 } else { graph.cost(node) }).collect();
    let terminals = terminals.iter().map(|&group| places[group as usize]).collect();
    let (smaller, forward) = Graph::new(costs, &edges, terminals);
    let mut edge_of_arc = vec![0; smaller.arcs.len()];
    for (&arc, edge) in forward.iter().zip(0..) {
        edge_of_arc[arc as usize] = edge;
        edge_of_arc[smaller.arc(arc).twin as usize] = edge;
    }
    let mut arc_origins = vec![0; smaller.arcs.len()];
    for (&arc, chain) in forward.iter().zip(chains.iter()) {
        arc_origins[arc as usize] = chain[0];
        arc_origins[smaller.arc(arc).twin as usize] = graph.arc(chain[0]).twin;
    }
    let lineage = Lineage { offset, fixed, edge_of_arc, chains, node_origins, arc_origins, terminal_origins };
    Reduced { graph: smaller, lineage }
}

impl Merged<'_> {
    fn is_required(&self, node: u32) -> bool {
        self.required[self.groups[node as usize] as usize]
    }

    /// An arc into `node` that is left, other than `except`.
    fn other_arc(&self, node: u32, except: u32) -> u32 {
        let left = self.graph.range(node).find(|&arc| !self.removed[arc as usize] && arc != except);
        left.expect("the degree counts the arcs that are left")
    }

    fn prune_leaves(&mut self) {
        let graph = self.graph;
        let degree = |node| graph.range(node).filter(|&arc| !self.removed[arc as usize]).count() as u32;
        self.degrees = graph.nodes().map(degree).collect();
        for mut node in graph.nodes() {
            while self.degrees[node as usize] == 1 && !self.is_required(node) {
                let number = self.other_arc(node, NONE);
                let arc = graph.arc(number);
                (self.removed[number as usize], self.removed[arc.twin as usize]) = (true, true);
                self.degrees[node as usize] = 0;
                self.degrees[arc.tail as usize] -= 1;
                node = arc.tail;
            }
        }
    }

    /// The new number of each node that stays, and for each new node its old one of the highest degree.
    fn number_nodes(&self) -> (Vec<u32>, Vec<u32>) {
        let (mut places, mut origins) = (vec![NONE; self.graph.node_count()], Vec::new());
        for node in self.graph.nodes().filter(|&node| self.degrees[node as usize] > 2 || self.is_required(node)) {
            let group = self.groups[node as usize];
            if group == node {
                places[node as usize] = origins.len() as u32;
                origins.push(node);
            } else {
                places[node as usize] = places[group as usize];
                let origin = &mut origins[places[node as usize] as usize];
                if self.degrees[node as usize] > self.degrees[*origin as usize] {
                    *origin = node;
                }
            }
        }
        (places, origins)
    }

    /// The new edges, each with its old arcs, which point from its first end to its second.
    fn follow_chains(&self, places: &[u32], count: usize) -> (Vec<Edge>, Lists) {
        let graph = self.graph;
        let staying = graph.nodes().map(|node| (places[node as usize], node)).filter(|&(place, _)| place != NONE);
        let next = |number: u32| {
            let arc = graph.arc(number);
            (places[arc.tail as usize] == NONE).then(|| self.other_arc(arc.tail, arc.twin))
        };
        let (mut edges, mut last_arcs) = (Vec::<Edge>::with_capacity(graph.arcs.len() / 2), Vec::new());
        let mut edge_from = vec![NONE; count];
        for (members, head) in Lists::grouped(count, staying).iter().zip(0..) {
            let first_edge = edges.len();
            for last in members.iter().flat_map(|&node| graph.range(node)).filter(|&arc| !self.removed[arc as usize]) {
                let (mut number, mut length) = (last, graph.arc(last).length);
                while let Some(before) = next(number) {
                    length += graph.cost(graph.arc(number).tail) + graph.arc(before).length;
                    number = before;
                }
                let tail = places[graph.arc(number).tail as usize];
                if tail >= head {
                    continue;
                }
                let parallel = edge_from[tail as usize] as usize;
                if !(first_edge..edges.len()).contains(&parallel) {
                    edge_from[tail as usize] = edges.len() as u32;
                    edges.push(Edge { ends: [tail, head], length });
                    last_arcs.push(last);
                } else if length < edges[parallel].length {
                    (edges[parallel].length, last_arcs[parallel]) = (length, last);
                }
            }
        }
        let mut chains = Lists::with_capacity(edges.len(), graph.arcs.len() / 2);
        last_arcs.iter().for_each(|&last| chains.push(std::iter::successors(Some(last), |&arc| next(arc))));
        (edges, chains)
    }
}
