//! Proposed cameras, and the price of a design as it is saved, shown and revised.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{answer, run, run_in};

/// Two rooms with no opening between them, each of which takes one dome.
const ROOMS: &str = "version = 3
currency = 'EUR'
model.dome = { fov = 100, price = 100, install = 20 }
model.old = { fov = 100 }
wall = [{ line = [[0, 0], [8, 0], [8, 4], [0, 4], [0, 0]] }, { line = [[5, 0], [5, 4]] }]
zone = [
  { name = 'West', area = [[0, 0], [5, 0], [5, 4], [0, 4]] },
  { name = 'East', area = [[5, 0], [8, 0], [8, 4], [5, 4]] },
]
";

/// A camera in the west room that looks at its wall.
fn with_camera(keys: &str) -> String {
    format!("{ROOMS}[[camera]]\nname = 'C07'\nat = [0.15, 2]\nheading = 270\n{keys}\n")
}

fn each(answer: &Value, key: &str) -> Value {
    answer["cameras"].as_array().unwrap().iter().map(|camera| camera[key].clone()).collect()
}

fn json_in(folder: &Path, line: &str) -> Value {
    run_in(folder, &format!("{line} --json --verify")).exits(0).json()
}

#[test]
fn a_saved_proposal_keeps_its_names_its_settings_and_its_bill() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), ROOMS).unwrap();
    let placed = json_in(folder.path(), "place a.toml --coverage 80 --save a.toml");
    assert_eq!(
        placed["bill"],
        json!([{ "model": "dome", "count": 2, "price": 120.0, "install": 20.0, "total": 240.0 }])
    );
    assert_eq!((each(&placed, "name"), &placed["value"]), (json!(["C01", "C02"]), &json!(24_000)));
    let shown = &json_in(folder.path(), "report a.toml -o a.html")["aim"];
    for key in ["name", "status", "position", "heading", "fov", "room", "seen_area"] {
        assert_eq!(each(shown, key), each(&placed, key), "{key}");
    }
    assert_eq!((&shown["bill"], &shown["before"]), (&placed["bill"], &Value::Null));
    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains("240 EUR") && !page.contains("Proven") && !page.contains("proven the cheapest"));
    let again = json_in(folder.path(), "place a.toml --coverage 80 --save a.toml");
    assert_eq!(again["price"], 240.0);
    assert_eq!(fs::read_to_string(folder.path().join("a.toml")).unwrap().matches("\"proposed\"").count(), 2);
    for camera in again["cameras"].as_array().unwrap() {
        let old = placed["cameras"].as_array().unwrap().iter().find(|old| old["name"] == camera["name"]);
        assert!(old.is_none_or(|old| old["position"] == camera["position"]), "a name moved: {again}");
    }
}

#[test]
fn proposed_cameras_are_chosen_anew_unless_they_are_fixed_or_kept() {
    let proposed = with_camera("model = 'dome'\nstatus = 'proposed'");
    let anew = answer("place --coverage 80", &proposed, 0);
    assert_eq!((&anew["price"], each(&anew, "name")), (&json!(240.0), json!(["C08", "C09"])));
    for (flags, plan) in [(" --keep", proposed.clone()), ("", proposed.clone() + "fixed = true")] {
        let kept = answer(&format!("place --coverage 80{flags}"), &plan, 0);
        assert_eq!(
            [&kept["price"], &kept["value"], &kept["lower_bound"]],
            [&json!(360.0), &json!(36_000), &json!(36_000)]
        );
        assert_eq!((each(&kept, "added"), &kept["cameras"][0]["heading"]), (json!([false, true, true]), &json!(270.0)));
        assert_eq!(answer(&format!("place --budget 300{flags}"), &plan, 0)["price"], 240.0);
    }
    run(&["place", "--budget", "100", "--keep"], &proposed).exits(2).says("cost 120.00 EUR, more than the budget");
}

#[test]
fn an_existing_camera_is_turned_for_nothing_and_one_to_remove_sees_nothing() {
    let turned = answer("place --coverage 80", &with_camera("model = 'old'").replace("[0.15, 2]", "[0.1, 0.1]"), 0);
    assert_eq!((&turned["price"], each(&turned, "status")), (&json!(120.0), json!(["existing", "proposed"])));
    let removed = with_camera("model = 'old'\nstatus = 'remove'");
    assert_eq!(answer("aim --keep", &removed, 0)["coverage"]["floor"]["seen_area"], 0.0);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), removed).unwrap();
    assert_eq!(json_in(folder.path(), "place a.toml --coverage 80 --save a.toml")["price"], 240.0);
    assert!(fs::read_to_string(folder.path().join("a.toml")).unwrap().contains("status = 'remove'"));
}

#[test]
fn a_proposed_camera_that_is_off_sale_is_not_billed_as_free() {
    let plan = with_camera("model = 'old'\nstatus = 'proposed'");
    let reason = answer("aim --keep", &plan, 1)["reason"].take();
    assert!(reason.as_str().unwrap().starts_with("camera \"C07\" is proposed, but its model \"old\" is not for sale"));
    assert_eq!(answer("place --coverage 80", &plan, 0)["price"], 240.0);
}

#[test]
fn a_plan_of_shapes_is_requoted_with_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), include_str!("../data/plans/requote.toml")).unwrap();
    let list = "name,pixels,fov,vertical_fov,range,height,price\nTurret,2688,103,55,30,3,€149\n";
    fs::write(folder.path().join("two.csv"), list).unwrap();
    json_in(folder.path(), "place a.toml --models two.csv --coverage 95 --save b.toml");
    assert!(fs::read_to_string(folder.path().join("b.toml")).unwrap().contains("# Survey 12 Jan: no power"));
    let shown = &json_in(folder.path(), "report b.toml -o b.html")["aim"];
    assert_eq!((each(shown, "status"), &shown["price"]), (json!(["existing", "proposed", "proposed"]), &json!(298.0)));
}

#[test]
fn a_curve_rises_by_the_larger_room_first() {
    let curve = answer("place --budget 240 --curve", ROOMS, 0)["curve"].take();
    let points = curve.as_array().unwrap();
    assert_eq!(Value::from_iter(points.iter().map(|point| point["budget"].clone())), json!([0.0, 120.0, 240.0]));
    for (point, range) in points.iter().zip([0.0..0.1, 55.0..62.9, 88.0..100.0]) {
        assert!(range.contains(&point["percent"].as_f64().unwrap()), "{point}");
        assert!(point["percent"].as_f64() <= point["percent_bound"].as_f64(), "{point}");
    }
}

#[test]
fn a_grid_keeps_its_proposal_and_its_bill_as_a_building_does() {
    let folder = tempfile::tempdir().unwrap();
    let plan = "map = '#...#...#'\nmodel.dome = { price = 100, install = 20 }\nmodel.dear = { price = 500 }\n";
    fs::write(folder.path().join("a.toml"), plan).unwrap();
    let placed = json_in(folder.path(), "place a.toml --coverage 100 --save a.toml");
    let shown = &json_in(folder.path(), "report a.toml -o a.html")["aim"];
    assert_eq!([each(shown, "name"), each(shown, "status")], [json!(["C01", "C02"]), json!(["proposed", "proposed"])]);
    assert_eq!([&shown["bill"], &shown["price"]], [&placed["bill"], &json!(240.0)]);
    assert_eq!(json_in(folder.path(), "place a.toml --coverage 100 --keep")["value"], 24_000);
    assert_eq!(json_in(folder.path(), "place a.toml --coverage 100 --without dome")["value"], 100_000);
    run_in(folder.path(), "report a.toml --without dome -o a.html").exits(1).prints("is not for sale");
}

#[test]
fn a_tilt_that_a_search_chose_is_saved_so_that_the_next_may_change_it() {
    let folder = tempfile::tempdir().unwrap();
    let plan = "defaults = { height = 3, vertical_fov = 30 }\nzone = [{ area = [[-9, 1], [9, 1], [9, 2], [-9, 2]] }]\n\
                [[camera]]\nat = [0, 0]\nheading = 0\n";
    fs::write(folder.path().join("a.toml"), plan).unwrap();
    let near = json_in(folder.path(), "aim a.toml --save a.toml");
    assert_eq!(each(&json_in(folder.path(), "aim a.toml --keep"), "tilt"), each(&near, "tilt"));
    let saved = fs::read_to_string(folder.path().join("a.toml")).unwrap();
    let far = answer("aim", &saved.replace(", 1]", ", 11]").replace(", 2]", ", 12]"), 0);
    let [near, far] = [near, far].map(|answer| answer["cameras"][0]["tilt"].as_f64().unwrap());
    assert!(near > 22.0 && far < 22.0, "{near} and {far}");
}

#[test]
fn a_report_that_guards_keeps_the_proposed_cameras_if_it_is_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let plan = with_camera(
        "model = 'dome'\nstatus = 'proposed'\n[[door]]\nline = [[2, 0], [3, 0]]\n[[door]]\nline = [[5, 1], [5, 2]]",
    );
    fs::write(folder.path().join("a.toml"), plan).unwrap();
    let price = |flags| {
        json_in(folder.path(), &format!("report a.toml --guard --to East{flags} -o a.html"))["guard"]["price"].take()
    };
    assert_eq!([price(""), price(" --keep")], [120.0, 240.0]);
}

#[test]
fn a_free_model_is_refused_wherever_prices_count_and_the_least_price_is_not() {
    let with = |keys: &str| ROOMS.replace("model.old = { fov = 100 }", &format!("model.old = {{ fov = 100, {keys} }}"));
    for question in ["place - --coverage 80", "place - --coverage 100", "place - --budget 200 --curve"] {
        let arguments = Vec::from_iter(question.split(' '));
        run(&arguments, with("price = 0")).exits(2).says("model \"old\" has a price of 0");
    }
    assert_eq!(answer("place --cameras 2", &with("price = 0"), 0)["price"], 0.0);
    let cheap = answer("place --coverage 80", &with("price = 0, install = 0.01"), 0);
    assert_eq!((&cheap["status"], &cheap["price"]), (&json!("optimal"), &json!(0.02)));
}
