//! TOML text to the types of the plan file, with errors in a user's words.
//!
//! The TOML parser reserves several bytes for each byte of its input, and the map is nearly all of a large
//! plan. So the map is cut out first, the rest is parsed, and places are shifted back to the whole text.

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::{Token, TokenKind};
use toml_parser::{ParseError, Source};

use super::VERSION;
use super::values::{Misfit, Value};
use crate::error::{Error, Result};
use crate::formats::builder::PlanBuilder;

/// The most bytes of all but the map.
const MAX_REST: usize = 16 << 20;

/// Up to this many of them, the parser's memory is not worth estimating.
const SMALL_REST: usize = 256 << 10;

/// The most that parsing may take: enough for 160,000 cameras. It bounds the time too, as the parser goes on after errors.
const MAX_PARSER_BYTES: u64 = 700 << 20;

/// Stands for the map in [`Document::rest`].
const STAND_IN: &str = "''";

/// One step of the way to a value.
pub(super) enum Step<'a> {
    Key(&'a str),
    Item(usize),
    /// A key itself, and not its value.
    Name(&'a str),
}

/// A plan's text, split into its map and the rest.
pub(super) struct Document<'a> {
    pub(super) text: &'a str,
    /// The text with an empty string for the map.
    pub(super) rest: Cow<'a, str>,
    /// Where the map's string lies in `text`, with its quotes, and its value.
    pub(super) map: Option<(Range<usize>, Cow<'a, str>)>,
}

impl<'a> Document<'a> {
    pub(super) fn split(text: &'a str) -> Result<Self> {
        let source = Source::new(text);
        let mut document = Self { text, rest: text.into(), map: None };
        if let Some((token, raw)) = find_map(source).and_then(|token| Some((token, source.get(token)?))) {
            let span = token.span().start()..token.span().end();
            let (mut value, mut failure) = (Cow::Borrowed(""), None::<ParseError>);
            let _kind = raw.decode_scalar(&mut value, &mut failure);
            if let Some(failure) = failure {
                return Err(bad_map_string(text, span, &failure));
            }
            document.rest = [&text[..span.start], STAND_IN, &text[span.end..]].concat().into();
            document.map = Some((span, value));
        }
        if document.rest.len() > MAX_REST {
            return Err(Error::limit("the plan passes the limit of 16 MiB for all but its map"));
        }
        if document.rest.len() > SMALL_REST && !fits_parser(&document.rest) {
            return Err(Error::limit("the plan passes the limit on keys and values, about those of 160,000 cameras"));
        }
        Ok(document)
    }

    pub(super) fn parse(&self) -> Result<PlanBuilder> {
        let table = DeTable::parse(&self.rest).map_err(|failure| self.syntax_error(&failure))?;
        if let Some(version) = table.get_ref().get("version")
            && let Some(number) = version.get_ref().as_integer()
            && i64::from_str_radix(number.as_str(), number.radix()).is_ok_and(|number| number > VERSION)
        {
            let message = format!("the plan is version {number}, but this floorsight reads up to version {VERSION}");
            return Err(self.at(Error::input(message), version.span(), "").with_help("upgrade floorsight to read it"));
        }
        let top = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
        PlanBuilder::deserialize(Value(&top, "the plan"))
            .map_err(|Misfit(error, span)| self.at(error, span.unwrap_or(0..0), ""))
    }

    /// Points `error` at the end of `path`, or at as much of the way there as the file has.
    pub(super) fn point(&self, error: Error, path: &[Step]) -> Error {
        let Ok(table) = DeTable::parse(&self.rest) else { return error };
        let top = DeValue::Table(table.into_inner());
        let (mut value, mut span) = (&top, 0..0);
        for step in path {
            let next = match *step {
                Step::Key(key) => value.get(key),
                Step::Item(item) => value.get(item),
                Step::Name(key) => {
                    span =
                        value.as_table().and_then(|table| table.get_key_value(key)).map_or(span, |(key, _)| key.span());
                    None
                }
            };
            let Some(next) = next else { break };
            (value, span) = (next.get_ref(), next.span());
        }
        self.at(error, span, "")
    }

    /// Points `error` at `span` of [`Self::rest`].
    fn at(&self, error: Error, span: Range<usize>, label: &str) -> Error {
        let shifted = |at: usize| match &self.map {
            Some((map, _)) if at >= map.start + STAND_IN.len() => at + map.len() - STAND_IN.len(),
            _ => at,
        };
        error.at(self.text, shifted(span.start)..shifted(span.end), label)
    }

    fn syntax_error(&self, failure: &toml::de::Error) -> Error {
        let span = failure.span().unwrap_or(0..0);
        if let Some(number) = decimal_comma(&self.rest, span.start) {
            let help = format!("write {}", self.rest[number.clone()].replace(',', "."));
            return self.at(Error::input("a number has a decimal comma"), number, "").with_help(help);
        }
        let error = self.at(Error::input(failure.message().replace('\n', ": ")), span, "");
        let has_bare_symbol = error.location().is_some_and(|at| {
            !at.text.trim_start().starts_with(|c: char| c.is_ascii_alphanumeric() || "[\"'_`".contains(c))
        });
        if has_bare_symbol && failure.message().contains("key") {
            return error
                .with_help("a symbol other than a Latin letter or a digit needs quotes, as in \"~\" = { ... }");
        }
        error.noting_odd_space()
    }
}

/// Whether parsing `text` stays within [`MAX_PARSER_BYTES`]: every token is kept twice, and some open a table.
fn fits_parser(text: &str) -> bool {
    let bytes = |token: Token| match token.kind() {
        TokenKind::LeftCurlyBracket | TokenKind::Dot => 1200,
        TokenKind::LeftSquareBracket => 600,
        _ => 100,
    };
    Source::new(text).lex().try_fold(MAX_PARSER_BYTES, |left, token| left.checked_sub(bytes(token))).is_some()
}

/// The string in the first line that starts with `map =`.
fn find_map(source: Source<'_>) -> Option<Token> {
    let mut matched = 1;
    for token in source.lex().take_while(|token| token.span().start() <= MAX_REST) {
        let is_key = || source.get(token).is_some_and(|raw| raw.as_str().trim_matches(['"', '\'']) == "map");
        matched = match (matched, token.kind()) {
            (_, TokenKind::Whitespace) => matched,
            (_, TokenKind::Newline) => 1,
            (1, _) if is_key() => 2,
            (2, TokenKind::Equals) => 3,
            (3, kind) if kind.encoding().is_some() => return Some(token),
            _ => 0,
        };
    }
    None
}

fn bad_map_string(text: &str, span: Range<usize>, failure: &ParseError) -> Error {
    let help = "put the map between two lines of '''";
    match failure.unexpected().filter(|at| at.start() < span.end) {
        Some(at) => Error::input(format!("the map is not a valid string: {}", failure.description()))
            .at(text, at.start()..at.end(), "")
            .with_help(help),
        None => Error::input("the map's string is never closed").at(text, span, "opened here").with_help(help),
    }
}

/// The number with a comma between two digits that lies at or just before `at`.
fn decimal_comma(text: &str, at: usize) -> Option<Range<usize>> {
    let in_number = |c: char| c.is_ascii_digit() || c == ',';
    let at = text.floor_char_boundary(at);
    let before = text[..at].trim_end();
    let start = before.trim_end_matches(in_number).trim_end_matches('-').len();
    let end = text.len() - text[before.len()..].trim_start_matches(in_number).len();
    let number = text[start..end].trim_end_matches(',');
    let is_value = text[..start].trim_end().ends_with('=');
    (is_value && number.matches(',').count() == 1 && !number.starts_with(',')).then(|| start..start + number.len())
}
