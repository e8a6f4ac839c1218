//! What must not pass: checks that show nothing, and claims that rest on a rule being left out.

use std::fs;

use crate::support::{answer, ask, repository, run, run_in};

#[test]
fn a_contest_office_with_no_floor_keeps_its_answer() {
    assert_eq!(run(&["aim", "--json"], "1 2\n6 1\n").exits(0).json_lines()[0]["value"], 0);
}

#[test]
fn a_plan_with_no_floor_that_counts_is_an_error() {
    let page = tempfile::tempdir().unwrap();
    let page = page.path().join("a.html");
    let report = ["report", "--coverage", "95", "-o", page.to_str().unwrap()];
    let (square, wall) = ("area = [[0, 0], [4, 0], [4, 4], [0, 4]]", "version = 3\n[[wall]]\n");
    for question in [&["place", "--coverage", "95"][..], &["aim"], &["escape", "--everyone"], &report] {
        for plan in ["map = '###'".to_owned(), format!("{wall}{square}"), format!("{wall}{square}\n[[zone]]\n{square}")]
        {
            run(question, plan).exits(2).says("the plan has no floor");
        }
    }
    for key in ["weight = 0", "must = 'hide'"] {
        let grid = format!("map = '#ZZ#'\nlegend.Z = {{ kind = 'floor', {key} }}");
        for plan in [grid, format!("version = 3\n[[zone]]\n{square}\n{key}")] {
            run(&["place", "--coverage", "95"], plan).exits(2).says("none of the floor counts");
        }
    }
    assert!(!page.exists());
}

#[test]
fn a_drawing_whose_scale_nothing_supports_is_asked_for_it() {
    ask("place ../drawings/no-scale.svg --coverage 95").exits(2).says("the scale is not known").says("--scale");
    ask("import ../drawings/no-scale.svg").exits(0);
    ask("escape ../drawings/no-scale.svg --width 14 --everyone --json").prints("\"doors\":");
}

#[test]
fn a_report_states_the_scale_what_it_rests_on_and_the_warnings_from_reading() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("a.html");
    let warned =
        ask(&format!("report ../drawings/centred-label-starts-next-door.dxf --cameras 1 -o {}", page.display()))
            .exits(0)
            .stderr;
    let page = fs::read_to_string(page).unwrap();
    assert!(page.contains(", as the DXF declares"));
    assert_eq!(page.matches("In reading the input: ").count(), warned.matches("warning: ").count());
    assert!(page.contains("In reading the input: "));
}

#[test]
fn no_camera_is_put_in_a_toilet_whose_label_starts_next_door() {
    let placed = ask("place ../drawings/centred-label-starts-next-door.dxf --coverage 90 --json").exits(0).json();
    let rooms = Vec::from_iter(placed["cameras"].as_array().unwrap().iter().map(|camera| camera["room"].to_string()));
    assert!(!rooms.is_empty() && rooms.iter().all(|room| !room.to_lowercase().contains("toilet")), "{rooms:?}");
    assert!(placed["coverage"]["floor"]["area"].as_f64() > Some(50.0), "the hall counts");
}

#[test]
fn version_1_keeps_cameras_off_a_symbol_that_is_no_mount() {
    assert_eq!(ask("place v1-mount.toml --coverage 90 --json").exits(1).json()["cameras"], serde_json::json!([]));
}

#[test]
fn with_no_way_in_nothing_passes() {
    ask("sneak no-way-in.toml --from outside --to safe --require-seen").exits(1).says("there is no way at all");
    let folder = tempfile::tempdir().unwrap();
    fs::copy(repository().join("tests/data/plans/no-way-in.toml"), folder.path().join("a.toml")).unwrap();
    for (question, key) in [("guard --to safe", "guard"), ("escape --everyone", "escape")] {
        let answer = run_in(folder.path(), &format!("{question} a.toml --json")).exits(1).json();
        assert!(answer["status"] == "infeasible" && answer["failure"].is_string());
        let flags = question.replace("guard", "--guard").replace("escape ", "");
        let report = run_in(folder.path(), &format!("report a.toml {flags} -o a.html --json")).exits(1).json();
        assert_eq!(report[key]["status"], "infeasible");
    }
    let sealed =
        "map = '''\n#####\n#..Z#\n#####\n'''\nlegend.Z.kind = 'floor'\ncamera = [{ row = 1, col = 1, heading = 90 }]";
    for question in ["sneak --from outside --to Z --require-seen", "guard --to Z", "escape --everyone"] {
        assert!(answer(question, sealed, 1)["failure"].is_string());
    }
    ask("escape no-heading.toml").exits(1).prints("nothing to prove");
}

#[test]
fn a_check_needs_cameras_and_their_headings() {
    let check = "sneak no-heading.toml --from outside --to safe --require-seen";
    ask(check).exits(1).says("1 camera has no heading");
    ask(&format!("{check} --fov 360")).exits(0);
    let hall = "map = '''\n######\n+...Z#\n######\n'''\nlegend.Z.kind = 'floor'\ncamera = [{ row = 1, col = 2 }]";
    let on_grid = answer("sneak --from outside --to Z --require-seen", hall, 1);
    assert!(on_grid["failure"].as_str().unwrap().ends_with("1 camera has no heading"));
    let unwatched = include_str!("../data/plans/no-heading.toml").replace("[[camera]]\nat = [1.4,6.6]", "");
    let unwatched = answer("sneak --from outside --to safe --require-unseen", &unwatched, 1);
    assert!(unwatched["failure"].as_str().unwrap().ends_with("the map has no cameras"));
    ask("sneak sentry.tmx --require-unseen").exits(1).says("the map has no cameras").says("got no kind: sentry");
    ask("sneak sentry.tmx --require-unseen --legend sentry=camera --range 6").exits(0);
}

#[test]
fn range_does_not_limit_privacy() {
    let kept = ask("aim private-zone-past-ir-range.toml --keep --json --verify").exits(1).json();
    assert_eq!((&kept["status"], &kept["masks"][0]["zones"][0]), (&"infeasible".into(), &"changing room".into()));
    answer("aim --keep --camera 0,0,90 --range 1", "map = '.....P'\nlegend.P = { kind = 'floor', must = 'hide' }", 1);
    let behind_a_door = "map = '....+P'\nlegend.P = { kind = 'floor', must = 'hide' }";
    let masked = run(&["aim", "--keep", "--camera", "0,0,90", "--range", "1", "--json", "--verify"], behind_a_door);
    assert_eq!(masked.exits(0).json()["masks"][0]["cells"], 1);
}

#[test]
fn a_moved_camera_tries_its_own_heading() {
    // From the best mount, that heading looks into the private zone from beyond the range.
    assert_eq!(ask("place movable-own-heading.toml --cameras 0 --json --verify").exits(0).json()["value"], 15);
    let plan = include_str!("../data/plans/movable-own-heading.toml");
    let plan = plan.replace("must=\"hide\"", "weight=0").replace("+.m....m#", "+.......#");
    let moved = run(&["place", "--cameras", "0", "--json", "--verify"], plan).exits(0).json();
    let camera = &moved["cameras"][0];
    assert_eq!([&moved["value"], &camera["row"], &camera["col"]], [11, 3, 1]);
    assert_eq!(camera["heading"], 45.0);
}

#[test]
fn a_nearest_miss_is_not_headed_as_an_answer() {
    let missed = run(&["place", "--coverage", "100", "--range", "1"], "map = '#.......'").exits(1);
    assert!(missed.stdout.starts_with("No layout meets the requirements.\n"), "{}", missed.stdout);
}

#[test]
fn a_barrier_says_which_cameras_must_turn() {
    let hall = "map = '''\n########\n+.....Z#\n########\n'''\nlegend.Z = { kind = 'floor' }\n\
                [[camera]]\nrow = 1\ncol = 6\nheading = 90";
    run(&["guard", "--to", "Z"], hall).exits(0).prints("no camera needs adding, but 1 camera must be turned.");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.toml"), hall).unwrap();
    let report = run_in(folder.path(), "report a.toml --guard --to Z -o a.html").exits(0);
    report.prints("Turn 1 camera. Then 1 camera sees every walk").prints("Today: Every route");
}

#[test]
fn a_grid_has_the_tilted_picture_and_no_face_from_above() {
    let floor = |zone: &str, row: &str, optics: &str| {
        let map = [".........", ".........", ".........", ".........", row].join("\n");
        format!(
            "version = 2\nmap = '''\n{map}\n'''\nlegend.Z = {{ kind = 'floor', {zone} }}\n[defaults]\nheight = 4\n{optics}"
        )
    };
    let keep = |plan: String, camera: &str| run(&["aim", "--keep", "--verify", "--json", "--camera", camera], plan);
    // Beside a camera that is tilted steeply, the floor is in its picture but outside its flat wedge.
    let beside = |optics| floor("must = 'hide'", "......Z..", optics);
    keep(beside("fov = 100"), "4,4,0").exits(0);
    keep(beside("fov = 100\nvertical_fov = 60\ntilt = 70"), "4,4,0").exits(1);
    let down = keep(floor("weight = 1", ".........", "fov = 90\nvertical_fov = 90\ntilt = 90"), "2,4,0");
    assert_eq!(down.exits(0).json()["coverage"]["floor"]["seen_cells"], 25);
    let face = || floor("must = 'see', facing = 270", "........Z", "");
    keep(face(), "4,3,90").exits(0);
    keep(face(), "4,4,90").exits(1);
}
