//! Ruin and recreate: some neighbouring cameras go, others are added greedily, and all of them are annealed.

use super::annealing::{Annealer, Terms, bearing};
use super::board::Board;
use super::samples::distance;
use super::serving::Target;
use crate::search::catalogue::{Aim, MOST_HEADS, Pose};

/// A disc in which cameras are added, and their model if that is given.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scope {
    pub centre: [f32; 2],
    pub radius: f32,
    pub model: Option<u32>,
}

impl Scope {
    pub const ALL: Self = Self { centre: [0.0; 2], radius: f32::INFINITY, model: None };
}

impl Annealer {
    fn bit_of(&mut self, mut points: u64) -> u32 {
        (0..self.rng.u32(..points.count_ones())).for_each(|_| points &= points - 1);
        points.trailing_zeros()
    }

    /// A random blind point of `scope`, by weight, as its block and its bit.
    pub fn blind_point(&mut self, board: &Board, scope: Scope) -> Option<(usize, u32)> {
        let blocks = &board.samples.blocks;
        let weight = |block: usize| match board.open[block] {
            0 => 0.0,
            _ if distance(blocks[block].centre, scope.centre) > scope.radius + blocks[block].radius => 0.0,
            open => blocks[block].weight * open.count_ones() as f32,
        };
        board.spend(5 * blocks.len());
        let mut left = (0..blocks.len()).map(weight).sum::<f32>() * self.rng.f32();
        let block = (0..blocks.len()).filter(|&block| weight(block) > 0.0).find(|&block| {
            left -= weight(block);
            left <= 0.0
        })?;
        Some((block, self.bit_of(board.open[block])))
    }

    /// A model within the budget: often one that the layout has already or a promising one, and else more likely a cheap one.
    fn model(&mut self, board: &Board, budget: u64) -> Option<u32> {
        let (catalogue, left) = (board.catalogue(), budget.checked_sub(board.cost)?);
        let affordable = catalogue.products[..catalogue.models].partition_point(|product| product.cost <= left) as u32;
        let used = self.rng.choice(&board.cameras).map(|placed| placed.pose.product);
        let used = used.filter(|&product| product < affordable && self.rng.u8(..3) == 0);
        let used = used.or_else(|| self.favourite(affordable as usize).filter(|_| self.rng.bool()));
        used.or_else(|| (affordable > 0).then(|| (self.rng.f32().powf(1.5) * affordable as f32) as u32))
    }

    /// A new camera that looks at a blind point of `scope`.
    fn towards_ground(&mut self, board: &Board, scope: Scope, budget: u64) -> Option<Pose> {
        let (product, (block, bit)) =
            (scope.model.or_else(|| self.model(board, budget))?, self.blind_point(board, scope)?);
        let (point, grade) = (board.samples.blocks[block].point(bit), board.samples.blocks[block].grade as usize);
        let reach = board.catalogue().kinds(product).map(|kind| kind.reach[grade] as f32).fold(0.0, f32::max);
        (0..12).find_map(|_| {
            let radius = reach.min(3.0 * self.radius) * (0.1 + 0.9 * self.rng.f32());
            let mount = self.nearby.pick(point, radius, &mut self.rng);
            let mount = mount.or_else(|| self.rng.choice(&board.samples.part.mounts).copied())?;
            let (kind, eye) = (board.catalogue().kind(mount, product)?, board.samples.eye(mount));
            let sees = || {
                board
                    .samples
                    .cast(mount)
                    .ground
                    .iter()
                    .any(|seen| seen.block as usize == block && seen.points >> bit & 1 == 1)
            };
            if distance(eye, point) > reach || !board.has_room(mount) || !sees() {
                return None;
            }
            let (step, count) = ([point[0] - eye[0], point[1] - eye[1]], kind.settings.len());
            let way = kind.headings[usize::from(kind.heading_near(bearing(eye, point)))].way;
            let first = if self.rng.bool() { 0 } else { self.rng.usize(..count) };
            let mut settings = (0..count).map(|turn| ((first + turn) % count) as u16);
            let setting = settings.find(|&setting| kind.beams(setting)[grade].holds(step, way))?;
            let (fov, mut aims) = (kind.settings[usize::from(setting)].fov, [Aim::default(); MOST_HEADS]);
            let heading = bearing(eye, point) + fov * 0.9 * (self.rng.f64() - 0.5);
            for (head, aim) in aims.iter_mut().enumerate().take(kind.optics.heads) {
                let sides = head.div_ceil(2) as f64 * if head % 2 == 0 { 1.0 } else { -1.0 };
                *aim = Aim { setting, heading: kind.heading_near(heading + sides * fov) };
            }
            Some(Pose { mount, product, aims }).filter(|pose| board.is_discreet(pose))
        })
    }

    /// The best for its cost of some hints within the `budget`.
    fn hinted(&mut self, board: &Board, scope: Scope, budget: u64) -> Option<Pose> {
        const LOOKS: usize = 24;
        let is_free = |pose: &&Pose| {
            distance(board.samples.eye(pose.mount), scope.centre) <= 2.0 * scope.radius
                && scope.model.is_none_or(|model| model == pose.product)
                && board.cost + board.catalogue().cost(pose) <= budget
                && board.has_room(pose.mount)
        };
        let some = std::iter::repeat_with(|| self.rng.choice(&self.hints)).take(8 * LOOKS).flatten().filter(is_free);
        let rated = some.take(LOOKS).map(|pose| (board.worth(pose) / board.catalogue().cost(pose) as f64, *pose));
        board.spend(80 * LOOKS);
        rated.max_by(|one, other| one.0.total_cmp(&other.0)).map(|best| best.1).filter(|pose| board.is_discreet(pose))
    }

    /// What one camera is to serve of `layer`: all of it, or one point that lacks a view.
    fn target(&mut self, board: &Board, layer: usize) -> Option<Target> {
        let mut whole = board.whole(layer);
        // A camera with several heads may start from one point and then spread them.
        if board.samples.part.layers[layer].duty?.single && self.rng.u8(..8) > 0 {
            return Some(whole);
        }
        whole.retain(|&(block, _)| board.open[block] != 0);
        let block = self.rng.choice(whole)?.0;
        Some(vec![(block, 1 << self.bit_of(board.open[block]))])
    }

    /// A pose of `product` that helps the duty `layer`, from at most `tries` of the mounts that are near enough.
    fn towards_duty(&mut self, board: &Board, layer: usize, product: u32, tries: usize) -> Option<Pose> {
        let (target, catalogue) = (self.target(board, layer)?, board.catalogue());
        let block = &board.samples.blocks[target[0].0];
        let is_near = |&mount: &u32| {
            let distance = f64::from(distance(board.samples.eye(mount), block.centre) - block.radius);
            catalogue.kind(mount, product).is_some_and(|kind| distance <= kind.reach[block.grade as usize])
        };
        let mut mounts = Vec::from_iter(board.samples.part.all_mounts(catalogue).filter(is_near));
        board.spend(10 * board.samples.part.mounts.len());
        self.rng.shuffle(&mut mounts);
        let first = if self.rng.bool() { 0 } else { self.rng.usize(..1000) };
        let mut free = mounts.into_iter().filter(|&mount| board.has_room(mount)).take(tries);
        free.find_map(|mount| board.serving(&target, mount, product, first))
    }

    /// Adds the best for its cost of some random cameras, unless none adds the rate of `terms`. Duties come first.
    pub fn add_camera(&mut self, board: &mut Board, scope: Scope, terms: Terms, tries: usize) -> bool {
        let models = &board.catalogue().products[..board.catalogue().models];
        if models.first().is_none_or(|cheapest| board.cost + cheapest.cost > terms.budget) {
            return false;
        }
        let (duty, mut best) = (self.rng.choice(board.wanting()), None::<(f64, Pose)>);
        // The walks keep their models, since they compare differences and not ratios.
        let walk = Terms { budget: 0, rate: 0.0, temperature: 0.0 };
        for turn in 0..8 * tries {
            let found = match duty.filter(|_| turn < 6 * tries) {
                _ if best.is_some() && turn >= tries => break,
                Some(layer) => (scope.model.or_else(|| self.model(board, terms.budget)))
                    .and_then(|model| self.towards_duty(board, layer, model, 40 << turn.min(8))),
                None if !self.hints.is_empty() && self.rng.bool() => self.hinted(board, scope, terms.budget),
                None => self.towards_ground(board, scope, terms.budget),
            };
            let Some((pose, worth)) = found.map(|pose| self.walk(board, pose, 40, walk)) else { continue };
            let ratio = worth / board.catalogue().cost(&pose) as f64;
            best = best.filter(|best| best.0 >= ratio).or((worth > 0.0).then_some((ratio, pose)));
        }
        best.filter(|best| best.0 > terms.rate).map(|(_, pose)| board.add(pose)).is_some()
    }

    /// Sets a camera of the plan to help some unmet demand, if it can.
    pub fn send_own(&mut self, board: &mut Board) {
        let Some(layer) = self.rng.choice(board.wanting()) else { return };
        let mut places = Vec::from_iter(0..board.cameras.len());
        places.retain(|&place| board.catalogue().own(board.cameras[place].pose.product).is_some());
        self.rng.shuffle(&mut places);
        let mut is_sent = false;
        for place in places {
            board.change(place, |board, pose| {
                let sent = self.towards_duty(board, layer, pose.product, 200);
                is_sent = sent.is_some();
                sent.unwrap_or(pose)
            });
            if is_sent {
                return;
            }
        }
    }

    /// The places of the `count` cameras that are nearest to `centre`, nearest first.
    pub fn nearest(board: &Board, centre: [f32; 2], count: usize) -> Vec<usize> {
        let away =
            |place: usize| (distance(board.samples.eye(board.cameras[place].pose.mount), centre).to_bits(), place);
        let mut places = Vec::from_iter((0..board.cameras.len()).map(away));
        board.spend(30 * places.len());
        places.sort_unstable();
        places.into_iter().take(count).map(|(_, place)| place).collect()
    }

    /// Takes away one of the `among` added cameras that are nearest to `centre`, and gives its model.
    pub fn remove_camera(&mut self, board: &mut Board, centre: [f32; 2], among: usize) -> Option<u32> {
        let near = Self::nearest(board, centre, usize::MAX).into_iter();
        let added = near.filter(|&place| board.catalogue().own(board.cameras[place].pose.product).is_none());
        self.rng.choice(Vec::from_iter(added.take(among))).map(|place| board.lift(place).pose.product)
    }
}

impl Board<'_> {
    /// Takes away those added cameras at `places` that add nothing.
    pub fn drop_idle(&mut self, places: &[usize]) {
        let mut places = places.to_vec();
        places.sort_unstable();
        for place in places.into_iter().rev() {
            let placed = self.lift(place);
            if self.catalogue().own(placed.pose.product).is_some() || self.worth(&placed.pose) > 0.0 {
                self.put(placed);
            }
        }
    }
}
