//! The pictures of `-o`, read back as a viewer reads them.

use std::fs;

use crate::support::{Run, run};

/// Runs a command on `input` with `-o` and a file of that `name`, and gives the file.
fn draw(arguments: &[&str], name: &str, input: &str) -> (Run, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let run = run(&[arguments, &["-o", path.to_str().unwrap()]].concat(), input);
    (run, fs::read(path).unwrap_or_default())
}

/// Every text of an SVG picture, which must be well-formed XML.
fn texts(arguments: &[&str], input: &str, code: i32) -> Vec<String> {
    let (run, svg) = draw(arguments, "picture.svg", input);
    run.exits(code);
    let svg = String::from_utf8(svg).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

#[track_caller]
fn assert_shows(texts: &[String], wanted: &[&str]) {
    wanted.iter().for_each(|text| assert!(texts.iter().any(|shown| shown == text), "no {text:?} in {texts:?}"));
}

const TWO_ROOMS: &str = "cell_size = 0.5\nmap = '''\n#########\n#@@.#..@#\n##+######\n'''\n";

#[test]
fn aim_names_its_cameras_and_zones_and_has_a_legend_and_a_scale() {
    let texts = texts(&["aim", "examples/office.toml", "--keep"], "", 1);
    assert_shows(&texts, &["lobby", "kitchen", "washroom", "seen", "blind", "wall", "door", "glass or furniture"]);
    assert_shows(&texts, &["requirement fails here", "2 m  ·  one cell is 0.5 m", "row", "col", "46"]);
}

#[test]
fn place_tells_added_cameras_apart_and_plots_the_curve() {
    let texts = texts(&["place", "--cameras", "1", "--curve", "--camera", "1,1"], TWO_ROOMS, 0);
    assert_shows(&texts, &["camera", "added camera", "cameras added", "50.0%", "2 cameras see 100% of the floor"]);
}

#[test]
fn escape_counts_the_people_at_a_door_and_marks_the_trapped() {
    let plan = format!("{TWO_ROOMS}[legend]\n'+' = {{ kind = 'door', name = 'gate' }}\n");
    assert_shows(&texts(&["escape"], &plan, 1), &["gate ×2", "trapped", "way out"]);
}

#[test]
fn sneak_marks_a_watched_stretch_only_where_there_is_one() {
    let marked = |heading: &str| {
        let texts = texts(&["sneak", "--from", "1,1", "--camera", heading], TWO_ROOMS, 0);
        texts.contains(&"watched stretch".to_owned())
    };
    assert_eq!([marked("1,3,270"), marked("1,3,90")], [true, false]);
}

#[test]
fn names_stay_text_even_with_characters_that_xml_forbids() {
    let camera = |col: usize, name: &str| format!("[[camera]]\nrow = 1\ncol = {col}\nname = \"{name}\"\n");
    let plan = TWO_ROOMS.to_owned() + &camera(1, r#"<a href='x'>&lt;\"]]>"#) + &camera(7, r"\u0000\u001b\uffff");
    assert_shows(&texts(&["aim"], &plan, 0), &[r#"<a href='x'>&lt;"]]>"#, r"\u{0}\u{1b}\u{ffff}"]);
}

#[test]
fn png_shows_the_seen_floor_blue_and_the_blind_floor_not() {
    let blue_pixels = |heading: &str| {
        let (run, png) = draw(&["aim", "--keep", "--camera", heading], "PICTURE.PNG", "map = '......'");
        run.exits(0);
        let image = image::load_from_memory(&png).unwrap().into_rgb8();
        image.pixels().filter(|pixel| pixel[2] > pixel[0].saturating_add(30)).count()
    };
    assert!(blue_pixels("0,0,90") > 3 * blue_pixels("0,0,270"));
}

#[test]
fn png_gives_the_number_of_a_camera_whose_name_no_font_has() {
    let plan = |name: &str| format!("map = '..'\n[[camera]]\nrow = 0\ncol = 0\n{name}");
    let (run, named) = draw(&["aim"], "picture.png", &plan("name = \"\\U0010FFFD\""));
    run.exits(0).says("no font on this system");
    assert!(named == draw(&["aim"], "picture.png", &plan("")).1);
}

#[test]
fn large_map_stays_a_small_file() {
    let row = |row: usize| if row.is_multiple_of(100) { "#".repeat(999) + "." } else { ".".repeat(1000) } + "\n";
    let plan = format!("map = '''\n{}'''", (0..1000).map(row).collect::<String>());
    let (run, svg) = draw(&["aim", "--keep", "--camera", "50,0,90"], "picture.svg", &plan);
    run.exits(0);
    assert!((3_000..30_000).contains(&svg.len()), "{} bytes", svg.len());
}

#[test]
fn real_cameras_show_bands_dead_zones_models_and_moves() {
    let plan = "version = 2\nmap = '''\n#.#..........#\n'''\n[defaults]\nheight = 3\nvertical_fov = 60\nrange = 6\n\
        [model.old]\npixels = 1000\n[model.new]\npixels = 2000\nprice = 5\n\
        [[camera]]\nmodel = 'old'\nrow = 0\ncol = 1\nmovable = true";
    let texts = texts(&["place", "--budget", "5", "--curve"], plan, 0);
    assert_shows(&texts, &["250+ px/m (identify)", "dead zone under a camera", "old, existing", "new, added"]);
    assert_shows(&texts, &["moved from", "budget"]);
}

#[test]
fn wedge_stays_out_of_the_room_next_door() {
    // Cells of 5 pixels, so that a wedge is several cells long.
    let row = format!("{}#{}\n", ".".repeat(100), "H".repeat(99));
    let plan = format!("map = '''\n{}'''\n[legend]\nH = {{ kind = 'floor', must = 'hide' }}", row.repeat(41));
    let next_door = |camera: &str| {
        let png = draw(&["aim", "--keep", "--camera", camera], "picture.png", &plan).1;
        let image = image::load_from_memory(&png).unwrap().into_rgb8();
        image::imageops::crop_imm(&image, image.width() / 2 + 16, 200, 100, 300).to_image()
    };
    assert!(next_door("20,99,90") == next_door("20,99,270"));
}

#[test]
fn name_that_is_no_picture_is_refused() {
    let (run, file) = draw(&["escape"], "picture.jpg", TWO_ROOMS);
    run.exits(2).says(".svg or .png");
    assert!(file.is_empty());
}
