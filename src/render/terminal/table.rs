//! Tables with aligned columns. A long one is cut, with a note, and an empty column is left out.

use std::fmt::Write;

use anstyle::Style;

use crate::render::text::{inert, width};

const MAX_ROWS: usize = 20;
/// The characters of an entry that are shown.
const MAX_ENTRY: usize = 40;

/// A column's heading, and the side that its entries keep to.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Column<'a> {
    Left(&'a str),
    Right(&'a str),
}

/// The first of `rows` under `columns`, or nothing without rows. Entries may be users' text.
pub(super) fn table<const N: usize>(
    columns: [Column; N],
    rows: impl Iterator<Item = [String; N]>,
    all: usize,
) -> String {
    let mut text = whole_table(columns, rows.take(MAX_ROWS));
    if all > MAX_ROWS {
        _ = writeln!(text, "... and {} more; --json lists all", all - MAX_ROWS);
    }
    text
}

/// Like [`table`], with every row.
pub(crate) fn whole_table<const N: usize>(columns: [Column; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = rows.map(|row| row.map(|entry| shortened(&entry))).collect();
    if rows.is_empty() {
        return String::new();
    }
    let headings = columns.map(|(Column::Left(heading) | Column::Right(heading))| heading.to_owned());
    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().filter(|&widest| widest > 0);
    let widths: [Option<usize>; N] = std::array::from_fn(|column| Some(widest(column)?.max(width(&headings[column]))));
    let line = |row: &[String; N]| {
        let padded = (0..N).filter_map(|column| {
            let (entry, padding) = (&row[column], " ".repeat(widths[column]? - width(&row[column])));
            Some(match columns[column] {
                Column::Left(_) => format!("{entry}{padding}"),
                Column::Right(_) => format!("{padding}{entry}"),
            })
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    let bold = Style::new().bold();
    rows.iter().fold(format!("{bold}{}{bold:#}\n", line(&headings)), |text, row| text + &line(row) + "\n")
}

fn shortened(entry: &str) -> String {
    match entry.char_indices().nth(MAX_ENTRY) {
        Some((end, _)) => format!("{}...", inert(&entry[..end])),
        None => inert(entry).into_owned(),
    }
}
