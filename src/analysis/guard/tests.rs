use fastrand::Rng;

use super::*;
use crate::plan::{Camera, Must, Symbol};
use crate::testing::plans::{add_cameras, add_must_zones, make_real, pick, plan, random_floor, shuffled_floor};
use crate::testing::trials;
use crate::testing::walks::{Naive, NaivePose};
use crate::verify::sight::{served, watched};
use crate::{Place, SneakOptions, verify};

/// Two halls, each with an outer door, lead to a store.
const HALLS: &str = "#########/+...+ZZ##/#####ZZ##/+...+ZZ##/#########";
const STORE: &str = "[legend]\nZ = { kind = 'floor', name = 'Store' }\n";

fn guarded(plan: &Plan, options: &GuardOptions) -> GuardAnswer {
    let answer = guard(plan, options, &Control::new().threads(1)).unwrap();
    verify::guard(plan, options, &answer).unwrap();
    answer
}

fn store() -> GuardOptions {
    GuardOptions::new(Place::zone("store"))
}

/// A floor with a few mounts between the zone `A` at its top, or the outside, and the zone `Z` at its bottom.
fn random_question(rng: &mut Rng) -> (Plan, GuardOptions) {
    let (rows, cols) = (rng.usize(6..=7), rng.usize(4..=7));
    let mut plan = random_floor(rng, rows, cols);
    let zone = |text: &str| Symbol { listed: true, ..Symbol::new(text, Kind::Floor) };
    plan.legend.extend([zone("A"), zone("Z")]);
    let (last, has_gate) = (plan.legend.len() as u16 - 1, rng.bool());
    for (index, id) in plan.grid.iter_mut().enumerate() {
        *id = match (index / cols, index % cols) {
            (0, 1 | 2) if has_gate => Symbol::DOOR,
            (row, col) if row == 0 || col == 0 || row + 1 == rows || col + 1 == cols => Symbol::WALL,
            (1, 1 | 2) if !has_gate => last - 1,
            (row, col) if row + 2 == rows && col + 3 >= cols => last,
            _ if rng.bool() || *id == Symbol::OUTSIDE => Symbol::FLOOR,
            _ => *id,
        };
    }
    let ends = plan.grid.clone();
    if rng.u8(..3) == 0 {
        add_must_zones(rng, &mut plan);
    }
    plan.grid.iter_mut().zip(ends).filter(|(_, id)| *id >= last - 1).for_each(|(id, end)| *id = end);
    let count = rng.usize(..3);
    add_cameras(rng, &mut plan, count);
    if rng.u8(..3) == 0 {
        make_real(rng, &mut plan);
    }
    plan.mount_marks = vec![Some(false); plan.grid.len()];
    for cell in shuffled_floor(rng, &plan).into_iter().take(if plan.has_prices() { 4 } else { 5 }) {
        plan.mount_marks[cell.row as usize * cols + cell.col as usize] = Some(true);
    }
    let options =
        GuardOptions::new(Place::zone("Z")).depth(pick(rng, &[1, 1, 2, 2, 3])).body(pick(rng, &[1.0, 1.0, 2.5]));
    (plan, if has_gate { options } else { options.from(Place::zone("A")) })
}

/// The question by the plain rules of sight, unless one of the plan's cameras cannot look away.
fn twin(plan: &Plan, options: &GuardOptions) -> Option<Naive> {
    let (side, width) = (options.body.metres()? as i32, plan.cols + 4);
    let under = |bit: usize| {
        let (row, col) = ((bit / width) as i32 - side, (bit % width) as i32 - side);
        (row..row + side).flat_map(move |row| (col..col + side).map(move |col| Cell::new(row, col)))
    };
    let spots = (0..width * (plan.rows + 3)).filter(|bit| bit % width + 1 < width);
    let any = |is_set: &dyn Fn(Cell) -> bool| {
        spots.clone().filter(|&bit| under(bit).any(is_set)).fold(0u128, |all, bit| all | 1 << bit)
    };
    let symbol = |cell: Cell| plan.index(cell).map(|index| plan.symbol(index));
    let is_start = |cell| {
        if options.from.is_empty() {
            plan.kind(cell) == Kind::Outside
        } else {
            symbol(cell).is_some_and(|it| it.text == "A")
        }
    };
    let is_goal = |cell| symbol(cell).is_some_and(|it| it.text == "Z");
    let floor = (0..plan.grid.len()).map(|index| plan.cell(index)).filter(|&cell| plan.kind(cell) == Kind::Floor);
    let mut needs: Vec<Vec<Cell>> =
        floor.map(|cell| vec![cell]).chain(plan.doors().into_iter().map(|door| door.cells)).collect();
    needs.retain(|cells| symbol(cells[0]).is_some_and(|it| it.must == Some(Must::See)));
    let poses_of = |camera: &Camera, price: u64| {
        let step = if camera.ray_type.is_some() { 90.0 } else { plan.lens(camera).step };
        let headings =
            (0..).map(|steps| f64::from(steps) * step).take_while(|&heading| !camera.fixed && heading < 360.0);
        let pose = |heading: f64| {
            let (served, watched) = (served(plan, camera, heading), watched(plan, camera, heading));
            let needs = (0..needs.len()).filter(|&need| needs[need].iter().any(|cell| served.contains(cell))).collect();
            let watched = any(&|cell| watched.contains(&cell) && !is_start(cell) && !is_goal(cell));
            let pries = served.iter().any(|&cell| symbol(cell).is_some_and(|it| it.must == Some(Must::Hide)));
            (!pries).then_some(NaivePose { price, watched, needs })
        };
        let mut poses: Vec<NaivePose> = headings.chain(camera.heading).filter_map(pose).collect();
        poses.dedup();
        poses
    };
    let own = plan.cameras.iter().map(|camera| Some(poses_of(camera, 0)).filter(|poses| !poses.is_empty()));
    let mut cameras = own.collect::<Option<Vec<_>>>()?;
    let mut for_sale: Vec<_> =
        (0..plan.models.len()).filter_map(|model| Some((Some(model), plan.models[model].price?))).collect();
    for_sale.extend(for_sale.is_empty().then_some((None, 1)));
    for cell in plan.free_mounts() {
        let poses =
            for_sale.iter().flat_map(|&(model, price)| poses_of(&Camera { model, ..Camera::new(cell) }, price.into()));
        cameras.push(poses.filter(|pose| pose.watched != 0 || !pose.needs.is_empty()).collect());
    }
    let demands = needs.iter().filter_map(|cells| Some(symbol(cells[0])?.views)).collect();
    let open = any(&|_| true) & !any(&|cell| matches!(plan.kind(cell), Kind::Wall | Kind::Glass));
    Some(Naive { width, open, starts: any(&is_start), goals: any(&is_goal), depth: options.depth, demands, cameras })
}

#[test]
fn small_plans_equal_exhaustive_search() {
    trials(400, |rng| {
        let (plan, options) = random_question(rng);
        let GuardAnswer { layout, walled_off, .. } = guarded(&plan, &options);
        let optimum = twin(&plan, &options).and_then(|naive| naive.optimum()).filter(|_| !walled_off);
        assert_eq!((layout.value, layout.lower_bound), (optimum, optimum), "{options:?} on {plan:?}");
        let stopped = guard(&plan, &options, &Control::new().threads(1).work_limit(rng.u64(..12))).unwrap();
        verify::guard(&plan, &options, &stopped).unwrap();
        let [bound, optimum, value] =
            [stopped.layout.lower_bound, optimum, stopped.layout.value].map(|it| it.unwrap_or(u64::MAX));
        assert!(bound <= optimum && optimum <= value);
    });
}

#[test]
fn sneak_finds_no_unseen_route_past_the_saved_cameras() {
    let halls = plan(HALLS, STORE);
    let answer = guarded(&halls, &store());
    assert_eq!(answer.layout.value, Some(2));
    let ways_in = |plan: &Plan| {
        let options = SneakOptions::new().from(Place::Outside).to(Place::zone("Z"));
        let entrances = crate::sneak(plan, &options, &Control::new()).unwrap().entrances;
        entrances.iter().map(|entrance| entrance.route.watched > Some(0)).collect::<Vec<_>>()
    };
    assert_eq!([ways_in(&halls), ways_in(&answer.layout.applied_to(&halls))], [[false; 2], [true; 2]]);
}

#[test]
fn failing_camera_opens_its_own_hall_unless_the_depth_is_two() {
    let halls = plan(HALLS, STORE);
    let rows = |answer: GuardAnswer| answer.if_fails.iter().map(|path| Some(path.as_ref()?[0].row)).collect::<Vec<_>>();
    assert_eq!(rows(guarded(&halls, &store())), [Some(1), Some(3)]);
    assert_eq!(rows(guarded(&halls, &store().depth(2))), [None; 4]);
}

#[test]
fn camera_in_the_goal_does_not_see_the_walker_on_the_way() {
    let answer =
        guarded(&plan("####/+ZZ#/####", &format!("{STORE}[[camera]]\nrow = 1\ncol = 2\nheading = 270")), &store());
    assert_eq!(
        (answer.layout.status, answer.walk),
        (Status::Infeasible, Some(vec![Cell::new(1, -1), Cell::new(1, 1)]))
    );
    assert!(answer.layout.reason.is_some_and(|reason| reason.contains("no floor between the two places")));
}

#[test]
fn camera_that_would_have_to_look_two_ways_is_a_conflict_of_two_walks() {
    let legend = "[legend]\nZ = { kind = 'floor', name = 'Store', mount = true }\n[defaults]\nfov = 60\nstep = 90";
    let answer = guarded(&plan("#######/+..Z..+/#######", legend), &store());
    assert_eq!((answer.layout.status, answer.walk, answer.conflict.len()), (Status::Infeasible, None, 2));
}

#[test]
fn zones_that_cannot_hold_are_named_as_place_names_them() {
    let rest =
        format!("{STORE}m = {{ kind = 'floor', mount = true }}\nV = {{ kind = 'floor', name = 'safe', must = 'see' }}");
    let layout = guarded(&plan("#######/+m.Z#V#/#######", &rest), &store()).layout;
    assert_eq!((layout.status, layout.at_fault), (Status::Infeasible, vec![Cell::new(1, 5)]));
}

#[test]
fn walls_or_a_wide_body_that_allow_no_walk_give_no_answer_and_a_warning() {
    let halls = plan(HALLS, STORE);
    assert!(guarded(&halls, &store()).warnings().is_empty());
    let answer = guarded(&plan("######/#..ZZ#/+..ZZ#/######", STORE), &store().body(2.0));
    assert_eq!(
        (answer.layout.value, answer.walled_off, &answer.narrow_doors[..]),
        (None, true, &[Cell::new(2, 0)][..])
    );
    assert_eq!(answer.warnings().len(), 2);
}

#[test]
fn own_cameras_turn_only_where_that_saves_one() {
    let camera = |row, heading| format!("[[camera]]\nrow = {row}\ncol = 1\nheading = {heading}\n");
    let answer = guarded(&plan(HALLS, &format!("{STORE}{}{}", camera(1, 0), camera(3, 200))), &store());
    assert_eq!(answer.layout.cameras.iter().map(|camera| camera.turn).collect::<Vec<_>>(), [Some(0.0); 2]);
    let hall = plan("#####/#ZZZ#/#...#/##+##", &format!("{STORE}[[camera]]\nrow = 1\ncol = 2\nheading = 0"));
    let layout = guarded(&hall, &store()).layout;
    assert!(layout.value == Some(0) && layout.cameras[0].turn != Some(0.0));
}

#[test]
fn the_memory_that_a_refusal_names_is_enough() {
    let (wall, row) = ("#".repeat(58), format!("#{}#/", ".".repeat(58)));
    let hall = plan(&format!("#+{wall}/{}#Z{wall}/##{wall}", row.repeat(40)), STORE);
    let within = |bytes: u64| guard(&hall, &store(), &Control::new().memory_limit(bytes));
    let refusal = within(2 << 20).unwrap_err().to_string();
    let needed: f64 = refusal.split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert_eq!(within((needed * f64::from(1 << 20)) as u64).unwrap().layout.status, Status::Optimal, "{refusal}");
}

#[test]
fn bad_questions_are_refused_with_the_way_to_mend_them() {
    let cases = [
        (GuardOptions::new(Place::zone("stor")), "did you mean \"Store\"?"),
        (GuardOptions::new(Place::zone("@")), "on no cell of the plan"),
        (GuardOptions::new(Place::Outside), "the outside is both a start and a goal"),
        (GuardOptions::new(Cell::new(0, 1)), "the nearest floor cell is (1, 1)"),
        (store().depth(4), "from 1 to 3"),
        (store().body(6.0), "wider than the plan"),
        (store().body(f64::NAN), "must be a number"),
    ];
    for (options, expected) in cases {
        let error = guard(&plan(HALLS, STORE), &options, &Control::new()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn verify_rejects_each_kind_of_false_answer() {
    let halls = plan(HALLS, STORE);
    let answer = guarded(&halls, &store());
    let rejects = |options: &GuardOptions, answer: &GuardAnswer, words: &str| {
        let error = verify::guard(&halls, options, answer).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    };
    let changed = |change: &dyn Fn(&mut GuardAnswer)| {
        let mut answer = answer.clone();
        change(&mut answer);
        answer
    };
    rejects(&store().depth(2), &changed(&|answer| answer.depth = 2), "a walk is seen by no cameras but");
    rejects(&store(), &changed(&|answer| answer.if_fails[0] = None), "if camera 1 fails");
    rejects(&store(), &changed(&|answer| answer.if_fails.reverse()), "if camera 1 fails");
    rejects(&store(), &changed(&|answer| answer.walled_off = true), "walls");
    let one_camera = place(&halls, &PlaceOptions::cameras(1), &Control::new()).unwrap();
    let one_hall = CameraAnswer { value: Some(1), lower_bound: Some(1), ..one_camera };
    rejects(&store(), &changed(&|answer| answer.layout = one_hall.clone()), "a walk is seen by no cameras but");
    let given_up = |answer: &mut GuardAnswer| {
        (answer.layout.status, answer.layout.value, answer.layout.lower_bound) = (Status::Infeasible, None, None);
        (answer.layout.reason, answer.walk) = (Some(String::new()), answer.if_fails.drain(..).next().flatten());
    };
    rejects(&store(), &changed(&given_up), "3 cameras could see the walk");
}
