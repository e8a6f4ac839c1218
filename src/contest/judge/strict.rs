//! The contest's limits as a validator checks them. Each error names the limit and points at what breaks it.

use std::ops::RangeInclusive;

use crate::contest::Problem;
use crate::contest::grid::PRISONER;
use crate::error::{Error, Result};
use crate::formats::cctv::Grid;
use crate::formats::contest::Size;
use crate::formats::jailbreak::{Case, Cases};
use crate::plan::{Cell, Plan};
use crate::render::words::count;

pub(super) fn cctv(text: &str, grid: &Grid, plan: &Plan) -> Result<()> {
    sides(text, Problem::Cctv, &grid.size, ["N", "M"])?;
    plain_layout(text)?;
    if let Some(packed) =
        text.split_whitespace().skip(2).find(|word| word.bytes().filter(u8::is_ascii_digit).count() > 1)
    {
        return Err(Error::input("the contest puts a space between two cells").on(text, packed, "packed together"));
    }
    let most = *Problem::Cctv.pieces().end();
    let Some(extra) = plan.cameras.get(most) else { return Ok(()) };
    let message = format!("there are {} cameras, but the contest's limit is {most}", plan.cameras.len());
    Err(Error::input(message).on(text, grid.place(extra.cell), "the first too many"))
}

/// All limits but that the prisoners can get out, which solving shows.
pub(super) fn jailbreak(text: &str, file: &Cases) -> Result<()> {
    within(text, file.count, "T", file.cases.len(), Problem::Jailbreak.cases())?;
    plain_layout(text)?;
    (1..).zip(&file.cases).try_for_each(|(number, case)| {
        let checked = sides(text, Problem::Jailbreak, &case.size, ["h", "w"]).and_then(|()| prisoners(text, case));
        checked.map_err(|error| error.within(&format!("case {number}")))
    })
}

pub(super) fn trapped(text: &str, case: &Case, cell: Cell) -> Error {
    let message = format!("the prisoner at {cell} has no way out, but the contest promises one");
    Error::input(message).on(text, &case.rows[cell.row as usize][cell.col as usize..][..1], "trapped")
}

/// The readers pass over a byte order mark and other line ends, and leave no trace of them in the `text`.
pub(super) fn plain_bytes(bytes: &[u8], text: &str) -> Result<()> {
    let what =
        if encoding_rs::Encoding::for_bom(bytes).is_some() { "byte order mark" } else { "lines that end in CR alone" };
    let error = || Error::input(format!("the contest's input has no {what}")).at(text, 0..0, "");
    if bytes == text.as_bytes() { Ok(()) } else { Err(error().with_help("save it as plain ASCII, with LF or CRLF")) }
}

/// The readers pass over all this, but a contestant's program that reads line by line would not.
fn plain_layout(text: &str) -> Result<()> {
    for line in text.trim_end_matches([' ', '\r', '\n']).lines() {
        // Real inputs have spaces after a line of numbers, where they do no harm.
        let line = if line.starts_with(|c: char| c.is_ascii_digit()) { line.trim_end_matches(' ') } else { line };
        let faults = [
            (line.matches([',', ';', '"']).next(), "commas, semicolons or quotes"),
            (line.trim().is_empty().then_some(line), "blank lines"),
            (line.matches(|c: char| !c.is_ascii_graphic() && c != ' ').next(), "tabs or special characters"),
            (line.split(' ').find(|word| word.is_empty()), "spaces but one between two numbers"),
        ];
        if let Some((place, what)) = faults.into_iter().find_map(|(place, what)| place.zip(Some(what))) {
            return Err(Error::input(format!("the contest's input has no {what}")).on(text, place, ""));
        }
    }
    Ok(())
}

fn prisoners(text: &str, case: &Case) -> Result<()> {
    let places = case.rows.iter().flat_map(|row| memchr::memchr_iter(PRISONER, row).map(|col| &row[col..=col]));
    let (places, wanted) = (places.collect::<Vec<_>>(), *Problem::Jailbreak.pieces().end());
    if places.len() == wanted {
        return Ok(());
    }
    let found = count(places.len(), "prisoner");
    let error = Error::input(format!("the grid has {found}, but the contest has exactly {wanted}"));
    Err(match places.get(wanted) {
        Some(extra) => error.on(text, extra, "the first too many"),
        None => error.on(text, case.rows[0], "in the grid that starts here"),
    })
}

/// `names` are what the statement calls the rows and the columns.
fn sides(text: &str, problem: Problem, size: &Size, names: [&str; 2]) -> Result<()> {
    let side = |at: usize, value| within(text, size.header.map(|words| words[at]), names[at], value, problem.sides());
    side(0, size.rows).and(side(1, size.cols))
}

fn within(text: &str, word: Option<&str>, name: &str, value: usize, limits: RangeInclusive<usize>) -> Result<()> {
    if limits.contains(&value) {
        return Ok(());
    }
    let (least, most) = limits.into_inner();
    let error = Error::input(format!("{name} is {value}, but the contest's limit is {least} <= {name} <= {most}"));
    Err(error.on(text, word.unwrap_or_default(), ""))
}
