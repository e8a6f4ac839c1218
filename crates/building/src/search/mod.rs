//! The search for the best cameras in a building.

mod job;

pub use job::{Found, Freedom, Goal, Hindrance, Job};
