//! Price lists as vendors write them.

use super::{models, told};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/prices/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn each_sample_gives_its_models() {
    let cases: [(&str, &[&str]); 21] = [
        ("4mp.csv", &["Lark dome: fov=103 pixels=2560 price=149 vertical_fov=57.9"]),
        ("bracket-row.csv", &["Lark dome: fov=103 pixels=2688 price=149"]),
        ("detect-beyond-pixels.csv", &["Lark: detect=38.2 fov=115 pixels=1920 price=99"]),
        ("feet.csv", &["Lark: fov=103 pixels=2688 price=149 range=30.48"]),
        ("fisheye-185.csv", &["Owl: fov=185 pixels=2560 price=449 vertical_fov=180"]),
        ("fov-empty.csv", &["wide: fov=90 pixels=3840 price=200 range=30"]),
        ("fov-h-and-v-in-brackets.csv", &["Lark: fov=103 pixels=2688 price=149 vertical_fov=55"]),
        ("height-is-housing.csv", &["Lark dome: fov=103 pixels=2688 price=149 vertical_fov=55"]),
        ("ir-column.csv", &["short: fov=100 pixels=3840 price=100 range=5"]),
        ("ir-zero.csv", &["Lark: fov=103 pixels=2688 price=149"]),
        ("korean-utf8.csv", &["돔 A: fov=103 pixels=2688 price=165000 vertical_fov=58.2"]),
        ("poa.csv", &["Kite: fov=110 pixels=3840", "Lark: fov=103 pixels=2688 price=149"]),
        ("price-zero.csv", &["Kite dome: fov=110 pixels=3840", "Lark dome: fov=103 pixels=2688 price=149"]),
        ("resolution-1080.csv", &["Lark dome: fov=103 pixels=1920 price=149 vertical_fov=57.9"]),
        ("resolution-h-by-v.csv", &["Lark dome: fov=103 pixels=2688 price=149 vertical_fov=58.2"]),
        (
            "same-model-two-lenses.csv",
            &["Lark 2.8 mm: fov=103 pixels=2688 price=149", "Lark 4 mm: fov=84 pixels=2688 price=149"],
        ),
        ("three-decimals.csv", &["Lark: fov=103 pixels=2688 price=126.64"]),
        ("tilt-column-is-adjustment-range.csv", &["Lark dome: fov=103 pixels=2688 price=149 vertical_fov=55"]),
        ("varifocal.csv", &["Lark zoom: fov=[32, 103] pixels=2688 price=149 vertical_fov=[18, 58.2]"]),
        ("windows-1252.csv", &["Lark dôme: fov=103 pixels=2688 price=149"]),
        ("workbook.xlsx", &["Lark: fov=103 pixels=2688 price=149"]),
    ];
    for (file, right) in cases {
        assert_eq!(told("...\n", &sample(file)).0, right, "{file}");
    }
}

#[test]
fn the_angle_comes_from_the_lens_only_with_the_sensor() {
    let right = [
        "Bullet C: detect=57.6 fov=[24.5, 86] pixels=2688 price=260 vertical_fov=[13.8, 48.6]",
        "Turret A: detect=57.6 fov=86 pixels=2688 price=120 vertical_fov=48.6",
        "Turret B: detect=123.5 fov=47 pixels=2688 price=110 vertical_fov=26.5",
    ];
    assert_eq!(told("...\n", &sample("focal.csv")).0, right);
    assert!(super::refusal(&String::from_utf8(sample("lens-only.csv")).unwrap()).contains("nor the sensor's size"));
}

#[test]
fn an_installers_list_keeps_every_key_and_names_its_accessories() {
    let (models, warnings) = told("...\n", &sample("installer.csv"));
    assert_eq!(models.len(), 11);
    let right = [
        "KD-4028: fov=103 mbps=4 outdoor=false pixels=2688 price=129 range=30 vertical_fov=55 watts=6",
        "KF-12: fov=360 mbps=10 outdoor=false pixels=3504 price=599 range=15 vertical_fov=180 watts=12",
        "KM-4x5: fov=[40, 96] heads=4 mbps=20 outdoor=true pixels=2592 price=1390 range=30 vertical_fov=[30, 70] watts=25",
        "KP-180: fov=180 mbps=8 outdoor=true pixels=5120 price=389 range=30 vertical_fov=44 watts=12",
    ];
    right.iter().for_each(|model| assert!(models.contains(&model.to_string()), "{models:#?}"));
    assert!(
        warnings.contains("row 13 (`KA-WB`) and row 14 (`KR-16`) of the price list are each left out"),
        "{warnings}"
    );
}

#[test]
fn a_cell_means_what_a_datasheet_means() {
    let cases = [
        ("Angle of view", "H: 103°, V: 55°, D: 123°", "fov=103 pixels=2688 vertical_fov=55"),
        ("Angle of view", "123° (D), 103° (H), 55° (V)", "fov=103 pixels=2688 vertical_fov=55"),
        ("Viewing angle", "103°H x 55°V", "fov=103 pixels=2688 vertical_fov=55"),
        ("FoV", "103º × 55º", "fov=103 pixels=2688 vertical_fov=55"),
        ("FOV (D/H/V)", "123/103/55", "fov=103 pixels=2688 vertical_fov=55"),
        ("FOV (HxV)", "103 x 55", "fov=103 pixels=2688 vertical_fov=55"),
        ("Bildwinkel horizontal", "102,5° ±3°", "fov=102.5 pixels=2688"),
        ("화각", "수평 103도 / 수직 55도", "fov=103 pixels=2688 vertical_fov=55"),
        (
            "Angular field of view",
            "H : 100.3˚(Wide) ~ 31.2˚(Tele) / V : 54˚(Wide) ~ 18˚(Tele)",
            "fov=[31.2, 100.3] pixels=2688 vertical_fov=[18, 54]",
        ),
        (
            "Field of view",
            "Wide: H: 108°, V: 58° Zoom: H: 37°, V: 21°",
            "fov=[37, 108] pixels=2688 vertical_fov=[21, 58]",
        ),
        (
            "Lens",
            "2.8 to 12 mm @F1.6, horizontal FOV 108° to 30°, vertical FOV 56° to 17°",
            "fov=[30, 108] pixels=2688 vertical_fov=[17, 56]",
        ),
        ("HFOV;IR;Sensors", "1.03E+02;3,0E+01 m;4E+00", "fov=103 heads=4 pixels=2688 range=30"),
        ("HFOV;IR;Sensors", "103.0;30,00;4.0", "fov=103 heads=4 pixels=2688 range=30"),
        ("hfov_min;hfov_max", "30;108", "fov=[30, 108] pixels=2688"),
        ("HFOV;IR", "90;850 nm, up to 30 m (98 ft)", "fov=90 pixels=2688 range=30"),
        ("HFOV;Night vision (ft)", "90;100", "fov=90 pixels=2688 range=30.48"),
        ("HFOV;IR", "90;Yes", "fov=90 pixels=2688"),
        ("HFOV;IR-Reichweite", "90;20-30m", "fov=90 pixels=2688 range=20"),
        ("HFOV;DORI", "90;D: 63 m, O: 25 m, R: 12 m, I: 6 m", "detect=63 fov=90 pixels=2688"),
        ("HFOV;Dynamic range;Pan angle", "90;120;355", "fov=90 pixels=2688"),
        ("HFOV;Mounting height (ft);Height (mm)", "90;10;92", "fov=90 height=3.048 pixels=2688"),
        (
            "HFOV;Power;Bit rate",
            "90;12 VDC, 0.4 A, max. 5 W, PoE 802.3af max. 6.5 W;4096 Kbps",
            "fov=90 mbps=4.096 pixels=2688 watts=6.5",
        ),
        ("HFOV;PoE;Schutzart", "90;3;IP67, IK10", "fov=90 outdoor=true pixels=2688"),
        ("HFOV;Outdoor;Installation", "90;No;ceiling", "fov=90 outdoor=false pixels=2688"),
        ("HFOV;Indoor/Outdoor;Install price", "90;Both;80,00", "fov=90 install=80 outdoor=true pixels=2688"),
    ];
    for (heading, cell, right) in cases {
        assert_eq!(models(&format!("Model;Resolution;{heading}\na;2688;{cell}\n")), [format!("a: {right}")], "{cell}");
    }
}

#[test]
fn a_resolution_is_read_by_its_size_or_its_name() {
    let cases = [
        ("4K (3840 x 2160) @ 30fps", 3840),
        ("1920*1080, 2560*1440", 2560),
        ("2.688 x 1.520", 2688),
        ("HDTV 1080p", 1920),
        ("1080p60", 1920),
        ("Full HD", 1920),
        ("4k", 3840),
        ("2K 4MP", 2560),
        ("5 Megapixel", 2592),
        ("8", 3840),
        ("200만 화소", 1920),
        ("2160", 3840),
    ];
    for (cell, pixels) in cases {
        let found = models(&format!("Model;Resolution;HFOV\na;{cell};90\n"));
        assert!(found[0].contains(&format!("pixels={pixels} ")), "{cell}: {found:?}");
    }
}

#[test]
fn sensors_share_no_pixels_and_no_angle() {
    let list = "Model;Resolution;HFOV;Sensors\na;4 x 5MP (20MP);96;\nb;20MP;96;4\nc;4x 1920x1080;180;4\nd;12MP;360;1\ne;8MP;180;\n";
    let right = [
        "a: fov=96 heads=4 pixels=2592 vertical_fov=54",
        "c: fov=180 pixels=7680 vertical_fov=25.3",
        "d: fov=360 pixels=3000",
    ];
    assert_eq!(models(list), right);
}

#[test]
fn a_row_of_several_lenses_is_a_model_for_each() {
    let right = ["a 2.8 mm: fov=103 pixels=2688 vertical_fov=55", "a 4 mm: fov=84 pixels=2688 vertical_fov=45"];
    assert_eq!(models("Model|Pixels|Lens|HFOV|VFOV\na|2688|2.8/4mm|103/84|55/45\n"), right);
    let words = "2.8 mm, horizontal FOV 103°, vertical FOV 55°; 4 mm, horizontal FOV 84°, vertical FOV 45°";
    assert_eq!(models(&format!("Model|Pixels|Focal length & FOV\na|2688|{words}\n")), right);
}

#[test]
fn a_description_gives_what_it_names_and_no_accessory_is_bought() {
    let list = "SKU;Description;MSRP\n\
        a;4MP outdoor turret, 2.8mm, 103° HFOV, IR 30m;149\n\
        b;Wall bracket for 4MP domes with FOV 103°;9\n\
        c;4MP dome, 130° diagonal FOV, tilt 75°;20\n\
        d;8-channel 4K NVR;30\n";
    assert_eq!(models(list), ["a: fov=103 outdoor=true pixels=2560 price=149 range=30 vertical_fov=57.9"]);
}

#[test]
fn a_table_means_the_same_in_any_layout() {
    let right = ["a: fov=103 pixels=2688 price=149 vertical_fov=55", "b: fov=84 pixels=2688 price=159 vertical_fov=45"];
    let lists = [
        "Product,Price list 2026\nModel,Pixels,FOV,,Price\n,,H,V,EUR\na,2688,103,55,149\nb,2688,84,45,159\n",
        "Model,Pixels,HFOV,VFOV,Price\na,2688,103,55,149\n\nBullets\nPrice,Model,VFOV,HFOV,Pixels\n159,b,45,84,2688\n",
        "Comparison\n,a,b\nPixels,2688,2688\nHFOV,103,84\nVFOV,55,45\nPrice,149,159\n",
        "Artikelnummer;Pixel;Blickwinkel (H);Blickwinkel (V);Preiseinheit;HEK netto\na;2688;103;55;1;149\nb;2688;84;45;1;159\n",
    ];
    lists.iter().for_each(|list| assert_eq!(models(list), right, "{list}"));
}

#[test]
fn a_list_is_read_in_the_code_page_that_it_was_saved_in() {
    let korean = "모델명,해상도,화각,단가\n돔 카메라,2688,103,\"165,000원\"\n";
    let german = "Modell;Auflösung;Bildwinkel;Preis\nAußenkamera;2688;103°;149,00 €\n";
    for (list, encoding) in [(korean, encoding_rs::EUC_KR), (german, encoding_rs::WINDOWS_1252)] {
        assert_eq!(told("...\n", &encoding.encode(list).0).0, models(list));
    }
    let wide = Vec::from_iter(format!("\u{feff}{korean}").encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(told("...\n", &wide).0, ["돔 카메라: fov=103 pixels=2688 price=165000"]);
}
