//! The least blind weight within a budget: a model goes to the solver, and its layout comes back.

use std::ops::Range;

use super::compact::Source;
use super::model::{Choice, Model};
use super::problem::Cost;
use super::split::Split;
use super::{Run, greedy};

/// The work of the first slice and of the longest: about a millisecond, and a tenth of a second.
const SLICES: Range<u64> = 1 << 21..1 << 26;

/// A model read as a problem. Each optional camera gains an idle pose, and a required item a
/// penalty above all weights together.
struct Penalised<'a> {
    model: &'a Model,
    penalty: Cost,
    budget: usize,
}

impl Source for Penalised<'_> {
    fn item_count(&self) -> usize {
        self.model.weights.len()
    }
    fn weight(&self, item: usize) -> Cost {
        if self.model.required[item] { self.penalty } else { self.model.weights[item].into() }
    }
    fn camera_count(&self) -> usize {
        self.model.camera_count()
    }
    fn is_optional(&self, camera: usize) -> bool {
        self.model.optional[camera]
    }
    fn poses_of(&self, camera: usize) -> Range<usize> {
        let poses = self.model.poses_of(camera);
        poses.start + camera..poses.end + camera + usize::from(self.is_optional(camera))
    }
    fn pose(&self, camera: usize, pose: usize) -> (Cost, &[u32]) {
        (0, if pose - camera < self.model.poses_of(camera).end { &self.model.poses[pose - camera] } else { &[] })
    }
    fn budget(&self) -> usize {
        self.budget
    }
}

impl Penalised<'_> {
    fn layout(&self, choice: &Choice) -> Vec<u32> {
        let pose = |(camera, pose): (usize, &Option<u32>)| {
            let poses = self.poses_of(camera);
            pose.map_or(poses.end as u32 - 1, |pose| poses.start as u32 + pose)
        };
        choice.iter().enumerate().map(pose).collect()
    }

    fn choice(&self, layout: &[u32]) -> Choice {
        let pose = |(camera, &pose): (usize, &u32)| {
            Some(pose - self.poses_of(camera).start as u32)
                .filter(|&pose| (pose as usize) < self.model.poses_of(camera).len())
        };
        layout.iter().enumerate().map(pose).collect()
    }
}

/// A search for the least blind weight that can be paused.
pub(super) struct Search<'a> {
    source: Penalised<'a>,
    split: Split,
    /// One above the greatest blind weight that is of use.
    ceiling: Cost,
    slice: u64,
}

impl<'a> Search<'a> {
    /// Looks for choices within `budget` that leave at most `max_blind`, from `start`, which is
    /// within the budget. `None` if stopped before the search began.
    pub(super) fn new(model: &'a Model, budget: usize, max_blind: u64, start: &Choice, run: &Run) -> Option<Self> {
        let total: u64 = model.weights.iter().sum();
        // A relaxation may miss a fraction of a required item, which should cost dearly too.
        let source = Penalised { model, penalty: 64 * (Cost::from(total) + 1), budget };
        let ceiling = Cost::from(max_blind.min(total)) + 1;
        let memory = run.control.memory_budget().saturating_sub(32 * model.poses.entries().len() as u64);
        let limits = (ceiling, usize::try_from(memory).unwrap_or(usize::MAX));
        let split = Split::new(&source, |_| true, source.layout(start), limits, run)?;
        Some(Self { source, split, ceiling, slice: SLICES.start })
    }

    /// Does one more slice of work.
    pub(super) fn advance(&mut self, run: &Run) {
        self.split.advance(self.slice, run);
        self.slice = (self.slice + self.slice / 2).min(SLICES.end);
    }

    /// The blind weight of [`Self::choice`], if that is of use.
    pub(super) fn value(&self) -> Option<u64> {
        self.useful(self.split.value())
    }

    /// No choice leaves less blind weight. `None` if none is of use.
    pub(super) fn bound(&self) -> Option<u64> {
        self.useful(self.split.bound())
    }

    pub(super) fn choice(&self) -> Choice {
        self.source.choice(&self.split.layout())
    }

    fn useful(&self, cost: Cost) -> Option<u64> {
        (cost < self.ceiling).then_some(cost as u64)
    }
}

/// Searches until the least blind weight is proven, or the run is stopped.
pub(super) fn solve(model: &Model, budget: usize, run: &Run) -> super::Outcome {
    let start = greedy::choose(model, budget, 0, run);
    let Some(mut search) = Search::new(model, budget, u64::MAX, &start, run) else {
        return super::Outcome { value: model.blind_weight(&start), bound: Some(0), choice: start };
    };
    loop {
        search.advance(run);
        let Some(bound) = search.bound() else { break };
        run.control.report(search.value(), bound);
        if search.value() == Some(bound) || run.control.should_stop() {
            break;
        }
    }
    super::Outcome { value: search.value(), bound: search.bound(), choice: search.choice() }
}
