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

const PRICED: &str = "version = 2\ncurrency = 'EUR'\nmap = '''\n#############\n#E.......+HH#\n#############\n'''\n\
    [defaults]\nheight = 2\n[model.'=dome']\npixels = 2000\nvertical_fov = 60\nprice = 99.5\n[legend]\n\
    E = { kind = 'floor', name = 'gate', must = 'see', density = 'identify' }\nH = { kind = 'floor', name = 'WC', must = 'hide' }\n\
    [[camera]]\nmodel = '=dome'\nrow = 1\ncol = 2\nheading = 90\nfixed = true\n";

/// The text of the section called `id`, with a bar for each run of tags.
fn text_of(page: &str, id: &str) -> String {
    let html = page.split_once(&format!("<section id=\"{id}\"")).unwrap().1.split_once("</section>").unwrap().0;
    let texts = html.split('<').filter_map(|part| Some(part.split_once('>')?.1.trim()));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("|")
}

#[test]
fn priced_page_opens_with_the_price_and_its_proof_and_holds_what_an_installer_needs() {
    let (run, page) = report(&["--coverage", "100"], PRICED);
    run.exits(0).prints("Add 1 camera for 99.50 EUR").prints("No cheaper choice of these models and mounts sees 100%");
    assert_eq!(sections(&page), ["bill", "cameras", "zones", "masks", "blind"]);
    assert!(text_of(&page, "findings").starts_with("99.50 EUR|for 1 camera, proven the cheapest"));
    let rows = [
        ("bill", "=dome|2000 px, 90° by 60°|1|99.50 EUR|99.50 EUR|Total|99.50 EUR"),
        ("cameras", "1|=dome|(1, 2)|2.5, 1.5|2|90°|30°|fixed|6|"),
        ("zones", "gate|1|be seen|250 px/m (identify)|"),
        ("zones", "0%|100%|holds"),
        ("zones", "250 px/m (identify)|0%|fails"),
        ("masks", "1|=dome|WC|2"),
    ];
    rows.iter().for_each(|(id, row)| assert!(text_of(&page, id).contains(row), "{}", text_of(&page, id)));
}

#[test]
fn curve_of_a_budget_is_in_money_and_skips_sums_that_buy_nothing() {
    let curve = text_of(&report(&["--budget", "400", "--curve"], PRICED).1, "curve");
    assert!(
        curve.contains("budget, EUR") && curve.contains("|99.50 EUR|1|100%|") && !curve.contains("199.00"),
        "{curve}"
    );
}

#[test]
fn weighted_share_stands_beside_the_share_of_the_cells() {
    let plan = "map = 'V...'\n[legend]\nV = { kind = 'floor', weight = 7 }";
    report(&["--camera", "0,0,270"], plan).0.prints("70.0% of the floor by weight, and 25.0% by area: 1 of 4 cells");
}

#[test]
fn todays_route_names_the_camera_by_its_number_on_the_floor() {
    let flags = ["--camera", "1,1", "--camera", "1,3,90", "--person", "1,4", "--cell-size", "0.5"];
    let routes = text_of(&report(&flags, HALL).1, "routes");
    assert!(routes.ends_with("Watched (m)|Seen by camera|P1|(1, 4)|(1, 7)|1.5|1|1|2"), "{routes}");
}

#[test]
fn blind_area_under_a_person_keeps_its_letter() {
    let row = format!("#.#@#{}\n", "#".repeat(200));
    let floor = text_of(&report(&["--camera", "0,1,0"], &format!("map = '{}'", row.trim())).1, "floor");
    assert_eq!(floor.matches("|A|").count(), 2, "on the floor and in the legend: {floor}");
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
