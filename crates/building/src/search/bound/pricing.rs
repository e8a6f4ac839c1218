//! Prices the poses of many mounts, on all threads, and repairs the multipliers on the way.
//!
//! One pose that is worth too much raises the bound once for every camera. Lowering the multipliers in its view until it
//! is worth no more than the others raises the bound only once. No worth grows by that, so all that was found of the
//! earlier mounts still holds.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::cast::{Cast, Choice, Scene};
use super::cells::Tile;
use super::descent::worth;
use super::oracle::{Findings, Oracle, Query};
use super::pool::{Column, Pool};
use crate::Control;

/// The mounts that a thread takes at a time, and the most such lots that are priced together.
const LOT: usize = 8;
pub(super) const BATCH: usize = 8 * LOT;
/// A repair brings a pose this far under its ceiling, so that those beside it seldom need one too.
pub(super) const HEADROOM: f32 = 0.004;
/// After this many repairs for one mount, its poses count as they are.
const MOST_REPAIRS: usize = 12;

#[derive(Default)]
pub(super) struct Pricer {
    pub pool: Pool,
    casts: FxHashMap<u32, Cast>,
    /// The bytes of the casts.
    pub bytes: u64,
    oracles: Vec<Oracle>,
    pub work: u64,
}

/// What holds for all mounts of a part.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// For each layer, how far any product serves it.
    pub reaches: &'a [f64],
    /// The bytes that casts may be kept in.
    pub memory: u64,
}

/// Multipliers, and what is known of the worths at them.
pub(super) struct Dual {
    pub multipliers: Vec<Tile>,
    /// The part of the bound that no camera adds to.
    pub base: f64,
    pub queries: Vec<Query>,
}

/// A mount on its way through a batch.
struct Visit {
    mount: u32,
    harvest: bool,
    cast: Option<Cast>,
    is_new: bool,
    findings: Findings,
}

impl Pricer {
    /// Forgets what holds for the last level of detail alone, and makes the columns that were of use anew in `scene`.
    pub fn renew(&mut self, scene: Scene, terms: Terms, control: &Control) {
        (self.casts, self.bytes) = (FxHashMap::default(), 0);
        let old = self.pool.drain();
        let by_mount = Vec::from_iter(old.chunk_by(|one, other| one.choice.mount == other.choice.mount));
        for batch in by_mount.chunks(BATCH).take_while(|_| !control.should_stop()) {
            let casts = control.map(batch.len(), true, |at| scene.cast(batch[at][0].choice.mount, terms.reaches));
            for (columns, cast) in batch.iter().zip(casts) {
                for column in *columns {
                    let kind = scene.kind(column.choice);
                    let heading = kind.headings[usize::from(kind.heading_near(column.at[2].into()))].degrees;
                    self.add(scene, &cast, Choice { class: scene.polar.class_of(heading) as u16, ..column.choice });
                }
                self.keep(columns[0].choice.mount, cast, true, terms);
            }
        }
    }

    fn keep(&mut self, mount: u32, cast: Cast, is_new: bool, terms: Terms) {
        if is_new {
            self.work += 15_000 * (1 + cast.layer_casts.len() as u64) + 15 * cast.patch_count();
        }
        if !is_new || self.bytes + cast.bytes() <= terms.memory {
            self.bytes += if is_new { cast.bytes() } else { 0 };
            self.casts.insert(mount, cast);
        }
    }

    /// Whether `mount` can be priced without a cast.
    pub fn knows(&self, mount: u32) -> bool {
        self.casts.contains_key(&mount)
    }

    pub fn begin_pass(&mut self) {
        self.pool.pass += 1;
        self.oracles.iter_mut().for_each(|oracle| oracle.magnitude = 0.0);
    }

    /// The greatest worth in this pass of all that is in sight from one mount.
    pub fn magnitude(&self) -> f32 {
        self.oracles.iter().map(|oracle| oracle.magnitude).fold(0.0, f32::max)
    }

    /// Raises the queries of `dual` by the poses on `mounts`, each of which says whether to harvest poses for the pool.
    pub fn price(&mut self, scene: Scene, mounts: &[(u32, bool)], dual: &mut Dual, terms: Terms, control: &Control) {
        self.work += 4 * (mounts.len() * dual.queries.len()) as u64;
        let asked = mounts.iter().filter(|(mount, _)| dual.queries.iter().any(|query| query.is_for(scene, *mount)));
        let mut visits = Vec::from_iter(asked.map(|&(mount, harvest)| {
            let cast = self.casts.remove(&mount);
            Visit { mount, harvest, is_new: cast.is_none(), cast, findings: Findings::default() }
        }));
        self.oracles.resize_with(self.oracles.len().max(visits.len().div_ceil(LOT)), Oracle::default);
        let lots = visits.chunks_mut(LOT).zip(&mut self.oracles);
        let mut lots = Vec::from_iter(lots.map(|(visits, oracle)| (visits, oracle, dual.queries.clone())));
        control.for_each(&mut lots, true, |(visits, oracle, queries)| {
            for Visit { mount, harvest, cast, findings, .. } in visits.iter_mut() {
                let cast = cast.get_or_insert_with(|| scene.cast(*mount, terms.reaches));
                *findings = oracle.look(scene, (*mount, cast), queries, &dual.multipliers, *harvest);
            }
        });
        for (.., queries) in lots {
            dual.queries.iter_mut().zip(queries).for_each(|(query, own)| query.most = query.most.max(own.most));
        }
        for Visit { mount, cast, is_new, findings, .. } in visits {
            let Some(mut cast) = cast else { continue };
            self.settle(scene, (mount, &mut cast), findings, dual);
            self.keep(mount, cast, is_new, terms);
        }
        self.work += self.oracles.iter_mut().map(|oracle| std::mem::take(&mut oracle.work)).sum::<u64>();
        self.work += scene.polar.debt.swap(0, Relaxed);
    }

    /// Takes the `findings` of a mount into the pool, and repairs the multipliers until all of its poses are counted.
    fn settle(&mut self, scene: Scene, (mount, cast): (u32, &mut Cast), mut findings: Findings, dual: &mut Dual) {
        for repairs in 1.. {
            findings.wanted.into_iter().for_each(|choice| self.add(scene, cast, choice));
            let Some((choice, ceiling)) = findings.excess else { return };
            let column = self.pool.column(scene, cast, choice);
            self.work += 2 * cast.patch_count();
            // An earlier repair of this batch may have done it already.
            if worth(&column, &dual.multipliers) > ceiling * (1.0 - HEADROOM / 4.0) {
                dual.lower(scene, &column, ceiling * (1.0 - HEADROOM));
                self.pool.add(column);
            }
            let mut queries = dual.queries.clone();
            queries.iter_mut().filter(|_| repairs == MOST_REPAIRS).for_each(|query| query.ceiling = f32::INFINITY);
            findings = self.oracles[0].look(scene, (mount, cast), &mut queries, &dual.multipliers, false);
            for (query, own) in dual.queries.iter_mut().zip(queries) {
                (query.most, query.ceiling) = (own.most, query.ceiling.max(own.most));
            }
        }
    }

    fn add(&mut self, scene: Scene, cast: &Cast, choice: Choice) {
        if !self.pool.holds(choice) {
            self.work += 2 * cast.patch_count();
            let column = self.pool.column(scene, cast, choice);
            self.pool.add(column);
        }
    }
}

impl Dual {
    /// Lowers the multipliers in the view of `column` until it is worth about `target`. The high ones fall the most,
    /// since they lie where the pool has too few poses.
    fn lower(&mut self, scene: Scene, column: &Column, target: f32) {
        let cells = || {
            column.tiles.iter().zip(&column.masses).flat_map(|(&tile, masses)| {
                masses.iter().enumerate().map(move |(cell, &mass)| (16 * tile as usize + cell, mass))
            })
        };
        let (excess, multipliers) = (worth(column, &self.multipliers) - target, self.multipliers.as_flattened_mut());
        let wanted = scene.cells.wanted.as_flattened();
        // A cell that the view only touches would cost much for little.
        let pull = |multiplier: f32, cell: usize, mass: f32| {
            multiplier * multiplier.min(1.0) * (mass / (wanted[cell] + 1e-9)).clamp(0.0, 1.0)
        };
        let rate =
            excess / cells().map(|(cell, mass)| mass * pull(multipliers[cell], cell, mass)).sum::<f32>().max(1e-9);
        for (cell, mass) in cells() {
            let before = multipliers[cell];
            multipliers[cell] = (before - rate * pull(before, cell, mass)).clamp(0.0, before);
            self.base += f64::from(wanted[cell]) * (f64::from(before) - f64::from(multipliers[cell]));
        }
    }
}
