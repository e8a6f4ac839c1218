//! Chvátal-Gomory cuts with multipliers of one half, derived in integers.
//!
//! Add up some constraints that every layout meets. Each camera takes exactly one pose, so 1 may
//! be taken from all its factors and from the right side; `y <= 1` allows the same for an item.
//! Then halve. No variable is negative, so the factors may be rounded up, and as the left side is
//! now a whole number the right side may be too. Which constraints are added, and where 1 is taken,
//! decides only how useful the cut is, never whether it holds.

use std::sync::Arc;

use super::problem::ListedProblem;

/// Larger factors would harm the simplex, and could let the sums of a bound overflow.
const MAX_FACTOR: i64 = 12;

/// The factors of the chosen poses and of the blind items add up to `least` or more.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub(super) poses: Vec<(u32, i32)>,
    pub(super) items: Vec<(u32, i32)>,
    pub(super) least: i32,
}

/// A constraint that holds for every layout of live poses.
#[derive(Debug, Clone, Copy)]
pub(super) enum Constraint {
    Item(usize),
    Budget,
    Cut(usize),
}

/// A fractional layout: how much of each pose is chosen, and how much of each item is blind.
pub(super) struct Point {
    pub(super) poses: Vec<f64>,
    pub(super) items: Vec<f64>,
}

impl Cut {
    /// By how much `point` falls short.
    pub(super) fn violation(&self, point: &Point) -> f64 {
        let sum = |terms: &[(u32, i32)], values: &[f64]| -> f64 {
            terms.iter().map(|&(at, factor)| f64::from(factor) * values[at as usize]).sum()
        };
        f64::from(self.least) - sum(&self.poses, &point.poses) - sum(&self.items, &point.items)
    }

    pub(super) fn len(&self) -> usize {
        self.poses.len() + self.items.len()
    }
}

/// Derives cuts for one set of live poses.
pub(super) struct CutBuilder<'a> {
    problem: &'a ListedProblem,
    live: &'a [bool],
    cuts: &'a [Arc<Cut>],
    /// All zero between two cuts.
    factors: Vec<i64>,
    in_use: Vec<bool>,
    cameras: Vec<u32>,
}

impl<'a> CutBuilder<'a> {
    pub(super) fn new(problem: &'a ListedProblem, live: &'a [bool], cuts: &'a [Arc<Cut>]) -> Self {
        let (factors, in_use) = (vec![0; problem.pose_count()], vec![false; problem.camera_count()]);
        Self { problem, live, cuts, factors, in_use, cameras: Vec::new() }
    }

    /// Half the sum of `constraints`, rounded so as to lose the least at `point`.
    pub(super) fn halve(&mut self, constraints: impl Iterator<Item = Constraint>, point: &Point) -> Option<Cut> {
        let (mut items, mut least) = self.add_up(constraints);
        for (item, factor) in &mut items {
            let lower = i64::from(*factor % 2 == 1 && point.items[*item as usize] > 0.5);
            least -= lower;
            *factor = half_up(*factor - lower);
        }
        let mut poses = Vec::new();
        // What is taken from the right side after halving.
        let mut taken = 0;
        self.cameras.sort_unstable();
        for camera in self.cameras.drain(..) {
            self.in_use[camera as usize] = false;
            let all = self.problem.poses_of(camera as usize);
            let live = all.clone().filter(|&pose| self.live[pose]);
            let odd: f64 = live.clone().filter(|&pose| self.factors[pose] % 2 != 0).map(|pose| point.poses[pose]).sum();
            let lower = i64::from(odd > 0.5);
            least -= lower;
            let halved = live.map(|pose| (pose as u32, half_up(self.factors[pose] - lower)));
            let common = halved.clone().map(|(_, factor)| factor).min().unwrap_or(0);
            taken += common;
            poses.extend(halved.map(|(pose, factor)| (pose, factor - common)));
            self.factors[all].fill(0);
        }
        let least = half_up(least) - taken;
        // No factor is negative, so one above the right side does no more than one equal to it.
        let narrow = |terms: Vec<(u32, i64)>| -> Option<Vec<(u32, i32)>> {
            let terms = terms.into_iter().map(|(at, factor)| (at, factor.min(least))).filter(|&(_, factor)| factor > 0);
            terms.map(|(at, factor)| (factor <= MAX_FACTOR).then_some((at, factor as i32))).collect()
        };
        Some(Cut { poses: narrow(poses)?, items: narrow(items)?, least: i32::try_from(least).ok()? })
    }

    /// Leaves the factors of the poses in `self.factors`, and returns those of the items and the right side.
    fn add_up(&mut self, constraints: impl Iterator<Item = Constraint>) -> (Vec<(u32, i64)>, i64) {
        let (problem, cuts) = (self.problem, self.cuts);
        let (mut items, mut least) = (Vec::new(), 0);
        for constraint in constraints {
            match constraint {
                Constraint::Item(item) => {
                    problem.covered_by[item].iter().for_each(|&pose| self.add(pose as usize, 1));
                    items.push((item as u32, 1));
                    least += 1;
                }
                Constraint::Budget => {
                    let idle = (0..problem.camera_count()).filter_map(|camera| problem.idle_pose(camera));
                    idle.for_each(|pose| self.add(pose, 1));
                    least += problem.optional_count() as i64 - problem.budget as i64;
                }
                Constraint::Cut(cut) => {
                    cuts[cut].poses.iter().for_each(|&(pose, factor)| self.add(pose as usize, factor));
                    items.extend(cuts[cut].items.iter().map(|&(item, factor)| (item, i64::from(factor))));
                    least += i64::from(cuts[cut].least);
                }
            }
        }
        items.sort_unstable();
        let merged = items.chunk_by(|one, other| one.0 == other.0);
        (merged.map(|terms| (terms[0].0, terms.iter().map(|term| term.1).sum())).collect(), least)
    }

    fn add(&mut self, pose: usize, factor: i32) {
        self.factors[pose] += i64::from(factor);
        let camera = self.problem.camera_of[pose];
        if !std::mem::replace(&mut self.in_use[camera as usize], true) {
            self.cameras.push(camera);
        }
    }
}

fn half_up(number: i64) -> i64 {
    (number + 1) >> 1
}
