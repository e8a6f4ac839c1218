//! A plan's DXF, PDF or SVG, ready to be drawn under its pictures.

use image::GrayImage;
use kurbo::{Affine, Rect};

pub(crate) use super::label::Label;
#[cfg(feature = "render")]
pub(crate) use super::linework::Ink;
pub(crate) use super::linework::Mark;
use crate::error::Result;
use crate::formats::Format;
use crate::plan::Drawing;

/// The most pixels of [`DrawnPage::image`].
const MOST_PIXELS: f64 = 6e6;

/// All that a drawing shows, in the plan's metres with y up.
#[derive(Debug)]
pub(crate) struct DrawnPage {
    /// The images on the page, on white paper that covers the drawing's `bounds` before its `turn`. Draw it first.
    pub(crate) image: Option<GrayImage>,
    /// The paths in the order that they are drawn, with curves made straight. A PDF's letters are among them.
    pub(crate) marks: Vec<Mark>,
    /// The text of a DXF or an SVG, which is not among the paths.
    pub(crate) labels: Vec<Label>,
}

/// Lays the `bytes` of the file of `drawing` over its bounds. `None` if it is not a DXF, a PDF or an SVG.
pub(crate) fn underlay(drawing: &Drawing, bytes: &[u8]) -> Result<Option<DrawnPage>> {
    let Some(format) = Format::of_vector(bytes, Some(&drawing.file)) else { return Ok(None) };
    let (mut linework, _) = super::open(bytes, format, drawing.page.unwrap_or(1), &[])?;
    let image = linework.pictured_page(MOST_PIXELS);
    linework.transform(placement(drawing, linework.frame));
    linework.marks.append(&mut linework.lettering);
    linework.labels.retain(|_| format != Format::Pdf);
    Ok(Some(DrawnPage { image, marks: linework.marks, labels: linework.labels }))
}

/// From the units of a file whose edges are `frame` to the metres of the plan that has it as `drawing`.
fn placement(drawing: &Drawing, frame: Rect) -> Affine {
    let [left, bottom, right, top] = drawing.bounds;
    let bounds = Rect::new(left, bottom, right, top);
    let stretch = Affine::scale_non_uniform(bounds.width() / frame.width(), bounds.height() / frame.height());
    let laid = (stretch * Affine::translate(-frame.origin().to_vec2())).then_translate(bounds.origin().to_vec2());
    Affine::rotate_about(drawing.turn.unwrap_or(0.0).to_radians(), bounds.origin()) * laid
}

/// From the plan's metres to the coordinates of the CAD file of `drawing`, and the metres that it declares for its unit.
/// `None` if its `bytes` are those of a page or an image, which has no coordinates of the building.
#[cfg(feature = "render")]
pub(crate) fn coordinates(drawing: &Drawing, bytes: &[u8]) -> Result<Option<(Affine, Option<f64>)>> {
    let format = Format::of_vector(bytes, Some(&drawing.file));
    let Some(format) = format.filter(|format| !matches!(format, Format::Pdf | Format::Svg)) else { return Ok(None) };
    let (linework, _) = super::open(bytes, format, drawing.page.unwrap_or(1), &[])?;
    Ok(Some((placement(drawing, linework.frame).inverse(), linework.unit)))
}
