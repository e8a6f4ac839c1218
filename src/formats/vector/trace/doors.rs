//! From the arc of a door to the line across its opening.
//!
//! Either end of an arc could be the shut door. It is the one that meets a wall and carries on its line, across a
//! gap, and not the one that the leaf is drawn to. Two doors whose shut ends meet are one double door.

use std::ops::Range;

use floorsight_geometry::near::{Facing, Near, distance};
use kurbo::{Line, Point, Vec2};

use super::walls::Walls;
use crate::formats::vector::swings::Swing;

/// The radii of a door in metres, where a name says that it is one, and where only its looks do.
const NAMED_RADII: Range<f64> = 0.3..3.0;
const RADII: Range<f64> = 0.5..1.6;

/// In metres: a point this near a wall touches it, and a door's frame may keep it this far from the wall.
pub(super) const TOUCH: f64 = 0.07;
const FRAME: f64 = 0.25;

/// In metres: how far a leaf's lines lie from its spoke.
const LEAF: f64 = 0.09;

/// How well `line` fits an opening in the walls, from 0 to 6.
pub(super) fn fit(walls: &Walls, line: Line) -> f64 {
    let way = (line.p1 - line.p0).normalize();
    let nearness = |point: Point| (1.0 - walls.clearance(point) / FRAME).max(0.0);
    let ends = [(line.p0, -way), (line.p1, way)].map(|(end, out)| 1.5 * nearness(end) + nearness(end + out * FRAME));
    ends[0] + ends[1] + 1.0 - nearness(line.midpoint())
}

/// Whether `line` runs from wall to wall across open floor.
fn spans_gap(walls: &Walls, line: Line) -> bool {
    walls.clearance(line.p0).max(walls.clearance(line.p1)) < FRAME && walls.clearance(line.midpoint()) > 2.0 * TOUCH
}

/// Whether `line` lies in a wall that is drawn right through the door, while the leaf of `swing` stands out from it.
fn lies_in_wall(walls: &Walls, swing: &Swing, line: Line) -> bool {
    let is_leaf = (0..2).any(|tip| swing.leaves[tip] && swing.tips[tip] == line.p1);
    !is_leaf && swing.sweep() > 0.7 && fit(walls, line) >= 4.8
}

/// The doors among `lines` whose swing is a straight chord: a leaf and a chord that meet in the open, with the chord's
/// other end as far from the hinge as the leaf is long.
pub(super) fn chords(walls: &Walls, lines: Vec<(usize, Line)>) -> Vec<Swing> {
    let lines = Vec::from_iter(lines.into_iter().filter(|(_, line)| (0.3..1.5 * RADII.end).contains(&line.length())));
    let near = Near::new(lines.iter().map(|own| own.1).collect(), 0.5);
    let leaves = lines.iter().filter(|(_, line)| RADII.contains(&line.length()));
    let swing = |group: usize, Line { p0: hinge, p1: tip }: Line| {
        let is_free = |way: Vec2| walls.clearance(tip + way.normalize() * 2.0 * FRAME) > FRAME;
        if walls.clearance(hinge) > TOUCH || !is_free(tip - hinge) {
            return None;
        }
        let chords = near.within(tip, TOUCH).flat_map(|id| [near.lines[id], near.lines[id].reversed()]);
        chords.filter(|chord| chord.p0.distance(tip) <= TOUCH).find_map(|Line { p1: shut, .. }| {
            let (leaf, way) = (tip - hinge, (shut - hinge).normalize());
            let is_round = (shut.distance(hinge) / leaf.hypot() - 1.0).abs() < 0.12
                && (-0.1..0.9).contains(&way.dot(leaf.normalize()));
            // Unlike the corner of a pier, the tip has no other line.
            let is_own =
                |line: Line| [hinge, shut].iter().any(|end| distance(line.midpoint(), Line::new(*end, tip)) < LEAF);
            let is_ajar = near.within(tip, TOUCH).all(|id| is_own(near.lines[id]));
            let middle = hinge + (way + leaf.normalize()).normalize() * leaf.hypot();
            let swing = Swing { group, hinge, tips: [shut, tip], middle, leaves: [false, true] };
            (is_round && is_free(tip - shut) && walls.clearance(hinge - way * FRAME) < TOUCH && is_ajar)
                .then_some(swing)
        })
    };
    leaves.flat_map(|&(group, line)| [line, line.reversed()].map(|leaf| swing(group, leaf))).flatten().collect()
}

/// The doors that were found by their arcs.
pub(super) struct Swung {
    pub(super) doors: Vec<Line>,
    swings: Vec<Swing>,
    /// Each swing's open leaf, in the same order.
    leaves: Near,
}

impl Swung {
    /// `is_named` tells the swings that are on a layer of doors.
    pub(super) fn find(walls: &Walls, swings: &[Swing], is_named: impl Fn(&Swing) -> bool) -> Self {
        let is_likely = |swing: &&Swing| match is_named(swing) {
            true => NAMED_RADII.contains(&swing.radius()),
            false => {
                RADII.contains(&swing.radius()) && swing.leaves.contains(&true) && walls.clearance(swing.hinge) < FRAME
            }
        };
        let swings: Vec<Swing> =
            swings.iter().filter(|swing| walls.field.holds(swing.hinge)).filter(is_likely).copied().collect();
        let spokes = swings.iter().flat_map(|swing| swing.tips.map(|tip| Line::new(swing.hinge, tip)));
        let spokes = Near::new(spokes.collect(), 1.0);
        let (mut doors, mut found, mut leaves) = (Vec::new(), Vec::new(), Vec::new());
        for (at, swing) in swings.iter().enumerate() {
            let choice = |tip: usize| {
                let spoke = spokes.lines[2 * at + tip];
                let is_other_half = |other: &Line| {
                    other.p1.distance(spoke.p1) < FRAME
                        && other.p0.distance(spoke.p0) > 0.97 * (other.length() + spoke.length())
                };
                let other = spokes.within(spoke.p1, FRAME).map(|id| spokes.lines[id]).find(is_other_half);
                let line = other.map_or(spoke, |other| Line::new(spoke.p0, other.p0));
                let leaf = f64::from(i8::from(swing.leaves[tip]) - i8::from(swing.leaves[1 - tip]));
                (fit(walls, line) - leaf + if other.is_some() { 0.5 } else { 0.0 }, line, swing.tips[1 - tip])
            };
            let mut choices = vec![choice(0), choice(1)];
            // A door that swings both ways is shut in the middle of its arc.
            let middle = Line::new(swing.hinge, swing.middle);
            choices.extend(
                (swing.sweep() > 2.6).then(|| (fit(walls, middle), middle, swing.tips[usize::from(swing.leaves[1])])),
            );
            choices
                .retain(|&(_, line, _)| is_named(swing) || spans_gap(walls, line) || lies_in_wall(walls, swing, line));
            if let Some(&(_, line, open)) = choices.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
                doors.push(line);
                found.push(*swing);
                leaves.push(Line::new(swing.hinge, open));
            }
        }
        Self { doors, swings: found, leaves: Near::new(leaves, 1.0) }
    }

    /// Whether `line` is part of the symbol of one of these doors, with its frame and its sill.
    pub(super) fn explains(&self, line: Line) -> bool {
        let is_swept =
            |point| self.leaves.within(point, NAMED_RADII.end).any(|id| self.swings[id].sweeps(point, FRAME + TOUCH));
        [line.p0, line.midpoint(), line.p1].into_iter().all(is_swept)
    }

    /// Whether `line` draws an open leaf or an arc.
    pub(super) fn is_leaf(&self, line: Line) -> bool {
        self.leaves.within(line.p0, RADII.end).any(|id| {
            let (leaf, swing) = (self.leaves.lines[id], &self.swings[id]);
            let is_on_arc =
                |end: Point| (end.distance(swing.hinge) - swing.radius()).abs() < 0.03 && swing.sweeps(end, 0.01);
            let is_on_leaf = |end: Point| distance(end, leaf) < LEAF;
            let ends = [line.p0, line.p1];
            let is_on_chord = |end: Point| distance(end, Line::new(swing.tips[0], swing.tips[1])) < TOUCH;
            ends.into_iter().all(is_on_arc)
                || ends.into_iter().all(is_on_chord) && line.length() > FRAME
                || ends.into_iter().all(is_on_leaf) && line.midpoint().distance(swing.hinge) > FRAME
        })
    }
}

/// `doors` without those of which over a `share` lies in the same opening as an earlier one.
pub(super) fn distinct(doors: Vec<Line>, share: f64) -> Vec<Line> {
    let near = Near::new(doors, 1.0);
    let mut is_kept = vec![false; near.lines.len()];
    for (at, &door) in near.lines.iter().enumerate() {
        let overlaps = |facing: Facing| facing.offset.abs() < 0.45 && facing.to - facing.from > share * door.length();
        let is_same = |id: usize| is_kept[id] && Facing::of(door, near.lines[id]).is_some_and(overlaps);
        is_kept[at] = !near.around(door, 0.45).into_iter().any(is_same);
    }
    near.lines.into_iter().zip(is_kept).filter_map(|(door, is_kept)| is_kept.then_some(door)).collect()
}

/// The `doors` that reach a wall or some `glass`, themselves or through a row of others. The rest belong to
/// partitions that are not walls, such as those of cubicles.
pub(super) fn hung(doors: Vec<Line>, walls: &Walls, glass: &Near) -> Vec<Line> {
    let near = Near::new(doors, 1.0);
    let ends = |id: usize| [near.lines[id].p0, near.lines[id].p1];
    let is_held = |end: Point| walls.clearance(end) < 2.0 * FRAME || glass.nearest(end, 2.0 * FRAME).is_some();
    let mut is_hung: Vec<bool> = (0..near.lines.len()).map(|id| ends(id).into_iter().any(is_held)).collect();
    let mut stack: Vec<usize> = (0..is_hung.len()).filter(|&id| is_hung[id]).collect();
    while let Some(id) = stack.pop() {
        let beside = ends(id).into_iter().flat_map(|end| near.within(end, FRAME));
        stack.extend(beside.filter(|&other| !std::mem::replace(&mut is_hung[other], true)));
    }
    near.lines.iter().zip(is_hung).filter_map(|(&door, is_hung)| is_hung.then_some(door)).collect()
}
