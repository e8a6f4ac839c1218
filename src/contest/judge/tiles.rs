//! A prison as 8 x 8 tiles of bits.
//!
//! A tile is one word, with a byte for each column and a bit for each row. In that order eight symbols
//! of a row, read as one word, go into their tile by a shift and a mask, since two of their bits tell
//! the four symbols apart. Square tiles also make a search equally fast along rows and columns, at any size.

use crate::contest::grid::WALL;
use crate::plan::Cell;

/// The side of a tile in cells.
const SIDE: usize = 8;
/// The cells in the top row of a tile.
pub(super) const TOP: u64 = 0x0101_0101_0101_0101;
/// The cells in the bottom row of a tile.
pub(super) const BOTTOM: u64 = TOP << 7;
/// The cells in the left column of a tile.
const LEFT: u64 = 0xff;
/// The bit that is set in `.` and `$` alone, and the bit that is clear in `#` and `$` alone.
const FLOOR_BIT: u32 = 2;
const PLAIN_BIT: u32 = 3;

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

impl Tile {
    /// The tile of eight `rows`, of which `symbols` reads eight cells.
    #[inline(always)]
    fn new(rows: &[&[u8]; SIDE], symbols: impl Fn(&[u8]) -> u64) -> Self {
        let (mut floor, mut plain) = (0, 0);
        for (row, text) in rows.iter().enumerate() {
            let word = symbols(text);
            floor |= (word >> FLOOR_BIT & TOP) << row;
            plain |= (word >> PLAIN_BIT & TOP) << row;
        }
        Self { floor, doors: !plain & !floor, prisoners: !plain & floor, edge: 0 }
    }

    fn within(self, cells: u64) -> Self {
        Self { floor: self.floor & cells, doors: self.doors & cells, prisoners: self.prisoners & cells, ..self }
    }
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
}

impl Prison {
    /// Takes the map from `rows` of contest symbols, which the reader has checked.
    pub(super) fn load(&mut self, rows: &[&[u8]]) {
        let cols = rows[0].len();
        self.stride = cols.div_ceil(SIDE) + 1;
        self.tiles.clear();
        self.tiles.resize((rows.len().div_ceil(SIDE) + 2) * self.stride, Tile::default());
        for (band, tiles) in rows.chunks(SIDE).zip(self.tiles.chunks_mut(self.stride).skip(1)) {
            load_band(band, tiles);
        }
        self.prisoners.clear();
        for (at, tile) in self.tiles.iter().enumerate() {
            set_bits(tile.prisoners).for_each(|bit| self.prisoners.push((at, 1 << bit)));
        }
        self.mark_edge(rows.len(), cols);
    }

    /// The cell of the map that is the one bit `cell` of `tile`.
    pub(super) fn cell(&self, (tile, cell): (usize, u64)) -> Cell {
        let bit = cell.trailing_zeros() as usize;
        let (row, col) = ((tile / self.stride - 1) * SIDE + bit % SIDE, tile % self.stride * SIDE + bit / SIDE);
        Cell::new(row as i32, col as i32)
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

/// Turns up to eight rows of text into a row of `tiles`.
fn load_band(band: &[&[u8]], tiles: &mut [Tile]) {
    let cols = band[0].len();
    // A missing row reads as the first, and is masked out.
    let rows: [&[u8]; SIDE] = std::array::from_fn(|row| &band.get(row).unwrap_or(&band[0])[..cols]);
    let present = TOP * (LEFT >> (SIDE - band.len()));
    let (whole, last) = tiles.split_at_mut(cols / SIDE);
    for (at, tile) in whole.iter_mut().enumerate() {
        *tile = Tile::new(&rows, |text| u64::from_le_bytes(text.as_chunks().0[at])).within(present);
    }
    let walled_up = |text: &[u8]| {
        text.as_chunks::<SIDE>().1.iter().rfold(TOP * u64::from(WALL), |word, &symbol| word << 8 | u64::from(symbol))
    };
    last[0] = Tile::new(&rows, walled_up).within(present);
}

/// The places of the ones in `word`, from the lowest.
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}
