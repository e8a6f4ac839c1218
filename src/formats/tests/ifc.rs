use std::io::{Cursor, Write};

use super::*;
use crate::formats::{Format, PlanBuilder};
use crate::plan::{Must, Sight};

pub(super) const SHOP: &str = include_str!("../../../tests/data/drawings/shop.ifc");

#[track_caller]
fn changed(old: &str, new: &str) -> String {
    assert!(SHOP.contains(old), "{old}");
    SHOP.replacen(old, new, 1)
}

fn entries(text: impl AsRef<[u8]>) -> PlanBuilder {
    plan(text).to_builder()
}

/// The ends of a line, in order, from the inner corner of the shop.
fn ends(line: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut ends =
        Vec::from_iter(line.iter().map(|[x, y]| [x - 100.0, y - 200.0].map(|it| (it * 100.0).round() / 100.0)));
    ends.sort_by(|a, b| a.partial_cmp(b).unwrap());
    ends
}

#[test]
fn each_storey_with_rooms_is_a_floor_with_its_heights() {
    let reading = read(SHOP.as_bytes(), &ReadOptions::new()).unwrap();
    let floors = reading.plans[0].to_builder().floors;
    let floors = Vec::from_iter(floors.iter().map(|(name, floor)| (name.as_str(), floor.elevation, floor.ceiling)));
    assert_eq!(floors, [("Ground", Some(0.0), Some(3.0)), ("Upper", Some(3.3), Some(2.5))]);
    assert_eq!((reading.format, reading.scale.unwrap().is_supported), (Format::Ifc, true));
    let notes = reading.notes.join(" ");
    assert!(notes.contains("no rooms of their own: `Footings`") && notes.contains("IFCBEAM (1)"), "{notes}");
    let upper = plan_with(SHOP, &ReadOptions::new().page(2)).to_builder();
    assert_eq!((upper.floors.len(), upper.floors[0].0.as_str(), upper.doors.len()), (1, "Upper", 1));
    assert!(refusal(SHOP, &ReadOptions::new().page(3)).message().contains("the IFC has 2 floors"));
}

#[test]
fn walls_lie_on_their_centre_lines_with_the_doors_and_windows_in_them() {
    let shop = plan_with(SHOP, &ReadOptions::new().page(1)).to_builder();
    let lines = shop.walls.iter().filter_map(|wall| Some((ends(wall.line.as_ref()?), wall.thickness?, wall.height)));
    let lines = Vec::from_iter(lines);
    assert!(lines.contains(&(vec![[8.05, -0.15], [8.05, 6.15]], 0.1, None)), "{lines:?}");
    assert!(lines.contains(&(vec![[0.0, 4.05], [2.0, 4.05]], 0.1, Some(1.1))), "{lines:?}");
    assert!(
        lines.iter().any(|(ends, thickness, _)| ends.len() == 5 && ends.contains(&[10.15, 6.15]) && *thickness == 0.3)
    );
    assert_eq!((lines.len(), shop.walls.len()), (4, 5), "the column is an area");
    let doors = Vec::from_iter(shop.doors.iter().map(|door| ends(&door.line)));
    assert_eq!(doors, [[[1.0, -0.15], [2.0, -0.15]], [[8.05, 0.5], [8.05, 1.4]], [[8.05, 4.0], [8.05, 4.9]]]);
    assert_eq!(Vec::from_iter(shop.windows.iter().map(|it| ends(&it.line))), [[[4.0, -0.15], [6.0, -0.15]]]);
    let shelves = Vec::from_iter(shop.obstacles.iter().map(|it| (ends(it.area.as_ref().unwrap())[0], it.height)));
    assert_eq!(shelves, [([3.0, 4.75], Some(1.8)), ([5.5, 4.75], Some(1.8))]);
    let glass = Vec::from_iter(entries(SHOP).walls.into_iter().filter(|wall| wall.sight == Some(Sight::Glass)));
    assert_eq!(Vec::from_iter(glass.iter().map(|wall| wall.floor.as_deref())), [Some("Upper")]);
}

#[test]
fn rooms_are_named_by_their_spaces_and_are_private_by_name_or_by_fixture() {
    let zones = plan_with(SHOP, &ReadOptions::new().page(1)).to_builder().zones;
    let rooms = Vec::from_iter(zones.iter().map(|zone| (zone.name.as_deref().unwrap(), zone.must)));
    assert_eq!(rooms, [("Café 1", None), ("Umkleide 2", Some(Must::Hide)), ("Room 1", Some(Must::Hide))]);
    assert_eq!(ends(&zones[1].area), [[8.05, 2.05], [8.05, 6.15], [10.15, 2.05], [10.15, 6.15]]);
}

#[test]
fn a_model_is_the_same_however_it_is_saved() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("shop.IFC", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(SHOP.as_bytes()).unwrap();
    let others = [
        archive.finish().unwrap().into_inner(),
        SHOP.replace(",#", ",\n  #").replace('=', " = ").into(),
        SHOP.replace('\n', "").into(),
        changed("(#24,$,$)", "(#24,(IFCLINEINDEX((1,2)),IFCLINEINDEX((2,3,4,1))),$)").into(),
        changed(".DIFFERENCE.,#89", ".INTERSECTION.,#89").replace("(#92,.F.)", "(#92,.T.)").into(),
        changed("'Parapet'", "'Joe's parapet'").into(),
        SHOP.replace("\\X2\\00E9\\X0\\", "é").into(),
        encoding_rs::WINDOWS_1252.encode(&SHOP.replace("\\X2\\00E9\\X0\\", "é")).0.into(),
    ];
    let shop = entries(SHOP);
    encodings(SHOP).into_iter().chain(others).for_each(|bytes| assert_eq!(entries(bytes), shop));
}

#[test]
fn a_model_that_is_turned_and_far_away_has_the_same_floors() {
    let areas =
        |text: &str| Vec::from_iter(plan(text).building().unwrap().floors.iter().map(|floor| floor.ground.area()));
    let turned = changed("((1.,0.,0.))", "((0.8,0.6,0.))").replace("200000.,0.)", "5400000000.,90000.)");
    let (upright, turned) = (areas(SHOP), areas(&turned));
    assert!((0..2).all(|floor| (upright[floor] - turned[floor]).abs() < 0.05), "{upright:?} {turned:?}");
    assert!((59.5..60.0).contains(&upright[1]), "{upright:?}");
}

#[test]
fn a_shape_that_is_not_read_is_counted_and_named() {
    let warnings = |text: String| {
        read(text.as_bytes(), &ReadOptions::new())
            .unwrap()
            .warnings
            .iter()
            .map(|warning| format!("{warning}\n"))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    let said = warnings(changed("IFCBLOCK(", "IFCREVOLVEDAREASOLID("));
    assert!(said.contains("could not read IFCREVOLVEDAREASOLID in IFCWALL (1 time)"), "{said}");
    let said = warnings(changed("IFCRECTANGLEPROFILEDEF", "IFCTRAPEZIUMPROFILEDEF"));
    assert!(said.contains("could not read IFCTRAPEZIUMPROFILEDEF in IFCFURNITURE (2 times)"), "{said}");
    assert!(!warnings(SHOP.into()).contains("could not read"));
}

#[test]
fn a_lost_wall_puts_the_model_in_doubt_but_a_lost_shelf_does_not() {
    let doubts = |old, new| read(changed(old, new).as_bytes(), &ReadOptions::new()).unwrap().doubts().len();
    assert_eq!(doubts("IFCBLOCK(", "IFCREVOLVEDAREASOLID("), 1);
    assert_eq!(doubts("((8100.,2000.,0.))", "((1e30,2000.,0.))"), 1);
    assert_eq!(doubts("IFCRECTANGLEPROFILEDEF", "IFCTRAPEZIUMPROFILEDEF"), 0);
}

#[test]
fn storeys_of_one_name_are_told_apart() {
    let floors = entries(changed("'Upper'", "'Ground'")).floors;
    assert_eq!(Vec::from_iter(floors.iter().map(|floor| floor.0.as_str())), ["Ground", "Ground (2)"]);
}

#[test]
fn the_legend_says_what_a_thing_or_a_class_is() {
    let with = |name: &str, word| ReadOptions::new().meaning(name, word).unwrap();
    let heights = |options| Vec::from_iter(plan_with(SHOP, &options).to_builder().obstacles.iter().map(|it| it.height));
    assert_eq!(heights(with("shelf", "1.4m")), [Some(1.4); 2]);
    assert_eq!(heights(with("IfcFurniture", "nothing")), []);
    assert_eq!(heights(with("IfcFurniture", "nothing").meaning("Shelf", "obstacle").unwrap()), [Some(1.8); 2]);
    let proxies = SHOP.replace("IFCWALL(", "IFCBUILDINGELEMENTPROXY(");
    assert_eq!(plan_with(proxies, &with("IfcBuildingElementProxy", "wall")).to_builder(), entries(SHOP));
    assert_refused(&with("Sofa", "wall"), &[(SHOP, "nothing in the IFC is named `Sofa`")]);
    assert_refused(&with("Shelf", "person"), &[(SHOP, "cannot be of that kind")]);
}

#[test]
fn a_damaged_model_is_refused_with_its_place_and_cause() {
    let cases = [
        (SHOP[..SHOP.len() / 2].to_owned(), "cut short"),
        (changed("#7,#8);", "#7,#8;"), "line 17"),
        (changed("#7,#8);", "#7,#8)"), "line 17"),
        (changed("#7,#8);", "#7,#9999);"), "there is no record #9999"),
        (changed("#8=", "#7="), "two records #7"),
        (changed("IFCLOCALPLACEMENT($,", "IFCLOCALPLACEMENT(#11,"), "in a circle"),
        (changed("(100000.,", "(1e999,"), "expected a number, found `1e999`"),
        (changed("(100000.,", "(1e30,"), "no walls or spaces"),
        (changed("((1,3,2)", "((1,30,2)"), "an index from 1 to 8"),
        (changed("'IFC4'", "'AUTOMOTIVE_DESIGN'"), "a STEP model that is no IFC"),
        ("ISO-10303-21;FILE_SCHEMA(('IFC4'));DATA;ENDSEC;END-ISO-10303-21;".to_owned(), "no walls or spaces"),
    ];
    assert_refused(&ReadOptions::new(), &cases);
}

#[test]
fn a_curve_that_holds_itself_is_refused() {
    let (before, after) = SHOP.split_once("=IFCCOMPOSITECURVE((").unwrap();
    let segment = format!("#900=IFCCOMPOSITECURVESEGMENT($,.T.,{});ENDSEC", before.lines().last().unwrap());
    let circle = format!("{before}=IFCCOMPOSITECURVE((#900,#900,{}", after.replacen("ENDSEC", &segment, 1));
    assert!(refusal(circle, &ReadOptions::new()).message().contains("in a circle"));
}
