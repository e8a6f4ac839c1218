//! Where text lies, what it means, and what the scale rests on.

use super::*;
use crate::formats::vector::underlay::underlay;
use crate::plan::Drawing;

/// The centre of each label of a sheet that is 100 units square.
fn centres(file: &str, text: &str) -> Vec<Point> {
    let drawing = Drawing::new(file, [0.0, 0.0, 100.0, 100.0]);
    underlay(&drawing, text.as_bytes()).unwrap().unwrap().labels.iter().map(|label| label.at).collect()
}

#[track_caller]
fn assert_near(found: &[Point], [x, y]: [f64; 2], case: &str) {
    assert!(found.len() == 1 && found[0].distance(Point::new(x, y)) < 0.3, "{case}: {found:?}");
}

#[test]
fn text_of_a_dxf_lies_at_its_centre_in_every_alignment() {
    // Ten capitals of height 2 are 18 long.
    let cases = [
        ("TEXT; 10 50; 20 50", [59.0, 51.0]),
        ("TEXT; 10 50; 20 50; 11 0; 21 0; 41 0.5; 50 90", [49.0, 54.5]),
        ("TEXT; 10 9; 20 9; 11 50; 21 50; 72 1; 73 2", [50.0, 50.0]),
        ("TEXT; 10 9; 20 9; 11 50; 21 50; 72 2; 73 3", [41.0, 49.0]),
        ("TEXT; 10 9; 20 9; 11 50; 21 50; 72 4", [50.0, 50.0]),
        ("TEXT; 10 20; 20 50; 11 80; 21 50; 72 5", [50.0, 51.0]),
        ("TEXT; 10 50; 20 50; 71 2", [41.0, 51.0]),
        ("TEXT; 10 -50; 20 50; 230 -1", [41.0, 51.0]),
        ("INSERT; 2 tag; 0 ATTRIB; 10 9; 20 9; 11 50; 21 50; 72 2; 73 2; 74 3", [41.0, 49.0]),
        ("MTEXT; 10 50; 20 50; 71 1; 41 40", [59.0, 49.0]),
        (r"MTEXT; 10 50; 20 50; 71 1; 41 40; 3 \pxqc|", [70.0, 49.0]),
        ("MTEXT; 10 50; 20 50; 71 5; 41 40", [50.0, 50.0]),
        ("MTEXT; 10 50; 20 50; 71 9; 11 0; 21 1", [49.0, 41.0]),
    ];
    for (entity, centre) in cases {
        let entities = format!("0 LINE; 10 0; 20 0; 11 100; 21 100; 0 {entity}; 40 2; 1 ABCDEFGHKN");
        assert_near(&centres("a.dxf", &dxf::file(6, "", "", &entities).replace('|', ";")), centre, entity);
    }
}

#[test]
fn text_of_an_svg_lies_at_its_centre_however_its_anchor_is_set() {
    let cases = [
        ("<text x='50' y='50'>@</text>", [59.0, 51.0]),
        ("<text x='50' y='50' text-anchor='middle'>@</text>", [50.0, 51.0]),
        ("<g style='text-anchor: end'><text x='50' y='50' dominant-baseline='hanging'>@</text></g>", [41.0, 49.0]),
        ("<style>g text.a { text-anchor: end }</style><text class='a' x='50' y='50'>@</text>", [41.0, 51.0]),
        ("<text x='9'><tspan x='50' y='50' style='text-anchor:middle'>@</tspan></text>", [50.0, 51.0]),
        ("<text transform='translate(50 50) rotate(-90)' font-size='50%'>@</text>", [49.5, 54.5]),
    ];
    for (body, centre) in cases {
        let body = body.replace('@', "ABCDEFGHKN");
        let text = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'><g font-size='2.78'>{body}</g></svg>"
        );
        assert_near(&centres("a.svg", &text), centre, &body);
    }
}

#[test]
fn a_toilet_is_the_room_that_its_name_lies_in() {
    for file in ["centred-label-starts-next-door", "mtext-room-stamp", "multileader-room-name"] {
        let plan = sample(&format!("{file}.dxf"), &ReadOptions::new()).plans.remove(0);
        let names = [4.0, 11.0]
            .map(|x| zone_at(&plan, Point::new(x, 4.0)).is_some_and(|it| it.to_lowercase().ends_with("toilet")));
        assert_eq!(names, [false, true], "{file}");
    }
    assert!(
        sample("wc-spellings.dxf", &ReadOptions::new())
            .warnings
            .iter()
            .any(|warning| warning.contains("(`WC`, `W.C`, `W.C.`)"))
    );
}

#[test]
fn a_scale_says_what_it_rests_on() {
    let cases = [
        ("wc-spellings.dxf", true, "The units are metres, as the DXF declares, and the whole drawing is 12 m wide."),
        ("measure-says-1-50.pdf", true, "the 1:50 that the file records"),
        ("a2-printed-on-a3.pdf", true, "the 1:70.7 that the sheet states"),
        ("cm-declared-inches.dxf", false, "which makes walls 0.508 m thick"),
        ("no-scale.svg", false, "but nothing supports that."),
    ];
    for (file, is_supported, words) in cases {
        let scale = sample(file, &ReadOptions::new()).scale.unwrap();
        assert!(scale.is_supported == is_supported && scale.sentence.to_string().contains(words), "{file}: {scale:?}");
    }
    let given = read_file("tests/data/drawings/no-scale.svg", &ReadOptions::new().paper_scale(100.0)).unwrap();
    assert!(given.scale.unwrap().is_supported);
}

#[test]
fn a_door_far_from_all_walls_is_left_out() {
    let far = "0 INSERT; 2 house; 0 INSERT; 8 A-DOOR; 2 swing; 10 90; 20 70";
    let text = dxf::file(6, "", &dxf::blocks(["1", "2", "3", "4"]), far);
    assert_is_building(&plan(text), Affine::IDENTITY);
}
