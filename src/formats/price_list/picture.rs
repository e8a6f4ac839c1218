//! The size of a camera's picture and of its sensor, from the ways in which vendors name them.

use super::{number, pattern};

/// The pixels across that go with a number of megapixels. Where vendors differ, it is the narrowest that is common.
const MEGAPIXELS: [(f64, f64); 10] = [
    (1.0, 1280.0),
    (1.3, 1280.0),
    (2.0, 1920.0),
    (2.1, 1920.0),
    (3.0, 2048.0),
    (4.0, 2560.0),
    (5.0, 2592.0),
    (6.0, 3072.0),
    (8.0, 3840.0),
    (8.3, 3840.0),
];
/// The lines of a format, and the pixels across it.
const FORMATS: [(f64, f64); 9] = [
    (720.0, 1280.0),
    (960.0, 1280.0),
    (1080.0, 1920.0),
    (1296.0, 2304.0),
    (1440.0, 2560.0),
    (1520.0, 2688.0),
    (1536.0, 2048.0),
    (1944.0, 2592.0),
    (2160.0, 3840.0),
];
/// The height of the flattest common picture, over its width.
pub(super) const WIDESCREEN: f64 = 9.0 / 16.0;

/// What a cell says about one picture.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Picture {
    pub(super) across: f64,
    /// Its height over its width.
    pub(super) shape: Option<f64>,
    /// It is known only by a name, such as 4MP or 4K.
    pub(super) is_nominal: bool,
    /// The 4 of "4 x 5MP".
    pub(super) sensors: Option<u32>,
}

fn looked_up(table: &[(f64, f64)], key: f64) -> Option<f64> {
    table.iter().find(|row| row.0 == key).map(|row| row.1)
}

fn of_megapixels(count: f64) -> f64 {
    looked_up(&MEGAPIXELS, count).unwrap_or(((count * 1e6 * 4.0 / 3.0).sqrt() + 1e-6).floor())
}

fn whole(digits: &str) -> Option<f64> {
    number::readings(digits).into_iter().flatten().reduce(f64::max)
}

/// The 4 of `4 x 5MP` or of `4 x 1/2.8"`.
pub(super) fn sensors(text: &str) -> Option<u32> {
    let found =
        pattern!(r"(?:^|[^\d.,/])([2-8]) ?x ?(?:[\d.,]+ ?(?:mp|mega|k\b|p\b)|\(?\d{3,4} ?x|1/)|mp ?x ?([2-8])\b")
            .captures(text)?;
    found.get(1).or(found.get(2))?.as_str().parse().ok()
}

impl Picture {
    /// The largest picture that `text` names.
    pub(super) fn named(text: &str) -> Option<Self> {
        let size = pattern!(
            r"(\d{1,2}[.,]\d{3}|\d{3,5}) ?(?:\(?[hw]\)?|px)? ?(?:x|by) ?(\d[.,]\d{3}|\d{3,5})( ?(?:x ?[\d.]+ ?)?[mc]m)?"
        );
        let sizes = size.captures_iter(text).filter(|found| found.get(3).is_none());
        let sizes =
            sizes.filter_map(|found| whole(&found[1]).zip(whole(&found[2]))).filter(|size| size.0.min(size.1) >= 100.0);
        let sensors = sensors(text);
        if let Some((across, down)) = sizes.max_by(|one, other| one.0.total_cmp(&other.0)) {
            return Some(Self { across, shape: Some(down / across), is_nominal: false, sensors });
        }
        let name = pattern!(
            r"(\d+(?:[.,]\d+)?)[ -]?(mpx?\b|mpix|mega|메가|만|p\d*\b|k\b)|\b(full[ -]?hd|fhd|qhd|uhd|ultra[ -]?hd)\b"
        );
        let widths = name.captures_iter(text).filter_map(|found| {
            let Some(digits) = found.get(1) else {
                return Some(
                    [("f", 1920.0), ("q", 2560.0), ("u", 3840.0)].iter().find(|it| found[3].starts_with(it.0))?.1,
                );
            };
            let count = number::value(digits.as_str(), Some('.')).ok().filter(|&count| count > 0.0)?;
            match &found[2] {
                "k" => looked_up(&[(2.0, 2304.0), (3.0, 2880.0), (4.0, 3840.0), (5.0, 5120.0), (8.0, 7680.0)], count),
                "만" => Some(of_megapixels(count / 100.0)),
                unit if unit.starts_with('p') => looked_up(&FORMATS, count),
                _ => Some(of_megapixels(count)),
            }
        });
        // "4 x 5MP (20MP)" names the whole too.
        let across = widths.reduce(if sensors.is_some() { f64::min } else { f64::max })?;
        Some(Self { sensors, ..Self::nominal(across) })
    }

    /// What a number alone means under a heading with this `stem`. `pixels` is the plan's key, and means just that.
    pub(super) fn bare(text: &str, stem: &str) -> Option<Self> {
        let (digits, _) = number::split(text).filter(|(_, unit)| ["", "px", "pixel", "pixels"].contains(&&**unit))?;
        let count = whole(&digits)?;
        let plain = Self { across: count, shape: None, is_nominal: false, sensors: None };
        match count {
            _ if stem.contains("pixels") && count > 64.0 && count < 1e5 && !stem.contains("mega") => Some(plain),
            0.1..=64.0 => Some(Self::nominal(of_megapixels(count))),
            1e5.. => Some(Self::nominal(of_megapixels((count / 1e5).round() / 10.0))),
            160.0..2e4 if !stem.contains("화소") => Some(looked_up(&FORMATS, count).map_or(plain, Self::nominal)),
            _ => None,
        }
    }

    fn nominal(across: f64) -> Self {
        Self { across, shape: Some(WIDESCREEN), is_nominal: true, sensors: None }
    }
}

/// The millimetres across a sensor whose picture has this `shape`, from its optical format such as `1/2.8"`, or, if
/// the cell `is_meant` for it, from its size such as `5.4 x 3 mm`.
pub(super) fn sensor_width(text: &str, shape: f64, is_meant: bool) -> Option<f64> {
    let value = |digits: &str| number::value(digits, Some('.')).ok();
    let size = pattern!(r"(\d{1,2}[.,]\d+) ?(?:mm)? ?(?:\(h\))? ?x ?\d{1,2}(?:[.,]\d+)? ?(?:mm|$)").captures(text);
    if let Some(size) = size.filter(|_| is_meant) {
        return value(&size[1]).filter(|&width| width > 1.0);
    }
    let format = pattern!(
        r#"(?:^|[^\d.,/])([124])(?: ?/ ?(\d(?:[.,]\d+)?))? ?(["”″]|''|′′|-?inch|in\b|zoll|인치|형|type|cmos|$)"#
    );
    let is_format = |found: &regex_lite::Captures| {
        found.get(2).is_some() && !found[3].is_empty() || is_meant && (found.get(2).is_some() || !found[3].is_empty())
    };
    let found = format.captures_iter(text).find(is_format)?;
    let inches = value(&found[1])? / found.get(2).map_or(Some(1.0), |under| value(under.as_str()))?;
    // The inch of an optical format is 16 mm of diagonal, and 18 mm for the small ones.
    let diagonal = inches * if inches < 0.5 { 18.0 } else { 16.0 };
    (0.1..1.5).contains(&inches).then(|| diagonal / shape.hypot(1.0))
}
