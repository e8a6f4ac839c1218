//! The text form of IFC, ISO 10303-21: records such as `#7=IFCDIRECTION((0.,0.,1.));`.
//!
//! One pass finds each record and checks its brackets. Its values are parsed only when they are asked for, since most
//! of a model says nothing of where its walls are.

use std::borrow::Cow;
use std::cell::Cell;

use memchr::{memchr, memmem};
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::formats::text::quoted;

const MAX_RECORDS: usize = 5_000_000;

/// The records that are looked up may be so many times as long as the file together, and so many bytes more.
const REREADING: u64 = 40;
const SPARE_BYTES: u64 = 100_000_000;

/// The most characters of a string that are kept.
const LONGEST_STRING: usize = 100;

pub(super) struct File<'a> {
    text: &'a str,
    /// The id of each, its kind and what its brackets hold.
    records: Vec<(u64, Cow<'a, str>, &'a str)>,
    places: FxHashMap<u64, usize>,
    /// The bytes that may still be looked up. Records that refer to each other many times over would never end.
    allowance: Cell<u64>,
}

/// A record.
#[derive(Clone, Copy)]
pub(super) struct Entity<'a> {
    pub(super) id: u64,
    /// In capitals, without its `IFC`.
    pub(super) kind: &'a str,
    inner: Value<'a>,
}

/// A number, a string, a reference or a list, as it is written.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub(super) text: &'a str,
    file: &'a File<'a>,
}

/// Where the first `stop` lies that is in no bracket, string or comment, or else where that search ended.
fn find(text: &str, stop: u8) -> std::result::Result<usize, usize> {
    let (bytes, mut depth, mut at, mut is_named) = (text.as_bytes(), 0_usize, 0, false);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            _ if byte == stop && depth == 0 => return Ok(at),
            b'(' => depth += 1,
            b')' => depth = depth.checked_sub(1).ok_or(at)?,
            b';' => return Err(at),
            // The next record has begun.
            b'=' if depth > 0 || is_named => return Err(at),
            b'=' => is_named = true,
            b'\'' => at = string_end(bytes, at).ok_or(bytes.len())?,
            b'/' if bytes.get(at + 1) == Some(&b'*') => {
                at += 3 + memmem::find(&bytes[at + 2..], b"*/").ok_or(bytes.len())?
            }
            _ => {}
        }
        at += 1;
    }
    Err(bytes.len())
}

/// Where the string ends that opens `at`. Not every program doubles the apostrophes in it.
fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += 1 + memchr(b'\'', &bytes[at + 1..])?;
        // After this escape an apostrophe is half of a letter.
        let is_escaped = bytes[..at].ends_with(br"\S\") && !bytes[..at].ends_with(br"\\S\");
        match bytes[at + 1..].trim_ascii_start() {
            _ if is_escaped => {}
            _ if bytes.get(at + 1) == Some(&b'\'') => at += 1,
            [] | [b',' | b')' | b';', ..] | [b'/', b'*', ..] => return Some(at),
            _ => {}
        }
    }
}

/// `text` without the spaces and the comments around it.
fn bare(text: &str) -> &str {
    let mut text = text.trim_ascii();
    while let Some((_, rest)) = text.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
        text = rest.trim_ascii_start();
    }
    while let Some((rest, _)) = text.strip_suffix("*/").and_then(|rest| rest.rsplit_once("/*")) {
        text = rest.trim_ascii_end();
    }
    text
}

/// What stands before the brackets of `text`, and what stands in them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.split_once('(').map(|(before, inner)| (bare(before), inner))
}

fn record(statement: &str) -> Option<(u64, Cow<'_, str>, &str)> {
    let (id, rest) = statement.strip_prefix('#')?.split_once('=')?;
    let (kind, inner) = bracketed(bare(rest))?;
    let is_capital = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_';
    let kind = if kind.bytes().all(is_capital) { kind.into() } else { Cow::Owned(kind.to_ascii_uppercase()) };
    kind.bytes().all(is_capital).then_some((bare(id).parse().ok()?, kind, inner))
}

fn damaged(text: &str, part: &str, cause: &str) -> Error {
    let part = &part[..part.floor_char_boundary(60)];
    Error::input(format!("the IFC is damaged: {cause}")).on(text, part, "").with_help("export the model again")
}

impl<'a> File<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self> {
        let allowance = Cell::new(SPARE_BYTES + REREADING * text.len() as u64);
        let mut file = Self { text, records: Vec::new(), places: FxHashMap::default(), allowance };
        let (mut rest, mut is_data, mut is_ifc) = (text, false, false);
        while bare(&rest[..rest.floor_char_boundary(64)]) != "END-ISO-10303-21" {
            let end = find(rest, b';').map_err(|at| match &rest[at..] {
                "" if !text.trim_end().ends_with("END-ISO-10303-21;") => {
                    let end = text.trim_end().len();
                    Error::input("the IFC is cut short: it ends before its `END-ISO-10303-21`").at(text, end..end, "")
                }
                _ => damaged(
                    text,
                    bare(&rest[..rest.floor_char_boundary(at + 1)]),
                    "this record lacks a bracket, a quote or its semicolon",
                ),
            })?;
            let statement = bare(&rest[..end]);
            rest = &rest[end + 1..];
            match statement {
                "END-ISO-10303-21" => break,
                "" | "ENDSEC" => is_data &= statement.is_empty(),
                _ if is_data || statement.starts_with('#') => file.add(statement)?,
                _ if statement.starts_with("FILE_SCHEMA") => is_ifc = statement.to_ascii_uppercase().contains("IFC"),
                _ => is_data = statement.starts_with("DATA"),
            }
        }
        let error = Error::input("the input is a STEP model that is no IFC, which floorsight does not read");
        if is_ifc { Ok(file) } else { Err(error.with_help("export the building as an IFC, a DWG or a DXF")) }
    }

    fn add(&mut self, statement: &'a str) -> Result<()> {
        let record = record(statement);
        let record =
            record.ok_or_else(|| damaged(self.text, statement, "expected a record such as `#7=IFCWALL(…)`"))?;
        if self.records.len() == MAX_RECORDS {
            let error = Error::limit("the IFC passes the limit of 5 million records");
            return Err(error.with_help("export only the architecture, or only some storeys"));
        }
        if self.places.insert(record.0, self.records.len()).is_some() {
            return Err(damaged(self.text, statement, &format!("there are two records #{}", record.0)));
        }
        self.records.push(record);
        Ok(())
    }

    fn entity(&'a self, place: usize) -> Entity<'a> {
        let (id, kind, text) = &self.records[place];
        Entity { id: *id, kind: kind.strip_prefix("IFC").unwrap_or(kind), inner: Value { text, file: self } }
    }

    pub(super) fn entities(&'a self) -> impl Iterator<Item = Entity<'a>> {
        (0..self.records.len()).map(|place| self.entity(place))
    }
}

impl<'a> Entity<'a> {
    /// Its first values. Those that it lacks are unset.
    pub(super) fn values<const N: usize>(self) -> [Value<'a>; N] {
        let mut values = self.inner.parts();
        std::array::from_fn(|_| values.next().unwrap_or(Value { text: &self.inner.text[..0], ..self.inner }))
    }

    /// Whether it opens with a string, as all things of a building do with their global id.
    pub(super) fn is_rooted(self) -> bool {
        self.inner.text.trim_ascii_start().starts_with('\'')
    }

    pub(super) fn fault(self, cause: &str) -> Error {
        self.inner.fault(&format!("#{} {cause}", self.id))
    }
}

impl<'a> Value<'a> {
    pub(super) fn fault(self, cause: &str) -> Error {
        damaged(self.file.text, self.text, cause)
    }

    fn expected(self, what: &str) -> Error {
        self.fault(&format!("expected {what}, found {}", quoted(self.text)))
    }

    fn parts(self) -> impl Iterator<Item = Self> {
        let mut rest = Some(self.text).filter(|text| !bare(text).is_empty());
        std::iter::from_fn(move || {
            let text = rest?;
            let end = find(text, b',').unwrap_or(text.len());
            rest = text.get(end + 1..);
            Some(Self { text: bare(&text[..end]), ..self })
        })
    }

    /// Itself, unless it is unset.
    pub(super) fn given(self) -> Option<Self> {
        Some(self).filter(|_| !matches!(self.text, "" | "$" | "*"))
    }

    /// The items of a list, which may name its type, as `IFCLINEINDEX((1,2))` does. Anything else has none.
    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        let inner = match bracketed(self.text) {
            Some(("", inner)) => inner,
            Some((_, typed)) => bracketed(bare(typed)).map_or("", |(_, inner)| inner),
            None => "",
        };
        Self { text: inner, ..self }.parts()
    }

    /// It may name its type, as `IFCLENGTHMEASURE(0.3048)` does.
    pub(super) fn number(self) -> Result<f64> {
        let digits = bracketed(self.text).map_or(self.text, |(_, inner)| bare(inner));
        digits.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| self.expected("a number"))
    }

    pub(super) fn number_or(self, default: f64) -> Result<f64> {
        self.given().map_or(Ok(default), Self::number)
    }

    /// The item of `list` that it counts to, from 1.
    pub(super) fn item_of<T: Copy>(self, list: &[T]) -> Result<T> {
        let item = self.text.parse::<usize>().ok().and_then(|place| list.get(place.checked_sub(1)?));
        item.copied().ok_or_else(|| self.expected(&format!("an index from 1 to {}", list.len())))
    }

    pub(super) fn id(self) -> Option<u64> {
        self.text.strip_prefix('#')?.parse().ok()
    }

    /// The record that it refers to.
    pub(super) fn entity(self) -> Result<Entity<'a>> {
        let id = self.id().ok_or_else(|| self.expected("a reference such as `#7`"))?;
        let place = self.file.places.get(&id).ok_or_else(|| self.fault(&format!("there is no record #{id}")))?;
        let entity = self.file.entity(*place);
        let left = self.file.allowance.get().checked_sub(entity.inner.text.len() as u64 + 32);
        self.file.allowance.set(left.ok_or_else(|| {
            Error::limit(format!("the IFC passes the limit of using its records {REREADING} times over"))
        })?);
        Ok(entity)
    }

    /// A string as people read it, on one line. Anything else is empty.
    pub(super) fn string(self) -> String {
        let inner = self.text.strip_prefix('\'').and_then(|text| text.strip_suffix('\''));
        let (mut rest, mut units) = (inner.unwrap_or_default(), Vec::<u16>::new());
        while !rest.is_empty() && units.len() < LONGEST_STRING {
            rest = unescape(rest, &mut units).unwrap_or_else(|| {
                let (first, after) = rest.split_at(rest.ceil_char_boundary(1));
                units.extend(first.encode_utf16());
                if matches!(first, "'" | "\\") { after.strip_prefix(first).unwrap_or(after) } else { after }
            });
        }
        let text = String::from_utf16_lossy(&units[..units.len().min(LONGEST_STRING)]).replace(char::is_control, " ");
        Vec::from_iter(text.split_whitespace()).join(" ")
    }
}

/// If `text` opens with an escape, adds what that stands for to the UTF-16 `units`, and gives the rest.
fn unescape<'a>(text: &'a str, units: &mut Vec<u16>) -> Option<&'a str> {
    let (code, rest) = text.strip_prefix('\\')?.split_once('\\')?;
    let (width, (digits, rest)) = match code {
        "S" => {
            let (letter, rest) = rest.split_at_checked(if rest.starts_with("''") { 2 } else { 1 })?;
            units.push(u16::from(letter.as_bytes()[0]) + 128);
            return Some(rest);
        }
        "X" => (2, rest.split_at_checked(2)?),
        "X2" => (4, rest.split_once("\\X0\\")?),
        "X4" => (8, rest.split_once("\\X0\\")?),
        _ => return (code.len() == 2 && code.starts_with('P')).then_some(rest),
    };
    for digits in digits.as_bytes().chunks(width) {
        let number = u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()?;
        match u16::try_from(number) {
            Ok(unit) => units.push(unit),
            Err(_) => units.extend_from_slice(char::from_u32(number)?.encode_utf16(&mut [0; 2])),
        }
    }
    Some(rest)
}
