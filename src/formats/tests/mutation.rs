//! Damages a sample of each format at random. Whatever comes of it is refused with a place that exists, or is a
//! plan that holds together and survives being saved. Set `FLOORSIGHT_TRIALS` to run it for longer.

use fastrand::Rng;

use super::*;
use crate::formats::{Format, Role, read};
use crate::testing::trials;

const SNIPPETS: [&str; 32] = [
    "0",
    "-1",
    "7",
    "255",
    "1e308",
    "1e-320",
    "nan",
    "inf",
    "0.5",
    "4294967295",
    "2147483647",
    "99999999999999999999",
    "\n",
    "\r",
    "\r\n",
    " ",
    ",",
    "'''",
    "\"",
    "\\",
    "#",
    "[",
    "{",
    "<",
    "=",
    "$",
    "\u{a0}",
    "한",
    "\u{301}",
    "\u{200d}",
    "[[camera]]\n",
    "\u{feff}",
];

const OBJECTS: &str = r#"<object name="camera" x="15" y="15" rotation="30"><properties><property name="range" value="4"/>
</properties></object><object type="door" gid="3" x="20" y="30" width="9" height="9"/><object name="player" x="35" y="25"/>
<object name="wall" x="3" y="3" width="20" height="5"><ellipse/></object>
<object name="water" x="30" y="10"><polygon points="0,0 9,2 4,8"/></object>"#;

fn samples() -> Vec<Vec<u8>> {
    let image = drawing::drawing([2.0, 1.5], 0, &[&[[0.2, 0.2], [1.8, 0.3], [1.0, 1.3], [0.2, 0.2]]]);
    let images = drawing::FORMATS.map(|format| drawing::encoded(image.clone(), format));
    let texts = [
        VERSION_1,
        VERSION_2,
        VERSION_3,
        "map = \"..\\n.#\" # a\ncamera = [{ row = 0, col = 1 }, # b\n]\ndefaults.fov = 9\n",
        "3 4\n0 1 0 6\n2,0,0,5\n0400\n",
        "2\n2 3\n*#*\n$.$\n1 2\n##\n",
        "####\n#.@+ \n#=#\n",
        "P2\n3 2\n9\n0 9 0\n9 9 0\n",
        text_maps::MOVING_AI,
        ros::YAML,
        tiled::JSON,
        &tiled::level(OBJECTS),
        &tiled::packed(&[1; 12], "zstd"),
        &tiled::packed(&[1; 12], "zlib"),
    ];
    texts.map(Vec::from).into_iter().chain(images).collect()
}

fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..=bytes.len());
    let end = (at + rng.usize(..12)).min(bytes.len());
    let snippet = rng.choice(SNIPPETS).unwrap().as_bytes().to_vec();
    let (span, new) = match rng.u8(..8) {
        0 => (at..end, Vec::new()),
        1 => (at..at, bytes[at..end].to_vec()),
        2 => (at..end.min(at + 1), vec![rng.u8(..)]),
        3 if rng.bool() => (at..bytes.len(), Vec::new()),
        3 | 4 => (at..at, snippet),
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            (start..start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count(), snippet)
        }
    };
    bytes.splice(span, new);
}

fn options(rng: &mut Rng) -> ReadOptions {
    let length = rng.choice([1e-6, 0.05, 0.3, 1.0, 7.0, 1e6]).unwrap();
    let options = ReadOptions::new();
    match rng.u8(..16) {
        0 => options
            .format(rng.choice([Format::Plan, Format::Cctv, Format::Jailbreak, Format::Ros, Format::Text]).unwrap()),
        1 => options.header(rng.bool()),
        2 => options.cell_size(length),
        3 => options.width(length).gap(length * rng.f64()),
        4 | 5 => options.scale(0.1).cell_size(length),
        6 => options.legend("한", Role::Camera).legend(" ", Role::Wall),
        _ => options,
    }
}

#[test]
fn damaged_input_is_refused_or_read_whole() {
    let (samples, folder) = (samples(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("my map.pgm"), samples.last().unwrap()).unwrap();
    trials(5000, |rng| {
        let mut bytes = rng.choice(&samples).unwrap().clone();
        (0..rng.u8(1..4)).for_each(|_| mutate(rng, &mut bytes));
        match read(&bytes, &options(rng).path(folder.path().join("input"))) {
            Err(error) => assert!(error.location().is_none_or(|at| at.line <= bytes.len() + 1 && at.column >= 1)),
            Ok(reading) => {
                let mut original = reading.plans[0].clone();
                let cameras = original.cameras.iter().map(|camera| &camera.cell);
                let is_on_floor = cameras.chain(&original.people).all(|&cell| original.kind(cell) == Kind::Floor);
                assert!(is_on_floor || original.is_building());
                let cones = original.cameras.iter_mut().filter(|camera| camera.heads.is_empty() && camera.at.is_none());
                cones.for_each(|camera| camera.heading = Some(90.0));
                let text = reading.plan_file(&original).unwrap();
                assert!(
                    reading.format != Format::Plan || !text.starts_with("# A floorsight plan"),
                    "the layout is lost"
                );
                let copy = plan(text);
                assert_eq!(
                    (&copy.grid, &copy.cameras, &copy.people),
                    (&original.grid, &original.cameras, &original.people)
                );
            }
        }
    });
}

#[test]
fn a_damaged_vector_drawing_is_refused_or_read_whole() {
    let samples = [vector::sample_dxf().into_bytes(), vector::sample_pdf(), vector::sample_svg().into_bytes()];
    trials(60, |rng| {
        let mut bytes = rng.choice(&samples).unwrap().clone();
        let page = if bytes.starts_with(b"%PDF") { 2 } else { 1 };
        (0..rng.u8(1..4)).for_each(|_| mutate(rng, &mut bytes));
        if let Ok(reading) = read(&bytes, &options(rng).page(page)) {
            assert_eq!(plan(reading.plan_file(&reading.plans[0]).unwrap()).grid, reading.plans[0].grid);
        }
    });
}

#[test]
#[cfg(feature = "dwg")]
fn a_damaged_dwg_is_refused_or_gives_the_same_building() {
    let whole = plan(dwg::PHARMACIES[0]).to_builder();
    trials(60, |rng| {
        let mut bytes = rng.choice(dwg::PHARMACIES).unwrap().to_vec();
        // All else moves the rest of the file, which is found at once.
        let at = rng.usize(..bytes.len());
        if rng.bool() {
            bytes[at] ^= 1 << rng.u8(..8)
        } else {
            mutate(rng, &mut bytes)
        }
        if let Ok(reading) = read(&bytes, &ReadOptions::new().format(Format::Dwg)) {
            assert_eq!(reading.plans[0].to_builder(), whole);
        }
    });
}

#[test]
#[cfg(feature = "ifc")]
fn a_damaged_ifc_is_refused_or_read_whole() {
    trials(100, |rng| {
        let mut bytes = Vec::from(ifc::SHOP);
        // Most damage breaks the syntax, so half the trials only put one number or reference in the place of another.
        let numbers = Vec::from_iter(bytes.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(Vec::from));
        let places = Vec::from_iter((0..numbers.len()).filter(|&at| numbers[at][0].is_ascii_digit()));
        if rng.bool() {
            let (mut swapped, [one, other]) = (numbers.clone(), [(); 2].map(|()| *rng.choice(&places).unwrap()));
            swapped[one].clone_from(&numbers[other]);
            bytes = swapped.concat();
        } else {
            mutate(rng, &mut bytes);
        }
        match read(&bytes, &options(rng)) {
            Err(error) => assert!(error.location().is_none_or(|at| at.line <= bytes.len() + 1 && at.column >= 1)),
            Ok(reading) => assert_eq!(plan(reading.plan_file(&reading.plans[0]).unwrap()).grid, reading.plans[0].grid),
        }
    });
}
