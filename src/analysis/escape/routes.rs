//! Everyone's shortest route through the opened doors, and how many people pass each door.
//!
//! Two walkers who enter a cell in the same direction go on alike. So routes are kept as a forest of stops, and each
//! stretch is walked once. Costs O(cells + people), and then the turns that the routes list.

use rustc_hash::FxHashMap;

use super::field::Field;
use super::rooms::Rooms;
use crate::analysis::{EscapeRoute, OpenedDoor};
use crate::control::footprints::ROUTE_ITEM_BYTES;
use crate::lists::Lists;
use crate::plan::{Cell, Direction, Kind, Plan};

/// A straight stretch has a stop this often, where a walker finds the track of an earlier one.
const STOP_SPACING: i32 = 32;

/// A door cell, a turn or another cell that some route enters in some direction.
#[derive(Clone, Copy)]
struct Stop {
    cell: Cell,
    /// The next stop, which is an earlier one in the list, or this one if it is outside.
    next: u32,
    /// The first stop from here on that is a turn or the end, and how many there are.
    corner: u32,
    corners: u32,
    steps_left: u32,
    /// The walkers for whom it is the first stop.
    walkers: u32,
}

struct Forest {
    field: Field,
    stops: Vec<Stop>,
    /// By a cell and the direction in which it is entered.
    known: FxHashMap<(Cell, u8), u32>,
}

impl Forest {
    /// The first stop of one more walker, unless there is no way out from `start`.
    fn add_walker(&mut self, start: Cell) -> Option<u32> {
        let (mut cell, mut way, mut fresh) = (start, self.field.way_down(start, None)?, Vec::new());
        let mut next = loop {
            cell = cell.step(way);
            let onward = self.field.way_down(cell, Some(way));
            let along = if matches!(way, Direction::Up | Direction::Down) { cell.row } else { cell.col };
            if onward == Some(way) && along % STOP_SPACING != 0 && !self.field.is_door(cell) {
                continue;
            }
            if let Some(&stop) = self.known.get(&(cell, way as u8)) {
                break Some(stop);
            }
            fresh.push((cell, way, onward != Some(way)));
            let Some(onward) = onward else { break None };
            way = onward;
        };
        for (cell, way, is_corner) in fresh.into_iter().rev() {
            let (own, after) = (self.stops.len() as u32, next.map(|next| self.stops[next as usize]));
            self.stops.push(Stop {
                cell,
                next: next.unwrap_or(own),
                corner: after.filter(|_| !is_corner).map_or(own, |after| after.corner),
                corners: after.map_or(0, |after| after.corners) + u32::from(is_corner),
                steps_left: after.map_or(0, |after| after.steps_from(cell)),
                walkers: 0,
            });
            self.known.insert((cell, way as u8), own);
            next = Some(own);
        }
        next.inspect(|&first| self.stops[first as usize].walkers += 1)
    }
}

impl Stop {
    /// The steps to the outside from the `cell` before it.
    fn steps_from(&self, cell: Cell) -> u32 {
        self.steps_left + cell.row.abs_diff(self.cell.row) + cell.col.abs_diff(self.cell.col)
    }
}

/// The route from `start`, whose `first` stop is one of `stops`.
fn route(stops: &[Stop], start: Cell, first: Option<u32>) -> EscapeRoute {
    let Some(first) = first.map(|first| &stops[first as usize]) else {
        return EscapeRoute { start, path: None, steps: None, origin: None, track: None };
    };
    let mut path = Vec::with_capacity(1 + first.corners as usize);
    path.push(start);
    let onward = |corner: &&Stop| Some(&stops[stops[corner.next as usize].corner as usize]);
    let corners = std::iter::successors(Some(&stops[first.corner as usize]), onward);
    path.extend(corners.take(first.corners as usize).map(|corner| corner.cell));
    EscapeRoute { start, path: Some(path), steps: Some(first.steps_from(start).into()), origin: None, track: None }
}

/// The routes of some people, before each is written out.
pub(super) struct Walks {
    /// The nodes that may be passed.
    open: Vec<bool>,
    field: Field,
    stops: Vec<Stop>,
    firsts: Vec<Option<u32>>,
}

impl Walks {
    pub(super) fn new(plan: &Plan, rooms: &Rooms, open: Vec<bool>, people: &[Cell]) -> Self {
        let mut forest =
            Forest { field: Field::new(plan, rooms, &open), stops: Vec::new(), known: FxHashMap::default() };
        let firsts = people.iter().map(|&start| forest.add_walker(start)).collect();
        Self { open, field: forest.field, stops: forest.stops, firsts }
    }

    pub(super) fn open(&self) -> &[bool] {
        &self.open
    }

    /// About what is held once the routes are written out.
    pub(super) fn bytes(&self) -> u64 {
        let corners = self.firsts.iter().flatten().map(|&first| u64::from(self.stops[first as usize].corners));
        corners.sum::<u64>() * size_of::<Cell>() as u64
            + (self.firsts.len() + self.stops.len() + self.open.len()) as u64 * ROUTE_ITEM_BYTES
    }

    /// The route of each of the same `people`, and the doors that they pass.
    pub(super) fn written_out(
        self,
        plan: &Plan,
        rooms: &Rooms,
        people: &[Cell],
    ) -> (Vec<EscapeRoute>, Vec<OpenedDoor>) {
        let Self { open, field, stops, firsts } = self;
        let (mut doors, door_of_node) = open_doors(plan, rooms, &open);
        let door_at = |cell| field.is_door(cell).then(|| door_of_node[&rooms.node_at(cell)]);
        count_people(&stops, door_at, &mut doors);
        doors.retain(|door| door.people > 0);
        (people.iter().zip(firsts).map(|(&start, first)| route(&stops, start, first)).collect(), doors)
    }
}

/// Gives each of `doors` the walkers who pass it. One who has several stops in a door counts at the last.
fn count_people(stops: &[Stop], door_at: impl Fn(Cell) -> Option<usize>, doors: &mut [OpenedDoor]) {
    let links = (0..stops.len() as u32).map(|own| (stops[own as usize].next, own));
    let mut walkers: Vec<u32> = stops.iter().map(|stop| stop.walkers).collect();
    for (next, own) in links.clone().rev().filter(|(next, own)| next != own) {
        walkers[next as usize] += walkers[own as usize];
    }
    let before = Lists::grouped(stops.len(), links.clone().filter(|(next, own)| next != own));
    // Depth first from the outside. A stop that counts for a door holds it until all stops before it are done.
    let mut stack: Vec<_> = links.filter(|(next, own)| next == own).map(|(end, _)| (end, None)).collect();
    let mut is_held = vec![false; doors.len()];
    while let Some((stop, held)) = stack.pop() {
        if let Some(door) = held {
            is_held[door] = false;
            continue;
        }
        if let Some(door) = door_at(stops[stop as usize].cell).filter(|&door| !is_held[door]) {
            is_held[door] = true;
            doors[door].people += walkers[stop as usize] as usize;
            stack.push((stop, Some(door)));
        }
        stack.extend(before[stop as usize].iter().map(|&earlier| (earlier, None)));
    }
}

/// The open doors in the order of their first cells, and the place among them of each one's node.
fn open_doors(plan: &Plan, rooms: &Rooms, open: &[bool]) -> (Vec<OpenedDoor>, FxHashMap<u32, usize>) {
    let (mut doors, mut door_of_node) = (Vec::new(), FxHashMap::default());
    rooms.for_each_run(|node, row, cols| {
        let symbol = plan.symbol(row * plan.cols + cols.start);
        if symbol.kind != Kind::Door || !open[node as usize] {
            return;
        }
        let door = *door_of_node.entry(node).or_insert_with(|| {
            doors.push(OpenedDoor { name: symbol.name.clone(), cost: symbol.cost, ..OpenedDoor::default() });
            doors.len() - 1
        });
        let cells = &mut doors[door].cells;
        // Most doors have one run, and a list that grows would start with room for four cells.
        cells.reserve_exact(if cells.is_empty() { cols.len() } else { 0 });
        cells.extend(cols.map(|col| Cell::new(row as i32, col as i32)));
    });
    (doors, door_of_node)
}
