//! Splits a node: on the side of a door, then on the number of one model, then on where the cameras of a slot are.

use floorsight_base::sort::SortOn;

use super::Tree;
use super::cells::Tile;
use super::descent::spread;
use super::node::{Node, Slot};
use super::pass::Pass;
use super::pool::{Column, Poses};

/// With more cameras to add than this, no tree of a useful size lowers the bound.
pub(super) const MOST_CAMERAS: u64 = 12;

impl Tree<'_> {
    /// Nodes that hold all layouts of `node` and not the fractional one of `pass`, if there are such.
    pub(super) fn branch(&mut self, node: &Node, pass: &Pass) -> Option<Vec<Node>> {
        let (models, _) = self.affordable(node, pass.bucket);
        self.on_side(node, pass).or_else(|| match models.first() {
            Some(&cheapest) => {
                let (group, shares) = pass.groups.last().zip(pass.descent.shares.last())?;
                let each: f32 = group.members.iter().zip(shares).map(|(member, share)| member.1 * share).sum();
                let cameras = (group.times * f64::from(if each > 0.0 { each } else { 1.0 })) as u64;
                (cameras + node.camera_count() - self.part.own.len() as u64 <= MOST_CAMERAS)
                    .then(|| self.on_model(node, pass, cheapest))
            }
            None => self.on_poses(node, pass),
        })
    }

    fn on_side(&self, node: &Node, pass: &Pass) -> Option<Vec<Node>> {
        let mut sums = [[0.0_f32; 2]; 64];
        for (tile, side) in self.cells.layers.iter().map(|&layer| self.sides[layer as usize]).enumerate() {
            if side.count_ones() == 1 {
                let sums = &mut sums[side.trailing_zeros() as usize];
                for (wanted, covered) in self.cells.wanted[tile].iter().zip(pass.descent.covered[tile]) {
                    *sums = [sums[0] + (wanted - covered).max(0.0), sums[1] + wanted];
                }
            }
        }
        let short = |demand: usize| {
            (2 * demand..2 * demand + 2).map(|side| sums[side][0] / sums[side][1].max(1e-9)).fold(1.0, f32::min)
        };
        let undecided = (0..32).filter(|demand| node.sides >> (2 * demand) & 3 == 0 && short(*demand) > 0.02);
        let demand = undecided.max_by(|&one, &other| short(one).total_cmp(&short(other)))?;
        let child = |side: usize| Node {
            sides: node.sides | 1 << side,
            cuts: 0,
            settled: Vec::new(),
            progress: None,
            ..node.clone()
        };
        Some(vec![child(2 * demand), child(2 * demand + 1)])
    }

    /// Either there is one more camera of the model that the fractional layout spends most on, or there is none.
    fn on_model(&self, node: &Node, pass: &Pass, cheapest: u32) -> Vec<Node> {
        let (mut spent, last) = (vec![0.0; self.catalogue.models], pass.groups.len() - 1);
        for (member, share) in pass.groups[last].members.iter().zip(&pass.descent.shares[last]) {
            spent[self.pricer.pool.columns[member.0].choice.product as usize] += share;
        }
        let model = node
            .open
            .iter()
            .copied()
            .fold(cheapest, |best, own| if spent[own as usize] > spent[best as usize] { own } else { best });
        let (mut more, others) =
            (node.slots.clone(), Vec::from_iter(node.open.iter().copied().filter(|&other| other != model)));
        match more.iter_mut().find(|slot| slot.poses.product == model) {
            Some(slot) => slot.count += 1,
            None => more.push(Slot { poses: Poses::all(model), count: 1 }),
        }
        let without = (!others.is_empty()).then(|| (node.slots.clone(), others));
        let children = [(more.clone(), Vec::new()), (more, node.open.clone())].into_iter().chain(without);
        children.filter_map(|(slots, open)| node.child(self.catalogue, &self.cost_buckets, slots, open)).collect()
    }

    /// Halves the slot and the axis along which the two halves of the fractional layout differ most in what they see.
    fn on_poses(&mut self, node: &Node, pass: &Pass) -> Option<Vec<Node>> {
        let (mut best, mut difference) =
            (None::<(f64, usize, usize, f32)>, vec![Tile::default(); self.cells.mass.len()]);
        for (place, slot) in node.slots.iter().enumerate() {
            let members = pass.groups[place].members.iter().zip(&pass.descent.shares[place]);
            let used = members
                .filter(|(_, share)| **share > 2e-3)
                .map(|(member, &share)| (&self.pricer.pool.columns[member.0], share));
            let mut used: Vec<(&Column, f32)> = used.collect();
            let total: f32 = used.iter().map(|(_, share)| share).sum();
            // The heads of one camera share their place alone, so a split on anything else would lose some cameras.
            let has_one_head = self.catalogue.kinds(slot.poses.product).all(|kind| kind.optics.heads == 1);
            for axis in 0..if has_one_head { 5 } else { 2 } {
                used.sort_on(|one| one.0.at[axis]);
                let Some((middle, low)) = median(&used, axis, total) else { continue };
                difference.fill(Tile::default());
                for (number, &(column, share)) in used.iter().enumerate() {
                    spread(column, if number < middle { share / low } else { -share / (total - low) }, &mut difference);
                }
                let cells = difference
                    .as_flattened()
                    .iter()
                    .zip(self.cells.mass.as_flattened())
                    .zip(pass.descent.multipliers.as_flattened());
                let squares = cells.map(|((difference, mass), multiplier)| {
                    difference * difference / (mass + 1e-6) * (multiplier.min(1.0) + 0.05)
                });
                let score = f64::from(slot.count) * f64::from(squares.sum::<f32>() * low * (total - low));
                self.pricer.work += 40 * difference.len() as u64 + 100 * used.len() as u64;
                // A heading must be split where a class begins.
                let [before, after] = [middle - 1, middle].map(|number| used[number].0.at[axis]);
                let between = if axis == 2 { ((before + after) / 4.0).ceil() * 2.0 } else { (before + after) / 2.0 };
                let split = if between > before && between <= after { between } else { after };
                best = best.filter(|best| best.0 >= score).or(Some((score, place, axis, split)));
            }
        }
        let (_, place, axis, split) = best?;
        let (Slot { poses, count }, mut halves) = (node.slots[place], [node.slots[place].poses; 2]);
        (halves[0].to[axis], halves[1].from[axis]) = (split.min(poses.to[axis]), split.max(poses.from[axis]));
        let child = |low: u32| {
            let mut slots = node.slots.clone();
            let halves = [Slot { poses: halves[0], count: low }, Slot { poses: halves[1], count: count - low }];
            slots.splice(place..=place, halves.into_iter().filter(|slot| slot.count > 0));
            node.child(self.catalogue, &self.cost_buckets, slots, Vec::new())
        };
        Some((0..=count).filter_map(child).collect())
    }
}

/// How many of `used`, which is in order along `axis`, make the nearest to half of the `total`, and their share.
fn median(used: &[(&Column, f32)], axis: usize, total: f32) -> Option<(usize, f32)> {
    let sums = used.iter().scan(0.0, |sum, (_, share)| {
        *sum += share;
        Some(*sum)
    });
    let splits = (1..used.len()).zip(sums).filter(|&(count, _)| used[count - 1].0.at[axis] < used[count].0.at[axis]);
    splits.min_by(|one, other| (one.1 - total / 2.0).abs().total_cmp(&(other.1 - total / 2.0).abs()))
}
