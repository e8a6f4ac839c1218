//! A whole sheet with its groups, for choosing how to read it.

use kurbo::{Affine, Point};

use super::groups::Uses;
use super::linework::Ink;
use crate::error::{Error, Result};
use crate::formats::Format;
use crate::formats::preview::{Label, Preview, Stroke};

const MOST_PIXELS: f64 = 6e6;

pub(in crate::formats) fn preview(bytes: &[u8], format: Format, page: usize) -> Result<Preview> {
    let (mut linework, pages) = super::open(bytes, format, page, &[])?;
    if linework.frame.is_zero_area() {
        return Err(Error::input("the drawing has no lines that enclose anything"));
    }
    let (groups, image) = (Uses::by_name(&linework).names, linework.pictured_page(MOST_PIXELS));
    linework
        .transform(Affine::translate(-linework.frame.origin().to_vec2()).then_scale(linework.frame.width().recip()));
    let millionths =
        |line: &Vec<Point>| line.iter().flat_map(|at| [at.x, at.y].map(|part| (part * 1e6).round() as i32)).collect();
    let marks = linework.marks.iter().map(|mark| (Some(mark.group), mark));
    let mut strokes: Vec<Stroke> = Vec::new();
    for (group, mark) in marks.chain(linework.lettering.iter().map(|mark| (None, mark))) {
        let (fill, grey, width) = match mark.ink {
            Ink::Pen { width, grey } => (false, grey, width),
            Ink::Fill { grey } => (true, grey, 0.0),
        };
        let lines = mark.lines.iter().map(millionths);
        // Fills that overlap would cancel each other in one path.
        let is_alike =
            |last: &&mut Stroke| (last.group, last.fill, last.grey, last.width) == (group, false, grey, width);
        match strokes.last_mut().filter(is_alike).filter(|_| !fill) {
            Some(last) => last.lines.extend(lines),
            None => strokes.push(Stroke { group, fill, grey, width, lines: lines.collect() }),
        }
    }
    // A PDF's letters are among its paths.
    let labels = linework.labels.into_iter().filter(|_| format != Format::Pdf);
    let labels = labels.map(|label| {
        let start = label.at - (label.width / 2.0, label.height / 2.0);
        Label { at: [start.x, start.y], height: label.height, text: label.text }
    });
    Ok(Preview { height: linework.frame.height(), pages, image, strokes, labels: labels.collect(), groups })
}
