//! The answers of `escape` and `sneak`.

use super::cameras::floor_cells;
use super::marks::{Mark, arrow};
use super::table::Column::{Left, Right};
use super::table::table;
use super::{Drawing, Screen, building, headline, paragraphs, some_of, verdict};
use crate::analysis::{EscapeAnswer, SneakAnswer, SneakRoute, Status};
use crate::plan::{Cell, Kind, Plan};
use crate::render::text::inert;
use crate::render::walks::middle;
use crate::render::words::{self, count, decimal, position, whole};

/// The doors to open, each person's route, and how far that is proven.
pub fn escape(plan: &Plan, answer: &EscapeAnswer, screen: Screen) -> String {
    let status = if answer.routes.is_empty() { Status::Infeasible } else { answer.status };
    let mut summary = headline(&words::escape_finding(answer)) + &verdict(status, &words::escape_proof(answer));
    if !answer.sealed_rooms.is_empty() {
        let rooms = match answer.walker {
            Some(_) => some_of(answer.sealed.iter().map(|room| inert(&room.to_string()).into_owned())),
            None => some_of(answer.sealed_rooms.iter().map(Cell::to_string)),
        };
        summary += &format!("{} with no way out: {rooms}.\n", count(answer.sealed_rooms.len(), "sealed room"));
    }
    if answer.walker.is_some() {
        return paragraphs([summary].into_iter().chain(building::escape_tables(plan.units, answer)));
    }
    let drawing = Drawing::of_escape(plan, answer, screen).to_string();
    paragraphs([summary, drawing, door_table(plan, answer, screen), escape_table(plan, answer)])
}

/// The least-watched route from each start, and which camera sees it where.
pub fn sneak(plan: &Plan, answer: &SneakAnswer, screen: Screen) -> String {
    let mut summary = headline(&words::sneak_finding(answer));
    summary.extend(answer.walker_size(plan).map(|line| inert(&line).into_owned() + "\n"));
    if answer.cameras.is_empty() {
        summary += "The map has no cameras, so nothing is watched.\n";
    }
    if !answer.aimed.is_empty() {
        let aimed = some_of(answer.aimed.iter().map(|&index| {
            let camera = &answer.cameras[index];
            format!("{} to {}°", inert(&words::camera_name(index, camera)), decimal(camera.heading))
        }));
        summary += &format!("Aimed {} without a heading first: {aimed}.\n", count(answer.aimed.len(), "camera"));
    }
    if answer.walker.is_some() {
        return paragraphs([summary].into_iter().chain(building::sneak_tables(plan.units, answer)));
    }
    paragraphs([
        summary,
        Drawing::of_sneak(plan, answer, screen).to_string(),
        sneak_table(answer),
        entrance_table(plan, answer),
        sighting_table(answer),
    ])
}

fn door_table(plan: &Plan, answer: &EscapeAnswer, screen: Screen) -> String {
    let rows = answer.doors.iter().map(|door| {
        [
            words::door_place(door),
            position(plan, door.cells[0]),
            door.name.clone().unwrap_or_default(),
            words::door_rooms(plan, &door.cells),
            if screen.contest { String::new() } else { whole(door.cost) },
            door.people.to_string(),
        ]
    });
    table(
        [Left("door"), Left("x, y"), Left("name"), Left("rooms"), Right("cost"), Right("people")],
        rows,
        answer.doors.len(),
    )
}

fn escape_table(plan: &Plan, answer: &EscapeAnswer) -> String {
    let rows = answer.routes.iter().map(|route| {
        let exit = route.path.as_ref().and_then(|path| path.last());
        let steps = route.steps.map_or_else(String::new, whole);
        [
            route.start.to_string(),
            position(plan, route.start),
            words::room_name(plan, route.start),
            exit.map_or("trapped".to_owned(), Cell::to_string),
            steps,
        ]
    });
    table([Left("person"), Left("x, y"), Left("room"), Left("way out"), Right("steps")], rows, answer.routes.len())
}

fn start_name(route: &SneakRoute) -> String {
    route.zone.clone().or(route.start.map(|cell| cell.to_string())).unwrap_or_else(|| "outside".to_owned())
}

/// The end of `route`, its watched cells, its door cost and its steps.
fn figures(route: &SneakRoute) -> [String; 4] {
    let end = route.path.as_ref().and_then(|path| path.last()).map_or("no route".to_owned(), Cell::to_string);
    let [watched, cost, steps] =
        [route.watched, route.door_cost, route.steps].map(|number| number.map_or_else(String::new, whole));
    [end, watched, cost, steps]
}

/// The best route through each way in, if there is a choice.
fn entrance_table(plan: &Plan, answer: &SneakAnswer) -> String {
    let entrances = if answer.entrances.len() > 1 { &answer.entrances[..] } else { &[] };
    let rows = entrances.iter().map(|entrance| {
        let ([end, watched, cost, steps], at) = (figures(&entrance.route), entrance.cells[0]);
        [
            format!("{} at {at}", if entrance.door { "door" } else { "opening" }),
            position(plan, at),
            end,
            watched,
            cost,
            steps,
        ]
    });
    let columns =
        [Left("way in"), Left("x, y"), Left("end"), Right("watched cells"), Right("door cost"), Right("steps")];
    table(columns, rows, entrances.len())
}

fn sneak_table(answer: &SneakAnswer) -> String {
    let rows = answer.routes.iter().map(|route| {
        let [end, watched, cost, steps] = figures(route);
        [start_name(route), end, watched, cost, steps]
    });
    let columns = [Left("start"), Left("end"), Right("watched cells"), Right("door cost"), Right("steps")];
    table(columns, rows, answer.routes.len())
}

fn sighting_table(answer: &SneakAnswer) -> String {
    let rows = answer.routes.iter().flat_map(|route| {
        route.sightings.iter().map(|sighting| {
            let camera = words::camera_name(sighting.camera, &answer.cameras[sighting.camera]);
            [start_name(route), camera, sighting.from.to_string(), sighting.to.to_string(), whole(sighting.cells)]
        })
    });
    let all = answer.routes.iter().map(|route| route.sightings.len()).sum();
    table([Left("start"), Left("seen by camera"), Left("from"), Left("to"), Right("cells")], rows, all)
}

impl<'a> Drawing<'a> {
    /// The doors to open and the routes through them.
    pub(crate) fn of_escape(plan: &'a Plan, answer: &EscapeAnswer, screen: Screen) -> Self {
        Self::new(plan, screen, 1, |drawing| {
            for path in answer.routes.iter().filter_map(|route| route.path.as_ref()) {
                drawing.trace_route(plan, path, |_| false);
            }
            answer.doors.iter().flat_map(|door| &door.cells).for_each(|&cell| drawing.mark(cell, Mark::OpenedDoor));
            answer.sealed_rooms.iter().for_each(|&cell| drawing.mark(cell, Mark::SealedRoom));
            for route in &answer.routes {
                drawing.mark(route.start, if route.path.is_some() { Mark::Person } else { Mark::Trapped });
            }
        })
    }

    /// The routes over the watched floor.
    fn of_sneak(plan: &'a Plan, answer: &SneakAnswer, screen: Screen) -> Self {
        Self::new(plan, screen, 1, |drawing| {
            for (cell, _) in floor_cells(plan) {
                let is_watched = plan.index(cell).is_some_and(|index| answer.watched.contains(index));
                drawing.mark(cell, if is_watched { Mark::Watched } else { Mark::Unwatched });
            }
            drawing.mark_places(plan, &answer.to, Mark::Goal);
            drawing.place_cameras(plan, &answer.cameras);
            for path in answer.shown_paths(plan) {
                drawing.trace_route(plan, &path, |cell| answer.is_watched(plan, cell));
            }
            for route in &answer.routes {
                if let Some(start) =
                    route.start.or_else(|| Some(middle(plan, answer.body_cells, route.path.as_ref()?)[0]))
                {
                    drawing.mark(start, if route.path.is_some() { Mark::Person } else { Mark::Trapped });
                }
            }
            for place in &answer.to {
                if let crate::analysis::Place::Cell(goal) = *place {
                    drawing.mark(goal, Mark::Goal);
                }
            }
        })
    }

    /// Draws an arrow on each cell of a `path` of turns, and the way out at its end.
    pub(super) fn trace_route(&mut self, plan: &Plan, path: &[Cell], watched: impl Fn(Cell) -> bool) {
        for (cell, direction) in path.windows(2).flat_map(|leg| leg[0].line_to(leg[1])) {
            match plan.kind(cell) {
                Kind::Door => self.mark(cell, Mark::OpenedDoor),
                _ if watched(cell) => self.mark(cell, Mark::Spotted),
                _ => self.mark_with(cell, Mark::Route, Some(arrow(direction)), ' '),
            }
        }
        if let Some(&end) = path.last().filter(|&&end| plan.kind(end) == Kind::Outside) {
            self.mark(end, Mark::Exit);
        }
    }
}
