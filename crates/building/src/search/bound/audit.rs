//! The debug mode: holds every cut and every node of a tree against layouts that are known.
//!
//! Cuts are only ever added, nodes only split, and their bounds only lowered. So one look at the end finds any cut that
//! was wrong, any split that lost a layout, and any node that was pruned though it held one.

use super::Tree;
use super::node::{Node, Slot};
use crate::search::catalogue::Pose;
use crate::search::part::fixed;
use crate::survey::judge;

impl Tree<'_> {
    /// Panics unless the bounds allow `layout`, which meets the demands and leaves `blind`.
    pub fn audit(&self, layout: &[Pose], blind: f64) {
        // Measuring snaps corners to a lattice, and drops slivers.
        let (seen, sides) = (self.part.weight - blind - 2e-5 * self.part.weight.max(self.view), self.sides_of(layout));
        for cut in self.cuts.iter().filter(|cut| cut.sides & !sides == 0) {
            let most = cut.base + layout.iter().map(|pose| cut.worths[self.place_of(pose.product)]).sum::<f64>();
            assert!(most >= seen, "a cut allows {most}, but {layout:?} sees {seen}");
        }
        let cost = layout.iter().map(|pose| self.catalogue.cost(pose)).sum::<u64>();
        let at_cost = |node: &Node| {
            let is_its = |&bucket: &usize| matches!(node.costs(&self.cost_buckets, bucket), [low, high] if low <= cost && cost <= high);
            (0..node.seen.len()).find(is_its).map(|bucket| node.seen[bucket])
        };
        let holders = self.nodes.iter().filter(|node| node.sides & !sides == 0);
        let holders = holders.filter(|node| self.fits(layout, &mut node.slots.clone(), &node.open, false));
        let bounds = Vec::from_iter(holders.filter_map(at_cost));
        assert!(!bounds.is_empty(), "no node holds {layout:?}");
        assert!(bounds.iter().all(|&most| most >= seen), "its nodes allow {bounds:?}, but {layout:?} sees {seen}");
    }

    /// The bits of the sides that `layout` serves.
    fn sides_of(&self, layout: &[Pose]) -> u64 {
        let (floor, cameras) =
            (self.part.floor(self.catalogue), Vec::from_iter(layout.iter().map(|pose| self.catalogue.camera(pose))));
        let all = Vec::from_iter(cameras.iter().enumerate().chain(fixed(self.catalogue, self.part.floor)));
        let served = |(layer, &bit): (&crate::search::part::Layer, &u64)| {
            let duty = layer.duty.filter(|_| bit.count_ones() == 1)?;
            let demand = &floor.demands[self.part.demands[duty.demand]];
            judge(floor, demand, &demand.need, &all)[duty.side].holds.then_some(bit)
        };
        self.part.layers.iter().zip(&self.sides).filter_map(served).fold(0, |bits, bit| bits | bit)
    }

    /// Whether `layout` fills the `slots` and, if there are `open` models, has some of those beside.
    fn fits(&self, layout: &[Pose], slots: &mut [Slot], open: &[u32], has_more: bool) -> bool {
        let left = |slots: &[Slot], product| slots.iter().any(|slot| slot.count > 0 && slot.poses.product == product);
        let Some((pose, others)) = layout.split_first() else {
            return slots.iter().all(|slot| slot.count == 0) && has_more != open.is_empty();
        };
        // The slots of an open node hold every pose of their model, so filling them first loses nothing.
        if !left(slots, pose.product) {
            return open.contains(&pose.product) && self.fits(others, slots, open, true);
        }
        let (at, kind) = (self.catalogue.mounts[pose.mount as usize].at, self.catalogue.kind_of(pose));
        let holds = |slot: Slot| {
            let mut heads = pose.aims[..kind.optics.heads].iter().map(|&aim| kind.head(aim));
            let spans = |at: [f64; 5]| (0..5).all(|axis| slot.poses.spans(axis, at[axis]));
            slot.poses.product == pose.product
                && heads.all(|head| spans([at.x, at.y, head.heading, head.fov, head.tilt]))
        };
        (0..slots.len()).any(|place| {
            slots[place].count > 0 && holds(slots[place]) && {
                slots[place].count -= 1;
                let fits = self.fits(others, slots, open, has_more);
                slots[place].count += 1;
                fits
            }
        })
    }
}
