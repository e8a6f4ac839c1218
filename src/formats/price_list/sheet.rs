//! The rows under the headings of a CSV file, and the place of each cell in the text.

use std::ops::Range;

use crate::error::{Error, Result};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// A row that is not empty.
#[derive(Debug)]
pub(super) struct Row {
    /// As a spreadsheet counts it, from 1.
    pub(super) number: usize,
    /// Without the spaces around them.
    pub(super) cells: Vec<String>,
    bytes: Range<usize>,
}

impl Row {
    pub(super) fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }
}

#[derive(Debug)]
pub(super) struct Sheet<'a> {
    text: &'a str,
    separator: u8,
    pub(super) header: Row,
    pub(super) rows: Vec<Row>,
}

impl<'a> Sheet<'a> {
    /// The table under the first row that `is_header`, with the separator that makes it so.
    pub(super) fn find(text: &'a str, is_header: impl Fn(&Row) -> bool) -> Option<Self> {
        let found = SEPARATORS.into_iter().filter_map(|separator| {
            let mut rows = rows(text, separator);
            Some((rows.find(&is_header)?, rows, separator))
        });
        let (header, rows, separator) = found.min_by_key(|found| found.0.bytes.start)?;
        Some(Self { text, separator, header, rows: rows.collect() })
    }

    /// Refuses a `row` with more cells than there are headings, since its values may stand under the wrong ones.
    pub(super) fn require_width(&self, row: &Row) -> Result<()> {
        let (width, by_commas) = (self.header.cells.len(), self.separator == b',');
        if !row.cells.iter().skip(width).any(|cell| by_commas || !cell.is_empty()) {
            return Ok(());
        }
        let error = Error::input(format!("the row has {} cells, but there are {width} headings", row.cells.len()));
        let help = if by_commas { "put a value that holds a comma in quotes" } else { "give each column a heading" };
        Err(self.blame(row, width, error.with_help(help)))
    }

    /// `error` with the name and the place of cell `at` of `row`.
    pub(super) fn blame(&self, row: &Row, at: usize, error: Error) -> Error {
        let mut span = row.bytes.start..row.bytes.start;
        for cell in row.cells.iter().take(at + 1) {
            // A cell with a quote in it is spelt otherwise in the text.
            if let Some(offset) = self.text[span.end..row.bytes.end].find(cell.as_str()) {
                span = span.end + offset..span.end + offset + cell.len();
            }
        }
        error.within(&format!("cell {}{}", letters(at), row.number)).at(self.text, span, "")
    }
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let (mut record, mut number, mut end) = (csv::StringRecord::new(), 1, 0);
    let all = std::iter::from_fn(move || {
        // Text in memory with rows of any length leaves the reader nothing to fail on.
        reader.read_record(&mut record).ok().filter(|&more| more)?;
        let raw = &text[end..reader.position().byte() as usize];
        let (before, own) = raw.split_at(raw.len() - raw.trim_start_matches(['\r', '\n']).len());
        number += before.matches('\n').count();
        let bytes = end + before.len()..end + raw.len();
        let row = Row { number, cells: record.iter().map(|cell| cell.trim().to_owned()).collect(), bytes };
        (number, end) = (number + usize::from(own.ends_with('\n')), row.bytes.end);
        Some(row)
    });
    all.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// A spreadsheet's name for the column at `at`, from 0.
fn letters(at: usize) -> String {
    let before = if at < 26 { String::new() } else { letters(at / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (at % 26) as u8))
}
