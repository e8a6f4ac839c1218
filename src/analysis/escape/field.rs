//! Each cell's way down to the outside through the opened doors, from one breadth-first search that starts there.
//!
//! A byte for each cell holds its distance modulo 3, which is enough to tell the way down. A walker
//! keeps going straight while that leads down, so routes have few turns.

use super::rooms::Rooms;
use crate::plan::{Cell, Direction, Kind, Plan};

/// The bits of a cell's byte: 1 plus its distance modulo 3 once reached, then what it is.
const LEVEL: u8 = 3;
const UNREACHED: u8 = 4;
const DOOR: u8 = 8;
const OUTSIDE: u8 = 16;

/// The grid with a ring of outside around it.
pub(super) struct Field {
    cells: Vec<u8>,
    width: usize,
}

impl Field {
    pub(super) fn new(plan: &Plan, rooms: &Rooms, open: &[bool]) -> Self {
        let width = plan.cols + 2;
        let mut cells = vec![0; (plan.rows + 2) * width];
        let last_row = cells.len() - width;
        let sides = (0..cells.len()).step_by(width).flat_map(|start| [start, start + width - 1]);
        let mut frontier: Vec<u32> = (0..width).chain(last_row..cells.len()).chain(sides).map(|at| at as u32).collect();
        rooms.for_each_run(|node, row, cols| {
            let span = (row + 1) * width + cols.start + 1..(row + 1) * width + cols.end + 1;
            if node == 0 {
                frontier.extend(span.map(|at| at as u32));
            } else if open[node as usize] {
                let is_door = plan.symbol(row * plan.cols + cols.start).kind == Kind::Door;
                cells[span].fill(if is_door { UNREACHED | DOOR } else { UNREACHED });
            }
        });
        frontier.iter().for_each(|&at| cells[at as usize] = OUTSIDE | 1);
        let mut field = Self { cells, width };
        field.spread(frontier);
        field
    }

    fn spread(&mut self, mut frontier: Vec<u32>) {
        let (mut next, mut level) = (Vec::new(), 1);
        while !frontier.is_empty() {
            level = level % 3 + 1;
            for at in frontier.drain(..) {
                for direction in Direction::ALL {
                    let near = self.step(at as usize, direction);
                    if let Some(cell) = self.cells.get_mut(near).filter(|cell| **cell & UNREACHED != 0) {
                        *cell ^= UNREACHED | level;
                        next.push(near as u32);
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }
    }

    fn step(&self, at: usize, direction: Direction) -> usize {
        let (down, right) = direction.offset();
        at.wrapping_add_signed(down as isize * self.width as isize + right as isize)
    }

    fn at(&self, cell: Cell) -> usize {
        (cell.row + 1) as usize * self.width + (cell.col + 1) as usize
    }

    pub(super) fn is_door(&self, cell: Cell) -> bool {
        self.cells[self.at(cell)] & DOOR != 0
    }

    /// Where a walker on `cell` goes who is `facing` that way. `None` outside, and where there is no way out.
    pub(super) fn way_down(&self, cell: Cell, facing: Option<Direction>) -> Option<Direction> {
        let at = self.at(cell);
        let level = Some(self.cells[at]).filter(|bits| bits & OUTSIDE == 0 && bits & LEVEL != 0)? & LEVEL;
        let leads_down = |&way: &Direction| self.cells[self.step(at, way)] & LEVEL == [0, 3, 1, 2][usize::from(level)];
        facing.filter(leads_down).or_else(|| Direction::ALL.into_iter().find(leads_down))
    }
}
