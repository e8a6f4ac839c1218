//! Names the rooms: by the closed lines on a layer of rooms, and by the labels that lie in them.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::Region;
use floorsight_geometry::near::Near;
use kurbo::{BezPath, Line, PathEl, Point, Rect, Shape as _};
use unicode_normalization::UnicodeNormalization;

use super::solid::{THINNEST, TOLERANCE};
use crate::formats::outline::{Care, Layout, Room, Wall, tidy_rings};
use crate::formats::vector::groups::Uses;
use crate::formats::vector::label::Label;
use crate::formats::vector::linework::{Linework, Mark, is_closed, segments};
use crate::formats::vector::names::{Use, care, is_accent, is_private, mentions_room};

/// In square metres: a smaller outline is a piece of furniture.
const SMALLEST: f64 = 1.5;

/// In metres: the side of the square that is masked around the label of a private room with no walls.
const CORNER: f64 = 2.5;

/// The most outlines, and the most labels that are matched with them.
const MOST_ZONES: usize = 2000;
const MOST_LABELS: usize = 10_000;

/// A line with more corners is no room.
const MOST_CORNERS: usize = 2000;

/// The most labels of one open space that make up its name.
const MOST_NAMES: usize = 4;

const AREA_UNITS: [&str; 6] = ["m²", "m2", "㎡", "qm", "sqm", "sf"];

/// A label that could name a room.
pub(super) struct Name {
    text: String,
    pub(super) at: Point,
    /// Whether its words or its layer speak of a room.
    is_sure: bool,
    height: f64,
}

/// The labels that read as names, each with the lines that are set under it.
pub(super) fn names(linework: &Linework, uses: &Uses) -> Vec<Name> {
    let is_words = |text: &str| {
        !text.is_empty()
            && text.nfc().all(|letter| letter.is_alphanumeric() || " .-/&'’#()+_".contains(letter) || is_accent(letter))
            || is_private(text) && text.split_whitespace().count() <= 3
    };
    let follows = |above: &Label, below: &Label| {
        let step = below.offset(above.at);
        let is_next_line =
            (0.5..2.4).contains(&(step.y.abs() / above.height)) && step.x.abs() < above.width.midpoint(below.width);
        is_next_line && above.group == below.group && is_words(above.text.trim()) && is_words(below.text.trim())
    };
    let groups: Vec<bool> =
        linework.groups.iter().map(|group| group.names.iter().any(|name| mentions_room(name))).collect();
    // More words, or a room's number, but not its size.
    let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
    let is_short = |text: &str| text.trim().len() <= 5 && text.trim().chars().all(char::is_alphanumeric);
    let is_more = |line: &&Label| is_short(&line.text) || !has_digit(&line.text);
    // A number in a box under the name is often written apart from it.
    let numbers: Vec<&Label> =
        linework.labels.iter().filter(|label| is_short(&label.text) && has_digit(&label.text)).collect();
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
    // A room's size may be written before its name, as in 13'6 x 11'.
    let is_size = |line: &&Label| {
        let text = line.text.trim().to_lowercase();
        let figure = AREA_UNITS.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text);
        has_digit(figure) && !is_short(&line.text) && figure.chars().filter(|it| it.is_alphabetic()).count() < 2
    };
    let name = |lines: &[Label]| {
        let lines = &lines[lines[..lines.len() - 1].iter().take_while(is_size).count()..];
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
        let is_name = !is_size(&first)
            && lines.len() <= 4
            && words.len() <= 4
            && text.chars().count() <= 60
            && is_words(&text)
            && letters >= 2;
        let is_sure = is_name && (mentions_room(&text) || groups[first.group]);
        let is_plain =
            letters >= 4 && words.len() <= 2 && text.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
        let is_possible = is_name && is_plain && (uses.of[first.group] != Use::Nothing || words.len() == 1);
        if is_sure && !has_digit(&text) {
            text.extend(number_under(&lines[lines.len() - 1]).into_iter().flat_map(|number| [" ", number]));
        }
        (is_sure || is_possible).then_some(Name { text, at: first.at, is_sure, height: first.height })
    };
    linework.labels.chunk_by(follows).filter_map(name).take(MOST_LABELS).collect()
}

/// The name of a space that holds `names`: those that are sure, or else the largest.
fn title(mut names: Vec<&Name>) -> Option<String> {
    names.sort_on(|name| Reverse((name.is_sure, name.height)));
    let mut texts = vec![names.first()?.text.as_str()];
    for name in names.iter().filter(|name| name.is_sure && name.height > 0.8 * names[0].height) {
        if !texts.contains(&name.text.as_str()) && texts.len() < MOST_NAMES {
            texts.push(&name.text);
        }
    }
    Some(texts.join(" / "))
}

/// The closed lines of rooms that lie at `site`, from the largest down.
pub(super) fn outlines<'a>(linework: &'a Linework, uses: &'a Uses, site: Rect) -> Vec<&'a Mark> {
    // A pen that `--legend` calls floor is only meant to block nothing.
    let marks =
        uses.marks(linework, &[Use::Room]).filter(|mark| uses.names[mark.group] != linework.groups[mark.group].style);
    let is_room = |mark: &&Mark| {
        let is_near = mark.points().all(|point| site.inflate(site.width(), site.height()).contains(point));
        is_closed(&mark.lines[0]) && mark.lines[0].len() <= MOST_CORNERS && is_near
    };
    let mut outlines: Vec<(f64, &Mark)> =
        marks.filter(is_room).map(|mark| (path(&mark.lines[0]).area().abs(), mark)).collect();
    outlines.sort_on(|outline| Reverse(outline.0));
    outlines.dedup_by(|a, b| a.1.lines[0] == b.1.lines[0]);
    outlines.into_iter().take_while(|&(area, _)| area >= SMALLEST).take(MOST_ZONES).map(|(_, mark)| mark).collect()
}

/// Names the `rooms`, and adds those of the `outlines` that draw something else, such as a part of a hall. A small
/// room whose name says nothing is private if it holds one of the `fixtures`.
pub(super) fn name(rooms: &mut Vec<Room>, outlines: &[&Mark], uses: &Uses, names: &[Name], fixtures: &[Point]) {
    let (mut regions, mut layers) = (Vec::from_iter(rooms.iter().map(Room::region)), vec![None; rooms.len()]);
    let floor = Region::union_all(&regions);
    for mark in outlines {
        let (drawn, layer) = (Region::polygon(&mark.lines[0], &[]), Some(&uses.names[mark.group]));
        let is_same = |room: &Room| {
            let shared = room.ground.intersection(&drawn).area();
            shared >= 0.85 * room.ground.area() && shared >= 0.65 * drawn.area()
        };
        if let Some(same) = rooms.iter().position(is_same) {
            layers[same] = layer;
            continue;
        }
        let Some(ground) = drawn.intersection(&floor).largest().filter(|ground| ground.area() >= SMALLEST) else {
            continue;
        };
        if let Some(rings) = tidy_rings(&ground, TOLERANCE) {
            rooms.push(Room { rings, ground: ground.clone(), ..Room::default() });
            regions.push(ground);
            layers.push(layer);
        }
    }
    let (areas, mut inner) = (Vec::from_iter(regions.iter().map(Region::area)), vec![Vec::new(); rooms.len()]);
    for name in names {
        let around = (0..rooms.len()).filter(|&id| regions[id].contains(name.at));
        around.min_by(|&a, &b| areas[a].total_cmp(&areas[b])).into_iter().for_each(|id| inner[id].push(name));
    }
    let mut corners = Vec::new();
    for (((room, inner), layer), region) in rooms.iter_mut().zip(inner).zip(layers).zip(&regions) {
        room.name = title(inner.clone()).or(layer.cloned());
        let (area, is_told) = (room.ground.area(), inner.iter().any(|name| name.is_sure));
        let has_fixture = !is_told && fixtures.iter().any(|&at| region.contains(at));
        let drawn = layer.map(|layer| care(Some(layer), area, false));
        room.care = match (drawn, care(room.name.as_deref(), area, has_fixture)) {
            (Some(Care::Private), _) => Care::Private,
            (Some(Care::Outdoors), Care::Watched) => Care::Outdoors,
            (_, named) => named,
        };
        for name in inner.into_iter().filter(|name| room.care != Care::Private && is_private(&name.text)) {
            let ground =
                Region::rect(Rect::from_center_size(name.at, (CORNER, CORNER))).intersection(&room.ground).largest();
            let corner = ground
                .and_then(|ground| Some(Room { rings: tidy_rings(&ground, TOLERANCE)?, ground, ..Room::default() }));
            corners.extend(corner.map(|corner| Room { name: Some(name.text.clone()), care: Care::Masked, ..corner }));
        }
    }
    rooms.extend(corners.into_iter().take(MOST_ZONES));
}

/// Names the rooms of a `layout` that was traced from a picture, by those labels on its page that speak of a room.
pub(in crate::formats::vector) fn name_by_labels(layout: &mut Layout, page: &Linework, uses: &Uses) {
    let sure = Vec::from_iter(names(page, uses).into_iter().filter(|name| name.is_sure));
    name(&mut layout.rooms, &[], uses, &sure, &[]);
}

/// Takes out the single lines between a room in the open and the outside, where most walls have two faces. Such a line
/// is the edge of a slab, and as a wall it would shut the door behind it.
pub(super) fn open_porches(layout: &mut Layout) {
    let is_single = |thickness: f64| thickness <= THINNEST + TOLERANCE;
    let vote = |wall: &Wall| match wall {
        Wall::Line(line, thickness) => {
            segments(line).map(|side| side.length()).sum::<f64>() * if is_single(*thickness) { -1.0 } else { 1.0 }
        }
        Wall::Area(_) => 0.0,
    };
    if layout.walls.iter().map(vote).sum::<f64>() <= 0.0 {
        return;
    }
    let rooms = &layout.rooms;
    let is_edge = |side: Line| {
        let across = (side.p1 - side.p0).normalize().turn_90() * 2.0 * THINNEST;
        let care = |at: Point| rooms.iter().find(|room| room.ground.contains(at)).map(|room| room.care);
        let cares = [across, -across].map(|way| care(side.midpoint() + way));
        cares.contains(&None) && cares.contains(&Some(Care::Outdoors))
    };
    layout.walls.retain(|wall| match wall {
        Wall::Line(line, thickness) => !is_single(*thickness) || !segments(line).all(&is_edge),
        Wall::Area(_) => true,
    });
}

fn path(ring: &[Point]) -> BezPath {
    ring.iter()
        .enumerate()
        .map(|(at, &point)| if at == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) })
        .collect()
}
