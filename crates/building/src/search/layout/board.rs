//! A layout on sample points: what it sees, what its demands lack, and what one more camera would add.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::samples::{Samples, scan};
use crate::search::catalogue::{Aim, Catalogue, Pose};
use crate::search::part::Duty;

/// How many cameras serve each of 64 points, with one word for each binary digit.
#[derive(Clone, Copy, Default)]
struct Counts([u64; 7]);

impl Counts {
    fn change(&mut self, mut points: u64, is_added: bool) {
        for digit in &mut self.0 {
            (*digit, points) = (*digit ^ points, points & if is_added { *digit } else { !*digit });
        }
    }

    /// The points with fewer than `count`.
    fn under(&self, count: u8) -> u64 {
        let step = |under: u64, (place, digit): (usize, &u64)| match count >> place & 1 {
            1 => under | !digit,
            _ => under & !digit,
        };
        self.0.iter().enumerate().fold(0, step)
    }
}

pub(super) struct Placed {
    pub pose: Pose,
    /// Blocks, and their points that it serves.
    pub marks: Vec<(u32, u64)>,
}

pub(super) struct Board<'a> {
    pub samples: Samples<'a>,
    pub cameras: Vec<Placed>,
    pub cost: u64,
    pub blind: f64,
    /// For each block, the points that one more camera would help. Those of a duty for a single camera are all open.
    pub open: Vec<u64>,
    counts: Vec<Counts>,
    /// For each layer of a duty, the views that it lacks, summed over its points unless one camera must serve them all.
    lacks: Vec<i64>,
    /// For each demand, its layers, and the weight that missing it all counts for.
    demands: Vec<(Range<usize>, f64)>,
    /// The cameras on each spot that has any.
    spots: FxHashMap<usize, usize>,
    discreet: RefCell<FxHashMap<(u32, u32, Aim), bool>>,
    work: Cell<u64>,
}

impl<'a> Board<'a> {
    /// An empty board. One camera sees about `view` of weight.
    pub fn new(samples: Samples<'a>, view: f64) -> Self {
        let layers = &samples.part.layers;
        let heaviest = layers.iter().map(|layer| layer.weight).fold(1.0, f64::max);
        let demand = |demand: usize| {
            let before = |demand| layers.partition_point(|layer| layer.duty.is_none_or(|duty| duty.demand < demand));
            let own = before(demand)..before(demand + 1);
            (own.clone(), 20.0 * (view + heaviest * layers[own].iter().map(|layer| layer.region.area()).sum::<f64>()))
        };
        let mut board = Self {
            cameras: Vec::new(),
            cost: 0,
            blind: samples.blocks.iter().map(|block| f64::from(block.weight) * f64::from(block.all.count_ones())).sum(),
            open: samples.blocks.iter().map(|block| block.all).collect(),
            counts: vec![Counts::default(); samples.blocks.len()],
            lacks: Vec::new(),
            demands: (0..samples.part.demands.len()).map(demand).collect(),
            spots: FxHashMap::default(),
            discreet: RefCell::default(),
            work: Cell::new(500 * samples.blocks.len() as u64),
            samples,
        };
        board.lacks = (0..layers.len()).map(|layer| board.whole_lack(layer)).collect();
        board
    }

    pub fn catalogue(&self) -> &'a Catalogue<'a> {
        self.samples.catalogue
    }

    /// All work so far, casting included.
    pub fn work(&self) -> u64 {
        self.work.get() + self.samples.cast_work.load(std::sync::atomic::Ordering::Relaxed)
    }

    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    fn duty(&self, layer: usize) -> Option<Duty> {
        self.samples.part.layers[layer].duty
    }

    fn points(&self, layer: usize) -> i64 {
        let blocks = self.samples.starts[layer]..self.samples.starts[layer + 1];
        let last = blocks.clone().last().map_or(64, |last| self.samples.blocks[last].all.count_ones());
        64 * (blocks.len() as i64 - 1) + i64::from(last)
    }

    fn whole_lack(&self, layer: usize) -> i64 {
        self.duty(layer).map_or(0, |duty| i64::from(duty.views) * if duty.single { 1 } else { self.points(layer) })
    }

    /// What `demand` counts for while it is unmet, once each of some layers has so many more points served.
    fn penalty_of(&self, demand: usize, helped: &[(usize, i64)]) -> f64 {
        let ((layers, weight), mut sides) = (&self.demands[demand], [None::<f64>; 2]);
        for (layer, duty) in layers.clone().filter_map(|layer| Some((layer, self.duty(layer)?))) {
            let points = helped.iter().find(|help| help.0 == layer).map_or(0, |help| help.1);
            let help = if duty.single { i64::from(points == self.points(layer)) } else { points };
            let share = (self.lacks[layer] - help).max(0) as f64 / self.whole_lack(layer) as f64;
            *sides[duty.side].get_or_insert(0.0) += share;
        }
        let short = sides.into_iter().flatten().fold(f64::INFINITY, f64::min);
        if short > 0.0 { weight * (0.1 + short) } else { 0.0 }
    }

    /// What the unmet demands count for.
    pub fn penalty(&self) -> f64 {
        (0..self.demands.len()).map(|demand| self.penalty_of(demand, &[])).sum()
    }

    /// The layers that lack views and whose demands are unmet.
    pub fn wanting(&self) -> Vec<usize> {
        let unmet = (0..self.demands.len()).filter(|&demand| self.penalty_of(demand, &[]) > 0.0);
        unmet.flat_map(|demand| self.demands[demand].0.clone()).filter(|&layer| self.lacks[layer] > 0).collect()
    }

    /// Calls `visit` with each block in which `pose` serves some of the `wanted` points, and with those points.
    fn serve(&self, pose: &Pose, wanted: impl Fn(usize) -> u64, mut visit: impl FnMut(usize, u64)) {
        let (Samples { catalogue, part, blocks, .. }, cast) = (&self.samples, self.samples.cast(pose.mount));
        let kind = catalogue.kind_of(pose);
        let beams = pose.aims[..kind.optics.heads].iter().flat_map(|aim| kind.beams(aim.setting));
        let far = beams.map(|beam| beam.far).fold(0.0, f32::max);
        let near = &cast.ground[..cast.ground.partition_point(|seen| seen.distance <= far)];
        self.spend(80 + scan(blocks, (cast.eye, near), (kind, pose), &wanted, &mut visit));
        if !cast.duties.is_empty() {
            let admits =
                |block: usize| part.admits(catalogue, &part.layers[blocks[block].layer as usize], pose.product);
            let wanted = |block: usize| Some(wanted(block)).filter(|&points| points != 0 && admits(block)).unwrap_or(0);
            self.spend(scan(blocks, (cast.eye, &cast.duties), (kind, pose), wanted, visit));
        }
    }

    /// The weight that `pose` would add, with the penalties that it would lift.
    pub fn worth(&self, pose: &Pose) -> f64 {
        let (mut gain, mut helped) = (0.0, Vec::<(usize, i64)>::new());
        self.serve(
            pose,
            |block| self.open[block],
            |block, points| {
                let (block, count) = (&self.samples.blocks[block], points.count_ones());
                match helped.last_mut() {
                    _ if block.weight > 0.0 => gain += f64::from(block.weight) * f64::from(count),
                    Some((layer, sum)) if *layer == block.layer as usize => *sum += i64::from(count),
                    _ => helped.push((block.layer as usize, count.into())),
                }
            },
        );
        let demand = |help: &(usize, i64)| self.duty(help.0).map(|duty| duty.demand);
        for helped in helped.chunk_by(|one, other| demand(one) == demand(other)) {
            let lifted = |demand| self.penalty_of(demand, &[]) - self.penalty_of(demand, helped);
            gain += demand(&helped[0]).map_or(0.0, lifted);
            self.spend(60);
        }
        gain
    }

    /// Whether `mount` can carry one more camera.
    pub fn has_room(&self, mount: u32) -> bool {
        let mount = &self.catalogue().mounts[mount as usize];
        self.spots.get(&mount.spot).is_none_or(|&used| used < mount.cameras)
    }

    /// Whether `pose` looks into no zone that must be hidden.
    pub fn is_discreet(&self, pose: &Pose) -> bool {
        let (catalogue, kind) = (self.catalogue(), self.catalogue().kind_of(pose));
        let is_discreet = |&aim: &Aim| {
            *self.discreet.borrow_mut().entry((pose.mount, pose.product, aim)).or_insert_with(|| {
                self.spend(2000);
                catalogue.is_discreet(pose.mount, kind, aim)
            })
        };
        catalogue.exposure(pose.mount).is_empty() || pose.aims[..kind.optics.heads].iter().all(is_discreet)
    }

    pub fn place(&self, pose: Pose) -> Placed {
        let mut marks = Vec::new();
        self.serve(&pose, |_| u64::MAX, |block, points| marks.push((block as u32, points)));
        Placed { pose, marks }
    }

    /// Adds a camera at the end.
    pub fn put(&mut self, placed: Placed) {
        self.count(&placed, true);
        self.cameras.push(placed);
    }

    pub fn add(&mut self, pose: Pose) {
        self.put(self.place(pose));
    }

    /// Takes the camera at `place` away. The last one takes its place.
    pub fn lift(&mut self, place: usize) -> Placed {
        let placed = self.cameras.swap_remove(place);
        self.count(&placed, false);
        placed
    }

    /// Lets `choose` find another pose for the camera at `place` while it is off the board.
    pub fn change(&mut self, place: usize, choose: impl FnOnce(&Self, Pose) -> Pose) {
        let old = self.lift(place);
        let pose = choose(self, old.pose);
        self.put(if pose == old.pose { old } else { self.place(pose) });
        let last = self.cameras.len() - 1;
        self.cameras.swap(place, last);
    }

    fn count(&mut self, placed: &Placed, is_added: bool) {
        let (catalogue, sign) = (self.catalogue(), if is_added { 1 } else { -1 });
        self.cost = self.cost.wrapping_add_signed(sign * catalogue.cost(&placed.pose) as i64);
        let used = self.spots.entry(catalogue.mounts[placed.pose.mount as usize].spot).or_default();
        *used = used.wrapping_add_signed(sign as isize);
        let (mut layer, mut served) = (usize::MAX, 0);
        for &(number, points) in &placed.marks {
            let (block, number) = (&self.samples.blocks[number as usize], number as usize);
            let duty = if block.weight > 0.0 { None } else { self.duty(block.layer as usize) };
            if duty.is_some_and(|duty| duty.single) {
                served = i64::from(points.count_ones()) + if layer == block.layer as usize { served } else { 0 };
                layer = block.layer as usize;
                self.lacks[layer] -= sign * i64::from(served == self.points(layer));
                continue;
            }
            self.counts[number].change(points, is_added);
            let open = block.all & self.counts[number].under(duty.map_or(1, |duty| duty.views));
            let helped = sign * i64::from((points & if is_added { self.open[number] } else { open }).count_ones());
            self.open[number] = open;
            self.blind -= f64::from(block.weight) * helped as f64;
            self.lacks[block.layer as usize] -= helped;
        }
        self.spend(40 + 12 * placed.marks.len());
    }

    /// The poses, in order.
    pub fn layout(&self) -> Vec<Pose> {
        let mut poses = Vec::from_iter(self.cameras.iter().map(|placed| placed.pose));
        poses.sort_unstable();
        self.spend(40 * poses.len());
        poses
    }

    /// Changes the cameras that differ from `layout`, which is in order.
    pub fn load(&mut self, layout: &[Pose]) {
        let mut is_there = vec![false; layout.len()];
        for place in (0..self.cameras.len()).rev() {
            match layout.binary_search(&self.cameras[place].pose) {
                Ok(known) if !is_there[known] => is_there[known] = true,
                _ => _ = self.lift(place),
            }
        }
        layout.iter().zip(is_there).filter(|(_, is_there)| !is_there).for_each(|(&pose, _)| self.add(pose));
        self.spend(40 * layout.len());
    }
}
