//! The debug mode: holds the leaves of the tree, pruned or open, against every layout that the search has met.

use super::Node;
use super::matching::Pair;

/// It stays empty without debug assertions.
#[derive(Default)]
pub(super) struct Audit {
    /// The pairs and the value of each layout that meets the requirements.
    layouts: Vec<(Vec<Pair>, u64)>,
    leaves: Vec<Node>,
}

impl Audit {
    pub(super) fn note_layout(&mut self, layout: impl FnOnce() -> Option<(Vec<Pair>, u64)>) {
        self.layouts.extend(cfg!(debug_assertions).then(layout).flatten());
    }

    /// Notes nodes that will not be split. One that is dropped for having no layout is not among them.
    pub(super) fn note_leaves(&mut self, nodes: impl IntoIterator<Item = Node>) {
        if cfg!(debug_assertions) {
            self.leaves.extend(nodes);
        }
    }

    /// Panics unless each layout lies in one leaf, whose bound allows it.
    pub(super) fn check(&self) {
        for (pairs, value) in &self.layouts {
            let holds = |node: &&Node| {
                node.forced.iter().all(|pair| pairs.contains(pair))
                    && !node.banned.iter().any(|pair| pairs.contains(pair))
            };
            let bounds = Vec::from_iter(self.leaves.iter().filter(holds).map(|node| node.bound));
            assert!(bounds.len() == 1 && bounds[0] <= *value, "{pairs:?} has {value}, but its leaves ask {bounds:?}");
        }
    }
}
