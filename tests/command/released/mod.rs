//! The Rust programs of the last release's manual. They take their arguments from the caller and may search for less
//! time, and are otherwise never edited.

pub mod place;
pub mod readme;
pub mod shop;
