//! The furniture that is high enough to matter: by the name of its layer or block, or by a label that it holds.

use std::collections::BTreeMap;

use floorsight_geometry::near::Near;
use floorsight_geometry::{Locator, Region};
use kurbo::Line;

use super::solid::{THINNEST, drawn};
use crate::formats::outline::{Obstacle, Room, tidy_rings};
use crate::formats::vector::groups::Uses;
use crate::formats::vector::linework::{Ink, Linework, Mark, bounds, is_closed};
use crate::formats::vector::names::{Use, likely_height};

/// In metres: things that are nearer are one, and a deeper one is an area with furniture in it, unless it was given.
const GAP: f64 = 0.1;
const DEEPEST: f64 = 3.0;

/// In metres: how far an obstacle may lie from its lines, and the least depth of one that only a name tells of.
const SLACK: f64 = 0.02;
const SHALLOWEST: f64 = 0.15;

/// No more points of all furniture are read, and no more labels.
const MOST_POINTS: usize = 200_000;
const MOST_LABELS: usize = 10_000;

/// The obstacles that stand in the `rooms`.
pub(super) fn find(linework: &Linework, uses: &Uses, rooms: &[Room]) -> Vec<Obstacle> {
    let named = uses.marks(linework, &[Use::Obstacle]).map(|mark| (uses.names[mark.group].as_str(), mark));
    let (mut kinds, mut points) = (BTreeMap::<&str, Vec<&Mark>>::new(), 0);
    for (name, mark) in named.chain(labelled(linework, uses)) {
        points += mark.points().count();
        if points <= MOST_POINTS {
            kinds.entry(name).or_default().push(mark);
        }
    }
    if kinds.is_empty() {
        return Vec::new();
    }
    let (floor, mut obstacles) = (Locator::new(&Region::union_all(rooms.iter().map(|room| &room.ground))), Vec::new());
    for (name, marks) in kinds {
        let group = marks[0].group;
        let height = if uses.of[group] == Use::Obstacle { Some(uses.height(group)) } else { likely_height(name) };
        let mut things = outline(&marks);
        if !uses.is_given(group) {
            // The swings of its doors and the leaders of its notes are no part of it.
            things = things.offset_mitred(-SHALLOWEST / 2.0).offset_mitred(SHALLOWEST / 2.0).intersection(&things);
        }
        let stands = |thing: &Region| {
            (uses.is_given(group) || thing.offset_mitred(-DEEPEST / 2.0).is_empty())
                && thing.inner_point().is_some_and(|at| floor.is_near(at, GAP))
        };
        let shapes = things
            .parts()
            .into_iter()
            .filter(stands)
            .filter_map(|thing| tidy_rings(&thing, SLACK.min(thing.area() / thing.perimeter())));
        obstacles.extend(shapes.map(|rings| Obstacle { rings, name: Some(name.to_owned()), height }));
    }
    obstacles
}

/// All that `marks` draw or enclose.
fn outline(marks: &[&Mark]) -> Region {
    let region = |mark: &&Mark| match mark.ink {
        Ink::Fill { .. } => Region::even_odd(&mark.lines),
        Ink::Pen { width, .. } => drawn(&mark.lines[0], width.min(10.0 * THINNEST)),
    };
    Region::union_all(&Vec::from_iter(marks.iter().map(region))).closed(GAP).filled()
}

/// The closed lines that nothing else explains and that hold a label such as "Shelving", each with its text.
fn labelled<'a>(linework: &'a Linework, uses: &'a Uses) -> Vec<(&'a str, &'a Mark)> {
    let labels = linework.labels.iter().filter(|label| label.text.len() <= 30).take(MOST_LABELS);
    let labels = Vec::from_iter(labels.filter(|label| likely_height(&label.text).is_some()));
    let near = Near::new(labels.iter().map(|label| Line::new(label.at, label.at)).collect(), 4.0);
    let label = |mark: &'a Mark| {
        let extent = bounds(mark.points())?;
        let within = near.within(extent.center(), extent.size().max_side()).map(|id| labels[id]);
        // A box that only just holds the text is a tag.
        let mut within = within.filter(|it| extent.contains(it.at) && extent.area() > 3.0 * it.width * it.height);
        within.find(|it| Region::even_odd(&mark.lines).contains(it.at)).map(|it| (it.text.trim(), mark))
    };
    let marks = uses.marks(linework, &[Use::Nothing, Use::Unknown]).filter(|_| !labels.is_empty());
    let is_thing = |mark: &&Mark| {
        !uses.is_given(mark.group)
            && is_closed(&mark.lines[0])
            && Region::even_odd(&mark.lines).offset_mitred(-DEEPEST / 2.0).is_empty()
    };
    marks.filter_map(label).filter(|(_, mark)| is_thing(mark)).collect()
}
