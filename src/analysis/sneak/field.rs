//! One search from the goal, which leaves on every spot the first step of its best route.
//!
//! This is Dijkstra's method on (watched spots, door cost, steps). A step onto an unwatched spot always adds the
//! same, and so does one onto a watched spot, so each kind waits in a plain queue that stays sorted by itself, and
//! the first offer to such a spot is its best. Only doors need a heap.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fixedbitset::FixedBitSet;

use super::tolls::Tolls;
use crate::analysis::walker::Areas;
use crate::control::Control;
use crate::plan::{Body, Kind, Plan};

/// What is under the body on a spot.
const WALL: u8 = 1;
const WATCHED: u8 = 2;
const DOOR: u8 = 4;
const OUTSIDE: u8 = 8;
const GOAL: u8 = 16;
/// The spot has its best route. Unless it is a goal, the top two bits say to which neighbour that goes on.
const REACHED: u8 = 32;

/// The cost of a route, compared field by field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) watched: u32,
    pub(super) door_cost: u64,
    pub(super) steps: u32,
}

/// The best way to the goal from each spot.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) body: Body,
    tolls: &'a Tolls<'a>,
    marks: Vec<u8>,
}

/// The spots that are reached and whose neighbours are not looked at yet.
#[derive(Default)]
struct Frontier {
    /// Unwatched and watched.
    queues: [VecDeque<(Key, u32)>; 2],
    doors: BinaryHeap<Reverse<(Key, u32, u8)>>,
}

impl<'a> Field<'a> {
    /// `watched` has a bit for each cell of the grid.
    pub(super) fn new(plan: &Plan, body: Body, tolls: &'a Tolls<'a>, watched: &FixedBitSet, goal: &Areas) -> Self {
        let outside = OUTSIDE | goal.outside_mark(GOAL);
        let mark_of = |kind: Kind| match kind {
            Kind::Floor => 0,
            Kind::Outside => outside,
            Kind::Door => DOOR,
            Kind::Wall | Kind::Glass => WALL,
        };
        let by_symbol: Vec<u8> = plan.legend.iter().map(|symbol| mark_of(symbol.kind)).collect();
        let of_cell = |index: usize| by_symbol[usize::from(plan.grid[index])] | (WATCHED * u8::from(watched[index]));
        let mut marks = body.map(plan, [outside, WALL], of_cell);
        goal.mark_floor(body, &mut marks, GOAL);
        body.gather(&mut marks, |one, other| one | other);
        Self { body, tolls, marks }
    }

    pub(super) fn is_watched(&self, spot: usize) -> bool {
        self.marks[spot] & WATCHED != 0
    }

    /// Whether the body fits on `spot`, with an outside cell under it.
    pub(super) fn is_outside(&self, spot: usize) -> bool {
        self.marks[spot] & (OUTSIDE | WALL) == OUTSIDE
    }

    /// What a route of cost `key` costs with `spot` added at its end, which is at `last` unless it is empty.
    pub(super) fn extended(&self, key: Key, last: Option<usize>, spot: usize) -> Key {
        Key {
            watched: key.watched + u32::from(self.is_watched(spot)),
            door_cost: key.door_cost + if self.marks[spot] & DOOR == 0 { 0 } else { self.tolls.of(last, spot) },
            steps: key.steps + u32::from(last.is_some()),
        }
    }

    /// Searches from the goal, and calls `visit` on each spot that has a route, cheapest first. If `indoors`, no
    /// route steps outside, though it may be a single spot there. Fails if `control` stops it.
    pub(super) fn search(
        &mut self,
        indoors: bool,
        mut visit: impl FnMut(&Self, usize, Key),
        control: &Control,
    ) -> Result<(), Stopped> {
        let mut frontier = Frontier::default();
        for spot in 0..self.marks.len() {
            if self.marks[spot] & (GOAL | WALL) == GOAL {
                self.offer(self.extended(Key::default(), None, spot), spot, 0, &mut frontier);
            }
        }
        let (fence, mut settled) = (if indoors { OUTSIDE } else { 0 }, 0u32);
        while let Some((key, spot)) = self.settle(&mut frontier) {
            visit(self, spot, key);
            settled += 1;
            if settled.is_multiple_of(1 << 18) && control.should_stop() {
                return Err(Stopped);
            }
            let [up, right, down, left] = self.body.neighbours(spot);
            for (near, back) in [(up, 2), (down, 0), (left, 1), (right, 3)] {
                if (self.marks[near] & (WALL | REACHED | GOAL | fence)) | (self.marks[spot] & fence) == 0 {
                    self.offer(self.extended(key, Some(spot), near), near, back, &mut frontier);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn offer(&mut self, key: Key, spot: usize, way: u8, frontier: &mut Frontier) {
        if self.marks[spot] & DOOR == 0 {
            frontier.queues[usize::from(self.is_watched(spot))].push_back((key, spot as u32));
            self.marks[spot] |= REACHED | way << 6;
        } else {
            frontier.doors.push(Reverse((key, spot as u32, way)));
        }
    }

    /// Takes the spot with the least key from the frontier.
    fn settle(&mut self, frontier: &mut Frontier) -> Option<(Key, usize)> {
        let [unwatched, watched] = &mut frontier.queues;
        let queue = match (unwatched.front(), watched.front()) {
            (Some(one), Some(other)) if other.0 < one.0 => watched,
            (None, _) => watched,
            _ => unwatched,
        };
        while let Some(&Reverse((key, spot, way))) = frontier.doors.peek()
            && queue.front().is_none_or(|next| key < next.0)
        {
            frontier.doors.pop();
            if self.marks[spot as usize] & REACHED == 0 {
                self.marks[spot as usize] |= REACHED | way << 6;
                return Some((key, spot as usize));
            }
        }
        queue.pop_front().map(|(key, spot)| (key, spot as usize))
    }

    /// The spots of the best route from `start`, both ends included, unless the search did not reach it.
    pub(super) fn route(&self, start: usize) -> Option<impl Iterator<Item = usize>> {
        let next = |&spot: &usize| {
            (self.marks[spot] & GOAL == 0).then(|| self.body.neighbours(spot)[usize::from(self.marks[spot] >> 6)])
        };
        (self.marks[start] & REACHED != 0).then(|| std::iter::successors(Some(start), next))
    }
}

/// The search was stopped before it ended.
pub(super) struct Stopped;
