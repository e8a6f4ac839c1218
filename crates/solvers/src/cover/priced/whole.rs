//! One tree for the whole floor, on the poses that the prices cannot rule out.
//!
//! If those are many, it first proves a lower limit, which leaves fewer, and starts again with more when that is done.

use std::sync::{Arc, Mutex};

use super::core::Fixed;
use super::line::{Aim, COIN};
use super::pricing::Prices;
use super::tree::{Scratch, Task, Tree};
use super::{Context, lock};
use crate::control::Effort;

/// The poses of the first tree.
const FIRST_POSES: usize = 3000;

#[derive(Default)]
pub(super) struct Whole(Mutex<State>);

#[derive(Default)]
struct State {
    tree: Option<Arc<Tree>>,
    /// The number of trees so far.
    trees: u32,
    /// What they have proven.
    bound: Fixed,
}

impl Whole {
    /// Works until `effort` is over or no node is free. Returns its bound, or `None` if there is no memory to go on.
    pub(super) fn work(
        &self,
        context: &Context,
        prices: &Prices,
        scratch: &mut Scratch,
        effort: &Effort,
    ) -> Option<Fixed> {
        let Context { ledger, goal, .. } = *context;
        let tree = {
            let mut state = lock(&self.0);
            if state.tree.is_none() {
                state.tree = Some(Arc::new(plant(context, prices, &state, effort)?));
                state.trees += 1;
            }
            state.tree.clone()?
        };
        tree.lower_limit(ledger.limit(goal));
        tree.work(scratch, effort);
        // The bound may rest on a layout that another thread has found, so it is read first.
        let bound = tree.bound();
        if let Some(layout) = tree.best() {
            ledger.offer(&layout.iter().map(|&pose| tree.core.origins[pose as usize]).collect::<Vec<_>>());
        }
        ledger.raise(goal, bound);
        let mut state = lock(&self.0);
        state.bound = state.bound.max(bound);
        state.tree.take_if(|current| Arc::ptr_eq(current, &tree) && bound > tree.limit());
        Some(state.bound)
    }
}

fn plant(context: &Context, prices: &Prices, state: &State, effort: &Effort) -> Option<Tree> {
    let Context { chart, ledger, goal, run } = *context;
    let (aim, grain, line) = (ledger.aim(goal), ledger.grain(goal), prices.line);
    let count = run.size(FIRST_POSES, 4).saturating_mul(3usize.saturating_pow(state.trees));
    let room = Fixed::from(prices.room_for(count));
    let affordable = match aim {
        _ if count >= chart.poses.len() => Fixed::MAX,
        Aim::Least { .. } => aim.bound(line) + room,
        Aim::Cheapest { .. } => aim.bound(line) + room * COIN / Fixed::from(line.rate.max(1)),
    };
    let bound = aim.bound(line).max(state.bound).max(0);
    let limit = ledger.round_down(goal, affordable).max(ledger.round_up(goal, bound)).min(ledger.limit(goal));
    let poses: Vec<u32> = prices.within(aim.room(line, limit).max(0)).collect();
    let bytes = run.control.memory_budget() / 3;
    let max_bytes = bytes.checked_sub(poses.len() as u64 * chart.pose_bytes())?.min(run.size(400 << 20, 2000));
    let core = chart.core(poses, None);
    effort.spend(10 * (chart.poses.len() + core.runs.size()));
    let root = prices.root(&core, aim.bound(line));
    Some(Tree::new(
        core,
        root,
        limit,
        Task { aim, grain, scale: prices.scale, trials: 8, max_bytes, techniques: run.techniques },
    ))
}
