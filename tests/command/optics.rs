//! Faces, plates, masks and glass, and the reasons that are given when a demand cannot be met.

use serde_json::Value;

use crate::support::{answer, ask, run, zone};

/// A room of 12 by 8 m with a door in its south wall, at which faces are to be identified.
const LOBBY: &str = "version = 3
defaults.height = 2.8
wall = [{ line = [[0, 0], [12, 0], [12, 8], [0, 8], [0, 0]] }]
door = [{ name = 'Entrance', line = [[5.5, 0], [6.5, 0]], task = 'face' }]
zone = [{ name = 'Lobby', area = [[0, 0], [12, 0], [12, 8], [0, 8]] }]
";

fn reason(question: &str, plan: &str) -> String {
    answer(question, plan, 1)["reason"].as_str().unwrap().to_owned()
}

/// The number that follows `key = ` in a reason.
fn cure<'a>(reason: &'a str, key: &str) -> &'a str {
    let rest = reason.split_once(&format!("{key} = ")).unwrap_or_else(|| panic!("no {key} in: {reason}")).1;
    rest.split([' ', ',', ')']).next().unwrap()
}

#[test]
fn a_face_is_not_identified_from_overhead() {
    let answer = ask("aim face-from-overhead.toml --keep --json --verify").exits(1).json();
    assert!(answer["reason"].as_str().unwrap().contains("° where 30° are allowed"), "{answer}");
}

#[test]
fn the_search_tilts_a_narrow_lens_down_to_the_plates() {
    let answer = ask("place tilt-for-plates.toml --coverage 1 --json --verify").exits(0).json();
    assert_eq!((&answer["price"], &zone(&answer, "Plates")["holds"]), (&799.0.into(), &true.into()));
    assert!((12.0..=18.0).contains(&answer["cameras"][0]["tilt"].as_f64().unwrap()), "{answer}");
}

#[test]
fn with_a_mask_on_the_neighbour_cameras_look_along_the_passage() {
    let plan = include_str!("../data/plans/side-passage.toml").replace("\"hide\"", "\"mask\"");
    let answer = answer("place --coverage 50", &plan, 0);
    let heading = answer["cameras"][0]["heading"].as_f64().unwrap();
    assert!(answer["price"] == 149.0 && heading.to_radians().cos().abs() > 0.6, "{answer}");
    assert_eq!(answer["masks"][0]["parts"][0]["zone"], "Neighbour");
}

#[test]
fn no_view_through_a_window_counts() {
    let house = |sight: &str| {
        format!(
            "version = 3
            defaults = {{ height = 2.7, pixels = 2688, fov = 103, vertical_fov = 55 }}
            wall = [{{ line = [[0, 7], [8, 7], [8, 0]] }}]
            window = [{{ line = [[4, 7], [6, 7]], sight = '{sight}' }}]
            door = [{{ name = 'Deck door', line = [[8, 4], [8, 5.5]], must = 'see', density = 'recognise' }}]
            camera = [{{ name = 'North', at = [4, 8], heading = 140 }}]
            zone = [{{ area = [[0, 0], [12, 0], [12, 10], [0, 10]] }}]"
        )
    };
    answer("aim --keep", &house("clear"), 0);
    let reason = reason("aim --keep", &house("glass"));
    assert!(reason.contains("the door \"Deck door\"") && reason.contains("in its way"), "{reason}");
}

#[test]
fn a_task_names_its_camera_with_the_distance_both_angles_and_the_density() {
    let plan = format!("{LOBBY}camera = [{{ name = 'Door', at = [6, 5.5], heading = 180, pixels = 1920, fov = 60 }}]");
    let door = &answer("aim --keep", &plan, 0)["coverage"]["doors"][0];
    // The ground in front of the door is 1 m wide, and from 4 to 5 m away.
    let (far, drop) = (5_f64.hypot(0.5), 1.2_f64);
    let figures = [
        ("distance", far),
        ("side", (0.5_f64 / 4.0).atan().to_degrees()),
        ("down", (drop / 4.0).atan().to_degrees()),
        ("density", 1920.0 / 60_f64.to_radians() / far.hypot(drop)),
    ];
    for (key, right) in figures {
        assert!((door["seen_by"][key].as_f64().unwrap() - right).abs() < 0.1, "{key} is {right} in {door}");
    }
    assert_eq!(
        [&door["name"], &door["task"], &door["seen_by"]["camera"]],
        [&Value::from("Entrance"), &"face".into(), &0.into()]
    );
    run(&["aim", "--keep"], &plan)
        .prints("Entrance            face  Door      5.02 m         7.1°  16.7°   354    250");
}

#[test]
fn what_a_reason_says_would_meet_a_demand_does() {
    let lobby = |camera: &str| format!("{LOBBY}camera = [{{ pixels = 1920, fov = 60, vertical_fov = 34, {camera} }}]");
    let cases = [
        ("at = [6, 3.5], heading = 180, tilt = 25", "looks down 31° where 20° are allowed", "max_down"),
        ("at = [9.5, 5], heading = 221, tilt = 15", "is 48.9° to the side where 30° are allowed", "max_side"),
        ("at = [6, 7.9], heading = 180, tilt = 15", "gives 244 px/m where 250 are asked", "density"),
    ];
    for (camera, fault, key) in cases {
        let reason = reason("aim --keep", &lobby(camera));
        assert!(reason.contains(fault), "{reason}");
        answer("aim --keep", &lobby(camera).replace("'face'", &format!("'face', {key} = {}", cure(&reason, key))), 0);
    }
    let reason = reason("aim --keep", &lobby("at = [6, 5.5], heading = 120, tilt = 50"));
    let [heading, tilt] = ["heading", "tilt"].map(|key| cure(&reason, key));
    answer("aim --keep", &lobby(&format!("at = [6, 5.5], heading = {heading}, tilt = {tilt}")), 0);
}

#[test]
fn a_demand_that_no_model_meets_names_the_nearest_and_the_pixels_that_it_takes() {
    let lobby = |pixels: &str| format!("{LOBBY}model.dome = {{ pixels = {pixels}, fov = 100, price = 100 }}");
    let reason = reason("place --coverage 0", &lobby("1920"));
    assert!(reason.contains("a \"dome\" at x ") && reason.contains("px/m where 250 are asked"), "{reason}");
    let pixels = reason.split_once(" pixels across").unwrap().0.rsplit(' ').next().unwrap();
    assert_eq!(answer("place --coverage 0", &lobby(pixels), 0)["price"], 100.0);
    answer("place --coverage 0", &lobby(&(pixels.parse::<u32>().unwrap() - 30).to_string()), 1);
}

#[test]
fn a_coverage_out_of_reach_says_what_can_be_reached_and_why_no_more() {
    let hall = LOBBY.replace(", task = 'face'", "") + "defaults.range = 3";
    let reason = reason("place --coverage 99", &hall);
    assert!(reason.starts_with("99% coverage is out of reach") && reason.contains("with a range of 3 m"), "{reason}");
}
