//! The rule of optics in single precision and without branches, for many sample points at once.

use crate::{Lens, Need};

/// Where one setting of a lens meets one need, walls and the side of a face aside.
#[derive(Debug, Clone, Copy)]
pub(super) struct Beam {
    drop: f32,
    /// The least and the greatest distance.
    pub near: f32,
    pub far: f32,
    /// Sines and cosines.
    tilt: [f32; 2],
    side: [f32; 2],
    /// The squared sine of half the vertical field of view.
    top: f32,
}

impl Beam {
    pub fn new(lens: &Lens, need: &Need) -> Self {
        let ([near, far], picture) = (lens.distances(need), lens.picture());
        let narrow = |(sin, cos): (f64, f64)| [sin as f32, cos as f32];
        Self {
            drop: lens.drop(need.target_height) as f32,
            near: if far < near { f32::INFINITY } else { near as f32 },
            far: far.min(1e9) as f32,
            tilt: narrow(picture.tilt),
            side: picture.side.map_or([0.0, -1.0], narrow),
            top: if picture.top >= 1.0 { 2.0 } else { (picture.top * picture.top) as f32 },
        }
    }

    /// How far within the sides of the picture a point is, and how far under its middle. The point lies `step` from
    /// a lens that looks along `way`.
    #[inline(always)]
    fn depths(&self, [x, y]: [f32; 2], way: [f32; 2]) -> (f32, f32) {
        let (right, ahead) = (x * way[1] - y * way[0], x * way[0] + y * way[1]);
        let forward = ahead * self.tilt[1] + self.drop * self.tilt[0];
        (forward * self.side[0] - right.abs() * self.side[1], self.drop * self.tilt[1] - ahead * self.tilt[0])
    }

    #[inline(always)]
    pub fn holds(&self, step: [f32; 2], way: [f32; 2]) -> bool {
        let ((within, down), squared) = (self.depths(step, way), step[0] * step[0] + step[1] * step[1]);
        (within >= 0.0)
            & (down * down <= self.top * (squared + self.drop * self.drop))
            & (squared >= self.near * self.near)
            & (squared <= self.far * self.far)
    }

    /// Whether a disc of `radius` lies wholly beside the picture.
    #[inline(always)]
    pub fn passes(&self, step: [f32; 2], radius: f32, way: [f32; 2]) -> bool {
        self.depths(step, way).0 < -radius
    }
}
