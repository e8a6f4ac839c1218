//! Connected parts of a grid of cells or pixels.

use std::ops::Range;

use fixedbitset::FixedBitSet;

/// Visits each place of a grid at most once, over any number of floods.
#[derive(Debug)]
pub struct Flood {
    width: usize,
    /// Whether places that touch at a corner are joined.
    corners: bool,
    reached: FixedBitSet,
    seeds: Vec<usize>,
}

impl Flood {
    /// Joins places that share a side.
    pub fn by_sides(width: usize, height: usize) -> Self {
        Self { width, corners: false, reached: FixedBitSet::with_capacity(width * height), seeds: Vec::new() }
    }

    /// Also joins places that touch at a corner.
    pub fn by_corners(width: usize, height: usize) -> Self {
        Self { corners: true, ..Self::by_sides(width, height) }
    }

    /// Visits the `open` places that are joined to `start` and not yet reached. Says whether there were any.
    pub fn spread(&mut self, start: usize, open: impl Fn(usize) -> bool, mut visit: impl FnMut(usize)) -> bool {
        self.by_runs(start, open, |run| run.for_each(&mut visit))
    }

    /// The places that [`Self::spread`] visits.
    pub fn part(&mut self, start: usize, open: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut part = Vec::new();
        self.by_runs(start, open, |run| part.extend(run));
        part
    }

    /// The same places, in the order of their steps from `start`. This takes several times as long.
    pub fn outwards(&mut self, start: usize, open: impl Fn(usize) -> bool) -> Vec<usize> {
        let (mut part, mut done) = (Vec::from_iter((open(start) && !self.reached.put(start)).then_some(start)), 0);
        while let Some(&at) = part.get(done) {
            let near = around(at, self.width, self.reached.len(), self.corners);
            part.extend(near.filter(|&near| open(near) && !self.reached.put(near)));
            done += 1;
        }
        part
    }

    /// Takes a whole run of a row at a time, and seeds each run that touches it above and below.
    #[inline]
    fn by_runs(&mut self, start: usize, open: impl Fn(usize) -> bool, mut visit: impl FnMut(Range<usize>)) -> bool {
        let Self { width, corners, ref mut reached, ref mut seeds } = *self;
        if reached[start] || !open(start) {
            return false;
        }
        seeds.push(start);
        while let Some(seed) = seeds.pop() {
            if reached[seed] {
                continue;
            }
            let (row, is_shut) = (seed - seed % width, |&at: &usize| reached[at] || !open(at));
            let from = (row..seed).rfind(is_shut).map_or(row, |shut| shut + 1);
            let to = (seed + 1..row + width).find(is_shut).unwrap_or(row + width);
            let beside = from - usize::from(corners && from > row)..to + usize::from(corners && to < row + width);
            let above = (row > 0).then(|| beside.start - width..beside.end - width);
            let below = (row + width < reached.len()).then(|| beside.start + width..beside.end + width);
            for mut line in above.into_iter().chain(below).filter(|line| !reached.contains_all_in_range(line.clone())) {
                while let Some(first) = line.find(|at| !is_shut(at)) {
                    seeds.push(first);
                    line.find(is_shut);
                }
            }
            reached.insert_range(from..to);
            visit(from..to);
        }
        true
    }

    /// The `open` places that are joined to the edge of the grid.
    pub fn reach_from_edge(mut self, open: impl Fn(usize) -> bool) -> FixedBitSet {
        let (width, size) = (self.width, self.reached.len());
        let sides = (0..size).step_by(width).flat_map(|start| [start, start + width - 1]);
        for start in (0..width).chain(size - width..size).chain(sides) {
            self.by_runs(start, &open, |_| ());
        }
        self.reached
    }
}

/// The neighbours of `at` in a grid of `size` places.
#[inline]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::on_noise;

    #[test]
    fn runs_reach_what_single_steps_do() {
        on_noise(500, |rng, mask| {
            let flood = if rng.bool() { Flood::by_sides } else { Flood::by_corners };
            let [mut fast, mut plain] = [(); 2].map(|()| flood(mask.width, mask.height));
            for _ in 0..20 {
                let (start, solid) = (rng.usize(..mask.solid.len()), rng.bool());
                let open = |at: usize| mask.solid[at] == solid || at % 7 == start % 7;
                let [mut own, mut steps] = [fast.part(start, open), plain.outwards(start, open)];
                own.sort_unstable();
                steps.sort_unstable();
                assert_eq!(own, steps);
            }
        });
    }
}
