//! Lengths as a plan may write them: a number of metres, or a text with its unit, such as `"12 ft"` or `"5' 6\""`.

use serde::{Deserialize, Deserializer};

use super::number_or_text::NumberOrText;

/// Each unit in micrometres, under all its spellings.
const UNITS: [(&[&str], f64); 7] = [
    (&["m", "metre", "metres", "meter", "meters"], 1e6),
    (&["cm"], 1e4),
    (&["mm"], 1e3),
    (&["km"], 1e9),
    (&["ft", "foot", "feet", "'", "′", "’"], FOOT),
    (&["in", "inch", "inches", "\"", "''", "″", "”"], INCH),
    (&["yd", "yard", "yards"], 914_400.0),
];
const FOOT: f64 = 304_800.0;
const INCH: f64 = 25_400.0;

/// The metres of `text`, which is a number and its unit, or feet and then inches.
pub(crate) fn metres(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let (sign, text) = text.strip_prefix(['-', '−']).map_or((1.0, &*text), |rest| (-1.0, rest));
    let (number, unit, rest) = amount(text)?;
    let inches = match rest {
        "" => 0.0,
        _ => amount(rest).filter(|&(_, small, rest)| unit == FOOT && small == INCH && rest.is_empty())?.0,
    };
    Some(sign * (number * unit + inches * INCH).round() / 1e6 + 0.0)
}

/// The number and the unit that `text` starts with, and what follows them.
fn amount(text: &str) -> Option<(f64, f64, &str)> {
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    let (number, rest) = text.split_at(text.find(|c| !is_numeral(c) && c != '/' && c != ' ')?);
    let fraction = |text: &str| {
        let (above, below) = text.split_once('/')?;
        Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok().filter(|&below| below > 0.0)?)
    };
    let number = match number.split_whitespace().collect::<Vec<_>>()[..] {
        [one] => one.parse().ok().or_else(|| fraction(one))?,
        [whole, part] => whole.parse::<f64>().ok()? + fraction(part)?,
        _ => return None,
    };
    let (word, rest) = rest.split_at(rest.find(is_numeral).unwrap_or(rest.len()));
    // Drawings write 5'-6".
    let word = word.trim().strip_suffix('-').filter(|_| !rest.is_empty()).unwrap_or(word).trim();
    Some((number, UNITS.iter().find(|(names, _)| names.contains(&word))?.1, rest))
}

/// Something made of lengths, and the form in which it is read.
pub(crate) trait Lengths {
    type Written: for<'de> Deserialize<'de>;

    fn in_metres(written: Self::Written) -> Self;
}

/// Reads a field whose numbers are lengths.
pub(crate) fn lengths<'de, D: Deserializer<'de>, T: Lengths>(deserializer: D) -> Result<T, D::Error> {
    T::Written::deserialize(deserializer).map(T::in_metres)
}

/// A length that was written as a number of metres, or with its unit.
///
/// ```
/// let read = ["2.5", "12 ft", "5' 6 1/2\""].map(|text| text.parse().map(floorsight::Length::metres));
/// assert_eq!(read, [Ok(2.5), Ok(3.6576), Ok(1.6891)]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Length(f64);

impl Length {
    /// How long it is.
    pub fn metres(self) -> f64 {
        self.0
    }
}

impl std::str::FromStr for Length {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        let length = text.trim().parse().ok().or_else(|| metres(text)).filter(|metres: &f64| metres.is_finite());
        length.map(Self).ok_or_else(|| {
            crate::Error::input(match text.contains(',') {
                true => "write decimals with a point, as in 0.5",
                false => "expected a finite number of metres, or a length with its unit, such as 12ft",
            })
        })
    }
}

/// The metres of an `x` and a `y` that has its unit. An `x` without one has that of `y`.
pub(crate) fn pair_with_unit(x: &str, y: &str) -> Option<[f64; 2]> {
    let number = y.trim_end_matches(|c: char| !c.is_ascii_digit() && c != '.');
    let unit = metres(&format!("1{}", &y[number.len()..]))?;
    let bare = |text: &str| text.trim().parse::<f64>().ok().map(|number| number * unit);
    Some([bare(number).and(bare(x)).or_else(|| metres(x))?, bare(number).or_else(|| metres(y))?])
}

impl Lengths for f64 {
    type Written = Length;

    fn in_metres(written: Length) -> Self {
        written.0
    }
}

impl<T: Lengths> Lengths for Option<T> {
    type Written = Option<T::Written>;

    fn in_metres(written: Self::Written) -> Self {
        written.map(T::in_metres)
    }
}

impl<T: Lengths> Lengths for Vec<T> {
    type Written = Vec<T::Written>;

    fn in_metres(written: Self::Written) -> Self {
        written.into_iter().map(T::in_metres).collect()
    }
}

impl<const N: usize> Lengths for [f64; N]
where
    [Length; N]: for<'de> Deserialize<'de>,
{
    type Written = [Length; N];

    fn in_metres(written: Self::Written) -> Self {
        written.map(f64::in_metres)
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "a number of metres with no quotes, or a length with its unit, as in \"12 ft\" or \"2.5 cm\"";
        NumberOrText { expected, of_number: Self, of_text: |text| metres(text).map(Self) }.read(deserializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_read_by_its_unit_or_not_at_all() {
        let read = ["12 ft", "12FT", "5' 6\"", "5'-6\"", "-5 ft 6 in", "250 mm", ".5m", " 30 cm ", "2 yd", "8″"];
        let expected = [3.6576, 3.6576, 1.6764, 1.6764, -1.6764, 0.25, 0.5, 0.3, 1.8288, 0.2032];
        assert_eq!(read.map(metres), expected.map(Some));
        let refused = ["", "12", "ft", "1,5 m", "1.2.3 m", "5' 6", "2 m 3 in", "5 ft-", "1e3 m", "3 cubits", "--1 m"];
        assert_eq!(refused.map(metres), [None; 11]);
        assert_eq!(["20' 6 1/2\"", "3/4 in", "1 2 m", "1/0 m"].map(metres), [Some(6.2611), Some(0.01905), None, None]);
        let pairs = [("10", "-20ft"), ("1m", "5' 6\""), ("1", "5' 6\""), ("1", "2")].map(|(x, y)| pair_with_unit(x, y));
        assert_eq!(pairs, [Some([3.048, -6.096]), Some([1.0, 1.6764]), None, None]);
    }
}
