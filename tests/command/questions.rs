//! The flags and exit codes of `aim`, `place`, `escape` and `sneak`.

use serde_json::json;

use crate::support::run;

/// Two closed rooms of two cells.
const ROOMS: &str = "map = '''\n#######\n#..#..#\n#######\n'''\n";
/// A corridor with a door at each end and a closet. The camera watches the west end.
const CORRIDOR: &str = "map = '''\n#########\n+....@..+\n#########\n#.#######\n#########\n'''\ncamera = [{ row = 1, col = 2, heading = 270 }]\n";
/// The second case has a prisoner who cannot get out.
const CASES: &str = "2\n3 4\n****\n#$$*\n****\n3 5\n*****\n#$*$*\n*****\n";

#[test]
fn keep_evaluates_and_needs_every_heading() {
    assert_eq!(run(&["aim", "--keep", "--json"], CORRIDOR).exits(0).json()["value"], 6);
    assert_eq!(run(&["aim", "--json"], CORRIDOR).exits(0).json()["value"], 2);
    run(&["aim", "--keep", "--camera", "1,7"], CORRIDOR).exits(2).says("(1, 7)").says("no heading");
}

#[test]
fn aim_without_cameras_says_how_to_add_them() {
    run(&["aim"], ROOMS).exits(0).prints("4 blind cells").prints("--camera ROW,COL");
}

#[test]
fn reading_flags_override_the_file() {
    assert_eq!(run(&["aim", "--fov", "360", "--json"], CORRIDOR).json()["value"], 1);
    assert_eq!(run(&["aim", "--range", "2", "--json"], CORRIDOR).json()["value"], 5);
    assert_eq!(run(&["aim", "--range", "2", "--cell-size", "0.5", "--json"], CORRIDOR).json()["value"], 3);
    assert_eq!(run(&["aim", "--no-header", "--json"], "1 2\n0 0\n").says("warning: ").json()["value"], 0);
    assert_eq!(run(&["aim", "-", "--json"], "1 2\n0 0\n").json()["value"], 2);
}

#[test]
fn place_takes_a_budget_or_a_coverage() {
    assert_eq!(run(&["place", "--cameras", "1", "--json"], ROOMS).exits(0).json()["value"], 2);
    assert_eq!(run(&["place", "--coverage", "51%", "--json"], ROOMS).exits(0).json()["value"], 2);
    let curve = &run(&["place", "--cameras", "2", "--curve", "--json"], ROOMS).exits(0).json()["curve"];
    assert_eq!([0, 1, 2].map(|cameras| curve[cameras]["percent"].as_f64()), [0.0, 50.0, 100.0].map(Some));
    for flags in [&[][..], &["--cameras", "1", "--coverage", "50"], &["--coverage", "50", "--curve"]] {
        run(&[&["place"], flags].concat(), ROOMS).exits(2).says("--coverage");
    }
}

#[test]
fn a_coverage_out_of_reach_exits_1() {
    let plan = "map = 'm.#..'\nlegend.m = { kind = 'floor', mount = true }\n";
    run(&["place", "--coverage", "90"], plan).exits(1).prints("Infeasible: ").prints("50");
}

#[test]
fn place_on_a_cctv_file_points_to_import() {
    run(&["place", "examples/cctv.txt", "--cameras", "1"], "").exits(2).says("floorsight import");
}

#[test]
fn each_case_gets_a_result_and_a_trapped_person_exits_1() {
    let results = run(&["escape", "--json"], CASES).exits(1).json_lines();
    assert_eq!([&results[0]["status"], &results[1]["status"]], ["optimal", "infeasible"]);
    assert_eq!((&results[1]["value"], &results[1]["routes"][1]["path"]), (&json!(1), &json!(null)));
    run(&["escape"], CASES).exits(1).prints("Case 1 of 2\n").prints("Case 2 of 2\n").prints("(1, 3) has no way out");
}

#[test]
fn one_file_needs_one_case() {
    let folder = tempfile::tempdir().unwrap();
    run(&["escape", "-o", folder.path().join("a.svg").to_str().unwrap()], CASES).exits(2).says("--case");
    assert_eq!(run(&["escape", "--case", "1", "--json"], CASES).exits(0).json()["value"], 1);
    run(&["escape", "--case", "3"], CASES).exits(2).says("no case 3");
}

#[test]
fn people_are_added_on_the_floor_only() {
    assert_eq!(run(&["escape", "--person", "1,1", "--json"], CORRIDOR).exits(0).json()["doors"][0]["people"], 2);
    run(&["escape", "--person", "0,1"], CORRIDOR).exits(2).says("nearest floor cell is (1, 1)");
    run(&["escape", "--person", "-1,1"], CORRIDOR).exits(2).says("off the map");
    run(&["escape"], ROOMS).exits(1).says("--person");
}

#[test]
fn everyone_lists_the_sealed_rooms() {
    run(&["escape", "--everyone"], CORRIDOR).exits(0).prints("1 sealed room with no way out: (3, 1).");
}

#[test]
fn sneak_requirements_set_the_exit_code() {
    let exit_codes = [
        (&[][..], [0, 1, 0]),
        (&["--from", "1,1"], [0, 0, 1]),
        (&["--from", "outside", "--to", "1,3"], [0, 1, 0]),
        (&["--to", "3,1"], [1, 1, 1]),
    ];
    for (route, codes) in exit_codes {
        for (requirement, code) in [&[][..], &["--require-seen"], &["--require-unseen"]].into_iter().zip(codes) {
            run(&[&["sneak"], route, requirement].concat(), CORRIDOR).exits(code);
        }
    }
}

#[test]
fn sneak_refuses_a_start_or_goal_that_makes_no_sense() {
    run(&["sneak"], ROOMS).exits(2).says("--from");
    run(&["sneak", "--from", "outside"], CORRIDOR).exits(2).says("--to");
    run(&["sneak", "--from", "0,1"], CORRIDOR).exits(2).says("nearest floor cell is (1, 1)");
    run(&["sneak", "--to", "1,99"], CORRIDOR).exits(2).says("nearest floor cell is (1, 7)");
    run(&["sneak", "--require-seen", "--require-unseen"], CORRIDOR).exits(2);
}

#[test]
fn sneak_says_which_cameras_it_aimed() {
    run(&["sneak", "--camera", "1,7"], CORRIDOR).exits(0).prints("Aimed 1 camera without a heading first: 2 to ");
}

#[test]
fn sneak_aims_the_other_cameras_well_when_must_zones_conflict() {
    let hall = format!("{}\n", ".".repeat(30)).repeat(20);
    let cells = [(1, 4), (4, 2), (5, 15), (6, 28), (12, 9), (13, 20), (21, 1), (20, 14), (22, 27)];
    let cameras = cells.map(|(row, col)| format!("[[camera]]\nrow = {row}\ncol = {col}\n")).concat();
    let rest = "[defaults]\nrange = 9\n[legend]\nV = { kind = 'floor', must = 'see' }\n";
    let plan = format!("map = '''\n###########\n#V...@...V#\n###########\n{hall}'''\n{rest}{cameras}");
    let [aim, sneak] = ["aim", "sneak"].map(|command| run(&[command, "--json"], &plan).exits(1).json());
    assert_eq!(sneak["coverage"]["floor"], aim["coverage"]["floor"]);
}

#[test]
fn a_floor_with_no_way_out_or_too_few_mounts_is_told_so() {
    assert!(
        run(&["escape", "--everyone"], "#####\n#.+.#\n#####").exits(1).stdout.starts_with("No room has a way out.")
    );
    run(&["place", "--coverage", "90"], "...\n===\n###\n#.#\n###").exits(1).prints("`mount = true`");
}

#[test]
fn json_escapes_what_would_act_on_a_terminal() {
    let run = run(
        &["aim", "--json"],
        r#"map = '..'
camera = [{ row = 0, col = 0, name = "\u009b31m\u202e로비" }]"#,
    );
    assert_eq!(run.prints(r#""\u009b31m\u202e로비""#).json()["cameras"][0]["name"], "\u{9b}31m\u{202e}로비");
}
