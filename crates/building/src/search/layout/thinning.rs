//! Takes cameras away one by one, each time the one that adds the least for its cost.
//!
//! A camera adds no less once others are gone, so only the one that seems the least useful is weighed again (the lazy
//! greedy method).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::Board;
use crate::search::catalogue::Pose;

/// The added cameras of a board, each with the bits of what it added for its cost when it was last weighed.
pub(super) struct Thinning(BinaryHeap<Reverse<(u64, Pose)>>);

impl Thinning {
    pub fn new(board: &Board) -> Self {
        let poses = board.cameras.iter().map(|placed| placed.pose);
        Self(
            poses.filter(|pose| board.catalogue().own(pose.product).is_none()).map(|pose| Reverse((0, pose))).collect(),
        )
    }

    /// Takes the next camera off `board`, if it has an added one.
    pub fn drop_least(&mut self, board: &mut Board) -> Option<Pose> {
        loop {
            let Reverse((_, pose)) = self.0.pop()?;
            board.spend(4 * board.cameras.len());
            let placed = board.lift(board.cameras.iter().position(|placed| placed.pose == pose)?);
            let ratio = (board.worth(&pose) / board.catalogue().cost(&pose) as f64).to_bits();
            if self.0.peek().is_none_or(|Reverse((next, _))| ratio <= *next) {
                return Some(pose);
            }
            board.put(placed);
            self.0.push(Reverse((ratio, pose)));
        }
    }
}
