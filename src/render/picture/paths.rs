//! The paths and the text of a DXF, a PDF or an SVG, in floor units.

use std::fmt::Write;

use kurbo::{Affine, Point};
use rustc_hash::FxHashSet;

use super::list::Figure;
use super::paint::{Colour, Paint, Stroke, rgb};
use super::scene::Scene;
use super::writing::Type;
use crate::formats::vector::underlay::{Ink, Label, Mark};

/// Points are rounded to this many parts of a pixel, which still looks smooth when the report is zoomed.
const PARTS: f64 = 16.0;

/// The width in pixels of the thinnest line. It keeps that width when the report is zoomed.
const HAIRLINE: f64 = 0.7;

/// Text is shown if its capitals are within these heights in pixels, up to this many pieces.
const TEXT_HEIGHTS: std::ops::Range<f64> = 3.0..60.0;
const MOST_TEXTS: usize = 1000;

impl Scene<'_> {
    /// The `marks` that reach the floor, and the `labels` on it that name no zone. Both are in metres.
    pub(super) fn paths(&self, marks: &[Mark], labels: &[Label]) -> Figure {
        let units = self.frame.scale * PARTS;
        let mut figures = Vec::new();
        // Lines of one pen share an element. Fills do not, since they would cancel where they overlap.
        for alike in marks.chunk_by(|one, next| one.ink == next.ink && matches!(one.ink, Ink::Pen { .. })) {
            let data: String = alike.iter().filter_map(|mark| self.path_data(mark, units)).collect();
            if !data.is_empty() {
                figures.push(Figure::path(data, self.look(alike[0].ink, units)));
            }
        }
        let zones =
            FxHashSet::from_iter(self.plan.legend.iter().filter_map(|it| it.name.as_deref().map(str::to_lowercase)));
        let texts = labels.iter().filter(|label| !zones.contains(&label.text.trim().to_lowercase()));
        figures.extend(texts.filter_map(|label| self.text(label, units)).take(MOST_TEXTS));
        Figure::from_iter(figures).transformed(Affine::scale(1.0 / units))
    }

    /// A point of the map, right and down from the floor's top left corner, where a floor unit has `units`.
    fn place(&self, point: Point, units: f64) -> [i64; 2] {
        let Point { x, y } = self.frame.units(point);
        [x, y].map(|along| (along * units).round().clamp(-1e9, 1e9) as i64)
    }

    /// `None` if all of `mark` lies beyond one side of the floor.
    fn path_data(&self, mark: &Mark, units: f64) -> Option<String> {
        let places = || mark.lines.iter().flatten().map(|&point| self.place(point, units));
        let size = [self.frame.size.width, self.frame.size.height].map(|side| (side * units) as i64);
        if (0..2).any(|axis| places().all(|at| at[axis] < 0) || places().all(|at| at[axis] > size[axis])) {
            return None;
        }
        let mut data = String::new();
        for line in &mark.lines {
            let mut points: Vec<_> = line.iter().map(|&point| self.place(point, units)).collect();
            points.dedup();
            if let [[x, y], _, ..] = points[..] {
                _ = write!(data, "M{x} {y}l");
                points
                    .windows(2)
                    .for_each(|ends| _ = write!(data, "{} {} ", ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]));
            }
        }
        Some(data)
    }

    fn look(&self, ink: Ink, units: f64) -> Paint {
        let colour = |grey: u8| Colour([grey, grey, grey, 0xff]);
        match ink {
            Ink::Fill { grey } => Paint::solid(colour(grey)),
            Ink::Pen { width, grey } => match (width / self.frame.unit * units).round() {
                own if own > HAIRLINE * PARTS => Paint::line(colour(grey), own).stroke(Stroke::True),
                _ => Paint::line(colour(grey), HAIRLINE).stroke(Stroke::Round),
            },
        }
    }

    fn text(&self, label: &Label, units: f64) -> Option<Figure> {
        let height = label.height * self.frame.metre();
        let ([x, y], size) = (self.place(label.at, units), 1.2 * height * PARTS);
        let is_shown = TEXT_HEIGHTS.contains(&height) && self.frame.size.to_rect().contains(self.frame.units(label.at));
        let writing = Type::new(size, rgb(0x444444)).centred();
        is_shown.then(|| writing.write(x as f64, y as f64, &self.lettering.sentence(&label.text)))
    }
}
