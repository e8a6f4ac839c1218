//! One job through its revisions: the command, the saved plan, the pages and the workbook against a sum of our own.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use calamine::{Data, Reader, Xlsx};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, floorsight, repository, run_in};

const JOB: &str = include_str!("../data/plans/revised.toml");

/// What a plan of [`JOB`] comes to. Money is in cents.
#[derive(Debug, Default)]
struct Sum {
    names: Vec<String>,
    /// What the cameras cost with their installation.
    cameras: i64,
    metres: Vec<f64>,
    watts: f64,
    gigabytes: f64,
    cost: i64,
    total: i64,
}

/// Works out the plan in `text` from its keys alone.
fn sum_of(text: &str) -> Sum {
    let plan: Value = toml::from_str(text).unwrap();
    let number = |value: &Value| value.as_f64().unwrap();
    let cents = |value: &Value| (number(value) * 100.0).round() as i64;
    let half_up = |above: i64, below: i64| (2 * above + below) / (2 * below);
    // Each line as a count in tenths, and the cost of one.
    let (mut sum, mut lines) = (Sum::default(), vec![(10, 31_111), (25, 4_700)]);
    for camera in plan["camera"].as_array().unwrap().iter().filter(|camera| camera["status"] == "proposed") {
        let model = &plan["model"][camera["model"].as_str().unwrap()];
        let [x, y] = [0, 1].map(|axis| number(&camera["at"][axis]));
        let climb = if camera["floor"] == "First" { 3.2 + 2.8 - 1.0 } else { 2.8 - 1.0 };
        let metres = (1.1 * ((x - 8.5).abs() + (y - 0.5).abs() + climb) - 1e-6).ceil();
        lines.extend([(10, cents(&model["price"])), (10, cents(&model["install"])), (10 * metres as i64, 115)]);
        sum.names.push(camera["name"].as_str().unwrap().to_owned());
        sum.cameras += cents(&model["price"]) + cents(&model["install"]);
        sum.metres.push(metres);
        sum.watts += number(&model["watts"]);
        sum.gigabytes += number(&model["mbps"]) * 10.8 * 14.0;
    }
    sum.cost = lines.iter().map(|(tenths, cost)| half_up(tenths * cost, 10)).sum();
    let sold: i64 = lines.iter().map(|(tenths, cost)| half_up(tenths * half_up(100 * cost, 73), 10)).sum();
    sum.total = sold - 2_000 + half_up((sold - 2_000) * 19, 100);
    sum
}

fn euros(cents: i64) -> f64 {
    cents as f64 / 100.0
}

fn in_words(cents: i64) -> String {
    format!("{:.2} EUR", euros(cents))
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().into_iter().flatten().map(|item| item[key].clone()).collect()
}

struct Job(TempDir);

impl Job {
    fn new(plan: &str) -> Self {
        let job = Self(tempfile::tempdir().unwrap());
        job.write("job.toml", plan);
        job
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn run(&self, line: &str) -> Run {
        run_in(self.0.path(), &format!("{line} --threads 1 --verify"))
    }

    fn sheets(&self, file: &str) -> Vec<(String, Vec<Vec<Data>>)> {
        let mut book = Xlsx::new(Cursor::new(fs::read(self.0.path().join(file)).unwrap())).unwrap();
        book.worksheets().into_iter().map(|(name, cells)| (name, cells.rows().map(<[_]>::to_vec).collect())).collect()
    }

    /// Checks all that shows the design in `file`, which exits with `code`. Returns its sum and its JSON.
    #[track_caller]
    fn agrees(&self, file: &str, code: i32) -> (Sum, Value) {
        let sum = sum_of(&self.read(file));
        let shown = self.run(&format!("report {file} --for installer -o installer.html --json")).exits(code).json();
        check(&shown["aim"], &sum);
        self.run(&format!("aim {file} --keep")).exits(code).prints(&in_words(sum.total)).prints(&in_words(sum.cameras));
        self.run(&format!("report {file} --for client -o client.html")).exits(code);
        let [client, installer] = ["client.html", "installer.html"].map(|page| self.read(page));
        assert!(client.contains(&in_words(sum.total)) && installer.contains(&in_words(sum.total)));
        assert!(installer.contains(&in_words(sum.cost)) && sum.names.iter().all(|name| installer.contains(name)));
        assert_eq!([client.contains("not yet an offer"), client.contains("Accepted by")], [code == 1, code == 0]);
        assert!(!client.contains("proven the") && !installer.contains("Proven"), "a design as it stands has no proof");

        self.run(&format!("report {file} -o bill.xlsx")).exits(code);
        let [(_, bill), (_, schedule)] = &self.sheets("bill.xlsx")[..] else { panic!("the workbook has two sheets") };
        assert_eq!(bill.iter().find(|row| row[0] == "Total").unwrap()[4], euros(sum.total));
        let rows = schedule[1..].iter().filter(|row| row[2] == "proposed");
        let rows = Vec::from_iter(rows.map(|row| (row[1].to_string(), row[17].to_string().parse().unwrap())));
        assert_eq!(rows, Vec::from_iter(sum.names.iter().cloned().zip(sum.metres.iter().copied())));
        (sum, shown["aim"].clone())
    }
}

#[track_caller]
fn check(answer: &Value, sum: &Sum) {
    let figures = [&answer["price"], &answer["quote"]["cost"], &answer["quote"]["total"]];
    assert_eq!(figures, [sum.cameras, sum.cost, sum.total].map(euros).map(Value::from).each_ref());
    assert_eq!(each(&answer["cameras"], "name"), json!(sum.names));
    let wiring = &answer["wiring"];
    assert_eq!(each(&wiring["cables"], "length"), json!(sum.metres));
    assert_eq!(
        [&wiring["hubs"][0]["channels"], &wiring["hubs"][0]["watts"]],
        [&json!(sum.names.len()), &json!(sum.watts)]
    );
    assert!((wiring["storage"].as_f64().unwrap() - sum.gigabytes).abs() < 1e-6, "{wiring}");
}

/// The name of the camera of `answer` that is in `room`.
fn camera_in(answer: &Value, room: &str) -> String {
    let camera = answer["cameras"].as_array().unwrap().iter().find(|camera| camera["room"] == room);
    camera.unwrap()["name"].as_str().unwrap().to_owned()
}

/// `plan` with the camera `name` at another point, as someone would type it.
fn moved(plan: &str, name: &str, at: &str) -> String {
    let start = plan.find(&format!("name = \"{name}\"")).unwrap();
    let start = start + plan[start..].find("\nat = ").unwrap() + 1;
    format!("{}at = {at}{}", &plan[..start], &plan[start + plan[start..].find('\n').unwrap()..])
}

#[test]
fn a_job_on_two_floors_keeps_a_right_price_through_every_revision() {
    let job = Job::new(JOB);
    let placed = job.run("place job.toml --coverage 95 --save first.toml --json").exits(0).json();
    let (first, _) = job.agrees("first.toml", 0);
    check(&placed, &first);
    assert_eq!((&placed["status"], first.cameras), (&json!("optimal"), 4 * 13_437));
    assert_eq!(first.names, ["C01", "C02", "C03", "C04"]);
    assert_eq!(each(&placed["cameras"], "floor"), json!(["Ground", "Ground", "First", "First"]));

    // By hand, to the middle of the shop's north wall.
    let (shop, staff) = (camera_in(&placed, "Shop"), camera_in(&placed, "Staff room"));
    job.write("moved.toml", &moved(&job.read("first.toml"), &shop, "[3.4, 3.85]"));
    let (second, _) = job.agrees("moved.toml", 0);
    assert!(second.cameras == first.cameras && second.metres != first.metres);
    let changes = &job.run("aim moved.toml --keep --against first.toml --json").exits(0).json()["changes"];
    assert_eq!(
        [each(&changes["cameras"], "name"), each(&changes["cameras"], "change")],
        [json!([shop]), json!(["moved"])]
    );
    assert_eq!(
        [&changes["total_before"], &changes["total"]],
        [&json!(euros(first.total)), &json!(euros(second.total))]
    );

    // The dome is withdrawn, so the design has no price, and is never shown with a part of one.
    job.write("withdrawn.toml", &job.read("moved.toml").replace("price = 101.37\n", ""));
    for asked in ["withdrawn.toml", "moved.toml --without d*"] {
        let shown = &job.run(&format!("report {asked} --for client -o client.html --json")).exits(1).json()["aim"];
        assert_eq!([&shown["price"], &shown["bill"], &shown["quote"]["total"]], [&Value::Null; 3]);
        assert_eq!(each(&shown["faults"], "rule"), json!(vec!["off_sale"; 4]));
        let page = job.read("client.html");
        assert!(page.contains("not known") && page.contains("not yet an offer") && !page.contains("Accepted by"));
        job.run(&format!("place {asked} --coverage 50 --keep")).exits(1).prints("is not for sale");
        job.run(&format!("report {asked} -o bill.xlsx")).exits(1);
        assert!(job.sheets("bill.xlsx")[0].1.iter().all(|row| row[0] != "Total"));
    }

    // The staff are to change in their room.
    let zone =
        "\n[[zone]]\nname = 'Lockers'\nfloor = 'First'\narea = [[5, 0], [9, 0], [9, 4], [5, 4]]\nmust = 'hide'\n";
    job.write("private.toml", &(job.read("moved.toml") + zone));
    let (third, shown) = job.agrees("private.toml", 1);
    assert_eq!((third.total, &shown["faults"][0]["rule"]), (second.total, &json!("in_private_zone")));
    assert!(job.read("client.html").contains(&format!("Camera &quot;{staff}&quot; stands in")));

    job.write("job.toml", &(job.read("withdrawn.toml") + zone));
    let again = job.run("place job.toml --coverage 95 --against moved.toml --save job.toml --json").exits(0).json();
    let (last, _) = job.agrees("job.toml", 0);
    check(&again, &last);
    assert_eq!((&again["status"], last.cameras), (&json!("optimal"), 3 * 19_099));
    let changes = &again["changes"];
    assert_eq!([&changes["total_before"], &changes["total"]], [&json!(euros(second.total)), &json!(euros(last.total))]);
    assert!(changes["cameras"].as_array().unwrap().iter().any(|it| it["name"] == staff && it["change"] == "removed"));
    assert!(job.read("job.toml").starts_with("# Two floors of two rooms each."));
}

#[test]
fn no_cost_and_no_margin_reaches_the_clients_files() {
    let job = Job::new(JOB);
    job.run("place job.toml --coverage 95 --save first.toml").exits(0);
    let sum = sum_of(&job.read("first.toml"));
    let sums = [sum.cameras, sum.cost].map(|cents| format!("{:.2}", euros(cents)));
    let secrets = ["101.37", "134.37", "149.99", "190.99", "311.11", "Margin", "Cost", "bill.csv", &sums[0], &sums[1]];
    // The floor's own coordinates may look like any price.
    let words = |page: String| String::from_iter(page.split('<').filter(|tag| !tag.starts_with("path")));
    for goal in ["--against job.toml", "--coverage 95", "--budget 537.48 --curve", "--guard --to Shop"] {
        for reader in [" --for client", ""] {
            job.run(&format!("report first.toml {goal}{reader} -o page.html"));
            let page = words(job.read("page.html"));
            assert_eq!(secrets.iter().find(|secret| page.contains(**secret)), None, "{goal}{reader}");
            assert_eq!(
                page.contains("Camera schedule"),
                reader.is_empty() && !goal.contains("guard"),
                "{goal}{reader}"
            );
        }
    }
    job.run("report job.toml --coverage 95 --for client -o page.html").exits(0);
    let page = job.read("page.html");
    assert!(
        page.contains("proven the cheapest") && page.contains("For Ada &amp; &lt;Sons&gt;") && page.contains("1042")
    );
    for (reader, names, columns) in [("client", &["Bill"][..], 5), ("installer", &["Bill", "Schedule"], 6)] {
        job.run(&format!("report first.toml --for {reader} -o bill.xlsx")).exits(0);
        let sheets = job.sheets("bill.xlsx");
        assert_eq!(
            (Vec::from_iter(sheets.iter().map(|sheet| &*sheet.0)), sheets[0].1[0].len()),
            (names.to_vec(), columns)
        );
        assert!(
            sheets[0].1.iter().any(|row| row[0] == "=Recorder" && row[4] == 426.18),
            "a name is text, and no formula"
        );
    }
}

#[test]
fn a_proposed_camera_on_no_mount_or_on_too_long_a_cable_fails() {
    let camera = |at: &str| {
        format!("{JOB}\n[[camera]]\nname = 'C01'\nstatus = 'proposed'\nmodel = 'dome'\nat = {at}\nheading = 0\n")
    };
    let far = camera("[3, 0.15]").replace("[8.5, 0.5]", "[84, 0.5]");
    let cases = [(camera("[3, 2]"), "no_mount", "is on no mount"), (far, "long_cable", "needs 92 m of cable")];
    for (plan, rule, words) in cases {
        let job = Job::new(&plan);
        for question in ["aim job.toml --keep", "aim job.toml", "place job.toml --cameras 0 --keep"] {
            let answer = job.run(&format!("{question} --json")).exits(1).json();
            assert_eq!(each(&answer["faults"], "rule"), json!([rule]));
            assert!(answer["failure"].as_str().unwrap().contains(words), "{answer}");
        }
        for reader in ["client", "installer"] {
            job.run(&format!("report job.toml --for {reader} -o page.html")).exits(1).prints(words);
            assert!(job.read("page.html").contains(words));
        }
    }
    Job::new(&camera("[3, 2]").replace("status = 'proposed'", "")).run("aim job.toml --keep").exits(0);
    Job::new(&camera("[3, 0.15]").replace("[8.5, 0.5]", "[82, 0.5]")).run("aim job.toml --keep").exits(0);
}

#[test]
fn cables_follow_the_axes_of_a_turned_building() {
    let plan = "defaults.height = 3\nwall = [{ line = [[0, 0], [8, 6], [5, 10], [-3, 4], [0, 0]] }]\n\
                zone = [{ area = [[0, 0], [8, 6], [5, 10], [-3, 4]], mounts = 'ceiling' }]\nhub = [{ at = [0.2, 1.4] }]\n\
                camera = [{ at = [4.8, 8.6], heading = 200, status = 'proposed' }]";
    // 8 m along, 3 m across and 3 m up. Along x and y it would be 17 m.
    assert_eq!(Job::new(plan).run("aim job.toml --keep --json").exits(0).json()["wiring"]["cable_length"], 16.0);
}

#[test]
fn zones_are_picked_and_models_withdrawn_for_one_run_only() {
    let job = Job::new(JOB);
    let rooms = |flags: &str| {
        let answer = job.run(&format!("place job.toml --coverage 95 {flags} --json")).exits(0).json();
        [each(&answer["cameras"], "room"), each(&answer["bill"], "model")]
    };
    assert_eq!(rooms("--only sho* --only OFFICE"), [json!(["Shop", "Office"]), json!(["dome"])]);
    assert_eq!(rooms("--private st* --without dome --save b.toml"), [json!(["Shop", "Office"]), json!(["turret"])]);
    assert!(job.read("b.toml").starts_with(JOB));
    job.run("place job.toml --coverage 95 --only Shoop").exits(2).says("did you mean `Shop`?");
    job.run("place job.toml --coverage 95 --without *").exits(2).says("no model is left for sale");
}

#[test]
fn feet_are_shown_and_typed_and_results_stay_in_metres() {
    let job = Job::new(&JOB.replace("currency", "units = 'ft'\ncurrency").replace("1.15", "'0.30/ft'"));
    let placed = job.run("place job.toml --coverage 95 --range 40ft --save job.toml --json").exits(0).json();
    assert!(job.read("job.toml").contains("range = 12.192") && job.read("job.toml").contains("'0.30/ft'"));
    let cable = placed["quote"]["lines"].as_array().unwrap().iter().find(|line| line["kind"] == "cable").unwrap();
    let feet = placed["wiring"]["cable_length"].as_f64().unwrap() / 0.3048;
    assert_eq!([&cable["unit"], &cable["cost"], &cable["count"]], [&json!("ft"), &json!(0.3), &json!(feet.round())]);
    let text = job.run("aim job.toml --keep").exits(0).prints("9 ft 2 in").prints("ft²").stdout;
    job.run("report job.toml -o page.html").exits(0);
    assert!(!text.contains("m²") && !job.read("page.html").contains("m²"));
    job.run("aim job.toml --keep --units m").exits(0).prints("2.8 m");
    let walker = job.run("escape job.toml --person 10,5ft --body 20in --json").json();
    assert_eq!([&walker["body"], &walker["routes"][0]["origin"]["at"]], [&json!(0.508), &json!([3.048, 1.524])]);
}

/// The layer and the first point of each entity of this `kind`.
fn entities(dxf: &str, kind: &str) -> Vec<(String, [f64; 2])> {
    let lines = Vec::from_iter(dxf.lines().map(str::trim));
    let all = lines.as_chunks::<2>().0.chunk_by(|_, next| next[0] != "0").filter(|groups| groups[0][1] == kind);
    let described = all.map(|groups| {
        let value = |code: &str| groups.iter().find(|group| group[0] == code).unwrap()[1];
        (value("8").to_owned(), ["10", "20"].map(|code| value(code).parse().unwrap()))
    });
    described.collect()
}

#[test]
fn the_dxf_lies_over_the_drawing_and_replaces_nobodys_work() {
    let line = |[x, y, to_x, to_y]: [u32; 4]| format!("0\nLINE\n8\nWALL\n10\n{x}\n20\n{y}\n11\n{to_x}\n21\n{to_y}\n");
    let corners = [[50_000, 20_000], [56_000, 20_000], [56_000, 24_000], [50_000, 24_000], [50_000, 20_000]];
    let walls =
        String::from_iter(corners.windows(2).map(|ends| line([ends[0][0], ends[0][1], ends[1][0], ends[1][1]])));
    let drawing = format!(
        "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n{walls}0\nENDSEC\n0\nEOF\n"
    );
    let job = Job::new(JOB);
    ["room.dxf", "theirs.dxf", "theirs.xlsx"].into_iter().for_each(|file| job.write(file, &drawing));
    for _ in 0..2 {
        job.run("place room.dxf --coverage 95 --fov 100 -o ours.dxf").exits(0);
    }
    let [(layer, at)] = &entities(&job.read("ours.dxf"), "CIRCLE")[..] else { panic!("one camera sees the room") };
    let off =
        corners.map(|[x, y]| (at[0] - f64::from(x)).hypot(at[1] - f64::from(y))).into_iter().fold(f64::MAX, f64::min);
    assert!(layer == "CCTV-CAMERAS" && (100.0..500.0).contains(&off), "{off} mm from a corner");
    assert!(job.read("ours.dxf").contains("$INSUNITS\r\n 70\r\n4\r\n"));
    for file in ["theirs.dxf", "theirs.xlsx"] {
        job.run(&format!("place job.toml --coverage 95 -o {file}")).exits(2).says("not as floorsight wrote it");
    }

    let placed = job.run("place job.toml --coverage 95 -o ours.dxf --json").exits(0).json();
    let (layers, points): (Vec<_>, Vec<_>) = entities(&job.read("ours.dxf"), "CIRCLE").into_iter().unzip();
    assert_eq!(json!(points), each(&placed["cameras"], "position"));
    assert_eq!([&layers[1], &layers[2]], ["CCTV-CAMERAS-1-GROUND", "CCTV-CAMERAS-2-FIRST"]);
    let lines = entities(&job.read("ours.dxf"), "POLYLINE");
    assert_eq!(
        ["CABLES", "VIEWS", "HUBS"].map(|kind| lines.iter().filter(|it| it.0.contains(kind)).count()),
        [4, 4, 1]
    );
}

#[test]
fn a_bad_quote_is_refused_at_its_key() {
    let cases = [
        ("margin = 27", "margin = 100", "margin"),
        ("tax = 19", "tax = -1", "tax"),
        ("1.15", "'1/cubit'", "0.30/ft"),
        ("311.11", "311.111", "two decimals"),
        ("name = \"Rack\"", "floor = 'Cellar'", "Cellar"),
    ];
    for (good, bad, words) in cases {
        Job::new(&JOB.replace(good, bad)).run("aim job.toml").exits(2).says(words).says("job.toml:");
    }
}

#[test]
fn the_first_job_of_the_readme_is_a_quote_for_the_sales_floor_the_till_and_the_door() {
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let line = readme
        .replace("\\\n", " ")
        .lines()
        .find_map(|line| shlex::split(line.strip_prefix("floorsight ").filter(|rest| rest.starts_with("report"))?));
    let (folder, mut words) = (tempfile::tempdir().unwrap(), line.unwrap());
    let page = folder.path().join(Path::new(&words.pop().unwrap()));
    Run::of(floorsight(words).arg(&page), "").exits(0);
    let page = fs::read_to_string(page).unwrap();
    for words in ["Faces can be identified at Entrance.", "Seen in full: Tills.", "Kept private: WC.", "Accepted by"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn what_a_mask_blacks_out_is_measured_and_is_not_promised_to_the_client() {
    let plan = "defaults = { height = 2.8, fov = 60, pixels = 4000 }
wall = [{ line = [[0, 0], [8, 0], [8, 4], [0, 4], [0, 0]] }, { line = [[6, 0], [6, 4]], thickness = 0.02 }]
door = [{ line = [[6, 1.5], [6, 2.5]] }]
zone = [
  { name = 'Hall', area = [[0, 0], [6, 0], [6, 4], [0, 4]] },
  { name = 'Till', area = [[4, 1.8], [5, 1.8], [5, 2.2], [4, 2.2]], must = 'see' },
  { name = 'Safe', area = [[4, 3], [5, 3], [5, 3.5], [4, 3.5]], must = 'see' },
  { name = 'WC', area = [[6, 0], [8, 0], [8, 4], [6, 4]], must = 'hide' },
]
[[camera]]
at = [0.15, 2]
heading = 90
status = 'proposed'
";
    let job = Job::new(plan);
    let answer = &job.run("report job.toml -o page.html --json").exits(0).json()["aim"];
    // The mask is a wedge as wide as the door and a little more, and this picture has no top or bottom.
    let [left, right] = [0, 2].map(|side| answer["masks"][0]["parts"][0]["part"][side].as_f64().unwrap());
    let wedge = [0.5 - left, right - 0.5].map(|share| 5.8_f64.powi(2) * (60.0 * share).to_radians().tan() / 2.0);
    let (lost, floor) = (&answer["blackout"], &answer["coverage"]["floor"]);
    let [area, share, all, seen] =
        [&lost["area"], &lost["percent"], &floor["area"], &floor["seen_area"]].map(|it| it.as_f64().unwrap());
    assert!((area - wedge[0] - wedge[1]).abs() < 0.02 && (share - 100.0 * (seen - area) / all).abs() < 0.01, "{lost}");
    assert_eq!(lost["zones"], json!(["Till"]));
    let page = job.read("page.html");
    assert!(page.contains(&format!("<b>{share:.1}%</b> of")) && page.contains(&format!("With them set, {share:.1}%")));
    assert!(page.contains("Seen in full: Safe.") && page.contains("blacked out by a privacy mask: Till."));
    job.run("aim job.toml --keep").exits(0).prints("A mask blacks out part of what must be seen: Till.");
    job.write("job.toml", &format!("{plan}[[camera]]\nat = [5.8, 2]\nheading = 270\nfov = 170\n"));
    assert!(job.run("aim job.toml --keep --json").exits(0).json()["blackout"]["area"].as_f64().unwrap() < 0.3);
}
