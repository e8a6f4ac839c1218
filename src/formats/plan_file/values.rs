//! Parsed TOML as a serde deserializer, which words each misfit for a user and keeps its place.

use std::fmt;
use std::ops::Range;

use floorsight_base::sort::SortOn;
use serde::de::value::{MapDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, Deserializer, Expected, IntoDeserializer, Unexpected, Visitor};
use toml::Spanned;
use toml::de::DeValue;

use crate::error::Error;
use crate::formats::text::{closest, quoted};

/// The keys of the top table that are no tables, and so are easily typed under one.
const TOP_KEYS: [&str; 6] = ["version", "cell_size", "origin", "size", "map", "currency"];

/// A value that does not fit its key, with the bytes of the innermost value at fault.
#[derive(Debug)]
pub(super) struct Misfit(pub(super) Error, pub(super) Option<Range<usize>>);

type Fitted<T> = Result<T, Misfit>;

impl Misfit {
    fn with_help(self, help: impl Into<String>) -> Self {
        Self(self.0.with_help(help), self.1)
    }

    fn at(self, span: Range<usize>) -> Self {
        Self(self.0, self.1.or(Some(span)))
    }

    fn unknown(noun: &str, word: &str, known: &[&str]) -> Self {
        let help = match closest(word, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if noun == "key" && TOP_KEYS.contains(&word) => format!("move `{word}` above the first [table]"),
            None => format!("the {noun}s here are {}", known.join(", ")),
        };
        Self(Error::input(format!("unknown {noun} {}", quoted(word))).with_help(help), None)
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Error::input(message.to_string()), None)
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Str(text) => format!("string {text:?}"),
            Unexpected::Signed(number) => format!("the number `{number}`"),
            Unexpected::Float(number) => format!("the number `{number:?}`"),
            Unexpected::Bool(truth) => format!("`{truth}`"),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "a table".to_owned(),
            other => other.to_string(),
        };
        Self::custom(format!("found {found}, expected {expected}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("key", key, known)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("value", word, known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("missing key `{key}`"))
    }
}

/// A value, and what a message calls it.
#[derive(Clone, Copy)]
pub(super) struct Value<'a>(pub(super) &'a Spanned<DeValue<'a>>, pub(super) &'a str);

impl<'a> Value<'a> {
    /// The value if it is not a list or a table, or else which of them it is.
    fn found(self) -> Fitted<Unexpected<'a>> {
        let too_large = || <Misfit as de::Error>::custom("the number is too large");
        Ok(match self.0.get_ref() {
            DeValue::String(text) => Unexpected::Str(text),
            DeValue::Integer(number) => {
                Unexpected::Signed(i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| too_large())?)
            }
            DeValue::Float(number) => Unexpected::Float(number.as_str().parse().map_err(|_| too_large())?),
            DeValue::Boolean(truth) => Unexpected::Bool(*truth),
            DeValue::Datetime(_) => Unexpected::Other("a date or a time"),
            DeValue::Array(_) => Unexpected::Seq,
            DeValue::Table(_) => Unexpected::Map,
        })
    }

    /// Gives the value to `visitor` if it `fits`, and else says that it is not as `expected`.
    fn visit_if<V: Visitor<'a>>(self, fits: fn(Unexpected) -> bool, expected: &str, visitor: V) -> Fitted<V::Value> {
        match self.found() {
            Ok(found) if !fits(found) => Err(<Misfit as de::Error>::invalid_type(found, &expected).at(self.0.span())),
            _ => self.deserialize_any(visitor),
        }
    }
}

/// Methods of a deserializer that each take the values of one pattern.
macro_rules! taking {
    ($($method:ident: $fits:pat => $expected:literal,)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Fitted<V::Value> {
            self.visit_if(|found| matches!(found, $fits), $expected, visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for Value<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Fitted<V::Value> {
        let visited = self.found().and_then(|found| match (self.0.get_ref(), found) {
            (DeValue::Array(items), _) => {
                visitor.visit_seq(SeqDeserializer::new(items.iter().map(|item| Value(item, "a point"))))
            }
            (DeValue::Table(table), _) => {
                let entries =
                    table.iter().map(|(key, value)| (Key(key.get_ref(), key.span()), Value(value, key.get_ref())));
                // The order of the file is that of the zones and of the models.
                let mut entries = Vec::from_iter(entries);
                entries.sort_on(|(key, _)| key.1.start);
                visitor.visit_map(MapDeserializer::new(entries.into_iter()))
            }
            (_, Unexpected::Str(text)) => visitor.visit_str(text),
            (_, Unexpected::Signed(number)) => visitor.visit_i64(number),
            (_, Unexpected::Float(number)) => visitor.visit_f64(number),
            (_, Unexpected::Bool(truth)) => visitor.visit_bool(truth),
            _ => Err(de::Error::invalid_type(found, &visitor)),
        });
        visited.map_err(|misfit| misfit.at(self.0.span()))
    }

    taking! {
        deserialize_bool: Unexpected::Bool(_) => "true or false",
        deserialize_f64: Unexpected::Float(_) | Unexpected::Signed(_) => "a number",
        deserialize_i64: Unexpected::Signed(_) => "a whole number",
        deserialize_u64: Unexpected::Signed(0..) => "a whole number from 1",
        deserialize_i32: Unexpected::Signed(-0x8000_0000..0x8000_0000) => "a row or column of the map, a whole number",
        deserialize_string: Unexpected::Str(_) => "text in quotes",
        deserialize_map: Unexpected::Map => "a table",
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Fitted<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Fitted<V::Value> {
        let listed = self.visit_if(|found| found == Unexpected::Seq, "a list", visitor);
        listed.map_err(|misfit| match self.0.get_ref() {
            DeValue::Table(_) => misfit.with_help("each one starts with double brackets, as in [[camera]] or [[wall]]"),
            _ => misfit,
        })
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, count: usize, visitor: V) -> Fitted<V::Value> {
        let (words, expected) =
            if count == 2 { ("two", "a point, as in [1.5, 2]") } else { ("four", "four numbers in brackets") };
        match self.0.get_ref().as_array() {
            // A decimal comma makes a list too long.
            Some(numbers) if numbers.len() != count => {
                let error = Error::input(format!("{} must be {words} numbers, not {}", self.1, numbers.len()));
                Err(Misfit(
                    error.with_help("write numbers with decimal points, as in [-3.5, 2.0]"),
                    Some(self.0.span()),
                ))
            }
            _ => self.visit_if(|found| found == Unexpected::Seq, expected, visitor),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Fitted<V::Value> {
        match self.0.get_ref() {
            // Serde would take the items for the fields in their order, which is ours to change.
            DeValue::Array(_) => Err(<Misfit as de::Error>::invalid_type(Unexpected::Seq, &visitor).at(self.0.span())),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Fitted<V::Value> {
        match self.0.get_ref().as_str() {
            Some(word) => {
                visitor.visit_enum(StrDeserializer::<Misfit>::new(word)).map_err(|misfit| misfit.at(self.0.span()))
            }
            None => self.visit_if(|_| false, "a word in quotes", visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 u8 u16 u32 f32 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Misfit> for Value<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// A key and its bytes.
struct Key<'a>(&'a str, Range<usize>);

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Fitted<V::Value> {
        visitor.visit_str::<Misfit>(self.0).map_err(|misfit| misfit.at(self.1))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct newtype_struct
        seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Misfit> for Key<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
