//! Finds the arcs that doors are drawn with, whatever the scale.
//!
//! An arc is a run of short steps that turn gently the same way and lie on one circle. A door's arc has its leaf, a
//! straight line about as long as the radius, between the centre and one end.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use floorsight_geometry::near::Near;
use kurbo::{Line, Point, Vec2};

use super::linework::{Ink, Mark};

/// The sharpest turn between two steps of an arc, in radians.
const SHARPEST: f64 = 0.56;

/// The least and the greatest turn of a door, in radians: from ajar to folded back.
const SWEEPS: std::ops::Range<f64> = 0.3..PI + 0.2;

/// How far a point of an arc may lie from its circle, and a leaf from its spoke, as shares of the radius.
const ROUNDNESS: f64 = 0.04;
const LEAF_OFFSET: f64 = 0.18;

#[derive(Debug, Clone, Copy)]
pub(super) struct Swing {
    /// The group of its path.
    pub(super) group: usize,
    pub(super) hinge: Point,
    pub(super) tips: [Point; 2],
    pub(super) middle: Point,
    /// Whether a leaf is drawn to each tip.
    pub(super) leaves: [bool; 2],
}

impl Swing {
    pub(super) fn radius(&self) -> f64 {
        self.hinge.distance(self.tips[0])
    }

    /// In radians.
    pub(super) fn sweep(&self) -> f64 {
        2.0 * turn(self.tips[0] - self.hinge, self.middle - self.hinge).abs()
    }

    /// Whether `point` lies within `margin` of the floor that the door sweeps.
    pub(super) fn sweeps(&self, point: Point, margin: f64) -> bool {
        let is_between = turn(point - self.hinge, self.middle - self.hinge).abs() <= self.sweep() / 2.0;
        is_between && self.hinge.distance(point) <= self.radius() + margin
            || self
                .tips
                .iter()
                .any(|&tip| floorsight_geometry::near::distance(point, Line::new(self.hinge, tip)) <= margin)
    }
}

fn turn(from: Vec2, to: Vec2) -> f64 {
    from.cross(to).atan2(from.dot(to))
}

/// The arcs among `marks` that a door could make.
pub(super) fn find<'a>(marks: impl Iterator<Item = &'a Mark> + Clone) -> Vec<Swing> {
    let pens = marks.filter(|mark| matches!(mark.ink, Ink::Pen { .. }));
    let mut swings: Vec<Swing> = pens.clone().flat_map(|mark| arcs(mark.group, &mark.lines[0])).collect();
    // Leaves are looked for among the lines of about their own length, by powers of two.
    let class = |length: f64| length.log2().floor() as i32;
    let mut classes: BTreeMap<i32, Vec<Line>> =
        swings.iter().map(|swing| (class(swing.radius()), Vec::new())).collect();
    for line in pens.flat_map(Mark::segments) {
        let (shortest, longest) = (class(0.7 * line.length()), class(1.4 * line.length()));
        classes.range_mut(shortest..=longest).for_each(|(_, lines)| lines.push(line));
    }
    let classes: BTreeMap<i32, Near> =
        classes.into_iter().map(|(class, lines)| (class, Near::new(lines, 2_f64.powi(class)))).collect();
    for swing in &mut swings {
        let (radius, lines) = (swing.radius(), &classes[&class(swing.radius())]);
        // For each tip, the far end of the leaf that starts there.
        let roots = swing.tips.map(|tip| {
            let near = lines.within(tip.midpoint(swing.hinge), LEAF_OFFSET * radius).map(|id| lines.lines[id]);
            let misses = |line: &Line| line.p0.distance(tip) + line.p1.distance(swing.hinge) / 2.0;
            let leaves =
                near.flat_map(|line| [line, line.reversed()]).filter(|line| misses(line) < LEAF_OFFSET * radius);
            leaves.min_by(|a, b| misses(a).total_cmp(&misses(b))).map(|leaf| leaf.p1)
        });
        swing.leaves = roots.map(|root| root.is_some());
        // An arc that is only roughly round has its centre a little off the hinge.
        let is_hinge =
            |root: &Point| (root.distance(swing.tips[0]) - root.distance(swing.tips[1])).abs() < 0.01 * radius;
        swing.hinge = roots.into_iter().flatten().find(is_hinge).unwrap_or(swing.hinge);
    }
    swings
}

fn arcs(group: usize, line: &[Point]) -> Vec<Swing> {
    // For each inner point: which way the line bends there, if it bends as an arc does.
    let bend = |points: &[Point]| {
        let (before, after) = (points[1] - points[0], points[2] - points[1]);
        let (angle, ratio) = (turn(before, after), before.hypot() / after.hypot());
        ((1e-3..SHARPEST).contains(&angle.abs()) && (0.3..3.3).contains(&ratio)).then_some(angle > 0.0)
    };
    let bends: Vec<Option<bool>> = line.windows(3).map(bend).collect();
    let (mut swings, mut start) = (Vec::new(), 0);
    for run in bends.chunk_by(|one, next| one == next) {
        if run[0].is_some() && run.len() >= 2 {
            swings.extend(fitted(group, &line[start..start + run.len() + 2]));
        }
        start += run.len();
    }
    swings
}

/// The circle through the ends and the middle of `points`, if the others lie on it too.
fn fitted(group: usize, points: &[Point]) -> Option<Swing> {
    let (first, last) = (points[0], points[points.len() - 1]);
    let (to_middle, chord) = (points[points.len() / 2] - first, last - first);
    let hinge =
        first + (to_middle * chord.hypot2() - chord * to_middle.hypot2()).turn_90() / (2.0 * to_middle.cross(chord));
    let radius = hinge.distance(first);
    let sweep: f64 = points.windows(2).map(|step| turn(step[0] - hinge, step[1] - hinge)).sum();
    let is_round = points.iter().all(|point| (point.distance(hinge) - radius).abs() <= ROUNDNESS * radius);
    let middle = hinge + Vec2::from_angle((first - hinge).atan2() + sweep / 2.0) * radius;
    (is_round && SWEEPS.contains(&sweep.abs())).then_some(Swing {
        group,
        hinge,
        tips: [first, last],
        middle,
        leaves: [false; 2],
    })
}
