//! The search for one objective: each thread takes one slice of work after another, until the bound meets the value.
//!
//! The multipliers come first, with annealing beside them. Once they are final, the bounding jobs start from them.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use fastrand::Rng;

use super::annealing::Annealer;
use super::column_generation::{ColumnGeneration, Duals};
use super::core::Fixed;
use super::cut_search::CutSearch;
use super::global_tree::GlobalTree;
use super::line::{Objective, PRICE_UNIT};
use super::regions::Regions;
use super::schedule::{Job, Schedule};
use super::tree::Scratch;
use super::{Context, lock};
use crate::control::Effort;
use crate::control::footprints::THREAD_ITEM_BYTES;
use crate::cover::{Run, Technique};

/// The work of the first slices and of the longest: about a millisecond, and twenty.
const SLICES: [u64; 2] = [1 << 20, 20 << 20];
/// The work that the cut search gets alone on a coarse floor: about two seconds.
const HEAD_START: u64 = 3 << 29;
/// The poses that annealing moves among, for each camera. It takes these in turn.
const POOLS: [f32; 4] = [40.0, 80.0, 25.0, 160.0];
/// A matrix of this size is worth starting threads for.
const WORTH_THREADS: usize = 4_000;

struct Session<'a> {
    context: Context<'a>,
    threads: usize,
    most_work: u64,
    schedule: Mutex<Schedule>,
    /// Taken by the thread that works on it, and not put back once the multipliers are final.
    generation: Mutex<Option<ColumnGeneration>>,
    duals: Mutex<Arc<Duals>>,
    chains: Mutex<Vec<Chain>>,
    cut_search: Mutex<Option<CutSearch>>,
    global_tree: GlobalTree,
    regions: OnceLock<Regions>,
}

/// One chain of annealing.
struct Chain {
    annealer: Option<Annealer>,
    /// Whether it began from the final multipliers, and how often it has begun since.
    starts: Option<usize>,
    /// Its work since it began, and what it should do before it begins again.
    spent: u64,
    due: u64,
    rng: Rng,
}

/// Searches from `start` until the objective is proven, about `most_work` is done, or the run is stopped. Returns the
/// multipliers.
pub(super) fn search(context: Context, start: Arc<Duals>, most_work: u64) -> Arc<Duals> {
    let Context { matrix, run, .. } = context;
    let affordable = 1 + run.control.memory_budget() / (2 * THREAD_ITEM_BYTES * matrix.items.len() as u64 + 1);
    let threads = if matrix.size() < run.size(WORTH_THREADS, 0) {
        1
    } else {
        run.control.thread_count().min(affordable as usize)
    };
    // Each job keeps to the thread that it is on.
    let alone = run.control.clone().threads(1);
    let run_alone = Run { control: &alone, ..*run };
    let chain = |seed: usize| Chain {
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
        generation: Mutex::new(Some(ColumnGeneration::new(matrix, start.clone(), run))),
        duals: Mutex::new(start),
        chains: Mutex::new((0..threads.div_ceil(2)).map(chain).collect()),
        cut_search: Mutex::default(),
        global_tree: GlobalTree::default(),
        regions: OnceLock::new(),
    };
    run.control.map(threads, true, |_| session.work(true));
    let duals = lock(&session.duals).clone();
    if duals.are_final && session.is_open() {
        let allow = |technique| usize::from(run.techniques.allow(technique));
        let can_cut = run.techniques.allow(Technique::BranchAndCut) && CutSearch::suits(&context);
        if can_cut {
            session.give_cuts_a_head_start(&context, &duals);
        }
        let mut schedule = lock(&session.schedule);
        schedule.allow(Job::CutSearch, can_cut.into());
        schedule.allow(Job::GlobalTree, threads);
        schedule.allow(Job::Regions, allow(Technique::Regions) * threads);
        drop(schedule);
        run.control.map(threads, true, |_| session.work(false));
    }
    duals
}

impl Session<'_> {
    fn is_open(&self) -> bool {
        let Context { incumbents, goal, run, .. } = self.context;
        incumbents.figures(goal).are_open() && !run.control.should_stop()
    }

    /// One thread's work, `while_generating` or after it.
    fn work(&self, while_generating: bool) {
        let (run, mut scratch) = (self.context.run, Scratch::default());
        while self.is_open() {
            if self.generate_columns() {
                continue;
            }
            let duals = lock(&self.duals).clone();
            let mut schedule = lock(&self.schedule);
            // Where the bounding jobs lack the memory, only a limit could end the search.
            let is_endless = !schedule.allows_a_bounding_job() && !run.control.has_a_limit();
            if if while_generating { duals.are_final } else { schedule.spent >= self.most_work || is_endless } {
                return;
            }
            let slice = run.size((schedule.spent / 32).clamp(SLICES[0], SLICES[1]), 3000);
            let job = schedule.start(slice);
            drop(schedule);
            let effort = &Effort::new(run.control, slice);
            if let Some(job) = job {
                let reached = self.slice(job, &duals, &mut scratch, effort);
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

    /// Does a stage of column generation, unless that is over or another thread is at it.
    fn generate_columns(&self) -> bool {
        let Context { matrix, incumbents, goal, run } = self.context;
        let Some(mut generation) = lock(&self.generation).take() else { return false };
        let effort = &Effort::endless(run.control);
        let duals = generation.advance(matrix, incumbents, goal, run, effort);
        *lock(&self.duals) = duals.clone();
        *lock(&self.generation) = (!duals.are_final).then_some(generation);
        let mut schedule = lock(&self.schedule);
        schedule.spent += effort.spent();
        schedule
            .allow(Job::Annealing, usize::from(run.techniques.allow(Technique::Annealing)) * self.threads.div_ceil(2));
        true
    }

    /// Lets the cut search have all threads of `context` for a while, if the floor is of its kind.
    fn give_cuts_a_head_start(&self, context: &Context, duals: &Duals) {
        let (run, mut cut_search) = (context.run, lock(&self.cut_search));
        let (mut spent, mut slice) = (0, run.size(4 * SLICES[0], 300));
        while spent < run.size(HEAD_START, 1000).min(self.most_work) && self.is_open() {
            let effort = &Effort::new(run.control, slice);
            *cut_search = cut_search.take().or_else(|| CutSearch::new(context, duals, effort));
            let Some(coarse) = cut_search.as_mut().filter(|cut_search| cut_search.is_coarse()) else { return };
            let (_, is_stale) = coarse.work(context, duals, effort);
            cut_search.take_if(|_| is_stale);
            (spent, slice) = (spent + slice, (slice + slice / 2).min(6 * SLICES[1]));
        }
    }

    /// Does a slice of `job`. Returns how far it has come, or `None` if it is over.
    fn slice(&self, job: Job, duals: &Arc<Duals>, scratch: &mut Scratch, effort: &Effort) -> Option<Fixed> {
        let (context, Context { matrix, incumbents, goal, run }) = (&self.context, self.context);
        let bound = match job {
            Job::Annealing => return Some(self.anneal(duals, effort)),
            Job::GlobalTree => self.global_tree.work(context, duals, scratch, effort)?,
            Job::CutSearch => {
                let taken = lock(&self.cut_search).take();
                let Some(mut cut_search) = taken.or_else(|| CutSearch::new(context, duals, effort)) else {
                    return Some(0);
                };
                let (bound, is_stale) = cut_search.work(context, duals, effort);
                *lock(&self.cut_search) = (!is_stale).then_some(cut_search);
                bound
            }
            Job::Regions => {
                let bytes = run.control.memory_budget() / 3;
                let regions =
                    self.regions.get_or_init(|| Regions::new(matrix, duals.clone(), bytes.min(800 << 20), run, effort));
                regions.work(matrix, run, scratch, effort);
                let (is_over, line) = (regions.is_over(), regions.line());
                incumbents.draw(line);
                (!is_over).then(|| incumbents.objective(goal).bound(line))?
            }
        };
        Some(bound - incumbents.objective(goal).bound(duals.line).max(0))
    }

    /// Anneals on a free chain. Returns a number that rises with each better layout.
    fn anneal(&self, duals: &Duals, effort: &Effort) -> Fixed {
        let Context { matrix, incumbents, goal, run } = self.context;
        let Some(mut chain) = lock(&self.chains).pop() else { return 0 };
        let (mut budget, limit) = (incumbents.budget(goal), incumbents.limit(goal));
        if let Objective::Cheapest { max_loss } = incumbents.objective(goal) {
            // Far below the best so far, the chain's own layout says better what will be needed.
            let spent = chain.annealer.as_ref().map_or((incumbents.bound(goal) / PRICE_UNIT) as u64, Annealer::spent);
            let missing = (incumbents.best_within(spent).0 - max_loss) / Fixed::from(duals.line.rate.max(1));
            let guess = if chain.starts.is_some() { Fixed::from(spent) + missing } else { 0 };
            budget =
                guess.max(incumbents.bound(goal) * 33 / 32 / PRICE_UNIT).saturating_add(1).min(budget.into()) as u64;
        }
        let (loss, best) = incumbents.best_within(budget);
        if chain.spent >= chain.due || duals.are_final && chain.starts.is_none() {
            chain.starts = duals.are_final.then(|| chain.starts.map_or(0, |starts| starts + 1));
            let starts = chain.starts.unwrap_or(0);
            // Early multipliers soon change, and each is worth a fresh start. Later, a chain goes on from the best
            // layout.
            let layout = (starts > 0)
                .then(|| chain.annealer.as_ref().filter(|_| starts % 2 == 1).map_or(best, Annealer::layout));
            let cameras = duals.node.shares.iter().map(|&(_, share)| share).sum::<f32>().max(8.0);
            let count = run.size((POOLS[starts % POOLS.len()] * cameras) as usize, 3 + starts);
            let count =
                count.min((run.control.memory_budget() / (8 * self.threads as u64 * matrix.pose_bytes())) as usize);
            chain.annealer = Some(Annealer::new(matrix, duals, count, layout, budget, chain.rng.fork(), effort));
            let patience = if duals.are_final { 60 } else { 8 };
            (chain.spent, chain.due) = (0, patience * effort.spent() + chain.due / 2);
        }
        chain.annealer.iter_mut().for_each(|annealer| annealer.run(budget, incumbents, effort));
        chain.spent += effort.spent();
        lock(&self.chains).push(chain);
        let has_gained = incumbents.best_within(budget).0 < loss || incumbents.limit(goal) < limit;
        if has_gained { lock(&self.schedule).spent.into() } else { 0 }
    }
}
