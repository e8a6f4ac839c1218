//! The memory budget.

use super::Control;
use crate::error::{Error, Result};

const DEFAULT_LIMIT: u64 = 4 << 30;

impl Control {
    /// The bytes that a model and its search may take together.
    pub(crate) fn memory_budget(&self) -> u64 {
        self.memory_limit.unwrap_or(DEFAULT_LIMIT)
    }

    /// Refuses a model of about `bytes` that would not fit. `advice` says how to make it smaller.
    pub(crate) fn check_memory(&self, bytes: u64, advice: &str) -> Result<()> {
        if bytes <= self.memory_budget() {
            return Ok(());
        }
        let (needed, limit) = (size(bytes), size(self.memory_budget()));
        Err(Error::limit(format!("the model needs about {needed}, above the memory limit of {limit}"))
            .with_help(format!("{advice}, or raise --memory-limit")))
    }
}

fn size(bytes: u64) -> String {
    let units = [("GiB", 30), ("MiB", 20), ("KiB", 10)];
    match units.into_iter().find(|&(_, shift)| bytes >> shift > 0) {
        Some((unit, shift)) => format!("{:.1} {unit}", bytes as f64 / (1u64 << shift) as f64),
        None => format!("{bytes} bytes"),
    }
}
