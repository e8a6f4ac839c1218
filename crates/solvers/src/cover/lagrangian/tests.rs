//! The parts of the Lagrangian search, each against a plain twin. A good first layout hides their faults end to end.

use std::sync::Arc;

use fastrand::Rng;
use floorsight_base::Instant;

use super::board::Board;
use super::column_generation::{ColumnGeneration, Duals};
use super::core::Fixed;
use super::incumbents::Incumbents;
use super::line::{Line, Objective};
use super::matrix::Matrix;
use super::node::{Bounder, Node};
use super::regions::Regions;
use super::runs::{ItemRun, Joiner, Spread, Sums, range};
use super::tiles::Tiles;
use super::tree::{Scratch, Task, Tree};
use super::{Context, begin};
use crate::control::{Control, Effort, Techniques};
use crate::cover::tests::{for_each_choice, random_goal, random_sample};
use crate::cover::{Model, Run, Technique};
use crate::testing::trials;

fn random_set(rng: &mut Rng, items: u32) -> Vec<u32> {
    let (density, mut inside) = (rng.u8(1..40), false);
    let toss = |_: &u32| {
        inside ^= rng.u8(..density) == 0;
        inside
    };
    (0..items).filter(toss).collect()
}

fn joined(rng: &mut Rng, joiner: &mut Joiner, set: &[u32]) -> Vec<ItemRun> {
    let mut shuffled = set.to_vec();
    rng.shuffle(&mut shuffled);
    joiner.join(shuffled.into_iter().map(|item| [item, item + 1])).to_vec()
}

#[test]
fn runs_hold_sum_and_spread_as_their_items_do() {
    trials(100, |rng| {
        let items = [rng.u32(..70), 127, 128, rng.u32(4000..9000)][rng.usize(..4)];
        let (values, mut joiner): (Vec<u64>, _) =
            ((0..items).map(|_| rng.u64(..1 << 48)).collect(), Joiner::new(items as usize));
        let (sums, mut spread) = (Sums::of(values.iter().copied()), Spread::default());
        for _ in 0..2 {
            let sets: Vec<Vec<u32>> = (0..3).map(|_| random_set(rng, items)).collect();
            let runs: Vec<Vec<ItemRun>> = sets.iter().map(|set| joined(rng, &mut joiner, set)).collect();
            let (mut totals, mut expected) = (vec![0.0; items as usize], vec![0.0; items as usize]);
            spread.total(runs.iter().map(Vec::as_slice).zip([0.25, 0.5, 2.0]), &mut totals);
            for ((set, runs), amount) in sets.iter().zip(&runs).zip([0.25, 0.5, 2.0]) {
                assert!(runs.iter().flat_map(range).eq(set.iter().map(|&item| item as usize)));
                assert!(runs.as_flattened().is_sorted_by(|one, next| one < next));
                assert_eq!(sums.over(runs), set.iter().map(|&item| values[item as usize]).sum::<u64>());
                set.iter().for_each(|&item| expected[item as usize] += amount);
            }
            assert_eq!(totals, expected);
        }
    });
}

#[test]
fn the_quick_exponential_is_near_the_true_one() {
    for power in (0..5000).map(|step| step as f32 * -0.01) {
        assert!((super::shares::exp(power) / power.exp() - 1.0).abs() < 1e-3, "{power}");
    }
}

/// Calls `test` with a random model and its matrix.
fn with_matrix(rng: &mut Rng, choices: usize, test: impl FnOnce(&mut Rng, &Model, &Matrix)) {
    let sample = random_sample(rng, choices, 10);
    let model = sample.model();
    test(rng, &model, &Matrix::new(&model, &vec![true; model.poses.len()], &Control::new()));
}

/// Every layout of `matrix`, with what it spends and what it loses.
fn layouts(model: &Model, matrix: &Matrix) -> Vec<(Vec<u32>, (u64, Fixed))> {
    let mut all = Vec::new();
    for_each_choice(model, |choice| all.push((matrix.layout(choice), matrix.evaluate(&matrix.layout(choice)))));
    all
}

fn height_above(line: Line, (spent, loss): (u64, Fixed)) -> Fixed {
    loss - (line.intercept - Fixed::from(line.rate) * Fixed::from(spent))
}

#[test]
fn summing_by_sectors_equals_adding_up_each_pose() {
    trials(200, |rng| {
        with_matrix(rng, 1 << 20, |rng, _, matrix| {
            let values: Vec<u64> = (0..matrix.items.len()).map(|_| rng.u64(..1 << 40)).collect();
            let core = matrix.core((0..matrix.poses.len() as u32).collect(), None);
            let plain =
                (0..matrix.poses.len() as u32).map(|pose| core.items_of(pose).map(|item| values[item]).sum::<u64>());
            assert_eq!(matrix.worths(&values, &Control::new()), plain.collect::<Vec<_>>());
        });
    });
}

#[test]
fn any_multipliers_give_a_line_and_reduced_costs_that_hold_for_every_layout() {
    trials(400, |rng| {
        with_matrix(rng, 200, |rng, model, matrix| {
            let core = matrix.core((0..matrix.poses.len() as u32).collect(), None);
            let multiplier = |rng: &mut Rng, most: u64| match rng.u8(..40) {
                odd @ 0..5 => [f32::NAN, f32::INFINITY, -1.0, -1e30, 1e30][usize::from(odd)],
                _ => 1.2 * rng.f32() * most as f32,
            };
            let multipliers = core.items.sizes.iter().map(|&size| multiplier(rng, size)).collect();
            let mut node = Node { live: core.origins.clone(), multipliers, ..Node::default() };
            let mut branches = Vec::new();
            for _ in 0..rng.usize(..4) {
                let poses: Vec<u32> = node.live.iter().copied().filter(|_| rng.u8(..5) == 0).collect();
                let is_used = rng.bool() && !poses.is_empty();
                node = if is_used { node.with_some_of(&core, &poses) } else { node.without(&poses) };
                branches.push((poses, is_used));
            }
            node.rows.iter_mut().for_each(|row| row.multiplier = multiplier(rng, 3 * matrix.unit as u64));
            let mut bounder = Bounder::default();
            let line = bounder.prove(&core, &node, 4.0 * rng.f32());
            for (layout, sums) in layouts(model, matrix) {
                if branches.iter().all(|(poses, is_used)| layout.iter().any(|pose| poses.contains(pose)) == *is_used) {
                    let cost = |pose: &u32| Fixed::from(bounder.reduced_costs[node.live.binary_search(pose).unwrap()]);
                    assert!(height_above(line.unwrap(), sums) >= layout.iter().map(cost).sum());
                }
            }
        });
    });
}

/// Runs the ascent of a whole matrix to its end.
fn final_duals(context: Context) -> Arc<Duals> {
    let Context { matrix, incumbents, goal, run } = context;
    let mut generation = ColumnGeneration::new(matrix, begin(context, None, Instant::now()), run);
    let stages =
        std::iter::repeat_with(|| generation.advance(matrix, incumbents, goal, run, &Effort::endless(run.control)));
    stages.take(1000).find(|duals| duals.are_final).expect("the ascent ends")
}

#[test]
fn the_gains_of_regions_are_paid_by_every_layout() {
    let mut with_gains = 0;
    trials(300, |rng| {
        with_matrix(rng, 1500, |rng, model, matrix| {
            let (control, goals) = (Control::new().threads(1), [random_goal(rng, model)]);
            let (full, incumbents) =
                (Run::new(&control, Techniques::ALL), Incumbents::new(matrix, &goals, 0, &control));
            let tiny = Run::new(&control, Techniques::from_bits(rng.u64(..) & !(1 << Technique::FullSize as u8)));
            let duals = final_duals(Context {
                matrix,
                incumbents: &incumbents,
                goal: 0,
                run: if rng.bool() { &full } else { &tiny },
            });
            let regions = Regions::new(matrix, duals.clone(), 1 << 30, &tiny, &Effort::endless(&control));
            regions.work(matrix, &tiny, &mut Scratch::default(), &Effort::new(&control, 1 << 22));
            with_gains += u32::from(regions.line().intercept > duals.line.intercept + matrix.unit / 4);
            layouts(model, matrix).into_iter().for_each(|(_, sums)| assert!(height_above(regions.line(), sums) >= 0));
        });
    });
    assert!(with_gains > 20 || std::env::var_os("FLOORSIGHT_TRIALS").is_some(), "{with_gains}");
}

#[test]
fn a_tree_alone_finds_the_best_layout_and_never_passes_it() {
    trials(300, |rng| {
        with_matrix(rng, 300, |rng, model, matrix| {
            let (control, goals) = (Control::new(), [random_goal(rng, model)]);
            let (incumbents, core) = (
                Incumbents::new(matrix, &goals, 0, &control),
                matrix.core((0..matrix.poses.len() as u32).collect(), None),
            );
            let (objective, granularity, limit) =
                (incumbents.objective(0), incumbents.granularity(0), incumbents.worst(0));
            let values = layouts(model, matrix).into_iter().filter_map(|(_, sums)| objective.value(sums));
            let optimum = values.filter(|&value| value <= limit).min();
            let start = [0.0, f32::NAN, matrix.unit as f32][rng.usize(..3)];
            let root =
                Node { live: core.origins.clone(), multipliers: vec![start; matrix.items.len()], ..Node::default() };
            // A scale that is not a number spoils every step of the ascent.
            let scale = if rng.u8(..8) == 0 { f32::NAN } else { 5.0 * matrix.unit as f32 };
            let task = Task {
                objective,
                granularity,
                scale,
                trials: rng.usize(1..4),
                max_bytes: rng.u64(..20_000),
                techniques: Techniques::from_bits(rng.u64(..)),
            };
            let (tree, mut scratch) = (Tree::new(core, root, limit, task), Scratch::default());
            while tree.bound() <= tree.limit() {
                tree.work(&mut scratch, &Effort::new(&control, 1));
                assert!(optimum.is_none_or(|optimum| tree.bound() <= optimum));
            }
            assert_eq!(tree.best().and_then(|layout| objective.value(matrix.evaluate(&layout))), optimum);
        });
    });
}

#[test]
fn the_ascent_comes_near_the_optimum_of_an_odd_cycle() {
    // Each of 51 mounts sees two neighbours of 51 items in a ring, so halves of them all see everything.
    let mut sectors = crate::lists::Lists::default();
    (0..51).for_each(|item| sectors.push([item, (item + 1) % 51]));
    let mut model = Model::new(vec![100; 51], vec![0; 51], &sectors);
    for mount in 0..51 {
        model.add_pose([mount..mount + 1, 0..0, 0..0], 1);
        model.end_camera(true);
    }
    let control = Control::new();
    let (matrix, run) =
        (Matrix::new(&model, &vec![true; model.poses.len()], &control), Run::new(&control, Techniques::ALL));
    let incumbents = Incumbents::new(&matrix, &[crate::cover::Goal::Cheapest { max_blind: 0 }], 0, &control);
    let line = final_duals(Context { matrix: &matrix, incumbents: &incumbents, goal: 0, run: &run }).line;
    let cameras = Objective::Cheapest { max_loss: 0 }.bound(line) as f64 / super::line::PRICE_UNIT as f64;
    assert!((25.2..25.501).contains(&cameras), "{cameras}");
}

#[test]
fn a_board_counts_what_its_layout_loses() {
    trials(200, |rng| {
        with_matrix(rng, 1 << 30, |rng, _, matrix| {
            let core = matrix.core((0..matrix.poses.len() as u32).collect(), None);
            let shares: Vec<(u32, f32)> = core.origins.iter().map(|&pose| (pose, rng.f32())).collect();
            let tiles = Tiles::new(&core, &shares[..rng.usize(..=shares.len())]);
            let (unit, mut board) = (tiles.unit, Board::new(core.clone(), tiles, matrix.cameras.len()));
            for pose in (0..40).filter_map(|_| rng.choice(&core.origins).copied()) {
                match board.placed[core.pose(pose).camera as usize] {
                    super::board::NONE => board.put(pose),
                    placed => _ = board.lift(placed),
                }
                let mut watchers = vec![0; core.items.len()];
                board.layout().flat_map(|pose| core.items_of(pose)).for_each(|item| watchers[item] += 1);
                let (required, plain): (Vec<_>, Vec<_>) =
                    (0..watchers.len()).partition(|&item| core.items.is_required(item));
                assert_eq!(
                    board.misses_a_requirement(),
                    required.iter().any(|&item| watchers[item] < core.items.demands[item])
                );
                let seen = plain
                    .iter()
                    .filter(|&&item| watchers[item] > 0)
                    .map(|&item| (core.items.weights[item] / unit).max(1));
                assert!(!required.is_empty() || -board.loss == seen.sum::<u64>() as i64);
            }
        });
    });
}
