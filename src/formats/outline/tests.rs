use floorsight_geometry::near::distance;
use kurbo::{Affine, Rect};

use super::*;
use crate::testing::trials;

const TOLERANCE: f64 = 0.005;

fn line(points: &[(f64, f64)]) -> Vec<Point> {
    points.iter().copied().map(Point::from).collect()
}

fn traced(solid: Region, doors: Vec<Line>) -> Traced {
    let indoors = Region::of_rings(
        solid
            .union(&Region::of_rings(doors.iter().map(|door| runs::Run { line: *door, thickness: 0.1 }.outline())))
            .rings(),
    );
    Traced { solid, doors, indoors, tolerance: TOLERANCE, ..Traced::default() }
}

fn sorted(points: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut points = points.to_vec();
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    points.dedup();
    points
}

#[test]
fn walls_run_through_their_doors_and_rooms_share_their_corners() {
    let outer = Region::stroke(&line(&[(3.0, 0.0), (9.0, 0.0), (9.0, 6.0), (0.0, 6.0), (0.0, 0.0), (2.0, 0.0)]), 0.3);
    // The partition has a doorway with no door.
    let inner = [[(5.0, 0.0), (5.0, 2.0)], [(5.0, 3.0), (5.0, 6.0)]].map(|ends| Region::stroke(&line(&ends), 0.1));
    let column = Region::rect(Rect::new(2.0, 3.0, 2.4, 3.4));
    let solid = Region::union_all([&outer, &inner[0], &inner[1], &column]);
    let plan = traced(solid, vec![Line::new((2.0, 0.1), (3.0, 0.1))]).layout().builder(Affine::IDENTITY);
    let walls =
        plan.walls.iter().map(|wall| (sorted(wall.line.as_ref().or(wall.area.as_ref()).unwrap()), wall.thickness));
    let expected = [
        (vec![[0.0, 0.0], [0.0, 6.0], [9.0, 0.0], [9.0, 6.0]], Some(0.3)),
        (vec![[5.0, 3.0], [5.0, 6.0]], Some(0.1)),
        (vec![[5.0, 0.0], [5.0, 2.0]], Some(0.1)),
        (vec![[2.0, 3.0], [2.0, 3.4], [2.4, 3.0], [2.4, 3.4]], None),
    ];
    assert_eq!(Vec::from_iter(walls), expected);
    assert_eq!(plan.doors[0].line, [[2.0, 0.0], [3.0, 0.0]]);
    assert_eq!(
        Vec::from_iter(plan.zones.iter().map(|zone| (zone.name.as_deref().unwrap(), &zone.area[..], &zone.holes))),
        [
            ("Room 1", &[[0.0, 0.0], [5.0, 0.0], [5.0, 6.0], [0.0, 6.0]][..], &None),
            ("Room 2", &[[5.0, 0.0], [9.0, 0.0], [9.0, 6.0], [5.0, 6.0]][..], &None),
        ]
    );
}

/// A closed building with partitions of many thicknesses, level, upright and askew.
fn maze(rng: &mut fastrand::Rng) -> Region {
    let outer = line(&[(0.0, 0.0), (12.0, 0.0), (12.0, 9.0), (0.0, 9.0), (0.0, 0.0)]);
    let mut walls = vec![Region::stroke(&outer, 0.3)];
    for _ in 0..rng.usize(1..12) {
        let mut corners = vec![Point::new(f64::from(rng.u8(..=24)) / 2.0, f64::from(rng.u8(..=18)) / 2.0)];
        for _ in 0..rng.usize(1..4) {
            let (last, x, y) = (corners[corners.len() - 1], rng.u8(..=4), rng.u8(..=3));
            let (x, y) = (f64::from(x) * 3.0, f64::from(y) * 3.0);
            corners.push([(x, last.y), (last.x, y), (x, last.y), (last.x, y), (x, y)][rng.usize(..5)].into());
        }
        walls.push(Region::stroke(&corners, [0.02, 0.1, 0.15, 0.3, 0.6, 1.2][rng.usize(..6)]));
    }
    Region::union_all(&walls).transformed(Affine::rotate(if rng.bool() { 0.0 } else { rng.f64() * 6.0 }))
}

#[track_caller]
fn assert_slight(region: &Region, fault: &str) {
    assert!(region.area() < 1e-4, "{fault}: {:.3?}", region.polygons());
}

#[test]
fn no_wall_vanishes_or_leaks_and_no_floor_is_lost() {
    trials(150, |rng| {
        let traced = traced(maze(rng), Vec::new());
        let (layout, solid) = (traced.layout(), &traced.solid);
        let built = Region::union_all(&Vec::from_iter(layout.walls.iter().map(Wall::region)));
        assert_slight(&solid.difference(&built.offset(3.0 * TOLERANCE)), "a wall vanished");
        assert_slight(&built.difference(&solid.offset(3.0 * TOLERANCE)), "a wall grew");
        let open = |solid: &Region| Region::rect(Rect::new(-30.0, -30.0, 30.0, 30.0)).difference(solid).parts();
        let mut spaces = open(solid);
        spaces.retain(|space| space.area() > 0.5 && !space.offset(-0.35).is_empty());
        let insides = Vec::from_iter(spaces.iter().filter_map(Region::inner_point));
        for space in open(&built) {
            assert!(insides.iter().filter(|&&at| space.contains(at)).count() <= 1, "a wall leaks");
        }
        let rooms = Vec::from_iter(layout.rooms.iter().map(Room::region));
        let (floor, zoned) = (Region::union_all(&spaces).intersection(&traced.indoors), Region::union_all(&rooms));
        assert_slight(&floor.difference(&zoned).offset(-TOLERANCE), "floor is lost");
        let mut free = traced.indoors.clone();
        for room in rooms {
            assert_slight(
                &room.difference(solid).difference(&free).offset(-TOLERANCE),
                "a room lies in another or outside",
            );
            free = free.difference(&room);
        }
    });
}

#[test]
fn a_solid_holds_the_points_and_pieces_of_lines_that_its_region_does() {
    trials(30, |rng| {
        let solid = Solid::new(maze(rng), TOLERANCE);
        let mut point = || Point::new(rng.f64() * 24.0 - 12.0, rng.f64() * 24.0 - 12.0);
        for _ in 0..20 {
            let line = Line::new(point(), point());
            let pieces = solid.uncovered(line, TOLERANCE);
            let is_clear = |at: &Point| solid.region.nearest_on_edge(*at).unwrap().distance(*at) > 2.0 * TOLERANCE;
            for at in floorsight_geometry::near::along(line, 0.3).filter(is_clear) {
                let is_uncovered = pieces.iter().any(|&piece| distance(at, piece) < 1e-9);
                assert_eq!([solid.contains(at), !is_uncovered], [solid.region.contains(at); 2]);
            }
        }
    });
}

#[test]
fn every_room_gets_a_name_of_its_own() {
    let rings = vec![line(&[(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)])];
    let room = |name: Option<&str>| Room { rings: rings.clone(), name: name.map(str::to_owned), ..Room::default() };
    let rooms = [None, Some("WC"), Some("Room 1"), Some("WC"), None].map(room).into();
    let zones = Layout { rooms, ..Layout::default() }.builder(Affine::IDENTITY).zones;
    assert_eq!(
        Vec::from_iter(zones.into_iter().flat_map(|zone| zone.name)),
        ["Room 2", "WC (1)", "Room 1", "WC (2)", "Room 3"]
    );
}

#[test]
fn a_hole_that_rounding_would_flatten_is_left_out() {
    let (outline, sliver) = ([(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)], [(1.0, 1.0), (8.0, 1.0), (4.0, 1.0002)]);
    let rooms = vec![Room { rings: vec![line(&outline), line(&sliver)], ..Room::default() }];
    assert_eq!(Layout { rooms, ..Layout::default() }.builder(Affine::IDENTITY).zones[0].holes, None);
}

#[test]
fn an_outline_that_rounding_would_cross_is_still_an_area() {
    // The flat tip of the notch lies just above the long side, and with the higher end of that is rounded to below it.
    for (end, is_cut) in [(0.0004, false), (0.0006, true)] {
        let ring = [(0.0, 0.0), (3.0, end), (3.0, 0.1), (2.5, 0.1), (2.0, 0.00045), (1.0, 0.00045), (0.0, 0.9)];
        let layout = Layout { walls: vec![Wall::Area(vec![line(&ring)])], ..Layout::default() };
        let area = layout.builder(Affine::IDENTITY).walls.remove(0).area.unwrap();
        assert_eq!(area.iter().all(|corner| corner[0] < 2.4), is_cut, "{area:?}");
    }
}
