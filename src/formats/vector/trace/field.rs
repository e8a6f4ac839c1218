//! A fine grid over the building, on which spaces are found and measured. Its rows count from the bottom.

use kurbo::{Line, Point, Rect, Vec2};

use crate::formats::flood::Flood;
use crate::plan::scan;

/// The side of a pixel in metres, unless that gives more than [`MOST_PIXELS`].
const PIXEL: f64 = 0.04;
const MOST_PIXELS: f64 = 4e6;

/// Says that a pixel is in no space.
pub(super) const NO_SPACE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
pub(super) struct Field {
    corner: Point,
    pub(super) pixel: f64,
    pub(super) size: [usize; 2],
}

impl Field {
    pub(super) fn over(area: Rect) -> Self {
        let pixel = PIXEL.max((area.area() / MOST_PIXELS).sqrt());
        Self {
            corner: area.origin(),
            pixel,
            size: [area.width(), area.height()].map(|side| (side / pixel) as usize + 2),
        }
    }

    pub(super) fn blank(self) -> Vec<bool> {
        vec![false; self.size[0] * self.size[1]]
    }

    fn in_pixels(self, point: Point) -> [f64; 2] {
        let offset = (point - self.corner) / self.pixel;
        [offset.x, offset.y]
    }

    pub(super) fn in_metres(self, [x, y]: [f64; 2]) -> Point {
        self.corner + Vec2::new(x, y) * self.pixel
    }

    pub(super) fn holds(self, point: Point) -> bool {
        self.in_pixels(point).into_iter().zip(self.size).all(|(place, side)| (0.0..side as f64).contains(&place))
    }

    /// The pixel that holds `point`, or the nearest.
    pub(super) fn index(self, point: Point) -> usize {
        let [x, y] = self.in_pixels(point);
        (y as usize).min(self.size[1] - 1) * self.size[0] + (x as usize).min(self.size[0] - 1)
    }

    pub(super) fn centre(self, index: usize) -> Point {
        self.in_metres([index % self.size[0], index / self.size[0]].map(|place| place as f64 + 0.5))
    }

    pub(super) fn stroke(self, mask: &mut [bool], line: Line, width: f64) {
        let ends = [line.p0, line.p1].map(|end| self.in_pixels(end));
        scan::line(ends, width / 2.0 / self.pixel, self.size, |[x, y]| mask[y * self.size[0] + x] = true);
    }

    pub(super) fn fill(self, mask: &mut [bool], corners: &[Point]) {
        let corners: Vec<[f64; 2]> = corners.iter().map(|&corner| self.in_pixels(corner)).collect();
        scan::area(&corners, self.size, |y, xs| mask[y * self.size[0]..][xs.start..xs.end.max(xs.start)].fill(true));
    }

    pub(super) fn flood(self) -> Flood {
        Flood::by_sides(self.size[0], self.size[1])
    }

    /// The number of the space that each `open` pixel is in, and how many there are.
    pub(super) fn spaces(self, open: impl Fn(usize) -> bool) -> (Vec<u32>, usize) {
        let (mut flood, mut spaces, mut count) = (self.flood(), vec![NO_SPACE; self.size[0] * self.size[1]], 0);
        for start in 0..spaces.len() {
            if spaces[start] == NO_SPACE && flood.spread(start, &open, |at| spaces[at] = count) {
                count += 1;
            }
        }
        (spaces, count as usize)
    }

    /// The metres from each pixel to the nearest that `is_set`, by the exact transform of Felzenszwalb and
    /// Huttenlocher: distances along the columns, then the lower envelope of their parabolas along each row.
    pub(super) fn distances(self, is_set: impl Fn(usize) -> bool) -> Vec<f32> {
        let [width, height] = self.size;
        let far = (width + height) as f32;
        let mut field: Vec<f32> = (0..width * height).map(|at| if is_set(at) { 0.0 } else { far }).collect();
        (width..field.len()).for_each(|at| field[at] = field[at].min(field[at - width] + 1.0));
        (0..field.len() - width).rev().for_each(|at| field[at] = field[at].min(field[at + width] + 1.0));
        // Each parabola of the envelope: its column, its height there, and where it starts to be the lowest.
        let mut envelope: Vec<[f64; 3]> = Vec::new();
        for row in field.chunks_mut(width) {
            envelope.clear();
            for (x, &up) in row.iter().enumerate() {
                let (x, square, mut start) = (x as f64, f64::from(up).powi(2), f64::NEG_INFINITY);
                while let Some(&[other, its_square, its_start]) = envelope.last() {
                    start = (square + x * x - its_square - other * other) / (2.0 * (x - other));
                    if start > its_start {
                        break;
                    }
                    envelope.pop();
                }
                envelope.push([x, square, start]);
            }
            let mut lowest = 0;
            for (x, distance) in row.iter_mut().enumerate() {
                while envelope.get(lowest + 1).is_some_and(|next| next[2] < x as f64) {
                    lowest += 1;
                }
                let [column, square, _] = envelope[lowest];
                *distance = (((x as f64 - column).powi(2) + square).sqrt() * self.pixel) as f32;
            }
        }
        field
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::trials;

    #[test]
    fn distances_are_those_to_the_nearest_set_pixel() {
        trials(100, |rng| {
            let field = Field::over(Rect::new(0.0, 0.0, rng.f64(), rng.f64()));
            let count = field.blank().len();
            let set: Vec<usize> = (0..rng.usize(1..9)).map(|_| rng.usize(..count)).collect();
            for (at, distance) in field.distances(|at| set.contains(&at)).into_iter().enumerate() {
                let least = set.iter().map(|&other| field.centre(other).distance(field.centre(at))).fold(9.0, f64::min);
                assert!((f64::from(distance) - least).abs() < 1e-6);
            }
        });
    }
}
