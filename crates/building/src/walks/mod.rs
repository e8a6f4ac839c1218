//! The walks of a disc over a floor.
//!
//! The disc is replaced by its middle, and all else is grown by its radius: what bars it, each door, each camera's
//! view, and the places that it goes between. These are laid over each other and cut into triangles. Whether there is a
//! walk is then whether triangles are connected, which holds for every walk of the true geometry.
//!
//! What stops the walker is grown by up to 0.7 mm too little, and its goal by up to 0.6 mm too much. So a verdict that
//! there is no walk is never wrong, and a walk that is found may graze something by less than a millimetre.

mod course;
mod field;
mod intrusions;
mod rooms;
mod sneak;
mod taut;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
mod wall_following;

pub use course::{Course, End, USUAL_BODY, WIDEST_BODY};
pub use field::Route;
pub use intrusions::Intrusions;
pub use rooms::Rooms;
pub use sneak::{Sneak, Stretch, WayIn};
pub use terrain::length;

/// A search was stopped before it ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stopped;
