//! The incumbent: the best layout known for one problem.

use super::problem::{Cost, ListedProblem};

#[derive(Debug, Clone)]
pub(super) struct Incumbent {
    pub(super) layout: Vec<u32>,
    pub(super) value: Cost,
    /// Layouts of this value or more are of no use, even if none better is known.
    pub(super) ceiling: Cost,
}

impl Incumbent {
    /// `layout` is within the budget.
    pub(super) fn new(problem: &ListedProblem, layout: Vec<u32>, ceiling: Cost) -> Self {
        Self { value: problem.value(&layout).expect("the first layout is within the budget"), layout, ceiling }
    }

    /// What a layout must stay below to be worth finding.
    pub(super) fn cutoff(&self) -> Cost {
        self.value.min(self.ceiling)
    }

    /// Keeps `layout` if it is legal and better.
    pub(super) fn offer(&mut self, problem: &ListedProblem, layout: Vec<u32>) -> bool {
        let better = problem.value(&layout).filter(|&value| value < self.value);
        better.map(|value| (self.value, self.layout) = (value, layout)).is_some()
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        if other.value < self.value {
            self.clone_from(other);
        }
    }
}
