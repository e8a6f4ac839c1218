//! What the seeded tests share: random plans, naive walks, and the frame of trials.

pub(crate) mod plans;
pub(crate) mod walks;

pub(crate) use floorsight_base::testing::{Claim, check_solver, trials};
