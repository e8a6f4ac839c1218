use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage};

use super::*;
use crate::error::ErrorKind;
use crate::formats::flood::Flood;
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

/// A white sheet with one-pixel lines of `grey` through each run of points, in metres.
pub(super) fn drawing([width, height]: [f64; 2], grey: u8, lines: &[&[[f64; 2]]]) -> GrayImage {
    let mut image = GrayImage::from_pixel((width / SCALE) as u32, (height / SCALE) as u32, Luma([255]));
    for pair in lines.iter().flat_map(|line| line.windows(2)) {
        let [from, to] = [pair[0], pair[1]].map(|point| point.map(|metres| (metres / SCALE).round()));
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
        for step in 0..=steps as u32 {
            let [x, y] = [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * f64::from(step) / steps).round());
            image.put_pixel(x as u32, y as u32, Luma([grey]));
        }
    }
    image
}

/// A room of 8 by 6 m, 3 m from the edges, with an opening of `doorway` metres in its top wall.
fn room(doorway: f64, grey: u8) -> GrayImage {
    let outline = [[5.0, 3.0], [3.0, 3.0], [3.0, 9.0], [11.0, 9.0], [11.0, 3.0], [5.0 + doorway, 3.0]];
    drawing([14.0, 12.0], grey, &[&outline])
}

fn scaled(image: impl Into<DynamicImage>, options: ReadOptions) -> Plan {
    plan_with(encoded(image, ImageFormat::Png), &options.scale(SCALE))
}

fn cell(plan: &Plan, [x, y]: [f64; 2]) -> Cell {
    Cell::new((y / plan.cell_size) as i32, (x / plan.cell_size) as i32)
}

fn can_walk(plan: &Plan, from: [f64; 2], to: [f64; 2]) -> bool {
    let [from, to] = [from, to].map(|point| plan.index(cell(plan, point)).unwrap());
    Flood::by_sides(plan.cols, plan.rows).part(from, |at| plan.symbol(at).kind != Kind::Wall).contains(&to)
}

#[test]
fn a_hairline_wall_at_any_angle_survives_any_cell_size() {
    trials(150, |rng| {
        let (turn, centre) = (rng.f64() * 6.3, [7.0 + rng.f64(), 7.0 + rng.f64()]);
        let corner = |count: u8| (turn + f64::from(count % 5) * std::f64::consts::TAU / 5.0).sin_cos();
        let outline: Vec<_> = (0..=5).map(corner).map(|(y, x)| [centre[0] + 4.0 * x, centre[1] + 4.0 * y]).collect();
        let plan = scaled(drawing([15.0; 2], 0, &[&outline]), ReadOptions::new().cell_size(0.1 + rng.f64() * 1.2));
        assert_eq!([centre, [0.0; 2]].map(|point| plan.kind(cell(&plan, point))), [Kind::Floor, Kind::Outside]);
        assert!(!can_walk(&plan, centre, [0.0; 2]), "{:#?}", sketch(&plan));
    });
}

#[test]
fn a_doorway_stays_open_wherever_it_falls_on_the_grid() {
    trials(200, |rng| {
        let (x, y, thickness) = (3.0 + rng.f64() * 3.0, 4.0 + rng.f64(), rng.u8(1..8));
        let outer = [[0.5, 0.5], [9.5, 0.5], [9.5, 9.5], [0.5, 9.5], [0.5, 0.5]];
        let levels = (0..thickness).map(|line| y + f64::from(line) * SCALE);
        let inner: Vec<_> = levels.flat_map(|y| [[[0.5, y], [x, y]], [[x + 0.8, y], [9.5, y]]]).collect();
        let lines: Vec<&[_]> = inner.iter().map(|line| &line[..]).chain([&outer[..]]).collect();
        let mut image = DynamicImage::from(drawing([10.0; 2], 0, &lines));
        let mut ends = [[5.0, 2.2], [5.0, 7.5]];
        if rng.bool() {
            (image, ends) = (image.rotate90().fliph(), ends.map(|[x, y]| [y, x]));
        }
        let plan = scaled(image, ReadOptions::new().cell_size(rng.choice([0.25, 0.5, 0.7, 1.0]).unwrap()));
        assert!(can_walk(&plan, ends[0], ends[1]), "{:#?}", sketch(&plan));
    });
}

#[test]
fn only_openings_under_the_gap_keep_the_paper_out_and_they_stay_open() {
    let inside = [7.0, 6.0];
    for (doorway, gap, kind) in
        [(1.9, 2.0, Kind::Floor), (2.2, 2.0, Kind::Outside), (2.2, 3.0, Kind::Floor), (0.9, 0.0, Kind::Outside)]
    {
        let plan = scaled(room(doorway, 0), ReadOptions::new().gap(gap));
        assert_eq!(plan.kind(cell(&plan, inside)), kind, "{doorway} {gap}");
        assert!(can_walk(&plan, inside, [0.0; 2]));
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
    assert!(read(&image, &ReadOptions::new().scale(SCALE)).unwrap().warnings[0].ends_with("try --gap 5"));
}

#[test]
fn a_heavy_frame_is_warned_of_with_a_crop_that_leaves_it_out() {
    let mut image = room(1.0, 0);
    let is_frame = |x: u32, y: u32| (4..8).contains(&x.min(y).min(279 - x).min(239 - y));
    image.enumerate_pixels_mut().filter(|&(x, y, _)| is_frame(x, y)).for_each(|(.., grey)| *grey = Luma([0]));
    let warnings =
        |options: ReadOptions| read(&encoded(image.clone(), ImageFormat::Png), &options.scale(SCALE)).unwrap().warnings;
    assert!(warnings(ReadOptions::new())[0].ends_with("try --crop 2,1,13,10"), "{:?}", warnings(ReadOptions::new()));
    assert!(warnings(ReadOptions::new().crop([2.0, 1.0, 13.0, 10.0])).is_empty());
}

#[test]
fn a_crop_keeps_the_coordinates_of_what_it_holds() {
    let (whole, part) = (
        scaled(room(1.0, 0), ReadOptions::new()),
        scaled(room(1.0, 0), ReadOptions::new().crop([2.0, 1.5, 12.5, 10.0])),
    );
    assert_eq!((part.origin, part.rows, part.cols), (Some([2.0, 1.5]), 17, 21));
    for cell in (0..part.grid.len()).map(|at| part.cell(at)) {
        assert_eq!(part.kind(cell), whole.kind(whole.cell_at(whole.in_cells(part.centre(cell)))));
    }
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
    let rows = sketch(&scaled(cropped, ReadOptions::new().cell_size(1.0)));
    assert_eq!([&rows[0], &rows[3], &rows[7]], ["__________", "_#.......#", "_#########"]);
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
    let walls = |cols: std::ops::Range<usize>| {
        sketch(&plan)[8..16].iter().map(|row| row[cols.clone()].matches('#').count()).sum::<usize>()
    };
    assert_eq!([walls(8..14), walls(14..20)], [1, 0]);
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
    assert!(reading.warnings[0].contains("no scale"));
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
}
