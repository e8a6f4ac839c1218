//! Doors, by their swings.
//!
//! A swing is an arc with a straight leaf from one end to the hinge. The door lies from the hinge to the other end,
//! where there is a wall to close against, or the second leaf of a double door.

use std::f64::consts::{FRAC_PI_2, PI};

use floorsight_geometry::raster::{Mask, Place, along, bearing, distance, moved};

use super::arcs::Arc;
use super::ink::Ink;

/// How far from the ends of a door its walls may be, in metres.
const JAMB: f64 = 0.3;

/// One way to read an arc as a door.
#[derive(Clone, Copy)]
struct Swing {
    arc: Arc,
    hinge: Place,
    /// The end of the open leaf.
    tip: Place,
    /// Where that end is when the door is shut.
    latch: Place,
}

/// The ends of each door. The swings are erased from `ink`, since they are not walls.
pub(super) fn doors(arcs: &[Arc], ink: &mut Ink) -> Vec<[Place; 2]> {
    let near_marks = ink.marks.grown(1.0);
    let readings = |arc: &Arc| [0, 1].into_iter().filter_map(|end| Swing::new(arc, end, ink, &near_marks)).collect();
    let mut swings: Vec<Vec<Swing>> = arcs.iter().filter(|arc| is_free(arc, ink)).map(readings).collect();
    swings.retain(|readings| !readings.is_empty());
    let (mut doors, mut found) = (Vec::new(), Vec::new());
    for first in 0..swings.len() {
        let pair = (first + 1..swings.len()).find_map(|second| {
            let mut pairs = swings[first].iter().flat_map(|&one| swings[second].iter().map(move |&other| (one, other)));
            pairs.find(|(one, other)| one.meets(other)).map(|pair| (second, pair))
        });
        if let Some((second, (one, other))) = pair {
            swings[second].clear();
            doors.push([one.hinge, other.hinge]);
            found.extend([one, other]);
            continue;
        }
        let backed = swings[first].iter().map(|swing| (wall_beyond(ink, swing.hinge, swing.latch), swing));
        if let Some((1.., &swing)) = backed.max_by_key(|&(wall, _)| wall) {
            doors.push([swing.hinge, swing.latch]);
            found.push(swing);
        }
    }
    found.iter().for_each(|swing| swing.erase(ink));
    doors.into_iter().map(|[one, other]| [to_jamb(ink, other, one), to_jamb(ink, one, other)]).collect()
}

impl Swing {
    /// The reading with the leaf at this `end` of the arc, if there is a leaf, and a way through beside it.
    fn new(arc: &Arc, end: usize, ink: &Ink, near_marks: &Mask) -> Option<Self> {
        let outwards = if end == 0 { -1.0 } else { 1.0 };
        // An arc's ends are hidden in the lines that they meet, and few swings are drawn as true circles.
        let tips = (-12..=7).map(|step| arc.point(arc.ends[end] + outwards * (2.0 * f64::from(step)).to_radians()));
        let leaves = tips.flat_map(|tip| {
            let turns = (-10..=10).map(|step| (2.0 * f64::from(step)).to_radians());
            turns.map(move |turn| (tip, moved(tip, bearing(tip, arc.centre) + turn, arc.radius)))
        });
        let drawn = leaves
            .filter(|&(tip, hinge)| share(near_marks, tip, moved(tip, bearing(tip, hinge), 0.8 * arc.radius)) > 0.95);
        let merit =
            |&(tip, hinge): &(Place, Place)| share(&ink.marks, tip, hinge) - distance(hinge, arc.centre) / arc.radius;
        let (tip, hinge) = drawn.max_by(|one, other| merit(one).total_cmp(&merit(other)))?;
        let mut latch = arc.point(arc.ends[1 - end]);
        // Most doors are drawn open at a right angle, which places the latch better than the end of the arc does.
        let square = moved(hinge, bearing(hinge, tip) - outwards * FRAC_PI_2, distance(hinge, latch));
        if distance(square, latch) < 0.25 * arc.radius || distance(tip, latch) > distance(tip, square) {
            latch = square;
        }
        let is_open = distance(tip, latch) > 0.85 * arc.radius
            && share(&ink.solid, hinge, latch) < 0.5
            && share(&ink.solid, hinge, tip) < 0.9;
        is_open.then_some(Self { arc: *arc, hinge, tip, latch })
    }

    /// Whether the two are the leaves of one double door.
    fn meets(&self, other: &Self) -> bool {
        let width = distance(self.hinge, self.latch) + distance(other.hinge, other.latch);
        distance(self.latch, other.latch) < 0.25 * width
            && distance(self.hinge, other.hinge) > 0.8 * width
            && distance(self.tip, other.tip) > 0.6 * width
    }

    fn erase(&self, ink: &mut Ink) {
        let pen = ink.pixels(0.05).max(2.0);
        let mut line: Vec<Place> = self.arc.points().collect();
        let out = bearing(self.hinge, self.tip);
        // A leaf that goes on past its tip lies against a wall.
        if share(&ink.dark, moved(self.tip, out, 2.0 * pen), moved(self.tip, out, ink.pixels(JAMB) + 2.0 * pen)) < 0.5 {
            line.extend(along(self.hinge, self.tip));
        }
        line.retain(|&point| distance(point, self.hinge).min(distance(point, self.latch)) > 2.0 * pen);
        let pixels = line.iter().flat_map(|&point| ink.marks.disc(point, pen));
        ink.erase(&pixels.filter(|&at| !ink.bodies.solid[at]).collect::<Vec<_>>());
    }
}

/// Whether a leaf has room to turn inside `arc`. The arc of a chair or a basin is full of its other lines.
fn is_free(arc: &Arc, ink: &Ink) -> bool {
    let part =
        |point: Place, share: f64| [0, 1].map(|axis| arc.centre[axis] + share * (point[axis] - arc.centre[axis]));
    let filled = arc.points().map(|point| {
        share(&ink.bodies, part(point, 0.3), point).max(share(&ink.dark, part(point, 0.3), part(point, 0.85)))
    });
    filled.sum::<f64>() < arc.points().count() as f64 / 3.0
}

/// How much of the line between two points is in `mask`.
fn share(mask: &Mask, from: Place, to: Place) -> f64 {
    let points = along(from, to);
    let count = points.len() as f64;
    points.filter(|&point| mask.holds(point)).count() as f64 / count
}

/// How much wall there is for a door to close against: 0 unless ink lies beyond both of its ends.
fn wall_beyond(ink: &Ink, hinge: Place, latch: Place) -> usize {
    let (way, reach) = (bearing(hinge, latch), ink.pixels(JAMB) / 2.0);
    let weight = |at: usize| usize::from(ink.dark.solid[at]) + 2 * usize::from(ink.bodies.solid[at]);
    let wall = |middle: Place| ink.dark.disc(middle, reach).map(weight).sum::<usize>();
    wall(moved(latch, way, reach + 2.0)) * wall(moved(hinge, way + PI, reach)).min(1)
}

/// The end `to` of a door, moved on until it touches ink, if any is near.
fn to_jamb(ink: &Ink, from: Place, to: Place) -> Place {
    let mut beyond = along(to, moved(to, bearing(from, to), ink.pixels(JAMB)));
    beyond.find(|&point| ink.dark.disc(point, 1.5).any(|at| ink.dark.solid[at])).unwrap_or(to)
}
