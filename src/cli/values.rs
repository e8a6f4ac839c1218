//! Parsers for the values of flags. Each refusal says what would be right.

use std::time::Duration;

use floorsight::{Cell, Length, Place, Units};

type Parsed<T> = Result<T, String>;

/// Over thirty years: a longer time is as good as none, and this one cannot overflow a clock.
const LONGEST_SECONDS: f64 = 1e9;

/// A finite number.
pub fn number(text: &str) -> Parsed<f64> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ if text.contains(',') => Err("write decimals with a point, as in 0.5".to_owned()),
        _ => Err("expected a finite number".to_owned()),
    }
}

/// A finite number above 0.
pub fn positive(text: &str) -> Parsed<f64> {
    Some(number(text)?).filter(|&number| number > 0.0).ok_or_else(|| "expected a number above 0".to_owned())
}

/// A number of metres, or a length with its unit.
pub fn length(text: &str) -> Parsed<f64> {
    text.parse().map(Length::metres).map_err(|error| error.to_string())
}

/// A [`length`] above 0.
pub fn positive_length(text: &str) -> Parsed<f64> {
    Some(length(text)?).filter(|&metres| metres > 0.0).ok_or_else(|| "expected a number above 0".to_owned())
}

/// `m` or `ft`.
pub fn units(text: &str) -> Parsed<Units> {
    let named = [Units::Metres, Units::Feet].into_iter().find(|units| units.symbol().eq_ignore_ascii_case(text.trim()));
    named.ok_or_else(|| "expected m or ft".to_owned())
}

/// How large a drawing is.
#[derive(Debug, Clone, Copy)]
pub enum Scale {
    /// In each pixel or unit.
    Metres(f64),
    /// The N of 1:N.
    Paper(f64),
}

/// A number of metres, or a ratio such as `1:100`.
pub fn scale(text: &str) -> Parsed<Scale> {
    match text.split_once(':') {
        Some((paper, world)) => Ok(Scale::Paper(positive(world)? / positive(paper)?)),
        None if text.contains('/') => {
            Err("write a scale on paper with a colon: 1:100, or 1:96 for 1/8\" = 1'".to_owned())
        }
        None => positive_length(text).map(Scale::Metres),
    }
}

/// An angle above 0 and at most 360.
pub fn degrees(text: &str) -> Parsed<f64> {
    Some(positive(text)?).filter(|&angle| angle <= 360.0).ok_or_else(|| "expected at most 360 degrees".to_owned())
}

/// A share from 0 to 100, with or without its `%`.
pub fn percent(text: &str) -> Parsed<f64> {
    let share = number(text.trim_end_matches('%'))?;
    (0.0..=100.0).contains(&share).then_some(share).ok_or_else(|| "expected a percentage from 0 to 100".to_owned())
}

/// A sum of money, 0 or more. A third decimal is more likely a thousand.
pub fn money(text: &str) -> Parsed<f64> {
    let has_cents = text.trim().split_once('.').is_none_or(|(_, decimals)| decimals.len() <= 2);
    let sum = number(text).ok().filter(|&sum| sum >= 0.0 && has_cents);
    sum.ok_or_else(|| {
        "expected a sum such as 2500 or 1299.90, with no currency and no mark between thousands".to_owned()
    })
}

/// A whole number, 0 or more.
pub fn count(text: &str) -> Parsed<usize> {
    text.trim().parse().map_err(|_| "expected a whole number, 0 or more".to_owned())
}

/// A time above 0.
pub fn seconds(text: &str) -> Parsed<Duration> {
    Ok(Duration::from_secs_f64(positive(text)?.min(LONGEST_SECONDS)))
}

/// A whole number, 1 or more.
pub fn positive_count(text: &str) -> Parsed<usize> {
    text.trim().parse().ok().filter(|&count| count > 0).ok_or_else(|| "expected a whole number, 1 or more".to_owned())
}

/// A whole number, 0 or more.
pub fn whole<Number: std::str::FromStr>(text: &str) -> Parsed<Number> {
    text.trim().parse().map_err(|_| "expected a whole number, from 0 to below 2^64".to_owned())
}

/// A seed for a run that was given none, short enough to type again.
pub fn new_seed() -> u64 {
    fastrand::u64(..1_000_000)
}

/// A number of bytes, such as `512MiB` or `1.5 GB`.
pub fn size(text: &str) -> Parsed<u64> {
    let refusal = || "expected a size with its unit, such as 512MiB or 4GiB".to_owned();
    let (amount, unit) = text.split_at(text.find(char::is_alphabetic).ok_or_else(refusal)?);
    let unit = unit.trim().to_ascii_lowercase();
    let power = "bkmgt".chars().position(|prefix| unit.starts_with(prefix)).ok_or_else(refusal)?;
    let base: f64 = match &unit[1..] {
        "" | "ib" => 1024.0,
        "b" => 1000.0,
        _ => return Err(refusal()),
    };
    Ok((positive(amount)? * base.powi(power as i32)) as u64)
}

/// `ROW,COL`, also in brackets as results print it.
pub fn cell(text: &str) -> Parsed<Cell> {
    let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let parsed = bare.split_once(',').and_then(|(row, col)| Some((row.trim().parse().ok()?, col.trim().parse().ok()?)));
    let (row, col) = parsed.ok_or("expected ROW,COL: two whole numbers counted from 0, such as 3,12")?;
    Ok(Cell::new(row, col))
}

/// `LEFT,BOTTOM,RIGHT,TOP`, also in brackets as a plan writes it.
pub fn rectangle(text: &str) -> Parsed<[f64; 4]> {
    let edges = text.trim().trim_matches(['[', ']']).split(',').map(length).collect::<Parsed<Vec<_>>>()?;
    edges.try_into().map_err(|_| "expected four numbers with decimal points, such as 0,2.5,30,18".to_owned())
}

/// `ROW,COL` or `X,Ym`.
pub fn point(text: &str) -> Parsed<Place> {
    match text.parse() {
        Ok(point @ Place::Point(_)) => Ok(point),
        _ => cell(text).map(Place::Cell).map_err(|error| error + "; or X,Ym, such as 3.5,2m"),
    }
}

/// `ROW,COL[,HEADING]` or `X,Ym[,HEADING]`.
pub fn camera(text: &str) -> Parsed<(Place, Option<f64>)> {
    match text.match_indices(',').nth(1) {
        Some((comma, _)) => Ok((point(&text[..comma])?, Some(number(&text[comma + 1..])?))),
        None => Ok((point(text)?, None)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_and_decimal_units() {
        for (text, bytes) in [("512MiB", 512 << 20), ("1.5 GB", 1_500_000_000), ("2g", 2 << 30), ("100B", 100)] {
            assert_eq!(size(text), Ok(bytes), "{text}");
        }
        for text in ["512", "", "MiB", "-1GiB", "0MiB", "1,5GiB", "4 gigs", "4기가"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn cells_read_as_they_are_printed() {
        assert_eq!(cell("(3, 12)"), Ok(Cell::new(3, 12)));
        assert_eq!(camera("3,12,-22.5"), Ok((Cell::new(3, 12).into(), Some(-22.5))));
        assert_eq!(camera("3.5,-2m,90"), Ok((Place::point(3.5, -2.0), Some(90.0))));
        for text in ["3", "3,", "3.5,1", "3,1,nan", "3,1,22,5", "99999999999,1"] {
            assert!(camera(text).is_err(), "{text}");
        }
    }
}
