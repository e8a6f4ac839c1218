//! The cells of a CSV file or of a workbook's sheet, and the place of each.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::formats::text::{self, quoted};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// The most cells of a sheet, the empty ones between others included.
pub(super) const MOST_CELLS: usize = 2_000_000;

/// A row that is not empty.
#[derive(Debug, Clone, Default)]
pub(super) struct Row {
    /// As a spreadsheet counts it, from 1.
    pub(super) number: usize,
    /// Without the spaces around them.
    pub(super) cells: Vec<String>,
    bytes: Range<usize>,
}

impl Row {
    pub(super) fn new(number: usize, cells: Vec<String>) -> Self {
        Self { number, cells, bytes: 0..0 }
    }

    pub(super) fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    /// The cells that are not empty.
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

#[derive(Debug, Default)]
pub(super) struct Sheet<'a> {
    pub(super) rows: Vec<Row>,
    /// Its name, in a workbook of several.
    pub(super) name: Option<String>,
    /// The text of a CSV file, and what separates its cells.
    csv: Option<(&'a str, u8)>,
    /// Its rows are the columns of the file.
    is_turned: bool,
}

/// The text of a CSV file, in Unicode or in the code page that a spreadsheet saved it in.
pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    let text = text::decode_undeclared(bytes);
    if text.trim().is_empty() {
        return Err(Error::input("the price list is empty"));
    }
    text::decode(text.as_bytes()).map(Into::into).map_err(|error| error.with_help(super::SAVE_AS))
}

impl<'a> Sheet<'a> {
    pub(super) fn new(name: String, rows: Vec<Row>) -> Self {
        Self { rows, name: Some(name), ..Self::default() }
    }

    /// `text` as each separator that it holds would split it.
    pub(super) fn splits(text: &'a str) -> impl Iterator<Item = Self> {
        let held = SEPARATORS.into_iter().filter(|separator| text.as_bytes().contains(separator));
        held.map(|separator| Self { rows: rows(text, separator), csv: Some((text, separator)), ..Self::default() })
    }

    /// The sheet with its columns as rows, for a table that sets models side by side. Its corner heads the names.
    pub(super) fn turned(&self) -> Option<Self> {
        let (first, last) = (self.rows.iter().position(|row| row.filled().count() > 1)?, self.rows.last()?.number);
        let width = self.rows.iter().map(|row| row.cells.len()).max().filter(|width| width * last <= MOST_CELLS)?;
        let mut rows = Vec::from_iter((1..=width).map(|number| Row::new(number, vec![String::new(); last])));
        for row in &self.rows[first..] {
            rows.iter_mut().zip(&row.cells).for_each(|(turned, cell)| turned.cells[row.number - 1].clone_from(cell));
        }
        rows.retain(|row| row.filled().next().is_some());
        let corner = &mut rows[0].cells[self.rows[first].number - 1];
        if corner.is_empty() {
            *corner = "model".into();
        }
        Some(Self { rows, name: self.name.clone(), csv: None, is_turned: true })
    }

    /// Refuses a `row` of text with more cells than `width` headings, since its values may stand under the wrong ones.
    pub(super) fn require_width(&self, row: &Row, width: usize) -> std::result::Result<(), String> {
        match self.csv {
            Some((_, separator)) if row.cells.iter().skip(width).any(|cell| separator == b',' || !cell.is_empty()) => {
                let help = "put a value that holds the separator in quotes";
                Err(format!("it has {} cells, but there are {width} headings; {help}", row.cells.len()))
            }
            _ => Ok(()),
        }
    }

    /// As in "row 4", as the file has it.
    pub(super) fn row_name(&self, row: &Row) -> String {
        let own =
            if self.is_turned { format!("column {}", letters(row.number - 1)) } else { format!("row {}", row.number) };
        self.on_sheet(own)
    }

    fn on_sheet(&self, place: String) -> String {
        self.name.iter().fold(place, |place, name| format!("{place} of {}", quoted(name)))
    }

    /// `error` with the name and the place of cell `at` of `row`. It takes time linear in the text.
    pub(super) fn blame(&self, row: &Row, at: usize, error: Error) -> Error {
        let (across, down) = if self.is_turned { (row.number - 1, at + 1) } else { (at, row.number) };
        let error = error.within(&self.on_sheet(format!("cell {}{down}", letters(across))));
        let Some((text, _)) = self.csv else { return error };
        let mut span = row.bytes.start..row.bytes.start;
        for cell in row.cells.iter().take(at + 1) {
            // A cell with a quote in it is spelt otherwise in the text.
            if let Some(offset) = text[span.end..row.bytes.end].find(cell.as_str()) {
                span = span.end + offset..span.end + offset + cell.len();
            }
        }
        error.at(text, span, "")
    }
}

fn rows(text: &str, separator: u8) -> Vec<Row> {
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
    all.filter(|row| row.filled().next().is_some()).collect()
}

/// A spreadsheet's name for the column at `at`, from 0.
pub(super) fn letters(at: usize) -> String {
    let before = if at < 26 { String::new() } else { letters(at / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (at % 26) as u8))
}
