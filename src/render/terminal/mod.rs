//! An answer for the terminal: a few sentences, a drawing with its legend, and tables.
//!
//! The text carries colours, which the command drops where they are not wanted. Nothing depends on them.

mod cameras;
mod drawing;
mod marks;
mod routes;
mod table;

use anstyle::{AnsiColor, Style};

pub use super::words::CameraGoal;
pub use cameras::cameras;
pub(crate) use drawing::Drawing;
pub use routes::{escape, sneak};

use super::text::inert;
use crate::analysis::Status;

/// The width that is assumed when the output goes to a file or a pipe.
const WIDTH_OFF_A_TERMINAL: usize = 120;

/// Where and for whom an answer is shown.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    width: usize,
    /// The map came from a contest file, so it has no metres, and its reader knows the contest's symbols.
    contest: bool,
}

impl Screen {
    /// A terminal of `width` columns, or no terminal, for a map that is or is not from a `contest` file.
    pub fn new(width: Option<usize>, contest: bool) -> Self {
        Self { width: width.unwrap_or(WIDTH_OFF_A_TERMINAL), contest }
    }
}

/// The blocks that are not empty, with a blank line between them. Each ends in a line end.
fn paragraphs(blocks: impl IntoIterator<Item = String>) -> String {
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

fn headline(sentence: &str) -> String {
    let bold = Style::new().bold();
    format!("{bold}{}{bold:#}\n", inert(sentence))
}

/// The line that says how far an answer is proven, in the colour of its `status`.
fn verdict(status: Status, sentence: &str) -> String {
    let colour = match status {
        Status::Optimal => AnsiColor::Green,
        Status::Feasible => AnsiColor::Yellow,
        Status::Infeasible | Status::Unknown => AnsiColor::Red,
    };
    let style = colour.on_default();
    format!("{style}{}{style:#}\n", inert(sentence))
}

/// The first few of `items` with commas between them, and how many more there are.
fn some_of(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{shown} and {more} more") } else { shown }
}
