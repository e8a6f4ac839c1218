//! Runs: straight stretches of wall between two parallel faces.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::near::{Facing, Near};
use kurbo::{Line, Point, Vec2};

use super::Solid;

/// In metres: a thicker wall stays an area.
pub(super) const THICKEST: f64 = 1.0;

/// In metres: the widest junction or pier that a run goes on through.
pub(super) const JUNCTION: f64 = 1.5;

/// A run is at least this many times as long as it is thick, unlike a column.
const SLENDER: f64 = 1.5;

#[derive(Debug, Clone, Copy)]
pub(super) struct Run {
    pub(super) line: Line,
    pub(super) thickness: f64,
}

pub(super) fn way(line: Line) -> Vec2 {
    (line.p1 - line.p0).normalize()
}

impl Run {
    /// Each end, with the direction that leads away from the run.
    pub(super) fn ends(self) -> [(Point, Vec2); 2] {
        [(self.line.p0, -way(self.line)), (self.line.p1, way(self.line))]
    }

    pub(super) fn outline(self) -> Vec<Point> {
        let (Line { p0, p1 }, half) = (self.line, way(self.line).turn_90() * self.thickness / 2.0);
        vec![p0 - half, p1 - half, p1 + half, p0 + half]
    }
}

/// How far a band of `width` gets from `start` along `way` before it meets one of `edges`, if that is at most `most`.
pub(super) fn first_met(edges: &Near, start: Point, way: Vec2, width: f64, most: f64) -> Option<f64> {
    let met = |id: usize| {
        let [a, b] =
            [edges.lines[id].p0, edges.lines[id].p1].map(|end| Vec2::new(way.dot(end - start), way.cross(end - start)));
        let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
        if low.y > width / 2.0 || high.y < -width / 2.0 {
            return None;
        }
        let ahead = |end: Vec2| match end.y.clamp(-width / 2.0, width / 2.0) {
            y if y == end.y => end.x,
            y => low.x + (high.x - low.x) * (y - low.y) / (high.y - low.y),
        };
        let (one, other) = (ahead(low), ahead(high));
        (one.max(other) >= 0.0).then(|| one.min(other).max(0.0))
    };
    let near = edges.around(Line::new(start, start + way * most), width / 2.0);
    near.into_iter().filter_map(met).filter(|&ahead| ahead <= most).reduce(f64::min)
}

impl Solid {
    /// How far a wall of `thickness` that ends at `end` could go on along `way` within the solid, up to `most`.
    pub(super) fn reach(&self, (end, way): (Point, Vec2), thickness: f64, most: f64) -> f64 {
        let (width, back) = ((thickness - 2.0 * self.tolerance).max(thickness / 3.0), self.tolerance / 2.0);
        first_met(&self.edges, end - way * back, way, width, most + back).map_or(most, |ahead| (ahead - back).max(0.0))
    }

    /// The stretch between `face` and `other`, if they face each other across nothing but solid.
    fn between(&self, face: Line, other: Line) -> Option<Run> {
        let (facing, ahead) = (Facing::of(face, other)?, way(face));
        let gap = |along: f64| (face.p0 + ahead * along - other.p0).cross(way(other)) / way(other).dot(ahead);
        let [first, last] = [facing.from, facing.to].map(|along| (along, gap(along)));
        let [p0, p1] = [first, last].map(|(along, gap)| face.p0 + ahead * along + ahead.turn_90() * gap / 2.0);
        let (run, slack) = (Run { line: Line::new(p0, p1), thickness: facing.offset }, self.tolerance);
        let is_even = (first.1 - last.1).abs() <= 2.0 * slack && facing.to - facing.from > 2.0 * slack;
        let inner = run.line.length() - 2.0 * slack;
        let is_filled = || self.reach((p0 + ahead * slack, way(run.line)), run.thickness, inner) >= inner;
        (ahead.dot(way(other)) < 0.0 && (1e-3..=THICKEST).contains(&run.thickness) && is_even && is_filled())
            .then_some(run)
    }

    /// The runs, each as long as its faces go on, across junctions too.
    pub(super) fn runs(&self) -> Vec<Run> {
        let faces = &self.edges.lines;
        let facing = |(id, &face): (usize, &Line)| {
            let later = self.edges.around(face, THICKEST).into_iter().filter(move |&other| other > id);
            later.filter_map(move |other| self.between(face, faces[other]))
        };
        let mut pieces: Vec<Run> = faces.iter().enumerate().flat_map(facing).collect();
        pieces.sort_on(|piece| Reverse(piece.line.length()));
        let near = Near::new(pieces.iter().map(|piece| piece.line).collect(), 1.0);
        let (mut is_used, mut runs) = (vec![false; pieces.len()], Vec::new());
        for (id, &(mut run)) in pieces.iter().enumerate() {
            if std::mem::replace(&mut is_used[id], true) {
                continue;
            }
            for _ in 0..2 {
                while let Some((next, length)) = self.sequel(run, &pieces, &near, &is_used) {
                    is_used[next] = true;
                    run.line.p1 += way(run.line) * length;
                }
                run.line = run.line.reversed();
            }
            runs.extend((run.line.length() >= (SLENDER * run.thickness).max(10.0 * self.tolerance)).then_some(run));
        }
        runs
    }

    /// The nearest of `pieces` that carries `run` on past its last end, and by how much.
    fn sequel(&self, run: Run, pieces: &[Run], near: &Near, is_used: &[bool]) -> Option<(usize, f64)> {
        let (end, ahead) = run.ends()[1];
        let reach = self.reach((end, ahead), run.thickness, JUNCTION) + self.tolerance;
        let carries_on = |id: usize| {
            let Run { line, thickness } = pieces[id];
            let [a, b] = [line.p0, line.p1].map(|point| ahead.dot(point - end));
            let is_in_line = [line.p0, line.p1].iter().all(|&point| ahead.cross(point - end).abs() <= self.tolerance);
            let is_alike = !is_used[id] && (thickness - run.thickness).abs() <= self.tolerance;
            (is_alike && is_in_line && a.min(b) <= reach && a.max(b) > 0.0).then_some((id, a.max(b)))
        };
        let candidates = near.around(Line::new(end, end + ahead * reach), self.tolerance);
        candidates.into_iter().filter_map(carries_on).min_by(|a, b| a.1.total_cmp(&b.1))
    }
}
