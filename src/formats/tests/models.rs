//! The keys of real cameras.

use super::*;
use crate::plan::{Lens, Must};

const FROZEN: &str = include_str!("../../../tests/data/version-2-cameras.toml");

#[test]
fn the_saved_file_of_real_cameras_keeps_its_meaning() {
    let reading = read(FROZEN.as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!(reading.warnings, [""; 0]);
    let plan = &reading.plans[0];
    let prices = Vec::from_iter(plan.models.iter().map(|model| (model.name.as_str(), model.price)));
    assert_eq!((prices, plan.currency.as_deref()), (vec![("dome", Some(19_990)), ("fish eye", None)], Some("EUR")));
    let figures = |Lens { sensor, reach, step, target_height, .. }: Lens| {
        ([sensor.fov, reach, step, sensor.sharpness, target_height, sensor.tilt], sensor.height, sensor.vertical_fov)
    };
    let dome = ([103.0, 60.0, 10.0, 2688.0 / 103f64.to_radians(), 1.5, 40.0], Some(2.7), Some(55.0));
    let fisheye = ([360.0, f64::INFINITY, 15.0, 840.0, 1.5, 0.0], Some(3.0), None);
    let cameras = Vec::from_iter(plan.cameras.iter().map(|camera| (figures(plan.lens(camera)), camera.movable)));
    assert_eq!(cameras, [(dome, true), (fisheye, false)]);
    let symbols = [(1, 1), (1, 3), (1, 7), (0, 2), (2, 6)].map(|(row, col)| plan.symbol(row * plan.cols + col));
    assert_eq!(
        symbols.map(|symbol| plan.density_of(symbol)),
        [Some(250.0), Some(125.0), None, Some(500.0), Some(125.0)]
    );
    assert_eq!(symbols.map(|symbol| symbol.demand()), [2, 0, 0, 1, 0]);
    assert_eq!((symbols[0].facing, symbols[2].must, symbols[4].blocks_sight()), (Some(180.0), Some(Must::Hide), false));
    assert_eq!(reading.plan_file(plan).unwrap(), FROZEN);
    let anew = plan.to_builder().build().unwrap();
    assert_eq!(&super::plan(anew.plan_file(&anew.plans[0]).unwrap()), plan);
}

#[test]
fn every_key_is_read_under_any_version_and_written_under_the_first_that_has_it() {
    let keys = [
        "currency = 'EUR'",
        "model.dome.fov = 9",
        "defaults.density = 25",
        "defaults.tilt = 5",
        "camera = [{ row = 0, col = 0, movable = true }]",
        "camera = [{ row = 0, col = 0, pixels = 640 }]",
        "legend.D = { kind = 'door', must = 'see' }",
        "legend.D = { kind = 'door', clear = true }",
        "legend.V = { kind = 'floor', facing = 0 }",
        "legend.V = { kind = 'floor', must = 'see', views = 2 }",
    ];
    for key in keys {
        let [old, new] = [1, 2].map(|version| format!("version = {version}\nmap = '..'\n{key}\n"));
        let reading = read(old.as_bytes(), &ReadOptions::new()).unwrap();
        assert_eq!(reading.plans[0], plan(&new));
        assert_eq!(reading.plan_file(&reading.plans[0]).unwrap(), new);
    }
}

#[test]
fn each_fault_of_a_real_camera_is_pointed_at() {
    let cases = [
        ("model.dome.price = 1.299", "line 3, column 20: price is 1.299, but may have two decimals at most"),
        ("model.dome.price = -1", "price is -1, but must be from 0"),
        ("model.dome.vertical_fov = 200", "line 3, column 27: vertical_fov is 200"),
        ("model.' '.fov = 9", "a model needs a name"),
        (
            "model.dome = {}\ncamera = [{ row = 0, col = 0, model = 'dom' }]",
            "there is no model `dom`; did you mean `dome`?",
        ),
        ("camera = [{ row = 0, col = 0, heading = 0, fixed = true, movable = true }]", "both fixed and movable"),
        ("defaults.density = 'identfy'", "unknown density `identfy`; did you mean `identify`?"),
        ("defaults.density = '250'", "as a number with no quotes"),
        ("defaults.density = nan", "density is NaN"),
        ("legend.V = { kind = 'floor', views = 2 }", "`views` is only for must = \"see\""),
        ("legend.V = { kind = 'floor', must = 'see', views = 4 }", "views is 4, but must be from 1 to 3"),
        (
            "legend.V = { kind = 'floor', must = 'hide', density = 25 }",
            "a blurred view of a hidden zone is still a view",
        ),
        ("legend.V = { kind = 'floor', clear = true }", "`clear` is only for kind = \"door\""),
        ("legend.D = { kind = 'door', must = 'hide' }", "`must` is only for floor"),
    ];
    assert_refused(
        &ReadOptions::new(),
        &cases.map(|(rest, words)| (format!("version = 2\nmap = '..'\n{rest}"), words)),
    );
}

#[test]
fn pixels_all_round_and_a_dead_zone_without_a_height_get_a_warning() {
    let text = "version = 2\nmap = '..'\nmodel.eye = { fov = 360, pixels = 2560 }\nmodel.dome.vertical_fov = 50";
    let warnings = read(text.as_bytes(), &ReadOptions::new()).unwrap().warnings;
    assert!(warnings[0].starts_with("model `eye` has `pixels` with fov = 360"), "{warnings:?}");
    assert!(warnings[1].starts_with("model `dome` has a `vertical_fov` but no `height`"), "{warnings:?}");
}
