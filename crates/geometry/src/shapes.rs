//! Simpler shapes that stand for a line or a region.

use kurbo::{Line, ParamCurveNearest, Point};

use crate::Region;
use crate::lattice::snap_all;

/// The convex hull, anticlockwise, by Andrew's monotone chain.
pub fn hull(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let (mut points, mut ring) = (Vec::from_iter(points), Vec::new());
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    for _ in 0..2 {
        let mut chain = Vec::<Point>::new();
        for &point in &points {
            while let [.., before, last] = chain[..]
                && (last - before).cross(point - last) <= 0.0
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        ring.extend(chain);
        points.reverse();
    }
    ring
}

/// `line` without the points that lie within `slack` of what is left, by the method of Douglas and Peucker.
pub fn simplified(line: &[Point], slack: f64) -> Vec<Point> {
    /// A longer stretch is halved first, which bounds the time on a spiral.
    const LONGEST: usize = 4096;
    let (mut kept, mut stretches) = (vec![line[0]], vec![(0, line.len() - 1)]);
    while let Some((first, last)) = stretches.pop().filter(|(first, last)| first < last) {
        let chord = Line::new(line[first], line[last]);
        let strays = (first + 1..last).map(|at| (chord.nearest(line[at], 0.0).distance_sq, at));
        let split = if last - first > LONGEST {
            Some((f64::MAX, first.midpoint(last)))
        } else {
            strays.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        match split.filter(|&(stray, _)| stray > slack * slack) {
            Some((_, at)) => stretches.extend([(at, last), (first, at)]),
            None => kept.push(line[last]),
        }
    }
    kept
}

impl Region {
    /// The region with its outlines [`simplified`]. What is not much wider than `slack` may be lost.
    pub fn simplified(&self, slack: f64) -> Self {
        let simple = |ring: Vec<Point>| snap_all(&simplified(&[&ring[..], &ring[..1]].concat(), slack)[1..]);
        Self::wound_by(&Vec::from_iter(self.rings().map(simple)))
    }

    /// The region without its holes.
    pub fn filled(&self) -> Self {
        Self::wound_by(self.parts.iter().map(|part| &part.rings[0]))
    }

    /// The region with its gaps under `width` filled.
    pub fn closed(&self, width: f64) -> Self {
        self.offset_mitred(width / 2.0).offset_mitred(-width / 2.0).union(self)
    }

    /// The connected piece with the greatest area.
    pub fn largest(&self) -> Option<Self> {
        self.parts().into_iter().max_by(|a, b| a.area().total_cmp(&b.area()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_is_near_the_simplified_line_and_within_the_hull() {
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let line = Vec::from_iter((0..rng.usize(3..40)).map(|_| Point::new(rng.f64(), rng.f64())));
            let slack = rng.f64() / 2.0;
            let (kept, ring) = (simplified(&line, slack), hull(line.iter().copied()));
            assert_eq!([kept.first(), kept.last()], [line.first(), line.last()]);
            for &point in &line {
                let is_near = |leg: &[Point]| Line::new(leg[0], leg[1]).nearest(point, 0.0).distance_sq.sqrt() <= slack;
                assert!(kept.windows(2).any(is_near), "{seed}");
                let mut sides = ring.iter().zip(ring.iter().cycle().skip(1));
                assert!(sides.all(|(&from, &to)| (to - from).cross(point - from) >= -1e-12), "{seed}");
            }
        }
    }
}
