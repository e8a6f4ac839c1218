//! The files that a plan names for its pictures and pages: the drawing to show under it, and its logo.

use std::borrow::Cow;
use std::path::Path;

use kurbo::{Affine, Rect};

use super::raster::Backdrop;
use super::vector::underlay::{Label, Mark};
use super::{Reading, vector};
use crate::error::Result;
use crate::plan::Drawing;

/// What a drawing shows, in the plan's metres: an image, with paths and text over it.
#[derive(Default)]
pub(crate) struct Underlay<'a> {
    pub(crate) image: Option<Cow<'a, Backdrop>>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) labels: Vec<Label>,
}

impl Reading {
    /// From the plan's metres to the coordinates of `drawing`, and the metres that it declares for its unit, if it is a
    /// CAD file.
    pub(crate) fn coordinates(&self, drawing: &Drawing) -> Result<Option<(Affine, Option<f64>)>> {
        vector::underlay::coordinates(drawing, &self.files.load(&drawing.file)?)
    }

    /// Whether a `file` that the plan names is there. One that is not was warned of when the plan was read.
    pub(crate) fn has(&self, file: &Path) -> bool {
        self.files.has(file)
    }

    pub(crate) fn load(&self, file: &Path) -> Result<Vec<u8>> {
        self.files.load(file)
    }

    /// What the `drawing` of a floor shows, with an image cut to a `window` of the map. It is empty if there is none.
    ///
    /// # Errors
    ///
    /// If its file is there, but cannot be read. A missing one was warned of when the plan was read.
    pub(crate) fn underlay(&self, drawing: Option<&Drawing>, window: Rect) -> Result<Underlay<'_>> {
        let mut underlay = Underlay { image: self.backdrop.as_ref().map(Cow::Borrowed), ..Underlay::default() };
        let unread = drawing.filter(|drawing| self.backdrop.is_none() && self.files.has(&drawing.file));
        let Some(drawing @ &Drawing { bounds, .. }) = unread else { return Ok(underlay) };
        let bytes = self.files.load(&drawing.file)?;
        let image = match vector::underlay::underlay(drawing, &bytes)? {
            Some(page) => {
                (underlay.marks, underlay.labels) = (page.marks, page.labels);
                page.image.map(|image| Backdrop { image, bounds })
            }
            None => Some(Backdrop::decode(&bytes, bounds)?),
        };
        let window = [window.x0, window.y0, window.x1, window.y1];
        let image = image.map(|image| image.turned(drawing.turn.unwrap_or(0.0)));
        underlay.image = image.and_then(|image| image.within(window)).map(|part| Cow::Owned(part.shrunk()));
        Ok(underlay)
    }
}
