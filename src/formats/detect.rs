//! The formats, and how each is told from the content and the extension.

use std::fmt;
use std::path::Path;

use super::contest::Lines;

/// A kind of input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// The plan file, in TOML.
    Plan,
    /// BOJ 15683: a grid of digits.
    Cctv,
    /// BOJ 9376: cases of `.`, `*`, `#` and `$`.
    Jailbreak,
}

impl Format {
    pub(super) fn of_text(text: &str, path: Option<&Path>) -> Self {
        let extension = path.and_then(Path::extension).unwrap_or_default();
        if extension.eq_ignore_ascii_case("toml") {
            return Self::Plan;
        }
        Self::of_contest(text).unwrap_or(if text.contains(['$', '*']) && !text.contains('=') {
            Self::Jailbreak
        } else {
            Self::Plan
        })
    }

    /// Tells the contest formats apart, if the text opens with a number.
    fn of_contest(text: &str) -> Option<Self> {
        let mut lines = Lines::new(text);
        let is_numeric = |line: &&str| line.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        lines.next().filter(is_numeric)?;
        let is_jailbreak = lines.take(2).any(|line| line.starts_with(['.', '*', '#', '$']));
        Some(if is_jailbreak { Self::Jailbreak } else { Self::Cctv })
    }
}

impl fmt::Display for Format {
    /// Writes the name that `--format` takes.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Plan => "plan",
            Self::Cctv => "cctv",
            Self::Jailbreak => "jailbreak",
        })
    }
}
