//! The answers of `escape`, `sneak` and `guard` on a building.

use super::super::table::Column::{Left, Right};
use super::super::table::table;
use crate::analysis::{EscapeAnswer, GuardAnswer, Landmark, SneakAnswer, SneakRoute, Track};
use crate::plan::Units;
use crate::render::words::{self, whole};

/// The doors to open, and each person's way out.
pub(in crate::render::terminal) fn escape_tables(units: Units, answer: &EscapeAnswer) -> [String; 2] {
    let doors = answer.doors.iter().map(|door| {
        let middle = door.line.map(|[from, to]| [0, 1].map(|axis| from[axis].midpoint(to[axis])));
        let name = door.name.clone().unwrap_or_default();
        [units.coordinates(middle), name, door.rooms.join(", "), whole(door.cost), door.people.to_string()]
    });
    let routes = answer.routes.iter().map(|route| {
        let ([at, room], [_, end, length]) =
            (landmark(units, route.origin.as_ref()), track(units, route.track.as_ref()));
        [at, room, if route.track.is_some() { end } else { "trapped".to_owned() }, length]
    });
    [
        table(
            [Left("door at x, y"), Left("name"), Left("rooms"), Right("cost"), Right("people")],
            doors,
            answer.doors.len(),
        ),
        table([Left("person at x, y"), Left("room"), Left("gets out at"), Right("walks")], routes, answer.routes.len()),
    ]
}

/// The route from each start, the best through each way in if there is a choice, and who sees them where.
pub(in crate::render::terminal) fn sneak_tables(units: Units, answer: &SneakAnswer) -> [String; 3] {
    let routes = answer.routes.iter().map(|route| row(units, start(units, route), route));
    let entrances = if answer.entrances.len() > 1 { &answer.entrances[..] } else { &[] };
    let ways_in = entrances.iter().map(|entrance| {
        let ([at, name], kind) =
            (landmark(units, entrance.way_in.as_ref()), if entrance.door { "door" } else { "opening" });
        row(units, format!("{} at {at}", if name.is_empty() { kind } else { &name }), &entrance.route)
    });
    let sightings = answer.routes.iter().flat_map(|route| {
        route.sightings.iter().map(|seen| {
            let [from, to, length] = track(units, seen.track.as_ref());
            [start(units, route), words::camera_name(seen.camera, &answer.cameras[seen.camera]), from, to, length]
        })
    });
    let columns = |first| [Left(first), Left("ends at x, y"), Right("length"), Right("watched"), Right("door cost")];
    let all = answer.routes.iter().map(|route| route.sightings.len()).sum();
    [
        table(columns("start"), routes, answer.routes.len()),
        table(columns("way in"), ways_in, entrances.len()),
        table(
            [Left("start"), Left("seen by camera"), Left("from x, y"), Left("to x, y"), Right("for")],
            sightings,
            all,
        ),
    ]
}

/// The walk that opens if a camera fails, or else the walks that cannot be seen.
pub(in crate::render::terminal) fn guard_table(units: Units, answer: &GuardAnswer) -> String {
    let opened = answer.if_fails_tracks.iter().enumerate().filter_map(|(camera, walk)| {
        Some((words::camera_name(camera, &answer.layout.cameras[camera]), walk.as_ref()?))
    });
    let walks = Vec::from_iter(opened.chain(answer.unseen_tracks.iter().map(|walk| (String::new(), walk))));
    let rows = walks.iter().map(|(camera, walk)| {
        let [from, to, length] = track(units, Some(walk));
        [camera.clone(), from, to, length]
    });
    let from = if answer.unseen_tracks.is_empty() { "a walk opens from" } else { "an unseen walk from" };
    table([Left("if this camera fails"), Left(from), Left("to"), Right("length")], rows, walks.len())
}

fn row(units: Units, first: String, route: &SneakRoute) -> [String; 5] {
    let [_, end, length] = track(units, route.track.as_ref());
    let watched = match (route.watched, route.watched_length) {
        (Some(0), _) => "never".to_owned(),
        (_, length) => length.map(|metres| units.length(metres)).unwrap_or_default(),
    };
    let end = if route.track.is_some() { end } else { "no route".to_owned() };
    [first, end, length, watched, route.door_cost.map(whole).unwrap_or_default()]
}

fn start(units: Units, route: &SneakRoute) -> String {
    let point = route.origin.as_ref().map(|origin| match landmark(units, Some(origin)) {
        [at, room] if room.is_empty() => at,
        [at, room] => format!("{room} at {at}"),
    });
    route.zone.clone().or(point).unwrap_or_else(|| "outside".to_owned())
}

/// Its position and its name.
fn landmark(units: Units, landmark: Option<&Landmark>) -> [String; 2] {
    landmark.map(|it| [units.coordinates(Some(it.at)), it.name.clone().unwrap_or_default()]).unwrap_or_default()
}

/// Its start, its end and its length.
fn track(units: Units, track: Option<&Track>) -> [String; 3] {
    let ends = |track: &Track| [track.line.first(), track.line.last()].map(|end| units.coordinates(end.copied()));
    track
        .map(|track| (ends(track), units.length(track.length)))
        .map(|([from, to], length)| [from, to, length])
        .unwrap_or_default()
}
