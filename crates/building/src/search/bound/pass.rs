//! One round of column generation on a node: multipliers from the pool, then the pricing of every mount.
//!
//! A pass over a large part can be put down and taken up again. It is given up as soon as it has found poses so good
//! that its bound would be of no use.

use std::cmp::Reverse;
use std::sync::Arc;

use floorsight_base::sort::SortOn;

use super::Tree;
use super::cast::{Choice, Scene};
use super::cells::Tile;
use super::descent::{Descent, Group, Program, worth};
use super::node::{Cut, Node};
use super::oracle::Query;
use super::pool::{Column, Poses};
use super::pricing::{BATCH, Dual, HEADROOM, Terms};
use crate::Control;
use crate::search::catalogue::{Aim, MOST_HEADS, Pose};

/// What every worth is raised by, for rounding and for pictures that graze a sector: a share of itself, and a share of
/// the sums that it is the difference of.
const MARGINS: [f64; 2] = [2e-4, 1e-5];
/// The mounts between two looks at whether a pass is still of use.
const PHASE: usize = 250;
/// With money for this many cameras, a pose that is worth too much is met by a repair of the multipliers.
const CROWD: u64 = 6;
/// The hints that are drawn from a fractional layout, for each of its cameras.
const DRAWS: f32 = 16.0;

pub(super) struct Pass {
    /// The place in the node's `seen`.
    pub bucket: usize,
    pub groups: Vec<Group>,
    pub descent: Descent,
    /// About what the fractional layout sees, which no multipliers bring the bound under.
    pub fractional: f64,
    /// Its queries are one for each slot and then, if the pass gives a cut, one for each of the part's models.
    dual: Dual,
    /// The bound if no pose were better than those of the pool.
    hope: f64,
    mounts: Vec<u32>,
    done: usize,
    /// The columns in the pool at first, and about how many may join it.
    harvest: [usize; 2],
    /// The work before the pass.
    start: u64,
}

impl<'a> Tree<'a> {
    pub(super) fn price_of(&self, product: u32) -> u64 {
        self.catalogue.products[product as usize].cost
    }

    /// The models that `node` can afford at `bucket`, and the money for them.
    pub(super) fn affordable<'n>(&self, node: &'n Node, bucket: usize) -> (&'n [u32], u64) {
        let left = node.costs(&self.cost_buckets, bucket)[1] - node.cost;
        (&node.open[..node.open.partition_point(|&model| self.price_of(model) <= left)], left)
    }

    /// The pool's best columns for each slot, and last for the money that is left.
    fn groups(&mut self, node: &Node, bucket: usize, softness: f64) -> Vec<Group> {
        let (pool, (models, left)) = (&self.pricer.pool.columns, self.affordable(node, bucket));
        let mut work = pool.len() * (4 + 4 * node.slots.len());
        let mut group = |times: f64, cameras: f64, factor: &dyn Fn(&Column) -> Option<f32>| {
            let priced = |(place, column)| {
                factor(column).map(|factor| (factor * worth(column, &node.multipliers), place, factor))
            };
            let mut members = Vec::from_iter(pool.iter().enumerate().filter_map(priced));
            work += members.iter().map(|member| 60 + 2 * pool[member.1].tiles.len()).sum::<usize>();
            members.sort_on(|member| Reverse(member.0));
            members.truncate(100 + (60.0 * cameras) as usize);
            let usual = members.first().map_or(1.0, |best| f64::from(best.0).max(0.03 * self.view * f64::from(best.2)));
            Group {
                times,
                members: members.iter().map(|member| (member.1, member.2)).collect(),
                softness: softness * usual,
            }
        };
        let mut groups = Vec::new();
        for slot in &node.slots {
            groups.push(group(slot.count.into(), slot.count.into(), &|column| slot.poses.holds(column).then_some(1.0)));
        }
        if let Some(&cheapest) = models.first() {
            let cheapest = self.price_of(cheapest) as f64;
            let factor = |column: &Column| {
                let product = column.choice.product;
                models.binary_search(&product).ok().map(|_| (cheapest / self.price_of(product) as f64) as f32)
            };
            groups.push(group(
                left as f64 / cheapest,
                (left as f64 / cheapest).min(3.0 * self.part.weight / self.view + 3.0),
                &factor,
            ));
        }
        self.pricer.work += work as u64;
        groups
    }

    /// The greatest multiplier in each layer of `node`. Those of a duty rise by steps, since the pool may lack its poses.
    fn caps(&self, node: &Node) -> Vec<f32> {
        let mut highest = vec![1.0_f32; self.part.layers.len()];
        for (tile, &layer) in node.multipliers.iter().zip(&self.cells.layers) {
            highest[layer as usize] = tile.iter().copied().fold(highest[layer as usize], f32::max);
        }
        let cap = |layer: usize| match self.part.layers[layer].duty {
            None => 1.0,
            Some(_) if self.sides[layer] & !node.sides == 0 => (4.0 * highest[layer]).min(1e4),
            Some(_) => 0.0,
        };
        (0..self.part.layers.len()).map(cap).collect()
    }

    /// Finds multipliers for `node` at `bucket`, where its bound lies `gap` above the best layout.
    pub(super) fn begin(&mut self, node: &mut Node, bucket: usize, gap: f64, control: &Control) -> Pass {
        self.pricer.begin_pass();
        let cameras = self.part.weight / self.view + 2.0;
        self.pricer.pool.trim(3000 + (150.0 * cameras) as usize);
        let (passes, room) =
            node.progress.filter(|progress| progress.0 == bucket).map_or((0, gap), |progress| (progress.1, progress.2));
        node.progress = Some((bucket, passes, room));
        let softness = (room.min(2.0 * gap) / self.part.weight.max(self.view)).clamp(0.003, 0.06) / 3.0;
        let (groups, caps) = (self.groups(node, bucket, softness), self.caps(node));
        let mut start = Vec::clone(&node.multipliers);
        start
            .iter_mut()
            .zip(&self.cells.layers)
            .for_each(|(tile, &layer)| *tile = tile.map(|own| own.min(caps[layer as usize])));
        let program = Program { cells: &self.cells, pool: &self.pricer.pool.columns, groups: &groups, caps: &caps };
        let is_blank = groups.iter().any(|group| group.members.is_empty());
        // As much work goes into the multipliers as pricing them will take. In a tree, more nodes are worth more.
        let most = if self.nodes.len() > 2 { 100 } else { 300 };
        let steps = if is_blank { 0 } else { (self.pass_work / 2 / program.work_of_step()).clamp(60, most) as usize };
        let (mut length, smoothing) =
            (self.step * softness as f32, if passes == 0 { (0.04 / softness).max(2.0) } else { 3.0 });
        let descent = program.descend(start, steps, smoothing, &mut length, &|| control.should_stop());
        self.step = (length / softness as f32).clamp(0.01, 10.0);
        self.pricer.work += descent.work;
        node.multipliers = Arc::new(descent.multipliers.clone());
        let (base, fractional) = self.totals(&descent);
        let (mut hope, mut bests) = (base, Vec::new());
        for (group, shares) in groups.iter().zip(&descent.shares) {
            let worths = group
                .members
                .iter()
                .map(|&(column, factor)| factor * worth(&self.pricer.pool.columns[column], &descent.multipliers));
            bests.push(worths.fold(-1.0, f32::max));
            hope += group.times * f64::from(bests[bests.len() - 1].max(0.0));
            let used = group.members.iter().zip(shares).filter(|(_, share)| **share * group.times as f32 > 1e-3);
            used.for_each(|(member, _)| self.pricer.pool.columns[member.0].used = self.pricer.pool.pass);
        }
        self.take_hints(&groups, &descent, cameras as usize);
        let (queries, mounts) = (self.queries(node, bucket, &bests, 2.0 * softness as f32), self.mounts_for(node));
        let (harvest, start) = ([self.pricer.pool.columns.len(), (40.0 + 25.0 * cameras) as usize], self.pricer.work);
        let (fractional, hope) = if is_blank { (f64::NEG_INFINITY, f64::NEG_INFINITY) } else { (fractional, hope) };
        let dual = Dual { multipliers: descent.multipliers.clone(), base, queries };
        Pass { bucket, groups, descent, fractional, dual, hope, mounts, done: 0, harvest, start }
    }

    /// Draws poses from the fractional layout of `descent`, for a part that takes about so many `cameras`.
    fn take_hints(&mut self, groups: &[Group], descent: &Descent, cameras: usize) {
        let polar = &self.levels[self.level];
        for (group, shares) in groups.iter().zip(&descent.shares) {
            for (&(column, factor), share) in group.members.iter().zip(shares) {
                let Choice { mount, product, setting, class } = self.pricer.pool.columns[column].choice;
                let Some(kind) = self.catalogue.kind(mount, product).filter(|kind| kind.optics.heads == 1) else {
                    continue;
                };
                let mut aims = [Aim::default(); MOST_HEADS];
                aims[0] = Aim { setting, heading: polar.classes(kind).headings[usize::from(class)].start };
                let count = (DRAWS * group.times as f32 * factor * share + self.rng.f32()) as usize;
                self.hints.extend(std::iter::repeat_n(Pose { mount, product, aims }, count));
            }
        }
        self.hints.drain(..self.hints.len().saturating_sub(5 * DRAWS as usize * cameras));
    }

    /// The part of the bound that no camera adds to, and about what the fractional layout sees.
    fn totals(&self, descent: &Descent) -> (f64, f64) {
        let (mut base, mut fractional) = (0.0, 0.0);
        for (tile, &layer) in self.cells.layers.iter().enumerate() {
            let is_duty = self.part.layers[layer as usize].duty.is_some();
            let figures: [&Tile; 3] = [&self.cells.wanted[tile], &descent.multipliers[tile], &descent.covered[tile]];
            for [wanted, multiplier, covered] in (0..16).map(|cell| figures.map(|figures| f64::from(figures[cell]))) {
                base += wanted * (f64::from(!is_duty) - multiplier);
                fractional +=
                    if is_duty { -2.0 * multiplier * (wanted - covered).max(0.0) } else { wanted.min(covered) };
            }
        }
        (base + 1e-6 * self.part.weight, fractional)
    }

    /// What to ask of each mount, given the `bests` of the groups.
    fn queries(&self, node: &Node, bucket: usize, bests: &[f32], softness: f32) -> Vec<Query> {
        let query = |poses: Poses, best: f32| Query {
            poses,
            floor: -1.0,
            wanted: best * (1.0 - softness),
            ceiling: f32::INFINITY,
            most: -0.5,
        };
        let mut queries = Vec::from_iter(node.slots.iter().zip(bests).map(|(slot, &best)| query(slot.poses, best)));
        if node.slots.iter().all(|slot| slot.poses.is_all()) {
            let (models, left) = self.affordable(node, bucket);
            let is_crowd = bests.last().is_some_and(|&best| best > 0.0)
                && node.slots.len() == self.part.own.len()
                && models.first().is_some_and(|&cheapest| left / self.price_of(cheapest) >= CROWD);
            let rates = node.slots.iter().map(|slot| slot.poses.product).chain(models.first().copied()).zip(bests);
            let rates = Vec::from_iter(
                rates.filter(|rate| self.price_of(rate.0) > 0).map(|(model, best)| best / self.price_of(model) as f32),
            );
            for model in (0..self.catalogue.models as u32).filter(|_| !self.part.mounts.is_empty()) {
                let (price, is_open) = (self.price_of(model) as f32, models.binary_search(&model).is_ok());
                let rate = if is_open { rates.last().copied() } else { rates.iter().copied().reduce(f32::min) };
                let own = query(Poses::all(model), rate.unwrap_or(0.0) * price);
                let is_slot = node.slots.iter().any(|slot| slot.poses.product == model);
                let (floor, ceiling) = match is_crowd && is_open {
                    true => (own.wanted, rate.unwrap_or(0.0) * price * (1.0 + HEADROOM)),
                    false => (if is_slot { f32::INFINITY } else { 0.8 * own.wanted }, f32::INFINITY),
                };
                queries.push(Query {
                    floor: floor.min(ceiling),
                    ceiling,
                    wanted: if is_open { own.wanted } else { f32::INFINITY },
                    ..own
                });
                // A model with a slot is asked for there, unless it is open too.
                if is_slot && is_open {
                    let slot = node.slots.iter().position(|slot| slot.poses.product == model).unwrap_or(0);
                    queries[slot].wanted = queries[slot].wanted.min(own.wanted);
                }
            }
        }
        queries
    }

    /// The mounts that `node` may use, in a new order.
    fn mounts_for(&mut self, node: &Node) -> Vec<u32> {
        let is_wanted = |&mount: &u32| {
            let at = self.catalogue.mounts[mount as usize].at;
            !node.open.is_empty()
                || node.slots.iter().any(|slot| slot.poses.spans(0, at.x) && slot.poses.spans(1, at.y))
        };
        let mut mounts = Vec::from_iter(self.part.all_mounts(self.catalogue).filter(is_wanted));
        self.rng.shuffle(&mut mounts);
        mounts.sort_on(|&mount| !self.pricer.knows(mount));
        mounts
    }

    /// What the slots of `node` add to the base, and the greatest worth of each product, by what `pass` has found.
    fn findings(&self, node: &Node, pass: &Pass) -> (f64, Vec<f64>) {
        let raised =
            |most: f32| f64::from(most.max(0.0)) * (1.0 + MARGINS[0]) + f64::from(self.pricer.magnitude()) * MARGINS[1];
        let (slots, models) = pass.dual.queries.split_at(node.slots.len());
        let mut worths = Vec::from_iter(models.iter().map(|query| raised(query.most)));
        worths.resize(self.catalogue.models + self.part.own.len(), 0.0);
        let mut fixed = pass.dual.base;
        for (slot, query) in node.slots.iter().zip(slots) {
            fixed += f64::from(slot.count) * raised(query.most);
            worths[self.place_of(slot.poses.product)] = raised(query.most);
        }
        (fixed, worths)
    }

    /// Prices mounts until `pass` ends, and then says whether it was finished. `None` if the work ran out first.
    pub(super) fn go_on(&mut self, node: &mut Node, pass: &mut Pass, end: u64, control: &Control) -> Option<bool> {
        let phase = (PHASE.max(pass.mounts.len() / 16) << self.abandoned).next_multiple_of(BATCH);
        let size = if pass.mounts.len() > 2 * PHASE { BATCH } else { 4 };
        while pass.done < pass.mounts.len() {
            if self.pricer.work > end || control.should_stop() {
                return None;
            }
            let scene = Scene {
                catalogue: self.catalogue,
                part: self.part,
                cells: &self.cells,
                polar: &self.levels[self.level],
            };
            let share =
                0.2_f64.powf((self.pricer.pool.columns.len() - pass.harvest[0]) as f64 / pass.harvest[1] as f64);
            let mounts = pass.mounts[pass.done..].iter().take(size).map(|&mount| (mount, self.rng.f64() < share));
            let (mounts, terms) = (Vec::from_iter(mounts), Terms { reaches: &self.reaches, memory: self.memory });
            self.pricer.price(scene, &mounts, &mut pass.dual, terms, control);
            pass.done += mounts.len();
            self.pass_work = self.pricer.work - pass.start;
            if pass.done.is_multiple_of(phase) && 4 * pass.done < 3 * pass.mounts.len() && self.is_in_vain(node, pass) {
                self.abandoned += 1;
                return Some(false);
            }
        }
        self.abandoned = 0;
        let (mut fixed, worths) = self.findings(node, pass);
        if node.slots.iter().all(|slot| slot.poses.is_all()) {
            self.cuts.push(Cut { base: pass.dual.base, worths: worths.clone(), sides: node.sides });
        }
        if pass.dual.queries[..node.slots.len()].iter().any(|query| query.most < -0.25) {
            fixed = f64::NEG_INFINITY;
        }
        node.lower(self.catalogue, &self.cost_buckets, self.room, fixed, |model| worths[model as usize]);
        Some(true)
    }

    /// Whether the bound of `pass` can no longer be much lower than the node's, though the pool promised that.
    fn is_in_vain(&self, node: &Node, pass: &Pass) -> bool {
        let ((fixed, worths), mut trial) = (self.findings(node, pass), node.clone());
        trial.lower(self.catalogue, &self.cost_buckets, self.room, fixed, |model| worths[model as usize]);
        let (known, found) = (node.seen[pass.bucket], trial.seen[pass.bucket]);
        known - found <= 0.25 * (known - pass.hope) && pass.hope < known
    }
}
