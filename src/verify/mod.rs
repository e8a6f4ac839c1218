//! Recomputes an answer from its witness, by the plainest reading of the rules and with none of the solvers' code.
//!
//! Each function takes what the question took, and its answer. Passing shows that the answer is attained and is
//! reported truly. That no answer is better is the solver's claim, and is checked only for `sneak` on a grid.
//!
//! In a building the witness is each camera's polygon, which is tried at sample points.
//!
//! ```
//! use floorsight::{AimOptions, Control, ReadOptions};
//!
//! let plan = floorsight::read(b"1 4\n0 1 0 0\n", &ReadOptions::new())?.plans.remove(0);
//! let mut answer = floorsight::aim(&plan, &AimOptions::new(), &Control::new())?;
//! floorsight::verify::aim(&plan, &AimOptions::new(), &answer)?;
//! answer.value = Some(0);
//! assert!(floorsight::verify::aim(&plan, &AimOptions::new(), &answer).is_err());
//! # Ok::<(), floorsight::Error>(())
//! ```

mod building;
mod cameras;
pub(crate) mod cost;
mod coverage;
mod escape;
mod guard;
mod layout;
mod path;
mod report;
pub(crate) mod sight;
mod sneak;
mod walker;

use std::fmt::Debug;

pub use cameras::{aim, place};
pub use escape::escape;
pub use guard::guard;
pub use report::report;
pub use sneak::sneak;

use crate::analysis::{CameraAnswer, Status};
use crate::error::{Error, ErrorKind, Result};

/// Whether `answer` has a witness. It has none if its search was stopped before it had found a layout that meets the
/// requirements, or had counted every camera's view. An answer about a building always has one.
pub fn can_check(answer: &CameraAnswer) -> bool {
    answer.coverage.survey.is_some() || answer.status != Status::Unknown && !answer.coverage.floor.partial
}

/// Fails with `complaint` unless the condition `holds`.
fn require(holds: bool, complaint: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::Verification, complaint())) }
}

/// Fails unless what the answer gives for `what` is what its witness is worth.
fn require_equal<T: PartialEq + Debug>(what: &str, given: T, recomputed: T) -> Result<()> {
    require(given == recomputed, || format!("the answer gives {given:?} for {what}, but its witness {recomputed:?}"))
}
