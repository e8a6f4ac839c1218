//! The sheets of an xlsx workbook, with each cell as text.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::sheet::{MOST_CELLS, Row, Sheet};
use super::{MOST_WORKBOOK, SAVE_AS, currency};
use crate::error::{Error, Result};

/// The sheets that are not hidden.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Sheet<'static>>> {
    require_unpacked_size(bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = book.sheets_metadata().iter().filter(|it| it.visible == SheetVisible::Visible);
    let names = Vec::from_iter(shown.filter(|it| it.typ == SheetType::WorkSheet).map(|it| it.name.clone()));
    let (mut sheets, mut cells) = (Vec::new(), Cells::default());
    for name in names {
        let mut reader = book.worksheet_cells_reader(&name).map_err(unreadable)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            cells.set(cell.get_position(), spelt(cell.get_value(), format.map_or("", |it| &it.format_code)))?;
        }
        drop(reader);
        // A cell that spans several rows holds for each of them.
        for span in book.merge_cells_by_sheet_name(&name).map_err(unreadable)? {
            let (top, column) = span.start;
            let Some(text) = cells.rows.get(&top).and_then(|row| row.get(column as usize)).cloned() else { continue };
            for row in Vec::from_iter(cells.rows.range(top..=span.end.0.max(top)).map(|row| *row.0)) {
                cells.spend(1, 0)?;
                cells.set((row, column), text.clone())?;
            }
        }
        let rows = std::mem::take(&mut cells.rows).into_iter().map(|(at, cells)| Row::new(at as usize + 1, cells));
        sheets.push(Sheet::new(name, rows.collect()));
    }
    sheets.retain(|sheet| !sheet.rows.is_empty());
    if let [only] = &mut sheets[..] {
        only.name = None;
    }
    Ok(sheets)
}

/// The rows of one sheet, and what all sheets so far have taken.
#[derive(Default)]
struct Cells {
    rows: BTreeMap<u32, Vec<String>>,
    count: usize,
    bytes: usize,
}

impl Cells {
    fn set(&mut self, (row, column): (u32, u32), text: String) -> Result<()> {
        if !text.is_empty() {
            let (column, width) = (column as usize, self.rows.get(&row).map_or(0, Vec::len));
            self.spend(column.saturating_add(1).saturating_sub(width), text.len())?;
            let cells = self.rows.entry(row).or_default();
            cells.resize(width.max(column + 1), String::new());
            cells[column] = text;
        }
        Ok(())
    }

    fn spend(&mut self, cells: usize, bytes: usize) -> Result<()> {
        (self.count, self.bytes) = (self.count.saturating_add(cells), self.bytes + bytes);
        if self.count > MOST_CELLS || self.bytes > MOST_WORKBOOK { Err(too_large()) } else { Ok(()) }
    }
}

/// A value as text that can be read in only one way, with the currency that its number `format` shows.
fn spelt(value: &DataRef, format: &str) -> String {
    let digits = match value {
        DataRef::Float(number) => number.to_string(),
        DataRef::Int(number) => number.to_string(),
        // Such as "1/3" or "2-12", which a spreadsheet takes for days.
        DataRef::DateTime(_) => return "(a date)".into(),
        other => return Data::from(other.clone()).to_string().trim().to_owned(),
    };
    // Three decimals would look like thousands.
    let zero = if digits.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) { "0" } else { "" };
    let unit = currency::of_format(format).map(|currency| format!(" {currency}"));
    format!("{digits}{zero}{}", unit.unwrap_or_default())
}

/// The reader holds a workbook's strings whole, so the sizes that the file claims are not enough.
fn require_unpacked_size(bytes: &[u8]) -> Result<()> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, MOST_WORKBOOK as u64);
    for at in 0..archive.len() {
        let mut part = archive.by_index(at).map_err(unreadable)?.take(room + 1);
        room = room.checked_sub(io::copy(&mut part, &mut io::sink()).map_err(unreadable)?).ok_or_else(too_large)?;
    }
    Ok(())
}

fn too_large() -> Error {
    Error::limit(format!("the workbook passes the limit of {} MiB unpacked or 2 million cells", MOST_WORKBOOK >> 20))
        .with_help("save only the sheet of cameras")
}

fn unreadable(cause: impl Display) -> Error {
    Error::input(format!("the price list cannot be read as an xlsx workbook: {cause}")).with_help(SAVE_AS)
}
