//! The ways in from the outside, and the best route through each.

use rustc_hash::FxHashMap;

use super::field::{Field, Key, Stopped};
use crate::analysis::walker::groups;
use crate::control::Control;
use crate::plan::{Body, Cell, Kind, Plan};

/// An outer door, or floor that borders on the outside and joins side by side.
pub(super) struct Way {
    /// Row by row.
    pub(super) cells: Vec<Cell>,
    pub(super) is_door: bool,
    pub(super) best: Option<Entry>,
}

/// How a route comes in. They order by cost, and then as they were found.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    key: Key,
    found: usize,
    /// The spot outside, unless `next` is both outside and at the goal.
    first: Option<usize>,
    next: usize,
}

impl Entry {
    pub(super) fn spots(self, field: &Field) -> impl Iterator<Item = usize> {
        self.first.into_iter().chain(field.route(self.next).into_iter().flatten())
    }
}

/// Every way in, in the order of their first cells. Leaves in `field` the routes that stay indoors.
pub(super) fn search(plan: &Plan, field: &mut Field, control: &Control) -> Result<Vec<Way>, Stopped> {
    let body = field.body;
    let mut ways = ways_in(plan, body);
    let way_of: FxHashMap<usize, usize> = (ways.iter().enumerate())
        .flat_map(|(number, way)| way.cells.iter().map(move |&cell| (body.spot(cell), number)))
        .collect();
    let mut found = 0;
    let mut offer = |key: Key, first: Option<usize>, next: usize| {
        found += 1;
        let entry = Entry { key, found, first, next };
        for &way in first.into_iter().chain([next]).flat_map(|spot| body.under(spot)).filter_map(|at| way_of.get(&at)) {
            ways[way].best = Some(ways[way].best.map_or(entry, |best| best.min(entry)));
        }
    };
    let visit = |field: &Field, spot: usize, key: Key| {
        if field.is_outside(spot) {
            return offer(key, None, spot);
        }
        let [up, right, down, left] = body.neighbours(spot);
        for first in [up, down, left, right].into_iter().filter(|&near| field.is_outside(near)) {
            offer(field.extended(key, Some(spot), first), Some(first), spot);
        }
    };
    field.search(true, visit, control)?;
    Ok(ways)
}

fn ways_in(plan: &Plan, body: Body) -> Vec<Way> {
    let is_outside = body.map(plan, [true; 2], |index| plan.symbol(index).kind == Kind::Outside);
    let is_outer = |spot: usize| body.neighbours(spot).into_iter().any(|near| is_outside[near]);
    let doors = plan.doors().into_iter().filter(|door| door.cells.iter().any(|&cell| is_outer(body.spot(cell))));
    let mut ways: Vec<Way> = doors.map(|door| Way { cells: door.cells, is_door: true, best: None }).collect();
    let outer = (0..body.spot_count()).filter(|&spot| !is_outside[spot] && is_outer(spot));
    for mut spots in groups(body, outer.filter(|&spot| plan.kind(body.cell(spot)) == Kind::Floor)) {
        spots.sort_unstable();
        ways.push(Way { cells: spots.into_iter().map(|spot| body.cell(spot)).collect(), is_door: false, best: None });
    }
    ways.sort_unstable_by_key(|way| way.cells[0]);
    ways
}
