//! The solid pixels of a map, kept so that a grid of any fineness can be made of them.

use floorsight_geometry::raster::{Mask, Place, along, bearing, distance, moved};

use super::outside::mark_outside;
use super::resample::{Lattice, resample};
use super::tidy;
use super::trace::Tracing;
use crate::error::Result;
use crate::plan::{Plan, Shape, Symbol};

/// In a scan, an obstacle under this share of a cell's side hides next to nothing, and would hide a whole cell if it
/// were kept. For this, cells count as no wider than [`super::DEFAULT_CELL_SIZE`].
const SPECK: f64 = 0.45;

#[derive(Debug, Clone)]
pub(in crate::formats) struct Source {
    /// All that is in a walker's way.
    solid: Mask,
    lattice: Lattice,
    kind: Kind,
}

#[derive(Debug, Clone)]
enum Kind {
    /// What a robot measured. All that is free is floor, but for the `outside`.
    Scan { outside: Option<Mask> },
    /// The outside does not pass an opening under `gap` metres.
    Drawing { gap: f64, is_scaled: bool, glass: Option<Mask>, doors: Vec<[Place; 2]> },
}

impl Source {
    pub(super) fn scan(mut solid: Mask, outside: Option<Mask>, lattice: Lattice) -> Self {
        // Where cells are about as fine as pixels, no dash is left out.
        if SPECK * lattice.pitch > 1.0 {
            tidy::join_dashes(&mut solid, lattice.cell_size / lattice.pitch);
        }
        Self { solid, lattice, kind: Kind::Scan { outside } }
    }

    /// A drawing in which all that is `solid` is wall. Unless it `is_scaled`, nothing is too small to keep.
    pub(super) fn ink(solid: Mask, lattice: Lattice, gap: f64, is_scaled: bool) -> Self {
        Self { solid, lattice, kind: Kind::Drawing { gap, is_scaled, glass: None, doors: Vec::new() } }
    }

    pub(super) fn traced(Tracing { walls, glass, doors, .. }: Tracing, lattice: Lattice, gap: f64) -> Self {
        let mut solid = walls;
        glass.pixels().for_each(|at| solid.solid[at] = true);
        for point in doors.iter().flat_map(|&[from, to]| along(from, to)) {
            glass.disc(point, 1.5).for_each(|at| solid.solid[at] = true);
        }
        Self { solid, lattice, kind: Kind::Drawing { gap, is_scaled: true, glass: Some(glass), doors } }
    }

    /// The cells that are in a walker's way, with those that [`Self::plan`] clears for standing in the outside.
    pub(super) fn solid_cells(&self) -> Mask {
        let solid = resample(&self.solid, &self.lattice).into_iter().map(|id| id == Symbol::WALL).collect();
        Mask { width: self.lattice.cols, height: self.lattice.rows, solid }
    }

    /// The plan with each cell split into `parts` by `parts`, and how many specks of a scan it leaves out.
    pub(in crate::formats) fn plan(&self, parts: usize) -> Result<(Plan, usize)> {
        let lattice = &self.lattice.split(parts);
        let plan = |grid| Plan {
            cell_size: lattice.cell_size,
            ..Plan::new(lattice.rows, lattice.cols, grid, Symbol::built_in())
        };
        let Kind::Drawing { gap, is_scaled, glass, doors } = &self.kind else {
            let mut solid = self.solid.clone();
            let speck = SPECK * lattice.cell_size.min(super::DEFAULT_CELL_SIZE);
            let specks = tidy::erase_marks(&mut solid, lattice.cell_size / lattice.pitch, speck);
            let mut grid = resample(&solid, lattice);
            if let Kind::Scan { outside: Some(outside) } = &self.kind {
                for (at, id) in grid.iter_mut().enumerate().filter(|(_, id)| **id == Symbol::FLOOR) {
                    let (y, x) = lattice.centre(at);
                    *id = if outside.at(y, x) { Symbol::OUTSIDE } else { Symbol::FLOOR };
                }
            }
            if lattice.pitch > 1.0 {
                tidy::fill_pockets(lattice, &mut grid);
            }
            return Ok((plan(grid), specks));
        };
        let mut grid = resample(&self.solid, lattice);
        mark_outside(&self.solid, lattice, *gap, &mut grid);
        glass.iter().for_each(|glass| self.glaze(glass, lattice, &mut grid));
        let mut plan = with_doors(plan(grid), doors, lattice)?;
        if *is_scaled {
            tidy::fill_pockets(lattice, &mut plan.grid);
            tidy::clear_margins(lattice, &mut plan.grid);
        }
        Ok((plan, 0))
    }

    /// Turns into glass each wall cell whose solid pixels are mostly that.
    fn glaze(&self, glass: &Mask, lattice: &Lattice, grid: &mut [u16]) {
        for (at, id) in grid.iter_mut().enumerate().filter(|(_, id)| **id == Symbol::WALL) {
            if 2 * lattice.solid_pixels(glass, at) > lattice.solid_pixels(&self.solid, at) {
                *id = Symbol::GLASS;
            }
        }
    }
}

/// `plan` with a door cut through the wall between each two ends, which are in pixels.
fn with_doors(plan: Plan, doors: &[[Place; 2]], lattice: &Lattice) -> Result<Plan> {
    if doors.is_empty() {
        return Ok(plan);
    }
    let in_metres = |[x, y]: Place| {
        [x / lattice.pitch, lattice.rows as f64 - y / lattice.pitch].map(|cells| cells * lattice.cell_size)
    };
    let line = |&[from, to]: &[Place; 2]| {
        // A line takes each cell that it enters, so the door would grow by half a cell at each end.
        let (way, inset) = (bearing(from, to), (lattice.pitch / 2.0).min(distance(from, to) / 3.0));
        Shape::line("+", [moved(from, way, inset), moved(to, way, -inset)].map(in_metres))
    };
    let mut builder = plan.to_builder();
    builder.shapes = doors.iter().map(line).collect();
    builder.build()?.plans[0].to_grid()
}
