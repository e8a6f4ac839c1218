//! Which column holds which key of a model, and in what unit.

use unicode_normalization::UnicodeNormalization;

use super::sheet::{Row, Sheet};
use super::{currency, listed, number};
use crate::error::{Error, Result};
use crate::formats::builder::ModelEntry;
use crate::formats::text::quoted;

type Slot = fn(&mut ModelEntry) -> &mut Option<f64>;

const METRES: &[&str] = &["metres", "m", "metre", "meter", "meters"];
const DEGREES: &[&str] = &["degrees", "°", "o", "deg", "degree"];
const PIXELS: &[&str] = &["pixels", "px", "pixel"];

/// The headings of the models' names, the best first.
const NAMES: [&str; 4] = ["name", "modelname", "model", "camera"];

/// Each key, its other headings, its units, and where it goes. A heading after `*` may be any part of one.
const KEYS: [(&str, &[&str], &[&str], Slot); 10] = [
    ("price", &["unitprice", "*price", "cost"], &[], |model| &mut model.price),
    ("pixels", &["horizontalpixels", "resolution"], PIXELS, |model| &mut model.pixels),
    ("fov", &["fieldofview", "hfov", "horizontalfov", "horizontalfieldofview"], DEGREES, |model| &mut model.fov),
    ("vertical_fov", &["vfov", "verticalfieldofview"], DEGREES, |model| &mut model.vertical_fov),
    ("range", &["irrange"], METRES, |model| &mut model.range),
    ("detect", &[], METRES, |model| &mut model.detect),
    ("height", &[], METRES, |model| &mut model.height),
    ("target_height", &[], METRES, |model| &mut model.target_height),
    ("tilt", &[], DEGREES, |model| &mut model.tilt),
    ("step", &[], DEGREES, |model| &mut model.step),
];

/// A column that is read.
#[derive(Debug)]
pub(super) struct Column {
    pub(super) at: usize,
    pub(super) key: &'static str,
    pub(super) slot: Slot,
    units: &'static [&'static str],
    /// What the heading of the prices says that they are in.
    pub(super) currency: Option<String>,
}

/// A heading's letters in lower case, and its unit: what stands in brackets, or else its last word if that is one.
fn parts(heading: &str) -> (String, &str) {
    let is_unit =
        |word: &str| [METRES, DEGREES].concat().contains(&word) || word != "FOV" && currency::of(word).is_some();
    let last_word = || heading.rsplit_once([' ', '_', '/']).filter(|(_, last)| is_unit(last));
    let (words, unit) = heading.split_once(['(', '[']).or_else(last_word).unwrap_or((heading, ""));
    let letters = words.nfkc().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    (letters, unit.trim_matches([')', ']', ' ']))
}

/// The columns under the first of `headings` that `row` has.
fn under<'a>(row: &Row, headings: impl IntoIterator<Item = &'a str>) -> Vec<usize> {
    let words: Vec<String> = row.cells.iter().map(|cell| parts(cell).0).collect();
    let fits = |word: &str, heading: &str| match heading.strip_prefix('*') {
        Some(part) => word.contains(part),
        None => word.chars().eq(heading.chars().filter(|&letter| letter != '_')),
    };
    let places = |heading: &str| (0..words.len()).filter(|&at| fits(&words[at], heading)).collect();
    headings.into_iter().map(places).find(|places: &Vec<usize>| !places.is_empty()).unwrap_or_default()
}

pub(super) fn is_header(row: &Row) -> bool {
    let keys = KEYS.iter().flat_map(|(key, others, ..)| [*key].into_iter().chain(others.iter().copied()));
    row.cells.len() > 1 && !under(row, NAMES).is_empty() && !under(row, keys).is_empty()
}

/// The column of the names, and then the others.
pub(super) fn of(sheet: &Sheet, warnings: &mut Vec<String>) -> Result<Vec<Column>> {
    let (header, mut columns) = (&sheet.header, Vec::new());
    for (key, others, units, slot) in [("name", &NAMES[..], &[][..], KEYS[0].3)].into_iter().chain(KEYS) {
        match under(header, [key].into_iter().chain(others.iter().copied()))[..] {
            [] => {}
            [at] => columns.push(Column { at, key, slot, units, currency: None }),
            [_, second, ..] => {
                let error = Error::input(format!("two columns give the {key}")).with_help("rename one of them");
                return Err(sheet.blame(header, second, error));
            }
        }
    }
    let units_row = sheet.rows.first().filter(|_| has_units_row(sheet, &columns));
    for column in &mut columns[1..] {
        let below = units_row.map(|row| (row, row.cell(column.at).trim_matches(['(', ')', '[', ']', '-', '–'])));
        for (row, unit) in [(header, parts(header.cell(column.at)).1)].into_iter().chain(below) {
            if column.key == "price" {
                // Other words there say what kind of price it is, such as "net".
                column.currency = unit.split([' ', ',', '/']).find_map(currency::of).or(column.currency.take());
            } else {
                column.require_unit(unit).map_err(|error| sheet.blame(row, column.at, error))?;
            }
        }
    }
    let is_unused = |&at: &usize| !header.cell(at).is_empty() && columns.iter().all(|column| column.at != at);
    let unused: Vec<String> = (0..header.cells.len()).filter(is_unused).map(|at| quoted(header.cell(at))).collect();
    warnings.extend(listed("a model has no key for the price list's column", &unused));
    Ok(columns)
}

/// Whether the first row under the headings has neither a name nor a number.
pub(super) fn has_units_row(sheet: &Sheet, columns: &[Column]) -> bool {
    sheet.rows.first().is_some_and(|row| {
        row.cell(columns[0].at).is_empty() && columns.iter().all(|column| number::split(row.cell(column.at)).is_none())
    })
}

impl Column {
    fn require_unit(&self, unit: &str) -> Result<()> {
        if unit.is_empty() || self.units.contains(&unit.nfkc().collect::<String>().to_lowercase().as_str()) {
            return Ok(());
        }
        Err(Error::input(format!("{} is in {}, but must be in {}", self.key, quoted(unit), self.units[0])))
    }

    /// The number in `cell`, given the column's decimal `mark` if that is known, and the `currency` so far.
    pub(super) fn value(&self, cell: &str, mark: Option<char>, currency: &mut Option<String>) -> Result<Option<f64>> {
        let (key, is_price) = (self.key, self.key == "price");
        // In a column of money, a dash may be how a spreadsheet shows 0.
        if cell.is_empty() || !is_price && ["-", "–", "—", "n/a"].contains(&cell.to_lowercase().as_str()) {
            return Ok(None);
        }
        let refusal = || {
            let error = Error::input(format!("{key} is {}, but must be a number", quoted(cell)));
            if is_price { error.with_help("a model with an empty price is never added") } else { error }
        };
        let across =
            cell.split_once(['x', 'X', '×']).filter(|(_, down)| key == "pixels" && number::split(down).is_some());
        let (digits, unit) = number::split(across.map_or(cell, |(across, _)| across)).ok_or_else(refusal)?;
        if !is_price {
            self.require_unit(&unit)?;
        } else if !unit.is_empty() {
            let own = currency::of(&unit).ok_or_else(refusal)?;
            let first = currency.get_or_insert_with(|| own.clone());
            if currency::differ(first, &own) {
                return Err(Error::input(format!("this price is in {own}, but the others are in {first}")));
            }
        }
        let is_whole = key == "pixels" || currency.as_deref().is_some_and(currency::has_no_cents);
        match (number::readings(&digits), mark) {
            ([None, None], _) => Err(refusal()),
            ([Some(one), Some(other)], _) if one == other || is_whole => Ok(Some(one.max(other))),
            ([Some(only), None] | [None, Some(only)], _) => Ok(Some(only)),
            ([by_point, by_comma], Some(mark)) => Ok(if mark == '.' { by_point } else { by_comma }),
            ([Some(one), Some(other)], None) => {
                let (small, large) = (one.min(other), one.max(other));
                let error = Error::input(format!("{key} is {}, which may mean {large} or {small}", quoted(cell)));
                Err(error.with_help(format!("write {large} with no mark between the thousands, or give two decimals")))
            }
        }
    }
}
