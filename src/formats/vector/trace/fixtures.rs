//! Finds what stands only in a private room: by the name of its block or class, or by the oval of a toilet's bowl.

use std::f64::consts::PI;
use std::ops::Range;

use kurbo::Point;

use super::walls::Walls;
use crate::formats::vector::groups::Uses;
use crate::formats::vector::linework::{Linework, Mark, bounds, segments};
use crate::formats::vector::names::{Use, is_fixture};

/// In metres: the length and the width of a bowl, and how far its middle is from a wall at the most.
const LENGTH: Range<f64> = 0.28..0.8;
const WIDTH: Range<f64> = 0.2..0.45;
const FROM_WALL: f64 = 0.7;

/// A point of each fixture, or several.
pub(super) fn find(linework: &Linework, uses: &Uses, walls: &Walls) -> Vec<Point> {
    let is_named = Vec::from_iter(linework.groups.iter().map(|group| group.names.iter().any(|name| is_fixture(name))));
    let place = |mark: &Mark| {
        let middle = bounds(mark.points())?.center();
        let is_free = matches!(uses.of[mark.group], Use::Nothing | Use::Unknown | Use::Room | Use::Wall);
        let is_bowl = || (FROM_WALL > walls.clearance(middle)) && is_oval(&mark.lines[0]);
        (is_free && (is_named[mark.group] && uses.of[mark.group] != Use::Wall || is_bowl())).then_some(middle)
    };
    linework.marks.iter().filter_map(place).collect()
}

/// Whether `line` is a bowl's size, longer than wide, and bends smoothly through most of a turn.
fn is_oval(line: &[Point]) -> bool {
    if !(8..200).contains(&line.len()) {
        return false;
    }
    let across = |way: kurbo::Vec2| {
        let places = line.iter().map(|at| way.dot(*at - line[0]));
        places.clone().fold(f64::MIN, f64::max) - places.fold(f64::MAX, f64::min)
    };
    let ways = segments(line).map(|step| (step.p1 - step.p0).normalize());
    let Some(way) = ways.clone().min_by(|a, b| across(a.turn_90()).total_cmp(&across(b.turn_90()))) else {
        return false;
    };
    let (length, width) = (across(way), across(way.turn_90()));
    let turns = ways.clone().zip(ways.skip(1)).map(|(from, to)| from.cross(to).atan2(from.dot(to)));
    let bend: f64 = turns.filter(|turn| turn.abs() < 0.6).sum();
    // The rounded corners of a chair or a sink have long straight sides between them.
    let straight: f64 = segments(line).map(|step| step.length()).filter(|&step| step > 0.4 * width).sum();
    LENGTH.contains(&length)
        && WIDTH.contains(&width)
        && length > 1.15 * width
        && bend.abs() > 0.9 * PI
        && straight < length + width / 2.0
}
