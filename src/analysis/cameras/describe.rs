//! From poses to the cameras and the coverage of an answer.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use super::areas::{as_runs, heaviest_areas, square_metres};
use super::tally::Tally;
use crate::analysis::{AimedCamera, Coverage, Share, Zone};
use crate::control::Control;
use crate::plan::{Plan, Symbol, normal_heading};

/// `part` of `whole` in percent. All of nothing is 100.
pub(super) fn percent(part: u64, whole: u64) -> f64 {
    if part == whole { 100.0 } else { 100.0 * part as f64 / whole as f64 }
}

/// A bit for each of `values`.
pub(super) fn bits<T: Copy>(values: &[T], is_set: impl Fn(T) -> bool) -> FixedBitSet {
    let word = |chunk: &[T]| chunk.iter().rfold(0, |word, &value| word << 1 | usize::from(is_set(value)));
    FixedBitSet::with_capacity_and_blocks(values.len(), values.chunks(usize::BITS as usize).map(word))
}

/// The cells with weight that are not among `seen`.
pub(super) fn blind_cells(plan: &Plan, seen: &FixedBitSet) -> FixedBitSet {
    let has_weight: Vec<bool> = plan.legend.iter().map(|symbol| symbol.weight > 0).collect();
    let mut blind = bits(&plan.grid, |id| has_weight[usize::from(id)]);
    blind.difference_with(seen);
    blind
}

/// The cells of each symbol of the legend: how many are unseen and how many seen.
fn census(plan: &Plan, watchers: &[u32]) -> Vec<[u64; 2]> {
    // Neighbours count in different lanes, so that one addition need not wait for the last.
    let mut lanes = vec![[[0u32; 4]; 2]; plan.legend.len()];
    for (index, (&id, &watchers)) in plan.grid.iter().zip(watchers).enumerate() {
        lanes[usize::from(id)][usize::from(watchers > 0)][index % 4] += 1;
    }
    lanes.iter().map(|symbol| symbol.map(|lanes| u64::from(lanes.iter().sum::<u32>()))).collect()
}

fn share<'a>(plan: &Plan, symbols: impl IntoIterator<Item = (&'a Symbol, &'a [u64; 2])>) -> Share {
    let (mut cells, mut seen_cells, mut weight, mut seen_weight) = (0, 0, 0, 0);
    for (symbol, &[unseen, seen]) in symbols {
        cells += unseen + seen;
        seen_cells += seen;
        weight += (unseen + seen) * symbol.weight;
        seen_weight += seen * symbol.weight;
    }
    let percent = if weight > 0 { percent(seen_weight, weight) } else { percent(seen_cells, cells) };
    let (area, seen_area) = (square_metres(plan, cells), square_metres(plan, seen_cells));
    Share { cells, seen_cells, area, seen_area, weight, seen_weight, percent, partial: false }
}

impl Tally<'_> {
    /// [`Self::cameras`] and [`Self::coverage`], side by side if each takes a while.
    pub(super) fn describe(&self, control: &Control) -> (Vec<AimedCamera>, Coverage) {
        let (cameras, coverage) = (OnceLock::new(), OnceLock::new());
        control.map(2, self.views.work().min(4 * self.watchers().len()) > 1 << 18, |job| match job {
            0 => _ = cameras.set(self.cameras()),
            _ => _ = coverage.set(self.coverage()),
        });
        cameras.into_inner().zip(coverage.into_inner()).expect("both jobs have run")
    }

    pub(super) fn coverage(&self) -> Coverage {
        let plan = self.views.plan();
        let census = census(plan, self.watchers());
        let partial = self.views.cast_count() < plan.cameras.len();
        let symbols = || plan.legend.iter().zip(&census);
        let zone = |(symbol, counts): (&Symbol, _)| Zone {
            symbol: symbol.text.clone(),
            name: symbol.name.clone(),
            must: symbol.must,
            share: Share { partial, ..share(plan, [(symbol, counts)]) },
        };
        let seen = bits(self.watchers(), |watchers| watchers > 0);
        let blind = blind_cells(plan, &seen);
        Coverage {
            floor: Share { partial, ..share(plan, symbols().filter(|(symbol, _)| symbol.weight > 0)) },
            zones: symbols().filter(|&(symbol, counts)| symbol.is_zone() && *counts != [0, 0]).map(zone).collect(),
            blind_areas: heaviest_areas(plan, &blind),
            blind_runs: as_runs(plan, &blind),
            seen,
            cols: plan.cols,
        }
    }

    /// The cameras that have a pose.
    pub(super) fn cameras(&self) -> Vec<AimedCamera> {
        let mut cameras = Vec::with_capacity(self.views.plan().cameras.len());
        let poses = self.poses().iter().enumerate();
        cameras.extend(poses.filter_map(|(camera, pose)| pose.map(|pose| self.camera(camera, pose))));
        cameras
    }

    fn camera(&self, camera: usize, pose: u32) -> AimedCamera {
        let (plan, cell) = (self.views.plan(), self.views.cell(camera));
        let own = plan.cameras.get(camera);
        let today = own.and_then(|own| own.heading);
        let unturned = today.filter(|_| self.views.today(camera) == Some(pose));
        let heading = unturned.unwrap_or_else(|| self.views.heading(camera, pose));
        let ray_type = own.and_then(|own| own.ray_type);
        let (seen_cells, alone_cells) = (self.views.seen(camera, pose))
            .fold((0, 0), |(seen, alone), index| (seen + 1, alone + u64::from(self.watchers()[index] == 1)));
        AimedCamera {
            name: own.and_then(|own| own.name.clone()),
            row: cell.row,
            col: cell.col,
            position: plan.position(cell),
            heading,
            rays: ray_type.map_or_else(Vec::new, |rays| rays.rays((heading / 90.0) as usize).collect()),
            turn: today.map(|today| turn(today, heading)),
            added: own.is_none(),
            seen_cells,
            alone_cells,
        }
    }
}

/// The shorter way round from one heading to another, in (-180, 180] and without the noise of rounding.
fn turn(from: f64, to: f64) -> f64 {
    let clockwise = normal_heading(to - from);
    let degrees = if clockwise > 180.0 + 1e-9 { clockwise - 360.0 } else { clockwise };
    (degrees * 1e9).round() / 1e9 + 0.0
}
