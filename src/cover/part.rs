//! The life of one component: a first layout, the relaxation with cuts, then a restart or a tree.
//!
//! It moves in slices of work, so that every part has a layout and a bound before any gets much time.

use super::best::Best;
use super::branching::History;
use super::effort::Effort;
use super::local_search::{Annealer, polish};
use super::node::Node;
use super::problem::{Cost, Problem};
use super::relaxation::{Relaxation, Verdict, Worker};
use super::simplex::Scratch;
use super::split::Split;
use super::tree::{Shared, Tree};
use super::{Run, Technique};

pub(super) struct Part {
    problem: Problem,
    best: Best,
    /// No layout costs less.
    bound: Cost,
    /// The bytes that its search may take.
    memory: usize,
    stage: Stage,
    annealer: Option<Box<Annealer>>,
    /// The slices since annealing last helped.
    fruitless_slices: u32,
}

enum Stage {
    Fresh,
    Root(Box<Root>),
    /// So many poses were ruled out that the rest was reduced and split again.
    Restarted(Split),
    Tree(Tree),
    Done,
}

struct Root {
    relaxation: Relaxation,
    /// The objective before each round of cuts.
    objectives: Vec<f64>,
}

/// What the root calls for next.
enum Next {
    MoreWork,
    Nothing,
    Restart,
    Branch,
}

impl Root {
    /// The poses that a restart keeps: the live ones, and those of the best layout to start from.
    fn kept_poses(&self, best: &Best) -> Vec<bool> {
        let mut kept = self.relaxation.live.clone();
        best.layout.iter().for_each(|&pose| kept[pose as usize] = true);
        kept
    }

    fn advance(&mut self, worker: &mut Worker) -> Next {
        loop {
            match self.relaxation.settle(worker) {
                Verdict::Closed => return Next::Nothing,
                Verdict::Paused => return Next::MoreWork,
                Verdict::Open => {}
            }
            let objective = self.relaxation.simplex.objective;
            let live =
                self.kept_poses(&worker.best).iter().filter(|&&live| live).count() - worker.problem.camera_count();
            let live_share = live as f64 / (worker.problem.pose_count() - worker.problem.camera_count()) as f64;
            let may_restart = worker.techniques.allow(Technique::Restarts);
            if may_restart && live_share < if self.objectives.is_empty() { 0.6 } else { 0.25 } {
                return Next::Restart;
            }
            let earlier = self.objectives.len().checked_sub(3).map(|round| self.objectives[round]);
            let stalled = earlier
                .is_some_and(|earlier| objective - earlier < 0.05 * (worker.best.cutoff() as f64 - earlier).max(1.0));
            self.objectives.push(objective);
            if stalled || !self.relaxation.add_cuts(worker) {
                return if may_restart && live_share < 0.6 { Next::Restart } else { Next::Branch };
            }
        }
    }
}

impl Part {
    pub(super) fn new(problem: Problem, layout: Vec<u32>, ceiling: Cost, memory: usize) -> Self {
        let best = Best::new(&problem, layout, ceiling);
        Self { problem, best, bound: 0, memory, stage: Stage::Fresh, annealer: None, fruitless_slices: 0 }
    }

    pub(super) fn best(&self) -> &Best {
        &self.best
    }

    pub(super) fn bound(&self) -> Cost {
        self.bound
    }

    pub(super) fn size(&self) -> usize {
        self.problem.size()
    }

    pub(super) fn is_open(&self) -> bool {
        self.bound < self.best.cutoff()
    }

    /// Does about `work` more.
    pub(super) fn advance(&mut self, work: u64, run: &Run) {
        if run.control.should_stop() {
            return;
        }
        match &mut self.stage {
            Stage::Fresh => self.start(work, run),
            Stage::Root(_) => {
                self.anneal(work, run);
                self.work_on_root(work, run);
            }
            Stage::Restarted(split) => {
                split.advance(work, run);
                if split.value() < self.best.value {
                    self.best.offer(&self.problem, split.layout());
                }
                // A layout that the restart left out costs at least the cutoff.
                self.bound = self.bound.max(split.bound().min(self.best.cutoff()));
            }
            Stage::Tree(_) => {
                self.anneal(work, run);
                self.work_on_tree(work, run);
            }
            Stage::Done => {}
        }
        if !self.is_open() {
            (self.bound, self.stage, self.annealer) = (self.best.cutoff(), Stage::Done, None);
        }
    }

    fn worker<'a>(problem: &'a Problem, best: &Best, memory: usize, work: u64, run: &Run<'a>) -> Worker<'a> {
        // Each thread holds up to six inverses, each with room to grow by half.
        let threads = if problem.size() > 2_000 { run.control.thread_count() } else { 1 };
        let max_kernel = (memory / 2 / (threads * 6 * 18)).isqrt().max(64);
        let (best, effort) = (best.clone(), Effort::new(run.control, work));
        Worker { problem, techniques: run.techniques, max_kernel, best, effort, scratch: Scratch::default() }
    }

    fn start(&mut self, work: u64, run: &Run) {
        self.problem.finish();
        let mut worker = Self::worker(&self.problem, &self.best, self.memory, work, run);
        if run.techniques.allow(Technique::LocalSearch) {
            self.best.offer(&self.problem, polish(&self.problem, &self.best.layout, &mut worker.effort));
        }
        let relaxation = Relaxation::new(Node::root(&self.problem, &self.best.layout), &mut worker);
        self.stage = Stage::Root(Box::new(Root { relaxation, objectives: Vec::new() }));
        let left = worker.effort.left();
        self.work_on_root(left, run);
    }

    fn anneal(&mut self, work: u64, run: &Run) {
        if !run.techniques.allow(Technique::LocalSearch) {
            return;
        }
        let mut effort =
            Effort::new(run.control, (work as f64 * 0.5) as u64 / u64::from(1 + self.fruitless_slices / 4));
        let start = || Box::new(Annealer::new(&self.problem, &self.best.layout, 0, &mut effort));
        let layout = self.annealer.get_or_insert_with(start).run(&self.problem, &mut effort);
        if let Some(layout) = layout {
            let helped = self.best.offer(&self.problem, layout);
            self.fruitless_slices = if helped { 0 } else { self.fruitless_slices + 1 };
        }
    }

    fn work_on_root(&mut self, work: u64, run: &Run) {
        let Stage::Root(root) = &mut self.stage else { return };
        let mut worker = Self::worker(&self.problem, &self.best, self.memory, work, run);
        let next = root.advance(&mut worker);
        let left = worker.effort.left();
        self.best = worker.best;
        self.bound = self.bound.max(root.relaxation.bound.min(self.best.cutoff()));
        match next {
            Next::MoreWork | Next::Nothing => return,
            Next::Restart => {
                let live = root.kept_poses(&self.best);
                let limits = (self.best.ceiling, self.memory.saturating_sub(16 * self.problem.size()));
                let Some(split) = Split::new(&self.problem, |pose| live[pose], self.best.layout.clone(), limits, run)
                else {
                    return;
                };
                (self.stage, self.annealer) = (Stage::Restarted(split), None);
            }
            Next::Branch => {
                let node = root.relaxation.to_node(&self.problem);
                self.stage = Stage::Tree(Tree::new(node, History::new(&self.problem), self.memory / 4));
            }
        }
        self.advance(left, run);
    }

    fn work_on_tree(&mut self, work: u64, run: &Run) {
        let Stage::Tree(tree) = &mut self.stage else { return };
        let threads = if run.spare_threads && self.problem.size() > 2_000 { run.control.thread_count() } else { 1 };
        let mut workers: Vec<_> =
            (0..threads).map(|_| Self::worker(&self.problem, &self.best, self.memory, u64::MAX, run)).collect();
        let shared = Shared::new(tree, &mut self.best);
        run.control.for_each(&mut workers, true, |worker| shared.work(work, worker));
        self.bound = self.bound.max(tree.bound().unwrap_or(Cost::MAX).min(self.best.cutoff()));
    }
}
