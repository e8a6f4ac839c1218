//! Drawings with furniture, doors and windows, at any angle and in each style.

use image::{GrayImage, ImageFormat, Luma};

use super::drawing::encoded;
use super::*;
use crate::formats::census::Census;
use crate::formats::flood::Flood;
use crate::plan::scan::{Point, edges, squared_distance};
use crate::testing::trials;

/// The side of the sheet in metres. The flat lies around its middle.
const SHEET: f64 = 19.0;

const OUTER_WALLS: [&[Point]; 2] =
    [&[[-2.0, 4.0], [6.0, 4.0], [6.0, -4.0], [4.0, -4.0]], &[[3.0, -4.0], [-6.0, -4.0], [-6.0, 4.0], [-4.5, 4.0]]];
const PARTITIONS: [&[Point]; 2] = [&[[0.0, -4.0], [0.0, 0.0]], &[[0.0, 1.0], [0.0, 4.0]]];
const WINDOW: &[Point] = &[[-4.5, 4.0], [-2.0, 4.0]];
const BED: &[Point] = &[[-6.0, -2.5], [-3.9, -2.5], [-3.9, -0.8], [-6.0, -0.8]];
const TABLE: &[Point] = &[[3.0, 1.0], [4.5, 1.0], [4.5, 2.0], [3.0, 2.0], [3.0, 1.0]];
const DIMENSION: &[Point] = &[[-6.0, 4.0], [-6.0, 6.3], [6.0, 6.3], [6.0, 4.0]];

/// Two rooms of 6 by 8 m with a door between them, a front door and a window, turned by `turn`.
struct Flat {
    turn: f64,
    scale: f64,
    is_solid: bool,
}

impl Flat {
    fn image(&self) -> GrayImage {
        let swing = |[x, y]: Point, from: f64| {
            let arc = (0..=18).map(|step| (from + 5.0 * f64::from(step)).to_radians().sin_cos());
            Vec::from_iter([[x, y]].into_iter().chain(arc.map(|(sin, cos)| [x + 0.9 * cos, y + 0.9 * sin])))
        };
        let swings = [swing([0.0, 0.05], 0.0), swing([3.95, -4.0], 90.0)];
        let thin = [WINDOW, BED, TABLE, DIMENSION, &swings[0], &swings[1]];
        // Within `half` of a wall's middle line. A wall overlaps the next at a corner, and stops short at an opening.
        let in_wall = |point: Point, half: f64| {
            let holds = |[from, to]: [Point; 2], axis: usize| {
                let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
                let reach = |end: f64| if low == high || end.abs() == [6.0, 4.0][axis] { half } else { half - 0.1 };
                (low - reach(low)..=high + reach(high)).contains(&point[axis])
            };
            OUTER_WALLS
                .iter()
                .chain(&PARTITIONS)
                .any(|wall| edges(wall, false).any(|ends| holds(ends, 0) && holds(ends, 1)))
        };
        let (side, pen) = ((SHEET / self.scale) as u32, 1.3 * self.scale);
        GrayImage::from_fn(side, side, |x, y| {
            let on_sheet = [f64::from(x) + 0.5, f64::from(y) + 0.5].map(|pixels| pixels * self.scale - SHEET / 2.0);
            let point = turned(on_sheet, -self.turn);
            let is_near = |ends| squared_distance(point, ends) <= pen * pen / 4.0;
            let is_ink = match in_wall(point, 0.1) {
                true => self.is_solid || !in_wall(point, 0.1 - pen),
                false => {
                    point[0].abs().max(point[1].abs()) < 6.5 && thin.iter().any(|line| edges(line, false).any(is_near))
                }
            };
            Luma([if is_ink { 0 } else { 255 }])
        })
    }

    fn cell(&self, plan: &Plan, point: Point) -> Cell {
        let [x, y] = turned(point, self.turn).map(|metres| ((metres + SHEET / 2.0) / plan.cell_size) as i32);
        Cell::new(y, x)
    }
}

fn turned([x, y]: Point, turn: f64) -> Point {
    let (sin, cos) = turn.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

fn reach(plan: &Plan, from: Cell, through: &[Kind]) -> Vec<Cell> {
    let mut flood = Flood::by_sides(plan.cols, plan.rows);
    let part = flood.part(plan.index(from).unwrap(), |at| through.contains(&plan.symbol(at).kind));
    part.into_iter().map(|at| plan.cell(at)).collect()
}

#[test]
fn a_furnished_flat_at_any_angle_has_two_rooms_two_doors_and_a_window() {
    trials(24, |rng| {
        let flat = Flat { turn: rng.f64() * 6.3, scale: 0.02 + rng.f64() * 0.025, is_solid: rng.bool() };
        let options = ReadOptions::new().scale(flat.scale).cell_size(0.15 + rng.f64() * 0.35);
        let plan = plan_with(encoded(flat.image(), ImageFormat::Png), &options);
        let picture = format!("solid: {}\n{}", flat.is_solid, sketch(&plan).join("\n"));
        let [bedroom, bed, hall, table, by_dimension] =
            [[-2.0, 2.0], [-4.8, -1.6], [2.0, -1.5], [3.7, 1.5], [1.0, 5.4]].map(|point| flat.cell(&plan, point));
        let rooms = [bedroom, hall].map(|cell| reach(&plan, cell, &[Kind::Floor, Kind::Outside]));
        assert!(rooms[0].contains(&bed) && rooms[1].contains(&table) && !rooms[0].contains(&hall), "{picture}");
        assert!(rooms.iter().flatten().all(|&cell| plan.kind(cell) == Kind::Floor), "{picture}");
        assert!(reach(&plan, bedroom, &[Kind::Floor, Kind::Door, Kind::Outside]).contains(&by_dimension), "{picture}");
        assert_eq!((plan.kind(by_dimension), plan.doors().len()), (Kind::Outside, 2), "{picture}");
        assert!(Census::of(&plan).area(Kind::Glass) / plan.cell_size > 1.2, "{picture}");
    });
}

#[test]
fn a_line_across_a_room_is_a_wall_only_where_partitions_are_lines() {
    // A hall in heavy walls, with a hairline across it and a partition that has a wide way through.
    let kinds = |partition: u32| {
        let is_ink = |x: u32, y: u32| {
            let from_edge = x.min(y).min(399 - x).min(199 - y);
            let is_partition =
                (250..250 + partition).contains(&x) && !(40..70).contains(&y) || y.abs_diff(100) < partition && x > 250;
            (10..16).contains(&from_edge) || from_edge >= 16 && (x == 120 || is_partition)
        };
        let image = GrayImage::from_fn(400, 200, |x, y| Luma([if is_ink(x, y) { 0 } else { 255 }]));
        let plan = plan_with(encoded(image, ImageFormat::Png), &ReadOptions::new().scale(0.05));
        [Cell::new(14, 12), Cell::new(14, 25), Cell::new(5, 25)].map(|cell| plan.kind(cell))
    };
    assert_eq!([kinds(4), kinds(1)], [[Kind::Floor, Kind::Wall, Kind::Floor], [Kind::Wall, Kind::Wall, Kind::Floor]]);
}

#[test]
fn the_legend_can_keep_all_ink_as_wall() {
    let flat = Flat { turn: 0.0, scale: 0.04, is_solid: true };
    let options =
        ReadOptions::new().scale(flat.scale).legend("ink", crate::Role::Wall).legend("bed", crate::Role::Glass);
    let reading = read(&encoded(flat.image(), ImageFormat::Png), &options).unwrap();
    let plan = &reading.plans[0];
    assert_eq!((plan.kind(flat.cell(plan, [3.7, 1.0])), plan.doors().len()), (Kind::Wall, 0));
    assert_eq!(reading.warnings, ["--legend for `bed` has no effect: an image takes only ink=wall"]);
}

#[test]
fn tiles_pale_windows_and_titles_are_not_walls() {
    let files: [(&[u8], f64); 3] = [
        (include_bytes!("../../../tests/data/images/hairline-tiles.png"), 10.0),
        (include_bytes!("../../../tests/data/images/pale-window.png"), 10.0),
        (include_bytes!("../../../tests/data/images/margin-title.png"), 20.0),
    ];
    let [tiled, pale, titled] = files.map(|(bytes, width)| plan_with(bytes, &ReadOptions::new().width(width)));
    assert_eq!(sketch(&tiled)[4..6], ["__#.........#....#__", "__#.........+....#__"]);
    assert_eq!(sketch(&pale)[7..10], ["__#........#.....#__", "__#........#.....#__", "__##====##########__"]);
    assert_eq!(Census::of(&titled).area(Kind::Floor), 67.5);
}

#[test]
fn noise_and_tiny_images_are_read_without_a_panic() {
    trials(150, |rng| {
        let (size, ink) = ([(); 2].map(|()| rng.choice([1, 2, 3, 7, 60, 130]).unwrap()), rng.f64().powi(3));
        let image = GrayImage::from_fn(size[0], size[1], |_, _| Luma([if rng.f64() < ink { rng.u8(..) } else { 255 }]));
        let scale = 10_f64.powf(-4.0 * rng.f64());
        let plan = plan_with(encoded(image, ImageFormat::Png), &ReadOptions::new().scale(scale).gap(3.0 * rng.f64()));
        assert_eq!(plan.cols, (f64::from(size[0]) * scale / 0.5).ceil() as usize);
    });
}
