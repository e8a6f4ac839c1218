//! BOJ 9376: `T`, then per case `h w` and rows of `.` floor, `*` wall, `#` door and `$` prisoner.
//!
//! [`Cases::parse`] checks the text and copies none of it, so that a solver can work on the rows as they are.

use super::contest::{self, Header, Lines, Size, numbers};
use super::text::{counted, quoted};
use super::{Format, Reading};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Plan, Symbol};

/// Keeps a file of tiny cases, each with its own plan, within memory.
pub(crate) const MAX_CASES: usize = 500_000;

/// A well-formed file.
#[derive(Debug)]
pub(crate) struct Cases<'a> {
    /// The word that gives the number of cases, if there is one.
    pub(crate) count: Option<&'a str>,
    /// Never empty.
    pub(crate) cases: Vec<Case<'a>>,
}

/// One well-formed case.
#[derive(Debug)]
pub(crate) struct Case<'a> {
    pub(crate) size: Size<'a>,
    /// Each is `size.cols` bytes of `.*#$`, and a slice of the text, for [`Error::on`].
    pub(crate) rows: Vec<&'a [u8]>,
}

pub(super) fn read(text: &str, header: Header) -> Result<Reading> {
    let Cases { cases, .. } = Cases::parse(text, header)?;
    let warnings = cases[0].size.warning().into_iter().collect();
    Ok(Reading::new(Format::Jailbreak, cases.iter().map(Case::plan).collect(), warnings))
}

impl<'a> Cases<'a> {
    pub(crate) fn parse(text: &'a str, header: Header) -> Result<Self> {
        let mut lines = Lines::new(text);
        let first = contest::first_line(text, &lines)?;
        match (header, numbers::<1>(first)) {
            (Header::Optional | Header::Required, Some([count])) => {
                lines.next();
                Self::parse_cases(text, lines, Some(count))
            }
            (Header::Required, None) => {
                Err(Error::input("expected a header with the number of cases").on(text, first, "not one whole number"))
            }
            (Header::Optional, None) if numbers::<2>(first).is_some() => Self::parse_cases(text, lines, None),
            _ => {
                let size = Size::of_bare_grid(text, &lines, first.chars().count())?;
                Ok(Self { count: None, cases: vec![Case::parse(text, &mut lines, size)?] })
            }
        }
    }

    fn parse_cases(text: &'a str, mut lines: Lines<'a>, count: Option<&'a str>) -> Result<Self> {
        let expected = count.map(|word| contest::count(text, word, "cases")).transpose()?;
        let mut cases: Vec<Case<'a>> = Vec::new();
        while let Some(line) = lines.next() {
            if let Some(last) = cases.last().filter(|_| is_symbol(line.as_bytes()[0])) {
                return Err(last.size.extra_row(text, line).within(&format!("case {}", cases.len())));
            }
            if expected == Some(cases.len()) {
                let message = format!("the input goes on after the {} that it announces", counted(cases.len(), "case"));
                return Err(Error::input(message).on(text, line, "expected the end"));
            }
            if cases.len() == MAX_CASES {
                return Err(Error::limit(format!("the input passes the limit of {MAX_CASES} cases")).on(text, line, ""));
            }
            let case = Size::of_header(text, line).and_then(|size| Case::parse(text, &mut lines, size));
            cases.push(case.map_err(|error| error.within(&format!("case {}", cases.len() + 1)))?);
        }
        if let Some(expected) = expected.filter(|&expected| cases.len() < expected) {
            let message = format!("the input has {}, but announces {expected}", counted(cases.len(), "case"));
            let label = format!("expected {} more", counted(expected - cases.len(), "case"));
            return Err(Error::input(message).on(text, contest::end(text), label));
        }
        Ok(Self { count, cases })
    }
}

impl<'a> Case<'a> {
    fn parse(text: &str, lines: &mut Lines<'a>, size: Size<'a>) -> Result<Self> {
        let mut rows = Vec::with_capacity(size.rows.min(lines.bytes_left() / size.cols));
        for row in 0..size.rows {
            let line = lines.next().ok_or_else(|| size.missing_rows(text, contest::end(text), row))?;
            if line.len() != size.cols || !line.bytes().fold(true, |all, byte| all & is_symbol(byte)) {
                return Err(bad_row(text, line, row, &size));
            }
            rows.push(line.as_bytes());
        }
        Ok(Self { size, rows })
    }

    pub(crate) fn plan(&self) -> Plan {
        let id = |&byte: &u8| match byte {
            b'*' => Symbol::WALL,
            b'#' => Symbol::DOOR,
            b'$' => Symbol::PERSON,
            _ => Symbol::FLOOR,
        };
        let mut grid = Vec::with_capacity(self.size.rows * self.size.cols);
        for row in &self.rows {
            grid.extend(row.iter().map(id));
        }
        let mut legend = Symbol::built_in();
        legend[usize::from(Symbol::DOOR)].separate = true;
        Plan::new(self.size.rows, self.size.cols, grid, legend)
    }
}

fn is_symbol(byte: u8) -> bool {
    (byte == b'.') | (byte == b'*') | (byte == b'#') | (byte == b'$')
}

fn bad_row(text: &str, line: &str, row: usize, size: &Size<'_>) -> Error {
    if size.header.is_some() && numbers::<2>(line).is_some() {
        return size.missing_rows(text, line, row);
    }
    let Some(symbol) = line.matches(|c| !u8::try_from(c).is_ok_and(is_symbol)).next() else {
        return size.wrong_length(text, line, row, line.len(), line.get(size.cols..));
    };
    let error = Error::input(format!("unknown symbol {} in row {}", quoted(symbol), row + 1));
    let error = error.on(text, symbol, "expected . (floor), * (wall), # (door) or $ (prisoner)");
    match size.header {
        None => {
            error.with_help(format!("if this is not a jailbreak grid, name its symbols with {}", Hint::Legend.named()))
        }
        Some(_) => error,
    }
}
