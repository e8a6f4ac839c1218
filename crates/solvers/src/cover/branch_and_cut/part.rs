//! The life of one component: a first layout, the root's bound, then a restart or a tree.
//!
//! A restart splits it into parts again, so [`Decomposition`] and [`Part`] hold each other. Each moves in slices of
//! work, so that every part has a layout and a bound before any gets much time. Annealing runs beside the proof, and
//! gets less of each slice the longer it has not helped.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;

use super::branching::Pseudocosts;
use super::compact::{Compact, Source};
use super::incumbent::Incumbent;
use super::local_search::{Annealer, polish};
use super::problem::{Cost, ListedProblem};
use super::reduce::{reduce, write_back};
use super::relaxation::Worker;
use super::root::{Next, Root};
use super::simplex::Scratch;
use super::tree::{Shared, Tree};
use super::{Run, Technique};
use crate::control::Effort;

/// A smaller problem is searched on one thread.
const WORTH_THREADS: usize = 2_000;

pub(super) struct Part {
    problem: ListedProblem,
    best: Incumbent,
    /// No layout costs less.
    bound: Cost,
    /// The bytes that its search may take.
    memory: usize,
    stage: Stage,
    /// One for each thread, started when first used.
    annealers: Vec<Option<Annealer>>,
    /// The slices since the best layout last improved.
    fruitless_slices: u64,
}

enum Stage {
    Fresh,
    Root(Box<Root>),
    /// So many poses were ruled out that the rest was reduced and split again.
    Restarted(Decomposition),
    Tree(Tree),
    Done,
}

impl Part {
    pub(super) fn new(problem: ListedProblem, layout: Vec<u32>, ceiling: Cost, memory: usize) -> Self {
        let best = Incumbent::new(&problem, layout, ceiling);
        Self { problem, best, bound: 0, memory, stage: Stage::Fresh, annealers: Vec::new(), fruitless_slices: 0 }
    }

    pub(super) fn best(&self) -> &Incumbent {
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

    pub(super) fn lower_ceiling(&mut self, ceiling: Cost) {
        self.best.ceiling = self.best.ceiling.min(ceiling);
        if let Stage::Restarted(decomposition) = &mut self.stage {
            decomposition.lower_ceiling(ceiling);
        }
    }

    /// Does about `work` more.
    pub(super) fn advance(&mut self, work: u64, run: &Run) {
        if run.control.should_stop() {
            return;
        }
        let value = self.best.value;
        let bound = match &mut self.stage {
            Stage::Fresh => self.start(work, run),
            Stage::Root(_) => self.work_on_root(work, run),
            Stage::Restarted(decomposition) => {
                decomposition.advance(work, run);
                if decomposition.value() < value {
                    self.best.offer(&self.problem, decomposition.layout());
                }
                decomposition.bound()
            }
            Stage::Tree(_) => self.work_on_tree(work, run),
            Stage::Done => self.bound,
        };
        // Each stage leaves out only layouts that cost the cutoff or more.
        self.bound = self.bound.max(bound).min(self.best.cutoff());
        self.fruitless_slices = if self.best.value < value { 0 } else { self.fruitless_slices + 1 };
        if !self.is_open() {
            (self.stage, self.annealers) = (Stage::Done, Vec::new());
        }
    }

    /// How many threads to work on. Each holds copies of the relaxation, which must fit.
    fn threads(&self, run: &Run) -> usize {
        if !run.spare_threads || self.size() < run.size(WORTH_THREADS, 0) {
            return 1;
        }
        run.control.thread_count().min(self.memory / (128 * self.size())).max(1)
    }

    /// A worker whose inverses take half the memory when there are `copies` of them.
    fn worker<'a>(
        problem: &'a ListedProblem,
        best: &Incumbent,
        memory: usize,
        copies: usize,
        effort: Effort<'a>,
        run: &Run,
    ) -> Worker<'a> {
        // An entry takes 8 bytes, and an inverse has room to grow by half each way.
        let max_kernel = (memory / 2 / (18 * copies)).isqrt().max(64);
        Worker {
            problem,
            techniques: run.techniques,
            max_kernel,
            best: best.clone(),
            effort,
            scratch: Scratch::default(),
        }
    }

    fn start(&mut self, work: u64, run: &Run) -> Cost {
        self.problem.finish();
        let mut worker = Self::worker(&self.problem, &self.best, self.memory, 2, Effort::new(run.control, work), run);
        if run.techniques.allow(Technique::LocalSearch) {
            worker.best.offer(&self.problem, polish(&self.problem, &self.best.layout, &worker.effort));
        }
        let mut root = Box::new(Root::new());
        let next = root.advance(&mut worker);
        let left = worker.effort.left();
        (self.best, self.stage) = (worker.best, Stage::Root(root));
        self.leave_root(next, left, run)
    }

    fn work_on_root(&mut self, work: u64, run: &Run) -> Cost {
        let threads = self.threads(run);
        let annealing = if threads > 1 { work } else { self.annealing_share(work) };
        let Stage::Root(root) = &mut self.stage else { return 0 };
        self.annealers.resize(self.annealers.len().max(threads - 1).max(1), None);
        let mut worker = Self::worker(&self.problem, &self.best, self.memory, 2, Effort::new(run.control, work), run);
        let (problem, best) = (&self.problem, &self.best);
        let mut chains: Vec<_> =
            self.annealers.iter_mut().enumerate().map(|(chain, annealer)| (chain, annealer, None)).collect();
        // Spare threads anneal for as long as the root works, and no longer.
        let (beside, root_is_done) = run.control.cancellable();
        let (next, ()) = run.control.join(
            threads > 1,
            || {
                let next = root.advance(&mut worker);
                root_is_done.store(threads > 1, std::sync::atomic::Ordering::Relaxed);
                next
            },
            || {
                let run = Run { control: &beside, ..*run };
                run.control.for_each(&mut chains, threads > 1, |(chain, annealer, found)| {
                    *found = anneal(annealer, *chain, problem, best, annealing, &run);
                });
            },
        );
        let left = worker.effort.left();
        self.best = worker.best;
        for layout in chains.into_iter().filter_map(|(_, _, found)| found) {
            self.best.offer(&self.problem, layout);
        }
        self.leave_root(next, left, run)
    }

    /// Goes on to the stage that the root calls for, with the `work` that is left. Returns the root's bound.
    fn leave_root(&mut self, next: Next, work: u64, run: &Run) -> Cost {
        let Stage::Root(root) = &self.stage else { return 0 };
        let bound = root.bound();
        match next {
            _ if bound >= self.best.cutoff() => return bound,
            Next::MoreWork => return bound,
            Next::Restart(mut kept) => {
                // Annealing may have found a layout since.
                self.best.layout.iter().for_each(|&pose| kept[pose as usize] = true);
                let limits = (self.best.ceiling, self.memory.saturating_sub(16 * self.size()));
                let Some(decomposition) =
                    Decomposition::new(&self.problem, |pose| kept[pose], self.best.layout.clone(), limits, run)
                else {
                    return bound;
                };
                (self.stage, self.annealers) = (Stage::Restarted(decomposition), Vec::new());
            }
            Next::Branch(node) => {
                self.stage = Stage::Tree(Tree::new(*node, Pseudocosts::new(&self.problem), self.memory / 4))
            }
        }
        self.advance(work, run);
        bound
    }

    fn work_on_tree(&mut self, work: u64, run: &Run) -> Cost {
        let (threads, annealing) = (self.threads(run), self.annealing_share(work));
        let Stage::Tree(tree) = &mut self.stage else { return 0 };
        self.annealers.resize(self.annealers.len().max(threads), None);
        // Strong branching holds a node, the best two children and the two on trial.
        let worker =
            || Self::worker(&self.problem, &self.best, self.memory, 5 * threads, Effort::endless(run.control), run);
        let mut chains: Vec<_> =
            (0..threads).zip(&mut self.annealers).map(|(chain, annealer)| (chain, annealer, worker())).collect();
        let shared = Shared::new(tree, &mut self.best);
        run.control.for_each(&mut chains, true, |(chain, annealer, worker)| {
            if let Some(layout) = anneal(annealer, *chain, worker.problem, &worker.best, annealing, run) {
                worker.best.offer(worker.problem, layout);
            }
            shared.work(work * threads as u64, worker);
        });
        tree.bound().unwrap_or(Cost::MAX)
    }

    fn annealing_share(&self, work: u64) -> u64 {
        work / (3 + self.fruitless_slices / 2).min(12)
    }
}

/// Gives the annealer of one `chain` some `work`.
fn anneal(
    annealer: &mut Option<Annealer>,
    chain: usize,
    problem: &ListedProblem,
    best: &Incumbent,
    work: u64,
    run: &Run,
) -> Option<Vec<u32>> {
    // Where the proof needs no more than its first slice, setting up would be a waste.
    if !run.techniques.allow(Technique::LocalSearch)
        || (annealer.is_none() && work < 4 * problem.size() as u64 && work < 1 << 22)
    {
        return None;
    }
    let effort = Effort::new(run.control, work);
    annealer.get_or_insert_with(|| Annealer::new(problem, &best.layout, chain as u64, &effort)).run(problem, &effort)
}

/// Below this many entries, starting threads costs more than they save.
const PARTS_WORTH_THREADS: usize = 4_000;

/// A source problem as a constant and independent parts.
pub(in crate::cover) struct Decomposition {
    constant: Cost,
    /// The source's layout, right for the cameras that are in no part.
    layout: Vec<u32>,
    pieces: Vec<Piece>,
}

struct Piece {
    part: Part,
    /// The source's camera and pose for each pose of the part.
    origin: Vec<(u32, u32)>,
}

impl Decomposition {
    /// Splits the layouts of `source` that use `live` poses, among which is `layout`. Those of
    /// `ceiling` or more are of no use, and the parts share `memory` bytes. `None` if stopped.
    pub(in crate::cover) fn new(
        source: &impl Source,
        live: impl Fn(usize) -> bool + Copy,
        mut layout: Vec<u32>,
        (ceiling, memory): (Cost, usize),
        run: &Run,
    ) -> Option<Self> {
        let (constant, size, parts) = reduce(source, live, &mut layout, run)?;
        let piece = |Compact { problem, origin, layout, .. }| {
            let memory = (memory as u128 * problem.size() as u128 / size as u128) as usize;
            Piece { part: Part::new(problem, layout, ceiling.saturating_sub(constant), memory), origin }
        };
        Some(Self { constant, layout, pieces: parts.into_iter().map(piece).collect() })
    }

    /// Gives each open part about `work` more.
    pub(in crate::cover) fn advance(&mut self, work: u64, run: &Run) {
        let mut open: Vec<&mut Part> =
            self.pieces.iter_mut().map(|piece| &mut piece.part).filter(|part| part.is_open()).collect();
        open.sort_on(|part| Reverse(part.size()));
        let total: usize = open.iter().map(|part| part.size()).sum();
        let run = Run { spare_threads: run.spare_threads && open.len() == 1, ..*run };
        run.control.for_each(&mut open, total > run.size(PARTS_WORTH_THREADS, 0), |part| part.advance(work, &run));
    }

    /// Layouts of `ceiling` or more are of no use from now on.
    pub(in crate::cover) fn lower_ceiling(&mut self, ceiling: Cost) {
        self.pieces.iter_mut().for_each(|piece| piece.part.lower_ceiling(ceiling.saturating_sub(self.constant)));
    }

    /// The value of [`Self::layout`].
    pub(in crate::cover) fn value(&self) -> Cost {
        self.constant + self.pieces.iter().map(|piece| piece.part.best().value).sum::<Cost>()
    }

    /// No layout costs less. A finished decomposition has this at its value, or at its ceiling or above.
    pub(in crate::cover) fn bound(&self) -> Cost {
        self.constant + self.pieces.iter().map(|piece| piece.part.bound()).sum::<Cost>()
    }

    /// The number of parts that are not proven.
    pub(in crate::cover) fn open_count(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.part.is_open()).count()
    }

    /// For each of the source's `poses`, whether it is in [`Self::layout`] or in an open part. Some optimum has no
    /// other.
    pub(super) fn undecided(&self, poses: usize) -> Vec<bool> {
        let mut live = vec![false; poses];
        let open = self.pieces.iter().filter(|piece| piece.part.is_open());
        let poses = open.flat_map(|piece| &piece.origin).map(|&(_, pose)| pose).chain(self.layout());
        poses.for_each(|pose| live[pose as usize] = true);
        live
    }

    /// The best layout found, in the source's terms.
    pub(in crate::cover) fn layout(&self) -> Vec<u32> {
        let mut layout = self.layout.clone();
        self.pieces.iter().for_each(|piece| write_back(&piece.part.best().layout, &piece.origin, &mut layout));
        layout
    }
}
