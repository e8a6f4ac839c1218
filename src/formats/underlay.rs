//! The drawing to show under a plan.

use std::borrow::Cow;

use kurbo::Rect;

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
