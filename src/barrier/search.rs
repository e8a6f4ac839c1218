//! The rounds of the search: propose poses for the known walks, find walks that they miss, and repair them.

use floorsight_base::sort::SortOn;
use rustc_hash::FxHashSet;

use super::ascent::Ascent;
use super::ground::Walk;
use super::incidence::Incidence;
use super::repair::Repairer;
use super::rows::Rows;
use super::wall_following::{Hand, WallFollower};
use super::{BarrierProblem, Technique};
use crate::control::reserves::OVERTIME;
use crate::control::{Control, Incumbent, Techniques};

/// The memory limit that a search should have at least. It ends once its walks leave less than half of this.
pub(crate) const LEAST_SPARE: u64 = 1 << 20;
/// The polls that the camera solver gets at first. They grow whenever it finds nothing new or nothing cheaper with
/// them.
const FIRST_POLLS: u64 = 100;
/// For each poll that the camera solver runs out of, local search goes over about this many cells of sectors.
const CELLS_A_POLL: u64 = 20_000;
/// The sets of failing cameras that a round finds walks for.
const MOST_WEAK_SETS: usize = 3;
/// The polls of one test whether a walk can be left out of a conflict, and the most tests.
const TEST_POLLS: u64 = 500;
const MOST_TESTS: usize = 200;

/// Why there is no answer.
#[derive(Debug)]
pub(crate) enum Obstacle {
    /// Too few cameras watch it in any of their poses.
    Walk(Walk),
    /// No layout meets the needs and watches all these often enough.
    Conflict(Vec<Walk>),
}

/// The end of a search, finished or stopped.
#[derive(Debug)]
pub(crate) struct Outcome {
    /// The cheapest answer that was found.
    pub(crate) layout: Option<Vec<u32>>,
    /// No answer is cheaper.
    pub(crate) bound: Result<u64, Obstacle>,
}

/// Solves `problem`, until it is proven or `control` stops it. The memory limit is for the walks and the camera solver.
pub(crate) fn solve(problem: &BarrierProblem, control: &Control) -> Outcome {
    solve_with(problem, Techniques::ALL, control)
}

pub(super) fn solve_with(problem: &BarrierProblem, techniques: Techniques, control: &Control) -> Outcome {
    let mut live = problem.useful_poses();
    live.sort_on(|&pose| !problem.size(pose));
    let incidence = Incidence::new(problem, live);
    let listening = control.retyped();
    let best = Incumbent::new(&listening);
    let (rows, walks, known) = (Rows::new(problem), Vec::new(), FxHashSet::default());
    let end = BarrierSearch {
        problem,
        incidence: &incidence,
        techniques,
        control,
        best: &best,
        rows,
        walks,
        known,
        walk_bytes: 0,
    }
    .run();
    Outcome { layout: best.witness(), bound: end.map(|()| best.bound()) }
}

struct BarrierSearch<'a> {
    problem: &'a BarrierProblem<'a>,
    incidence: &'a Incidence<'a>,
    techniques: Techniques,
    control: &'a Control,
    best: &'a Incumbent<'a, Vec<u32>>,
    /// The needs, and then `walks`.
    rows: Rows<'a>,
    walks: Vec<Walk>,
    known: FxHashSet<Walk>,
    walk_bytes: u64,
}

impl BarrierSearch<'_> {
    fn is_open(&self) -> bool {
        self.best.bound() < self.best.value() && !self.control.should_stop()
    }

    fn run(&mut self) -> Result<(), Obstacle> {
        let (problem, control) = (self.problem, self.control);
        if self.techniques.allow(Technique::HeadStart) {
            self.begin();
        }
        if self.best.witness().is_none() {
            let walk = problem.gaps(&self.incidence.live, problem.depth).weakest_walk();
            walk.map_or(Ok(()), |walk| Err(Obstacle::Walk(walk)))?;
        }
        let mut polls = FIRST_POLLS;
        let (mut repairer, mut wandering) = (Repairer::new(self.incidence, 0, control), None);
        for round in 1.. {
            let spare = control.memory_budget().saturating_sub(self.rows.bytes() + self.walk_bytes);
            if !self.is_open() || spare < LEAST_SPARE / 2 {
                break;
            }
            let effort = control.clone().memory_limit(spare).work_limit(polls);
            let proposal = self.rows.propose(&self.incidence.live, self.rows.demands.clone(), &effort);
            self.best.raise_bound(proposal.bound.ok_or_else(|| self.conflict())?);
            let price = proposal.poses.as_ref().map_or(u64::MAX, |poses| problem.price_of(poses));
            let (is_proven, is_promising) = (price <= self.best.bound(), price < self.best.value());
            let is_new = proposal.poses.is_some_and(|poses| self.follow_up(poses, round));
            if !is_proven && self.techniques.allow(Technique::LocalSearch) {
                let steps =
                    polls.saturating_mul(CELLS_A_POLL) / (problem.sectors.entries().len() as u64 + CELLS_A_POLL);
                (0..=steps).take_while(|_| self.is_open()).for_each(|_| self.wander(&mut repairer, &mut wandering));
            }
            polls = polls.saturating_add(if !is_new {
                polls
            } else if is_promising {
                0
            } else {
                polls / 2
            });
        }
        Ok(())
    }

    /// The first bound, and a layout of as many separate barriers as the depth asks for.
    fn begin(&mut self) {
        let (problem, control) = (self.problem, &self.control.overtime(OVERTIME));
        self.climb(&[], Hand::Left, control);
        for seed in 0..4 {
            let (mut repairer, mut layout) = (Repairer::new(self.incidence, seed, control), Vec::new());
            if problem.meets_needs(&[]) && (0..problem.depth).all(|_| repairer.add_barrier(&mut layout).is_some()) {
                self.offer(repairer.repair(layout));
            }
            if !self.is_open() {
                return;
            }
        }
        self.climb(&[], Hand::Right, self.control);
    }

    /// Makes a layout of `poses`, and rules them out unless they are an answer. Says whether anything was learnt.
    fn follow_up(&mut self, mut poses: Vec<u32>, round: u64) -> bool {
        let (problem, walks, value) = (self.problem, self.walks.len(), self.best.value());
        let is_shared = self.rows.pin_shared(&poses);
        let weak = problem.gaps(&poses, problem.depth).weak_sets(MOST_WEAK_SETS);
        let is_tight = weak.is_empty();
        let ways = weak.into_iter().flat_map(|failed| [Hand::Left, Hand::Right].map(|hand| (failed, hand)));
        for (failed, hand) in ways {
            let given: Vec<u32> = poses.iter().copied().filter(|&pose| !failed.has(problem.camera(pose))).collect();
            if self.is_open() {
                self.climb(&given, hand, self.control);
            }
        }
        let is_answer = !is_shared && is_tight;
        if self.best.bound() < value && (is_answer || self.techniques.allow(Technique::Repair)) {
            poses.dedup_by_key(|pose| problem.camera(*pose));
            let control = if value == u64::MAX { &self.control.overtime(OVERTIME) } else { self.control };
            self.offer(Repairer::new(self.incidence, round, control).repair(poses));
        }
        is_shared || self.walks.len() > walks || self.best.value() < value
    }

    /// One step of local search, from layout to `layout` among those that are as cheap as the best.
    fn wander(&self, repairer: &mut Repairer, layout: &mut Option<Vec<u32>>) {
        let is_best = |layout: &Vec<u32>| self.problem.price_of(layout) <= self.best.value();
        let Some(from) = layout.take().filter(is_best).or_else(|| self.best.witness()) else { return };
        let next = repairer.vary(from.clone());
        self.offer(next.clone());
        *layout = next.filter(is_best).or(Some(from));
    }

    /// Adds the walks of an ascent that begins with the `given` poses. Without any, it gives a bound too.
    fn climb(&mut self, given: &[u32], hand: Hand, control: &Control) {
        let problem = self.problem;
        let mut ascent = Ascent::new(self.incidence, given, problem.prices());
        ascent.climb(WallFollower::new(problem.ground, hand, self.walks.len()), |_| 0, control);
        if given.is_empty() {
            self.best.raise_bound(ascent.height() * u64::from(problem.depth));
        }
        for rung in ascent.rungs.into_iter().filter(|rung| self.known.insert(rung.walk.clone())) {
            self.rows.add(&rung.watchers, problem.depth);
            self.walk_bytes += 8 * rung.walk.len() as u64;
            self.walks.push(rung.walk);
        }
    }

    fn offer(&self, layout: Option<Vec<u32>>) {
        let Some(layout) = layout else { return };
        if self.best.offer(self.problem.price_of(&layout), || layout.clone()) {
            self.control.report_choice(|| layout.into_iter().map(Some).collect());
        }
    }

    /// A few of the walks that, with the needs, are proven too many. Blocks of them are left out, of halving size.
    fn conflict(&self) -> Obstacle {
        let needs = self.problem.demands.len();
        let is_conflict = |walks: &[usize]| {
            let mut demands = self.problem.demands.to_vec();
            demands.resize(self.rows.demands.len(), 0);
            walks.iter().for_each(|&walk| demands[needs + walk] = self.problem.depth);
            self.rows
                .propose(&self.incidence.live, demands, &self.control.clone().work_limit(TEST_POLLS))
                .bound
                .is_none()
        };
        let mut walks: Vec<usize> = (0..self.walks.len()).collect();
        let (mut block, mut tests) = (walks.len(), 0..MOST_TESTS);
        while block > 0 {
            let mut start = 0;
            while start < walks.len() && tests.next().is_some() && !self.control.should_stop() {
                let rest = [&walks[..start], &walks[walks.len().min(start + block)..]].concat();
                if is_conflict(&rest) { walks = rest } else { start += block }
            }
            block = if block == 1 { 0 } else { block.div_ceil(2) };
        }
        Obstacle::Conflict(walks.into_iter().map(|walk| self.walks[walk].clone()).collect())
    }
}
