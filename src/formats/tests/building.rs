use floorsight_building::{Building, Head};

use super::*;
use crate::formats::read_file;
use crate::plan::{Camera, CameraStatus};

const ROOM: &str = "[[wall]]\nline = [[0, 0], [8, 0], [8, 5], [0, 5], [0, 0]]\nthickness = 0.2\n\n\
    [[zone]]\nname = 'Hall'\narea = [[0, 0], [8, 0], [8, 5], [0, 5]]\n";

fn ground(building: &Building) -> Vec<f64> {
    building.floors.iter().map(|floor| (floor.ground.area() * 100.0).round() / 100.0).collect()
}

#[test]
fn the_saved_version_3_file_keeps_its_meaning() {
    let reading = read_file("tests/data/version-3.toml", &ReadOptions::new()).unwrap();
    assert_eq!(reading.warnings, [""; 0]);
    let plan = &reading.plans[0];
    let building = plan.building().unwrap();
    let [lower, upper] = &building.floors[..] else { panic!("there are two floors") };
    assert_eq!((upper.name.as_deref(), upper.elevation, upper.ceiling), (Some("upper"), 3.2, Some(2.9)));
    assert_eq!((ground(building)[1], lower.people.len(), upper.people.len()), (73.0, 1, 1));
    let (rules, need) = (lower.rules, lower.rules.need);
    assert_eq!([rules.standoff, rules.spacing, rules.clearance], [0.15, 0.5, 0.25]);
    assert_eq!([need.density, need.max_side, need.max_down], [62.5, 40.0, 25.0]);
    let demands =
        lower.demands.iter().map(|it| (it.need.density, it.need.facing, it.need.target_height, it.views, it.single));
    let expected = [
        (125.0, Some(270.0), 1.0, 2, true),
        (250.0, Some(270.0), 0.5, 1, true),
        (250.0, Some(0.0), 1.6, 1, true),
        (62.5, None, 1.6, 1, false),
    ];
    assert_eq!(Vec::from_iter(demands), expected);
    assert_eq!((&lower.demands[0].models, lower.private.len(), lower.poles[0].cameras), (&Some(vec![0]), 2, 2));
    let models = plan.models_for_sale().unwrap();
    let models = Vec::from_iter(
        models.iter().map(|it| (it.cost, it.optics.outdoor, it.optics.fov, it.optics.heads, it.optics.height)),
    );
    assert_eq!(models, [(44_950, true, [30.0, 108.0], 1, Some(2.7432)), (119_000, false, [100.0; 2], 4, Some(2.7432))]);
    let [zoom, quad] = &plan.building_cameras()[..] else { panic!("one of three cameras is taken down") };
    let lens = zoom.lenses().next().unwrap();
    assert_eq!((building.to_map(lens.at), lens.height, lens.tilt, lens.fov), ([2.0, -8.0], Some(5.0), 25.0, 43.0));
    assert!((lens.vertical_fov.unwrap() - 23.833).abs() < 1e-3);
    let heads = [(0.0, 27.5, 100.0), (120.0, 40.0, 100.0), (240.0, 10.0, 90.0)];
    assert_eq!((quad.floor, &quad.heads[..]), (1, &heads.map(|(heading, tilt, fov)| Head { heading, tilt, fov })[..]));
    assert_eq!((plan.drawing(), plan.drawing_of(1).is_some(), plan.zone_symbol(0, 0)), (None, true, "S"));
}

#[test]
fn a_building_survives_its_builder_a_new_file_and_any_encoding() {
    let original = plan(VERSION_3);
    assert_eq!(original.to_builder().build().unwrap().plans[0], original);
    assert_eq!(plan(write(&original)), original);
    encodings(VERSION_3).into_iter().for_each(|bytes| assert_eq!(plan(bytes), original));
    let reading = read_file("tests/data/version-3.toml", &ReadOptions::new()).unwrap();
    assert_eq!(reading.plan_file(&reading.plans[0]).unwrap(), VERSION_3);
    assert_eq!(reading.plan_file_in(&reading.plans[0], "docs").unwrap(), VERSION_3.replace("../../", "../"));
    let empty = plan("version = 3");
    assert!(empty.is_building() && plan(write(&empty)) == empty);
}

#[test]
fn a_saved_camera_is_the_one_that_was_found() {
    let reading = read(VERSION_3.as_bytes(), &ReadOptions::new()).unwrap();
    let own = &reading.plans[0];
    let [zoom, quad] = <[_; 2]>::try_from(own.building_cameras()).unwrap();
    let mut found = [quad.clone(), zoom.clone(), zoom, quad];
    found[0].heads[1].heading = 130.0;
    found[1].heads[0] = Head { heading: 10.0, tilt: 0.0, fov: 108.0 };
    found[2].at.x += 3.001;
    (found[3].floor, found[3].optics.height) = (0, Some(3.5));
    let mut cameras =
        Vec::from_iter((0..).zip(&found).map(|(at, it)| own.camera_as((at == 0).then(|| &own.cameras[1]), it)));
    own.name_proposed(&mut cameras);
    let text = reading.plan_file(&Plan { cameras, ..own.clone() }).unwrap();
    let saved = plan(&text);
    for (read, found) in saved.building_cameras().iter().zip(&found) {
        let pairs = || read.lenses().zip(found.lenses());
        assert!(
            read.at.distance(found.at) < 1e-9 && (read.floor, read.heads.len()) == (found.floor, found.heads.len())
        );
        pairs()
            .for_each(|(read, found)| assert_eq!(floorsight_building::Lens { at: found.at, ..read }, found, "{text}"));
    }
    let label = |camera: &Camera| (camera.name.clone().unwrap(), camera.status == CameraStatus::Proposed);
    let labels =
        [("C02", false), ("C01", true), ("C03", true), ("C04", true)].map(|(name, new)| (name.to_owned(), new));
    assert_eq!(Vec::from_iter(saved.cameras.iter().map(label)), labels);
    assert!(
        saved.removed.len() == 1 && text.contains("height = \"9 ft\"   # the lift") && text.contains("[5.001, -8]")
    );
}

#[test]
fn a_building_far_from_the_origin_is_the_same_building() {
    let far = "[[wall]]\nline = [[30000000, -30000000], [30000008, -30000000], [30000008, -29999995]]\n\
        [[zone]]\narea = [[30000000, -30000000], [30000008, -30000000], [30000008, -29999995]]\n\
        [[camera]]\nat = [30000007.123, -29999999.456]";
    let near = "[[wall]]\nline = [[0, 0], [8, 0], [8, 5]]\n[[zone]]\narea = [[0, 0], [8, 0], [8, 5]]";
    let [far, near] = [far, near].map(plan);
    let building = far.building().unwrap();
    assert_eq!((ground(building), &far.grid), (ground(near.building().unwrap()), &near.grid));
    assert_eq!(building.to_map(far.building_cameras()[0].at), [30_000_007.123, -29_999_999.456]);
}

#[test]
fn a_camera_in_a_wall_moves_out_on_the_side_that_it_faces() {
    for (heading, x) in [(270, 7.89), (90, 8.11)] {
        let reading =
            read(format!("{ROOM}[[camera]]\nat = [8.05, 2]\nheading = {heading}").as_bytes(), &ReadOptions::new());
        let Reading { plans, warnings, .. } = reading.unwrap();
        assert_eq!(plans[0].building().unwrap().to_map(plans[0].building_cameras()[0].at), [x, 2.0]);
        assert!(warnings[0].ends_with(&format!("so it stands at [{x}, 2]")), "{warnings:?}");
    }
}

#[test]
fn the_grid_view_keeps_thin_walls_tiny_zones_and_open_doorways() {
    let text = "cell_size = 1\norigin = [0, 0]\nsize = [7, 4]\n\
        wall = [{ line = [[3.2, 0], [3.2, 1]], thickness = 0.01 }, { line = [[3.2, 2], [3.2, 4]], thickness = 0.01 }]\n\
        window = [{ line = [[3.2, 3], [3.2, 4]] }]\nperson = [{ at = [3.6, 2.5] }]\n\
        zone = [{ area = [[0, 0], [6, 0], [6, 4], [0, 4]] }, { symbol = 'T', area = [[1.1, 1.1], [1.2, 1.1], [1.2, 1.2]] }]";
    let plan = plan(text);
    assert_eq!(sketch(&plan), ["...=.._", "...#@._", "......_", "...#.._"]);
    assert_eq!(plan.zone(Cell::new(2, 1)), Some("T"));
    assert_eq!(sketch(&super::plan(write(&plan.to_grid().unwrap()))), sketch(&plan));
}

#[test]
fn each_fault_of_a_building_is_pointed_at() {
    let zone = "[[zone]]\narea = [[1, 1], [3, 1], [3, 3], [1, 3]]\n";
    let (door, zoom) = ("[[door]]\nline = [[2, 0], [3, 0]]\n", "[model.z]\nfov = [30, 100]\n");
    let star = Vec::from_iter((0..600).map(|at| <[f64; 2]>::from((3.0 * f64::from(at)).sin_cos())));
    let cases: Vec<(String, &str)> = vec![
        ("[[wall]]\nline = [[1, 1], [1, 1]]".into(), "line 9, column 8: the wall has no length"),
        ("[[wall]]\nline = [[1, 1]]".into(), "`line` needs at least 2 points, but has 1"),
        ("[[wall]]\nline = [[1, 1], [2, 1]]\nthickness = 0".into(), "line 10, column 13: thickness is 0"),
        ("[[obstacle]]\nheight = 1".into(), "line 8, column 1: the obstacle needs either a `line` or an `area`"),
        ("[[obstacle]]\narea = [[0, 0], [1, 1], [2, 2]]".into(), "the corners lie on one line"),
        (
            "[[zone]]\narea = [[0, 0], [2, 2], [2, 0], [0, 2]]".into(),
            "line 9, column 8: the outline crosses itself at [1, 1]",
        ),
        (format!("{zone}holes = [[[5, 1], [6, 1], [6, 2]]]"), "line 10, column 10: hole 1 lies outside the area"),
        ("[[wall]]\nline = [[0, 0], [3e7, 0]]".into(), "line 9, column 17: [30000000, 0] is 30000 km from the rest"),
        (format!("[[wall]]\nline = {star:?}"), "the lines of a floor cross over 50000 times"),
        ("[[pole]]\nat = [nan, 0]".into(), "line 9, column 6: x is NaN"),
        (
            "[[camera]]\nat = [3e7, 0]".into(),
            "line 9, column 6: the camera at [30000000, 0] is over 9 km from the building",
        ),
        ("[[door]]\nline = [[1, 0], [1, 0]]".into(), "the door is under 1 cm wide"),
        ("[[window]]\nline = [[1, 0], [2, 0], [3, 0]]".into(), "`line` must have two points, but has 3"),
        (format!("{door}must = 'hide'"), "`must` is only for \"see\" on a door"),
        (format!("{door}task = 'face'\ninto = 'Hal'"), "line 11, column 8: door 1 does not lead into a zone called"),
        (format!("{door}task = 'face'"), "a new camera has no height, but door 1 has a task"),
        (format!("{zone}task = 'plate'"), "line 10, column 8: zone 2 has a task but no `facing`"),
        (format!("{zone}single = true"), "`single` is only for must = \"see\""),
        (format!("{zone}must = 'see'\nmodels = ['dome']"), "line 11, column 10: there is no model `dome`"),
        (format!("{zone}floor = 'upper'"), "line 10, column 9: there is no floor `upper`"),
        (format!("{zone}symbol = '#'"), "`#` is a built-in symbol"),
        (
            "[[zone]]\narea = [[0, 0], [8, 0], [8, 0.25]]\nmust = 'see'".into(),
            "has no point that is 0.2 m from anything solid",
        ),
        (
            "[[obstacle]]\nline = [[1, 1], [2, 1]]\nheight = 1\n[[camera]]\nat = [4, 4]".into(),
            "line 11, column 1: the camera has no height, but some obstacle is 1 m high",
        ),
        (
            "[floor.a]\nceiling = 2\n[[camera]]\nat = [4, 4]\nheight = 3".into(),
            "line 12, column 10: the camera hangs at 3 m",
        ),
        ("[[person]]\nat = [0, 2]".into(), "line 9, column 6: the person at [0, 2] is inside something solid"),
        ("[[camera]]\nrow = 1\ncol = 1".into(), "a building has no rows and columns"),
        ("[[camera]]\nat = [1, 1]\ntype = 1".into(), "`type` is only for a grid"),
        ("[[camera]]\nat = [1, 1]\nheading = 0\nhead = [{ heading = 0 }]".into(), "each head has its own"),
        (
            format!("{zoom}[[camera]]\nat = [1, 1]\nmodel = 'z'\nfov = 20"),
            "fov is 20, but model `z` zooms from 30 to 100",
        ),
        (format!("{zoom}[[camera]]\nat = [1, 1]\nmodel = 'z'\nhead = []"), "`head` lists 0 heads, but model `z` has 1"),
        (format!("{zoom}vertical_fov = 50"), "`vertical_fov` needs both of its ends too"),
        ("[model.z]\nfov = [30, 60, 90]".into(), "a zoom has two ends, not 3"),
        ("[model.z]\nheads = 9".into(), "heads is 9, but must be from 1 to 8"),
        (
            "[defaults]\nheight = '3 cubits'".into(),
            "line 9, column 10: found string \"3 cubits\", expected a number of metres",
        ),
    ];
    assert_refused(
        &ReadOptions::new(),
        &Vec::from_iter(cases.iter().map(|(rest, words)| (format!("{ROOM}{rest}"), *words))),
    );
    assert_refused(
        &ReadOptions::new(),
        &[(format!("map = '.'\n{ROOM}"), "line 2, column 1: a plan with a `map` is a grid")],
    );
}
