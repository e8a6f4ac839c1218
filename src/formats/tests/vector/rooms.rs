//! What is asked of a room by default.

use super::dxf::{AIA, blocks, file, lines};
use super::*;
use crate::plan::{Must, ZoneEntry};

/// The building with more `entities`, and its last zone.
fn furnished(entities: &str) -> (Reading, ZoneEntry) {
    let bed = "0 BLOCK; 2 Double bed; 0 LINE; 10 0; 20 0; 11 2; 21 1.6; 0 ENDBLK;";
    let text = file(6, "", &(bed.to_owned() + &blocks(AIA)), &format!("0 INSERT; 2 house; {entities}"));
    let reading = read(text.replace('\u{1}', ";").as_bytes(), &ReadOptions::new()).unwrap();
    let zone = reading.plans[0].to_builder().zones.into_iter().rfind(|zone| zone.name.as_deref() != Some("Büro 12"));
    (reading, zone.unwrap())
}

fn label(text: &str, y: f64) -> String {
    format!("0 TEXT; 10 6.5; 20 {y}; 40 0.2; 1 {text};")
}

#[test]
fn a_room_is_private_by_its_name_or_its_fixtures() {
    let bowl = "0 ELLIPSE; 10 9.2; 20 3; 11 0.25; 21 0; 40 0.72;";
    let cases = [
        (label("13'6 x 11'", 4.3) + &label("BEDROOM 2", 4.0), true),
        (label("Umkleide", 4.0), true),
        (bowl.to_owned(), true),
        ("0 INSERT; 8 A-FURN; 2 Double bed; 10 6; 20 3;".to_owned(), true),
        (label("Kitchen", 4.0) + bowl, false),
        ("0 CIRCLE; 10 9.2; 20 3; 40 0.2;".to_owned(), false),
    ];
    for (entities, is_private) in cases {
        assert_eq!(furnished(&entities).1.must, is_private.then_some(Must::Hide), "{entities}");
    }
    let (reading, _) = furnished(&(label("WC 4.5 m²", 4.3) + "0 TEXT; 8 tags; 10 6.5; 20 4; 40 0.2; 1 104A"));
    assert!(reading.warnings[0].contains("rooms that look private (`WC 104A`)"), "{:?}", reading.warnings);
}

#[test]
fn a_toilet_whose_walls_are_missing_is_masked_around_its_label() {
    let (reading, zone) = furnished(&(label("Kitchen", 1.0) + &label("WC", 4.5)));
    assert_eq!((zone.name.as_deref(), zone.must), (Some("WC"), Some(Must::Mask)));
    assert_eq!([1.0, 4.5].map(|y| zone_at(&reading.plans[0], (7.0, y)) == Some("WC")), [false, true]);
}

#[test]
fn closets_and_small_nameless_rooms_do_not_count_and_a_porch_is_outdoors() {
    let corner = |left: f64| lines("A-WALL", &[&[[left, 0.3], [left, 2.2], [9.7, 2.2]]]);
    let door = lines("A-DOOR", &[&[[8.5, 2.2], [9.3, 2.2]]]);
    let cases = [(corner(8.0), true), (corner(6.0), false), (corner(6.0) + &label("Closet", 1.0), true)];
    for (entities, is_spared) in cases {
        let (reading, zone) = furnished(&(entities + &door));
        assert_eq!((zone.weight, zone.mount), is_spared.then_some((0, false)).unzip(), "{zone:?}");
        assert_eq!(reading.warnings.iter().any(|warning| warning.starts_with("closets, shafts")), is_spared);
    }
    assert_eq!(furnished(&label("Covered porch", 4.0)).1.outdoor, Some(true));
}

#[test]
fn the_edge_of_a_porch_does_not_shut_the_front_door() {
    let edge = lines("A-WALL", &[&[[1.0, 0.0], [1.0, -2.0], [5.0, -2.0], [5.0, 0.0]]]);
    for (name, is_wall) in [("Porch", false), ("Store", true)] {
        let (reading, _) = furnished(&format!("{edge} 0 TEXT; 10 2.5; 20 -1; 40 0.2; 1 {name};"));
        assert_eq!(kind_at(&reading.plans[0], (3.0, -2.0)) == Kind::Wall, is_wall, "{name}");
    }
}
