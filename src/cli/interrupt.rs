//! Ctrl-C. The first asks a search for its best answer; a second ends the process at once.
//!
//! Until [`watch`] is called, Ctrl-C has the system's own effect and ends the process. So a
//! command calls it once it has read its input, when there can be an answer worth keeping.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

pub const EXIT_CODE: u8 = 130;

/// Wrappers such as `timeout` and `cargo run` can deliver one Ctrl-C twice within this time.
const ECHO: Duration = Duration::from_millis(100);

static INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on, Ctrl-C sets the flag that this returns, and makes the exit code 130.
pub fn watch() -> Arc<AtomicBool> {
    Arc::clone(INTERRUPTED.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let interrupted = Arc::clone(&flag);
        let mut first = None;
        // If the system refuses the handler, Ctrl-C still ends the process.
        _ = ctrlc::set_handler(move || {
            interrupted.store(true, Relaxed);
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(EXIT_CODE.into());
            }
        });
        flag
    }))
}

/// Like [`watch`], and a request to terminate counts too, for a command that must first end other processes.
pub fn watch_with_termination() -> Arc<AtomicBool> {
    let flag = watch();
    // Windows has no such request.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::clone(&flag));
    flag
}

pub fn happened() -> bool {
    INTERRUPTED.get().is_some_and(|flag| flag.load(Relaxed))
}
