//! The root of a search: raise the bound as far as multipliers and cuts go, before any branch.
//!
//! The simplex starts from the hints of a small problem. Otherwise it gets the first try, and on walled floors that is
//! enough. Where it is slow, the first-order method takes over until it is near the optimum, and hands its multipliers
//! back.

use super::Technique;
use super::first_order::FirstOrder;
use super::node::Node;
use super::problem::Cost;
use super::relaxation::{NodeVerdict, Relaxation, Worker};
use super::simplex::End;

/// With more poses than this covering each item, the simplex is not worth a first try.
const CROWDED: usize = 24;
/// With fewer poses than this, hints are near enough for the simplex to start from.
const FEW_POSES: usize = 1500;
/// The work of that try, in passes over the problem.
const PATIENCE: u64 = 60;
/// The share of the choices that may be left for a restart to pay at the end of a phase, and in its middle.
const WORTH_RESTART: f64 = 0.5;
const WORTH_EARLY_RESTART: f64 = 0.25;

pub(super) struct Root {
    phase: Phase,
    /// The objective after each round of this phase.
    objectives: Vec<f64>,
}

enum Phase {
    Fresh,
    Approach(FirstOrder, Node),
    Cut(Relaxation),
}

/// What the root calls for next, unless its bound has reached the cutoff.
pub(super) enum Next {
    MoreWork,
    /// With only these poses.
    Restart(Vec<bool>),
    Branch(Box<Node>),
}

impl Root {
    pub(super) fn new() -> Self {
        Self { phase: Phase::Fresh, objectives: Vec::new() }
    }

    /// No layout below the cutoff costs less.
    pub(super) fn bound(&self) -> Cost {
        match &self.phase {
            Phase::Fresh => 0,
            Phase::Approach(_, node) => node.bound,
            Phase::Cut(relaxation) => relaxation.bound,
        }
    }

    pub(super) fn advance(&mut self, worker: &mut Worker) -> Next {
        while !worker.effort.is_over() {
            let next = match &mut self.phase {
                Phase::Fresh => {
                    self.phase = first_phase(worker);
                    None
                }
                Phase::Approach(method, node) => {
                    method.advance(worker.problem, &worker.effort);
                    let bound = worker.bound(&node.live, &[], &method.multipliers, &mut node.bound);
                    if node.bound >= worker.best.cutoff() {
                        break;
                    }
                    worker
                        .fixed_by_reduced_cost(&bound, &node.live)
                        .into_iter()
                        .for_each(|pose| node.live[pose] = false);
                    let gap = worker.best.cutoff() as f64 - method.objective;
                    let near = method.ceiling - method.objective < 0.05 * gap;
                    let done = has_stalled(&mut self.objectives, method.objective, (5, 0.02), worker) || near;
                    let restart = restart(&node.live, if done { WORTH_RESTART } else { WORTH_EARLY_RESTART }, worker);
                    if done && restart.is_none() {
                        let node = node.clone().with_multipliers(worker.problem, &method.multipliers);
                        self.phase = Phase::Cut(Relaxation::new(node, worker));
                        self.objectives.clear();
                    }
                    restart
                }
                Phase::Cut(relaxation) => cut_round(relaxation, &mut self.objectives, worker),
            };
            if let Some(next) = next {
                return next;
            }
        }
        Next::MoreWork
    }
}

fn first_phase(worker: &mut Worker) -> Phase {
    let problem = worker.problem;
    let node = Node::root(problem, &worker.best.layout);
    if let Some(multipliers) = problem.hinted_multipliers().filter(|_| problem.pose_count() < FEW_POSES) {
        return Phase::Cut(Relaxation::new(node.with_multipliers(problem, &multipliers), worker));
    }
    if !worker.techniques.allow(Technique::FirstOrder) {
        return Phase::Cut(Relaxation::new(node, worker));
    }
    // A budget ties all cameras together, and each step then costs as much as a whole pass.
    let crowded = problem.budget > 0 || problem.size() > CROWDED * problem.weights.len();
    if worker.techniques.allow(Technique::Simplex) && !(crowded && problem.size() > 5_000) {
        let patience = worker.effort.spent() + PATIENCE * problem.size() as u64 + 500_000;
        let allowance = worker.effort.replace_allowance(patience);
        let mut relaxation = Relaxation::new(node.clone(), worker);
        let end = relaxation.run_simplex(usize::MAX, worker);
        worker.effort.replace_allowance(allowance);
        if matches!(end, End::Optimal | End::Cutoff) {
            return Phase::Cut(relaxation);
        }
    }
    Phase::Approach(FirstOrder::new(problem, &worker.best.layout), node)
}

/// Solves the relaxation, and cuts it if the last rounds have paid.
fn cut_round(relaxation: &mut Relaxation, objectives: &mut Vec<f64>, worker: &mut Worker) -> Option<Next> {
    if relaxation.settle(worker) != NodeVerdict::Open {
        return Some(Next::MoreWork);
    }
    // A restart loses the cuts, so it must gain more once there are some.
    let share = if objectives.is_empty() { WORTH_RESTART } else { WORTH_EARLY_RESTART };
    let stalled = has_stalled(objectives, relaxation.simplex.objective, (3, 0.1), worker);
    restart(&relaxation.live, share, worker).or_else(|| {
        if !stalled && relaxation.add_cuts(worker) {
            return None;
        }
        let branch = || Next::Branch(Box::new(relaxation.to_node(worker.problem)));
        Some(restart(&relaxation.live, WORTH_RESTART, worker).unwrap_or_else(branch))
    })
}

/// A restart, if it would leave less than `share` of the choices. It keeps the best layout to start from.
fn restart(live: &[bool], share: f64, worker: &Worker) -> Option<Next> {
    let mut kept = live.to_vec();
    worker.best.layout.iter().for_each(|&pose| kept[pose as usize] = true);
    let choices = |poses: usize| (poses - worker.problem.camera_count()) as f64;
    let shrinks = choices(kept.iter().filter(|&&kept| kept).count()) < share * choices(kept.len());
    (shrinks && worker.techniques.allow(Technique::Restarts)).then_some(Next::Restart(kept))
}

/// Notes `objective`, and says whether the last `rounds` closed less than `share` of the gap.
fn has_stalled(objectives: &mut Vec<f64>, objective: f64, (rounds, share): (usize, f64), worker: &Worker) -> bool {
    let earlier = objectives.len().checked_sub(rounds).map(|round| objectives[round]);
    objectives.push(objective);
    earlier.is_some_and(|earlier| objective - earlier < share * (worker.best.cutoff() as f64 - earlier).max(1.0))
}
