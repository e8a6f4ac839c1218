//! Among equally good answers, the one that is least work: no camera turned, moved or added for nothing.

use super::problem::CameraProblem;
use super::tally::{Loss, Tally};
use crate::control::Control;
use crate::cover::Goal;
use crate::partition::Partition;

/// Takes added cameras away or makes them cheaper, and moves and turns the others back, until no such step is free.
///
/// No step makes the answer worse under `goal`, and the result is never worse than today's headings.
pub(super) fn tidy(problem: &CameraProblem, tally: &mut Tally, goal: Goal, control: &Control) {
    let attempt = |tally: &mut Tally, changes: &[(usize, Option<u32>)]| {
        let now = tally.loss();
        tally.attempt(changes, |then: Loss| match goal {
            Goal::Cheapest { max_blind } if then.required == 0 && then.weight <= max_blind => true,
            _ => then <= now,
        })
    };
    if matches!(goal, Goal::Cheapest { .. }) {
        improve(problem, tally, control);
    }
    if undoing(problem, tally).is_some_and(|everything| attempt(tally, &everything)) {
        return;
    }
    loop {
        let mut changed = spend_less(problem, tally, attempt, control);
        for (owner, stand) in tally.roles().own.into_iter().enumerate() {
            if let (Some(stand), None) = (stand, tally.poses()[owner]) {
                let mut at_home = problem.poses_of_make(owner, tally.make(stand));
                changed |= at_home.any(|pose| attempt(tally, &[(stand, None), (owner, Some(pose))]));
            }
        }
        let alone: Vec<_> = turned(problem, tally).map(|camera| vec![camera]).collect();
        for cameras in clusters(problem, tally).into_iter().chain(alone) {
            let back: Vec<_> = cameras.into_iter().map(|camera| (camera, problem.today(camera))).collect();
            changed |= attempt(tally, &back);
        }
        if !changed || control.should_stop() {
            return;
        }
    }
}

/// The changes that add nothing and leave each of the plan's cameras as it is today, as far as that is allowed.
fn undoing(problem: &CameraProblem, tally: &Tally) -> Option<Vec<(usize, Option<u32>)>> {
    let undone = |camera: usize| match problem.today(camera) {
        _ if problem.is_mount(camera) => Some(None),
        None if tally.is_at_home(camera) => Some(tally.poses()[camera]),
        today => today.or_else(|| problem.poses_of_make(camera, tally.views.fleet().make_of(camera)).next()).map(Some),
    };
    let changes = (0..tally.poses().len()).map(|camera| Some((camera, undone(camera)?)));
    changes.filter(|change| change.is_none_or(|(camera, pose)| tally.poses()[camera] != pose)).collect()
}

/// Tries each camera of a make that is bought without it, and then as each cheaper make. Returns whether any changed.
fn spend_less(
    problem: &CameraProblem,
    tally: &mut Tally,
    attempt: impl Fn(&mut Tally, &[(usize, Option<u32>)]) -> bool,
    control: &Control,
) -> bool {
    let (makes, mut surplus, mut changed) = (&problem.views.fleet().makes, tally.surplus(), false);
    // Mounts come first, so that a camera of the plan moves only to save a purchase.
    let own = problem.views.plan().cameras.len();
    for camera in (own..tally.poses().len()).chain(0..own) {
        let Some(make) = tally.make(camera).filter(|&make| surplus[make] > 0) else { continue };
        // The makes for sale come first, by rising price.
        let cheaper = (0..make).filter(|&other| makes[other].price < makes[make].price);
        let poses =
            cheaper.flat_map(|other| problem.poses_of_make(camera, Some(other))).take_while(|_| !control.should_stop());
        if [None].into_iter().chain(poses.map(Some)).any(|pose| attempt(tally, &[(camera, pose)])) {
            surplus[make] -= 1;
            tally.make(camera).into_iter().for_each(|other| surplus[other] += 1);
            changed = true;
        }
    }
    changed
}

/// Turns each camera that is not at today's heading to its best pose, one after the other.
///
/// The solver is content with any choice that reaches a coverage, though the same cameras may see more for free.
fn improve(problem: &CameraProblem, tally: &mut Tally, control: &Control) {
    for camera in 0..problem.allowed.len() {
        let now = tally.poses()[camera];
        if now.is_some() && now != problem.today(camera) {
            let mut best = (tally.loss(), now);
            for pose in problem.poses_of_make(camera, tally.make(camera)).take_while(|_| !control.should_stop()) {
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
fn turned(problem: &CameraProblem, tally: &Tally) -> impl Iterator<Item = usize> {
    let own = (0..problem.views.plan().cameras.len()).filter(|&camera| tally.is_at_home(camera));
    own.filter(|&camera| problem.today(camera).is_some_and(|today| tally.poses()[camera] != Some(today)))
}

/// The groups of several turned cameras whose views, today's or new, overlap: they may just have swapped roles.
fn clusters(problem: &CameraProblem, tally: &Tally) -> Vec<Vec<usize>> {
    let cameras: Vec<usize> = turned(problem, tally).collect();
    if cameras.len() < 2 {
        return Vec::new();
    }
    let mut groups = Partition::new(cameras.len());
    let mut first_watcher = vec![None; problem.items.losses.len()];
    for (place, &camera) in cameras.iter().enumerate() {
        let poses = [problem.today(camera), tally.poses()[camera]].into_iter().flatten();
        for item in poses.flat_map(|pose| problem.seen(camera, pose)) {
            groups.join(place as u32, *first_watcher[item as usize].get_or_insert(place as u32));
        }
    }
    let mut clusters = vec![Vec::new(); cameras.len()];
    for (place, &camera) in cameras.iter().enumerate() {
        clusters[groups.find(place as u32) as usize].push(camera);
    }
    clusters.retain(|cluster| cluster.len() > 1);
    clusters
}
