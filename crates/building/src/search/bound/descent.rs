//! Multipliers that make the bound low on a pool of columns.
//!
//! Each maximum is smoothed into a soft maximum (Nesterov, 2005), whose weights are a fractional layout. The gradient in
//! a cell is then how much that layout covers it beyond what is wanted. Steps are accelerated and projected as in FISTA
//! (Beck and Teboulle, 2009), with backtracking.

use multiversion::multiversion;

use super::cells::{Cells, Tile};
use super::pool::Column;

/// Columns of which the best is taken some number of times.
pub(super) struct Group {
    pub times: f64,
    /// Places in the pool, each with the factor on its worth.
    pub members: Vec<(usize, f32)>,
    /// How far under the best a member still has weight.
    pub softness: f64,
}

pub(super) struct Program<'a> {
    pub cells: &'a Cells,
    pub pool: &'a [Column],
    pub groups: &'a [Group],
    /// The greatest multiplier in each layer.
    pub caps: &'a [f32],
}

/// Multipliers, and the worth of each member of each group in turn.
#[derive(Clone)]
struct Iterate {
    multipliers: Vec<Tile>,
    worths: Vec<f32>,
}

pub(super) struct Descent {
    pub multipliers: Vec<Tile>,
    /// For each group, the share of each member in the fractional layout.
    pub shares: Vec<Vec<f32>>,
    /// The mass that this layout serves in each cell, with each view counted.
    pub covered: Vec<Tile>,
    pub work: u64,
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
fn evaluate(program: &Program, iterate: &mut Iterate) {
    iterate.worths.clear();
    for (column, factor) in program.members() {
        iterate.worths.push(factor * worth(column, &iterate.multipliers));
    }
}

#[inline(always)]
pub(super) fn worth(column: &Column, multipliers: &[Tile]) -> f32 {
    let mut sums = Tile::default();
    for (&tile, masses) in column.tiles.iter().zip(&column.masses) {
        let multipliers = &multipliers[tile as usize];
        (0..16).for_each(|cell| sums[cell] += masses[cell] * multipliers[cell]);
    }
    let halves: [f32; 4] =
        std::array::from_fn(|cell| (sums[cell] + sums[cell + 8]) + (sums[cell + 4] + sums[cell + 12]));
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
pub(super) fn spread(column: &Column, times: f32, covered: &mut [Tile]) {
    for (&tile, masses) in column.tiles.iter().zip(&column.masses) {
        let covered = &mut covered[tile as usize];
        (0..16).for_each(|cell| covered[cell] += times * masses[cell]);
    }
}

/// Takes a projected step from `from` into `to`. Returns its product with what is covered, and its squared length.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
fn step(program: &Program, covered: &[Tile], length: f32, from: &[Tile], to: &mut [Tile]) -> [f64; 2] {
    let (cells, mut sums) = (program.cells, [[0.0_f64; 16]; 2]);
    for (tile, to) in to.iter_mut().enumerate() {
        let (mass, wanted, cap) = (&cells.mass[tile], &cells.wanted[tile], program.caps[cells.layers[tile] as usize]);
        let (from, covered) = (&from[tile], &covered[tile]);
        for cell in 0..16 {
            to[cell] = (from[cell] - length * (covered[cell] - wanted[cell]) / (mass[cell] + 1e-9)).max(0.0).min(cap);
            let change = to[cell] - from[cell];
            sums[0][cell] += f64::from(change * covered[cell]);
            sums[1][cell] += f64::from(change * change * mass[cell]);
        }
    }
    sums.map(|sums| sums.iter().sum())
}

impl Program<'_> {
    fn members(&self) -> impl Iterator<Item = (&Column, f32)> {
        self.groups.iter().flat_map(|group| &group.members).map(|&(column, factor)| (&self.pool[column], factor))
    }

    /// The sum of the soft maxima of `worths`, with the weights of each group in `shares`.
    fn soften(&self, mut worths: &[f32], smoothing: f64, shares: &mut [Vec<f32>]) -> f64 {
        let mut sum = 0.0;
        for (group, shares) in self.groups.iter().zip(shares).filter(|(group, _)| !group.members.is_empty()) {
            let own = worths.split_off(..group.members.len()).expect("each member has a worth");
            let (most, sharpness) =
                (own.iter().copied().fold(f32::MIN, f32::max), 1.0 / (smoothing * group.softness) as f32);
            shares.clear();
            shares.extend(
                own.iter()
                    .map(|worth| (worth - most) * sharpness)
                    .map(|power| if power > -14.0 { power.exp() } else { 0.0 }),
            );
            let total: f32 = shares.iter().sum();
            shares.iter_mut().for_each(|share| *share /= total);
            sum += group.times * (f64::from(most) + smoothing * group.softness * f64::from(total).ln());
        }
        sum
    }

    fn cover(&self, shares: &[Vec<f32>], covered: &mut [Tile]) -> usize {
        let mut work = 0;
        covered.fill(Tile::default());
        for (group, shares) in self.groups.iter().zip(shares) {
            for (&(column, factor), share) in group.members.iter().zip(shares).filter(|(_, share)| **share > 0.0) {
                spread(&self.pool[column], group.times as f32 * factor * share, covered);
                work += 2 * self.pool[column].tiles.len();
            }
        }
        work
    }

    pub fn work_of_step(&self) -> u64 {
        (self.members().map(|(column, _)| 25 + 3 * column.tiles.len() / 2).sum::<usize>()
            + 25 * self.cells.mass.len()
            + 1) as u64
    }

    /// Takes `steps` from `multipliers`, the first with `smoothing` times the softness and the length. `length` is that of
    /// the last step, before and after.
    pub fn descend(
        &self,
        multipliers: Vec<Tile>,
        steps: usize,
        smoothing: f64,
        length: &mut f32,
        stop: &dyn Fn() -> bool,
    ) -> Descent {
        let tiles = multipliers.len();
        let mut here = Iterate { multipliers, worths: Vec::new() };
        evaluate(self, &mut here);
        let (mut ahead, mut next) = (here.clone(), here.clone());
        let (mut shares, mut covered) = (vec![Vec::new(); self.groups.len()], vec![Tile::default(); tiles]);
        let (mut spare, mut mean_covered) = (shares.clone(), covered.clone());
        let mut mean_shares = Vec::from_iter(self.groups.iter().map(|group| vec![0.0; group.members.len()]));
        let (mut work, mut run, each) = (0, 0.0, self.work_of_step() as usize);
        for turn in (0..steps).take_while(|turn| *turn == 0 || turn % 8 != 0 || !stop()) {
            let smoothing = smoothing.powf((1.0 - 1.5 * turn as f64 / steps as f64).max(0.0));
            let start = self.soften(&ahead.worths, smoothing, &mut shares);
            work += self.cover(&shares, &mut covered);
            for _ in 0..30 {
                let long = (*length * smoothing as f32).min(0.5);
                let [linear, squared] = step(self, &covered, long, &ahead.multipliers, &mut next.multipliers);
                evaluate(self, &mut next);
                work += each;
                if self.soften(&next.worths, smoothing, &mut spare)
                    <= start + linear + squared / f64::from(2.0 * long) + 2e-6 * start.abs()
                {
                    break;
                }
                *length = 0.6 * long / smoothing as f32;
            }
            *length = (*length * 1.03).clamp(1e-9, 0.5);
            // Later layouts count for more in the mean, which comes nearer to the best than any one of them.
            let part = 4.0 / (turn as f32 + 4.0);
            let blend = |mean: &mut [f32], own: &[f32]| {
                mean.iter_mut().zip(own).for_each(|(mean, own)| *mean += part * (own - *mean))
            };
            blend(mean_covered.as_flattened_mut(), covered.as_flattened());
            mean_shares.iter_mut().zip(&shares).for_each(|(mean, own)| blend(mean, own));
            run += 1.0;
            let push = (run - 1.0) / (run + 2.0);
            let extend = |ahead: &mut [f32], next: &[f32], here: &[f32]| {
                ahead
                    .iter_mut()
                    .zip(next.iter().zip(here))
                    .for_each(|(ahead, (next, here))| *ahead = next + push * (next - here));
            };
            extend(
                ahead.multipliers.as_flattened_mut(),
                next.multipliers.as_flattened(),
                here.multipliers.as_flattened(),
            );
            extend(&mut ahead.worths, &next.worths, &here.worths);
            std::mem::swap(&mut here, &mut next);
        }
        Descent { multipliers: here.multipliers, shares: mean_shares, covered: mean_covered, work: work as u64 }
    }
}
