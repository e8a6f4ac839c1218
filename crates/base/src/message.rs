//! Sentences that name options, which each front end words in its own way, and the lists in sentences.
//!
//! While it is put together a sentence is a plain `String`. An option in it lies between noncharacters, which Unicode
//! sets aside for a program's own use. It leaves the crate only as a [`Message`].

use std::fmt::{self, Write};
use std::ops::Deref;

const OPEN: char = '\u{fdd0}';
const VALUE: char = '\u{fdd1}';
const CLOSE: char = '\u{fdd2}';

macro_rules! hints {
    ($($hint:ident $name:literal $words:literal,)*) => {
        /// An option that a [`Message`] points to.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Hint {
            $(#[doc = concat!("`", $name, "`: ", $words, ".")] $hint,)*
        }

        /// Each hint with its name and its plain words, in the order of the variants.
        const HINTS: &[(Hint, &str, &str)] = &[$((Hint::$hint, $name, $words),)*];
    };
}

hints! {
    NoHeader "no_header" "no header",
    CellSize "cell_size" "cell size",
    Scale "scale" "scale",
    Width "width" "width",
    Page "page" "page",
    Crop "crop" "crop",
    Threshold "threshold" "threshold",
    Gap "gap" "gap",
    Unknown "unknown" "unknown space",
    Legend "legend" "legend",
    Range "range" "range",
    Step "step" "step",
    Keep "keep" "keep",
    Cameras "cameras" "cameras",
    Budget "budget" "budget",
    Models "models" "models",
    From "from" "from",
    To "to" "to",
    Body "body" "body",
    Floor "floor" "floor",
    TimeLimit "time_limit" "time limit",
    MemoryLimit "memory_limit" "memory limit",
    PriceColumn "price_column" "price column",
}

impl Hint {
    /// Its name, such as `cell_size`. The command's flag is the same with hyphens.
    pub fn name(self) -> &'static str {
        HINTS[self as usize].1
    }

    /// The option, to be put into a sentence.
    #[doc(hidden)]
    pub fn named(self) -> String {
        format!("{OPEN}{}{CLOSE}", self.name())
    }

    /// The option with a `value`, to be put into a sentence.
    #[doc(hidden)]
    pub fn set(self, value: impl fmt::Display) -> String {
        format!("{OPEN}{}{VALUE}{}{CLOSE}", self.name(), value.to_string().replace([OPEN, VALUE, CLOSE], "\u{fffd}"))
    }
}

/// A sentence that may point to options. As a `str`, it names them by their flags. It may hold users' text.
///
/// ```
/// # use floorsight_base::message::{Hint, Message};
/// # let warning = Message::new(&format!("{} has no effect on the plan format", Hint::Page.named()));
/// assert_eq!(warning, "--page has no effect on the plan format");
/// assert_eq!(warning.hints().collect::<Vec<_>>(), [(Hint::Page, None)]);
/// assert_eq!(warning.worded(|hint, _| format!("[{}]", hint.name())), "[page] has no effect on the plan format");
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pieces: Vec<Piece>,
    with_flags: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Piece {
    Text(String),
    Option(Hint, Option<String>),
}

impl Message {
    /// Takes apart a `sentence` that holds the results of [`Hint::named`] and [`Hint::set`].
    #[doc(hidden)]
    pub fn new(sentence: &str) -> Self {
        let mut parts = sentence.split(OPEN);
        let mut pieces = Vec::from_iter(parts.next().map(|text| Piece::Text(text.to_owned())));
        for part in parts {
            let (option, text) = split_option(part).map_or((None, part), |(option, text)| (Some(option), text));
            pieces.extend(option.into_iter().chain([Piece::Text(text.to_owned())]));
        }
        let message = Self { pieces, with_flags: String::new() };
        let flag = |hint: Hint, value: Option<&str>| with_value(format!("--{}", hint.name().replace('_', "-")), value);
        Self { with_flags: message.worded(flag), ..message }
    }

    /// The options that it points to, each with the value that it proposes, if any.
    ///
    /// A value is written as on the command line. Capitals stand for what the user must choose, as in `ROW,COL`.
    pub fn hints(&self) -> impl Iterator<Item = (Hint, Option<&str>)> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Option(hint, value) => Some((*hint, value.as_deref())),
            Piece::Text(_) => None,
        })
    }

    /// The sentence, with each of its [`hints`](Self::hints) as `word` gives it.
    pub fn worded(&self, mut word: impl FnMut(Hint, Option<&str>) -> String) -> String {
        let pieces = self.pieces.iter().map(|piece| match piece {
            Piece::Option(hint, value) => word(*hint, value.as_deref()),
            Piece::Text(text) => text.clone(),
        });
        pieces.collect()
    }

    /// The sentence for a reader who has no flags, as in "try cell size 0.5".
    pub fn in_words(&self) -> String {
        self.worded(|hint, value| with_value(HINTS[hint as usize].2.to_owned(), value))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self)
    }
}

impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.with_flags
    }
}

impl PartialEq<&str> for Message {
    fn eq(&self, text: &&str) -> bool {
        self.with_flags == *text
    }
}

/// At most `most` of `items`, as in "a, b, c" or "a, b, c and 2 more".
pub fn some_of(items: impl Iterator<Item = impl ToString>, most: usize) -> String {
    listed(items, most, ", ")
}

/// The same for a sentence, as in "a, b and c".
pub fn joined(items: impl Iterator<Item = impl ToString>, most: usize) -> String {
    listed(items, most, " and ")
}

fn listed(mut items: impl Iterator<Item = impl ToString>, most: usize, before_last: &str) -> String {
    let shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    let more = match items.size_hint() {
        (least, Some(exact)) if least == exact => exact,
        _ => items.count(),
    };
    match &shown[..] {
        _ if more > 0 => format!("{} and {more} more", shown.join(", ")),
        [first @ .., last] if !first.is_empty() => format!("{}{before_last}{last}", first.join(", ")),
        _ => shown.concat(),
    }
}

fn with_value(mut option: String, value: Option<&str>) -> String {
    value.into_iter().for_each(|value| _ = write!(option, " {value}"));
    option
}

/// The option that `part` opens with, and the text after it.
fn split_option(part: &str) -> Option<(Piece, &str)> {
    let (option, text) = part.split_once(CLOSE)?;
    let (name, value) = option.split_once(VALUE).map_or((option, None), |(name, value)| (name, Some(value.to_owned())));
    Some((Piece::Option(HINTS.iter().find(|known| known.1 == name)?.0, value), text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_end_words_the_same_hints() {
        let message = Message::new(&format!("raise {} or try {}.", Hint::TimeLimit.named(), Hint::CellSize.set(0.5)));
        assert_eq!(message.to_string(), "raise --time-limit or try --cell-size 0.5.");
        assert_eq!(message.in_words(), "raise time limit or try cell size 0.5.");
        assert_eq!(Vec::from_iter(message.hints()), [(Hint::TimeLimit, None), (Hint::CellSize, Some("0.5"))]);
    }

    #[test]
    fn a_long_list_says_how_many_more_there_are() {
        assert_eq!([0, 1, 3, 5].map(|count| joined(0..count, 3)), ["", "0", "0, 1 and 2", "0, 1, 2 and 2 more"]);
        assert_eq!([3, 2].map(|most| some_of((0..6).filter(|n| n % 2 == 0), most)), ["0, 2, 4", "0, 2 and 1 more"]);
    }

    #[test]
    fn users_text_that_looks_like_a_flag_stays_text() {
        let message = Message::new(&format!("the layer --gap{OPEN}: try {}", Hint::Legend.set(format!("a{CLOSE}b"))));
        assert_eq!(message.in_words(), "the layer --gap: try legend a\u{fffd}b");
    }
}
