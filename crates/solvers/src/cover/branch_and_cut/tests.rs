//! The parts of a proof, one by one. A good first layout hides most of their faults from the end-to-end tests.

use fastrand::Rng;

use super::bound::Bound;
use super::branching::{Pseudocosts, branch};
use super::cut::{Constraint, Cut, CutBuilder, Point};
use super::first_order::FirstOrder;
use super::incumbent::Incumbent;
use super::node::Node;
use super::problem::{Cost, ListedProblem};
use super::relaxation::{Relaxation, Worker};
use super::simplex::{End, Scratch};
use crate::control::{Control, Effort, Techniques};
use crate::cover::tests::{for_each_combination, random_sample};
use crate::testing::trials;

/// A problem with small weights, and a layout within its budget.
fn random_problem(rng: &mut Rng, choices: usize) -> (ListedProblem, Vec<u32>) {
    let sample = random_sample(rng, choices, 8);
    let model = sample.model();
    let mut problem = ListedProblem::new(model.weights.iter().map(|_| rng.u128(1..6)).collect());
    for camera in (0..model.camera_count()).filter(|&camera| !model.poses_of(camera).is_empty()) {
        model
            .poses_of(camera)
            .for_each(|pose| problem.add_pose(rng.u128(..2), model.items(pose).map(|item| item as u32)));
        if model.optional[camera] {
            problem.add_pose(1, []);
        }
        problem.end_camera(model.optional[camera]);
    }
    problem.set_budget(rng.usize(..=problem.optional_count()));
    problem.finish();
    let layout = (0..problem.camera_count()).map(|camera| problem.poses_of(camera).end as u32 - 1).collect();
    (problem, layout)
}

/// A worker that never prunes.
fn worker<'a>(problem: &'a ListedProblem, layout: &[u32], control: &'a Control) -> Worker<'a> {
    let best = Incumbent { layout: layout.to_vec(), value: 1 << 30, ceiling: Cost::MAX };
    let (effort, scratch) = (Effort::endless(control), Scratch::default());
    Worker { problem, techniques: Techniques::ALL, max_kernel: usize::MAX, best, effort, scratch }
}

/// Visits each layout of `live` poses within the budget, with its value.
fn for_each_layout(problem: &ListedProblem, live: &[bool], mut visit: impl FnMut(&[u32], Cost)) {
    let options = |camera| problem.poses_of(camera).filter(|&pose| live[pose]).map(|pose| pose as u32).collect();
    for_each_combination(&(0..problem.camera_count()).map(options).collect::<Vec<_>>(), |layout| {
        problem.value(layout).into_iter().for_each(|value| visit(layout, value));
    });
}

fn point_of(problem: &ListedProblem, layout: &[u32]) -> Point {
    let mut point = Point { poses: vec![0.0; problem.pose_count()], items: vec![1.0; problem.weights.len()] };
    for &pose in layout {
        point.poses[pose as usize] = 1.0;
        problem.poses[pose as usize].iter().for_each(|&item| point.items[item as usize] = 0.0);
    }
    point
}

/// Each pose is live with a chance of three in four, and those of `layout` for certain.
fn random_live(rng: &mut Rng, problem: &ListedProblem, layout: &[u32]) -> Vec<bool> {
    (0..problem.pose_count() as u32).map(|pose| layout.contains(&pose) || rng.u8(..4) > 0).collect()
}

#[test]
fn any_cuts_and_multipliers_hold_for_every_layout() {
    trials(400, |rng| {
        let (problem, layout) = random_problem(rng, 200);
        let live = random_live(rng, &problem, &layout);
        let mut cuts: Vec<std::sync::Arc<Cut>> = Vec::new();
        for _ in 0..6 {
            let items = (0..problem.weights.len()).map(Constraint::Item);
            let all = items.chain([Constraint::Budget]).chain((0..cuts.len()).map(Constraint::Cut));
            let count = rng.usize(1..6);
            let mut point = point_of(&problem, &layout);
            point.poses.iter_mut().chain(&mut point.items).for_each(|value| *value = rng.f64() * 0.7);
            let cut =
                CutBuilder::new(&problem, &live, &cuts).halve(rng.choose_multiple(all, count).into_iter(), &point);
            cuts.extend(cut.map(Into::into));
        }
        let odd_ones = [-1.0, f64::NAN, f64::INFINITY, 0.0];
        let multiplier = |_| if rng.u8(..50) == 0 { odd_ones[rng.usize(..4)] } else { 3.0 * rng.f64() };
        let multipliers: Vec<f64> = (0..=problem.weights.len() + cuts.len()).map(multiplier).collect();
        let bound = Bound::new(&problem, &live, &cuts, &multipliers);
        for_each_layout(&problem, &live, |layout, value| {
            let point = point_of(&problem, layout);
            assert!(cuts.iter().all(|cut| cut.violation(&point) <= 0.0), "{cuts:?} cut off {layout:?}");
            assert!(bound.value() <= value && layout.iter().all(|&pose| bound.with_pose(pose as usize) <= value));
        });
    });
}

/// The value of the solution of `relaxation`, worked out from the problem, once it is seen to meet every constraint.
fn fractional_value(problem: &ListedProblem, relaxation: &Relaxation) -> f64 {
    let point = relaxation.point(problem);
    let share = |poses: &mut dyn Iterator<Item = usize>| poses.map(|pose| point.poses[pose]).sum::<f64>();
    assert!(point.poses.iter().chain(&point.items).all(|&value| value > -1e-6));
    assert!(share(&mut (0..problem.pose_count()).filter(|&pose| !relaxation.live[pose])) < 1e-6);
    assert!((0..problem.camera_count()).all(|camera| (share(&mut problem.poses_of(camera)) - 1.0).abs() < 1e-6));
    assert!(share(&mut (0..problem.pose_count()).filter(|&pose| problem.spends(pose))) < problem.budget as f64 + 1e-6);
    for (covered_by, blind) in problem.covered_by.iter().zip(&point.items) {
        assert!(blind + share(&mut covered_by.iter().map(|&pose| pose as usize)) > 1.0 - 1e-6);
    }
    assert!(relaxation.cuts.iter().all(|cut| cut.violation(&point) < 1e-6));
    let costs = problem.costs.iter().chain(&problem.weights);
    costs.zip(point.poses.iter().chain(&point.items)).map(|(&cost, value)| cost as f64 * value).sum()
}

/// By duality, a solution and a bound of the same value are both optimal.
#[test]
fn the_simplex_ends_with_a_solution_as_good_as_its_proven_bound() {
    let mut rounds_with_cuts = 0;
    trials(300, |rng| {
        let (problem, layout) = random_problem(rng, 1 << 50);
        let control = Control::new();
        let mut worker = worker(&problem, &layout, &control);
        let mut node = Node::root(&problem, &layout);
        if rng.bool() {
            let mut method = FirstOrder::new(&problem, &layout);
            method.advance(&problem, &worker.effort);
            node = node.with_multipliers(&problem, &method.multipliers);
        }
        let mut relaxation = Relaxation::new(node, &mut worker);
        for _ in 0..4 {
            assert_eq!(relaxation.run_simplex(100_000, &mut worker), End::Optimal);
            let value = fractional_value(&problem, &relaxation);
            relaxation.prove(&mut worker);
            assert!(
                (value - 0.1..value + 1.0).contains(&(relaxation.bound as f64)),
                "{} for {value}",
                relaxation.bound
            );
            rounds_with_cuts += u32::from(relaxation.add_cuts(&mut worker));
            let live = random_live(rng, &problem, &layout);
            (0..live.len()).filter(|&pose| !live[pose] && rng.u8(..4) == 0).for_each(|pose| relaxation.forbid(pose));
        }
    });
    assert!(rounds_with_cuts > 0 || std::env::var_os("FLOORSIGHT_TRIALS").is_some());
}

#[test]
fn the_first_order_method_comes_near_the_optimum_of_the_relaxation() {
    trials(60, |rng| {
        let (problem, layout) = random_problem(rng, 1 << 30);
        let control = Control::new();
        let mut worker = worker(&problem, &layout, &control);
        let mut relaxation = Relaxation::new(Node::root(&problem, &layout), &mut worker);
        relaxation.run_simplex(100_000, &mut worker);
        let optimum = fractional_value(&problem, &relaxation);
        let mut method = FirstOrder::new(&problem, &layout);
        (0..60).for_each(|_| method.advance(&problem, &worker.effort));
        assert!(
            (0.98 * optimum - 0.5..optimum + 0.1).contains(&method.objective),
            "{} for {optimum}",
            method.objective
        );
    });
}

#[test]
fn shares_that_are_not_numbers_still_leave_a_branch() {
    trials(60, |rng| {
        let (problem, layout) = random_problem(rng, 200);
        let control = Control::new();
        let mut worker = worker(&problem, &layout, &control);
        let mut relaxation = Relaxation::new(Node::root(&problem, &layout), &mut worker);
        relaxation.simplex.value.fill([f64::NAN, f64::INFINITY][rng.usize(..2)]);
        let children = branch(&relaxation, &mut Pseudocosts::new(&problem), &mut Vec::new(), &mut worker);
        assert_eq!(children.is_some(), problem.pose_count() > problem.camera_count());
    });
}
