//! The limit on the work of painting shapes.

use crate::error::{Error, Result};
use crate::plan::scan::{self, Point};

/// The most steps that painting may take: about one for each cell of each shape.
const MAX_WORK: usize = 200_000_000;

/// What it costs to keep and sort one crossing of an area's outline with a row.
const WORK_PER_CROSSING: usize = 20;

/// The steps taken so far.
#[derive(Default)]
pub(super) struct Work(usize);

impl Work {
    pub(super) fn spend_on_area(&mut self, corners: &[Point], rows: usize) -> Result<()> {
        self.spend(scan::crossings(corners, rows).saturating_mul(WORK_PER_CROSSING))
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<()> {
        self.0 = self.0.saturating_add(steps);
        if self.0 > MAX_WORK {
            let error = Error::limit("the shapes together pass the limit of 200 million cells");
            return Err(error.with_help("give a larger cell size"));
        }
        Ok(())
    }
}
