//! A region with its edges at hand, for many questions about points and short lines.

use floorsight_geometry::Region;
use floorsight_geometry::near::{Near, distance};
use kurbo::{Line, ParamCurve, Point};

use super::simplified_rings;

/// In metres: a bend in a face that is slighter than this comes from rounding.
const ROUNDING: f64 = 5e-4;

pub(in crate::formats) struct Solid {
    pub(in crate::formats) region: Region,
    /// Each has the solid on its left.
    pub(super) edges: Near,
    pub(super) tolerance: f64,
    /// The edges that reach into each of some level bands of one height, from the bottom.
    bands: Vec<Vec<Line>>,
}

impl Solid {
    pub(in crate::formats) fn new(region: Region, tolerance: f64) -> Self {
        let rings = region.polygons().into_iter().filter_map(|rings| simplified_rings(&rings, ROUNDING)).flatten();
        let sides = |ring: Vec<Point>| (0..ring.len()).map(move |at| Line::new(ring[at], ring[(at + 1) % ring.len()]));
        let edges = Near::new(rings.flat_map(sides).collect(), 0.5);
        let bands = vec![Vec::new(); 2 * edges.lines.len().isqrt() + 1];
        let mut solid = Self { region, edges, tolerance, bands };
        for &edge in &solid.edges.lines {
            let [one, other] = [edge.p0, edge.p1].map(|end| solid.band(end));
            solid.bands[one.min(other)..=one.max(other)].iter_mut().for_each(|band| band.push(edge));
        }
        solid
    }

    fn band(&self, point: Point) -> usize {
        let (bounds, count) = (self.region.bounds(), self.bands.len());
        (((point.y - bounds.y0) / bounds.height() * count as f64) as usize).min(count - 1)
    }

    /// Whether `point` is inside. One that is on an edge may go either way.
    pub(in crate::formats) fn contains(&self, point: Point) -> bool {
        let is_to_the_right = |Line { p0, p1 }: &&Line| {
            (p0.y > point.y) != (p1.y > point.y) && p0.lerp(*p1, (point.y - p0.y) / (p1.y - p0.y)).x > point.x
        };
        self.bands[self.band(point)].iter().filter(is_to_the_right).count() % 2 == 1
    }

    /// The pieces of `line` that lie neither in the solid nor within `slack` of one of its edges, in their order.
    pub(in crate::formats) fn uncovered(&self, line: Line, slack: f64) -> Vec<Line> {
        let near = Vec::from_iter(self.edges.around(line, slack).into_iter().map(|id| self.edges.lines[id]));
        let span = line.p1 - line.p0;
        let stops = near.iter().flat_map(|&edge| {
            let crossing = line.crossing_point(edge).filter(|&at| distance(at, edge) <= ROUNDING);
            [edge.p0, edge.p1].into_iter().chain(crossing).filter(|&at| distance(at, line) <= slack)
        });
        let mut shares = Vec::from_iter(stops.map(|at| (span.dot(at - line.p0) / span.hypot2()).clamp(0.0, 1.0)));
        shares.extend([0.0, 1.0]);
        shares.sort_by(f64::total_cmp);
        let mut pieces: Vec<Line> = Vec::new();
        for ends in shares.windows(2).filter(|ends| ends[0] < ends[1]) {
            let piece = Line::new(line.eval(ends[0]), line.eval(ends[1]));
            let is_along = |&edge: &Line| distance(piece.p0, edge).max(distance(piece.p1, edge)) <= slack;
            match pieces.last_mut() {
                _ if near.iter().any(is_along) || self.contains(piece.midpoint()) => {}
                Some(last) if last.p1 == piece.p0 => last.p1 = piece.p1,
                _ => pieces.push(piece),
            }
        }
        pieces
    }
}
