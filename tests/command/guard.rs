//! `guard`, and the places and the body that it shares with `sneak`.

use std::fs;

use crate::support::run;

/// Two halls, each with an outer door, lead to a store.
const HALLS: &str = "\
map = '''
#########
+...+ZZ##
#####ZZ##
+...+ZZ##
#########
'''
legend.Z = { kind = 'floor', name = 'Store' }
";

#[test]
fn the_terminal_shows_the_barrier_and_what_opens_if_a_camera_fails() {
    insta::assert_snapshot!(run(&["guard", "--to", "store"], HALLS).exits(0).stdout);
}

#[test]
fn saved_cameras_pass_the_check_that_the_bare_floor_fails() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("guarded.toml");
    let check = ["sneak", "--from", "outside", "--to", "Store", "--require-seen"];
    run(&check, HALLS).exits(1);
    run(&["guard", "--to", "Z", "--save", saved.to_str().unwrap()], HALLS).exits(0);
    assert_eq!(run(&check, fs::read(saved).unwrap()).exits(0).stderr, "");
}

#[test]
fn with_prices_the_value_is_in_hundredths_and_there_is_a_bill() {
    let models = "model.dome = { price = 199.90 }\nmodel.fisheye = { fov = 360, price = 600 }";
    let result =
        run(&["guard", "--to", "Z", "--depth", "2", "--json"], format!("version = 2\n{HALLS}{models}")).exits(0).json();
    assert_eq!(
        (&result["value"], &result["price"], &result["bill"][0]["count"]),
        (&79_960.into(), &799.6.into(), &4.into())
    );
}

#[test]
fn a_walk_that_cannot_be_seen_exits_1_and_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("walk.svg");
    run(&["guard", "--to", "1,1", "-o", picture.to_str().unwrap()], HALLS)
        .exits(1)
        .prints("Infeasible: the walk from (1, -1)");
    assert!(fs::read_to_string(picture).unwrap().contains("walk that cannot be seen"));
}

#[test]
fn a_building_with_no_way_in_fails_with_a_warning() {
    let sealed = HALLS.replace("\n+", "\n#");
    let warning = "warning: walls alone allow no walk from the outside to \"Z\"";
    run(&["sneak", "--from", "outside", "--to", "Z", "--require-seen"], &sealed).exits(1).says(warning);
    assert_eq!(run(&["guard", "--to", "Z", "--json"], &sealed).exits(1).says(warning).json()["status"], "infeasible");
}

#[test]
fn bad_places_and_depths_are_refused() {
    run(&["guard"], HALLS).exits(2).says("--to <PLACE>");
    run(&["guard", "--to", "stores"], HALLS).exits(2).says("did you mean \"Store\"?");
    run(&["guard", "--to", "1.5,2"], HALLS).exits(2).says("whole numbers");
    run(&["guard", "--to", "Z", "--depth", "4"], HALLS).exits(2).says("1..=3");
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model.lp");
    run(&["guard", "--to", "Z", "--depth", "2", "--export-lp", model.to_str().unwrap()], HALLS)
        .exits(2)
        .says("only depth 1");
}

#[test]
fn the_report_proposes_the_barrier_and_lists_the_ways_in() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("report.html");
    let plan = HALLS.replace("Store", "<b>Store");
    let report =
        run(&["report", "--guard", "--to", "Z", "--json", "-o", page.to_str().unwrap()], &plan).exits(0).json();
    assert_eq!(report["guard"]["value"], 2);
    assert!(report["sneak"]["entrances"].as_array().unwrap().iter().all(|way| way["watched"].as_u64() > Some(0)));
    let html = fs::read_to_string(page).unwrap();
    assert!(["Guarded routes", "Ways in", "show-barrier", "&lt;b&gt;Store"].iter().all(|part| html.contains(part)));
}
