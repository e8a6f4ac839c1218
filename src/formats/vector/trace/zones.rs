//! Names the rooms: by the closed lines on a layer of rooms, and by the labels that lie in them.

use std::collections::BTreeMap;

use kurbo::{BezPath, Line, PathEl, Point, Rect, Shape as _};
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::field::Field;
use crate::formats::near::Near;
use crate::formats::vector::groups::Uses;
use crate::formats::vector::label::Label;
use crate::formats::vector::names::{Use, is_accent, is_washroom, mentions_room};
use crate::formats::vector::sheet::{Mark, Sheet, is_closed};

/// In square metres: a smaller outline is a piece of furniture.
const SMALLEST: f64 = 1.5;

/// The most zones, and the most labels that are matched with them.
const MOST_ZONES: usize = 2000;
const MOST_LABELS: usize = 10_000;

/// A line with more corners is no room.
const MOST_CORNERS: usize = 2000;

/// The most labels of one open space that make up its name.
const MOST_NAMES: usize = 4;

const AREA_UNITS: [&str; 6] = ["m²", "m2", "㎡", "qm", "sqm", "sf"];

pub(super) enum Extent {
    Area(Vec<Point>),
    Room(Point),
}

/// A label that could name a room.
pub(super) struct Name {
    text: String,
    pub(super) at: Point,
    /// Whether its words or its layer speak of a room.
    is_sure: bool,
    height: f64,
}

/// The labels that read as names, each with the lines that are set under it.
pub(super) fn names(sheet: &Sheet, uses: &Uses) -> Vec<Name> {
    let is_words = |text: &str| {
        !text.is_empty()
            && text.nfc().all(|letter| letter.is_alphanumeric() || " .-/&'’#()+_".contains(letter) || is_accent(letter))
            || is_washroom(text) && text.split_whitespace().count() <= 3
    };
    let follows = |above: &Label, below: &Label| {
        let step = below.offset(above.at);
        let is_next_line =
            (0.5..2.4).contains(&(step.y.abs() / above.height)) && step.x.abs() < above.width.midpoint(below.width);
        is_next_line && above.group == below.group && is_words(above.text.trim()) && is_words(below.text.trim())
    };
    let groups: Vec<bool> =
        sheet.groups.iter().map(|group| group.names.iter().any(|name| mentions_room(name))).collect();
    // More words, or a room's number, but not its size.
    let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
    let is_short = |text: &str| text.trim().len() <= 5 && text.trim().chars().all(char::is_alphanumeric);
    let is_more = |line: &&Label| is_short(&line.text) || !has_digit(&line.text);
    // A number in a box under the name is often written apart from it.
    let numbers: Vec<&Label> =
        sheet.labels.iter().filter(|label| is_short(&label.text) && has_digit(&label.text)).collect();
    let near = Near::new(numbers.iter().map(|label| Line::new(label.at, label.at)).collect(), 1.0);
    let number_under = |line: &Label| {
        let mut found = near
            .within(line.at - line.way.turn_90() * 2.0 * line.height, line.height.min(2.0) + line.width.min(4.0) / 2.0)
            .map(|id| numbers[id]);
        found
            .find(|number| {
                (number.height / line.height - 1.0).abs() < 0.2
                    && (-3.3..-0.8).contains(&(line.offset(number.at).y / line.height))
            })
            .map(|number| number.text.trim())
    };
    let name = |lines: &[Label]| {
        let mut words: Vec<&str> = lines[..1]
            .iter()
            .chain(lines[1..].iter().take(2).take_while(is_more))
            .flat_map(|line| line.text.split_whitespace())
            .collect();
        if let [_, .., size, unit] = words[..]
            && has_digit(size)
            && AREA_UNITS.contains(&unit.to_lowercase().as_str())
        {
            words.truncate(words.len() - 2);
        }
        let (mut text, first) = (words.join(" ").nfc().collect::<String>(), &lines[0]);
        let letters = text.chars().filter(|letter| letter.is_alphabetic()).count();
        let is_name =
            lines.len() <= 4 && words.len() <= 4 && text.chars().count() <= 60 && is_words(&text) && letters >= 2;
        let is_sure = is_name && (mentions_room(&text) || groups[first.group]);
        let is_plain =
            letters >= 4 && words.len() <= 2 && text.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
        let is_possible = is_name && is_plain && (uses.of[first.group] != Use::Nothing || words.len() == 1);
        if is_sure && !has_digit(&text) {
            text.extend(number_under(&lines[lines.len() - 1]).into_iter().flat_map(|number| [" ", number]));
        }
        (is_sure || is_possible).then_some(Name { text, at: first.at, is_sure, height: first.height })
    };
    sheet.labels.chunk_by(follows).filter_map(name).take(MOST_LABELS).collect()
}

/// The name of a space that holds `names`: those that are sure, or else the largest.
fn title(mut names: Vec<&Name>) -> Option<String> {
    names.sort_by(|a, b| b.is_sure.cmp(&a.is_sure).then(b.height.total_cmp(&a.height)));
    let mut texts = vec![names.first()?.text.as_str()];
    for name in names.iter().filter(|name| name.is_sure && name.height > 0.8 * names[0].height) {
        if !texts.contains(&name.text.as_str()) && texts.len() < MOST_NAMES {
            texts.push(&name.text);
        }
    }
    Some(texts.join(" / "))
}

/// The closed lines of rooms that lie at `site`, from the largest down.
pub(super) fn outlines<'a>(sheet: &'a Sheet, uses: &'a Uses, site: Rect) -> Vec<&'a Mark> {
    // A pen that `--legend` calls floor is only meant to block nothing.
    let marks = uses.marks(sheet, &[Use::Room]).filter(|mark| uses.names[mark.group] != sheet.groups[mark.group].style);
    let is_room = |mark: &&Mark| {
        let is_near = mark.points().all(|point| site.inflate(site.width(), site.height()).contains(point));
        is_closed(&mark.lines[0]) && mark.lines[0].len() <= MOST_CORNERS && is_near
    };
    let mut outlines: Vec<(f64, &Mark)> =
        marks.filter(is_room).map(|mark| (path(&mark.lines[0]).area().abs(), mark)).collect();
    outlines.sort_by(|a, b| b.0.total_cmp(&a.0));
    outlines.dedup_by(|a, b| a.1.lines[0] == b.1.lines[0]);
    outlines.into_iter().take_while(|&(area, _)| area >= SMALLEST).take(MOST_ZONES).map(|(_, mark)| mark).collect()
}

/// The zones in the order to paint them: labelled rooms, then `outlines` from the largest down.
pub(super) fn find(
    outlines: &[&Mark],
    uses: &Uses,
    names: &[Name],
    field: Field,
    floor: &[bool],
    clearances: &[f32],
) -> Vec<(String, Extent)> {
    let (mut is_used, mut areas) = (vec![false; names.len()], Vec::new());
    for mark in outlines.iter().rev() {
        let path = path(&mark.lines[0]);
        let extent = path.bounding_box();
        let inner: Vec<usize> = (0..names.len())
            .filter(|&at| !is_used[at] && extent.contains(names[at].at) && path.contains(names[at].at))
            .collect();
        inner.iter().for_each(|&at| is_used[at] = true);
        let samples = (0..81).map(|at| {
            extent.origin()
                + (extent.width() * (f64::from(at % 9) + 0.5) / 9.0, extent.height() * (f64::from(at / 9) + 0.5) / 9.0)
        });
        if samples.filter(|&point| floor[field.index(point)]).any(|point| path.contains(point)) {
            let name =
                title(inner.iter().map(|&at| &names[at]).collect()).unwrap_or_else(|| uses.names[mark.group].clone());
            areas.push((name, Extent::Area(mark.lines[0][1..].to_vec())));
        }
    }
    let (mut flood, mut rooms) = (field.flood(), Vec::new());
    let mut labelled: BTreeMap<usize, Vec<&Name>> = BTreeMap::new();
    names
        .iter()
        .zip(is_used)
        .filter(|(_, is_used)| !is_used)
        .for_each(|(name, _)| labelled.entry(field.index(name.at)).or_default().push(name));
    for &start in labelled.keys() {
        let (mut inner, mut heart) = (Vec::new(), start);
        flood.spread(
            start,
            |at| floor[at],
            |at| {
                inner.extend(labelled.get(&at).into_iter().flatten());
                heart = if clearances[at] > clearances[heart] { at } else { heart };
            },
        );
        rooms.extend(title(inner).map(|name| (name, Extent::Room(field.centre(heart)))));
    }
    rooms.truncate(MOST_ZONES);
    rooms.extend(areas.into_iter().rev());
    numbered(rooms)
}

fn path(ring: &[Point]) -> BezPath {
    ring.iter()
        .enumerate()
        .map(|(at, &point)| if at == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) })
        .collect()
}

/// Adds a number to each name that several zones have.
fn numbered(mut zones: Vec<(String, Extent)>) -> Vec<(String, Extent)> {
    let mut counts: FxHashMap<String, [usize; 2]> = FxHashMap::default();
    zones.iter().for_each(|(name, _)| counts.entry(name.clone()).or_default()[0] += 1);
    for (name, _) in &mut zones {
        if let Some([(2..), seen]) = counts.get_mut(name) {
            *seen += 1;
            *name += &format!(" ({seen})");
        }
    }
    zones
}
