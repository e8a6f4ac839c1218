//! The files are made from the DXF files of the same names, by the example of `crates/dwg`.

use super::*;
use crate::formats::Format;

pub(super) const PHARMACIES: [&[u8]; 3] = [
    include_bytes!("../../../tests/data/drawings/pharmacy-2000.dwg"),
    include_bytes!("../../../tests/data/drawings/pharmacy-2007.dwg"),
    include_bytes!("../../../tests/data/drawings/pharmacy-2018.dwg"),
];

#[test]
fn a_dwg_of_each_release_gives_the_building_of_its_dxf() {
    let pharmacy = plan(include_bytes!("../../../examples/pharmacy.dxf")).to_builder();
    for bytes in PHARMACIES {
        let reading = read(bytes, &ReadOptions::new()).unwrap();
        assert_eq!((reading.format, reading.plans[0].to_builder()), (Format::Dwg, pharmacy.clone()));
        assert!(reading.scale.unwrap().sentence.to_string().contains("as the DWG declares"));
    }
}

#[test]
fn clips_dynamic_blocks_polygons_and_widths_are_read_as_in_a_dxf() {
    for name in ["xclip-hidden-wall", "dynamic-door-and-camera", "mpolygon-wall", "stretched-block-wide-polyline"] {
        let [dxf, dwg] =
            ["dxf", "dwg"].map(|ending| std::fs::read(format!("tests/data/drawings/{name}.{ending}")).unwrap());
        assert_eq!(plan(dwg).to_builder(), plan(dxf).to_builder(), "{name}");
    }
}

#[test]
fn a_damaged_dwg_is_refused() {
    for bytes in PHARMACIES {
        let cut = [6, 100, bytes.len() / 2].map(|length| (bytes[..length].to_vec(), "the DWG is damaged or cut short"));
        assert_refused(&ReadOptions::new().format(Format::Dwg), &cut);
    }
    // In this release the records lie in the file as they are.
    let mut bytes = PHARMACIES[0].to_vec();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    assert!(refusal(bytes, &ReadOptions::new()).message().contains("does not match its checksum"));
}
