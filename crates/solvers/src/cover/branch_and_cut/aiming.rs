//! Aiming a model's cameras, none of them optional, for as long as its components keep being proven.

use std::ops::Range;

use super::compact::Source;
use super::{Cost, Decomposition, Run, Technique, footprint, penalty};
use crate::control::Effort;
use crate::cover::{Figures, Model, Outcome, least_memory};

/// The work of the first slice and of the longest: about a millisecond, and a tenth of a second.
const SLICES: Range<u64> = 1 << 21..1 << 26;
/// The work that a component gets before it counts as hard.
const PATIENCE: u64 = 1 << 27;

/// A model read as a problem, in which a required item has a penalty above all weights together.
struct Penalised<'a> {
    model: &'a Model<'a>,
    penalty: Cost,
}

impl Source for Penalised<'_> {
    fn item_count(&self) -> usize {
        self.model.weights.len()
    }
    fn weight(&self, item: usize) -> Cost {
        if self.model.demands[item] > 0 { self.penalty } else { self.model.weights[item].into() }
    }
    fn camera_count(&self) -> usize {
        self.model.camera_count()
    }
    fn is_optional(&self, _: usize) -> bool {
        false
    }
    fn poses_of(&self, camera: usize) -> Range<usize> {
        self.model.poses_of(camera)
    }
    fn cost(&self, _: usize) -> Cost {
        0
    }
    fn parts(&self, pose: usize) -> impl IntoIterator<Item = &[u32]> {
        self.model.parts(pose)
    }
    fn budget(&self) -> usize {
        0
    }
    fn hints(&self) -> Option<&(Vec<f64>, f64)> {
        None
    }
}

impl Penalised<'_> {
    /// Each camera in turn takes its best pose, so that a run that is stopped while it reduces has a fair answer.
    fn greedy(&self, run: &Run) -> Vec<u32> {
        let (mut seen, effort) = (vec![false; self.item_count()], Effort::endless(run.control));
        let best_pose = |camera: usize| {
            let poses = self.poses_of(camera);
            if !run.techniques.allow(Technique::Greedy) || effort.is_stopped() {
                return poses.start as u32;
            }
            let gain = |pose: usize| {
                let add =
                    |(gain, count), item: usize| (gain + if seen[item] { 0 } else { self.weight(item) }, count + 2);
                let (gain, work) = self.model.items(pose).fold((0, 8), add);
                effort.spend(work);
                (gain, pose)
            };
            let (_, pose) = poses.map(gain).max().expect("a camera that is not optional has a pose");
            self.model.items(pose).for_each(|item| seen[item] = true);
            pose as u32
        };
        (0..self.camera_count()).map(best_pose).collect()
    }

    fn value(&self, layout: &[u32]) -> Cost {
        let mut seen = vec![false; self.item_count()];
        layout.iter().flat_map(|&pose| self.model.items(pose as usize)).for_each(|item| seen[item] = true);
        (0..seen.len()).filter(|&item| !seen[item]).map(|item| self.weight(item)).sum()
    }
}

/// Searches until the least blind weight is proven, the run is stopped, or only hard components are left. In that
/// case it also says which poses are still worth a search. `None` if there is no memory to begin.
pub(in crate::cover) fn aim(model: &Model, run: &Run) -> Option<(Outcome, Option<Vec<bool>>)> {
    let (extent, memory) = (model.extent(), run.control.memory_budget());
    let spare = memory.checked_sub(footprint(extent)).filter(|_| extent.listed < 1 << 31)? + 8 * extent.listed;
    let can_hand_over = least_memory(extent, true) <= memory;
    let total: u64 = model.weights.iter().sum();
    let (source, ceiling) = (Penalised { model, penalty: penalty(total).into() }, Cost::from(total) + 1);
    let useful = |cost: Cost| (cost < ceiling).then_some(cost as u64);
    let outcome = |figures: Figures, layout: Vec<u32>| {
        let turn = |(camera, pose): (usize, u32)| Some(pose - model.poses_of(camera).start as u32);
        Outcome { figures, choice: layout.into_iter().enumerate().map(turn).collect() }
    };
    let start = source.greedy(run);
    let limits = (ceiling, usize::try_from(spare).unwrap_or(usize::MAX));
    let Some(mut decomposition) = Decomposition::new(&source, |_| true, start.clone(), limits, run) else {
        return Some((outcome(Figures { value: useful(source.value(&start)), bound: Some(0) }, start), None));
    };
    let (mut slice, mut spent, mut deadline, mut open) = (run.size(SLICES.start, 200), 0, 0, usize::MAX);
    let mut shown = None;
    loop {
        decomposition.advance(slice, run);
        let figures = Figures { value: useful(decomposition.value()), bound: useful(decomposition.bound()) };
        if figures.value != std::mem::replace(&mut shown, figures.value) {
            run.control.report_choice(|| outcome(figures, decomposition.layout()).choice);
        }
        figures.bound.into_iter().for_each(|bound| run.control.report(figures.value, bound));
        if !figures.are_open() || run.control.should_stop() {
            return Some((outcome(figures, decomposition.layout()), None));
        }
        spent += slice;
        if decomposition.open_count() < open {
            (open, deadline) = (decomposition.open_count(), run.size(PATIENCE.max(2 * spent), 0));
        }
        if spent >= deadline && can_hand_over {
            return Some((outcome(figures, decomposition.layout()), Some(decomposition.undecided(model.poses.len()))));
        }
        slice = (slice + slice / 2).min(SLICES.end);
    }
}
