//! The greatest worth of any pose at given multipliers, and a pool of poses that have been worth much.

use std::sync::atomic::Ordering::Relaxed;

use multiversion::multiversion;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Tile;
use super::outlook::{Choice, Prospect, Scene};
use super::polar::{LANES, Stencil};
use super::sums::Sums;
use super::sweep::Patch;
use crate::Control;
use crate::search::catalogue::{Aim, Kind};

/// The x and y of a pose, its heading, its field of view and its tilt.
pub(super) type Coordinates = [f32; 5];

/// The poses of one product from some coordinates up to, but not with, others.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Poses {
    pub product: u32,
    pub from: Coordinates,
    pub to: Coordinates,
}

impl Poses {
    pub fn all(product: u32) -> Self {
        Self { product, from: [f32::NEG_INFINITY; 5], to: [f32::INFINITY; 5] }
    }

    pub fn is_all(&self) -> bool {
        *self == Self::all(self.product)
    }

    pub fn spans(&self, axis: usize, value: f64) -> bool {
        (self.from[axis]..self.to[axis]).contains(&(value as f32))
    }

    pub fn holds(&self, column: &Column) -> bool {
        column.choice.product == self.product && (0..5).all(|axis| self.spans(axis, column.at[axis].into()))
    }
}

/// A pose with the mass that it serves. That of a camera with several heads is one head's, as many times.
pub(super) struct Column {
    pub choice: Choice,
    pub at: Coordinates,
    pub tiles: Vec<u32>,
    pub masses: Vec<Tile>,
    /// The last pass in which it was of use.
    pub used: u64,
}

/// A question for the greatest worth of some poses.
#[derive(Debug, Clone, Copy)]
pub(super) struct Query {
    pub poses: Poses,
    /// A pose that is worth less than this is of no interest.
    pub floor: f32,
    /// A pose that is worth more than this should join the pool.
    pub wanted: f32,
    /// No pose that has been looked at is worth more. It is negative while there is none.
    pub most: f32,
}

#[derive(Default)]
pub(super) struct Pricer {
    pub pool: Vec<Column>,
    known: FxHashSet<Choice>,
    outlooks: FxHashMap<u32, Vec<Prospect>>,
    /// The bytes of the outlooks.
    bytes: u64,
    discreet: FxHashMap<Choice, bool>,
    sums: Vec<Sums>,
    scratch: Vec<Tile>,
    /// The greatest worth of all that is in sight from one mount, which rounding errors grow with.
    pub magnitude: f32,
    pub pass: u64,
    /// The work before this level of detail, and that of making its outlooks.
    earlier: u64,
    casting: u64,
    pub work: u64,
}

impl Pricer {
    /// Keeps the `most` columns that were used last.
    pub fn trim(&mut self, most: usize) {
        if self.pool.len() > most + most / 4 {
            self.pool.sort_by_key(|column| std::cmp::Reverse(column.used));
            self.pool.drain(most..).for_each(|column| _ = self.known.remove(&column.choice));
        }
    }

    /// Forgets what holds for the last level of detail alone, and makes the columns that were of use anew in `scene`.
    pub fn renew(&mut self, scene: Scene, reaches: &[f64], memory: u64, control: &Control) {
        (self.outlooks, self.bytes, self.discreet, self.known) = Default::default();
        (self.earlier, self.casting) = (self.work, 0);
        let mut old = std::mem::take(&mut self.pool);
        old.retain(|column| column.used + 8 > self.pass);
        old.sort_by_key(|column| column.choice.mount);
        for columns in
            old.chunk_by(|one, other| one.choice.mount == other.choice.mount).take_while(|_| !control.should_stop())
        {
            let outlook = self.take_outlook(scene, columns[0].choice.mount, reaches);
            for column in columns {
                let kind =
                    scene.catalogue.kind(column.choice.mount, column.choice.product).expect("a column has a kind");
                let heading = kind.headings[usize::from(kind.heading_near(column.at[2].into()))].degrees;
                self.add(scene, &outlook, Choice { class: scene.polar.class_of(heading) as u16, ..column.choice });
            }
            self.keep_outlook(columns[0].choice.mount, outlook, memory);
        }
    }

    fn take_outlook(&mut self, scene: Scene, mount: u32, reaches: &[f64]) -> Vec<Prospect> {
        if let Some(outlook) = self.outlooks.remove(&mount) {
            self.bytes -= bytes(&outlook);
            return outlook;
        }
        let outlook = scene.outlook(mount, reaches);
        let work = 15_000 * (1 + outlook.len() as u64) + 15 * patch_count(&outlook);
        (self.work, self.casting) = (self.work + work, self.casting + work);
        outlook
    }

    fn keep_outlook(&mut self, mount: u32, outlook: Vec<Prospect>, memory: u64) {
        if self.bytes + bytes(&outlook) <= memory {
            self.bytes += bytes(&outlook);
            self.outlooks.insert(mount, outlook);
        }
    }

    /// Whether so much has been done with the outlooks that finer ones would cost little beside it.
    pub fn has_paid_off(&self) -> bool {
        self.work - self.earlier > 10 * self.casting
    }

    /// Raises the `queries` by the poses on `mount`. Records join the pool, and with `harvest` the best wanted ones too.
    pub fn price(&mut self, scene: Scene, mount: u32, queries: &mut [Query], terms: Terms, harvest: bool) {
        let at = scene.catalogue.mounts[mount as usize].at;
        let is_here = |query: &Query| query.poses.spans(0, at.x) && query.poses.spans(1, at.y);
        self.work += 4 * queries.len() as u64;
        if !queries.iter().any(|query| is_here(query) && scene.catalogue.kind(mount, query.poses.product).is_some()) {
            return;
        }
        let outlook = self.take_outlook(scene, mount, terms.reaches);
        self.sums.resize_with(self.sums.len().max(outlook.len()), Sums::default);
        for (sums, prospect) in self.sums.iter_mut().zip(&outlook) {
            self.work += sums.fill(prospect, scene.polar.sectors, terms.multipliers.as_flattened()) as u64;
        }
        self.magnitude = self.magnitude.max(self.sums[..outlook.len()].iter().map(|sums| sums.disc(usize::MAX)).sum());
        let mut found = Vec::new();
        for query in queries.iter_mut().filter(|query| is_here(query)) {
            let Some(kind) = scene.catalogue.kind(mount, query.poses.product) else { continue };
            let limit = query.floor.max(if harvest { query.most.min(query.wanted) } else { query.most });
            let (most, choice) = best(self, scene, (mount, kind), &outlook, &query.poses, limit);
            let is_record = most > query.most;
            query.most = query.most.max(most);
            found.extend(
                choice.filter(|_| most > query.wanted).map(|choice| (is_record, most / query.wanted.max(1e-9), choice)),
            );
        }
        found.sort_by(|one, other| other.1.total_cmp(&one.1));
        for (rank, (is_record, _, choice)) in found.into_iter().enumerate() {
            if is_record && rank < 8 || harvest && rank < 2 {
                self.add(scene, &outlook, choice);
            }
        }
        self.keep_outlook(mount, outlook, terms.memory);
        self.work += scene.polar.debt.swap(0, Relaxed);
    }

    fn add(&mut self, scene: Scene, outlook: &[Prospect], choice: Choice) {
        if !self.known.insert(choice) {
            return;
        }
        self.work += 2 * patch_count(outlook);
        self.scratch.resize(scene.cells.mass.len(), Tile::default());
        let (tiles, mut masses) = scene.column(outlook, choice, &mut self.scratch);
        let Some(kind) = scene.catalogue.kind(choice.mount, choice.product) else { return };
        masses.as_flattened_mut().iter_mut().for_each(|mass| *mass *= kind.optics.heads as f32);
        let heading = scene.polar.classes(kind).headings[usize::from(choice.class)].start;
        let (at, head) =
            (scene.catalogue.mounts[choice.mount as usize].at, kind.head(Aim { setting: choice.setting, heading }));
        let at = [at.x, at.y, head.heading, head.fov, head.tilt].map(|value| value as f32);
        self.pool.push(Column { choice, at, tiles, masses, used: self.pass });
    }

    /// Whether some heading of the class of `choice` looks into no zone that must be hidden.
    fn is_discreet(&mut self, scene: Scene, kind: &Kind, choice: Choice) -> bool {
        let is_discreet =
            |heading: u16| scene.catalogue.is_discreet(choice.mount, kind, Aim { setting: choice.setting, heading });
        scene.catalogue.exposure(choice.mount).is_empty()
            || *self.discreet.entry(choice).or_insert_with(|| {
                self.work += 5000;
                scene.polar.classes(kind).headings[usize::from(choice.class)].clone().any(is_discreet)
            })
    }
}

fn patch_count(outlook: &[Prospect]) -> u64 {
    outlook.iter().map(|prospect| prospect.patches.len() as u64).sum()
}

fn bytes(outlook: &[Prospect]) -> u64 {
    100 + patch_count(outlook) * size_of::<Patch>() as u64
}

/// What holds for all mounts of a pass.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub multipliers: &'a [Tile],
    /// For each layer, how far any product serves it.
    pub reaches: &'a [f64],
    /// The bytes that outlooks may be kept in.
    pub memory: u64,
}

/// What none of `poses` on a mount is worth more than, and the best of them if that is worth more than `limit`.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
fn best(
    pricer: &mut Pricer,
    scene: Scene,
    (mount, kind): (u32, &Kind),
    outlook: &[Prospect],
    poses: &Poses,
    limit: f32,
) -> (f32, Option<Choice>) {
    let (product, heads, classes) = (poses.product, kind.optics.heads as f32, scene.polar.classes(kind));
    let disc = |(prospect, sums): (&Prospect, &Sums)| {
        sums.disc(scene.polar.ring_around(kind.reach[scene.part.layers[prospect.layer].grade]))
    };
    let all: f32 = outlook.iter().zip(&pricer.sums).map(disc).sum();
    pricer.work += 30;
    if all <= limit {
        return (all, None);
    }
    let mut lanes = classes.lanes.clone();
    if poses.from[2] > 0.0 || poses.to[2] < 360.0 {
        for (class, headings) in classes.headings.iter().enumerate() {
            let is_out = !poses.spans(2, kind.headings[usize::from(headings.start)].degrees);
            lanes[class / LANES] &= !(u32::from(is_out) << (class % LANES));
        }
    }
    // From here on all is for one head.
    let (mut limit, mut passed, mut choice) = (limit / heads, -1.0_f32, None);
    let mut stencils = Vec::<(usize, &Stencil)>::new();
    for setting in 0..kind.settings.len() as u16 {
        let set = kind.settings[usize::from(setting)];
        if !poses.spans(3, set.fov) || !poses.spans(4, set.tilt) {
            continue;
        }
        stencils.clear();
        let stencil = |(place, prospect)| Some((place, scene.stencil(prospect, product, kind, setting)?));
        stencils.extend(outlook.iter().enumerate().filter_map(stencil));
        for (chunk, &allowed) in lanes.iter().enumerate().filter(|(_, allowed)| **allowed != 0) {
            let mut worths = [[0.0; LANES]; 2];
            stencils
                .iter()
                .for_each(|(place, stencil)| pricer.sums[*place].add(&stencil.envelope, chunk * LANES, &mut worths[0]));
            let greatest = |worths: &[f32; LANES], allowed: u32| {
                // As integers, floats that are not negative keep their order.
                let bits = |lane: usize| if allowed >> lane & 1 == 1 { worths[lane].to_bits() as i32 } else { 0 };
                f32::from_bits((0..LANES).map(bits).fold(0, i32::max) as u32)
            };
            pricer.work += 10 + 12 * stencils.len() as u64;
            if greatest(&worths[0], allowed) <= limit {
                passed = passed.max(greatest(&worths[0], allowed));
                continue;
            }
            for (place, stencil) in &stencils {
                pricer.sums[*place].add(&stencil.corners, chunk * LANES, &mut worths[1]);
                pricer.work += 4 * stencil.corners[0].len() as u64;
            }
            let mut allowed = allowed;
            while allowed != 0 {
                let most = greatest(&worths[1], allowed);
                if most <= limit {
                    passed = passed.max(most);
                    break;
                }
                let lane = (0..LANES).find(|&lane| allowed >> lane & 1 == 1 && worths[1][lane].max(0.0) >= most);
                let lane = lane.unwrap_or(allowed.trailing_zeros() as usize);
                let own = Choice { mount, product, setting, class: (chunk * LANES + lane) as u16 };
                if pricer.is_discreet(scene, kind, own) {
                    (limit, passed, choice) = (most, most, Some(own));
                }
                allowed &= !(1 << lane);
            }
        }
    }
    ((passed * heads).min(all), choice)
}
