//! A breadth-first search by door count, 64 cells at a time.
//!
//! Level `k` holds the cells behind `k` doors. It starts from the doors that touch level `k - 1` and
//! floods the floor behind them, tile by tile. Only tiles that gain a cell are touched, so a search
//! is linear in the cells that it reaches. Counts are stored in binary, a word for each digit.

use super::tiles::{BOTTOM, Prison, TOP, Tile, set_bits};

/// The state of one tile during a search.
#[derive(Debug, Clone, Copy)]
struct Front {
    /// The floor and the doors that are not reached yet.
    floor: u64,
    doors: u64,
    /// The cells from which this level, and the next, have still to spread.
    now: u64,
    next: u64,
    /// Reaching one of these ends the search.
    goals: u64,
}

/// A queue of tiles that is pushed to without a branch: whether a tile gains a cell cannot be predicted.
#[derive(Debug, Default)]
struct Queue {
    /// A ring with a power of two of places, more than there are tiles.
    ring: Vec<u32>,
    head: usize,
    tail: usize,
}

impl Queue {
    fn reset(&mut self, tiles: usize) {
        self.ring.resize((tiles + 1).next_power_of_two(), 0);
        (self.head, self.tail) = (0, 0);
    }

    /// Adds `cells` to the `waiting` cells of `tile`, and queues the tile if they are its first.
    #[inline(always)]
    fn add(&mut self, tile: usize, waiting: &mut u64, cells: u64) {
        let place = self.tail & (self.ring.len() - 1);
        self.ring[place] = tile as u32;
        self.tail += usize::from((*waiting == 0) & (cells != 0));
        *waiting |= cells;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<usize> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.ring[(self.head - 1) & (self.ring.len() - 1)] as usize
        })
    }
}

/// The door counts that one search found. A door's own cell counts.
#[derive(Debug, Default)]
pub(super) struct Counts {
    /// For each tile, the cells that have a count.
    pub(super) reached: Vec<u64>,
    /// For each binary digit and each tile, the cells whose count has a one there.
    digits: Vec<u64>,
}

impl Counts {
    pub(super) fn digit(&self, digit: usize, tile: usize) -> u64 {
        self.digits.get(digit * self.reached.len() + tile).copied().unwrap_or(0)
    }
}

/// Where a search starts, and what ends it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Course {
    /// From the prisoner on this tile and cell, to another or to the outside.
    FromPrisoner(usize, u64),
    /// From outside to a prisoner.
    FromOutside,
    /// From outside, as far as it gets.
    Everywhere,
}

/// The buffers of a search.
#[derive(Debug, Default)]
pub(super) struct Wave {
    fronts: Vec<Front>,
    now: Queue,
    next: Queue,
}

impl Wave {
    /// Searches to the end of the first level that holds a goal, and returns that level, if there is one.
    pub(super) fn spread(&mut self, prison: &Prison, search: Course, counts: &mut Counts) -> Option<u64> {
        self.start(prison, search);
        let tiles = prison.tiles.len();
        counts.digits.clear();
        counts.reached.clear();
        counts.reached.resize(tiles, 0);
        let mut level = 0u64;
        while !self.finish_level(prison.stride, level, counts) {
            if self.next.tail == 0 {
                return None;
            }
            level += 1;
            counts.digits.resize((level.ilog2() as usize + 1) * tiles, 0);
            std::mem::swap(&mut self.now, &mut self.next);
            self.next.reset(tiles);
            for &tile in &self.now.ring[..self.now.tail] {
                let front = &mut self.fronts[tile as usize];
                front.now = std::mem::take(&mut front.next);
                front.doors &= !front.now;
            }
        }
        Some(level)
    }

    fn start(&mut self, prison: &Prison, search: Course) {
        let goals = |tile: &Tile| match search {
            Course::FromPrisoner(..) => tile.prisoners | tile.edge,
            Course::FromOutside => tile.prisoners,
            Course::Everywhere => 0,
        };
        let front = |tile: &Tile| Front { floor: tile.floor, doors: tile.doors, now: 0, next: 0, goals: goals(tile) };
        self.fronts.clear();
        self.fronts.extend(prison.tiles.iter().map(front));
        self.now.reset(prison.tiles.len());
        self.next.reset(prison.tiles.len());
        match search {
            Course::FromPrisoner(tile, cell) => {
                self.fronts[tile].goals &= !cell | prison.tiles[tile].edge;
                self.enter(tile, cell);
            }
            _ => prison.tiles.iter().enumerate().for_each(|(at, tile)| self.enter(at, tile.edge)),
        }
    }

    /// Spreads `level` as far as it goes. True if it holds a goal.
    fn finish_level(&mut self, stride: usize, level: u64, counts: &mut Counts) -> bool {
        let mut goals = 0;
        while let Some(tile) = self.now.pop() {
            let front = &mut self.fronts[tile];
            let cells = flood(std::mem::take(&mut front.now), front.floor);
            front.floor &= !cells;
            goals |= cells & front.goals;
            self.next.add(tile, &mut front.next, neighbours(cells) & front.doors);
            self.enter(tile - 1, cells << 56);
            self.enter(tile + 1, cells >> 56);
            self.enter(tile - stride, (cells & TOP) << 7);
            self.enter(tile + stride, (cells & BOTTOM) >> 7);
            counts.reached[tile] |= cells;
            for digit in set_bits(level) {
                counts.digits[digit * counts.reached.len() + tile] |= cells;
            }
        }
        goals != 0
    }

    /// Steps onto `cells` of `tile`: floor joins this level, and doors the next.
    #[inline(always)]
    fn enter(&mut self, tile: usize, cells: u64) {
        let front = &mut self.fronts[tile];
        self.now.add(tile, &mut front.now, cells & front.floor);
        self.next.add(tile, &mut front.next, cells & front.doors);
    }
}

/// The cells of a tile that share a side with one of `cells`.
#[inline(always)]
fn neighbours(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !BOTTOM) << 1 | (cells & !TOP) >> 1
}

/// `cells` and all the `floor` of the tile that joins them.
#[inline(always)]
fn flood(mut cells: u64, floor: u64) -> u64 {
    loop {
        cells = fill(cells, 8, floor, floor);
        cells = fill(cells, 1, floor & !TOP, floor & !BOTTOM);
        cells = fill(cells, 8, floor, floor);
        if neighbours(cells) & floor & !cells == 0 {
            return cells;
        }
    }
}

/// Extends `cells` both ways along one axis in three doubling steps (a Kogge-Stone fill). `forward`
/// and `back` are the cells that may be entered by a shift of `step` to the left and to the right.
#[inline(always)]
fn fill(cells: u64, step: u32, mut forward: u64, mut back: u64) -> u64 {
    let (mut ahead, mut behind) = (cells, cells);
    for shift in [step, 2 * step, 4 * step] {
        ahead |= ahead << shift & forward;
        behind |= behind >> shift & back;
        forward &= forward << shift;
        back &= back >> shift;
    }
    ahead | behind
}
