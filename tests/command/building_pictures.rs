//! The pictures, the report and the schedule of a building.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::{BezPath, Shape};

use crate::support::{Run, run};

const PLAN: &str = include_str!("../data/two-floors.toml");

/// Runs a command on `plan` with `-o` and a file of that `name`, and gives the file.
fn written(arguments: &[&str], name: &str, plan: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let run = run(&[arguments, &["-o", path.to_str().unwrap()]].concat(), plan);
    (run, fs::read_to_string(path).unwrap_or_default())
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

/// What a reader sees of a page, with a space in place of each tag.
fn words(page: &str) -> String {
    let body = page.split_once("<body>").unwrap().1.split_once("<script").unwrap().0;
    let parts = body.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    Vec::from_iter(parts.flat_map(str::split_whitespace)).join(" ")
}

fn download(page: &str, name: &str) -> String {
    let link = page.split_once(&format!("download=\"{name}\"")).unwrap().1;
    let data = link.split_once("base64,").unwrap().1.split_once('"').unwrap().0;
    String::from_utf8(BASE64_STANDARD.decode(data).unwrap()).unwrap()
}

#[track_caller]
fn assert_no_grid(text: &str) {
    let is_of_grid = |word: &&str| ["cell", "cells", "row", "rows", "col", "column", "grid"].contains(word);
    assert_eq!(text.to_lowercase().split(|letter: char| !letter.is_alphabetic()).find(is_of_grid), None, "{text}");
}

#[test]
fn a_picture_has_each_floor_and_the_view_through_each_lens() {
    let texts = texts(&written(&["aim", "--keep"], "picture.svg", PLAN).1);
    let cards = ["Old · dome", "C04 · zoom", "C07, head 2 · twin", "heading 180°, 12° down, 40° wide"];
    for wanted in
        ["Ground", "Upstairs", "Sales floor", "Store", "Entrance", "Shelves, 2.2 m", "7"].into_iter().chain(cards)
    {
        assert!(texts.iter().any(|text| text == wanted), "no {wanted:?} in {texts:?}");
    }
    assert_no_grid(&texts.join(" "));
}

#[test]
fn each_drawn_view_has_the_area_that_the_answer_gives() {
    let (run, svg) = written(&["aim", "--keep", "--json"], "picture.svg", PLAN);
    let (answer, document) = (run.exits(0).json(), roxmltree::Document::parse(&svg).unwrap());
    let views = Vec::from_iter(document.descendants().filter(|node| node.attribute("class") == Some("view")));
    assert_eq!(Vec::from_iter(views.iter().filter_map(|view| view.attribute("data-camera"))), ["1", "4", "7"]);
    for (view, camera) in views.iter().zip(answer["cameras"].as_array().unwrap()) {
        let square_metres = BezPath::from_svg(view.attribute("d").unwrap()).unwrap().area().abs() / 1e6;
        assert!((square_metres - camera["seen_area"].as_f64().unwrap()).abs() < 0.03, "{square_metres} for {camera}");
    }
}

#[test]
fn the_report_tells_a_fitter_where_each_camera_goes_and_what_it_does() {
    let (run, page) = written(&["report"], "report.html", PLAN);
    run.exits(0);
    let words = words(&page);
    // The far corners of the entrance's patch are 0.5 m to the side and 7.3 m ahead, and its near edge is 6.3 m ahead.
    let task = "Entrance Ground Faces 250 px/m (identify) C04 7.32 m 4.5° of 30° 10.8° of 20° 519 px/m holds";
    let row = "C04 zoom Sales floor Ground north wall, 3.4 m from its west end x 3.5 m, y 7.8 m 2.8 m 180° 12° 40°";
    for wanted in [task, row, "north-west corner", "135° 225° 30° 35° 96° 96°", "749 EUR", "Lengths are in metres"]
    {
        assert!(words.contains(wanted), "no {wanted:?} in {words}");
    }
    assert!(!words.contains("cheapest") && words.contains("No search was made"), "{words}");
    assert_no_grid(&words);

    let schedule = download(&page, "cameras.csv");
    let rows = Vec::from_iter(schedule.lines());
    assert_no_grid(&schedule);
    assert_eq!(rows.len(), 5, "{schedule}");
    assert!(rows[1].contains(r#""WC","WC: "#), "{schedule}");
    let start = r#"4,"C04",proposed,"zoom","Ground","Sales floor","north wall, 3.4 m from its west end",3.5,7.8,2.8,1,180,12,40,"#;
    assert!(
        rows[2].starts_with(start) && rows[2].contains("Entrance: 7.32 m away, 4.5° to the side, 10.8° down, 519 px/m")
    );
    assert!(rows[4].contains(",2.8,2,225,35,96,"), "{schedule}");
    assert_eq!(download(&page, "bill.csv").lines().count(), 3);
}

#[test]
fn names_stay_text() {
    let plan =
        PLAN.replace("\"Entrance\"", "'<b id=\"x\">'").replace("\"Old\"", "'=<i>&'").replace("Upstairs", "'<u>'");
    let plan = plan.replace("\"'<u>'\"", "'<u>'");
    let texts = texts(&written(&["aim", "--keep"], "picture.svg", &plan).1);
    assert!(["<b id=\"x\">", "=<i>&", "<u>"].iter().all(|name| texts.iter().any(|text| text == name)), "{texts:?}");
    let page = written(&["report", "--time-limit", "2"], "report.html", &plan).1;
    assert!(page.contains("&lt;u&gt;") && !["<b id", "<i>", "<u>"].iter().any(|tag| page.contains(tag)));
    assert!(download(&page, "cameras.csv").contains("\"'=<i>&\""));
}

#[test]
fn a_camera_that_breaks_a_rule_is_shown_at_fault() {
    let (run, svg) = written(&["aim", "--keep"], "picture.svg", &PLAN.replace("heading = 180", "heading = 200"));
    run.exits(1);
    assert!(texts(&svg).contains(&"requirement fails here".to_owned()));
    assert!(!texts(&written(&["aim", "--keep"], "picture.svg", PLAN).1).contains(&"requirement fails here".to_owned()));
}

#[test]
fn walks_are_drawn_on_their_floor_alone() {
    let cases: [(&[&str], &str); 3] = [
        (&["escape"], "way out"),
        (&["sneak"], "least-watched route"),
        (&["guard", "--to", "7,7m", "--time-limit", "2"], "barrier of views"),
    ];
    for (arguments, key) in cases {
        let texts = texts(&written(arguments, "picture.svg", PLAN).1);
        assert!(texts.contains(&key.to_owned()) && !texts.contains(&"Store".to_owned()), "{texts:?}");
        assert_no_grid(&texts.join(" "));
    }
}

#[test]
fn the_report_on_a_drawing_says_what_its_scale_rests_on() {
    let (run, page) = written(&["report", "examples/pharmacy.dxf", "--everyone"], "report.html", "");
    run.exits(0);
    assert!(words(&page).split_once("Assumptions Scale").unwrap().1.contains("as the DXF declares"));
}
