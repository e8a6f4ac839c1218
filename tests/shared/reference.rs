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
    let questions: [&[&str]; 6] = [
        &["aim", "examples/cctv.txt"],
        &["aim", OFFICE],
        &["place", OFFICE, "--cameras", "1", "--step", "45"],
        &["place", OFFICE, "--coverage", "75", "--step", "45"],
        &["escape", "examples/jailbreak.txt"],
        &["escape", OFFICE, "--everyone"],
    ];
    for question in questions {
        let result = run(&[question, &["--json", "--export-lp", model]].concat(), "").exits(0).json();
        assert_eq!(result["status"], "optimal");
        assert_eq!(python(&["bench/solve_lp.py", model], "").exits(0).json(), result["value"], "{question:?}");
    }
}
