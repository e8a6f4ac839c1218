//! Checks the answers of `sneak`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::Watchers;
use super::path::walk;
use super::{require, require_equal};
use crate::analysis::{Sighting, SneakAnswer, SneakOptions, SneakRoute, Start};
use crate::error::Result;
use crate::plan::{Cell, Kind, Plan};

/// Checks an answer of [`sneak`](crate::sneak): the cameras, the coverage, and that each route can be walked from
/// its start to the goal, with the watched cells, door cost, steps and sightings that it gives.
///
/// # Errors
///
/// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), naming the first thing that does not hold.
pub fn sneak(plan: &Plan, options: &SneakOptions, answer: &SneakAnswer) -> Result<()> {
    require_equal("the number of cameras", answer.cameras.len(), plan.cameras.len())?;
    let watchers = Watchers::of_cameras(plan, &answer.cameras, |camera| camera.heading.is_some())?;
    watchers.check_coverage(&answer.coverage)?;
    let unaimed: Vec<usize> = (0..plan.cameras.len()).filter(|&place| plan.cameras[place].heading.is_none()).collect();
    require_equal("the cameras that were aimed", &answer.aimed, &unaimed)?;
    require_equal("the goal", answer.goal, options.goal)?;
    let starts: Vec<Option<Cell>> = match options.start {
        Start::People => plan.people.iter().copied().map(Some).collect(),
        Start::At(cell) => vec![Some(cell)],
        Start::Outside => vec![None],
    };
    require_equal("the starts", answer.routes.iter().map(|route| route.start).collect(), starts)?;
    let doors = plan.doors();
    let each_cell = doors.iter().flat_map(|door| door.cells.iter().map(|&cell| (cell, (door.cells[0], door.cost))));
    let doors = each_cell.collect();
    answer.routes.iter().try_for_each(|route| check_route(plan, &watchers, &doors, answer.goal, route))
}

/// `doors` gives for each door cell its door's first cell and cost.
fn check_route(
    plan: &Plan,
    watchers: &Watchers,
    doors: &FxHashMap<Cell, (Cell, u64)>,
    goal: Option<Cell>,
    route: &SneakRoute,
) -> Result<()> {
    let figures = (route.watched, route.door_cost, route.steps);
    let Some(path) = &route.path else {
        let empty = figures == (None, None, None) && route.sightings.is_empty();
        return require(empty, || "a route without a path has figures".to_owned());
    };
    let cells = walk(plan, path)?;
    let is_at = |cell: Cell, end: Option<Cell>| end.map_or(plan.kind(cell) == Kind::Outside, |end| cell == end);
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    require(is_at(first, route.start) && is_at(last, goal), || format!("a route leads from {first} to {last}"))?;
    for &cell in &cells {
        require(!matches!(plan.kind(cell), Kind::Wall | Kind::Glass), || format!("a route is blocked at {cell}"))?;
    }
    let watched = cells.iter().filter(|&&cell| !watchers.of(cell).is_empty()).count() as u64;
    let passed: FxHashSet<_> = cells.iter().filter_map(|cell| doors.get(cell)).collect();
    let door_cost = passed.iter().map(|(_, cost)| cost).sum();
    let recomputed = (Some(watched), Some(door_cost), Some(cells.len() as u64 - 1));
    require_equal("a route's watched cells, door cost and steps", figures, recomputed)?;
    require_equal("a route's sightings", &route.sightings, &sightings(watchers, &cells))
}

fn sightings(watchers: &Watchers, cells: &[Cell]) -> Vec<Sighting> {
    let mut sightings = Vec::new();
    for (step, &from) in cells.iter().enumerate() {
        for &camera in watchers.of(from) {
            let sees = |cell: &Cell| watchers.of(*cell).contains(&camera);
            if !cells[..step].last().is_some_and(sees) {
                let length = cells[step..].iter().take_while(|cell| sees(cell)).count();
                sightings.push(Sighting { camera, from, to: cells[step + length - 1], cells: length as u64 });
            }
        }
    }
    sightings
}
