//! Barriers and complete coverage in buildings, by the plain rules of `bench/building.py`.

use std::path::Path;

use serde_json::Value;

use crate::python::python;
use crate::shared;
use crate::support::{repository, run};

const UNSEEN_WALK: &str = "\
import sys, tomllib
sys.path.insert(0, 'bench')
from building import Floor
plan = tomllib.load(open(sys.argv[1], 'rb'))
for cameras in (plan['camera'], []):
    print(Floor(plan | {'camera': cameras}).has_unseen_walk(sys.argv[2], pixel=0.04), end=' ')";

fn answer(command: &str, plan: &Path, flags: &[&str]) -> Value {
    run(&[&[command, plan.to_str().unwrap(), "--json"], flags].concat(), "").exits(0).json()
}

#[test]
#[ignore = "needs Python and ../shared"]
fn a_barrier_leaves_no_unseen_walk_where_there_was_one() {
    let (folder, prices) = (tempfile::tempdir().unwrap(), shared("bench/buildings/installer.csv"));
    let stored = |name: &str| repository().join("tests/data/plans").join(name);
    for (plan, goal, flags) in [
        (stored("doorway-084-turned.toml"), "safe", &[][..]),
        (stored("barrier-072.toml"), "safe", &[]),
        (shared("bench/buildings/shop.toml"), "Dispensary", &["--models", prices.to_str().unwrap()]),
    ] {
        let saved = folder.path().join(plan.file_name().unwrap());
        let saved = saved.to_str().unwrap();
        answer("guard", &plan, &[&["--to", goal, "--save", saved], flags].concat());
        python(&["-c", UNSEEN_WALK, saved, goal], "").exits(0).prints("False True");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn art_galleries_are_proven_between_their_published_optima() {
    for (corners, anywhere, on_corners) in [(100, 12, 13), (200, 29, 31), (500, 63, 74)] {
        let plan = shared(&format!("bench/buildings/agplib-{corners}-1.toml"));
        let found = answer("place", &plan, &["--coverage", "100", "--verify"]);
        assert_eq!(found["status"], "optimal");
        assert!((anywhere..=on_corners).contains(&found["value"].as_u64().unwrap()));
    }
}
