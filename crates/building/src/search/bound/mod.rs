//! A lower bound on the true blind weight of one part, for every cost.
//!
//! The ground is cut into cells, and a pose covers the share of each cell that it serves. With a multiplier from 0 to 1
//! in each cell, no layout sees more than the weight that the multipliers leave out, plus for each camera the greatest
//! worth of any pose: the mass that it serves times the multipliers. That is the Lagrangian bound, and it holds for the
//! true area because every share is rounded up. Cells that must be seen have multipliers of any size.
//!
//! Where the bound is too low, a best-first tree splits the layouts into sets that each get multipliers of their own.

mod audit;
mod branching;
mod cast;
mod cells;
mod descent;
mod detail;
mod export;
mod node;
mod oracle;
mod pass;
mod polar;
mod pool;
mod pricing;
mod sums;
mod sweep;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use fastrand::Rng;

use self::cells::Cells;
pub use self::export::export;
use self::node::{Cut, Node, Slot, cost_buckets};
use self::pass::Pass;
pub(super) use self::polar::Polar;
use self::pool::Poses;
use self::pricing::Pricer;
use super::catalogue::{Catalogue, Pose};
use super::frontier::Curve;
use super::part::Part;
use crate::Control;

/// About the cells in what one camera sees.
const CELLS_IN_VIEW: f64 = 400.0;
/// A tree with more nodes is not split further.
const MOST_NODES: usize = 40_000;
/// A building with more mounts begins at the coarsest level of detail.
const MANY_MOUNTS: usize = 150;
/// How far the first passes over such a part are drawn to the cost of the best layout.
const PULLS: [f64; 3] = [1.0, 0.8, 0.5];
/// A bound within this share of the part's weight of a known layout is as good as it gets.
const CLOSE: f64 = 4e-4;

/// What a part's bound is to show: that with the `rest` of the building, `budget` leaves more blind than `enough`.
pub(super) struct Purpose<'a> {
    pub budget: u64,
    pub enough: f64,
    pub rest: &'a Curve,
    /// The part's own layouts.
    pub known: &'a Curve,
    /// What the part costs in the best layout, if there is one.
    pub usual: Option<u64>,
    /// Whether other points of a curve share the work.
    pub is_one_of_many: bool,
}

pub(super) struct Tree<'a> {
    catalogue: &'a Catalogue<'a>,
    part: &'a Part,
    levels: &'a [Polar],
    level: usize,
    cells: Cells,
    /// The size of its cells, until they have been halved.
    cell_size: Option<f64>,
    reaches: Vec<f64>,
    /// For each layer, the bit of its side if its demand has two, and else 0. A demand beyond the 32nd has all bits.
    sides: Vec<u64>,
    cost_buckets: Vec<[u64; 2]>,
    /// The cameras that the mounts carry.
    room: u64,
    /// About the weight that one camera sees.
    view: f64,
    /// The leaves. Together they hold every layout.
    nodes: Vec<Node>,
    cuts: Vec<Cut>,
    pricer: Pricer,
    /// The poses of the latest fractional layouts, which good layouts are likely to lie near.
    hints: VecDeque<Pose>,
    /// The pass that is under way, with the place of its node and how far that lies from a known layout.
    pending: Option<(usize, f64, Pass)>,
    /// The length of the last step of a descent for each unit of softness, and the work of the last pass.
    step: f32,
    pass_work: u64,
    /// The work that it has been given so far. What it takes beyond that, it owes.
    allowed: u64,
    /// The passes in a row that were given up.
    abandoned: u32,
    memory: u64,
    rng: Rng,
}

impl<'a> Tree<'a> {
    /// One camera sees about the area and the weight of `view`, and no layout of interest costs much over `cost`.
    pub fn new(
        catalogue: &'a Catalogue<'a>,
        part: &'a Part,
        levels: &'a [Polar],
        view: [f64; 2],
        cost: u64,
        memory: u64,
    ) -> Self {
        let cell_size = (view[0] / CELLS_IN_VIEW).sqrt();
        let (cells, reaches) = (Cells::new(part, cell_size, view[1]), part.reaches(catalogue));
        let has_two = |demand: usize| {
            part.layers.iter().filter_map(|layer| layer.duty).any(|duty| (duty.demand, duty.side) == (demand, 1))
        };
        let side = |duty: super::part::Duty| {
            let bit = 2 * (0..duty.demand).filter(|&demand| has_two(demand)).count() + duty.side;
            if has_two(duty.demand) { 1_u64.checked_shl(bit as u32).unwrap_or(u64::MAX) } else { 0 }
        };
        let sides = part.layers.iter().map(|layer| layer.duty.map_or(0, side)).collect();
        let models = Vec::from_iter(part.products(catalogue).filter(|&product| catalogue.own(product).is_none()));
        let prices = Vec::from_iter(models.iter().map(|&model| catalogue.products[model as usize].cost));
        let room = part.mounts.iter().map(|&mount| catalogue.mounts[mount as usize].cameras as u64).sum::<u64>();
        let dearest = prices.last().copied().unwrap_or(0);
        let cost_buckets = cost_buckets(&prices, cost + cost / 4 + dearest, room * dearest);
        let slots = Vec::from_iter(part.own.iter().map(|&own| Slot { poses: Poses::all(own), count: 1 }));
        let (multipliers, settled) = (Arc::new(vec![[1.0; 16]; cells.mass.len()]), Vec::new());
        let seen = vec![if slots.is_empty() && !part.demands.is_empty() { f64::NEG_INFINITY } else { part.weight }];
        let closed = Node {
            slots,
            cost: 0,
            open: Vec::new(),
            sides: 0,
            first_bucket: 0,
            seen,
            settled,
            cuts: 0,
            multipliers,
            progress: None,
        };
        let open = (!cost_buckets.is_empty()).then(|| Node {
            open: models,
            seen: vec![part.weight; cost_buckets.len()],
            ..closed.clone()
        });
        let mut tree = Self {
            catalogue,
            part,
            levels,
            level: usize::from(catalogue.mounts.len() <= MANY_MOUNTS),
            cells,
            cell_size: Some(cell_size),
            reaches,
            sides,
            cost_buckets,
            room,
            view: view[1],
            nodes: [closed].into_iter().chain(open).collect(),
            cuts: vec![Self::first_cut(catalogue, part)],
            pricer: Pricer::default(),
            hints: VecDeque::new(),
            pending: None,
            step: 1.0,
            pass_work: 0,
            allowed: 0,
            abandoned: 0,
            memory,
            rng: Rng::with_seed(0),
        };
        (0..tree.nodes.len()).for_each(|place| _ = tree.lay_cuts(place));
        tree
    }

    /// No camera sees more than the discs that it reaches, or than its wedges if they are flat.
    fn first_cut(catalogue: &Catalogue, part: &Part) -> Cut {
        let worth = |kind: &super::catalogue::Kind| {
            let (optics, layers) = (&kind.optics, part.layers.iter());
            let degrees = if optics.vertical_fov_at(optics.fov[1]).is_some() {
                360.0
            } else {
                optics.fov[1] * optics.heads as f64
            };
            let disc = |grade: usize| degrees.min(360.0).to_radians() / 2.0 * kind.reach[grade].powi(2);
            layers.map(|layer| layer.weight * layer.region.area().min(disc(layer.grade))).sum::<f64>() * (1.0 + 1e-6)
        };
        let products = (0..catalogue.models as u32).chain(part.own.iter().copied());
        let worths = products.map(|product| catalogue.kinds(product).map(worth).fold(0.0, f64::max)).collect();
        Cut { base: 0.0, worths, sides: 0 }
    }

    /// The place of `product` in a cut.
    fn place_of(&self, product: u32) -> usize {
        self.part.own.binary_search(&product).map_or(product as usize, |own| self.catalogue.models + own)
    }

    pub fn hints(&self) -> Vec<Pose> {
        self.hints.iter().copied().collect()
    }

    pub fn work(&self) -> u64 {
        self.pricer.work
    }

    /// The least blind weight of `node` at `bucket`, which is infinite if it has no layout there.
    fn blind(&self, node: &Node, bucket: usize) -> f64 {
        let seen = node.seen[bucket];
        if seen < -1e-4 * self.view { f64::INFINITY } else { (self.part.weight - seen.max(0.0)).max(0.0) }
    }

    /// No layout is cheaper than an entry and also leaves less blind than the one before it.
    pub fn curve(&self) -> Curve {
        let (mut curve, mut open) = (Curve::default(), vec![f64::INFINITY; self.cost_buckets.len()]);
        for node in &self.nodes {
            match node.open[..] {
                [] => _ = curve.offer(node.cost, self.blind(node, 0), || [0; 2]),
                _ => open[node.first_bucket..]
                    .iter_mut()
                    .enumerate()
                    .for_each(|(bucket, least)| *least = least.min(self.blind(node, bucket))),
            }
        }
        self.cost_buckets.iter().zip(open).for_each(|(bucket, blind)| _ = curve.offer(bucket[0], blind, || [0; 2]));
        curve
    }

    /// Lowers the node at `place` by the cuts that it has not met, and says whether there were any.
    fn lay_cuts(&mut self, place: usize) -> bool {
        let (first, sides) = (std::mem::replace(&mut self.nodes[place].cuts, self.cuts.len()), self.nodes[place].sides);
        // An open node is dear to lower, and the latest cuts are the nearest to it.
        let first =
            if self.nodes[place].open.is_empty() { first } else { first.max(self.cuts.len().saturating_sub(200)) };
        for cut in self.cuts[first..].iter().filter(|cut| cut.sides & !sides == 0) {
            let slots = self.nodes[place]
                .slots
                .iter()
                .map(|slot| f64::from(slot.count) * cut.worths[self.place_of(slot.poses.product)]);
            let (fixed, node) = (cut.base + slots.sum::<f64>(), &mut self.nodes[place]);
            node.lower(self.catalogue, &self.cost_buckets, self.room, fixed, |model| cut.worths[model as usize]);
            self.pricer.work += 10 + 4 * (node.seen.len() + node.open.len()) as u64;
        }
        first < self.cuts.len()
    }

    /// Where the node at `place` stands most in the way of `purpose`, if it can still be lowered anywhere that it does:
    /// the blind weight of the building, the bucket, and how far a known layout is from it.
    fn worst(&self, place: usize, purpose: &Purpose) -> Option<(f64, usize, f64)> {
        let node = &self.nodes[place];
        let buckets = (0..node.seen.len()).map(|bucket| (bucket, node.costs(&self.cost_buckets, bucket)));
        let weigh = |(bucket, [low, high]): (usize, [u64; 2])| {
            let own = self.blind(node, bucket);
            let all = Some(own + purpose.rest.blind_within(purpose.budget - low))
                .filter(|&all| all <= purpose.enough && all.is_finite())?;
            let gap = purpose.known.blind_within(high).min(self.part.weight + self.view) - own;
            (gap > CLOSE * self.part.weight && !node.settled.contains(&bucket)).then_some((all, bucket, gap))
        };
        buckets
            .take_while(|(_, costs)| costs[0] <= purpose.budget)
            .filter_map(weigh)
            .min_by(|one, other| one.0.total_cmp(&other.0))
    }

    /// How far a known layout is from the node that stands most in the way of `purpose`, or 0 if none can be lowered.
    pub fn gap(&self, purpose: &Purpose) -> f64 {
        let worst = (0..self.nodes.len())
            .filter_map(|place| self.worst(place, purpose))
            .min_by(|one, other| one.0.total_cmp(&other.0));
        worst.map_or(0.0, |worst| worst.2)
    }

    /// Works towards `purpose` for about `work`.
    pub fn tighten(&mut self, purpose: &Purpose, work: u64, control: &Control) {
        self.allowed = self.allowed.min(self.work()) + work;
        let end = self.allowed;
        if end <= self.work() {
            return;
        }
        let entry =
            |tree: &Self, place: usize| tree.worst(place, purpose).map(|worst| (Reverse(worst.0.to_bits()), place));
        let busy = self.pending.as_ref().map(|pending| pending.0);
        let mut queue = BinaryHeap::from_iter(
            (0..self.nodes.len()).filter(|&place| Some(place) != busy).filter_map(|place| entry(self, place)),
        );
        while self.work() < end && !control.should_stop() {
            let count = self.nodes.len();
            let Some(place) = self.pending.as_ref().map(|pending| pending.0).or_else(|| Some(queue.pop()?.1)) else {
                break;
            };
            if self.pending.is_some() || !self.lay_cuts(place) {
                self.visit(place, purpose, end, control);
            }
            self.pricer.work += 30 * self.nodes[place].seen.len() as u64;
            let changed = (count..self.nodes.len()).chain(self.pending.is_none().then_some(place));
            queue.extend(changed.filter_map(|place| entry(self, place)));
        }
    }

    /// How far the next pass on `node` is drawn to the cost of the best layout, from 0 to 1.
    ///
    /// While there are few cuts, the bucket that stands most in the way is far from any that will matter. Where passes are
    /// dear, the first ones are therefore made nearer to that cost (the in-out method of Ben-Ameur and Neto, 2007).
    fn pull(&self, node: &Node) -> f64 {
        let is_dear = self.part.mounts.len() > MANY_MOUNTS && !node.open.is_empty();
        PULLS.get(self.cuts.len() - 1).copied().filter(|_| is_dear && self.abandoned < 8).unwrap_or(0.0)
    }

    /// The bucket of `node` at which to make a pass in place of `bucket`.
    fn steadied(&self, node: &Node, bucket: usize, purpose: &Purpose) -> usize {
        let (pull, cost) = (self.pull(node), node.costs(&self.cost_buckets, bucket)[0] as f64);
        let Some(usual) = purpose.usual.filter(|_| pull > 0.0) else { return bucket };
        let cost = cost + pull * (0.9 * usual as f64 - cost);
        self.cost_buckets[node.first_bucket..]
            .partition_point(|bucket| (bucket[1] as f64) < cost)
            .min(node.seen.len() - 1)
    }

    /// Makes or goes on with a pass on the node at `place`, and splits it if more passes would gain little.
    fn visit(&mut self, place: usize, purpose: &Purpose, end: u64, control: &Control) {
        let mut node = self.nodes[place].clone();
        let (gap, mut pass) = match (self.pending.take(), self.worst(place, purpose)) {
            (Some((_, gap, pass)), _) => (gap, pass),
            (None, Some((all, bucket, gap))) => {
                // The bound need not fall further than the purpose asks.
                let gap = gap.min(2.0 * (purpose.enough - all) + 0.004 * self.part.weight);
                let bucket = self.steadied(&node, bucket, purpose);
                (gap, self.begin(&mut node, bucket, gap, control))
            }
            (None, None) => return,
        };
        let before = node.seen[pass.bucket];
        let Some(is_finished) = self.go_on(&mut node, &mut pass, end, control) else {
            (self.nodes[place], self.pending) = (node, Some((place, gap, pass)));
            return;
        };
        if self.pull(&node) > 0.0 {
            node.progress = Some((pass.bucket, 1, (node.seen[pass.bucket] - pass.fractional).min(self.part.weight)));
            self.nodes[place] = node;
            return;
        }
        let (gap, room) = (gap - (before - node.seen[pass.bucket]), node.seen[pass.bucket] - pass.fractional);
        let passes = node.progress.map_or(0, |progress| progress.1) + if is_finished { 3 } else { 1 };
        node.progress = Some((pass.bucket, passes, room.min(self.part.weight + self.view)));
        let is_stuck = gap > CLOSE * self.part.weight && room.is_finite() && (room < 0.5 * gap || passes >= 12);
        // On halved cells nothing but more passes is left to try.
        let patience = if self.cell_size.is_some() { 1.0 } else { 4.0 };
        let is_spent = patience * room < (0.3 * gap).max(0.002 * self.part.weight) || passes >= 60;
        let short =
            purpose.known.blind_within(node.costs(&self.cost_buckets, pass.bucket)[1]) - self.blind(&node, pass.bucket);
        let split = |tree: &mut Self| (is_stuck && tree.nodes.len() < MOST_NODES).then(|| tree.branch(&node, &pass))?;
        let mut children = if self.splits_first(&node, pass.bucket, short, purpose) { split(self) } else { None };
        if children.is_none() && (is_stuck || is_spent) && self.refine(control) {
            node.progress = None;
        } else if let Some(mut children) = children.take().or_else(|| split(self)) {
            node = children.pop().unwrap_or(Node { seen: vec![f64::NEG_INFINITY], open: Vec::new(), ..node });
            self.nodes.extend(children);
        } else if is_spent {
            node.progress = None;
            if !self.halve_cells(&mut node, control) {
                node.settled.push(pass.bucket);
            }
        }
        self.nodes[place] = node;
    }
}
