//! Our results beside the plain rules of `bench/reference.py`, on generated maps and the examples.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::python::{check_rows, checked, python};
use crate::support::run;

const OFFICE: &str = "examples/office.toml";

fn generated(folder: &Path, arguments: &str) -> PathBuf {
    let words: Vec<&str> = ["bench/generate.py"].into_iter().chain(arguments.split(' ')).collect();
    let file = folder.join(arguments).with_extension(if arguments.contains('-') { "toml" } else { "txt" });
    fs::write(&file, python(&words, "").exits(0).stdout).unwrap();
    file
}

#[test]
#[ignore = "needs Python"]
fn results_on_generated_maps_are_legal_and_agree_with_the_known_bounds() {
    let folder = tempfile::tempdir().unwrap();
    let is_small = |map: &str| map.split(' ').nth(1).is_some_and(|size| size.parse::<u32>().unwrap() <= 256);
    check_rows(|map| is_small(map).then(|| generated(folder.path(), map)));
}

#[test]
#[ignore = "needs Python"]
fn results_on_the_examples_are_legal() {
    for example in [OFFICE, "examples/warehouse.toml", "examples/level.toml"].map(Path::new) {
        checked("aim", example, &[]);
        checked("place", example, &["--cameras", "2"]);
        checked("escape", example, &[]);
        checked("sneak", example, &[]);
    }
    checked("place", Path::new(OFFICE), &["--coverage", "85"]);
}

#[test]
#[ignore = "needs Python"]
fn the_checker_refuses_a_result_that_was_tampered_with() {
    let changes = [
        ("aim", "/value", json!(0)),
        ("aim", "/cameras/1/heading", json!(270)),
        ("escape", "/doors", json!([])),
        ("sneak", "/routes/0/watched", json!(999)),
    ];
    for (command, pointer, wrong) in changes {
        let mut result: Value = run(&[command, OFFICE, "--json"], "").exits(0).json();
        *result.pointer_mut(pointer).unwrap() = wrong;
        python(&["bench/check.py", OFFICE], &result.to_string()).exits(1).says("wrong: ");
    }
}

#[test]
#[ignore = "needs Python with highspy"]
fn highs_reads_the_exported_models_and_reaches_our_values() {
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("model.lp");
    let model = model.to_str().unwrap();
    let questions: [&[&str]; 9] = [
        &["aim", "examples/cctv.txt"],
        &["aim", OFFICE],
        &["place", OFFICE, "--cameras", "1", "--step", "45"],
        &["place", OFFICE, "--coverage", "75", "--step", "45"],
        &["guard", OFFICE, "--to", "server room", "--step", "45"],
        &["guard", "examples/museum.tmx", "--to", "2,2", "--to", "2,25", "--range", "2", "--step", "90"],
        &["guard", "examples/pharmacy.dxf", "--to", "office", "--to", "wc", "--range", "1", "--step", "90"],
        &["escape", "examples/jailbreak.txt"],
        &["escape", OFFICE, "--everyone"],
    ];
    for question in questions {
        let result = run(&[question, &["--json", "--export-lp", model]].concat(), "").exits(0).json();
        assert_eq!(result["status"], "optimal");
        assert_eq!(python(&["bench/solve_lp.py", model], "").exits(0).json(), result["value"], "{question:?}");
    }
}

/// Rooms with doors of every sort, zones of every sort, three models, and cameras that are fixed or may move.
fn real_cameras(seed: u64) -> String {
    let (mut rng, mut map) = (fastrand::Rng::with_seed(seed), String::new());
    for (row, col) in (0..15).flat_map(|row| (0..22).map(move |col| (row, col))) {
        map.push(match (row, col) {
            (3, 7) => 'D',
            (10, 14) => 'G',
            (7, 18) => '+',
            (0 | 14, _) | (_, 0 | 21) | (7, 14..) | (..7, 14) => '#',
            (7, _) | (_, 7 | 14) if (row + col) % 7 != 4 => '#',
            (2..=3, 17..=18) => 'P',
            (3, 3) => 'V',
            (11, 10) => 'F',
            (1, 1) | (13, 1 | 20) => '.',
            _ if rng.u8(..40) == 0 => '=',
            _ => '.',
        });
        map.extend((col == 21).then_some('\n'));
    }
    let [dome, bullet, fisheye] = [100, 200, 300].map(|least| f64::from(rng.u32(10 * least..15 * least)) / 10.0);
    format!(
        "version = 2\ncell_size = 0.5\nmap = \"\"\"\n{map}\"\"\"\n\
         camera = [{{ row = 1, col = 1, heading = 130, fixed = true, model = 'dome' }},\n\
         {{ row = 13, col = 1, movable = true, model = 'dome' }}, {{ row = 13, col = 20, movable = true, pixels = 900 }}]\n\
         [defaults]\nheight = 2.4\ndensity = 'recognize'\nstep = 45\n\
         [model.dome]\npixels = 1280\nfov = 100\nvertical_fov = 60\nprice = {dome}\n\
         [model.bullet]\npixels = 1920\nfov = 50\nvertical_fov = 30\nprice = {bullet}\n\
         [model.fisheye]\ndetect = 15\nfov = 360\nprice = {fisheye}\n\
         [legend]\nD = {{ kind = 'door', must = 'see' }}\nG = {{ kind = 'door', clear = true }}\n\
         P = {{ kind = 'floor', must = 'hide' }}\nV = {{ kind = 'floor', must = 'see', views = 2 }}\n\
         F = {{ kind = 'floor', must = 'see', facing = 0, density = 'identify' }}\n"
    )
}

#[test]
#[ignore = "needs Python with highspy"]
fn real_cameras_keep_the_reference_rules_and_highs_reaches_our_values() {
    let folder = tempfile::tempdir().unwrap();
    let [plan, model] = ["plan.toml", "model.lp"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    for seed in 0..6 {
        let text = real_cameras(seed);
        fs::write(&plan, if seed < 3 { text.replace("movable = true", "movable = false") } else { text }).unwrap();
        let goal = [["--coverage", "60"], ["--budget", "600"], ["--cameras", "3"]][seed as usize % 3];
        let result =
            run(&[&["place", &plan, "--json", "--verify", "--export-lp", &model], &goal[..]].concat(), "").exits(0);
        python(&[&["bench/check.py", &plan], &goal[..]].concat(), &result.stdout).exits(0);
        let [bound, value] = ["lower_bound", "value"].map(|key| result.json()[key].as_u64().unwrap());
        let optimum = python(&["bench/solve_lp.py", &model], "").exits(0).json().as_u64().unwrap();
        // Cameras of several makes that may move are bounded less tightly.
        assert!(
            bound <= optimum && optimum <= value && (seed >= 3 || bound == value),
            "seed {seed}: {bound}, {optimum}, {value}"
        );
    }
}
