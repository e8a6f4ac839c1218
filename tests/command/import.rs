//! `floorsight import`, and the reading flags that every command shares.

use std::fs;
use std::path::Path;

use crate::support::{Run, floorsight, repository, run};

fn run_in(folder: &Path, arguments: &[&str], input: &str) -> Run {
    Run::of(floorsight(arguments).current_dir(folder), input)
}

#[test]
fn an_imported_contest_map_gives_the_same_answer() {
    for (file, command) in [("examples/cctv.txt", "aim"), ("examples/jailbreak.txt", "escape")] {
        let plan = run(&["import", file], "").exits(0).says("Read the").stdout;
        let original = run(&[command, file, "--json"], "").exits(0).json();
        assert_eq!(run(&[command, "--json"], plan).exits(0).json()["value"], original["value"]);
    }
}

#[test]
fn one_of_several_cases_must_be_chosen() {
    let input = "2\n1 2\n$$\n1 3\n$#$\n";
    run(&["import"], input).exits(2).says("2 cases").says("--case N");
    run(&["import", "--case", "2"], input).exits(0).prints("\n@+@\n");
}

#[test]
fn an_existing_plan_is_replaced_only_by_force_and_never_by_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my plan.toml");
    fs::write(&path, "edited").unwrap();
    let import = |flags: &[&str], map| run_in(folder.path(), &[&["import", "-o", "my plan.toml"], flags].concat(), map);
    import(&[], "#.#").exits(2).says("--force");
    import(&["--force"], "#?#").exits(2).says("`?` (1 cell)");
    import(&["--force", "--preview", "x.gif"], "#.#").exits(2).says(".svg or .png");
    assert_eq!(fs::read_to_string(&path).unwrap(), "edited");
    import(&["--force"], "#.#")
        .exits(0)
        .prints("1 row and 3 columns")
        .prints("33.3% floor")
        .prints("Wrote my plan.toml");
    assert!(fs::read_to_string(&path).unwrap().contains("\n#.#\n"));
    run_in(folder.path(), &["import", "my plan.toml", "-o", "my plan.toml", "--force"], "")
        .exits(2)
        .says("is the input");
    run_in(folder.path(), &["import", "-o", "x.PNG"], "#.#").exits(2).says("--preview");
}

#[test]
fn what_looks_misread_is_said() {
    run(&["import"], "...").exits(0).says("warning: the map has no walls");
    run(&["import"], "###").exits(0).says("warning: the map has no floor");
    run(&["import"], "...#.")
        .exits(0)
        .says("2 areas that no doorway joins. The largest has 75.0% of it, and the next starts at (0, 4)");
}

#[test]
fn cameras_are_added_on_floor_alone() {
    run(&["import", "--camera", "0,1,-90"], "#..").exits(0).prints("[[camera]]\nrow = 0\ncol = 1\nheading = 270\n");
    run(&["import", "--camera", "0,0"], "#..").exits(2).says("the nearest floor cell is (0, 1)");
}

#[test]
fn other_commands_take_the_same_reading_flags() {
    let flags = ["escape", "--json", "--legend", "==door", "--legend", "-=wall", "--legend", "P=person"];
    assert_eq!(run(&flags, "---\n-P=\n---\n").exits(0).json()["value"], 1);
    run(&["escape", "--legend", "P=hero"], "P").exits(2).says("expected NAME=KIND");
}

#[test]
fn the_preview_lies_over_the_drawing() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(repository().join("examples/clinic.png"), folder.path().join("first floor.PNG")).unwrap();
    run_in(folder.path(), &["import", "first floor.PNG", "--width", "30", "--preview", "x.svg"], "")
        .exits(0)
        .prints("add -o");
    assert!(fs::read_to_string(folder.path().join("x.svg")).unwrap().contains("href=\"data:image/png;base64,"));
}

#[test]
fn what_a_level_holds_beside_its_known_names_is_listed() {
    let level = r#"{"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
        {"name": "walls", "width": 2, "height": 1, "data": [1, 0]},
        {"name": "trees", "width": 2, "height": 1, "data": [0, 1]},
        {"name": "things", "objects": [{"name": "crate", "x": 9, "y": 1}]}]}"#;
    run(&["import"], level).exits(0).says("These block nothing (--legend): `crate`, `trees`.");
    run(&["import", "--legend", "trees=glass"], level).exits(0).says("(--legend): `crate`.");
}

#[test]
fn light_lines_on_dark_paper_are_named_as_the_cause() {
    run(&["import", "--width", "30"], "P2 3 3 9\n0 0 0\n0 0 0\n0 0 0\n").exits(0).says("invert a blueprint");
}
