//! The check of an answer about a building can fail: each false claim is caught, and named.
//!
//! An answer is made false by changing it, or by holding it against a plan that differs from its own in one thing.

use floorsight::{AimOptions, CameraAnswer, Control, ErrorKind, PlaceOptions, Status, verify};
use floorsight::{EscapeOptions, GuardOptions, Place, SneakOptions};

use crate::random::{briefly, plan_of};

/// A hall with a shelf, a till and an entrance, and behind a door a private room.
const SHOP: &str = "version = 3
wall = [
    { line = [[4, 0], [10, 0], [10, 6], [0, 6], [0, 0], [4, 0]], thickness = 0.2 },
    { line = [[7, 0], [7, 6]], thickness = 0.1 },
]
obstacle = [{ area = [[3, 3], [4, 3], [4, 5], [3, 5]], height = 1.9 }]
door = [{ name = 'Inner', line = [[7, 1], [7, 2]] }, { name = 'Entrance', line = [[1, 0], [2, 0]] }]
zone = [
    { name = 'Hall', area = [[0, 0], [7, 0], [7, 6], [0, 6]] },
    { name = 'WC', area = [[7, 0], [10, 0], [10, 6], [7, 6]], must = 'hide' },
    { name = 'Till', area = [[5, 1], [6, 1], [6, 2], [5, 2]], must = 'see', density = 200 },
]
[defaults]
height = 2.8
density = 125
[model.dome]
fov = [60, 100]
vertical_fov = [34, 56]
pixels = 2688
price = 100
";
const CAMERA: &str = "[[camera]]\nmodel = 'dome'\nat = [0.2, 1]\nheading = 70\ntilt = 28\nfov = 100\n";

#[track_caller]
fn changed(text: &str, (from, to): (&str, &str)) -> String {
    assert!(text.contains(from), "{from}");
    text.replacen(from, to, 1)
}

#[track_caller]
fn assert_caught(outcome: floorsight::Result<()>, complaint: &str) {
    let error = outcome.expect_err(complaint);
    assert!(
        error.kind() == ErrorKind::Verification && error.message().contains(complaint),
        "{error}, not {complaint:?}"
    );
}

fn kept(text: &str) -> CameraAnswer {
    floorsight::aim(&plan_of(text), &AimOptions::new().keep(true), &Control::new()).unwrap()
}

#[test]
fn an_answer_for_a_slightly_different_building_is_caught() {
    let (text, options) = (format!("{SHOP}{CAMERA}"), AimOptions::new().keep(true));
    let answer = kept(&text);
    assert_eq!((answer.status, answer.masks.len()), (Status::Optimal, 1));
    verify::aim(&plan_of(&text), &options, &answer).unwrap();
    let cases = [
        (("height = 1.9", "height = 1.95"), "camera 1 does not see"),
        (("height = 1.9", "height = 1.85"), "camera 1 sees"),
        (("[4, 3], [4, 5]", "[4.05, 3], [4, 5]"), "camera 1 does not see"),
        (("vertical_fov = [34, 56]", "vertical_fov = [34, 54]"), "camera 1 does not see"),
        (("pixels = 2688", "pixels = 1500"), "camera 1 does not see"),
        (("pixels = 2688", "pixels = 2688\nrange = 7"), "camera 1 does not see"),
        (("density = 200", "density = 200, weight = 2"), "the weight of the floor"),
        (("density = 200", "density = 200, views = 2"), "the zone \"Till\" is said to be seen"),
        (("density = 200", "density = 200, models = ['other']"), "the zone \"Till\" is said to be seen"),
        (("name = 'Entrance',", "name = 'Entrance', must = 'see',"), "the number of things that must be seen"),
        (("[[7, 1], [7, 2]]", "[[7, 1], [7, 2]], sight = 'glass'"), "looks into the zone \"WC\""),
        (("[[7, 1], [7, 2]]", "[[7, 1], [7, 2.5]]"), "has no mask over its view into the zone \"WC\""),
        (("heading = 70", "heading = 71"), "camera 1 may not be changed"),
        (("at = [0.2, 1]", "at = [0.2, 1.1]"), "camera 1 may not move"),
    ];
    for (change, complaint) in cases {
        let other = changed(&text, change)
            + if change.1.contains("other") { "[model.other]\nfov = 90\npixels = 1" } else { "" };
        assert_caught(verify::aim(&plan_of(&other), &options, &answer), complaint);
    }
}

#[test]
fn a_failure_that_is_not_there_is_caught() {
    let (text, options) = (format!("{SHOP}{CAMERA}"), AimOptions::new().keep(true));
    let cases = [
        (("density = 200", "density = 200, views = 2"), "the zone \"Till\" is seen, but is said not to be"),
        (("[[7, 1], [7, 2]]", "[[7, 1], [7, 2]], sight = 'glass'"), "no camera looks into the zone \"WC\""),
    ];
    for (change, complaint) in cases {
        let (other, plan) = (changed(&text, change), plan_of(&text));
        verify::aim(&plan_of(&other), &options, &kept(&other)).unwrap();
        assert_caught(verify::aim(&plan, &options, &kept(&other)), complaint);
    }
}

#[test]
fn a_figure_that_was_changed_is_caught() {
    let (text, options) = (format!("{SHOP}{CAMERA}status = 'proposed'"), AimOptions::new().keep(true));
    let (plan, answer) = (plan_of(&text), kept(&text));
    verify::aim(&plan, &options, &answer).unwrap();
    type Change = fn(&mut CameraAnswer);
    let cases: [(Change, &str); 12] = [
        (|it| it.coverage.floor.percent += 0.01, "the percentage of the floor"),
        (|it| it.coverage.zones[0].share.seen_area += 0.01, "the area that is seen of the zone \"Hall\""),
        (|it| it.coverage.zones[2].least_density = Some(999.0), "the density of the zone \"Till\""),
        (|it| drop(it.coverage.zones.pop()), "is missing"),
        (|it| it.cameras[0].heading += 1.0, "saved otherwise than it is shown"),
        (|it| it.cameras[0].position = Some([0.2, 1.01]), "saved otherwise than it is shown"),
        (|it| it.cameras[0].fov = Some(90.0), "saved otherwise than it is shown"),
        (|it| it.masks.clear(), "the masks"),
        (|it| it.price = Some(99.0), "the price"),
        (|it| it.bill = Some(Vec::new()), "the bill"),
        (|it| (it.value, it.lower_bound) = (Some(0), Some(0)), "the value"),
        (|it| it.lower_bound = Some(0), "the status"),
    ];
    for (change, complaint) in cases {
        let mut doctored = answer.clone();
        change(&mut doctored);
        assert_caught(verify::aim(&plan, &options, &doctored), complaint);
    }
}

#[test]
fn a_new_camera_that_breaks_a_rule_is_caught() {
    let options = PlaceOptions::coverage(60.0);
    let answer = floorsight::place(&plan_of(SHOP), &options, &briefly()).unwrap();
    verify::place(&plan_of(SHOP), &options, &answer).unwrap();
    assert_caught(verify::place(&plan_of(SHOP), &PlaceOptions::coverage(99.9), &answer), "the value");
    assert_caught(verify::place(&plan_of(SHOP), &PlaceOptions::coverage(100.0), &answer), "the value");
    let cases = [
        (
            SHOP.replace("thickness", "mount = false, thickness")
                .replace("name = 'Inner',", "name = 'Inner', sight = 'glass',"),
            "hangs on nothing",
        ),
        (changed(SHOP, ("name = 'Hall',", "name = 'Hall', mount = false,")), "is where none may be"),
        (changed(SHOP, ("name = 'Hall',", "name = 'Hall', height = 2.5,")), "does not hang at the height of its mount"),
        (changed(SHOP, ("name = 'Hall',", "name = 'Hall', outdoor = true,")) + "outdoor = false", "is out of doors"),
        (changed(SHOP, ("density = 125", "density = 125\nstandoff = 0.3")), "is too near to something solid"),
        (changed(SHOP, ("price = 100", "price = 100\ninstall = 20")), "the bill"),
        (changed(SHOP, ("price = 100", "[model.other]\npixels = 1\nprice = 1")), "is none that may be added"),
        (changed(SHOP, ("price = 100", "price = 100\ntilt = 77")), "may not be tilted"),
    ];
    for (other, complaint) in cases {
        assert_caught(verify::place(&plan_of(&other), &options, &answer), complaint);
    }
    let zoomed = changed(SHOP, ("[60, 100]", "[20, 50]"));
    let zoomed_answer = floorsight::place(&plan_of(&zoomed), &options, &briefly()).unwrap();
    assert_caught(verify::place(&plan_of(SHOP), &options, &zoomed_answer), "cannot zoom");
}

/// A corridor with a door at each end and one into a vault, and a camera on its wall that sees across it.
const BANK: &str = "version = 3
wall = [{ line = [[4, 0], [9, 0], [9, 3], [0, 3], [0, 0], [4, 0]] }, { line = [[7, 0], [7, 3]] }]
door = [{ line = [[0, 1], [0, 2]] }, { line = [[7, 1], [7, 2]], cost = 3 }]
zone = [{ area = [[0, 0], [7, 0], [7, 3], [0, 3]] }, { name = 'Vault', area = [[7, 0], [9, 0], [9, 3], [7, 3]] }]
person = [{ at = [8, 1.5] }]
[[camera]]
at = [4, 0.15]
heading = 0
fixed = true
[defaults]
fov = 30
range = 3
";
const SHORT_SIGHTED: (&str, &str) = ("range = 3", "range = 2");
const NARROWED: (&str, &str) = ("[[7, 1], [7, 2]]", "[[7, 1], [7, 1.3]]");

#[test]
fn a_false_route_or_verdict_of_sneak_is_caught() {
    let options = SneakOptions::new().from(Place::Outside).to(Place::zone("Vault"));
    let ask = |text: &str| floorsight::sneak(&plan_of(text), &options, &Control::new()).unwrap();
    let texts = [BANK.to_owned(), changed(BANK, SHORT_SIGHTED), changed(BANK, NARROWED)];
    let [seen, unseen, shut] = [0, 1, 2].map(|place| (plan_of(&texts[place]), ask(&texts[place])));
    assert_eq!(
        [&seen, &unseen, &shut].map(|it| it.1.routes[0].watched.map(|cells| cells > 0)),
        [Some(true), Some(false), None]
    );
    let with_routes = |(plan, own): &(_, floorsight::SneakAnswer), other: &floorsight::SneakAnswer| {
        let mut answer = own.clone();
        answer.routes.clone_from(&other.routes);
        verify::sneak(plan, &options, &answer)
    };
    [&seen, &unseen, &shut].into_iter().for_each(|it| with_routes(it, &it.1).unwrap());
    assert_caught(with_routes(&seen, &unseen.1), "a route is said to be seen by the cameras at {}");
    assert_caught(with_routes(&unseen, &seen.1), "there is an unseen route");
    assert_caught(with_routes(&seen, &shut.1), "there is a route");
    assert_caught(with_routes(&shut, &seen.1), "a route is blocked");
    let mut free = seen.1.clone();
    free.routes[0].door_cost = Some(1);
    assert_caught(with_routes(&seen, &free), "the doors of a route cost 4");
}

#[test]
fn a_barrier_with_a_gap_is_caught() {
    let options = GuardOptions::new(Place::zone("Vault"));
    let ask = |text: &str| floorsight::guard(&plan_of(text), &options, &Control::new()).unwrap();
    let (mut answer, short) = (ask(BANK), changed(BANK, SHORT_SIGHTED));
    assert_eq!(answer.layout.value, Some(0));
    verify::guard(&plan_of(BANK), &options, &answer).unwrap();
    let mut spare = answer.clone();
    spare.if_fails_tracks[0] = None;
    assert_caught(verify::guard(&plan_of(BANK), &options, &spare), "a walk is seen by no cameras but those at {0}");
    spare.walled_off = true;
    assert_caught(verify::guard(&plan_of(BANK), &options, &spare), "walls alone allow a walk after all");
    // The same camera with its true view, which ends 85 cm before the other wall.
    let alone = kept(&short);
    (answer.layout.coverage, answer.layout.cameras, answer.layout.before) =
        (alone.coverage, alone.cameras, alone.before);
    assert_caught(verify::guard(&plan_of(&short), &options, &answer), "a walk is seen by no cameras but those at {}");
}

#[test]
fn a_false_way_out_is_caught() {
    let (options, shut) = (EscapeOptions::new(), changed(BANK, NARROWED));
    let ask = |text: &str| floorsight::escape(&plan_of(text), &options, &Control::new()).unwrap();
    let (plan, mut answer) = (plan_of(BANK), ask(BANK));
    assert_eq!((answer.value, ask(&shut).status), (4, Status::Infeasible));
    verify::escape(&plan, &options, &answer).unwrap();
    verify::escape(&plan_of(&shut), &options, &ask(&shut)).unwrap();
    assert_caught(verify::escape(&plan, &options, &ask(&shut)), "there is a way out");
    let walled = changed(BANK, ("person", "obstacle = [{ line = [[3, 0], [3, 3]] }]\nperson"));
    assert_caught(verify::escape(&plan_of(&walled), &options, &answer), "a route is blocked");
    answer.value -= answer.doors.remove(0).cost;
    assert_caught(verify::escape(&plan, &options, &answer), "1 people pass the door");
}
