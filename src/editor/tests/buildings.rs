//! What the page is told of a building.

use super::*;

/// Two rooms side by side, of which only the west one has a zone and a door.
const ROOMS: &str = "# Mine.
version = 3
wall = [{ line = [[0, 0], [10, 0], [10, 6], [0, 6], [0, 0]] }, { line = [[4, 0], [4, 6]] }]
door = [{ line = [[1, 0], [2, 0]] }]
zone = [{ name = 'hall', area = [[0, 0], [4, 0], [4, 6], [0, 6]] }]

[model.dome]   # the usual one
fov = 100
price = 100
install = 20
";

#[test]
fn a_closed_space_with_no_zone_is_found_along_the_middles_of_its_walls() {
    let reply = look(&described(ROOMS));
    let [found] = &reply["building"]["findings"].as_array().unwrap()[..] else { panic!("{reply}") };
    let mut corners: Vec<[f64; 2]> = serde_json::from_value(found["rings"][0].clone()).unwrap();
    corners.sort_by(|one, other| one.partial_cmp(other).unwrap());
    assert_eq!((&found["kind"], corners), (&json!("hollow"), vec![[4.0, 0.0], [4.0, 6.0], [10.0, 0.0], [10.0, 6.0]]));
}

#[test]
fn a_camera_that_is_to_be_removed_keeps_its_place_and_sees_nothing() {
    let mut plan = described(ROOMS);
    plan["camera"] = json!([
        { "at": [1, 1], "heading": 0, "model": "dome", "status": "remove" },
        { "at": [3, 5], "heading": 225, "model": "dome", "status": "proposed" },
        { "at": [3, 1], "heading": 0, "model": "dome" },
    ]);
    let sight = look(&plan)["sight"].take();
    let stands = sight["cameras"].as_array().unwrap();
    assert_eq!(Vec::from_iter(stands.iter().map(|stand| stand["seen_area"].as_f64() > Some(0.0))), [false, true, true]);
    assert_eq!((&stands[1]["at"], &sight["price"]), (&json!([3.0, 5.0]), &json!(120.0)));
}

#[test]
fn an_accepted_proposal_is_saved_as_proposed_and_keeps_its_price() {
    let (editor, host) = editor(&[("rooms.toml", ROOMS.as_bytes())]);
    let read = editor.opened("rooms.toml");
    let ask = json!({ "ask": { "job": "1", "plan": read["plan"], "question": { "coverage": 90 }, "seconds": 60 } });
    let reply = editor.ask(ask);
    editor
        .ask(json!({ "save": { "id": "a", "name": "rooms.toml", "plan": reply["proposal"], "stamp": read["stamp"] } }));
    let text = host.text("rooms.toml");
    assert!(text.starts_with(ROOMS) && text.contains("status = \"proposed\""), "{text}");
    assert_eq!([&reply["answer"]["price"], &look(&described(&text))["sight"]["price"]], [120.0; 2]);
    let (_, bill) = reports::download(&text, None, "bill").unwrap();
    assert!(bill.contains("\"dome\",1,"), "{bill}");
}

#[test]
fn the_first_floor_stays_the_first_whatever_its_name() {
    let text = format!("{ROOMS}\n[floor.street]\n\n[floor.attic]\n\n[floor.1]\n");
    assert_eq!(look(&described(&text))["building"]["floors"], json!(["street", "attic", "1"]));
    assert_eq!(saved(&text, |plan| plan["floor"]["1"]["ceiling"] = 3.into()), format!("{text}ceiling = 3\n"));
}

#[test]
fn the_uploaded_drawing_of_a_floor_is_saved_and_no_other_file_is_named() {
    let (editor, host) = editor(&[]);
    editor.ask(json!({ "upload": { "id": "a", "files": { "shop.dxf": Bytes(PHARMACY.into()) } } }));
    let mut plan = described(ROOMS);
    let floor = |file: &str| json!({ "drawing": { "file": file, "bounds": [0, 0, 1, 1] } });
    plan["floor"] = json!({ "ground": floor("shop.dxf"), "upper": floor("../other.dxf") });
    editor.ask(json!({ "save": { "id": "a", "name": "shop.toml", "plan": plan } }));
    assert_eq!(host.names(), ["shop.dxf", "shop.toml"]);
    assert!(!host.text("shop.toml").contains(".."));
}

#[test]
fn an_option_in_a_message_reads_as_words() {
    let help = format!("give a larger {}, or raise {}", crate::Hint::CellSize.named(), crate::Hint::TimeLimit.named());
    assert_eq!(refusal::worded(&crate::Message::new(&help)), "give a larger cell size, or raise the time limit");
}

#[test]
fn a_length_in_feet_reaches_the_page_in_metres_and_stays_in_the_file() {
    let text = ROOMS.replace("[[4, 0], [4, 6]]", "[['10 ft', 0], ['10 ft', 6]]");
    assert_eq!(described(&text)["wall"][1]["line"][0][0], 3.048);
    assert_eq!(saved(&text, |plan| plan["model"]["dome"]["fov"] = 90.into()), text.replace("fov = 100", "fov = 90"));
}
