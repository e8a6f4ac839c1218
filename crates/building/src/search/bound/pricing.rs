//! Prices the poses of many mounts, on all threads, and repairs the multipliers on the way.
//!
//! One pose that is worth too much raises the bound once for every camera. Lowering the multipliers in its view until it
//! is worth no more than the others raises the bound only once. No worth grows by that, so all that was found of the
//! earlier mounts still holds.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::cells::Tile;
use super::descent::worth;
use super::outlook::{Choice, Outlook, Scene};
use super::pool::{Column, Pool};
use super::scout::{Findings, Query, Scout};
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
    outlooks: FxHashMap<u32, Outlook>,
    /// The bytes of the outlooks.
    bytes: u64,
    scouts: Vec<Scout>,
    pub work: u64,
}

/// What holds for all mounts of a part.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    /// For each layer, how far any product serves it.
    pub reaches: &'a [f64],
    /// The bytes that outlooks may be kept in.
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
    outlook: Option<Outlook>,
    is_new: bool,
    findings: Findings,
}

impl Pricer {
    /// Forgets what holds for the last level of detail alone, and makes the columns that were of use anew in `scene`.
    pub fn renew(&mut self, scene: Scene, terms: Terms, control: &Control) {
        (self.outlooks, self.bytes) = (FxHashMap::default(), 0);
        let old = self.pool.drain();
        let by_mount = Vec::from_iter(old.chunk_by(|one, other| one.choice.mount == other.choice.mount));
        for batch in by_mount.chunks(BATCH).take_while(|_| !control.should_stop()) {
            let outlooks = control.map(batch.len(), true, |at| scene.outlook(batch[at][0].choice.mount, terms.reaches));
            for (columns, outlook) in batch.iter().zip(outlooks) {
                for column in *columns {
                    let kind = scene.kind(column.choice);
                    let heading = kind.headings[usize::from(kind.heading_near(column.at[2].into()))].degrees;
                    self.add(scene, &outlook, Choice { class: scene.polar.class_of(heading) as u16, ..column.choice });
                }
                self.keep(columns[0].choice.mount, outlook, true, terms);
            }
        }
    }

    fn keep(&mut self, mount: u32, outlook: Outlook, is_new: bool, terms: Terms) {
        if is_new {
            self.work += 15_000 * (1 + outlook.prospects.len() as u64) + 15 * outlook.patch_count();
        }
        if !is_new || self.bytes + outlook.bytes() <= terms.memory {
            self.bytes += if is_new { outlook.bytes() } else { 0 };
            self.outlooks.insert(mount, outlook);
        }
    }

    /// Whether `mount` can be priced without a cast.
    pub fn knows(&self, mount: u32) -> bool {
        self.outlooks.contains_key(&mount)
    }

    pub fn begin_pass(&mut self) {
        self.pool.pass += 1;
        self.scouts.iter_mut().for_each(|scout| scout.magnitude = 0.0);
    }

    /// The greatest worth in this pass of all that is in sight from one mount.
    pub fn magnitude(&self) -> f32 {
        self.scouts.iter().map(|scout| scout.magnitude).fold(0.0, f32::max)
    }

    /// Raises the queries of `dual` by the poses on `mounts`, each of which says whether to harvest poses for the pool.
    pub fn price(&mut self, scene: Scene, mounts: &[(u32, bool)], dual: &mut Dual, terms: Terms, control: &Control) {
        self.work += 4 * (mounts.len() * dual.queries.len()) as u64;
        let asked = mounts.iter().filter(|(mount, _)| dual.queries.iter().any(|query| query.is_for(scene, *mount)));
        let mut visits = Vec::from_iter(asked.map(|&(mount, harvest)| {
            let outlook = self.outlooks.remove(&mount);
            Visit { mount, harvest, is_new: outlook.is_none(), outlook, findings: Findings::default() }
        }));
        self.scouts.resize_with(self.scouts.len().max(visits.len().div_ceil(LOT)), Scout::default);
        let lots = visits.chunks_mut(LOT).zip(&mut self.scouts);
        let mut lots = Vec::from_iter(lots.map(|(visits, scout)| (visits, scout, dual.queries.clone())));
        control.for_each(&mut lots, true, |(visits, scout, queries)| {
            for Visit { mount, harvest, outlook, findings, .. } in visits.iter_mut() {
                let outlook = outlook.get_or_insert_with(|| scene.outlook(*mount, terms.reaches));
                *findings = scout.look(scene, (*mount, outlook), queries, &dual.multipliers, *harvest);
            }
        });
        for (.., queries) in lots {
            dual.queries.iter_mut().zip(queries).for_each(|(query, own)| query.most = query.most.max(own.most));
        }
        for Visit { mount, outlook, is_new, findings, .. } in visits {
            let Some(mut outlook) = outlook else { continue };
            self.settle(scene, (mount, &mut outlook), findings, dual);
            self.keep(mount, outlook, is_new, terms);
        }
        self.work += self.scouts.iter_mut().map(|scout| std::mem::take(&mut scout.work)).sum::<u64>();
        self.work += scene.polar.debt.swap(0, Relaxed);
    }

    /// Takes the `findings` of a mount into the pool, and repairs the multipliers until all of its poses are counted.
    fn settle(&mut self, scene: Scene, (mount, outlook): (u32, &mut Outlook), mut findings: Findings, dual: &mut Dual) {
        for repairs in 1.. {
            findings.wanted.into_iter().for_each(|choice| self.add(scene, outlook, choice));
            let Some((choice, ceiling)) = findings.excess else { return };
            let column = self.pool.column(scene, outlook, choice);
            self.work += 2 * outlook.patch_count();
            // An earlier repair of this batch may have done it already.
            if worth(&column, &dual.multipliers) > ceiling * (1.0 - HEADROOM / 4.0) {
                dual.lower(scene, &column, ceiling * (1.0 - HEADROOM));
                self.pool.add(column);
            }
            let mut queries = dual.queries.clone();
            queries.iter_mut().filter(|_| repairs == MOST_REPAIRS).for_each(|query| query.ceiling = f32::INFINITY);
            findings = self.scouts[0].look(scene, (mount, outlook), &mut queries, &dual.multipliers, false);
            for (query, own) in dual.queries.iter_mut().zip(queries) {
                (query.most, query.ceiling) = (own.most, query.ceiling.max(own.most));
            }
        }
    }

    fn add(&mut self, scene: Scene, outlook: &Outlook, choice: Choice) {
        if !self.pool.holds(choice) {
            self.work += 2 * outlook.patch_count();
            let column = self.pool.column(scene, outlook, choice);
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
