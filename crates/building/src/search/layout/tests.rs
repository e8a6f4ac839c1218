//! The board against the polygons that cameras serve, and what a search keeps.

use std::collections::BTreeSet;

use floorsight_base::testing::trials;

use super::Layouts;
use crate::search::catalogue::{Catalogue, Pose};
use crate::search::part::parts;
use crate::search::tests::{every_pose, random_building, random_job};

#[test]
fn a_pose_marks_the_points_that_its_polygon_holds() {
    trials(30, |rng| {
        let building = random_building(rng);
        let job = random_job(rng, &building, 7.0, None);
        let catalogue = Catalogue::new(&job, u64::MAX).unwrap();
        for part in &parts(&catalogue) {
            let (board, mut poses) = (Layouts::new(&catalogue, part, 0).0.board, every_pose(&catalogue));
            poses.retain(|pose| {
                part.all_mounts(&catalogue).any(|mount| mount == pose.mount)
                    && part.products(&catalogue).any(|own| own == pose.product)
            });
            for pose in rng.choose_multiple(poses, 5) {
                let (marks, camera, eye) =
                    (board.place(pose).marks, catalogue.camera(&pose), board.samples.eye(pose.mount));
                let served =
                    Vec::from_iter(part.layers.iter().map(|layer| building.floors[0].served(&camera, &layer.need)));
                for (number, block) in board.samples.blocks.iter().enumerate() {
                    let (marked, served) =
                        (marks.iter().find(|mark| mark.0 as usize == number), &served[block.layer as usize]);
                    for bit in 0..block.all.count_ones() {
                        let point = camera.at
                            + (f64::from(block.point(bit)[0] - eye[0]), f64::from(block.point(bit)[1] - eye[1]));
                        let is_on_edge =
                            || served.nearest_on_edge(point).is_some_and(|foot| foot.distance(point) < 1e-3);
                        assert!(
                            marked.is_some_and(|mark| mark.1 >> bit & 1 == 1) == served.contains(point) || is_on_edge()
                        );
                    }
                }
            }
        }
    });
}

#[test]
fn a_camera_adds_its_worth_and_a_changed_board_is_as_a_new_one() {
    trials(30, |rng| {
        let building = random_building(rng);
        let job = random_job(rng, &building, 30.0, Some(35.0));
        let catalogue = Catalogue::new(&job, u64::MAX).unwrap();
        for part in &parts(&catalogue) {
            let ([mut board, mut fresh], mut poses) =
                ([0; 2].map(|seed| Layouts::new(&catalogue, part, seed).0.board), every_pose(&catalogue));
            poses.retain(|pose| part.mounts.contains(&pose.mount) && catalogue.own(pose.product).is_none());
            for pose in rng.choose_multiple(poses, 20) {
                let (before, worth) = (board.blind + board.penalty(), board.worth(&pose));
                board.add(pose);
                assert!((before - worth - board.blind - board.penalty()).abs() < 1e-6);
                if rng.bool() {
                    board.lift(rng.usize(..board.cameras.len()));
                }
            }
            fresh.load(&board.layout());
            assert_eq!((&fresh.open, fresh.cost, fresh.penalty()), (&board.open, board.cost, board.penalty()));
            assert!((fresh.blind - board.blind).abs() < 1e-6);
        }
    });
}

#[test]
fn thinning_takes_the_camera_that_weighing_them_all_would() {
    trials(30, |rng| {
        let building = random_building(rng);
        let job = random_job(rng, &building, 30.0, Some(35.0));
        let catalogue = Catalogue::new(&job, u64::MAX).unwrap();
        for part in parts(&catalogue).iter().filter(|part| part.demands.is_empty()) {
            let (mut board, mut poses) = (Layouts::new(&catalogue, part, 0).0.board, every_pose(&catalogue));
            poses.retain(|pose| part.mounts.contains(&pose.mount) && catalogue.own(pose.product).is_none());
            rng.choose_multiple(poses, 12).into_iter().for_each(|pose| board.add(pose));
            let mut thinning = super::Thinning::new(&board);
            while board.cameras.len() > part.own.len() {
                let mut ratios = Vec::new();
                for place in 0..board.cameras.len() {
                    board.change(place, |board, pose| {
                        ratios.push((pose, board.worth(&pose) / catalogue.cost(&pose) as f64));
                        pose
                    });
                }
                let dropped = thinning.drop_least(&mut board).unwrap();
                let least = ratios.iter().map(|each| each.1).fold(f64::INFINITY, f64::min);
                assert!(ratios.iter().any(|&(pose, ratio)| pose == dropped && ratio <= least + 1e-9));
            }
            assert_eq!(thinning.drop_least(&mut board), None);
        }
    });
}

#[test]
fn after_a_round_a_part_counts_the_cameras_of_its_best_layout() {
    trials(10, |rng| {
        let (building, control) = (random_building(rng), crate::Control::new());
        let job = random_job(rng, &building, 30.0, None);
        let catalogue = Catalogue::new(&job, u64::MAX).unwrap();
        for part in &parts(&catalogue) {
            let (mut layouts, budget) = (Layouts::new(&catalogue, part, 0).0, 3 * catalogue.products[0].cost);
            layouts.construct(budget, 0.0, &control);
            layouts.improve(&[budget], 3_000_000, u64::MAX, &control);
            assert_eq!(layouts.camera_count(), layouts.nearest_miss(budget).len());
        }
    });
}

#[test]
fn a_mix_that_a_cheaper_one_beats_still_gets_its_turns() {
    let (mut elites, mut rng) = (super::Elites::default(), fastrand::Rng::with_seed(0));
    let layout = |mount| super::Layout::from([Pose { mount, product: 0, aims: Default::default() }]);
    for (mount, (cost, blind)) in (0..).zip([(10, 5.0), (11, 7.0), (11, 6.0), (12, 50.0), (13, 0.0)]) {
        elites.offer(cost, blind, layout(mount));
    }
    let turns = Vec::from_iter((0..20).map(|_| elites.choose(12, 3.0, &mut rng).unwrap()[0].mount));
    assert_eq!(BTreeSet::from_iter(turns), [0, 2].into());
}
