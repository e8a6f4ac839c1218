//! Refusals that say which value of a plan is wrong, and the checks that many keys share.

use std::ops::{Range, RangeInclusive};

use crate::error::Error;
use crate::formats::numbers::Bounds;
use crate::plan::Settings;

/// A table of a plan.
#[derive(Debug, Clone, Copy)]
pub(in crate::formats) enum Part {
    Top,
    Defaults,
    Quote,
    /// That of the plan, or of one of its floors.
    Drawing(Option<usize>),
    Symbol(usize),
    Model(usize),
    Floor(usize),
    /// The key of a list, such as `camera` or `wall`, and a place in it.
    Item(&'static str, usize),
}

/// A refusal, and the value that it is about.
#[derive(Debug)]
pub(in crate::formats) struct Fault {
    pub(in crate::formats) error: Error,
    pub(in crate::formats) part: Part,
    /// Empty for the part as a whole.
    pub(in crate::formats) key: &'static str,
    pub(in crate::formats) detail: Detail,
}

/// What more is known of a fault's place.
#[derive(Debug)]
pub(in crate::formats) enum Detail {
    None,
    /// Which item of a list.
    Item(usize),
    /// The bytes of the map that are not in the legend.
    Symbol(Range<usize>),
    /// The camera that is already on the cell.
    Rival(usize),
}

pub(super) type Checked<T> = Result<T, Box<Fault>>;

/// A key, whether it is given, whether it means anything here, and what it is for.
pub(super) type Use<'a> = (&'static str, bool, (bool, &'a str));

impl Part {
    /// Each of the `entries` of the list called `kind`, with its part.
    pub(super) fn items<'a, T>(kind: &'static str, entries: &'a [T]) -> impl Iterator<Item = (Self, &'a T)> {
        entries.iter().enumerate().map(move |(at, entry)| (Self::Item(kind, at), entry))
    }

    /// What a sentence calls it.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Top | Self::Defaults => "plan",
            Self::Quote => "quote",
            Self::Drawing(_) => "drawing",
            Self::Symbol(_) => "symbol",
            Self::Model(_) => "model",
            Self::Floor(_) => "floor",
            Self::Item(kind, _) => kind,
        }
    }

    pub(super) fn blame(self, key: &'static str, error: Error) -> Box<Fault> {
        self.blame_in(key, Detail::None, error)
    }

    pub(super) fn blame_in(self, key: &'static str, detail: Detail, error: Error) -> Box<Fault> {
        Box::new(Fault { error, part: self, key, detail })
    }

    pub(super) fn refuse(self, key: &'static str, message: impl Into<String>) -> Box<Fault> {
        self.blame(key, Error::input(message))
    }

    /// Refuses the first key that would mean nothing.
    pub(super) fn require_uses<'a>(self, uses: impl IntoIterator<Item = Use<'a>>) -> Checked<()> {
        match uses.into_iter().find(|&(_, is_given, (fits, _))| is_given && !fits) {
            Some((key, _, (_, purpose))) => Err(self.refuse(key, format!("`{key}` is only for {purpose}"))),
            None => Ok(()),
        }
    }

    pub(super) fn number(self, key: &'static str, number: Option<f64>, bounds: Bounds) -> Checked<Option<f64>> {
        number.map(|number| bounds.check(key, number).map_err(|error| self.blame(key, error))).transpose()
    }

    /// Checks a whole number.
    pub(super) fn count(
        self,
        key: &'static str,
        count: Option<i64>,
        range: RangeInclusive<u64>,
    ) -> Checked<Option<u64>> {
        let Some(count) = count else { return Ok(None) };
        match u64::try_from(count) {
            Ok(count) if range.contains(&count) => Ok(Some(count)),
            _ => {
                Err(self
                    .refuse(key, format!("{key} is {count}, but must be from {} to {}", range.start(), range.end())))
            }
        }
    }

    /// Checks a list of numbers, each under its name.
    pub(super) fn numbers<const N: usize>(
        self,
        key: &'static str,
        names: [&str; N],
        list: [f64; N],
        bounds: Bounds,
    ) -> Checked<()> {
        (0..N).try_for_each(|item| {
            let checked = bounds.check(names[item], list[item]);
            checked.map(drop).map_err(|error| self.blame_in(key, Detail::Item(item), error))
        })
    }

    /// Checks a number by the bounds of its key.
    pub(super) fn setting(self, key: &'static str, value: Option<f64>) -> Checked<Option<f64>> {
        Bounds::of_setting(key).map_or(Ok(value), |bounds| self.number(key, value, bounds))
    }

    pub(super) fn settings(self, settings: Settings) -> Checked<Settings> {
        settings.by_key().into_iter().try_for_each(|(key, value)| self.setting(key, value).map(drop))?;
        Ok(settings)
    }
}
