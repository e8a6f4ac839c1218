//! `--explain`: the classic method of each contest problem, worked through on the user's own map.
//!
//! The numbers are found afresh in the plain way that is being taught, not taken from the solvers.

mod cameras;
mod counts;
mod doors;
mod panels;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub use cameras::{camera_boards, cameras};
pub use doors::{door_boards, escape};

use crate::plan::Cell;
use crate::render::terminal::{Screen, headline, wrapped};

/// A map with more rows is not drawn again and again.
const MOST_ROWS: usize = 30;

/// One table or picture of a lesson, as data to draw on the floor.
#[derive(Debug, Default, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Board {
    title: String,
    text: String,
    /// For each cell of the plan and of a ring around it, row by row.
    numbers: Option<counts::Counts>,
    marked: Option<Cell>,
    seen: Option<Vec<Cell>>,
    /// For each camera. One without is switched off.
    headings: Option<Vec<Option<f64>>>,
}

impl Board {
    /// One with nothing to draw.
    pub fn plain(title: &str, text: String) -> Self {
        Self { title: title.to_owned(), text, ..Self::default() }
    }
}

/// One step of a lesson: its title, and a paragraph.
fn step(title: &str, text: &str, screen: Screen) -> String {
    headline(title) + &wrapped(text, screen)
}
