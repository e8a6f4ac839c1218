//! `aim` and `place` against trying every pose of every camera, on the sight of `verify`.

use fastrand::Rng;

use super::*;
use crate::plan::{Camera, Must};
use crate::testing::plans::{add_cameras, add_must_zones, random_floor};
use crate::testing::trials;

/// A bit for each cell of a plan with at most 64.
type Seen = u64;

fn seen(plan: &Plan, camera: &Camera, heading: f64) -> Seen {
    verify::sight::view(plan, camera, heading).iter().map(|&cell| 1 << plan.index(cell).unwrap()).sum()
}

fn all_views(plan: &Plan, camera: &Camera) -> Vec<Seen> {
    let step = if camera.ray_type.is_some() { 90.0 } else { plan.lens(camera).step };
    let multiples = (0..).map(|steps| f64::from(steps) * step).take_while(|&heading| heading < 360.0 && !camera.fixed);
    multiples.chain(camera.heading).map(|heading| seen(plan, camera, heading)).collect()
}

/// The blind weight, if the `must` zones hold.
fn blind(plan: &Plan, seen: Seen) -> Option<u64> {
    (0..plan.grid.len()).try_fold(0, |sum, index| {
        let (symbol, is_seen) = (plan.symbol(index), seen >> index & 1 == 1);
        let holds = symbol.must.is_none_or(|must| is_seen == (must == Must::See));
        holds.then_some(sum + if is_seen { 0 } else { symbol.weight })
    })
}

/// The least blind weight with at most 0, 1 and so on up to all `mounts` in use.
fn optima(plan: &Plan, mounts: &[Cell]) -> Vec<Option<u64>> {
    let mut states = vec![(0, 0)];
    let added = mounts.iter().map(|&cell| (Camera::new(cell), 1));
    for (camera, cost) in plan.cameras.iter().map(|camera| (camera.clone(), 0)).chain(added) {
        let mut options: Vec<_> = all_views(plan, &camera).into_iter().map(|view| (view, cost)).collect();
        options.extend((cost > 0).then_some((0, 0)));
        let after = |&(seen, used): &(Seen, usize)| options.iter().map(move |(view, cost)| (seen | view, used + cost));
        states = states.iter().flat_map(after).collect();
        states.sort_unstable();
        states.dedup();
    }
    let values: Vec<_> = states.iter().filter_map(|&(seen, used)| Some((blind(plan, seen)?, used))).collect();
    let best = |most| values.iter().filter(|&&(_, used)| used <= most).map(|&(value, _)| value).min();
    (0..=mounts.len()).map(best).collect()
}

fn small_plan(rng: &mut Rng, most_cameras: usize) -> Plan {
    let (rows, cols) = (rng.usize(1..=7), rng.usize(1..=8));
    let mut plan = random_floor(rng, rows, cols);
    if rng.bool() {
        add_must_zones(rng, &mut plan);
    }
    let count = rng.usize(..=most_cameras);
    add_cameras(rng, &mut plan, count);
    plan
}

fn plan_with_few_mounts(rng: &mut Rng) -> Plan {
    loop {
        let plan = small_plan(rng, 2);
        if (1..=4).contains(&plan.free_mounts().len()) {
            return plan;
        }
    }
}

fn assert_proven(answer: &CameraAnswer, optimum: Option<u64>) {
    assert_eq!((answer.value, answer.lower_bound), (optimum, optimum), "{:?}", answer.reason);
}

/// No camera can go back or away for free, and if today's headings are as good, nothing is changed at all.
fn assert_nothing_for_nothing(plan: &Plan, answer: &CameraAnswer) {
    let Some(value) = answer.value else { return };
    let blind_when_undone = |undone: &dyn Fn(usize) -> bool| {
        let view = |(place, aimed): (usize, &crate::AimedCamera)| match plan.cameras.get(place) {
            Some(own) => seen(plan, own, own.heading.filter(|_| undone(place)).unwrap_or(aimed.heading)),
            None if undone(place) => 0,
            None => seen(plan, &Camera::new(aimed.cell()), aimed.heading),
        };
        blind(plan, answer.cameras.iter().enumerate().map(view).fold(0, |all, view| all | view))
    };
    let changed = |camera: &crate::AimedCamera| camera.added || camera.turn.is_some_and(|turn| turn != 0.0);
    for place in (0..answer.cameras.len()).filter(|&place| changed(&answer.cameras[place])) {
        assert!(blind_when_undone(&|other| other == place).is_none_or(|blind| blind > value), "camera {place}");
        assert!(blind_when_undone(&|_| true).is_none_or(|blind| blind > value));
    }
}

#[test]
fn aim_equals_exhaustive_search() {
    trials(1500, |rng| {
        let plan = small_plan(rng, 4);
        let answer = aimed(&plan, &AimOptions::new());
        assert_proven(&answer, optima(&plan, &[])[0]);
        assert_nothing_for_nothing(&plan, &answer);
    });
}

#[test]
fn keep_equals_aim_with_every_camera_fixed() {
    trials(500, |rng| {
        let mut plan = small_plan(rng, 5);
        plan.cameras.retain(|camera| camera.heading.is_some());
        let mut kept = aimed(&plan, &AimOptions::new().keep(true));
        kept.cameras.iter_mut().for_each(|camera| camera.fixed = true);
        plan.cameras.iter_mut().for_each(|camera| camera.fixed = true);
        assert_proven(&kept, optima(&plan, &[])[0]);
        assert_eq!(kept.cameras, aimed(&plan, &AimOptions::new()).cameras);
    });
}

#[test]
fn place_and_its_curve_equal_exhaustive_search() {
    trials(600, |rng| {
        let plan = plan_with_few_mounts(rng);
        let optima = optima(&plan, &plan.free_mounts());
        let (count, curve) = (rng.usize(..optima.len()), rng.bool());
        let answer = placed(&plan, &PlaceOptions::cameras(count).curve(curve));
        assert_proven(&answer, optima[count]);
        assert_nothing_for_nothing(&plan, &answer);
        let points: Vec<_> = answer.curve.iter().map(|point| (point.value, point.lower_bound)).collect();
        let expected = optima[..=count].iter().filter(|_| curve).map(|&optimum| (optimum, optimum));
        assert_eq!(points, expected.collect::<Vec<_>>());
    });
}

#[test]
fn ample_budget_adds_no_more_cameras_than_its_coverage_takes() {
    trials(600, |rng| {
        let mut plan = plan_with_few_mounts(rng);
        plan.legend.iter_mut().for_each(|symbol| symbol.must = None);
        let optima = optima(&plan, &plan.free_mounts());
        let answer = placed(&plan, &PlaceOptions::cameras(optima.len()));
        let added = answer.cameras.iter().filter(|camera| camera.added).count();
        assert_eq!(Some(added), optima.iter().position(|&optimum| optimum == answer.value));
    });
}

#[test]
fn fewest_cameras_for_a_coverage_equal_exhaustive_search() {
    trials(600, |rng| {
        let plan = plan_with_few_mounts(rng);
        let (total, tenths) = (Loss::total(&plan).weight, rng.u64(..=40) * 25);
        let enough = |blind: &Option<u64>| blind.is_some_and(|blind| 1000 * blind <= (1000 - tenths) * total);
        let fewest = optima(&plan, &plan.free_mounts()).iter().position(enough);
        let answer = placed(&plan, &PlaceOptions::coverage(tenths as f64 / 10.0));
        assert_proven(&answer, fewest.map(|count| count as u64));
    });
}

#[test]
fn stopped_search_is_legal_and_its_bounds_hold() {
    trials(600, |rng| {
        let plan = plan_with_few_mounts(rng);
        let optima = optima(&plan, &plan.free_mounts());
        let count = rng.usize(..optima.len());
        let options = PlaceOptions::cameras(count).curve(rng.bool());
        let answer = place(&plan, &options, &Control::new().threads(1).work_limit(rng.u64(..12))).unwrap();
        verify::place(&plan, &options, &answer).unwrap();
        let points = answer.curve.iter().map(|point| (point.cameras, point.lower_bound, point.value));
        for (count, bound, value) in points.chain([(count, answer.lower_bound, answer.value)]) {
            assert!([bound, optima[count], value].map(|number| number.unwrap_or(u64::MAX)).is_sorted());
        }
        assert_nothing_for_nothing(&plan, &answer);
    });
}

#[test]
fn cells_at_fault_are_impossible_by_themselves() {
    let mut conflicts = 0;
    trials(3000, |rng| {
        let mut plan = small_plan(rng, 3);
        let answer = aimed(&plan, &AimOptions::new());
        if answer.status != Status::Infeasible {
            return;
        }
        let spare = |plan: &mut Plan, cells: &dyn Fn(Cell) -> bool| {
            for index in 0..plan.grid.len() {
                if plan.symbol(index).must == Some(Must::See) && cells(plan.cell(index)) {
                    plan.grid[index] = 0;
                }
            }
        };
        spare(&mut plan, &|cell| !answer.at_fault.contains(&cell));
        assert_eq!(optima(&plan, &[]), [None]);
        if answer.reason.unwrap().ends_with("at once") {
            conflicts += 1;
            for &left_out in &answer.at_fault {
                let mut easier = plan.clone();
                spare(&mut easier, &|cell| cell == left_out);
                assert_ne!(optima(&easier, &[]), [None], "{left_out} is not needed for the conflict");
            }
        }
    });
    assert!(conflicts > 0 || std::env::var_os("FLOORSIGHT_TRIALS").is_some());
}
