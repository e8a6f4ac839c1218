//! Pixels to cells, so that thin walls survive and doorways stay open.
//!
//! A vote among a cell's pixels erases a hairline wall, and taking any solid pixel closes doorways. So look at
//! what a step between two cells does: it follows the line between their centres. A cell is a wall if its centre
//! is solid, and where the line between two free centres meets a solid pixel, the nearer cell becomes a wall.
//! No step then crosses a wall, however thin, and a doorway as wide as a cell holds a free centre. Doorways
//! narrower than a cell are then looked for in the pixels, and opened. Costs O(pixels + cells).

use std::ops::Range;

use floorsight_geometry::raster::Mask;

use crate::error::Result;
use crate::formats::numbers::{cells_across, resampled_cell_count};
use crate::plan::Symbol;

/// The narrowest gap, in metres, that is kept open when cells are wider than it.
const DOORWAY: f64 = 0.6;

/// The thickest wall, in cells, that is opened at such a gap.
const THICKEST: usize = 2;

/// An obstacle that no line meets is kept if it fills this share of a cell.
const PILLAR: f64 = 0.15;

/// Where the cells lie on the pixels.
#[derive(Debug, Clone)]
pub(super) struct Lattice {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Metres per cell.
    pub(super) cell_size: f64,
    /// Pixels per cell.
    pub(super) pitch: f64,
    /// The pixel row, 0 or less, of the grid's top edge.
    pub(super) top: f64,
    width: usize,
    height: usize,
}

impl Lattice {
    /// Cells that cover an image from its top left corner, at `scale` metres per pixel.
    pub(super) fn new((width, height): (u32, u32), scale: f64, cell_size: f64) -> Result<Self> {
        let pitch = cell_size / scale;
        let [cols, rows] = [width, height].map(|pixels| cells_across(f64::from(pixels) / pitch));
        resampled_cell_count(rows, cols)?;
        Ok(Self { rows, cols, cell_size, pitch, top: 0.0, width: width as usize, height: height as usize })
    }

    /// The same cells, moved to start at the lower left corner.
    pub(super) fn at_bottom(self) -> Self {
        Self { top: (self.height as f64 - self.rows as f64 * self.pitch).min(0.0), ..self }
    }

    /// The same cells over pixels that are pooled into squares of `pool`.
    pub(super) fn pooled(self, pool: u32) -> Self {
        let [width, height] = [self.width, self.height].map(|pixels| pixels.div_ceil(pool as usize));
        Self { pitch: self.pitch / f64::from(pool), top: self.top / f64::from(pool), width, height, ..self }
    }

    /// Each cell split into `parts` by `parts`.
    pub(super) fn split(&self, parts: usize) -> Self {
        let [cell_size, pitch] = [self.cell_size, self.pitch].map(|length| length / parts as f64);
        Self { rows: self.rows * parts, cols: self.cols * parts, cell_size, pitch, ..*self }
    }

    /// The row and column of the pixel at the centre of the cell `at`.
    pub(super) fn centre(&self, at: usize) -> (usize, usize) {
        (self.down().centre(at / self.cols), self.across().centre(at % self.cols))
    }

    /// Of the pixels in the cell `at`, or of the one that it lies in, how many are solid.
    pub(super) fn solid_pixels(&self, mask: &Mask, at: usize) -> usize {
        let (y, x) = self.centre(at);
        count(mask, self.down().span(at / self.cols), self.across().span(at % self.cols)).max(mask.at(y, x).into())
    }

    fn down(&self) -> Axis {
        Axis { cells: self.rows, pixels: self.height, start: self.top, pitch: self.pitch, stride: self.cols }
    }

    fn across(&self) -> Axis {
        Axis { cells: self.cols, pixels: self.width, start: 0.0, pitch: self.pitch, stride: 1 }
    }
}

/// The rows or the columns of a lattice.
#[derive(Clone, Copy)]
struct Axis {
    cells: usize,
    pixels: usize,
    start: f64,
    pitch: f64,
    /// What one step along it adds to a cell's index.
    stride: usize,
}

impl Axis {
    fn pixel(self, cells: f64) -> usize {
        ((self.start + cells * self.pitch + 1e-6) as usize).min(self.pixels)
    }

    fn centre(self, cell: usize) -> usize {
        self.pixel(cell as f64 + 0.5).min(self.pixels - 1)
    }

    fn span(self, cell: usize) -> Range<usize> {
        self.pixel(cell as f64)..self.pixel(cell as f64 + 1.0)
    }
}

/// The pixels and cells seen along one axis, so that rows and columns share their code.
struct View<'a> {
    mask: &'a Mask,
    along: Axis,
    side: Axis,
    is_vertical: bool,
}

/// The grid of floor and walls.
pub(super) fn resample(mask: &Mask, lattice: &Lattice) -> Vec<u16> {
    let (down, across) = (lattice.down(), lattice.across());
    let columns: Vec<usize> = (0..lattice.cols).map(|col| across.centre(col)).collect();
    let mut grid = Vec::with_capacity(lattice.rows * lattice.cols);
    for y in (0..lattice.rows).map(|row| down.centre(row)) {
        grid.extend(columns.iter().map(|&x| if mask.at(y, x) { Symbol::WALL } else { Symbol::FLOOR }));
    }
    if lattice.pitch <= 1.0 {
        return grid;
    }
    let views = [
        View { mask, along: down, side: across, is_vertical: true },
        View { mask, along: across, side: down, is_vertical: false },
    ];
    // Both directions judge by the centres alone, so that turning the image turns the result.
    let centres = grid.clone();
    views.iter().for_each(|view| view.block_steps(&centres, &mut grid));
    keep_pillars(mask, lattice, &mut grid);
    square_corners(mask, lattice, &mut grid);
    if lattice.cell_size > DOORWAY {
        let least = (DOORWAY / lattice.cell_size * lattice.pitch).ceil() as usize;
        views.iter().for_each(|view| view.open_doorways(least, &mut grid));
    }
    grid
}

impl View<'_> {
    fn is_solid(&self, along: usize, side: usize) -> bool {
        if self.is_vertical { self.mask.at(along, side) } else { self.mask.at(side, along) }
    }

    fn index(&self, along: usize, side: usize) -> usize {
        along * self.along.stride + side * self.side.stride
    }

    /// Walls off each step that meets a solid pixel, those off the edge of the grid too.
    fn block_steps(&self, centres: &[u16], grid: &mut [u16]) {
        let last = self.along.cells - 1;
        for step in 0..=self.along.cells {
            let (before, after) = (step.saturating_sub(1), step.min(last));
            let from = if step == 0 { 0 } else { self.along.centre(before) };
            let to = if step > last { self.along.pixels } else { self.along.centre(after) };
            let border = self.along.span(after).start;
            for lane in 0..self.side.cells {
                if [before, after].iter().any(|&cell| centres[self.index(cell, lane)] == Symbol::WALL) {
                    continue;
                }
                let line = self.side.centre(lane);
                let mut hits = (from..to).filter(|&pixel| self.is_solid(pixel, line));
                if let Some(first) = hits.next() {
                    let middle = first.midpoint(hits.next_back().unwrap_or(first));
                    grid[self.index(if middle < border { before } else { after }, lane)] = Symbol::WALL;
                }
            }
        }
    }

    /// Opens a wall between two floor cells where the pixels show a straight gap at least `least` wide.
    fn open_doorways(&self, least: usize, grid: &mut [u16]) {
        for lane in 1..self.side.cells.saturating_sub(1) {
            let mut floor = None;
            for cell in 0..self.along.cells {
                if grid[self.index(cell, lane)] == Symbol::WALL {
                    continue;
                }
                let Some(before) = floor.replace(cell) else { continue };
                let wall = before + 1..cell;
                let is_closed = |lane| wall.clone().any(|cell| grid[self.index(cell, lane)] == Symbol::WALL);
                if wall.len() <= THICKEST
                    && is_closed(lane - 1)
                    && is_closed(lane + 1)
                    && self.has_gap(self.along.centre(before)..self.along.centre(cell), lane, least)
                {
                    wall.for_each(|cell| grid[self.index(cell, lane)] = Symbol::FLOOR);
                }
            }
        }
    }

    /// Whether `least` lines side by side are free all along `length`, with their middle in `lane`.
    fn has_gap(&self, length: Range<usize>, lane: usize, least: usize) -> bool {
        let lines = self.side.span(lane - 1).start..self.side.span(lane + 1).end;
        let blocked = lines.clone().filter(|&line| length.clone().any(|pixel| self.is_solid(pixel, line)));
        let mut start = lines.start;
        blocked.chain([lines.end]).any(|end| {
            let gap = std::mem::replace(&mut start, end + 1)..end;
            gap.len() >= least && self.side.span(lane).contains(&gap.start.midpoint(gap.end))
        })
    }
}

/// Adds the obstacles that stand between the centres of four floor cells, where no line meets them.
fn keep_pillars(mask: &Mask, lattice: &Lattice, grid: &mut [u16]) {
    let least = (PILLAR * lattice.pitch.powi(2)).ceil() as usize;
    for (row, col) in (1..lattice.rows).flat_map(|row| (1..lattice.cols).map(move |col| (row, col))) {
        let last = row * lattice.cols + col;
        let cells = [last - lattice.cols - 1, last - lattice.cols, last - 1, last];
        let ((top, left), (bottom, right)) = (lattice.centre(cells[0]), lattice.centre(last));
        if cells.iter().all(|&at| grid[at] == Symbol::FLOOR) && count(mask, top..bottom, left..right) >= least {
            let fullest = cells.into_iter().max_by_key(|&at| lattice.solid_pixels(mask, at)).unwrap_or(last);
            grid[fullest] = Symbol::WALL;
        }
    }
}

/// Fills the cell where two thin walls meet at a right angle, which no line may have met.
fn square_corners(mask: &Mask, lattice: &Lattice, grid: &mut [u16]) {
    for at in 0..grid.len() {
        let is_wall = |down: isize, right: isize| {
            let row = (at / lattice.cols).checked_add_signed(down).filter(|&row| row < lattice.rows);
            let col = (at % lattice.cols).checked_add_signed(right).filter(|&col| col < lattice.cols);
            row.zip(col).is_some_and(|(row, col)| grid[row * lattice.cols + col] == Symbol::WALL)
        };
        let is_corner = |(down, right): (isize, isize)| {
            (1..=2).all(|step| is_wall(step * down, 0) && is_wall(0, step * right))
                && [(-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)].iter().all(|(y, x)| !is_wall(y * down, x * right))
        };
        if grid[at] == Symbol::FLOOR
            && [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(is_corner)
            && lattice.solid_pixels(mask, at) > 0
        {
            grid[at] = Symbol::WALL;
        }
    }
}

fn count(mask: &Mask, ys: Range<usize>, xs: Range<usize>) -> usize {
    ys.map(|y| mask.solid[y * mask.width..][xs.clone()].iter().filter(|&&solid| solid).count()).sum()
}
