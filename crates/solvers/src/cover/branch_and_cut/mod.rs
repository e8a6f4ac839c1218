//! Branch and cut, for problems whose poses can be listed item by item, at one price and with no demand above 1.
//!
//! `reduce` shrinks a problem and parts it into components. Each `part` gets a layout from
//! `local_search` and a bound from its `relaxation`, tightened by cuts, and then either restarts
//! without the poses that the bound rules out, or goes to a branch-and-cut `tree`.

mod aiming;
mod audit;
mod bound;
mod branching;
mod compact;
mod components;
mod cut;
mod dominance;
mod first_order;
mod incumbent;
mod local_search;
mod node;
mod part;
mod problem;
mod reduce;
mod relaxation;
mod root;
mod simplex;
#[cfg(test)]
mod tests;
mod tree;
mod zero_half;

pub(super) use aiming::aim;
pub(super) use part::Decomposition;
pub(super) use problem::{Cost, ListedProblem};

use super::{Extent, Run, Technique};
use crate::control::footprints::LISTED_ENTRY_BYTES;

/// The bytes that it takes to begin.
pub(super) fn footprint(extent: Extent) -> u64 {
    LISTED_ENTRY_BYTES.saturating_mul(extent.listed).saturating_add(32 * extent.poses)
}

/// What a required item weighs beside others of `total` weight. A relaxation may miss a fraction of one, which should
/// cost dearly too.
pub(super) fn penalty(total: u64) -> u64 {
    64 * (total + 1)
}
