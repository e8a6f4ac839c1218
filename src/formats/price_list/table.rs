//! The tables of a sheet: where their headings are, and which column holds what.

use floorsight_base::sort::SortOn;

use super::headings::{Heading, Key, heads_names, squeezed};
use super::sheet::{Row, Sheet, letters};
use super::{currency, number};
use crate::error::{Error, Result};
use crate::formats::text::quoted;
use crate::message::{Hint, joined};

/// Headings lie among this many columns.
const MOST_COLUMNS: usize = 1000;

/// A column that is read.
#[derive(Debug)]
pub(super) struct Column {
    pub(super) at: usize,
    pub(super) heading: Heading,
    /// The decimal mark that its cells show.
    pub(super) mark: Option<char>,
}

/// A row of headings and the rows under it.
#[derive(Debug)]
pub(super) struct Table<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) header: &'a Row,
    /// The headings, each with the unit or the lesser heading under it.
    labels: Vec<String>,
    /// By rank. There is at least one of [`Key::Name`].
    columns: Vec<Column>,
    pub(super) rows: &'a [Row],
}

/// How many headings of `row` are understood, if they are those of a name and of more than words about it.
fn score(row: &Row) -> Option<usize> {
    let cells = || row.filled().take(MOST_COLUMNS);
    cells().any(heads_names).then_some(())?;
    let keys = Vec::from_iter(cells().filter_map(|cell| Some(Heading::of(cell)?.key)));
    let is_value = |key: &Key| !matches!(key, Key::Name | Key::PartNumber | Key::Category);
    (keys.len() > 1 && keys.iter().any(is_value)).then_some(keys.len())
}

/// The place of the first row of headings, and how many of them are understood. A title may look like one.
pub(super) fn first_header(sheet: &Sheet) -> Option<(usize, usize)> {
    let scored = |at: usize| Some((at, score(sheet.rows.get(at)?)?));
    let (first, _) = (0..sheet.rows.len().min(1000)).find_map(scored)?;
    (first..first + 4).rev().filter_map(scored).max_by_key(|found| found.1)
}

impl<'a> Table<'a> {
    /// The tables of `sheet`. A new one starts wherever the heading of the names comes again.
    pub(super) fn all(sheet: &'a Sheet<'a>) -> impl Iterator<Item = Self> {
        let mut rest = first_header(sheet).map_or(&[][..], |(at, _)| &sheet.rows[at..]);
        std::iter::from_fn(move || {
            let (header, rows) = rest.split_first()?;
            let mut table = Self::under(sheet, header, rows);
            let names = header.cell(table.names().at);
            let is_header = |row: &Row| row.filled().any(|cell| cell == names) && score(row).is_some();
            (table.rows, rest) = table.rows.split_at(table.rows.iter().position(is_header).unwrap_or(table.rows.len()));
            for column in &mut table.columns {
                column.mark = number::decimal_mark(table.rows.iter().map(|row| row.cell(column.at)));
            }
            Some(table)
        })
    }

    fn under(sheet: &'a Sheet<'a>, header: &'a Row, rows: &'a [Row]) -> Self {
        // A row with neither a name nor a number holds units, or headings such as H and V under a common one.
        let is_lesser = |row: &&Row| {
            let is_name = |at: usize| heads_names(header.cell(at)) && !["", header.cell(at)].contains(&row.cell(at));
            !row.filled().any(number::has_digit) && !(0..row.cells.len()).any(is_name)
        };
        let lesser = rows.first().filter(is_lesser);
        let (mut labels, mut columns, mut above) = (Vec::new(), Vec::new(), "");
        for at in 0..header.cells.len().max(lesser.map_or(0, |row| row.cells.len())).min(MOST_COLUMNS) {
            let own = header.cell(at);
            let below = lesser.map_or("", |row| row.cell(at)).trim_matches(['(', ')', '[', ']', '-', '–']);
            above = if own.is_empty() { above } else { own };
            let label = if ["", own].contains(&below) { own.to_owned() } else { format!("{above} ({below})") };
            let alone = Heading::of(below).filter(|alone| below.len() > 4 && alone.key != Key::Price);
            let heading =
                alone.filter(|_| !heads_names(own)).or_else(|| Heading::of(&label)).or_else(|| Heading::of(below));
            columns.extend(heading.map(|heading| Column { at, heading, mark: None }));
            labels.push(label);
        }
        columns.sort_on(|column| column.heading.rank);
        let named = |key: Key| columns.iter().find(|column| column.heading.key == key);
        let names = [Key::Name, Key::PartNumber, Key::Description].into_iter().find_map(named);
        let (at, heading) = (names.map_or(0, |column| column.at), Heading::of("name").expect("it is a heading"));
        columns.insert(0, Column { at, heading, mark: None });
        Self { sheet, header, labels, columns, rows: &rows[usize::from(lesser.is_some())..] }
    }

    pub(super) fn names(&self) -> &Column {
        &self.columns[0]
    }

    /// The columns of `key`, the best first.
    pub(super) fn columns(&self, key: Key) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.heading.key == key)
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.columns(key).next().is_some()
    }

    /// The currency that the heading of `column` names.
    pub(super) fn currency(&self, column: &Column) -> Option<String> {
        currency::among(&self.labels[column.at])
    }

    /// Keeps one column of prices, the `chosen` one if any is, and drops what a datasheet means otherwise than a plan.
    pub(super) fn settle(&mut self, chosen: Option<&str>) -> Result<()> {
        let has_numbers = |column: &Column| self.rows.iter().any(|row| number::has_digit(row.cell(column.at)));
        let price = match chosen {
            Some(chosen) => Some(self.chosen(chosen)?),
            None => {
                let mut prices = Vec::from_iter(self.columns(Key::Price));
                prices.sort_on(|column| !has_numbers(column));
                self.require_one(Key::Price, prices.iter().copied().filter(|column| has_numbers(column)))?;
                prices.first().map(|column| column.at)
            }
        };
        self.require_one(Key::Fov, self.columns(Key::Fov).filter(|column| !column.heading.is_end))?;
        let is_keyed = |key, stems: &[&str]| self.columns(key).all(|column| stems.contains(&&*column.heading.stem));
        let has_plan_keys = squeezed(&self.labels[self.names().at]) == "name"
            && is_keyed(Key::Fov, &["fov"])
            && is_keyed(Key::Resolution, &["pixels"]);
        let is_in_metres = |column: &Column| {
            let mut texts = self.rows.iter().map(|row| row.cell(column.at)).chain([column.heading.text.as_str()]);
            texts.any(|text| super::pattern!(r"(\d|\b)(m|metres|meters|ft|feet)\b").is_match(text))
        };
        self.columns.retain(|column| match (column.heading.key, column.heading.stem.as_str()) {
            (Key::Price, _) => false,
            (Key::Install, _) => has_numbers(column) && Some(column.at) != price,
            // On a datasheet these are the size of the housing, and how far it can be turned.
            (Key::Height, "height" | "höhe" | "높이") => has_plan_keys || is_in_metres(column),
            (Key::Tilt, "tilt") => has_plan_keys,
            _ => true,
        });
        self.columns.extend(price.map(|at| {
            let mark = number::decimal_mark(self.rows.iter().map(|row| row.cell(at)));
            Column { at, heading: Heading::of("price").expect("it is a heading"), mark }
        }));
        Ok(())
    }

    /// Refuses `columns` of which the first two are equally good, unless they differ as angles' units do.
    fn require_one<'c>(&self, key: Key, columns: impl Iterator<Item = &'c Column>) -> Result<()> {
        let mut columns = Vec::from_iter(columns);
        let Some(best) = columns.first().map(|column| &column.heading) else { return Ok(()) };
        columns
            .retain(|other| other.heading.rank == best.rank && (key == Key::Price || other.heading.text == best.text));
        let [first, second, ..] = columns[..] else { return Ok(()) };
        let labels = joined(columns.iter().map(|column| quoted(&self.labels[column.at])), 8);
        let error = match key {
            Key::Price => {
                let is_unique = self.labels[first.at] != self.labels[second.at];
                let example = if is_unique { format!("{:?}", self.labels[second.at]) } else { letters(second.at) };
                Error::input(format!("the columns {labels} each give a price"))
                    .with_help(format!("choose one, as with {}", Hint::PriceColumn.set(example)))
            }
            _ => Error::input(format!("the columns {labels} each give the angle of view"))
                .with_help("rename one of them"),
        };
        Err(self.sheet.blame(self.header, second.at, error))
    }

    /// The column with the heading or the letter `chosen`, or else the only column of prices with it in its heading.
    fn chosen(&self, chosen: &str) -> Result<usize> {
        let (wanted, all) = (squeezed(chosen), || 0..self.labels.len());
        let only = |places: Vec<usize>| (places.len() == 1).then(|| places[0]);
        let prices = || self.columns(Key::Price).map(|column| column.at);
        let found = only(all().filter(|&at| self.labels[at] == chosen).collect())
            .or_else(|| only(all().filter(|&at| squeezed(&self.labels[at]) == wanted).collect()))
            .or_else(|| all().find(|&at| letters(at) == chosen))
            .or_else(|| only(prices().filter(|&at| squeezed(&self.labels[at]).contains(&wanted)).collect()));
        found.ok_or_else(|| {
            let labels = self.labels.iter().filter(|label| !label.is_empty()).map(|label| quoted(label));
            let error = Error::input(format!("{} is the heading of no one column", quoted(chosen)));
            let help = format!("give {} one of {}", Hint::PriceColumn.named(), joined(labels, 30));
            self.sheet.blame(self.header, 0, error.with_help(help))
        })
    }

    /// The headings of the columns that are not read.
    pub(super) fn unused(&self) -> impl Iterator<Item = &str> {
        let is_unused = |&at: &usize| self.columns.iter().all(|column| column.at != at);
        (0..self.labels.len()).filter(is_unused).map(|at| self.labels[at].as_str()).filter(|label| !label.is_empty())
    }

    pub(super) fn width(&self) -> usize {
        self.labels.len().max(self.header.cells.len())
    }
}
