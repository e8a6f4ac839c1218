//! Separator pruning, after Iwata and Shigemura.
//!
//! The rest of a cheapest tree joins the root to a label's node and to all terminals outside the label's set. It
//! holds no node with a cheaper label for that set, or the set could hang there instead. That node is paid for by the
//! rest already, which is why a label leaves out its own node's cost. Nor does the rest touch a tree for the set that
//! could stand in for the label, except at the label's node: the two would close a cycle, and no edge is free. A
//! label goes if these nodes cut the root off. One flood serves all labels of a set, since it lets the cheaper
//! nodes in from the dearest down.

use super::{Label, Set};
use crate::lists::Lists;
use crate::steiner::graph::Graph;

/// The bits of a node's state. The flood holds the nodes that are touched and nothing else.
const TOUCHED: u8 = 1;
const CHEAPER: u8 = 2;
const WALL: u8 = 4;

pub(super) struct Flood {
    /// The heads of the arcs from each node that a tree within the bound can use.
    heads: Lists,
    states: Vec<u8>,
    /// The flooded nodes, with room for one more.
    queue: Vec<u32>,
    length: usize,
    /// The terminals outside the set that may still be dry.
    dry: Vec<u32>,
}

/// A label that awaits the test.
pub(super) struct Candidate {
    pub(super) node: u32,
    pub(super) label: Label,
    /// Whether the wall can stand in for it.
    pub(super) walled: bool,
}

impl Flood {
    pub(super) fn new(graph: &Graph, usable: &[u32]) -> Self {
        let count = graph.node_count();
        let heads = Lists::grouped(count, usable.iter().map(|&arc| (graph.arc(arc).tail, graph.head(arc))));
        Self { heads, states: vec![0; count], queue: vec![0; count + 1], length: 0, dry: Vec::new() }
    }

    /// Drops the `candidates` for `set` that are cut off, and gives the number of nodes flooded.
    ///
    /// `settled` has the nodes with a known tree for the set and its key. Both lists are cheapest first. `wall` is
    /// the nodes of one such tree.
    pub(super) fn prune(
        &mut self,
        graph: &Graph,
        set: Set,
        mut settled: &[(u32, u64)],
        wall: &[u32],
        candidates: &mut Vec<Candidate>,
    ) -> usize {
        self.states.fill(0);
        self.length = 0;
        self.dry.clear();
        self.dry
            .extend((0..graph.terminals.len()).filter(|rank| set >> rank & 1 == 0).map(|rank| graph.terminals[rank]));
        settled.iter().for_each(|&(node, _)| self.states[node as usize] |= CHEAPER);
        wall.iter().for_each(|&node| self.states[node as usize] |= WALL);
        self.states[graph.terminals[0] as usize] |= TOUCHED | CHEAPER;
        if settled.iter().all(|&(node, _)| node != graph.terminals[0]) {
            self.open(graph.terminals[0], CHEAPER);
        }
        let mut flooded = 0;
        candidates.reverse();
        candidates.retain(|candidate| {
            while let [cheaper @ .., (node, key)] = settled
                && *key >= candidate.label.key
            {
                self.open(*node, CHEAPER);
                settled = cheaper;
            }
            !candidate.walled || self.completes(candidate.node, &mut flooded)
        });
        if candidates.iter().any(|candidate| !candidate.walled) {
            wall.iter().for_each(|&node| self.open(node, WALL));
            candidates.retain(|candidate| candidate.walled || self.completes(candidate.node, &mut flooded));
        }
        flooded + self.length
    }

    /// Takes a `barrier` off `node`, and floods on from there if it was the last.
    fn open(&mut self, node: u32, barrier: u8) {
        let state = &mut self.states[node as usize];
        if std::mem::replace(state, *state & !barrier) == TOUCHED | barrier {
            self.flood(node);
        }
    }

    fn flood(&mut self, start: u32) {
        let (mut next, mut length) = (self.length, self.length + 1);
        self.queue[next] = start;
        while next < length {
            for &head in &self.heads[self.queue[next] as usize] {
                let state = &mut self.states[head as usize];
                self.queue[length] = head;
                length += usize::from(*state == 0);
                *state |= TOUCHED;
            }
            next += 1;
        }
        self.length = length;
    }

    /// Whether the flood gets to `node` and to all other terminals, if it may pass through `node`.
    fn completes(&mut self, node: u32, flooded: &mut usize) -> bool {
        while self.dry.pop_if(|terminal| self.states[*terminal as usize] == TOUCHED).is_some() {}
        let state = self.states[node as usize];
        if state & TOUCHED == 0 || self.dry.is_empty() || state == TOUCHED {
            return state & TOUCHED != 0 && self.dry.is_empty();
        }
        let leads_on = self.heads[node as usize].iter().any(|&head| self.states[head as usize] == 0);
        let saved = leads_on.then(|| (self.states.clone(), self.length));
        if leads_on {
            self.flood(node);
        }
        let complete = self.dry.iter().all(|&terminal| terminal == node || self.states[terminal as usize] == TOUCHED);
        if let Some((states, length)) = saved {
            *flooded += self.length - length;
            (self.states, self.length) = (states, length);
        }
        complete
    }
}
