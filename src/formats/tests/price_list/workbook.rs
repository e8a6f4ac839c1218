//! Workbooks, beyond what their text would say as CSV.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::told;
use crate::{ErrorKind, ReadOptions};

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn every_shown_sheet_is_read_with_its_merged_cells_and_its_currency() {
    let book = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/prices/sheets.xlsx")).unwrap();
    let right = [
        "Kite: fov=110 pixels=3840 price=126.64 vertical_fov=60",
        "Lark 2.8 mm: fov=103 pixels=2688 price=149 vertical_fov=55",
        "Lark 4 mm: fov=84 pixels=2688 price=159 vertical_fov=45",
        "Wren: fov=100 pixels=1920 vertical_fov=54",
    ];
    let (models, warnings) = told("...\n", &book);
    assert_eq!(models, right);
    assert!(warnings.contains("row 3 of `Bullets` (`Wren`)") && warnings.contains("sheet `Terms`"), "{warnings}");
    let plan = crate::read(b"...\n", &ReadOptions::new().models(&book).unwrap()).unwrap().plans.remove(0);
    assert_eq!(plan.currency.as_deref(), Some("EUR"));
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let book = zipped(&[("xl/sharedStrings.xml", &vec![b' '; 61 << 20])]);
    assert_eq!(ReadOptions::new().models(&book).unwrap_err().kind(), ErrorKind::Limit);
}
