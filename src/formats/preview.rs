//! An input before it is read as a plan: what it is and, for a drawing, all that it shows.

use std::path::Path;

use image::GrayImage;
use serde::Serialize;

use super::{Backdrop, Format, ReadOptions, text, text_map, tiled, vector};
use crate::error::Result;

/// A page of a drawing. Lengths are shares of its width, from its lower left corner.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Preview {
    pub(super) height: f64,
    pub(super) pages: usize,
    /// It covers the page, under the strokes.
    #[serde(skip)]
    pub(crate) image: Option<GrayImage>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) labels: Vec<Label>,
    /// The name of each group of paths, in the order of [`Reading::layers`](super::Reading).
    pub(super) groups: Vec<String>,
}

/// Paths of one group that are drawn alike.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Stroke {
    /// `None` for letters.
    pub(super) group: Option<usize>,
    pub(super) fill: bool,
    pub(super) grey: u8,
    pub(super) width: f64,
    /// The x and y of each point in turn, in millionths.
    pub(super) lines: Vec<Vec<i32>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Label {
    pub(super) text: String,
    pub(super) at: [f64; 2],
    pub(super) height: f64,
}

/// The format that [`read`](super::read) takes the file for.
pub(crate) fn format_of(bytes: &[u8], file: &Path, has_legend: bool) -> Result<Format> {
    Ok(match Format::of_design(bytes, Some(file)) {
        Some(format) => format,
        None if Format::is_image(bytes)? => Format::Image,
        None => Format::of_text(&text::decode(bytes)?, Some(file), has_legend),
    })
}

/// Up to `most` of the symbols of a text map or the names of a Tiled level. They are known even if it gives no plan.
pub(crate) fn names(bytes: &[u8], format: Format, options: &ReadOptions, most: usize) -> Result<Vec<String>> {
    match format {
        Format::Text => Ok(text_map::symbols(&text::decode(bytes)?, options, most)),
        Format::Tiled => tiled::names(&text::decode(bytes)?, options, most),
        _ => Ok(Vec::new()),
    }
}

/// A `page` of the DXF, the DWG, the PDF, the SVG or the image in `bytes`.
pub(crate) fn preview(bytes: &[u8], file: &Path, page: usize) -> Result<Preview> {
    if let Some(format) = Format::of_vector(bytes, Some(file)) {
        return vector::preview::preview(bytes, format, page);
    }
    let whole = Backdrop::decode(bytes, [0.0, 0.0, 1.0, 1.0])?;
    let height = f64::from(whole.image.height()) / f64::from(whole.image.width());
    Ok(Preview { height, pages: 1, image: Some(whole.shrunk().image), ..Preview::default() })
}
