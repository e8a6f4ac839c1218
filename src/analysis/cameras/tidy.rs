//! Among equally good answers, the one that is least work: no camera turned and none added for nothing.

use super::groups::Groups;
use super::problem::Problem;
use super::tally::{Loss, Tally};
use crate::control::Control;
use crate::cover::Goal;

/// Turns cameras back to today's headings and takes added ones away, until no such step is free.
///
/// No step makes the answer worse under `goal`, and the result is never worse than today's headings.
pub(super) fn tidy(problem: &Problem, tally: &mut Tally, goal: Goal, control: &Control) {
    let acceptable = |now: Loss| {
        move |then: Loss| match goal {
            Goal::Cheapest { max_blind } if then.required == 0 && then.weight <= max_blind => true,
            _ => then <= now,
        }
    };
    if matches!(goal, Goal::Cheapest { .. }) {
        improve(problem, tally, control);
    }
    let mut everything: Vec<_> = turned(problem, tally).map(|camera| (camera, problem.today(camera))).collect();
    everything.extend(tally.added().map(|camera| (camera, None)));
    if tally.attempt(&everything, acceptable(tally.loss())) {
        return;
    }
    loop {
        let mut changed = false;
        for camera in tally.added().collect::<Vec<_>>() {
            changed |= tally.attempt(&[(camera, None)], acceptable(tally.loss()));
        }
        let alone: Vec<_> = turned(problem, tally).map(|camera| vec![camera]).collect();
        for cameras in clusters(problem, tally).into_iter().chain(alone) {
            let back: Vec<_> = cameras.into_iter().map(|camera| (camera, problem.today(camera))).collect();
            changed |= tally.attempt(&back, acceptable(tally.loss()));
        }
        if !changed || control.should_stop() {
            return;
        }
    }
}

/// Turns each camera that is not at today's heading to its best pose, one after the other.
///
/// The solver is content with any choice that reaches a coverage, though the same cameras may see more for free.
fn improve(problem: &Problem, tally: &mut Tally, control: &Control) {
    for (camera, poses) in problem.allowed.iter().enumerate() {
        let now = tally.poses()[camera];
        if now.is_some() && now != problem.today(camera) {
            let mut best = (tally.loss(), now);
            for &pose in poses.iter().take_while(|_| !control.should_stop()) {
                tally.set(camera, Some(pose));
                if tally.loss() < best.0 {
                    best = (tally.loss(), Some(pose));
                }
            }
            tally.set(camera, best.1);
        }
    }
}

/// The cameras that have left today's heading and may go back.
fn turned(problem: &Problem, tally: &Tally) -> impl Iterator<Item = usize> {
    let own = 0..problem.views.plan().cameras.len();
    own.filter(|&camera| problem.today(camera).is_some_and(|today| tally.poses()[camera] != Some(today)))
}

/// The groups of several turned cameras whose views, today's or new, overlap: they may just have swapped roles.
fn clusters(problem: &Problem, tally: &Tally) -> Vec<Vec<usize>> {
    let cameras: Vec<usize> = turned(problem, tally).collect();
    if cameras.len() < 2 {
        return Vec::new();
    }
    let mut groups = Groups::new(cameras.len());
    let mut first_watcher = vec![None; problem.items.losses.len()];
    for (place, &camera) in cameras.iter().enumerate() {
        let poses = [problem.today(camera), tally.poses()[camera]].into_iter().flatten();
        for item in poses.flat_map(|pose| problem.seen(camera, pose)) {
            groups.join(place, *first_watcher[item as usize].get_or_insert(place as u32) as usize);
        }
    }
    let mut clusters = vec![Vec::new(); cameras.len()];
    for (place, &camera) in cameras.iter().enumerate() {
        clusters[groups.leader(place)].push(camera);
    }
    clusters.retain(|cluster| cluster.len() > 1);
    clusters
}
