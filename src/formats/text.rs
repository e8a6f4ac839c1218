//! Bytes to text, and the wording that errors about text share.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

pub(super) use crate::error::span_in;
use crate::error::{Error, Result};

/// The text in `bytes`: UTF-8, or UTF-16 with a byte order mark. Refuses empty and binary input.
///
/// The mark is dropped. Lines end in LF or CRLF, since a file with only CR gets LF instead.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    let refusal = |message: &str, at: usize| {
        let help = "save it as UTF-8, or as UTF-16 with a byte order mark";
        Error::input(message).at(&text[..at], at..at, "not a character").with_help(help)
    };
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        return Err(refusal("the input is binary, not text", at));
    }
    if is_malformed {
        return Err(refusal("the input is not UTF-8 text", text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)));
    }
    if text.trim_start().is_empty() {
        return Err(Error::input("the input is empty").at("", 0..0, "expected a map"));
    }
    let only_returns = memchr::memchr(b'\n', text.as_bytes()).is_none() && text.contains('\r');
    Ok(if only_returns { text.replace('\r', "\n").into() } else { text })
}

/// The text in `bytes` of a kind that may be in any code page and does not say which, such as a spreadsheet's CSV.
pub(super) fn decode_undeclared(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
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
