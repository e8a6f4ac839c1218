//! The paper around a building.
//!
//! A square as wide as the gap slides in from beyond the image. It cannot pass a narrower opening, and all that
//! it can cover is outside: a morphological opening, kept to the part that is joined to the edge. Nooks of the
//! outer wall that it cannot enter are outside too. Costs O(pixels + cells), whatever the gap.

use floorsight_geometry::raster::{Flood, Mask, around};

use super::resample::Lattice;
use crate::plan::Symbol;

/// The square's side is measured in about this many steps, so fine pixels are pooled.
const STEPS: f64 = 32.0;

/// Pixels are also pooled until they are no more than this.
const MOST_PIXELS: f64 = 8e6;

/// Turns the floor around the building into outside. Openings under `gap` metres count as closed.
pub(super) fn mark_outside(mask: &Mask, lattice: &Lattice, gap: f64, grid: &mut [u16]) {
    let gap_pixels = gap / lattice.cell_size * lattice.pitch;
    let sweep = Sweep::new(mask, gap_pixels);
    let Sweep { ink, paper, .. } = &sweep;
    let pixel = |at: usize| {
        let (y, x) = lattice.centre(at);
        sweep.pooled(y, x)
    };
    for (at, id) in grid.iter_mut().enumerate() {
        if *id == Symbol::FLOOR && paper.solid[pixel(at)] {
            *id = Symbol::OUTSIDE;
        }
    }
    // Pooling thickens the walls, over the centres of some cells beside them.
    for at in 0..grid.len() {
        let is_paper = |near: usize| grid[near] == Symbol::OUTSIDE && paper.solid[pixel(near)];
        if grid[at] == Symbol::FLOOR
            && ink.solid[pixel(at)]
            && around(at, lattice.cols, grid.len(), false).any(is_paper)
        {
            grid[at] = Symbol::OUTSIDE;
        }
    }
    clear_nooks(lattice, (sweep.side * sweep.pool) as f64 / lattice.pitch / 2.0, grid);
}

/// The pixels around the building, if openings under `gap` pixels count as closed.
pub(super) fn paper_around(mask: &Mask, gap: f64) -> Mask {
    let sweep = Sweep::new(mask, gap);
    let columns: Vec<usize> = (0..mask.width).map(|x| x / sweep.pool).collect();
    let rows = (0..mask.height).map(|y| &sweep.paper.solid[sweep.pooled(y, 0)..]);
    Mask { solid: rows.flat_map(|row| columns.iter().map(|&x| row[x])).collect(), ..*mask }
}

/// Where the square went, on pooled pixels.
struct Sweep {
    pool: usize,
    side: usize,
    ink: Mask,
    paper: Mask,
}

impl Sweep {
    fn new(mask: &Mask, gap: f64) -> Self {
        let gap = gap.min(mask.width.min(mask.height) as f64 + 1.0);
        let pool = (gap / STEPS).floor().max((mask.solid.len() as f64 / MOST_PIXELS).sqrt().ceil()) as usize;
        let side = ((gap / pool as f64 - 1e-6).ceil() as usize).max(1);
        let ink = pooled(mask, pool, side / 2 + 1);
        Self { pool, side, paper: swept(&ink, side), ink }
    }

    fn pooled(&self, y: usize, x: usize) -> usize {
        let margin = self.side / 2 + 1;
        (y / self.pool + margin) * self.ink.width + x / self.pool + margin
    }
}

/// `mask` with each square of `pool` pixels as one that is solid if any was, and a free `margin` around it.
fn pooled(mask: &Mask, pool: usize, margin: usize) -> Mask {
    let [width, height] = [mask.width, mask.height].map(|pixels| pixels.div_ceil(pool) + 2 * margin);
    let mut solid = vec![false; width * height];
    for (y, row) in mask.solid.chunks(mask.width).enumerate() {
        for (target, pixels) in solid[(y / pool + margin) * width + margin..].iter_mut().zip(row.chunks(pool)) {
            *target |= pixels.contains(&true);
        }
    }
    Mask { width, height, solid }
}

/// The pixels that a square of `side` can cover when it comes from the edge and touches no ink.
fn swept(ink: &Mask, side: usize) -> Mask {
    let (before, after) = (side / 2, (side - 1) / 2);
    let blocked = spread(ink, before, after);
    let reached = Flood::by_sides(ink.width, ink.height).reach_from_edge(|at| !blocked.solid[at]);
    let centres = Mask { solid: (0..ink.solid.len()).map(|at| reached[at]).collect(), ..blocked };
    spread(&centres, after, before)
}

/// Sets each pixel that has a set one up to `before` above or left of it and `after` below or right.
fn spread(mask: &Mask, before: usize, after: usize) -> Mask {
    let along_rows_and_transpose = |mask: &Mask| {
        let mut solid = vec![false; mask.solid.len()];
        for (y, row) in mask.solid.chunks(mask.width).enumerate() {
            let mut done = 0;
            for x in (0..mask.width).filter(|&x| row[x]) {
                let end = (x + before + 1).min(mask.width);
                (x.saturating_sub(after).max(done)..end).for_each(|x| solid[x * mask.height + y] = true);
                done = end;
            }
        }
        Mask { width: mask.height, height: mask.width, solid }
    };
    along_rows_and_transpose(&along_rows_and_transpose(mask))
}

/// Turns into outside each piece of floor that opens to it and is on average at most `depth` cells deep.
fn clear_nooks(lattice: &Lattice, depth: f64, grid: &mut [u16]) {
    let mut flood = Flood::by_sides(lattice.cols, lattice.rows);
    for start in 0..grid.len() {
        let piece = flood.part(start, |at| grid[at] == Symbol::FLOOR);
        let inner_sides = |&at: &usize| {
            around(at, lattice.cols, grid.len(), false).filter(|&near| grid[near] != Symbol::OUTSIDE).count()
        };
        let mouth = 4 * piece.len() - piece.iter().map(inner_sides).sum::<usize>();
        if piece.len() as f64 <= mouth as f64 * depth {
            piece.iter().for_each(|&at| grid[at] = Symbol::OUTSIDE);
        }
    }
}
