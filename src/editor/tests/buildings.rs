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
    assert_eq!(Vec::from_iter(stands.iter().map(|stand| stand["sees"] != "to be removed")), [false, true, true]);
    assert_eq!((&stands[1]["at"], &sight["design"]["price"]), (&json!([3.0, 5.0]), &json!("120")));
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
    let total = &reply["answer"]["tables"][0]["rows"][1][2]["text"];
    assert_eq!([total, &look(&described(&text))["sight"]["design"]["price"]], ["120"; 2]);
    let (_, quote) = reports::download(&text, None, "client").unwrap();
    assert!(quote.contains("dome") && quote.contains("120"), "{quote}");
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

#[test]
fn keys_in_a_message_read_as_the_labels_of_the_page() {
    let cases = [
        ("fov is 400, but must be at most 360", "the field of view is 400, but must be at most 360"),
        ("a pole or mounts = \"ceiling\" would add them", "a pole or cameras on the ceiling would add them"),
        ("as with height = 2.8 under [defaults]", "as with height set to 2.8 under Models, Defaults"),
        ("give some floor a `weight`, or `must = \"see\"`", "give some floor a weight, or the demand “See all of it”"),
        ("the zone \"back_room is\" looks", "the zone \"back_room is\" looks"),
    ];
    cases.into_iter().for_each(|(text, words)| assert_eq!(refusal::labelled(text), words));
}

#[test]
fn a_renamed_floor_keeps_its_place_and_its_comment() {
    let text = format!("{ROOMS}\n# Open to all.\n[floor.street]\n\n[floor.attic]\nelevation = 3\n");
    let renamed =
        saved(&text, |plan| plan["floor"]["shop"] = plan["floor"].as_object_mut().unwrap().remove("street").unwrap());
    assert_eq!(renamed, text.replace("street", "shop"));
}

#[test]
fn a_hurried_drag_gives_the_view_and_the_coverage_of_a_whole_survey() {
    let mut floor =
        described(&ROOMS.replace("zone = [", "zone = [{ weight = 3, area = [[2, 1], [9, 1], [9, 4], [2, 4]] }, "));
    floor["obstacle"] = json!([{ "area": [[1, 2], [2, 2], [2, 3], [1, 3]] }]);
    crate::testing::trials(12, |rng| {
        let mut camera = || json!({ "at": [0.2 + 3.6 * rng.f64(), 3.2 + 2.6 * rng.f64()], "heading": rng.u16(..360) });
        let (mut cameras, (editor, _)) = (vec![camera(), camera(), camera()], editor(&[]));
        let ask = |editor: &Editor, cameras: &[Value], focus: usize| {
            let look = json!({ "floor": floor, "cameras": { "camera": cameras }, "focus": focus, "is_dragging": true });
            editor.ask(json!({ "look": look }))["sight"].take()
        };
        ask(&editor, &cameras, 0);
        let slow = std::time::Duration::from_secs(9);
        lock(&editor.floors.surveyor).as_mut().unwrap().took = slow;
        for focus in [1, 1, 0, 3] {
            let before = cameras.clone();
            cameras.splice(focus..(focus + 1).min(3), [camera()]);
            let (hurried, whole) = (ask(&editor, &cameras, focus), ask(&self::editor(&[]).0, &cameras, focus));
            let [near, exact] = [&hurried, &whole].map(|sight| sight["coverage"]["percent"].as_f64().unwrap());
            assert!((near - exact).abs() < 0.01, "{near} and {exact}");
            assert_eq!((&hurried["views"]["view"], &hurried["cameras"]), (&whole["views"]["view"], &whole["cameras"]));
            cameras = before;
        }
        assert_eq!(lock(&editor.floors.surveyor).as_ref().unwrap().took, slow, "it was surveyed again");
    });
}

#[test]
fn a_second_file_of_the_same_name_is_attached_beside_the_first() {
    let (editor, _) = editor(&[("plan.dxf", PHARMACY)]);
    editor.opened("plan.dxf");
    let attach =
        |bytes: &[u8]| editor.ask(json!({ "attach": { "id": "a", "name": "plan.dxf", "data": Bytes(bytes.into()) } }));
    let names = [&b"other"[..], b"other", b"third"].map(|bytes| attach(bytes)["name"].take());
    assert_eq!(names, ["plan-2.dxf", "plan-2.dxf", "plan-3.dxf"]);
}
