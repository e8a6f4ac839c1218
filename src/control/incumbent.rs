//! The best answer so far and the best proven bound, shared by the threads of a search.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::Control;

/// Keeps the witness of the least value offered, and tells the caller's listener of each step.
pub(crate) struct Incumbent<'a, Witness> {
    control: &'a Control,
    value: AtomicU64,
    bound: AtomicU64,
    witness: Mutex<Option<Witness>>,
}

impl<'a, Witness> Incumbent<'a, Witness> {
    pub(crate) fn new(control: &'a Control) -> Self {
        Self { control, value: AtomicU64::new(u64::MAX), bound: AtomicU64::new(0), witness: Mutex::new(None) }
    }

    /// The least value offered, or `u64::MAX` before the first.
    pub(crate) fn value(&self) -> u64 {
        self.value.load(Relaxed)
    }

    /// The greatest bound proven, never above the value.
    pub(crate) fn bound(&self) -> u64 {
        self.bound.load(Relaxed).min(self.value())
    }

    /// Keeps the answer if it beats the best so far. `witness` runs only then.
    pub(crate) fn offer(&self, value: u64, witness: impl FnOnce() -> Witness) -> bool {
        let mut kept = self.witness.lock().unwrap_or_else(PoisonError::into_inner);
        let better = value < self.value();
        if better {
            *kept = Some(witness());
            self.value.store(value, Relaxed);
            self.report();
        }
        better
    }

    /// Records a proof that no answer is below the lesser of `bound` and the best value.
    pub(crate) fn raise_bound(&self, bound: u64) {
        if self.bound.fetch_max(bound, Relaxed) < bound {
            self.report();
        }
    }

    /// A copy of the best witness so far.
    pub(crate) fn witness(&self) -> Option<Witness>
    where
        Witness: Clone,
    {
        self.witness.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn report(&self) {
        self.control.report(Some(self.value()).filter(|&value| value < u64::MAX), self.bound());
    }
}
