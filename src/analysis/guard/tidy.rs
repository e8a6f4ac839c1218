//! Gives each of the plan's cameras a pose, and turns none for nothing.

use crate::analysis::cameras::Candidates;
use crate::barrier::BarrierProblem;
use crate::control::Control;
use crate::plan::Plan;

/// `layout` in rising order, with the plan's cameras that it does without: at today's heading if that is allowed, or
/// else where they see the most.
pub(super) fn with_all_own(
    plan: &Plan,
    candidates: &Candidates,
    problem: &BarrierProblem,
    mut layout: Vec<u32>,
) -> Vec<u32> {
    let mut is_idle = vec![true; plan.cameras.len()];
    layout.iter().for_each(|&pose| _ = is_idle.get_mut(problem.camera(pose) as usize).map(std::mem::take));
    for camera in (0..plan.cameras.len()).filter(|&camera| is_idle[camera]) {
        let poses = problem.poses_of(camera as u32).map(|pose| pose as u32);
        layout.extend(poses.rev().max_by_key(|&pose| (candidates.is_today(pose), problem.size(pose))));
    }
    layout.sort_unstable();
    layout
}

/// Turns the plan's cameras back to today's headings, all at once or one by one, while `layout` stays an answer.
pub(super) fn turn_back(
    plan: &Plan,
    candidates: &Candidates,
    problem: &BarrierProblem,
    layout: &mut [u32],
    control: &Control,
) {
    let today =
        |camera: usize| problem.poses_of(camera as u32).map(|pose| pose as u32).find(|&pose| candidates.is_today(pose));
    let mut turned: Vec<(usize, u32)> =
        (0..plan.cameras.len()).filter_map(|camera| Some((camera, today(camera)?))).collect();
    turned.retain(|&(camera, today)| layout[camera] != today);
    let mut attempt = |changes: &[(usize, u32)]| {
        let mut changed = layout.to_vec();
        changes.iter().for_each(|&(camera, today)| changed[camera] = today);
        let is_met = !control.should_stop() && problem.is_met_by(&changed);
        if is_met {
            layout.copy_from_slice(&changed);
        }
        is_met
    };
    while !turned.is_empty() && !attempt(&turned) {
        let before = turned.len();
        turned.retain(|&change| !attempt(&[change]));
        if turned.len() == before {
            return;
        }
    }
}
