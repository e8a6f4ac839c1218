//! The figures in a cell of a datasheet, each with the words around it: `H: 108°(wide)~30°(tele), V: 56°~17°`.
//!
//! Every text here is [folded](super::folded).

use super::{number, pattern};

/// A number, or a range from its lesser end to its greater.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Span(pub(super) f64, pub(super) f64);

impl Span {
    pub(super) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::joining([change(self.0), change(self.1)])
    }

    pub(super) fn joining([one, other]: [f64; 2]) -> Self {
        Self(one.min(other), one.max(other))
    }

    fn with(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

#[derive(Debug, Clone, Copy)]
struct Figure<'a> {
    span: Span,
    /// The text since the figure before it, and up to the next.
    before: &'a str,
    after: &'a str,
    unit: &'a str,
}

fn unit_at(text: &str) -> &str {
    let text = text.trim_start();
    let letters = text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len());
    match &text[..letters] {
        "" if text.starts_with('°') => "°",
        "" if text.starts_with(['\'', '′', '’']) => "ft",
        "" if text.starts_with('"') => "in",
        "deg" | "degree" | "degrees" | "grad" | "도" => "°",
        "metre" | "metres" | "meter" | "meters" | "미터" => "m",
        "feet" | "foot" => "ft",
        "inch" | "inches" => "in",
        "watt" | "watts" => "w",
        "kbit" | "kb" => "kbps",
        "mbit" | "mb" => "mbps",
        word => word,
    }
}

/// The figures of `text`, without apertures and tolerances. `None` if a number cannot be read, or is negative.
fn figures(text: &str, mark: Option<char>) -> Option<Vec<Figure<'_>>> {
    let joiner =
        pattern!(r"^\s*(°|deg|mm|m|ft|w)?\s*(\(?(wide|tele|[wthv])\)?)?\s*(-|~|to|bis|\.\.\.?)\s*((wide|tele):?\s*)?$");
    let numbers = Vec::from_iter(pattern!(r"\d+([.,]\d+)*").find_iter(text));
    let mut found: Vec<Figure> = Vec::new();
    for (at, digits) in numbers.iter().enumerate() {
        let before = &text[at.checked_sub(1).map_or(0, |last| numbers[last].end())..digits.start()];
        let after = &text[digits.end()..numbers.get(at + 1).map_or(text.len(), |next| next.start())];
        let value = number::value(digits.as_str(), mark).ok().filter(|_| before != "-" || at > 0)?;
        let (span, unit) = (Span(value, value), unit_at(after));
        match found.last_mut() {
            Some(last) if joiner.is_match(before) => {
                let unit = if unit.is_empty() { last.unit } else { unit };
                *last = Figure { span: last.span.with(span), after, unit, ..*last };
            }
            _ => found.push(Figure { span, before, after, unit }),
        }
    }
    found.retain(|figure| !pattern!(r"(\bf/?|±|\+/-|\bip|\bik)\s*$").is_match(figure.before));
    Some(found)
}

/// The amounts in `text`, by the first of `units` that it has, each with its factor. A number that stands alone is in
/// the unit of its `heading`, or else in the first. `None` if the text has numbers, but no such amount.
pub(super) fn amounts(text: &str, heading: &str, units: &[(&str, f64)], mark: Option<char>) -> Option<Vec<Span>> {
    let found = figures(text, mark)?;
    let scaled = |unit: &str, factor: f64| {
        let own = found.iter().filter(|figure| figure.unit == unit);
        Some(Vec::from_iter(own.map(|figure| figure.span.map(|value| value * factor)))).filter(|own| !own.is_empty())
    };
    let is_bare = pattern!(r"^(up to|max\.?|bis( zu)?|ca\.?|approx\.?|최대|[<≤~])?[\d\s.,~/()+-]*$").is_match(text);
    let by_heading = || {
        let words = Vec::from_iter(heading.split(|letter: char| !letter.is_alphabetic()).map(unit_at));
        units.iter().find(|unit| words.contains(&unit.0)).unwrap_or(&units[0]).1
    };
    let marked = units.iter().find_map(|&(unit, factor)| scaled(unit, factor));
    marked.or_else(|| scaled("", by_heading()).filter(|_| is_bare)).or(found.is_empty().then(Vec::new))
}

/// Each focal length or zoom that `text` offers, in millimetres. Those without a unit count only if `is_meant`.
pub(super) fn focal_lengths(text: &str, is_meant: bool) -> Vec<Span> {
    let found = figures(text, Some('.')).unwrap_or_default();
    let mut lengths = Vec::new();
    // In "2.8/4/6 mm" the last unit is that of all.
    let mut is_length = is_meant && found.iter().all(|figure| figure.unit != "mm");
    for figure in found.iter().rev() {
        let is_listed = pattern!(r"^\s*([/,;|]|or|oder)?\s*$").is_match(figure.after);
        is_length = figure.unit == "mm" || is_length && is_listed;
        lengths.extend(is_length.then_some(figure.span));
    }
    lengths.reverse();
    lengths
}

/// The horizontal and the vertical angles in a cell, one of each for each lens that it offers.
pub(super) type Angles = [Vec<Span>; 2];

fn axes(text: &str) -> impl Iterator<Item = usize> {
    let axis = pattern!(
        r"\b(?:(h|hor|horiz|h[fa]ov)|(v|ver|vert|v[fa]ov)|(d|diag|d[fa]ov))\b|(horizontal|수평)|(verti[ck]al|수직)|(diagonal|대각)"
    );
    axis.captures_iter(text).filter_map(|found| Some(found.iter().skip(1).position(|group| group.is_some())? % 3))
}

/// The angles in `text`. One that is not marked lies along the axis of its `heading`, or is horizontal.
pub(super) fn angles(text: &str, heading: &str) -> Option<Angles> {
    let mut found = figures(text, Some('.'))?;
    let has_degrees = found.iter().any(|figure| figure.unit == "°");
    let is_angle = |figure: &Figure| {
        let is_bare =
            ["", "x", "h", "v", "d", "horizontal", "vertical", "diagonal", "wide", "tele"].contains(&figure.unit);
        figure.unit == "°" || is_bare && (!has_degrees || figure.after.trim() == "x")
    };
    found.retain(is_angle);
    let is_marked_before = found.first().is_some_and(|first| axes(first.before).next().is_some());
    let mut order = Vec::from_iter(axes(&pattern!("([hvd])x").replace_all(heading, "$1 ")));
    if order.len() < 2 && found.len() > 1 && found[0].after.trim_start_matches(['°', ' ']).starts_with('x') {
        order = vec![0, 1, 2];
    }
    let (mut along, mut last) = ([Vec::new(), Vec::new(), Vec::new()], None);
    for (at, figure) in found.iter().enumerate() {
        let marked = if is_marked_before { axes(figure.before).last().or(last) } else { axes(figure.after).next() };
        last = marked.or(order.get(at % order.len().max(1)).copied());
        along[last.unwrap_or(0)].push(figure.span);
    }
    let [across, down, _] = along.map(|spans| match spans[..] {
        [wide, narrow] if pattern!("wide|광각").is_match(text) && pattern!("tele|zoom|망원").is_match(text) => {
            vec![wide.with(narrow)]
        }
        _ => spans,
    });
    Some([across, down])
}
