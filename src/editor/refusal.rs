//! Errors and warnings in the page's words.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::Serialize;

use crate::{Error, Hint, Message};

pub(super) type Result<T> = std::result::Result<T, Refusal>;

/// Why a request or a plan is refused. It may hold users' text.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Fault"))]
pub struct Refusal {
    pub(super) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) help: Option<String>,
    /// The place in a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<String>,
    /// The way to the value of the plan that is at fault.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) path: Vec<String>,
    /// Whether it would do to name the column of a price list that has the prices.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) needs_column: bool,
}

impl Refusal {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, line: None, path: Vec::new(), needs_column: false }
    }

    pub(super) fn with_help(self, help: &str) -> Self {
        Self { help: Some(help.to_owned()), ..self }
    }

    /// `action` is as in "read office.toml".
    pub(super) fn io(action: &str, cause: &std::io::Error) -> Self {
        let cause = cause.to_string();
        Self::new(format!("cannot {action}: {}", cause.split(" (os error").next().unwrap_or_default()))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let line = error.location().map(|at| {
            let shown: String = at.text.chars().skip(at.column.saturating_sub(40)).take(80).collect();
            format!("Line {}, column {}, in “{}”:", at.line, at.column, shown.trim())
        });
        let needs_column = error.help().is_some_and(|help| help.hints().any(|(hint, _)| hint == Hint::PriceColumn));
        // One who mends a text needs its keys as they are written.
        let word = |text: &str| if line.is_some() { text.to_owned() } else { labelled(text) };
        let (message, help) = (word(error.message()), error.help().map(|help| word(&with_options(help))));
        Self { message, help, line, path: Vec::new(), needs_column }
    }
}

impl From<(Error, Vec<String>)> for Refusal {
    fn from((error, path): (Error, Vec<String>)) -> Self {
        Self { path, ..error.into() }
    }
}

/// The words after which the name of an option takes no article.
const DEGREES: [&str; 4] = ["larger", "smaller", "coarser", "finer"];

/// What the page calls the keys of the plan file, and some of their values. The rest read well as they are.
const LABELS: [(&str, &str); 17] = [
    ("fov", "the field of view"),
    ("vertical_fov", "the vertical field"),
    ("cell_size", "the cell size"),
    ("target_height", "the height looked at"),
    ("cable_price", "the price of cable"),
    ("pixels", "the pixels across"),
    ("detect", "detection"),
    ("max_side", "“Most from the side”"),
    ("max_down", "“Most from above”"),
    ("must", "demand"),
    ("into", "“People come into”"),
    ("mounts = \"ceiling\"", "cameras on the ceiling"),
    ("must = \"see\"", "the demand “See all of it”"),
    ("must = \"hide\"", "the demand “Private”"),
    ("must = \"mask\"", "the demand “Mask”"),
    ("outdoor = true", "“It may go outdoors”"),
    ("mount = false", "“Adding cameras: Never here”"),
];

/// A key in backticks, a key with its value, a table, or a key that opens a clause.
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"`([^`]+)`|\b([a-z_]+ = (?:"\w+"|true|false|[\d.]*\d))|\[\[?(defaults|zone|quote|hub|model|wall)\]\]?|\b(\w*fov|[a-z]+_[a-z]+) is "#;
    Regex::new(pattern).expect("the pattern is sound")
});

/// `text` with the page's words for the keys of the plan file.
pub(super) fn labelled(text: &str) -> String {
    let known = |key: &str| LABELS.iter().find(|(own, _)| *own == key).map(|(_, label)| (*label).to_owned());
    let label = |key: &str| known(key).unwrap_or_else(|| key.replace('_', " "));
    let replace = |found: &Captures| match [1, 2, 3, 4].map(|group| found.get(group).map(|part| part.as_str())) {
        [_, _, Some("defaults"), _] => "Models, Defaults".to_owned(),
        [_, _, Some(table), _] => table.to_owned(),
        [.., Some(key)] => known(key).map_or_else(|| found[0].to_owned(), |label| format!("{label} is ")),
        [quoted, bare, ..] => {
            let key = quoted.or(bare).unwrap_or_default();
            known(key).unwrap_or_else(|| match key.split_once(" = ") {
                Some((key, value)) => format!("{} set to {value}", label(key)),
                None if key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') => label(key),
                None => format!("“{key}”"),
            })
        }
    };
    KEY.replace_all(text, replace).into_owned()
}

/// `message` with the names that the page's fields have.
pub(super) fn worded(message: &Message) -> String {
    labelled(&with_options(message))
}

fn with_options(message: &Message) -> String {
    let text = message.worded(|hint, value| match (hint, value.filter(|value| value.parse::<f64>().is_ok())) {
        (Hint::Gap, Some(metres)) => format!("a widest opening of {metres} m"),
        (Hint::Gap, None) => "the widest opening".into(),
        (Hint::Legend, _) => "the list of layers and symbols".into(),
        (Hint::Threshold, _) => "the threshold of ink".into(),
        (Hint::Page, _) => "the choice of page".into(),
        (Hint::Models, _) => "a price list".into(),
        (Hint::Body, None) => "the width of the walker".into(),
        (Hint::Body, Some(metres)) => format!("a walker of {metres} m"),
        (Hint::Unknown, _) => "the choice for unknown space".into(),
        (Hint::Keep, _) => "the choice to keep cameras".into(),
        (Hint::MemoryLimit, _) => "that limit in the floorsight command".into(),
        (Hint::Crop, _) => "a crop".into(),
        (Hint::From, _) => "a start".into(),
        (Hint::To, _) => "a goal".into(),
        (_, Some(value)) => format!("a {} of {value}", hint.name().replace('_', " ")),
        (_, None) => format!("the {}", hint.name().replace('_', " ")),
    });
    DEGREES.iter().fold(text, |text, word| text.replace(&format!(" {word} the "), &format!(" {word} ")))
}
