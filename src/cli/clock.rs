//! The command's own time, which `--time-limit` counts on.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

static STARTED: Mutex<Option<Instant>> = Mutex::new(None);

/// Counts the command's time from now.
pub fn start() {
    *STARTED.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
}

/// The time that the command has taken so far.
pub fn elapsed() -> Duration {
    STARTED.lock().unwrap_or_else(PoisonError::into_inner).map_or(Duration::ZERO, |start| start.elapsed())
}
