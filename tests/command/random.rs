//! Seeded random buildings. `verify` is the naive twin: it tries every claim at sample points, by segment tests.

use floorsight::{AimOptions, CameraAnswer, Control, Must, PlaceOptions, Plan, ReadOptions, Status, verify};
use floorsight::{EscapeOptions, GuardOptions, Place, SneakOptions};
use floorsight_base::testing::trials;

use crate::sites::{Contents, Placing, site};

#[track_caller]
pub fn plan_of(text: &str) -> Plan {
    floorsight::read(text.as_bytes(), &ReadOptions::new())
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .plans
        .remove(0)
}

/// A fixed amount of search, the same on every machine.
pub fn briefly() -> Control {
    Control::new().threads(1).work_limit(3_000)
}

fn kept(plan: &Plan) -> CameraAnswer {
    floorsight::aim(plan, &AimOptions::new().keep(true), &Control::new().threads(1)).unwrap()
}

#[test]
fn no_coverage_privacy_or_zone_is_claimed_falsely_for_any_cameras() {
    // How often a zone that must be seen, and one that must be hidden, failed and held.
    let mut verdicts = [[0; 2]; 2];
    trials(60, |rng| {
        let placing = Placing::any(rng);
        let text = site(rng, placing, Contents::Cameras);
        let (plan, options) = (plan_of(&text), AimOptions::new().keep(true));
        let answer = kept(&plan);
        verify::aim(&plan, &options, &answer).unwrap_or_else(|error| panic!("{error}\n{text}"));
        for zone in answer.coverage.zones.iter().filter(|zone| matches!(zone.must, Some(Must::See | Must::Hide))) {
            verdicts[usize::from(zone.must == Some(Must::Hide))][usize::from(zone.holds() == Some(true))] += 1;
        }
    });
    assert!(verdicts.as_flattened().iter().all(|&count| count > 0), "{verdicts:?}");
}

#[test]
fn cameras_see_the_same_wherever_the_building_lies() {
    trials(15, |rng| {
        let placings = [Placing::default(), Placing::any(rng)];
        let [here, there] = placings.map(|placing| kept(&plan_of(&site(&mut rng.clone(), placing, Contents::Cameras))));
        assert!((here.coverage.floor.percent - there.coverage.floor.percent).abs() < 0.01);
        let verdicts = |answer: &CameraAnswer| Vec::from_iter(answer.coverage.zones.iter().map(|zone| zone.holds()));
        assert_eq!((here.status, verdicts(&here)), (there.status, verdicts(&there)));
    });
}

#[test]
fn placed_cameras_keep_every_rule_and_reach_their_goal() {
    let mut met = 0;
    trials(6, |rng| {
        let placing = Placing::any(rng);
        let text = site(rng, placing, Contents::Models);
        let goals = [
            PlaceOptions::coverage(95.0),
            PlaceOptions::coverage(70.0),
            PlaceOptions::budget(900.0),
            PlaceOptions::cameras(3),
        ];
        let (plan, options) = (plan_of(&text), &goals[rng.usize(..goals.len())]);
        let answer = floorsight::place(&plan, options, &briefly()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        verify::place(&plan, options, &answer).unwrap_or_else(|error| panic!("{error} for {options:?}\n{text}"));
        met += usize::from(answer.value.is_some());
    });
    assert!(met > 0);
}

#[test]
fn a_proven_price_stays_when_the_building_is_shifted_and_turned_by_whole_degrees() {
    let mut proven = 0;
    trials(6, |rng| {
        let moved = Placing { turn: f64::from(rng.u16(..360)), ..Placing::any(rng) };
        let [here, there] = [Placing::default(), moved].map(|placing| {
            let plan = plan_of(&site(&mut rng.clone(), placing, Contents::Models));
            floorsight::place(&plan, &PlaceOptions::coverage(75.0), &briefly()).unwrap()
        });
        // Each bound holds for the other too, which makes two proven prices equal.
        for (one, other) in [(&here, &there), (&there, &here)] {
            let [bound, value] = [one.lower_bound, other.value].map(|price| price.unwrap_or(u64::MAX));
            assert!(bound <= value, "{bound} is proven, but {value} found, with {moved:?}");
        }
        proven += usize::from([here.status, there.status] == [Status::Optimal; 2]);
    });
    assert!(proven > 0);
}

#[test]
fn routes_can_be_walked_and_none_is_denied_falsely() {
    let mut unseen = [0; 2];
    trials(10, |rng| {
        let placing = Placing::any(rng);
        let text = site(rng, placing, Contents::Cameras);
        let (plan, body, control) = (plan_of(&text), [0.2, 0.5, 0.5, 0.8][rng.usize(..4)], Control::new().threads(1));
        let start = if rng.bool() { Place::Outside } else { Place::zone("Hall") };
        let options = SneakOptions::new().from(start).to(Place::zone("Back")).body(body);
        let answer = floorsight::sneak(&plan, &options, &control).unwrap();
        verify::sneak(&plan, &options, &answer).unwrap_or_else(|error| panic!("{error} for {options:?}\n{text}"));
        answer.routes[0].watched.into_iter().for_each(|cells| unseen[usize::from(cells == 0)] += 1);
        let options = EscapeOptions::new().everyone(true).body(body);
        let answer = floorsight::escape(&plan, &options, &control).unwrap();
        verify::escape(&plan, &options, &answer).unwrap_or_else(|error| panic!("{error} for {options:?}\n{text}"));
    });
    assert!(unseen.iter().all(|&count| count > 0), "{unseen:?}");
}

#[test]
fn no_walk_passes_a_barrier() {
    let mut barriers = 0;
    trials(5, |rng| {
        let placing = Placing::any(rng);
        let text = site(rng, placing, Contents::Models);
        let (plan, options) = (plan_of(&text), GuardOptions::new(Place::zone("Back")).depth(rng.usize(1..=2)));
        let answer = floorsight::guard(&plan, &options, &briefly()).unwrap_or_else(|error| panic!("{error}\n{text}"));
        verify::guard(&plan, &options, &answer).unwrap_or_else(|error| panic!("{error} for {options:?}\n{text}"));
        barriers += usize::from(answer.layout.value.is_some());
    });
    assert!(barriers > 0);
}
