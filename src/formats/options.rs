//! How to read an input, and what to change in the plan once it is read.

use super::Format;
use super::contest::Header;
use super::numbers::Bounds;
use crate::error::Result;
use crate::plan::{Cell, Plan, Settings};

/// How [`read`](crate::read) treats its input. By default all is told from the input itself.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) format: Option<Format>,
    pub(super) header: Header,
    pub(super) cell_size: Option<f64>,
    defaults: Settings,
    cameras: Vec<(Cell, Option<f64>)>,
}

impl ReadOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the input as `format`, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says that a contest file must have its header, or that it has none. By default it may lack it.
    pub fn header(self, present: bool) -> Self {
        Self { header: if present { Header::Required } else { Header::Absent }, ..self }
    }

    /// The side of a cell in metres. Images, ROS maps and Tiled maps are resampled to it.
    pub fn cell_size(self, metres: f64) -> Self {
        Self { cell_size: Some(metres), ..self }
    }

    /// Overrides the plan's default field of view.
    pub fn fov(mut self, degrees: f64) -> Self {
        self.defaults.fov = Some(degrees);
        self
    }

    /// Overrides how far the plan's cameras see by default.
    pub fn range(mut self, metres: f64) -> Self {
        self.defaults.range = Some(metres);
        self
    }

    /// Overrides the plan's default angle between the headings that are tried.
    pub fn step(mut self, degrees: f64) -> Self {
        self.defaults.step = Some(degrees);
        self
    }

    /// Adds a camera after the plan's own, as [`Plan::add_camera`] does.
    pub fn camera(mut self, cell: Cell, heading: Option<f64>) -> Self {
        self.cameras.push((cell, heading));
        self
    }

    pub(super) fn check(&self) -> Result<()> {
        let numbers = [
            ("the cell size", self.cell_size, Bounds::LENGTH),
            ("the field of view", self.defaults.fov, Bounds::FOV),
            ("the range", self.defaults.range, Bounds::RANGE),
            ("the step", self.defaults.step, Bounds::STEP),
        ];
        for (name, value, bounds) in numbers {
            value.map(|value| bounds.check(name, value)).transpose()?;
        }
        Ok(())
    }

    pub(super) fn apply(&self, plan: &mut Plan) -> Result<()> {
        plan.cell_size = self.cell_size.unwrap_or(plan.cell_size);
        plan.defaults = self.defaults.or(plan.defaults);
        self.cameras.iter().try_for_each(|&(cell, heading)| plan.add_camera(cell, heading))
    }
}
