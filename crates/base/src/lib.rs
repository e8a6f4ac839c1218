//! What all parts of floorsight share. Programs use the crate `floorsight`; this one changes with it.

#![allow(missing_docs, reason = "most items are public only to reach the other crates")]

pub mod control;
pub mod divisor;
pub mod error;
pub mod lists;
pub mod lp;
pub mod message;
pub mod partition;
pub mod sort;
#[cfg(feature = "testing")]
pub mod testing;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The clock of all that may run in a browser, where that of `std` panics. Elsewhere they are one type.
pub use web_time::Instant;

/// Locks `mutex`, also after a thread has panicked with it. That panic is reported where the thread ends.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
