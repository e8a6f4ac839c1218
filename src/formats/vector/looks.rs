//! Which paths look like walls.
//!
//! Walls look like long lines that have a parallel one a wall's thickness away, or that a pen draws that thick.
//! Hatching, tiles and stairs have such a line at the same distance on both sides, and do not count.

use std::collections::BTreeMap;

use floorsight_geometry::near::{Facing, Near};
use kurbo::Line;

use super::linework::{Ink, Mark};

/// In metres: how thick a wall may be, and the shortest line that speaks for one.
pub(super) const THICKNESS: std::ops::Range<f64> = 0.05..0.5;
pub(super) const SHORTEST: f64 = 0.6;

/// A pen at least this many metres wide draws a whole wall.
pub(super) const BROAD_PEN: f64 = 0.08;

/// Paths that are lighter than this grey hide others, and draw nothing.
pub(super) const PAPER: u8 = 245;

/// A group is walls if this share of its length looks so, and that is this share of the most that any group has.
const OWN_SHARE: f64 = 0.4;
const SHARE_OF_BEST: f64 = 0.2;

/// The groups of `marks`, which are in metres, that look most like walls.
pub(super) fn likeliest_walls<'a>(marks: impl Iterator<Item = &'a Mark>) -> Vec<usize> {
    let mut members: BTreeMap<usize, Vec<&Mark>> = BTreeMap::new();
    for mark in marks {
        let (Ink::Pen { grey, .. } | Ink::Fill { grey }) = mark.ink;
        if grey < PAPER {
            members.entry(mark.group).or_default().push(mark);
        }
    }
    let looks: Vec<Looks> = members.iter().map(|(&group, marks)| Looks::of(group, marks)).collect();
    let mut walls: Vec<&Looks> = looks.iter().filter(|looks| looks.like_wall >= OWN_SHARE * looks.length).collect();
    let best = walls.iter().map(|looks| looks.like_wall).fold(f64::MIN_POSITIVE, f64::max);
    walls.retain(|looks| looks.like_wall >= SHARE_OF_BEST * best);
    // What is cut is drawn heavier than what is only seen, so the finest pen is for furniture if there is another.
    let in_use = looks.iter().filter(|looks| looks.length >= 0.1 * best);
    let finest = in_use.filter_map(|looks| looks.pen).fold(f64::INFINITY, f64::min);
    if walls.iter().any(|looks| looks.pen.is_none_or(|pen| pen > 1.2 * finest)) && finest > 0.0 {
        walls.retain(|looks| looks.pen.is_none_or(|pen| pen > 1.2 * finest));
    }
    // Walls of single lines have no looks but their length, to which a heavier pen adds.
    let weight = |looks: &&Looks| (looks.length + 1e-3) * looks.pen.map_or(0.1, |pen| (pen + 1e-3) / (finest + 1e-3));
    let longest = looks.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
    if walls.is_empty() || longest.is_some_and(|longest| best < 0.05 * longest.length) {
        walls = Vec::from_iter(longest);
    }
    walls.iter().map(|looks| looks.group).collect()
}

/// How much of a group looks like walls.
struct Looks {
    group: usize,
    /// The widest pen, or `None` for fills.
    pen: Option<f64>,
    /// Of its lines that are long enough to count.
    length: f64,
    like_wall: f64,
}

impl Looks {
    fn of(group: usize, marks: &[&Mark]) -> Self {
        let width = |mark: &&Mark| if let Ink::Pen { width, .. } = mark.ink { Some(width) } else { None };
        let pen = marks.iter().filter_map(width).reduce(f64::max);
        let all = marks.iter().flat_map(|mark| mark.segments());
        let near = Near::new(all.filter(|line| line.length() >= SHORTEST).collect(), 1.0);
        let length = near.lines.iter().map(|line| line.length()).sum();
        let is_broad = marks.iter().all(|mark| width(mark).is_some_and(|width| width >= BROAD_PEN));
        let like_wall = if is_broad { length } else { near.lines.iter().map(|&line| faced_length(&near, line)).sum() };
        Self { group, pen, length, like_wall }
    }
}

/// The length of `line` along which it is one face of a wall.
pub(super) fn faced_length(near: &Near, line: Line) -> f64 {
    let facings = near.beside(line, THICKNESS);
    let gap = |side: f64| facings.iter().map(|facing| side * facing.offset).filter(|&gap| gap > 0.0).reduce(f64::min);
    match (gap(1.0), gap(-1.0)) {
        (Some(left), Some(right)) if (left - right).abs() < 0.15 * left => 0.0,
        _ => Facing::covered(facings),
    }
}
