//! Connected parts of a grid of cells or pixels.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

/// Visits each place of a grid at most once, over any number of floods.
#[derive(Debug)]
pub struct Flood {
    width: usize,
    /// Whether places that touch at a corner are joined.
    corners: bool,
    reached: FixedBitSet,
    queue: VecDeque<u32>,
}

impl Flood {
    /// Joins places that share a side.
    pub fn by_sides(width: usize, height: usize) -> Self {
        Self { width, corners: false, reached: FixedBitSet::with_capacity(width * height), queue: VecDeque::new() }
    }

    /// Also joins places that touch at a corner.
    pub fn by_corners(width: usize, height: usize) -> Self {
        Self { corners: true, ..Self::by_sides(width, height) }
    }

    /// Visits the `open` places that are joined to `start` and not yet reached. Says whether there were any.
    pub fn spread(&mut self, start: usize, open: impl Fn(usize) -> bool, mut visit: impl FnMut(usize)) -> bool {
        if !open(start) || self.reached.put(start) {
            return false;
        }
        self.queue.push_back(start as u32);
        while let Some(at) = self.queue.pop_front() {
            visit(at as usize);
            for near in around(at as usize, self.width, self.reached.len(), self.corners) {
                if open(near) && !self.reached.put(near) {
                    self.queue.push_back(near as u32);
                }
            }
        }
        true
    }

    /// The places that [`Self::spread`] visits.
    pub fn part(&mut self, start: usize, open: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut part = Vec::new();
        self.spread(start, open, |at| part.push(at));
        part
    }

    /// The `open` places that are joined to the edge of the grid.
    pub fn reach_from_edge(mut self, open: impl Fn(usize) -> bool) -> FixedBitSet {
        let (width, size) = (self.width, self.reached.len());
        let sides = (0..size).step_by(width).flat_map(|start| [start, start + width - 1]);
        for start in (0..width).chain(size - width..size).chain(sides) {
            self.spread(start, &open, |_| ());
        }
        self.reached
    }
}

/// The neighbours of `at` in a grid of `size` places.
pub fn around(at: usize, width: usize, size: usize, corners: bool) -> impl Iterator<Item = usize> {
    let col = at % width;
    let (left, right, up, down) = (col > 0, col + 1 < width, at >= width, at + width < size);
    let above = at.wrapping_sub(width);
    let places = [
        (up, above),
        (left, at.wrapping_sub(1)),
        (right, at + 1),
        (down, at + width),
        (up && left, above.wrapping_sub(1)),
        (up && right, above.wrapping_add(1)),
        (down && left, at + width - 1),
        (down && right, at + width + 1),
    ];
    places.into_iter().take(if corners { 8 } else { 4 }).filter_map(|(exists, near)| exists.then_some(near))
}
