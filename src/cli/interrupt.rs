//! Ctrl-C, and on Unix SIGTERM and SIGHUP too. The first asks a search for its best answer; a second ends the process.
//!
//! Until [`watch`] is called, the first ends the process. So a command calls it once it has read its input, when there
//! can be an answer worth keeping. None of them ends the process within [`unbroken`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

pub const EXIT_CODE: u8 = 130;

/// Wrappers such as `timeout` and `cargo run` can deliver one Ctrl-C twice within this time.
const ECHO: Duration = Duration::from_millis(100);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static WATCHED: AtomicBool = AtomicBool::new(false);

/// Held while the process must not end. Its first use starts the listening.
static BUSY: LazyLock<Mutex<()>> = LazyLock::new(|| {
    let mut first = None;
    listen(move || {
        INTERRUPTED.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO || !WATCHED.load(Relaxed) {
            unbroken(|| std::process::exit(EXIT_CODE.into()))
        }
    });
    Mutex::new(())
});

/// From now on, Ctrl-C sets the flag that this returns, and makes the exit code 130.
pub fn watch() -> Arc<AtomicBool> {
    WATCHED.store(true, Relaxed);
    LazyLock::force(&BUSY);
    Arc::clone(&INTERRUPTED)
}

/// Runs a short `job` that would leave something behind if the process ended within it.
pub fn unbroken<T>(job: impl FnOnce() -> T) -> T {
    let _held = BUSY.lock();
    job()
}

pub fn happened() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Calls `hear` on each signal. If the system refuses that, they still end the process.
#[cfg(unix)]
fn listen(mut hear: impl FnMut() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // Under `nohup` a hangup stays ignored.
    let signals = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| signal != SIGHUP || !is_ignored(signal));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(signals) {
        _ = std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| hear()));
    }
}

#[cfg(not(unix))]
fn listen(hear: impl FnMut() + Send + 'static) {
    _ = ctrlc::set_handler(hear);
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call reads what a signal does without changing it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
