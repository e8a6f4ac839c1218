//! What the two contest formats share: lines without their padding, headers, and errors of shape.
//!
//! Every line and word is a slice of the input, so that [`Error::on`] can point at it.

use std::num::IntErrorKind;

use super::numbers::cell_count;
use super::text::{counted, quoted};
use crate::error::{Error, Result};

/// Whether a contest file opens with its header.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Header {
    /// A first line of two numbers is a header.
    #[default]
    Optional,
    Required,
    Absent,
}

/// Whether `c` pads or separates: any space, and what a spreadsheet puts around its cells.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{200b}' | '\u{feff}' | '\u{1a}')
}

pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_padding).filter(|word| !word.is_empty())
}

/// The lines that hold more than padding, trimmed.
#[derive(Debug, Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    pub(super) fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.rest.len()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest.trim_start_matches(is_padding);
        let (line, rest) = rest.split_at(memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len()));
        self.rest = rest;
        (!line.is_empty()).then(|| line.trim_end_matches(is_padding))
    }
}

/// The words of `line`, if it is exactly `N` whole numbers.
pub(super) fn numbers<const N: usize>(line: &str) -> Option<[&str; N]> {
    let is_number = |word: &&str| {
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let mut words = words(line);
    let mut found = [""; N];
    for slot in &mut found {
        *slot = words.next().filter(is_number)?;
    }
    words.next().is_none().then_some(found)
}

/// The value of `word`, a whole number in a header that counts `things`.
pub(super) fn count(text: &str, word: &str, things: &str) -> Result<usize> {
    let error = match word.parse::<usize>() {
        Ok(count @ 1..) => return Ok(count),
        Err(cause) if *cause.kind() == IntErrorKind::PosOverflow => {
            Error::limit(format!("{} {things} are past every limit", quoted(word)))
        }
        _ => Error::input(format!("the number of {things} is {}, but must be at least 1", quoted(word))),
    };
    Err(error.on(text, word, ""))
}

/// The size of a grid, and where it was learnt.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Size<'a> {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// The header's words for the rows and the columns. `None` for a bare grid.
    pub(crate) header: Option<[&'a str; 2]>,
}

impl<'a> Size<'a> {
    /// The size that the header `line` gives.
    pub(super) fn of_header(text: &str, line: &'a str) -> Result<Self> {
        let Some(words) = numbers::<2>(line) else {
            return Err(Error::input("expected a header with the numbers of rows and columns").on(
                text,
                line,
                "not two whole numbers",
            ));
        };
        let (rows, cols) = (count(text, words[0], "rows")?, count(text, words[1], "columns")?);
        cell_count(rows, cols).map_err(|error| error.on(text, line, ""))?;
        Ok(Self { rows, cols, header: Some(words) })
    }

    /// The size of the bare grid in `lines`, whose first row has `cols` cells.
    pub(super) fn of_bare_grid(text: &str, lines: &Lines<'_>, cols: usize) -> Result<Self> {
        let mut rows = 0;
        for line in lines.clone() {
            rows += 1;
            cell_count(rows, cols).map_err(|error| error.on(text, &line.as_bytes()[..1], "passed in this row"))?;
        }
        Ok(Self { rows, cols, header: None })
    }

    pub(super) fn warning(&self) -> Option<String> {
        let (rows, cols) = (counted(self.rows, "row"), counted(self.cols, "column"));
        self.header.is_none().then(|| format!("the grid has no header; read {rows} and {cols}"))
    }

    /// The error for `line`, the row after `row` others, which has `found` cells. `extra` starts at the first too many.
    pub(super) fn wrong_length(&self, text: &str, line: &str, row: usize, found: usize, extra: Option<&str>) -> Error {
        let source = if self.header.is_some() { "the header says" } else { "the first row has" };
        let error = Error::input(format!("row {} has {}, but {source} {}", row + 1, counted(found, "cell"), self.cols));
        match (extra, found.abs_diff(self.cols)) {
            (Some(extra), 1) => error.on(text, extra, "one cell too many"),
            (Some(extra), count) => error.on(text, extra, format!("{count} cells too many")),
            (None, 1) => error.on(text, &line[line.len()..], "one cell is missing"),
            (None, count) => error.on(text, &line[line.len()..], format!("{count} cells are missing")),
        }
    }

    /// The error for a grid that ends at `place` after `found` rows.
    pub(super) fn missing_rows(&self, text: &str, place: &str, found: usize) -> Error {
        let message = format!("the grid has {}, but the header says {}", counted(found, "row"), self.rows);
        Error::input(message).on(text, place, format!("expected {} more", counted(self.rows - found, "row")))
    }

    pub(super) fn extra_row(&self, text: &str, line: &str) -> Error {
        let message = format!("the grid goes on after the {} that the header says", counted(self.rows, "row"));
        Error::input(message).on(text, line, "extra row")
    }
}

/// The empty slice after the last symbol of `text`.
pub(super) fn end(text: &str) -> &str {
    let text = text.trim_end_matches(is_padding);
    &text[text.len()..]
}

/// The first line, which any map has.
pub(super) fn first_line<'a>(text: &str, lines: &Lines<'a>) -> Result<&'a str> {
    lines.peek().ok_or_else(|| Error::input("the input holds only separators").at(text, 0..0, "expected a map"))
}
