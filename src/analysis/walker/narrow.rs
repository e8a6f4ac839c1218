//! The doors that a body cannot pass.
//!
//! Door cells that share a side are one doorway here, whatever their symbols. The open cells around it form its sides.
//! It can be passed if the body can move from one side to another while it stays on the doorway.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::plan::{Body, Cell, Kind, Plan};

/// The first cell of each doorway that has two sides or more and that `body` cannot pass, row by row.
pub(in crate::analysis) fn narrow_doors(plan: &Plan, body: Body) -> Vec<Cell> {
    if body.side == 1 {
        return Vec::new();
    }
    let kind = |spot: usize| plan.kind(body.cell(spot));
    let doors = (0..plan.grid.len()).filter(|&index| plan.symbol(index).kind == Kind::Door);
    let doorways = groups(body, doors.map(|index| body.spot(plan.cell(index))));
    let is_narrow = |doorway: &&Vec<usize>| {
        let square = |&spot: &usize| [spot - body.width, spot, spot + body.width].map(|mid| mid - 1..=mid + 1);
        let around = doorway.iter().flat_map(square).flatten();
        let mut sides = groups(body, around.filter(|&spot| matches!(kind(spot), Kind::Floor | Kind::Outside)));
        sides.retain(|side| side.iter().flat_map(|&spot| body.neighbours(spot)).any(|near| kind(near) == Kind::Door));
        let over: BTreeSet<usize> = doorway.iter().flat_map(|&spot| body.over(spot)).collect();
        let fits = |&spot: &usize| !body.under(spot).any(|cell| kind(cell).blocks_walking());
        let joins_sides = |stands: &Vec<usize>| {
            let stands: FxHashSet<usize> = stands.iter().copied().collect();
            let is_covered = |&cell: &usize| body.over(cell).any(|spot| stands.contains(&spot));
            sides.iter().filter(|side| side.iter().any(is_covered)).count() > 1
        };
        sides.len() > 1 && !groups(body, over.into_iter().filter(fits)).iter().any(joins_sides)
    };
    doorways.iter().filter(is_narrow).map(|doorway| body.cell(doorway[0])).collect()
}

/// `spots` in groups that join side by side, in the order of their first spots, which come first.
pub(in crate::analysis) fn groups(body: Body, spots: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let (mut left, mut groups): (BTreeSet<usize>, _) = (spots.collect(), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&spot) = group.get(next) {
            group.extend(body.neighbours(spot).into_iter().filter(|near| left.remove(near)));
            next += 1;
        }
        groups.push(group);
    }
    groups
}
