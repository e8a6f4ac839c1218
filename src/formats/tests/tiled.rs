use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use floorsight_geometry::raster::Flood;

use super::*;
use crate::formats::Role;
use crate::testing::trials;

/// A flipped tile, and a flip with no tile.
const IDS: [u32; 12] = [1, 0x8000_0002, 1, 1, 1, 0xa000_0000, 0, 0, 1, 0, 0, 0];
const WALLS: [&str; 3] = ["####", "#...", "#..."];
const CSV: &str = r#"<layer name="Walls" width="4" height="3"><data encoding="csv">1,1,1,1,
1,0,0,0,
1,0,0,0</data></layer>"#;

pub(super) const JSON: &str = r#"{"width": 4, "height": 3, "tilewidth": 10, "tileheight": 10, "infinite": true,
"tilesets": [{"firstgid": 5, "tiles": [{"id": 1, "class": "window"}]}],
"layers": [{"name": "wallsUpper", "layers": [{"name": "a", "chunks": [
  {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0, 0, 5]},
  {"x": 0, "y": -2, "width": 2, "height": 2, "data": [0, 0, 6, 0]}]}]},
 {"name": "things", "offsetx": 10, "objects": [
  {"name": "north wall", "type": "camera", "x": -15, "y": 5, "rotation": -90, "properties": [{"name": "fov", "value": 40}]},
  {"class": "wall", "x": 0, "y": 0, "polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 9, "y": 19}]}]}]}"#;

/// A map of 4 by 3 tiles of 10 pixels.
fn map(content: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map width=\"4\" height=\"3\" tilewidth=\"10\" tileheight=\"10\">\n{content}\n</map>\n"
    )
}

/// The walls of [`CSV`], and `objects`.
pub(super) fn level(objects: &str) -> String {
    map(&format!("{CSV}<objectgroup name=\"things\">{objects}</objectgroup>"))
}

pub(super) fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(&bytes[..], &mut out, ruzstd::encoding::CompressionLevel::Fastest),
        _ => out = bytes,
    }
    let data = format!("<data encoding=\"base64\" compression=\"{compression}\">\n {}\n</data>", STANDARD.encode(out));
    map(&format!("<layer name=\"walls\" width=\"4\" height=\"3\">{data}</layer>"))
}

#[test]
fn every_encoding_of_a_layer_gives_the_same_walls() {
    let tiles = IDS.map(|id| format!("<tile gid=\"{id}\"/>")).concat();
    let plain = map(&format!("<layer name=\"collision\" width=\"4\" height=\"3\"><data>{tiles}</data></layer>"));
    let texts = ["", "zlib", "gzip", "zstd"].map(|compression| packed(&IDS, compression));
    for bytes in texts.iter().chain([&plain, &map(CSV)]).flat_map(|text| encodings(text)) {
        assert_eq!(sketch(&plan(bytes)), WALLS);
    }
}

#[test]
fn an_infinite_map_is_cut_to_its_content_and_groups_pass_on_their_role() {
    let plan = plan(JSON);
    assert_eq!(sketch(&plan), ["#=.", "..#", "..#"]);
    let camera = &plan.cameras[0];
    assert_eq!((camera.name.as_deref(), camera.cell), (Some("north wall"), Cell::new(1, 0)));
    assert_eq!((camera.heading, camera.settings.fov), (Some(270.0), Some(40.0)));
}

#[test]
fn a_tile_object_hangs_from_its_bottom_left_and_all_turn_about_their_point() {
    let cases = [
        (r#"name="door" x="10" y="20" width="10" height="10""#, ["####", "#...", "#+.."]),
        (r#"name="door" gid="1" x="10" y="20" width="10" height="10""#, ["####", "#+..", "#..."]),
        (r#"class="door" x="30" y="10" width="20" height="10" rotation="90""#, ["####", "#.+.", "#.+."]),
        (r#"type="exit" gid="1" x="30" y="20" width="10" height="10" rotation="180""#, ["####", "#...", "#._."]),
        (r#"name="Player" x="25" y="15""#, ["####", "#.@.", "#..."]),
        (r#"name="window" x="12" y="0" width="16" height="2""#, ["#==#", "#...", "#..."]),
    ];
    for (attributes, rows) in cases {
        assert_eq!(sketch(&plan(level(&format!("<object {attributes}/>")))), rows, "{attributes}");
    }
}

#[test]
fn no_step_passes_through_a_thin_wall_object() {
    trials(200, |rng| {
        let (x, turn) = (15.0 + rng.f64() * 10.0, rng.f64() * 20.0 - 10.0);
        let shape = rng.choice([r#"width="0.3" height="60">"#, r#"><polyline points="0,0 1,25 0,60"/>"#]).unwrap();
        let object = format!(
            r#"<objectgroup name="walls"><object x="{x}" y="-9" rotation="{turn}" {shape}</object></objectgroup>"#
        );
        let plan = plan_with(map(&object), &ReadOptions::new().cell_size(0.1 + rng.f64() * 0.4));
        let left = Flood::by_sides(plan.cols, plan.rows).part(0, |at| plan.symbol(at).kind == Kind::Floor);
        assert!(!left.is_empty() && !left.contains(&(plan.cols - 1)), "{:#?}", sketch(&plan));
    });
}

#[test]
fn a_guess_is_reported_and_the_legend_replaces_it() {
    let text = level(
        r#"<object name="rock" x="30" y="20" width="10" height="10"/><object name="enemy_spawn" x="15" y="15"/>"#,
    );
    let guessed = read(text.as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!(guessed.warnings, ["guessed from names (wall: `Walls`); --legend NAME=KIND says otherwise"]);
    let told = read(text.as_bytes(), &ReadOptions::new().legend("ROCK", Role::Wall)).unwrap();
    assert_eq!(sketch(&told.plans[0]), ["....", "....", "...#"]);
    assert_eq!(told.warnings, [""; 0]);
    assert_refused(&ReadOptions::new().legend("rocks", Role::Wall), &[(&text, "did you mean `rock`?")]);
    assert_refused(
        &ReadOptions::new(),
        &[(text.replace("Walls", "top"), "layers: `things`, `top`; objects and classes: `enemy_spawn`, `rock`")],
    );
}

#[test]
fn a_camera_drawn_on_a_wall_moves_to_the_floor_beside_it() {
    let reading =
        read(level(r#"<object type="camera" x="25" y="9" rotation="180"/>"#).as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!(reading.plans[0].cameras[0].cell, Cell::new(1, 2));
    assert!(reading.warnings.iter().any(|it| *it == "the camera at (0, 2) is not on floor, and was moved to (1, 2)"));
}

#[test]
fn tiles_are_resampled_to_the_cell_size() {
    let plan = plan_with(map(CSV), &ReadOptions::new().scale(0.2).cell_size(1.0));
    assert_eq!(sketch(&plan)[1..4], ["########", "##......", "##......"]);
    assert_eq!(plan_with(map(CSV), &ReadOptions::new().width(2.0)).cell_size, 0.5);
}

#[test]
fn tilesets_and_templates_beside_the_map_give_classes_and_sizes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("set.tsx"), r#"<tileset><tile id="0" type="glass"/></tileset>"#).unwrap();
    std::fs::write(folder.path().join("door.tj"), r#"{"object": {"type": "door", "width": 20, "height": 10}}"#)
        .unwrap();
    let text = level(r#"<object template="door.tj" x="10" y="20"/><object name="wall" x="35" y="15"/>"#);
    let text = text.replace("<layer", r#"<tileset firstgid="1" source="set.tsx"/><layer"#);
    let reading = crate::read(text.as_bytes(), &ReadOptions::new().path(folder.path().join("level.tmx"))).unwrap();
    assert_eq!(sketch(&reading.plans[0]), ["====", "=..#", "=++."]);
}

#[test]
fn damage_and_bombs_are_refused() {
    let huge = r#"<layer name="walls" width="5000" height="5000"><data encoding="base64"/></layer>"#;
    let cases = [
        (packed(&vec![0; 1 << 20], "zlib"), "layer `walls`: the data holds more tiles, but the size is 4 by 3"),
        (packed(&vec![0; 1 << 20], "zstd"), "the data holds more tiles"),
        (packed(&IDS[..5], "gzip"), "the data holds 5 tiles"),
        (
            level(&r#"<object name="wall" width="1e6" height="1e6"/>"#.repeat(30))
                .replace(r#""4" height="3" tile"#, r#""3000" height="3000" tile"#),
            "limit of 200 million cells",
        ),
        (map(&huge.repeat(9)), "limit of 200 million tiles"),
        (map(CSV).replace("map width=\"4\"", "map width=\"9000000\""), "limit of 25 million cells"),
        (map(&format!("{}{}", "<group>".repeat(9999), "</group>".repeat(9999))), "limit of 64 levels"),
        (map(CSV).replace("<map", "<!DOCTYPE map [<!ENTITY a \"b\">]><map"), "the XML is not valid"),
        (map(CSV).replace("</map>", ""), "line 5, column 23: the XML is not valid"),
        (map(CSV).replace("1,0,0,0,", "1,x,0,0,"), "line 4, column 3: `x` is not a tile id"),
        (map(CSV).replace("<map", "<map orientation=\"hexagonal\""), "not a square grid"),
        (level(r#"<object name="wall" x="1,5"/>"#), "`1,5` is not a valid x"),
        (level(r#"<object name="wall" x="NaN"/>"#), "is absurd"),
        (level(r#"<object name="camera" x="500"/>"#), "is off the map"),
        (level(&r#"<object name="camera" x="15" y="15"/>"#.repeat(2)), "two cameras fall on the cell (1, 1)"),
        (JSON[..100].to_owned(), "line 2, column 21: the JSON is not a valid Tiled map: it is cut short"),
        (JSON.replace("40", "0"), "camera `north wall`: fov is 0"),
        (r#"{"name": "floorsight"}"#.to_owned(), "not a Tiled map"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
}

fn sample(name: &str) -> crate::Reading {
    crate::read_file(format!("tests/data/tiled/{name}"), &ReadOptions::new()).unwrap()
}

#[test]
fn tiles_and_objects_block_where_tiled_shows_them() {
    let cases: [(&str, &[(i32, i32)]); 7] = [
        ("collides.tmj", &[(1, 3)]),
        ("collision-shape.tmx", &[]),
        ("tile-collision.tmx", &[(1, 5)]),
        ("sizeless.tmx", &[(3, 3), (3, 4), (4, 3), (4, 4)]),
        ("iso-tile-object.tmx", &[(4, 4)]),
        ("iso-rotation.tmx", &[(2, 4), (3, 3)]),
        ("oblique.tmx", &[]),
    ];
    for (name, expected) in cases {
        let plan = &sample(name).plans[0];
        let is_inner = |cell: &Cell| cell.neighbours().iter().all(|&near| plan.index(near).is_some());
        let walls = (0..plan.grid.len()).map(|at| plan.cell(at)).filter(|&cell| plan.kind(cell) == Kind::Wall);
        assert_eq!(Vec::from_iter(walls.filter(is_inner).map(|cell| (cell.row, cell.col))), expected, "{name}");
        assert_eq!(sketch(plan)[0], "#".repeat(plan.cols), "{name}");
    }
    assert_eq!(sketch(&sample("capsule.tmx").plans[0])[2..4], ["#..########..#", "#.##########.#"]);
}

#[test]
fn a_camera_inherits_from_its_template_and_its_tile() {
    assert_eq!(sample("template-class.tmx").plans[0].cameras.len(), 1);
    assert_eq!(sample("template-class.tmx").plans[0].cameras, sample("template-class-detached.tmx").plans[0].cameras);
    let camera = &sample("tile-props.tmx").plans[0].cameras[0];
    let found = (camera.heading, camera.settings.fov, camera.settings.range, camera.fixed);
    assert_eq!(found, (Some(90.0), Some(30.0), Some(2.0), true));
    let headings = Vec::from_iter(sample("flip.tmx").plans[0].cameras.iter().map(|camera| camera.heading));
    assert_eq!(headings, [0.0, 90.0, 180.0, 180.0].map(Some));
    let views = Vec::from_iter(sample("old-json.json").plans[0].cameras.iter().map(|camera| camera.settings.fov));
    assert!(views.len() == 2 && views.contains(&Some(30.0)), "{views:?}");
}

#[test]
fn what_is_unknown_or_guessed_is_said() {
    assert!(sample("missing-tileset.tmx").warnings[0].contains("of the tiles of `../art/set.tsx` are unknown"));
    assert_eq!(sample("under-player.tmj").plans[0].people, []);
    let error = refusal(level(r#"<object name="spawn" x="500"/>"#), &ReadOptions::new());
    assert!(error.help().unwrap().contains("person: `spawn`); --legend NAME=KIND"), "{error}");
}

#[test]
fn files_of_other_tools_are_refused_by_name() {
    let cases: [(&[u8], &str); 3] = [
        (br#"{"__header__": {"fileType": "LDtk Project JSON"}}"#, "export to Tiled in LDtk's"),
        (b"<?xml version=\"1.0\"?><ifcXML>", "an ifcXML"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "an AVIF"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
}
