//! The finer cells that an input holds beyond its grid.

use super::Reading;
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
                let Plan { origin, defaults, density, models, .. } = bare;
                Some(Plan { origin, defaults, density, models, ..self.pixels.as_ref()?.plan(parts).ok()?.0 })
            }
        }
    }
}
