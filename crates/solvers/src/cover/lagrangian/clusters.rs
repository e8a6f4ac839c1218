//! Choosing where to branch: on a cluster of poses that see much the same.
//!
//! Ruling out one pose proves nothing, since the next mount along the wall stands in for it. So one child uses some
//! pose of a cluster, and the other none. The first gains when the cluster is tight and the relaxation uses little of
//! it; the second when it is wide and the relaxation uses much. Any set of poses would make a valid branch.

use super::core::Core;
use super::node::Node;
use super::runs::{Sums, range};
use crate::control::Effort;

/// The poses that are tried as a centre, for each cluster that is wanted.
const CENTRES: usize = 5;
/// Poses that are less alike than this share no cluster.
const UNLIKE: f32 = 0.05;

#[derive(Default)]
pub(super) struct Clusters {
    marked: Vec<u64>,
    sums: Sums,
}

impl Clusters {
    /// The `count` most promising clusters of live poses, as far as the shares are fractional. None holds a row of
    /// `node`.
    pub(super) fn choose(&mut self, core: &Core, node: &Node, count: usize, effort: &Effort) -> Vec<Vec<u32>> {
        let importance = |pose: u32| core.sizes[pose as usize].powf(1.5);
        let fractional = node.shares.iter().filter(|&&(_, share)| (0.02..0.95).contains(&share));
        let mut centres: Vec<(f32, u32)> =
            fractional.map(|&(pose, share)| (share.min(1.0 - share) * importance(pose), pose)).collect();
        centres.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
        centres.truncate(count * CENTRES);
        let mut scored = Vec::new();
        for (_, centre) in centres {
            let similarity = self.similarity_to(core, centre);
            let near = node.shares.iter().map(|&(pose, share)| (similarity(pose), share));
            let (score, threshold) = best_threshold(near.filter(|&(similarity, _)| similarity > UNLIKE).collect());
            scored.extend((score > 0.0).then(|| (score * importance(centre), threshold, centre)));
            effort.spend(core.items.len() + node.shares.len() * (8 + core.runs_of(centre).len()));
        }
        scored.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
        let mut chosen: Vec<Vec<u32>> = Vec::new();
        for (_, threshold, centre) in scored {
            if chosen.len() < count && chosen.iter().all(|poses| poses.binary_search(&centre).is_err()) {
                let similarity = self.similarity_to(core, centre);
                effort.spend(core.items.len() + node.live.len() * (8 + core.runs_of(centre).len()));
                let poses: Vec<u32> = node.live.iter().copied().filter(|&pose| similarity(pose) > threshold).collect();
                chosen.extend((!poses.is_empty() && !node.needs_some_of(&poses)).then_some(poses));
            }
        }
        chosen
    }

    /// For a pose, the share of what it or `centre` sees that both do (Jaccard's index).
    fn similarity_to(&mut self, core: &Core, centre: u32) -> impl Fn(u32) -> f32 {
        self.marked.clear();
        self.marked.resize(core.items.len(), 0);
        for items in core.runs_of(centre).iter().map(range) {
            self.marked[items.clone()].copy_from_slice(&core.items.sizes[items]);
        }
        self.sums.fill(self.marked.iter().copied());
        let sums = &self.sums;
        move |pose| {
            let both = sums.over(core.runs_of(pose)) as i64 as f32;
            both / (core.sizes[centre as usize] + core.sizes[pose as usize] - both).max(1.0)
        }
    }
}

/// The score of the best cluster among poses with a similarity and a share, and the similarity at which it ends.
fn best_threshold(mut near: Vec<(f32, f32)>) -> (f32, f32) {
    near.sort_unstable_by(|one, other| other.0.total_cmp(&one.0));
    let (mut used, mut best) = (0.0, (0.0, 1.0));
    for (place, &(similarity, share)) in near.iter().enumerate() {
        used += share;
        if used > 0.95 {
            break;
        }
        let next = near.get(place + 1).map_or(UNLIKE, |next| next.0);
        let threshold = next + 0.3 * (similarity - next);
        let score = (used * (1.0 - threshold)).powf(0.6) * (1.0 - used) * threshold;
        best = if score > best.0 { (score, threshold) } else { best };
    }
    best
}

/// A live pose that some layouts of `node` may leave out, with the greatest share. If there is none, the node holds
/// no layout but that of all its live poses.
pub(super) fn open_pose(core: &Core, node: &Node) -> Option<u32> {
    let choices = core.by_camera(&node.live).filter(|poses| poses.len() > 1 || core.pose(poses[0]).optional);
    let mut open: Vec<u32> = choices.flatten().copied().collect();
    for row in &node.rows {
        if let [place] = row.places_in(&node.live).take(2).collect::<Vec<_>>()[..] {
            open.retain(|&pose| pose != node.live[place]);
        }
    }
    let used = node.shares.iter().filter(|(pose, _)| open.binary_search(pose).is_ok());
    used.max_by(|one, other| one.1.total_cmp(&other.1)).map(|&(pose, _)| pose).or(open.first().copied())
}
