//! Tests of the readers and writers through [`read`], a file per format.

mod building;
mod contest;
mod drawing;
#[cfg(feature = "dwg")]
mod dwg;
#[cfg(feature = "ifc")]
mod ifc;
mod migration;
mod models;
mod mutation;
mod plan_file;
mod price_list;
mod resolution;
mod ros;
mod saving;
mod shapes;
mod text_maps;
mod tiled;
mod tracing;
mod vector;

use super::{ReadOptions, Reading, read};
use crate::error::Error;
use crate::plan::{Cell, Kind, Plan};

const VERSION_1: &str = include_str!("../../../tests/data/version-1.toml");
const VERSION_2: &str = include_str!("../../../tests/data/version-2.toml");
const VERSION_3: &str = include_str!("../../../tests/data/version-3.toml");

#[track_caller]
fn plan(input: impl AsRef<[u8]>) -> Plan {
    plan_with(input, &ReadOptions::new())
}

#[track_caller]
fn plan_with(input: impl AsRef<[u8]>, options: &ReadOptions) -> Plan {
    read(input.as_ref(), options).unwrap().plans.remove(0)
}

#[track_caller]
fn refusal(input: impl AsRef<[u8]>, options: &ReadOptions) -> Error {
    read(input.as_ref(), options).map(|reading| reading.format).unwrap_err()
}

/// Asserts that each input is refused with a text, as an [`Error`] displays it, that holds the words beside it.
#[track_caller]
fn assert_refused(options: &ReadOptions, cases: &[(impl AsRef<[u8]>, &str)]) {
    let wrong = cases.iter().filter_map(|(input, words)| {
        let said = read(input.as_ref(), options).map_or_else(|error| error.to_string(), |_| "accepted".to_owned());
        (!said.contains(words)).then(|| format!("expected: {words}\n     got: {said}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each row in the built-in symbols, with `_` for outside.
fn sketch(plan: &Plan) -> Vec<String> {
    let symbol = |cell: Cell| match plan.kind(cell) {
        _ if plan.people.contains(&cell) => '@',
        Kind::Floor => '.',
        Kind::Wall => '#',
        Kind::Door => '+',
        Kind::Glass => '=',
        Kind::Outside => '_',
    };
    (0..plan.rows as i32).map(|row| (0..plan.cols as i32).map(|col| symbol(Cell::new(row, col))).collect()).collect()
}

/// `text` as Windows, old Macs and careless editors save it.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().into(),
    ]
}

/// `plan` as a new file.
fn write(plan: &Plan) -> String {
    super::plan_file::write(plan, None).unwrap()
}
