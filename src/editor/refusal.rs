//! Errors and warnings in the page's words.

use serde::Serialize;

use crate::{Error, Hint, Message};

pub(super) type Result<T> = std::result::Result<T, Refusal>;

/// Why a request or a plan is refused. It may hold users' text.
#[derive(Debug, Serialize)]
pub struct Refusal {
    pub(super) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) help: Option<String>,
    /// The place in a text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<String>,
    /// The way to the value of the plan that is at fault.
    pub(super) path: Vec<String>,
    /// Whether it would do to name the column of a price list that has the prices.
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
        let needs_column =
            error.help_message().is_some_and(|help| help.hints().any(|(hint, _)| hint == Hint::PriceColumn));
        Self { help: error.help_message().map(worded), line, needs_column, ..Self::new(error.message()) }
    }
}

impl From<(Error, Vec<String>)> for Refusal {
    fn from((error, path): (Error, Vec<String>)) -> Self {
        Self { path, ..error.into() }
    }
}

/// The words after which the name of an option takes no article.
const DEGREES: [&str; 4] = ["larger", "smaller", "coarser", "finer"];

/// `message` with the names that the page's fields have.
pub(super) fn worded(message: &Message) -> String {
    let text = message.worded(|hint, value| match (hint, value.filter(|value| value.parse::<f64>().is_ok())) {
        (Hint::Gap, Some(metres)) => format!("a widest opening of {metres} m"),
        (Hint::Gap, None) => "the widest opening".into(),
        (Hint::Legend, _) => "the list below".into(),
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
