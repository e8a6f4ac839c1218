use std::io::Write;

use kurbo::PathEl;

use super::*;
use crate::formats::vector::underlay::underlay;
use crate::formats::{Format, Role};

/// Points of paper in a metre at 1:100.
const POINTS: f64 = 720.0 / 25.4;

/// Where the building lies on its page, in metres.
const PLACE: Affine = Affine::new([1.0, 0.0, 0.0, 1.0, 3.0, 4.0]);

/// The walls, the doors, the window and the table.
fn parts() -> [Vec<BezPath>; 4] {
    [WALLS.map(path).into(), door_paths(), WINDOW.map(path).into(), vec![path(TABLE)]]
}

fn stream(keys: &str, data: &[u8]) -> Vec<u8> {
    [format!("<< {keys} /Length {} >>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// A file whose second page has `content` and `keys`. The `others` are objects from number 6.
fn pdf(keys: &str, content: Vec<u8>, others: &[Vec<u8>], trailer: &str) -> Vec<u8> {
    let page = "/Type /Page /Parent 2 0 R /MediaBox [0 0 500 400]";
    let tree =
        ["<< /Type /Catalog /Pages 2 0 R >>", "<< /Type /Pages /Kids [3 0 R 4 0 R] /Count 2 >>"].map(str::to_owned);
    let pages = [format!("<< {page} >>"), format!("<< {page} /Contents 5 0 R {keys} >>")];
    let objects = tree.into_iter().chain(pages).map(String::into_bytes).chain([content]).chain(others.iter().cloned());
    let (mut file, mut table, count) = (b"%PDF-1.5\n".to_vec(), String::new(), 6 + others.len());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    let end = format!("trailer\n<< /Size {count} /Root 1 0 R {trailer} >>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, format!("xref\n0 {count}\n0000000000 65535 f \n{table}{end}").into_bytes()].concat()
}

/// The building with a heavy pen for its walls and the sheet's frame, each part after its `opening`.
fn commands(openings: [&str; 4]) -> String {
    let step = |element| match element {
        PathEl::MoveTo(to) => format!("{:.3} {:.3} m ", to.x, to.y),
        PathEl::LineTo(to) => format!("{:.3} {:.3} l ", to.x, to.y),
        PathEl::CurveTo(a, b, to) => format!("{:.3} {:.3} {:.3} {:.3} {:.3} {:.3} c ", a.x, a.y, b.x, b.y, to.x, to.y),
        _ => unreachable!(),
    };
    let drawn = parts().into_iter().zip(openings).zip([1.0, 0.3, 0.3, 0.3]).map(|((paths, opening), pen)| {
        let steps: String = paths.iter().flat_map(|path| Affine::scale(POINTS) * PLACE * path).map(step).collect();
        format!("{opening} {pen} w {steps} S EMC\n")
    });
    drawn.collect::<String>()
        + "1 w 10 10 480 380 re S BT /F 8 Tf 120 220 Td (Kitchen) Tj 200 -190 Td (Scale 1:100) Tj ET"
}

const FONT: &str = "/Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >>";

pub(in crate::formats::tests) fn sample_pdf() -> Vec<u8> {
    pdf(&format!("/Resources << {FONT} >>"), stream("", commands(["/P BMC"; 4]).as_bytes()), &[], "")
}

fn second_page() -> ReadOptions {
    ReadOptions::new().page(2).paper_scale(100.0)
}

#[test]
fn the_walls_of_a_pdf_are_told_by_their_pen_and_its_frame_is_left_out() {
    let reading = read(&sample_pdf(), &second_page()).unwrap();
    assert_is_building(&reading.plans[0], PLACE);
    assert_eq!((reading.format, zone_at(&reading.plans[0], Point::new(4.0, 5.0))), (Format::Pdf, Some("Kitchen")));
    assert!(reading.warnings[0].contains("guessed: `pen-0.35-000000`"), "{:?}", reading.warnings);
    let stated = read(&sample_pdf(), &ReadOptions::new().page(2)).unwrap();
    assert!(stated.warnings[0].contains("the 1:100 that the sheet states") && stated.plans == reading.plans);
    let named = read(&sample_pdf(), &second_page().legend("pen-0.35-000000", Role::Wall)).unwrap();
    assert_is_building(&named.plans[0], PLACE);
    assert_eq!(named.warnings, [""; 0]);
}

#[test]
fn a_name_that_starts_next_door_belongs_to_the_room_that_holds_its_centre() {
    let content = commands(["/P BMC"; 4]) + " BT /F 8 Tf 210 250 Td (ACCESSIBLE TOILET) Tj ET";
    let bytes = pdf(&format!("/Resources << {FONT} >>"), stream("", content.as_bytes()), &[], "");
    let plan = plan_with(bytes, &second_page());
    assert_eq!([4.0, 11.0].map(|x| zone_at(&plan, Point::new(x, 5.0))), [Some("Kitchen"), Some("ACCESSIBLE TOILET")]);
}

#[test]
fn the_layers_of_a_turned_page_are_read_by_name() {
    let layers =
        ["Walls", "Doors", "Windows", "Furniture"].map(|name| format!("<< /Type /OCG /Name ({name}) >>").into_bytes());
    let keys = format!("/Rotate 90 /Resources << {FONT} /Properties << /a 6 0 R /b 7 0 R /c 8 0 R /d 9 0 R >> >>");
    let content = commands(["/OC /a BDC", "/OC /b BDC", "/OC /c BDC", "/OC /d BDC"]);
    let reading = read(&pdf(&keys, stream("", content.as_bytes()), &layers, ""), &second_page()).unwrap();
    assert_eq!(reading.warnings, [""; 0]);
    assert_is_building(&reading.plans[0], Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 500.0 / POINTS]) * PLACE);
}

#[test]
fn a_scanned_page_is_read_as_an_image_and_lies_under_its_plan() {
    // A room on the upper half of the page.
    let is_wall = |x: usize, y: usize| {
        (20..230).contains(&x) && (20..100).contains(&y) && !((24..226).contains(&x) && (24..96).contains(&y))
    };
    let pixels: Vec<u8> = (0..250 * 200).map(|at| if is_wall(at % 250, at / 250) { 0 } else { 255 }).collect();
    let image = stream("/Subtype /Image /Width 250 /Height 200 /ColorSpace /DeviceGray /BitsPerComponent 8", &pixels);
    let file = tempfile::NamedTempFile::new().unwrap();
    let bytes = pdf("/Resources << /XObject << /I 6 0 R >> >>", stream("", b"500 0 0 400 0 0 cm /I Do"), &[image], "");
    std::fs::write(&file, bytes).unwrap();
    let plan = read_file(&file, &ReadOptions::new().page(2).width(25.0)).unwrap().plans.remove(0);
    assert_eq!([14.0, 5.0].map(|y| plan.kind(plan.cell_at(plan.in_cells([12.0, y])))), [Kind::Floor, Kind::Outside]);
    let drawing = plan.drawing.unwrap();
    assert_eq!((drawing.page, drawing.bounds), (Some(2), [0.0, 0.0, 25.0, 20.0]));
    assert_eq!(
        underlay(&drawing, &std::fs::read(&drawing.file).unwrap()).unwrap().unwrap().image.unwrap().into_raw(),
        pixels
    );
}

#[test]
fn a_damaged_locked_or_endless_pdf_is_refused() {
    let forms = |count: usize, next: fn(usize) -> usize| {
        let holder = |at: usize| format!("/Resources << /XObject << /X {} 0 R >> >>", 6 + at);
        let form = |at| stream(&format!("/Subtype /Form /BBox [0 0 9 9] {}", holder(next(at))), b"/X Do /X Do /X Do");
        pdf(&holder(0), stream("", b"/X Do"), &Vec::from_iter((0..count).map(form)), "")
    };
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(commands([""; 4]).as_bytes()).unwrap();
    let mut packed = packer.finish().unwrap();
    packed[60] ^= 0x55;
    let keys = "A".repeat(32);
    let lock = format!("/ID [(a) (a)] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ({keys}) /U ({keys}) >>");
    let huge = stream("/Subtype /Image /Width 90000 /Height 90000 /ColorSpace /DeviceGray /BitsPerComponent 1", b"0");
    let cases = [
        (sample_pdf()[..700].to_vec(), "the PDF is damaged: it is cut short"),
        (b"%PDF-1.4\nnothing\n%%EOF".to_vec(), "the PDF is damaged"),
        (pdf("", stream("/Filter /FlateDecode", &packed), &[], ""), "does not unpack"),
        (pdf("", stream("", b""), &[], &lock), "the PDF is encrypted"),
        (forms(2, |at| 1 - at), "nested in a circle"),
        (forms(25, |at| at + 1), "128 MiB of drawing commands"),
        (pdf("/Resources << /XObject << /I 6 0 R >> >>", stream("", b"/I Do"), &[huge], ""), "150 million pixels"),
        (pdf("", stream("", b""), &[], ""), "the drawing has no lines"),
    ];
    assert_refused(&second_page(), &cases);
    assert_refused(&ReadOptions::new().page(3), &[(sample_pdf(), "there is no page 3: the PDF has 2 pages")]);
}

#[test]
fn white_hides_what_is_under_it_unless_it_backs_a_label_or_lets_it_through() {
    let keys = format!("/Resources << {FONT} /ExtGState << /half << /ca 0.5 >> /merge << /BM /Darken >> >> >>");
    let partition = |before: &str, after: &str| {
        let content = commands(["/P BMC"; 4]) + &format!(" q {before} 1 g 215 140 25 30 re f Q {after}");
        kind_at(&plan_with(pdf(&keys, stream("", content.as_bytes()), &[], ""), &second_page()), (8.0, 5.5))
    };
    let label = "BT /F 8 Tf 220 152 Td (A12) Tj ET";
    let found =
        [("", ""), ("/half gs", ""), ("/merge gs", ""), ("", label)].map(|(before, after)| partition(before, after));
    assert_eq!(found, [Kind::Floor, Kind::Wall, Kind::Wall, Kind::Wall]);
}

/// On a page of 200 by 150 mm at 1:100, with each part in a group that has its `attributes`.
fn svg(attributes: [&str; 4]) -> String {
    let groups = parts().into_iter().zip(attributes).map(|(paths, attributes)| {
        format!(
            "<g {attributes}>{}</g>\n",
            paths.iter().map(|path| format!("<path d='{}'/>", path.to_svg())).collect::<String>()
        )
    });
    format!(
        "<?xml version='1.0'?>\n<!-- A plan -->\n<svg xmlns='http://www.w3.org/2000/svg' xmlns:i='urn:editor' width='200mm' \
         height='150mm' viewBox='0 0 20 15'>\n<style>.heavy {{ stroke-width: 0.04 }}</style>\n\
         <g transform='matrix(1 0 0 -1 3 11)' fill='none' stroke='black' stroke-width='0.01'>{}</g>\n\
         <text transform='translate(4 7)' font-size='0.3'><tspan x='1'>R&amp;D lab</tspan></text>\n\
         <text x='11' y='7' display='none'>Store</text></svg>\n",
        groups.collect::<String>()
    )
}

pub(in crate::formats::tests) fn sample_svg() -> String {
    svg(["class='wall outer'", "id='g1' i:label='Doors'", "id='windows'", "id='g1' class='furniture'"])
}

#[test]
fn an_svg_is_read_by_its_classes_labels_and_ids_or_else_by_its_pens() {
    for (text, warnings) in [(sample_svg(), 0), (svg(["class='heavy'", "", "", ""]), 1)] {
        let reading = read(text.as_bytes(), &ReadOptions::new().paper_scale(100.0)).unwrap();
        assert_eq!((reading.format, reading.warnings.len()), (Format::Svg, warnings), "{:?}", reading.warnings);
        assert_is_building(&reading.plans[0], PLACE);
        assert_eq!(
            [4.0, 11.0].map(|x| zone_at(&reading.plans[0], Point::new(x, 5.0))),
            [Some("R&D lab"), Some("Room 1")]
        );
    }
    let options = ReadOptions::new().width(20.0);
    encodings(&sample_svg())
        .into_iter()
        .for_each(|bytes| assert_eq!(plan_with(bytes, &options), plan_with(sample_svg(), &options)));
}

#[test]
fn a_damaged_or_endless_svg_is_refused() {
    let wrapped = |body: String| format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{body}</svg>");
    let doubling = (1..30).map(|at| format!("<g id='a{at}'><use href='#a{0}'/><use href='#a{0}'/></g>", at - 1));
    let cases = [
        (sample_svg().replace("</style>", "</stile>"), "line 4, column 37: the SVG is damaged"),
        (
            wrapped(format!("<path id='a0' d='M0 0h1v1'/>{}", doubling.collect::<String>())),
            "limit of a million elements",
        ),
        (wrapped("<g>".repeat(50_000) + &"</g>".repeat(50_000)), "limit"),
        (wrapped(String::new()), "the drawing has no lines"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
}
