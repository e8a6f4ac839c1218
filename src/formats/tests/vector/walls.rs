//! What becomes of the lines of walls.

use super::dxf::{file, lines};
use super::*;
use crate::formats::PlanBuilder;
use crate::testing::trials;

pub(super) fn ring([left, bottom, right, top]: [f64; 4]) -> [[f64; 2]; 5] {
    [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
}

/// The points of each wall, opening and zone.
fn items(plan: &PlanBuilder) -> Vec<Vec<[f64; 2]>> {
    let walls = plan.walls.iter().flat_map(|wall| wall.line.clone().or(wall.area.clone()));
    let openings = plan.doors.iter().map(|door| &door.line).chain(plan.windows.iter().map(|window| &window.line));
    walls.chain(openings.chain(plan.zones.iter().map(|zone| &zone.area)).cloned()).collect()
}

#[test]
fn the_pharmacy_is_a_few_items_and_the_same_when_it_is_turned() {
    let upright = read_file("examples/pharmacy.dxf", &ReadOptions::new()).unwrap().plans[0].to_builder();
    assert_eq!([upright.walls.len(), upright.doors.len(), upright.windows.len(), upright.zones.len()], [8, 7, 5, 6]);
    let office = upright.zones.iter().find(|zone| zone.name.as_deref() == Some("OFFICE")).unwrap();
    assert_eq!(office.area, [[0.15, 8.625], [4.625, 8.625], [4.625, 12.85], [0.15, 12.85]]);
    let turned = sample("pharmacy-30.dxf", &ReadOptions::new()).plans[0].to_builder();
    let thicknesses = |plan: &PlanBuilder| Vec::from_iter(plan.walls.iter().map(|wall| wall.thickness));
    assert_eq!(thicknesses(&upright), thicknesses(&turned));
    let (upright, turned, turn) = (items(&upright), items(&turned), Affine::rotate(30_f64.to_radians()));
    assert_eq!(upright.len(), turned.len());
    for item in upright {
        let is_same = |other: &Vec<[f64; 2]>| {
            let is_met = |&[x, y]: &[f64; 2]| {
                other.iter().any(|&[a, b]| (turn * Point::new(x, y)).distance((a, b).into()) < 1e-3)
            };
            other.len() == item.len() && item.iter().all(is_met)
        };
        assert!(turned.iter().any(is_same), "{item:?}");
    }
}

#[test]
fn single_lines_that_miss_each_other_by_a_slip_still_part_rooms() {
    trials(10, |rng| {
        let (lean, miss) = (rng.f64() * 3.0, rng.f64() * 0.04);
        let partition = [[4.0, miss], [4.0 + lean, 6.0 - miss]];
        let walls = lines("Walls", &[&[[miss, 0.0], [12.0, 0.0], [12.0, 6.0], [0.0, 6.0], [0.0, 0.0]], &partition]);
        let placing = format!("0 INSERT; 2 box; 50 {}", rng.f64() * 360.0);
        let plan = plan(file(6, "", &format!("0 BLOCK; 2 box; {walls} 0 ENDBLK"), &placing));
        let around = floorsight_geometry::Region::rect(floor(&plan).frame);
        assert_eq!((around.difference(&floor(&plan).solid).parts().len(), floor(&plan).zones.len()), (3, 2));
    });
}

#[test]
fn thick_walls_on_a_nameless_layer_are_told_by_their_doors() {
    // Three cells with walls of 0.9 m, and an elevation beside them that looks more like walls.
    let mut entities = lines("2", &[&ring([0.0, -9.0, 9.0, -6.0]), &ring([0.2, -8.8, 8.8, -6.2])]);
    entities += &lines("8", &[&[[0.0, 0.0], [0.0, 5.8], [15.6, 5.8], [15.6, 0.0], [14.7, 0.0]]]);
    for left in [0.9, 5.8, 10.7] {
        let (hinge, right) = (left + 1.0, left + 4.0);
        let cell =
            [[left - 0.9, 0.0], [hinge, 0.0], [hinge, 0.9], [left, 0.9], [left, 4.9], [right, 4.9], [right, 0.9]];
        entities += &lines("8", &[&cell, &[[right, 0.9], [hinge + 1.0, 0.9], [hinge + 1.0, 0.0], [right, 0.0]]]);
        entities += &lines("PUERTAS", &[&[[hinge, 0.0], [hinge, -1.0]]]);
        entities += &format!("0 ARC; 8 PUERTAS; 10 {hinge}; 20 0; 40 1; 50 270; 51 360;");
    }
    let plan = plan(file(6, "", "", &entities));
    assert_eq!((floor(&plan).doors.len(), floor(&plan).zones.len()), (3, 3));
    assert_eq!(
        [(3.0, 3.0), (5.3, 3.0), (3.0, -6.1)].map(|at| kind_at(&plan, at)),
        [Kind::Floor, Kind::Wall, Kind::Outside]
    );
}

#[test]
fn a_door_may_swing_along_a_straight_chord() {
    let chords = [[[2.0, 0.3], [2.0, 1.2], [2.9, 0.3]], [[4.9, 3.0], [4.264, 3.636], [4.9, 3.9]]];
    let entities = lines("1", &WALLS) + &lines("1", &[&chords[0], &chords[1]]) + &lines("Windows", &WINDOW);
    assert_is_building(&plan(file(6, "", "", &entities)), Affine::IDENTITY);
}

#[test]
fn an_outline_is_the_wall_where_names_give_only_columns() {
    let entities = lines("Pillars", &[&ring([4.0, 4.0, 4.5, 4.5])]) + &lines("Outline", &[&ring([0.0, 0.0, 9.0, 9.0])]);
    let plan = plan_with(file(6, "", "", &entities), &ReadOptions::new().scale(1.0));
    assert_eq!([2.0, 4.2, 9.0].map(|x| kind_at(&plan, (x, 4.2))), [Kind::Floor, Kind::Wall, Kind::Wall]);
}

#[test]
fn a_scribble_is_refused() {
    let mut rng = fastrand::Rng::with_seed(1);
    let scribble = Vec::from_iter((0..3000).map(|_| [rng.f64() * 20.0, rng.f64() * 20.0]));
    assert_refused(
        &ReadOptions::new().scale(1.0),
        &[(file(6, "", "", &lines("Walls", &[&scribble])), "over one another too often")],
    );
}
