//! Bytes to text, and the wording that errors about text share.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

pub(super) use crate::error::span_in;
use crate::error::{Error, Result};

/// The text in `bytes`: UTF-8, or UTF-16 with a byte order mark. Refuses empty and binary input.
///
/// The mark is dropped. Lines end in LF or CRLF, since a file with only CR gets LF instead.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let bytes = &bytes[mark..];
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) else {
        return Err(undecodable(bytes, encoding));
    };
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        return Err(binary(&text[..at]));
    }
    if text.trim_start().is_empty() {
        return Err(Error::input("the input is empty").at("", 0..0, "expected a map"));
    }
    let only_returns = memchr::memchr(b'\n', text.as_bytes()).is_none() && text.contains('\r');
    Ok(if only_returns { text.replace('\r', "\n").into() } else { text })
}

fn undecodable(bytes: &[u8], encoding: &'static Encoding) -> Error {
    if encoding != UTF_8 {
        return Error::input("the input starts as UTF-16 but is cut short or damaged").at("", 0..0, "");
    }
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if memchr::memchr(0, bytes).is_some() {
        return binary(valid.split('\0').next().unwrap_or(valid));
    }
    let label = format!("byte 0x{:02X}", bytes[valid.len()]);
    Error::input("the input is not UTF-8 text").at(valid, valid.len()..valid.len(), label).with_help("save it as UTF-8")
}

/// `before` is the text up to the first byte at fault.
fn binary(before: &str) -> Error {
    Error::input("the input is binary, not text")
        .at(before, before.len()..before.len(), "not a character")
        .with_help("a text map must be UTF-8, or UTF-16 with a byte order mark")
}

/// A symbol or a word from the input, cut short and with what cannot be seen spelt out.
pub(super) fn quoted(word: &str) -> String {
    let shown = |c: char| match c {
        '\u{200b}' | '\u{feff}' => format!("U+{:04X}", u32::from(c)),
        c if c != ' ' && (c.is_control() || c.is_whitespace()) => format!("U+{:04X}", u32::from(c)),
        c => c.to_string(),
    };
    let rest = if word.chars().nth(40).is_some() { "..." } else { "" };
    format!("`{}{rest}`", word.chars().take(40).map(shown).collect::<String>())
}

/// As in "1 row" and "3 rows".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The one of `known` that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(100).collect::<String>().to_lowercase();
    let likeness = |other: &str| {
        let other = other.chars().take(100).collect::<String>().to_lowercase();
        strsim::normalized_damerau_levenshtein(&word, &other).max(strsim::jaro_winkler(&word, &other) - 0.25)
    };
    let scored = known.into_iter().map(|other| (likeness(other), other));
    scored.filter(|&(score, _)| score >= 0.55).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}
