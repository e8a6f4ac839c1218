//! A fine grid over the building, on which spaces are judged. No coordinate of a wall comes from it. Its rows count from the bottom.

use floorsight_geometry::Region;
use floorsight_geometry::raster::Mask;
use kurbo::{Affine, Line, Point, Rect};

use crate::plan::scan;

/// The side of a pixel in metres, unless that gives more than [`MOST_PIXELS`].
const PIXEL: f64 = 0.04;
const MOST_PIXELS: f64 = 4e6;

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

    pub(super) fn blank(self) -> Mask {
        Mask::blank(self.size[0], self.size[1])
    }

    fn in_pixels(self, point: Point) -> [f64; 2] {
        let offset = (point - self.corner) / self.pixel;
        [offset.x, offset.y]
    }

    pub(super) fn holds(self, point: Point) -> bool {
        self.in_pixels(point).into_iter().zip(self.size).all(|(place, side)| (0.0..side as f64).contains(&place))
    }

    /// The pixel that holds `point`, or the nearest.
    pub(super) fn index(self, point: Point) -> usize {
        let [x, y] = self.in_pixels(point);
        (y as usize).min(self.size[1] - 1) * self.size[0] + (x as usize).min(self.size[0] - 1)
    }

    pub(super) fn stroke(self, mask: &mut Mask, line: Line, width: f64) {
        let ends = [line.p0, line.p1].map(|end| self.in_pixels(end));
        scan::line(ends, width / 2.0 / self.pixel, self.size, |[x, y]| mask.solid[y * self.size[0] + x] = true);
    }

    /// Sets what `rings` enclose by the even-odd rule.
    pub(super) fn fill(self, mask: &mut Mask, rings: &[impl AsRef<[Point]>]) {
        let in_pixels = |ring: &[Point]| Vec::from_iter(ring.iter().map(|&corner| self.in_pixels(corner)));
        let rings = Vec::from_iter(rings.iter().map(|ring| in_pixels(ring.as_ref())));
        scan::rings(&rings, self.size, |y, xs| {
            mask.solid[y * self.size[0]..][xs.start..xs.end.max(xs.start)].fill(true)
        });
    }

    /// The metres from each pixel to the nearest that is solid.
    pub(super) fn distances(self, mask: &Mask) -> Vec<f32> {
        let mut distances = mask.distances_to(true);
        distances.iter_mut().for_each(|distance| *distance *= self.pixel as f32);
        distances
    }

    /// The pixels that are solid, to within about one.
    pub(super) fn region(self, mask: &Mask) -> Region {
        mask.region(1.0, Affine::scale(self.pixel).then_translate(self.corner.to_vec2()))
    }
}
