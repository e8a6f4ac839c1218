//! The paths and the text of a DXF, a PDF or an SVG, as SVG in the cells of a plan.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use super::markup::Type;
use super::scene::Scene;
use crate::formats::vector::underlay::{Ink, Label, Mark};

/// Points are rounded to this many parts of a pixel, which still looks smooth when the report is zoomed.
const PARTS: f64 = 16.0;

/// The width in pixels of the thinnest line. It keeps that width when the report is zoomed.
const HAIRLINE: f64 = 0.7;

/// Text is shown if its capitals are within these heights in pixels, up to this many pieces.
const TEXT_HEIGHTS: std::ops::Range<f64> = 3.0..60.0;
const MOST_TEXTS: usize = 1000;

impl Scene<'_> {
    /// The `marks` that reach the grid, and the `labels` on it that name no zone. Both are in metres.
    pub(super) fn paths(&self, marks: &[Mark], labels: &[Label]) -> String {
        let units = self.frame.scale * PARTS;
        let mut svg = format!(r#"<g transform="scale({})" fill="none" stroke-linejoin="round">"#, (1.0 / units) as f32);
        // Lines of one pen share an element. Fills do not, since they would cancel where they overlap.
        for alike in marks.chunk_by(|one, next| one.ink == next.ink && matches!(one.ink, Ink::Pen { .. })) {
            let data: String = alike.iter().filter_map(|mark| self.path_data(mark, units)).collect();
            if !data.is_empty() {
                _ = write!(svg, r#"<path d="{data}" {}/>"#, self.look(alike[0].ink, units));
            }
        }
        let zones: FxHashSet<&str> = self.plan.legend.iter().filter_map(|symbol| symbol.name.as_deref()).collect();
        let texts = labels.iter().filter(|label| !zones.contains(label.text.trim()));
        svg.extend(texts.filter_map(|label| self.text(label, units)).take(MOST_TEXTS));
        svg + "</g>"
    }

    /// A point in metres, right and down from the grid's top left corner, where a cell has `units`.
    fn place(&self, point: kurbo::Point, units: f64) -> [i64; 2] {
        let [right, up] = self.plan.in_cells([point.x, point.y]);
        [right, self.plan.rows as f64 - up].map(|cells| (cells * units).round().clamp(-1e9, 1e9) as i64)
    }

    /// `None` if all of `mark` lies beyond one side of the grid.
    fn path_data(&self, mark: &Mark, units: f64) -> Option<String> {
        let places = || mark.lines.iter().flatten().map(|&point| self.place(point, units));
        let size = [self.plan.cols, self.plan.rows].map(|cells| (cells as f64 * units) as i64);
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

    fn look(&self, ink: Ink, units: f64) -> String {
        let colour = |grey: u8| format!("#{grey:02x}{grey:02x}{grey:02x}");
        match ink {
            Ink::Fill { grey } => format!(r#"fill="{}""#, colour(grey)),
            // The report's script rescales the attribute, and leaves the style as it is.
            Ink::Pen { width, grey } => match (width / self.plan.cell_size * units).round() {
                own if own > HAIRLINE * PARTS => format!(r#"stroke="{}" style="stroke-width:{own}""#, colour(grey)),
                _ => format!(r#"stroke="{}" stroke-width="{}""#, colour(grey), HAIRLINE * PARTS),
            },
        }
    }

    fn text(&self, label: &Label, units: f64) -> Option<String> {
        let height = label.height / self.plan.cell_size * self.frame.scale;
        self.plan.index(self.plan.cell_at(self.plan.in_cells([label.at.x, label.at.y])))?;
        let ([x, y], size) = (self.place(label.at, units), 1.2 * height * PARTS);
        let written =
            || Type::new(size, "#444").centred().write(x as f64, y as f64, &self.lettering.sentence(&label.text));
        TEXT_HEIGHTS.contains(&height).then(written)
    }
}
