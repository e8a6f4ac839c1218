//! The report's tables of doors to open and of least-watched routes.

use super::moment::Moment;
use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, metres, section, table};
use crate::analysis::{EscapeAnswer, SneakAnswer, SneakRoute};
use crate::plan::{Cell, Plan};
use crate::render::words::{self, position, whole};

/// The cameras that see a route are listed up to this many.
const MOST_SIGHTINGS: usize = 5;

pub(super) fn doors(plan: &Plan, answer: &EscapeAnswer) -> String {
    if answer.doors.is_empty() {
        return String::new();
    }
    let rows = answer.doors.iter().map(|door| {
        let (name, rooms) = (door.name.clone().unwrap_or_default(), words::door_rooms(plan, &door.cells));
        let (cost, people) = (whole(door.cost), whole(door.people as u64));
        [words::door_place(door), position(plan, door.cells[0]), name, rooms, cost, people].map(Entry::from)
    });
    let columns =
        [Plain("Row, column"), Plain("x, y (m)"), Words("Name"), Words("Rooms"), Number("Cost"), Number("People")];
    let remark = "With these open, everyone who has a way out can take it.";
    section("doors", "Doors to open", remark, &table(columns, rows, answer.doors.len()))
}

/// The room and the place of one end of a walk.
pub(super) fn end(plan: &Plan, cell: Cell) -> Entry {
    let room = words::room(plan, cell).map(|room| format!("{room}, ")).unwrap_or_default();
    (room + &words::place(plan, cell)).into()
}

/// The headings of the watched length `today`, which only the proposal shows, and of the moment's own.
pub(super) fn watched_columns(today: Option<&SneakAnswer>) -> [super::table::Column; 2] {
    [Number("Watched today (m)"), Number(if today.is_some() { "Watched as proposed (m)" } else { "Watched (m)" })]
}

pub(super) fn routes(plan: &Plan, moment: &Moment, today: Option<&SneakAnswer>) -> Option<(String, String)> {
    let (answer, today) = (moment.sneak?, today.filter(|_| !moment.is_today));
    let watched =
        |route: &SneakRoute| route.watched.map_or_else(|| Entry::alarm("no route"), |cells| metres(plan, cells));
    let rows = answer.routes.iter().enumerate().map(|(place, route)| {
        let person =
            route.start.filter(|_| route.zone.is_none()).and_then(|start| plan.people.binary_search(&start).ok());
        [
            person.map(words::person).unwrap_or_default().into(),
            route.start.map_or_else(|| "outside".into(), |start| end(plan, start)),
            route.path.as_ref().and_then(|path| path.last()).map(|&last| end(plan, last)).unwrap_or_default(),
            route.steps.map(|steps| metres(plan, steps)).unwrap_or_default(),
            route.door_cost.map(whole).unwrap_or_default().into(),
            today.map_or_else(Entry::default, |today| watched(&today.routes[place])),
            watched(route),
            sightings(moment, answer, route).into(),
        ]
    });
    let [before, own] = watched_columns(today);
    let columns = [
        Plain("Person"),
        Words("From"),
        Words("To"),
        Number("Length (m)"),
        Number("Door cost"),
        before,
        own,
        Words("Seen by camera"),
    ];
    let remark = "From each start, the route that is watched for the shortest length. At 0 m, no camera sees it.";
    Some((remark.to_owned(), table(columns, rows, answer.routes.len())))
}

fn sightings(moment: &Moment, answer: &SneakAnswer, route: &SneakRoute) -> String {
    let mut met = rustc_hash::FxHashSet::default();
    let cameras: Vec<usize> = route.sightings.iter().map(|seen| seen.camera).filter(|&one| met.insert(one)).collect();
    let name = |&camera: &usize| words::camera_name(moment.number(camera) - 1, &answer.cameras[camera]);
    crate::message::some_of(cameras.iter().map(name), MOST_SIGHTINGS)
}
