//! The pixels per metre that a zone asks for.

use serde::de::{Deserializer, Error, Visitor};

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
        struct Either;

        impl Visitor<'_> for Either {
            type Value = Density;

            fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.write_str("pixels per metre, or a name such as \"identify\"")
            }

            fn visit_f64<E: Error>(self, number: f64) -> Result<Density, E> {
                Ok(Density::Number(number))
            }

            fn visit_i64<E: Error>(self, number: i64) -> Result<Density, E> {
                self.visit_f64(number as f64)
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<Density, E> {
                self.visit_f64(number as f64)
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<Density, E> {
                Ok(Density::Name(name.to_owned()))
            }
        }

        deserializer.deserialize_any(Either)
    }
}
