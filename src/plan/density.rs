//! The pixels per metre that a zone asks for.

use serde::Deserializer;

use super::number_or_text::NumberOrText;

/// The names of IEC 62676-4, as vendors quote them: four of its 2014 edition, then seven of 2025.
pub(crate) const NAMED_DENSITIES: [(&str, f64); 11] = [
    ("detect", 25.0),
    ("observe", 62.5),
    ("recognise", 125.0),
    ("identify", 250.0),
    ("overview", 20.0),
    ("outline", 40.0),
    ("discern", 80.0),
    ("perceive", 125.0),
    ("characterise", 250.0),
    ("validate", 500.0),
    ("scrutinise", 1500.0),
];

/// A pixel density, as a plan writes it.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Density {
    /// Pixels per metre. 0 asks for none.
    Number(f64),
    /// A name of IEC 62676-4, such as `observe` or `identify`.
    Name(String),
}

impl Density {
    /// Its number, unless it has a name that is not known. Letter case does not matter, and `-ize` is `-ise`.
    pub fn pixels_per_metre(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Name(name) => {
                let name = name.trim().to_lowercase().replace("ize", "ise");
                NAMED_DENSITIES.iter().find(|known| known.0 == name).map(|known| known.1)
            }
        }
    }
}

impl<'de> serde::Deserialize<'de> for Density {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "pixels per metre, or a name such as \"identify\"";
        let of_text = |name: &str| Some(Self::Name(name.to_owned()));
        NumberOrText { expected, of_number: Self::Number, of_text }.read(deserializer)
    }
}
