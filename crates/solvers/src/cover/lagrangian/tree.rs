//! Branch and bound on a core, with a short ascent at each node. The weakest node goes first, on any thread.
//!
//! Every layout with a value of at most the limit lies in an open node, or is known. A node closes only when its
//! line, in integers, passes the limit, or when it holds one layout, which is then evaluated.

use std::sync::Mutex;

use super::ascent::{Ascent, Stage};
use super::clusters::{Clusters, open_pose};
use super::core::{Core, Fixed};
use super::knapsack::KnapsackGap;
use super::line::{Line, Objective, PRICE_UNIT};
use super::node::{Bounder, Node, Packed};
use super::{audit, lock, rounding};
use crate::control::{Effort, Techniques};
use crate::cover::Technique;
use crate::cover::open_nodes::{Key, OpenNodes};

/// The steps between two proofs of a node's line.
const STEPS: usize = 12;
/// The least and the most such stages at a node. In between, it goes on while it seems about to close.
const STAGES: std::ops::RangeInclusive<usize> = 3..=9;
/// The smoothing, as a share of the slack that is left for each camera, and how it falls from stage to stage.
const SMOOTHING: f32 = 0.35;
const SMOOTHING_DECAY: f32 = 0.8;
/// The least and the greatest smoothing, as shares of a typical pose's worth.
const SMOOTHING_RANGE: [f32; 2] = [0.001, 0.05];
/// A pose takes part in the steps if its reduced cost is within this many times the smoothing.
const REACH: f32 = 8.0;

/// Above this depth, a tree may try several branches in full.
const TRIED_DEPTH: u32 = 6;

/// The buffers of one thread.
#[derive(Default)]
pub(super) struct Scratch {
    ascent: Ascent,
    bounder: Bounder,
    clusters: Clusters,
}

/// What a tree looks for, and with what.
#[derive(Debug, Clone, Copy)]
pub(super) struct Task {
    pub(super) objective: Objective,
    /// A layout is of use only if it is better by this much than all that are known.
    pub(super) granularity: Fixed,
    /// What a typical pose is worth.
    pub(super) scale: f32,
    /// How many branches to try at a node near the root.
    pub(super) trials: usize,
    pub(super) max_bytes: u64,
    pub(super) techniques: Techniques,
}

pub(super) struct Tree {
    pub(super) core: Core,
    task: Task,
    /// Whether poses cost more than one unit, so that a budget may not come out even.
    has_prices: bool,
    state: Mutex<State>,
}

struct State {
    open: OpenNodes<Fixed, Packed>,
    /// The keys of the nodes that threads are working on.
    taken: Vec<Key<Fixed>>,
    /// Only layouts of at most this value are looked for.
    limit: Fixed,
    /// The root's line, once it has had its steps.
    root: Option<Line>,
    best: Option<Vec<u32>>,
}

impl State {
    fn push(&mut self, node: Node) {
        self.open.push(node.bound, Packed::new(node));
    }

    fn lower_limit(&mut self, limit: Fixed) {
        self.limit = self.limit.min(limit);
        self.open.prune(self.limit + 1);
    }
}

impl Tree {
    /// A tree for the layouts of `root` with a value of at most `limit`.
    pub(super) fn new(core: Core, root: Node, limit: Fixed, task: Task) -> Self {
        let (open, taken) = (OpenNodes::new(task.max_bytes), Vec::new());
        let mut state = State { open, taken, limit, root: None, best: None };
        state.push(root);
        state.lower_limit(limit);
        Self { has_prices: core.poses.iter().any(|pose| pose.price > 1), core, task, state: Mutex::new(state) }
    }

    pub(super) fn limit(&self) -> Fixed {
        lock(&self.state).limit
    }

    pub(super) fn lower_limit(&self, limit: Fixed) {
        lock(&self.state).lower_limit(limit);
    }

    /// No layout has a smaller value. It is above the limit when the search is over.
    pub(super) fn bound(&self) -> Fixed {
        let state = lock(&self.state);
        state.taken.iter().map(|key| key.0).chain(state.open.least_bound()).fold(state.limit + 1, Fixed::min)
    }

    /// The best layout that the tree itself has found.
    pub(super) fn best(&self) -> Option<Vec<u32>> {
        lock(&self.state).best.clone()
    }

    /// Expands nodes until `effort` is over, or no node waits.
    pub(super) fn work(&self, scratch: &mut Scratch, effort: &Effort) {
        while !effort.is_over() {
            let mut state = lock(&self.state);
            let Some((key, packed)) = state.open.pop() else { return };
            state.taken.push(key);
            let (limit, root) = (state.limit, state.root);
            drop(state);

            let children = self.expand(packed.unpack(), limit, root, scratch, effort);
            let mut state = lock(&self.state);
            state.taken.retain(|&other| other != key);
            children.into_iter().for_each(|child| state.push(child));
            state.lower_limit(limit);
        }
    }

    /// The open nodes that take the place of `node`.
    fn expand(
        &self,
        node: Node,
        limit: Fixed,
        root: Option<Line>,
        scratch: &mut Scratch,
        effort: &Effort,
    ) -> Vec<Node> {
        let Some(root) = root else {
            let settled = self.settle(node, limit, None, scratch, effort);
            lock(&self.state).root = settled.as_ref().map(|&(_, line)| line);
            return settled.into_iter().map(|(node, _)| node).collect();
        };
        let (core, allow) = (&self.core, |technique| self.task.techniques.allow(technique));
        // A node far below the limit seldom rounds to a layout within it.
        let is_near = 2 * (limit - node.bound) < limit - self.task.objective.bound(root);
        if allow(Technique::Rounding) && (is_near || effort.spent().is_multiple_of(4)) {
            self.offer(rounding::round(core, &node, self.budget(limit)));
            effort.spend(12 * core.items.len());
        }
        let count = if node.depth < TRIED_DEPTH { self.task.trials } else { 1 };
        let mut clusters =
            if allow(Technique::Clusters) { scratch.clusters.choose(core, &node, count, effort) } else { Vec::new() };
        clusters.extend(clusters.is_empty().then(|| open_pose(core, &node)).flatten().map(|pose| vec![pose]));
        if clusters.is_empty() {
            self.offer(node.live);
            return Vec::new();
        }
        let (limit, mut best) = (self.limit(), (f64::MIN, Vec::new()));
        for poses in clusters {
            let children = [node.without(&poses), node.with_some_of(core, &poses)]
                .map(|child| Node { depth: node.depth + 1, ..child });
            let children: Vec<Node> = children
                .into_iter()
                .filter_map(|child| Some(self.settle(child, limit, Some(root), scratch, effort)?.0))
                .collect();
            if children.len() < 2 {
                return children;
            }
            let least = (limit - node.bound) as f64 / 100.0;
            let score = children.iter().map(|child| (child.bound - node.bound) as f64 + least).product();
            best = if score > best.0 { (score, children) } else { best };
        }
        best.1
    }

    /// The most that a layout within `limit` may spend.
    fn budget(&self, limit: Fixed) -> u64 {
        match self.task.objective {
            Objective::LeastLoss { budget } => budget,
            Objective::Cheapest { .. } => (limit / PRICE_UNIT).max(0) as u64,
        }
    }

    fn offer(&self, mut layout: Vec<u32>) {
        let Some(value) = self.core.evaluate(&mut layout).and_then(|sums| self.task.objective.value(sums)) else {
            return;
        };
        let mut state = lock(&self.state);
        if value <= state.limit {
            state.lower_limit(value - self.task.granularity);
            state.best = Some(layout);
        }
    }

    /// Raises the bound of `node`, and rules out the poses whose reduced costs are too high. `None` if that closes it.
    fn settle(
        &self,
        mut node: Node,
        limit: Fixed,
        root: Option<Line>,
        Scratch { ascent, bounder, .. }: &mut Scratch,
        effort: &Effort,
    ) -> Option<(Node, Line)> {
        let (core, Task { objective, scale, techniques, .. }) = (&self.core, self.task);
        let cameras = node.shares.iter().map(|&(_, share)| share).sum::<f32>().max(1.0);
        let (mut smoothing, mut last_slack) = (0.0, 0.0);
        ascent.start(core, &node);
        for stage in 0.. {
            let line = bounder.prove(core, &node, objective.budget(node.bound))?;
            effort.spend(2 * core.items.len() + node.live.len() * (20 + core.runs.size() / core.poses.len().max(1)));
            let columns =
                || node.live.iter().map(|&pose| core.pose(pose).price).zip(bounder.reduced_costs.iter().copied());
            let waste = if self.has_prices {
                KnapsackGap::new(columns(), line.rate, self.budget(limit))
            } else {
                KnapsackGap::default()
            };
            let slack = objective.slack(line, limit);
            let is_live =
                |(price, cost): (u32, u64)| waste.with(price).is_some_and(|waste| Fixed::from(cost) + waste <= slack);
            let live: Vec<bool> =
                columns().map(|pose| is_live(pose) || !techniques.allow(Technique::ReducedCosts)).collect();
            // What is left of the sum of the cheapest layout is not wasted, since that may as well be a smaller sum.
            node.bound = node.bound.max(
                objective.bound(line) + if matches!(objective, Objective::LeastLoss { .. }) { waste.least } else { 0 },
            );
            if cfg!(debug_assertions) {
                let (reduced_costs, budget) = (&bounder.reduced_costs[..], self.budget(limit));
                audit::node(core, &node, objective, &audit::Proof { line, reduced_costs, waste: &waste, budget });
            }
            let slack = slack - waste.least;
            if slack < 0 || node.bound > limit {
                return None;
            }
            let mut flags = live.iter().chain(&live).copied();
            node.live.retain(|_| flags.next() == Some(true));
            bounder.reduced_costs.retain(|_| flags.next() == Some(true));
            node.shares.retain(|(pose, _)| node.live.binary_search(pose).is_ok());

            let (slack, gain) = (slack as f32, last_slack - slack as f32);
            let goes_on = stage < *STAGES.start() || stage < *STAGES.end() && 2.0 * gain >= slack;
            if !goes_on || effort.is_stopped() {
                return Some((node, line));
            }
            if stage == 0 {
                let root_slack = root.map_or(slack, |root| objective.slack(root, limit) as f32);
                // The multipliers move in step with the smoothing, so a node that is nearly closed keeps some of the
                // root's.
                smoothing = SMOOTHING * (0.7 * slack.min(root_slack) + 0.3 * root_slack) / cameras;
                smoothing = smoothing.max(SMOOTHING_RANGE[0] * scale).min(SMOOTHING_RANGE[1] * scale);
            }
            let poses = taking_part(&node, &bounder.reduced_costs, REACH * smoothing);
            let stage = Stage { smoothing, budget: objective.budget(node.bound), steps: STEPS, step_factor: 2.0 };
            ascent.climb(core, &mut node, poses, stage, effort);
            (smoothing, last_slack) = (smoothing * SMOOTHING_DECAY, slack);
        }
        unreachable!("the stages end by returning")
    }
}

/// The live poses that have a share, or whose reduced cost is within `reach` of 0 or of the least in one of their rows.
fn taking_part(node: &Node, reduced_costs: &[u64], reach: f32) -> Vec<u32> {
    let reach = reach as u64;
    let mut takes_part: Vec<bool> = reduced_costs.iter().map(|&cost| cost <= reach).collect();
    for (pose, _) in node.shares.iter().filter(|&&(_, share)| share > 0.005) {
        node.live.binary_search(pose).into_iter().for_each(|place| takes_part[place] = true);
    }
    for row in &node.rows {
        let places: Vec<usize> = row.places_in(&node.live).collect();
        let least = places.iter().map(|&place| reduced_costs[place]).min().unwrap_or(0);
        places.into_iter().for_each(|place| takes_part[place] |= reduced_costs[place] - least <= reach);
    }
    node.live.iter().zip(takes_part).filter(|&(_, takes_part)| takes_part).map(|(&pose, _)| pose).collect()
}
