//! Independent components.
//!
//! Cameras that share no item, and do not draw on one budget, cannot affect each other: the
//! optimum is the sum of the optima of the components. Costs O(entries).

use super::compact::Compact;
use super::problem::ListedProblem;
use crate::partition::Partition;

const NONE: u32 = u32::MAX;

/// The components of `whole`, each with a constant of 0.
pub(super) fn components(whole: Compact) -> Vec<Compact> {
    let problem = &whole.problem;
    let mut linked = Partition::new(problem.camera_count());
    // One more item, which all optional cameras see, stands for the budget.
    let budget_item = problem.weights.len() as u32;
    let mut first_camera = vec![NONE; problem.weights.len() + 1];
    for camera in 0..problem.camera_count() {
        let items = problem.poses_of(camera).flat_map(|pose| &problem.poses[pose]);
        for &item in items.chain(problem.optional[camera].then_some(&budget_item)) {
            match std::mem::replace(&mut first_camera[item as usize], camera as u32) {
                other if other == NONE || other == camera as u32 => {}
                other => _ = linked.join(camera as u32, other),
            }
        }
    }
    if problem.camera_count() > 0 && (0..problem.camera_count() as u32).all(|camera| linked.find(camera) == 0) {
        return vec![Compact { constant: 0, ..whole }];
    }

    let mut parts: Vec<Compact> = Vec::new();
    let mut part_of = vec![0; problem.camera_count()];
    let mut new_item = vec![NONE; problem.weights.len()];
    let mut items = Vec::new();
    for camera in 0..problem.camera_count() {
        let first = linked.find(camera as u32) as usize;
        if first == camera {
            part_of[camera] = parts.len();
            parts.push(Compact {
                problem: ListedProblem::new(Vec::new()),
                constant: 0,
                origin: Vec::new(),
                layout: Vec::new(),
            });
        }
        let part = &mut parts[part_of[first]];
        if first == camera {
            part.problem.hints = problem.hints.as_ref().map(|&(_, rate)| (Vec::new(), rate));
        }
        let poses = problem.poses_of(camera);
        part.layout.push((part.problem.pose_count() + whole.layout[camera] as usize - poses.start) as u32);
        for pose in poses {
            for &item in &problem.poses[pose] {
                if new_item[item as usize] == NONE {
                    new_item[item as usize] = part.problem.weights.len() as u32;
                    part.problem.weights.push(problem.weights[item as usize]);
                    if let (Some((hints, _)), Some((known, _))) = (&mut part.problem.hints, &problem.hints) {
                        hints.push(known[item as usize]);
                    }
                }
                items.push(new_item[item as usize]);
            }
            part.problem.add_pose(problem.costs[pose], items.drain(..));
            part.origin.push(whole.origin[pose]);
        }
        part.problem.end_camera(problem.optional[camera]);
    }
    parts.iter_mut().for_each(|part| part.problem.set_budget(problem.budget));
    parts
}
