//! Places and directions on the grid.

use std::fmt;

use serde::Serialize;

/// A place on the grid, from 0 at the top left. It may lie beyond the grid, where all is outside.
///
/// Cells order row by row. In JSON a cell is `[row, col]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(into = "[i32; 2]")]
pub struct Cell {
    /// Counts down from the top.
    pub row: i32,
    /// Counts from the left.
    pub col: i32,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    pub(crate) fn step(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self::new(self.row + down, self.col + right)
    }

    /// The cells from this one up to `end`, which is in its row or column and is left out, and the way they go.
    #[cfg(feature = "editor")]
    pub(crate) fn line_to(self, end: Self) -> impl Iterator<Item = (Self, Direction)> {
        let offset = ((end.row - self.row).signum(), (end.col - self.col).signum());
        let first = Direction::ALL.into_iter().find(|way| way.offset() == offset).map(|way| (self, way));
        std::iter::successors(first, |&(cell, way)| Some((cell.step(way), way)))
            .take_while(move |&(cell, _)| cell != end)
    }

    pub(crate) fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.col)
    }
}

/// A direction along a row or a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// Towards row 0; heading 0.
    Up,
    /// Heading 90.
    Right,
    /// Heading 180.
    Down,
    /// Towards column 0; heading 270.
    Left,
}

impl Direction {
    /// Clockwise from up.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The change of row and of column in one step.
    pub(crate) fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["up", "right", "down", "left"][*self as usize])
    }
}
