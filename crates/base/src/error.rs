//! The one error type: a cause, its place in the input, and what to do about it.

use std::fmt;
use std::ops::Range;

use crate::message::{Hint, Message};

/// The result of anything in this crate that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in broad terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or an option is wrong.
    Input,
    /// The input is well formed but passes a limit on size or memory.
    Limit,
    /// A file could not be read or written.
    Io,
    /// An answer does not match its witness, which is a bug in floorsight.
    Verification,
}

/// Where in a text an [`Error`] lies.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The number of characters at fault, at least 1.
    pub width: usize,
    /// The whole line, without its line end. It is the user's text, and may hold control characters.
    pub text: String,
    /// A few words to show beside the characters at fault. May be empty.
    pub label: String,
}

/// A refused input, with its cause and, for text, its place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    location: Option<Box<Location>>,
    help: Option<Box<Message>>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), location: None, help: None }
    }

    #[doc(hidden)]
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    #[doc(hidden)]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// An answer that contradicts itself or its witness.
    #[doc(hidden)]
    pub fn bug(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Verification, format!("internal error: {message}"))
            .with_help("this is a bug in floorsight, so no answer is given; please report it with the input")
    }

    /// Points the error at the bytes `span` of `source`.
    #[doc(hidden)]
    pub fn at(mut self, source: &str, span: Range<usize>, label: impl Into<String>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let line_start = source[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = source[start..].find('\n').map_or(source.len(), |at| start + at);
        let end = source.floor_char_boundary(span.end).clamp(start, line_end);
        self.location = Some(Box::new(Location {
            line: 1 + source[..line_start].bytes().filter(|&byte| byte == b'\n').count(),
            column: 1 + source[line_start..start].chars().count(),
            width: source[start..end].chars().count().max(1),
            text: source[line_start..line_end].trim_end_matches('\r').to_owned(),
            label: label.into(),
        }));
        self
    }

    /// Adds the likely cause if the line at fault holds a space that TOML and YAML do not take for one.
    #[doc(hidden)]
    pub fn noting_odd_space(self) -> Self {
        match self.location().and_then(|at| at.text.chars().find(|c| c.is_whitespace() && !c.is_ascii())) {
            Some(space) => {
                let help = format!("this line holds the special space `U+{:04X}`; type a plain one", u32::from(space));
                self.with_help(help)
            }
            None => self,
        }
    }

    /// Points the error at `width` characters of `text`, from a `line` and a `column` that count from 1.
    #[doc(hidden)]
    pub fn at_line(self, text: &str, line: usize, column: usize, width: usize) -> Self {
        let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let after = |start: usize, count| start + text[start..].chars().take(count).map(char::len_utf8).sum::<usize>();
        let start = after(line_start, column.saturating_sub(1));
        self.at(text, start..after(start, width), "")
    }

    /// Points the error at `part`, a slice of `text`.
    #[doc(hidden)]
    pub fn on(self, text: &str, part: impl AsRef<[u8]>, label: impl Into<String>) -> Self {
        match span_in(text, part) {
            Some(span) => self.at(text, span, label),
            None => self,
        }
    }

    /// Opens the message with the `part` of the input that it is about, as in "case 2".
    #[doc(hidden)]
    pub fn within(mut self, part: &str) -> Self {
        self.message = format!("{part}: {}", self.message);
        self
    }

    #[doc(hidden)]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(Box::new(Message::new(&help.into())));
        self
    }

    /// Adds to the help that it has.
    #[doc(hidden)]
    pub fn with_more_help(self, more: &str) -> Self {
        let marked = |hint: Hint, value: Option<&str>| value.map_or_else(|| hint.named(), |value| hint.set(value));
        let before = self.help().map(|help| help.worded(marked) + "; ");
        self.with_help(before.unwrap_or_default() + more)
    }

    /// What went wrong, in broad terms.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, as one sentence without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place in the input, if it is text and one place is at fault.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_deref()
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&Message> {
        self.help.as_deref()
    }
}

/// Where `part` lies in `text`, if it is a slice of it.
pub fn span_in(text: &str, part: impl AsRef<[u8]>) -> Option<Range<usize>> {
    let part = part.as_ref();
    let start = part.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
    (start + part.len() <= text.len()).then(|| start..start + part.len())
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(at) = &self.location {
            write!(out, "line {}, column {}: ", at.line, at.column)?;
        }
        out.write_str(&self.message)?;
        self.help().iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

impl std::error::Error for Error {}
