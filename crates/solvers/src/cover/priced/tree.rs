//! Branch and bound on a core, with a short ascent at each node. The weakest node goes first, on any thread.
//!
//! Every layout with a value of at most the limit lies in an open node, or is known. A node closes only when its
//! line, in integers, passes the limit, or when it holds one layout, which is then evaluated. When the nodes would
//! outgrow their memory, the newest go first, which keeps their number near the depth of the tree.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::ascent::{Ascent, Stage};
use super::clusters::{Clusters, open_pose};
use super::core::{Core, Fixed};
use super::line::{Aim, COIN, Line};
use super::mixes::Waste;
use super::node::{Node, Packed, Prover};
use super::{lock, rounding};
use crate::control::{Effort, Techniques};
use crate::cover::Technique;

/// The steps between two proofs of a node's line.
const STEPS: usize = 12;
/// The least and the most such stages at a node. In between, it goes on while it seems about to close.
const STAGES: std::ops::RangeInclusive<usize> = 3..=9;
/// The heat, as a share of the room that is left for each camera, and how it falls from stage to stage.
const HEAT: f32 = 0.35;
const COOLING: f32 = 0.8;
/// The least and the greatest heat, as shares of a typical pose's worth.
const HEATS: [f32; 2] = [0.001, 0.05];
/// A pose takes part in the steps if its reduced cost is within this many times the heat.
const REACH: f32 = 8.0;

/// Above this depth, a tree may try several branches in full.
const TRIED_DEPTH: u32 = 6;

/// The buffers of one thread.
#[derive(Default)]
pub(super) struct Scratch {
    ascent: Ascent,
    prover: Prover,
    clusters: Clusters,
}

/// What a tree looks for, and with what.
#[derive(Debug, Clone, Copy)]
pub(super) struct Task {
    pub(super) aim: Aim,
    /// A layout is of use only if it is better by this much than all that are known.
    pub(super) grain: Fixed,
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
    /// Whether poses cost more than one coin, so that a budget may not come out even.
    has_prices: bool,
    state: Mutex<State>,
}

struct State {
    /// By bound, then newest first.
    open: BTreeMap<(Fixed, u64), Packed>,
    /// The keys of the nodes that threads are working on.
    taken: Vec<(Fixed, u64)>,
    next_ticket: u64,
    bytes: u64,
    /// Only layouts of at most this value are looked for.
    limit: Fixed,
    /// The root's line, once it has had its steps.
    root: Option<Line>,
    best: Option<Vec<u32>>,
}

impl State {
    fn push(&mut self, node: Node) {
        self.next_ticket -= 1;
        let (key, packed) = ((node.bound, self.next_ticket), Packed::new(node));
        self.bytes += packed.bytes();
        self.open.insert(key, packed);
    }

    fn lower_limit(&mut self, limit: Fixed) {
        self.limit = self.limit.min(limit);
        self.bytes -= self.open.split_off(&(self.limit + 1, 0)).values().map(Packed::bytes).sum::<u64>();
    }
}

impl Tree {
    /// A tree for the layouts of `root` with a value of at most `limit`.
    pub(super) fn new(core: Core, root: Node, limit: Fixed, task: Task) -> Self {
        let (open, taken) = (BTreeMap::new(), Vec::new());
        let mut state = State { open, taken, next_ticket: u64::MAX, bytes: 0, limit, root: None, best: None };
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
        state.open.keys().take(1).chain(&state.taken).fold(state.limit + 1, |least, key| least.min(key.0))
    }

    /// The best layout that the tree itself has found.
    pub(super) fn best(&self) -> Option<Vec<u32>> {
        lock(&self.state).best.clone()
    }

    /// Expands nodes until `effort` is over, or no node waits.
    pub(super) fn work(&self, scratch: &mut Scratch, effort: &Effort) {
        while !effort.is_over() {
            let mut state = lock(&self.state);
            let mut keys = state.open.keys().copied();
            let key = if state.bytes > self.task.max_bytes { keys.min_by_key(|key| key.1) } else { keys.next() };
            let Some((key, packed)) = key.and_then(|key| state.open.remove_entry(&key)) else { return };
            state.bytes -= packed.bytes();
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
        let is_near = 2 * (limit - node.bound) < limit - self.task.aim.bound(root);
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
        match self.task.aim {
            Aim::Least { budget } => budget,
            Aim::Cheapest { .. } => (limit / COIN).max(0) as u64,
        }
    }

    fn offer(&self, mut layout: Vec<u32>) {
        let Some(value) = self.core.evaluate(&mut layout).and_then(|sums| self.task.aim.value(sums)) else { return };
        let mut state = lock(&self.state);
        if value <= state.limit {
            state.lower_limit(value - self.task.grain);
            state.best = Some(layout);
        }
    }

    /// Raises the bound of `node`, and rules out the poses that are priced too high. `None` if that closes it.
    fn settle(
        &self,
        mut node: Node,
        limit: Fixed,
        root: Option<Line>,
        Scratch { ascent, prover, .. }: &mut Scratch,
        effort: &Effort,
    ) -> Option<(Node, Line)> {
        let (core, Task { aim, scale, techniques, .. }) = (&self.core, self.task);
        let cameras = node.shares.iter().map(|&(_, share)| share).sum::<f32>().max(1.0);
        let (mut heat, mut last_room) = (0.0, 0.0);
        ascent.start(core, &node);
        for stage in 0.. {
            let line = prover.prove(core, &node, aim.budget(node.bound))?;
            effort.spend(2 * core.items.len() + node.live.len() * (20 + core.runs.size() / core.poses.len().max(1)));
            let priced =
                || node.live.iter().map(|&pose| core.pose(pose).price).zip(prover.reduced_costs.iter().copied());
            let waste =
                if self.has_prices { Waste::new(priced(), line.rate, self.budget(limit)) } else { Waste::default() };
            let room = aim.room(line, limit);
            let is_live =
                |(price, cost): (u32, u64)| waste.with(price).is_some_and(|waste| Fixed::from(cost) + waste <= room);
            let live: Vec<bool> =
                priced().map(|pose| is_live(pose) || !techniques.allow(Technique::ReducedCosts)).collect();
            // What is left of the sum of the cheapest layout is not wasted, since that may as well be a smaller sum.
            node.bound =
                node.bound.max(aim.bound(line) + if matches!(aim, Aim::Least { .. }) { waste.least } else { 0 });
            let room = room - waste.least;
            if room < 0 || node.bound > limit {
                return None;
            }
            let mut flags = live.iter().chain(&live).copied();
            node.live.retain(|_| flags.next() == Some(true));
            prover.reduced_costs.retain(|_| flags.next() == Some(true));
            node.shares.retain(|(pose, _)| node.live.binary_search(pose).is_ok());

            let (room, gain) = (room as f32, last_room - room as f32);
            let goes_on = stage < *STAGES.start() || stage < *STAGES.end() && 2.0 * gain >= room;
            if !goes_on || effort.is_stopped() {
                return Some((node, line));
            }
            if stage == 0 {
                let whole_room = root.map_or(room, |root| aim.room(root, limit) as f32);
                // The multipliers move in step with the heat, so a node that is nearly closed keeps some of the root's.
                heat = HEAT * (0.7 * room.min(whole_room) + 0.3 * whole_room) / cameras;
                heat = heat.max(HEATS[0] * scale).min(HEATS[1] * scale);
            }
            let poses = taking_part(&node, &prover.reduced_costs, REACH * heat);
            let stage = Stage { heat, budget: aim.budget(node.bound), steps: STEPS, daring: 2.0 };
            ascent.climb(core, &mut node, poses, stage, effort);
            (heat, last_room) = (heat * COOLING, room);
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
