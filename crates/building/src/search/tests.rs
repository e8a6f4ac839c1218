//! The search against a plain search of every layout, and what it must hold on any building.

use fastrand::Rng;
use floorsight_base::testing::trials;
use floorsight_geometry::{Affine, Line, Point, Rect, Region};

use super::catalogue::{Aim, Catalogue, MOST_HEADS, Pose};
use super::{Found, Freedom, Goal, Hindrance, Job, solve, trace};
use crate::walks::tests::{between, built, random_camera, random_items, random_optics, random_point};
use crate::{Asks, Building, Camera, Control, Items, Model, Must, Optics, Pole, Rules, Solid, Survey, Task, Zone};

/// Two rooms with few mounts, and perhaps small zones that count more, or must be seen or hidden.
pub(super) fn random_building(rng: &mut Rng) -> Building {
    let mut items = random_items(rng, 1);
    let rules = Rules { spacing: 5.0, clearance: 0.0, ..Rules::default() };
    let ground = built(items.clone(), rules).floors.remove(0).ground;
    for _ in 0..rng.usize(..3) {
        let region = Region::rect(Rect::from_center_size(random_point(rng, &ground), (0.5, 0.7)));
        let must = [None, None, Some(Must::See), Some(Must::Hide)][rng.usize(..4)];
        let (density, facing) = (rng.bool().then_some(150.0), (rng.u8(..4) == 0).then(|| between(rng, 0.0, 360.0)));
        let (single, target_height) = (Some(rng.bool()), rng.bool().then_some(0.5));
        let asks = Asks { must, single, density, facing, max_down: Some(80.0), target_height, ..Asks::default() };
        items.zones.push(Zone { region, asks, weight: Some(rng.u64(..6)), ..Zone::default() });
    }
    items.doors.iter_mut().for_each(|door| door.asks.must = (rng.u8(..10) == 0).then_some(Must::See));
    Building::new(Default::default(), vec![items], rules, &[]).unwrap_or_else(|_| random_building(rng))
}

/// One or two models with `step` degrees between their headings, and perhaps a camera of the plan.
pub(super) fn random_job<'a>(rng: &mut Rng, building: &'a Building, step: f64, tilt: Option<f64>) -> Job<'a> {
    let set = |optics: Optics| Optics { step, tilt, pixels: Some(1000.0), ..optics };
    let model = |place| Model { place: Some(place), optics: set(random_optics(rng)), cost: 2 + place as u64 };
    let mut models = Vec::from_iter((0..2).map(model));
    models.truncate(rng.usize(1..=2));
    let camera = random_camera(rng, &building.floors[0]);
    let own = (
        Camera { optics: set(camera.optics), ..camera },
        [Freedom::Fixed, Freedom::Turned, Freedom::Moved][rng.usize(..3)],
    );
    Job { building, cameras: Vec::from_iter(rng.bool().then_some(own)), models }
}

/// Every pose of a camera with one head.
pub(super) fn every_pose(catalogue: &Catalogue) -> Vec<Pose> {
    let mut poses = Vec::new();
    for (mount, product) in (0..catalogue.mounts.len() as u32)
        .flat_map(|mount| (0..catalogue.products.len() as u32).map(move |product| (mount, product)))
    {
        let Some(kind) = catalogue.kind(mount, product) else { continue };
        for (setting, heading) in (0..kind.settings.len() as u16)
            .flat_map(|setting| (0..kind.headings.len() as u16).map(move |heading| (setting, heading)))
        {
            let mut aims = [Aim::default(); MOST_HEADS];
            aims[0] = Aim { setting, heading };
            poses.push(Pose { mount, product, aims });
        }
    }
    poses
}

fn blind(survey: &Survey) -> f64 {
    survey.total.weight - survey.total.seen_weight
}

/// The blind weight of the best layout with at most two cameras that are not fixed, among those that see the most of
/// some random points.
fn plain_best(rng: &mut Rng, job: &Job, budget: u64) -> Option<f64> {
    let (catalogue, floor) = (Catalogue::new(job, u64::MAX).unwrap(), &job.building.floors[0]);
    let mut poses = every_pose(&catalogue);
    poses.retain(|pose| catalogue.is_discreet(pose.mount, catalogue.kind_of(pose), pose.aims[0]));
    let grounds = floor.pieces.iter().map(|piece| (&piece.region, piece.need, piece.weight * piece.region.area()));
    let duties = floor.demands.iter().map(|demand| (&demand.sides[0], demand.need, 1e4));
    let points = grounds
        .chain(duties)
        .map(|(region, need, weight)| (region, [(); 128].map(|()| random_point(rng, region)), need, weight));
    let points = Vec::from_iter(points);
    let marks = |camera: &Camera| {
        let mark = |(_, points, need, _): &(_, [Point; 128], _, _)| {
            let served = floor.served(camera, need);
            points.iter().fold(0_u128, |bits, &point| bits << 1 | u128::from(served.contains(point)))
        };
        Vec::from_iter(points.iter().map(mark))
    };
    let fixed = job.cameras.iter().find(|own| own.1 == Freedom::Fixed).map(|own| own.0.clone());
    let (all, given) =
        (Vec::from_iter(poses.iter().map(|pose| marks(&catalogue.camera(pose)))), fixed.as_ref().map(marks));
    let mut layouts = Vec::new();
    for pair in (0..=poses.len()).flat_map(|one| (one..=poses.len()).map(move |other| [one, other])) {
        let chosen = Vec::from_iter(pair.iter().filter_map(|&place| poses.get(place)));
        let owned = chosen.iter().filter(|pose| catalogue.own(pose.product).is_some()).count();
        let is_within = chosen.iter().map(|pose| catalogue.cost(pose)).sum::<u64>() <= budget;
        if is_within
            && owned == catalogue.products.len() - catalogue.models
            && (chosen.len() < 2 || chosen[0].mount != chosen[1].mount)
        {
            let bits = |layer: usize| {
                pair.iter().filter_map(|&place| all.get(place)).chain(&given).fold(0, |bits, own| bits | own[layer])
            };
            layouts.push((
                (0..points.len()).map(|layer| points[layer].3 * f64::from(bits(layer).count_ones())).sum::<f64>(),
                pair,
            ));
        }
    }
    layouts.sort_by(|one, other| other.0.total_cmp(&one.0));
    let survey = |(_, pair): &(f64, [usize; 2])| {
        let cameras = pair.iter().filter_map(|&place| Some(catalogue.camera(poses.get(place)?))).chain(fixed.clone());
        Some(Survey::new(job.building, cameras.collect(), &Control::new()))
            .filter(Survey::holds)
            .map(|survey| blind(&survey))
    };
    layouts.iter().take(12).filter_map(survey).reduce(f64::min)
}

/// Holds what `found` says of its own cameras to a survey.
fn check(job: &Job, goal: Goal, found: &Found) {
    let survey = Survey::new(job.building, found.cameras.clone(), &Control::new());
    let cost = |camera: &Camera| job.models.iter().find(|model| model.place == camera.model).unwrap().cost;
    assert_eq!(found.cameras[job.cameras.len()..].iter().map(cost).sum::<u64>(), found.cost);
    if found.meets {
        assert!(survey.holds() && (blind(&survey) - found.blind).abs() < 2e-4 * survey.total.weight, "{found:?}");
        match goal {
            Goal::Cheapest { share } => assert!(
                survey.total.seen_weight >= share * survey.total.weight && found.bound.unwrap() <= found.cost as f64
            ),
            Goal::LeastBlind { budget } => assert!(found.cost <= budget && found.bound.unwrap() <= blind(&survey)),
        }
    }
}

#[test]
fn no_layout_of_a_plain_search_beats_the_bound_and_none_is_much_better() {
    trials(12, |rng| {
        let building = random_building(rng);
        let (job, weight) = (random_job(rng, &building, 60.0, Some(35.0)), building.weight());
        let budget = rng.u64(..if job.cameras.iter().any(|own| own.1 != Freedom::Fixed) { 4 } else { 6 });
        let Some(best) = plain_best(rng, &job, budget) else { return };
        let share = ((1.0 - best / weight) - 1e-6).max(0.0);
        for polls in [rng.u64(..200), 3000] {
            let control = || Control::new().threads(1).work_limit(polls);
            let [least, cheapest] = [Goal::LeastBlind { budget }, Goal::Cheapest { share }].map(|goal| {
                let found = solve(&job, goal, &control(), &|_| {}).unwrap();
                check(&job, goal, &found);
                found
            });
            assert!(least.bound.is_some_and(|bound| bound <= best), "{least:?} against {best}");
            assert!(cheapest.bound.is_some_and(|bound| bound <= budget as f64), "{cheapest:?} against {budget}");
            assert!(polls < 3000 || least.meets && least.blind <= best + 0.01 * weight, "{least:?} against {best}");
        }
    });
}

/// The audit of every search in a test does the checking here.
#[test]
fn no_split_of_the_tree_loses_a_camera_with_several_heads_or_one_that_may_move() {
    trials(6, |rng| {
        let building = random_building(rng);
        let mut job = random_job(rng, &building, 10.0, None);
        job.models[0].optics = Optics { heads: rng.usize(2..4), fov: [40.0; 2], ..job.models[0].optics };
        job.cameras.iter_mut().for_each(|own| own.1 = Freedom::Moved);
        let goal = Goal::LeastBlind { budget: rng.u64(2..7) };
        check(&job, goal, &solve(&job, goal, &Control::new().threads(1).work_limit(3000), &|_| {}).unwrap());
    });
}

#[test]
fn a_curve_falls_and_each_of_its_points_is_true() {
    trials(2, |rng| {
        let building = random_building(rng);
        let (job, budgets) = (random_job(rng, &building, 5.0, None), [0, 2, 3, 5, 8]);
        let curve = trace(&job, &budgets, &Control::new().threads(1).work_limit(1500)).unwrap();
        budgets.iter().zip(&curve).for_each(|(&budget, found)| check(&job, Goal::LeastBlind { budget }, found));
        let slack = 1e-3 * building.weight();
        assert!(curve.windows(2).all(|pair| !pair[0].meets || pair[1].meets && pair[1].blind <= pair[0].blind + slack));
    });
}

/// A room of 7 by 5 metres, put somewhere by `place`.
fn room(place: Affine) -> Items {
    let ring = [(0.0, 0.0), (7.0, 0.0), (7.0, 5.0), (0.0, 5.0), (0.0, 0.0)].map(|corner| place * Point::from(corner));
    let zone = Zone { region: Region::polygon(&ring, &[]), ..Zone::default() };
    Items { solids: vec![Solid::wall(Region::stroke(&ring, 0.2))], zones: vec![zone], ..Items::default() }
}

fn dome() -> Model {
    let (fov, vertical_fov, pixels, height) = ([100.0; 2], Some([54.0; 2]), Some(1920.0), Some(2.8));
    Model { place: Some(0), optics: Optics { fov, vertical_fov, pixels, height, ..Optics::default() }, cost: 1 }
}

fn cheapest(items: Items, models: Vec<Model>, share: f64) -> Found {
    let (building, goal) = (built(items, Rules::default()), Goal::Cheapest { share });
    let job = Job { building: &building, cameras: Vec::new(), models };
    let found = solve(&job, goal, &Control::new().threads(1).work_limit(20_000), &|_| {}).unwrap();
    check(&job, goal, &found);
    found
}

#[test]
fn mounts_move_and_turn_with_the_building() {
    trials(20, |rng| {
        let place = Affine::translate((between(rng, -50.0, 50.0), between(rng, -50.0, 50.0)))
            * Affine::rotate(between(rng, 0.0, 6.3));
        let rules = Rules { ceiling_mounts: rng.bool(), spacing: [0.25, 0.4, 1.0][rng.usize(..3)], ..Rules::default() };
        let [upright, turned] = [Affine::IDENTITY, place].map(|place| {
            let door = crate::Door::new(place * Line::new((2.0, 0.0), (3.0, 0.0)));
            built(Items { doors: vec![door], ..room(place) }, rules).mounts(&[dome()], []).unwrap()
        });
        let has_twin = |at: Point| turned.iter().any(|mount| mount.at.distance(place * at) < 2e-3);
        assert!(upright.len() > 20 && upright.iter().all(|mount| has_twin(mount.at)));
    });
}

#[test]
fn one_camera_in_a_corner_is_proven_to_do_and_looks_at_the_room() {
    let found = cheapest(room(Affine::IDENTITY), vec![dome()], 0.95);
    assert_eq!((found.cost, found.bound), (1, Some(1.0)));
    let (camera, middle) = (&found.cameras[0], Point::new(3.5, 2.5));
    assert!(crate::turn(camera.heads[0].heading, crate::bearing(middle - camera.at)).abs() < 15.0, "{camera:?}");
}

#[test]
fn a_face_that_no_mount_sees_from_the_front_is_proven_impossible() {
    let with_face = |y: f64| {
        let mut items = room(Affine::IDENTITY);
        let asks = Asks { task: Some(Task::Face), facing: Some(0.0), ..Asks::default() };
        items.zones.push(Zone { region: Region::rect(Rect::new(3.0, y, 3.5, y + 0.3)), asks, ..Zone::default() });
        cheapest(items, vec![dome()], 0.0)
    };
    let (possible, too_steep) = (with_face(1.0), with_face(3.0));
    assert_eq!((possible.meets, possible.cost, possible.bound), (true, 1, Some(1.0)));
    assert_eq!((too_steep.bound, too_steep.hindrances), (None, vec![Hindrance::Demand { floor: 0, demand: 0 }]));
}

#[test]
fn a_pole_carries_no_more_than_its_cameras_and_the_heads_of_one_are_aimed_apart() {
    let on_pole = |heads: usize| {
        let poles = vec![Pole { at: Point::new(3.5, 2.5), height: Some(3.0), cameras: 1 }];
        let optics = Optics { heads, vertical_fov: None, ..dome().optics };
        cheapest(Items { solids: Vec::new(), poles, ..room(Affine::IDENTITY) }, vec![Model { optics, ..dome() }], 0.9)
    };
    let (one, four) = (on_pole(1), on_pole(4));
    assert!(
        one.bound.is_none() && matches!(one.hindrances[..], [Hindrance::Reach { share }] if share < 0.5),
        "{one:?}"
    );
    assert_eq!((four.meets, four.cameras.len(), four.cameras[0].heads.len()), (true, 1, 4));
}

#[test]
fn a_movable_camera_goes_outdoors_only_if_it_is_made_for_that() {
    let mut items = room(Affine::IDENTITY);
    items.zones[0].weight = Some(0);
    items.zones.push(Zone { region: Region::rect(Rect::new(9.0, 0.0, 11.0, 2.0)), outdoor: true, ..Zone::default() });
    items.poles.push(Pole { at: Point::new(10.0, 1.0), height: None, cameras: 1 });
    let building = built(items, Rules { spacing: 2.0, ..Rules::default() });
    for (outdoor, share) in [(true, 0.9), (false, 0.9), (true, 1.0), (false, 1.0)] {
        let optics = Optics { fov: [360.0; 2], outdoor, ..Optics::default() };
        let camera = Camera { floor: 0, at: Point::new(1.0, 1.0), model: Some(0), optics, heads: Vec::new() };
        let job = Job { building: &building, cameras: vec![(camera, Freedom::Moved)], models: Vec::new() };
        let found = solve(&job, Goal::Cheapest { share }, &Control::new().work_limit(5000), &|_| {}).unwrap();
        assert_eq!((found.meets, found.cameras[0].at.x > 8.0), (outdoor, outdoor), "{share}: {found:?}");
    }
}
