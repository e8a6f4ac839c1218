//! What else a sheet holds beside the walls of one floor: furniture, other floors, sections, a site, and nonsense.

use super::dxf::{AIA, blocks, file, lines};
use super::walls::ring;
use super::*;
use crate::{Control, PlaceOptions, Question};

/// The building, and more `entities`.
fn sheet(entities: &str) -> String {
    file(6, "", &blocks(AIA), &format!("0 INSERT; 2 house; {entities}")).replace('\u{1}', ";")
}

fn text(words: &str, [x, y]: [f64; 2]) -> String {
    format!("0 TEXT; 10 {x}; 20 {y}; 40 0.4; 1 {words};")
}

fn heights(input: &str, options: &ReadOptions) -> Vec<Option<f64>> {
    plan_with(input, options).to_builder().obstacles.iter().map(|obstacle| obstacle.height).collect()
}

#[test]
fn furniture_has_a_likely_height_or_that_of_the_legend_or_is_nothing() {
    let input = sheet(&lines("Shelves", &[&ring([1.0, 4.5, 3.0, 5.0])]));
    let told = |name, word| ReadOptions::new().meaning(name, word).unwrap();
    assert_eq!(heights(&input, &ReadOptions::new()), [Some(2.0)]);
    assert_eq!(heights(&input, &told("shelves", "140 cm")), [Some(1.4)]);
    assert_eq!(heights(&input, &told("Shelves", "nothing")), []);
    assert_eq!(heights(&input, &told("A-FURN", "0.75m")), [Some(0.75), Some(2.0)]);
    assert!(ReadOptions::new().meaning("Shelves", "high").is_err() && ReadOptions::new().meaning("A", "-1m").is_err());
}

#[test]
fn a_choice_for_one_layer_changes_no_other_guess() {
    let input = file(6, "", &blocks(["1", "2", "3", "4"]), "0 INSERT; 2 house").replace('\u{1}', ";");
    let plan = plan_with(input, &ReadOptions::new().meaning("4", "wall").unwrap());
    assert_eq!([(0.1, 3.0), (7.5, 2.0)].map(|at| kind_at(&plan, at)), [Kind::Wall; 2]);
}

#[test]
fn plans_side_by_side_are_floors_in_the_order_of_their_titles() {
    let titles = text("FIRST FLOOR", [2.0, -2.0]) + &text("GROUND FLOOR", [22.0, -2.0]);
    let reading = read(sheet(&format!("0 INSERT; 2 house; 10 20; {titles}")).as_bytes(), &ReadOptions::new()).unwrap();
    let (entries, building) = (reading.plans[0].to_builder(), reading.plans[0].building().unwrap());
    let floors = Vec::from_iter(entries.floors.iter().map(|(name, floor)| (name.as_str(), floor.elevation)));
    assert_eq!(floors, [("GROUND FLOOR", Some(0.0)), ("FIRST FLOOR", Some(3.0))]);
    let [lower, upper] = [0, 1].map(|at| &building.floors[at].ground);
    assert!(lower.difference(upper).area() < 0.01 && lower.area() > 49.0);
    assert_eq!(plan(reading.plan_file(&reading.plans[0]).unwrap()), reading.plans[0]);
}

#[test]
fn a_section_and_the_paper_within_a_frame_are_no_floor() {
    let section = lines("A-WALL", &[&ring([0.0, 12.0, 10.0, 15.0]), &ring([0.3, 12.3, 9.7, 14.7])]);
    let reading = read(sheet(&(section + &text("SECTION A-A", [2.0, 11.0]))).as_bytes(), &ReadOptions::new()).unwrap();
    assert_is_building(&reading.plans[0], Affine::IDENTITY);
    assert!(reading.warnings[0].contains("`SECTION A-A` at -1,11,11,16"), "{:?}", reading.warnings);
    assert_is_building(&plan(sheet(&lines("A-WALL", &[&ring([-5.0, -5.0, 15.0, 11.0])]))), Affine::IDENTITY);
}

#[test]
fn a_table_in_the_pen_of_the_walls_is_no_floor() {
    let rows = String::from_iter(
        (0..4).map(f64::from).map(|row| lines("A-WALL", &[&ring([14.0, 1.8 * row, 20.0, 1.8 * (row + 1.0)])])),
    );
    let [with_table, without] = [&rows[..], ""].map(|more| plan(sheet(more)));
    assert!((floor(&with_table).ground.area() - floor(&without).ground.area()).abs() < 1e-6);
}

#[test]
fn stippled_circles_that_stand_apart_are_pillars_and_bare_ones_are_tables() {
    let circle = |x: f64, specks: u8| {
        let speck = |nth| 0.03 * f64::from(nth) - 0.15;
        let specks = (0..specks).map(|nth| lines("2", &[&[[x + speck(nth), 5.0], [x + speck(nth), 5.02]]]));
        format!("0 CIRCLE; 8 2; 10 {x}; 20 5; 40 0.3;") + &String::from_iter(specks)
    };
    let hall = lines("1", &[&ring([0.0, 0.0, 20.0, 10.0]), &ring([0.2, 0.2, 19.8, 9.8])]);
    for (specks, kind) in [(10, Kind::Wall), (0, Kind::Floor)] {
        let plan = plan(file(6, "", "", &(hall.clone() + &[5.0, 10.0, 15.0].map(|x| circle(x, specks)).concat())));
        assert_eq!(kind_at(&plan, (10.0, 5.1)), kind);
    }
}

#[test]
fn a_table_with_its_chairs_is_no_wall_though_it_has_their_pen() {
    let hall = lines("1", &[&ring([0.0, 0.0, 20.0, 10.0]), &ring([0.2, 0.2, 19.8, 9.8]), &ring([5.0, 4.6, 8.0, 5.0])]);
    for (chairs, kind) in [(5, Kind::Floor), (0, Kind::Wall)] {
        let chair = |nth: u8| format!("0 CIRCLE; 8 1; 10 {}; 20 5.2; 40 0.2;", 5.3 + 0.6 * f64::from(nth));
        let plan = plan(file(6, "", "", &(hall.clone() + &String::from_iter((0..chairs).map(chair)))));
        assert_eq!(kind_at(&plan, (6.0, 4.8)), kind);
    }
}

#[test]
fn a_site_plan_is_open_ground_with_solid_buildings() {
    let shapes =
        lines("1", &[&ring([20.0, 20.0, 50.0, 35.0])]) + &lines("Property line", &[&ring([0.0, 0.0, 80.0, 60.0])]);
    let bays = lines("2", &[&[[5.0, 5.0], [5.0, 10.0]], &[[7.5, 5.0], [7.5, 10.0]]]);
    let words = [("SITE PLAN", [30.0, -4.0]), ("Parking", [10.0, 7.0]), ("NEW BUILDING", [30.0, 27.0])];
    let plan = plan(file(6, "", "", &(shapes + &bays + &words.map(|(words, at)| text(words, at)).concat())));
    assert_eq!(
        [(30.0, 25.0), (5.0, 7.0), (85.0, 7.0)].map(|at| kind_at(&plan, at)),
        [Kind::Wall, Kind::Floor, Kind::Outside]
    );
    assert!(floor(&plan).zones.iter().all(|zone| zone.outdoor));
}

#[test]
fn grounds_surround_the_building_and_replace_earlier_ones() {
    let plan = plan_with(sample_dxf(), &ReadOptions::new().grounds(5.0));
    assert_eq!([-4.9, -5.1, 2.0].map(|x| zone_at(&plan, (x, 3.0))), [Some("Grounds"), None, Some("Büro 12")]);
    let mut builder = plan.to_builder();
    builder.add_grounds(8.0).unwrap();
    assert_eq!((builder.zones.len(), builder.zones[2].area[0]), (3, [-8.0, -8.0]));
    assert!(builder.add_grounds(0.0).is_err() && builder.add_grounds(1e4).is_err());
}

#[test]
fn a_question_on_a_misread_drawing_is_refused_until_it_is_saved_as_a_plan() {
    let strays =
        (1..8).map(|step| lines("A-WALL", &[&[[15.0 * f64::from(step), 0.0], [15.0 * f64::from(step), 30.0]]]));
    let reading = read(sheet(&String::from_iter(strays)).as_bytes(), &ReadOptions::new()).unwrap();
    assert!(reading.doubts()[0].to_string().contains("of the walls border no floor"), "{:?}", reading.warnings);
    let ask = |reading: &Reading| {
        Question::Place(PlaceOptions::coverage(10.0)).ask(reading, &reading.plans[0], &Control::new()).map(drop)
    };
    assert!(ask(&reading).unwrap_err().to_string().contains("the drawing looks misread"));
    ask(&read(reading.plan_file(&reading.plans[0]).unwrap().as_bytes(), &ReadOptions::new()).unwrap()).unwrap();
}
