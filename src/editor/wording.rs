//! The words that the page shows as they come, so that it words no answer of its own.

use serde::Serialize;

use crate::Units;
use crate::render::words::{decimal, whole};

/// A long table is cut here.
pub(super) const MOST_ROWS: usize = 50;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum Mood {
    #[default]
    Plain,
    Good,
    Poor,
}

/// Some words, and whether they are good news.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Said {
    pub(super) text: String,
    pub(super) mood: Mood,
}

impl Mood {
    pub(super) fn says(self, text: impl Into<String>) -> Said {
        Said { text: text.into(), mood: self }
    }
}

impl From<String> for Said {
    fn from(text: String) -> Self {
        Mood::Plain.says(text)
    }
}

/// A table.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Figures {
    heads: Vec<String>,
    rows: Vec<Vec<Said>>,
}

impl Figures {
    /// `None` if there are no `rows`.
    pub(super) fn new<const N: usize, Cell: Into<Said>>(
        heads: [&str; N],
        rows: impl IntoIterator<Item = [Cell; N]>,
    ) -> Option<Self> {
        let rows = Vec::from_iter(rows.into_iter().map(|row| row.map(Into::into).into()));
        (!rows.is_empty()).then(|| Self { heads: heads.map(str::to_owned).into(), rows })
    }
}

/// To a whole square metre or foot, unless it is small.
pub(super) fn area(units: Units, square_metres: f64) -> String {
    let size = units.of_area(square_metres);
    let number = if size < 10.0 { decimal((size * 100.0).round() / 100.0) } else { whole(size.round() as u64) };
    format!("{number} {}²", units.symbol())
}
