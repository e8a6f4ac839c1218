//! The search on a building, which this build lacks.

pub(super) use floorsight_building::search::{Found, Goal};
use floorsight_building::{Control, search::Job};

use crate::error::{Error, Result};

fn lacking<T>() -> Result<T> {
    Err(Error::limit("this build cannot search a building; `aim --keep` evaluates its cameras"))
}

pub(super) fn solve(_: &Job, _: Goal, _: &Control, _: &(dyn Fn(&Found) + Sync)) -> Result<Found> {
    lacking()
}

pub(super) fn trace(_: &Job, _: &[u64], _: &Control) -> Result<Vec<Found>> {
    lacking()
}

#[cfg(feature = "cli")]
pub(super) fn export(_: &Job, _: Goal, _: &Control) -> Result<String> {
    lacking()
}
