//! Finer sectors, rings and cells, once coarser ones have stopped paying.

use std::sync::Arc;

use super::branching::MOST_CAMERAS;
use super::cast::Scene;
use super::cells::Cells;
use super::node::Node;
use super::pricing::Terms;
use super::{Purpose, Tree};
use crate::Control;

/// The finest level gains less than this share of a part's weight.
const FAR: f64 = 5e-3;
/// With more cameras than this, a split on their poses gains less than a finer level does.
const FEW_CAMERAS: u64 = 6;

impl Tree<'_> {
    /// Whether to split `node` before going to the next level, where its bound at `bucket` is `short` of a known layout.
    /// A level lowers every node, so it comes first, unless it is dear and a split may gain much more.
    pub(super) fn splits_first(&self, node: &Node, bucket: usize, short: f64, purpose: &Purpose) -> bool {
        let (models, left) = self.affordable(node, bucket);
        let more = models.first().map_or(0, |&model| left / self.price_of(model));
        let split_pays = self.level == 0 || models.len() > 1 || node.camera_count() + more <= FEW_CAMERAS;
        split_pays && short > FAR * self.part.weight && self.is_detail_dear(purpose)
    }

    /// Whether the next level of detail would slow the passes much. The finest always does. A curve needs a tree
    /// for each of its costs, so where a few cameras see the part, so does any level whose casts could not be kept.
    fn is_detail_dear(&self, purpose: &Purpose) -> bool {
        /// About how many times as large a cast is at the next level.
        const GROWTH: u64 = 3;
        let takes_few = self.part.weight < MOST_CAMERAS as f64 * self.view;
        self.level > 0 || purpose.is_one_of_many && takes_few && GROWTH * self.pricer.bytes > self.memory
    }

    /// Goes to the next level of detail, if there is one.
    pub(super) fn refine(&mut self, control: &Control) -> bool {
        let has_next = self.level + 1 < self.levels.len();
        if has_next {
            self.level += 1;
            self.renew(control);
        }
        has_next
    }

    /// Halves the cells of a tree that could not be split, once, if there is memory for that. `visited` is the copy of
    /// one of its nodes. Two views then pass for one where they overlap only half as much.
    pub(super) fn halve_cells(&mut self, visited: &mut Node, control: &Control) -> bool {
        let has_room = self.nodes.len() <= 2 && 4 * self.pricer.pool.bytes() <= self.memory;
        let Some(size) = self.cell_size.take_if(|_| has_room) else { return false };
        let coarse = std::mem::replace(&mut self.cells, Cells::new(self.part, size / 2.0, self.view));
        for node in self.nodes.iter_mut().chain([visited]) {
            node.multipliers = Arc::new(self.cells.carried(&coarse, &node.multipliers));
        }
        self.renew(control);
        true
    }

    fn renew(&mut self, control: &Control) {
        let (catalogue, part, polar) = (self.catalogue, self.part, &self.levels[self.level]);
        let terms = Terms { reaches: &self.reaches, memory: self.memory };
        self.pricer.renew(Scene { catalogue, part, cells: &self.cells, polar }, terms, control);
    }
}
