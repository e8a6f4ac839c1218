use super::*;
use crate::formats::vector::underlay::underlay;
use crate::formats::{Format, Role};
use crate::testing::trials;

/// Tags that are written `code value` and parted by `;`, as the lines of a file.
fn tags(text: &str) -> String {
    text.split(';')
        .filter_map(|tag| tag.trim().split_once(' '))
        .map(|(code, value)| format!("{code:>3}\n{value}\n"))
        .collect()
}

pub(super) fn file(units: u8, layers: &str, blocks: &str, entities: &str) -> String {
    let sections = [
        ("HEADER", &*format!("9 $INSUNITS; 70 {units}")),
        ("TABLES", layers),
        ("BLOCKS", blocks),
        ("ENTITIES", entities),
    ];
    tags(&(sections.map(|(name, body)| format!("0 SECTION; 2 {name}; {body}; 0 ENDSEC;")).concat() + "0 EOF"))
}

pub(super) fn lines(layer: &str, lines: &[&[[f64; 2]]]) -> String {
    let corners = |line: &[[f64; 2]]| line.iter().map(|[x, y]| format!("10 {x}; 20 {y};")).collect::<String>();
    lines.iter().map(|line| format!("0 LWPOLYLINE; 8 {layer}; {}", corners(line))).collect()
}

/// The building as the block `house` in metres, whose doors are blocks on layer 0.
pub(super) fn blocks([walls, doors, windows, furniture]: [&str; 4]) -> String {
    let swing = "0 BLOCK; 2 swing; 10 1; 20 1; 0 ARC; 10 1; 20 1; 40 0.9; 50 0; 51 90; 0 LINE; 10 1; 20 1; 11 1; 21 1.9; 0 ENDBLK;";
    let hung =
        DOORS.map(|([x, y], angle)| format!("0 INSERT; 8 {doors}; 2 SWING; 10 {x}; 20 {y}; 50 {angle};")).concat();
    let label = r"0 MTEXT; 8 A-ANNO; 10 2; 20 4; 40 0.2; 1 {\fArial|b0;B\U+00FCro}\P12;".replace("b0;", "b0\u{1}");
    let rest = [lines(walls, &WALLS), lines(windows, &WINDOW), lines(furniture, &[TABLE])].concat();
    format!("{swing} 0 BLOCK; 2 house; {hung} {label} {rest} 0 ENDBLK")
}

pub(super) const AIA: [&str; 4] = ["A-WALL", "A-DOOR", "A-GLAZ", "A-FURN"];

fn house(units: u8, layers: [&str; 4], placing: &str) -> String {
    file(units, "", &blocks(layers), &format!("0 INSERT; 2 house; {placing}")).replace('\u{1}', ";")
}

pub(in crate::formats::tests) fn sample() -> String {
    house(6, AIA, "")
}

#[test]
fn a_building_keeps_its_place_its_doors_and_its_rooms_at_any_angle() {
    trials(12, |rng| {
        let (angle, [x, y], mirror) =
            (rng.f64() * 360.0, [rng.f64() * 1e6, -rng.f64() * 50.0], if rng.bool() { -1.0 } else { 1.0 });
        let placing = format!("10 {}; 20 {}; 50 {angle}; 41 {}; 42 1000", x * 1e3, y * 1e3, mirror * 1e3);
        let reading = read(house(4, AIA, &placing).as_bytes(), &ReadOptions::new()).unwrap();
        assert_eq!((reading.format, &reading.warnings[..]), (Format::Dxf, &[][..]));
        let place = Affine::rotate(angle.to_radians()).pre_scale_non_uniform(mirror, 1.0).then_translate((x, y).into());
        assert_is_building(&reading.plans[0], place);
        assert_eq!(
            [(1.0, 1.0), (8.0, 1.0)].map(|at| zone_at(&reading.plans[0], place * Point::from(at))),
            [Some("Büro 12"), Some("Room 1")]
        );
        assert_eq!(plan(reading.plan_file(&reading.plans[0]).unwrap()), reading.plans[0]);
    });
}

#[test]
fn walls_are_guessed_where_no_layer_names_them_and_the_legend_corrects_that() {
    let text = house(6, ["1", "2", "3", "4"], "");
    let guessed = read(text.as_bytes(), &ReadOptions::new()).unwrap();
    assert!(guessed.warnings[0].contains("they were guessed: `1` ("), "{:?}", guessed.warnings);
    assert_is_building(&guessed.plans[0], Affine::IDENTITY);
    let told = ReadOptions::new().legend("1", Role::Wall).legend("2", Role::Door).legend("4", Role::Glass);
    let plan = plan_with(&text, &told);
    assert_eq!(kind_at(&plan, Point::new(7.5, 2.0)), Kind::Glass);
    assert_refused(&ReadOptions::new().legend("A-WAL", Role::Wall), &[(sample(), "did you mean `A-WALL`?")]);
}

#[test]
fn unlikely_units_are_replaced_with_a_warning_that_offers_the_width() {
    let in_inches = house(4, AIA, &format!("41 {0}; 42 {0}", 1.0 / 0.0254));
    let doubled = file(4, "", &blocks(AIA), "0 INSERT; 2 house; 41 39.37; 42 39.37; 70 2; 44 500");
    let reading = read(doubled.as_bytes(), &ReadOptions::new()).unwrap();
    assert!(reading.warnings[0].contains("taken as inches") && reading.warnings[0].contains("--width"));
    assert_eq!(reading.plans[0].to_builder().doors.len(), 4);
    assert!(reading.warnings[1].starts_with("the sheet holds 2 plans"), "{:?}", reading.warnings);
    assert_is_building(&plan_with(in_inches, &ReadOptions::new().width(10.0)), Affine::IDENTITY);
}

#[test]
fn a_crop_keeps_coordinates_and_the_rooms_that_it_cuts() {
    let plan = plan_with(sample(), &ReadOptions::new().crop([3.0, -1.0, 20.0, 20.0]));
    assert_eq!((kind_at(&plan, (2.99, 3.0)), plan.to_builder().doors.len()), (Kind::Outside, 1));
    let narrow = plan_with(sample(), &ReadOptions::new().crop([8.6, -1.0, 20.0, 20.0]));
    assert_eq!(kind_at(&narrow, Point::new(9.1, 3.0)), Kind::Floor);
    assert_eq!(kind_at(&plan, (3.01, 3.0)), Kind::Floor);
    assert_refused(&ReadOptions::new().crop([50.0, 0.0, 60.0, 5.0]), &[(sample(), "the crop holds no walls")]);
}

#[test]
fn a_wide_gap_in_the_outer_wall_lets_the_outside_in_only_if_the_gap_says_so() {
    let hall = file(
        6,
        "",
        "",
        &lines("Walls", &[&[[8.0, 0.0], [0.0, 0.0], [0.0, 15.0], [20.0, 15.0], [20.0, 0.0], [13.0, 0.0]]]),
    );
    let middle = |options| {
        let plan = plan_with(&hall, &options);
        kind_at(&plan, Point::new(10.0, 8.0))
    };
    assert_eq!([middle(ReadOptions::new()), middle(ReadOptions::new().gap(3.0))], [Kind::Floor, Kind::Outside]);
}

#[test]
fn outlines_name_zones_and_hidden_layers_are_left_out() {
    let room = lines("Offices", &[&[[5.1, 0.3], [9.7, 0.3], [9.7, 5.7], [5.1, 5.7], [5.1, 0.3]]]);
    let entities =
        format!("0 INSERT; 2 house; {room} {} 0 CIRCLE; 8 CCTV; 10 9; 20 5; 40 0.1", lines("Old walls", &[TABLE]));
    let text = file(6, "0 LAYER; 2 OLD WALLS; 62 -7", &blocks(AIA), &entities);
    let reading = read(text.as_bytes(), &ReadOptions::new()).unwrap();
    assert_is_building(&reading.plans[0], Affine::IDENTITY);
    assert_eq!(zone_at(&reading.plans[0], Point::new(8.0, 1.0)), Some("Offices"));
    assert_eq!(reading.plans[0].to_builder().cameras[0].at, Some([9.0, 5.0]));
    assert!(reading.warnings[0].contains("off or frozen (`Old walls`)"));
    let shown = plan_with(text, &ReadOptions::new().legend("old walls", Role::Wall));
    assert_eq!(kind_at(&shown, Point::new(7.5, 2.5)), Kind::Wall);
}

#[test]
fn every_kind_of_curve_lies_where_the_format_puts_it() {
    let root = 0.5_f64.sqrt();
    // Each draws the quarter of the circle of radius 4 around (1, 1) that lies up and to the right.
    let quarters = [
        "0 ARC; 10 1; 20 1; 40 4; 50 0; 51 90".to_owned(),
        "0 ARC; 10 -1; 20 1; 40 4; 50 90; 51 180; 230 -1".to_owned(),
        "0 ELLIPSE; 10 1; 20 1; 11 0; 21 4; 40 1; 41 0; 42 1.5707963; 230 -1".to_owned(),
        "0 LWPOLYLINE; 10 5; 20 1; 42 0.41421356; 10 1; 20 5".to_owned(),
        "0 POLYLINE; 0 VERTEX; 10 1; 20 5; 42 -0.41421356; 0 VERTEX; 10 5; 20 1; 0 SEQEND".to_owned(),
        format!(
            "0 SPLINE; 71 2; 40 0; 40 0; 40 0; 40 1; 40 1; 40 1; 41 1; 41 {root}; 41 1; 10 5; 20 1; 10 5; 20 5; 10 1; 20 5"
        ),
        "0 HATCH; 10 0; 20 0; 91 1; 92 1; 93 1; 72 2; 10 1; 20 1; 40 4; 50 270; 51 360; 73 0; 75 0; 10 9; 20 9"
            .to_owned(),
        "0 HATCH; 91 1; 92 3; 72 1; 73 1; 93 2; 10 5; 20 1; 42 0.41421356; 10 1; 20 5; 42 0; 75 0".to_owned(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("curve.dxf");
    for quarter in quarters {
        std::fs::write(&path, file(6, "", "", &quarter)).unwrap();
        let drawing = read_file(&path, &ReadOptions::new()).unwrap().plans.remove(0).drawing.unwrap();
        assert_eq!(drawing.bounds.map(|edge| (edge * 1e3).round()), [1e3, 1e3, 5e3, 5e3], "{quarter}");
        let line = &underlay(&drawing, &std::fs::read(&drawing.file).unwrap()).unwrap().unwrap().marks[0].lines[0];
        assert!(
            line.len() > 8 && line.iter().all(|point| (point.distance(Point::new(1.0, 1.0)) - 4.0).abs() < 0.01),
            "{quarter}"
        );
    }
}

#[test]
fn encodings_and_the_binary_form_change_nothing() {
    let text = sample().replace("\\U+00FC", "ü");
    let mut binary = b"AutoCAD Binary DXF\r\n\x1a\0".to_vec();
    for tag in Vec::from_iter(text.lines()).chunks(2) {
        let code: i16 = tag[0].trim().parse().unwrap();
        binary.extend(code.to_le_bytes());
        match code {
            10..=59 => binary.extend(tag[1].parse::<f64>().unwrap().to_le_bytes()),
            60..=79 => binary.extend(tag[1].parse::<i16>().unwrap().to_le_bytes()),
            _ => binary.extend(tag[1].bytes().chain([0])),
        }
    }
    let old = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    let expected = plan(sample());
    encodings(&text)
        .into_iter()
        .chain([binary, old, text.replace('ü', "u\u{308}").into()])
        .for_each(|bytes| assert_eq!(plan(bytes), expected));
}

#[test]
fn damage_circles_and_bombs_are_refused() {
    let holds = |name: usize, inner: usize| format!("0 BLOCK; 2 b{name}; 0 INSERT; 2 b{inner}; 70 3; 0 ENDBLK;");
    let tower: String = (0..40).map(|level| holds(level, level + 1)).collect();
    let cases = [
        (file(6, "", &(holds(0, 1) + &holds(1, 0)), "0 INSERT; 2 b0"), "the block `b0` holds itself"),
        (file(6, "", &tower, "0 INSERT; 2 b0"), "limit of 40 million values"),
        (file(6, "", &holds(0, 1), "0 INSERT; 2 b0; 70 30000; 71 30000"), "limit of 40 million values"),
        (sample()[..600].to_owned(), "the DXF is cut short"),
        (file(6, "", "", "0 LINE; 10 1,5"), "line 30, column 1: group 10 must be a number, but is `1,5`"),
        (file(6, "", "", "0 LINE; x 1"), "expected a group code, found `x`"),
        (file(6, "", "", "0 LINE; 10 1e300"), "absurdly far away"),
        (file(6, "", "", "0 3DSOLID; 0 INSERT; 2 plan"), "only `3DSOLID` (1 time), the missing block `plan`"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
    assert_refused(&ReadOptions::new().width(9000.0), &[(sample(), "limit of 5 km")]);
}

#[test]
fn a_refusal_for_want_of_walls_names_what_could_not_be_read() {
    let text = file(6, "", "", &format!("0 3DSOLID; 8 Walls; {}", lines("A-FURN", &[TABLE])));
    assert_refused(&ReadOptions::new(), &[(text, "could not read `3DSOLID`")]);
}
