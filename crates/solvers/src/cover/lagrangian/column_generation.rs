//! Column generation: raise the multipliers on a core, compute every pose's reduced cost, and let the best poses in.
//!
//! The smoothing falls from stage to stage, and the core shrinks with it to a few poses for each camera. Only a pass
//! over all poses gives a valid line, so each stage ends with one.

use std::sync::Arc;

use fastrand::Rng;

use super::ascent::{Ascent, Stage};
use super::core::{Core, Fixed};
use super::incumbents::Incumbents;
use super::line::{self, Columns, Line};
use super::matrix::Matrix;
use super::node::Node;
use super::runs::range;
use super::{audit, greedy};
use crate::control::{Control, Effort};
use crate::cover::Run;

/// The smoothing of the first stage, of the first after an earlier search, and of the last, as shares of a pose's
/// worth.
const FIRST_SMOOTHING: f32 = 0.05;
const RESTART_SMOOTHING: f32 = 0.01;
const LAST_SMOOTHING: f32 = 0.002;
const SMOOTHING_DECAY: f32 = 0.72;
const STEPS: usize = 20;
/// In a matrix of this size a pass over all poses costs so much that a stage takes twice the steps.
const LARGE: usize = 1 << 19;
const MOST_STAGES: usize = 80;
/// The most poses that enter the core at a time, for each camera of a layout.
const ENTERING: usize = 20;

/// Multipliers for a whole matrix, and all that follows from them.
pub(super) struct Duals {
    /// The multipliers and the shares. Its poses are those of the matrix.
    pub(super) node: Node,
    pub(super) rounded: Vec<u64>,
    pub(super) line: Line,
    pub(super) reduced_costs: Vec<u64>,
    /// What a typical pose in use is worth.
    pub(super) scale: f32,
    /// Whether the ascent is over.
    pub(super) are_final: bool,
}

impl Duals {
    /// Also returns the worth of each pose, and tells `incumbents` the lines.
    fn new(
        matrix: &Matrix,
        node: Node,
        scale: f32,
        incumbents: &Incumbents,
        goal: usize,
        control: &Control,
    ) -> (Self, Vec<u64>) {
        let (mut rounded, mut reduced_costs) = (Vec::new(), Vec::new());
        let base = line::round_multipliers(&matrix.items, &node.multipliers, &mut rounded);
        let worths = matrix.worths(&rounded, control);
        let columns: Columns = matrix.poses.iter().zip(&worths).map(|(&pose, &worth)| (pose, worth as i64)).collect();
        let upgrades = line::upgrades(&columns);
        // The same multipliers bound every budget, each at its own rate.
        let rates = incumbents.budgets_to_bound(goal).map(|budget| line::best_rate(&upgrades, budget));
        let mut drawn = (u64::MAX, Line::default());
        for rate in rates {
            if rate != drawn.0 {
                drawn = (rate, line::draw(&columns, base, rate, &mut reduced_costs));
                incumbents.draw(drawn.1);
            }
        }
        if cfg!(debug_assertions) {
            let layout = incumbents.layout(goal);
            audit::line(drawn.1, matrix.evaluate(&layout), layout.iter().map(|&pose| reduced_costs[pose as usize]));
        }
        (Self { node, rounded, line: drawn.1, reduced_costs, scale, are_final: false }, worths)
    }

    /// The root of a search in `core`, whose poses and items are those of the matrix.
    pub(super) fn root(&self, core: &Core, bound: Fixed) -> Node {
        let shares = self.node.shares.iter().filter_map(|&(pose, share)| Some((core.find(pose)?, share))).collect();
        Node { live: (0..core.poses.len() as u32).collect(), bound, shares, ..self.node.clone() }
    }

    /// The poses whose reduced cost is at most `slack`.
    pub(super) fn within(&self, slack: Fixed) -> impl Iterator<Item = u32> + Clone {
        (0..).zip(&self.reduced_costs).filter(move |&(_, &cost)| Fixed::from(cost) <= slack).map(|(pose, _)| pose)
    }

    /// The reduced cost that `count` poses do not pass, or the greatest if there are fewer.
    pub(super) fn slack_for(&self, count: usize) -> u64 {
        let mut costs = self.reduced_costs.clone();
        if count < costs.len() { *costs.select_nth_unstable(count).1 } else { u64::MAX }
    }
}

/// Multipliers before any ascent. An item's multiplier is a rate over the size of the best pose that might see it.
pub(super) fn first_duals(matrix: &Matrix, incumbents: &Incumbents, goal: usize, control: &Control) -> Duals {
    let (items, layout) = (&matrix.items, incumbents.layout(goal));
    let price = |pose: usize| matrix.poses[pose].price.max(1) as f32;
    let mut marginal_losses: Vec<(f32, f32)> = (greedy::marginal_losses(matrix, &layout).into_iter().zip(&layout))
        .map(|(marginal_loss, &pose)| (marginal_loss as f32, price(pose as usize)))
        .collect();
    marginal_losses.sort_unstable_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    let (scale, paid) =
        marginal_losses.get(marginal_losses.len() / 4).map_or((0.0, 1.0), |&marginal_loss| marginal_loss);
    let scale = scale.max(matrix.unit as f32);

    let all = Node { multipliers: items.sizes.iter().map(|&size| size as f32).collect(), ..Node::default() };
    let (_, sizes) = Duals::new(matrix, all, scale, incumbents, goal, control);
    let merit = |camera: &super::matrix::Camera| {
        camera.poses.clone().map(|pose| sizes[pose] as f32 / price(pose)).fold(0.0, f32::max)
    };
    let mut cameras: Vec<_> = matrix.cameras.iter().map(|camera| (merit(camera), camera)).collect();
    cameras.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
    // For each item, one at or after it that no camera has claimed yet.
    let (mut merits, mut next) = (vec![0.0; items.len()], (0..=items.len()).collect::<Vec<_>>());
    for (merit, camera) in cameras {
        for run in matrix.within_sight(camera).iter().map(range) {
            let mut item = run.start;
            while item < run.end {
                if next[item] == item {
                    merits[item] = merit;
                }
                let after = next[item].max(item + 1);
                (next[item], item) = (after.max(run.end), after);
            }
        }
    }
    let at_rate = |rate: f32| {
        let multiplier = |item: usize| (items.sizes[item] as f32 * rate / merits[item]).min(items.weights[item] as f32);
        let multipliers = (0..items.len()).map(multiplier).collect();
        let shares =
            layout.iter().map(|&pose| (pose, 0.5)).collect::<std::collections::BTreeMap<_, _>>().into_iter().collect();
        Duals::new(matrix, Node { multipliers, rate, shares, ..Node::default() }, scale, incumbents, goal, control).0
    };
    at_rate(0.2 * scale / paid);
    at_rate(scale / paid)
}

/// An ascent on a whole matrix, that can be paused between stages.
pub(super) struct ColumnGeneration {
    latest: Arc<Duals>,
    best: Arc<Duals>,
    /// The poses of the next stage, and the core of the last.
    poses: Vec<u32>,
    core: Option<Core>,
    ascent: Ascent,
    relative_smoothing: f32,
    /// The best bound after each stage.
    bounds: Vec<Fixed>,
    entering: usize,
    rng: Rng,
}

impl ColumnGeneration {
    pub(super) fn new(matrix: &Matrix, start: Arc<Duals>, run: &Run) -> Self {
        let cameras =
            start.node.shares.iter().map(|&(_, share)| share).sum::<f32>() * if start.are_final { 1.0 } else { 2.0 };
        let entering = run.size((ENTERING * cameras as usize).max(750), 2);
        let mut rng = Rng::with_seed(1);
        let mut poses: Vec<u32> = start.node.shares.iter().map(|&(pose, _)| pose).collect();
        if start.are_final {
            poses.extend(start.within(start.slack_for(2 * entering).into()).take(4 * entering));
        } else {
            poses.extend((0..matrix.poses.len() as u32).filter(|_| rng.usize(..matrix.poses.len()) < 2 * entering));
        }
        let relative_smoothing = if start.are_final { RESTART_SMOOTHING } else { FIRST_SMOOTHING };
        let (latest, best, ascent) = (start.clone(), start, Ascent::default());
        Self { latest, best, poses, core: None, ascent, relative_smoothing, bounds: Vec::new(), entering, rng }
    }

    /// Does one stage, and returns the multipliers to go by.
    pub(super) fn advance(
        &mut self,
        matrix: &Matrix,
        incumbents: &Incumbents,
        goal: usize,
        run: &Run,
        effort: &Effort,
    ) -> Arc<Duals> {
        let (objective, earlier) = (incumbents.objective(goal), self.core.take());
        self.poses.sort_unstable();
        self.poses.dedup();
        let core = matrix.core(std::mem::take(&mut self.poses), earlier.as_ref());
        let mut node = self.latest.root(&core, 0);
        if earlier.is_none() {
            self.ascent.start(&core, &node);
        }
        let (smoothing, budget) =
            (self.relative_smoothing * self.latest.scale, objective.budget(incumbents.bound(goal)));
        let stage = Stage {
            smoothing,
            budget,
            steps: run.size(STEPS * if matrix.size() > LARGE { 2 } else { 1 }, 5),
            step_factor: 1.2,
        };
        let poses = std::mem::take(&mut node.live);
        self.ascent.climb(&core, &mut node, poses, stage, effort);
        node.shares.iter_mut().for_each(|(pose, _)| *pose = core.origins[*pose as usize]);

        let (mut duals, worths) = Duals::new(matrix, node, self.latest.scale, incumbents, goal, run.control);
        effort.spend(2 * matrix.size() + 20 * matrix.poses.len() + 4 * core.runs.size());
        let add =
            |(sum, count), &(pose, share): &(u32, f32)| (sum + share * worths[pose as usize] as f32, count + share);
        let (sum, count) = duals.node.shares.iter().fold((0.0, 1e-9), add);
        duals.scale = (sum / count).max(0.5 * duals.scale).max(0.01 * matrix.unit as f32);
        self.relative_smoothing = (self.relative_smoothing * SMOOTHING_DECAY).max(LAST_SMOOTHING);
        self.choose_poses(matrix, &core, &duals, &worths);
        self.core = Some(core);

        let is_best = self.bounds.last().is_none_or(|&best| objective.bound(duals.line) >= best);
        self.bounds.push(objective.bound(if is_best { duals.line } else { self.best.line }));
        let is_over = self.bounds.len() >= run.size(MOST_STAGES, 4) || self.has_stalled(incumbents.limit(goal));
        self.latest = Arc::new(duals);
        if is_best {
            self.best = self.latest.clone();
        }
        if !is_over {
            return self.latest.clone();
        }
        let Duals { node, rounded, line, reduced_costs, scale, .. } = &*self.best;
        let (node, rounded, reduced_costs) = (node.clone(), rounded.clone(), reduced_costs.clone());
        Arc::new(Duals { node, rounded, line: *line, reduced_costs, scale: *scale, are_final: true })
    }

    /// Whether the smoothing is at its least, and the last stages closed little of what parts the bound from `limit`.
    fn has_stalled(&self, limit: Fixed) -> bool {
        let [.., earlier, _, _, latest] = self.bounds[..] else { return false };
        let gap = (limit - latest).min(latest.abs() / 16);
        self.relative_smoothing <= LAST_SMOOTHING && 50 * (latest - earlier) <= gap.max(0)
    }

    /// Keeps the poses of `core` that are in use or nearly worth their price, and adds some others that are.
    fn choose_poses(&mut self, matrix: &Matrix, core: &Core, duals: &Duals, worths: &[u64]) {
        let smoothing = self.relative_smoothing * duals.scale;
        let shortfall = |pose: u32| match matrix.poses[pose as usize] {
            facts if facts.optional => {
                (duals.node.rate * facts.price as f32 - worths[pose as usize] as f32) / smoothing
            }
            _ => duals.reduced_costs[pose as usize] as f32 / smoothing,
        };
        let mut take_least = |mut ranked: Vec<(f32, u32)>, count: usize| {
            if count < ranked.len() {
                ranked.select_nth_unstable_by(count, |one, other| one.0.total_cmp(&other.0));
            }
            self.poses.extend(ranked.iter().take(count).map(|&(_, pose)| pose));
        };
        let kept = core.origins.iter().map(|&pose| (shortfall(pose), pose));
        take_least(
            kept.filter(|&(short, _)| short < 12.0 + 0.01 / self.relative_smoothing).collect(),
            4 * self.entering,
        );
        // Chance spreads the entering poses over the floor, where the best alone would crowd into one spot.
        let fresh = (0..matrix.poses.len() as u32).map(|pose| (shortfall(pose), pose));
        let fresh = fresh.filter(|&(short, pose)| short < 6.0 && core.find(pose).is_none());
        let rank = |(short, pose): (f32, u32)| (self.rng.f32() * if short < 0.0 { 0.1 } else { 1.0 + short }, pose);
        take_least(fresh.map(rank).collect(), self.entering);
        self.poses.extend(duals.node.shares.iter().filter(|&&(_, share)| share > 0.02).map(|&(pose, _)| pose));
    }
}
