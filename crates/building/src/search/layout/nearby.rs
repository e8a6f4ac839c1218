//! Random mounts near a point.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::samples::Samples;

/// The free mounts of a part in squares of several sizes. A lone pole is picked as often as a stretch of wall.
pub(super) struct Nearby(Vec<Squares>);

struct Squares {
    size: f32,
    mounts: FxHashMap<[i32; 2], Vec<u32>>,
}

impl Squares {
    fn at(&self, point: [f32; 2]) -> [i32; 2] {
        point.map(|metres| (metres / self.size).floor() as i32)
    }
}

impl Nearby {
    pub fn new(samples: &Samples) -> Self {
        let spacing = samples.part.floor(samples.catalogue).rules.spacing as f32;
        let squares = |scale: f32| {
            let mut squares = Squares { size: spacing * scale, mounts: FxHashMap::default() };
            for &mount in &samples.part.mounts {
                squares.mounts.entry(squares.at(samples.eye(mount))).or_default().push(mount);
            }
            squares
        };
        Self([1.5, 4.0, 12.0, 36.0, 108.0].map(squares).into())
    }

    /// A mount about `radius` or less from `point`, or else a farther one.
    pub fn pick(&self, point: [f32; 2], radius: f32, rng: &mut Rng) -> Option<u32> {
        let first = self.0.iter().position(|squares| 2.0 * squares.size >= radius).unwrap_or(self.0.len() - 1);
        self.0[first..].iter().find_map(|squares| {
            let ([x, y], start) = (squares.at(point), rng.i32(0..25));
            // Steps that are prime to 25 go once through the squares around.
            let step = [3, 7, 11, 13, 17, 19][rng.usize(..6)];
            let mut around = (0..25).map(|turn| (start + turn * step) % 25);
            let mounts = around.find_map(|square| squares.mounts.get(&[x + square % 5 - 2, y + square / 5 - 2]))?;
            Some(mounts[rng.usize(..mounts.len())])
        })
    }
}
