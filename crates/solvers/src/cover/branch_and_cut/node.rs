//! A part of the search space, stored small, and its linear program.

use std::sync::Arc;

use super::cut::Cut;
use super::problem::{Cost, ListedProblem};
use super::simplex::{Basis, Program, Side};
use crate::cover::open_nodes::Stored;

/// A multiplier this near to an end of its range, as a share of it, starts at that end.
const SNAP: f64 = 0.001;

/// Where an item stands in a basis.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// Seen at least once; its multiplier is 0.
    Seen,
    /// Seen exactly once.
    Tight,
    /// Partly blind.
    Blind,
    /// Counted as more blind than it is, to meet a cut.
    Overpaid,
}

/// The layouts that use only `live` poses, with the cuts and the basis to start from.
#[derive(Debug, Clone)]
pub(super) struct Node {
    /// Each camera has at least one.
    pub(super) live: Vec<bool>,
    /// No layout of live poses costs less.
    pub(super) bound: Cost,
    pub(super) cuts: Vec<Arc<Cut>>,
    pub(super) keys: Vec<u32>,
    pub(super) basic_poses: Vec<u32>,
    pub(super) items: Vec<Standing>,
    /// Whether the budget is tight, then each cut.
    pub(super) tight: Vec<bool>,
    /// The rows, from the first item on, that start with a multiplier but outside the kernel.
    pub(super) loose: Vec<(u32, f64)>,
}

/// A node's linear program, with the basis in its terms.
///
/// The columns are the poses, the spare column, and the blindness of each item in `counted`. The
/// rows are the items, the budget and the cuts. An item that no cut names needs no column: its
/// weight is the cap of its row.
pub(super) struct Setup {
    pub(super) program: Program,
    pub(super) counted: Vec<u32>,
    pub(super) basis: Basis,
}

impl Stored for Node {
    /// As if it shared no cut.
    fn bytes(&self) -> u64 {
        let cuts: usize = self.cuts.iter().map(|cut| 80 + 8 * cut.len()).sum();
        let basis = 4 * (self.keys.len() + self.basic_poses.len() + 2 * self.loose.len());
        (200 + self.live.len() + self.items.len() + basis + cuts) as u64
    }
}

impl Node {
    /// All layouts, starting from the items that `layout` leaves blind.
    pub(super) fn root(problem: &ListedProblem, layout: &[u32]) -> Self {
        let mut items = vec![Standing::Blind; problem.weights.len()];
        for &item in layout.iter().flat_map(|&pose| &problem.poses[pose as usize]) {
            items[item as usize] = Standing::Seen;
        }
        let live = vec![true; problem.pose_count()];
        Self {
            live,
            bound: 0,
            cuts: Vec::new(),
            keys: layout.to_vec(),
            basic_poses: Vec::new(),
            items,
            tight: vec![false],
            loose: Vec::new(),
        }
    }

    /// Starts from `multipliers` instead: one for each item, then one for the budget.
    pub(super) fn with_multipliers(mut self, problem: &ListedProblem, multipliers: &[f64]) -> Self {
        for (item, &weight) in problem.weights.iter().enumerate() {
            let share = multipliers[item] / weight as f64;
            self.items[item] = if share > 1.0 - SNAP { Standing::Blind } else { Standing::Seen };
            self.loose.extend((SNAP..=1.0 - SNAP).contains(&share).then_some((item as u32, multipliers[item])));
        }
        let budget = problem.weights.len();
        self.loose.extend((multipliers[budget] > 0.0).then_some((budget as u32, multipliers[budget])));
        self
    }

    pub(super) fn setup(&self, problem: &ListedProblem) -> Setup {
        let spare = problem.pose_count();
        let mut counted: Vec<u32> = self.cuts.iter().flat_map(|cut| cut.items.iter().map(|&(item, _)| item)).collect();
        counted.sort_unstable();
        counted.dedup();
        let mut column_of = vec![0; problem.weights.len()];
        (spare as u32 + 1..).zip(&counted).for_each(|(column, &item)| column_of[item as usize] = column);

        let mut keys = self.keys.clone();
        keys.resize(keys.len() + 1 + counted.len(), spare as u32);
        let mut basic = self.basic_poses.clone();
        let pays = |item: &&u32| matches!(self.items[**item as usize], Standing::Blind | Standing::Overpaid);
        basic.extend(counted.iter().filter(pays).map(|&item| column_of[item as usize]));

        let mut side: Vec<Side> = self.live.iter().map(|&live| if live { Side::Above } else { Side::Zero }).collect();
        side.push(Side::Any);
        side.resize(side.len() + counted.len(), Side::Above);
        side.extend(self.items.iter().zip(&column_of).map(|(standing, &column)| match standing {
            Standing::Seen | Standing::Overpaid => Side::Above,
            Standing::Blind if column == 0 => Side::Below,
            Standing::Tight | Standing::Blind => Side::Zero,
        }));
        side.extend(self.tight.iter().map(|&tight| if tight { Side::Zero } else { Side::Above }));
        let program = self.program(problem, &counted, &column_of);
        let loose = self.loose.iter().map(|&(row, multiplier)| (program.columns + row as usize, multiplier)).collect();
        Setup { program, counted, basis: Basis { side, keys, basic, loose } }
    }

    fn program(&self, problem: &ListedProblem, counted: &[u32], column_of: &[u32]) -> Program {
        // Small differences break the many ties, on which a simplex would stall. They add up to far less than 1.
        let scale = (0.05 / (problem.weights.len() + problem.camera_count()) as f64).min(1e-4);
        let jitter = |number: usize| scale * (0.1 + (number as f64 * 0.618_033_988_749_895).fract());
        let weight = |item: usize| problem.weights[item] as f64 - jitter(item);
        let mut costs: Vec<f64> = (0..).zip(&problem.costs).map(|(pose, &cost)| cost as f64 + jitter(pose)).collect();
        let spare = costs.len();
        costs.push(0.0);
        costs.extend(counted.iter().map(|&item| weight(item as usize)));
        let firsts =
            (0..problem.camera_count()).map(|camera| problem.poses_of(camera).start).chain(spare..=costs.len());
        let firsts = firsts.map(|column| column as u32).collect();
        let mut program = Program::new(costs, firsts, spare, problem.size());

        let mut needed = self.live.clone();
        self.keys.iter().chain(&self.basic_poses).for_each(|&pose| needed[pose as usize] = true);
        let mut settled = self.settled_items(problem);
        settled.resize(settled.len() + self.tight.len(), false);
        self.loose.iter().for_each(|&(row, _)| settled[row as usize] = false);
        for (item, &column) in column_of.iter().enumerate() {
            let covered_by =
                problem.covered_by[item].iter().filter(|&&pose| needed[pose as usize]).map(|&pose| (pose, 1.0));
            if column != 0 {
                program.add_row(covered_by.chain([(column, 1.0)]), 1.0, f64::INFINITY);
            } else if settled[item] && self.items[item] == Standing::Seen {
                program.add_row(std::iter::empty(), -1.0, weight(item));
            } else {
                program.add_row(covered_by, 1.0, weight(item));
            }
        }
        let idle = (0..problem.camera_count()).filter_map(|camera| problem.idle_pose(camera));
        let least_idle = problem.optional_count() as f64 - problem.budget as f64;
        program.add_row(idle.map(|pose| (pose as u32, 1.0)), least_idle, f64::INFINITY);
        for cut in &self.cuts {
            let poses = cut.poses.iter().copied().filter(|&(pose, _)| needed[pose as usize]);
            let terms = poses.chain(cut.items.iter().map(|&(item, factor)| (column_of[item as usize], factor)));
            program.add_row(terms.map(|(column, factor)| (column, factor as f32)), f64::from(cut.least), f64::INFINITY);
        }
        program.finish();
        program
    }

    /// The items of the cameras that have one pose left.
    fn settled_items(&self, problem: &ListedProblem) -> Vec<bool> {
        let mut settled = vec![false; problem.weights.len()];
        for camera in 0..problem.camera_count() {
            let mut live = problem.poses_of(camera).filter(|&pose| self.live[pose]);
            if let (Some(pose), None) = (live.next(), live.next()) {
                problem.poses[pose].iter().for_each(|&item| settled[item as usize] = true);
            }
        }
        settled
    }
}
