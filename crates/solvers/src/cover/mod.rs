//! Choose a pose for each camera so that the least weight stays unseen. Knows nothing of grids.
//!
//! There are two searches. `cutting` lists the items of every pose, parts the cameras into components, and proves
//! each by branch and cut: it is at its best where walls keep cameras apart. `priced` takes a whole floor of mounts
//! as it is, and all that `cutting` finds hard. It hands `cutting` what its prices cannot rule out.
//! `stock` leads both where some cameras are owned already.

mod cutting;
mod lp;
mod model;
mod one_word;
mod priced;
mod stock;
#[cfg(test)]
mod tests;

pub use model::{Choice, Figures, Goal, Model, Outcome, Trace};
pub use stock::Stock;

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
    Cutting,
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
    let priced = priced::footprint(extent) / 4 * 5 + (1 << 20);
    if has_optional_cameras { priced } else { priced.min(cutting::footprint(extent)) }
}

/// Solves `model` for `goal`, until it is proven or `control` stops it. The outcome is no worse than `start`.
///
/// The memory limit of `control` is for the search alone, and should be [`least_memory`] or more.
pub fn solve(model: &Model, goal: Goal, start: Option<&Choice>, control: &Control) -> Outcome {
    solve_with(model, goal, start, &Run::new(control, Techniques::ALL))
}

/// The least blind weight for each of `budgets`, which rise.
pub fn trace(model: &Model, budgets: &[u64], control: &Control) -> Trace {
    let run = &Run::new(control, Techniques::ALL);
    if model.stocks.is_empty() { priced::trace(model, budgets, run) } else { stock::trace(model, budgets, run) }
}

fn solve_with(model: &Model, goal: Goal, start: Option<&Choice>, run: &Run) -> Outcome {
    if !model.stocks.is_empty() {
        return stock::solve(model, goal, start, run);
    }
    let only_aims = matches!(goal, Goal::LeastBlind { .. }) && !model.optional.contains(&true);
    if !only_aims || start.is_some() || model.demands.iter().any(|&demand| demand > 1) {
        return priced::solve(model, goal, priced::Start { choice: start, ..Default::default() }, run);
    }
    if let Some(outcome) =
        run.techniques.allow(Technique::OneWord).then(|| one_word::solve(model, run.control)).flatten()
    {
        return outcome;
    }
    match run.techniques.allow(Technique::HeadStart).then(|| cutting::aim(model, run)).flatten() {
        Some((outcome, Some(live))) => {
            let bound = outcome.figures.bound.unwrap_or(0);
            priced::solve(model, goal, priced::Start { choice: Some(&outcome.choice), live: Some(&live), bound }, run)
        }
        Some((outcome, None)) => outcome,
        None => priced::solve(model, goal, priced::Start::default(), run),
    }
}
