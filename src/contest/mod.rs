//! The tools around the two contest problems: judging, explaining, generating inputs and stress testing.

pub mod explain;
#[cfg(feature = "cli")]
mod faults;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod grid;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod problem;
#[cfg(feature = "cli")]
mod stress;

#[cfg(feature = "cli")]
pub use generate::{Size, generate, suite};
#[cfg(feature = "cli")]
pub use judge::judge;
#[cfg(feature = "cli")]
pub use problem::Problem;
#[cfg(feature = "cli")]
pub use stress::{Stress, Verdict, stress};
