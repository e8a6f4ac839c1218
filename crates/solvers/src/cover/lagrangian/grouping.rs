//! Parting the items into regions that few fractional poses straddle, at several sizes, each within the next.
//!
//! Each item first goes with the most used pose that sees it. The two groups that share most for their size are
//! then joined, again and again. A group's size is its fractionality: how much of the fractional poses lies in it.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::matrix::Matrix;
use super::runs::range;

/// Stands for no patch.
pub(super) const NONE: u32 = u32::MAX;
/// From one size of region to the next.
const GROWTH: f32 = 1.4;

pub(super) struct Region {
    /// The patches that it is made of.
    pub(super) patches: Vec<u32>,
    /// The smaller regions that lie in it. They come before it.
    pub(super) parts: Vec<usize>,
    pub(super) fractionality: f32,
}

#[derive(Default)]
struct Group {
    patches: Vec<u32>,
    parts: Vec<usize>,
    fractionality: f32,
    /// What it shares with each other group.
    ties: FxHashMap<u32, f32>,
}

/// The patch of each item, and the regions, of which the first have about `least_fractionality`. `values` weigh the
/// items.
pub(super) fn group(
    matrix: &Matrix,
    shares: &[(u32, f32)],
    values: &[u64],
    least_fractionality: f32,
) -> (Vec<u32>, Vec<Region>) {
    let mut shares = shares.to_vec();
    shares.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
    let mut patch_of = vec![NONE; matrix.items.len()];
    let mut groups: Vec<Group> =
        (0..shares.len() as u32).map(|patch| Group { patches: vec![patch], ..Group::default() }).collect();
    for (patch, &(pose, share)) in (0..).zip(&shares) {
        let (mut parts, mut whole) = (FxHashMap::<u32, f32>::default(), 0.0);
        for item in matrix.runs_of(pose).flat_map(range) {
            patch_of[item] = patch_of[item].min(patch);
            *parts.entry(patch_of[item]).or_default() += values[item] as f32;
            whole += values[item] as f32;
        }
        let fractionality = share * (1.0 - share).max(0.01);
        for (&one, part) in &parts {
            let group = &mut groups[one as usize];
            group.fractionality += fractionality * part / whole;
            for (&other, other_part) in parts.iter().filter(|&(&other, _)| other != one) {
                *group.ties.entry(other).or_default() += fractionality * (part / whole) * (other_part / whole);
            }
        }
    }
    let (all, mut most, mut regions) =
        (groups.iter().map(|group| group.fractionality).sum::<f32>(), least_fractionality, Vec::<Region>::new());
    while most < all {
        join(&mut groups, most);
        for group in groups.iter_mut().filter(|group| group.fractionality > 0.1 * least_fractionality) {
            if group.parts.iter().all(|&part| 1.15 * regions[part].fractionality < group.fractionality) {
                let parts = std::mem::replace(&mut group.parts, vec![regions.len()]);
                regions.push(Region { patches: group.patches.clone(), parts, fractionality: group.fractionality });
            }
        }
        most *= GROWTH;
    }
    (patch_of, regions)
}

/// Joins groups for as long as two that share something have no more than `most` fractionality together.
fn join(groups: &mut [Group], most: f32) {
    let bond = |groups: &[Group], one: u32, other: u32| {
        let [first, second] = [one, other].map(|group| groups[group as usize].fractionality);
        let tie = groups[one as usize].ties.get(&other).filter(|_| first + second <= most)?;
        Some(((tie / (first * second).sqrt()).to_bits(), one.min(other), one.max(other)))
    };
    let bonds_of = |groups: &[Group], one: u32| -> Vec<_> {
        groups[one as usize].ties.keys().filter_map(|&other| bond(groups, one.min(other), one.max(other))).collect()
    };
    let mut bonds: BinaryHeap<_> = (0..groups.len() as u32).flat_map(|one| bonds_of(groups, one)).collect();
    while let Some(offered @ (_, one, other)) = bonds.pop() {
        if bond(groups, one, other) != Some(offered) {
            continue;
        }
        let Group { patches, parts, fractionality, ties } = std::mem::take(&mut groups[other as usize]);
        for (third, tie) in ties {
            groups[third as usize].ties.remove(&other);
            if third != one {
                *groups[third as usize].ties.entry(one).or_default() += tie;
                *groups[one as usize].ties.entry(third).or_default() += tie;
            }
        }
        let group = &mut groups[one as usize];
        group.patches.extend(patches);
        group.parts.extend(parts);
        group.fractionality += fractionality;
        bonds.extend(bonds_of(groups, one));
    }
}
