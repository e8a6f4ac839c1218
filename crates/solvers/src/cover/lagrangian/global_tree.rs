//! One branch-and-bound tree for the whole floor, on the poses that reduced costs cannot rule out.
//!
//! If those are many, it first proves a lower limit, which leaves fewer, and starts again with more when that is done.

use std::sync::{Arc, Mutex};

use super::column_generation::Duals;
use super::core::Fixed;
use super::line::{Objective, PRICE_UNIT};
use super::tree::{Scratch, Task, Tree};
use super::{Context, lock};
use crate::control::Effort;

/// The poses of the first tree.
const FIRST_POSES: usize = 3000;

#[derive(Default)]
pub(super) struct GlobalTree(Mutex<State>);

#[derive(Default)]
struct State {
    tree: Option<Arc<Tree>>,
    /// The number of trees so far.
    trees: u32,
    /// What they have proven.
    bound: Fixed,
}

impl GlobalTree {
    /// Works until `effort` is over or no node is free. Returns its bound, or `None` if there is no memory to go on.
    pub(super) fn work(
        &self,
        context: &Context,
        duals: &Duals,
        scratch: &mut Scratch,
        effort: &Effort,
    ) -> Option<Fixed> {
        let Context { incumbents, goal, .. } = *context;
        let tree = {
            let mut state = lock(&self.0);
            if state.tree.is_none() {
                state.tree = Some(Arc::new(next_tree(context, duals, &state, effort)?));
                state.trees += 1;
            }
            state.tree.clone()?
        };
        tree.lower_limit(incumbents.limit(goal));
        tree.work(scratch, effort);
        // The bound may rest on a layout that another thread has found, so it is read first.
        let bound = tree.bound();
        if let Some(layout) = tree.best() {
            incumbents.offer(&layout.iter().map(|&pose| tree.core.origins[pose as usize]).collect::<Vec<_>>());
        }
        incumbents.raise(goal, bound);
        let mut state = lock(&self.0);
        state.bound = state.bound.max(bound);
        state.tree.take_if(|current| Arc::ptr_eq(current, &tree) && bound > tree.limit());
        Some(state.bound)
    }
}

fn next_tree(context: &Context, duals: &Duals, state: &State, effort: &Effort) -> Option<Tree> {
    let Context { matrix, incumbents, goal, run } = *context;
    let (objective, granularity, line) = (incumbents.objective(goal), incumbents.granularity(goal), duals.line);
    let count = run.size(FIRST_POSES, 4).saturating_mul(3usize.saturating_pow(state.trees));
    let slack = Fixed::from(duals.slack_for(count));
    let affordable = match objective {
        _ if count >= matrix.poses.len() => Fixed::MAX,
        Objective::LeastLoss { .. } => objective.bound(line) + slack,
        Objective::Cheapest { .. } => objective.bound(line) + slack * PRICE_UNIT / Fixed::from(line.rate.max(1)),
    };
    let bound = objective.bound(line).max(state.bound).max(0);
    let limit =
        incumbents.round_down(goal, affordable).max(incumbents.round_up(goal, bound)).min(incumbents.limit(goal));
    let poses: Vec<u32> = duals.within(objective.slack(line, limit).max(0)).collect();
    let bytes = run.control.memory_budget() / 3;
    let max_bytes = bytes.checked_sub(poses.len() as u64 * matrix.pose_bytes())?.min(run.size(400 << 20, 2000));
    let core = matrix.core(poses, None);
    effort.spend(10 * (matrix.poses.len() + core.runs.size()));
    let root = duals.root(&core, objective.bound(line));
    Some(Tree::new(
        core,
        root,
        limit,
        Task { objective, granularity, scale: duals.scale, trials: 8, max_bytes, techniques: run.techniques },
    ))
}
