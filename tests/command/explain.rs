//! `--explain` on `aim` and `escape`.

use crate::support::run;

const GREED_FAILS: &str = "3 2\n0 1\n6 1\n0 0\n";
const DOOR_AND_SEALED_ROOM: &str = "1\n4 7\n*******\n*$#$*.*\n**#****\n**#****\n";

#[test]
fn cameras_are_explained_step_by_step() {
    insta::assert_snapshot!(run(&["aim", "--explain"], GREED_FAILS).exits(0).stdout);
}

#[test]
fn doors_are_explained_with_three_tables_and_their_sum() {
    insta::assert_snapshot!(run(&["escape", "--explain"], DOOR_AND_SEALED_ROOM).exits(0).stdout);
}

#[test]
fn beside_json_the_lesson_goes_to_standard_error() {
    for (command, input, value) in [("aim", GREED_FAILS, 1), ("escape", DOOR_AND_SEALED_ROOM, 3)] {
        assert_eq!(run(&[command, "--explain", "--json"], input).exits(0).says("Step 2").json()["value"], value);
    }
}

#[test]
fn a_large_map_is_summarised_and_says_so() {
    for (problem, command) in [("cctv", "aim"), ("jailbreak", "escape")] {
        let cases: &[&str] = if problem == "cctv" { &[] } else { &["--cases", "1"] };
        let input = run(&[&["generate", problem, "--seed", "1", "--rows", "250", "--cols", "90"], cases].concat(), "");
        let shown = run(&[command, "--explain"], input.stdout).exits(0).prints("too large");
        assert!(shown.stdout.lines().count() < 120, "{}", shown.stdout);
    }
}

#[test]
fn more_than_two_people_get_the_rooms_the_reductions_and_the_bound() {
    let shown = run(&["escape", "--explain"], "1\n3 7\n*******\n*$#$#$#\n*******\n").exits(0);
    shown.prints("Steiner").prints("3 rooms").prints("Reduce").prints("less than 3");
}

#[test]
fn few_and_trapped_people_and_no_cameras_are_explained_too() {
    run(&["escape", "--explain"], "1\n3 5\n*****\n*$*$#\n*****\n").exits(1).prints("left out").prints("[1]");
    run(&["escape", "--explain"], "1\n1 2\n.*\n").exits(1).prints("nothing to search");
    run(&["aim", "--explain"], "1 2\n0 6\n").exits(0).prints("nothing to choose");
}
