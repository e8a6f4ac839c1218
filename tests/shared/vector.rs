//! Real DXF, PDF and SVG drawings, each with what can be seen in the source.

use std::process::Command;

use floorsight::{Control, EscapeOptions, Kind, Plan, ReadOptions, Reading, read_file};
use serde_json::Value;

use crate::shared;

fn import(file: &str) -> Reading {
    read_file(shared(&format!("drawings/{file}")), &ReadOptions::new()).unwrap()
}

fn zones(plan: &Plan) -> Vec<String> {
    plan.to_builder()
        .legend
        .into_iter()
        .filter(|(_, entry)| entry.kind == Kind::Floor)
        .filter_map(|(_, entry)| entry.name)
        .collect()
}

fn doors(plan: &Plan) -> usize {
    plan.to_builder().shapes.iter().filter(|shape| shape.symbol.as_deref() == Some("+")).count()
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
    assert!(zones(plan).contains(&"2 CAR GARAGE".to_owned()));
    let escape = floorsight::escape(plan, &EscapeOptions::new().everyone(true), &Control::new()).unwrap();
    assert_eq!((doors(plan), escape.sealed_rooms.len()), (18, 0));
}

#[test]
#[ignore = "needs ../shared"]
fn drawings_of_every_kind_give_buildings_of_a_likely_size() {
    // The width of the grid in metres, and the fewest doors.
    let files = [
        ("gallery.dxf", 40.0..50.0, 0),
        ("andorra-school.dxf", 500.0..510.0, 120),
        ("va-medical-finish-plan.pdf", 70.0..75.0, 75),
        ("devopsdays-venue.pdf", 25.0..30.0, 0),
        ("cubicasa-model.svg", 6.0..9.0, 7),
    ];
    for (file, widths, fewest) in files {
        let plan = &import(file).plans[0];
        let found = (plan.cols() as f64 * plan.cell_size(), doors(plan));
        assert!(widths.contains(&found.0) && found.1 >= fewest, "{file}: {found:?}");
    }
}
