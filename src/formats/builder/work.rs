//! The limit on the work of painting shapes.

use crate::error::{Error, Result};

/// The most steps that painting may take: about one for each cell of each shape.
const MAX_WORK: usize = 200_000_000;

/// The steps taken so far.
#[derive(Default)]
pub(super) struct Work(usize);

impl Work {
    pub(super) fn spend(&mut self, steps: usize) -> Result<()> {
        self.0 = self.0.saturating_add(steps);
        if self.0 > MAX_WORK {
            let error = Error::limit("the shapes together pass the limit of 200 million cells");
            return Err(error.with_help("give a larger cell size"));
        }
        Ok(())
    }
}
