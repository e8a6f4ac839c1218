//! Lends the thread that waits for a search back to its owner, a few times a second.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::{self, ThreadId};
use std::time::Duration;

use super::Control;
use crate::Instant;

const INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Heartbeat {
    listener: Box<dyn Fn() + Send + Sync>,
    owner: ThreadId,
    started: Instant,
    /// When the next call is due, in microseconds from `started`.
    due: AtomicU64,
}

impl Heartbeat {
    pub(super) fn is_here(&self) -> bool {
        thread::current().id() == self.owner
    }

    /// Calls the listener if that is due at `now` and this is its thread.
    pub(super) fn beat(&self, now: Instant) {
        let since_start = |time: Instant| time.saturating_duration_since(self.started).as_micros() as u64;
        if since_start(now) >= self.due.load(Relaxed) && self.is_here() {
            super::live::on_heartbeat();
            (self.listener)();
            self.due.store(since_start(Instant::now() + INTERVAL), Relaxed);
        }
    }

    /// Runs `job` in `pool`, and goes on beating while this thread waits for it.
    pub(super) fn beat_during(&self, pool: &rayon::ThreadPool, job: impl FnOnce() + Send) {
        let (running, ended) = mpsc::channel::<()>();
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let _running = running;
                job();
            });
            while ended.recv_timeout(INTERVAL / 4) == Err(mpsc::RecvTimeoutError::Timeout) {
                self.beat(Instant::now());
            }
        });
        self.beat(Instant::now());
    }
}

impl<Layout> Control<Layout> {
    /// Calls `listener` about twenty times a second while a search runs on this same thread, and from no other.
    ///
    /// It is for a host that has its own duties on this thread, such as an interpreter's signals or a window's events.
    /// The search may wait for it. To stop the search, set the flag of [`Self::interrupt`].
    #[must_use]
    pub fn on_heartbeat(mut self, listener: impl Fn() + Send + Sync + 'static) -> Self {
        let (owner, due) = (thread::current().id(), AtomicU64::new(INTERVAL.as_micros() as u64));
        self.heartbeat =
            Some(Arc::new(Heartbeat { listener: Box::new(listener), owner, started: Instant::now(), due }));
        self
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    #[test]
    fn the_listener_runs_on_the_callers_thread_and_can_stop_jobs_on_any_other() {
        for threads in [1, 3] {
            let (flag, (sender, callers)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
            let control = <Control>::new().threads(threads).interrupt(flag.clone()).on_heartbeat(move || {
                sender.send(thread::current().id()).unwrap();
                flag.store(true, Relaxed);
            });
            let wait = |job| {
                while !control.should_stop() {
                    thread::sleep(Duration::from_millis(1));
                }
                job
            };
            assert_eq!(control.map(3, true, wait), [0, 1, 2]);
            let callers: Vec<_> = callers.try_iter().collect();
            assert!(!callers.is_empty() && callers.iter().all(|&caller| caller == thread::current().id()));
        }
    }

    #[test]
    #[should_panic(expected = "of the job itself")]
    fn a_panic_in_the_pool_reaches_the_caller() {
        <Control>::new().threads(2).on_heartbeat(|| ()).map(2, true, |job| assert_eq!(job, 0, "of the job itself"));
    }
}
