//! Camera models from a vendor's spreadsheet.
//!
//! The bytes become [sheets](sheet), a sheet's headings make [tables](table), each row gives [offers](offer), and those
//! are [merged](merge) into a plan's models. A row that cannot be understood is left out and [named](notes).

mod cells;
mod currency;
mod figures;
mod headings;
mod merge;
mod notes;
mod number;
mod offer;
mod optics;
mod picture;
mod sheet;
mod table;
#[cfg(feature = "xlsx")]
mod workbook;

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use self::cells::Cells;
use self::headings::Key;
use self::notes::{COMPUTED, LEFT_OUT, NOT_USED, Notes};
use self::offer::Offer;
use self::sheet::Sheet;
use self::table::{Table, first_header};
use crate::error::{Error, Result};

const MOST_TEXT: usize = 4 << 20;
/// The most bytes of a workbook, and of its parts unpacked or its cells spelt out.
const MOST_WORKBOOK: usize = 60 << 20;
const MOST_ROWS: usize = 50_000;
const SAVE_AS: &str = "save the price list as xlsx with no password, or as CSV";

super::readers::heavy_readers! {
    "xlsx", "a workbook": fn read_workbook(bytes: &[u8]) -> Result<Vec<Sheet<'static>>> = workbook::read;
}

/// A regular expression, compiled on its first use.
macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($source).expect("the pattern is well formed"));
        &*PATTERN
    }};
}
use pattern;

/// `text` in lower case, with one spelling for each kind of space, dash, degree and times.
fn folded(text: &str) -> String {
    let plain = text.chars().map(|letter| match letter {
        'º' | '˚' | '⁰' => '°',
        '×' | '*' | '✕' => 'x',
        '‐'..='―' | '−' => '-',
        '〜' | '∼' => '~',
        '_' => ' ',
        letter => letter,
    });
    let lower: String = plain.nfkc().flat_map(char::to_lowercase).collect();
    Vec::from_iter(lower.replace('⁄', "/").split_whitespace()).join(" ")
}

/// A price list whose values are all checked.
#[derive(Debug, Clone, Default)]
pub(super) struct PriceList {
    /// No two have one name.
    offers: Vec<Offer>,
    /// The names in rows of prices that are left out.
    withdrawn: BTreeSet<String>,
    has_prices: bool,
    /// What its cells or its heading say that the prices are in.
    currency: Option<String>,
    notes: Notes,
}

impl PriceList {
    /// Reads CSV or xlsx. Of several columns of prices, it takes the one that `price_column` names.
    pub(super) fn read(bytes: &[u8], price_column: Option<&str>) -> Result<Self> {
        // A zip file, or the container of xls files and of workbooks with a password.
        let is_workbook = bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        let limit = if is_workbook { MOST_WORKBOOK } else { MOST_TEXT };
        if bytes.len() > limit {
            return Err(Error::limit(format!("the price list passes the limit of {} MiB", limit >> 20)));
        }
        let text = if is_workbook { String::new() } else { sheet::decode(bytes)? };
        let understood = |sheet: &Sheet| first_header(sheet).map(|(_, understood)| understood);
        let upright = |sheet| match understood(&sheet) {
            Some(_) => sheet,
            None => sheet.turned().filter(|turned| understood(turned) > Some(2)).unwrap_or(sheet),
        };
        let sheets = match is_workbook {
            true => Vec::from_iter(read_workbook(bytes)?.into_iter().map(upright)),
            false => Vec::from_iter(
                Sheet::splits(&text).map(upright).min_by_key(|sheet| std::cmp::Reverse(understood(sheet))),
            ),
        };
        if sheets.iter().map(|sheet| sheet.rows.len()).sum::<usize>() > MOST_ROWS {
            return Err(Error::limit(format!("the price list passes the limit of {MOST_ROWS} rows")));
        }
        let mut list = Self::default();
        let mut tables = Vec::from_iter(sheets.iter().flat_map(Table::all));
        list.notes
            .sheets
            .extend(sheets.iter().filter(|sheet| understood(sheet).is_none()).filter_map(|sheet| sheet.name.clone()));
        let Some(first) = tables.first() else {
            let error =
                Error::input("the price list has no row of headings with a model's name and its price or optics")
                    .with_help("put a row such as Model,Resolution,HFOV,Price above the models");
            return Err(if is_workbook { error } else { error.at(&text, 0..0, "") });
        };
        let mut refusal = first.sheet.blame(first.header, 0, Error::input("there is no model under these headings"));
        let mut is_blamed = false;
        for table in &mut tables {
            table.settle(price_column)?;
            for row in table.rows {
                if let Some(fault) = list.add(Cells { table, row }).err().filter(|_| !is_blamed) {
                    (refusal, is_blamed) = (table.sheet.blame(row, fault.at, Error::input(fault.cause)), true);
                }
            }
            list.has_prices |= table.has(Key::Price);
            list.notes.columns.extend(table.unused().map(str::to_owned));
        }
        let mut seen = BTreeSet::new();
        list.notes.columns.retain(|label| seen.insert(label.clone()));
        if list.offers.is_empty() {
            return Err(refusal);
        }
        list.settle_currency()?;
        list.tell_apart();
        Ok(list)
    }

    fn add(&mut self, cells: Cells) -> cells::Read<()> {
        let (mut unused, place, name) = (Vec::new(), cells.table.sheet.row_name(cells.row), offer::name(cells));
        let offers = offer::of(cells, &mut unused).inspect_err(|fault| {
            let words = if name.is_empty() { cells.row.filled().next().unwrap_or("") } else { &name };
            self.notes.add(LEFT_OUT, &fault.cause, &place, words);
            self.withdrawn.extend(cells.table.has(Key::Price).then(|| name.clone()));
        })?;
        if offers[0].lack.is_none() {
            unused.iter().for_each(|fault| self.notes.add(NOT_USED, &fault.cause, &place, &name));
        }
        if offers.iter().any(|offer| offer.optics.is_computed && offer.lack.is_none()) {
            self.notes.add(
                COMPUTED,
                "it comes from the focal length and the sensor, and a wide lens shows more",
                &place,
                &name,
            );
        }
        self.offers.extend(offers);
        Ok(())
    }

    /// Takes the currency of most prices. Those in another are not for sale, since nothing is converted.
    fn settle_currency(&mut self) -> Result<()> {
        let mut counts = BTreeMap::<&str, usize>::new();
        self.offers.iter().flat_map(|offer| &offer.currency).for_each(|own| *counts.entry(own).or_default() += 1);
        let Some((&chief, &most)) = counts.iter().max_by_key(|count| count.1) else { return Ok(()) };
        if let Some((other, _)) = counts.iter().find(|(other, count)| **count == most && currency::differ(chief, other))
        {
            let error = Error::input(format!("the price list has as many prices in {chief} as in {other}"));
            return Err(error.with_help("give all in one currency; no price is converted"));
        }
        let chief = chief.to_owned();
        for offer in &mut self.offers {
            if let Some(own) = offer.currency.as_ref().filter(|own| currency::differ(own, &chief)) {
                (offer.unsold, offer.rest.price) =
                    (Some(format!("its price is in `{own}`, but the others are in {chief}")), None);
            }
        }
        self.currency = Some(chief);
        Ok(())
    }

    /// Gives offers of one name the lens or the part number that tells them apart. Those that nothing does are left out.
    fn tell_apart(&mut self) {
        let (mut order, mut by_name) = (Vec::new(), BTreeMap::<String, Vec<Offer>>::new());
        for offer in std::mem::take(&mut self.offers) {
            order.extend((!by_name.contains_key(&offer.name)).then(|| offer.name.clone()));
            let alike = by_name.entry(offer.name.clone()).or_default();
            let is_repeat = |other: &Offer| (&other.optics, &other.rest) == (&offer.optics, &offer.rest);
            if !alike.iter().take(100).any(is_repeat) {
                alike.push(offer);
            }
        }
        let mut taken = BTreeSet::from_iter(order.iter().cloned());
        for (name, mut alike) in order.iter().filter_map(|name| by_name.remove_entry(name)) {
            if let [_] = alike[..] {
                self.offers.extend(alike);
                continue;
            }
            let named_by = |mark: usize| {
                let names: Vec<String> = alike
                    .iter()
                    .map(|offer| Some(format!("{name} {}", offer.marks()[mark].as_ref()?)))
                    .collect::<Option<_>>()?;
                let distinct = BTreeSet::from_iter(names.iter().filter(|name| !taken.contains(*name)));
                (distinct.len() == names.len()).then_some(names)
            };
            match (0..4).find_map(named_by) {
                Some(names) => {
                    taken.extend(names.iter().cloned());
                    self.offers.extend(alike.drain(..).zip(names).map(|(offer, name)| Offer { name, ..offer }));
                }
                None => {
                    let cause = "another row has the same name and other values";
                    alike.iter().for_each(|offer| self.notes.add(LEFT_OUT, cause, &offer.place, &name));
                }
            }
            self.withdrawn.extend(self.has_prices.then_some(name));
        }
    }
}
