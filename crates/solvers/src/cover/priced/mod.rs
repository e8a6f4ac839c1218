//! The priced search: put a price on seeing each item, and let the prices say which poses matter.
//!
//! `pricing` finds the prices for a whole `chart`, and with them a `line` that bounds every budget. The few poses
//! that are nearly worth their price form a `core`, on which `annealing` finds layouts. Three provers then raise the
//! bound, as `schedule` sees fit: one `whole` tree, the trees of `regions`, and the `cutter`.

mod annealing;
mod ascent;
mod board;
mod chart;
mod clusters;
mod core;
mod cutter;
mod greedy;
mod grouping;
mod ledger;
mod line;
mod mixes;
mod node;
mod pricing;
mod regions;
mod rounding;
mod runs;
mod schedule;
mod session;
mod shares;
mod tariff;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;
mod whole;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use floorsight_base::Instant;

use self::chart::Chart;
use self::ledger::Ledger;
use super::{Choice, Extent, Figures, Goal, Model, Outcome, Run, Technique, Trace};
use crate::control::Control;
use crate::control::reserves::OVERTIME;

/// The work that a point of a curve gets at its first turn, after its prices. Each further turn has four times as much.
const FIRST_TURN: u64 = 1 << 25;

/// What is known before the search.
#[derive(Default, Clone, Copy)]
pub(super) struct Start<'a> {
    pub(super) choice: Option<&'a Choice>,
    /// Some optimum has only these poses, and so has `choice`.
    pub(super) live: Option<&'a [bool]>,
    pub(super) bound: u64,
}

/// What every job works on.
#[derive(Clone, Copy)]
struct Context<'a> {
    chart: &'a Chart<'a>,
    ledger: &'a Ledger<'a>,
    /// Which of the ledger's aims.
    goal: usize,
    run: &'a Run<'a>,
}

/// The bytes of the chart, the prices and one thread's buffers, if each entry is a run of its own. Cores and trees
/// take what is left.
pub(super) fn footprint(extent: Extent) -> u64 {
    8 * extent.entries + 120 * extent.poses + 300 * extent.items
}

/// The limits of `run`, with the memory that is left beside the chart of `model`.
fn beside_chart(model: &Model, run: &Run) -> Control {
    run.control.clone().memory_limit(run.control.memory_budget().saturating_sub(footprint(model.extent())))
}

pub(super) fn solve(model: &Model, goal: Goal, start: Start, run: &Run) -> Outcome {
    let run = &Run { control: &beside_chart(model, run), ..*run };
    let began = Instant::now();
    let chart = Chart::new(model, |pose| start.live.is_none_or(|live| live[pose]), run.control);
    let ledger = Ledger::new(&chart, &[goal], start.bound, run.control);
    let context = Context { chart: &chart, ledger: &ledger, goal: 0, run };
    let prices = begin(context, start.choice, began);
    session::search(context, prices, u64::MAX);
    Outcome { figures: ledger.figures(0), choice: chart.choice(&ledger.layout(0)) }
}

/// Searches the last budget first, and then whichever has had the fewest turns and has the widest gap. All share
/// their layouts and their lines, and each starts from the prices of the one before.
pub(super) fn trace(model: &Model, budgets: &[u64], run: &Run) -> Trace {
    let run = &Run { control: &beside_chart(model, run), ..*run };
    let (began, last) = (Instant::now(), budgets.len() - 1);
    let chart = Chart::new(model, |_| true, run.control);
    let goals: Vec<Goal> = budgets.iter().map(|&budget| Goal::LeastBlind { budget }).collect();
    let ledger = Ledger::new(&chart, &goals, 0, run.control);
    let context = Context { chart: &chart, ledger: &ledger, goal: last, run };
    let first = Run { control: &run.control.share_of_time(if last == 0 { 1.0 } else { 0.25 }), ..*run };
    let mut prices = session::search(Context { run: &first, ..context }, begin(context, None, began), u64::MAX);
    let (mut turns, mut goal) = (vec![0; budgets.len()], last);
    turns[last] = 1;
    loop {
        ledger.offer_each_start(&greedy::by_use(&chart, &ledger.layout(goal)));
        let gap = |Figures { value, bound }| value.unwrap_or(u64::MAX) - bound.unwrap_or(0);
        let open = (0..=last).map(|goal| (goal, ledger.figures(goal))).filter(|(_, figures)| figures.are_open());
        let next = open.max_by_key(|&(goal, figures)| (std::cmp::Reverse(turns[goal]), gap(figures)));
        let Some((next, _)) = next.filter(|_| !run.control.should_stop() && turns[goal] < 20) else { break };
        goal = next;
        prices = session::search(Context { goal, ..context }, prices, run.size(FIRST_TURN, 1000) << (2 * turns[goal]));
        turns[goal] += 1;
    }
    let added = |goal| ledger.layout(goal).iter().filter(|&&pose| chart.poses[pose as usize].optional).count();
    let (figures, added) = (0..=last).map(|goal| (ledger.figures(goal), added(goal))).unzip();
    Trace { figures, added, choice: chart.choice(&ledger.layout(last)) }
}

/// Gives the ledger its first layouts and lines, even if the run is stopped. `began` is when the chart was begun.
fn begin(
    Context { chart, ledger, goal, run }: Context,
    start: Option<&Choice>,
    began: Instant,
) -> Arc<pricing::Prices> {
    let is_own = |pose: &u32| !chart.poses[*pose as usize].optional;
    ledger.offer(&chart.cameras.iter().map(|camera| camera.poses.start as u32).filter(is_own).collect::<Vec<_>>());
    start.into_iter().for_each(|choice| ledger.offer_each_start(&greedy::by_use(chart, &chart.layout(choice))));
    if run.techniques.allow(Technique::Greedy) {
        let control = run.control.overtime(OVERTIME + began.elapsed());
        ledger.offer_each_start(&greedy::choose(chart, ledger.aim(goal), &control));
    }
    Arc::new(pricing::first_prices(chart, ledger, goal, run.control))
}

/// A thread that panics ends the whole search, so what it leaves behind does not matter.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
