//! What an input holds beyond its grid: finer cells, and the drawing to show under it.

use std::borrow::Cow;

use super::raster::Backdrop;
use super::{Reading, load_beside};
use crate::error::Result;
use crate::plan::Plan;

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

    /// The part of the drawing that lies under `plan`, if there is one.
    ///
    /// # Errors
    ///
    /// If its file is there, but cannot be read. A missing one was warned of when the plan was read.
    pub(crate) fn underlay(&self, plan: &Plan) -> Result<Option<Cow<'_, Backdrop>>> {
        if let Some(backdrop) = &self.backdrop {
            return Ok(Some(Cow::Borrowed(backdrop)));
        }
        let Some(drawing) = plan.drawing.as_ref().filter(|drawing| drawing.file.is_file()) else { return Ok(None) };
        let bytes = load_beside(None, &drawing.file.to_string_lossy())?;
        let [left, bottom] = plan.origin.unwrap_or_default();
        let window =
            [left, bottom, left + plan.cols as f64 * plan.cell_size, bottom + plan.rows as f64 * plan.cell_size];
        Ok(Backdrop::decode(&bytes, drawing.bounds)?.within(window).map(|part| Cow::Owned(part.shrunk())))
    }
}
