//! The exact solvers of floorsight, which know nothing of floors. Programs use the crate `floorsight`; this one changes
//! with it.

#![allow(missing_docs, reason = "the items are public only to reach the other crates")]

pub mod cover;
pub mod steiner;

#[cfg(test)]
use floorsight_base::testing;
use floorsight_base::{divisor, lists, lp, partition};

mod control {
    pub(crate) use floorsight_base::control::*;

    /// The limits on a search, which shows no layouts of its own.
    pub(crate) type Control = floorsight_base::control::Control;
}
