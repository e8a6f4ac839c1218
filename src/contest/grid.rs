//! A contest input as its symbols, for making, changing and printing one.

use std::fmt;
use std::ops::{Index, IndexMut};

use floorsight_geometry::raster::Mask;

use super::Problem;
use crate::plan::{Cell, RayType};

/// The symbols of `cctv`, beside the digits of the cameras.
pub(super) const EMPTY: u8 = b'0';
pub(super) const PILLAR: u8 = b'6';
/// The symbols of `jailbreak`.
pub(super) const FLOOR: u8 = b'.';
pub(super) const WALL: u8 = b'*';
pub(super) const DOOR: u8 = b'#';
pub(super) const PRISONER: u8 = b'$';

/// One case.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Row by row.
    pub(super) symbols: Vec<u8>,
}

impl Grid {
    pub(super) fn from_fn(rows: usize, cols: usize, mut symbol: impl FnMut(usize, usize) -> u8) -> Self {
        Self { rows, cols, symbols: (0..rows * cols).map(|index| symbol(index / cols, index % cols)).collect() }
    }

    pub(super) fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| self[(col, row)])
    }

    /// The grid after a quarter turn clockwise.
    pub(super) fn turned(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |row, col| self[(self.rows - 1 - col, row)])
    }

    /// The grid inside a ring of `symbol`.
    pub(super) fn ringed(&self, symbol: u8) -> Self {
        Self::from_fn(self.rows + 2, self.cols + 2, |row, col| {
            self.index_of(Cell::new(row as i32 - 1, col as i32 - 1)).map_or(symbol, |index| self.symbols[index])
        })
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.cols) as i32, (index % self.cols) as i32)
    }

    pub(super) fn index_of(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.rows as i32).contains(&cell.row) && (0..self.cols as i32).contains(&cell.col);
        inside.then(|| cell.row as usize * self.cols + cell.col as usize)
    }

    pub(super) fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        self.cell(index).neighbours().into_iter().filter_map(|near| self.index_of(near))
    }

    /// Where `symbol` stands, row by row.
    pub(super) fn find(&self, symbol: u8) -> impl Iterator<Item = usize> {
        (0..self.symbols.len()).filter(move |&index| self.symbols[index] == symbol)
    }

    /// The cameras of a `cctv` case, row by row.
    pub(super) fn cameras(&self) -> impl Iterator<Item = (usize, RayType)> {
        let typed = |(index, symbol): (usize, &u8)| Some((index, RayType::new(symbol.wrapping_sub(EMPTY))?));
        self.symbols.iter().enumerate().filter_map(typed)
    }

    /// For each cell of a `jailbreak` case, whether some doors lead from it to the outside.
    pub(super) fn ways_out(&self) -> Vec<bool> {
        let solid = self.symbols.iter().map(|&symbol| symbol == WALL).collect();
        Mask { width: self.cols, height: self.rows, solid }.joined_to_edge(false).solid
    }
}

impl Index<(usize, usize)> for Grid {
    type Output = u8;

    fn index(&self, (row, col): (usize, usize)) -> &u8 {
        &self.symbols[row * self.cols + col]
    }
}

impl IndexMut<(usize, usize)> for Grid {
    fn index_mut(&mut self, (row, col): (usize, usize)) -> &mut u8 {
        &mut self.symbols[row * self.cols + col]
    }
}

/// A whole input file. It prints as the contest writes it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Input {
    pub(super) problem: Problem,
    /// Exactly one for `cctv`.
    pub(super) cases: Vec<Grid>,
}

impl Input {
    pub(super) fn single(problem: Problem, case: Grid) -> Self {
        Self { problem, cases: vec![case] }
    }

    pub(super) fn cells(&self) -> usize {
        self.cases.iter().map(|case| case.symbols.len()).sum()
    }

    /// Whether it keeps to the contest's limits.
    pub(super) fn is_legal(&self) -> bool {
        let legal = |case: &Grid| {
            let sides = self.problem.sides();
            let pieces = match self.problem {
                Problem::Cctv => case.cameras().count(),
                Problem::Jailbreak => case.find(PRISONER).count(),
            };
            sides.contains(&case.rows)
                && sides.contains(&case.cols)
                && self.problem.pieces().contains(&pieces)
                && (self.problem == Problem::Cctv || {
                    let free = case.ways_out();
                    case.find(PRISONER).all(|prisoner| free[prisoner])
                })
        };
        self.problem.cases().contains(&self.cases.len()) && self.cases.iter().all(legal)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.problem == Problem::Jailbreak {
            writeln!(out, "{}", self.cases.len())?;
        }
        for case in &self.cases {
            writeln!(out, "{} {}", case.rows, case.cols)?;
            for row in case.symbols.chunks(case.cols) {
                let mut line = String::with_capacity(2 * row.len());
                for &symbol in row {
                    line.extend((self.problem == Problem::Cctv && !line.is_empty()).then_some(' '));
                    line.push(char::from(symbol));
                }
                writeln!(out, "{line}")?;
            }
        }
        Ok(())
    }
}
