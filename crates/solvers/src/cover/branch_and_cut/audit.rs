//! The debug mode: holds each reduction, bound and cut against layouts whose values are counted plainly.
//!
//! Those are the incumbent, brought into the node at hand, and each layout that differs from it in one camera. So every
//! pose that is ruled out is tried in a layout, and so is every node that is pruned.

use std::sync::Arc;

use super::bound::Bound;
use super::compact::{Compact, Source};
use super::cut::Cut;
use super::problem::{Cost, ListedProblem};
use super::relaxation::Worker;

fn items(source: &impl Source, pose: usize) -> impl Iterator<Item = usize> {
    source.parts(pose).into_iter().flatten().map(|&item| item as usize)
}

/// How many poses of `layout` see each item, and what it costs if there is no budget.
fn count(source: &impl Source, layout: &[u32]) -> (Vec<u32>, Cost) {
    let mut views = vec![0; source.item_count()];
    layout.iter().flat_map(|&pose| items(source, pose as usize)).for_each(|item| views[item] += 1);
    let blind = (0..views.len()).filter(|&item| views[item] == 0).map(|item| source.weight(item));
    let value = blind.chain(layout.iter().map(|&pose| source.cost(pose as usize))).sum();
    (views, value)
}

/// For each pose, what `layout` costs when its camera turns to that pose, if there is no budget.
fn turns(source: &impl Source, layout: &[u32]) -> Vec<Cost> {
    let ((mut views, value), mut values) = (count(source, layout), Vec::new());
    for (camera, &own) in layout.iter().enumerate() {
        items(source, own as usize).for_each(|item| views[item] -= 1);
        let gain =
            |pose| items(source, pose).filter(|&item| views[item] == 0).map(|item| source.weight(item)).sum::<Cost>();
        let without = value + gain(own as usize) - source.cost(own as usize);
        values.extend(source.poses_of(camera).map(|pose| without + source.cost(pose) - gain(pose)));
        items(source, own as usize).for_each(|item| views[item] += 1);
    }
    values
}

/// Panics unless the `parts` and the `constant` give each turn of `layout` the value that it has in `source`.
pub(super) fn reduction(source: &impl Source, layout: &[u32], constant: Cost, parts: &[Compact]) {
    let value = |part: &Compact| count(&part.problem, &part.layout).1;
    let (whole, before) = (constant + parts.iter().map(value).sum::<Cost>(), turns(source, layout));
    assert_eq!(whole, count(source, layout).1, "a reduction changes the value of {layout:?}");
    for part in parts {
        let others = whole - value(part);
        for (after, &(_, pose)) in turns(&part.problem, &part.layout).into_iter().zip(&part.origin) {
            assert_eq!(others + after, before[pose as usize], "a reduction changes the value of pose {pose}");
        }
    }
}

/// Panics if a pose that is not `live` would serve `layout` better than any of its camera's that is.
pub(super) fn dominance(problem: &ListedProblem, layout: &[u32], live: &[bool]) {
    let values = turns(problem, layout);
    for camera in 0..problem.camera_count() {
        let poses = problem.poses_of(camera).filter(|&pose| problem.budget > 0 || !problem.spends(pose));
        let [all, kept] =
            [true, false].map(|all| poses.clone().filter(|&at| all || live[at]).map(|at| values[at]).min());
        assert_eq!(all, kept, "dominance removes the best pose of camera {camera} in {layout:?}");
    }
}

/// Panics unless the `cuts`, the `bound` and the node's `least` value allow the known layouts of the `live` poses.
pub(super) fn node(worker: &Worker, live: &[bool], cuts: &[Arc<Cut>], bound: &Bound, least: Cost) {
    let problem = worker.problem;
    // An idle pose is the last, and keeps to the budget.
    let stand_in = |(camera, &pose): (usize, &u32)| {
        problem.poses_of(camera).chain([pose as usize]).rfind(|&pose| live[pose]).map(|pose| pose as u32)
    };
    let layout: Vec<u32> = worker.best.layout.iter().enumerate().filter_map(stand_in).collect();
    let spent = layout.iter().filter(|&&pose| problem.spends(pose as usize)).count();
    for (pose, value) in turns(problem, &layout).into_iter().enumerate().filter(|&(pose, _)| live[pose]) {
        let own = layout[problem.camera_of[pose] as usize] as usize;
        if spent + usize::from(problem.spends(pose)) - usize::from(problem.spends(own)) <= problem.budget {
            let claim = bound.with_pose(pose).max(least);
            assert!(claim <= value, "the bound is {claim}, but {layout:?} costs {value} with pose {pose}");
        }
    }
    let (views, _) = count(problem, &layout);
    for cut in cuts.iter().filter(|_| spent <= problem.budget) {
        let chosen = cut.poses.iter().filter(|&&(pose, _)| layout[problem.camera_of[pose as usize] as usize] == pose);
        let blind = cut.items.iter().filter(|&&(item, _)| views[item as usize] == 0);
        let sum: i32 = chosen.chain(blind).map(|&(_, factor)| factor).sum();
        assert!(sum >= cut.least, "{cut:?} cuts off {layout:?}");
    }
}
