//! Models, prices, doors, views and movable cameras against trying every layout, on the sight of `verify`.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::plan::{Camera, Kind, Must};
use crate::testing::plans::{add_cameras, add_must_zones, make_real, random_floor};
use crate::testing::trials;

/// A layout so far: the cells with at least one, two and three views, the cells that hold a camera, and what is added.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    seen: [u64; 3],
    taken: u64,
    count: u64,
    money: u64,
}

fn bit(plan: &Plan, cell: Cell) -> u64 {
    1 << plan.index(cell).unwrap()
}

/// What `camera` serves on `cell` at each heading that it may take there, with whole doors.
fn all_views(plan: &Plan, camera: &Camera, cell: Cell) -> BTreeSet<u64> {
    let step = if camera.ray_type.is_some() { 90.0 } else { plan.lens(camera).step };
    let multiples = (0..).map(|steps| f64::from(steps) * step).take_while(|&heading| heading < 360.0 && !camera.fixed);
    let doors =
        Vec::from_iter(plan.doors().iter().map(|door| door.cells.iter().map(|&cell| bit(plan, cell)).sum::<u64>()));
    let view = |heading| {
        let cells = verify::sight::served(plan, &Camera { cell, ..camera.clone() }, heading);
        let seen: u64 = cells.into_iter().map(|cell| bit(plan, cell)).sum();
        doors.iter().filter(|&door| door & seen != 0).fold(seen, |seen, door| seen | door)
    };
    multiples.chain(camera.heading).map(view).collect()
}

/// The blind weight, the count and the price of every layout that keeps the rules.
fn layouts(plan: &Plan) -> BTreeSet<[u64; 3]> {
    let mounts = Plan { cameras: Vec::new(), ..plan.clone() }.free_mounts();
    let with = |states: &BTreeSet<State>, camera: &Camera, cell: Cell, [count, money]: [u64; 2]| {
        let (views, here) = (all_views(plan, camera, cell), bit(plan, cell));
        let free = states.iter().filter(|state| state.taken & here == 0);
        Vec::from_iter(free.flat_map(|state| {
            views.iter().map(move |view| State {
                seen: [
                    state.seen[0] | view,
                    state.seen[1] | state.seen[0] & view,
                    state.seen[2] | state.seen[1] & view,
                ],
                taken: state.taken | here,
                count: state.count + count,
                money: state.money + money,
            })
        }))
    };
    let mut states = BTreeSet::from([State::default()]);
    for camera in &plan.cameras {
        let cells = mounts.iter().copied().filter(|_| camera.movable).chain([camera.cell]);
        states = cells.flat_map(|cell| with(&states, camera, cell, [0, 0])).collect();
    }
    let mut for_sale =
        Vec::from_iter((0..).zip(&plan.models).filter_map(|(place, model)| Some((Some(place), model.price?))));
    for_sale.extend(for_sale.is_empty().then_some((None, 1)));
    for &cell in &mounts {
        let add =
            |&(model, price): &(_, u32)| with(&states, &Camera { model, ..Camera::new(cell) }, cell, [1, price.into()]);
        let more: Vec<State> = for_sale.iter().flat_map(add).collect();
        states.extend(more);
    }
    // The cells of each symbol.
    let mut cells = vec![0_u64; plan.legend.len()];
    plan.grid.iter().enumerate().for_each(|(index, &id)| cells[usize::from(id)] |= 1 << index);
    let blind = |state: &State| {
        let mut sum = 0;
        for (symbol, &cells) in plan.legend.iter().zip(&cells) {
            match symbol.must {
                Some(Must::See) if cells & !state.seen[usize::from(symbol.views) - 1] != 0 => return None,
                Some(Must::Hide) if cells & state.seen[0] != 0 => return None,
                _ if symbol.kind == Kind::Floor => {
                    sum += symbol.weight * u64::from((cells & !state.seen[0]).count_ones())
                }
                _ => {}
            }
        }
        Some(sum)
    };
    states.iter().filter_map(|state| Some([blind(state)?, state.count, state.money])).collect()
}

fn real_plan(rng: &mut Rng) -> Plan {
    loop {
        let (rows, cols) = (rng.usize(1..=6), rng.usize(1..=7));
        let mut plan = random_floor(rng, rows, cols);
        if rng.bool() {
            add_must_zones(rng, &mut plan);
        }
        let count = rng.usize(..=3);
        add_cameras(rng, &mut plan, count);
        make_real(rng, &mut plan);
        if (1..=5).contains(&(plan.free_mounts().len() + plan.cameras.len())) && plan.free_mounts().len() <= 4 {
            return plan;
        }
    }
}

/// A question about `plan`, and the best value of `layouts` for it.
fn question(rng: &mut Rng, plan: &Plan, layouts: &BTreeSet<[u64; 3]>) -> (PlaceOptions, Option<u64>) {
    let least_blind =
        |fits: &dyn Fn(&[u64; 3]) -> bool| layouts.iter().find(|layout| fits(layout)).map(|layout| layout[0]);
    match rng.u8(..3) {
        0 if plan.has_prices() => {
            let money = 5_000 * rng.u64(..12);
            (PlaceOptions::budget(money as f64 / 100.0).curve(rng.bool()), least_blind(&|layout| layout[2] <= money))
        }
        1 => {
            let count = rng.u64(..4);
            (PlaceOptions::cameras(count as usize).curve(rng.bool()), least_blind(&|layout| layout[1] <= count))
        }
        _ => {
            let (total, percent) = (Loss::total(plan).weight, 5 * rng.u64(..=16));
            let enough = layouts.iter().filter(|layout| 100 * layout[0] <= (100 - percent) * total);
            (PlaceOptions::coverage(percent as f64), enough.map(|layout| layout[2]).min())
        }
    }
}

#[test]
fn every_goal_and_its_curve_equal_exhaustive_search() {
    let (mut moves, mut mixes) = (0, 0);
    trials(1200, |rng| {
        let plan = real_plan(rng);
        let layouts = layouts(&plan);
        let (options, optimum) = question(rng, &plan, &layouts);
        let answer = placed(&plan, &options);
        assert_eq!((answer.value, answer.lower_bound), (optimum, optimum), "{options:?}: {:?}", answer.reason);
        for point in &answer.curve {
            let fits = |layout: &&[u64; 3]| {
                point.budget.map_or(layout[1] <= point.cameras as u64, |it| layout[2] <= hundredths(it))
            };
            let optimum = layouts.iter().find(fits).map(|layout| layout[0]);
            assert_eq!((point.value, point.lower_bound), (optimum, optimum), "{point:?}");
        }
        moves += answer.cameras.iter().filter(|camera| camera.moved_from.is_some()).count();
        mixes += usize::from(answer.bill.is_some_and(|bill| bill.len() > 1));
    });
    assert!(moves > 30 && mixes > 3 || std::env::var_os("FLOORSIGHT_TRIALS").is_some(), "{moves} moves, {mixes} mixes");
}

#[test]
fn stopped_search_is_legal_and_its_bound_holds() {
    trials(500, |rng| {
        let plan = real_plan(rng);
        let (options, optimum) = question(rng, &plan, &layouts(&plan));
        let answer = place(&plan, &options, &Control::new().threads(1).work_limit(rng.u64(..30))).unwrap();
        verify::place(&plan, &options, &answer).unwrap();
        assert!([answer.lower_bound, optimum, answer.value].map(|number| number.unwrap_or(u64::MAX)).is_sorted());
    });
}

#[test]
fn aim_moves_nothing_and_equals_exhaustive_search() {
    trials(500, |rng| {
        let mut plan = real_plan(rng);
        let answer = aimed(&plan, &AimOptions::new());
        plan.cameras.iter_mut().for_each(|camera| camera.movable = false);
        assert_eq!(answer.value, layouts(&plan).iter().find(|layout| layout[1] == 0).map(|layout| layout[0]));
    });
}

#[test]
fn no_camera_moves_that_could_stay() {
    trials(800, |rng| {
        let plan = real_plan(rng);
        let answer = placed(&plan, &PlaceOptions::cameras(0));
        for moved in (0..plan.cameras.len())
            .filter(|&place| answer.value.is_some() && answer.cameras[place].moved_from.is_some())
        {
            let mut held = answer.applied_to(&plan);
            held.cameras[moved] = plan.cameras[moved].clone();
            held.cameras.iter_mut().for_each(|camera| camera.movable = false);
            let with_it_home = layouts(&held).into_iter().find(|layout| layout[1] == 0);
            assert!(with_it_home.is_none_or(|layout| Some(layout[0]) > answer.value), "camera {moved}");
        }
    });
}

#[test]
fn a_saved_answer_reads_back_and_gives_the_same_coverage() {
    trials(300, |rng| {
        let mut builder = real_plan(rng).to_builder();
        builder.currency = Some("₩".to_owned());
        let reading = builder.build().unwrap();
        let text = reading.plan_file(&reading.plans[0]).unwrap() + "# mine\n";
        let reading = crate::read(text.as_bytes(), &crate::ReadOptions::new()).unwrap();
        let answer = placed(&reading.plans[0], &PlaceOptions::cameras(2));
        let saved = reading.plan_file(&answer.applied_to(&reading.plans[0])).unwrap();
        let again = crate::read(saved.as_bytes(), &crate::ReadOptions::new()).unwrap().plans.remove(0);
        assert_eq!(aimed(&again, &AimOptions::new().keep(true)).coverage, answer.coverage);
        assert!(saved.contains("# mine"));
    });
}
