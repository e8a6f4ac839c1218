//! JSON values whose type varies with Tiled's version. What is not needed is skipped, and never held in memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::MAX_ELEMENTS;

/// An item of a list that Tiled wrote as a table before version 1.2.
pub(super) trait Keyed<'de>: Deserialize<'de> {
    /// What the table holds under each key.
    type Value: Deserialize<'de>;

    fn keyed(key: String, value: Self::Value) -> Option<Self>;
}

#[derive(Debug, Clone)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) value: String,
}

impl Property {
    pub(super) fn find<'a>(list: &'a [Self], name: &str) -> Option<&'a Self> {
        list.iter().take(super::MAX_PROPERTIES).find(|property| property.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn is_true(&self) -> bool {
        self.value == "1" || self.value.eq_ignore_ascii_case("true")
    }
}

/// An entry of `tileproperties`, which held the properties of tiles before version 1.2.
#[derive(Debug, serde::Deserialize)]
#[serde(transparent)]
pub(super) struct TileProperties {
    #[serde(skip)]
    pub(super) id: u32,
    #[serde(deserialize_with = "properties")]
    pub(super) properties: Vec<Property>,
}

impl Keyed<'_> for TileProperties {
    type Value = Self;

    fn keyed(key: String, entry: Self) -> Option<Self> {
        Some(Self { id: key.parse().ok()?, ..entry })
    }
}

#[derive(serde::Deserialize)]
struct RawProperty<'a> {
    #[serde(default)]
    name: String,
    #[serde(borrow)]
    value: Option<&'a RawValue>,
}

impl<'de> Keyed<'de> for RawProperty<'de> {
    type Value = &'de RawValue;

    fn keyed(name: String, value: Self::Value) -> Option<Self> {
        Some(Self { name, value: Some(value) })
    }
}

impl RawProperty<'_> {
    /// With its value as TMX writes it, which is empty for a list or a class.
    fn plain(self) -> Property {
        let value = self.value.map(RawValue::get).filter(|raw| !raw.starts_with(['[', '{'])).unwrap_or_default();
        Property { name: self.name, value: value.trim_matches('"').to_owned() }
    }
}

/// Custom properties, followed by the members of those that are a class.
pub(super) fn properties<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Property>, D::Error> {
    let (own, mut members): (Vec<RawProperty>, Vec<RawProperty>) = (list_or_table(input)?, Vec::new());
    for class in own.iter().filter_map(|property| property.value).filter(|raw| raw.get().starts_with('{')) {
        members.append(&mut list_or_table(class).map_err(de::Error::custom)?);
    }
    Ok(own.into_iter().chain(members).map(RawProperty::plain).collect())
}

pub(super) fn list_or_table<'de, D: Deserializer<'de>, T: Keyed<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    input.deserialize_any(ListVisitor(PhantomData))
}

struct ListVisitor<T>(PhantomData<T>);

impl<'de, T: Keyed<'de>> Visitor<'de> for ListVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_unit<E>(self) -> Result<Vec<T>, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Vec<T>, A::Error> {
        let mut items = Vec::new();
        while let Some((key, value)) = table.next_entry()? {
            if items.len() == MAX_ELEMENTS {
                return Err(de::Error::custom("a table passes the limit of a million elements"));
            }
            items.push(T::keyed(key, value).ok_or_else(|| de::Error::custom("a key is not a tile id"))?);
        }
        Ok(items)
    }
}
