//! What a plan says of its quote beyond the cameras: for whom it is, its rates, and its free lines.

use std::path::PathBuf;

use serde::de::{Deserializer, Error};
use serde::{Deserialize, Serialize};

use super::Length;

/// The heading and the rates of a quote.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a table, written [quote]")]
#[non_exhaustive]
pub struct QuoteEntry {
    /// Whom it is for. It may have several lines.
    pub client: Option<String>,
    /// Its reference.
    #[serde(default, deserialize_with = "reference")]
    #[cfg_attr(test, schemars(extend("type" = ["string", "integer"])))]
    pub number: Option<String>,
    /// Its date, as it is to be shown.
    pub date: Option<String>,
    /// Whom it is from. It may have several lines.
    pub company: Option<String>,
    /// A PNG, JPEG, WebP or SVG file for its letterhead. A plan file gives it relative to itself.
    pub logo: Option<PathBuf>,
    /// Text to stand under the total, such as how long the price holds.
    pub terms: Option<String>,
    /// For how many days recordings are kept. Default 30.
    pub days: Option<f64>,
    /// What a metre of cable costs, or a price for another length, as in "0.30/ft".
    #[serde(default, deserialize_with = "price_per_metre")]
    #[cfg_attr(test, schemars(extend("type" = ["number", "string"])))]
    pub cable_price: Option<f64>,
    /// The percentage of each selling price that is not cost. With 25, what costs 75 sells for 100. Default 0.
    pub margin: Option<f64>,
    /// The percentage that is added to the sum of the selling prices. Default 0.
    pub tax: Option<f64>,
}

/// A free line of a quote, such as a recorder or some hours of work.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a line of the quote, written [[item]]")]
#[non_exhaustive]
pub struct ItemEntry {
    /// What the line says.
    pub name: String,
    /// How many there are. Default 1.
    pub count: Option<f64>,
    /// What one costs, before the margin. A negative price is a discount, which takes no margin.
    pub price: f64,
}

impl ItemEntry {
    /// One of `name`, which costs `price`.
    pub fn new(name: impl Into<String>, price: f64) -> Self {
        Self { name: name.into(), count: None, price }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or a text in quotes")]
enum Written {
    Number(f64),
    Text(String),
}

fn reference<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|written| match written {
        Written::Number(number) => number.to_string(),
        Written::Text(text) => text,
    }))
}

fn price_per_metre<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let per_metre = |text: &str| {
        let (price, length) = text.split_once('/')?;
        let one = if length.trim_start().starts_with(|c: char| c.is_ascii_digit()) { "" } else { "1" };
        let metres = format!("{one}{length}").parse::<Length>().ok().filter(|_| !length.trim().is_empty())?.metres();
        Some(price.trim().parse::<f64>().ok()? / metres)
    };
    match Option::deserialize(deserializer)? {
        None => Ok(None),
        Some(Written::Number(price)) => Ok(Some(price)),
        Some(Written::Text(text)) => per_metre(&text).map(Some).ok_or_else(|| {
            Error::custom("write the price of a metre with no quotes, or a price and a length, as in \"0.30/ft\"")
        }),
    }
}
