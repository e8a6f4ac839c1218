//! The Lagrangian search: give each item a multiplier, and let the reduced costs say which poses matter.
//!
//! `column_generation` finds the multipliers for the whole incidence `matrix`, and with them a `line` that bounds every
//! budget. The few poses with small reduced costs form a `core`, on which `annealing` finds layouts. Three jobs then
//! raise the bound, with the time that `schedule` gives them: the `global_tree`, the trees of `regions`, and the
//! `cut_search`. All of them report to the `incumbents`.

mod annealing;
mod ascent;
mod audit;
mod board;
mod clusters;
mod column_generation;
mod core;
mod cut_search;
mod dominance;
mod global_tree;
mod greedy;
mod grouping;
mod incumbents;
mod knapsack;
mod line;
mod matrix;
mod node;
mod price_sums;
mod regions;
mod rounding;
mod runs;
mod schedule;
mod session;
mod shares;
#[cfg(test)]
mod tests;
mod tiles;
mod tree;

use std::sync::Arc;

use floorsight_base::{Instant, lock};

use self::incumbents::Incumbents;
use self::matrix::Matrix;
use super::{Choice, Curve, Extent, Figures, Goal, Model, Outcome, Run, Technique};
use crate::control::Control;
use crate::control::reserves::OVERTIME;

/// The work that a point of a curve gets at its first turn, after its multipliers. Each turn has four times the last.
const FIRST_TURN: u64 = 1 << 25;

/// What is known before the search.
#[derive(Default, Clone, Copy)]
pub(super) struct Start<'a> {
    pub(super) choice: Option<&'a Choice>,
    /// Some optimum has only these poses, and so has `choice`.
    pub(super) live: Option<&'a [bool]>,
    pub(super) bound: u64,
}

/// What every job works on.
#[derive(Clone, Copy)]
struct Context<'a> {
    matrix: &'a Matrix<'a>,
    incumbents: &'a Incumbents<'a>,
    /// Which of the objectives of `incumbents`.
    goal: usize,
    run: &'a Run<'a>,
}

/// The bytes of the matrix, the multipliers and one thread's buffers, if each entry is a run of its own. Cores and
/// trees take what is left.
pub(super) fn footprint(extent: Extent) -> u64 {
    8 * extent.entries + 120 * extent.poses + 300 * extent.items
}

/// The limits of `run`, with the memory that is left beside the matrix of `model`.
fn beside_matrix(model: &Model, run: &Run) -> Control {
    run.control.clone().memory_limit(run.control.memory_budget().saturating_sub(footprint(model.extent())))
}

pub(super) fn solve(model: &Model, goal: Goal, start: Start, run: &Run) -> Outcome {
    let run = &Run { control: &beside_matrix(model, run), ..*run };
    let began = Instant::now();
    let matrix = Matrix::new(model, &dominance::live_poses(model, start, run), run.control);
    let incumbents = Incumbents::new(&matrix, &[goal], start.bound, run.control);
    let context = Context { matrix: &matrix, incumbents: &incumbents, goal: 0, run };
    let duals = begin(context, start.choice, began);
    session::search(context, duals, u64::MAX);
    Outcome { figures: incumbents.figures(0), choice: matrix.choice(&incumbents.layout(0)) }
}

/// Searches the last budget first, and then whichever has had the fewest turns and has the widest gap. All share
/// their layouts and their lines, and each starts from the multipliers of the one before.
pub(super) fn curve(model: &Model, budgets: &[u64], run: &Run) -> Curve {
    let run = &Run { control: &beside_matrix(model, run), ..*run };
    let (began, last) = (Instant::now(), budgets.len() - 1);
    let matrix = Matrix::new(model, &dominance::live_poses(model, Start::default(), run), run.control);
    let goals: Vec<Goal> = budgets.iter().map(|&budget| Goal::LeastBlind { budget }).collect();
    let incumbents = Incumbents::new(&matrix, &goals, 0, run.control);
    let context = Context { matrix: &matrix, incumbents: &incumbents, goal: last, run };
    let first = Run { control: &run.control.share_of_time(if last == 0 { 1.0 } else { 0.25 }), ..*run };
    let mut duals = session::search(Context { run: &first, ..context }, begin(context, None, began), u64::MAX);
    let (mut turns, mut goal) = (vec![0; budgets.len()], last);
    turns[last] = 1;
    loop {
        incumbents.offer_each_prefix(&greedy::by_use(&matrix, &incumbents.layout(goal)));
        let gap = |Figures { value, bound }| value.unwrap_or(u64::MAX) - bound.unwrap_or(0);
        let open = (0..=last).map(|goal| (goal, incumbents.figures(goal))).filter(|(_, figures)| figures.are_open());
        let next = open.max_by_key(|&(goal, figures)| (std::cmp::Reverse(turns[goal]), gap(figures)));
        let Some((next, _)) = next.filter(|_| !run.control.should_stop() && turns[goal] < 20) else { break };
        goal = next;
        duals = session::search(Context { goal, ..context }, duals, run.size(FIRST_TURN, 1000) << (2 * turns[goal]));
        turns[goal] += 1;
    }
    let added = |goal| incumbents.layout(goal).iter().filter(|&&pose| matrix.poses[pose as usize].optional).count();
    let (figures, added) = (0..=last).map(|goal| (incumbents.figures(goal), added(goal))).unzip();
    Curve { figures, added, choice: matrix.choice(&incumbents.layout(last)) }
}

/// Finds the first layouts and lines, even if the run is stopped. `began` is when the matrix was begun.
fn begin(
    Context { matrix, incumbents, goal, run }: Context,
    start: Option<&Choice>,
    began: Instant,
) -> Arc<column_generation::Duals> {
    let is_mandatory = |pose: &u32| !matrix.poses[*pose as usize].optional;
    incumbents
        .offer(&matrix.cameras.iter().map(|camera| camera.poses.start as u32).filter(is_mandatory).collect::<Vec<_>>());
    start.into_iter().for_each(|choice| incumbents.offer_each_prefix(&greedy::by_use(matrix, &matrix.layout(choice))));
    if run.techniques.allow(Technique::Greedy) {
        let control = run.control.overtime(OVERTIME + began.elapsed());
        incumbents.offer_each_prefix(&greedy::choose(matrix, incumbents.objective(goal), &control));
    }
    Arc::new(column_generation::first_duals(matrix, incumbents, goal, run.control))
}
