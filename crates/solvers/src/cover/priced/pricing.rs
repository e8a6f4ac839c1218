//! The relaxation of a whole chart: ascend on a core, price every pose, and let the well-priced ones in.
//!
//! The heat falls from stage to stage, and the core shrinks with it to a few poses for each camera. Only a pricing
//! of all poses gives a line, and each stage ends with one.

use std::sync::Arc;

use fastrand::Rng;

use super::ascent::{Ascent, Stage};
use super::chart::Chart;
use super::core::{Core, Fixed};
use super::greedy;
use super::ledger::Ledger;
use super::line::{self, Line, Offers};
use super::node::Node;
use super::runs::range;
use crate::control::{Control, Effort};
use crate::cover::Run;

/// The heat of the first stage, of the first after an earlier search and of the last, as shares of a pose's worth.
const HOT: f32 = 0.05;
const WARM: f32 = 0.01;
const COLD: f32 = 0.002;
const COOLING: f32 = 0.72;
const STEPS: usize = 20;
/// In a chart of this size a pricing costs so much that a stage takes twice the steps.
const LARGE: usize = 1 << 19;
const MOST_STAGES: usize = 80;
/// The most poses that enter the core at a time, for each camera of a layout.
const NEWCOMERS: usize = 20;

/// Multipliers for a whole chart, and all that follows from them.
pub(super) struct Prices {
    /// The multipliers and the shares. Its poses are those of the chart.
    pub(super) node: Node,
    pub(super) rounded: Vec<u64>,
    pub(super) line: Line,
    pub(super) reduced_costs: Vec<u64>,
    /// What a typical pose in use is worth.
    pub(super) scale: f32,
    /// Whether the ascent is over.
    pub(super) are_final: bool,
}

impl Prices {
    /// Also returns the worth of each pose, and tells `ledger` the lines.
    fn new(chart: &Chart, node: Node, scale: f32, ledger: &Ledger, goal: usize, control: &Control) -> (Self, Vec<u64>) {
        let (mut rounded, mut reduced_costs) = (Vec::new(), Vec::new());
        let base = line::round_multipliers(&chart.items, &node.multipliers, &mut rounded);
        let worths = chart.price(&rounded, control);
        let offers: Offers = chart.poses.iter().zip(&worths).map(|(&pose, &worth)| (pose, worth as i64)).collect();
        let upgrades = line::upgrades(&offers);
        // The same multipliers bound every budget, each at its own rate.
        let rates = ledger.budgets_to_price(goal).map(|budget| line::best_rate(&upgrades, budget));
        let mut drawn = (u64::MAX, Line::default());
        for rate in rates {
            if rate != drawn.0 {
                drawn = (rate, line::draw(&offers, base, rate, &mut reduced_costs));
                ledger.draw(drawn.1);
            }
        }
        (Self { node, rounded, line: drawn.1, reduced_costs, scale, are_final: false }, worths)
    }

    /// The root of a search in `core`, whose poses and items are those of the chart.
    pub(super) fn root(&self, core: &Core, bound: Fixed) -> Node {
        let shares = self.node.shares.iter().filter_map(|&(pose, share)| Some((core.find(pose)?, share))).collect();
        Node { live: (0..core.poses.len() as u32).collect(), bound, shares, ..self.node.clone() }
    }

    /// The poses whose reduced cost is at most `room`.
    pub(super) fn within(&self, room: Fixed) -> impl Iterator<Item = u32> + Clone {
        (0..).zip(&self.reduced_costs).filter(move |&(_, &cost)| Fixed::from(cost) <= room).map(|(pose, _)| pose)
    }

    /// The reduced cost that `count` poses do not pass, or the greatest if there are fewer.
    pub(super) fn room_for(&self, count: usize) -> u64 {
        let mut costs = self.reduced_costs.clone();
        if count < costs.len() { *costs.select_nth_unstable(count).1 } else { u64::MAX }
    }
}

/// Prices before any ascent. An item's multiplier is a rate over the size of the best pose that might see it.
pub(super) fn first_prices(chart: &Chart, ledger: &Ledger, goal: usize, control: &Control) -> Prices {
    let (items, layout) = (&chart.items, ledger.layout(goal));
    let price = |pose: usize| chart.poses[pose].price.max(1) as f32;
    let mut stakes: Vec<(f32, f32)> = (greedy::stakes(chart, &layout).into_iter().zip(&layout))
        .map(|(stake, &pose)| (stake as f32, price(pose as usize)))
        .collect();
    stakes.sort_unstable_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
    let (scale, paid) = stakes.get(stakes.len() / 4).map_or((0.0, 1.0), |&stake| stake);
    let scale = scale.max(chart.unit as f32);

    let all = Node { multipliers: items.sizes.iter().map(|&size| size as f32).collect(), ..Node::default() };
    let (_, sizes) = Prices::new(chart, all, scale, ledger, goal, control);
    let merit = |camera: &super::chart::Camera| {
        camera.poses.clone().map(|pose| sizes[pose] as f32 / price(pose)).fold(0.0, f32::max)
    };
    let mut cameras: Vec<_> = chart.cameras.iter().map(|camera| (merit(camera), camera)).collect();
    cameras.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
    // For each item, one at or after it that no camera has claimed yet.
    let (mut merits, mut next) = (vec![0.0; items.len()], (0..=items.len()).collect::<Vec<_>>());
    for (merit, camera) in cameras {
        for run in chart.within_sight(camera).iter().map(range) {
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
        Prices::new(chart, Node { multipliers, rate, shares, ..Node::default() }, scale, ledger, goal, control).0
    };
    at_rate(0.2 * scale / paid);
    at_rate(scale / paid)
}

/// An ascent on a whole chart, that can be paused between stages.
pub(super) struct Pricing {
    latest: Arc<Prices>,
    best: Arc<Prices>,
    /// The poses of the next stage, and the core of the last.
    poses: Vec<u32>,
    core: Option<Core>,
    ascent: Ascent,
    warmth: f32,
    /// The best bound after each stage.
    bounds: Vec<Fixed>,
    newcomers: usize,
    rng: Rng,
}

impl Pricing {
    pub(super) fn new(chart: &Chart, start: Arc<Prices>, run: &Run) -> Self {
        let cameras =
            start.node.shares.iter().map(|&(_, share)| share).sum::<f32>() * if start.are_final { 1.0 } else { 2.0 };
        let newcomers = run.size((NEWCOMERS * cameras as usize).max(750), 2);
        let mut rng = Rng::with_seed(1);
        let mut poses: Vec<u32> = start.node.shares.iter().map(|&(pose, _)| pose).collect();
        if start.are_final {
            poses.extend(start.within(start.room_for(2 * newcomers).into()).take(4 * newcomers));
        } else {
            poses.extend((0..chart.poses.len() as u32).filter(|_| rng.usize(..chart.poses.len()) < 2 * newcomers));
        }
        let warmth = if start.are_final { WARM } else { HOT };
        let (latest, best, ascent) = (start.clone(), start, Ascent::default());
        Self { latest, best, poses, core: None, ascent, warmth, bounds: Vec::new(), newcomers, rng }
    }

    /// Does one stage, and returns the prices to go by.
    pub(super) fn advance(
        &mut self,
        chart: &Chart,
        ledger: &Ledger,
        goal: usize,
        run: &Run,
        effort: &Effort,
    ) -> Arc<Prices> {
        let (aim, earlier) = (ledger.aim(goal), self.core.take());
        self.poses.sort_unstable();
        self.poses.dedup();
        let core = chart.core(std::mem::take(&mut self.poses), earlier.as_ref());
        let mut node = self.latest.root(&core, 0);
        if earlier.is_none() {
            self.ascent.start(&core, &node);
        }
        let (heat, budget) = (self.warmth * self.latest.scale, aim.budget(ledger.bound(goal)));
        let stage =
            Stage { heat, budget, steps: run.size(STEPS * if chart.size() > LARGE { 2 } else { 1 }, 5), daring: 1.2 };
        let poses = std::mem::take(&mut node.live);
        self.ascent.climb(&core, &mut node, poses, stage, effort);
        node.shares.iter_mut().for_each(|(pose, _)| *pose = core.origins[*pose as usize]);

        let (mut prices, worths) = Prices::new(chart, node, self.latest.scale, ledger, goal, run.control);
        effort.spend(2 * chart.size() + 20 * chart.poses.len() + 4 * core.runs.size());
        let add =
            |(sum, count), &(pose, share): &(u32, f32)| (sum + share * worths[pose as usize] as f32, count + share);
        let (sum, count) = prices.node.shares.iter().fold((0.0, 1e-9), add);
        prices.scale = (sum / count).max(0.5 * prices.scale).max(0.01 * chart.unit as f32);
        self.warmth = (self.warmth * COOLING).max(COLD);
        self.choose_poses(chart, &core, &prices, &worths);
        self.core = Some(core);

        let is_best = self.bounds.last().is_none_or(|&best| aim.bound(prices.line) >= best);
        self.bounds.push(aim.bound(if is_best { prices.line } else { self.best.line }));
        let is_over = self.bounds.len() >= run.size(MOST_STAGES, 4) || self.has_stalled(ledger.limit(goal));
        self.latest = Arc::new(prices);
        if is_best {
            self.best = self.latest.clone();
        }
        if !is_over {
            return self.latest.clone();
        }
        let Prices { node, rounded, line, reduced_costs, scale, .. } = &*self.best;
        let (node, rounded, reduced_costs) = (node.clone(), rounded.clone(), reduced_costs.clone());
        Arc::new(Prices { node, rounded, line: *line, reduced_costs, scale: *scale, are_final: true })
    }

    /// Whether it is cold, and the last stages closed little of what parts the bound from `limit`.
    fn has_stalled(&self, limit: Fixed) -> bool {
        let [.., earlier, _, _, latest] = self.bounds[..] else { return false };
        let gap = (limit - latest).min(latest.abs() / 16);
        self.warmth <= COLD && 50 * (latest - earlier) <= gap.max(0)
    }

    /// Keeps the poses of `core` that are in use or nearly worth their price, and adds some others that are.
    fn choose_poses(&mut self, chart: &Chart, core: &Core, prices: &Prices, worths: &[u64]) {
        let heat = self.warmth * prices.scale;
        let shortfall = |pose: u32| match chart.poses[pose as usize] {
            facts if facts.optional => (prices.node.rate * facts.price as f32 - worths[pose as usize] as f32) / heat,
            _ => prices.reduced_costs[pose as usize] as f32 / heat,
        };
        let mut take_least = |mut ranked: Vec<(f32, u32)>, count: usize| {
            if count < ranked.len() {
                ranked.select_nth_unstable_by(count, |one, other| one.0.total_cmp(&other.0));
            }
            self.poses.extend(ranked.iter().take(count).map(|&(_, pose)| pose));
        };
        let kept = core.origins.iter().map(|&pose| (shortfall(pose), pose));
        take_least(kept.filter(|&(short, _)| short < 12.0 + 0.01 / self.warmth).collect(), 4 * self.newcomers);
        // Chance spreads the newcomers over the floor, where the best alone would crowd into one spot.
        let fresh = (0..chart.poses.len() as u32).map(|pose| (shortfall(pose), pose));
        let fresh = fresh.filter(|&(short, pose)| short < 6.0 && core.find(pose).is_none());
        let rank = |(short, pose): (f32, u32)| (self.rng.f32() * if short < 0.0 { 0.1 } else { 1.0 + short }, pose);
        take_least(fresh.map(rank).collect(), self.newcomers);
        self.poses.extend(prices.node.shares.iter().filter(|&&(_, share)| share > 0.02).map(|&(pose, _)| pose));
    }
}
