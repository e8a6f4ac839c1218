//! Drawings with furniture, doors and windows, at any angle and in each style.

use image::{GrayImage, ImageFormat, Luma, Rgb, RgbImage};

use super::drawing::{can_pass, corners, encoded, floor, kind_at};
use super::*;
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
            let on_sheet =
                [f64::from(x) + 0.5, f64::from(side - y) - 0.5].map(|pixels| pixels * self.scale - SHEET / 2.0);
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

    fn on_sheet(&self, point: Point) -> Point {
        turned(point, self.turn).map(|metres| metres + SHEET / 2.0)
    }
}

fn turned([x, y]: Point, turn: f64) -> Point {
    let (sin, cos) = turn.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

#[test]
fn a_furnished_flat_at_any_angle_has_two_rooms_two_doors_and_a_window() {
    trials(5, |rng| {
        let flat = Flat { turn: rng.f64() * 6.3, scale: 0.02 + rng.f64() * 0.025, is_solid: rng.bool() };
        let plan = plan_with(encoded(flat.image(), ImageFormat::Png), &ReadOptions::new().scale(flat.scale));
        let items = format!("solid: {}\n{:?}", flat.is_solid, plan.to_builder());
        let [bedroom, bed, hall, table, by_dimension] =
            [[-2.0, 2.0], [-4.8, -1.6], [2.0, -1.5], [3.7, 1.5], [1.0, 5.4]].map(|point| flat.on_sheet(point));
        assert!(can_pass(&plan, 0.5, bedroom, bed) && can_pass(&plan, 0.5, hall, table), "{items}");
        for (from, to) in [(bedroom, hall), (bedroom, by_dimension), (hall, by_dimension)] {
            assert!(!can_pass(&plan, 0.0, from, to), "{items}");
        }
        let kinds = [[0.0, 0.5], [3.5, -4.0], [-3.2, 4.0], [1.0, 5.4]].map(|at| kind_at(&plan, flat.on_sheet(at)));
        assert_eq!(kinds, [Kind::Door, Kind::Door, Kind::Glass, Kind::Outside], "{items}");
        let floor = floor(&plan);
        assert_eq!((floor.zones.len(), floor.doors.len()), (2, 2), "{items}");
        assert!((floor.ground.area() - 2.0 * 5.8 * 7.8).abs() < 2.5 && corners(&plan) <= 40, "{items}");
    });
}

#[test]
fn an_upright_flat_is_an_outer_wall_and_a_partition_on_their_centre_lines() {
    let flat = Flat { turn: 0.0, scale: 0.02, is_solid: true };
    let items = plan_with(encoded(flat.image(), ImageFormat::Png), &ReadOptions::new().scale(flat.scale)).to_builder();
    let lines = Vec::from_iter(items.walls.iter().map(|wall| wall.line.as_ref().map(Vec::len)));
    assert_eq!(lines, [Some(5), Some(2)], "{:?}", items.walls);
    assert!(items.walls.iter().all(|wall| (wall.thickness.unwrap() - 0.2).abs() < 0.025));
    for corner in items.zones.iter().flat_map(|zone| &zone.area) {
        assert!(items.walls.iter().any(|wall| wall.line.as_ref().unwrap().contains(corner)), "{items:?}");
    }
    assert_eq!((items.zones.len(), items.windows.len(), items.defaults.height), (2, 1, Some(2.8)));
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
        [[6.02, 2.75], [12.52, 2.75], [12.52, 7.25]].map(|point| kind_at(&plan, point))
    };
    assert_eq!([kinds(4), kinds(1)], [[Kind::Floor, Kind::Wall, Kind::Floor], [Kind::Wall, Kind::Wall, Kind::Floor]]);
}

#[test]
fn a_bold_word_and_an_arrow_go_but_a_screen_a_pier_and_a_pillar_stay() {
    let is_ink = |x: u32, y: u32| {
        let within = |xs: std::ops::Range<u32>, ys: std::ops::Range<u32>| xs.contains(&x) && ys.contains(&y);
        let is_frame = (10..16).contains(&x.min(y).min(499 - x).min(299 - y));
        let is_word = within(50..126, 50..62) && (x % 10 < 6 || (54..58).contains(&y));
        let is_arrow = within(200..216, 54..66) || within(216..232, 44..76) && y.abs_diff(60) <= 231 - x;
        let is_screen = within(50..130, 200..205) || [50..55, 125..130].into_iter().any(|xs| within(xs, 175..200));
        let is_pier = within(200..260, 200..206) || within(225..235, 195..211);
        is_frame || is_word || is_arrow || is_screen || is_pier || within(350..362, 100..112)
    };
    let image = GrayImage::from_fn(500, 300, |x, y| Luma([if is_ink(x, y) { 0 } else { 255 }]));
    let plan = plan_with(encoded(image, ImageFormat::Png), &ReadOptions::new().scale(0.04));
    let is_wall = |[x, y]: Point| kind_at(&plan, [x * 0.04, (300.0 - y) * 0.04]) == Kind::Wall;
    let places = [[83.0, 56.0], [212.0, 60.0], [90.0, 202.5], [230.0, 203.0], [356.0, 106.0]];
    assert_eq!(places.map(is_wall), [false, false, true, true, true]);
}

/// A hall of 10 by 6 m and a room of 2 by 3 m in its corner, in black walls, with pixels of 2 cm that `paint` may colour.
fn painted(paint: impl Fn(Point) -> Option<[u8; 3]>) -> Plan {
    let image = RgbImage::from_fn(600, 400, |x, y| {
        let point @ [x, y] = [f64::from(x) * 0.02, f64::from(400 - y) * 0.02];
        let is_ring = |right: f64, top: f64| (x - 1.0).min(y - 1.0).min(right - x).min(top - y).abs() < 0.1;
        Rgb(if is_ring(11.0, 7.0) || is_ring(3.0, 4.0) { [0; 3] } else { paint(point).unwrap_or([255; 3]) })
    });
    plan_with(encoded(image, ImageFormat::Png), &ReadOptions::new().scale(0.02))
}

#[test]
fn a_dark_tint_and_a_coloured_sign_are_floor() {
    let tinted = painted(|[x, y]| (x > 1.0 && x < 3.0 && y > 1.0 && y < 4.0).then_some([120; 3]));
    assert_eq!([2.0, 3.0].map(|x| kind_at(&tinted, [x, 2.5])), [Kind::Floor, Kind::Wall]);
    for (colour, kind) in [([0, 110, 60], Kind::Floor), ([0; 3], Kind::Wall)] {
        let plan = painted(|[x, y]| ((x - 7.0).abs() < 0.4 && (y - 6.6).abs() < 0.4).then_some(colour));
        assert_eq!(kind_at(&plan, [7.0, 6.5]), kind);
    }
}

#[test]
fn a_small_room_with_an_oval_bowl_is_private_and_one_with_a_square_chair_is_not() {
    for (power, must) in [(2, Some(crate::Must::Hide)), (20, None)] {
        let plan = painted(|[x, y]| {
            let is_within =
                |more: f64| ((x - 2.0) / (0.18 + more)).powi(power) + ((y - 1.5) / (0.25 + more)).powi(power) < 1.0;
            (is_within(0.035) && !is_within(0.0)).then_some([0; 3])
        });
        assert_eq!(Vec::from_iter(plan.to_builder().zones.iter().map(|zone| zone.must)), [None, must]);
    }
}

#[test]
fn a_swing_is_a_door_though_the_outline_of_its_wall_runs_through_it() {
    let plan = painted(|[x, y]| {
        let is_wall = (1.0..7.0).contains(&y) && (0.06..0.1).contains(&(x - 7.0).abs());
        let is_swept = |more: f64| x > 7.1 && y > 3.0 - more && (x - 7.1).hypot(y - 3.0) < 0.9 + more;
        (is_wall || is_swept(0.05) && !is_swept(0.0)).then_some([0; 3])
    });
    assert_eq!(
        [[7.0, 3.5], [7.0, 5.0], [7.6, 2.98]].map(|at| kind_at(&plan, at)),
        [Kind::Door, Kind::Wall, Kind::Floor]
    );
}

#[test]
fn the_legend_can_keep_all_ink_as_wall() {
    let flat = Flat { turn: 0.0, scale: 0.04, is_solid: true };
    let options =
        ReadOptions::new().scale(flat.scale).legend("ink", crate::Role::Wall).legend("bed", crate::Role::Glass);
    let reading = read(&encoded(flat.image(), ImageFormat::Png), &options).unwrap();
    let plan = &reading.plans[0];
    assert_eq!((kind_at(plan, flat.on_sheet([3.7, 1.0])), floor(plan).doors.len()), (Kind::Wall, 0));
    let unused = "--legend for `bed` has no effect: an image takes only ink=wall";
    assert!(reading.warnings.iter().any(|warning| *warning == unused), "{:?}", reading.warnings);
}

#[test]
fn tiles_pale_windows_and_titles_are_not_walls() {
    let files: [(&[u8], f64); 3] = [
        (include_bytes!("../../../tests/data/images/hairline-tiles.png"), 10.0),
        (include_bytes!("../../../tests/data/images/pale-window.png"), 10.0),
        (include_bytes!("../../../tests/data/images/margin-title.png"), 20.0),
    ];
    let [tiled, pale, titled] = files.map(|(bytes, width)| plan_with(bytes, &ReadOptions::new().width(width)));
    assert_eq!([&tiled, &pale].map(|plan| floor(plan).zones.len()), [2, 2]);
    assert_eq!((floor(&tiled).doors.len(), kind_at(&pale, [3.0, 1.1])), (1, Kind::Glass));
    assert!((floor(&titled).ground.area() - 15.65 * 5.15).abs() < 0.5, "{}", floor(&titled).ground.area());
}

#[test]
fn noise_and_tiny_images_are_read_without_a_panic() {
    trials(40, |rng| {
        let (size, ink) = ([(); 2].map(|()| rng.choice([1, 2, 3, 7, 60, 130]).unwrap()), rng.f64().powi(3));
        let image = GrayImage::from_fn(size[0], size[1], |_, _| Luma([if rng.f64() < ink { rng.u8(..) } else { 255 }]));
        let scale = 10_f64.powf(-4.0 * rng.f64());
        let plan = plan_with(encoded(image, ImageFormat::Png), &ReadOptions::new().scale(scale).gap(3.0 * rng.f64()));
        assert_eq!(plan.cols, (f64::from(size[0]) * scale / 0.5).ceil() as usize);
    });
}
