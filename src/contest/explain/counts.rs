//! The tables of the textbook method: what the doors on the way to each cell cost, over a plan and its ring of outside.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::plan::{Cell, Kind, Plan};

/// A number for each cell of a [`Ringed`] plan. `None` where the search did not get.
pub(super) type Counts = Vec<Option<u64>>;

/// A plan with one ring of outside around it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ringed<'a>(pub(super) &'a Plan);

impl Ringed<'_> {
    pub(super) fn cols(self) -> usize {
        self.0.cols + 2
    }

    pub(super) fn size(self) -> usize {
        (self.0.rows + 2) * self.cols()
    }

    pub(super) fn cell(self, place: usize) -> Cell {
        Cell::new((place / self.cols()) as i32 - 1, (place % self.cols()) as i32 - 1)
    }

    pub(super) fn place(self, cell: Cell) -> Option<usize> {
        let inside = (-1..=self.0.rows as i32).contains(&cell.row) && (-1..=self.0.cols as i32).contains(&cell.col);
        inside.then(|| (cell.row + 1) as usize * self.cols() + (cell.col + 1) as usize)
    }

    /// What opening the door at `cell` costs, or 0.
    pub(super) fn cost(self, cell: Cell) -> u64 {
        self.0.index(cell).map_or(0, |index| self.0.symbol(index).cost)
    }

    /// What the step between two neighbours costs, if it can be taken. Within one door it is free.
    fn step(self, from: Cell, to: Cell) -> Option<u64> {
        let same_door = |one: usize, other| self.0.grid[one] == self.0.grid[other] && !self.0.symbol(one).separate;
        match (self.0.kind(to), self.0.index(from).zip(self.0.index(to))) {
            (Kind::Wall | Kind::Glass, _) => None,
            (_, Some((from, to))) if same_door(from, to) => Some(0),
            _ => Some(self.cost(to)),
        }
    }

    /// The least cost from `start` to each cell, that cell's own included. All outside is one place.
    pub(super) fn search(self, start: Cell) -> Counts {
        let mut counts = vec![None; self.size()];
        let mut heap: BinaryHeap<_> = self.place(start).map(|place| Reverse((0, place))).into_iter().collect();
        let mut outside = Some((0..self.size()).filter(|&place| self.0.kind(self.cell(place)) == Kind::Outside));
        while let Some(Reverse((count, place))) = heap.pop() {
            if counts[place].is_some() {
                continue;
            }
            counts[place] = Some(count);
            let cell = self.cell(place);
            let exits = outside.take_if(|_| self.0.kind(cell) == Kind::Outside).into_iter().flatten();
            let further = |near| Some(Reverse((count + self.step(cell, near)?, self.place(near)?)));
            let near = cell.neighbours().into_iter().filter_map(further).filter(|next| counts[next.0.1].is_none());
            heap.extend(near.chain(exits.map(|exit| Reverse((count, exit)))));
        }
        counts
    }

    /// The sum of three searches, in which the door of a cell counts once.
    pub(super) fn sum(self, searches: &[Counts]) -> Counts {
        let total = |place| searches.iter().map(|counts: &Counts| counts[place]).sum::<Option<u64>>();
        (0..self.size()).map(|place| Some(total(place)? - 2 * self.cost(self.cell(place)))).collect()
    }
}
