//! Choose a pose for each camera so that the least weight stays unseen. Knows nothing of grids.
//!
//! `docs/camera-solver.md` states the integer program, and defines the words that are used here.
//!
//! There are two searches. `branch_and_cut` lists the items of every pose, splits the cameras into components, and
//! proves each one. It is at its best where walls keep cameras apart. `lagrangian` takes a whole floor of mounts as it
//! is, and all that `branch_and_cut` finds hard, and hands back the poses that its reduced costs cannot rule out.
//! `movable` leads both where some cameras are owned already.

mod branch_and_cut;
mod lagrangian;
mod lp;
mod model;
mod movable;
mod one_word;
mod open_nodes;
#[cfg(test)]
mod tests;

pub use model::{Choice, Curve, Figures, Goal, Model, Outcome};
pub use movable::Supply;

use crate::control::{Control, Techniques};

/// What the solver can do without. None changes the value of a finished search.
#[derive(Clone, Copy)]
enum Technique {
    Greedy,
    Dominance,
    Components,
    LocalSearch,
    FirstOrder,
    Simplex,
    Rounding,
    ReducedCosts,
    Cuts,
    Restarts,
    StrongBranching,
    OneWord,
    HeadStart,
    BranchAndCut,
    Annealing,
    Regions,
    Clusters,
    /// Without it, cores, slices and trees are tiny, so that a tiny model goes the way of a whole floor.
    FullSize,
}

impl From<Technique> for u8 {
    fn from(technique: Technique) -> Self {
        technique as Self
    }
}

/// What holds for a whole search.
#[derive(Clone, Copy)]
struct Run<'a> {
    control: &'a Control,
    techniques: Techniques,
    /// Whether the part at hand is the only open one, and so may take all threads.
    spare_threads: bool,
}

impl<'a> Run<'a> {
    fn new(control: &'a Control, techniques: Techniques) -> Self {
        Self { control, techniques, spare_threads: true }
    }

    /// The size that suits a real floor, or else the `tiny` one.
    fn size<T>(&self, full: T, tiny: T) -> T {
        if self.techniques.allow(Technique::FullSize) { full } else { tiny }
    }
}

/// The size of a model, or figures that it does not pass.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub items: u64,
    /// The sectors, and the items in them.
    pub entries: u64,
    pub poses: u64,
    /// The items of all poses.
    pub listed: u64,
}

/// The bytes that a search needs to be of use. It grows with each figure of `extent`.
pub fn least_memory(extent: Extent, has_optional_cameras: bool) -> u64 {
    let lagrangian = lagrangian::footprint(extent) / 4 * 5 + (1 << 20);
    if has_optional_cameras { lagrangian } else { lagrangian.min(branch_and_cut::footprint(extent)) }
}

/// Solves `model` for `goal`, until it is proven or `control` stops it. The outcome is no worse than `start`.
///
/// The memory limit of `control` is for the search alone, and should be [`least_memory`] or more.
pub fn solve(model: &Model, goal: Goal, start: Option<&Choice>, control: &Control) -> Outcome {
    solve_with(model, goal, start, &Run::new(control, Techniques::ALL))
}

/// The least blind weight for each of `budgets`, which rise.
pub fn curve(model: &Model, budgets: &[u64], control: &Control) -> Curve {
    let run = &Run::new(control, Techniques::ALL);
    if model.supplies.is_empty() { lagrangian::curve(model, budgets, run) } else { movable::curve(model, budgets, run) }
}

fn solve_with(model: &Model, goal: Goal, start: Option<&Choice>, run: &Run) -> Outcome {
    if !model.supplies.is_empty() {
        return movable::solve(model, goal, start, run);
    }
    let only_aims = matches!(goal, Goal::LeastBlind { .. }) && !model.optional.contains(&true);
    if !only_aims || start.is_some() || model.demands.iter().any(|&demand| demand > 1) {
        return lagrangian::solve(model, goal, lagrangian::Start { choice: start, ..Default::default() }, run);
    }
    if let Some(outcome) =
        run.techniques.allow(Technique::OneWord).then(|| one_word::solve(model, run.control)).flatten()
    {
        return outcome;
    }
    match run.techniques.allow(Technique::HeadStart).then(|| branch_and_cut::aim(model, run)).flatten() {
        Some((outcome, Some(live))) => {
            let bound = outcome.figures.bound.unwrap_or(0);
            lagrangian::solve(
                model,
                goal,
                lagrangian::Start { choice: Some(&outcome.choice), live: Some(&live), bound },
                run,
            )
        }
        Some((outcome, None)) => outcome,
        None => lagrangian::solve(model, goal, lagrangian::Start::default(), run),
    }
}
