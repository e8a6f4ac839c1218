//! Sets of pixels, and the measures of shape that tell a wall from a pen stroke: depth, width and straightness.

use std::f64::consts::PI;
use std::ops::Range;

use image::GrayImage;

use crate::formats::flood::Flood;

/// A place on an image, in pixels right and down from its top left corner.
pub(super) type Point = [f64; 2];

/// What a step to a pixel's side adds to a distance. With [`DIAGONAL`], distances are within 8% of the true ones.
pub(super) const STEP: u16 = 5;
const DIAGONAL: u16 = 7;

/// Straight runs are looked for in this many directions.
const DIRECTIONS: u32 = 32;

/// Which pixels are solid, row by row.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Mask {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) solid: Vec<bool>,
}

impl Mask {
    pub(super) fn of(image: &GrayImage, is_solid: impl Fn(u8) -> bool) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let table: [bool; 256] = std::array::from_fn(|grey| is_solid(grey as u8));
        Self { width, height, solid: image.iter().map(|&grey| table[usize::from(grey)]).collect() }
    }

    /// A mask of the same size.
    pub(super) fn like(&self, is_solid: impl Fn(usize) -> bool) -> Self {
        Self { solid: (0..self.solid.len()).map(is_solid).collect(), ..*self }
    }

    /// The solid pixels in a rectangle.
    pub(super) fn count(&self, ys: Range<usize>, xs: Range<usize>) -> usize {
        ys.map(|y| self.solid[y * self.width..][xs.clone()].iter().filter(|&&solid| solid).count()).sum()
    }

    pub(super) fn at(&self, y: usize, x: usize) -> bool {
        self.solid[y * self.width + x]
    }

    pub(super) fn index(&self, [x, y]: Point) -> Option<usize> {
        let is_within = x >= 0.0 && y >= 0.0 && (x as usize) < self.width && (y as usize) < self.height;
        is_within.then(|| y as usize * self.width + x as usize)
    }

    pub(super) fn centre(&self, at: usize) -> Point {
        [(at % self.width) as f64 + 0.5, (at / self.width) as f64 + 0.5]
    }

    pub(super) fn holds(&self, point: Point) -> bool {
        self.index(point).is_some_and(|at| self.solid[at])
    }

    pub(super) fn pixels(&self) -> impl Iterator<Item = usize> {
        self.solid.iter().enumerate().filter_map(|(at, &solid)| solid.then_some(at))
    }

    pub(super) fn set(&mut self, pixels: &[usize], solid: bool) {
        pixels.iter().for_each(|&at| self.solid[at] = solid);
    }

    /// The pixels, solid or not, whose centres are within `radius` of `point`.
    pub(super) fn disc(&self, point: Point, radius: f64) -> impl Iterator<Item = usize> + use<> {
        let span = |middle: f64, end: usize| (middle - radius) as usize..((middle + radius + 1.0) as usize).min(end);
        let (xs, ys, width) = (span(point[0], self.width), span(point[1], self.height), self.width);
        let square = ys.flat_map(move |y| xs.clone().map(move |x| (x, y)));
        square
            .filter(move |&(x, y)| distance([x as f64 + 0.5, y as f64 + 0.5], point) <= radius)
            .map(move |(x, y)| y * width + x)
    }

    /// The sets of solid pixels that touch, if only at a corner.
    pub(super) fn pieces(&self) -> impl Iterator<Item = Vec<usize>> {
        let mut flood = Flood::by_corners(self.width, self.height);
        self.pixels().map(move |start| flood.part(start, |at| self.solid[at])).filter(|piece| !piece.is_empty())
    }

    /// Two of `pixels` that are about as far apart as any.
    pub(super) fn ends(&self, pixels: &[usize]) -> [Point; 2] {
        let farthest = |from: Point| {
            let points = pixels.iter().map(|&at| self.centre(at));
            points.max_by_key(|&point| distance(point, from).to_bits()).unwrap_or(from)
        };
        let first = farthest(self.centre(pixels[0]));
        [first, farthest(first)]
    }

    /// How many pixels lie from one of the [`Self::ends`] to the other.
    pub(super) fn extent(&self, pixels: &[usize]) -> f64 {
        let [from, to] = self.ends(pixels);
        distance(from, to) + 1.0
    }

    /// How far each pixel is from the nearest that is `solid`, or is not, in units of which a pixel has [`STEP`].
    pub(super) fn distances_to(&self, solid: bool) -> Vec<u16> {
        let mut far: Vec<u16> = self.solid.iter().map(|&pixel| if pixel == solid { 0 } else { u16::MAX }).collect();
        for _ in 0..2 {
            let mut above: &[u16] = &[];
            for row in far.chunks_mut(self.width) {
                for (skip, skip_above, step) in [(0, 0, STEP), (1, 0, DIAGONAL), (0, 1, DIAGONAL)] {
                    for (here, near) in row[skip..].iter_mut().zip(above.get(skip_above..).unwrap_or_default()) {
                        *here = near.saturating_add(step).min(*here);
                    }
                }
                let mut left = u16::MAX;
                for here in row.iter_mut() {
                    left = left.saturating_add(STEP).min(*here);
                    *here = left;
                }
                above = row;
            }
            far.reverse();
        }
        far
    }

    /// With all that lies within `radius` pixels of it.
    pub(super) fn grown(&self, radius: f64) -> Self {
        let (far, most) = (self.distances_to(true), steps(radius));
        self.like(|at| far[at] <= most)
    }

    /// The parts that are at least `width` pixels wide: a morphological opening by a disc.
    pub(super) fn wider_than(&self, width: f64) -> Self {
        let depth = self.distances_to(false);
        // The middle of an even width lies between pixels, so there four of them must be deep enough.
        let (odd, even) = (steps((width + 1.0) / 2.0), steps(width / 2.0));
        let block = [0, 1, self.width, self.width + 1];
        let mut middles = self.like(|at| depth[at] >= odd);
        for at in self.pixels().filter(|&at| depth[at] >= even && (at + 1) % self.width != 0) {
            if block.iter().all(|step| depth.get(at + step).is_some_and(|&deep| deep >= even)) {
                middles.set(&block.map(|step| at + step), true);
            }
        }
        let near = middles.grown(width / 2.0 + 0.5);
        self.like(|at| self.solid[at] && near.solid[at])
    }

    /// The most pixels of a straight, solid run through each pixel. Costs O(pixels + directions × solid pixels).
    pub(super) fn run_lengths(&self) -> Vec<u16> {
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

/// A length in pixels, in the units of [`Mask::distances_to`].
pub(super) fn steps(pixels: f64) -> u16 {
    (pixels * f64::from(STEP)).round() as u16
}

pub(super) fn distance(from: Point, to: Point) -> f64 {
    ((from[0] - to[0]).powi(2) + (from[1] - to[1]).powi(2)).sqrt()
}

/// The direction from one point to another, in radians.
pub(super) fn bearing(from: Point, to: Point) -> f64 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

pub(super) fn moved(from: Point, bearing: f64, length: f64) -> Point {
    let (sin, cos) = bearing.sin_cos();
    [from[0] + length * cos, from[1] + length * sin]
}

/// Points at most a pixel apart, from one end to the other.
pub(super) fn along(from: Point, to: Point) -> impl ExactSizeIterator<Item = Point> {
    let parts = distance(from, to) as u32 + 1;
    (0..parts + 1)
        .map(move |part| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(part) / f64::from(parts)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    fn speckled(rng: &mut fastrand::Rng) -> Mask {
        let (width, height, share) = (rng.usize(1..14), rng.usize(1..14), rng.f64());
        Mask { width, height, solid: (0..width * height).map(|_| rng.f64() < share).collect() }
    }

    #[test]
    fn a_distance_is_that_of_the_nearest_pixel() {
        trials(300, |rng| {
            let mask = speckled(rng);
            let between = |one: usize, other: usize| {
                let [across, down] =
                    [0, 1].map(|axis| (mask.centre(one)[axis] - mask.centre(other)[axis]).abs() as u16);
                DIAGONAL * across.min(down) + STEP * across.abs_diff(down)
            };
            let nearest = |at| mask.pixels().map(|other| between(at, other)).min().unwrap_or(u16::MAX);
            assert_eq!(mask.distances_to(true), Vec::from_iter((0..mask.solid.len()).map(nearest)));
        });
    }

    #[test]
    fn a_run_is_at_least_that_of_its_row_column_and_diagonals_and_within_its_piece() {
        trials(300, |rng| {
            let mask = speckled(rng);
            let runs = mask.run_lengths();
            for piece in mask.pieces() {
                for &at in &piece {
                    let [x, y] = mask.centre(at);
                    let ray = |[right, down]: Point| {
                        (1..).map(f64::from).take_while(|far| mask.holds([x + far * right, y + far * down])).count()
                    };
                    let run = |way: Point| 1 + ray(way) + ray(way.map(|part| -part));
                    let least = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(run).into_iter().max().unwrap();
                    assert!((least..=piece.len() * 3 / 2).contains(&usize::from(runs[at])));
                }
            }
            assert_eq!(mask.like(|at| runs[at] > 0), mask);
        });
    }

    #[test]
    fn a_band_is_wider_than_its_own_width_and_no_more() {
        for (width, asked) in (1..10).flat_map(|width| (2..10).map(move |asked| (width, asked))) {
            let band =
                Mask { width: 20, height: 20, solid: (0..400).map(|at| (4..4 + width).contains(&(at / 20))).collect() };
            assert_eq!(
                band.wider_than(asked as f64),
                band.like(|at| band.solid[at] && width >= asked),
                "{width} {asked}"
            );
        }
    }
}
