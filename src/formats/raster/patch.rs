//! A set of pixels, by its centroid and its axes of inertia.

use kurbo::{Point, Vec2};

pub(super) struct Patch {
    pub(super) middle: Point,
    /// The direction in which it spreads most.
    pub(super) way: Vec2,
    /// Of each pixel from the middle.
    offsets: Vec<Vec2>,
}

impl Patch {
    /// Of some `pixels` in an image of `width`.
    pub(super) fn new(pixels: &[usize], width: usize) -> Self {
        let places = pixels.iter().map(|at| Vec2::new((at % width) as f64 + 0.5, (at / width) as f64 + 0.5));
        let middle = places.clone().fold(Vec2::ZERO, |sum, at| sum + at) / pixels.len() as f64;
        let patch =
            Self { middle: middle.to_point(), way: Vec2::ZERO, offsets: places.map(|at| at - middle).collect() };
        let twice = patch.mean(|at| 2.0 * at.x * at.y).atan2(patch.mean(|at| at.x * at.x - at.y * at.y));
        Self { way: Vec2::from_angle(twice / 2.0), ..patch }
    }

    /// The mean of a `term` of each pixel's offset from the middle.
    pub(super) fn mean(&self, term: impl Fn(Vec2) -> f64) -> f64 {
        self.offsets.iter().map(|&at| term(at)).sum::<f64>() / self.offsets.len() as f64
    }

    /// How many pixels it spans along `axis`.
    pub(super) fn span(&self, axis: Vec2) -> f64 {
        let places = self.offsets.iter().map(|&at| axis.dot(at));
        places.clone().fold(0.0, f64::max) - places.fold(0.0, f64::min) + 1.0
    }
}
