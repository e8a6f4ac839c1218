//! What a step costs in doors: each door is paid when the body comes onto it.

use rustc_hash::FxHashMap;

use crate::plan::{Body, Plan};

pub(super) struct Tolls<'a> {
    plan: &'a Plan,
    body: Body,
    /// The number and the cost of the door on each spot that has one. A body of one cell does without.
    doors: FxHashMap<usize, (usize, u64)>,
}

impl<'a> Tolls<'a> {
    pub(super) fn new(plan: &'a Plan, body: Body) -> Self {
        let mut doors = FxHashMap::default();
        for (number, door) in (body.side > 1).then(|| plan.doors()).into_iter().flatten().enumerate() {
            doors.extend(door.cells.iter().map(|&cell| (body.spot(cell), (number, door.cost))));
        }
        Self { plan, body, doors }
    }

    /// The cost of the doors under the body on `to` that were not under it on `from`, which is a step away.
    pub(super) fn of(&self, from: Option<usize>, to: usize) -> u64 {
        let Self { plan, body, .. } = *self;
        if body.side > 1 {
            let before = from.map_or_else(Vec::new, |from| self.under(from));
            return self.under(to).into_iter().filter(|door| !before.contains(door)).map(|(_, cost)| cost).sum();
        }
        let id = |spot: usize| plan.index(body.cell(spot)).map(|index| usize::from(plan.grid[index]));
        let Some(door) = id(to).map(|id| &plan.legend[id]) else { return 0 };
        if door.separate || from.and_then(id) != id(to) { door.cost } else { 0 }
    }

    fn under(&self, spot: usize) -> Vec<(usize, u64)> {
        let mut doors: Vec<_> = self.body.under(spot).filter_map(|cell| self.doors.get(&cell).copied()).collect();
        doors.sort_unstable();
        doors.dedup();
        doors
    }
}
