//! The solver against exhaustive search.

use fastrand::Rng;

use super::{Choice, Goal, Model, Run, lagrangian, solve_with};
use crate::control::{Control, Techniques};
use crate::lists::Lists;
use crate::testing::{Claim, check_solver, trials};

/// A model that owns its sectors.
#[derive(Debug)]
pub(super) struct Sample {
    weights: Vec<u64>,
    demands: Vec<u8>,
    sectors: Lists,
    /// Whether each camera is optional, and the sectors and the price of each of its poses.
    cameras: Vec<(bool, Vec<(super::model::Sectors, u32)>)>,
}

impl Sample {
    pub(super) fn model(&self) -> Model<'_> {
        let mut model = Model::new(self.weights.clone(), self.demands.clone(), &self.sectors);
        for (optional, poses) in &self.cameras {
            poses.iter().for_each(|(sectors, price)| model.add_pose(sectors.clone(), *price));
            model.end_camera(*optional);
        }
        model
    }
}

fn spent(model: &Model, choice: &Choice) -> u64 {
    model.chosen(choice).map(|pose| u64::from(model.prices[pose])).sum()
}

/// The value of `choice` under `goal`, if it meets the requirements.
fn worth(model: &Model, goal: Goal, choice: &Choice) -> Option<u64> {
    let mut watchers = vec![0; model.weights.len()];
    model.chosen(choice).flat_map(|pose| model.items(pose)).for_each(|item| watchers[item] += 1);
    let blind = (0..watchers.len()).filter(|&item| watchers[item] == 0).map(|item| model.weights[item]).sum();
    let is_legal = watchers.iter().zip(&model.demands).all(|(watchers, demand)| watchers >= demand);
    match goal {
        Goal::LeastBlind { budget } => (is_legal && spent(model, choice) <= budget).then_some(blind),
        Goal::Cheapest { max_blind } => (is_legal && blind <= max_blind).then_some(spent(model, choice)),
    }
}

pub(super) fn for_each_choice(model: &Model, visit: impl FnMut(&Choice)) {
    let options = |camera: usize| {
        let poses = (0..model.poses_of(camera).len() as u32).map(Some);
        poses.chain(model.optional[camera].then_some(None)).collect()
    };
    for_each_combination(&(0..model.camera_count()).map(options).collect::<Vec<_>>(), visit);
}

/// The naive twin: tries every choice.
fn exhaustive(model: &Model, goal: Goal) -> Option<u64> {
    let mut least = None;
    for_each_choice(model, |choice| least = least.into_iter().chain(worth(model, goal, choice)).min());
    least
}

/// Visits every way to take one of each list of `options`.
pub(super) fn for_each_combination<T: Copy>(options: &[Vec<T>], mut visit: impl FnMut(&Vec<T>)) {
    let mut digits = vec![0; options.len()];
    loop {
        visit(&digits.iter().zip(options).map(|(&digit, options)| options[digit]).collect());
        let Some(next) = (0..digits.len()).find(|&place| digits[place] + 1 < options[place].len()) else { return };
        digits[..next].fill(0);
        digits[next] += 1;
    }
}

/// A model with at most about `choices` choices. Items that two or three poses see make the odd cycles
/// that need cuts and branches; items with many make ties and equal poses.
pub(super) fn random_sample(rng: &mut Rng, choices: usize, items_per_pose: u32) -> Sample {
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
    let most_demand = [1, 1, 2, 3][rng.usize(..4)];
    let demands = (0..items).map(|_| if rng.f64() < required_share { rng.u8(1..=most_demand) } else { 0 }).collect();
    let prices: &[u32] =
        [&[1][..], &[1], &[250], &[0, 2, 3], &[19_990, 35_000, 60_000], &[1, u32::MAX]][rng.usize(..6)];
    let (mut sample, mut views) =
        (Sample { weights, demands, sectors: Lists::default(), cameras: Vec::new() }, views.into_iter());
    for (optional, count) in cameras {
        let views: Vec<Vec<u32>> = views.by_ref().take(count).collect();
        // What all poses see is a sector of its own, and the rest of each pose is cut in two.
        let is_common = |item: &u32| views.iter().all(|view| view.contains(item));
        let common = sample.sectors.len() as u32;
        sample.sectors.push((0..items).filter(is_common).filter(|_| count > 0));
        let mut pose = |view: &Vec<u32>| {
            let (mut rest, first): (Vec<u32>, _) =
                (view.iter().copied().filter(|item| !is_common(item)).collect(), sample.sectors.len() as u32);
            rng.shuffle(&mut rest);
            let (one, other) = rest.split_at(rng.usize(..=rest.len()));
            [one, other].into_iter().for_each(|part| sample.sectors.push(part.iter().copied()));
            ([common..common + 1, 0..0, first..first + 2], if optional { prices[rng.usize(..prices.len())] } else { 0 })
        };
        let poses = views.iter().map(&mut pose).collect();
        sample.cameras.push((optional, poses));
    }
    sample
}

fn random_choice(rng: &mut Rng, model: &Model) -> Choice {
    let pose = |camera: usize| {
        let count = model.poses_of(camera).len() as u32;
        (!model.optional[camera] || count > 0 && rng.bool()).then(|| rng.u32(..count))
    };
    (0..model.camera_count()).map(pose).collect()
}

pub(super) fn random_goal(rng: &mut Rng, model: &Model) -> Goal {
    // Budgets and targets that are just met or just missed are the hard ones.
    let budget = (spent(model, &random_choice(rng, model)) + rng.u64(..3)).saturating_sub(1);
    let least_blind = Goal::LeastBlind { budget };
    if rng.u8(..3) > 0 {
        return least_blind;
    }
    let reachable = exhaustive(model, least_blind).unwrap_or(0);
    Goal::Cheapest { max_blind: (reachable + rng.u64(..3)).saturating_sub(1) }
}

fn check(rng: &mut Rng, choices: usize, items_per_pose: u32) {
    let sample = random_sample(rng, choices, items_per_pose);
    let model = sample.model();
    let (goal, start) = (random_goal(rng, &model), (rng.u8(..8) == 0).then(|| random_choice(rng, &model)));
    check_solver(rng, &(goal, &start, &sample), exhaustive(&model, goal), |techniques, control| {
        let outcome = solve_with(&model, goal, start.as_ref(), &Run::new(control, techniques));
        assert_eq!(outcome.choice.len(), model.camera_count());
        for (camera, pose) in outcome.choice.iter().enumerate() {
            assert!(pose.map_or(model.optional[camera], |pose| (pose as usize) < model.poses_of(camera).len()));
        }
        if let Goal::LeastBlind { budget } = goal {
            assert!(spent(&model, &outcome.choice) <= budget);
        }
        assert_eq!(outcome.figures.value, worth(&model, goal, &outcome.choice));
        let at_start = start.as_ref().and_then(|start| worth(&model, goal, start));
        assert!(at_start.is_none() || outcome.figures.value.is_some() && outcome.figures.value <= at_start);
        Claim { value: outcome.figures.value, bound: outcome.figures.bound }
    });
}

#[test]
fn each_point_of_a_trace_equals_exhaustive_search_or_brackets_it_when_stopped() {
    trials(200, |rng| {
        let sample = random_sample(rng, 300, 6);
        let model = sample.model();
        let mut budgets: Vec<u64> = (0..rng.usize(1..6)).map(|_| spent(&model, &random_choice(rng, &model))).collect();
        budgets.sort_unstable();
        let (whole, stopped) = (Control::new().threads(1), Control::new().threads(1).work_limit(rng.u64(..40)));
        let techniques = Techniques::from_bits(rng.u64(..));
        let [whole, stopped] = [whole, stopped]
            .map(|control| lagrangian::curve(&model, &budgets, &Run::new(&control, techniques)).figures);
        for ((&budget, whole), stopped) in budgets.iter().zip(whole).zip(stopped) {
            let optimum = exhaustive(&model, Goal::LeastBlind { budget });
            assert_eq!((whole.value, whole.bound), (optimum, optimum), "{budget} on {sample:?}");
            assert!([stopped.bound, optimum, stopped.value].map(|figure| figure.unwrap_or(u64::MAX)).is_sorted());
        }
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
