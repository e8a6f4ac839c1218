//! Our answers about buildings beside the plain rules of `bench/building.py`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use floorsight_base::testing::trials;
use serde_json::Value;

use crate::python::python;
use crate::sites::{Contents, Placing, site};
use crate::support::run;

/// The most that its share, which is sampled, may differ from ours, in points.
const AGREEMENT: f64 = 0.25;

/// What `building.py` says of `plan`, once its share is found to be that of `ours`.
fn judged(plan: &str, ours: &Value) -> Value {
    let theirs = python(&["bench/building.py", plan], "").exits(0).json();
    let shares = [&theirs["percent"], &ours["coverage"]["floor"]["percent"]].map(|share| share.as_f64().unwrap());
    assert!((shares[0] - shares[1]).abs() <= AGREEMENT, "{shares:?} for {plan}");
    theirs
}

/// Asks `place` for `percent` of `map`, and has `building.py` accept the saved plan. Returns whether there was one.
pub fn is_accepted(map: &Path, percent: &str, flags: &[&str]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join(map.file_name().unwrap()).with_extension("toml");
    let (map, saved) = (map.to_str().unwrap(), saved.to_str().unwrap());
    let result = run(&[&["place", map, "--coverage", percent, "--json", "--save", saved], flags].concat(), "");
    if result.code == Some(1) {
        return false;
    }
    let ours = result.exits(0).json();
    let theirs = judged(saved, &ours);
    assert_eq!(theirs["faults"], Value::Array(Vec::new()), "{map}");
    assert_eq!(theirs["price"].as_f64(), ours["price"].as_f64().or(Some(0.0)), "{map}");
    assert_eq!(
        theirs["proposed"],
        list(&ours["cameras"]).filter(|camera| camera["status"] == "proposed").count(),
        "{map}"
    );
    // Its share has two decimals, and an error of sampling of about that size.
    assert!(theirs["percent"].as_f64().unwrap() >= percent.parse::<f64>().unwrap() - 0.03, "{theirs} for {map}");
    true
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn texts(value: &Value) -> impl Iterator<Item = &str> {
    list(value).filter_map(Value::as_str)
}

#[test]
#[ignore = "needs Python with scipy and shapely"]
fn any_cameras_get_the_same_share_and_the_same_verdict_on_every_rule() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("site.toml");
    trials(12, |rng| {
        let placing = Placing::any(rng);
        let text = site(rng, placing, Contents::Cameras);
        fs::write(&file, &text).unwrap();
        let ours = run(&["aim", file.to_str().unwrap(), "--keep", "--json"], "").json();
        let theirs = judged(file.to_str().unwrap(), &ours);
        let zones = list(&ours["coverage"]["zones"]).chain(list(&ours["coverage"]["doors"]));
        let failed = BTreeSet::from_iter(
            zones
                .filter(|zone| zone["holds"] == false && zone["must"] != "mask")
                .map(|zone| (zone["must"].as_str().unwrap(), zone["name"].as_str().unwrap())),
        );
        let faults = texts(&theirs["faults"]).map(|fault| match fault.split_once(" looks into ") {
            Some((_, zone)) => ("hide", zone),
            None => ("see", fault.trim_start_matches("the door ").split(" is not ").next().unwrap()),
        });
        assert_eq!(failed, faults.collect(), "{text}");
        let masks = list(&ours["masks"]).flat_map(|mask| {
            texts(&mask["zones"])
                .map(|zone| format!("camera {} looks into {zone}", mask["camera"].as_u64().unwrap() + 1))
        });
        assert_eq!(BTreeSet::from_iter(masks), texts(&theirs["masks"]).map(str::to_owned).collect(), "{text}");
    });
}

#[test]
#[ignore = "needs Python with scipy and shapely"]
fn cameras_that_are_placed_in_random_buildings_are_accepted() {
    let (folder, mut accepted) = (tempfile::tempdir().unwrap(), 0);
    let file = folder.path().join("site.toml");
    trials(3, |rng| {
        let placing = Placing::any(rng);
        fs::write(&file, site(rng, placing, Contents::Models)).unwrap();
        accepted += usize::from(is_accepted(&file, "85", &["--time-limit", "2"]));
    });
    assert!(accepted > 0);
}

#[test]
#[ignore = "needs Python with scipy and shapely"]
fn the_proposal_of_the_readme_is_accepted() {
    let flags = ["--models", "examples/prices.csv", "--time-limit", "5"];
    assert!(is_accepted(Path::new("examples/pharmacy.dxf"), "95", &flags));
}

#[test]
#[ignore = "needs Python with scipy and shapely"]
fn the_reference_refuses_a_camera_in_the_air_and_one_that_looks_into_a_private_zone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let plan = "[[zone]]\narea = [[0, 0], [9, 0], [9, 9], [0, 9]]\n\
        [[zone]]\nname = 'WC'\nmust = 'hide'\narea = [[8, 8], [9, 8], [9, 9]]\n\
        [[camera]]\nstatus = 'proposed'\nat = [4, 4]\nheading = 45";
    fs::write(&file, plan).unwrap();
    let theirs = python(&["bench/building.py", file.path().to_str().unwrap()], "").exits(0).json();
    assert_eq!(Vec::from_iter(texts(&theirs["faults"])), ["camera 1 is on no mount", "camera 1 looks into WC"]);
}
