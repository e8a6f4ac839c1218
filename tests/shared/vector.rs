//! Real DXF, PDF and SVG drawings, each with what can be seen in the source.

use std::process::Command;

use floorsight::{Control, EscapeOptions, ReadOptions, Reading, read_file};
use serde_json::Value;

use crate::shared;

fn import(file: &str) -> Reading {
    read_file(shared(&format!("drawings/{file}")), &ReadOptions::new()).unwrap()
}

#[test]
#[ignore = "needs ../shared and Python"]
fn layers_of_walls_are_found_whole_and_with_nothing_else() {
    for name in ["factory", "hotel-dieu"] {
        let (reading, file) = (import(&format!("{name}.dxf")), tempfile::NamedTempFile::new().unwrap());
        std::fs::write(&file, reading.plan_file(&reading.plans[0].to_grid().unwrap()).unwrap()).unwrap();
        let truth = shared(&format!("drawings/{name}.truth.json"));
        let run =
            Command::new("python3").arg(shared("drawings/score.py")).arg(file.path()).arg(truth).output().unwrap();
        let score: Value = serde_json::from_slice(&run.stdout).unwrap();
        assert!(score["found"].as_f64() >= Some(0.98) && score["false"].as_f64() <= Some(0.05), "{name}: {score}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_house_in_wrong_units_has_its_rooms_and_a_way_out_of_them() {
    let reading = import("house-floorplan.dxf");
    let plan = &reading.plans[0];
    assert!(reading.warnings[0].contains("taken as inches"));
    let entries = plan.to_builder();
    assert!(entries.zones.iter().any(|zone| zone.name.as_deref() == Some("2 CAR GARAGE")));
    let escape = floorsight::escape(plan, &EscapeOptions::new().everyone(true), &Control::new()).unwrap();
    assert_eq!((entries.doors.len(), escape.value > 0), (18, true));
}

#[test]
#[ignore = "needs ../shared and Python"]
fn the_probes_of_real_drawings_hold() {
    let scale = |metres: f64| ReadOptions::new().scale(metres);
    let files = [
        ("es-casona.dxf", scale(1.0), 96),
        ("house-floorplan.dxf", scale(0.0254), 100),
        ("museum.dxf", scale(0.001), 100),
        ("pavilion.dxf", scale(1.0), 97),
        ("restaurant.dxf", scale(0.0254), 93),
        ("workshop.pdf", ReadOptions::new().paper_scale(48.0), 91),
    ];
    for (name, options, least) in files {
        let (path, file) = (shared(&format!("drawings/{name}")), tempfile::NamedTempFile::new().unwrap());
        let reading = read_file(&path, &options).unwrap();
        std::fs::write(&file, reading.plan_file(&reading.plans[0]).unwrap()).unwrap();
        let mut probe = Command::new("python3");
        let run = probe.arg(shared("drawings/probe.py")).arg(file.path()).arg(path.with_extension("probes.json"));
        let said = String::from_utf8(run.output().unwrap().stdout).unwrap();
        assert!(said.split('%').next().unwrap().parse().is_ok_and(|share: u32| share >= least), "{name}: {said}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_site_is_open_ground_around_its_building_and_a_school_has_its_floors() {
    for file in ["site-plan.pdf", "revit-site.dwg"] {
        let (reading, entries) = (import(file), import(file).plans[0].to_builder());
        assert!(reading.doubts().is_empty() && !entries.walls.is_empty(), "{file}");
        assert_eq!(Vec::from_iter(entries.zones.iter().map(|zone| zone.outdoor)), [Some(true)], "{file}");
    }
    assert_eq!(import("andorra-school.dxf").plans[0].to_builder().floors.len(), 5);
}

#[test]
#[ignore = "needs ../shared"]
fn drawings_of_every_kind_give_buildings_of_a_likely_size() {
    // The width of the rooms in metres, and the fewest doors.
    let files = [
        ("gallery.dxf", 40.0..50.0, 0),
        ("andorra-school.dxf", 70.0..85.0, 120),
        ("kr-carpark-banpo.dxf", 60.0..70.0, 0),
        ("va-medical-finish-plan.pdf", 68.0..75.0, 75),
        ("cubicasa-model.svg", 6.0..9.0, 7),
    ];
    for (file, widths, fewest) in files {
        let entries = import(file).plans[0].to_builder();
        let places = entries.zones.iter().flat_map(|zone| &zone.area).map(|corner| corner[0]);
        let found = (places.clone().fold(f64::MIN, f64::max) - places.fold(f64::MAX, f64::min), entries.doors.len());
        assert!(widths.contains(&found.0) && found.1 >= fewest, "{file}: {found:?}");
    }
}
