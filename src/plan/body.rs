//! Where a square walker can stand, and which cells are then under it.

use super::{Cell, Kind, Plan};

/// A square of cells on the grid of a plan.
///
/// The grid gets a ring of outside as wide as the body, which is all that a shortest walk can use, and around that a
/// ring of wall, so that no step leaves it. A *spot* numbers a cell of this larger grid, row by row. The body stands on
/// the spot of its top left cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Body {
    /// In cells.
    pub(crate) side: usize,
    /// The spots of a row.
    pub(crate) width: usize,
    height: usize,
}

impl Body {
    pub(crate) fn new(plan: &Plan, side: usize) -> Self {
        Self { side, width: plan.cols + 2 * side + 2, height: plan.rows + 2 * side + 2 }
    }

    pub(crate) fn spot_count(self) -> usize {
        self.width * self.height
    }

    /// `cell` lies on the grid or in its rings.
    pub(crate) fn spot(self, cell: Cell) -> usize {
        let margin = self.side as i32 + 1;
        (cell.row + margin) as usize * self.width + (cell.col + margin) as usize
    }

    pub(crate) fn cell(self, spot: usize) -> Cell {
        let margin = self.side as i32 + 1;
        Cell::new((spot / self.width) as i32 - margin, (spot % self.width) as i32 - margin)
    }

    /// The spots one step away, clockwise from up.
    pub(crate) fn neighbours(self, spot: usize) -> [usize; 4] {
        [spot - self.width, spot + 1, spot + self.width, spot - 1]
    }

    /// The cells under the body on `spot`, as spots.
    pub(crate) fn under(self, spot: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.side).flat_map(move |down| spot + down * self.width..spot + down * self.width + self.side)
    }

    /// The spots on which the body covers the cell at `spot`, which is on the grid or beside it.
    pub(crate) fn over(self, spot: usize) -> impl Iterator<Item = usize> + Clone {
        self.under(spot - (self.side - 1) * (self.width + 1))
    }

    /// A value for each spot: `of_cell` by the index on the grid, and beyond that `outside` and then `wall`.
    pub(crate) fn map<T: Copy>(self, plan: &Plan, [outside, wall]: [T; 2], of_cell: impl Fn(usize) -> T) -> Vec<T> {
        let mut values = vec![wall; self.spot_count()];
        for line in values.chunks_mut(self.width).skip(1).take(self.height - 2) {
            line[1..self.width - 1].fill(outside);
        }
        for (row, line) in values.chunks_mut(self.width).skip(self.side + 1).take(plan.rows).enumerate() {
            for (value, index) in line[self.side + 1..].iter_mut().zip(row * plan.cols..(row + 1) * plan.cols) {
                *value = of_cell(index);
            }
        }
        values
    }

    /// Turns the value of each cell into that of the body on its spot: all under it, joined by `unite`, for which
    /// neither order nor repeats matter. Takes a pass for each doubling of the side.
    pub(crate) fn gather<T: Copy>(self, values: &mut [T], unite: impl Fn(T, T) -> T) {
        for stride in [1, self.width] {
            let mut covered = 1;
            while covered < self.side {
                let more = covered.min(self.side - covered);
                for spot in 0..values.len() - more * stride {
                    values[spot] = unite(values[spot], values[spot + more * stride]);
                }
                covered += more;
            }
        }
    }

    /// The start, each turn and the end of a walk over `spots`.
    pub(crate) fn turns(self, spots: impl IntoIterator<Item = usize>) -> Vec<Cell> {
        let mut path = Vec::<Cell>::new();
        for cell in spots.into_iter().map(|spot| self.cell(spot)) {
            match path[..] {
                [.., turn, ref mut last] if turn.row == cell.row || turn.col == cell.col => *last = cell,
                _ => path.push(cell),
            }
        }
        path
    }
}

impl Kind {
    pub(crate) fn blocks_walking(self) -> bool {
        matches!(self, Self::Wall | Self::Glass)
    }
}
