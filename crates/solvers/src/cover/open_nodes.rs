//! The open nodes of a branch-and-bound tree.
//!
//! The node with the weakest bound goes first (best-first search), and among equals the newest. When the nodes would
//! outgrow their memory, the newest of all goes first (depth-first search), which keeps their number near the depth of
//! the tree.

use std::collections::BTreeMap;

/// A node that can wait in [`OpenNodes`].
pub(super) trait Stored {
    /// About how much memory it takes.
    fn bytes(&self) -> u64;
}

/// A node's bound, and a number that is smaller for each newer node.
pub(super) type Key<Bound> = (Bound, u64);

pub(super) struct OpenNodes<Bound, Node> {
    nodes: BTreeMap<Key<Bound>, Node>,
    next_ticket: u64,
    bytes: u64,
    max_bytes: u64,
}

impl<Bound: Ord + Copy, Node: Stored> OpenNodes<Bound, Node> {
    pub(super) fn new(max_bytes: u64) -> Self {
        Self { nodes: BTreeMap::new(), next_ticket: u64::MAX, bytes: 0, max_bytes }
    }

    pub(super) fn least_bound(&self) -> Option<Bound> {
        self.nodes.keys().next().map(|&(bound, _)| bound)
    }

    /// Whether the nodes take more than their memory.
    pub(super) fn is_full(&self) -> bool {
        self.bytes > self.max_bytes
    }

    pub(super) fn push(&mut self, bound: Bound, node: Node) {
        self.bytes += node.bytes();
        self.next_ticket -= 1;
        self.nodes.insert((bound, self.next_ticket), node);
    }

    /// Drops the nodes whose bound is `cutoff` or more.
    pub(super) fn prune(&mut self, cutoff: Bound) {
        self.bytes -= self.nodes.split_off(&(cutoff, 0)).values().map(Node::bytes).sum::<u64>();
    }

    pub(super) fn pop(&mut self) -> Option<(Key<Bound>, Node)> {
        let mut keys = self.nodes.keys().copied();
        let key = if self.is_full() { keys.min_by_key(|&(_, ticket)| ticket) } else { keys.next() }?;
        let node = self.nodes.remove(&key)?;
        self.bytes -= node.bytes();
        Some((key, node))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Stored for char {
        fn bytes(&self) -> u64 {
            10
        }
    }

    #[test]
    fn the_weakest_node_goes_first_unless_memory_is_short() {
        let mut open = OpenNodes::new(30);
        [(1, 'a'), (9, 'b'), (1, 'c'), (2, 'd'), (3, 'e')].into_iter().for_each(|(bound, node)| open.push(bound, node));
        open.prune(9);
        assert_eq!(open.least_bound(), Some(1));
        assert_eq!(std::iter::from_fn(|| open.pop()).map(|(_, node)| node).collect::<String>(), "ecad");
    }
}
