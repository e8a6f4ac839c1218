//! The walker, cell by cell: where it fits, what is under it, and when it is at a place.

use std::collections::BTreeSet;

use super::coverage::Watchers;
use super::path::walk;
use super::{require, require_equal};
use crate::analysis::{Areas, BodySize};
use crate::error::Result;
use crate::plan::{Cell, Kind, Plan};

/// A square that goes by its top left cell.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub(super) plan: &'a Plan,
    side: i32,
}

impl<'a> Walker<'a> {
    /// Fails unless `given` is the side in cells that `size` comes to.
    pub(super) fn new(plan: &'a Plan, size: BodySize, given: usize) -> Result<Self> {
        let has_shapes = plan.sketch.iter().any(|sketch| !sketch.shapes.is_empty());
        let metres = size.metres().or(has_shapes.then_some(0.5)).unwrap_or(plan.cell_size);
        let side = (metres / plan.cell_size + 1e-9).floor().max(1.0) as i32;
        require_equal("the side of the body", given, side as usize)?;
        Ok(Self { plan, side })
    }

    pub(super) fn under(self, at: Cell) -> impl Iterator<Item = Cell> {
        (0..self.side).flat_map(move |down| (0..self.side).map(move |right| Cell::new(at.row + down, at.col + right)))
    }

    /// Where it may stand to have `cell` under it, whether it fits there or not.
    pub(super) fn over(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.under(Cell::new(cell.row + 1 - self.side, cell.col + 1 - self.side))
    }

    pub(super) fn fits(self, at: Cell) -> bool {
        let is_near = |place: i32, size: usize| (-self.side..=size as i32).contains(&place);
        is_near(at.row, self.plan.rows)
            && is_near(at.col, self.plan.cols)
            && self.under(at).all(|cell| !matches!(self.plan.kind(cell), Kind::Wall | Kind::Glass))
    }

    /// Everywhere that it fits, on the grid and just around it.
    pub(super) fn stands(self) -> impl Iterator<Item = Cell> {
        let (rows, cols) = (-self.side..=self.plan.rows as i32, -self.side..=self.plan.cols as i32);
        rows.flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col))).filter(move |&at| self.fits(at))
    }

    pub(super) fn steps(self, at: Cell) -> impl Iterator<Item = Cell> {
        at.neighbours().into_iter().filter(move |&near| self.fits(near))
    }

    pub(super) fn is_in(self, areas: &Areas, cell: Cell) -> bool {
        areas.outside && self.plan.kind(cell) == Kind::Outside || areas.floor.binary_search(&cell).is_ok()
    }

    pub(super) fn is_at(self, areas: &Areas, at: Cell) -> bool {
        self.under(at).any(|cell| self.is_in(areas, cell))
    }

    /// The cameras that watch a cell under it that `counts`.
    pub(super) fn seen_by(self, watchers: &Watchers, at: Cell, counts: impl Fn(Cell) -> bool) -> BTreeSet<usize> {
        self.under(at).filter(|&cell| counts(cell)).flat_map(|cell| watchers.of(cell)).copied().collect()
    }

    /// Everywhere that it stands on `path`, which must be a walk from a start to a goal.
    pub(super) fn follow(self, path: &[Cell], [starts, goals]: [&Areas; 2]) -> Result<Vec<Cell>> {
        let cells = walk(self.plan, path, self.side)?;
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        require(self.is_at(starts, first) && self.is_at(goals, last), || {
            format!("a route leads from {first} to {last}")
        })?;
        cells.iter().try_for_each(|&at| require(self.fits(at), || format!("a route is blocked at {at}")))?;
        Ok(cells)
    }
}
