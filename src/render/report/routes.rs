//! The report's tables of doors to open and of least-watched routes.

use maud::Markup;

use super::moment::Moment;
use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, metres, section, table};
use crate::analysis::{EscapeAnswer, Place, SneakAnswer, SneakRoute, Walker};
use crate::plan::{Cell, Plan};
use crate::render::fitting::spot;
use crate::render::words::{self, position, whole};

/// The cameras that see a route are listed up to this many.
const MOST_SIGHTINGS: usize = 5;

pub(super) fn doors(plan: &Plan, answer: &EscapeAnswer) -> Markup {
    if answer.doors.is_empty() {
        return Markup::default();
    }
    let rows = answer.doors.iter().map(|door| {
        let (cells, at, rooms) = match door.line {
            Some([from, to]) => (
                String::new(),
                plan.units.coordinates(Some([0, 1].map(|axis| from[axis].midpoint(to[axis])))),
                door.rooms.join(", "),
            ),
            None => (words::door_place(door), position(plan, door.cells[0]), words::door_rooms(plan, &door.cells)),
        };
        [cells, at, door.name.clone().unwrap_or_default(), rooms, whole(door.cost), whole(door.people as u64)]
            .map(Entry::from)
    });
    let columns = [
        Plain("Row, column"),
        Plain(&plan.units.label("x, y (m)")),
        Words("Name"),
        Words("Rooms"),
        Number("Cost"),
        Number("People"),
    ];
    let remark = "With these open, everyone who has a way out can take it.";
    section("doors", "Doors to open", remark, table(columns, rows, answer.doors.len()))
}

/// The room and the place of one end of a walk.
pub(super) fn end(plan: &Plan, cell: Cell) -> Entry {
    let room = words::room(plan, cell).map(|room| format!("{room}, ")).unwrap_or_default();
    (room + &words::place(plan, cell)).into()
}

/// The room and the place of a `point` that the `walker` of a building passes.
pub(super) fn point(plan: &Plan, walker: Option<&Walker>, point: Option<&[f64; 2]>) -> Option<Entry> {
    Some(spot(plan.units, plan.building()?, walker?.level, *point?).into())
}

pub(super) fn length(plan: &Plan, route: &SneakRoute) -> Entry {
    let exact = route.track.as_ref().map(|track| plan.units.number(track.length).into());
    exact.or(route.steps.map(|steps| metres(plan, steps))).unwrap_or_default()
}

/// The metres of `route` on which the walker is watched, if there is a route.
pub(super) fn watched_length(plan: &Plan, route: &SneakRoute) -> Option<Entry> {
    route.watched.map(|cells| match route.watched_length {
        // A mere touch of watched ground is a sighting too.
        Some(length) if cells > 0 && plan.units.of_metres(length) < 0.01 => "under 0.01".into(),
        Some(length) => plan.units.number(length).into(),
        None => metres(plan, cells),
    })
}

/// The place among the plan's people of the one whom `route` starts at.
fn person(plan: &Plan, answer: &SneakAnswer, route: &SneakRoute) -> Option<usize> {
    let Some((building, walker)) = plan.building().zip(answer.walker.as_ref()) else {
        return plan.people.binary_search(&route.start?).ok();
    };
    let at = building.from_map(route.origin.as_ref()?.at);
    building.floors[walker.level].people.iter().position(|person| person.distance(at) < 1e-3)
}

/// The headings of the watched length `today`, which only the proposal shows, and of the moment's own.
pub(super) fn watched_columns(plan: &Plan, today: Option<&SneakAnswer>) -> [String; 2] {
    let own = if today.is_some() { "Watched as proposed (m)" } else { "Watched (m)" };
    ["Watched today (m)", own].map(|heading| plan.units.label(heading))
}

pub(super) fn routes(plan: &Plan, moment: &Moment, today: Option<&SneakAnswer>) -> Option<(String, Markup)> {
    let (answer, today) = (moment.sneak?, today.filter(|_| !moment.is_today));
    let watched = |route: &SneakRoute| watched_length(plan, route).unwrap_or_else(|| Entry::alarm("no route"));
    let rows = answer.routes.iter().enumerate().map(|(place, route)| {
        let person = person(plan, answer, route).filter(|_| route.zone.is_none());
        let [first, last] =
            [route.origin.as_ref().map(|origin| &origin.at), route.track.as_ref().and_then(|it| it.line.last())];
        let [from, to] = [first, last].map(|at| point(plan, answer.walker.as_ref(), at));
        // The walker is at a zone as soon as it touches it, when its middle may still be in the next room.
        let to = match (&answer.to[..], last) {
            ([Place::Zone(zone)], Some(&last)) => Some(format!("{zone}, {}", plan.units.point(last)).into()),
            _ => to,
        };
        [
            person.map(words::person).unwrap_or_default().into(),
            from.or(route.start.map(|start| end(plan, start))).unwrap_or_else(|| "outside".into()),
            to.or_else(|| Some(end(plan, *route.path.as_ref()?.last()?))).unwrap_or_default(),
            length(plan, route),
            route.door_cost.map(whole).unwrap_or_default().into(),
            today.map_or_else(Entry::default, |today| watched(&today.routes[place])),
            watched(route),
            sightings(moment, answer, route).into(),
        ]
    });
    let [before, own] = watched_columns(plan, today);
    let columns = [
        Plain("Person"),
        Words("From"),
        Words("To"),
        Number(&plan.units.label("Length (m)")),
        Number("Door cost"),
        Number(&before),
        Number(&own),
        Words("Seen by camera"),
    ];
    let remark = "From each start, the route that is watched for the shortest length. At 0, no camera sees it.";
    Some((remark.to_owned(), table(columns, rows, answer.routes.len())))
}

fn sightings(moment: &Moment, answer: &SneakAnswer, route: &SneakRoute) -> String {
    let mut met = rustc_hash::FxHashSet::default();
    let cameras: Vec<usize> = route.sightings.iter().map(|seen| seen.camera).filter(|&one| met.insert(one)).collect();
    let name = |&camera: &usize| words::camera_name(moment.number(camera) - 1, &answer.cameras[camera]);
    crate::message::some_of(cameras.iter().map(name), MOST_SIGHTINGS)
}
