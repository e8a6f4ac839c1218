//! Real maps from other people's tools, each with places whose kind can be seen in the source.

use floorsight::{Cell, Kind, Plan, ReadOptions, Reading, read, read_file};

use crate::shared;

/// Reads a map, and checks that its plan file reads back the same.
fn import(file: &str, options: ReadOptions) -> Reading {
    let reading = read_file(shared(&format!("maps/{file}")), &options).unwrap();
    let text = reading.plan_file(&reading.plans[0]).unwrap();
    let again = read(text.as_bytes(), &ReadOptions::new()).unwrap();
    assert!(again.warnings.is_empty() && again.plan_file(&again.plans[0]).unwrap() == text, "{file}");
    let [mut one, mut other] = [&reading, &again].map(|reading| reading.plans[0].to_builder());
    // The same file has another name once it is saved.
    assert_eq!(one.drawing.take().map(|drawing| drawing.bounds), other.drawing.take().map(|drawing| drawing.bounds));
    assert!(one.build().unwrap().plans == other.build().unwrap().plans, "{file}");
    reading
}

fn kinds<const N: usize>(plan: &Plan, cells: [(i32, i32); N]) -> [Kind; N] {
    cells.map(|(row, col)| plan.kind(Cell::new(row, col)))
}

fn floor_cells(plan: &Plan) -> usize {
    let cells = (0..plan.rows() as i32).flat_map(|row| (0..plan.cols() as i32).map(move |col| Cell::new(row, col)));
    cells.filter(|&cell| plan.kind(cell) == Kind::Floor).count()
}

#[test]
#[ignore = "needs ../shared"]
fn moving_ai_maps_have_a_floor_cell_for_each_dot() {
    for name in ["maze-32-32-4", "room-32-32-4", "room-64-64-8", "warehouse-10-20-10-2-1"] {
        let file = format!("movingai/{name}.map");
        let dots = std::fs::read_to_string(shared(&format!("maps/{file}"))).unwrap().matches('.').count();
        assert_eq!(floor_cells(&import(&file, ReadOptions::new()).plans[0]), dots, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn ros_maps_keep_their_origin_and_take_unknown_as_solid() {
    let warehouse = &import("ros-nav2/warehouse.yaml", ReadOptions::new()).plans[0];
    assert_eq!(warehouse.position(Cell::new(100, 0)), Some([-14.85, -24.75]));
    assert_eq!(kinds(warehouse, [(75, 12), (75, 18)]), [Kind::Wall, Kind::Floor]);
    let willow = &import("ros-willow/willow-2010-02-18-0.10.yaml", ReadOptions::new()).plans[0];
    assert!((25..35).contains(&(100 * floor_cells(willow) / (willow.rows() * willow.cols()))));
    for name in ["depot", "depot_keepout"] {
        assert!(import(&format!("ros-nav2/{name}.yaml"), ReadOptions::new()).warnings.is_empty());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn drawings_have_floor_within_their_walls_and_outside_around_them() {
    let expected = [Kind::Floor, Kind::Wall, Kind::Outside];
    let office = &import("rmf/office.png", ReadOptions::new().scale(0.00846).threshold(60)).plans[0];
    assert_eq!(kinds(office, [(15, 25), (9, 25), (25, 40)]), expected);
    let hotel = &import("rmf/hotel_L1.png", ReadOptions::new().scale(0.05)).plans[0];
    assert_eq!(kinds(hotel, [(63, 33), (25, 12), (26, 50)]), expected);
    let scan = &import("rmf/office_scan.png", ReadOptions::new().scale(0.05)).plans[0];
    assert_eq!(kinds(scan, [(37, 9), (13, 15), (5, 3)]), expected);
}

#[test]
#[ignore = "needs ../shared"]
fn tiled_levels_are_guessed_right_without_their_tilesets() {
    let house = &import("tiled-arcade/farmhouse.json", ReadOptions::new()).plans[0];
    assert_eq!(kinds(house, [(0, 0), (0, 7), (14, 4), (6, 6)]), [Kind::Wall, Kind::Glass, Kind::Door, Kind::Floor]);
    let yard = &import("tiled-kidscancode/level1.tmx", ReadOptions::new()).plans[0];
    assert_eq!(yard.people(), [Cell::new(3, 5)]);
    // A wall, and a zombie on the layer called Obstacles.
    assert_eq!(kinds(yard, [(5, 8), (3, 12)]), [Kind::Wall, Kind::Floor]);
}
