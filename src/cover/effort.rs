//! Work is counted, not timed, so that a run on one thread takes the same path every time.

use crate::control::Control;

/// The work between two looks at the clock.
const POLL_INTERVAL: u64 = 1 << 16;

/// An allowance of work. One unit is about one visit to an entry of the model.
pub(super) struct Effort<'a> {
    control: &'a Control,
    allowance: u64,
    spent: u64,
    next_poll: u64,
    stopped: bool,
}

impl<'a> Effort<'a> {
    pub(super) fn new(control: &'a Control, allowance: u64) -> Self {
        Self { control, allowance, spent: 0, next_poll: 0, stopped: false }
    }

    /// An allowance that only `control` ends.
    pub(super) fn endless(control: &'a Control) -> Self {
        Self::new(control, u64::MAX)
    }

    /// Sets how much may be spent in all, and returns what could be before.
    pub(super) fn replace_allowance(&mut self, allowance: u64) -> u64 {
        std::mem::replace(&mut self.allowance, allowance)
    }

    pub(super) fn spend(&mut self, units: usize) {
        self.spent += units as u64;
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    pub(super) fn left(&self) -> u64 {
        self.allowance.saturating_sub(self.spent)
    }

    /// Whether the whole run is to stop.
    pub(super) fn is_stopped(&mut self) -> bool {
        if self.spent >= self.next_poll {
            self.next_poll = self.spent + POLL_INTERVAL;
            self.stopped = self.control.should_stop();
        }
        self.stopped
    }

    /// Whether the allowance is used up, or the whole run is to stop.
    pub(super) fn is_over(&mut self) -> bool {
        self.left() == 0 || self.is_stopped()
    }
}
