//! JSON values whose type varies. What is not needed is skipped, and never held in memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The value of a custom property as TMX writes it. Empty for a list or a table.
#[derive(Debug, Clone, Default)]
pub(super) struct Scalar(pub(super) String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let raw = <&serde_json::value::RawValue>::deserialize(input)?.get();
        Ok(Self(if raw.starts_with(['[', '{']) { String::new() } else { raw.trim_matches('"').to_owned() }))
    }
}

/// Before version 1.2, Tiled wrote some lists as tables, which hold nothing that is needed here.
pub(super) fn list_or_nothing<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    input.deserialize_any(ListVisitor(PhantomData))
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Vec<T>, A::Error> {
        IgnoredAny.visit_map(table).map(|_| Vec::new())
    }
}
