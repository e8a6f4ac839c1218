//! The search for one aim: every thread takes one slice of work after another, until the bound meets the value.
//!
//! The prices come first, with annealing beside them. Once they are final, the provers start from them.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use fastrand::Rng;

use super::annealing::Annealer;
use super::core::Fixed;
use super::cutter::Cutter;
use super::line::{Aim, COIN};
use super::pricing::{Prices, Pricing};
use super::regions::Regions;
use super::schedule::{Job, Schedule};
use super::tree::Scratch;
use super::whole::Whole;
use super::{Context, lock};
use crate::control::Effort;
use crate::control::footprints::THREAD_ITEM_BYTES;
use crate::cover::{Run, Technique};

/// The work of the first slices and of the longest: about a millisecond, and twenty.
const SLICES: [u64; 2] = [1 << 20, 20 << 20];
/// The work that the cutter gets alone on a coarse floor: about two seconds.
const HEAD_START: u64 = 3 << 29;
/// The poses that annealing moves among, for each camera. It takes these in turn.
const POOLS: [f32; 4] = [40.0, 80.0, 25.0, 160.0];
/// A chart of this size is worth starting threads for.
const WORTH_THREADS: usize = 4_000;

struct Session<'a> {
    context: Context<'a>,
    threads: usize,
    most_work: u64,
    schedule: Mutex<Schedule>,
    /// Taken by the thread that works on it, and not put back once the prices are final.
    pricing: Mutex<Option<Pricing>>,
    prices: Mutex<Arc<Prices>>,
    lanes: Mutex<Vec<Lane>>,
    cutter: Mutex<Option<Cutter>>,
    whole: Whole,
    regions: OnceLock<Regions>,
}

/// One line of annealing.
struct Lane {
    annealer: Option<Annealer>,
    /// Whether it began from the final prices, and how often it has begun since.
    starts: Option<usize>,
    /// Its work since it began, and what it should do before it begins again.
    spent: u64,
    due: u64,
    rng: Rng,
}

/// Searches from `start` until the aim is proven, about `most_work` is done, or the run is stopped. Returns the prices.
pub(super) fn search(context: Context, start: Arc<Prices>, most_work: u64) -> Arc<Prices> {
    let Context { chart, run, .. } = context;
    let affordable = 1 + run.control.memory_budget() / (2 * THREAD_ITEM_BYTES * chart.items.len() as u64 + 1);
    let threads =
        if chart.size() < run.size(WORTH_THREADS, 0) { 1 } else { run.control.thread_count().min(affordable as usize) };
    // Each job keeps to the thread that it is on.
    let alone = run.control.clone().threads(1);
    let run_alone = Run { control: &alone, ..*run };
    let lane = |seed: usize| Lane {
        annealer: None,
        starts: None,
        spent: 0,
        due: 0,
        rng: Rng::with_seed(seed as u64 + most_work / 2),
    };
    let session = Session {
        context: Context { run: &run_alone, ..context },
        threads,
        most_work,
        schedule: Mutex::default(),
        pricing: Mutex::new(Some(Pricing::new(chart, start.clone(), run))),
        prices: Mutex::new(start),
        lanes: Mutex::new((0..threads.div_ceil(2)).map(lane).collect()),
        cutter: Mutex::default(),
        whole: Whole::default(),
        regions: OnceLock::new(),
    };
    run.control.map(threads, true, |_| session.work(true));
    let prices = lock(&session.prices).clone();
    if prices.are_final && session.is_open() {
        let allow = |technique| usize::from(run.techniques.allow(technique));
        let can_cut = run.techniques.allow(Technique::Cutting) && Cutter::suits(&context);
        if can_cut {
            session.give_the_cutter_a_head_start(&context, &prices);
        }
        let mut schedule = lock(&session.schedule);
        schedule.allow(Job::Cutter, can_cut.into());
        schedule.allow(Job::Whole, threads);
        schedule.allow(Job::Regions, allow(Technique::Regions) * threads);
        drop(schedule);
        run.control.map(threads, true, |_| session.work(false));
    }
    prices
}

impl Session<'_> {
    fn is_open(&self) -> bool {
        let Context { ledger, goal, run, .. } = self.context;
        ledger.figures(goal).are_open() && !run.control.should_stop()
    }

    /// One thread's work, `while_pricing` or after it.
    fn work(&self, while_pricing: bool) {
        let (run, mut scratch) = (self.context.run, Scratch::default());
        while self.is_open() {
            if self.price() {
                continue;
            }
            let prices = lock(&self.prices).clone();
            let mut schedule = lock(&self.schedule);
            // Where the provers lack the memory, only a limit could end the search.
            let is_endless = !schedule.allows_a_prover() && !run.control.has_a_limit();
            if if while_pricing { prices.are_final } else { schedule.spent >= self.most_work || is_endless } {
                return;
            }
            let slice = run.size((schedule.spent / 32).clamp(SLICES[0], SLICES[1]), 3000);
            let job = schedule.start(slice);
            drop(schedule);
            let effort = &Effort::new(run.control, slice);
            if let Some(job) = job {
                let reached = self.slice(job, &prices, &mut scratch, effort);
                let mut schedule = lock(&self.schedule);
                schedule.finish(job, slice, effort.spent(), reached.unwrap_or(0));
                if reached.is_none() {
                    schedule.allow(job, 0);
                }
            }
            if effort.spent() == 0 && self.threads > 1 {
                std::thread::sleep(Duration::from_micros(100));
            }
        }
    }

    /// Does a stage of pricing, unless that is over or another thread is at it.
    fn price(&self) -> bool {
        let Context { chart, ledger, goal, run } = self.context;
        let Some(mut pricing) = lock(&self.pricing).take() else { return false };
        let effort = &Effort::endless(run.control);
        let prices = pricing.advance(chart, ledger, goal, run, effort);
        *lock(&self.prices) = prices.clone();
        *lock(&self.pricing) = (!prices.are_final).then_some(pricing);
        let mut schedule = lock(&self.schedule);
        schedule.spent += effort.spent();
        schedule
            .allow(Job::Annealing, usize::from(run.techniques.allow(Technique::Annealing)) * self.threads.div_ceil(2));
        true
    }

    /// Lets the cutter have all threads of `context` for a while, if the floor is of its kind.
    fn give_the_cutter_a_head_start(&self, context: &Context, prices: &Prices) {
        let (run, mut cutter) = (context.run, lock(&self.cutter));
        let (mut spent, mut slice) = (0, run.size(4 * SLICES[0], 300));
        while spent < run.size(HEAD_START, 1000).min(self.most_work) && self.is_open() {
            let effort = &Effort::new(run.control, slice);
            *cutter = cutter.take().or_else(|| Cutter::new(context, prices, effort));
            let Some(at_home) = cutter.as_mut().filter(|cutter| cutter.is_at_home()) else { return };
            let (_, is_stale) = at_home.work(context, prices, effort);
            cutter.take_if(|_| is_stale);
            (spent, slice) = (spent + slice, (slice + slice / 2).min(6 * SLICES[1]));
        }
    }

    /// Does a slice of `job`. Returns how far it has come, or `None` if it is over.
    fn slice(&self, job: Job, prices: &Arc<Prices>, scratch: &mut Scratch, effort: &Effort) -> Option<Fixed> {
        let (context, Context { chart, ledger, goal, run }) = (&self.context, self.context);
        let bound = match job {
            Job::Annealing => return Some(self.anneal(prices, effort)),
            Job::Whole => self.whole.work(context, prices, scratch, effort)?,
            Job::Cutter => {
                let taken = lock(&self.cutter).take();
                let Some(mut cutter) = taken.or_else(|| Cutter::new(context, prices, effort)) else { return Some(0) };
                let (bound, is_stale) = cutter.work(context, prices, effort);
                *lock(&self.cutter) = (!is_stale).then_some(cutter);
                bound
            }
            Job::Regions => {
                let bytes = run.control.memory_budget() / 3;
                let regions =
                    self.regions.get_or_init(|| Regions::new(chart, prices.clone(), bytes.min(800 << 20), run, effort));
                regions.work(chart, run, scratch, effort);
                let (is_over, line) = (regions.is_over(), regions.line());
                ledger.draw(line);
                (!is_over).then(|| ledger.aim(goal).bound(line))?
            }
        };
        Some(bound - ledger.aim(goal).bound(prices.line).max(0))
    }

    /// Anneals on a free lane. Returns a number that rises with each better layout.
    fn anneal(&self, prices: &Prices, effort: &Effort) -> Fixed {
        let Context { chart, ledger, goal, run } = self.context;
        let Some(mut lane) = lock(&self.lanes).pop() else { return 0 };
        let (mut budget, limit) = (ledger.budget(goal), ledger.limit(goal));
        if let Aim::Cheapest { max_loss } = ledger.aim(goal) {
            // Far below the best so far, the lane's own layout says better what will be needed.
            let spent = lane.annealer.as_ref().map_or((ledger.bound(goal) / COIN) as u64, Annealer::spent);
            let missing = (ledger.best_within(spent).0 - max_loss) / Fixed::from(prices.line.rate.max(1));
            let guess = if lane.starts.is_some() { Fixed::from(spent) + missing } else { 0 };
            budget = guess.max(ledger.bound(goal) * 33 / 32 / COIN).saturating_add(1).min(budget.into()) as u64;
        }
        let (loss, best) = ledger.best_within(budget);
        if lane.spent >= lane.due || prices.are_final && lane.starts.is_none() {
            lane.starts = prices.are_final.then(|| lane.starts.map_or(0, |starts| starts + 1));
            let starts = lane.starts.unwrap_or(0);
            // Early prices soon change, and each is worth a fresh start. Later, a lane goes on from the best layout.
            let layout =
                (starts > 0).then(|| lane.annealer.as_ref().filter(|_| starts % 2 == 1).map_or(best, Annealer::layout));
            let cameras = prices.node.shares.iter().map(|&(_, share)| share).sum::<f32>().max(8.0);
            let count = run.size((POOLS[starts % POOLS.len()] * cameras) as usize, 3 + starts);
            let count =
                count.min((run.control.memory_budget() / (8 * self.threads as u64 * chart.pose_bytes())) as usize);
            lane.annealer = Some(Annealer::new(chart, prices, count, layout, budget, lane.rng.fork(), effort));
            let patience = if prices.are_final { 60 } else { 8 };
            (lane.spent, lane.due) = (0, patience * effort.spent() + lane.due / 2);
        }
        lane.annealer.iter_mut().for_each(|annealer| annealer.run(budget, ledger, effort));
        lane.spent += effort.spent();
        lock(&self.lanes).push(lane);
        let has_gained = ledger.best_within(budget).0 < loss || ledger.limit(goal) < limit;
        if has_gained { lock(&self.schedule).spent.into() } else { 0 }
    }
}
