//! Runs `verify` on an answer before it is shown: where that is cheap, and always with `--verify`.

use std::time::Duration;

use clap::Args;
use floorsight::{Plan, Result};

use crate::cli::{clock, output};
use crate::verify::cost::{Checkable, check_within};

/// A check is cheap if it takes this long, and this share of the time so far.
const FREE: Duration = Duration::from_millis(1);
const SHARE: f64 = 0.02;

#[derive(Debug, Args)]
pub struct VerifyFlag {
    /// Check the answer by the plain rules even if that takes long; quick checks are always made
    #[arg(long, help_heading = "Output")]
    verify: bool,
}

impl VerifyFlag {
    /// Calls `check` on an `answer` to `plan`, if that is due.
    pub fn run(&self, plan: &Plan, answer: &impl Checkable, check: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.verify && !answer.is_whole(plan) {
            output::warn("--verify cannot check the cameras of a search that was stopped before it had an answer");
        }
        let allowed = if self.verify { Duration::MAX } else { FREE + clock::elapsed().mul_f64(SHARE) };
        check_within(allowed, plan, answer, check)
    }
}
