//! Choose a pose for each camera so that the least weight stays unseen. Knows nothing of grids.
//!
//! `split` reduces a model and parts it into components. Each `part` gets a layout from
//! `local_search` and a bound from its `relaxation`, tightened by cuts, and then either restarts
//! without the poses that the bound rules out, or goes to a branch-and-cut `tree`.

mod best;
mod bound;
mod branching;
mod compact;
mod components;
mod cut;
mod dominance;
mod effort;
mod fewest_cameras;
mod first_order;
mod greedy;
mod least_blind;
mod local_search;
#[cfg(feature = "cli")]
mod lp;
mod model;
mod node;
mod one_word;
mod part;
mod problem;
mod relaxation;
mod root;
mod simplex;
mod split;
#[cfg(test)]
mod tests;
mod tree;
mod zero_half;

pub(crate) use model::{Choice, Goal, Model, Outcome};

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

/// Solves `model` for `goal`, until it is proven or `control` stops it.
pub(crate) fn solve(model: &Model, goal: Goal, control: &Control) -> Outcome {
    solve_with(model, goal, Techniques::ALL, control)
}

fn solve_with(model: &Model, goal: Goal, techniques: Techniques, control: &Control) -> Outcome {
    let run = Run { control, techniques, spare_threads: true };
    match goal {
        Goal::LeastBlind { budget } => {
            let tiny = techniques.allow(Technique::OneWord).then(|| one_word::solve(model, control)).flatten();
            tiny.unwrap_or_else(|| least_blind::solve(model, budget, &run))
        }
        Goal::FewestCameras { max_blind } => fewest_cameras::solve(model, max_blind, &run),
    }
}
