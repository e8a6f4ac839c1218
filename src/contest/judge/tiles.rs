//! A prison as 8 x 8 tiles of bits.
//!
//! A tile is one word, with a byte for each column and a bit for each row. In that order eight rows
//! of text become tiles by byte-wise compares and adds alone, which every compiler turns into vector
//! instructions. Square tiles also make a search equally fast along rows and columns, at any size.

use crate::contest::grid::{DOOR, FLOOR, WALL};
use crate::plan::Cell;

/// The side of a tile in cells.
pub(super) const SIDE: usize = 8;
/// The cells in the top row of a tile.
pub(super) const TOP: u64 = 0x0101_0101_0101_0101;
/// The cells in the bottom row of a tile.
pub(super) const BOTTOM: u64 = TOP << 7;
/// The cells in the left column of a tile.
const LEFT: u64 = 0xff;
/// The columns that are turned into bits at a time: one vector register.
const LANES: usize = 16;

/// The cells of one tile that are not walls.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Tile {
    /// Floor, with or without a prisoner.
    pub(super) floor: u64,
    pub(super) doors: u64,
    pub(super) prisoners: u64,
    /// The cells along the edge of the map, walls included.
    pub(super) edge: u64,
}

/// One case. Its buffers serve the next case too.
#[derive(Debug, Default)]
pub(super) struct Prison {
    /// Row by row, with tiles of wall all around, so that each real tile has four neighbours.
    pub(super) tiles: Vec<Tile>,
    /// The distance in `tiles` from a tile to the one below.
    pub(super) stride: usize,
    /// The tile and the bit of each prisoner.
    pub(super) prisoners: Vec<(usize, u64)>,
    /// Eight rows of text, in blocks of `LANES` columns, filled up with walls.
    band: Vec<[[u8; LANES]; SIDE]>,
}

impl Prison {
    /// Takes the map from `rows` of contest symbols, which the reader has checked.
    pub(super) fn load(&mut self, rows: &[&[u8]]) {
        let cols = rows[0].len();
        let blocks = cols.div_ceil(LANES);
        self.stride = blocks * (LANES / SIDE) + 1;
        self.prisoners.clear();
        self.tiles.clear();
        self.tiles.resize((rows.len().div_ceil(SIDE) + 2) * self.stride, Tile::default());
        self.band.clear();
        self.band.resize(blocks, [[WALL; LANES]; SIDE]);
        for (number, band) in rows.chunks(SIDE).enumerate() {
            for (row, text) in band.iter().enumerate() {
                let (whole, rest) = text.as_chunks::<LANES>();
                self.band.iter_mut().zip(whole).for_each(|(block, symbols)| block[row] = *symbols);
                self.band[blocks - 1][row][..rest.len()].copy_from_slice(rest);
            }
            if band.len() < SIDE {
                self.band.iter_mut().for_each(|block| block[band.len()..].fill([WALL; LANES]));
            }
            self.store_band((number + 1) * self.stride);
        }
        self.mark_edge(rows.len(), cols);
    }

    /// The cell of the map that is the one bit `cell` of `tile`.
    pub(super) fn cell(&self, (tile, cell): (usize, u64)) -> Cell {
        let bit = cell.trailing_zeros() as usize;
        let (row, col) = ((tile / self.stride - 1) * SIDE + bit % SIDE, tile % self.stride * SIDE + bit / SIDE);
        Cell::new(row as i32, col as i32)
    }

    /// Turns the band into the tiles from `first` on.
    fn store_band(&mut self, first: usize) {
        for (number, block) in self.band.iter().enumerate() {
            let (floor, doors, walls) = (cells_with(FLOOR, block), cells_with(DOOR, block), cells_with(WALL, block));
            for half in 0..LANES / SIDE {
                let at = first + number * (LANES / SIDE) + half;
                let prisoners = !(floor[half] | doors[half] | walls[half]);
                self.tiles[at] = Tile { floor: floor[half] | prisoners, doors: doors[half], prisoners, edge: 0 };
                set_bits(prisoners).for_each(|bit| self.prisoners.push((at, 1 << bit)));
            }
        }
    }

    fn mark_edge(&mut self, rows: usize, cols: usize) {
        let (last_row, last_col) = (rows - 1, cols - 1);
        let at = |row: usize, col: usize| (row / SIDE + 1) * self.stride + col / SIDE;
        for col in (0..cols).step_by(SIDE) {
            self.tiles[at(0, col)].edge |= TOP;
            self.tiles[at(last_row, col)].edge |= TOP << (last_row % SIDE);
        }
        for row in (0..rows).step_by(SIDE) {
            self.tiles[at(row, 0)].edge |= LEFT;
            self.tiles[at(row, last_col)].edge |= LEFT << (last_col % SIDE * SIDE);
        }
    }
}

/// The cells that hold `symbol` in the two tiles of `block`.
#[inline(always)]
fn cells_with(symbol: u8, block: &[[u8; LANES]; SIDE]) -> [u64; LANES / SIDE] {
    let mut columns = [0u8; LANES];
    for row in block.iter().rev() {
        for (column, &found) in columns.iter_mut().zip(row) {
            *column = column.wrapping_add(*column).wrapping_add(u8::from(found == symbol));
        }
    }
    let (tiles, _) = columns.as_chunks();
    std::array::from_fn(|half| u64::from_le_bytes(tiles[half]))
}

/// The places of the ones in `word`, from the lowest.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
