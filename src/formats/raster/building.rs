//! The plan of the building that a map of pixels shows.

use floorsight_geometry::Affine;

use crate::error::{Error, Result};
use crate::formats::numbers::{cells_across, resampled_cell_count};
use crate::formats::outline::{Layout, Traced};
use crate::formats::{PlanBuilder, ReadOptions, Reading};
use crate::message::Hint;
use crate::plan::{Drawing, to_micrometre};

/// Metres per cell of the grid view, unless another size is asked for.
const DEFAULT_CELL_SIZE: f64 = 0.5;

/// The most metres across a map, and the most corners of its walls and obstacles.
const WIDEST: f64 = 5000.0;
const MOST_CORNERS: usize = 200_000;

/// The cells of a building's grid view, which cover its image.
#[derive(Debug, Clone, Copy)]
pub(super) struct View {
    cell_size: f64,
    origin: [f64; 2],
    size: [f64; 2],
}

impl View {
    /// The cells start at the lower left corner of the bounds.
    pub(super) fn new([left, bottom, right, top]: [f64; 4], options: &ReadOptions) -> Result<Self> {
        let (sides, cell_size) = ([right - left, top - bottom], options.cell_size.unwrap_or(DEFAULT_CELL_SIZE));
        if sides.iter().any(|&metres| metres > WIDEST) {
            let size = format!("a map of {:.0} by {:.0} m passes the limit of 5 km", sides[0], sides[1]);
            return Err(Error::limit(size).with_help("check its scale"));
        }
        let [cols, rows] = sides.map(|metres| cells_across(metres / cell_size));
        resampled_cell_count(rows, cols)?;
        Ok(Self { cell_size, origin: [left, bottom], size: [cols, rows].map(|cells| cells as f64 * cell_size) })
    }

    pub(super) fn give_to(self, builder: &mut PlanBuilder) {
        let [origin, size] = [self.origin, self.size].map(|pair| Some(pair.map(|metres| to_micrometre(metres) + 0.0)));
        (builder.cell_size, builder.origin, builder.size) = (Some(self.cell_size), origin, size);
    }

    /// The same cells, moved down until they start at `top`.
    pub(super) fn hung_from(self, top: f64) -> Self {
        Self { origin: [self.origin[0], top - self.size[1]], ..self }
    }
}

/// The items of what was `traced`.
pub(super) fn layout(traced: &Traced) -> Result<Layout> {
    if traced.solid.edges().chain(traced.obstacles.edges()).count() > MOST_CORNERS {
        let help = format!("if it is a photo or a noisy scan, clean it, or lower {}", Hint::Threshold.named());
        return Err(Error::limit("the walls of the map pass the limit of 200,000 corners").with_help(help));
    }
    Ok(traced.layout())
}

/// The building of a `layout` of one floor, which `place` puts on the map.
pub(super) fn reading(layout: &Layout, place: Affine, view: View, drawing: Option<Drawing>) -> Result<Reading> {
    let mut builder = layout.builder(place);
    view.give_to(&mut builder);
    let mut reading = PlanBuilder { drawing, ..builder }.reading()?;
    reading.warn(layout.warnings());
    Ok(reading)
}
