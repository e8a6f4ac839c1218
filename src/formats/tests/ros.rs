use image::{GrayAlphaImage, ImageEncoder, ImageFormat};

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
        for bytes in encodings(&YAML.replace("negate: 0", line)) {
            let reading = reading(bytes, GREYS).unwrap();
            assert_eq!((sketch(&reading.plans[0]), reading.warnings), (vec![row.to_owned()], vec![]), "{line}");
        }
    }
    let see_through = GrayAlphaImage::from_raw(2, 1, vec![255, 255, 255, 0]).unwrap();
    assert_eq!(sketch(&reading(YAML, &drawing::encoded(see_through, ImageFormat::Png)).unwrap().plans[0]), [".#"]);
}

#[test]
fn unscanned_grey_is_no_floor_whatever_the_threshold() {
    let loose = YAML.replace("0.196", "0.25");
    let cases = [("negate: 0", "205 254 0"), ("mode: scale", "205 254 0"), ("negate: 1", "50 1 255")];
    for (line, greys) in cases {
        let reading = reading(loose.replace("negate: 0", line), format!("P2 3 1 255 {greys}").as_bytes()).unwrap();
        assert_eq!((sketch(&reading.plans[0]), reading.warnings), (vec!["#.#".to_owned()], vec![]), "{line}");
    }
}

#[test]
fn what_is_likely_a_mistake_gets_a_warning() {
    let cases = [
        ("negate: 0", "negate: 0\nnegate: 1", "the first counts"),
        ("0.0]", "1.57]", "yaw of 1.57"),
        ("negate", "negat", "did you mean `negate`?"),
    ];
    for (from, to, words) in cases {
        let warnings = reading(YAML.replace(from, to), GREYS).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn the_lower_left_corner_stays_at_the_origin_when_cells_do_not_fit_the_image() {
    // A pillar from 0.5 to 1 m right of and above the corner, in an image 2.3 m high.
    let is_pillar = |x, y| (5..10).contains(&x) && (13..18).contains(&y);
    let image = image::GrayImage::from_fn(20, 23, |x, y| image::Luma([if is_pillar(x, y) { 0 } else { 254 }]));
    let plan = &reading(YAML.replace("0.5", "0.1"), &drawing::encoded(image, ImageFormat::Png)).unwrap().plans[0];
    assert_eq!(sketch(plan), ["....", "....", "....", ".#..", "...."]);
    assert_eq!(plan.position(Cell::new(3, 1)), Some([-0.75, 2.75]));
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
    let row = |yaml: String, image: &[u8]| sketch(&reading(yaml, image).unwrap().plans[0]).join("/");
    assert_eq!(row(YAML.replace("0.196", "0"), b"P2 2 1 255 255 254"), ".#");
    assert_eq!(row(YAML.into(), b"P3 2 1 255 255 255 0 0 0 255"), ".#");
    assert_eq!(row(YAML.replace("0.0]", "-nan]"), GREYS), "###.##");
    assert_eq!(row(format!("---\n{YAML}---\nnegate: 1\n"), GREYS), "###.##");
    let mut turned = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut turned);
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(quarter_turn.into()).unwrap();
    encoder.write_image(&[0, 254, 254], 3, 1, image::ExtendedColorType::L8).unwrap();
    assert_eq!((row(YAML.into(), &turned), plan(&turned).rows), ("#..".to_owned(), 3));
}

#[test]
fn unknown_space_is_what_the_options_say_whatever_the_threshold() {
    let image = b"P2 6 3 255  205 0 0 0 0 0  205 205 254 205 254 0  205 0 0 0 0 0";
    for yaml in [YAML.to_owned(), YAML.replace("0.196", "0.25")] {
        for (kind, row) in [(Kind::Wall, "##.#.#"), (Kind::Floor, ".....#"), (Kind::Outside, "__.#.#")] {
            let reading = reading_with(&yaml, image, ReadOptions::new().unknown(kind)).unwrap();
            assert_eq!((sketch(&reading.plans[0])[1].as_str(), reading.warnings), (row, vec![]));
        }
    }
}

#[test]
fn a_wall_scanned_as_dashes_stays_at_any_slant_and_the_legs_of_a_chair_go() {
    crate::testing::trials(30, |rng| {
        let (slant, dash, gap) = (rng.f64() - 0.5, rng.u32(1..5), rng.u32(1..3));
        let is_dash = |x, y| x == (70.0 + slant * f64::from(y)) as u32 && y % (dash + gap) < dash;
        let is_solid = |x, y| is_dash(x, y) || [15, 22].contains(&x) && [15, 22].contains(&y) || y % 59 == 0;
        let image = image::GrayImage::from_fn(140, 60, |x, y| image::Luma([if is_solid(x, y) { 0 } else { 254 }]));
        let plan = &reading(YAML.replace("0.5", "0.05"), &drawing::encoded(image, ImageFormat::Png)).unwrap().plans[0];
        let is_floor = |at| plan.symbol(at).kind == Kind::Floor;
        let left = crate::formats::flood::Flood::by_sides(plan.cols, plan.rows).part(plan.cols + 1, is_floor);
        assert!(left.len() > 10 && left.iter().all(|at| at % plan.cols < 11), "{:#?}", sketch(plan));
        assert!(sketch(plan)[1..3].iter().all(|row| row.starts_with("....")));
    });
}
