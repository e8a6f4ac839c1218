//! BOJ 15683: `N M`, then rows of digits. 0 is floor, 6 a wall, and 1 to 5 a camera of that type.
//!
//! The digits of a row are all packed together, or all apart.

use super::contest::{self, Header, Lines, Size, is_padding, numbers, words};
use super::text::quoted;
use super::{Format, Reading};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Camera, Cell, Plan, RayType, Symbol};

const WALL: u8 = 6;

/// A well-formed grid that still knows its text.
#[derive(Debug)]
pub(crate) struct Grid<'a> {
    pub(crate) size: Size<'a>,
    /// 0 to 6, row by row.
    pub(crate) digits: Vec<u8>,
    body: Lines<'a>,
}

pub(super) fn read(text: &str, header: Header) -> Result<Reading> {
    let grid = Grid::parse(text, header)?;
    Ok(Reading::new(Format::Cctv, vec![grid.plan()?], grid.size.warning().into_iter().collect()))
}

impl<'a> Grid<'a> {
    pub(crate) fn parse(text: &'a str, header: Header) -> Result<Self> {
        let mut body = Lines::new(text);
        let first = contest::first_line(text, &body)?;
        if header == Header::Absent || header == Header::Optional && numbers::<2>(first).is_none() {
            return Self::parse_rows(text, Size::of_bare_grid(text, &body, cells(first).count())?, body);
        }
        body.next();
        let grid = Size::of_header(text, first).and_then(|size| Self::parse_rows(text, size, body));
        grid.map_err(|error| match header {
            Header::Optional if Lines::new(text).take(100).all(|line| cells(line).take(3).count() == 2) => {
                error.with_help(format!("if the first line is a row and not a header, give {}", Hint::NoHeader.named()))
            }
            _ => error,
        })
    }

    fn parse_rows(text: &str, size: Size<'a>, body: Lines<'a>) -> Result<Self> {
        let mut lines = body.clone();
        let mut digits = Vec::with_capacity(lines.bytes_left().min(size.rows * size.cols));
        for row in 0..size.rows {
            let line = lines.next().ok_or_else(|| size.missing_rows(text, contest::end(text), row))?;
            if !push_regular_row(line.as_bytes(), size.cols, &mut digits) {
                push_row(text, line, row, &size, &mut digits)?;
            }
        }
        match lines.next() {
            Some(line) => Err(size.extra_row(text, line)),
            None => Ok(Self { size, digits, body }),
        }
    }

    /// The digit of `cell` as a slice of the text, for [`Error::on`].
    pub(crate) fn place(&self, cell: Cell) -> &'a str {
        let line = self.body.clone().nth(cell.row as usize).unwrap_or_default();
        cells(line).nth(cell.col as usize).unwrap_or(line)
    }

    pub(crate) fn plan(&self) -> Result<Plan> {
        let grid = self.digits.iter().map(|&digit| if digit == WALL { Symbol::WALL } else { Symbol::FLOOR }).collect();
        let mut plan = Plan::new(self.size.rows, self.size.cols, grid, Symbol::built_in());
        let is_camera = |digit: &u8| (1..WALL).contains(digit);
        let count = self.digits.iter().map(|digit| u32::from(is_camera(digit))).sum::<u32>() as usize;
        if plan.cameras.try_reserve_exact(count).is_err() {
            return Err(Error::limit(format!("{count} cameras do not fit in memory")));
        }
        for (row, digits) in (0..).zip(self.digits.chunks(self.size.cols)) {
            for (start, block) in (0..).step_by(32).zip(digits.chunks(32)) {
                // A mask costs no branch per cell, and few cells hold a camera.
                let mut mask = (0..).zip(block).fold(0, |mask, (bit, digit)| mask | u32::from(is_camera(digit)) << bit);
                while mask != 0 {
                    let bit = mask.trailing_zeros();
                    let camera = Camera::new(Cell::new(row, start + bit as i32));
                    plan.cameras.push(Camera { ray_type: RayType::new(block[bit as usize]), ..camera });
                    mask &= mask - 1;
                }
            }
        }
        Ok(plan)
    }
}

/// Takes a row of `cols` digits with the same one byte between them, in loops that vectorise.
fn push_regular_row(line: &[u8], cols: usize, digits: &mut Vec<u8>) -> bool {
    let (pairs, &[last]) = line.as_chunks::<2>() else { return false };
    let separator = pairs.first().map_or(b' ', |pair| pair[1]);
    let expected = u16::from_le_bytes([b'0', separator]);
    let digit = |pair: &[u8; 2]| u16::from_le_bytes(*pair) ^ expected;
    let regular = pairs.len() + 1 == cols
        && b" \t,;".contains(&separator)
        && last ^ b'0' <= WALL
        && pairs.iter().fold(true, |all, pair| all & (digit(pair) <= u16::from(WALL)));
    if regular {
        digits.extend(pairs.iter().map(|pair| digit(pair) as u8));
        digits.push(last ^ b'0');
    }
    regular
}

fn push_row(text: &str, line: &str, row: usize, size: &Size<'_>, digits: &mut Vec<u8>) -> Result<()> {
    if let Some(gap) = empty_field(line) {
        return Err(Error::input(format!("row {} has an empty cell", row + 1)).on(text, gap, "expected 0 to 6"));
    }
    let mut found = 0;
    for cell in cells(line) {
        let &[digit @ b'0'..=b'6'] = cell.as_bytes() else {
            let error = Error::input(format!("unknown symbol {} in row {}", quoted(cell), row + 1));
            return Err(error.on(text, cell, "expected 0 (floor), 1 to 5 (a camera) or 6 (wall)"));
        };
        if found == size.cols {
            let extra = &line[cell.as_ptr().addr() - line.as_ptr().addr()..];
            return Err(size.wrong_length(text, line, row, cells(line).count(), Some(extra)));
        }
        digits.push(digit - b'0');
        found += 1;
    }
    if found < size.cols { Err(size.wrong_length(text, line, row, found, None)) } else { Ok(()) }
}

/// The words of a row, or the characters of a row that is one word.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let (apart, packed) = if line.contains(is_padding) { (line, "") } else { ("", line) };
    words(apart).chain(packed.matches(|_| true))
}

/// What lies between two commas or semicolons with no digit between them.
fn empty_field(line: &str) -> Option<&str> {
    line.split([',', ';']).find(|field| field.chars().all(is_padding))
}
