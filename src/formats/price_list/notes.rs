//! What a list's reader passed over, with the rows of one cause told together.

use crate::formats::text::quoted;
use crate::message::joined;

pub(super) const LEFT_OUT: &str = "left out";
pub(super) const NOT_FOR_SALE: &str = "not for sale";
pub(super) const NOT_USED: &str = "read without one value";
pub(super) const COMPUTED: &str = "given an angle of view";

/// The causes that get a sentence each, and the rows that a sentence names.
const MOST_CAUSES: usize = 10;
const MOST_ROWS: usize = 40;

#[derive(Debug, Clone, Default)]
pub(super) struct Notes {
    groups: Vec<Group>,
    /// The headings of the columns that are not read.
    pub(super) columns: Vec<String>,
    /// The sheets that hold no table.
    pub(super) sheets: Vec<String>,
}

#[derive(Debug, Clone)]
struct Group {
    outcome: &'static str,
    cause: String,
    rows: Vec<String>,
}

impl Notes {
    pub(super) fn add(&mut self, outcome: &'static str, cause: &str, place: &str, name: &str) {
        let find = |cause: &str| self.groups.iter().position(|group| group.outcome == outcome && group.cause == cause);
        let is_told = find(cause).is_some() || self.groups.len() < MOST_CAUSES || !cause.contains('`');
        let cause = if is_told { cause } else { "a cell cannot be read" };
        let at = find(cause).unwrap_or_else(|| {
            self.groups.push(Group { outcome, cause: cause.to_owned(), rows: Vec::new() });
            self.groups.len() - 1
        });
        self.groups[at].rows.push(if name.is_empty() {
            place.to_owned()
        } else {
            format!("{place} ({})", quoted(name))
        });
    }

    /// Why rows give nothing to buy, in brief.
    pub(super) fn causes(&self) -> impl Iterator<Item = String> {
        let groups = self.groups.iter().filter(|group| [LEFT_OUT, NOT_FOR_SALE].contains(&group.outcome));
        groups.map(|group| format!("{}: {}", joined(group.rows.iter(), 3), group.cause))
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let rows = self.groups.iter().map(|Group { outcome, cause, rows }| match &rows[..] {
            [only] => format!("{only} of the price list is {outcome}: {cause}"),
            _ => format!("{} of the price list are each {outcome}: {cause}", joined(rows.iter(), MOST_ROWS)),
        });
        let unread =
            [("column", &self.columns), ("sheet", &self.sheets)].into_iter().filter(|(_, names)| !names.is_empty());
        rows.chain(unread.map(|(noun, names)| {
            let (plural, verb) = if names.len() > 1 { ("s", "are") } else { ("", "is") };
            format!(
                "the price list's {noun}{plural} {} {verb} not read",
                joined(names.iter().map(|name| quoted(name)), 12)
            )
        }))
    }
}
