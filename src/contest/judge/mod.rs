//! A contest's input to its output. Only proven answers are given.
//!
//! The text goes through the same readers as for every other command. A case with two prisoners is
//! then solved on bits, straight from its rows; all else goes to the general solvers.

mod pair;
mod strict;
#[cfg(test)]
mod tests;
mod tiles;
mod wave;

use std::fmt::Write;

use super::Problem;
use crate::analysis::{AimOptions, EscapeOptions, Status, aim, escape};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::formats::cctv::Grid;
use crate::formats::contest::Header;
use crate::formats::jailbreak::{Case, Cases};
use crate::formats::text::decode;
use crate::plan::Cell;
use crate::render::terminal::some_of;
use pair::PairSolver;
use tiles::Prison;

/// The cells that one thread takes at a time: about a millisecond of work. A smaller file starts no thread.
const BATCH_CELLS: usize = 1 << 20;

/// What [`judge`] found.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Judgement {
    /// A line for each case, up to the first that was stopped before its proof.
    pub output: String,
    /// For each case that has -1 as its answer, a sentence that says who is trapped.
    pub trapped: Vec<String>,
}

/// Solves the contest input in `bytes`. If `strict`, it must keep to the contest's limits.
///
/// # Errors
///
/// If the input is malformed, or breaks a limit.
pub fn judge(problem: Problem, bytes: &[u8], strict: bool, control: &Control) -> Result<Judgement> {
    let text = decode(bytes)?;
    if strict {
        strict::plain_bytes(bytes, &text)?;
    }
    match problem {
        Problem::Cctv => cctv(&text, strict, control),
        Problem::Jailbreak => jailbreak(&text, strict, control),
    }
}

/// The output for a generated input, which must be legal.
pub(super) fn right_output(problem: Problem, text: &str) -> Result<String> {
    Ok(judge(problem, text.as_bytes(), true, &Control::new().threads(1))?.output)
}

fn cctv(text: &str, strict: bool, control: &Control) -> Result<Judgement> {
    let grid = Grid::parse(text, Header::Required)?;
    let plan = grid.plan()?;
    if strict {
        strict::cctv(text, &grid, &plan)?;
    }
    let answer = aim(&plan, &AimOptions::new(), control)?;
    let proven = answer.value.filter(|_| answer.status == Status::Optimal);
    Ok(Judgement { output: proven.map(|blind| format!("{blind}\n")).unwrap_or_default(), trapped: Vec::new() })
}

fn jailbreak(text: &str, strict: bool, control: &Control) -> Result<Judgement> {
    let file = Cases::parse(text, Header::Required)?;
    if strict {
        strict::jailbreak(text, &file)?;
    }
    let mut judgement = Judgement::default();
    for ((number, case), finding) in (1..).zip(&file.cases).zip(search_bits(&file.cases, control)) {
        let within_case = |error: Error| error.within(&format!("case {number}"));
        match finding {
            Finding::Doors(doors) => _ = writeln!(judgement.output, "{doors}"),
            Finding::Trapped(cells) if strict => return Err(within_case(strict::trapped(text, case, cells[0]))),
            Finding::Trapped(cells) => {
                judgement.output += "-1\n";
                judgement.trapped.push(format!("case {number}: {}", name_the_trapped(&cells)));
            }
            Finding::NotTwo if control.should_stop() => break,
            Finding::NotTwo => match escape(&case.plan(), &EscapeOptions::new(), control).map_err(within_case)? {
                answer if answer.status == Status::Optimal => _ = writeln!(judgement.output, "{}", answer.value),
                _ => break,
            },
        }
    }
    Ok(judgement)
}

/// What the search on bits tells of a case.
#[derive(Debug)]
enum Finding {
    Doors(u64),
    Trapped(Vec<Cell>),
    /// Everyone can get out, but it takes the general solver to say how.
    NotTwo,
}

fn search_bits(cases: &[Case], control: &Control) -> impl Iterator<Item = Finding> {
    let cells: usize = cases.iter().map(|case| case.size.rows * case.size.cols).sum();
    let batches: Vec<&[Case]> = cases.chunks(cases.len().div_ceil(cells.div_ceil(BATCH_CELLS))).collect();
    let search_batch = |batch: usize| {
        let (mut prison, mut solver) = (Prison::default(), PairSolver::default());
        let search = |case: &Case| {
            prison.load(&case.rows);
            solver.solve(&prison).map(Finding::Doors).unwrap_or_else(|| match solver.trapped(&prison) {
                cells if cells.is_empty() => Finding::NotTwo,
                cells => Finding::Trapped(cells),
            })
        };
        batches[batch].iter().map(search).collect::<Vec<_>>()
    };
    control.map(batches.len(), true, search_batch).into_iter().flatten()
}

fn name_the_trapped(cells: &[Cell]) -> String {
    match cells {
        [cell] => format!("the prisoner at {cell} has no way out"),
        _ => format!("the prisoners at {} have no way out", some_of(cells.iter().map(Cell::to_string))),
    }
}
