//! What is claimed of a building is true of its geometry, where a grid of cells would be wrong.

use serde_json::Value;

use crate::support::{ask, run, zone};

fn kept(plan: &str, code: i32) -> Value {
    ask(&format!("aim {plan}.toml --keep --json --verify")).exits(code).json()
}

fn seen_area(answer: &Value) -> f64 {
    answer["coverage"]["floor"]["seen_area"].as_f64().unwrap()
}

#[test]
fn thin_walls_that_are_drawn_as_areas_block_sight() {
    let answer = ask("place thin-area-walls.toml --coverage 95 --json --verify").exits(0).json();
    assert_eq!(answer["value"], 6);
    assert!(answer["coverage"]["floor"]["percent"].as_f64() >= Some(95.0));
}

#[test]
fn a_camera_beside_a_wall_stays_on_its_side() {
    let answer = kept("camera-beside-wall", 1);
    assert_eq!(answer["cameras"][0]["position"], serde_json::json!([5.35, 2.2]));
    assert_eq!((&answer["status"], &zone(&answer, "changing room")["holds"]), (&"infeasible".into(), &false.into()));
}

#[test]
fn zones_smaller_than_a_cell_count() {
    let answer = kept("tiny-zones", 1);
    for name in ["pin pad", "till"] {
        let zone = zone(&answer, name);
        assert!(zone["holds"] == false && (zone["area"].as_f64().unwrap() - 0.16).abs() < 1e-3, "{zone}");
        assert!(answer["reason"].as_str().unwrap().contains(name));
    }
}

#[test]
fn a_room_whose_point_is_beside_its_wall_stays_private() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("a.html");
    let line = format!("report room-on-wall.toml --coverage 95 --json --verify -o {}", page.display());
    let answer = &ask(&line).exits(0).json()["place"];
    let toilet = zone(answer, "WC");
    assert!(toilet["holds"] == true && (17.0..18.0).contains(&toilet["area"].as_f64().unwrap()), "{toilet}");
    assert!(answer["cameras"].as_array().unwrap().iter().all(|camera| camera["position"][0].as_f64() > Some(4.0)));
}

#[test]
fn a_barrier_is_closed_to_every_walker() {
    let folder = tempfile::tempdir().unwrap();
    for plan in ["doorway-084-turned", "barrier-072"] {
        let saved = folder.path().join(format!("{plan}.toml"));
        ask(&format!("guard {plan}.toml --to safe --verify --save {}", saved.display())).exits(0);
        for body in ["0.5", "0.7"] {
            let check = ["--from", "outside", "--to", "safe", "--require-seen", "--verify", "--body", body];
            run(&[&["sneak", saved.to_str().unwrap()], &check[..]].concat(), "").exits(0);
        }
    }
}

#[test]
fn a_gap_that_a_walker_fits_through_is_a_way_in() {
    let check = "sneak gap-074.toml --from outside --to safe --require-seen --verify";
    ask(check).exits(1).says("there is an unseen route");
    ask(&format!("{check} --body 0.8")).exits(0);
}

#[test]
fn the_floor_beside_a_tilted_camera_is_in_its_picture() {
    assert_eq!(zone(&kept("private-zone-beside-tilted-camera", 1), "keypad")["holds"], false);
}

#[test]
fn the_floor_under_the_side_of_a_picture_is_not_seen() {
    let answer = kept("dead-zone-at-the-sides", 1);
    assert!(answer["reason"].as_str().unwrap().contains("below its picture"), "{answer}");
}

#[test]
fn a_camera_below_its_target_looks_level() {
    let answer = kept("camera-at-1.5-m", 0);
    assert_eq!(answer["cameras"][0]["tilt"], 0.0);
    // The room ahead of it, less two triangles beside a wedge of 100 degrees.
    let wedge = 6.0 * 5.75 - (3.25_f64.powi(2) + 2.75_f64.powi(2)) / 2.0 / 50_f64.to_radians().tan();
    assert!((0.0..0.1).contains(&(wedge - seen_area(&answer))), "{answer}");
}

#[test]
fn a_camera_that_looks_straight_down_sees_all_of_its_picture() {
    assert!((seen_area(&kept("straight-down", 0)) - 29.8).abs() < 0.05);
}

#[test]
fn range_does_not_limit_privacy() {
    let answer = kept("private-zone-past-ir-range", 1);
    assert!(answer["reason"].as_str().unwrap().contains("looks into the zone \"changing room\""), "{answer}");
    let [left, _, right, _] = [0, 1, 2, 3].map(|side| answer["masks"][0]["parts"][0]["part"][side].as_f64().unwrap());
    // The room's near corners are 6.3 degrees to the left and 8.1 to the right, in a picture of 100.
    assert!((0.42..0.437).contains(&left) && (0.581..0.6).contains(&right), "{left} to {right}");
}

#[test]
fn a_turned_drawing_costs_what_the_upright_one_does() {
    let [upright, turned] = ["examples/pharmacy.dxf", "tests/data/drawings/pharmacy-30.dxf"].map(|drawing| {
        let question = ["place", drawing, "--models", "examples/prices.csv", "--coverage", "95", "--json"];
        run(&question, "").exits(0).json()
    });
    assert_eq!([&turned["price"], &turned["status"]], [&upright["price"], &upright["status"]]);
    assert_eq!((upright["price"].as_f64(), &upright["status"]), (Some(909.3), &"optimal".into()));
}

#[test]
fn no_figure_depends_on_the_cell_size() {
    let [fine, coarse] = ["0.1", "2"]
        .map(|size| ask(&format!("aim straight-down.toml --keep --json --cell-size {size}")).exits(0).json());
    assert_eq!((seen_area(&fine), &fine["value"]), (seen_area(&coarse), &coarse["value"]));
    let runs = fine["coverage"]["blind_runs"].as_array().unwrap().iter();
    let blind: i64 = runs.map(|run| run[2].as_i64().unwrap() - run[1].as_i64().unwrap() + 1).sum();
    assert!((blind as f64 / fine["value"].as_f64().unwrap() - 1.0).abs() < 0.05, "{blind} cells of 1 dm²");
}

#[test]
fn text_about_a_building_never_speaks_of_cells() {
    let questions = [
        "aim tiny-zones.toml --keep",
        "aim no-heading.toml",
        "place room-on-wall.toml --cameras 2 --curve",
        "place room-on-wall.toml --coverage 99 --range 1",
        "guard room-on-wall.toml --to safe --from WC",
    ];
    for question in questions {
        let ended = ask(question);
        let text = ended.stdout + &ended.stderr;
        assert!(text.contains(" m") && ended.code < Some(2), "{text}");
        assert!(
            !text.split(|it: char| !it.is_alphabetic()).any(|word| ["cell", "cells", "row", "rows"].contains(&word)),
            "{text}"
        );
    }
}
