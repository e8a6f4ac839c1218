//! A part of the layouts of a core, with the multipliers that bound it.

use std::sync::Arc;

use super::core::{Core, Fixed};
use super::line::{self, Columns, Line};
use super::runs::Sums;
use crate::cover::open_nodes::Stored;

/// A layout must use one of these poses or more.
#[derive(Debug, Clone)]
pub(super) struct Row {
    /// They rise. Some may no longer be live.
    pub(super) poses: Arc<[u32]>,
    pub(super) multiplier: f32,
}

impl Row {
    /// The places in `poses`, which rise, of those that are in this row.
    pub(super) fn places_in(&self, poses: &[u32]) -> impl Iterator<Item = usize> {
        self.poses.iter().filter_map(|pose| poses.binary_search(pose).ok())
    }
}

/// The layouts that use only `live` poses and meet all `rows`.
#[derive(Debug, Clone, Default)]
pub(super) struct Node {
    /// They rise.
    pub(super) live: Vec<u32>,
    pub(super) rows: Vec<Row>,
    /// The number of branches that led here.
    pub(super) depth: u32,
    /// No such layout has a smaller value.
    pub(super) bound: Fixed,
    /// One for each item.
    pub(super) multipliers: Vec<f32>,
    /// The multiplier of the budget.
    pub(super) rate: f32,
    /// The poses that the relaxation uses, which rise, each with its share.
    pub(super) shares: Vec<(u32, f32)>,
}

/// Proves the line of one node after another.
#[derive(Default)]
pub(super) struct Bounder {
    rounded: Vec<u64>,
    sums: Sums,
    columns: Columns,
    /// The reduced cost of each live pose of the last node.
    pub(super) reduced_costs: Vec<u64>,
}

impl Bounder {
    /// The line of `node` that is highest at `budget`, or `None` if a row or a camera has no live pose.
    ///
    /// A row's multiplier works as that of an item which its poses see, and which may not stay blind.
    pub(super) fn prove(&mut self, core: &Core, node: &Node, budget: f32) -> Option<Line> {
        let mut base = line::round_multipliers(&core.items, &node.multipliers, &mut self.rounded);
        self.sums.fill(self.rounded.iter().copied());
        let worth = |pose: u32| self.sums.over(core.runs_of(pose)) as i64 - core.costs[pose as usize] as i64;
        self.columns.clear();
        self.columns.extend(node.live.iter().map(|&pose| (core.pose(pose), worth(pose))));
        for row in &node.rows {
            let multiplier = (row.multiplier as i64).clamp(0, (1 << 61) / node.rows.len() as i64);
            base += Fixed::from(multiplier);
            if row.places_in(&node.live).map(|place| self.columns[place].1 += multiplier).count() == 0 {
                return None;
            }
        }
        let own = || core.by_camera(&node.live).filter(|poses| !core.pose(poses[0]).optional).count();
        (core.mandatory_count == 0 || own() == core.mandatory_count).then(|| {
            let rate = line::best_rate(&line::upgrades(&self.columns), budget);
            line::draw(&self.columns, base, rate, &mut self.reduced_costs)
        })
    }
}

impl Node {
    /// The layouts of this node that use none of `poses`, which rise.
    pub(super) fn without(&self, poses: &[u32]) -> Self {
        let mut child = self.clone();
        child.live.retain(|pose| poses.binary_search(pose).is_err());
        child
    }

    /// The layouts of this node that use some of `poses`, which rise and are live.
    pub(super) fn with_some_of(&self, core: &Core, poses: &[u32]) -> Self {
        let (mut child, first) = (self.clone(), core.pose(poses[0]));
        let is_member = |pose: &u32| poses.binary_search(pose).is_ok();
        if core.by_camera(poses).count() == 1 {
            child.live.retain(|pose| core.pose(*pose).camera != first.camera || is_member(pose));
            if !first.optional && child.live.len() < self.live.len() {
                return child;
            }
        }
        // A row that holds all of these says no more, and hands its multiplier on.
        let is_weaker = |row: &mut Row| poses.iter().all(|pose| row.poses.binary_search(pose).is_ok());
        let multiplier = child.rows.extract_if(.., is_weaker).map(|row| row.multiplier).sum();
        child.rows.push(Row { poses: poses.into(), multiplier });
        child
    }

    /// Whether a row already says that some of `poses`, which rise, is used.
    pub(super) fn needs_some_of(&self, poses: &[u32]) -> bool {
        let is_within =
            |row: &Row| row.places_in(&self.live).all(|place| poses.binary_search(&self.live[place]).is_ok());
        self.rows.iter().any(is_within)
    }
}

/// A node that waits, in less memory: its multipliers are rounded to their first 16 bits.
pub(super) struct Packed(Node, Vec<u16>);

impl Packed {
    pub(super) fn new(mut node: Node) -> Self {
        let halves = std::mem::take(&mut node.multipliers)
            .iter()
            .map(|value| ((value.to_bits() + 0x8000) >> 16) as u16)
            .collect();
        node.live.shrink_to_fit();
        Self(node, halves)
    }

    pub(super) fn unpack(self) -> Node {
        Node { multipliers: self.1.iter().map(|&half| f32::from_bits(u32::from(half) << 16)).collect(), ..self.0 }
    }
}

impl Stored for Packed {
    fn bytes(&self) -> u64 {
        let newest_row = self.0.rows.last().map_or(0, |row| row.poses.len());
        (300 + 2 * self.1.len()
            + 4 * (self.0.live.len() + newest_row)
            + 8 * self.0.shares.capacity()
            + 24 * self.0.rows.len()) as u64
    }
}
