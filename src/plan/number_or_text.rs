//! Reads a key that holds a number or a text. serde's untagged enums would not say what is expected.

use serde::de::{Deserializer, Error, Unexpected, Visitor};

pub(super) struct NumberOrText<T> {
    /// What the key should hold, for an error.
    pub(super) expected: &'static str,
    pub(super) of_number: fn(f64) -> T,
    /// `None` refuses the text.
    pub(super) of_text: fn(&str) -> Option<T>,
}

impl<T> NumberOrText<T> {
    pub(super) fn read<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<T> Visitor<'_> for NumberOrText<T> {
    type Value = T;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.expected)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        Ok((self.of_number)(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        (self.of_text)(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}
