//! All connected parts of a mask at once, and the pockets in it that a rolling disc cannot enter.
//!
//! Parts are found by run-based labelling: the runs of each row are united with those that they touch in the row above.

use std::ops::Range;

use floorsight_base::partition::Partition;

use super::Mask;

const NO_PART: u32 = u32::MAX;

/// The sets of pixels of one kind that are joined by their sides, numbered in the order of their first pixels.
#[derive(Debug, Clone)]
pub struct Parts {
    /// How many there are.
    pub count: usize,
    size: usize,
    /// The pixels of each run, and its part.
    runs: Vec<(Range<usize>, u32)>,
}

impl Parts {
    /// The part of each pixel, or `u32::MAX` if it is in none.
    pub fn labels(&self) -> Vec<u32> {
        let mut labels = vec![NO_PART; self.size];
        self.runs.iter().for_each(|(run, part)| labels[run.clone()].fill(*part));
        labels
    }

    /// Sets the pixels of each part that `is_chosen`.
    pub fn paint(&self, is_chosen: &[bool], mask: &mut Mask) {
        let chosen = self.runs.iter().filter(|(_, part)| is_chosen[*part as usize]);
        chosen.for_each(|(run, _)| mask.solid[run.clone()].fill(true));
    }

    /// The greatest of `values` in each part, and at least 0.
    pub fn greatest(&self, values: &[f32]) -> Vec<f32> {
        let mut greatest = vec![0.0; self.count];
        for (run, part) in &self.runs {
            let most = &mut greatest[*part as usize];
            *most = values[run.clone()].iter().copied().fold(*most, f32::max);
        }
        greatest
    }
}

impl Mask {
    /// The parts of the pixels that are `solid`, or are not. Costs O(pixels).
    pub fn parts(&self, solid: bool) -> Parts {
        let (mut runs, mut joined, mut above) = (Vec::<(Range<usize>, u32)>::new(), Partition::new(0), 0);
        for (row, start) in self.solid.chunks(self.width).zip((0..).step_by(self.width)) {
            let (first, mut end) = (runs.len(), 0);
            while let Some(from) = find(row, end, solid) {
                end = find(row, from, !solid).unwrap_or(row.len());
                let (run, id) = (start + from..start + end, joined.add());
                above += runs[above..first].iter().take_while(|(it, _)| it.end + self.width <= run.start).count();
                let touched = runs[above..first].iter().take_while(|(it, _)| it.start + self.width < run.end);
                touched.for_each(|&(_, other)| _ = joined.join(id, other));
                runs.push((run, id));
            }
            above = first;
        }
        let mut count = 0;
        for id in 0..runs.len() {
            let least = joined.find(id as u32) as usize;
            runs[id].1 = if least == id { count } else { runs[least].1 };
            count += u32::from(least == id);
        }
        Parts { count: count as usize, size: self.solid.len(), runs }
    }

    /// The pixels that are `solid`, or are not, and are joined to the edge by others of their kind.
    pub fn joined_to_edge(&self, solid: bool) -> Self {
        let (parts, width) = (self.parts(solid), self.width);
        let mut touches = vec![false; parts.count];
        for (run, part) in &parts.runs {
            let is_at_side = run.start % width == 0 || run.end % width == 0;
            touches[*part as usize] |= is_at_side || run.start < width || run.end + width > parts.size;
        }
        let mut joined = Self::blank(width, self.height);
        parts.paint(&touches, &mut joined);
        joined
    }

    /// The clear pixels in pockets. A disc rolls in from the edge, and what it cannot cover is a pocket if little of
    /// its outline is open. Each of `discs` is a width, with the share of an outline that may be open, and does not
    /// enter the pockets of those before it. The widths and the `clearances` of the pixels are in units of which a pixel
    /// has `pixel`.
    pub fn pockets(&self, clearances: &[f32], pixel: f64, discs: &[(f64, f64)]) -> Self {
        let (mut pockets, width) = (Self::blank(self.width, self.height), self.width);
        for (radius, open_share) in discs.iter().map(|&(width, share)| (width / 2.0, share)) {
            let pixels = self.solid.iter().zip(&pockets.solid).zip(clearances);
            let fits = pixels.map(|((&solid, &pocket), &clear)| !solid & !pocket & (clear >= radius as f32));
            let mut taken = Self { solid: fits.collect(), ..*self }.joined_to_edge(true).grown(radius / pixel);
            taken.add(self);
            let parts = taken.parts(false);
            // For each part, the sides of its pixels that are open, and all those on its outline.
            let mut sides = vec![[0; 2]; parts.count];
            for (Range { start, end }, part) in parts.runs.iter().cloned() {
                let beside = [
                    (start % width > 0).then(|| start - 1..start),
                    (end % width > 0).then(|| end..end + 1),
                    (start >= width).then(|| start - width..end - width),
                    (end + width <= parts.size).then(|| start + width..end + width),
                ];
                let [open, all] = &mut sides[part as usize];
                for pixels in beside.into_iter().flatten() {
                    let count = |mask: &Self| mask.solid[pixels.clone()].iter().filter(|&&solid| solid).count();
                    (*open, *all) = (*open + count(&taken) - count(self), *all + count(&taken));
                }
            }
            let is_pocket = Vec::from_iter(sides.iter().map(|&[open, all]| open as f64 <= open_share * all as f64));
            parts.paint(&is_pocket, &mut pockets);
        }
        pockets
    }
}

/// The first place of `row` from `start` on that is `solid`, or is not.
fn find(row: &[bool], start: usize, solid: bool) -> Option<usize> {
    let skipped = 16 * row[start..].as_chunks::<16>().0.iter().take_while(|&&block| block == [!solid; 16]).count();
    (start + skipped..row.len()).find(|&at| row[at] == solid)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::{Flood, around, on_noise};

    /// Each pixel as a square of 3 by 3, which gives long runs and room for a disc.
    fn enlarged(mask: &Mask) -> Mask {
        let large = Mask::blank(3 * mask.width, 3 * mask.height);
        large.like(|at| mask.at(at / large.width / 3, at % large.width / 3))
    }

    fn flooded(mask: &Mask, solid: bool) -> Vec<Vec<usize>> {
        let mut flood = Flood::by_sides(mask.width, mask.height);
        let parts = (0..mask.solid.len()).map(|start| flood.outwards(start, |at| mask.solid[at] == solid));
        parts.filter(|part| !part.is_empty()).collect()
    }

    #[test]
    fn parts_are_those_that_floods_find() {
        on_noise(500, |rng, mask| {
            let (mask, solid) = (if rng.bool() { enlarged(&mask) } else { mask }, rng.bool());
            let (parts, plain) = (mask.parts(solid), flooded(&mask, solid));
            let mut labels = vec![NO_PART; mask.solid.len()];
            (0..).zip(&plain).for_each(|(number, part)| part.iter().for_each(|&at| labels[at] = number));
            assert_eq!((parts.count, parts.labels()), (plain.len(), labels));

            let values = Vec::from_iter(mask.solid.iter().map(|_| rng.f32()));
            let greatest = plain.iter().map(|part| part.iter().map(|&at| values[at]).fold(0.0, f32::max));
            assert_eq!(parts.greatest(&values), Vec::from_iter(greatest));

            let reached = Flood::by_sides(mask.width, mask.height).reach_from_edge(|at| mask.solid[at] == solid);
            assert_eq!(mask.joined_to_edge(solid), mask.like(|at| reached[at]));
        });
    }

    #[test]
    fn pockets_are_those_of_a_count_of_every_side() {
        on_noise(300, |rng, mask| {
            let mask = enlarged(&mask);
            let clearances = mask.distances_to(true);
            let discs = [(); 2].map(|()| (f64::from(rng.u8(1..9)), rng.f64() * 0.4));
            let mut plain = mask.like(|_| false);
            for (radius, open_share) in discs.map(|(width, share)| (width / 2.0, share)) {
                let fits = |at: usize| !mask.solid[at] && !plain.solid[at] && clearances[at] >= radius as f32;
                let centres = Flood::by_sides(mask.width, mask.height).reach_from_edge(fits);
                let reach = mask.like(|at| centres[at]).distances_to(true);
                for part in flooded(&mask.like(|at| !mask.solid[at] && reach[at] > radius as f32), true) {
                    let beside = part.iter().flat_map(|&at| around(at, mask.width, mask.solid.len(), false));
                    let outline =
                        Vec::from_iter(beside.filter(|&near| mask.solid[near] || reach[near] <= radius as f32));
                    let open = outline.iter().filter(|&&near| !mask.solid[near]).count();
                    if open as f64 <= open_share * outline.len() as f64 {
                        plain.set(&part, true);
                    }
                }
            }
            assert_eq!(mask.pockets(&clearances, 1.0, &discs), plain);
        });
    }
}
