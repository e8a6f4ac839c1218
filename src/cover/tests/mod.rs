//! The solver against exhaustive search.

mod relaxation;

use fastrand::Rng;

use super::{Choice, Goal, Model, solve_with};
use crate::testing::{Claim, check_solver, trials};

/// The value of `choice` under `goal`, if it meets the requirements.
fn worth(model: &Model, goal: Goal, choice: &Choice) -> Option<u64> {
    let (blind, used) = (model.blind_weight(choice)?, model.used(choice));
    match goal {
        Goal::LeastBlind { budget } => (used <= budget).then_some(blind),
        Goal::FewestCameras { max_blind } => (blind <= max_blind).then_some(used as u64),
    }
}

/// The naive twin: tries every choice.
fn exhaustive(model: &Model, goal: Goal) -> Option<u64> {
    let options = |camera: usize| {
        let poses = (0..model.poses_of(camera).len() as u32).map(Some);
        poses.chain(model.optional[camera].then_some(None)).collect()
    };
    let mut least = None;
    for_each_combination(&(0..model.camera_count()).map(options).collect::<Vec<_>>(), |choice| {
        least = least.into_iter().chain(worth(model, goal, choice)).min();
    });
    least
}

/// Visits every way to take one of each list of `options`.
fn for_each_combination<T: Copy>(options: &[Vec<T>], mut visit: impl FnMut(&Vec<T>)) {
    let mut digits = vec![0; options.len()];
    loop {
        visit(&digits.iter().zip(options).map(|(&digit, options)| options[digit]).collect());
        let Some(next) = (0..digits.len()).find(|&place| digits[place] + 1 < options[place].len()) else { return };
        digits[..next].fill(0);
        digits[next] += 1;
    }
}

/// A model with at most about `choices` choices. Items with two or three seers make the odd cycles
/// that need cuts and branches; items with many make ties and equal poses.
fn random_model(rng: &mut Rng, choices: usize, items_per_pose: u32) -> Model {
    let optional_share = [0.0, 0.0, 0.5, 1.0][rng.usize(..4)];
    let most_poses = rng.usize(2..6);
    let mut cameras = Vec::new();
    let mut left = choices;
    while left > 1 && rng.u8(..40) > 0 {
        let optional = rng.f64() < optional_share;
        let poses =
            if rng.u8(..12) == 0 { usize::from(!optional) } else { rng.usize(2..=most_poses) - usize::from(optional) };
        left /= poses + usize::from(optional);
        cameras.push((optional, poses));
    }
    let mut views = vec![Vec::new(); cameras.iter().map(|&(_, poses)| poses).sum()];
    let items = rng.u32(..=items_per_pose * views.len() as u32 + 2);
    let most_seers = [2, 2, 3, 5, 12][rng.usize(..5)];
    let locality = if rng.bool() { views.len() } else { 8 };
    for item in (0..items).filter(|_| !cameras.is_empty()) {
        let first = rng.usize(..=views.len());
        let seers = if rng.u8(..10) == 0 { rng.usize(..2) } else { rng.usize(2..=most_seers) };
        let near = first..first + locality.min(views.len());
        for pose in rng.choose_multiple(near, seers) {
            let count = views.len();
            views[pose % count].push(item);
        }
    }
    if views.len() > 1 && rng.u8(..4) == 0 {
        let pose = rng.usize(1..views.len());
        views[pose] = views[pose - 1].clone();
    }
    let heaviest = [1, 1, 3, 20, 1_000_000_000, 1 << 44][rng.usize(..6)];
    let weight = |rng: &mut Rng| match rng.u8(..8) {
        0 => rng.u64(..3),
        1..4 => heaviest,
        _ => rng.u64(1..=heaviest),
    };
    let required_share = [0.0, 0.0, 0.0, 0.05, 0.3][rng.usize(..5)];
    let weights = (0..items).map(|_| weight(rng)).collect();
    let mut model = Model::new(weights, (0..items).map(|_| rng.f64() < required_share).collect());
    let mut views = views.into_iter();
    for (optional, poses) in cameras {
        for mut view in views.by_ref().take(poses) {
            rng.shuffle(&mut view);
            model.add_pose(view);
        }
        model.end_camera(optional);
    }
    model
}

fn random_goal(rng: &mut Rng, model: &Model) -> Goal {
    let budget = rng.usize(..=model.optional_count() + 1);
    let least_blind = Goal::LeastBlind { budget };
    if rng.u8(..3) > 0 {
        return least_blind;
    }
    // Targets that are just met or just missed are the hard ones.
    let reachable = exhaustive(model, least_blind).unwrap_or(0);
    Goal::FewestCameras { max_blind: (reachable + rng.u64(..3)).saturating_sub(1) }
}

fn check(rng: &mut Rng, choices: usize, items_per_pose: u32) {
    let model = random_model(rng, choices, items_per_pose);
    let goal = random_goal(rng, &model);
    let optimum = exhaustive(&model, goal);
    check_solver(rng, &(goal, &model), optimum, |techniques, control| {
        let outcome = solve_with(&model, goal, techniques, control);
        assert_eq!(outcome.choice.len(), model.camera_count());
        for (camera, pose) in outcome.choice.iter().enumerate() {
            assert!(pose.map_or(model.optional[camera], |pose| (pose as usize) < model.poses_of(camera).len()));
        }
        if let Goal::LeastBlind { budget } = goal {
            assert!(model.used(&outcome.choice) <= budget);
        }
        if outcome.value.is_some() {
            assert_eq!(outcome.value, worth(&model, goal, &outcome.choice));
        }
        Claim { value: outcome.value, bound: outcome.bound }
    });
}

#[test]
fn small_models_equal_exhaustive_search() {
    trials(3_000, |rng| check(rng, 300, 6));
}

#[test]
fn crowded_models_that_need_cuts_and_branches_equal_exhaustive_search() {
    trials(60, |rng| check(rng, 3_000, 50));
}
