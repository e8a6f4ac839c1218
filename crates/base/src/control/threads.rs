//! Hands jobs to the pool of threads. Nothing here is generic, so the pool's code is compiled once for all callers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::heartbeat::Heartbeat;

/// Gives a flag a value if a panic passes.
struct OnPanic<'a>(&'a AtomicBool, bool);

impl Drop for OnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(self.1, Relaxed);
        }
    }
}

/// Runs `job` on each number below `count`. If one panics, `is_failing` is set until the others have ended.
pub(super) fn spread(
    pool: &rayon::ThreadPool,
    heartbeat: Option<&Heartbeat>,
    is_failing: &AtomicBool,
    count: usize,
    job: &(dyn Fn(usize) + Sync),
) {
    let _ended = OnPanic(is_failing, false);
    let all = || {
        (0..count).into_par_iter().with_max_len(1).for_each(|place| {
            let _failed = OnPanic(is_failing, true);
            job(place);
        });
    };
    match heartbeat.filter(|heartbeat| heartbeat.is_here()) {
        Some(heartbeat) => heartbeat.beat_during(pool, all),
        None => pool.install(all),
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use crate::control::Control;

    #[test]
    fn a_job_that_panics_stops_those_that_wait_for_it() {
        let control = <Control>::new().threads(2);
        let wait = || while !control.should_stop() {};
        assert!(catch_unwind(AssertUnwindSafe(|| control.join(true, wait, || panic!("a bug")))).is_err());
        assert!(!control.should_stop());
    }
}
