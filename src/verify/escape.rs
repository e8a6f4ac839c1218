//! Checks the answers of `escape`, cell by cell.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::building::Premises;
use super::path::walk;
use super::{require, require_equal};
use crate::analysis::{EscapeAnswer, EscapeOptions, EscapeRoute, Status};
use crate::error::Result;
use crate::plan::{Cell, Kind, Plan};

/// Checks an answer of [`escape`](crate::escape): who is let out and who is trapped, that each route is a shortest
/// one through the opened doors, and the doors with their costs and their counts of people. In a building a route is
/// not checked to be shortest.
///
/// ```
/// use floorsight::{Control, EscapeOptions, ReadOptions};
///
/// let plan = floorsight::read(b"1\n3 4\n****\n#$$*\n****\n", &ReadOptions::new())?.plans.remove(0);
/// let mut answer = floorsight::escape(&plan, &EscapeOptions::new(), &Control::new())?;
/// floorsight::verify::escape(&plan, &EscapeOptions::new(), &answer)?;
/// answer.doors.clear();
/// assert!(floorsight::verify::escape(&plan, &EscapeOptions::new(), &answer).is_err());
/// # Ok::<(), floorsight::Error>(())
/// ```
///
/// # Errors
///
/// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), naming the first thing that does not hold.
pub fn escape(plan: &Plan, options: &EscapeOptions, answer: &EscapeAnswer) -> Result<()> {
    if let Some(premises) = Premises::of(plan) {
        return premises.check_escape(options, answer);
    }
    let ways_out = steps_to_outside(plan, |_| true);
    let has_way_out = |cell: Cell| plan.index(cell).is_some_and(|index| ways_out[index].is_some());
    let (people, sealed_rooms) =
        if options.everyone { everyone(plan, has_way_out) } else { (plan.people.clone(), Vec::new()) };
    require_equal("the people", answer.routes.iter().map(|route| route.start).collect(), people)?;
    require_equal("the sealed rooms", &answer.sealed_rooms, &sealed_rooms)?;
    for route in &answer.routes {
        require_equal(
            &format!("whether {} has a way out", route.start),
            route.path.is_some(),
            has_way_out(route.start),
        )?;
    }
    check_routes(plan, answer)?;
    require_equal("the value", answer.value, answer.doors.iter().map(|door| door.cost).sum())?;
    require(answer.lower_bound <= answer.value, || "the lower bound is above the value".to_owned())?;
    let all_sealed = answer.routes.is_empty() && !sealed_rooms.is_empty();
    let trapped = all_sealed || answer.routes.iter().any(|route| route.path.is_none());
    let status = if trapped { Status::Infeasible } else { Status::of(answer.value, answer.lower_bound)? };
    require_equal("the status and whether it has a reason", (answer.status, answer.reason.is_some()), (status, trapped))
}

fn check_routes(plan: &Plan, answer: &EscapeAnswer) -> Result<()> {
    let door_at = opened_cells(plan, answer)?;
    let distances = steps_to_outside(plan, |cell| door_at.contains_key(&cell));
    let mut people = vec![0; answer.doors.len()];
    for EscapeRoute { start, path, steps, .. } in &answer.routes {
        let shortest = plan.index(*start).and_then(|index| distances[index]).map(u64::from);
        require_equal(&format!("the steps from {start}"), *steps, shortest)?;
        let Some(path) = path else { continue };
        let cells = walk(plan, path, 1)?;
        require_equal(&format!("the length of the route from {start}"), *steps, Some(cells.len() as u64 - 1))?;
        let (inside, end) = (&cells[..cells.len() - 1], cells[cells.len() - 1]);
        let leads_out = cells[0] == *start && plan.kind(end) == Kind::Outside;
        require(leads_out, || format!("the route of {start} leads from {} to {end}", cells[0]))?;
        for &cell in inside {
            let is_open = plan.kind(cell) == Kind::Floor || door_at.contains_key(&cell);
            require(is_open, || format!("the route of {start} is blocked at {cell}"))?;
        }
        let passed: FxHashSet<usize> = inside.iter().filter_map(|cell| door_at.get(cell).copied()).collect();
        passed.into_iter().for_each(|door| people[door] += 1);
    }
    answer.doors.iter().zip(people).try_for_each(|(door, people)| {
        require(people > 0, || format!("nobody passes the door at {}", door.cells[0]))?;
        require_equal(&format!("the people who pass {}", door.cells[0]), door.people, people)
    })
}

/// The place among the answer's doors of each of their cells, once each is found to be a door of the plan.
fn opened_cells(plan: &Plan, answer: &EscapeAnswer) -> Result<FxHashMap<Cell, usize>> {
    let mut shut: FxHashMap<Vec<Cell>, u64> = plan.doors().into_iter().map(|door| (door.cells, door.cost)).collect();
    let mut door_at = FxHashMap::default();
    for (place, door) in answer.doors.iter().enumerate() {
        let cost = shut.remove(&door.cells);
        require(cost.is_some(), || format!("{:?} is no door of the plan, or is listed twice", door.cells))?;
        let name = plan.index(door.cells[0]).and_then(|index| plan.symbol(index).name.as_ref());
        require_equal(&format!("the door at {}", door.cells[0]), (Some(door.cost), door.name.as_ref()), (cost, name))?;
        door_at.extend(door.cells.iter().map(|&cell| (cell, place)));
    }
    Ok(door_at)
}

/// For each floor and door cell, the fewest steps to the outside through the door cells that are `open`.
fn steps_to_outside(plan: &Plan, open: impl Fn(Cell) -> bool) -> Vec<Option<u32>> {
    let is_walkable = |cell: Cell| plan.kind(cell) == Kind::Floor || (plan.kind(cell) == Kind::Door && open(cell));
    let is_exit = |cell: &Cell| cell.neighbours().iter().any(|&near| plan.kind(near) == Kind::Outside);
    let cells = (0..plan.grid.len()).map(|index| plan.cell(index));
    let mut queue: VecDeque<(Cell, u32)> = cells.filter(is_exit).map(|cell| (cell, 1)).collect();
    let mut steps = vec![None; plan.grid.len()];
    while let Some((cell, count)) = queue.pop_front() {
        if let Some(index) = plan.index(cell).filter(|&index| steps[index].is_none() && is_walkable(cell)) {
            steps[index] = Some(count);
            queue.extend(cell.neighbours().map(|near| (near, count + 1)));
        }
    }
    steps
}

/// The plan's people and one more in each empty room that has a way out, and the rooms that have none.
fn everyone(plan: &Plan, has_way_out: impl Fn(Cell) -> bool) -> (Vec<Cell>, Vec<Cell>) {
    let (mut people, mut sealed_rooms) = (plan.people.clone(), Vec::new());
    let mut unseen: Vec<bool> = (0..plan.grid.len()).map(|index| plan.symbol(index).kind == Kind::Floor).collect();
    for index in 0..unseen.len() {
        if !unseen[index] {
            continue;
        }
        let first = plan.cell(index);
        let (mut stack, mut is_empty) = (vec![first], true);
        while let Some(cell) = stack.pop() {
            if plan.index(cell).is_some_and(|index| std::mem::take(&mut unseen[index])) {
                is_empty &= plan.people.binary_search(&cell).is_err();
                stack.extend(cell.neighbours());
            }
        }
        if !has_way_out(first) {
            sealed_rooms.push(first);
        } else if is_empty {
            people.push(first);
        }
    }
    people.sort_unstable();
    (people, sealed_rooms)
}
