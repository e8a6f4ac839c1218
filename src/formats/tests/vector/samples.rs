//! Small files that each use one feature of their format. Most draw a hall of 12 by 8 m.

use super::*;
use crate::formats::Role;

fn on_paper() -> ReadOptions {
    ReadOptions::new().paper_scale(100.0)
}

#[track_caller]
fn assert_floor(file: &str, options: &ReadOptions, area: f64, rooms: usize) -> Reading {
    let reading = sample(file, options);
    let found = (floor(&reading.plans[0]).ground.area(), floor(&reading.plans[0]).zones.len());
    assert!((found.0 - area).abs() < 0.05 && found.1 == rooms, "{file}: {found:?}");
    reading
}

#[test]
fn each_entity_of_a_dxf_takes_the_floor_that_it_draws_on() {
    let cases = [
        ("3dface-invisible-edge", 96.0, 1),
        ("arc-of-no-length", 96.0, 1),
        ("header-infinite-extent", 96.0 - 0.8, 2),
        ("mline-cut-doorway", 96.0 - 0.65, 2),
        ("mpolygon-wall", 96.0 - 1.6, 2),
        ("polyline-width-by-vertex", 96.0 - 1.44 - 1.08, 1),
        // The natural spline encloses 45 m², less half of a thin wall around all.
        ("spline-fit-points-only", 48.0 + 45.0 - 0.42, 1),
        ("stretched-block-wide-polyline", 96.0 - 0.6, 1),
        ("xclip-hidden-wall", 96.0 - 0.3, 1),
    ];
    for (file, area, rooms) in cases {
        assert_eq!(assert_floor(&format!("{file}.dxf"), &ReadOptions::new(), area, rooms).warnings, [""; 0], "{file}");
    }
    assert!(sample("custom-wall-entity.dxf", &ReadOptions::new()).warnings[0].contains("`TCH_WALL` (1 time)"));
}

#[test]
fn names_come_through_code_pages_dynamic_blocks_and_comments_but_not_from_frozen_layers() {
    let cases = [
        ("mif-escapes.dxf", "화장실"),
        ("utf8-note-split-in-a-letter.dxf", "화장실"),
        ("codepage-lower-case.dxf", "WC"),
        ("attrib-of-frozen-insert.dxf", "Room 2"),
    ];
    for (file, name) in cases {
        let plan = sample(file, &ReadOptions::new()).plans.remove(0);
        assert_eq!([1.2, 10.0].map(|x| zone_at(&plan, (x, 4.0))), [Some("Room 1"), Some(name)], "{file}");
        assert_eq!(kind_at(&plan, (1.2, 4.0)), Kind::Floor, "{file}");
    }
    assert_eq!(zone_at(&sample("shx-room-name.pdf", &on_paper()).plans[0], (12.0, 4.0)), Some("TOILET"));
    let entries = sample("dynamic-door-and-camera.dxf", &ReadOptions::new()).plans[0].to_builder();
    assert_eq!((entries.doors.len(), entries.cameras.len()), (1, 1));
}

#[test]
fn storeys_at_different_heights_are_read_one_at_a_time() {
    let ground = assert_floor("two-storeys-in-z.dxf", &ReadOptions::new(), 96.0 - 0.8, 2);
    assert!(ground.warnings[0].contains("this is storey 1; --page reads another"), "{:?}", ground.warnings);
    let upper = sample("two-storeys-in-z.dxf", &ReadOptions::new().page(2).scale(0.001)).plans.remove(0);
    assert_eq!([4.05, 8.05].map(|x| kind_at(&upper, (x, 1.0)) == Kind::Wall), [true, false]);
    assert_eq!(upper.drawing().unwrap().page, Some(2));
    assert_refused(&ReadOptions::new().page(2), &[(sample_dxf(), "there is no storey 2")]);
}

#[test]
fn a_page_is_read_as_it_shows() {
    assert_floor("l-shaped-viewport.pdf", &on_paper(), 96.0 - 0.2, 1);
    assert_floor("hatch-clipped-to-walls.pdf", &on_paper(), 96.0 - 0.81, 2);
    let masked = sample("white-mask.pdf", &on_paper()).plans.remove(0);
    assert_eq!([4.0, 6.0].map(|y| kind_at(&masked, (10.17, y))), [Kind::Wall, Kind::Floor]);
    assert_floor("non-scaling-stroke.svg", &ReadOptions::new().width(14.0), 96.0 - 0.71, 2);
    assert_floor("viewbox-in-centimetres.svg", &ReadOptions::new().scale(0.01), 96.0 - 0.71, 2);
}

#[test]
fn the_layers_of_a_pdf_count_on_forms_and_when_they_are_off() {
    assert_eq!(assert_floor("layer-on-form.pdf", &on_paper(), 96.0 - 0.71, 2).warnings, [""; 0]);
    assert!(assert_floor("wall-layer-off.pdf", &on_paper(), 96.0, 1).warnings[0].contains("(`A-WALL-PATT`)"));
    assert_floor("wall-layer-off.pdf", &on_paper().legend("A-WALL-PATT", Role::Wall), 96.0 - 0.71, 2);
}
