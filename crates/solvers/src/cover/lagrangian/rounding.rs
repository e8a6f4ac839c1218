//! From shares to a layout: the largest shares first, and of those first the poses that overlap least.

use rustc_hash::FxHashSet;

use super::core::Core;
use super::node::Node;
use super::runs::range;

/// In each pass, the part of a pose that must be new.
const PASSES: [f32; 4] = [0.8, 0.6, 0.3, 0.0];

/// A layout of the live poses of `node` within `budget`.
pub(super) fn round(core: &Core, node: &Node, budget: u64) -> Vec<u32> {
    let mut shares: Vec<(u32, f32)> = node.shares.iter().copied().filter(|&(_, share)| share > 0.02).collect();
    shares.sort_unstable_by(|one, other| other.1.total_cmp(&one.1));
    let (mut lacking, mut left) = (core.items.demands.clone(), budget);
    let (mut layout, mut taken) = (Vec::new(), FxHashSet::default());
    for part in PASSES {
        for &(number, _) in &shares {
            let pose = core.pose(number);
            if u64::from(pose.price) > left || taken.contains(&pose.camera) {
                continue;
            }
            let (mut new, mut gain) = (0, 0u64);
            for items in core.runs_of(number).iter().map(range) {
                let worths = core.items.sizes[items.clone()].iter().zip(&core.items.weights[items.clone()]);
                for (&lacking, (&size, &weight)) in lacking[items].iter().zip(worths) {
                    let counts = u64::from(lacking > 0);
                    (new, gain) = (new + counts * size, gain.saturating_add(counts * weight));
                }
            }
            if new as f32 >= part * core.sizes[number as usize]
                && (!pose.optional || gain > core.costs[number as usize])
            {
                for items in core.runs_of(number).iter().map(range) {
                    lacking[items].iter_mut().for_each(|lacking| *lacking = lacking.saturating_sub(1));
                }
                left -= u64::from(pose.price);
                taken.insert(pose.camera);
                layout.push(number);
            }
        }
    }
    let unaimed = |&pose: &u32| !core.pose(pose).optional && !taken.contains(&core.pose(pose).camera);
    layout.extend(core.by_camera(&node.live).map(|poses| poses[0]).filter(unaimed));
    layout
}
