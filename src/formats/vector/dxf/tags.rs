//! A DXF file as records of tags. A tag is a code and a value, and code 0 starts a record.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use kurbo::Point;

use crate::error::{Error, Result};
use crate::formats::text::{decode_undeclared, quoted};

/// How a binary DXF opens.
pub(in crate::formats) const BINARY: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

/// The most tags that are kept.
const MAX_TAGS: usize = 20_000_000;

/// The header's version and code page lie within this many bytes.
const OPENING: usize = 1 << 16;

/// The text of a file, in the encoding that its header declares. A binary file is spelt out as text.
pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let Some(binary) = bytes.strip_prefix(BINARY) else { return Ok(decoded(bytes)) };
    let spelt = spelt_out(binary).ok_or_else(|| Error::input("the binary DXF is cut short or damaged"))?;
    Ok(decoded(&spelt).into_owned().into())
}

fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    declared_encoding(bytes).map_or_else(|| decode_undeclared(bytes), |encoding| encoding.decode(bytes).0)
}

/// From release 2007 on a DXF is UTF-8, and before that it is in the code page that it names.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(OPENING)]).to_ascii_uppercase();
    let variable = |name: &str| opening.split_ascii_whitespace().skip_while(|&word| word != name).nth(2);
    if variable("$ACADVER") >= Some("AC1021") {
        return Some(UTF_8);
    }
    codepage::to_encoding(variable("$DWGCODEPAGE")?.strip_prefix("ANSI_")?.parse().ok()?)
}

fn spelt_out(mut rest: &[u8]) -> Option<Vec<u8>> {
    fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
        rest.split_off(..N)?.try_into().ok()
    }
    // Up to release 12 a code is one byte, and the file opens with code 0 and `SECTION`.
    let is_old = rest.get(1) != Some(&0);
    let mut text = Vec::new();
    while !rest.is_empty() && !text.ends_with(b"\n0\nEOF\n") {
        let short = if is_old { take::<1>(&mut rest)?[0] } else { 255 };
        let code = if short == 255 { i16::from_le_bytes(take(&mut rest)?) } else { short.into() };
        let value = match code {
            10..=59 | 110..=149 | 210..=239 | 460..=469 | 1010..=1059 => {
                format!("{:?}", f64::from_le_bytes(take(&mut rest)?)).into()
            }
            60..=79 | 170..=179 | 270..=289 | 370..=389 | 400..=409 | 1060..=1070 => {
                i16::from_le_bytes(take(&mut rest)?).to_string().into()
            }
            90..=99 | 420..=429 | 440..=459 | 1071 => i32::from_le_bytes(take(&mut rest)?).to_string().into(),
            160..=169 => i64::from_le_bytes(take(&mut rest)?).to_string().into(),
            290..=299 => take::<1>(&mut rest)?[0].to_string().into(),
            310..=319 | 1004 => {
                let length = take::<1>(&mut rest)?[0];
                rest.split_off(..usize::from(length)).map(|_| Vec::new())?
            }
            _ => {
                let string = rest.split_off(..memchr::memchr(0, rest)? + 1)?;
                string[..string.len() - 1]
                    .iter()
                    .map(|&byte| if matches!(byte, b'\n' | b'\r') { b' ' } else { byte })
                    .collect()
            }
        };
        text.extend(format!("{code}\n").bytes().chain(value).chain([b'\n']));
    }
    Some(text)
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Tag<'a> {
    pub(super) code: i16,
    pub(super) text: &'a str,
    /// 0 unless the code is that of a number.
    pub(super) number: f64,
}

/// The tags up to `EOF`, without those that nothing here reads. Numbers are checked.
pub(super) fn tags(text: &str) -> Result<Vec<Tag<'_>>> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let (mut lines, mut tags) = (text.trim().split(line_end).map(str::trim), Vec::<Tag>::new());
    let (mut is_skipped, mut was_section, mut section) = (false, false, "");
    while let (Some(word), Some(value)) = (lines.next(), lines.next()) {
        let code = word.parse::<i16>().map_err(|_| {
            Error::input(format!("the DXF is damaged: expected a group code, found {}", quoted(word)))
                .on(text, word, "")
        })?;
        if code == 0 && value == "EOF" {
            return Ok(tags);
        }
        if std::mem::replace(&mut was_section, code == 0 && value == "SECTION") {
            section = value;
            is_skipped = !["HEADER", "TABLES", "BLOCKS", "ENTITIES", "OBJECTS"].contains(&value);
        } else if code == 0 && section == "OBJECTS" {
            is_skipped = !["DICTIONARY", "SPATIAL_FILTER", "ENDSEC", "SECTION"].contains(&value);
        }
        let number = match code {
            _ if is_skipped => continue,
            0..=4 | 6..=9 | 304 | 360 => 0.0,
            // The handles that lead to a dynamic block's name and to a block's clip.
            5 | 330 | 1005 if matches!(section, "TABLES" | "OBJECTS") => 0.0,
            10..=99 | 210..=239 if section == "HEADER" => value.parse().unwrap_or(0.0),
            10..=99 | 210..=239 => value.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| {
                let error = Error::input(format!("group {code} must be a number, but is {}", quoted(value)))
                    .on(text, value, "");
                if value.contains(',') { error.with_help("export the drawing with decimal points") } else { error }
            })?,
            // What follows belongs to an embedded object, whose codes would be taken for the entity's own.
            101 => 0.0,
            _ => continue,
        };
        if tags.len() == MAX_TAGS {
            return Err(Error::limit("the drawing passes the limit of 20 million values"));
        }
        tags.push(Tag { code, text: value, number });
    }
    // Some programs write no `EOF`.
    if is_skipped || tags.last().is_none_or(|last| last.text != "ENDSEC") {
        let end = text.trim_end().len();
        return Err(Error::input("the DXF is cut short: it ends before its `EOF`").at(text, end..end, ""));
    }
    Ok(tags)
}

/// An entity or a table's entry: its tags, from the one that gives its kind.
#[derive(Debug, Clone, Copy)]
pub(super) struct Record<'a>(pub(super) &'a [Tag<'a>]);

impl<'a> Record<'a> {
    pub(super) fn all(tags: &'a [Tag<'a>]) -> Vec<Self> {
        let own = |tags: &'a [Tag<'a>]| Self(tags.split(|tag| tag.code == 101).next().unwrap_or(tags));
        tags.chunk_by(|_, next| next.code != 0).map(own).filter(|record| !record.0.is_empty()).collect()
    }

    pub(super) fn kind(self) -> &'a str {
        self.0[0].text
    }

    pub(super) fn each(self, code: i16) -> impl Iterator<Item = &'a Tag<'a>> {
        self.0.iter().filter(move |tag| tag.code == code)
    }

    pub(super) fn text(self, code: i16) -> &'a str {
        self.each(code).next().map_or("", |tag| tag.text)
    }

    pub(super) fn number_or(self, code: i16, default: f64) -> f64 {
        self.each(code).next().map_or(default, |tag| tag.number)
    }

    pub(super) fn number(self, code: i16) -> f64 {
        self.number_or(code, 0.0)
    }

    pub(super) fn has_flag(self, code: i16, bits: i64) -> bool {
        self.number(code) as i64 & bits != 0
    }

    /// The point whose x has `code`.
    pub(super) fn point(self, code: i16) -> Point {
        Point::new(self.number(code), self.number(code + 10))
    }

    pub(super) fn points(self, code: i16) -> Vec<Point> {
        self.each(code).zip(self.each(code + 10)).map(|(x, y)| Point::new(x.number, y.number)).collect()
    }

    /// The runs of tags that each start with `code`.
    pub(super) fn parts(self, code: i16) -> impl Iterator<Item = Self> {
        self.0.chunk_by(move |_, next| next.code != code).filter(move |tags| tags[0].code == code).map(Self)
    }

    /// The tags before the first with one of `codes`, but at least one.
    pub(super) fn before(self, codes: &[i16]) -> Self {
        Self(&self.0[..self.0.iter().position(|tag| codes.contains(&tag.code)).unwrap_or(self.0.len()).max(1)])
    }
}
