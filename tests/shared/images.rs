//! Real drawings as images, against the walls and doors that Open-RMF's authors traced on them.

use floorsight::{Cell, Control, EscapeOptions, Kind, PlaceOptions, ReadOptions, escape, place, read_file};

use crate::shared;

#[test]
#[ignore = "needs ../shared and Python"]
fn walls_and_doors_are_told_from_furniture() {
    let cases = [
        ("office", "maps/rmf/office.png", ReadOptions::new().scale(0.008465), 0.02),
        ("hotel", "maps/rmf/hotel_L1.png", ReadOptions::new().scale(0.05568), 0.12),
        ("clinic", "drawings/clinic.png", ReadOptions::new().scale(0.02692), 0.18),
    ];
    for (name, image, options, most_false) in cases {
        let reading = read_file(shared(image), &options.cell_size(0.25)).unwrap();
        let plan = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&plan, reading.plan_file(&reading.plans[0].to_grid().unwrap()).unwrap()).unwrap();
        let mut python = std::process::Command::new("python3");
        python.arg(shared("drawings/score.py")).arg(plan.path()).arg(shared(&format!("drawings/{name}.truth.json")));
        let score: serde_json::Value = serde_json::from_slice(&python.output().unwrap().stdout).unwrap();
        let [found, wrong, doors] = ["found", "false", "doors"].map(|key| score[key].as_f64().unwrap());
        assert!(found >= 0.85 && wrong <= most_false && doors >= 2.0, "{name}: {score}");
    }
}

#[test]
#[ignore = "needs ../shared and Python"]
fn most_probes_of_an_agents_plan_and_of_a_photo_hold() {
    let cases =
        [("agent-flat", ReadOptions::new().scale(0.033), 92), ("escape-photo", ReadOptions::new().width(72.8), 92)];
    for (name, options, least) in cases {
        let reading = read_file(shared(&format!("drawings/{name}.jpg")), &options).unwrap();
        let plan = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&plan, reading.plan_file(&reading.plans[0]).unwrap()).unwrap();
        let mut python = std::process::Command::new("python3");
        python.arg(shared("drawings/probe.py")).arg(plan.path()).arg(shared(&format!("drawings/{name}.probes.json")));
        let score = String::from_utf8(python.output().unwrap().stdout).unwrap();
        assert!(score.split('%').next().unwrap().parse::<u32>().unwrap() >= least, "{name}: {score}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_flat_needs_about_a_camera_a_room_and_is_left_by_its_doors() {
    let plan = &read_file(shared("drawings/flat.png"), &ReadOptions::new().width(20.0)).unwrap().plans[0];
    assert_eq!(
        [(6, 11), (5, 24), (17, 11)].map(|(row, col)| plan.kind(Cell::new(row, col))),
        [Kind::Floor, Kind::Floor, Kind::Glass]
    );
    let cameras = place(plan, &PlaceOptions::coverage(95.0), &Control::new()).unwrap().cameras.len();
    assert!((4..=6).contains(&cameras), "{cameras}");
    assert_eq!(escape(plan, &EscapeOptions::new().everyone(true), &Control::new()).unwrap().doors.len(), 5);
}
