//! How far an answer is proven.

use serde::Serialize;

use crate::error::{Error, Result};

/// How far an answer is proven. "Optimal" holds for these mounts and these settings, and on a grid for its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    pub(crate) fn of(value: u64, lower_bound: u64) -> Result<Self> {
        Self::of_search(Some(value), Some(lower_bound))
    }

    /// The status of a search that may have found no `value`. A missing `lower_bound` proves that there is none.
    ///
    /// A value that its bound rules out shows that the proof is wrong, and is an error.
    pub(crate) fn of_search(value: Option<u64>, lower_bound: Option<u64>) -> Result<Self> {
        match (value, lower_bound) {
            (None, None) => Ok(Self::Infeasible),
            (None, Some(_)) => Ok(Self::Unknown),
            (Some(value), Some(bound)) if bound < value => Ok(Self::Feasible),
            (Some(value), Some(bound)) if bound == value => Ok(Self::Optimal),
            (Some(value), Some(bound)) => Err(Error::bug(format!("the bound {bound} is above the value {value}"))),
            (Some(value), None) => Err(Error::bug(format!("the value {value} was proven impossible"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn a_value_that_its_bound_rules_out_is_an_error_and_no_proof() {
        assert_eq!((Status::of(5, 5), Status::of(5, 4)), (Ok(Status::Optimal), Ok(Status::Feasible)));
        for bound in [Some(6), None] {
            assert_eq!(Status::of_search(Some(5), bound).map_err(|error| error.kind()), Err(ErrorKind::Verification));
        }
    }
}
