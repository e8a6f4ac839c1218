//! Simulated annealing of the poses of some cameras.
//!
//! A camera is lifted off the board and takes a short random walk, so that each step only looks at the points that no
//! other camera serves.

use fastrand::Rng;

use super::board::Board;
use super::nearby::Nearby;
use super::samples::distance;
use crate::search::catalogue::{Aim, Kind, Pose};

/// The steps of a camera's walk while it is lifted, for each head.
const STEPS: usize = 12;

/// What a walk may spend, and how freely it goes downhill.
#[derive(Debug, Clone, Copy)]
pub(super) struct Terms {
    /// The most that the whole layout may cost.
    pub budget: u64,
    /// The weight that one unit of cost is worth.
    pub rate: f64,
    pub temperature: f64,
}

pub(super) struct Annealer {
    pub rng: Rng,
    pub nearby: Nearby,
    /// The models, from the most promising down.
    pub favourites: Vec<u32>,
    /// Poses of models that the bound finds good.
    pub hints: Vec<Pose>,
    /// About how far a camera sees.
    pub radius: f32,
}

pub(super) fn bearing(from: [f32; 2], to: [f32; 2]) -> f64 {
    f64::from((to[0] - from[0]).atan2(to[1] - from[1]).to_degrees())
}

impl Annealer {
    /// A number from `low` to `high` whose logarithm is spread evenly.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.rng.f64())
    }

    /// One of the first `affordable` models, and more likely a promising one.
    pub fn favourite(&mut self, affordable: usize) -> Option<u32> {
        let first = self.between(3.0, self.favourites.len() as f64 + 3.0) as usize - 3;
        self.favourites.iter().skip(first).copied().find(|&model| (model as usize) < affordable)
    }

    fn either_way(&mut self, most: f64) -> isize {
        self.between(1.0, most.max(1.0) + 1.0) as isize * if self.rng.bool() { 1 } else { -1 }
    }

    /// The pose of `product` on `mount` that is most like `pose`, with each heading passed through `turned`.
    fn carried(board: &Board, pose: &Pose, mount: u32, product: u32, turned: impl Fn(f64) -> f64) -> Option<Pose> {
        let (old, new) = (board.catalogue().kind_of(pose), board.catalogue().kind(mount, product)?);
        let mut aims = pose.aims.map(|_| Aim::default());
        for (place, aim) in aims.iter_mut().enumerate().take(new.optics.heads) {
            let was = pose.aims[place % old.optics.heads];
            let (head, spread) = (old.head(was), 360.0 * (place / old.optics.heads) as f64 / new.optics.heads as f64);
            let is_same = old.number == new.number || new.settings.len() == 1;
            let setting = if is_same {
                was.setting.min(new.settings.len() as u16 - 1)
            } else {
                new.setting_near(head.fov, old.top(was.setting))
            };
            *aim = Aim { setting, heading: new.heading_near(turned(head.heading) + spread) };
        }
        board.has_room(mount).then_some(Pose { mount, product, aims })
    }

    fn turned(&mut self, kind: &Kind, aim: Aim) -> Aim {
        let count = kind.headings.len();
        let heading = (aim.heading as isize + self.either_way(count as f64 / 8.0)).rem_euclid(count as isize) as u16;
        Aim { heading, ..aim }
    }

    fn reset(&mut self, kind: &Kind, aim: Aim) -> Aim {
        let (count, head) = (kind.settings.len(), kind.head(aim));
        if kind.optics.fov[0] == kind.optics.fov[1] || self.rng.bool() {
            return Aim {
                setting: (aim.setting as isize + self.either_way(3.0)).rem_euclid(count as isize) as u16,
                ..aim
            };
        }
        let setting = kind.setting_near(head.fov * 1.22_f64.powi(self.either_way(2.0) as i32), kind.top(aim.setting));
        // One side of the picture may stay where it is.
        let shift = (kind.settings[usize::from(setting)].fov - head.fov) / 2.0 * f64::from(self.rng.i8(-1..=1));
        Aim { setting, heading: kind.heading_near(head.heading + shift) }
    }

    fn slid(&mut self, board: &Board, pose: &Pose) -> Option<Pose> {
        let (samples, eye) = (&board.samples, board.samples.eye(pose.mount));
        let (mounts, own) = (&samples.part.mounts, board.catalogue().own(pose.product));
        let mount = match (self.rng.u8(..16), mounts.binary_search(&pose.mount)) {
            (0, _) if own.is_some() => own?.home,
            (1, _) if own.is_some() => *self.rng.choice(mounts)?,
            (..9, Ok(place)) => {
                mounts[(place as isize + self.either_way(6.0)).rem_euclid(mounts.len() as isize) as usize]
            }
            _ => {
                let radius = self.between(0.3, 2.0 * f64::from(self.radius).max(1.0));
                self.nearby.pick(eye, radius as f32, &mut self.rng)?
            }
        };
        let (there, ahead) = (samples.eye(mount), self.radius * (0.2 + 0.6 * self.rng.f32()));
        let keeps_heading = distance(eye, there) < 0.3 * self.radius && self.rng.bool();
        Self::carried(board, pose, mount, pose.product, |heading| {
            let (sin, cos) = (heading as f32).to_radians().sin_cos();
            if keeps_heading { heading } else { bearing(there, [eye[0] + ahead * sin, eye[1] + ahead * cos]) }
        })
    }

    fn exchanged(&mut self, board: &Board, pose: &Pose, budget: u64) -> Option<Pose> {
        let (catalogue, left) = (board.catalogue(), budget.saturating_sub(board.cost));
        let affordable = catalogue.products[..catalogue.models].partition_point(|product| product.cost <= left);
        let product =
            (pose.product as isize + self.either_way(affordable as f64)).checked_rem_euclid(affordable as isize)?;
        let product = self.favourite(affordable).filter(|_| self.rng.bool()).map_or(product, |model| model as isize);
        let widest = |product: u32| catalogue.kind(pose.mount, product).map_or(0.0, |kind| kind.optics.fov[1]);
        let shift = (widest(product as u32) - widest(pose.product)) / 2.0 * f64::from(self.rng.i8(-1..=1));
        Self::carried(board, pose, pose.mount, product as u32, |heading| heading + shift)
    }

    fn neighbour(&mut self, board: &Board, pose: &Pose, budget: u64) -> Option<Pose> {
        let (catalogue, kind) = (board.catalogue(), board.catalogue().kind_of(pose));
        let (own, head, mut next) = (catalogue.own(pose.product), self.rng.usize(..kind.optics.heads), *pose);
        match self.rng.u8(..20) {
            ..2 if own.is_none() && catalogue.models > 1 => return self.exchanged(board, pose, budget),
            2..6 if kind.settings.len() > 1 => next.aims[head] = self.reset(kind, pose.aims[head]),
            6 if kind.headings.len() > 1 => next.aims[head].heading = self.rng.u16(..kind.headings.len() as u16),
            choice if own.is_none_or(|own| own.moves) && (choice > 11 || kind.headings.len() == 1) => {
                return self.slid(board, pose);
            }
            _ => next.aims[head] = self.turned(kind, pose.aims[head]),
        }
        Some(next)
    }

    /// Where a camera that is off the board ends after `steps` for each head from `pose`, and its worth less its cost.
    pub fn walk(&mut self, board: &Board, mut pose: Pose, steps: usize, terms: Terms) -> (Pose, f64) {
        let score = |pose: &Pose| board.worth(pose) - terms.rate * board.catalogue().cost(pose) as f64;
        let mut current = score(&pose);
        for _ in 0..steps * board.catalogue().kind_of(&pose).optics.heads {
            board.spend(120);
            let Some(next) = self.neighbour(board, &pose, terms.budget).filter(|next| *next != pose) else { continue };
            let next_score = score(&next);
            let is_taken = next_score >= current || next_score > current + terms.temperature * self.rng.f64().ln();
            if is_taken && board.is_discreet(&next) {
                (pose, current) = (next, next_score);
            }
        }
        (pose, current)
    }

    /// Cools the cameras at `places` from the temperature of `terms`, for about `work` or until told to stop.
    pub fn anneal(&mut self, board: &mut Board, places: &[usize], terms: Terms, work: u64, stop: &dyn Fn() -> bool) {
        /// The share of the work that is done cold, and the last temperature before that.
        const COLD: f64 = 0.1;
        const LAST: f64 = 0.03;
        let start = board.work();
        for (turn, &place) in places.iter().cycle().enumerate() {
            let done = (board.work() - start) as f64 / work as f64 / (1.0 - COLD);
            if done >= 1.0 / (1.0 - COLD) || turn % 64 == 63 && stop() {
                return;
            }
            let temperature = if done < 1.0 { terms.temperature * LAST.powf(done) } else { 0.0 };
            board.change(place, |board, pose| self.walk(board, pose, STEPS, Terms { temperature, ..terms }).0);
        }
    }
}
