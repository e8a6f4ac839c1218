//! What the editor offers for download, against what the command writes.

use super::*;

/// Two rooms behind one outer door, with a camera that looks at the wall.
const SHOP: &str = "version = 2
map = '''
###########
+....+..ZZ#
#.@..#..ZZ#
###########
'''
[legend]
Z = { kind = 'floor', name = 'store' }
[model.dome]
fov = 90
price = 100
[[camera]]
row = 1
col = 3
heading = 0
";

/// The same as a building.
const BUILDING: &str = "version = 3
wall = [{ line = [[0, 0], [6, 0], [6, 2], [0, 2], [0, 0]] }, { line = [[3, 0], [3, 2]] }]
door = [{ line = [[0, 0.5], [0, 1.5]] }, { line = [[3, 0.5], [3, 1.5]] }]
zone = [{ area = [[0, 0], [3, 0], [3, 2], [0, 2]] }, { name = 'store', area = [[3, 0], [6, 0], [6, 2], [3, 2]] }]
person = [{ at = [1, 1] }]
defaults = { step = 15, spacing = 1 }
model.dome = { fov = 100, price = 100 }
camera = [{ at = [2, 1.8], heading = 0 }]
";

/// The download of `kind` for the plan `text`, after `question` if there is one.
pub(super) fn download(
    text: &str,
    question: Option<Value>,
    kind: &str,
) -> std::result::Result<(Value, String), Refusal> {
    let (editor, _) = editor(&[("shop.toml", text.as_bytes())]);
    editor.opened("shop.toml");
    let plan = described(text);
    let ask =
        |question| editor.ask(json!({ "ask": { "job": "1", "plan": plan, "question": question, "seconds": 60 } }));
    let (job, reply) = (question.as_ref().map(|_| "1"), question.map(ask).unwrap_or_default());
    let request = json!({ "export": { "id": "a", "plan": plan, "job": job, "kind": kind, "title": "shop.toml" } });
    let Bytes(bytes) = serde_json::from_value(editor.reply(request.to_string().as_bytes())?["data"].take()).unwrap();
    Ok((reply, String::from_utf8(bytes.to_vec()).unwrap()))
}

#[test]
fn the_report_is_the_commands_for_every_question() {
    let way = json!({ "from": "outside", "to": { "zone": "store" } });
    let questions = [
        (None, ""),
        (Some(json!({ "aim": {} })), ""),
        (Some(json!({ "cameras": 1 })), "--cameras 1"),
        (Some(json!({ "budget": 150 })), "--budget 150"),
        (Some(json!({ "coverage": 90 })), "--coverage 90"),
        (Some(json!({ "escape": { "everyone": false } })), ""),
        (Some(json!({ "escape": { "everyone": true } })), "--everyone"),
        (Some(json!({ "sneak": way })), "--from outside --to store"),
        (Some(json!({ "guard": way })), "--guard --from outside --to store"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let [plan, page] = ["shop.toml", "shop.html"].map(|name| folder.path().join(name));
    let private = SHOP.replace("'store'", "'store', must = 'hide'");
    for text in [SHOP.to_owned(), SHOP.replace("\n+", "\n#"), private, BUILDING.to_owned()] {
        std::fs::write(&plan, &text).unwrap();
        for (question, flags) in questions.clone() {
            let words = ["floorsight", "report"].into_iter().chain(flags.split_whitespace()).map(Into::into);
            assert!(crate::run_command(words.chain([plan.clone().into(), "-o".into(), page.clone().into()])) < 2);
            let (_, downloaded) = download(&text, question, "report").unwrap();
            assert!(downloaded == std::fs::read_to_string(&page).unwrap(), "{flags:?} on {text}");
        }
    }
}

#[test]
fn an_impossible_answer_has_no_share_for_a_headline_and_no_bill() {
    let text = SHOP.replace("'store'", "'store', mount = false").replace("fov = 90", "range = 1");
    let question = || Some(json!({ "coverage": 100 }));
    let (reply, page) = download(&text, question(), "report").unwrap();
    assert_eq!(
        (&reply["answer"]["finding"], &reply["proposal"]),
        (&"No layout meets the requirements".into(), &Value::Null)
    );
    assert!(!page.contains("bill.csv"));
    for kind in ["client", "installer", "workbook", "own_workbook", "dxf"] {
        assert!(download(&text, question(), kind).unwrap_err().message.contains("no layout that meets"));
    }
}

#[test]
fn the_report_after_guard_has_the_unseen_route_of_today() {
    let way = json!({ "from": "outside", "to": { "zone": "store" } });
    for text in [SHOP.replace("row = 1", "row = 2").replace("heading = 0", "heading = 180"), BUILDING.to_owned()] {
        let (_, page) = download(&text, Some(json!({ "guard": way })), "report").unwrap();
        let today = page.split("Today: ").nth(1).unwrap().split('<').next().unwrap();
        assert!(today.contains("unseen"), "{today}");
    }
}

#[test]
fn terms_that_are_set_after_the_search_are_quoted_with_its_proof() {
    let (editor, _) = editor(&[("shop.toml", BUILDING.as_bytes())]);
    let mut plan = editor.opened("shop.toml")["plan"].take();
    let reply =
        editor.ask(json!({ "ask": { "job": "1", "plan": plan, "question": { "coverage": 70 }, "seconds": 60 } }));
    assert_eq!(reply["answer"]["tables"][0]["rows"][1][2]["text"], "100");
    plan["quote"] = json!({ "client": "Mill Lane", "margin": 20, "tax": 10 });
    plan["item"] = json!([{ "name": "Recorder", "price": 240 }]);
    let request = json!({ "export": { "id": "a", "plan": plan, "job": "1", "kind": "client", "title": "shop" } });
    let Bytes(bytes) = serde_json::from_value(editor.ask(request)["data"].take()).unwrap();
    let page = String::from_utf8(bytes.to_vec()).unwrap();
    for words in ["Mill Lane", "Recorder", "467.50", "proven the cheapest"] {
        assert!(page.contains(words), "{words}");
    }
}
