//! `sneak` on a building.

use floorsight_building::search::Goal;
use floorsight_building::walks::{Course, End, Route, Sneak, Stopped, WayIn, length};
use floorsight_building::{Camera, search::Freedom};

use super::super::{Design, Leeway, search};
use super::{Scene, millimetres};
use crate::analysis::cameras::stopped;
use crate::analysis::walker::steps;
use crate::analysis::{Entrance, Place, Sighting, SneakAnswer, SneakOptions, SneakRoute};
use crate::control::Control;
use crate::control::reserves::OVERTIME;
use crate::error::Result;
use crate::plan::{Plan, Unit};

/// The polls that cameras without a heading are aimed with, so that the answer is the same on every machine.
const AIMING_WORK: u64 = 10_000;

pub(in crate::analysis) fn sneak(plan: &Plan, options: &SneakOptions, control: &Control) -> Result<SneakAnswer> {
    let scene = Scene::new(plan, options.floor.as_deref(), options.body)?;
    let people = scene.floor.people.iter().map(|&at| scene.building.to_map(at)).map(|[x, y]| Place::point(x, y));
    let (from, to) = options.ends(people.collect(), true)?;
    let (starts, goals) = (scene.ends(&from, "the start")?, scene.ends(&to, "the goal")?);
    let design = Design::new(plan, Leeway::Unaimed, Unit::Cameras)?;
    let cameras = aimed(&design, control)?;
    let here = Vec::from_iter(cameras.iter().map(|camera| (camera.floor == scene.level).then_some(camera)));
    let course = Course::new(scene.floor, scene.body, true);
    let found = Sneak::new(&course, &here, [&starts, &goals], &control.overtime(OVERTIME).retyped())
        .map_err(|Stopped| stopped("the routes were found"))?;

    let from_start = |((route, place), start): ((&Option<Route>, &Place), &End)| {
        let first = route.as_ref().map(|route| route.line[0]);
        let origin = match start {
            End::Outside => None,
            End::Ground(ground) => first.or_else(|| ground.inner_point()),
            End::Point(point) => Some(*point),
        };
        let zone = if let Place::Zone(name) = place { Some(name.clone()) } else { None };
        let (start, origin) = origin.map(|at| (scene.cell(at), scene.in_room(at))).unzip();
        SneakRoute { start, origin, zone, ..described(&scene, &found, route.as_ref()) }
    };
    let entrance = |&WayIn { door, at, ref route }: &WayIn| {
        let name = door.and_then(|door| scene.floor.doors[door].name.as_deref());
        let (way_in, route) = (Some(scene.landmark(at, name)), described(&scene, &found, route.as_ref()));
        Entrance { cells: vec![scene.cell(at)], door: door.is_some(), way_in, route }
    };
    let walker = scene.walker(&course, [&starts, &goals], found.watched.clone());
    let unaimed = (0..cameras.len()).filter(|&camera| design.job.cameras[camera].0.heads.is_empty()).collect();
    let (cameras, coverage) = design.describe(cameras, control);
    Ok(SneakAnswer {
        body_cells: 1,
        routes: found.routes.iter().zip(&from).zip(&starts).map(from_start).collect(),
        entrances: found.ways_in.iter().map(entrance).collect(),
        narrow_doors: walker.too_narrow.iter().map(|door| scene.cell_of(door)).collect(),
        watched: scene.bits(&walker.watched),
        walker: Some(walker),
        aimed: unaimed,
        to,
        cameras,
        coverage,
    })
}

/// The cameras of `design`, each with a heading.
fn aimed(design: &Design, control: &Control) -> Result<Vec<Camera>> {
    if design.job.cameras.iter().all(|(_, freedom)| *freedom == Freedom::Fixed) {
        return Ok(design.job.cameras.iter().map(|(camera, _)| camera.clone()).collect());
    }
    let fixed_work = control.silent().threads(1).work_limit(AIMING_WORK).retyped();
    let found = search::solve(&design.job, Goal::LeastBlind { budget: 0 }, &fixed_work, &|_| {})?;
    if control.should_stop() { Err(stopped("the cameras were aimed")) } else { Ok(found.cameras) }
}

/// All that an answer says of `route` but where it was asked to start.
fn described(scene: &Scene, found: &Sneak, route: Option<&Route>) -> SneakRoute {
    let Some(route) = route else { return SneakRoute::default() };
    let ((metres, stretches), path) = (found.sightings(route), scene.path(&route.line));
    let sightings = stretches.into_iter().map(|stretch| Sighting {
        camera: stretch.camera,
        from: scene.cell(stretch.line[0]),
        to: scene.cell(stretch.line[stretch.line.len() - 1]),
        cells: scene.cells(length(&stretch.line)),
        track: Some(scene.track(&stretch.line)),
    });
    SneakRoute {
        watched: Some(if route.is_unseen { 0 } else { scene.cells(metres) }),
        door_cost: Some(route.doors.iter().map(|&door| scene.floor.doors[door].cost).sum()),
        steps: Some(steps(&path)),
        path: Some(path),
        track: Some(scene.track(&route.line)),
        watched_length: Some(millimetres(metres)),
        sightings: sightings.collect(),
        ..SneakRoute::default()
    }
}
