//! Local search: good layouts early, by greedy choice, descent and simulated annealing.
//!
//! One move lifts a camera and puts down the best pose, or when hot a random good one. For an
//! optional camera that pose may belong to any idle mount. Scores are floating point and prove
//! nothing: the caller evaluates each layout exactly.

use std::collections::BinaryHeap;

use fastrand::Rng;

use super::problem::ListedProblem;
use crate::control::Effort;

/// How many mounts, besides those that see the same items, a lifted optional camera may move to.
const WINDOW: usize = 512;
/// The most sweeps of one descent.
const SWEEPS: usize = 8;
/// The first and the last temperature of a cooling, as shares of what a typical camera alone sees.
const HOT: f64 = 0.07;
const COLD: f64 = 0.008;

/// A layout with what each pose would gain if it were added.
#[derive(Clone)]
struct Board {
    layout: Vec<u32>,
    /// How many chosen poses see each item.
    watchers: Vec<u32>,
    weights: Vec<f64>,
    /// The blind weight that each pose sees, less its cost. 0 for an idle pose.
    gain: Vec<f64>,
    /// The cameras that are not idle.
    placed: Vec<u32>,
    /// The value of the layout, up to a constant.
    value: f64,
    candidates: Vec<(u32, f64)>,
}

impl Board {
    fn new(problem: &ListedProblem, layout: &[u32], effort: &Effort) -> Self {
        let weights: Vec<f64> = problem.weights.iter().map(|&weight| weight as f64).collect();
        let mut watchers = vec![0; weights.len()];
        for &item in layout.iter().flat_map(|&pose| &problem.poses[pose as usize]) {
            watchers[item as usize] += 1;
        }
        let mut gain = Vec::with_capacity(problem.pose_count());
        for camera in 0..problem.camera_count() {
            let idle_cost = problem.idle_pose(camera).map_or(0.0, |idle| problem.costs[idle] as f64);
            gain.extend(problem.poses_of(camera).map(|pose| idle_cost - problem.costs[pose] as f64));
        }
        for item in (0..weights.len()).filter(|&item| watchers[item] == 0) {
            problem.covered_by[item].iter().for_each(|&pose| gain[pose as usize] += weights[item]);
        }
        effort.spend(problem.size() / 2);
        let mut board = Self {
            layout: layout.to_vec(),
            watchers,
            weights,
            gain,
            placed: Vec::new(),
            value: 0.0,
            candidates: Vec::new(),
        };
        board.placed = (0..layout.len() as u32).filter(|&camera| !board.is_idle(problem, camera as usize)).collect();
        board
    }

    fn is_idle(&self, problem: &ListedProblem, camera: usize) -> bool {
        problem.idle_pose(camera) == Some(self.layout[camera] as usize)
    }

    /// Adds the view of `pose`, or with `ADD` false takes it away.
    fn apply<const ADD: bool>(&mut self, problem: &ListedProblem, pose: usize, effort: &Effort) {
        if ADD {
            self.value -= self.gain[pose];
            self.layout[problem.camera_of[pose] as usize] = pose as u32;
        }
        let mut work = 3 * problem.poses[pose].len();
        for item in problem.poses[pose].iter().map(|&item| item as usize) {
            self.watchers[item] = if ADD { self.watchers[item] + 1 } else { self.watchers[item] - 1 };
            if self.watchers[item] == u32::from(ADD) {
                let change = if ADD { -self.weights[item] } else { self.weights[item] };
                problem.covered_by[item].iter().for_each(|&other_pose| self.gain[other_pose as usize] += change);
                work += 8 + problem.covered_by[item].len();
            }
        }
        if !ADD {
            self.value += self.gain[pose];
        }
        effort.spend(work);
    }

    /// Spends the rest of the budget greedily. Gains only fall, so they are refreshed lazily.
    fn fill(&mut self, problem: &ListedProblem, effort: &Effort) {
        let spent = self.placed.iter().filter(|&&camera| problem.optional[camera as usize]).count();
        let mut left = problem.budget - spent;
        // The bits of a positive float sort as the float does.
        let offers =
            (0..problem.pose_count()).filter(|&pose| left > 0 && self.gain[pose] > 0.0 && problem.spends(pose));
        let mut heap: BinaryHeap<_> = offers.map(|pose| (self.gain[pose].to_bits(), pose)).collect();
        while let Some((bits, pose)) = heap.pop().filter(|_| left > 0 && !effort.is_stopped()) {
            let camera = problem.camera_of[pose];
            effort.spend(30);
            if !self.is_idle(problem, camera as usize) || self.gain[pose] <= 0.0 {
                continue;
            }
            if self.gain[pose].to_bits() < bits {
                heap.push((self.gain[pose].to_bits(), pose));
                continue;
            }
            self.apply::<true>(problem, pose, effort);
            self.placed.push(camera);
            left -= 1;
        }
    }

    /// Lifts the camera at `place` in `placed` and puts one down again.
    fn shift(&mut self, problem: &ListedProblem, place: usize, temperature: f64, rng: &mut Rng, effort: &Effort) {
        let camera = self.placed[place] as usize;
        let old = self.layout[camera] as usize;
        self.apply::<false>(problem, old, effort);
        let mut best = (old as u32, self.gain[old]);
        // A pose this far below the best has less than one chance in a thousand.
        let reach = 7.0 * temperature;
        let mut candidates = std::mem::take(&mut self.candidates);
        // Takes a pose that passes `least`, and returns the next `least`. Few do, so that test stays in the loops.
        let mut consider = |board: &Self, pose: usize| {
            let (gain, mount) = (board.gain[pose], problem.camera_of[pose] as usize);
            if (mount == camera || board.is_idle(problem, mount)) && problem.idle_pose(mount) != Some(pose) {
                candidates.push((pose as u32, gain));
                best = if gain > best.1 { (pose as u32, gain) } else { best };
            }
            best.1 - reach
        };
        let mut least = self.gain[old] - reach;
        let mut window = problem.poses_of(camera);
        if problem.optional[camera] {
            let first = rng.usize(..=problem.camera_count().saturating_sub(WINDOW));
            let last = (first + WINDOW).min(problem.camera_count()) - 1;
            let own = std::mem::replace(&mut window, problem.poses_of(first).start..problem.poses_of(last).end);
            if window.len() < problem.pose_count() {
                let near = rng.choice(&problem.poses[old]).map_or(&[][..], |&item| &problem.covered_by[item as usize]);
                let near = own.chain(near.iter().map(|&pose| pose as usize));
                for pose in near.filter(|pose| !window.contains(pose)) {
                    least = if self.gain[pose] > least { consider(self, pose) } else { least };
                }
            }
        }
        effort.spend(40 + window.len());
        for (pose, &gain) in window.clone().zip(&self.gain[window]) {
            least = if gain > least { consider(self, pose) } else { least };
        }
        let mut new = best.0;
        if temperature > 0.0 {
            let mut total = 0.0;
            for (pose, gain) in candidates.iter().filter(|(_, gain)| *gain > best.1 - reach) {
                let odds = ((gain - best.1) / temperature).exp();
                total += odds;
                new = if rng.f64() * total <= odds { *pose } else { new };
            }
        }
        candidates.clear();
        self.candidates = candidates;
        if let Some(idle) = problem.idle_pose(camera) {
            self.layout[camera] = idle as u32;
        }
        self.placed[place] = problem.camera_of[new as usize];
        self.apply::<true>(problem, new as usize, effort);
    }

    fn descend(&mut self, problem: &ListedProblem, rng: &mut Rng, effort: &Effort) {
        for _ in 0..SWEEPS {
            let before = self.value;
            self.fill(problem, effort);
            for place in 0..self.placed.len() {
                if effort.is_stopped() {
                    return;
                }
                self.shift(problem, place, 0.0, rng, effort);
            }
            if self.value > before - 0.5 {
                return;
            }
        }
    }
}

/// `layout`, which is within the budget, with the budget filled and single moves made while they help.
pub(super) fn polish(problem: &ListedProblem, layout: &[u32], effort: &Effort) -> Vec<u32> {
    let mut board = Board::new(problem, layout, effort);
    board.descend(problem, &mut Rng::with_seed(effort.spent()), effort);
    board.layout
}

/// Simulated annealing that can be paused. It cools again and again, each time more slowly.
#[derive(Clone)]
pub(super) struct Annealer {
    board: Board,
    rng: Rng,
    /// What a typical camera alone sees.
    scale: f64,
    sweeps: usize,
    sweep: usize,
    place: usize,
}

impl Annealer {
    pub(super) fn new(problem: &ListedProblem, layout: &[u32], seed: u64, effort: &Effort) -> Self {
        let mut board = Board::new(problem, layout, effort);
        board.fill(problem, effort);
        let scale = typical_marginal_loss(problem, &board);
        Self { board, rng: Rng::with_seed(seed), scale, sweeps: 8, sweep: 0, place: 0 }
    }

    /// Anneals until `effort` is over, and returns the best layout that a cooling ended in, if any did.
    pub(super) fn run(&mut self, problem: &ListedProblem, effort: &Effort) -> Option<Vec<u32>> {
        let mut best: Option<(f64, Vec<u32>)> = None;
        let (hot, cold) = (HOT * self.scale, COLD * self.scale);
        while !effort.is_over() && !self.board.placed.is_empty() {
            let temperature = hot * (cold / hot).powf(self.sweep as f64 / self.sweeps as f64);
            self.board.shift(problem, self.place, temperature, &mut self.rng, effort);
            self.place = (self.place + 1) % self.board.placed.len();
            self.sweep += usize::from(self.place == 0);
            if self.sweep == self.sweeps {
                self.board.descend(problem, &mut self.rng, effort);
                if best.as_ref().is_none_or(|(value, _)| self.board.value < *value) {
                    best = Some((self.board.value, self.board.layout.clone()));
                }
                (self.sweep, self.sweeps) = (0, self.sweeps + self.sweeps / 3);
            }
        }
        best.map(|(_, layout)| layout)
    }
}

/// The median, over the placed cameras, of the shared weight that one alone sees.
fn typical_marginal_loss(problem: &ListedProblem, board: &Board) -> f64 {
    // Penalties for required items would melt every layout.
    let mut weights = board.weights.clone();
    weights.sort_unstable_by(f64::total_cmp);
    let ceiling = weights.get(weights.len() / 2).map_or(1.0, |median| 64.0 * median);
    let marginal_loss = |&camera: &u32| {
        let items = problem.poses[board.layout[camera as usize] as usize].iter().map(|&item| item as usize);
        items.filter(|&item| board.watchers[item] == 1).map(|item| board.weights[item].min(ceiling)).sum()
    };
    let mut losses: Vec<f64> = board.placed.iter().map(marginal_loss).collect();
    losses.sort_unstable_by(f64::total_cmp);
    losses.get(losses.len() / 2).map_or(1.0, |median| median.max(ceiling / 16.0))
}
