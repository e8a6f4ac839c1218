//! The best tree of one graph, kept in an `Incumbent` that reports in the caller's costs.

use super::graph::Tree;
use crate::control::{Control, Incumbent};

/// A tree that costs `cost` here is worth `(cost + offset) * unit` to the caller.
pub(super) struct Best<'a> {
    incumbent: Incumbent<'a, Tree>,
    offset: u64,
    unit: u64,
}

impl<'a> Best<'a> {
    /// Offer it a tree before anything else.
    pub(super) fn new(control: &'a Control, offset: u64, unit: u64) -> Self {
        Self { incumbent: Incumbent::new(control), offset, unit }
    }

    pub(super) fn offer(&self, tree: Tree) {
        self.incumbent.offer((tree.cost + self.offset) * self.unit, || tree);
    }

    pub(super) fn tree(&self) -> Tree {
        self.incumbent.witness().expect("a tree is offered first")
    }

    pub(super) fn cost(&self) -> u64 {
        self.incumbent.value() / self.unit - self.offset
    }

    /// Records a proof that no tree costs less than the lesser of `bound` and the best.
    pub(super) fn raise_bound(&self, bound: u64) {
        self.incumbent.raise_bound((bound.min(self.cost()) + self.offset) * self.unit);
    }

    pub(super) fn is_proven(&self) -> bool {
        self.incumbent.bound() == self.incumbent.value()
    }

    /// In the caller's costs.
    pub(super) fn final_bound(&self) -> u64 {
        self.incumbent.bound()
    }
}
