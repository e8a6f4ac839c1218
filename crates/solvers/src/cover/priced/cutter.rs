//! Branch and cut on the poses that the prices cannot rule out, where those are few enough to list item by item.
//!
//! Cuts close what a tree alone cannot: the many small, equal gaps of a coarse and regular floor. For the cheapest
//! layout it takes one budget after another, from the least that is not ruled out.

use super::Context;
use super::core::Fixed;
use super::line::{Aim, COIN};
use super::pricing::Prices;
use crate::control::Effort;
use crate::control::footprints::LISTED_ENTRY_BYTES;
use crate::cover::cutting::{Cost, ListedProblem, Split};

/// With more entries than this, a step of the simplex is too slow to be of use.
const MOST_ENTRIES: u64 = 3 << 19;
/// The mean entries of a pose on a coarse floor.
const COARSE: u64 = 80;
const NONE: u32 = u32::MAX;

/// A search for layouts within one budget that lose less than a ceiling.
pub(super) struct Cutter {
    split: Split,
    /// The chart's number of each pose of the problem, or `NONE` for leaving a camera unused.
    origins: Vec<u32>,
    entries: u64,
    budget: u64,
    ceiling: Cost,
}

impl Cutter {
    /// Whether `cutting` can take the poses and the items of the chart, whatever their number.
    pub(super) fn suits(context: &Context) -> bool {
        let chart = context.chart;
        chart.items.demands.iter().all(|&demand| demand == 1)
            && chart.poses.iter().all(|pose| pose.price == u32::from(pose.optional))
    }

    /// `None` if too many poses are left, or the run is stopped.
    pub(super) fn new(context: &Context, prices: &Prices, effort: &Effort) -> Option<Self> {
        let Context { chart, ledger, goal, run } = *context;
        let limit = ledger.limit(goal);
        let (budget, max_loss) = match ledger.aim(goal) {
            Aim::Least { budget } => (budget, limit),
            Aim::Cheapest { max_loss } => (u64::try_from((ledger.bound(goal) + COIN - 1) / COIN).ok()?, max_loss),
        };
        let (_, start) = ledger.best_within(budget);
        let mut poses: Vec<u32> = prices.within(Aim::Least { budget }.room(prices.line, max_loss)).collect();
        poses.extend(&start);
        poses.sort_unstable();
        poses.dedup();
        let memory = run.control.memory_budget() / 3;
        let most = MOST_ENTRIES.min(memory / LISTED_ENTRY_BYTES);
        let items_of = |pose: u32| chart.runs_of(pose).flat_map(|&[first, end]| first..end);
        let size = |pose: u32| chart.runs_of(pose).map(|&[first, end]| u64::from(end - first)).sum::<u64>();
        effort.spend(4 * chart.poses.len());
        let entries = poses.iter().try_fold(0, |sum, &pose| Some(sum + 4 + size(pose)).filter(|&sum| sum <= most))?;

        let mut problem = ListedProblem::new(
            chart.items.weights.iter().map(|&weight| Cost::from(weight) / chart.unit as Cost).collect(),
        );
        let in_weights = |multiplier: u64| multiplier as f64 / chart.unit as f64;
        problem.hints = Some((prices.rounded.iter().copied().map(in_weights).collect(), in_weights(prices.line.rate)));
        let (mut origins, mut layout) = (Vec::new(), Vec::new());
        let start: rustc_hash::FxHashSet<u32> = start.into_iter().collect();
        for own in poses.chunk_by(|&one, &other| chart.poses[one as usize].camera == chart.poses[other as usize].camera)
        {
            let optional = chart.poses[own[0] as usize].optional;
            layout.push((origins.len() + own.iter().position(|pose| start.contains(pose)).unwrap_or(own.len())) as u32);
            own.iter().for_each(|&pose| problem.add_pose(0, items_of(pose)));
            origins.extend(own);
            if optional {
                problem.add_pose(0, []);
                origins.push(NONE);
            }
            problem.end_camera(optional);
        }
        problem.set_budget(budget as usize);
        let ceiling = Cost::try_from(max_loss / chart.unit + 1).ok()?;
        let spare = usize::try_from(memory - 32 * entries).unwrap_or(usize::MAX);
        let split = Split::new(&problem, |_| true, layout, (ceiling, spare), run)?;
        effort.spend(30 * entries as usize);
        Some(Self { split, origins, entries, budget, ceiling })
    }

    /// Whether the poses are so small that the simplex will most likely do best.
    pub(super) fn is_at_home(&self) -> bool {
        self.entries <= COARSE * self.origins.iter().filter(|&&pose| pose != NONE).count() as u64
    }

    /// Does what `effort` allows. Returns how far it has come, as a value, and whether to start afresh.
    pub(super) fn work(&mut self, context: &Context, prices: &Prices, effort: &Effort) -> (Fixed, bool) {
        let Context { chart, ledger, goal, run } = *context;
        if let (Aim::Least { .. }, Ok(ceiling)) =
            (ledger.aim(goal), Cost::try_from(ledger.limit(goal) / chart.unit + 1))
        {
            self.ceiling = self.ceiling.min(ceiling);
            self.split.lower_ceiling(self.ceiling);
        }
        let (before, work) = (self.split.value(), effort.left().max(1));
        // A unit of the simplex takes about twice as long as one here.
        self.split.advance(work / 2 / self.split.open_count().max(1) as u64 + work / 16 + 1, run);
        effort.spend(work as usize);
        if self.split.value() < before {
            let poses = self.split.layout().into_iter().map(|pose| self.origins[pose as usize]);
            ledger.offer(&poses.filter(|&pose| pose != NONE).collect::<Vec<_>>());
        }
        // The poses that were left out are in no layout below the ceiling.
        let least_loss = self.split.bound().min(self.ceiling) as Fixed * chart.unit;
        match ledger.aim(goal) {
            Aim::Least { .. } => {
                ledger.raise(goal, least_loss);
                (least_loss, false)
            }
            Aim::Cheapest { max_loss } => {
                let spent = Fixed::from(self.budget) * COIN;
                if least_loss > max_loss {
                    ledger.raise(goal, spent + 1);
                }
                let short = (max_loss - least_loss).max(0) * COIN / Fixed::from(prices.line.rate.max(1));
                (spent - short, ledger.bound(goal) > spent)
            }
        }
    }
}
