//! The greatest worth of any pose on one mount, at given multipliers.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::cast::{Cast, Choice, LayerCast, Scene};
use super::cells::Tile;
use super::polar::{LANES, Stencil};
use super::pool::Poses;
use super::sums::Sums;
use crate::search::catalogue::{Aim, Kind};

/// A question for the greatest worth of some poses.
#[derive(Debug, Clone, Copy)]
pub(super) struct Query {
    pub poses: Poses,
    /// A pose that is worth less than this is of no interest.
    pub floor: f32,
    /// A pose that is worth more than this should join the pool.
    pub wanted: f32,
    /// A pose that is worth more than this is not counted, since the multipliers are to be lowered for it.
    pub ceiling: f32,
    /// No pose that has been counted is worth more. It is negative while there is none.
    pub most: f32,
}

impl Query {
    pub fn is_for(&self, scene: Scene, mount: u32) -> bool {
        let at = scene.catalogue.mounts[mount as usize].at;
        self.poses.spans(0, at.x)
            && self.poses.spans(1, at.y)
            && scene.catalogue.kind(mount, self.poses.product).is_some()
    }
}

/// What a look at a mount has found.
#[derive(Default)]
pub(super) struct Findings {
    /// Poses for the pool.
    pub wanted: Vec<Choice>,
    /// The pose that passes its ceiling by the greatest factor, with that ceiling.
    pub excess: Option<(Choice, f32)>,
}

/// What one thread needs to look at mounts.
#[derive(Default)]
pub(super) struct Oracle {
    sums: Vec<Sums>,
    /// The greatest worth of all that is in sight from one mount, which rounding errors grow with.
    pub magnitude: f32,
    pub work: u64,
}

impl Oracle {
    /// Raises the `queries` by the poses on `mount`. Records are wanted, and with `harvest` the best of the others too.
    pub fn look(
        &mut self,
        scene: Scene,
        (mount, cast): (u32, &mut Cast),
        queries: &mut [Query],
        multipliers: &[Tile],
        harvest: bool,
    ) -> Findings {
        let count = cast.layer_casts.len();
        self.sums.resize_with(self.sums.len().max(count), Sums::default);
        for (sums, layer_cast) in self.sums.iter_mut().zip(&cast.layer_casts) {
            self.work += sums.fill(layer_cast, scene.polar.sectors, multipliers.as_flattened()) as u64;
        }
        self.magnitude = self.magnitude.max(self.sums[..count].iter().map(|sums| sums.disc(usize::MAX)).sum());
        let (mut found, mut excess, mut factor) = (Vec::new(), None, 1.0);
        for query in queries.iter_mut().filter(|query| query.is_for(scene, mount)) {
            let Some(kind) = scene.catalogue.kind(mount, query.poses.product) else { continue };
            let limit = query.floor.max(if harvest { query.most.min(query.wanted) } else { query.most });
            // Once there is an excess the mount will be looked at again, so only a greater one is of interest.
            let limit = if excess.is_some() { factor * query.ceiling } else { limit };
            let (most, choice) = best(self, scene, (mount, kind), cast, &query.poses, limit);
            if let Some(choice) = choice.filter(|_| most > query.ceiling) {
                (excess, factor) = (Some((choice, query.ceiling)), most / query.ceiling);
            } else if excess.is_none() {
                let is_record = most > query.most;
                query.most = query.most.max(most);
                let gain = most / query.wanted.max(1e-9);
                found.extend(choice.filter(|_| most > query.wanted).map(|choice| (is_record, gain, choice)));
            }
        }
        found.sort_on(|one| Reverse(one.1));
        let wanted = found.into_iter().enumerate().filter(|&(rank, it)| it.0 && rank < 8 || harvest && rank < 2);
        Findings { wanted: wanted.map(|(_, (.., choice))| choice).collect(), excess }
    }

    /// Whether some heading of the class of `choice` looks into no zone that must be hidden.
    fn is_discreet(&mut self, scene: Scene, known: &mut FxHashMap<Choice, bool>, choice: Choice) -> bool {
        let kind = scene.kind(choice);
        let is_discreet =
            |heading: u16| scene.catalogue.is_discreet(choice.mount, kind, Aim { setting: choice.setting, heading });
        scene.catalogue.exposure(choice.mount).is_empty()
            || *known.entry(choice).or_insert_with(|| {
                self.work += 5000;
                scene.polar.classes(kind).headings[usize::from(choice.class)].clone().any(is_discreet)
            })
    }
}

/// What none of `poses` on a mount is worth more than, and the best of them if that is worth more than `limit`.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq+popcnt", "x86_64+avx2+bmi2+fma+popcnt"))]
fn best(
    oracle: &mut Oracle,
    scene: Scene,
    (mount, kind): (u32, &Kind),
    Cast { layer_casts: cast, discreet }: &mut Cast,
    poses: &Poses,
    limit: f32,
) -> (f32, Option<Choice>) {
    let (product, heads, classes) = (poses.product, kind.optics.heads as f32, scene.polar.classes(kind));
    let disc = |(layer_cast, sums): (&LayerCast, &Sums)| {
        sums.disc(scene.polar.ring_around(kind.reach[scene.part.layers[layer_cast.layer].grade]))
    };
    let all: f32 = cast.iter().zip(&oracle.sums).map(disc).sum();
    oracle.work += 30;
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
        let stencil = |(place, layer_cast)| Some((place, scene.stencil(layer_cast, product, kind, setting)?));
        stencils.extend(cast.iter().enumerate().filter_map(stencil));
        let around: f32 = stencils.iter().map(|(place, stencil)| oracle.sums[*place].disc(stencil.outermost)).sum();
        oracle.work += 10;
        if around <= limit {
            passed = passed.max(around);
            continue;
        }
        for (chunk, &allowed) in lanes.iter().enumerate().filter(|(_, allowed)| **allowed != 0) {
            let mut worths = [[0.0; LANES]; 2];
            for (place, stencil) in &stencils {
                oracle.sums[*place].add(&stencil.envelope, chunk * LANES, &mut worths[0]);
            }
            let greatest = |worths: &[f32; LANES], allowed: u32| {
                // As integers, floats that are not negative keep their order.
                let bits = |lane: usize| if allowed >> lane & 1 == 1 { worths[lane].to_bits() as i32 } else { 0 };
                f32::from_bits((0..LANES).map(bits).fold(0, i32::max) as u32)
            };
            oracle.work += 10 + 12 * stencils.len() as u64;
            if greatest(&worths[0], allowed) <= limit {
                passed = passed.max(greatest(&worths[0], allowed));
                continue;
            }
            for (place, stencil) in &stencils {
                oracle.sums[*place].add(&stencil.corners, chunk * LANES, &mut worths[1]);
                oracle.work += 4 * stencil.corners[0].len() as u64;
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
                if oracle.is_discreet(scene, discreet, own) {
                    (limit, passed, choice) = (most, most, Some(own));
                }
                allowed &= !(1 << lane);
            }
        }
    }
    ((passed * heads).min(all), choice)
}
