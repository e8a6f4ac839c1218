use std::io::Cursor;

use floorsight_building::{Floor, SolidKind};
use floorsight_geometry::Region;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage};

use super::*;
use crate::error::ErrorKind;
use crate::testing::trials;

/// Metres per pixel.
const SCALE: f64 = 0.05;

pub(super) const FORMATS: [ImageFormat; 6] =
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Pnm, ImageFormat::Bmp, ImageFormat::Tiff, ImageFormat::WebP];

pub(super) fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A white sheet with one-pixel lines of `grey` through each run of points, in metres from its lower left.
pub(super) fn drawing([width, height]: [f64; 2], grey: u8, lines: &[&[[f64; 2]]]) -> GrayImage {
    let mut image = GrayImage::from_pixel((width / SCALE) as u32, (height / SCALE) as u32, Luma([255]));
    for pair in lines.iter().flat_map(|line| line.windows(2)) {
        let [from, to] = [pair[0], pair[1]].map(|point| point.map(|metres| (metres / SCALE).round()));
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
        for step in 0..=steps as u32 {
            let [x, y] = [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps).round());
            image.put_pixel(x as u32, image.height() - 1 - y as u32, Luma([grey]));
        }
    }
    image
}

/// A room of 8 by 6 m, 3 m from the edges, with an opening of `doorway` metres in its lower wall.
fn room(doorway: f64, grey: u8) -> GrayImage {
    let outline = [[5.0, 3.0], [3.0, 3.0], [3.0, 9.0], [11.0, 9.0], [11.0, 3.0], [5.0 + doorway, 3.0]];
    drawing([14.0, 12.0], grey, &[&outline])
}

fn scaled(image: impl Into<DynamicImage>, options: ReadOptions) -> Plan {
    plan_with(encoded(image, ImageFormat::Png), &options.scale(SCALE))
}

pub(super) fn floor(plan: &Plan) -> &Floor {
    &plan.building().expect("it is a building").floors[0]
}

/// What the building has at `point`.
pub(super) fn kind_at(plan: &Plan, point: [f64; 2]) -> Kind {
    let (floor, point) = (floor(plan), plan.building().unwrap().from_map(point));
    match floor.solids.iter().rfind(|solid| solid.region.contains(point)).map(|solid| solid.kind) {
        Some(SolidKind::Wall | SolidKind::Obstacle) => Kind::Wall,
        Some(SolidKind::Window) => Kind::Glass,
        Some(SolidKind::Door(_)) => Kind::Door,
        None if floor.ground.contains(point) => Kind::Floor,
        None => Kind::Outside,
    }
}

/// Whether a disc of `body` metres gets from one point to the other with the doors shut. A slit lets one of 0 through.
pub(super) fn can_pass(plan: &Plan, body: f64, from: [f64; 2], to: [f64; 2]) -> bool {
    let (floor, ends) = (floor(plan), [from, to].map(|point| plan.building().unwrap().from_map(point)));
    let open = Region::rect(floor.frame).difference(&floor.solid.offset(body / 2.0));
    open.parts().iter().any(|part| ends.iter().all(|&end| part.contains(end)))
}

/// The points that its walls are given by.
pub(super) fn corners(plan: &Plan) -> usize {
    let walls = plan.to_builder().walls.into_iter();
    walls
        .flat_map(|wall| wall.line.into_iter().chain(wall.area).chain(wall.holes.into_iter().flatten()))
        .flatten()
        .count()
}

#[test]
fn a_hairline_wall_at_any_angle_stays_closed_and_has_few_corners() {
    trials(10, |rng| {
        let (turn, centre) = (rng.f64() * 6.3, [7.0 + rng.f64(), 7.0 + rng.f64()]);
        let corner = |count: u8| (turn + f64::from(count % 5) * std::f64::consts::TAU / 5.0).sin_cos();
        let outline: Vec<_> = (0..=5).map(corner).map(|(y, x)| [centre[0] + 4.0 * x, centre[1] + 4.0 * y]).collect();
        let plan = scaled(drawing([15.0; 2], 0, &[&outline]), ReadOptions::new().cell_size(0.1 + rng.f64() * 1.2));
        assert_eq!([centre, [0.0; 2]].map(|point| kind_at(&plan, point)), [Kind::Floor, Kind::Outside]);
        assert!(!can_pass(&plan, 0.0, centre, [0.0; 2]) && corners(&plan) <= 20, "{:?}", plan.to_builder().walls);
        assert!((floor(&plan).ground.area() - 37.4).abs() < 1.0, "{}", floor(&plan).ground.area());
    });
}

#[test]
fn a_doorway_keeps_its_width_and_parts_two_rooms() {
    trials(6, |rng| {
        let (x, y, thickness) = (3.0 + rng.f64() * 3.0, 4.0 + rng.f64(), rng.u8(1..8));
        let outer = [[0.5, 0.5], [9.5, 0.5], [9.5, 9.5], [0.5, 9.5], [0.5, 0.5]];
        let levels = (0..thickness).map(|line| y + f64::from(line) * SCALE);
        let inner: Vec<_> = levels.flat_map(|y| [[[0.5, y], [x, y]], [[x + 0.85, y], [9.5, y]]]).collect();
        let lines: Vec<&[_]> = inner.iter().map(|line| &line[..]).chain([&outer[..]]).collect();
        let plan = scaled(drawing([10.0; 2], 0, &lines), ReadOptions::new());
        let passes = [0.6, 0.95].map(|body| can_pass(&plan, body, [5.0, 2.2], [5.0, 7.5]));
        assert_eq!((passes, floor(&plan).zones.len()), ([true, false], 2), "{:?}", plan.to_builder());
    });
}

#[test]
fn the_building_is_the_same_at_any_cell_size_and_its_cells_cover_the_image() {
    let [fine, coarse] = [0.25, 0.7].map(|metres| scaled(room(1.0, 0), ReadOptions::new().cell_size(metres)));
    assert!(fine.building() == coarse.building());
    assert_eq!([(fine.rows, fine.cols), (coarse.rows, coarse.cols)], [(48, 56), (18, 20)]);
    assert_eq!(coarse.position(Cell::new(0, 0)), Some([0.35, 11.65]));
}

#[test]
fn only_openings_under_the_gap_keep_the_paper_out_and_they_stay_open() {
    let inside = [7.0, 6.0];
    for (doorway, gap, kind) in [
        (1.9, 2.0, Kind::Floor),
        (2.2, 2.0, Kind::Outside),
        (2.2, 3.0, Kind::Floor),
        (2.2, 4.0, Kind::Floor),
        (0.9, 0.0, Kind::Outside),
    ] {
        let plan = scaled(room(doorway, 0), ReadOptions::new().gap(gap));
        assert_eq!(kind_at(&plan, inside), kind, "{doorway} {gap}");
        assert!(can_pass(&plan, 0.5, inside, [0.0; 2]));
    }
}

#[test]
fn a_leak_is_warned_of_with_a_gap_that_stops_it() {
    let warnings = |doorway, gap| {
        read(&encoded(room(doorway, 0), ImageFormat::Png), &ReadOptions::new().scale(SCALE).gap(gap)).unwrap().warnings
    };
    assert!(warnings(3.5, 2.0)[0].starts_with("the outside may have leaked in: it took 4"), "{:?}", warnings(3.5, 2.0));
    assert!(warnings(3.5, 2.0)[0].ends_with("try --gap 5"));
    assert!(warnings(3.5, 5.0).is_empty() && warnings(1.0, 2.0).is_empty());
}

#[test]
fn a_leak_is_found_when_an_inner_room_stays_dry() {
    let hall = [[5.0, 1.0], [1.0, 1.0], [1.0, 13.0], [15.0, 13.0], [15.0, 1.0], [8.5, 1.0]];
    let core = [[6.0, 5.0], [10.0, 5.0], [10.0, 9.0], [6.0, 9.0], [6.0, 5.0]];
    let image = encoded(drawing([16.0, 14.0], 0, &[&hall, &core]), ImageFormat::Png);
    assert!(read(&image, &ReadOptions::new().scale(SCALE).gap(2.0)).unwrap().warnings[0].ends_with("try --gap 5"));
}

#[test]
fn by_default_a_hall_behind_a_wide_opening_is_floor_and_a_recess_is_not() {
    let hall = [[5.0, 1.0], [1.0, 1.0], [1.0, 13.0], [15.0, 13.0], [15.0, 1.0], [10.0, 1.0]];
    let wings =
        [[15.0, 13.0], [19.0, 13.0], [19.0, 10.0], [15.0, 10.0], [15.0, 4.0], [19.0, 4.0], [19.0, 1.0], [15.0, 1.0]];
    let plan = scaled(drawing([20.0, 14.0], 0, &[&hall, &wings]), ReadOptions::new());
    assert_eq!([8.0, 17.0].map(|x| kind_at(&plan, [x, 7.0])), [Kind::Floor, Kind::Outside]);
}

#[test]
fn from_the_air_a_roof_is_a_building_and_a_stretch_of_road_is_not() {
    let mut rng = fastrand::Rng::with_seed(0);
    let image = GrayImage::from_fn(300, 300, |x, y| {
        let is_in = |xs: std::ops::Range<u32>, ys: std::ops::Range<u32>| xs.contains(&x) && ys.contains(&y);
        let (is_roof, is_road) = (is_in(40..100, 60..150) || is_in(0..50, 240..300), is_in(200..225, 0..300));
        let grey = match () {
            () if is_roof => 210,
            () if is_road => 150 + 60 * u8::from(y % 60 == 0),
            () => 20 + (x / 3 * 37 + y / 3 * 53) as u8 % 100,
        };
        Luma([grey + rng.u8(..6)])
    });
    let reading = read(&encoded(image, ImageFormat::Png), &ReadOptions::new().width(90.0)).unwrap();
    let kinds = [[20.0, 60.0], [7.0, 9.0], [64.0, 45.0], [45.0, 45.0]].map(|at| kind_at(&reading.plans[0], at));
    assert_eq!(kinds, [Kind::Wall, Kind::Wall, Kind::Floor, Kind::Floor]);
    assert!(floor(&reading.plans[0]).zones[0].outdoor && reading.warnings[0].contains("from the air"));
}

#[test]
fn a_heavy_frame_is_warned_of_with_a_crop_that_leaves_it_out() {
    let mut image = room(1.0, 0);
    let is_frame = |x: u32, y: u32| (4..8).contains(&x.min(y).min(279 - x).min(239 - y));
    image.enumerate_pixels_mut().filter(|&(x, y, _)| is_frame(x, y)).for_each(|(.., grey)| *grey = Luma([0]));
    let warnings =
        |options: ReadOptions| read(&encoded(image.clone(), ImageFormat::Png), &options.scale(SCALE)).unwrap().warnings;
    assert!(warnings(ReadOptions::new())[0].ends_with("try --crop 2,2,12,10"), "{:?}", warnings(ReadOptions::new()));
    assert!(warnings(ReadOptions::new().crop([2.0, 2.0, 12.0, 10.0])).is_empty());
}

#[test]
fn a_crop_keeps_the_coordinates_of_what_it_holds() {
    let (whole, part) = (
        scaled(room(1.0, 0), ReadOptions::new()),
        scaled(room(1.0, 0), ReadOptions::new().crop([2.0, 1.5, 12.5, 10.0])),
    );
    assert_eq!((part.origin, part.rows, part.cols), (Some([2.0, 1.5]), 17, 21));
    let bounds = |plan: &Plan| floor(plan).ground.bounds() + plan.building().unwrap().origin;
    assert!((bounds(&part).center() - bounds(&whole).center()).hypot() < 0.01);
    assert!((floor(&part).ground.area() - floor(&whole).ground.area()).abs() < 0.1);
    let beside = ReadOptions::new().scale(SCALE).crop([20.0, 0.0, 30.0, 5.0]);
    assert_refused(
        &beside,
        &[(encoded(room(1.0, 0), ImageFormat::Png), "none of the image; the image runs from 0 to 14.0 m")],
    );
}

#[test]
fn every_kind_of_image_file_gives_the_same_plan() {
    for format in FORMATS {
        let plan = plan_with(encoded(room(1.0, 0), format), &ReadOptions::new().scale(SCALE));
        assert_eq!(plan, scaled(room(1.0, 0), ReadOptions::new()), "{format:?}");
    }
}

#[test]
fn a_narrow_margin_is_outside_too() {
    let cropped = image::imageops::crop_imm(&room(1.0, 0), 40, 40, 200, 160).to_image();
    let plan = scaled(cropped, ReadOptions::new());
    assert_eq!([[0.5, 4.0], [5.0, 4.0]].map(|point| kind_at(&plan, point)), [Kind::Outside, Kind::Floor]);
}

#[test]
fn grey_walls_transparent_paper_and_deep_colour_read_like_black_on_white() {
    let black = room(1.0, 0);
    let expected = scaled(black.clone(), ReadOptions::new());
    let ink_on_nothing = RgbaImage::from_fn(280, 240, |x, y| Rgba([0, 0, 0, 255 - black[(x, y)][0]]));
    let images: [DynamicImage; 3] =
        [room(1.0, 107).into(), DynamicImage::from(ink_on_nothing.clone()).to_rgba16().into(), ink_on_nothing.into()];
    for image in images {
        assert_eq!(scaled(image, ReadOptions::new()), expected);
    }
    assert_eq!(scaled(room(1.0, 220), ReadOptions::new().threshold(230)), expected);
    assert_eq!(plan_with(encoded(black, ImageFormat::Pnm), &ReadOptions::new().width(14.0)), expected);
    let pale = read(&encoded(room(1.0, 220), ImageFormat::Png), &ReadOptions::new().scale(SCALE)).unwrap();
    assert_eq!(pale.warnings, ["the map has no walls; if its lines are pale, raise --threshold"]);
}

#[test]
fn lettering_is_left_out_but_a_pillar_is_kept() {
    let mut image = room(1.0, 0);
    for (x, y) in (0..6).flat_map(|x| (0..6).map(move |y| (x, y))) {
        image.put_pixel(117 + x, 117 + y, Luma([0]));
        image.put_pixel(162 + x, 122 + y, Luma([if x == 3 || y == 0 { 0 } else { 255 }]));
    }
    let plan = scaled(image, ReadOptions::new());
    assert_eq!([[6.0, 6.0], [8.27, 5.8]].map(|point| kind_at(&plan, point)), [Kind::Wall, Kind::Floor]);
}

#[test]
fn a_photo_is_turned_upright_by_its_exif() {
    let sideways = image::imageops::rotate270(&room(1.0, 0));
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    encoder.set_exif_metadata(b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0".to_vec()).unwrap();
    encoder.encode_image(&sideways).unwrap();
    assert_eq!(plan_with(bytes, &ReadOptions::new().width(14.0)), scaled(room(1.0, 0), ReadOptions::new()));
}

#[test]
fn without_a_scale_each_pixel_is_a_cell() {
    let reading = read(b"P2\n# a comment\n4 3\n15\n0 0 0 0\n0 15 15 0\n0 0 0 0\n", &ReadOptions::new()).unwrap();
    assert_eq!(sketch(&reading.plans[0]), ["####", "#..#", "####"]);
    assert!(reading.warnings[0].contains("no scale") && !reading.plans[0].is_building());
}

#[test]
fn an_image_that_is_cut_short_anywhere_is_refused() {
    for format in FORMATS {
        let bytes = encoded(room(1.0, 0), format);
        for percent in [3, 30, 60, 98] {
            assert_eq!(refusal(&bytes[..bytes.len() * percent / 100], &ReadOptions::new()).kind(), ErrorKind::Input);
        }
    }
}

#[test]
fn a_header_alone_cannot_claim_memory() {
    let mut jpeg = encoded(room(1.0, 0), ImageFormat::Jpeg);
    let frame = memchr::memmem::find(&jpeg, &[0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x26, 0, 0x26, 0]);
    let cases: [(&[u8], &str); 4] = [
        (b"P5 10001 10000 255 ", "limit of 100 million pixels"),
        (b"P5 10000 10000 255 ", "cut short"),
        (&jpeg, "cut short"),
        (b"%PDF-1.7", "the PDF is damaged"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
    let fine = ReadOptions::new().scale(SCALE).cell_size(0.001);
    assert_refused(&fine, &[(encoded(room(1.0, 0), ImageFormat::Png), "25 million cells; give a larger --cell-size")]);
    assert_refused(&ReadOptions::new().scale(20.0), &[(encoded(room(1.0, 0), ImageFormat::Png), "limit of 5 km")]);
}
