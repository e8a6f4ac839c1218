//! Compaction: the same problem, written as small as its live poses allow.
//!
//! An item that some camera sees in every live pose is never blind, and one that no live pose sees
//! always is. An item that only one camera can see becomes a cost on that camera's other poses.
//! Items that the same poses see are blind together, so they merge. A camera left with one pose
//! drops out. No layout changes its value, but for one constant. Costs O(entries).

use std::ops::Range;

use super::problem::{Cost, ListedProblem};
use crate::control::Effort;

const NONE: u32 = u32::MAX;

/// A problem to compact, read as [`ListedProblem`] is.
pub(in crate::cover) trait Source {
    fn item_count(&self) -> usize;
    fn weight(&self, item: usize) -> Cost;
    fn camera_count(&self) -> usize;
    fn is_optional(&self, camera: usize) -> bool;
    fn poses_of(&self, camera: usize) -> Range<usize>;
    fn cost(&self, pose: usize) -> Cost;
    /// The items of `pose`, in some parts.
    fn parts(&self, pose: usize) -> impl IntoIterator<Item = &[u32]>;
    fn budget(&self) -> usize;
    fn hints(&self) -> Option<&(Vec<f64>, f64)>;
}

impl Source for ListedProblem {
    fn item_count(&self) -> usize {
        self.weights.len()
    }
    fn weight(&self, item: usize) -> Cost {
        self.weights[item]
    }
    fn camera_count(&self) -> usize {
        self.camera_count()
    }
    fn is_optional(&self, camera: usize) -> bool {
        self.optional[camera]
    }
    fn poses_of(&self, camera: usize) -> Range<usize> {
        self.poses_of(camera)
    }
    fn cost(&self, pose: usize) -> Cost {
        self.costs[pose]
    }
    fn parts(&self, pose: usize) -> impl IntoIterator<Item = &[u32]> {
        [&self.poses[pose]]
    }
    fn budget(&self) -> usize {
        self.budget
    }
    fn hints(&self) -> Option<&(Vec<f64>, f64)> {
        self.hints.as_ref()
    }
}

/// A smaller problem, with the way back to its source.
pub(super) struct Compact {
    /// Not yet finished.
    pub(super) problem: ListedProblem,
    /// What a layout costs in the source beyond what it costs here.
    pub(super) constant: Cost,
    /// The source's camera and pose for each pose.
    pub(super) origin: Vec<(u32, u32)>,
    /// The source's layout, carried over.
    pub(super) layout: Vec<u32>,
}

/// Who can see an item.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Nobody,
    OneCamera,
    Several,
    Always,
}

/// Compacts `source` to the poses that are `live`, among which are those of `layout`. `None` if stopped.
pub(super) fn compact(
    source: &impl Source,
    live: impl Fn(usize) -> bool + Copy,
    layout: &[u32],
    effort: &Effort,
) -> Option<Compact> {
    let live_poses = |camera| source.poses_of(camera).filter(move |&pose| live(pose));
    let mut scratch = vec![0u32; source.item_count()];
    let reach = reach_of_items(source, live, &mut scratch, effort)?;
    let class = classes_of_items(source, live, &reach, scratch, effort)?;

    let never_seen = (0..reach.len()).filter(|&item| reach[item] == Reach::Nobody);
    let constant = never_seen.map(|item| source.weight(item)).sum();
    let mut out = Compact { problem: ListedProblem::new(Vec::new()), constant, origin: Vec::new(), layout: Vec::new() };
    out.problem.hints = source.hints().map(|&(_, rate)| (Vec::new(), rate));
    let mut merger = Merger::new(class, reach);
    let mut budget = source.budget();
    for (camera, &chosen) in layout.iter().enumerate() {
        let idle = source.is_optional(camera).then(|| source.poses_of(camera).end - 1);
        budget -= usize::from(idle.is_some_and(|idle| !live(idle)));
        if live_poses(camera).nth(1).is_none() {
            out.constant += source.cost(chosen as usize);
            continue;
        }
        merger.add_camera(source, camera, live_poses(camera), chosen, &mut out, effort);
        out.problem.end_camera(idle.is_some_and(live));
        if effort.is_stopped() {
            return None;
        }
    }
    out.problem.set_budget(budget);
    Some(out)
}

/// Leaves `hits` at zero, as it found them.
fn reach_of_items(
    source: &impl Source,
    live: impl Fn(usize) -> bool,
    hits: &mut [u32],
    effort: &Effort,
) -> Option<Vec<Reach>> {
    let mut reach = vec![Reach::Nobody; source.item_count()];
    let mut touched = Vec::new();
    for camera in 0..source.camera_count() {
        let mut poses = 0;
        for pose in source.poses_of(camera).filter(|&pose| live(pose)) {
            poses += 1;
            for items in source.parts(pose) {
                effort.spend(3 * items.len() + 1);
                for &item in items {
                    if hits[item as usize] == 0 {
                        touched.push(item as usize);
                    }
                    hits[item as usize] += 1;
                }
            }
        }
        for item in touched.drain(..) {
            reach[item] = match reach[item] {
                _ if std::mem::take(&mut hits[item]) == poses => Reach::Always,
                Reach::Nobody => Reach::OneCamera,
                Reach::OneCamera | Reach::Several => Reach::Several,
                Reach::Always => Reach::Always,
            };
        }
        if effort.is_stopped() {
            return None;
        }
    }
    Some(reach)
}

/// Partition refinement: each pose moves the items that it sees out of their class, into a new one.
fn classes_of_items(
    source: &impl Source,
    live: impl Fn(usize) -> bool,
    reach: &[Reach],
    mut class: Vec<u32>,
    effort: &Effort,
) -> Option<Vec<u32>> {
    // The newest class that each class has split off. It is this pose's if it is `first_new` or later.
    let mut split_off = vec![0u32];
    for camera in 0..source.camera_count() {
        for pose in source.poses_of(camera).filter(|&pose| live(pose)) {
            let first_new = split_off.len() as u32;
            let mut moved = 0;
            for items in source.parts(pose) {
                for &item in items.iter().filter(|&&item| reach[item as usize] == Reach::Several) {
                    let old = class[item as usize] as usize;
                    if split_off[old] < first_new {
                        split_off[old] = split_off.len() as u32;
                        split_off.push(0);
                    }
                    class[item as usize] = split_off[old];
                    moved += 1;
                }
            }
            effort.spend(2 * moved);
        }
        if effort.is_stopped() {
            return None;
        }
    }
    Some(class)
}

/// Writes cameras into the compact problem, numbering the merged items as it meets them.
struct Merger {
    /// Each item's class; once met, the merged item that it stands for, or `NONE` if another does.
    class: Vec<u32>,
    reach: Vec<Reach>,
    met: Vec<bool>,
    merged_item: Vec<u32>,
    items: Vec<u32>,
}

impl Merger {
    fn new(class: Vec<u32>, reach: Vec<Reach>) -> Self {
        let classes = class.iter().max().map_or(0, |&last| last as usize + 1);
        Self { met: vec![false; class.len()], class, reach, merged_item: vec![NONE; classes], items: Vec::new() }
    }

    fn add_camera(
        &mut self,
        source: &impl Source,
        camera: usize,
        poses: impl Iterator<Item = usize>,
        chosen: u32,
        out: &mut Compact,
        effort: &Effort,
    ) {
        let first = out.problem.pose_count();
        let mut own_weight = 0;
        for pose in poses {
            let mut own_seen = 0;
            for items in source.parts(pose) {
                effort.spend(2 * items.len());
                for item in items.iter().map(|&item| item as usize) {
                    match self.reach[item] {
                        Reach::OneCamera => {
                            own_seen += source.weight(item);
                            if !std::mem::replace(&mut self.met[item], true) {
                                own_weight += source.weight(item);
                            }
                        }
                        Reach::Several => self.add_shared(source, item, &mut out.problem),
                        Reach::Nobody | Reach::Always => {}
                    }
                }
            }
            if pose as u32 == chosen {
                out.layout.push(out.problem.pose_count() as u32);
            }
            out.origin.push((camera as u32, pose as u32));
            // The sum that `own_seen` is taken from is known only after the last pose.
            out.problem.add_pose(source.cost(pose).wrapping_sub(own_seen), self.items.drain(..));
        }
        let costs = &mut out.problem.costs[first..];
        let least = costs.iter().map(|cost| cost.wrapping_add(own_weight)).min().unwrap_or(0);
        costs.iter_mut().for_each(|cost| *cost = cost.wrapping_add(own_weight) - least);
        out.constant += least;
    }

    #[inline]
    fn add_shared(
        &mut self,
        source: &impl Source,
        item: usize,
        ListedProblem { weights, hints, .. }: &mut ListedProblem,
    ) {
        if !std::mem::replace(&mut self.met[item], true) {
            let merged = &mut self.merged_item[self.class[item] as usize];
            self.class[item] = NONE;
            let weight = source.weight(item);
            if *merged != NONE {
                weights[*merged as usize] += weight;
            } else if weight > 0 {
                *merged = weights.len() as u32;
                self.class[item] = *merged;
                weights.push(weight);
            }
            if let (Some((hints, _)), Some((known, _)), true) = (hints, source.hints(), weight > 0) {
                hints.resize(weights.len(), 0.0);
                hints[*merged as usize] += known[item];
            }
        }
        if self.class[item] != NONE {
            self.items.push(self.class[item]);
        }
    }
}
