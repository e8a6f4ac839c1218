//! What an answer says when its requirements cannot be met.

use super::*;

const ZONES: &str = "[legend]
V = { kind = 'floor', name = 'vault', must = 'see' }
P = { kind = 'floor', must = 'hide' }
m = { kind = 'floor', mount = true }
";

fn zoned(map: &str, cameras: &str) -> Plan {
    plan(map, &format!("{ZONES}{cameras}"))
}

#[track_caller]
fn assert_fails(answer: &CameraAnswer, reason: &str, cols: &[i32], seen_cells: u64) {
    assert_eq!((answer.status, answer.reason.as_deref()), (Status::Infeasible, Some(reason)));
    assert_eq!(answer.at_fault, cols.iter().map(|&col| Cell::new(0, col)).collect::<Vec<_>>());
    assert_eq!(answer.coverage.floor.seen_cells, seen_cells);
}

#[test]
fn keep_names_both_kinds_of_broken_zone() {
    let answer = aimed(&zoned("V..P", &camera(0, 1, "heading = 90, name = 'hall'")), &AimOptions::new().keep(true));
    let reason = "camera \"hall\" at (0, 1) sees (0, 3) in \"P\", which must stay hidden; \
        no camera sees (0, 0) in \"vault\", which must be seen";
    assert_fails(&answer, reason, &[0, 3], 2);
}

#[test]
fn camera_that_cannot_look_away_is_named_and_the_others_are_still_aimed() {
    let answer = aimed(&zoned("P.#...", &[camera(0, 1, "type = 5"), camera(0, 3, "")].concat()), &AimOptions::new());
    let reason =
        "the camera at (0, 1) sees (0, 0) in \"P\", which must stay hidden, and no heading avoids all hidden cells";
    assert_fails(&answer, reason, &[0], 4);
}

#[test]
fn cell_out_of_all_sight_is_named() {
    let answer = aimed(&zoned("V#..V", &camera(0, 2, "")), &AimOptions::new());
    assert_fails(&answer, "no camera can see (0, 0) in \"vault\", which must be seen", &[0], 3);
    let answer = aimed(&zoned(".VP", &camera(0, 0, "")), &AimOptions::new());
    let reason = "no camera can see (0, 1) in \"vault\", which must be seen, without also seeing a hidden cell";
    assert_fails(&answer, reason, &[1], 1);
}

#[test]
fn conflict_is_narrowed_to_its_cells_and_cameras() {
    let cameras = [camera(0, 0, ""), camera(0, 6, ""), camera(0, 10, "")].concat();
    let answer = aimed(&zoned(".VV#VV.V#V.", &cameras), &AimOptions::new());
    let reason = "the camera at (0, 6) cannot see (0, 4) and (0, 7) in \"vault\", which must be seen at once";
    assert_fails(&answer, reason, &[4, 7], 8);
}

#[test]
fn too_small_a_budget_is_named() {
    let answer = placed(&zoned("mV#mV.", ""), &PlaceOptions::cameras(1));
    assert_fails(
        &answer,
        "1 added camera cannot see (0, 1) and (0, 4) in \"vault\", which must be seen at once",
        &[1, 4],
        3,
    );
}

#[test]
fn coverage_out_of_reach_says_what_can_be_reached_and_what_no_mount_sees() {
    let answer = placed(&zoned("..m.#...", ""), &PlaceOptions::coverage(50.0));
    let reason = "50% coverage is out of reach: the most that can be reached is 42.85%; \
        no camera or mount sees 3 cells at (0, 6); for more mounts, give a symbol or a shape of the plan \
        `mount = true`, or set `mounts = \"ceiling\"` under [defaults]";
    assert_fails(&answer, reason, &[6], 3);
}
