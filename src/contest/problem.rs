//! The two contest problems and their limits.

use std::ops::RangeInclusive;

/// One of the two contest problems.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Problem {
    /// BOJ 15683: turn the cameras so that the fewest cells stay unseen
    Cctv,
    /// BOJ 9376, BAPC 2013 J: open the fewest doors that let the prisoners out
    Jailbreak,
}

impl Problem {
    /// The cases that the contest allows in one file.
    pub(super) fn cases(self) -> RangeInclusive<usize> {
        match self {
            Self::Cctv => 1..=1,
            Self::Jailbreak => 1..=100,
        }
    }

    /// The rows, and the columns, that the contest allows.
    pub(super) fn sides(self) -> RangeInclusive<usize> {
        match self {
            Self::Cctv => 1..=8,
            Self::Jailbreak => 2..=100,
        }
    }

    /// The cameras or prisoners that the contest allows.
    pub(super) fn pieces(self) -> RangeInclusive<usize> {
        match self {
            Self::Cctv => 0..=8,
            Self::Jailbreak => 2..=2,
        }
    }
}
