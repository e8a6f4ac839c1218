//! Narrows required items that cannot all be seen down to a few that already cannot.
//!
//! Blocks of items are left out, of halving size, whenever the solver proves the rest still impossible. Every step
//! keeps a proven conflict, so the search can end at any time, and at its end no single item can be left out.

use super::problem::CameraProblem;
use crate::control::Control;
use crate::cover::{self, Goal, Model};
use crate::lists::Lists;

/// The polls of the solver that one test may take, and that all may take together.
const TEST_WORK: u64 = 500;
const MOST_TESTS: usize = 400;

/// A small set of the required items that no choice within `budget` sees. All of them are one.
pub(super) fn narrow(problem: &CameraProblem, budget: u64, control: &Control) -> Vec<u32> {
    let mut conflict: Vec<u32> =
        (0..).zip(&problem.items.demands).filter(|(_, demand)| **demand > 0).map(|(item, _)| item).collect();
    let mut cameras: Vec<usize> = (0..problem.views.camera_count()).collect();
    let (mut block, mut tests) = (conflict.len(), 0);
    while block > 1 {
        block = block.min(conflict.len()).div_ceil(2);
        let mut start = 0;
        while start < conflict.len() && conflict.len() > block {
            if tests == MOST_TESTS || control.should_stop() {
                return conflict;
            }
            tests += 1;
            let rest = [&conflict[..start], &conflict[conflict.len().min(start + block)..]].concat();
            if let (true, involved) = is_conflict(problem, &cameras, &rest, budget, control) {
                (conflict, cameras) = (rest, involved);
            } else {
                start += block;
            }
        }
    }
    conflict
}

/// Whether it is proven that no choice sees all `items`. Also returns those of `cameras` that see any of them.
fn is_conflict(
    problem: &CameraProblem,
    cameras: &[usize],
    items: &[u32],
    budget: u64,
    control: &Control,
) -> (bool, Vec<usize>) {
    let mut places = vec![None; problem.items.losses.len()];
    for (place, &item) in items.iter().enumerate() {
        places[item as usize] = Some(place as u32);
    }
    let seen = |camera: usize, pose: u32| problem.seen(camera, pose).filter_map(|item| places[item as usize]);
    let mut involved = cameras.to_vec();
    involved.retain(|&camera| problem.allowed[camera].iter().any(|&pose| seen(camera, pose).next().is_some()));
    // Each pose is a sector of its own.
    let mut sectors = Lists::default();
    involved
        .iter()
        .for_each(|&camera| problem.allowed[camera].iter().for_each(|&pose| sectors.push(seen(camera, pose))));
    let demands = items.iter().map(|&item| problem.items.demands[item as usize]).collect();
    let (mut model, mut numbers) = (Model::new(vec![0; items.len()], demands, &sectors), 0..);
    for &camera in &involved {
        for (&pose, sector) in problem.allowed[camera].iter().zip(&mut numbers) {
            model.add_pose([sector..sector + 1, 0..0, 0..0], problem.price(problem.unit, camera, pose));
        }
        model.end_camera(problem.is_optional(camera));
    }
    // Movable cameras may be sold here, or cost nothing. That allows more, so a conflict is still one.
    let makes = problem.views.fleet().makes.iter();
    let budget = budget
        + makes.map(|make| make.owners.len() as u64 * u64::from(make.cost(problem.unit).unwrap_or(0))).sum::<u64>();
    let test = control.silent().work_limit(TEST_WORK);
    (cover::solve(&model, Goal::LeastBlind { budget }, None, &test.retyped()).figures.bound.is_none(), involved)
}
