//! Rooms, and the borders between them, by a watershed.
//!
//! A room starts wherever there is space to stand, and the outside starts around the building. They all spread at
//! once, over light ink before heavy ink. So a room takes in its furniture, tiles and lettering, and meets the next
//! room on the heaviest thing between them, which is the wall. Costs O(pixels).

use std::collections::{BTreeMap, VecDeque};

use floorsight_geometry::raster::{Flood, Mask, around};

/// A room has a clear circle this many metres wide. A narrower gap parts two rooms.
const CLEARING: f64 = 1.0;

/// The most square metres that a bed, a table or a letter of the title encloses.
const THING: f64 = 8.0;

/// What a pixel shows, from the lightest to the heaviest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    Paper,
    Faint,
    Line,
    /// A body that runs straight for no length.
    Clutter,
    Band,
    LongBand,
    Solid,
    Door,
}

/// A number for each room.
pub(super) type Room = u32;
const NOWHERE: Room = 0;
pub(super) const OUTSIDE: Room = 1;

/// Where two rooms meet.
#[derive(Clone, Copy)]
pub(super) struct Border {
    /// The heavier of two pixels that lie side by side.
    pub(super) at: usize,
    /// The lesser first.
    pub(super) rooms: [Room; 2],
}

pub(super) struct Rooms {
    /// The paper that a room reaches without crossing any ink.
    pub(super) clear: Mask,
    pub(super) borders: Vec<Border>,
    /// The outside, with what has been merged into it.
    pub(super) outdoors: Mask,
    /// The room of each pixel before any merging.
    rooms: Vec<Room>,
    /// Square metres.
    areas: Vec<f64>,
}

impl Rooms {
    /// `drawn` holds the pixels whose weight is not that of paper, and `outside` the paper around the building.
    pub(super) fn new(weights: &[Weight], drawn: &Mask, outside: &Mask, scale: f64) -> Self {
        let cramped = drawn.grown(CLEARING / 2.0 / scale - 0.1);
        let mut rooms: Vec<Room> = outside.solid.iter().map(|&out| if out { OUTSIDE } else { NOWHERE }).collect();
        let (mut flood, mut count) = (Flood::by_sides(drawn.width, drawn.height), OUTSIDE + 1);
        for start in 0..rooms.len() {
            let is_clearing = |at: usize| !cramped.solid[at] && !outside.solid[at];
            count += Room::from(flood.spread(start, is_clearing, |at| rooms[at] = count));
        }
        let clear = spread(&mut rooms, weights, drawn);
        let mut areas = vec![0.0; count as usize];
        let mut borders = Vec::new();
        for (y, row) in rooms.chunks(drawn.width).enumerate() {
            for (x, &room) in row.iter().enumerate() {
                areas[room as usize] += scale * scale;
                let at = y * drawn.width + x;
                for (near, other) in [(at + 1, row.get(x + 1)), (at + drawn.width, rooms.get(at + drawn.width))] {
                    if let Some(&other) = other.filter(|&&other| other != room) {
                        let at = if weights[near] > weights[at] { near } else { at };
                        borders.push(Border { at, rooms: [room.min(other), room.max(other)] });
                    }
                }
            }
        }
        Self { clear, borders, outdoors: outside.clone(), rooms, areas }
    }

    /// Joins to its neighbour each room that is only a thing in it, or a strip of paper behind a dimension line.
    pub(super) fn merge(&mut self, weights: &[Weight]) {
        // For each room and neighbour, the length of their border and of its light part.
        let mut shared = vec![BTreeMap::<Room, [f64; 2]>::new(); self.areas.len()];
        for &Border { at, rooms: [one, other] } in &self.borders {
            for (room, near) in [(one, other), (other, one)] {
                let [all, thin] = shared[room as usize].entry(near).or_default();
                (*all, *thin) = (*all + 1.0, *thin + f64::from(weights[at] <= Weight::Line));
            }
        }
        let largest = self.areas.iter().skip(OUTSIDE as usize + 1).copied().fold(0.0, f64::max);
        let mut joins = Vec::new();
        let mut waiting: VecDeque<Room> = (OUTSIDE + 1..self.areas.len() as Room).collect();
        while let Some(room) = waiting.pop_front() {
            let Some(host) = host(&shared[room as usize], self.areas[room as usize], largest) else { continue };
            joins.push((room, host));
            self.areas[host as usize] += self.areas[room as usize];
            for (near, lengths) in std::mem::take(&mut shared[room as usize]) {
                shared[near as usize].remove(&room);
                for (one, other) in [(host, near), (near, host)].into_iter().filter(|_| near != host) {
                    let sum = shared[one as usize].entry(other).or_default();
                    *sum = [sum[0] + lengths[0], sum[1] + lengths[1]];
                }
                waiting.extend(Some(near).filter(|&near| near > OUTSIDE));
            }
        }
        let mut last: Vec<Room> = (0..self.areas.len() as Room).collect();
        joins.into_iter().rev().for_each(|(room, host)| last[room as usize] = last[host as usize]);
        self.outdoors = self.clear.like(|at| last[self.rooms[at] as usize] == OUTSIDE);
        self.borders.retain_mut(|border| {
            border.rooms = border.rooms.map(|room| last[room as usize]);
            border.rooms.sort_unstable();
            border.rooms[0] != border.rooms[1]
        });
    }
}

/// The neighbour that a room of `area` is a part of, if any.
fn host(shared: &BTreeMap<Room, [f64; 2]>, area: f64, largest: f64) -> Option<Room> {
    let [perimeter, thin] = [0, 1].map(|part| shared.values().map(|lengths| lengths[part]).sum::<f64>());
    let [outer, thin_outer] = shared.get(&OUTSIDE).copied().unwrap_or_default();
    // The building's wall is on one side of such a strip, so half of its border is light at the most.
    let is_strip = thin_outer > 0.3 * perimeter && thin_outer > 0.75 * outer;
    let is_letter = area < THING.min(largest / 4.0) && outer > 0.8 * perimeter;
    if is_strip || is_letter {
        return Some(OUTSIDE);
    }
    let indoors = shared.iter().filter(|&(&near, _)| near != OUTSIDE);
    let (&near, _) = indoors.max_by(|one, other| one.1[1].total_cmp(&other.1[1]))?;
    (area < THING && thin - thin_outer > 0.42 * perimeter).then_some(near)
}

/// Gives each pixel the room that reaches it first, by Meyer's flooding. Returns the paper reached over paper.
fn spread(rooms: &mut [Room], weights: &[Weight], frame: &Mask) -> Mask {
    let mut queues: [VecDeque<u32>; Weight::Door as usize + 1] = Default::default();
    let is_shore = |&at: &usize| {
        let sides = [at.wrapping_sub(frame.width), at.wrapping_sub(1), at + 1, at + frame.width];
        rooms[at] != NOWHERE && sides.iter().any(|&near| rooms.get(near) == Some(&NOWHERE))
    };
    queues[0] = (0..rooms.len()).filter(is_shore).map(|at| at as u32).collect();
    let mut clear = None;
    loop {
        if queues[0].is_empty() && clear.is_none() {
            clear = Some(frame.like(|at| rooms[at] != NOWHERE && weights[at] == Weight::Paper));
        }
        let Some(at) = queues.iter_mut().find_map(VecDeque::pop_front) else { break };
        for near in around(at as usize, frame.width, rooms.len(), false) {
            if rooms[near] == NOWHERE {
                rooms[near] = rooms[at as usize];
                queues[weights[near] as usize].push_back(near as u32);
            }
        }
    }
    clear.expect("every queue has run empty")
}
