//! Pillars that are drawn with the pen of furniture: outlines of one size, stippled as concrete is, that stand far apart.

use floorsight_geometry::near::Near;
use kurbo::{Line, Rect};

use crate::formats::vector::linework::{Ink, Mark, bounds};

/// In metres: the sides of a pillar, and how far it stands from the next.
const SIDES: std::ops::Range<f64> = 0.25..1.2;
const APART: f64 = 2.5;

/// A pillar holds so many specks, each under this share of its side. There are so many of its size.
const SPECKS: usize = 8;
const SPECK: f64 = 0.15;
const FEWEST: usize = 3;

/// No more outlines are compared.
const MOST: usize = 2000;

/// The outlines of pillars among `marks`.
pub(super) fn find<'a>(marks: impl Iterator<Item = &'a Mark>) -> Vec<Mark> {
    let marks = Vec::from_iter(marks.filter_map(|mark| Some((bounds(mark.points())?, mark))));
    let side = |extent: &Rect| extent.size().max_side();
    let specks = marks.iter().filter(|(extent, _)| side(extent) < SPECK * SIDES.end);
    let specks = Near::new(specks.map(|(extent, _)| Line::new(extent.origin(), (extent.x1, extent.y1))).collect(), 0.5);
    let is_stippled = |(extent, mark): &&(Rect, &Mark)| {
        let (line, side) = (&mark.lines[0], side(extent));
        let is_ring = line.len() > 4 && line[0].distance(line[line.len() - 1]) < 0.01;
        let within =
            || specks.within(extent.center(), 0.4 * side).filter(|&id| specks.lines[id].length() < SPECK * side);
        matches!(mark.ink, Ink::Pen { .. })
            && is_ring
            && SIDES.contains(&side)
            && side < 1.1 * extent.size().min_side()
            && within().count() >= SPECKS
    };
    let found = Vec::from_iter(marks.iter().filter(is_stippled).take(MOST));
    let is_in_row = |(own, _): &&&(Rect, &Mark)| {
        let alike = found.iter().filter(|(other, _)| (side(other) / side(own) - 1.0).abs() < 0.05);
        let gaps = alike.map(|(other, _)| other.center().distance(own.center())).filter(|&gap| gap > SIDES.start);
        gaps.clone().count() + 1 >= FEWEST && gaps.fold(f64::INFINITY, f64::min) >= APART
    };
    found.iter().filter(is_in_row).map(|(_, mark)| (*mark).clone()).collect()
}
