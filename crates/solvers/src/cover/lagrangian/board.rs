//! A layout on tiles, and the one move of annealing: lift a camera, and put down a pose like the one it had.

use fastrand::Rng;
use multiversion::multiversion;

use super::core::Core;
use super::tiles::{Tiles, Word};

/// The neighbours that one move compares.
const TRIES: usize = 10;
/// Stands for no pose.
pub(super) const NONE: u32 = u32::MAX;

pub(super) struct Board {
    pub(super) core: Core,
    pub(super) tiles: Tiles,
    words: Vec<Word>,
    /// For each camera of the matrix its pose, or `NONE`.
    pub(super) placed: Vec<u32>,
    /// The loss in the weights of the tiles, up to a constant.
    pub(super) loss: i64,
    pub(super) spent: u64,
    neighbours: Vec<Option<Box<[u32]>>>,
    /// Even samples of Gumbel's distribution. The best of some gains, each with such noise, is Boltzmann's choice.
    noise: [f32; 1024],
    /// The work done, for the caller to take.
    pub(super) work: usize,
}

/// How the temperature falls over some sweeps, and what a unit of price is worth meanwhile.
#[derive(Clone, Copy)]
pub(super) struct Cooling {
    pub(super) hot: f32,
    pub(super) cold: f32,
    pub(super) sweeps: usize,
    pub(super) rate: f32,
}

impl Board {
    /// A board with no camera on it.
    pub(super) fn new(core: Core, tiles: Tiles, cameras: usize) -> Self {
        let noise = std::array::from_fn(|place| -(-((place as f32 + 0.5) / 1024.0).ln()).ln());
        let (words, placed, neighbours) = (tiles.empty.clone(), vec![NONE; cameras], vec![None; core.poses.len()]);
        Self { core, tiles, words, placed, loss: 0, spent: 0, neighbours, noise, work: 0 }
    }

    pub(super) fn layout(&self) -> impl Iterator<Item = u32> {
        self.placed.iter().copied().filter(|&pose| pose != NONE)
    }

    pub(super) fn misses_a_requirement(&self) -> bool {
        self.words[self.tiles.first_required..].iter().any(|word| word.open != 0)
    }

    /// Whether the camera of `pose` is unused.
    #[inline(always)]
    pub(super) fn is_free(&self, pose: u32) -> bool {
        self.placed[self.core.pose(pose).camera as usize] == NONE
    }

    #[inline(always)]
    pub(super) fn gain(&self, pose: u32) -> i64 {
        self.tiles.of(pose).iter().map(|tile| self.words[tile.word as usize].gain(tile.mask)).sum()
    }

    #[inline(always)]
    pub(super) fn put(&mut self, pose: u32) {
        for tile in self.tiles.of(pose) {
            let word = &mut self.words[tile.word as usize];
            self.loss -= word.gain(tile.mask);
            word.count::<true>(tile.mask);
        }
        self.placed[self.core.pose(pose).camera as usize] = pose;
        self.spent += u64::from(self.core.pose(pose).price);
    }

    /// Returns what is lost.
    #[inline(always)]
    pub(super) fn lift(&mut self, pose: u32) -> i64 {
        let mut lost = 0;
        for tile in self.tiles.of(pose) {
            let word = &mut self.words[tile.word as usize];
            word.count::<false>(tile.mask);
            lost += word.gain(tile.mask);
        }
        self.placed[self.core.pose(pose).camera as usize] = NONE;
        self.spent -= u64::from(self.core.pose(pose).price);
        self.loss += lost;
        lost
    }

    #[inline(always)]
    pub(super) fn neighbours(&mut self, pose: u32) -> &[u32] {
        self.neighbours[pose as usize].get_or_insert_with(|| {
            let (poses, work) = self.tiles.neighbours(&self.core, pose);
            self.work += work;
            poses.into()
        })
    }

    /// Lifts `pose`, and returns the pose that is put down for it.
    #[inline(always)]
    fn shift(&mut self, pose: u32, temperature: f32, rate: f32, rng: &mut Rng) -> u32 {
        if self.neighbours(pose).is_empty() {
            return pose;
        }
        let lost = self.lift(pose);
        let merit = |pose: u32, gain: i64, bits: u64| {
            gain as f32 - rate * self.core.pose(pose).price as f32 + temperature * self.noise[(bits >> 54) as usize]
        };
        let neighbours = self.neighbours[pose as usize].as_deref().unwrap_or_default();
        let mut best = (merit(pose, lost, rng.u64(..)), pose);
        for _ in 0..TRIES.min(2 * neighbours.len()) {
            // A product of three random fractions favours the most alike, as two do for a camera that only turns.
            let bits = rng.u64(..);
            let third = if self.core.pose(pose).optional { bits >> 32 & 0xffff } else { 0xffff };
            let fraction = ((bits & 0xffff) * (bits >> 16 & 0xffff) * third) >> 32;
            let other = neighbours[(fraction as usize * neighbours.len()) >> 16];
            if self.is_free(other) {
                let merit = merit(other, self.gain(other), bits);
                best = if merit > best.0 { (merit, other) } else { best };
            }
        }
        self.put(best.1);
        self.work += (TRIES + 4) * (self.tiles.of(pose).len() + 12);
        best.1
    }
}

/// Moves the cameras that have the poses of `window` while they cool, and then twice more at zero temperature.
#[multiversion(targets("x86_64+avx2+bmi2+fma+popcnt"))]
pub(super) fn cool(board: &mut Board, window: &mut [u32], cooling: Cooling, rng: &mut Rng) {
    let (mut temperature, factor) = (cooling.hot, (cooling.cold / cooling.hot).powf(1.0 / cooling.sweeps as f32));
    for sweep in 0..cooling.sweeps + 2 {
        for pose in &mut *window {
            *pose = board.shift(*pose, if sweep < cooling.sweeps { temperature } else { 0.0 }, cooling.rate, rng);
        }
        temperature *= factor;
    }
}
