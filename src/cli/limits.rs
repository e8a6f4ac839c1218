//! The flags that bound a search.

use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use clap::Args;
use floorsight::Control;
use floorsight_base::lock;

use crate::cli::failure::{Failure, Result};
use crate::cli::{clock, interrupt, progress, values};

/// Reading may take this long under any limit, so that a tiny limit still stops the search and not the reading.
const LEAST_FOR_READING: Duration = Duration::from_secs(1);

/// That of a main thread.
const STACK_BYTES: usize = 8 << 20;

static RESERVED: Mutex<Duration> = Mutex::new(Duration::ZERO);

/// Keeps `time` back from the searches for the work after them, but never more than half of what is left.
pub fn reserve(time: Duration) {
    *lock(&RESERVED) = time;
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Wall time for the whole command; the best answer by then comes with a proven bound
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    time_limit: Duration,

    #[command(flatten)]
    resources: Resources,

    /// Check the answer by the plain rules even if that takes long; quick checks are always made
    #[arg(long, help_heading = "Output")]
    pub verify: bool,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct Resources {
    /// Threads to search on; with 1, the witness repeats unless the time limit cuts a step short [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::positive_count, allow_negative_numbers = true)]
    threads: Option<usize>,

    /// Memory for the model and its search, such as 512MiB
    #[arg(long, value_name = "SIZE", default_value = "4GiB", value_parser = values::size)]
    memory_limit: u64,
}

impl Resources {
    /// These limits, with none on time.
    pub fn control(&self) -> Control {
        Control::new().threads(self.threads.unwrap_or(0)).memory_limit(self.memory_limit)
    }
}

impl Limits {
    /// What `read` gives, unless the time runs out first. It is then left behind on its thread, since most readers are
    /// other people's and cannot be stopped.
    pub fn reading<T: Send + 'static>(&self, read: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let (sender, receiver) = channel();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || _ = sender.send(read()));
        let thread = thread.map_err(|error| Failure::io("start reading", &error))?;
        match receiver.recv_timeout(self.time_limit.saturating_sub(clock::elapsed()).max(LEAST_FOR_READING)) {
            Ok(result) => result,
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(thread.join().err().unwrap_or_else(|| Box::new(())))
            }
            Err(RecvTimeoutError::Timeout) => Err(Failure::new("the time limit ran out while the map was being read")
                .with_help(
                    "raise --time-limit, or save the map once with `floorsight import` and ask about that plan",
                )),
        }
    }

    /// The limits for a step that may take `share` of the time that is left.
    pub fn control(&self, share: f64) -> Control {
        let left = self.time_limit.saturating_sub(clock::elapsed());
        let left = left - lock(&RESERVED).min(left / 2);
        self.resources.control().time_limit(left.mul_f64(share))
    }

    /// Runs `search` within the limits and `share` of the time that is left. Ctrl-C stops it. On a
    /// terminal a progress line shows its value, which `quantity` names, as in "door cost".
    pub fn run<T>(&self, quantity: &'static str, share: f64, search: impl FnOnce(&Control) -> T) -> T {
        progress::watch_search(quantity, self.control(share).interrupt(interrupt::watch()), search)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_that_never_ends_is_given_up() {
        let resources = Resources { threads: None, memory_limit: 0 };
        let (limits, (_sender, never)) =
            (Limits { time_limit: Duration::ZERO, resources, verify: false }, channel::<()>());
        let failure = limits.reading(move || Ok(never.recv())).unwrap_err();
        assert!(failure.message().contains("the time limit ran out"));
        assert_eq!(Limits { time_limit: Duration::MAX, ..limits }.reading(|| Ok(7)).unwrap(), 7);
    }
}
