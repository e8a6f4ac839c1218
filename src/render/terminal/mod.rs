//! An answer for the terminal: a few sentences, a drawing with its legend, and tables.
//!
//! The text carries colours, which the command drops where they are not wanted. Nothing depends on them.

mod building;
mod cameras;
mod drawing;
mod guard;
mod marks;
mod quote;
mod routes;
pub(crate) mod table;

use anstyle::{AnsiColor, Style};

pub(crate) use drawing::Drawing;

use super::text::inert;
use super::words::CameraGoal;
use crate::analysis::Status;
use crate::plan::Plan;
use crate::question::{Answer, Solution};

/// The width that is assumed when the output goes to a file or a pipe.
const WIDTH_OFF_A_TERMINAL: usize = 120;

/// Where and for whom an answer is shown.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub(crate) width: usize,
    /// The map came from a contest file, so it has no metres, and its reader knows the contest's symbols.
    pub(crate) contest: bool,
}

impl Screen {
    /// A terminal of `width` columns, or no terminal, for a map that is or is not from a `contest` file.
    pub fn new(width: Option<usize>, contest: bool) -> Self {
        Self { width: width.unwrap_or(WIDTH_OFF_A_TERMINAL), contest }
    }
}

/// All that the terminal shows of a `solution` for `plan`.
pub fn solution(plan: &Plan, solution: &Solution, screen: Screen) -> String {
    match solution.answer() {
        Answer::Aim(options, answer) => cameras::cameras(plan, answer, CameraGoal::of_aim(options), screen),
        Answer::Place(options, answer) => cameras::cameras(plan, answer, CameraGoal::of_place(options), screen),
        Answer::Guard(_, answer) => guard::guard(plan, answer, screen),
        Answer::Escape(_, answer) => routes::escape(plan, answer, screen),
        Answer::Sneak(_, answer) => routes::sneak(plan, answer, screen),
        Answer::Report(_, report) => {
            report.summary(plan).iter().map(|line| format!("{}\n", inert(&line.to_string()))).collect()
        }
    }
}

/// The blocks that are not empty, with a blank line between them. Each ends in a line end.
pub(crate) fn paragraphs(blocks: impl IntoIterator<Item = String>) -> String {
    blocks.into_iter().filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

pub(crate) fn headline(sentence: &str) -> String {
    let bold = Style::new().bold();
    format!("{bold}{}{bold:#}\n", inert(sentence))
}

/// A `paragraph` without users' text, in lines that fit the screen and are short enough to read.
pub(crate) fn wrapped(paragraph: &str, screen: Screen) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            // A cell, such as (3, 4), stays on one line.
            Some(line) if line.len() + word.len() + 4 * usize::from(word.starts_with('(')) < screen.width.min(100) => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}

/// The line that says how far an answer is proven, in the colour of its `status`.
pub(crate) fn verdict(status: Status, sentence: &str) -> String {
    let colour = match status {
        Status::Optimal => AnsiColor::Green,
        Status::Feasible => AnsiColor::Yellow,
        Status::Infeasible | Status::Unknown => AnsiColor::Red,
    };
    let style = colour.on_default();
    format!("{style}{}{style:#}\n", inert(sentence))
}

/// The first few of `items` with commas between them, and how many more there are.
pub(crate) fn some_of(items: impl ExactSizeIterator<Item = String>) -> String {
    crate::message::some_of(items, 8)
}
