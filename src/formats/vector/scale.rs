//! The metres in a unit of the drawing: as given, else as the drawing says, unless its doors or its size say otherwise.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::Near;
use kurbo::Line;

use super::groups::Uses;
use super::linework::{Linework, Mark, bounds};
use super::names::Use;
use super::swings::Swing;
use crate::formats::scale::rounded;
use crate::formats::{Format, ReadOptions, Scale};
use crate::message::Hint;

/// In metres: the usual width of a door's leaf, and the widths that raise no doubt.
const DOOR: f64 = 0.85;
const DOORS: Range<f64> = 0.55..1.5;

/// In metres: a usual length of a building, and the lengths that raise no doubt.
const BUILDING: f64 = 30.0;
const BUILDINGS: Range<f64> = 3.0..1500.0;

/// More metres of wall than this on a square metre leave no room for rooms.
const DENSEST: f64 = 5.0;

const UNITS: [(&str, f64); 6] = [
    ("millimetres", 0.001),
    ("centimetres", 0.01),
    ("inches", 0.0254),
    ("feet", 0.3048),
    ("metres", 1.0),
    ("tens of metres", 10.0),
];

/// The scale of a PDF that gives no clue.
const USUAL_RATIO: f64 = 100.0;

/// In metres: how thick most walls may be, without doubt about a metric unit. Centimetres that are called inches make
/// walls only a few times too thick, so less is allowed in inches and feet.
const WALLS: Range<f64> = 0.02..1.5;
const IMPERIAL_WALLS: Range<f64> = 0.04..0.48;

/// In metres: walls this thick speak for a unit.
const USUAL_WALLS: Range<f64> = 0.08..0.42;

/// No more lines are measured for the thickness of the walls.
const MOST_FACES: usize = 5000;

pub(super) struct Choice {
    pub(super) metres: f64,
    pub(super) scale: Scale,
    /// How it was found, if that may be wrong.
    pub(super) warning: Option<String>,
}

/// The middle radius of the swings that are surest to be doors, if there are a few.
pub(super) fn door_radius(swings: &[Swing], uses: &Uses) -> Option<f64> {
    let sure = swings.iter().filter(|swing| swing.leaves.contains(&true) && (swing.sweep() - FRAC_PI_2).abs() < 0.4);
    let (named, others): (Vec<&Swing>, Vec<&Swing>) = sure.partition(|swing| uses.of[swing.group] != Use::Unknown);
    let doors = if named.is_empty() { others } else { named };
    // Rounded corners of furniture can pass for small doors, so each counts by its size.
    weighted_median(doors.iter().map(|swing| (swing.radius(), swing.radius())).collect()).filter(|_| doors.len() >= 3)
}

/// What a drawing shows of its own size, in its units.
struct Clues {
    door: Option<f64>,
    /// The longer side of the building.
    side: f64,
    /// The length of wall on a unit of area, if it counts.
    density: f64,
    thickness: Option<f64>,
}

impl Clues {
    fn of(linework: &Linework, uses: &Uses, door: Option<f64>, format: Format) -> Self {
        let is_named = uses.has(linework, Use::Wall);
        let walls = if is_named { [Use::Wall] } else { [Use::Unknown] };
        let extent = bounds(uses.marks(linework, &walls).flat_map(Mark::points)).unwrap_or(linework.frame);
        let lines = Vec::from_iter(uses.marks(linework, &walls).flat_map(Mark::segments));
        let (side, length) = (extent.size().max_side(), lines.iter().map(|line| line.length()).sum::<f64>());
        let density = if format.is_cad() { length / extent.area() } else { 0.0 };
        Self { door, side, density, thickness: (is_named && door.is_none()).then(|| thickness(lines, side)).flatten() }
    }

    fn has_likely_size(&self, metres: f64) -> bool {
        BUILDINGS.contains(&(self.side * metres)) && !(self.side * metres < 15.0 && self.density / metres > DENSEST)
    }

    fn is_likely(&self, metres: f64) -> bool {
        self.door.map_or_else(|| self.has_likely_size(metres), |radius| DOORS.contains(&(radius * metres)))
    }

    fn has_usual_walls(&self, metres: f64) -> bool {
        self.thickness.is_some_and(|own| USUAL_WALLS.contains(&(own * metres))) && self.has_likely_size(metres)
    }
}

/// The middle distance between the two faces of the walls, if most of `lines` are such faces.
fn thickness(mut lines: Vec<Line>, side: f64) -> Option<f64> {
    lines.retain(|line| line.length() > side / 100.0);
    let near = Near::new(lines, side / 50.0);
    let gap = |&line: &Line| {
        let facings = near.beside(line, side * 1e-5..line.length().min(side / 3.0) / 5.0);
        facings.iter().map(|facing| facing.offset.abs()).fold(f64::INFINITY, f64::min)
    };
    let mut gaps = Vec::from_iter(near.lines.iter().take(MOST_FACES).map(|line| (gap(line), line.length())));
    let whole: f64 = gaps.iter().map(|gap| gap.1).sum();
    gaps.retain(|gap| gap.0.is_finite());
    let is_faced = gaps.iter().map(|gap| gap.1).sum::<f64>() > 0.7 * whole;
    weighted_median(gaps).filter(|_| is_faced)
}

/// The middle one of some values, each with its weight.
pub(super) fn weighted_median(mut values: Vec<(f64, f64)>) -> Option<f64> {
    values.sort_on(|value| value.0);
    let (half, mut sum) = (values.iter().map(|value| value.1).sum::<f64>() / 2.0, 0.0);
    let middle = values.iter().find(|value| {
        sum += value.1;
        sum >= half
    });
    middle.map(|value| value.0)
}

/// A scale, and how it came about.
struct Finding {
    metres: f64,
    /// A clause, as in "it is the 1:100 that the sheet states".
    how: String,
    is_supported: bool,
    needs_check: bool,
}

impl Finding {
    fn inferred(metres: f64, how: String, is_supported: bool) -> Self {
        Self { metres, how, is_supported, needs_check: true }
    }

    fn stated(metres: f64, how: String) -> Self {
        Self { metres, how, is_supported: true, needs_check: false }
    }
}

pub(super) fn choose(
    linework: &Linework,
    uses: &Uses,
    door: Option<f64>,
    format: Format,
    options: &ReadOptions,
) -> Choice {
    let (clues, paper) = (Clues::of(linework, uses, door, format), linework.unit.filter(|_| !format.is_cad()));
    let by_length =
        options.metres_per_pixel(linework.frame.width()).map(|it| (it, format!("a unit is {} m", rounded(it))));
    let by_ratio =
        options.paper_scale.zip(paper).map(|(ratio, unit)| (ratio * unit, format!("the scale is 1:{ratio}")));
    let given = by_length.or(by_ratio).map(|(metres, how)| Finding::stated(metres, how + ", as was given"));
    let is_doubted = given.as_ref().is_some_and(|given| !clues.is_likely(given.metres));
    let Finding { metres, how, is_supported, needs_check } = given.unwrap_or_else(|| match paper {
        Some(unit) => of_page(linework, &clues, unit, format),
        None => of_model(linework, &clues, uses.has(linework, Use::Door) || uses.has(linework, Use::Opening), format),
    });
    let width = format!("the whole drawing is {} m wide", rounded(linework.frame.width() * metres));
    let ratio = if format.is_cad() { Hint::Scale.named() } else { Hint::Scale.set("1:N") };
    let options = format!("{ratio} or {}", Hint::Width.named());
    let doubt = format!("at this scale {width}, which is unlikely for its walls and doors; check {options}");
    let warning = needs_check.then(|| format!("{how}, and {width}; if it is not, give {options}"));
    let guess = if is_supported { "" } else { ", but nothing supports that" };
    let sentence = format!("{}{}, and {width}{guess}.", how[..1].to_uppercase(), &how[1..]);
    Choice { metres, scale: Scale::new(&sentence, is_supported), warning: warning.or(is_doubted.then_some(doubt)) }
}

/// The scale of a page, on which a unit is `unit` metres of paper.
fn of_page(linework: &Linework, clues: &Clues, unit: f64, format: Format) -> Finding {
    let found = |metres, how: String, is_supported| {
        Finding::inferred(metres, format!("no scale was given, so {how}"), is_supported)
    };
    // A sheet that names its paper may have been printed on another.
    let paper = linework.labels.iter().find_map(|label| stated_paper(&label.text));
    let shrunk = paper.map(|long| long / (linework.frame.size().max_side() * unit)).filter(|it| (it - 1.0).abs() > 0.1);
    let measured = linework.measure.map(|metres| (metres / unit, "the file records"));
    let source =
        if shrunk.is_some() { "the sheet states, once it is printed on this paper" } else { "the sheet states" };
    let stated =
        linework.labels.iter().filter_map(|label| Some((stated_ratio(&label.text)? * shrunk.unwrap_or(1.0), source)));
    let likely = Vec::from_iter(measured.into_iter().chain(stated).filter(|(ratio, _)| clues.is_likely(ratio * unit)));
    match (likely.first(), clues.door) {
        (Some(&(ratio, source)), _) => {
            // Of several scales on one sheet, only the doors could tell which is the plan's.
            let is_sure = clues.door.is_some() || measured.is_some() || likely.iter().all(|other| other.0 == ratio);
            found(ratio * unit, format!("it is the 1:{} that {source}", rounded(ratio)), is_sure)
        }
        (None, Some(radius)) => found(DOOR / radius, format!("doors are taken as {DOOR} m wide"), true),
        _ if format == Format::Pdf => found(USUAL_RATIO * unit, format!("it is taken as 1:{USUAL_RATIO}"), false),
        _ => found(BUILDING / clues.side, format!("the building is taken as {BUILDING} m long"), false),
    }
}

/// The scale of a DXF, which `names_doors` if it has a layer or a block for them.
fn of_model(linework: &Linework, clues: &Clues, names_doors: bool, format: Format) -> Finding {
    let named = |metres: f64| UNITS.into_iter().find(|unit| unit.1 == metres).map(|unit| unit.0);
    let cause = match linework.unit {
        // What looks like doors in a layer of all sorts cannot overrule a likely size.
        Some(unit) if clues.is_likely(unit) || !names_doors && clues.has_likely_size(unit) => {
            let units = named(unit).map_or_else(|| format!("{} m", rounded(unit)), str::to_owned);
            let walls = if matches!(named(unit), Some("inches" | "feet")) { IMPERIAL_WALLS } else { WALLS };
            let how = format!("the units are {units}, as the {} declares", format.capitals());
            return match clues.thickness.map(|own| own * unit).filter(|own| !walls.contains(own)) {
                Some(own) => {
                    Finding::inferred(unit, format!("{how}, which makes walls {} m thick", rounded(own)), false)
                }
                None => Finding::stated(unit, how),
            };
        }
        Some(unit) => {
            format!("in its declared units the building is {} m long, which is unlikely", rounded(clues.side * unit))
        }
        None => format!("the {} declares no units", format.capitals()),
    };
    let by_walls = Vec::from_iter(UNITS.into_iter().filter(|unit| clues.has_usual_walls(unit.1)));
    let misfit = |metres: f64| clues.door.map_or(clues.side / BUILDING, |radius| radius / DOOR).ln() + metres.ln();
    let units = if by_walls.is_empty() { &UNITS[..] } else { &by_walls };
    let (name, metres) =
        *units.iter().min_by(|a, b| misfit(a.1).abs().total_cmp(&misfit(b.1).abs())).unwrap_or(&UNITS[0]);
    let (clue, is_supported) = match clues.door {
        Some(_) => ("doors", clues.is_likely(metres)),
        None if by_walls.len() == 1 => ("walls", linework.unit.is_none()),
        None => ("size", false),
    };
    Finding::inferred(metres, format!("{cause}, so by its {clue} they are taken as {name}"), is_supported)
}

/// The long side in metres of the paper that a scale is stated for, as in "1:100 @ A1".
fn stated_paper(text: &str) -> Option<f64> {
    let sizes = [("A0", 1.189), ("A1", 0.841), ("A2", 0.594), ("A3", 0.42), ("A4", 0.297)];
    let mut words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|_| stated_ratio(text).is_some());
    words
        .rfind(|word| sizes.iter().any(|size| size.0 == *word))
        .and_then(|word| Some(sizes.iter().find(|size| size.0 == word)?.1))
}

/// The N of `1:N`, or of a scale such as `1/8" = 1'-0"`, in a piece of text.
fn stated_ratio(text: &str) -> Option<f64> {
    let text: String = text.chars().filter(|letter| !letter.is_whitespace()).collect();
    fn last_number(text: &str) -> &str {
        &text[text.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '/').len()..]
    }
    let first_number = |text: &str| text.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<f64>().ok();
    if let Some((paper, world)) = text.split_once("\"=") {
        let (above, below) = last_number(paper).split_once('/').unwrap_or((last_number(paper), "1"));
        return Some(12.0 * first_number(world)? * first_number(below)? / first_number(above)?)
            .filter(|_| world.contains('\''));
    }
    let (paper, world) = text.rsplit_once(':')?;
    first_number(world).filter(|&ratio| last_number(paper) == "1" && ratio >= 20.0 && ratio % 5.0 == 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn metric_and_imperial_scales_are_read_from_text() {
        let texts = ["Scale: 1 : 50 @ A3", "1/8\" = 1'-0\"", "SCALE 1\"=20'", "11:50", "ramp 1:12", "3/16\" = 1'"];
        assert_eq!(texts.map(stated_ratio), [Some(50.0), Some(96.0), Some(240.0), None, None, Some(64.0)]);
    }
}
