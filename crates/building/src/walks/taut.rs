//! Pulls a route taut: corners are dropped, cut and moved, in ever smaller steps, wherever that costs less.

use std::f64::consts::FRAC_PI_4;

use floorsight_geometry::{Point, Vec2};

use super::field::Footing;
use super::terrain::{Patch, Terrain};

/// A watched metre costs as much as this many others.
const WATCHED: f64 = 200.0;
/// The metres by which corners are moved.
const STEPS: [f64; 7] = [2.0, 0.8, 0.3, 0.12, 0.05, 0.02, 0.008];
/// The most rounds with one step.
const ROUNDS: usize = 8;
/// A corner becomes two only to save this many metres.
const WORTH_A_CORNER: f64 = 0.04;

pub(super) struct Taut<'a> {
    pub terrain: &'a Terrain,
    /// That of a face.
    pub footing: &'a dyn Fn(usize) -> Footing,
    /// Where the first point may be moved to. The last stays at the goal.
    pub start: &'a dyn Fn(&Patch) -> bool,
}

impl Taut<'_> {
    pub fn pulled(&self, line: Vec<Point>) -> Vec<Point> {
        let mut line = self.without_spare_corners(&line);
        for step in STEPS {
            for _ in 0..ROUNDS {
                let changes =
                    (0..line.len()).rev().filter(|&at| self.cut(&mut line, at) || self.shift(&mut line, at, step));
                if changes.count() == 0 {
                    break;
                }
                line = self.without_spare_corners(&line);
            }
        }
        line
    }

    /// Infinite if the way between two points is shut.
    fn leg(&self, from: Point, to: Point) -> f64 {
        let (mut cost, mut done) = (0.0, 0.0);
        for (face, [comes, goes]) in self.terrain.stays(from, to) {
            match (self.footing)(face) {
                Footing::Shut => return f64::INFINITY,
                Footing::Watched => cost += (goes - comes) * WATCHED,
                Footing::Unseen => cost += goes - comes,
            }
            done = goes;
        }
        if (1.0 - done) * from.distance(to) < 1e-6 { cost * from.distance(to) } else { f64::INFINITY }
    }

    fn cost(&self, line: &[Point]) -> f64 {
        line.windows(2).map(|leg| self.leg(leg[0], leg[1])).sum()
    }

    /// Whether `point` is on an open face that passes `test`.
    fn is_on(&self, point: Point, test: &dyn Fn(&Patch) -> bool) -> bool {
        let face = self.terrain.mosaic.locate(point).map(|triangle| self.terrain.mosaic.face(triangle));
        face.is_some_and(|face| (self.footing)(face) != Footing::Shut && test(&self.terrain.patches[face]))
    }

    fn without_spare_corners(&self, line: &[Point]) -> Vec<Point> {
        let last = line.iter().position(|&point| self.is_on(point, &|patch| patch.goal)).unwrap_or(line.len() - 1);
        let first = line[..=last].iter().rposition(|&point| self.is_on(point, self.start)).unwrap_or(0);
        // Each corner that is kept, and the cost of the leg to it.
        let mut kept = vec![(line[first], 0.0)];
        for &point in &line[first + 1..=last] {
            let mut cost = self.leg(kept[kept.len() - 1].0, point);
            while let [.., (before, _), (_, to_corner)] = kept[..] {
                let direct = self.leg(before, point);
                if direct.is_infinite() || direct > to_corner + cost + WORTH_A_CORNER / 8.0 {
                    break;
                }
                cost = direct;
                kept.pop();
            }
            kept.push((point, cost));
        }
        kept.into_iter().map(|(point, _)| point).collect()
    }

    /// Replaces the corner `at` a place by two on its legs, if that saves enough.
    fn cut(&self, line: &mut Vec<Point>, at: usize) -> bool {
        let Some(&[before, corner, after]) = at.checked_sub(1).and_then(|first| line.get(first..at + 2)) else {
            return false;
        };
        let shorter = corner.distance(before).min(corner.distance(after));
        let cuts = [0.8, 0.4, 0.2, 0.1]
            .map(|share| [before, after].map(|end| corner.lerp(end, share * shorter / corner.distance(end))));
        let saves = |&[from, to]: &[Point; 2]| {
            corner.distance(from) + corner.distance(to) > from.distance(to) + WORTH_A_CORNER
                && self.cost(&[before, from, to, after]) + WORTH_A_CORNER < self.cost(&[before, corner, after])
        };
        cuts.into_iter().find(saves).map(|cut| drop(line.splice(at..=at, cut))).is_some()
    }

    /// Moves the point `at` a place by `step` in the best of a few directions, if that costs less.
    fn shift(&self, line: &mut [Point], at: usize, step: f64) -> bool {
        let (point, before, after) = (line[at], at.checked_sub(1).map(|at| line[at]), line.get(at + 1).copied());
        let cost = |point: Point| {
            let to_it = before.map_or(0.0, |before| self.leg(before, point));
            if to_it.is_finite() { to_it + after.map_or(0.0, |after| self.leg(point, after)) } else { to_it }
        };
        let may_lie_at = |&point: &Point| {
            self.is_on(point, &|patch| (before.is_some() || (self.start)(patch)) && (after.is_some() || patch.goal))
        };
        let along_legs = before.into_iter().chain(after).map(|end| (end - point).normalize());
        let around = (0..8).map(|turn| Vec2::from_angle(f64::from(turn) * FRAC_PI_4));
        let moved = along_legs.chain(around).map(|way| point + way * step).filter(may_lie_at);
        let best = moved.map(|point| (cost(point), point)).min_by(|one, other| one.0.total_cmp(&other.0));
        best.filter(|best| best.0 + step / 100.0 < cost(point)).map(|best| line[at] = best.1).is_some()
    }
}
