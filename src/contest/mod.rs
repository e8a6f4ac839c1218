//! The tools around the two contest problems: judging, explaining, generating inputs and stress testing.

pub mod explain;
mod faults;
mod generate;
mod grid;
mod judge;
mod problem;
mod stress;

pub use generate::{Size, generate, suite};
pub use judge::judge;
pub use problem::Problem;
pub use stress::{Stress, Verdict, stress};
