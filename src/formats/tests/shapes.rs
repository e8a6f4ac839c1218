use std::collections::BTreeSet;

use fastrand::Rng;
use floorsight_geometry::raster::{Flood, around};

use super::*;
use crate::formats::{CameraEntry, PlanBuilder, read_file};
use crate::plan::{Drawing, Shape};
use crate::testing::trials;

fn door_cells(plan: &Plan) -> Vec<Vec<Cell>> {
    plan.doors().into_iter().map(|door| door.cells).collect()
}

#[test]
fn the_saved_version_2_file_keeps_its_meaning() {
    let reading = read_file("tests/data/version-2.toml", &ReadOptions::new()).unwrap();
    assert_eq!(reading.warnings, [""; 0]);
    let plan = &reading.plans[0];
    let rows = [
        "##===#########",
        "#.....###....#",
        "#.....+++....#",
        "#.....+++....#",
        "#.....###....#",
        "#.....###....#",
        "#.....###....#",
        "##++++########",
    ];
    assert_eq!(sketch(plan), rows);
    let doors: Vec<_> = plan.doors().iter().map(|door| (door.cells.len(), door.cost)).collect();
    assert_eq!(doors, [(6, 5), (2, 1), (2, 1)]);
    let cells_of = |name| (0..plan.grid.len()).filter(|&at| plan.symbol(at).name.as_deref() == Some(name)).count();
    assert_eq!((cells_of("vault"), cells_of("entrance")), (24, 4));
    assert_eq!(plan.cameras.iter().map(|camera| camera.cell).collect::<Vec<_>>(), [Cell::new(1, 1), Cell::new(6, 11)]);
    assert_eq!(plan.free_mounts(), [2, 3, 4, 5].map(|col| Cell::new(1, col)));
    let drawing = Drawing::new("tests/data/../../examples/clinic.png", [-2.5, 1.0, 7.0, 6.5]);
    assert_eq!(plan.drawing, Some(Drawing { page: Some(1), ..drawing }));
}

#[test]
fn a_plan_of_shapes_survives_its_builder_a_new_file_and_any_encoding() {
    let original = plan(VERSION_2);
    assert_eq!(original.to_builder().build().unwrap().plans[0], original);
    assert_eq!(plan(write(&original)), original);
    encodings(VERSION_2).into_iter().for_each(|bytes| assert_eq!(plan(bytes), original));
    let mut crowded = original.clone();
    [Cell::new(2, 2), Cell::new(2, 10)].into_iter().for_each(|cell| crowded.add_person(cell).unwrap());
    assert_eq!(plan(write(&crowded)).people, crowded.people);
}

#[test]
fn a_plain_map_keeps_the_doors_and_the_mounts_of_the_shapes() {
    let original = plan(VERSION_2);
    let text = write(&original.to_grid().unwrap());
    assert!(!text.contains("[[shape]]") && text.contains("row = 1"), "{text}");
    let copy = plan(text);
    assert_eq!(
        (sketch(&copy), copy.doors(), copy.free_mounts()),
        (sketch(&original), original.doors(), original.free_mounts())
    );
    let simple = plan("version = 2\nsize = [2, 1]\nshape = [{ symbol = '.', area = [[0, 0], [2, 0], [2, 1]] }]");
    assert!(write(&simple.to_grid().unwrap()).contains("version = 1\n"));
}

#[test]
fn another_cell_size_is_another_view_of_the_same_building() {
    let (coarse, fine) = (plan(VERSION_2), plan_with(VERSION_2, &ReadOptions::new().cell_size(0.1)));
    assert_eq!((fine.rows, fine.cols, fine.doors().len()), (40, 68, 3));
    assert_eq!((fine.building(), fine.building_cameras()), (coarse.building(), coarse.building_cameras()));
}

#[test]
fn a_plan_that_is_saved_elsewhere_still_finds_its_drawing() {
    let reading = read_file("tests/data/version-2.toml", &ReadOptions::new()).unwrap();
    assert!(reading.plan_file(&reading.plans[0]).unwrap().contains("file = \"../../examples/clinic.png"));
    assert!(reading.plan_file_in(&reading.plans[0], "docs").unwrap().contains("file = \"../examples/clinic.png"));
    let lost = read(VERSION_2.replace("clinic", "lost").as_bytes(), &ReadOptions::new()).unwrap();
    assert!(lost.warnings[0].contains("lost.png is missing"), "{:?}", lost.warnings);
}

#[test]
fn a_camera_off_the_floor_takes_the_nearest_free_cell() {
    trials(300, |rng| {
        let mut builder = crate::testing::plans::random_floor(rng, 7, 9).to_builder();
        let point = [rng.f64() * 15.0 - 3.0, rng.f64() * 13.0 - 3.0];
        builder.cameras = vec![CameraEntry::at(point); 2];
        let Ok(reading) = builder.build() else { return };
        let plan = &reading.plans[0];
        let distance = |cell| (plan.centre(cell)[0] - point[0]).hypot(plan.centre(cell)[1] - point[1]);
        let mut floor: Vec<Cell> =
            (0..63).map(|at| plan.cell(at)).filter(|&cell| plan.kind(cell) == Kind::Floor).collect();
        floor.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        assert_eq!([plan.cameras[0].cell, plan.cameras[1].cell], floor[..2]);
        assert!(reading.warnings.last().unwrap().contains("takes the nearest free floor cell"));
    });
}

#[test]
fn each_fault_of_a_shape_is_pointed_at() {
    let wall = "[[shape]]\nsymbol = '#'\n";
    let cases = [
        (format!("{wall}line = [[0, 0]]"), "line 5, column 8: `line` needs at least 2 points, but has 1"),
        (format!("{wall}line = [[0, 0], [1,5, 2]]"), "line 5, column 17: a point must be two numbers, not 3"),
        (format!("{wall}line = [[0, 0], [1, inf]]"), "line 5, column 17: y is inf"),
        (format!("{wall}line = [0, 0]"), "expected a point"),
        (format!("{wall}room = [1, 1]\nwidth = 1"), "line 6, column 9: `width` is only for a line"),
        (format!("{wall}room = [1, 1]\nmount = false"), "`mount` is only for a shape with a floor symbol"),
        (format!("{wall}are = []"), "did you mean `area`?"),
        (wall.into(), "line 3, column 1: a shape needs exactly one of"),
        ("[[shape]]\nroom = [1, 1]".into(), "the shape paints nothing"),
        ("[[shape]]\nsymbol = 'V'".into(), "line 4, column 10: the symbol `V` is not in the legend"),
        ("map = '.'".into(), "a `map` or a `size`, not both"),
        ("cell_size = 0.0001".into(), "limit of 25 million cells"),
        ("[[camera]]\nat = [1, 1]\nrow = 1".into(), "`at` or `row` and `col`, not both"),
        ("[drawing]\nfile = 'a'\nbounds = [0, 0, 0, 1]".into(), "line 5, column 10: the drawing's bounds hold nothing"),
        ("defaults.mounts = 'celing'".into(), "did you mean `ceiling`?"),
        (format!("{wall}line = [[0, 0], [1, 1]]\nwidth = -1"), "width is -1"),
        ("[[shape]]\nsymbol = '+'\nline = [[-1e11, 0], [1e11, 1]]".into(), "limit of 200 million cells"),
    ];
    assert_refused(
        &ReadOptions::new(),
        &cases.map(|(rest, words)| (format!("version = 2\nsize = [4, 4]\n{rest}"), words)),
    );
    let builder = PlanBuilder { size: Some([1.0; 2]), shapes: vec![Shape::room("?", [0.0; 2])], ..PlanBuilder::new() };
    assert!(builder.build().unwrap_err().message().starts_with("shape 1: the symbol `?`"));
}

/// Three by two square rooms, turned and shifted, with a door in each wall between two rooms and one to the outside.
struct Building {
    plan: Plan,
    /// The middle of each room, and a point outside.
    places: Vec<[f64; 2]>,
    /// The two places that each door joins.
    doors: BTreeSet<Vec<usize>>,
}

/// Its shapes are painted over a blank map if it `is_grid`.
fn building(rng: &mut Rng, is_grid: bool) -> Building {
    const ROOM: f64 = 9.0;
    let degrees = if rng.u8(..4) == 0 { f64::from(rng.u8(..8)) * 45.0 } else { rng.f64() * 360.0 };
    let ((sin, cos), shift) = (degrees.to_radians().sin_cos(), if rng.bool() { rng.f64() } else { 0.0 });
    let turned = |[x, y]: [f64; 2]| [shift + (x - 13.5) * cos - (y - ROOM) * sin, (x - 13.5) * sin + (y - ROOM) * cos];
    let (thickness, length) = (if rng.bool() { rng.f64() * 1.2 } else { 0.0 }, 0.7 + rng.f64() * 0.5);
    let outline =
        [[0.0, 0.0], [3.0, 0.0], [3.0, 2.0], [0.0, 2.0]].map(|corner: [f64; 2]| turned(corner.map(|at| at * ROOM)));
    let (mut shapes, mut door_lines, mut doors) = (vec![Shape::area(".", outline)], Vec::new(), BTreeSet::new());
    let room = |x: i32, y: i32| if (0..3).contains(&x) && (0..2).contains(&y) { (3 * y + x) as usize } else { 6 };
    for (x, y, [right, up]) in (0..4).flat_map(|x| (0..3).flat_map(move |y| [(x, y, [1, 0]), (x, y, [0, 1])])) {
        let mut sides = vec![room(x, y), room(x - up, y - right)];
        let at = |metres: f64| {
            turned([(x, right), (y, up)].map(|(start, way)| f64::from(start) * ROOM + metres * f64::from(way)))
        };
        sides.sort_unstable();
        if sides[0] < 6 {
            shapes.push(Shape { width: Some(thickness), ..Shape::line("#", [at(0.0), at(ROOM)]) });
        }
        if sides[1] < 6 || (x, y, right) == (1, 0, 1) {
            // One door stands hard against a corner.
            let start = if (x, y, right) == (1, 1, 1) { thickness / 2.0 } else { 4.0 + rng.f64() };
            door_lines.push(Shape::line("+", [at(start), at(start + length)]));
            doors.insert(sides);
        }
    }
    shapes.extend(door_lines);
    let cell_size =
        if rng.bool() { rng.choice([0.125, 0.25, 0.5, length]).unwrap() } else { length * (0.15 + 0.85 * rng.f64()) };
    let cells = (42.0 / cell_size).ceil() as usize;
    let builder = PlanBuilder {
        map: is_grid.then(|| (" ".repeat(cells) + "\n").repeat(cells)),
        cell_size: Some(cell_size),
        origin: Some([-21.0; 2]),
        size: (!is_grid).then_some([42.0; 2]),
        shapes,
        ..PlanBuilder::new()
    };
    let middles = (0..6).map(|room| turned([room % 3, room / 3].map(|at| (f64::from(at) + 0.5) * ROOM)));
    Building { plan: builder.build().unwrap().plans.remove(0), places: middles.chain([[-20.9; 2]]).collect(), doors }
}

#[test]
fn a_building_at_any_angle_and_cell_size_leaks_nothing_and_every_door_can_be_walked() {
    trials(400, |rng| {
        let Building { plan, places, doors } = building(rng, true);
        // Sight and steps both move between cells that share at least a corner.
        let mut flood = Flood::by_corners(plan.cols, plan.rows);
        let mut place_of = vec![None; plan.grid.len()];
        for (place, &point) in places.iter().enumerate() {
            let start = plan.index(plan.cell_at(plan.in_cells(point))).unwrap();
            let is_new = flood.spread(start, |at| !plan.symbol(at).blocks_sight(), |at| place_of[at] = Some(place));
            assert!(is_new, "place {place} is open to another");
        }
        let joined = door_cells(&plan).into_iter().map(|cells| {
            let beside =
                cells.iter().flat_map(|&cell| around(plan.index(cell).unwrap(), plan.cols, plan.grid.len(), false));
            Vec::from_iter(beside.filter_map(|at| place_of[at]).collect::<BTreeSet<_>>())
        });
        let mut joined: Vec<_> = joined.collect();
        joined.sort();
        assert_eq!(joined, Vec::from_iter(doors), "\n{}", sketch(&plan).join("\n"));
    });
}

#[test]
fn the_grid_view_of_a_building_at_any_angle_parts_its_rooms_and_lets_every_door_be_walked() {
    trials(100, |rng| {
        let Building { plan, places, .. } = building(rng, false);
        let start = |point| plan.index(plan.locate(point).unwrap()).unwrap();
        let rooms = |passes: fn(Kind) -> bool| {
            let mut flood = Flood::by_sides(plan.cols, plan.rows);
            places.iter().filter(|&&at| flood.spread(start(at), |at| passes(plan.symbol(at).kind), |_| ())).count()
        };
        let counts = [rooms(|kind| matches!(kind, Kind::Floor | Kind::Outside)), rooms(|kind| kind != Kind::Wall)];
        assert_eq!(counts, [7, 1], "\n{}", sketch(&plan).join("\n"));
    });
}
