//! From the field of a search to routes, with the cameras that see them.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::field::{Field, Key};
use crate::analysis::cameras::Watch;
use crate::analysis::{Sighting, SneakRoute};
use crate::plan::{Body, Cell, Plan};

/// A route without its sightings, and the watched spots on it, each with the steps to it.
pub(super) struct Walk {
    pub(super) route: SneakRoute,
    watched: Vec<(u32, u32)>,
}

impl Walk {
    /// The route over `spots`, if there are any. `start` is what it names as its start.
    pub(super) fn new(field: &Field, start: Option<Cell>, spots: Option<impl Iterator<Item = usize>>) -> Self {
        let (mut key, mut last, mut watched) = (Key::default(), None, Vec::new());
        let count = |&spot: &usize| {
            key = field.extended(key, last.replace(spot), spot);
            watched.extend(field.is_watched(spot).then_some((key.steps, spot as u32)));
        };
        let path = spots.map(|spots| field.body.turns(spots.inspect(count)));
        let [cells, door_cost, steps] =
            [key.watched.into(), key.door_cost, key.steps.into()].map(|figure| path.as_ref().map(|_| figure));
        Self { route: SneakRoute { start, path, watched: cells, door_cost, steps, ..SneakRoute::default() }, watched }
    }
}

/// The routes of `walks`, with their sightings.
pub(super) fn with_sightings(plan: &Plan, body: Body, watch: &Watch, walks: Vec<Walk>) -> Vec<SneakRoute> {
    let under = |spot: u32| body.under(spot as usize).filter_map(|cell| plan.index(body.cell(cell)));
    let mut cells = FixedBitSet::with_capacity(plan.grid.len());
    cells.extend(walks.iter().flat_map(|walk| &walk.watched).flat_map(|&(_, spot)| under(spot)));
    let pairs = watch.watchers_of(&cells);
    let watchers: FxHashMap<usize, &[(u32, u32)]> =
        pairs.chunk_by(|one, other| one.0 == other.0).map(|pairs| (pairs[0].0 as usize, pairs)).collect();
    // For each camera, the route and step that would prolong its last sighting, and that sighting's place.
    let (mut open, mut cameras) = (vec![(usize::MAX, 0, 0); watch.cameras.len()], Vec::new());
    let finish = |(number, Walk { mut route, watched }): (usize, Walk)| {
        for (step, spot) in watched {
            let cell = body.cell(spot as usize);
            let pairs = under(spot).filter_map(|index| watchers.get(&index).copied()).flatten();
            cameras.extend(pairs.map(|&(_, camera)| camera as usize));
            cameras.sort_unstable();
            cameras.dedup();
            for camera in cameras.drain(..) {
                let (last_route, next_step, mut place) = open[camera];
                if (last_route, next_step) != (number, step) {
                    place = route.sightings.len();
                    route.sightings.push(Sighting { camera, from: cell, to: cell, cells: 0, track: None });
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
