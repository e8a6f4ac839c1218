//! Finds the segments near a point or a segment, and the pairs of them that could be the two faces of a wall.

use floorsight_base::sort::SortOn;
use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Rect};
use rustc_hash::FxHashMap;

/// Buckets grow until the segments together cross no more than this many.
const MOST_ENTRIES: f64 = 2e6;

/// A bucket keeps no more, so that a scribble cannot make the search quadratic.
const MOST_IN_BUCKET: usize = 256;

/// The sine of the greatest angle between lines that count as parallel.
pub const PARALLEL: f64 = 0.06;

/// Segments in square buckets.
pub struct Near {
    /// The segments, in the order that they were given in.
    pub lines: Vec<Line>,
    side: f64,
    buckets: FxHashMap<[i64; 2], Vec<u32>>,
}

/// How far `point` is from the nearest point of `line`.
pub fn distance(point: Point, line: Line) -> f64 {
    line.nearest(point, 0.0).distance_sq.sqrt()
}

/// The area that `ring` winds around, which is negative if it runs clockwise. It may repeat its first point or not.
pub fn signed_area(ring: &[Point]) -> f64 {
    ring.windows(2).map(|side| (side[0] - ring[0]).cross(side[1] - ring[0])).sum::<f64>() / 2.0
}

/// Points along `line`, no more than `step` apart, with both ends.
pub fn along(line: Line, step: f64) -> impl Iterator<Item = Point> {
    let steps = (line.length() / step).ceil().max(1.0);
    (0..=steps as usize).map(move |at| line.eval(at as f64 / steps))
}

impl Near {
    /// Searches are quickest if they reach about as far as `side`.
    pub fn new(lines: Vec<Line>, side: f64) -> Self {
        let side = side.max(lines.iter().map(|line| line.length()).sum::<f64>() / MOST_ENTRIES);
        let mut near = Self { lines: Vec::new(), side, buckets: FxHashMap::default() };
        for (id, &line) in (0..).zip(&lines) {
            for point in along(line, side / 2.0) {
                let bucket = near.buckets.entry(near.bucket(point)).or_default();
                if bucket.last() != Some(&id) && bucket.len() < MOST_IN_BUCKET {
                    bucket.push(id);
                }
            }
        }
        Self { lines, ..near }
    }

    fn bucket(&self, point: Point) -> [i64; 2] {
        [point.x, point.y].map(|place| (place / self.side).floor() as i64)
    }

    /// The places in [`Self::lines`] of those within `reach` of `line`, and of some that are further, in order.
    pub fn around(&self, line: Line, reach: f64) -> Vec<usize> {
        let (mut ids, reach) = (Vec::new(), reach.min(8.0 * self.side) + self.side / 2.0);
        // The squares move one way along each axis, so a bucket that is not in the last one is new.
        let mut last = [0..0, 0..0];
        for point in along(line, self.side / 2.0) {
            let square = Rect::from_points(point, point).inflate(reach, reach);
            let (low, high) = (self.bucket(square.origin()), self.bucket(Point::new(square.x1, square.y1)));
            for x in low[0]..=high[0] {
                let new = (low[1]..=high[1]).filter(|y| !(last[0].contains(&x) && last[1].contains(y)));
                ids.extend(new.filter_map(|y| self.buckets.get(&[x, y])).flatten().map(|&id| id as usize));
            }
            last = [0, 1].map(|axis| low[axis]..high[axis].saturating_add(1));
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The places of the segments within `reach` of `point`.
    pub fn within(&self, point: Point, reach: f64) -> impl Iterator<Item = usize> {
        self.around(Line::new(point, point), reach)
            .into_iter()
            .filter(move |&id| distance(point, self.lines[id]) <= reach)
    }

    /// The nearest point of any segment, if one is within `reach`.
    pub fn nearest(&self, point: Point, reach: f64) -> Option<Point> {
        let feet = self.within(point, reach).map(|id| self.lines[id].eval(self.lines[id].nearest(point, 0.0).t));
        feet.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    /// Where other segments run beside `line`, at a distance in `apart`.
    pub fn beside(&self, line: Line, apart: std::ops::Range<f64>) -> Vec<Facing> {
        let facings = self.around(line, apart.end).into_iter().filter_map(|id| Facing::of(line, self.lines[id]));
        facings.filter(|facing| apart.contains(&facing.offset.abs())).collect()
    }
}

/// The stretch of a segment along which a parallel one runs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Facing {
    /// Where it starts, from the segment's start.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// To its left, or below 0 to its right.
    pub offset: f64,
    /// How much the offset grows from the middle of the stretch to its end.
    flare: f64,
}

impl Facing {
    /// Where `other` runs beside `line`, if it is parallel and does so at all.
    pub fn of(line: Line, other: Line) -> Option<Self> {
        let way = (line.p1 - line.p0).normalize();
        let [a, b] = [other.p0, other.p1].map(|end| way.dot(end - line.p0));
        let (from, to) = (a.min(b).max(0.0), a.max(b).min(line.length()));
        let is_parallel = way.cross(other.p1 - other.p0).abs() <= PARALLEL * other.length();
        (is_parallel && to > from).then(|| {
            let across = other.eval((from.midpoint(to) - a) / (b - a));
            let flare = way.cross(other.p1 - other.p0) / (b - a) * (to - from) / 2.0;
            Self { from, to, offset: way.cross(across - line.p0), flare }
        })
    }

    /// The corners of the space between `line` and the other segment.
    pub fn strip(self, line: Line) -> [Point; 4] {
        let way = (line.p1 - line.p0).normalize();
        let (start, end) = (line.p0 + way * self.from, line.p0 + way * self.to);
        let flare = self.flare.clamp(-self.offset.abs(), self.offset.abs());
        [start, end, end + way.turn_90() * (self.offset + flare), start + way.turn_90() * (self.offset - flare)]
    }

    /// The length that some of `facings` run along.
    pub fn covered(mut facings: Vec<Self>) -> f64 {
        facings.sort_on(|facing| facing.from);
        let add = |(sum, end): (f64, f64), facing: &Self| {
            (sum + (facing.to - facing.from.max(end)).max(0.0), end.max(facing.to))
        };
        facings.iter().fold((0.0, 0.0), add).0
    }
}

#[cfg(test)]
mod tests {
    use floorsight_base::testing::trials;

    use super::*;

    #[test]
    fn buckets_find_what_a_search_of_all_segments_does() {
        trials(200, |rng| {
            let side = 0.5 + rng.f64() * 3.0;
            let mut point = || Point::new(rng.f64() * 20.0 - 10.0, rng.f64() * 20.0 - 10.0);
            let near = Near::new((0..60).map(|_| Line::new(point(), point())).collect(), side);
            let (at, line) = (point(), near.lines[0]);
            assert_eq!(
                Vec::from_iter(near.within(at, 1.5)),
                Vec::from_iter((0..60).filter(|&id| distance(at, near.lines[id]) <= 1.5))
            );
            let all = near.lines.iter().filter_map(|&other| Facing::of(line, other));
            assert_eq!(
                near.beside(line, 0.1..2.0),
                Vec::from_iter(all.filter(|facing| (0.1..2.0).contains(&facing.offset.abs())))
            );
        });
    }
}
