//! `sneak`, `escape` and `guard` on buildings.

use std::fs;

use serde_json::json;

use crate::support::{Run, repository, run};

fn stored(name: &str) -> String {
    fs::read_to_string(repository().join("tests/data/plans").join(name)).unwrap()
}

fn ask(line: &str, plan: &str) -> Run {
    run(&Vec::from_iter(line.split(' ')), plan)
}

/// The plan that `line` saves.
fn saved(line: &str, plan: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.toml");
    run(&Vec::from_iter(line.split(' ').chain(["--save", path.to_str().unwrap()])), plan).exits(0).prints("Optimal");
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_barrier_stops_a_walker_of_its_own_width_at_any_angle() {
    for name in ["doorway-084-turned.toml", "barrier-072.toml"] {
        let guarded = saved("guard --to safe --verify", &stored(name));
        for body in [0.5, 0.7] {
            ask(&format!("sneak --from outside --to safe --require-seen --body {body}"), &guarded).exits(0);
        }
    }
}

#[test]
fn a_gap_of_74_cm_lets_the_walker_past_unseen() {
    let check = "sneak --from outside --to safe --require-seen --verify";
    ask(check, &stored("gap-074.toml")).exits(1).says("there is an unseen route");
    ask(&format!("{check} --body 0.75"), &stored("gap-074.toml")).exits(0);
}

#[test]
fn an_intruder_climbs_a_counter_and_one_who_escapes_does_not() {
    let plan = stored("two-floors.toml");
    let answer =
        ask("sneak --from outside --to 8,3m --json", &plan).exits(0).says("0.5 m wide cannot pass the door \"Hatch\"");
    let route = &answer.json()["routes"][0];
    assert_eq!((&route["watched"], &route["door_cost"]), (&json!(0), &json!(3)));
    assert!((8.0..9.5).contains(&route["length"].as_f64().unwrap()), "{route}");
    let answer = ask("escape --person 1,3m --person 8,3m --json", &plan).exits(1).json();
    assert_eq!((&answer["value"], &answer["reason"]), (&json!(1), &json!("the person at (8, 3) m has no way out")));
    assert_eq!(answer["doors"][0]["rooms"], json!(["Shop", "outside"]));
}

#[test]
fn a_walk_stays_on_the_floor_that_is_named() {
    let plan = stored("two-floors.toml");
    ask("escape --person 2,2m --floor first", &plan).exits(0).prints("Stairs");
    ask("sneak --from outside --to attic", &plan).exits(2).says("is on the floor \"first\"").says("--floor first");
    ask("sneak --from outside --to attic --floor cellar", &plan).exits(2).says("no floor called \"cellar\"");
    ask("sneak --from outside --to 6,3m", &plan).exits(2).says("is inside something solid");
    ask("sneak --from outside --to 1e9,3m", &plan).exits(2).says("from the building");
    ask("sneak --from outside --to store --body 9", &plan).exits(2).says("above the limit of 8 m");
    let guarded = saved("guard --to store", &plan);
    ask("sneak --from outside --to attic --floor first --require-unseen", &guarded)
        .exits(1)
        .says("floor has no cameras");
}

#[test]
fn guard_chooses_the_proposed_cameras_anew_unless_they_are_kept() {
    let camera = "[[camera]]\nat = [9.9, 0.1]\nheading = 0\nstatus = 'proposed'\n";
    let plan = stored("two-floors.toml") + camera;
    let value = |line: &str| ask(line, &plan).exits(0).json()["value"].clone();
    assert_eq!(["guard --to store --json", "guard --to store --keep --json"].map(value), [1, 2]);
    let twice = ask("guard --to store --depth 2 --json --verify", &plan).exits(0).json();
    assert_eq!((&twice["value"], &twice["if_fails_tracks"]), (&json!(2), &json!([null, null])));
}

#[test]
fn a_room_behind_an_outer_door_cannot_be_guarded() {
    let answer = ask("guard --to shop --json", &stored("two-floors.toml")).exits(1).json();
    assert!(answer["reason"].as_str().unwrap().contains("has no floor between the two places"), "{answer}");
    assert_eq!(answer["unseen_tracks"].as_array().unwrap().len(), 1);
}

#[test]
fn in_a_building_with_no_way_in_nothing_passes() {
    let plan = "version = 3\nwall = [{ line = [[0, 0], [4, 0], [4, 4], [0, 4], [0, 0]] }]\n\
        zone = [{ name = 'safe', area = [[0, 0], [4, 0], [4, 4], [0, 4]] }]\ncamera = [{ at = [1, 1], heading = 0 }]";
    ask("sneak --from outside --to safe --require-seen", plan).exits(1).says("there is no way at all");
    for question in ["guard --to safe --json", "escape --everyone --json"] {
        assert_eq!(ask(question, plan).exits(1).json()["status"], "infeasible");
    }
}
