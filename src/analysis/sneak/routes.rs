//! From the field of a search to routes, with the cameras that see them.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::field::{Field, toll};
use crate::analysis::cameras::Watch;
use crate::analysis::{Sighting, SneakRoute};
use crate::plan::{Cell, Kind, Plan};

/// A route without its sightings, and the watched cells on it: the steps to each, and its index in the grid.
pub(super) struct Walk {
    route: SneakRoute,
    watched: Vec<(u32, u32)>,
}

impl Walk {
    /// Follows `field` from the cell `first`, if there is one. `start` is what the route names as its start.
    pub(super) fn new(plan: &Plan, watch: &Watch, field: &Field, start: Option<Cell>, first: Option<Cell>) -> Self {
        let mut route =
            SneakRoute { start, path: None, watched: None, door_cost: None, steps: None, sightings: Vec::new() };
        let mut watched = Vec::new();
        if let Some(cells) = first.and_then(|first| field.route(first)) {
            let (mut path, mut door_cost, mut steps) = (Vec::<Cell>::new(), 0, 0);
            for (step, cell) in cells.enumerate() {
                if plan.kind(cell) == Kind::Door {
                    door_cost += path.last().map_or(0, |&last| toll(plan, last, cell));
                }
                match path[..] {
                    [.., turn, ref mut last] if turn.row == cell.row || turn.col == cell.col => *last = cell,
                    _ => path.push(cell),
                }
                let seen = plan.index(cell).filter(|&index| watch.watched[index]);
                watched.extend(seen.map(|index| (step as u32, index as u32)));
                steps = step as u64;
            }
            (route.path, route.watched) = (Some(path), Some(watched.len() as u64));
            (route.door_cost, route.steps) = (Some(door_cost), Some(steps));
        }
        Self { route, watched }
    }
}

/// The routes of `walks`, with their sightings.
pub(super) fn with_sightings(plan: &Plan, watch: &Watch, walks: Vec<Walk>) -> Vec<SneakRoute> {
    let mut cells = FixedBitSet::with_capacity(plan.grid.len());
    cells.extend(walks.iter().flat_map(|walk| &walk.watched).map(|&(_, index)| index as usize));
    let pairs = watch.watchers_of(&cells);
    let watchers: FxHashMap<u32, &[(u32, u32)]> =
        pairs.chunk_by(|one, other| one.0 == other.0).map(|pairs| (pairs[0].0, pairs)).collect();
    // For each camera, the route and step that would prolong its last sighting, and that sighting's place.
    let mut open = vec![(usize::MAX, 0, 0); watch.cameras.len()];
    let finish = |(number, Walk { mut route, watched }): (usize, Walk)| {
        for (step, index) in watched {
            let cell = plan.cell(index as usize);
            for camera in watchers[&index].iter().map(|&(_, camera)| camera as usize) {
                let (last_route, next_step, mut place) = open[camera];
                if (last_route, next_step) != (number, step) {
                    place = route.sightings.len();
                    route.sightings.push(Sighting { camera, from: cell, to: cell, cells: 0 });
                }
                route.sightings[place].to = cell;
                route.sightings[place].cells += 1;
                open[camera] = (number, step + 1, place);
            }
        }
        route
    };
    walks.into_iter().enumerate().map(finish).collect()
}
