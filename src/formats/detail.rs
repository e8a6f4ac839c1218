//! What an input holds beyond its grid: finer cells, and the drawing to show under it.

use std::borrow::Cow;

use super::raster::Backdrop;
use super::vector::underlay::{Label, Mark};
use super::{Reading, load_beside, vector};
use crate::error::Result;
use crate::plan::{Drawing, Plan};

/// What a drawing shows, in the plan's metres: an image, with paths and text over it.
#[derive(Default)]
pub(crate) struct Underlay<'a> {
    pub(crate) image: Option<Cow<'a, Backdrop>>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) labels: Vec<Label>,
}

impl Reading {
    /// Into how many parts the side of a cell of `plan` can be split before the input has no more to show.
    pub(crate) fn most_parts(&self, plan: &Plan) -> usize {
        match &self.pixels {
            _ if plan.is_shapes_alone() => usize::MAX,
            Some(pixels) => (pixels.pixels_per_cell() + 1e-6) as usize,
            None => 1,
        }
    }

    /// The floor of `plan`, without its cameras, with each cell split into `parts` by `parts`.
    pub(crate) fn split(&self, plan: &Plan, parts: usize) -> Option<Plan> {
        let bare = Plan { cameras: Vec::new(), people: Vec::new(), ..plan.clone() };
        match bare.at_cell_size(plan.cell_size / parts as f64) {
            Some(fine) => fine.ok(),
            None => {
                Some(Plan { origin: plan.origin, defaults: plan.defaults, ..self.pixels.as_ref()?.plan(parts).ok()?.0 })
            }
        }
    }

    /// The drawing that lies under `plan`. It is empty if there is none.
    ///
    /// # Errors
    ///
    /// If its file is there, but cannot be read. A missing one was warned of when the plan was read.
    pub(crate) fn underlay(&self, plan: &Plan) -> Result<Underlay<'_>> {
        let mut underlay = Underlay { image: self.backdrop.as_ref().map(Cow::Borrowed), ..Underlay::default() };
        let unread = plan.drawing.as_ref().filter(|drawing| self.backdrop.is_none() && drawing.file.is_file());
        let Some(drawing @ &Drawing { bounds, .. }) = unread else { return Ok(underlay) };
        let image = match vector::underlay::underlay(drawing)? {
            Some(page) => {
                (underlay.marks, underlay.labels) = (page.marks, page.labels);
                page.image.map(|image| Backdrop { image, bounds })
            }
            None => Some(Backdrop::decode(&load_beside(None, &drawing.file.to_string_lossy())?, bounds)?),
        };
        let ([left, bottom], size) = (plan.origin.unwrap_or_default(), plan.cell_size);
        let window = [left, bottom, left + plan.cols as f64 * size, bottom + plan.rows as f64 * size];
        underlay.image = image.and_then(|image| image.within(window)).map(|part| Cow::Owned(part.shrunk()));
        Ok(underlay)
    }
}
