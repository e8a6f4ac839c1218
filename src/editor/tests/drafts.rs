//! Unsaved work, and who may change it.

use super::*;

#[test]
fn a_draft_and_its_uploads_outlast_the_editor() {
    let (first, host) = editor(&[]);
    first.uploaded("office.toml", OFFICE.as_bytes());
    first.ask(json!({ "keep": { "id": "a", "work": { "name": "mine" } } }));
    let second = Editor::new(host.clone(), None);
    let drafts = second.ask(json!({ "start": {} }))["drafts"].take();
    assert_eq!(
        json!([drafts[0]["id"], drafts[0]["name"], drafts[0]["fault"], drafts[1]]),
        json!(["a", "mine", null, null])
    );
    let resumed = second.ask(json!({ "resume": { "id": "a" } }));
    assert_eq!(resumed["work"]["name"], "mine");
    assert_eq!(
        second.ask(json!({ "import": { "id": "a", "file": "office.toml", "reading": {} } }))["plan"]["_text"],
        OFFICE
    );
    second.ask(json!({ "keep": { "id": "a", "work": null, "revision": resumed["revision"] } }));
    assert_eq!(host.drafts(), []);
    second.refuses(json!({ "resume": { "id": "../a" } }), "an id is");
}

#[test]
fn a_draft_is_changed_only_by_one_who_knows_its_revision() {
    let (editor, _) = editor(&[("office.toml", OFFICE.as_bytes())]);
    editor.opened("office.toml");
    let keep = |id: &str, work: Value, revision: &Value| {
        editor.ask(json!({ "keep": { "id": id, "work": work, "revision": revision } }))
    };
    let shared = keep("a", json!({ "name": "shared" }), &Value::Null)["revision"].take();
    keep("a", json!({ "name": "first" }), &shared);
    for work in [json!({ "name": "second" }), Value::Null] {
        assert_eq!(keep("a", work, &shared), json!({ "is_taken": true, "revision": null }));
    }
    editor.ask(json!({ "fork": { "id": "a", "copy": "b" } }));
    keep("b", json!({ "name": "second" }), &Value::Null);
    let drafts = editor.ask(json!({ "start": {} }))["drafts"].take();
    assert_eq!([&drafts[0]["name"], &drafts[1]["name"]], ["first", "second"]);
}

#[test]
fn a_draft_of_the_first_release_opens_whole() {
    let (editor, host) = editor(&[]);
    host.write_draft("0.draft", Some(include_bytes!("../../../tests/data/drafts/0.draft"))).unwrap();
    host.write_draft("0.uploads", Some(include_bytes!("../../../tests/data/drafts/0.uploads"))).unwrap();
    assert_eq!(editor.ask(json!({ "start": {} }))["drafts"][0]["name"], "rooms.toml");
    let plan = editor.ask(json!({ "resume": { "id": "0" } }))["work"]["plan"].take();
    let plan = editor.ask(json!({ "upgrade": { "plan": plan } }));
    assert_eq!(["wall", "door", "camera"].map(|part| plan[part].as_array().map(Vec::len)), [3, 2, 1].map(Some));
    editor.ask(json!({ "save": { "id": "0", "name": "rooms.toml", "plan": plan } }));
    for kept in ["# My rooms.", "# the outer wall", "vault", "line = [[1, 6], [5, 6]]", "at = [9.25, 4.25]"] {
        assert!(host.text("rooms.toml").contains(kept), "{kept}");
    }
    assert!(editor.ask(json!({ "import": { "id": "0", "file": "rooms.toml", "reading": {} } }))["plan"].is_object());
}

#[test]
fn a_draft_does_not_hide_a_newer_file() {
    let (editor, host) = editor(&[("office.toml", OFFICE.as_bytes())]);
    let work = json!({ "name": "office.toml", "stamp": editor.opened("office.toml")["stamp"] });
    editor.ask(json!({ "keep": { "id": "a", "work": work } }));
    let open = json!({ "open": { "id": "b", "name": "office.toml" } });
    assert_eq!(editor.ask(open.clone())["work"], work);
    host.write("office.toml", b"map = '.'").unwrap();
    let opened = editor.ask(open);
    assert_eq!((&opened["work"], &opened["others"]), (&Value::Null, &json!(1)));
}

#[test]
fn a_draft_that_cannot_be_opened_is_listed_and_kept() {
    for (text, cause) in [("{\"document\":{\"sou", "damaged"), ("[]", "damaged"), ("{\"version\":99}", "later release")]
    {
        let (editor, host) = editor(&[("office.toml", OFFICE.as_bytes())]);
        host.write_draft("b.draft", Some(text.as_bytes())).unwrap();
        assert!(editor.ask(json!({ "start": {} }))["drafts"][0]["fault"].as_str().unwrap().contains(cause));
        editor.refuses(json!({ "resume": { "id": "b" } }), cause);
        assert_eq!(editor.ask(json!({ "open": { "id": "a", "name": "office.toml" } }))["others"], 1);
        editor.ask(json!({ "keep": { "id": "b", "work": null } }));
        assert_eq!(editor.ask(json!({ "raw_draft": { "id": "b" } }))["data"], json!(Bytes(text.as_bytes().into())));
    }
}
