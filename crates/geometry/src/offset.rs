//! Offsets and strokes, by winding numbers (Chen and McMains, 2005).
//!
//! Each edge is moved sideways. Where two moved edges part they are joined by an arc or a mitre, and where they cross
//! they are joined through their old corner. The winding number of that curve is the region's, plus or minus one for
//! each edge's strip and each corner's wedge that holds the point. So the offset is where it is positive.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Point, Vec2};

use crate::lattice::{Node, Ring, STEPS, metres, sides, snap, snap_all};
use crate::{REACH, Region};

/// How far a chord may lie from its arc, in metres, before its ends are rounded.
const SAGITTA: f64 = 0.000_48;

/// A mitre is cut off at this many times the offset from its corner.
const MITRE_LIMIT: f64 = 5.0;

#[derive(Clone, Copy)]
enum Join {
    Round,
    Mitre,
}

impl Region {
    /// A wall of `thickness` along `line`, with flat ends and mitred corners. A line that ends where it starts is
    /// mitred there too. A mitre is cut off at 2.5 times the thickness from its corner.
    pub fn stroke(line: &[Point], thickness: f64) -> Self {
        let mut nodes = snap_all(line);
        nodes.dedup();
        if nodes.len() < 2 || thickness.is_nan() || thickness <= 0.0 {
            return Self::default();
        }
        let half = (thickness / 2.0).min(4.0 * REACH);
        let back: Ring = nodes.iter().rev().copied().collect();
        if nodes.len() > 3 && nodes[0] == back[0] {
            return Self::wound_by(&[&nodes, &back].map(|ring| moved_ring(&ring[1..], half, Join::Mitre)));
        }
        let mut outline = Ring::new();
        for side in [nodes, back] {
            let last = side.len() - 1;
            outline.push(snap(metres(side[0]) + right_of(side[0], side[1]) * half));
            side.windows(3).for_each(|three| corner([three[0], three[1], three[2]], half, Join::Mitre, &mut outline));
            outline.push(snap(metres(side[last]) + right_of(side[last - 1], side[last]) * half));
        }
        Self::wound_by([&outline])
    }

    /// The region grown by `metres`, or shrunk if that is negative. Arcs become chords that start and end on them and
    /// stay within 0.5 mm of them.
    pub fn offset(&self, metres: f64) -> Self {
        self.moved(metres, Join::Round)
    }

    /// Like [`offset`](Self::offset), but corners stay sharp up to five times `metres` from where they were.
    pub fn offset_mitred(&self, metres: f64) -> Self {
        self.moved(metres, Join::Mitre)
    }

    fn moved(&self, by: f64, join: Join) -> Self {
        if by == 0.0 || by.is_nan() {
            return self.clone();
        }
        let by = by.clamp(-4.0 * REACH, 4.0 * REACH);
        let lasting = self.parts.iter().filter(|part| part.bounds.size().min_side() + 2.0 * by > 0.0);
        let rings: Vec<Ring> = lasting.flat_map(|part| &part.rings).map(|ring| moved_ring(ring, by, join)).collect();
        Self::wound_by(&rings)
    }
}

/// The unit vector to the right of the way between two different nodes.
fn right_of(from: Node, to: Node) -> Vec2 {
    Vec2::new(f64::from(to.y - from.y), f64::from(from.x - to.x)).normalize()
}

/// The curve that runs `by` metres to the right of `ring`.
fn moved_ring(ring: &[Node], by: f64, join: Join) -> Ring {
    let mut curve = Ring::new();
    let mut before = ring[ring.len() - 1];
    for (at, after) in sides(ring) {
        corner([before, at, after], by, join, &mut curve);
        before = at;
    }
    curve
}

/// Adds to `curve` the way from the end of one moved edge to the start of the next.
fn corner([before, at, after]: [Node; 3], by: f64, join: Join, curve: &mut Ring) {
    let (first, second) = (right_of(before, at), right_of(at, after));
    let (sine, cosine) = (first.cross(second), first.dot(second));
    let mut add = |direction: Vec2| curve.push(snap(metres(at) + direction * by));
    let mitre = (first + second) / (1.0 + cosine);
    let turn = sine.abs().atan2(cosine);
    if sine * by < 0.0 {
        // Where the strips cross within the nearer half of both edges, the loop through the corner lies in both of
        // them, and leaving it out spares the overlay its crossings and their rounding.
        let shorter = metres(at).distance(metres(before)).min(metres(at).distance(metres(after)));
        if cosine > -1e-9 && by.abs() * sine.abs() + 1.0 / STEPS < shorter / 2.0 {
            add(mitre);
        } else {
            [first, Vec2::ZERO, second].into_iter().for_each(add);
        }
        return;
    }
    match join {
        Join::Round => {
            let widest = (2.0 * (1.0 - SAGITTA / by.abs()).max(0.0).acos()).min(FRAC_PI_4);
            let chords = (turn / widest).ceil().max(1.0);
            let step = (turn / chords).copysign(by);
            (0..=chords as u32).for_each(|chord| add(Vec2::from_angle(first.atan2() + step * f64::from(chord))));
        }
        Join::Mitre if (turn / 2.0).cos() * MITRE_LIMIT >= 1.0 => add(mitre),
        Join::Mitre => {
            let overshoot = ((MITRE_LIMIT - (turn / 2.0).cos()) / (turn / 2.0).sin()).copysign(by);
            add(first + first.turn_90() * overshoot);
            add(second - second.turn_90() * overshoot);
        }
    }
}
