//! Near-optimal multipliers by the primal-dual hybrid gradient method (Chambolle and Pock), with
//! the adaptive steps and restarts of PDLP (Applegate and others).
//!
//! A step costs one pass over the problem and needs no basis, so it gives a bound on problems too
//! large for the simplex, and a start on those where the simplex is slow to get going. Nothing here
//! is trusted: the multipliers go to `bound`.

use super::problem::ListedProblem;
use crate::control::Effort;

/// The steps between two restarts from their average.
const PERIOD: usize = 32;
/// The length of the multipliers' steps against that of the shares'.
const BALANCE: f64 = 0.4;

/// Shares of poses, and multipliers of items with that of the budget last.
#[derive(Clone)]
struct Iterate {
    shares: Vec<f64>,
    multipliers: Vec<f64>,
}

pub(super) struct FirstOrder {
    at: Iterate,
    /// The greatest multiplier of each item, which is also the scale of its steps; then the scale for the budget.
    weights: Vec<f64>,
    costs: Vec<f64>,
    /// The scale of the reduced costs of each camera.
    scales: Vec<f64>,
    step: f64,
    /// The best multipliers so far, the budget's last.
    pub(super) multipliers: Vec<f64>,
    /// Their bound.
    pub(super) objective: f64,
    /// About the least value of a fractional layout so far. The relaxation's optimum lies between the two.
    pub(super) ceiling: f64,
}

impl FirstOrder {
    pub(super) fn new(problem: &ListedProblem, layout: &[u32]) -> Self {
        let mut weights: Vec<f64> = problem.weights.iter().map(|&weight| weight as f64).collect();
        let worth = |pose: usize| problem.poses[pose].iter().map(|&item| weights[item as usize]).sum::<f64>();
        let scales: Vec<f64> =
            (0..problem.camera_count()).map(|camera| problem.poses_of(camera).map(worth).fold(1.0, f64::max)).collect();
        let mut shares = vec![0.0; problem.pose_count()];
        layout.iter().for_each(|&pose| shares[pose as usize] = 1.0);
        let mut multipliers: Vec<f64> = weights.iter().map(|weight| weight * 0.3).collect();
        multipliers.push(0.0);
        weights.push(0.5 * scales.iter().sum::<f64>() / (scales.len() * problem.budget).max(1) as f64);
        let costs = problem.costs.iter().map(|&cost| cost as f64).collect();
        let at = Iterate { shares, multipliers: multipliers.clone() };
        Self { at, weights, costs, scales, step: 0.3, multipliers, objective: f64::MIN, ceiling: f64::MAX }
    }

    /// Takes one period of steps.
    pub(super) fn advance(&mut self, problem: &ListedProblem, effort: &Effort) {
        let mut sum = Iterate { shares: vec![0.0; self.costs.len()], multipliers: vec![0.0; self.weights.len()] };
        let mut next = sum.clone();
        let (mut reduced_costs, mut shortfalls, mut next_shortfalls) = (Vec::new(), Vec::new(), Vec::new());
        shortfalls_of(problem, &self.at.shares, &mut shortfalls);
        let mut length = 0.0;
        for _ in 0..PERIOD {
            self.find_reduced_costs(problem, &mut reduced_costs);
            effort.spend(problem.size());
            let step = loop {
                if effort.is_stopped() {
                    return;
                }
                let primal = self.move_shares(problem, &reduced_costs, &mut next.shares);
                effort.spend(
                    8 * reduced_costs.len()
                        + 4 * shortfalls.len()
                        + shortfalls_of(problem, &next.shares, &mut next_shortfalls),
                );
                let (dual, interaction) = self.move_multipliers(&shortfalls, &next_shortfalls, &mut next.multipliers);
                let (step, limit) = (self.step, (primal + dual) / (2.0 * interaction.abs()));
                self.step = (0.9 * limit).min(1.05 * step).min(1e3);
                if step <= limit || limit.is_nan() {
                    break step;
                }
            };
            std::mem::swap(&mut self.at, &mut next);
            std::mem::swap(&mut shortfalls, &mut next_shortfalls);
            length += step;
            sum.shares.iter_mut().zip(&self.at.shares).for_each(|(sum, share)| *sum += step * share);
            sum.multipliers
                .iter_mut()
                .zip(&self.at.multipliers)
                .for_each(|(sum, multiplier)| *sum += step * multiplier);
        }
        sum.shares.iter_mut().chain(&mut sum.multipliers).for_each(|sum| *sum /= length);
        self.at = sum;
        self.find_reduced_costs(problem, &mut reduced_costs);
        shortfalls_of(problem, &self.at.shares, &mut shortfalls);
        let items = problem.weights.len();
        let blind: f64 =
            shortfalls[..items].iter().zip(&self.weights).map(|(shortfall, weight)| shortfall.max(0.0) * weight).sum();
        let costs: f64 = self.at.shares.iter().zip(&self.costs).map(|(share, cost)| share * cost).sum();
        self.ceiling = self.ceiling.min(blind + costs + 2.0 * shortfalls[items].max(0.0) * self.at.multipliers[items]);
    }

    /// Finds the reduced costs at the present multipliers, and keeps the multipliers if their bound is the best so far.
    fn find_reduced_costs(&mut self, problem: &ListedProblem, reduced_costs: &mut Vec<f64>) {
        let (items, budget) = self.at.multipliers.split_at(problem.weights.len());
        reduced_costs.clear();
        reduced_costs.extend(problem.poses.iter().zip(&self.costs).map(|(seen, cost)| cost - gather(items, seen)));
        let mut objective =
            items.iter().sum::<f64>() + budget[0] * (problem.optional_count() as f64 - problem.budget as f64);
        for camera in 0..problem.camera_count() {
            problem.idle_pose(camera).into_iter().for_each(|idle| reduced_costs[idle] -= budget[0]);
            objective += reduced_costs[problem.poses_of(camera)]
                .iter()
                .fold(f64::MAX, |least, &reduced_cost| if reduced_cost < least { reduced_cost } else { least });
        }
        if objective > self.objective {
            self.objective = objective;
            self.multipliers.clone_from(&self.at.multipliers);
        }
    }

    /// Steps down the reduced costs, and returns the square of the distance moved.
    fn move_shares(&self, problem: &ListedProblem, reduced_costs: &[f64], next: &mut [f64]) -> f64 {
        let mut distance = 0.0;
        for (camera, worth) in self.scales.iter().enumerate() {
            let (poses, scale) = (problem.poses_of(camera), worth * BALANCE);
            let (shares, next, rate) = (&self.at.shares[poses.clone()], &mut next[poses.clone()], self.step / scale);
            next.iter_mut()
                .zip(shares)
                .zip(&reduced_costs[poses])
                .for_each(|((next, share), reduced_cost)| *next = share - rate * reduced_cost);
            project_on_simplex(next);
            distance += scale * next.iter().zip(shares).map(|(next, share)| (next - share).powi(2)).sum::<f64>();
        }
        distance
    }

    /// Steps up the extrapolated shortfalls. Returns the square of the distance moved, and its product with their
    /// change.
    fn move_multipliers(&self, before: &[f64], after: &[f64], next: &mut [f64]) -> (f64, f64) {
        let (mut distance, mut interaction) = (0.0, 0.0);
        for (row, (&weight, &multiplier)) in self.weights.iter().zip(&self.at.multipliers).enumerate() {
            let cap = if row + 1 < self.weights.len() { weight } else { f64::MAX };
            next[row] = (multiplier + self.step * BALANCE * weight * (2.0 * after[row] - before[row])).clamp(0.0, cap);
            let change = next[row] - multiplier;
            distance += change * change / (BALANCE * weight);
            interaction += change * (after[row] - before[row]);
        }
        (distance, interaction)
    }
}

/// By how much `shares` fall short of seeing each item, then pass the budget. Returns the work done.
fn shortfalls_of(problem: &ListedProblem, shares: &[f64], shortfalls: &mut Vec<f64>) -> usize {
    shortfalls.clear();
    shortfalls.resize(problem.weights.len(), 1.0);
    let (mut spent, mut work) = (0.0, 0);
    for (pose, &share) in shares.iter().enumerate().filter(|&(_, &share)| share > 0.0) {
        problem.poses[pose].iter().for_each(|&item| shortfalls[item as usize] -= share);
        spent += if problem.spends(pose) { share } else { 0.0 };
        work += problem.poses[pose].len();
    }
    shortfalls.push(spent - problem.budget as f64);
    work
}

/// The sum of the `values` at `places`, in four lanes so that the additions overlap.
fn gather(values: &[f64], places: &[u32]) -> f64 {
    let (fours, rest) = places.as_chunks::<4>();
    let mut lanes = [0.0; 4];
    for four in fours {
        lanes.iter_mut().zip(four).for_each(|(lane, &place)| *lane += values[place as usize]);
    }
    lanes.iter().chain(rest.iter().map(|&place| &values[place as usize])).sum()
}

/// The nearest point whose coordinates are not negative and add up to 1 (Michelot's method).
fn project_on_simplex(point: &mut [f64]) {
    let mut level = point.iter().fold(f64::MIN, |most, &value| if value > most { value } else { most }) - 1.0;
    let mut above = usize::MAX;
    loop {
        let (count, sum) =
            point.iter().filter(|&&value| value > level).fold((0, 0.0), |all, value| (all.0 + 1, all.1 + value));
        if count >= above || count <= 1 {
            break;
        }
        (above, level) = (count, (sum - 1.0) / count as f64);
    }
    point.iter_mut().for_each(|value| *value = (*value - level).max(0.0));
}
