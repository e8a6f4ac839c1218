//! The layers of a part cut into square cells, each with the exact area that it holds.

use floorsight_geometry::{Point, Region, Vec2};

use crate::search::part::Part;

/// A figure for each of 4 by 4 cells.
pub(super) type Tile = [f32; 16];

pub(super) const NO_CELL: u32 = u32::MAX;

/// A grid has about this many cells at most.
const MOST_CELLS: f64 = 4e6;
/// The width of a duty that may stay unseen in each cell. It is ten times what a survey overlooks.
const OVERLOOKED: f64 = 1e-3;

/// The cells of one layer.
pub(super) struct Grid {
    pub origin: Point,
    pub size: f64,
    /// Columns and rows.
    pub extent: [i64; 2],
    /// What a square metre counts for.
    pub scale: f64,
    /// The number of each tile, row by row, or `u32::MAX` if it holds nothing.
    tiles: Vec<u32>,
}

impl Grid {
    /// The number of the cell in each of some `columns` and `rows`, or [`NO_CELL`] where no tile holds anything.
    #[inline(always)]
    pub fn cells<const LANES: usize>(&self, columns: [u32; LANES], rows: [u32; LANES]) -> [u32; LANES] {
        let ([width, height], mut cells) = (self.extent.map(|count| count as u32), [NO_CELL; LANES]);
        let Some(last) = self.tiles.len().checked_sub(1) else { return cells };
        for lane in 0..LANES {
            let (column, row) = (columns[lane], rows[lane]);
            let tile = self.tiles[((row / 4).wrapping_mul(width / 4).wrapping_add(column / 4) as usize).min(last)];
            let is_cell = (column < width) & (row < height) & (tile != u32::MAX);
            cells[lane] = if is_cell { (tile << 4) + row % 4 * 4 + column % 4 } else { NO_CELL };
        }
        cells
    }
}

pub(super) struct Cells {
    pub grids: Vec<Grid>,
    /// The area in each cell, times the scale of its grid.
    pub mass: Vec<Tile>,
    /// The mass that counts if it is seen or, in a duty, that must be seen, with each view counted.
    pub wanted: Vec<Tile>,
    /// The layer of each tile.
    pub layers: Vec<u32>,
}

impl Cells {
    /// Cells are about `size` wide, and less in a small layer. A duty counts for at least the weight `view`.
    pub fn new(part: &Part, size: f64, view: f64) -> Self {
        let mut cells = Self { grids: Vec::new(), mass: Vec::new(), wanted: Vec::new(), layers: Vec::new() };
        for (place, layer) in part.layers.iter().enumerate() {
            let (bounds, area) = (layer.region.bounds(), layer.region.area());
            let size = size.min((area / 30.0).sqrt()).max(size / 8.0).max((bounds.area() / MOST_CELLS).sqrt());
            let extent = [bounds.width(), bounds.height()].map(|metres| 4 * ((metres / size) as i64 / 4 + 1));
            let scale = layer.duty.map_or(layer.weight, |_| view / area.min(400.0 * size * size));
            let mut grid = Grid { origin: bounds.origin(), size, extent, scale, tiles: Vec::new() };
            let (shares, columns) = (shares(&layer.region, &grid), extent[0] as usize);
            for corner in (0..extent[1] as usize / 4)
                .flat_map(|row| (0..columns / 4).map(move |column| 4 * (row * columns + column)))
            {
                let areas: [f64; 16] =
                    std::array::from_fn(|cell| shares[corner + cell / 4 * columns + cell % 4] * size * size);
                let is_used = areas.iter().any(|&area| area > 1e-10);
                grid.tiles.push(if is_used { cells.mass.len() as u32 } else { u32::MAX });
                if is_used {
                    let wanted =
                        |area: f64| layer.duty.map_or(area, |duty| f64::from(duty.views) * (area - OVERLOOKED * size));
                    cells.mass.push(areas.map(|area| (scale * area.max(0.0)) as f32));
                    cells.wanted.push(areas.map(|area| (scale * wanted(area).max(0.0)) as f32));
                    cells.layers.push(place as u32);
                }
            }
            cells.grids.push(grid);
        }
        cells
    }

    /// For each cell, the figure in `coarse` of the cell of `other` that holds its middle. Both cut up the same part.
    pub fn carried(&self, other: &Self, coarse: &[Tile]) -> Vec<Tile> {
        let (coarse, mut fine) = (coarse.as_flattened(), vec![Tile::default(); self.mass.len()]);
        for (grid, other) in self.grids.iter().zip(&other.grids) {
            let (width, scale) = (grid.extent[0] as usize / 4, grid.size / other.size);
            for (place, &tile) in grid.tiles.iter().enumerate().filter(|(_, tile)| **tile != u32::MAX) {
                let there = |first: usize, step: usize| ((4 * first + step) as f64 * scale + scale / 2.0) as u32;
                let columns = std::array::from_fn(|cell| there(place % width, cell % 4));
                let rows = std::array::from_fn(|cell| there(place / width, cell / 4));
                fine[tile as usize] = other.cells(columns, rows).map(|cell| *coarse.get(cell as usize).unwrap_or(&0.0));
            }
        }
        fine
    }
}

/// The share of each cell of `grid` that `region` holds, row by row.
///
/// Each piece of an edge adds the trapezoid to its left in its own cell, and its height to all cells further left.
fn shares(region: &Region, grid: &Grid) -> Vec<f64> {
    let [columns, rows] = grid.extent.map(|count| count as usize);
    let mut sums = vec![[0.0; 2]; columns * rows];
    for edge in region.edges() {
        let [from, to]: [Vec2; 2] = [edge.p0, edge.p1].map(|point| (point - grid.origin) / grid.size);
        let crossings = |from: f64, to: f64| {
            (from.min(to) as u32 + 1..from.max(to).ceil() as u32)
                .map(move |line| (f64::from(line) - from) / (to - from))
        };
        let mut stops = Vec::from_iter(crossings(from.x, to.x).chain(crossings(from.y, to.y)).chain([0.0, 1.0]));
        stops.sort_by(f64::total_cmp);
        for pair in stops.windows(2) {
            let (middle, rise) = (from.lerp(to, (pair[0] + pair[1]) / 2.0), (pair[1] - pair[0]) * (to.y - from.y));
            let (column, row) = ((middle.x as usize).min(columns - 1), (middle.y as usize).min(rows - 1));
            let sum = &mut sums[row * columns + column];
            *sum = [sum[0] + rise * (middle.x - column as f64), sum[1] + rise];
        }
    }
    for row in sums.chunks_mut(columns) {
        row.iter_mut().rev().fold(0.0, |right, sum| {
            sum[0] += right;
            right + sum[1]
        });
    }
    sums.into_iter().map(|sum| sum[0]).collect()
}
