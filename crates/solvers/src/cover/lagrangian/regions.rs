//! A bound beyond the relaxation's, from solving regions of the floor exactly (Lagrangian decomposition).
//!
//! How far a layout lies above a line is a sum of terms that are never negative: the reduced cost of each pose, and
//! for each item what it loses beyond its multiplier's claim. Part the items into regions, and split each reduced
//! cost among the regions that its pose sees. Then each region's terms are a small covering problem, whose least
//! value is a gain that every layout must pay, and the gains add up. One tree for the whole floor would have to
//! multiply the regions' nodes instead.
//!
//! A region is searched only up to a limit, which leaves few poses live, and again with a higher one if need be. When
//! the regions within a larger one are solved, that one is tried, and counts if it gains more than they do.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::column_generation::Duals;
use super::core::{Core, Fixed, Items, Pose};
use super::grouping::{self, Region};
use super::line::{Line, Objective};
use super::lock;
use super::matrix::Matrix;
use super::node::Node;
use super::runs::{ItemRun, Runs, Sums};
use super::tree::{Scratch, Task, Tree};
use crate::control::Effort;
use crate::cover::Run;

/// The fractionality of the smallest regions.
const LEAST_FRACTIONALITY: f32 = 2.5;
/// The bytes that a region's search may take, if there are enough.
const BYTES: u64 = 24 << 20;

pub(super) struct Regions {
    duals: Arc<Duals>,
    patch_of: Vec<u32>,
    regions: Vec<Region>,
    /// What each item counts for in splitting reduced costs, and its sum over each pose.
    values: Vec<u64>,
    wholes: Vec<u64>,
    states: Mutex<Vec<State>>,
    /// How many regions may have a tree at a time, and the bytes of each.
    most_open: usize,
    bytes: u64,
}

#[derive(Default)]
struct State {
    /// Every layout pays this much in the region, by its own search.
    gain: Fixed,
    search: RegionSearch,
    spent: u64,
}

#[derive(Default, Clone)]
enum RegionSearch {
    #[default]
    Waiting,
    Starting,
    /// With what the multipliers claim of the tree's values.
    Open(Arc<Tree>, Fixed),
    Over,
}

impl Regions {
    pub(super) fn new(matrix: &Matrix, duals: Arc<Duals>, bytes: u64, run: &Run, effort: &Effort) -> Self {
        let value = |(&multiplier, &size): (&u64, &u64)| multiplier + (size as f32 * 0.2) as u64 + 1;
        let mut values: Vec<u64> = duals.rounded.iter().zip(&matrix.items.sizes).map(value).collect();
        let (patch_of, regions) =
            grouping::group(matrix, &duals.node.shares, &values, run.size(LEAST_FRACTIONALITY, 0.2));
        values.iter_mut().zip(&patch_of).for_each(|(value, &patch)| *value *= u64::from(patch != grouping::NONE));
        let wholes = matrix.worths(&values, run.control);
        effort.spend(matrix.size() + 200 * matrix.items.len());
        let states = Mutex::new(regions.iter().map(|_| State::default()).collect());
        Self {
            duals,
            patch_of,
            regions,
            values,
            wholes,
            states,
            most_open: (bytes / BYTES).max(1) as usize,
            bytes: bytes.min(BYTES),
        }
    }

    /// The line of the multipliers, raised by all gains.
    pub(super) fn line(&self) -> Line {
        let (gains, mut is_part) = (self.gains(&lock(&self.states)), vec![false; self.regions.len()]);
        self.regions.iter().flat_map(|region| &region.parts).for_each(|&part| is_part[part] = true);
        let gain: Fixed = gains.into_iter().zip(is_part).filter(|&(_, is_part)| !is_part).map(|(gain, _)| gain).sum();
        Line { intercept: self.duals.line.intercept + gain, ..self.duals.line }
    }

    /// For each region, its own gain or the sum of its parts', whichever is more.
    fn gains(&self, states: &[State]) -> Vec<Fixed> {
        let mut gains: Vec<Fixed> = Vec::with_capacity(states.len());
        for (region, state) in self.regions.iter().zip(states) {
            gains.push(state.gain.max(region.parts.iter().map(|&part| gains[part]).sum()));
        }
        gains
    }

    pub(super) fn is_over(&self) -> bool {
        lock(&self.states).iter().all(|state| matches!(state.search, RegionSearch::Over))
    }

    /// Works on the regions that have had least, until `effort` is over or none is free.
    pub(super) fn work(&self, matrix: &Matrix, run: &Run, scratch: &mut Scratch, effort: &Effort) {
        while !effort.is_over() {
            let mut states = lock(&self.states);
            let has_room = states
                .iter()
                .filter(|state| matches!(state.search, RegionSearch::Open(..) | RegionSearch::Starting))
                .count()
                < self.most_open;
            let is_ready = |&number: &usize| match states[number].search {
                RegionSearch::Waiting => {
                    has_room
                        && self.regions[number]
                            .parts
                            .iter()
                            .all(|&part| matches!(states[part].search, RegionSearch::Over))
                }
                RegionSearch::Open(..) => true,
                RegionSearch::Starting | RegionSearch::Over => false,
            };
            let Some(number) = (0..states.len()).filter(is_ready).min_by_key(|&number| states[number].spent) else {
                return;
            };
            let (known, before, booked) = (self.gains(&states)[number], effort.spent(), effort.left());
            // Booking the work now sends the next thread elsewhere.
            states[number].spent += booked;
            let search = states[number].search.clone();
            if matches!(search, RegionSearch::Waiting) {
                states[number].search = RegionSearch::Starting;
            }
            drop(states);

            let started = match &search {
                RegionSearch::Open(tree, _) => {
                    tree.work(scratch, effort);
                    None
                }
                _ => Some(self.start(matrix, number, known, run, effort)),
            };
            let state = &mut lock(&self.states)[number];
            state.spent = state.spent - booked + (effort.spent() - before);
            if let Some(started) = started {
                state.search = started;
            } else if let RegionSearch::Open(tree, claim) = &state.search {
                let bound = tree.bound();
                state.gain = state.gain.max(bound - claim);
                if bound > tree.limit() {
                    state.search = if tree.best().is_some() { RegionSearch::Over } else { RegionSearch::Waiting };
                } else if effort.spent() == before {
                    return;
                }
            }
        }
    }

    /// A search of one region for a gain somewhat above what is `known`.
    fn start(&self, matrix: &Matrix, number: usize, known: Fixed, run: &Run, effort: &Effort) -> RegionSearch {
        let (region, scale) = (&self.regions[number], self.duals.scale);
        let slack = known + known / 2 + (0.015 * scale * region.fractionality) as Fixed + 1;
        // No layout that meets the requirements lies so far above the line.
        let is_hopeless =
            known > Fixed::from(matrix.total + 1) * matrix.unit + (1e3 * scale) as Fixed || slack > 1 << 60;
        let mut is_inside = vec![false; self.duals.node.shares.len()];
        region.patches.iter().for_each(|&patch| is_inside[patch as usize] = true);
        let items: Vec<usize> = (0..matrix.items.len())
            .filter(|&item| is_inside.get(self.patch_of[item] as usize) == Some(&true))
            .collect();
        let Some(core) = (!is_hopeless).then(|| self.core(matrix, &items, slack, effort)).flatten() else {
            return RegionSearch::Over;
        };

        let claim = items
            .iter()
            .map(|&item| Fixed::from(self.duals.rounded[item]) * Fixed::from(matrix.items.demands[item]))
            .sum();
        let multipliers = items.iter().map(|&item| self.duals.node.multipliers[item]).collect();
        let shares =
            self.duals.node.shares.iter().filter_map(|&(pose, share)| Some((core.find(pose)?, share))).collect();
        let root =
            Node { live: (0..core.poses.len() as u32).collect(), bound: claim, multipliers, shares, ..Node::default() };
        let granularity = (slack / 40).max(1);
        let task = Task {
            objective: Objective::LeastLoss { budget: 0 },
            granularity,
            scale,
            trials: 1,
            max_bytes: self.bytes / 2,
            techniques: run.techniques,
        };
        RegionSearch::Open(Arc::new(Tree::new(core, root, claim + slack, task)), claim)
    }

    /// The problem of `items`, without the poses whose part of a reduced cost passes `slack`. `None` if it is too
    /// large.
    ///
    /// A pose costs the multipliers of its items here and that part, and every camera is optional.
    fn core(&self, matrix: &Matrix, items: &[usize], slack: Fixed, effort: &Effort) -> Option<Core> {
        let (mut values, mut ranks) = (vec![0; matrix.items.len()], vec![0u32; matrix.items.len() + 1]);
        for &item in items {
            (values[item], ranks[item + 1]) = (self.values[item], 1);
        }
        (1..ranks.len()).for_each(|item| ranks[item] += ranks[item - 1]);
        let (values, claims) =
            (Sums::of(values.into_iter()), Sums::of(items.iter().map(|&item| self.duals.rounded[item])));
        let pick = |all: &[u64]| items.iter().map(|&item| all[item]).collect();
        let demands: Vec<u8> = items.iter().map(|&item| matrix.items.demands[item]).collect();
        let once_is_enough = demands.iter().all(|&demand| demand == 1);

        let mut found: Vec<(u32, Pose, u64, Vec<ItemRun>)> = Vec::new();
        let mut twins: FxHashMap<Vec<ItemRun>, usize> = FxHashMap::default();
        let (mut joiner, mut running, mut bytes) = (super::runs::Joiner::new(items.len()), Vec::new(), 0);
        for camera in matrix.cameras.iter().filter(|camera| ranks[camera.span.start] < ranks[camera.span.end]) {
            effort.spend(2 * matrix.within_sight(camera).len() + 10 * camera.poses.len());
            for (part, pose) in
                matrix.worths_of_camera(camera, |runs| values.over(runs), &mut running).zip(camera.poses.clone())
            {
                let (cost, whole) =
                    (u128::from(self.duals.reduced_costs[pose]) * u128::from(part), u128::from(self.wholes[pose]));
                if part == 0 || cost > slack as u128 * whole + whole {
                    continue;
                }
                let runs = joiner.join(matrix.runs_of(pose as u32).map(|run| run.map(|end| ranks[end as usize])));
                let (cost, facts) = (claims.over(runs) + (cost / whole) as u64, matrix.poses[pose]);
                effort.spend(1000 + 20 * runs.len());
                // Mounts that see the same here merge into one pose, which then keeps no other off its mount.
                if facts.optional && once_is_enough {
                    if let Some(&twin) = twins.get(runs) {
                        (found[twin].1.camera, found[twin].2) = (u32::MAX - twin as u32, found[twin].2.min(cost));
                        continue;
                    }
                    twins.insert(runs.to_vec(), found.len());
                }
                found.push((pose as u32, Pose { optional: true, price: 0, ..facts }, cost, runs.to_vec()));
                bytes += 100 + 8 * runs.len() as u64;
            }
            if bytes > self.bytes / 2 {
                return None;
            }
        }
        let (mut poses, mut runs, mut costs, mut origins) =
            (Vec::<Pose>::new(), Runs::default(), Vec::new(), Vec::new());
        let mut last = None;
        for (origin, pose, cost, own_runs) in found {
            // A merged pose may part those of a mount in two, which only loosens the problem.
            let is_new = last.replace(pose.camera) != Some(pose.camera);
            poses.push(Pose { camera: poses.last().map_or(0, |last| last.camera + u32::from(is_new)), ..pose });
            runs.push(&own_runs);
            costs.push(cost);
            origins.push(origin);
        }
        let items = Items { weights: pick(&matrix.items.weights), demands, sizes: pick(&matrix.items.sizes) };
        effort.spend(4 * matrix.items.len());
        Some(Core::new(items, poses, runs, costs, origins))
    }
}
