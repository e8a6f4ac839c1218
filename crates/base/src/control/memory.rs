//! The memory budget.

use super::Control;
use crate::error::{Error, Result};
use crate::message::Hint;

const DEFAULT_LIMIT: u64 = 4 << 30;

impl<Layout> Control<Layout> {
    /// The bytes that a model and its search may take together.
    #[doc(hidden)]
    pub fn memory_budget(&self) -> u64 {
        self.memory_limit.unwrap_or(DEFAULT_LIMIT)
    }

    /// Refuses a model of about `bytes` that would not fit. `advice` says how to make it smaller.
    #[doc(hidden)]
    pub fn check_memory(&self, bytes: u64, advice: &str) -> Result<()> {
        if bytes <= self.memory_budget() {
            return Ok(());
        }
        Err(self.out_of_memory(bytes, advice))
    }

    /// The refusal of a model of about `bytes`. The size that it names is rounded up, so that it does as a limit.
    #[doc(hidden)]
    pub fn out_of_memory(&self, bytes: u64, advice: &str) -> Error {
        let (needed, limit) = (size(bytes, f64::ceil), size(self.memory_budget(), f64::round));
        Error::limit(format!("the model needs about {needed}, above the memory limit of {limit}"))
            .with_help(format!("{advice}, or raise {}", Hint::MemoryLimit.named()))
    }
}

fn size(bytes: u64, round: fn(f64) -> f64) -> String {
    let units = [("GiB", 30), ("MiB", 20), ("KiB", 10)];
    match units.into_iter().find(|&(_, shift)| bytes >> shift > 0) {
        Some((unit, shift)) => {
            format!("{:.1} {unit}", round(10.0 * (bytes + 1) as f64 / (1u64 << shift) as f64) / 10.0)
        }
        None => format!("{bytes} bytes"),
    }
}
