//! One small building, written as DXF, PDF and SVG.

mod dxf;
mod labels;
mod pages;
mod rooms;
mod samples;
mod sheets;
mod walls;

use floorsight_building::{Floor, Sight, SolidKind};
use kurbo::{Affine, Arc, BezPath, Point, Shape};

pub(super) use self::dxf::sample as sample_dxf;
pub(super) use self::pages::{sample_pdf, sample_svg};
use super::*;
use crate::formats::{Reading, read_file};

/// Two rooms in 10 by 6 m, with walls drawn as their two faces. A door leads in from the south to the west room,
/// and another on to the east room, which has a window to the north.
const WALLS: [&[[f64; 2]]; 4] = [
    &[
        [2.0, 0.0],
        [0.0, 0.0],
        [0.0, 6.0],
        [7.0, 6.0],
        [7.0, 5.7],
        [5.1, 5.7],
        [5.1, 3.9],
        [4.9, 3.9],
        [4.9, 5.7],
        [0.3, 5.7],
    ],
    &[[0.3, 5.7], [0.3, 0.3], [2.0, 0.3], [2.0, 0.0]],
    &[[2.9, 0.0], [10.0, 0.0], [10.0, 6.0], [8.5, 6.0], [8.5, 5.7], [9.7, 5.7], [9.7, 0.3], [5.1, 0.3], [5.1, 3.0]],
    &[[5.1, 3.0], [4.9, 3.0], [4.9, 0.3], [2.9, 0.3], [2.9, 0.0]],
];

/// The hinge of each door, and the angle in degrees at which it is shut. It opens anticlockwise.
const DOORS: [([f64; 2], f64); 2] = [([2.0, 0.3], 0.0), ([4.9, 3.0], 90.0)];

const WINDOW: [&[[f64; 2]]; 3] = [&[[7.0, 5.7], [8.5, 5.7]], &[[7.0, 5.85], [8.5, 5.85]], &[[7.0, 6.0], [8.5, 6.0]]];

const TABLE: &[[f64; 2]] = &[[6.5, 2.0], [8.5, 2.0], [8.5, 3.0], [6.5, 3.0], [6.5, 2.0]];

fn path(points: &[[f64; 2]]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to((points[0][0], points[0][1]));
    points[1..].iter().for_each(|&[x, y]| path.line_to((x, y)));
    path
}

/// The arc and the open leaf of each door.
fn door_paths() -> Vec<BezPath> {
    let mut symbol = Arc::new(Point::ZERO, (0.9, 0.9), 0.0, 90_f64.to_radians(), 0.0).to_path(1e-3);
    symbol.line_to(Point::ZERO);
    DOORS
        .iter()
        .map(|&([x, y], angle)| Affine::rotate(angle.to_radians()).then_translate((x, y).into()) * &symbol)
        .collect()
}

fn sample(name: &str, options: &ReadOptions) -> Reading {
    read_file(format!("tests/data/drawings/{name}"), options).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn floor(plan: &Plan) -> &Floor {
    &plan.building().unwrap().floors[0]
}

fn local(plan: &Plan, point: impl Into<Point>) -> Point {
    let Point { x, y } = point.into();
    plan.building().unwrap().from_map([x, y])
}

fn kind_at(plan: &Plan, point: impl Into<Point>) -> Kind {
    let (floor, point) = (floor(plan), local(plan, point));
    match floor.solids.iter().find(|solid| solid.region.contains(point)) {
        Some(solid) if matches!(solid.kind, SolidKind::Door(_)) => Kind::Door,
        Some(solid) if solid.sight == Sight::Glass => Kind::Glass,
        Some(_) => Kind::Wall,
        None if floor.ground.contains(point) => Kind::Floor,
        None => Kind::Outside,
    }
}

fn zone_at(plan: &Plan, point: impl Into<Point>) -> Option<&str> {
    floor(plan).room_at(local(plan, point))
}

/// Asserts that `plan` is the building to the centimetre, as `place` puts it.
#[track_caller]
fn assert_is_building(plan: &Plan, place: Affine) {
    let text = format!("{:?}", (plan.to_builder().walls, plan.to_builder().windows));
    let probes = [
        ((0.31, 3.0), Kind::Floor),
        ((7.5, 2.0), Kind::Floor),
        ((2.0, 1.0), Kind::Floor),
        ((0.29, 3.0), Kind::Wall),
        ((5.09, 1.5), Kind::Wall),
        ((7.75, 5.71), Kind::Glass),
        ((2.01, 0.01), Kind::Door),
        ((5.09, 3.89), Kind::Door),
        ((5.0, -0.01), Kind::Outside),
    ];
    for (point, kind) in probes {
        assert_eq!(kind_at(plan, place * Point::from(point)), kind, "at {point:?} in {text}");
    }
    let (entries, floor) = (plan.to_builder(), floor(plan));
    assert_eq!(
        [entries.walls.len(), entries.doors.len(), entries.windows.len(), entries.zones.len()],
        [2, 2, 1, 2],
        "{text}"
    );
    assert!((floor.ground.area() - 9.2 * 5.4).abs() < 0.03 && entries.defaults.height == Some(2.8));
}
