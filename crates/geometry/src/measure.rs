//! Sizes of a region, and where points lie in it. Each costs O(edges), except for the inner point.

use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use kurbo::{Line, Point, Vec2};

use crate::Region;
use crate::lattice::{Node, STEPS, double_area, sides, snap};
use crate::region::Part;

/// The search for an inner point ends within this share of the greatest depth.
const DEPTH_TOLERANCE: f64 = 0.02;

/// It also ends after this many squares, which a long and even strip would otherwise exceed without gain.
const MOST_SQUARES: usize = 2_000;

impl Region {
    /// Its area in square metres.
    pub fn area(&self) -> f64 {
        self.parts.iter().map(Part::double_area).sum::<i128>() as f64 / (2.0 * STEPS * STEPS)
    }

    /// The length of its outlines and holes.
    pub fn perimeter(&self) -> f64 {
        self.edges().fold(0.0, |sum, edge| sum + edge.length())
    }

    /// Whether `point`, rounded to 10 micrometres, is inside or on an edge.
    pub fn contains(&self, point: Point) -> bool {
        let near = |part: &&Part| part.bounds.inflate(1.0 / STEPS, 1.0 / STEPS).contains(point);
        self.parts.iter().filter(near).any(|part| part.contains(snap(point)))
    }

    /// How far `point` is from the region: 0 inside it, and infinite if it is empty.
    pub fn distance(&self, point: Point) -> f64 {
        if self.contains(point) {
            return 0.0;
        }
        self.nearest_on_edge(point).map_or(f64::INFINITY, |nearest| nearest.distance(point))
    }

    /// The point of an edge that is nearest to `point`, unless the region is empty.
    pub fn nearest_on_edge(&self, point: Point) -> Option<Point> {
        let (mut nearest, mut least) = (None, f64::INFINITY);
        for part in &self.parts {
            let bounds = part.bounds;
            let in_bounds = Point::new(point.x.clamp(bounds.x0, bounds.x1), point.y.clamp(bounds.y0, bounds.y1));
            if in_bounds.distance_squared(point) >= least {
                continue;
            }
            for foot in part.edges().map(|edge| foot(edge, point)) {
                if foot.distance_squared(point) < least {
                    (nearest, least) = (Some(foot), foot.distance_squared(point));
                }
            }
        }
        nearest
    }

    /// Its centre of mass, which may lie outside it, or the origin if it is empty.
    pub fn centroid(&self) -> Point {
        let centre = self.bounds().center();
        let (mut moment, mut mass) = (Vec2::ZERO, 0.0);
        for (a, b) in self.edges().map(|edge| (edge.p0 - centre, edge.p1 - centre)) {
            moment += (a + b) * a.cross(b);
            mass += 3.0 * a.cross(b);
        }
        if mass > 0.0 { centre + moment / mass } else { centre }
    }

    /// A point well inside the largest part, unless the region is empty.
    ///
    /// As in polylabel, squares are quartered in the order of the greatest depth that a point of theirs could have.
    /// The centroid is kept where nothing is clearly deeper, so a rectangle gives its centre.
    pub fn inner_point(&self) -> Option<Point> {
        let part = Region::of_parts(vec![self.parts.iter().max_by_key(|part| part.double_area())?.clone()]);
        let depth = |point: Point| {
            let distance = part.nearest_on_edge(point).map_or(0.0, |nearest| nearest.distance(point));
            if part.contains(point) { distance } else { -distance }
        };
        let mut best = (depth(part.centroid()), part.centroid());
        let mut consider = |point: Point| {
            let depth = depth(point);
            if depth > best.0 + DEPTH_TOLERANCE * best.0.abs() {
                best = (depth, point);
            }
            (depth, best.0)
        };
        consider(part.middle_of_widest_span());
        let mut squares = vec![(part.bounds().center(), part.bounds().size().max_side() / 2.0)];
        let mut queue = BinaryHeap::from([(0, 0)]);
        while let Some((_, index)) = queue.pop().filter(|_| squares.len() < MOST_SQUARES) {
            let (centre, half) = (squares[index].0, squares[index].1 / 2.0);
            for quarter in [(-half, -half), (half, -half), (-half, half), (half, half)].map(|step| centre + step) {
                let (depth, deepest) = consider(quarter);
                let promise = depth + half * SQRT_2;
                if promise > deepest.max(0.0) * (1.0 + DEPTH_TOLERANCE) {
                    // Positive numbers are in the order of their bits.
                    queue.push((promise.to_bits(), squares.len()));
                    squares.push((quarter, half));
                }
            }
        }
        Some(best.1)
    }

    /// A point inside a connected region however thin it is, on a level line that passes through no corner.
    fn middle_of_widest_span(&self) -> Point {
        let y = ((self.bounds().center().y * STEPS + 0.25).floor() + 0.5) / STEPS;
        let mut crossings: Vec<f64> = (self.edges().filter(|edge| (edge.p0.y < y) != (edge.p1.y < y)))
            .map(|Line { p0, p1 }| p0.lerp(p1, (y - p0.y) / (p1.y - p0.y)).x)
            .collect();
        crossings.sort_by(f64::total_cmp);
        let widest = crossings.chunks_exact(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
        widest.map_or(self.bounds().center(), |span| Point::new(span[0].midpoint(span[1]), y))
    }
}

impl Part {
    fn double_area(&self) -> i128 {
        self.rings.iter().map(|ring| double_area(ring)).sum()
    }

    fn contains(&self, node: Node) -> bool {
        let from_node = |end: Node| (i64::from(end.x) - i64::from(node.x), i64::from(end.y) - i64::from(node.y));
        let mut inside = false;
        for ring in &self.rings {
            for (a, b) in sides(ring).filter(|(a, b)| a.y.min(b.y) <= node.y && node.y <= a.y.max(b.y)) {
                let ((ax, ay), (bx, by)) = (from_node(a), from_node(b));
                if ax * by == ay * bx && ax * bx <= 0 {
                    return true;
                }
                inside ^= (ay > 0) != (by > 0) && (ax * by > ay * bx) == (by > 0);
            }
        }
        inside
    }
}

/// The point of `edge`, which has a length, that is nearest to `point`.
pub(crate) fn foot(edge: Line, point: Point) -> Point {
    let along = edge.p1 - edge.p0;
    edge.p0 + along * ((point - edge.p0).dot(along) / along.hypot2()).clamp(0.0, 1.0)
}
