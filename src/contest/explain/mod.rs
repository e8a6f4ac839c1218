//! `--explain`: the classic method of each contest problem, worked through on the user's own map.
//!
//! The numbers are found afresh in the plain way that is being taught, not taken from the solvers.

mod cameras;
mod counts;
mod doors;
mod panels;
#[cfg(test)]
mod tests;

pub use cameras::cameras;
pub use doors::escape;

use crate::render::terminal::{Screen, headline, wrapped};

/// A map with more rows is not drawn again and again.
const MOST_ROWS: usize = 30;

/// One step of a lesson: its title, and a paragraph.
fn step(title: &str, text: &str, screen: Screen) -> String {
    headline(title) + &wrapped(text, screen)
}
