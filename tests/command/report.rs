//! What the report holds for each kind of plan. `tests/browser` checks how the page behaves.

use std::fs;

use crate::support::{Run, run};

const HALL: &str = "map = '''\n#######\n#.....+\n#######\n'''\n";

fn report(flags: &[&str], plan: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    let run = run(&[&["report", "-o", path.to_str().unwrap()], flags].concat(), plan);
    (run, fs::read_to_string(path).unwrap_or_default())
}

fn sections(page: &str) -> Vec<&str> {
    let all: Vec<_> = page.split("<section id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!([all[0], all[1], all[all.len() - 1]], ["findings", "floor", "assumptions"]);
    all[2..all.len() - 1].to_vec()
}

#[test]
fn page_holds_whatever_the_plan_supports() {
    let cases: [(&[&str], &[&str]); 6] = [
        (&[], &[]),
        (&["--person", "1,1"], &["doors"]),
        (&["--camera", "1,3"], &["cameras", "blind"]),
        (&["--cameras", "1", "--curve"], &["cameras", "curve"]),
        (&["--coverage", "100", "--everyone"], &["cameras", "doors"]),
        (&["--camera", "1,1,90", "--from", "outside", "--to", "1,2"], &["cameras", "routes"]),
    ];
    for (flags, expected) in cases {
        let (run, page) = report(flags, HALL);
        run.exits(0);
        assert_eq!(sections(&page), expected, "{flags:?}");
    }
}

#[test]
fn answers_are_those_of_the_single_commands() {
    let (whole, _) = report(&["--camera", "1,1,270", "--person", "1,2", "--json"], HALL);
    let whole = whole.exits(0).json();
    let single = |arguments: &[&str]| run(&[arguments, &["--json"]].concat(), HALL).json();
    assert_eq!(whole["aim"], single(&["aim", "--camera", "1,1,270"]));
    assert_eq!(whole["escape"], single(&["escape", "--person", "1,2"]));
    assert_eq!(whole["sneak_before"], single(&["sneak", "--camera", "1,1,270", "--from", "1,2"]));
    assert_eq!([&whole["sneak_before"], &whole["sneak"]].map(|sneak| &sneak["routes"][0]["watched"]), [0, 4]);
}

#[test]
fn findings_give_today_the_proposal_and_the_proof() {
    let (run, page) = report(&["--camera", "1,1,270"], HALL);
    for sentence in ["The cameras see 20.0% of the floor", "Turn 1 camera to see 100% of the floor", "Proven"] {
        assert!(run.stdout.contains(sentence) && page.contains(sentence), "{sentence}");
    }
}

#[test]
fn failing_requirement_exits_1_and_is_on_the_page() {
    for (flags, plan, words) in [
        (&[][..], "map = '''\n###\n#@#\n###\n'''", "trapped"),
        (&["--cameras", "0"], "map = 'V'\n[legend]\nV = { kind = 'floor', must = 'see' }", "must be seen"),
    ] {
        let (run, page) = report(flags, plan);
        run.exits(1).prints("Fails");
        assert!(page.contains(r#"class="verdict fails""#) && page.contains(words));
    }
}

#[test]
fn proof_names_the_zones_when_a_choice_that_breaks_them_sees_more() {
    let (plan, camera) = ("map = '......H'\n[legend]\nH = { kind = 'floor', must = 'hide' }", ["--camera", "0,1,90"]);
    report(&camera, plan).0.exits(0).prints("No other choice of these headings sees more within the zones' rules.");
    run(&[&["aim"], &camera[..]].concat(), plan).exits(0).prints("does better within the zones' rules.");
}

#[test]
fn curve_without_any_answer_says_so() {
    let (_, page) = report(&["--cameras", "0", "--curve"], "map = 'V'\n[legend]\nV = { kind = 'floor', must = 'see' }");
    assert!(page.contains("No answer meets the requirements</text>"));
}

#[test]
fn legend_lists_cones_and_typed_cameras_once() {
    let (_, page) = report(&["--camera", "0,0"], "map = '...'\n[[camera]]\nrow = 0\ncol = 2\ntype = 1");
    let legend = page.split_once("class=\"legend\"").unwrap().1.split_once("</ul>").unwrap().0;
    assert_eq!(legend.matches("camera").count(), 1, "{legend}");
}

#[test]
fn title_stays_text() {
    let (_, page) = report(&["--title", "</title><i>{{style}}"], HALL);
    assert!(page.contains("<h1>&lt;/title&gt;&lt;i&gt;{{style}}</h1>") && !page.contains("<i>"));
}

#[test]
fn bad_usage_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    run(&["report", "-o", folder.path().join("plan.toml").to_str().unwrap()], HALL).exits(2).says(".html");
    for flags in [&["--curve"][..], &["--cameras", "1", "--coverage", "50"], &["--from", "0,0"], &["--to", "1,1"]] {
        let (run, page) = report(flags, HALL);
        run.exits(2);
        assert!(page.is_empty());
    }
}
