//! Good layouts, by simulated annealing of one neighbourhood after another, among the poses of small reduced cost.
//!
//! A round takes the cameras around a fractional pose, perhaps adds or removes one, and anneals them. It is kept if it
//! gains more than its money is worth at the present rate. That rate drifts so as to hold the spending at the budget,
//! so a camera that one wing gives up is soon taken by another. Scores are floating point and prove nothing:
//! `incumbents` evaluates each layout again.

use std::collections::BTreeMap;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::board::{Board, Cooling, NONE, cool};
use super::column_generation::Duals;
use super::incumbents::Incumbents;
use super::matrix::Matrix;
use super::rounding::round;
use super::tiles::Tiles;
use crate::control::Effort;

/// The first and the last temperature of a cooling, as shares of a typical marginal loss.
const HOT: f32 = 0.04;
const COLD: f32 = 0.004;
const SWEEPS: usize = 60;
/// The cameras of a window.
const WINDOW: std::ops::RangeInclusive<usize> = 4..=12;
/// A round may lose about this share of a typical marginal loss and be kept.
const LENIENCE: f32 = 0.008;

pub(super) struct Annealer {
    board: Board,
    /// The poses to start a round from, and the running sum of their chances.
    seeds: Vec<(u32, f32)>,
    /// For each word, the placed poses that have a tile in it.
    placed_in: Vec<Vec<u32>>,
    /// What a unit of price is worth, what a typical pose costs, and its size, in the weights of the tiles.
    rate: f32,
    price: f32,
    size: f32,
    /// The least loss so far for each sum that was spent, with those that miss a requirement last.
    records: BTreeMap<u64, (bool, i64)>,
    /// The sweeps that are left of the first cooling, which takes all cameras at once.
    first_sweeps: usize,
    rng: Rng,
}

impl Annealer {
    /// Starts from `layout`, or else from the rounded relaxation, among the `count` poses of least reduced cost.
    pub(super) fn new(
        matrix: &Matrix,
        duals: &Duals,
        count: usize,
        layout: Option<Vec<u32>>,
        budget: u64,
        mut rng: Rng,
        effort: &Effort,
    ) -> Self {
        let mut poses: Vec<u32> = duals.within(duals.slack_for(count).into()).collect();
        rng.shuffle(&mut poses);
        poses.truncate(2 * count);
        poses.extend(duals.node.shares.iter().map(|&(pose, _)| pose).chain(layout.iter().flatten().copied()));
        poses.extend(duals.within(0).filter(|&pose| !matrix.poses[pose as usize].optional));
        poses.sort_unstable();
        poses.dedup();
        let core = matrix.core(poses, None);
        let root = duals.root(&core, 0);
        let tiles = Tiles::new(&core, &root.shares);
        effort.spend(10 * matrix.poses.len() + 10 * core.runs.size() + tiles.size());

        let first_sweeps = if layout.is_some() { 0 } else { 4 * SWEEPS };
        let in_core = |layout: Vec<u32>| layout.into_iter().filter_map(|pose| core.find(pose)).collect();
        let layout = layout.map_or_else(|| round(&core, &root, budget), in_core);
        let mean =
            |of: &dyn Fn(u32) -> f32| layout.iter().map(|&pose| of(pose)).sum::<f32>() / layout.len().max(1) as f32;
        let (price, unit) = (mean(&|pose| core.pose(pose).price as f32), tiles.unit as f32);
        let size = (mean(&|pose| core.sizes[pose as usize]) / unit).max(1.0);
        let price = price.max(1.0);
        let rate = (duals.scale / unit).max(0.01 * size) / price;
        let mut chance = 0.0;
        let seed = |pose: u32| {
            let share = root.shares.binary_search_by_key(&pose, |&(pose, _)| pose).map_or(0.0, |at| root.shares[at].1);
            chance += share * (1.05 - share) + 1e-4;
            (pose, chance)
        };
        let seeds = root.live.iter().copied().map(seed).collect();
        let placed_in = vec![Vec::new(); tiles.empty.len()];
        let board = Board::new(core, tiles, matrix.cameras.len());
        let mut annealer =
            Self { board, seeds, placed_in, rate, price, size, records: BTreeMap::new(), first_sweeps, rng };
        layout.iter().for_each(|&pose| annealer.board.put(pose));
        annealer.reindex(&[], &layout);
        annealer
    }

    pub(super) fn spent(&self) -> u64 {
        self.board.spent
    }

    /// The layout as it stands, in the poses of the matrix.
    pub(super) fn layout(&self) -> Vec<u32> {
        self.board.layout().map(|pose| self.board.core.origins[pose as usize]).collect()
    }

    /// Anneals for a layout within `budget` until `effort` is over, and offers the best to `incumbents`.
    pub(super) fn run(&mut self, budget: u64, incumbents: &Incumbents, effort: &Effort) {
        let mut found = BTreeMap::new();
        while !effort.is_over() && !self.seeds.is_empty() {
            if self.first_sweeps > 0 {
                self.cool_all();
            } else {
                self.round(budget, &mut found);
            }
            effort.spend(200 + std::mem::take(&mut self.board.work));
        }
        effort.spend(2 * found.len() * self.board.core.items.len());
        found.values().for_each(|layout| incumbents.offer(layout));
    }

    /// What a camera typically stands to lose by a move.
    fn marginal_loss(&self) -> f32 {
        (self.size * self.rate * self.price).sqrt()
    }

    /// Goes on with the first cooling for a few sweeps.
    fn cool_all(&mut self) {
        let before: Vec<u32> = self.board.layout().collect();
        let temperature =
            |left: usize| self.marginal_loss() * COLD * (0.5 * HOT / COLD).powf(left as f32 / (4 * SWEEPS) as f32);
        let cooling = Cooling {
            hot: temperature(self.first_sweeps),
            cold: temperature(self.first_sweeps - 20),
            sweeps: 20,
            rate: self.rate,
        };
        let mut window = before.clone();
        cool(&mut self.board, &mut window, cooling, &mut self.rng);
        self.reindex(&before, &window);
        self.first_sweeps -= 20;
    }

    fn round(&mut self, budget: u64, found: &mut BTreeMap<u64, Vec<u32>>) {
        let chance = self.rng.f32() * self.seeds[self.seeds.len() - 1].1;
        let seed = self.seeds[self.seeds.partition_point(|seed| seed.1 < chance).min(self.seeds.len() - 1)].0;
        let (before, loss, spent) = (self.window(seed), self.board.loss, self.board.spent);
        // The number of typical cameras by which the budget is passed.
        let price = self.price;
        let excess = |spent: u64| (spent as f64 - budget as f64) as f32 / price;
        let (add, remove) = match (excess(spent), self.rng.u8(..20)) {
            (0.5.., ..16) => (false, true),
            (..-0.5, ..16) => (true, false),
            (-0.5..0.5, ..4) => (true, false),
            (-0.5..0.5, ..8) => (false, true),
            (_, roll) => (roll % 4 > 0, roll % 4 > 0),
        };
        let mut window = before.clone();
        let add = add && self.board.core.pose(seed).optional && self.board.is_free(seed);
        if add {
            self.board.put(seed);
        }
        if remove {
            self.remove_weakest(&mut window);
        }
        window.extend(add.then_some(seed));
        let (marginal_loss, temperature) = (self.marginal_loss(), HOT * (0.3 + self.rng.f32()));
        let cooling =
            Cooling { hot: temperature * marginal_loss, cold: COLD * marginal_loss, sweeps: SWEEPS, rate: self.rate };
        cool(&mut self.board, &mut window, cooling, &mut self.rng);

        let record = (self.board.misses_a_requirement(), self.board.loss);
        if self.records.range(..=self.board.spent).next_back().is_none_or(|(_, cheaper)| record < *cheaper) {
            self.records.retain(|&spent, other| spent < self.board.spent || *other < record);
            self.records.insert(self.board.spent, record);
            found.retain(|spent, _| self.records.contains_key(spent));
            found.insert(self.board.spent, self.layout());
            self.board.work += self.board.placed.len();
        }
        // Money is worth more the further the budget is passed, and the more so where there are few cameras.
        let stiffness = (1.5 * price / budget.max(1) as f32).clamp(0.02, 0.5);
        let outlay = |spent: u64| {
            let excess = excess(spent).max(-0.5 / stiffness);
            self.rate * price * (excess + stiffness * excess * excess)
        };
        let worse = (self.board.loss - loss) as f32 + outlay(self.board.spent) - outlay(spent);
        if worse > -LENIENCE * marginal_loss * self.rng.f32().ln() {
            window.iter().for_each(|&pose| _ = self.board.lift(pose));
            before.iter().for_each(|&pose| self.board.put(pose));
        } else {
            self.reindex(&before, &window);
        }
        let drifted = self.rate * (1.0 + 0.001 * excess(self.board.spent).clamp(-1.0, 1.0));
        self.rate = drifted.clamp(1e-3 * self.size.min(1e3) / price, 16.0 * self.size / price);
    }

    /// Takes from `window` an optional camera that is little missed.
    fn remove_weakest(&mut self, window: &mut Vec<u32>) {
        let mut weakest = (f32::MAX, None);
        for (place, &pose) in window.iter().enumerate() {
            if self.board.core.pose(pose).optional {
                let lost = self.board.lift(pose) as f32 / self.board.core.pose(pose).price.max(1) as f32;
                self.board.put(pose);
                let lost = lost * (0.5 + self.rng.f32());
                weakest = if lost < weakest.0 { (lost, Some(place)) } else { weakest };
            }
        }
        weakest.1.into_iter().for_each(|place| _ = self.board.lift(window.swap_remove(place)));
    }

    /// Some placed poses around `seed`. Each that joins draws in those that its neighbours overlap.
    fn window(&mut self, seed: u32) -> Vec<u32> {
        let size = self.rng.usize(WINDOW);
        let holder = self.board.placed[self.board.core.pose(seed).camera as usize];
        let mut window: Vec<u32> = [holder].into_iter().filter(|&pose| pose != NONE).collect();
        let (mut pulls, mut probes) = (FxHashMap::<u32, f32>::default(), vec![seed]);
        for _ in 0..2 * size {
            for tile in probes.drain(..).flat_map(|probe| self.board.tiles.of(probe)) {
                for &other in &self.placed_in[tile.word as usize] {
                    let pull = tile.mask.count_ones() as f32 / self.board.tiles.of(other).len() as f32;
                    *pulls.entry(other).or_default() += pull;
                }
                self.board.work += 30;
            }
            let outside = pulls.iter().filter(|(pose, _)| !window.contains(pose));
            let pulled = outside.map(|(&pose, pull)| ((pull * (0.5 + self.rng.f32())).to_bits(), pose)).max();
            window.extend(pulled.map(|(_, pose)| pose));
            if window.len() >= size {
                break;
            }
            let from = pulled.map(|(_, pose)| pose).or_else(|| self.rng.choice(&window).copied()).unwrap_or(seed);
            let neighbours = self.board.neighbours(from);
            probes.extend((0..4).filter_map(|_| self.rng.choice(neighbours)));
        }
        window
    }

    /// Notes that the poses of `before` have given way to those of `after`.
    fn reindex(&mut self, before: &[u32], after: &[u32]) {
        for &pose in before {
            self.board
                .tiles
                .of(pose)
                .iter()
                .for_each(|tile| self.placed_in[tile.word as usize].retain(|&other| other != pose));
        }
        for &pose in after {
            self.board.tiles.of(pose).iter().for_each(|tile| self.placed_in[tile.word as usize].push(pose));
        }
    }
}
