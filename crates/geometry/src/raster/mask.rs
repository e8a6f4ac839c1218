//! A set of pixels, and the measures of its pieces: extent and straightness.

use std::f64::consts::PI;

use super::{Flood, Place, distance};

/// Straight runs are looked for in this many directions.
const DIRECTIONS: u32 = 32;

/// Which pixels are solid, row by row.
#[derive(Debug, Clone, PartialEq)]
pub struct Mask {
    /// The pixels in a row.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// One value for each pixel.
    pub solid: Vec<bool>,
}

impl Mask {
    /// A mask with no solid pixel.
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, height, solid: vec![false; width * height] }
    }

    /// A mask of the same size.
    pub fn like(&self, is_solid: impl Fn(usize) -> bool) -> Self {
        Self { solid: (0..self.solid.len()).map(is_solid).collect(), ..*self }
    }

    /// Whether the pixel in row `y` and column `x` is solid.
    pub fn at(&self, y: usize, x: usize) -> bool {
        self.solid[y * self.width + x]
    }

    /// The pixel that holds a place, if any does.
    pub fn index(&self, [x, y]: Place) -> Option<usize> {
        let is_within = x >= 0.0 && y >= 0.0 && (x as usize) < self.width && (y as usize) < self.height;
        is_within.then(|| y as usize * self.width + x as usize)
    }

    /// The middle of a pixel.
    pub fn centre(&self, at: usize) -> Place {
        [(at % self.width) as f64 + 0.5, (at / self.width) as f64 + 0.5]
    }

    /// Whether a place is on a solid pixel.
    pub fn holds(&self, point: Place) -> bool {
        self.index(point).is_some_and(|at| self.solid[at])
    }

    /// The solid pixels.
    pub fn pixels(&self) -> impl Iterator<Item = usize> {
        self.solid.iter().enumerate().filter_map(|(at, &solid)| solid.then_some(at))
    }

    /// Makes `pixels` solid, or clears them.
    pub fn set(&mut self, pixels: &[usize], solid: bool) {
        pixels.iter().for_each(|&at| self.solid[at] = solid);
    }

    /// Makes solid what is solid in `other`, which has the same size.
    pub fn add(&mut self, other: &Self) {
        self.solid.iter_mut().zip(&other.solid).for_each(|(own, other)| *own |= other);
    }

    /// How many pixels are solid.
    pub fn count(&self) -> usize {
        self.solid.iter().filter(|&&solid| solid).count()
    }

    /// The pixels, solid or not, whose centres are within `radius` of `point`.
    pub fn disc(&self, point: Place, radius: f64) -> impl Iterator<Item = usize> + use<> {
        let span = |middle: f64, end: usize| (middle - radius) as usize..((middle + radius + 1.0) as usize).min(end);
        let (xs, ys, width) = (span(point[0], self.width), span(point[1], self.height), self.width);
        let square = ys.flat_map(move |y| xs.clone().map(move |x| (x, y)));
        square
            .filter(move |&(x, y)| distance([x as f64 + 0.5, y as f64 + 0.5], point) <= radius)
            .map(move |(x, y)| y * width + x)
    }

    /// The sets of solid pixels that touch, if only at a corner.
    pub fn pieces(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut flood = Flood::by_corners(self.width, self.height);
        self.pixels().map(move |start| flood.part(start, |at| self.solid[at])).filter(|piece| !piece.is_empty())
    }

    /// Two of `pixels` that are about as far apart as any.
    pub fn ends(&self, pixels: &[usize]) -> [Place; 2] {
        let farthest = |from: Place| {
            let points = pixels.iter().map(|&at| self.centre(at));
            points.max_by_key(|&point| distance(point, from).to_bits()).unwrap_or(from)
        };
        let first = farthest(self.centre(pixels[0]));
        [first, farthest(first)]
    }

    /// How many pixels lie from one of the [`Self::ends`] to the other.
    pub fn extent(&self, pixels: &[usize]) -> f64 {
        let [from, to] = self.ends(pixels);
        distance(from, to) + 1.0
    }

    /// The most pixels of a straight, solid run through each pixel. Costs O(pixels + directions × solid pixels).
    pub fn run_lengths(&self) -> Vec<u16> {
        let mut longest = vec![0; self.solid.len()];
        let solid: Vec<[usize; 2]> = self.pixels().map(|at| [at % self.width, at / self.width]).collect();
        let (size, mut run) = ([self.width, self.height], Vec::new());
        for turn in 0..DIRECTIONS {
            let (sin, cos) = (f64::from(turn) * PI / f64::from(DIRECTIONS)).sin_cos();
            let (major, slope) = if cos.abs() >= sin { (0, sin / cos) } else { (1, cos / sin) };
            let drift: Vec<isize> = (0..size[major]).map(|along| (along as f64 * slope).round() as isize).collect();
            for pixel in &solid {
                let lane = pixel[1 - major] as isize - drift[pixel[major]];
                let solid_at = |along: usize| {
                    let side = usize::try_from(lane + drift.get(along)?).ok().filter(|&side| side < size[1 - major])?;
                    let at = if major == 0 { side * self.width + along } else { along * self.width + side };
                    self.solid[at].then_some(at)
                };
                if solid_at(pixel[major].wrapping_sub(1)).is_none() {
                    run.clear();
                    run.extend((pixel[major]..).map_while(solid_at));
                    let length = (run.len() as f64 * (1.0 + slope * slope).sqrt()) as u16;
                    run.iter().for_each(|&at| longest[at] = length.max(longest[at]));
                }
            }
        }
        longest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::raster::on_noise;

    #[test]
    fn a_run_is_at_least_that_of_its_row_column_and_diagonals_and_within_its_piece() {
        on_noise(300, |_, mask| {
            let runs = mask.run_lengths();
            for piece in mask.pieces() {
                for &at in &piece {
                    let [x, y] = mask.centre(at);
                    let ray = |[right, down]: Place| {
                        (1..).map(f64::from).take_while(|far| mask.holds([x + far * right, y + far * down])).count()
                    };
                    let run = |way: Place| 1 + ray(way) + ray(way.map(|part| -part));
                    let least = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(run).into_iter().max().unwrap();
                    assert!((least..=piece.len() * 3 / 2).contains(&usize::from(runs[at])));
                }
            }
            assert_eq!(mask.like(|at| runs[at] > 0), mask);
        });
    }
}
