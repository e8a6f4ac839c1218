//! Checks the answers of `sneak`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::coverage::Watchers;
use super::path::walk;
use super::{require, require_equal};
use crate::analysis::{Sighting, SneakAnswer, SneakOptions, SneakRoute, Start};
use crate::error::Result;
use crate::plan::{Cell, Kind, Plan};

/// Checks an answer of [`sneak`](crate::sneak): the cameras, the coverage, and that each route can be walked from
/// its start to the goal, with the watched cells, door cost, steps and sightings that it gives. A search of
/// its own confirms that no route passes fewer watched cells, and that there is none where the answer has none.
///
/// # Errors
///
/// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), naming the first thing that does not hold.
pub fn sneak(plan: &Plan, options: &SneakOptions, answer: &SneakAnswer) -> Result<()> {
    require_equal("the number of cameras", answer.cameras.len(), plan.cameras.len())?;
    let watchers = Watchers::of_cameras(plan, &answer.cameras, |camera| camera.heading.is_some())?;
    watchers.check_coverage(&answer.coverage)?;
    let watchers = watchers.watching();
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
    answer.routes.iter().try_for_each(|route| check_route(plan, &watchers, &doors, answer.goal, route))?;

    let least = least_watched(plan, &watchers, answer.goal);
    let from_outside =
        least.iter().filter(|&(&cell, _)| plan.kind(cell) == Kind::Outside).map(|(_, &count)| count).min();
    answer.routes.iter().try_for_each(|route| {
        let least = route.start.map_or(from_outside, |start| least.get(&start).copied());
        require(route.watched == least, || {
            format!("a route has {:?} watched cells, and the best {least:?}", route.watched)
        })
    })
}

/// The fewest watched cells on a walk to `goal`, from each cell of the grid and the ring around it that has a walk.
fn least_watched(plan: &Plan, watchers: &Watchers, goal: Option<Cell>) -> FxHashMap<Cell, u64> {
    let (rows, cols) = (-1..=plan.rows as i32, -1..=plan.cols as i32);
    let is_open = |cell: &Cell| {
        rows.contains(&cell.row) && cols.contains(&cell.col) && !matches!(plan.kind(*cell), Kind::Wall | Kind::Glass)
    };
    let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)));
    let ends = cells.filter(|&cell| goal.map_or(plan.kind(cell) == Kind::Outside, |goal| cell == goal));
    let entered = |cell: Cell, count: u64| Reverse((count + u64::from(!watchers.of(cell).is_empty()), cell));
    let (mut queue, mut least): (BinaryHeap<_>, _) =
        (ends.map(|cell| entered(cell, 0)).collect(), FxHashMap::default());
    while let Some(Reverse((count, cell))) = queue.pop() {
        if let Entry::Vacant(entry) = least.entry(cell) {
            entry.insert(count);
            queue.extend(cell.neighbours().into_iter().filter(is_open).map(|near| entered(near, count)));
        }
    }
    least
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
