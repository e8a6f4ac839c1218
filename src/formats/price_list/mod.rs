//! Camera models from a spreadsheet: a column `name`, and one for each key of a model that it gives.

mod columns;
mod currency;
mod number;
mod sheet;

use unicode_normalization::UnicodeNormalization;

use self::columns::Column;
use self::sheet::{Row, Sheet};
use super::builder::{ModelEntry, Part, PlanBuilder, check_models};
use super::text::{self, quoted};
use crate::error::{Error, Result};
use crate::plan::Plan;

const MAX_BYTES: usize = 4 << 20;
/// What a row of sums opens with.
const TOTALS: [&str; 8] = ["total", "totals", "subtotal", "grand total", "sum", "summe", "gesamt", "합계"];

/// A price list whose values are all checked.
#[derive(Debug, Clone, Default)]
pub(super) struct PriceList {
    models: Vec<(String, ModelEntry)>,
    /// What its cells or its heading say that the prices are in.
    currency: Option<String>,
    pub(super) warnings: Vec<String>,
}

impl PriceList {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::limit(format!("the price list passes the limit of {} MiB", MAX_BYTES >> 20)));
        }
        let text = text::decode(bytes).map_err(|error| match bytes.trim_ascii() {
            [] => Error::input("the price list is empty"),
            _ => error.with_help("save the price list as \"CSV UTF-8\""),
        })?;
        let sheet = Sheet::find(&text, columns::is_header).ok_or_else(|| {
            Error::input("the price list has no row of headings with `name` and a key of a model")
                .at(&text, 0..0, "")
                .with_help("put a row such as name,pixels,fov,price above the models")
        })?;
        let mut list = Self::default();
        let columns = columns::of(&sheet, &mut list.warnings)?;
        let rows = list.rows_of_models(&sheet, &columns)?;
        list.fill(&sheet, &columns, &rows)?;
        check_models(&list.models).map_err(|fault| {
            let Part::Model(at) = fault.part else { return fault.error };
            let column = columns.iter().find(|column| column.key == fault.key).unwrap_or(&columns[0]);
            sheet.blame(rows[at], column.at, fault.error)
        })?;
        Ok(list)
    }

    /// The rows without those that hold units, sums, a heading or a note.
    fn rows_of_models<'a>(&mut self, sheet: &'a Sheet, columns: &[Column]) -> Result<Vec<&'a Row>> {
        let (mut rows, mut left_out) = (Vec::new(), Vec::new());
        for row in &sheet.rows[usize::from(columns::has_units_row(sheet, columns))..] {
            let first = row.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
            let is_total = TOTALS.contains(&first.trim_end_matches(':').to_lowercase().as_str());
            let is_note =
                row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1 && number::split(first).is_none();
            if is_total || is_note || columns[1..].iter().all(|column| row.cell(column.at).is_empty()) {
                left_out.push(format!("{} ({})", row.number, quoted(first)));
            } else {
                sheet.require_width(row)?;
                rows.push(row);
            }
        }
        if rows.is_empty() {
            return Err(sheet.blame(&sheet.header, 0, Error::input("there is no model under these headings")));
        }
        self.warnings.extend(listed("the price list has no model in row", &left_out));
        Ok(rows)
    }

    fn fill(&mut self, sheet: &Sheet, columns: &[Column], rows: &[&Row]) -> Result<()> {
        let name =
            |row: &&Row| row.cell(columns[0].at).split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        self.models = rows.iter().map(|row| (name(row), ModelEntry::default())).collect();
        for column in &columns[1..] {
            let mut currency = column.currency.clone();
            let mark = number::decimal_mark(rows.iter().map(|row| row.cell(column.at)));
            for (row, (_, model)) in rows.iter().zip(&mut self.models) {
                let value = column.value(row.cell(column.at), mark, &mut currency);
                *(column.slot)(model) = value.map_err(|error| sheet.blame(row, column.at, error))?;
            }
            self.currency = self.currency.take().or(currency);
        }
        Ok(())
    }

    /// Adds the models to those of `builder`. Where both have a model and one of its keys, the list wins.
    pub(super) fn add_to(&self, builder: &mut PlanBuilder, warnings: &mut Vec<String>) -> Result<()> {
        match (&builder.currency, &self.currency) {
            (Some(own), Some(listed)) if currency::differ(own, listed) => {
                let message = format!("the plan's currency is {}, but the price list is in {listed}", quoted(own));
                return Err(Error::input(message).with_help("change the plan's `currency`; no price is converted"));
            }
            (None, listed) => builder.currency.clone_from(listed),
            _ => {}
        }
        let mut unpriced = Vec::new();
        for (name, listed) in &self.models {
            let known = builder.models.iter().position(|(own, _)| own == name);
            let own = known.map(|at| builder.models.swap_remove(at).1).unwrap_or_default();
            let price = listed.price.or(own.price);
            unpriced.extend(price.is_none().then(|| quoted(name)));
            builder
                .models
                .push((name.clone(), ModelEntry { price, ..ModelEntry::of(listed.settings().or(own.settings())) }));
        }
        // The order in which a saved plan gives them back.
        builder.models.sort_by(|one, other| one.0.cmp(&other.0));
        warnings.extend(listed("the price list gives no price, so none is added, for model", &unpriced));
        Ok(())
    }

    /// Gives the models to a `plan` whose format has none of its own.
    pub(super) fn give_to(&self, plan: &mut Plan, warnings: &mut Vec<String>) -> Result<()> {
        let mut builder = PlanBuilder::new();
        self.add_to(&mut builder, warnings)?;
        (plan.models, plan.currency) = (check_models(&builder.models).map_err(|fault| fault.error)?, builder.currency);
        warnings.extend(super::builder::doubts(plan));
        Ok(())
    }
}

/// `opening`, whose last word is a noun, with the first few `things`. `None` if there are none.
fn listed(opening: &str, things: &[String]) -> Option<String> {
    let (plural, rest) = (if things.len() > 1 { "s" } else { "" }, if things.len() > 6 { ", ..." } else { "" });
    (!things.is_empty()).then(|| format!("{opening}{plural} {}{rest}", things[..things.len().min(6)].join(", ")))
}
