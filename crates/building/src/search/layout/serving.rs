//! Poses that serve given points of a duty, by trying all that might. Finding none proves a demand impossible.

use super::annealing::bearing;
use super::board::Board;
use super::samples::{Seen, distance, scan};
use crate::search::catalogue::{Aim, MOST_HEADS, Pose};

/// Points of one layer, as blocks in order with their bits.
pub(super) type Target = Vec<(usize, u64)>;

impl Board<'_> {
    /// All points of `layer`.
    pub fn whole(&self, layer: usize) -> Target {
        let blocks = self.samples.starts[layer]..self.samples.starts[layer + 1];
        blocks.map(|block| (block, self.samples.blocks[block].all)).collect()
    }

    /// A discreet pose of `product` on `mount` each of whose heads serves all of `target`. The settings are tried from
    /// the one at `first`, and the headings from the middle of the target outwards.
    pub fn serving(&self, target: &Target, mount: u32, product: u32, first: usize) -> Option<Pose> {
        let (samples, catalogue) = (&self.samples, self.catalogue());
        let (kind, eye, block) = (catalogue.kind(mount, product)?, samples.eye(mount), &samples.blocks[target[0].0]);
        let (grade, probe) = (block.grade as usize, block.point(target[0].1.trailing_zeros()));
        self.spend(20);
        let is_admitted = samples.part.admits(catalogue, &samples.part.layers[block.layer as usize], product);
        if !is_admitted || f64::from(distance(eye, probe)) > kind.reach[grade] + 1e-3 {
            return None;
        }
        let duties = &samples.cast(mount).duties;
        let in_sight = |&(block, points): &(usize, u64)| {
            let seen = duties[duties.binary_search_by_key(&(block as u32), |seen| seen.block).ok()?];
            (seen.points & points == points).then_some(Seen { points, ..seen })
        };
        let seen: Vec<Seen> = target.iter().map(in_sight).collect::<Option<_>>()?;
        let points = Vec::from_iter(target.iter().flat_map(|&(block, points)| {
            (0..64).filter(move |bit| points >> bit & 1 == 1).map(move |bit| samples.blocks[block].point(bit))
        }));
        let by_distance = |one: &&[f32; 2], other: &&[f32; 2]| distance(eye, **one).total_cmp(&distance(eye, **other));
        let ends = [*points.iter().min_by(by_distance)?, *points.iter().max_by(by_distance)?];
        let middle = [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f32>() / points.len() as f32);
        let (centre, count) = (usize::from(kind.heading_near(bearing(eye, middle))), kind.headings.len());
        self.spend(10 * points.len());
        (0..kind.settings.len()).map(|turn| ((first + turn) % kind.settings.len()) as u16).find_map(|setting| {
            let beam = kind.beams(setting)[grade];
            if distance(eye, ends[0]) < beam.near || distance(eye, ends[1]) > beam.far {
                return None;
            }
            self.spend(8 * count);
            let outwards = (0..count)
                .map(|turn| (if turn % 2 == 0 { centre + turn / 2 } else { centre + count - turn / 2 - 1 }) % count);
            let holds =
                |heading: usize, at: [f32; 2]| beam.holds([at[0] - eye[0], at[1] - eye[1]], kind.headings[heading].way);
            outwards.filter(|&heading| holds(heading, ends[0]) && holds(heading, ends[1])).find_map(|heading| {
                let aim = Aim { setting, heading: heading as u16 };
                let aims: [Aim; MOST_HEADS] =
                    std::array::from_fn(|head| if head < kind.optics.heads { aim } else { Aim::default() });
                let (pose, mut served) = (Pose { mount, product, aims }, 0);
                let count = |_, points: u64| served += points.count_ones() as usize;
                self.spend(scan(&samples.blocks, (eye, &seen), (kind, &pose), |_| u64::MAX, count));
                (served == points.len() && self.is_discreet(&pose)).then_some(pose)
            })
        })
    }

    /// Whether it is proven that the cameras which could serve `layer` are too few, unless told to stop first.
    pub fn is_hopeless(&self, layer: usize, stop: &dyn Fn() -> bool) -> bool {
        let (part, catalogue) = (self.samples.part, self.catalogue());
        let Some(duty) = part.layers[layer].duty else { return false };
        let (whole, mut mounts) = (self.whole(layer), Vec::from_iter(part.all_mounts(catalogue)));
        let bits = |&(block, all): &(usize, u64)| (0..all.count_ones()).map(move |bit| vec![(block, 1 << bit)]);
        let points = Vec::from_iter(whole.iter().flat_map(bits));
        let mut has_enough = |serves: &dyn Fn(u32, u32) -> bool| {
            let mut count = 0;
            for place in 0..mounts.len() {
                if stop() {
                    return true;
                }
                if part.products(catalogue).any(|product| serves(mounts[place], product)) {
                    count += catalogue.mounts[mounts[place] as usize].cameras;
                    // It is likely to serve the next point too.
                    mounts[..=place].rotate_right(1);
                }
                if count >= duty.views.into() {
                    return true;
                }
            }
            false
        };
        let serves = |target: &Target, mount, product| self.serving(target, mount, product, 0).is_some();
        if !duty.single {
            return !points.iter().all(|point| has_enough(&|mount, product| serves(point, mount, product)));
        }
        // Several heads may share the points.
        !has_enough(&|mount, product| match catalogue.kind(mount, product).map(|kind| kind.optics.heads) {
            Some(2..) => points.iter().all(|point| serves(point, mount, product)),
            _ => serves(&whole, mount, product),
        })
    }
}
