//! Choosing where to branch: reliability branching (Achterberg, Koch and Martin).
//!
//! A branch parts the live poses of one camera in two, so every layout lies in exactly one child,
//! whichever camera is chosen. Cameras are tried with a few simplex steps until their pseudocosts
//! predict what branching on them gains.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;

use super::Technique;
use super::problem::ListedProblem;
use super::relaxation::{Relaxation, Worker};

/// After this many trials, a camera's pseudocosts are trusted.
const RELIABLE: u32 = 2;
/// The search for a branch ends after this many cameras that were no better.
const LOOKAHEAD: u32 = 3;
/// The simplex steps of a trial.
const TRIAL_STEPS: usize = 30;

/// What branching on each camera has gained, for each unit of share that it moved.
#[derive(Clone)]
pub(super) struct Pseudocosts {
    /// For each side of each camera, the sum of the gains and their number.
    gains: Vec<[(f64, u32); 2]>,
}

/// The gain of one side of one branch.
pub(super) struct Observation {
    camera: usize,
    side: usize,
    gain: f64,
}

impl Pseudocosts {
    pub(super) fn new(problem: &ListedProblem) -> Self {
        Self { gains: vec![[(0.0, 0); 2]; problem.camera_count()] }
    }

    pub(super) fn record(&mut self, seen: &Observation) {
        let (sum, count) = &mut self.gains[seen.camera][seen.side];
        (*sum, *count) = (*sum + seen.gain, *count + 1);
    }

    fn mean(&self) -> f64 {
        let (sum, count) = self.gains.iter().flatten().fold((0.0, 0), |all, one| (all.0 + one.0, all.1 + one.1));
        if count == 0 { 1.0 } else { sum / f64::from(count) }
    }
}

/// One child keeps the camera's poses before `at`, and the other those from it on.
#[derive(Debug, Clone, Copy)]
struct Branch {
    camera: usize,
    at: usize,
    /// The share of the poses before `at`.
    share: f64,
}

impl Branch {
    /// The most even split of `camera`, if it has two live poses.
    fn of(camera: usize, relaxation: &Relaxation, problem: &ListedProblem) -> Option<Self> {
        let live: Vec<usize> = problem.poses_of(camera).filter(|&pose| relaxation.live[pose]).collect();
        let mut share = 0.0;
        let splits = live.windows(2).map(|pair| {
            share += relaxation.simplex.value[pair[0]];
            Self { camera, at: pair[1], share }
        });
        let splits: Vec<Self> = splits.collect();
        let idle = splits.last().filter(|split| problem.idle_pose(camera) == Some(split.at) && split.evenness() > 0.01);
        let most = splits.iter().map(Self::evenness).fold(f64::MIN, f64::max);
        let even: Vec<&Self> = splits.iter().filter(|split| split.evenness() >= most - 1e-6).collect();
        // Shares that are not numbers compare with nothing, and must still leave a split.
        idle.or(even.get(even.len() / 2).copied()).or(splits.first()).copied()
    }

    fn evenness(&self) -> f64 {
        self.share.min(1.0 - self.share)
    }

    /// The share that each child takes away.
    fn moved(&self) -> [f64; 2] {
        [1.0 - self.share, self.share].map(|share| share.max(0.01))
    }

    fn child(&self, side: usize, parent: &Relaxation, problem: &ListedProblem) -> Relaxation {
        let mut child = parent.clone();
        problem
            .poses_of(self.camera)
            .filter(|&pose| (pose < self.at) != (side == 0))
            .for_each(|pose| child.forbid(pose));
        child
    }
}

fn score(gains: [f64; 2]) -> f64 {
    gains[0].max(1e-3) * gains[1].max(1e-3)
}

/// The two children of `parent`, or `None` if every camera has one live pose.
pub(super) fn branch(
    parent: &Relaxation,
    pseudocosts: &mut Pseudocosts,
    observations: &mut Vec<Observation>,
    worker: &mut Worker,
) -> Option<[Relaxation; 2]> {
    let problem = worker.problem;
    let mean = pseudocosts.mean();
    let predict = |split: &Branch| {
        let unit = pseudocosts.gains[split.camera].map(|(sum, count)| (sum + 0.5 * mean) / (f64::from(count) + 0.5));
        let fractional = if split.evenness() > 1e-6 { 1.0 } else { 0.0 };
        fractional * score([0, 1].map(|side| unit[side] * split.moved()[side]))
    };
    let splits = (0..problem.camera_count()).filter_map(|camera| Branch::of(camera, parent, problem));
    let mut splits: Vec<(f64, Branch)> = splits.map(|split| (predict(&split), split)).collect();
    splits.sort_on(|split| Reverse(split.0));
    let first = splits.first()?.1;
    if !worker.techniques.allow(Technique::StrongBranching) {
        return Some([0, 1].map(|side| first.child(side, parent, problem)));
    }

    let mut best: Option<(f64, [Relaxation; 2])> = None;
    let mut misses = 0;
    let room = worker.float_cutoff() - parent.simplex.objective;
    for (rank, (predicted, split)) in splits.into_iter().enumerate() {
        let reliable = pseudocosts.gains[split.camera][0].1 >= RELIABLE;
        if rank > 0 && (predicted == 0.0 || misses >= LOOKAHEAD || worker.effort.is_stopped()) {
            break;
        }
        misses += 1;
        if reliable && rank > 0 {
            continue;
        }
        let children = [0, 1].map(|side| {
            let mut child = split.child(side, parent, problem);
            worker.effort.spend(2 * parent.program.variables() + parent.simplex.basic.len().pow(2) / 2);
            child.run_simplex(TRIAL_STEPS, worker);
            child
        });
        let gains = [0, 1].map(|side| (children[side].simplex.objective - parent.simplex.objective).min(room).max(0.0));
        for (side, gain) in gains.into_iter().enumerate() {
            observations.push(Observation { camera: split.camera, side, gain: gain / split.moved()[side] });
            pseudocosts.record(&observations[observations.len() - 1]);
        }
        // A child that closes leaves the other as the only one, for free.
        if gains.iter().any(|&gain| gain >= room) {
            return Some(children);
        }
        if best.as_ref().is_none_or(|(highest, _)| score(gains) > *highest) {
            (best, misses) = (Some((score(gains), children)), 0);
        }
    }
    best.map(|(_, children)| children)
}
