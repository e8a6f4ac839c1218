//! How far an answer is proven.

use serde::Serialize;

/// How far an answer is proven. "Optimal" holds for this grid, these mounts and these headings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The value equals the proven lower bound.
    Optimal,
    /// Stopped early: the value is attained, and the lower bound is proven and below it.
    Feasible,
    /// The requirements are proven impossible to meet.
    Infeasible,
    /// Stopped before any answer that meets the requirements was found.
    Unknown,
}

impl Status {
    /// The status of an attained `value` beside a proven `lower_bound`.
    pub(crate) fn of(value: u64, lower_bound: u64) -> Self {
        if lower_bound >= value { Self::Optimal } else { Self::Feasible }
    }

    /// The status of a search that may have found no `value`. A missing `lower_bound` proves that there is none.
    pub(crate) fn of_search(value: Option<u64>, lower_bound: Option<u64>) -> Self {
        match (value, lower_bound) {
            (_, None) => Self::Infeasible,
            (None, Some(_)) => Self::Unknown,
            (Some(value), Some(lower_bound)) => Self::of(value, lower_bound),
        }
    }
}
