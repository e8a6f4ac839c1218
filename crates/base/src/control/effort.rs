//! Work is counted, not timed, so that a run on one thread takes the same path every time.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::Control;

/// The work between two looks at the clock.
const POLL_INTERVAL: u64 = 1 << 16;

/// An allowance of work. One unit is about one visit to an entry of a model, or very roughly a nanosecond.
///
/// Only one thread spends it. A job on another thread spends a [part](Self::part).
pub struct Effort<'a> {
    pub control: &'a Control,
    allowance: u64,
    interval: u64,
    spent: AtomicU64,
    next_poll: AtomicU64,
    stopped: AtomicBool,
}

impl<'a> Effort<'a> {
    pub fn new(control: &'a Control, allowance: u64) -> Self {
        let (spent, next_poll, stopped) = Default::default();
        Self { control, allowance, interval: POLL_INTERVAL, spent, next_poll, stopped }
    }

    /// An allowance that only `control` ends.
    pub fn endless(control: &'a Control) -> Self {
        Self::new(control, u64::MAX)
    }

    /// The same for work that is counted only in part, so that each question must look at the clock.
    pub fn polling_always(self) -> Self {
        Self { interval: 0, ..self }
    }

    /// Runs a `job` that may spend `allowance` of what is left.
    pub fn part<T>(&self, allowance: u64, job: impl FnOnce(&Self) -> T) -> T {
        let part = Self { interval: self.interval, ..Self::new(self.control, allowance.min(self.left())) };
        let result = job(&part);
        self.spent.fetch_add(part.spent(), Relaxed);
        result
    }

    /// Sets how much may be spent in all, and returns what could be before.
    pub fn replace_allowance(&mut self, allowance: u64) -> u64 {
        std::mem::replace(&mut self.allowance, allowance)
    }

    #[inline]
    pub fn spend(&self, units: usize) {
        // An atomic addition would be felt in the inner loops.
        self.spent.store(self.spent() + units as u64, Relaxed);
    }

    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    #[inline]
    pub fn left(&self) -> u64 {
        self.allowance.saturating_sub(self.spent())
    }

    /// Whether the whole run is to stop.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        if self.spent() >= self.next_poll.load(Relaxed) {
            self.next_poll.store(self.spent() + self.interval, Relaxed);
            self.stopped.store(self.control.should_stop(), Relaxed);
        }
        self.stopped.load(Relaxed)
    }

    /// Whether the allowance is used up, or the whole run is to stop.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.left() == 0 || self.is_stopped()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_gets_no_more_than_is_left_and_is_charged_to_the_whole() {
        let control = Control::new();
        let whole = Effort::new(&control, 10);
        whole.spend(4);
        whole.part(100, |part| {
            assert_eq!(part.left(), 6);
            part.spend(6);
            assert!(part.is_over() && !whole.is_over());
        });
        assert!(whole.is_over() && !whole.is_stopped());
    }
}
