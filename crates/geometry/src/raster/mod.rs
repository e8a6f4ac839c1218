//! Sets of pixels: their connected parts, their distance fields, and their outlines as polygons.
//!
//! A place is `[x, y]` in pixels, along a row and across the rows. The first pixel reaches from `[0, 0]` to `[1, 1]`.

mod distance;
mod flood;
mod mask;
mod outline;
mod parts;
mod sides;

pub use self::flood::{Flood, around};
pub use self::mask::Mask;
pub use self::parts::Parts;

/// A place among pixels.
pub type Place = [f64; 2];

/// How far apart two places are.
pub fn distance(from: Place, to: Place) -> f64 {
    ((from[0] - to[0]).powi(2) + (from[1] - to[1]).powi(2)).sqrt()
}

/// The direction from one place to another, in radians from the x axis towards the y axis.
pub fn bearing(from: Place, to: Place) -> f64 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

/// The place that lies `length` along a [`bearing`].
pub fn moved(from: Place, bearing: f64, length: f64) -> Place {
    let (sin, cos) = bearing.sin_cos();
    [from[0] + length * cos, from[1] + length * sin]
}

/// Places at most a pixel apart, from one end to the other.
pub fn along(from: Place, to: Place) -> impl ExactSizeIterator<Item = Place> {
    let parts = distance(from, to) as u32 + 1;
    (0..parts + 1)
        .map(move |part| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(part) / f64::from(parts)))
}

/// Runs `trial` on `count` seeds, each with a small mask of noise.
#[cfg(test)]
fn on_noise(count: u64, trial: impl Fn(&mut fastrand::Rng, Mask)) {
    for seed in 0..count {
        println!("seed {seed}");
        let mut rng = fastrand::Rng::with_seed(seed);
        let (width, height, share) = (rng.usize(1..18), rng.usize(1..18), rng.f64());
        let solid = (0..width * height).map(|_| rng.f64() < share).collect();
        trial(&mut rng, Mask { width, height, solid });
    }
}
