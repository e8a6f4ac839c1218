//! Branch and cut on the poses that reduced costs cannot rule out, where those are few enough to list item by item.
//!
//! Cuts close what a tree alone cannot: the many small, equal gaps of a coarse and regular floor. For the cheapest
//! layout it takes one budget after another, from the least that is not ruled out.

use super::Context;
use super::column_generation::Duals;
use super::core::Fixed;
use super::line::{Objective, PRICE_UNIT};
use crate::control::Effort;
use crate::control::footprints::LISTED_ENTRY_BYTES;
use crate::cover::branch_and_cut::{Cost, Decomposition, ListedProblem};

/// With more entries than this, a step of the simplex is too slow to be of use.
const MOST_ENTRIES: u64 = 3 << 19;
/// The mean entries of a pose on a coarse floor.
const COARSE: u64 = 80;
const NONE: u32 = u32::MAX;

/// A search for layouts within one budget that lose less than a ceiling.
pub(super) struct CutSearch {
    decomposition: Decomposition,
    /// The matrix's number of each pose of the problem, or `NONE` for leaving a camera unused.
    origins: Vec<u32>,
    entries: u64,
    budget: u64,
    ceiling: Cost,
}

impl CutSearch {
    /// Whether `branch_and_cut` can take the poses and the items of the matrix, whatever their number.
    pub(super) fn suits(context: &Context) -> bool {
        let matrix = context.matrix;
        matrix.items.demands.iter().all(|&demand| demand == 1)
            && matrix.poses.iter().all(|pose| pose.price == u32::from(pose.optional))
    }

    /// `None` if too many poses are left, or the run is stopped.
    pub(super) fn new(context: &Context, duals: &Duals, effort: &Effort) -> Option<Self> {
        let Context { matrix, incumbents, goal, run } = *context;
        let limit = incumbents.limit(goal);
        let (budget, max_loss) = match incumbents.objective(goal) {
            Objective::LeastLoss { budget } => (budget, limit),
            Objective::Cheapest { max_loss } => {
                (u64::try_from((incumbents.bound(goal) + PRICE_UNIT - 1) / PRICE_UNIT).ok()?, max_loss)
            }
        };
        let (_, start) = incumbents.best_within(budget);
        let mut poses: Vec<u32> = duals.within(Objective::LeastLoss { budget }.slack(duals.line, max_loss)).collect();
        poses.extend(&start);
        poses.sort_unstable();
        poses.dedup();
        let memory = run.control.memory_budget() / 3;
        let most = MOST_ENTRIES.min(memory / LISTED_ENTRY_BYTES);
        let items_of = |pose: u32| matrix.runs_of(pose).flat_map(|&[first, end]| first..end);
        let size = |pose: u32| matrix.runs_of(pose).map(|&[first, end]| u64::from(end - first)).sum::<u64>();
        effort.spend(4 * matrix.poses.len());
        let entries = poses.iter().try_fold(0, |sum, &pose| Some(sum + 4 + size(pose)).filter(|&sum| sum <= most))?;

        let mut problem = ListedProblem::new(
            matrix.items.weights.iter().map(|&weight| Cost::from(weight) / matrix.unit as Cost).collect(),
        );
        let in_weights = |multiplier: u64| multiplier as f64 / matrix.unit as f64;
        problem.hints = Some((duals.rounded.iter().copied().map(in_weights).collect(), in_weights(duals.line.rate)));
        let (mut origins, mut layout) = (Vec::new(), Vec::new());
        let start: rustc_hash::FxHashSet<u32> = start.into_iter().collect();
        for own in
            poses.chunk_by(|&one, &other| matrix.poses[one as usize].camera == matrix.poses[other as usize].camera)
        {
            let optional = matrix.poses[own[0] as usize].optional;
            layout.push((origins.len() + own.iter().position(|pose| start.contains(pose)).unwrap_or(own.len())) as u32);
            own.iter().for_each(|&pose| problem.add_pose(0, items_of(pose)));
            origins.extend(own);
            if optional {
                problem.add_pose(0, []);
                origins.push(NONE);
            }
            problem.end_camera(optional);
        }
        problem.set_budget(budget as usize);
        let ceiling = Cost::try_from(max_loss / matrix.unit + 1).ok()?;
        let spare = usize::try_from(memory - 32 * entries).unwrap_or(usize::MAX);
        let decomposition = Decomposition::new(&problem, |_| true, layout, (ceiling, spare), run)?;
        effort.spend(30 * entries as usize);
        Some(Self { decomposition, origins, entries, budget, ceiling })
    }

    /// Whether the poses are so small that the simplex will most likely do best.
    pub(super) fn is_coarse(&self) -> bool {
        self.entries <= COARSE * self.origins.iter().filter(|&&pose| pose != NONE).count() as u64
    }

    /// Does what `effort` allows. Returns how far it has come, as a value, and whether to start afresh.
    pub(super) fn work(&mut self, context: &Context, duals: &Duals, effort: &Effort) -> (Fixed, bool) {
        let Context { matrix, incumbents, goal, run } = *context;
        if let (Objective::LeastLoss { .. }, Ok(ceiling)) =
            (incumbents.objective(goal), Cost::try_from(incumbents.limit(goal) / matrix.unit + 1))
        {
            self.ceiling = self.ceiling.min(ceiling);
            self.decomposition.lower_ceiling(self.ceiling);
        }
        let (before, work) = (self.decomposition.value(), effort.left().max(1));
        // A unit of the simplex takes about twice as long as one here.
        self.decomposition.advance(work / 2 / self.decomposition.open_count().max(1) as u64 + work / 16 + 1, run);
        effort.spend(work as usize);
        if self.decomposition.value() < before {
            let poses = self.decomposition.layout().into_iter().map(|pose| self.origins[pose as usize]);
            incumbents.offer(&poses.filter(|&pose| pose != NONE).collect::<Vec<_>>());
        }
        // The poses that were left out are in no layout below the ceiling.
        let least_loss = self.decomposition.bound().min(self.ceiling) as Fixed * matrix.unit;
        match incumbents.objective(goal) {
            Objective::LeastLoss { .. } => {
                incumbents.raise(goal, least_loss);
                (least_loss, false)
            }
            Objective::Cheapest { max_loss } => {
                let spent = Fixed::from(self.budget) * PRICE_UNIT;
                if least_loss > max_loss {
                    incumbents.raise(goal, spent + 1);
                }
                let short = (max_loss - least_loss).max(0) * PRICE_UNIT / Fixed::from(duals.line.rate.max(1));
                (spent - short, incumbents.bound(goal) > spent)
            }
        }
    }
}
