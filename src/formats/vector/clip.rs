//! What shows of a path: the part within its clips, and under no white shape that is drawn later.

use std::rc::Rc;

use floorsight_geometry::Region;
use floorsight_geometry::near::Near;
use kurbo::{Affine, Line, Point, Rect};

use super::linework::{Ink, Linework, Mark, bounds, is_closed, segments};
use crate::error::Result;
use crate::formats::outline::Solid;

/// The side that a window is scaled to, since regions have a range and a precision of their own.
const SIDE: f64 = 20.0;

/// On that scale: a line this near the edge of what is hidden still shows.
const EDGE: f64 = 2e-3;

/// No more clips within one another count by their shapes.
const MOST_SHAPES: usize = 8;

/// A hidden part of a window.
struct Stencil {
    hidden: Solid,
    /// From the sheet.
    scale: Affine,
    corners: usize,
}

impl Stencil {
    /// Hides what is inside `rings`, or outside.
    fn new(rings: &[Vec<Point>], window: Rect, hides_inside: bool) -> Self {
        let scale = Affine::scale(SIDE / window.size().max_side()).pre_translate(-window.origin().to_vec2());
        let rings = Vec::from_iter(rings.iter().map(|ring| Vec::from_iter(ring.iter().map(|&at| scale * at))));
        let (shape, all) = (Region::even_odd(&rings), Region::rect(Rect::new(-1.0, -1.0, SIDE + 1.0, SIDE + 1.0)));
        let hidden = if hides_inside { shape } else { all.difference(&shape) }.offset_mitred(-EDGE);
        Self { corners: hidden.edges().count(), hidden: Solid::new(hidden, 0.0), scale }
    }

    fn cut(&self, mark: Mark) -> Vec<Mark> {
        let moved = |line: &Vec<Point>, by: Affine| Vec::from_iter(line.iter().map(|&at| by * at));
        let (lines, back) =
            (Vec::from_iter(mark.lines.iter().map(|line| moved(line, self.scale))), self.scale.inverse());
        if let Ink::Fill { .. } = mark.ink {
            let whole = Region::even_odd(&lines);
            if whole.intersection(&self.hidden.region).is_empty() {
                return vec![mark];
            }
            let closed = |ring: Vec<Point>| moved(&[&ring[..], &ring[..1]].concat(), back);
            let lines = Vec::from_iter(whole.difference(&self.hidden.region).rings().map(closed));
            return Vec::from_iter((!lines.is_empty()).then_some(Mark { lines, ..mark }));
        }
        let mut shown: Vec<Vec<Point>> = Vec::new();
        for piece in segments(&lines[0]).flat_map(|line| self.hidden.uncovered(line, 1e-6)) {
            match shown.last_mut() {
                Some(last) if last[last.len() - 1].distance(piece.p0) < 1e-9 => last.push(piece.p1),
                _ => shown.push(vec![piece.p0, piece.p1]),
            }
        }
        let is_whole = |line: &Vec<Point>| {
            line.len() == lines[0].len() && line.iter().zip(&lines[0]).all(|(a, b)| a.distance(*b) < 1e-9)
        };
        if shown.first().is_some_and(is_whole) {
            return vec![mark];
        }
        shown.iter().map(|line| Mark { lines: vec![moved(line, back)], ..mark }).collect()
    }
}

/// The part of a sheet that a path may draw on.
#[derive(Clone, Default)]
pub(super) struct Clip {
    /// `None` for everywhere.
    window: Option<Rect>,
    shapes: Vec<Rc<Stencil>>,
}

impl Clip {
    pub(super) fn new(window: Rect) -> Self {
        Self { window: Some(window), shapes: Vec::new() }
    }

    /// What is also within `rings`, by the even-odd rule.
    pub(super) fn within(&self, rings: &[Vec<Point>]) -> Self {
        let own = bounds(rings.iter().flatten().copied()).unwrap_or_default();
        let slack = 1e-5 * own.size().max_side();
        let window = own.inflate(slack, slack).intersect(self.window.unwrap_or(own.inflate(slack, slack)));
        let is_square = |side: Line| (side.p0.x - side.p1.x).abs().min((side.p0.y - side.p1.y).abs()) <= slack;
        let is_box = matches!(rings, [ring] if ring.len() <= 5 && segments(ring).all(is_square));
        let mut shapes = self.shapes.clone();
        if !is_box && window.area() > 0.0 && shapes.len() < MOST_SHAPES {
            shapes.push(Rc::new(Stencil::new(rings, own, false)));
        }
        Self { window: Some(window), shapes }
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        self.window.is_none_or(|window| window.contains(point))
            && self.shapes.iter().all(|shape| !shape.hidden.contains(shape.scale * point))
    }

    /// What cutting `mark` is counted as, in points.
    pub(super) fn cost(&self, mark: &Mark) -> usize {
        let share = if matches!(mark.ink, Ink::Fill { .. }) { 4 } else { 400 };
        self.shapes.iter().map(|shape| 2 + shape.corners / share).sum()
    }

    pub(super) fn cut(&self, mark: Mark) -> Vec<Mark> {
        let marks = match self.window {
            Some(window) => mark.clipped(window),
            None => vec![mark],
        };
        self.shapes.iter().fold(marks, |marks, shape| marks.into_iter().flat_map(|mark| shape.cut(mark)).collect())
    }
}

impl Linework {
    /// Takes out what its [`covers`](Self::covers) hide. One that only backs a label hides nothing, since the wall
    /// goes on under the words.
    pub(super) fn hide_covered(&mut self) -> Result<()> {
        let side = self.frame.size().max_side() / 100.0;
        let words = Near::new(self.labels.iter().map(|label| Line::new(label.at, label.at)).collect(), side);
        let mut covers = Vec::new();
        for at in std::mem::take(&mut self.covers) {
            let Some(extent) = bounds(self.marks[at].points()) else { continue };
            let backs = |id: usize| {
                extent.contains(self.labels[id].at) && extent.size().min_side() < 8.0 * self.labels[id].height
            };
            if !words.within(extent.center(), extent.size().max_side()).any(backs) {
                covers.push((at, extent, Stencil::new(&self.marks[at].lines, self.frame, true)));
            }
        }
        // The covers that reach into each of some upright bands.
        let band = |x: f64, frame: Rect| (((x - frame.x0) / side) as usize).min(100);
        let (mut bands, frame) = (vec![Vec::new(); 101], self.frame);
        for (id, (_, extent, _)) in covers.iter().enumerate() {
            bands[band(extent.x0, frame)..=band(extent.x1, frame)].iter_mut().for_each(|band| band.push(id));
        }
        for (at, mark) in std::mem::take(&mut self.marks).into_iter().enumerate() {
            let own = bounds(mark.points()).unwrap_or_default();
            let near = &bands[band(own.x0, frame)..=band(own.x1, frame)];
            let mut over =
                Vec::from_iter(near.iter().flatten().filter(|&&id| covers[id].0 > at && covers[id].1.overlaps(own)));
            over.sort_unstable();
            over.dedup();
            let mut marks = vec![mark];
            for &id in over.into_iter().filter(|_| covers.binary_search_by_key(&at, |cover| cover.0).is_err()) {
                self.spend(marks.iter().map(|mark| 1 + mark.points().count() / 8).sum())?;
                marks = marks.into_iter().flat_map(|mark| covers[id].2.cut(mark)).collect();
            }
            self.spend(near.iter().map(Vec::len).sum::<usize>() / 1000)?;
            self.marks.extend(marks);
        }
        Ok(())
    }
}

impl Mark {
    /// What lies within `window`. A fill stays closed, and a pen's line may fall into several.
    pub(super) fn clipped(self, window: Rect) -> Vec<Self> {
        if bounds(self.points()).is_some_and(|own| window.contains_rect(own)) {
            return vec![self];
        }
        let cut = self.lines.iter().map(|line| clip(line, window, matches!(self.ink, Ink::Fill { .. })));
        match self.ink {
            Ink::Pen { .. } => cut.flatten().map(|line| Self { lines: vec![line], ..self }).collect(),
            Ink::Fill { .. } => Vec::from_iter(
                Some(Self { lines: cut.flatten().collect(), ..self }).filter(|fill| !fill.lines.is_empty()),
            ),
        }
    }
}

/// Cuts `line` by each side of `window` in turn.
fn clip(line: &[Point], window: Rect, stays_closed: bool) -> Vec<Vec<Point>> {
    let depths: [&dyn Fn(Point) -> f64; 4] =
        [&|at| at.x - window.x0, &|at| window.x1 - at.x, &|at| at.y - window.y0, &|at| window.y1 - at.y];
    depths.iter().fold(vec![line.to_vec()], |lines, depth| {
        let mut kept: Vec<Vec<Point>> = Vec::new();
        for Line { p0, p1 } in lines.iter().flat_map(|line| segments(line)) {
            let (from, to) = (depth(p0), depth(p1));
            let border = || p0.lerp(p1, from / (from - to));
            let ends = match (from >= 0.0, to >= 0.0) {
                (true, true) => [p0, p1],
                (true, false) => [p0, border()],
                (false, true) => [border(), p1],
                (false, false) => continue,
            };
            match kept.last_mut() {
                Some(last) if last.last() == Some(&ends[0]) => last.push(ends[1]),
                Some(last) if stays_closed => last.extend(ends),
                _ => kept.push(ends.into()),
            }
        }
        kept.iter_mut().filter(|ring| stays_closed && !is_closed(ring)).for_each(|ring| ring.push(ring[0]));
        kept
    })
}
