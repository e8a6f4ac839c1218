//! `escape` on a building.

use floorsight_building::walks::{Course, Rooms, Route, Stopped};
use floorsight_geometry::{Point, Region};

use super::Scene;
use crate::analysis::cameras::stopped;
use crate::analysis::escape::{cheapest_doors, why_not};
use crate::analysis::walker::steps;
use crate::analysis::{EscapeAnswer, EscapeOptions, EscapeRoute, EscapeSummary, OpenedDoor, Status};
use crate::control::reserves::LAST_ROUTES;
use crate::control::{Control, Techniques};
use crate::error::Result;
use crate::plan::Plan;

pub(in crate::analysis) fn escape(plan: &Plan, options: &EscapeOptions, control: &Control) -> Result<EscapeAnswer> {
    let scene = Scene::new(plan, options.floor.as_deref(), options.body)?;
    let course = Course::new(scene.floor, scene.body, false);
    let rooms = Rooms::new(&course, &scene.floor.people, options.everyone);
    let (open, outcome) = cheapest_doors(&rooms.problem, Techniques::ALL, &control.share_of_time(0.9));
    let found = rooms.routes(&course, &open, &control.overtime(LAST_ROUTES).retyped());
    let found = found.map_err(|Stopped| stopped("the routes were found"))?;

    let mut people = vec![0; scene.floor.doors.len()];
    found.iter().flatten().flat_map(|route| &route.doors).for_each(|&door| people[door] += 1);
    let passed = people.into_iter().enumerate().filter(|&(_, people)| people > 0);
    let doors = Vec::from_iter(passed.map(|(door, people)| opened(&scene, door, people)));
    let route = |(&at, route): (&Point, &Option<Route>)| {
        let (path, track) = route.as_ref().map(|route| (scene.path(&route.line), scene.track(&route.line))).unzip();
        EscapeRoute {
            start: scene.cell(at),
            steps: path.as_deref().map(steps),
            path,
            origin: Some(scene.in_room(at)),
            track,
        }
    };
    let routes = Vec::from_iter(rooms.people.iter().zip(&found).map(route));
    let (value, reason) = (doors.iter().map(|door| door.cost).sum(), why_not(&routes, !rooms.sealed.is_empty()));
    let proof = Status::of(value, outcome.bound)?;
    Ok(EscapeAnswer {
        status: if reason.is_some() { Status::Infeasible } else { proof },
        value,
        lower_bound: outcome.bound,
        reason,
        doors,
        routes,
        sealed_rooms: rooms.sealed.iter().map(|&at| scene.cell(at)).collect(),
        sealed: rooms.sealed.iter().map(|&at| scene.in_room(at)).collect(),
        walker: Some(scene.walker(&course, [&[], &[]], Region::default())),
        summary: EscapeSummary {
            rooms: rooms.room_count,
            doors: scene.floor.doors.len(),
            occupied_rooms: rooms.problem.terminals.len(),
            search: outcome.summary,
        },
    })
}

#[cfg(feature = "cli")]
pub(in crate::analysis) fn escape_lp(plan: &Plan, options: &EscapeOptions, control: &Control) -> Result<String> {
    const NAMES: &str = "Rooms are named roomN, and the Dth door of the floor doorD_N. The outside is named out.";
    let scene = Scene::new(plan, options.floor.as_deref(), options.body)?;
    let rooms = Rooms::new(&Course::new(scene.floor, scene.body, false), &scene.floor.people, options.everyone);
    let name =
        |node: usize| rooms.doors[node].map_or_else(|| format!("room{node}"), |it| format!("door{}_{node}", it + 1));
    crate::analysis::escape::flow_lp(&rooms.problem, NAMES, name, control)
}

fn opened(scene: &Scene, door: usize, people: usize) -> OpenedDoor {
    let (floor, door) = (scene.floor, &scene.floor.doors[door]);
    let (middle, across) = (door.line.midpoint(), (door.line.p1 - door.line.p0).normalize().turn_90());
    let room = |at: Point| floor.room_at(at).or_else(|| floor.zones_at(at).is_empty().then_some("outside"));
    let rooms =
        std::collections::BTreeSet::from_iter([0.5, -0.5].into_iter().filter_map(|it| room(middle + across * it)));
    OpenedDoor {
        name: door.name.clone(),
        cells: vec![scene.cell(middle)],
        cost: door.cost,
        people,
        line: Some([door.line.p0, door.line.p1].map(|end| scene.building.to_map(end))),
        rooms: rooms.into_iter().map(str::to_owned).collect(),
    }
}
