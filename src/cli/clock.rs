//! The command's own time, which `--time-limit` counts on.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use floorsight_base::lock;

static STARTED: Mutex<Option<Instant>> = Mutex::new(None);

/// Counts the command's time from now.
pub fn start() {
    *lock(&STARTED) = Some(Instant::now());
}

/// The time that the command has taken so far.
pub fn elapsed() -> Duration {
    lock(&STARTED).map_or(Duration::ZERO, |start| start.elapsed())
}
