//! The metres in a unit of the drawing: as given, else as the drawing says, unless its doors or its size say otherwise.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use super::groups::Uses;
use super::names::Use;
use super::sheet::{Mark, Sheet, bounds};
use super::swings::Swing;
use crate::formats::{Format, ReadOptions};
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

pub(super) struct Scale {
    pub(super) metres: f64,
    /// How it was found, if that is a guess.
    pub(super) warning: Option<String>,
}

/// The middle radius of the swings that are surest to be doors, if there are a few.
pub(super) fn door_radius(swings: &[Swing], uses: &Uses) -> Option<f64> {
    let sure = swings.iter().filter(|swing| swing.leaves.contains(&true) && (swing.sweep() - FRAC_PI_2).abs() < 0.4);
    let (named, others): (Vec<&Swing>, Vec<&Swing>) = sure.partition(|swing| uses.of[swing.group] != Use::Unknown);
    let mut radii: Vec<f64> =
        if named.is_empty() { others } else { named }.iter().map(|swing| swing.radius()).collect();
    radii.sort_by(f64::total_cmp);
    // Rounded corners of furniture can pass for small doors, so each counts by its size.
    let (half, mut sum) = (radii.iter().sum::<f64>() / 2.0, 0.0);
    let middle = radii.iter().position(|radius| {
        sum += radius;
        sum >= half
    });
    middle.filter(|_| radii.len() >= 3).map(|at| radii[at])
}

pub(super) fn choose(sheet: &Sheet, uses: &Uses, door: Option<f64>, format: Format, options: &ReadOptions) -> Scale {
    let walls = if uses.has(sheet, Use::Wall) { [Use::Wall] } else { [Use::Unknown] };
    let extent = bounds(uses.marks(sheet, &walls).flat_map(Mark::points)).unwrap_or(sheet.frame);
    let (side, length) = (
        extent.size().max_side(),
        uses.marks(sheet, &walls).flat_map(Mark::segments).map(|line| line.length()).sum::<f64>(),
    );
    let is_crowded =
        |metres: f64| format == Format::Dxf && side * metres < 15.0 && length / extent.area() / metres > DENSEST;
    let is_likely = |&metres: &f64| match door {
        Some(radius) => DOORS.contains(&(radius * metres)),
        None => BUILDINGS.contains(&(side * metres)) && !is_crowded(metres),
    };
    let width = |metres: f64| format!("the whole drawing is {} m wide", rounded(sheet.frame.width() * metres));
    let guessed = |metres, how: String| {
        let ratio = if format == Format::Pdf { Hint::Scale.set("1:N") + " or " } else { String::new() };
        let options = ratio + &Hint::Width.named();
        Scale { metres, warning: Some(format!("{how}, and {}; if it is not, give {options}", width(metres))) }
    };
    let paper = sheet.unit.filter(|_| format != Format::Dxf);
    let given = options
        .metres_per_pixel(sheet.frame.width())
        .or(options.paper_scale.zip(paper).map(|(ratio, unit)| ratio * unit));
    if let Some(metres) = given {
        let doubt = format!(
            "at this scale {}, which is unlikely for its walls and doors; check {} or {}",
            width(metres),
            Hint::Scale.named(),
            Hint::Width.named()
        );
        return Scale { metres, warning: (!is_likely(&metres)).then_some(doubt) };
    }
    if let Some(unit) = paper {
        let mut stated = sheet.labels.iter().filter_map(|label| stated_ratio(&label.text));
        return match (stated.find(|ratio| is_likely(&(ratio * unit))), door) {
            (Some(ratio), _) => guessed(
                ratio * unit,
                format!("no scale was given, so it is the 1:{} that the sheet states", rounded(ratio)),
            ),
            (None, Some(radius)) => {
                guessed(DOOR / radius, format!("no scale was given, so doors are taken as {DOOR} m wide"))
            }
            _ if format == Format::Pdf => {
                guessed(USUAL_RATIO * unit, format!("no scale was given, so it is taken as 1:{USUAL_RATIO}"))
            }
            _ => guessed(BUILDING / side, format!("no scale was given, so the building is taken as {BUILDING} m long")),
        };
    }
    // What looks like doors in a layer of all sorts cannot overrule a likely size.
    let is_sure = uses.has(sheet, Use::Door) || uses.has(sheet, Use::Opening);
    let is_sound =
        |metres: &f64| is_likely(metres) || !is_sure && BUILDINGS.contains(&(side * metres)) && !is_crowded(*metres);
    if let Some(metres) = sheet.unit.filter(is_sound) {
        return Scale { metres, warning: None };
    }
    let misfit = |metres: f64| door.map_or(side * metres / BUILDING, |radius| radius * metres / DOOR).ln().abs();
    let (name, metres) = UNITS.into_iter().min_by(|a, b| misfit(a.1).total_cmp(&misfit(b.1))).unwrap_or(UNITS[0]);
    let cause = match sheet.unit {
        Some(unit) => {
            format!("in its declared units the building is {} m long, which is unlikely", rounded(side * unit))
        }
        None => "the DXF declares no units".to_owned(),
    };
    guessed(
        metres,
        format!("{cause}, so by {} they are taken as {name}", if door.is_some() { "its doors" } else { "its size" }),
    )
}

/// To three digits.
pub(super) fn rounded(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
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
