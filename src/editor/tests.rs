use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::Mutex;

use super::description::Description;
use super::documents::Bytes;
use super::saving::written;
use super::*;
use crate::{AimOptions, Cell, Control, ReadOptions};

mod buildings;
mod drafts;
mod reports;
mod types;

const OFFICE: &str = include_str!("../../examples/office.toml");
const PHARMACY: &[u8] = include_bytes!("../../examples/pharmacy.dxf");

const ITEMS: &str = "# Top.
version = 3   # a building

# About all walls.

# The inner wall.
[[wall]]
thickness = 0.2   # brick
line = [[4, 0], [4, 6]]

[[camera]]   # between walls
at = [2.5, 2.5]

# The outer wall.
[[wall]]
line = [[0, 0], [8, 0], [8, 6], [0, 6], [0, 0]]

[model]
dome = { fov = 100 }   # the usual one
";

type Shelf = Mutex<BTreeMap<String, Vec<u8>>>;

#[derive(Default)]
struct Memory {
    files: Shelf,
    drafts: Shelf,
}

impl Memory {
    fn with(files: &[(&str, &[u8])]) -> Arc<Self> {
        let files = files.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec()));
        Arc::new(Self { files: Mutex::new(files.collect()), ..Self::default() })
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(Path::new(name)).unwrap()).unwrap()
    }
}

impl Host for Memory {
    fn folder(&self) -> String {
        "memory".into()
    }

    fn names(&self) -> Vec<String> {
        lock(&self.files).keys().cloned().collect()
    }

    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        lock(&self.files).get(file.to_str().unwrap()).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        lock(&self.files).insert(name.into(), bytes.into());
        Ok(())
    }

    fn drafts(&self) -> Vec<(String, u64)> {
        lock(&self.drafts).keys().map(|key| (key.clone(), 0)).collect()
    }

    fn read_draft(&self, key: &str) -> io::Result<Vec<u8>> {
        lock(&self.drafts).get(key).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write_draft(&self, key: &str, bytes: Option<&[u8]>) -> io::Result<()> {
        let mut drafts = lock(&self.drafts);
        _ = match bytes {
            Some(bytes) => drafts.insert(key.into(), bytes.into()),
            None => drafts.remove(key),
        };
        Ok(())
    }
}

impl Editor {
    #[track_caller]
    fn ask(&self, request: Value) -> Value {
        self.reply(request.to_string().as_bytes()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, request: Value, words: &str) {
        let refusal = self.reply(request.to_string().as_bytes()).unwrap_err();
        assert!(refusal.message.contains(words), "{refusal:?}");
    }

    /// Uploads one file as document `a`, and reads it.
    fn uploaded(&self, name: &str, bytes: &[u8]) -> Value {
        self.ask(json!({ "upload": { "id": "a", "files": { name: Bytes(bytes.into()) } } }));
        self.ask(json!({ "import": { "id": "a", "file": name, "reading": {} } }))
    }

    fn opened(&self, name: &str) -> Value {
        self.ask(json!({ "open": { "id": "a", "name": name } }));
        self.ask(json!({ "import": { "id": "a", "file": name, "reading": {} } }))
    }
}

fn editor(files: &[(&str, &[u8])]) -> (Editor, Arc<Memory>) {
    let host = Memory::with(files);
    (Editor::new(host.clone(), None), host)
}

fn described(text: &str) -> Value {
    Description::of(text).unwrap().0.into()
}

fn look(plan: &Value) -> Value {
    let mut floor = plan.clone();
    let cameras = floor.as_object_mut().unwrap().remove("camera").unwrap_or(json!([]));
    editor(&[]).0.ask(json!({ "look": { "floor": floor, "cameras": { "camera": cameras } } }))
}

/// The text that `text` is saved as after `edit`.
fn saved(text: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut plan = described(text);
    edit(&mut plan);
    written(serde_json::from_value(plan).unwrap()).unwrap().0
}

fn list<'a>(plan: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    plan[key].as_array_mut().unwrap()
}

#[test]
fn every_file_of_the_page_is_served() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/editor/page");
    let (mut folders, mut count) = (vec![root.clone()], 0);
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
            // Types are only for checking the page.
            let is_served = path.is_file() && !name.ends_with(".ts");
            count += usize::from(is_served);
            assert!(!is_served || page::file(&name).is_some(), "add {name} to page.rs");
            folders.extend(path.is_dir().then_some(path));
        }
    }
    assert_eq!(count, page::FILES.len());
}

#[test]
fn an_edit_changes_only_its_own_text() {
    assert_eq!(saved(OFFICE, |_| ()), OFFICE);
    let turned = saved(OFFICE, |plan| plan["camera"][1]["heading"] = 45.into());
    assert_eq!(turned, OFFICE.replacen("heading = 90", "heading = 45", 1));
    let windows = OFFICE.replace('\n', "\r\n");
    let painted = saved(&windows, |plan| plan["map"] = plan["map"].as_str().unwrap().replacen("#m.", "#m#", 1).into());
    assert_eq!(painted, windows.replacen("#m.", "#m#", 1));
    let priced = saved(ITEMS, |plan| plan["model"]["dome"]["price"] = 99.into());
    assert_eq!(priced, ITEMS.replace("100 }", "100, price = 99 }"));
}

#[test]
fn a_removed_block_takes_only_its_own_comments() {
    let text = saved(ITEMS, |plan| list(plan, "wall")[0] = json!({ "line": [[1, 1], [3, 3]] }));
    let inner = "# The inner wall.\n[[wall]]\nthickness = 0.2   # brick\nline = [[4, 0], [4, 6]]";
    assert_eq!(text, ITEMS.replace(inner, "[[wall]]\nline = [[1, 1], [3, 3]]"));
    let emptied = saved(ITEMS, |plan| (*list(plan, "wall"), *list(plan, "camera")) = (vec![], vec![]));
    assert!(emptied.contains("# About all"), "{emptied}");
}

#[test]
fn a_comment_in_a_list_stays_with_its_entry() {
    let text = "map = '....'\ncamera = [\n  { row = 0, col = 0 },  # west\n  { row = 0, col = 3 },  # east\n]\n";
    let edited = saved(text, |plan| {
        list(plan, "camera").remove(0);
        list(plan, "camera").push(json!({ "row": 0, "col": 1 }));
    });
    assert_eq!(edited, "map = '....'\ncamera = [\n  { row = 0, col = 3 },  # east\n  { row = 0, col = 1 },\n]\n");
}

#[test]
fn the_version_rises_only_for_a_key_that_needs_it() {
    assert!(saved(OFFICE, |plan| plan["defaults"]["step"] = 5.into()).contains("version = 1"));
    assert!(saved(OFFICE, |plan| plan["defaults"]["mounts"] = "ceiling".into()).contains("version = 2"));
    assert!(saved(OFFICE, |plan| plan["legend"]["S"]["mount"] = false.into()).contains("version = 2"));
}

#[test]
fn random_edits_are_saved_as_the_plan_that_they_build() {
    let dotted = "version = 3\ndefaults.fov = 60\nmodel = { dome = { fov = 100 } }\ncamera = [{ at = [1, 1] }]\n\
                  wall = [{ line = [[0, 0], [8, 0], [8, 6], [0, 6]] }]";
    let mut compared = 0;
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut plan = described([ITEMS, dotted][seed as usize % 2]);
        for _ in 0..random.usize(1..8) {
            let point = json!([f64::from(random.u16(0..8000)) / 1e3, random.u8(0..6)]);
            let (walls, cameras) = (list(&mut plan, "wall").len(), list(&mut plan, "camera").len());
            match random.u8(0..7) {
                0 => list(&mut plan, "wall").insert(random.usize(0..=walls), json!({ "line": [point, [4, 4]] })),
                1 if walls > 1 => _ = list(&mut plan, "wall").remove(random.usize(0..walls)),
                2 => list(&mut plan, "camera").push(json!({ "at": point, "name": format!("\"'''\n#{cameras}") })),
                3 if cameras > 0 => _ = list(&mut plan, "camera").remove(random.usize(0..cameras)),
                4 => plan["wall"][random.usize(0..walls)]["mount"] = random.bool().into(),
                5 => plan["model"]["층"] = json!({ "price": random.u8(1..) }),
                _ => plan["defaults"]["range"] = random.u8(1..).into(),
            }
        }
        let keys: serde_json::Map<String, Value> = serde_json::from_value(plan).unwrap();
        let Ok(built) = Description(keys.clone()).build() else { continue };
        let (text, read) = written(keys).unwrap();
        assert!(read.plans == built.plans, "seed {seed}:\n{text}");
        assert!(seed % 2 == 1 || text.contains("# About all walls.") && text.contains("# the usual one"), "{text}");
        compared += 1;
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn the_cells_that_are_shown_seen_are_those_that_aim_counts() {
    let plan = crate::read(OFFICE.as_bytes(), &ReadOptions::new()).unwrap().plans.remove(0);
    let kept = crate::aim(&plan, &AimOptions::new().keep(true), &Control::new()).unwrap();
    let runs: Vec<usize> = serde_json::from_value(look(&described(OFFICE))["sight"]["seen"].take()).unwrap();
    let shown = Vec::from_iter(runs.chunks(2).flat_map(|run| run[0]..run[0] + run[1]));
    assert_eq!(shown, Vec::from_iter((0..plan.grid.len()).filter(|&at| kept.coverage.sees(plan.cell(at)))));
    assert!(!shown.is_empty());
}

#[test]
fn a_floor_need_not_be_sent_again_until_it_is_forgotten() {
    let (editor, _) = editor(&[]);
    let paint = |map: String| editor.ask(json!({ "look": { "floor": { "map": map }, "cameras": {} } }));
    let key = paint("...#.".into())["floor"]["key"].take();
    let again = json!({ "look": { "known": key, "cameras": { "camera": [{ "row": 0, "col": 1, "heading": 90 }] } } });
    assert_eq!(editor.ask(again.clone())["sight"]["seen"], json!([1, 2]));
    (1..10).for_each(|cells| _ = paint(".".repeat(cells)));
    assert_eq!(editor.ask(again)["is_forgotten"], true);
}

#[test]
fn a_wrong_value_comes_back_with_the_way_to_its_field() {
    let mut plan = described(OFFICE);
    plan["camera"][2]["fov"] = 400.into();
    assert_eq!(look(&plan)["fault"]["path"], json!(["camera", "2", "fov"]));
    plan["legend"]["S"]["weight"] = (-1).into();
    assert_eq!(look(&plan)["fault"]["path"], json!(["legend", "S", "weight"]));
    let fine = json!({ "map": format!("{}\n", ".".repeat(2001)).repeat(2000) });
    assert!(look(&fine)["fault"]["message"].as_str().unwrap().contains("limit of 4 million cells"));
}

#[test]
fn leaks_sealed_rooms_and_rooms_without_floor_are_found() {
    let map = "#########\n....#.# #\n#...#.###\n#####+#.#\n    #+###\n";
    let reply = look(&json!({ "map": map }));
    let found = reply["floor"]["findings"].as_array().unwrap().iter().map(|one| json!([one["kind"], one["at"]]));
    let expected = [("leak", Cell::new(1, 0)), ("sealed", Cell::new(3, 7)), ("hollow", Cell::new(1, 7))];
    assert_eq!(Value::from_iter(found), json!(expected));
}

#[test]
fn a_file_that_changed_is_replaced_only_by_one_who_knows() {
    let (editor, host) = editor(&[("office.toml", OFFICE.as_bytes()), ("notes.txt", b"mine")]);
    let read = editor.opened("office.toml");
    host.write("office.toml", b"map = '.'").unwrap();
    let save = |name: &str, stamp: &Value| json!({ "save": { "id": "a", "name": name, "plan": read["plan"], "stamp": stamp } });
    let conflict = editor.ask(save("office.toml", &read["stamp"]))["conflict"].take();
    assert_eq!(editor.ask(save("office.toml", &Value::Null))["conflict"], conflict);
    assert_eq!(host.text("office.toml"), "map = '.'");
    editor.ask(save("office.toml", &conflict));
    assert_eq!(host.text("office.toml"), OFFICE);
    editor.refuses(save("notes.txt", &stamp(&b"mine"[..]).into()), "not named as a plan");
    for name in ["../up.toml", "/root.toml", "in\\side.toml", "..", ""] {
        editor.refuses(save(name, &Value::Null), "not the name of a file");
        editor.refuses(json!({ "open": { "id": "b", "name": name } }), "not the name of a file");
    }
    assert_eq!(host.names(), ["notes.txt", "office.toml"]);
}

#[test]
fn a_plan_is_never_saved_over_what_it_is_made_from() {
    // The second is the first through a link.
    let (editor, host) = editor(&[("pharmacy.dxf", PHARMACY), ("link.toml", PHARMACY)]);
    let plan = editor.opened("pharmacy.dxf")["plan"].take();
    let save = json!({ "save": { "id": "a", "name": "link.toml", "plan": plan, "stamp": stamp(PHARMACY) } });
    editor.refuses(save, "is made from");
    assert_eq!(host.read(Path::new("link.toml")).unwrap(), PHARMACY);
}

#[test]
fn an_uploaded_drawing_is_saved_beside_the_plan_and_replaces_nothing() {
    let (editor, host) = editor(&[("shop.png", b"another")]);
    let image = include_bytes!("../../examples/clinic.png");
    editor.ask(json!({ "upload": { "id": "a", "files": { "shop.png": Bytes(image[..].into()) } } }));
    let plan = json!({ "map": ".", "drawing": { "file": "shop.png", "bounds": [0, 0, 1, 1] } });
    for name in ["one.toml", "two.toml"] {
        editor.ask(json!({ "save": { "id": "a", "name": name, "plan": plan } }));
        assert!(host.text(name).contains("file = \"shop-2.png\""));
    }
    assert_eq!(host.names(), ["one.toml", "shop-2.png", "shop.png", "two.toml"]);
    assert_eq!((host.text("shop.png"), host.read(Path::new("shop-2.png")).unwrap()), ("another".into(), image.into()));
}

#[test]
fn only_a_file_that_was_opened_from_the_disk_can_name_others_there() {
    let ros = b"image: ../secret.pgm\nresolution: 1\n";
    let plan = b"version = 2\nmap = '.'\n[drawing]\nfile = '../secret.pgm'\nbounds = [0, 0, 1, 1]";
    let files: [(&str, &[u8]); 3] =
        [("../secret.pgm", b"P2 3 1 255 0 255 255"), ("map.yaml", ros), ("plan.toml", plan)];
    let drawing = json!({ "drawing": { "id": "a", "file": "../secret.pgm", "page": 1 } });
    let fault = editor(&files).0.uploaded("map.yaml", ros)["fault"].to_string();
    assert!(fault.contains("it was not opened with the plan"), "{fault}");
    let (uploading, host) = editor(&files);
    let read = uploading.uploaded("plan.toml", plan);
    uploading.refuses(drawing.clone(), "it was not opened with the plan");
    uploading.refuses(json!({ "import": { "id": "a", "file": "map.yaml", "reading": {} } }), "it was not opened");
    uploading.ask(json!({ "save": { "id": "a", "name": "copy.toml", "plan": read["plan"] } }));
    assert!(!host.text("copy.toml").contains(".."));

    assert!(editor(&files).0.opened("map.yaml")["plan"]["wall"].is_array());
    let (opening, _) = editor(&files);
    opening.opened("plan.toml");
    assert!(opening.ask(drawing)["image"].is_string());
}

#[test]
fn a_layer_can_be_said_to_be_nothing() {
    let (editor, _) = editor(&[("pharmacy.dxf", PHARMACY)]);
    let glass = |read: &Value| read["plan"]["window"].as_array().map_or(0, Vec::len);
    let read = editor.opened("pharmacy.dxf");
    assert!(glass(&read) > 0 && read["layers"].as_array().unwrap().contains(&json!(["A-GLAZ", "glass"])));
    let reading = json!({ "legend": { "A-GLAZ": "nothing" } });
    let again = editor.ask(json!({ "import": { "id": "a", "file": "pharmacy.dxf", "reading": reading } }));
    assert_eq!((glass(&again), &again["plan"]["drawing"]["legend"]), (0, &reading["legend"]));
}

#[test]
fn a_stop_that_overtakes_its_question_still_stops_it() {
    let (editor, _) = editor(&[]);
    let hall = format!("{}\n", "..#....".repeat(30)) + &format!("{}\n", ".".repeat(210)).repeat(6);
    let plan = json!({ "map": hall.repeat(20), "defaults": { "range": 20 } });
    editor.ask(json!({ "stop": { "job": "1" } }));
    let reply =
        editor.ask(json!({ "ask": { "job": "1", "plan": plan, "question": { "cameras": 60 }, "seconds": 1e6 } }));
    assert_eq!(reply["answer"]["badge"]["text"], "Best found");
}

#[test]
fn a_refused_question_leaves_the_editor_answering() {
    let (editor, _) = editor(&[]);
    let ask =
        |question| json!({ "ask": { "job": "1", "plan": described(OFFICE), "question": question, "seconds": 60 } });
    editor.refuses(ask(json!({ "coverage": 101 })), "from 0 to 100");
    editor.refuses(ask(json!({ "dance": {} })), "malformed request");
    assert!(editor.reply(b"{\"look\":").is_err());
    assert_eq!(editor.ask(ask(json!({ "aim": {} })))["answer"]["badge"]["text"], "Proven best");
}
