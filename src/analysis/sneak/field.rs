//! One search from the goal, which leaves in every cell the first step of its best route.
//!
//! This is Dijkstra's method on (watched cells, door cost, steps). A step onto an unwatched cell always adds the
//! same, and so does one onto a watched cell, so each kind waits in a plain queue that stays sorted by itself, and
//! the first offer to such a cell is its best. Only doors need a heap. A door is paid on stepping into it from any
//! cell that is not part of it. The grid gets a ring of outside, which is all that a shortest route can use,
//! and around that a ring of wall, so that no step leaves the field.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fixedbitset::FixedBitSet;

use crate::control::Control;
use crate::plan::{Cell, Direction, Kind, Plan};

/// The cost of a route, compared field by field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    watched: u32,
    door_cost: u64,
    steps: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Unwatched,
    Watched,
    Door,
    Blocked,
    Goal,
    /// Reached, and the best route goes on this way.
    Go(Direction),
}

/// The best way to the goal from each cell of a plan and of the ring around it.
pub(super) struct Field<'a> {
    plan: &'a Plan,
    states: Vec<State>,
    width: usize,
}

/// The cells that are reached and whose neighbours are not looked at yet.
#[derive(Default)]
struct Frontier {
    /// Unwatched and watched.
    queues: [VecDeque<(Key, u32)>; 2],
    doors: BinaryHeap<Reverse<(Key, u32, Direction)>>,
}

impl<'a> Field<'a> {
    /// `watched` has a bit for each cell of the grid.
    pub(super) fn new(plan: &'a Plan, watched: &FixedBitSet) -> Self {
        let state_of = |kind: Kind| match kind {
            Kind::Floor | Kind::Outside => State::Unwatched,
            Kind::Door => State::Door,
            Kind::Wall | Kind::Glass => State::Blocked,
        };
        let by_symbol: Vec<State> = plan.legend.iter().map(|symbol| state_of(symbol.kind)).collect();
        let width = plan.cols + 4;
        let mut states = vec![State::Blocked; (plan.rows + 4) * width];
        for line in states.chunks_mut(width).skip(1).take(plan.rows + 2) {
            line[1..width - 1].fill(State::Unwatched);
        }
        for (row, line) in states.chunks_mut(width).skip(2).take(plan.rows).enumerate() {
            for (state, index) in line[2..].iter_mut().zip(row * plan.cols..(row + 1) * plan.cols) {
                *state = if watched[index] { State::Watched } else { by_symbol[usize::from(plan.grid[index])] };
            }
        }
        Self { plan, states, width }
    }

    fn place(&self, cell: Cell) -> usize {
        (cell.row + 2) as usize * self.width + (cell.col + 2) as usize
    }

    fn cell(&self, place: usize) -> Cell {
        Cell::new((place / self.width) as i32 - 2, (place % self.width) as i32 - 2)
    }

    /// Searches from `goal`, or from all of the outside for `None`, and ends early at the first cell that is `enough`.
    ///
    /// Returns that cell. Fails if `control` stops it.
    pub(super) fn search(
        &mut self,
        goal: Option<Cell>,
        enough: impl Fn(Cell) -> bool,
        control: &Control,
    ) -> Result<Option<Cell>, Stopped> {
        let mut frontier = Frontier::default();
        let goals: Vec<usize> = match goal {
            Some(cell) => vec![self.place(cell)],
            None => self.outside(),
        };
        for place in goals {
            self.states[place] = State::Goal;
            frontier.queues[0].push_back((Key { watched: 0, door_cost: 0, steps: 0 }, place as u32));
        }
        let mut settled = 0u32;
        while let Some((key, place)) = self.settle(&mut frontier) {
            if enough(self.cell(place)) {
                return Ok(Some(self.cell(place)));
            }
            settled += 1;
            if settled.is_multiple_of(1 << 18) && control.should_stop() {
                return Err(Stopped);
            }
            self.spread(key, place, &mut frontier);
        }
        Ok(None)
    }

    fn outside(&self) -> Vec<usize> {
        let (rows, cols) = (self.plan.rows as i32, self.plan.cols as i32);
        let sides = (0..rows).flat_map(|row| [Cell::new(row, -1), Cell::new(row, cols)]);
        let ends = (-1..=cols).flat_map(|col| [Cell::new(-1, col), Cell::new(rows, col)]);
        let within = (0..self.plan.grid.len()).filter(|&index| self.plan.symbol(index).kind == Kind::Outside);
        within.map(|index| self.plan.cell(index)).chain(sides).chain(ends).map(|cell| self.place(cell)).collect()
    }

    /// Takes the cell with the least key from the frontier.
    fn settle(&mut self, frontier: &mut Frontier) -> Option<(Key, usize)> {
        let [unwatched, watched] = &mut frontier.queues;
        let queue = match (unwatched.front(), watched.front()) {
            (Some(one), Some(other)) if other.0 < one.0 => watched,
            (None, _) => watched,
            _ => unwatched,
        };
        while let Some(&Reverse((key, place, way))) = frontier.doors.peek()
            && queue.front().is_none_or(|next| key < next.0)
        {
            frontier.doors.pop();
            if self.states[place as usize] == State::Door {
                self.states[place as usize] = State::Go(way);
                return Some((key, place as usize));
            }
        }
        queue.pop_front().map(|(key, place)| (key, place as usize))
    }

    fn spread(&mut self, key: Key, place: usize, frontier: &mut Frontier) {
        let key = Key { steps: key.steps + 1, ..key };
        let neighbours = [
            (place - self.width, Direction::Down),
            (place + self.width, Direction::Up),
            (place - 1, Direction::Right),
            (place + 1, Direction::Left),
        ];
        for (near, back) in neighbours {
            match self.states[near] {
                state @ (State::Unwatched | State::Watched) => {
                    let watched = state == State::Watched;
                    let key = Key { watched: key.watched + u32::from(watched), ..key };
                    frontier.queues[usize::from(watched)].push_back((key, near as u32));
                    self.states[near] = State::Go(back);
                }
                State::Door => {
                    let door_cost = key.door_cost + toll(self.plan, self.cell(place), self.cell(near));
                    frontier.doors.push(Reverse((Key { door_cost, ..key }, near as u32, back)));
                }
                State::Blocked | State::Goal | State::Go(_) => {}
            }
        }
    }

    /// The cells of the best route from `start`, both ends included, unless the search did not reach it.
    pub(super) fn route(&self, start: Cell) -> Option<impl Iterator<Item = Cell>> {
        let next = |&cell: &Cell| match self.states[self.place(cell)] {
            State::Go(direction) => Some(cell.step(direction)),
            _ => None,
        };
        let reached = matches!(self.states[self.place(start)], State::Goal | State::Go(_));
        reached.then(|| std::iter::successors(Some(start), next))
    }
}

/// The search was stopped before it ended.
pub(super) struct Stopped;

/// What a step between neighbours costs: the door that `to` is part of, unless `from` is part of it too.
pub(super) fn toll(plan: &Plan, from: Cell, to: Cell) -> u64 {
    let Some(index) = plan.index(to) else { return 0 };
    let door = plan.symbol(index);
    let inside = || !door.separate && plan.index(from).is_some_and(|before| plan.grid[before] == plan.grid[index]);
    if door.cost == 0 || inside() { 0 } else { door.cost }
}
