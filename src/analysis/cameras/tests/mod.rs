//! Every answer here is also checked against its witness.

mod contest;
mod exhaustive;
mod limits;
mod real;
mod real_exhaustive;
mod requirements;

use super::*;
use crate::plan::Cell;
use crate::testing::plans::plan;
use crate::verify;

fn aimed(plan: &Plan, options: &AimOptions) -> CameraAnswer {
    let answer = aim(plan, options, &Control::new().threads(1)).unwrap();
    verify::aim(plan, options, &answer).unwrap();
    answer
}

fn placed(plan: &Plan, options: &PlaceOptions) -> CameraAnswer {
    let answer = place(plan, options, &Control::new().threads(1)).unwrap();
    verify::place(plan, options, &answer).unwrap();
    answer
}

/// A camera's entry in a plan file. The lines of `rest` are parted by commas.
fn camera(row: i32, col: i32, rest: &str) -> String {
    format!("[[camera]]\nrow = {row}\ncol = {col}\n{}\n", rest.replace(", ", "\n"))
}

#[test]
fn answer_shows_before_after_turn_and_blind_areas() {
    let plan =
        plan("..#....", &format!("cell_size = 0.5\norigin = [10, 20]\n{}", camera(0, 3, "heading = 270, fov = 10")));
    let answer = aimed(&plan, &AimOptions::new());
    assert_eq!(answer.before.unwrap().floor.seen_cells, 1);
    assert_eq!((answer.cameras[0].heading, answer.cameras[0].turn), (90.0, Some(180.0)));
    assert_eq!((answer.cameras[0].position, answer.coverage.floor.seen_area), (Some([11.75, 20.25]), 1.0));
    let [area] = &answer.coverage.blind_areas[..] else { panic!("one area is blind") };
    assert_eq!((area.bounds, area.area), ([Cell::new(0, 0), Cell::new(0, 1)], 0.5));
}

#[test]
fn ring_shaped_blind_area_is_named_by_a_cell_of_its_own() {
    let answer = aimed(&plan(".../.#./...", ""), &AimOptions::new());
    assert_eq!(answer.coverage.blind_areas[0].at, Cell::new(0, 1));
    assert_eq!(answer.coverage.blind_runs, [[0, 0, 2], [1, 0, 0], [1, 2, 2], [2, 0, 2]]);
}

#[test]
fn cameras_that_could_only_swap_roles_stay_while_another_turns() {
    for (one, other) in [(90, 270), (270, 90)] {
        let cameras = [(2, one), (3, other), (7, 270)];
        let cameras = cameras.map(|(col, heading)| camera(0, col, &format!("heading = {heading}, type = 1")));
        let answer = aimed(&plan("......#...", &cameras.concat()), &AimOptions::new());
        let turns: Vec<_> = answer.cameras.iter().map(|camera| camera.turn).collect();
        assert_eq!(turns, [Some(0.0), Some(0.0), Some(180.0)]);
    }
}

#[test]
fn keep_names_the_cameras_without_a_heading() {
    let plan = plan("...", &[camera(0, 0, "name = 'lobby'"), camera(0, 1, "heading = 0"), camera(0, 2, "")].concat());
    let error = aim(&plan, &AimOptions::new().keep(true), &Control::new()).unwrap_err();
    assert_eq!(error.message(), "camera \"lobby\" at (0, 0) and the camera at (0, 2) have no heading to keep");
}

#[test]
fn coverage_counts_as_the_decimal_that_was_written() {
    for (total, percent, blind) in [(1000, 99.9, 1), (100, 7.0, 93), (1000, 0.7, 993), (3, 66.66666666666667, 0)] {
        assert_eq!(options::most_blind(total, percent), blind, "{percent}% of {total}");
    }
    assert_eq!([0.0, -0.0, 1e-300, 100.0].map(|percent| options::most_blind(1 << 54, percent) >> 53), [2, 2, 1, 0]);
}

#[test]
fn senseless_coverage_is_refused() {
    let curve = PlaceOptions::coverage(50.0).curve(true);
    for options in [-1.0, 100.5, f64::NAN].map(PlaceOptions::coverage).into_iter().chain([curve]) {
        assert_eq!(place(&plan("#.", ""), &options, &Control::new()).unwrap_err().kind(), crate::ErrorKind::Input);
    }
}

#[test]
fn curve_ends_where_the_mounts_do() {
    let answer = placed(&plan("#..#.#", ""), &PlaceOptions::cameras(usize::MAX).curve(true));
    let values: Vec<_> = answer.curve.iter().map(|point| point.value.unwrap()).collect();
    assert_eq!((values, answer.cameras.len()), (vec![3, 1, 0, 0], 2));
}

#[test]
fn verify_rejects_each_kind_of_false_answer() {
    let plan = plan("#....#..#", &camera(0, 1, "heading = 0"));
    let options = PlaceOptions::cameras(1);
    let answer = placed(&plan, &options);
    let lies: [fn(&mut CameraAnswer); 9] = [
        |answer| (answer.value, answer.lower_bound) = (Some(1), Some(1)),
        |answer| answer.status = Status::Feasible,
        |answer| answer.cameras[0].heading = 270.0,
        |answer| answer.cameras[1].heading += 1.0,
        |answer| answer.cameras[0].alone_cells += 1,
        |answer| answer.cameras.clear(),
        |answer| answer.coverage.floor.percent = 99.0,
        |answer| answer.before = None,
        |answer| answer.before.as_mut().unwrap().blind_areas.reverse(),
    ];
    for (number, lie) in lies.into_iter().enumerate() {
        let mut answer = answer.clone();
        lie(&mut answer);
        assert!(verify::place(&plan, &options, &answer).is_err(), "lie {number}");
    }
    assert!(verify::place(&plan, &PlaceOptions::cameras(0), &answer).is_err());
}

#[cfg(feature = "cli")]
#[test]
fn exported_model_carries_the_weight_that_nothing_sees() {
    let plan = plan("...#..", &camera(0, 1, "type = 2"));
    let text = aim_lp(&plan, &AimOptions::new(), &Control::new()).unwrap();
    let expected = "\
Minimize
 value: 2 one + blind_1 + blind_2 + blind_3
Subject To
 constant: one = 1
 camera_0: + aim_0_1_0 + aim_0_1_90 = 1
 see_1: + aim_0_1_90 + blind_1 >= 1
 see_2: + aim_0_1_0 + aim_0_1_90 + blind_2 >= 1
 see_3: + aim_0_1_90 + blind_3 >= 1
Binaries
 one aim_0_1_0 aim_0_1_90
End
";
    let model = &text[text.find("Minimize").unwrap()..];
    assert_eq!(model, expected);
}
