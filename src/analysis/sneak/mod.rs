//! `sneak`: the least-watched route from each start, by one search from the goal.

mod entrances;
mod field;
mod options;
mod routes;
#[cfg(test)]
mod tests;
mod tolls;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

pub(crate) use self::options::Requirement;
pub use self::options::SneakOptions;

use self::field::{Field, Stopped};
use self::routes::{Walk, with_sightings};
use self::tolls::Tolls;
use super::cameras::{Watch, stopped};
use super::walker::{Area, Areas, narrow_doors};
use super::{Entrance, Place, SneakAnswer};
use crate::control::Control;
use crate::control::reserves::OVERTIME;
use crate::error::Result;
use crate::plan::{Cell, Plan};

/// Finds for each start the route with the fewest watched cells, then the least door cost, then the fewest steps.
///
/// A door of several cells costs once, and a route passes it in one go: it never leaves a door that has a cost to
/// enter it again, though that could save steps where the door is bent like a U.
///
/// In a building the walker is a disc. Whether there is an unseen route holds for every walk, and so does the least door
/// cost of one. The lengths are near the least.
///
/// Cameras keep their headings. Those without one are aimed first, with a fixed amount of work, so the answer is the
/// same on every machine. Any number of starts costs one search of the grid, in time in line with its cells.
///
/// # Errors
///
/// If there is no start, if a place is no floor or no zone, if the body is wider than the plan,
/// if the cameras' views would pass the memory limit,
/// or if `control` stops the run: a route that is not the best would prove nothing.
///
/// # Examples
///
/// ```
/// use floorsight::{Cell, Control, ReadOptions, SneakOptions};
///
/// let text = "version = 1\nmap = '''\n#######\n+..@..+\n#######\n'''\n";
/// let mut plan = floorsight::read(text.as_bytes(), &ReadOptions::new())?.plans.remove(0);
/// plan.add_camera(Cell::new(1, 2), Some(270.0))?;
/// let answer = floorsight::sneak(&plan, &SneakOptions::new(), &Control::new())?;
/// assert_eq!(answer.routes[0].watched, Some(0));
/// assert_eq!(answer.routes[0].path, Some(vec![Cell::new(1, 3), Cell::new(1, 7)]));
/// # Ok::<(), floorsight::Error>(())
/// ```
pub fn sneak(plan: &Plan, options: &SneakOptions, control: &Control) -> Result<SneakAnswer> {
    if plan.is_building() {
        return super::building::walks::sneak(plan, options, control);
    }
    plan.floor_called(options.floor.as_deref())?;
    let (from, to) = options.ends(plan.people.iter().copied().map(Place::Cell).collect(), false)?;
    let starts = from.iter().map(|place| place.area(plan, "the start")).collect::<Result<Vec<_>>>()?;
    let (goals, body) = (Areas::new(plan, &to, "the goal")?, options.body.on(plan)?);
    let watch = Watch::new(plan, control)?;
    let control = &control.overtime(OVERTIME);
    let too_late = |Stopped| stopped("the routes were found");
    let tolls = Tolls::new(plan, body);
    let new_field = || Field::new(plan, body, &tolls, &watch.watched, &goals);

    let mut walks = from_floor(new_field, &starts, control).map_err(too_late)?;
    let mut ways = Vec::new();
    if starts.contains(&Area::Outside) {
        let mut field = new_field();
        ways = entrances::search(plan, &mut field, control).map_err(too_late)?;
        let walk = |entry: Option<entrances::Entry>| Walk::new(&field, None, entry.map(|entry| entry.spots(&field)));
        for place in (0..starts.len()).filter(|&place| starts[place] == Area::Outside) {
            walks.insert(place, walk(ways.iter().filter_map(|way| way.best).min()));
        }
        walks.extend(each(&ways, control, |way| walk(way.best)).map_err(too_late)?);
    }
    for (walk, place) in walks.iter_mut().zip(from) {
        walk.route.zone = if let Place::Zone(name) = place { Some(name) } else { None };
    }
    let mut routes = with_sightings(plan, body, &watch, walks);
    let entrances = ways.into_iter().zip(routes.split_off(starts.len()));
    Ok(SneakAnswer {
        to,
        body_cells: body.side,
        routes,
        entrances: entrances
            .map(|(way, route)| Entrance { cells: way.cells, door: way.is_door, way_in: None, route })
            .collect(),
        walker: None,
        narrow_doors: narrow_doors(plan, body),
        aimed: (0..plan.cameras.len()).filter(|&camera| plan.cameras[camera].heading.is_none()).collect(),
        cameras: watch.cameras,
        coverage: watch.coverage,
        watched: watch.watched,
    })
}

/// The best walk from each of `starts` but the outside.
fn from_floor<'a>(
    new_field: impl Fn() -> Field<'a>,
    starts: &[Area],
    control: &Control,
) -> std::result::Result<Vec<Walk>, Stopped> {
    let floors = starts.iter().filter_map(|area| if let Area::Cells(cells) = area { Some(&cells[..]) } else { None });
    let floors: Vec<&[Cell]> = floors.collect();
    if floors.is_empty() {
        return Ok(Vec::new());
    }
    let mut field = new_field();
    let body = field.body;
    let over = |&cell: &Cell| body.over(body.spot(cell));
    // Where there is a choice of spots to start on, the search meets the best first.
    let mut choices = FixedBitSet::with_capacity(body.spot_count());
    choices.extend(floors.iter().filter(|cells| cells.len() * body.side > 1).copied().flatten().flat_map(over));
    let mut ranks = FxHashMap::default();
    field.search(false, |_, spot, _| ranks.extend(choices[spot].then_some((spot, ranks.len()))), control)?;
    each(&floors, control, |cells| {
        let spots = cells.iter().flat_map(|cell| over(cell).map(move |spot| (*cell, spot)));
        let best = spots.min_by_key(|(_, spot)| ranks.get(spot).unwrap_or(&usize::MAX));
        Walk::new(&field, best.map(|(cell, _)| cell), best.and_then(|(_, spot)| field.route(spot)))
    })
}

/// The walk of each of `items`, unless `control` stops it first.
fn each<T>(items: &[T], control: &Control, walk: impl Fn(&T) -> Walk) -> std::result::Result<Vec<Walk>, Stopped> {
    let unless_stopped =
        |(done, item)| if done % 64 == 63 && control.should_stop() { Err(Stopped) } else { Ok(walk(item)) };
    items.iter().enumerate().map(unless_stopped).collect()
}
