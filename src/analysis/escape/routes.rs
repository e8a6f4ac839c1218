//! Everyone's shortest route through the opened doors, from one breadth-first search that starts outside.
//!
//! A byte for each cell holds its distance modulo 3, which is enough to tell the way down. A walker
//! keeps going straight while that leads down, so routes have few turns.

use rustc_hash::FxHashMap;

use super::rooms::Rooms;
use crate::analysis::{EscapeRoute, OpenedDoor};
use crate::control::Control;
use crate::error::Result;
use crate::plan::{Cell, Direction, Kind, Plan};

/// The bits of a cell's byte: 1 plus its distance modulo 3 once reached, then what it is.
const LEVEL: u8 = 3;
const UNREACHED: u8 = 4;
const DOOR: u8 = 8;
const OUTSIDE: u8 = 16;

/// The grid with a ring of outside around it.
struct Field {
    cells: Vec<u8>,
    width: usize,
}

impl Field {
    fn new(plan: &Plan, rooms: &Rooms, open: &[bool]) -> Self {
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

    /// The route from `start`, calling `pass` on each door cell of it.
    fn walk(&self, start: Cell, mut pass: impl FnMut(Cell)) -> EscapeRoute {
        let mut at = (start.row as usize + 1) * self.width + start.col as usize + 1;
        if self.cells[at] & LEVEL == 0 {
            return EscapeRoute { start, path: None, steps: None };
        }
        let (mut cell, mut path, mut steps) = (start, Vec::new(), 0);
        while self.cells[at] & OUTSIDE == 0 {
            let leads_down = |from: usize, direction| {
                let level = self.cells[from];
                level & OUTSIDE == 0
                    && self.cells[self.step(from, direction)] & LEVEL == [0, 3, 1, 2][usize::from(level & LEVEL)]
            };
            let direction = Direction::ALL.into_iter().find(|&direction| leads_down(at, direction));
            let direction = direction.expect("a reached cell has a neighbour that is nearer the outside");
            path.push(cell);
            while leads_down(at, direction) {
                (at, cell, steps) = (self.step(at, direction), cell.step(direction), steps + 1);
                if self.cells[at] & DOOR != 0 {
                    pass(cell);
                }
            }
        }
        path.push(cell);
        EscapeRoute { start, path: Some(path), steps: Some(steps) }
    }
}

/// The route of each of `people` through the nodes that are `open`, and the doors that they pass.
pub(super) fn find_routes(
    plan: &Plan,
    rooms: &Rooms,
    open: &[bool],
    people: &[Cell],
    control: &Control,
) -> Result<(Vec<EscapeRoute>, Vec<OpenedDoor>)> {
    let field = Field::new(plan, rooms, open);
    let (mut doors, door_at) = open_doors(plan, rooms, open);
    let mut last_to_pass = vec![usize::MAX; doors.len()];
    let mut routes = Vec::with_capacity(people.len());
    let mut bytes = 0;
    for (person, &start) in people.iter().enumerate() {
        let route = field.walk(start, |cell| {
            let door = door_at[&cell];
            doors[door].people += usize::from(std::mem::replace(&mut last_to_pass[door], person) != person);
        });
        bytes += route.path.as_deref().map_or(0, size_of_val) as u64;
        control.check_memory(bytes, "the routes are too long: use fewer people or a coarser cell")?;
        routes.push(route);
    }
    doors.retain(|door| door.people > 0);
    Ok((routes, doors))
}

/// The open doors in the order of their first cells, and the place among them of each of their cells.
fn open_doors(plan: &Plan, rooms: &Rooms, open: &[bool]) -> (Vec<OpenedDoor>, FxHashMap<Cell, usize>) {
    let mut doors = Vec::new();
    let (mut door_of_node, mut door_at) = (FxHashMap::default(), FxHashMap::default());
    rooms.for_each_run(|node, row, cols| {
        let symbol = plan.symbol(row * plan.cols + cols.start);
        if symbol.kind != Kind::Door || !open[node as usize] {
            return;
        }
        let door = *door_of_node.entry(node).or_insert_with(|| {
            doors.push(OpenedDoor { name: symbol.name.clone(), cells: Vec::new(), cost: symbol.cost, people: 0 });
            doors.len() - 1
        });
        for cell in cols.map(|col| Cell::new(row as i32, col as i32)) {
            doors[door].cells.push(cell);
            door_at.insert(cell, door);
        }
    });
    (doors, door_at)
}
