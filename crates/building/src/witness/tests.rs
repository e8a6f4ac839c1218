//! The headings against the rule of optics, and both searches against a plain search of every layout.

use fastrand::Rng;
use floorsight_base::testing::trials;
use floorsight_geometry::{Point, Rect, Region, Vec2};

use super::candidates::{Candidates, Pose};
use super::headings::{Aperture, Dial, Headings, Outline, Polar};
use super::{complete, guard};
use crate::search::{Found, Freedom, Hindrance, Job};
use crate::sight::footprint;
use crate::walks::tests::{
    between, built, has_roomy_walk, keeps_clear, random_camera, random_items, random_optics, shunned,
};
use crate::walks::{Course, End, Intrusions, Sneak};
use crate::{
    Asks, Building, Camera, Control, Items, Lens, Model, Must, Need, Optics, Pole, Rules, Solid, Survey, Zone,
};

fn random_lens(rng: &mut Rng) -> Lens {
    let vertical_fov = (rng.u8(..5) > 0).then(|| [between(rng, 5.0, 170.0), 180.0][usize::from(rng.u8(..6) == 0)]);
    Lens {
        at: Point::ZERO,
        height: Some([1.0, 1.6, 2.8, 4.0][rng.usize(..4)]),
        heading: between(rng, 0.0, 360.0),
        tilt: vertical_fov.map_or(0.0, |_| [0.0, 90.0, between(rng, -30.0, 90.0), rng.f64() * 50.0][rng.usize(..4)]),
        fov: [between(rng, 5.0, 180.0), between(rng, 5.0, 360.0), 360.0][rng.usize(..3)],
        vertical_fov,
        sharpness: 0.0,
        range: [f64::INFINITY, between(rng, 0.2, 5.0)][rng.usize(..2)],
    }
}

fn turned(lens: Lens, dial: Dial, turns: u32) -> Lens {
    Lens { heading: lens.heading + f64::from(turns) * dial.step, ..lens }
}

#[test]
fn the_headings_of_a_point_are_those_at_which_the_lens_serves_it() {
    trials(3000, |rng| {
        let (lens, need, dial) = (random_lens(rng), Need::default(), Dial { step: 7.0, count: 52 });
        let (step, mut headings) = (Vec2::from_angle(rng.f64() * 6.3) * 6.0 * rng.f64().powi(2), Headings::default());
        Aperture::new(&lens, &need).mark_point(dial, Polar::new(step), &mut headings);
        for turns in 0..dial.count {
            let serves = turned(lens, dial, turns).serves(step.to_point(), &need);
            assert_eq!(headings.holds([turns, turns + 1]), serves, "{lens:?} {step:?} {turns}");
        }
    });
}

#[test]
fn the_headings_of_a_region_are_those_at_which_the_footprint_meets_it() {
    trials(200, |rng| {
        let (lens, need, dial) = (random_lens(rng), Need::default(), Dial { step: 15.0, count: 24 });
        // One that is level with its targets and looks straight down sees a line of them, which has no footprint.
        let lens = Lens { tilt: lens.tilt.min(if lens.height == Some(1.6) { 80.0 } else { 90.0 }), ..lens };
        let line = [(); 3].map(|()| Point::new(between(rng, -4.0, 4.0), between(rng, -4.0, 4.0)));
        let (region, mut headings) = (Region::stroke(&line, between(rng, 0.1, 2.0)), Headings::default());
        Aperture::new(&lens, &need).mark_region(dial, &Outline::new(Point::ZERO, region.clone()), &mut headings);
        let [less, more] = [-0.001, 0.01].map(|metres| region.offset(metres));
        for turns in 0..dial.count {
            let meets = |lens: Lens, region: &Region| {
                let seen = footprint(&turned(lens, dial, turns), &need, more.bounds());
                !seen.offset_mitred(-1e-4).intersection(region).is_empty()
            };
            let is_marked = headings.holds([turns, turns + 1]);
            let agrees = if is_marked { meets(lens.widened(1.0), &more) } else { !meets(lens, &less) };
            assert!(agrees, "{lens:?} {turns} {is_marked}");
        }
    });
}

fn model(place: usize, optics: Optics, cost: u64) -> Model {
    Model { place: Some(place), optics, cost }
}

/// Few mounts and headings, with prices, cameras of the plan's own, and zones that must be seen or hidden.
fn random_job<'a>(rng: &mut Rng, building: &'a Building) -> Job<'a> {
    let coarse = |optics: Optics| Optics { step: 45.0, tilt: Some(35.0), ..optics };
    let models = (0..rng.usize(1..3)).map(|place| model(place, coarse(random_optics(rng)), rng.u64(2..5))).collect();
    let own = |_| {
        let camera = random_camera(rng, &building.floors[0]);
        (Camera { optics: coarse(camera.optics), ..camera }, [Freedom::Fixed, Freedom::Turned][rng.usize(..2)])
    };
    Job { building, cameras: (0..2).map(own).collect::<Vec<_>>().split_off(rng.usize(..=2)), models }
}

/// Whether any layout that adds to `chosen` for less than `budget` is an answer. `fault` gives, for one that is not, which
/// poses could mend it.
fn has_cheaper(
    candidates: &Candidates,
    poses: &[(Pose, Camera)],
    chosen: &mut Vec<usize>,
    budget: u64,
    fault: &dyn Fn(&[usize]) -> Option<Vec<usize>>,
) -> bool {
    let Some(cures) = fault(chosen) else { return true };
    cures.into_iter().any(|cure| {
        let (pose, cost) = (poses[cure].0, candidates.rig(poses[cure].0).cost);
        if cost >= budget || chosen.iter().any(|&other| poses[other].0.site == pose.site) {
            return false;
        }
        chosen.push(cure);
        let has_one = has_cheaper(candidates, poses, chosen, budget - cost, fault);
        chosen.pop();
        has_one
    })
}

fn every_pose(candidates: &Candidates) -> Vec<(Pose, Camera)> {
    let rigs =
        (0..candidates.sites.len() as u32).flat_map(|site| candidates.rack(site).iter().map(move |&rig| (site, rig)));
    let poses = rigs.flat_map(|(site, rig)| {
        (0..candidates.rigs[rig as usize].dial.count).map(move |turns| Pose { site, rig, turns })
    });
    poses.filter(|&pose| candidates.keeps_private(pose)).map(|pose| (pose, candidates.camera(pose))).collect()
}

fn largest_blind_patch(building: &Building, found: &Found) -> f64 {
    let survey = Survey::new(building, found.cameras.clone(), &Control::new());
    assert!(survey.holds());
    survey.floors.iter().flat_map(|floor| &floor.blind).map(|(patch, _)| patch.area()).fold(0.0, f64::max)
}

/// One room with a corner cut out of it.
fn ell(rng: &mut Rng) -> Items {
    let [x, y] = [(); 2].map(|()| between(rng, 1.0, 2.5));
    let ring = [(0.0, 0.0), (4.0, 0.0), (4.0, y), (x, y), (x, 3.0), (0.0, 3.0), (0.0, 0.0)].map(Point::from);
    let zones = vec![Zone { region: Region::polygon(&ring, &[]), ..Zone::default() }];
    Items { solids: vec![Solid::wall(Region::stroke(&ring, 0.1))], zones, ..Items::default() }
}

#[test]
fn complete_coverage_leaves_no_patch_and_nothing_cheaper_does() {
    let mut answers = 0;
    trials(16, |rng| {
        let building = built(ell(rng), Rules { spacing: 5.0, ..Rules::default() });
        let (floor, mut job) = (&building.floors[0], random_job(rng, &building));
        job.models.iter_mut().for_each(|model| model.optics.fov = [model.optics.fov[0] + 70.0; 2]);
        let (found, candidates) =
            (complete(&job, &Control::new().threads(1), &|_| {}).unwrap(), Candidates::new(&job).unwrap());
        assert_eq!(found.bound, found.meets.then_some(found.cost as f64));
        assert!(!found.meets || largest_blind_patch(&building, &found) <= 1e-4);
        let poses = every_pose(&candidates);
        let views = Vec::from_iter(poses.iter().map(|(_, camera)| floor.served(camera, &floor.rules.need)));
        let fault = |chosen: &[usize]| {
            let blind = floor.ground.difference(&Region::union_all(chosen.iter().map(|&pose| &views[pose])));
            let point = blind.offset_mitred(-0.001).rings().next()?[0];
            Some((0..poses.len()).filter(|&pose| views[pose].contains(point)).collect())
        };
        let budget = if found.meets { found.cost.min(9) } else { 7 };
        assert!(budget == 0 || !has_cheaper(&candidates, &poses, &mut Vec::new(), budget, &fault));
        answers += u32::from(found.meets);
    });
    assert!(answers > 0);
}

#[test]
fn complete_coverage_holds_every_must_however_early_it_is_stopped() {
    let mut answers = 0;
    trials(12, |rng| {
        let mut items = random_items(rng, 2);
        let middle = items.zones[0].region.centroid();
        let (views, single) = (Some(rng.u8(1..3)), Some(rng.bool()));
        let asks = Asks { must: Some(Must::See), views, single, ..Asks::default() };
        items.zones.push(Zone {
            region: Region::rect(Rect::from_center_size(middle, (1.6, 1.6))),
            asks,
            ..Zone::default()
        });
        items.zones[3].asks.must = rng.bool().then_some(Must::Hide);
        items.poles.push(Pole { at: items.zones[1].region.centroid(), height: Some(2.8), cameras: 2 });
        let building = built(items, Rules { spacing: 0.7, ..Rules::default() });
        let optics = Optics { step: 5.0, heads: rng.usize(1..3), ..random_optics(rng) };
        let cameras = [(random_camera(rng, &building.floors[0]), Freedom::Moved)];
        let job =
            Job { building: &building, cameras: cameras[rng.usize(..2)..].to_vec(), models: vec![model(0, optics, 1)] };
        let found = complete(&job, &Control::new().threads(1).work_limit(rng.u64(..3000)), &|_| {}).unwrap();
        assert_eq!(found.meets, found.bound.is_some_and(|bound| bound <= found.cost as f64));
        assert!(!found.meets || largest_blind_patch(&building, &found) <= 1e-4);
        let mounts = building.mounts(&job.models, []).unwrap();
        for camera in &found.cameras[job.cameras.len()..] {
            let room = mounts.iter().find(|mount| mount.at == camera.at).unwrap().cameras;
            assert!(found.cameras.iter().filter(|other| other.at == camera.at).count() <= room);
        }
        answers += u32::from(found.meets);
    });
    assert!(answers > 0);
}

#[test]
fn a_camera_that_must_intrude_and_a_zone_out_of_reach_are_named() {
    let mut items = ell(&mut Rng::with_seed(0));
    let zone = |x: f64, asks| Zone { region: Region::rect(Rect::new(x, 0.3, x + 0.4, 0.7)), asks, ..Zone::default() };
    items.zones.push(zone(0.3, Asks { must: Some(Must::See), density: Some(100.0), ..Asks::default() }));
    items.zones.push(zone(3.0, Asks { must: Some(Must::Hide), ..Asks::default() }));
    let building = built(items, Rules::default());
    let course = Course::new(&building.floors[0], 0.5, true);
    let intrusions = Intrusions::new(course, 0, [&[End::Outside], &[End::Point((0.5, 2.0).into())]], 1);
    let mut job = Job { building: &building, cameras: Vec::new(), models: vec![model(0, Optics::default(), 1)] };
    let hindrances = |job: &Job| guard(job, &intrusions, &Control::new(), &|_| {}).unwrap().found.hindrances;
    assert_eq!(hindrances(&job), [Hindrance::Demand { floor: 0, demand: 0 }]);
    let optics = Optics { fov: [360.0; 2], ..Optics::default() };
    job.cameras
        .push((Camera { floor: 0, at: (2.0, 0.5).into(), model: None, optics, heads: Vec::new() }, Freedom::Turned));
    assert_eq!(hindrances(&job), [Hindrance::Intruder { camera: 0 }]);
}

#[test]
fn a_barrier_stops_every_walk_of_a_lattice_and_nothing_cheaper_is_one() {
    let mut prices = 0;
    trials(30, |rng| {
        let mut items = random_items(rng, 2);
        let goal = Region::rect(Rect::from_center_size(items.zones[0].region.centroid(), (0.4, 0.4)));
        items.zones.iter_mut().skip(2).for_each(|zone| zone.mount = Some(false));
        let building = built(items, Rules { spacing: 5.0, ..Rules::default() });
        let (floor, job, body) = (&building.floors[0], random_job(rng, &building), between(rng, 0.3, 0.7));
        let (goal, depth, control) = (goal.intersection(&floor.ground), rng.u8(1..3), Control::new().threads(1));
        let ends = [&[End::Outside][..], &[End::Ground(goal.clone())]];
        let intrusions = Intrusions::new(Course::new(floor, body, true), 0, ends, depth);
        let barrier = guard(&job, &intrusions, &control, &|_| {}).unwrap();
        let (found, walls) = (barrier.found, shunned(floor, [], &goal));
        assert_eq!(found.bound, found.meets.then_some(found.cost as f64));
        assert_eq!(found.meets, barrier.walks.is_empty());
        assert!(barrier.walks.iter().all(|walk| keeps_clear(walk, &walls, body / 2.0)));
        for failed in (0..=found.cameras.len()).filter(|&it| found.meets && (depth == 2 || it == found.cameras.len())) {
            let working = found.cameras.iter().enumerate().filter(|(place, _)| *place != failed).map(|(_, it)| it);
            assert!(!has_roomy_walk(floor, &shunned(floor, working, &goal), &goal, body / 2.0));
        }
        if depth == 1 && found.cost > 0 {
            let (candidates, course) = (Candidates::new(&job).unwrap(), Course::new(floor, body, true));
            let poses = every_pose(&candidates);
            let views = Vec::from_iter(poses.iter().map(|(_, camera)| shunned(floor, [camera], &goal)));
            let fault = |chosen: &[usize]| {
                let cameras = Vec::from_iter(chosen.iter().map(|&pose| Some(&poses[pose].1)));
                let route = Sneak::new(&course, &cameras, ends, &control).unwrap().routes.remove(0)?;
                let watches = |&pose: &usize| !keeps_clear(&route.line, &views[pose], body / 2.0);
                route.is_unseen.then(|| (0..poses.len()).filter(watches).collect())
            };
            assert!(!has_cheaper(&candidates, &poses, &mut Vec::new(), found.cost.min(4), &fault));
        }
        prices += found.cost;
    });
    assert!(prices > 0);
}
