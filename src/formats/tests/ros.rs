use image::{GrayAlphaImage, ImageEncoder, ImageFormat};

use super::drawing::{can_pass, floor, kind_at};
use super::*;
use crate::formats::Reading;

/// Black, unknown, a middle grey, white, and two percentages.
const GREYS: &[u8] = b"P5\n# saved by hand\n6 1\n255\n\x00\xcd\xa0\xfe\x0a\x64";

pub(super) const YAML: &str = "image: my map.pgm\nresolution: 0.5\norigin: [-1.5, 2, 0.0]\nnegate: 0\n\
                               occupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn reading(yaml: impl AsRef<[u8]>, image: &[u8]) -> crate::error::Result<Reading> {
    reading_with(yaml, image, ReadOptions::new())
}

fn reading_with(yaml: impl AsRef<[u8]>, image: &[u8], options: ReadOptions) -> crate::error::Result<Reading> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my map.pgm"), image).unwrap();
    crate::read(yaml.as_ref(), &options.path(folder.path().join("map.YAML")))
}

/// [`YAML`] with pixels that are as large as rooms.
fn coarse() -> String {
    YAML.replace("0.5", "2")
}

/// For each of the first `count` pixels of a [`coarse`] map's `row`, from below, whether it is floor.
fn floors(plan: &Plan, row: u8, count: usize) -> String {
    let kind = |col: usize| kind_at(plan, [-0.5 + 2.0 * col as f64, 3.0 + 2.0 * f64::from(row)]);
    (0..count).map(|col| if kind(col) == Kind::Floor { '.' } else { '#' }).collect()
}

#[test]
fn only_what_the_map_server_calls_free_is_floor() {
    let cases = [
        ("negate: 0", "###.##"),
        ("negate: 1", ".###.#"),
        ("negate: true", ".###.#"),
        ("negate: yes", ".###.#"),
        ("negate: 2", ".###.#"),
        ("negate: Off", "###.##"),
        ("mode: scale", "###.##"),
        ("mode: raw", ".###.#"),
    ];
    for (line, row) in cases {
        for bytes in encodings(&coarse().replace("negate: 0", line)) {
            let reading = reading(bytes, GREYS).unwrap();
            assert_eq!((floors(&reading.plans[0], 0, 6), reading.warnings), (row.to_owned(), vec![]), "{line}");
        }
    }
    let see_through = GrayAlphaImage::from_raw(2, 1, vec![255, 255, 255, 0]).unwrap();
    let plan = &reading(coarse(), &drawing::encoded(see_through, ImageFormat::Png)).unwrap().plans[0];
    assert_eq!(floors(plan, 0, 2), ".#");
}

#[test]
fn unscanned_grey_is_no_floor_whatever_the_threshold() {
    let loose = coarse().replace("0.196", "0.25");
    let cases = [("negate: 0", "205 254 0"), ("mode: scale", "205 254 0"), ("negate: 1", "50 1 255")];
    for (line, greys) in cases {
        let reading = reading(loose.replace("negate: 0", line), format!("P2 3 1 255 {greys}").as_bytes()).unwrap();
        assert_eq!((floors(&reading.plans[0], 0, 3), reading.warnings), ("#.#".to_owned(), vec![]), "{line}");
    }
}

#[test]
fn what_is_likely_a_mistake_gets_a_warning() {
    let cases =
        [("negate: 0", "negate: 0\nnegate: 1", "the first counts"), ("negate", "negat", "did you mean `negate`?")];
    for (from, to, words) in cases {
        let warnings = reading(coarse().replace(from, to), GREYS).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn the_map_is_turned_about_its_origin_as_the_map_server_publishes_it() {
    // A room of 6 by 3 m, with a pillar around 1.25 m right of and 0.75 m above the image's corner.
    let is_solid =
        |x: u32, y: u32| x.min(y).min(61 - x).min(31 - y) == 0 || (10..15).contains(&x) && (22..27).contains(&y);
    let image = image::GrayImage::from_fn(62, 32, |x, y| image::Luma([if is_solid(x, y) { 0 } else { 254 }]));
    let image = drawing::encoded(image, ImageFormat::Png);
    for yaw in [0.0, std::f64::consts::FRAC_PI_2, 0.6, -2.5_f64] {
        let reading = reading(YAML.replace("0.5", "0.1").replace("0.0]", &format!("{yaw}]")), &image).unwrap();
        let (plan, (sin, cos)) = (&reading.plans[0], yaw.sin_cos());
        let on_map = |[x, y]: [f64; 2]| [-1.5 + x * cos - y * sin, 2.0 + x * sin + y * cos];
        let kinds = [[1.25, 0.75], [5.9, 2.9], [6.15, 1.0], [3.0, -0.5]].map(|point| kind_at(plan, on_map(point)));
        assert_eq!(kinds, [Kind::Wall, Kind::Floor, Kind::Wall, Kind::Outside], "{yaw}");
        assert!((floor(plan).ground.area() - 17.75).abs() < 0.05 && reading.warnings.is_empty(), "{yaw}");
        let (drawing, backdrop) = (plan.drawing().unwrap(), reading.backdrop.as_ref().unwrap());
        assert!((drawing.turn.unwrap_or(0.0) - yaw.to_degrees().rem_euclid(360.0)).abs() < 1e-5);
        let grey = |[x, y]: [f64; 2]| backdrop.clone().within([x, y, x + 0.01, y + 0.01]).unwrap().image[(0, 0)][0];
        assert_eq!([[1.25, 0.75], [3.0, 1.5]].map(on_map).map(grey), [0, 254], "{yaw}");
    }
}

#[test]
fn each_fault_is_pointed_at() {
    let cases = [
        ("0.5", "0,5", "line 2, column 13: resolution is `0,5`"),
        ("0.5", "-1", "line 2, column 13: resolution is -1"),
        ("resolution", "resolutoin", "did you mean `resolution`?"),
        ("negate: 0", "mode: fuzzy", "line 4, column 7: mode is `fuzzy`, but must be one of trinary, scale, raw"),
        ("0.196", "0.9", "free_thresh is above occupied_thresh"),
        ("0.196", "19.6", "must be from 0 to 1"),
        ("-1.5", "-1,5", "line 3, column 9: origin must be [x, y, yaw]"),
        ("my map", "gone", "line 1, column 8: cannot read"),
        ("my map", "old/my map", "`my map.pgm` lies beside this file"),
        ("my map.pgm", ".", "it is not a file"),
        ("0.0]", "0.0", "not a ROS map"),
    ];
    for (from, to, words) in cases {
        let error = reading(YAML.replace(from, to), GREYS).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn pixels_are_read_as_the_map_server_reads_them() {
    let row = |yaml: String, image: &[u8], count| floors(&reading(yaml, image).unwrap().plans[0], 0, count);
    assert_eq!(row(coarse().replace("0.196", "0"), b"P2 2 1 255 255 254", 2), ".#");
    assert_eq!(row(coarse(), b"P3 2 1 255 255 255 0 0 0 255", 2), ".#");
    assert_eq!(row(coarse().replace("0.0]", "-nan]"), GREYS, 6), "###.##");
    assert_eq!(row(format!("---\n{}---\nnegate: 1\n", coarse()), GREYS, 6), "###.##");
    let mut turned = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut turned);
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(quarter_turn.into()).unwrap();
    encoder.write_image(&[0, 254, 254], 3, 1, image::ExtendedColorType::L8).unwrap();
    assert_eq!((row(coarse(), &turned, 3), plan(&turned).rows), ("#..".to_owned(), 3));
}

#[test]
fn unknown_space_is_what_the_options_say_whatever_the_threshold() {
    let image = b"P2 6 3 255  205 0 0 0 0 0  205 205 254 205 254 0  205 0 0 0 0 0";
    for yaml in [coarse(), coarse().replace("0.196", "0.25")] {
        for (kind, row) in [(Kind::Wall, "##.#.#"), (Kind::Floor, ".....#"), (Kind::Outside, "##.#.#")] {
            let reading = reading_with(&yaml, image, ReadOptions::new().unknown(kind)).unwrap();
            let is_open = can_pass(&reading.plans[0], 0.5, [3.5, 5.0], [-3.0, 5.0]);
            assert_eq!((floors(&reading.plans[0], 1, 6).as_str(), is_open), (row, kind != Kind::Wall));
        }
    }
}

#[test]
fn a_wall_scanned_as_dashes_stays_at_any_slant_and_the_legs_of_a_chair_go() {
    crate::testing::trials(12, |rng| {
        let (slant, dash, gap) = (rng.f64() - 0.5, rng.u32(1..5), rng.u32(1..3));
        let is_dash = |x, y| x == (70.0 + slant * f64::from(y)) as u32 && y % (dash + gap) < dash;
        let is_solid = |x, y| is_dash(x, y) || [15, 22].contains(&x) && [15, 22].contains(&y) || y % 59 == 0;
        let image = image::GrayImage::from_fn(140, 60, |x, y| image::Luma([if is_solid(x, y) { 0 } else { 254 }]));
        let plan = &reading(YAML.replace("0.5", "0.05"), &drawing::encoded(image, ImageFormat::Png)).unwrap().plans[0];
        let right = plan.building().unwrap().from_map([5.4, 3.5]);
        let rooms = floor(plan).ground.parts();
        assert!(rooms.len() == 2 && rooms.iter().any(|room| room.contains(right)), "{:?}", plan.to_builder());
        assert_eq!(kind_at(plan, [-1.5 + 15.5 * 0.05, 5.0 - 15.5 * 0.05]), Kind::Floor);
    });
}
