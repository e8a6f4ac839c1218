//! The best answer so far and the best proven bound, shared by the threads of a search.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::lock;

use super::Control;

/// Keeps the witness of the least value offered, and tells the caller's listener of each step.
pub struct Incumbent<'a, Witness> {
    control: &'a Control,
    value: AtomicU64,
    bound: AtomicU64,
    witness: Mutex<Option<Witness>>,
}

impl<'a, Witness> Incumbent<'a, Witness> {
    pub fn new(control: &'a Control) -> Self {
        Self { control, value: AtomicU64::new(u64::MAX), bound: AtomicU64::new(0), witness: Mutex::new(None) }
    }

    /// The least value offered, or `u64::MAX` before the first.
    pub fn value(&self) -> u64 {
        self.value.load(Relaxed)
    }

    /// The greatest bound proven. One above the value shows a fault in a proof, and is passed on so that it is noticed.
    pub fn bound(&self) -> u64 {
        self.bound.load(Relaxed)
    }

    /// Keeps the answer if it beats the best so far. `witness` runs only then.
    pub fn offer(&self, value: u64, witness: impl FnOnce() -> Witness) -> bool {
        let mut kept = lock(&self.witness);
        let better = value < self.value();
        if better {
            *kept = Some(witness());
            self.value.store(value, Relaxed);
            self.report();
        }
        better
    }

    /// Records a proof that no answer is below `bound`.
    pub fn raise_bound(&self, bound: u64) {
        if self.bound.fetch_max(bound, Relaxed) < bound {
            self.report();
        }
    }

    /// A copy of the best witness so far.
    pub fn witness(&self) -> Option<Witness>
    where
        Witness: Clone,
    {
        lock(&self.witness).clone()
    }

    fn report(&self) {
        self.control.report(Some(self.value()).filter(|&value| value < u64::MAX), self.bound());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_above_the_value_is_not_hidden() {
        let control = Control::new();
        let best = Incumbent::new(&control);
        best.offer(5, || ());
        best.raise_bound(6);
        assert_eq!((best.value(), best.bound()), (5, 6));
    }
}
