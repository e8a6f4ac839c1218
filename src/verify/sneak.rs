//! Checks the answers of `sneak`.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use super::building::Premises;
use super::coverage::Watchers;
use super::walker::Walker;
use super::{require, require_equal};
use crate::analysis::{Areas, Entrance, Place, Sighting, SneakAnswer, SneakOptions, SneakRoute};
use crate::error::Result;
use crate::plan::{Cell, Kind, Plan};

/// The watched cells, the door cost and the steps of a route.
type Cost = (u64, u64, u64);

const OUTSIDE: &Areas = &Areas { outside: true, floor: Vec::new() };

/// Checks an answer of [`sneak`](crate::sneak): the cameras, the coverage, the entrances, and that each route can be
/// walked from its start to the goal, with the watched cells, door cost, steps and sightings that it gives. A search of
/// its own confirms that no route is better, and that there is none where the answer has none.
///
/// In a building that search is on a lattice, and looks only for an unseen route where the answer's is seen, and for any
/// where it has none.
///
/// # Errors
///
/// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), naming the first thing that does not hold.
pub fn sneak(plan: &Plan, options: &SneakOptions, answer: &SneakAnswer) -> Result<()> {
    if let Some(premises) = Premises::of(plan) {
        return premises.check_sneak(options, answer);
    }
    require_equal("the number of cameras", answer.cameras.len(), plan.cameras.len())?;
    let watchers = Watchers::of_cameras(plan, &answer.cameras, |camera| camera.heading.is_some())?;
    watchers.check_coverage(&answer.coverage)?;
    let unaimed: Vec<usize> = (0..plan.cameras.len()).filter(|&place| plan.cameras[place].heading.is_none()).collect();
    require_equal("the cameras that were aimed", &answer.aimed, &unaimed)?;
    let to = if options.to.is_empty() { &[Place::Outside] } else { &options.to[..] };
    require_equal("the goal", &answer.to[..], to)?;
    let people = plan.people.iter().map(|&cell| Place::Cell(cell)).filter(|_| options.from.is_empty());
    let from: Vec<Place> = options.from.iter().cloned().chain(people).collect();
    require_equal("the starts", &answer.routes.iter().map(SneakRoute::from).collect(), &from)?;

    let doors = plan.doors();
    let each_cell = doors.iter().flat_map(|door| door.cells.iter().map(|&cell| (cell, (door.cells[0], door.cost))));
    let rules = Rules {
        walker: Walker::new(plan, options.body, answer.body_cells)?,
        watchers: watchers.watching(),
        doors: each_cell.collect(),
        goals: Areas::new(plan, to, "the goal")?,
    };
    let (walker, least) = (rules.walker, rules.least_costs(|_| true));
    for (route, place) in answer.routes.iter().zip(&from) {
        let starts = Areas::new(plan, std::slice::from_ref(place), "the start")?;
        let outside = starts.outside.then(|| walker.stands().filter(|&at| walker.is_at(OUTSIDE, at)));
        let stands = starts.floor.iter().flat_map(|&cell| walker.over(cell)).chain(outside.into_iter().flatten());
        let cells = rules.check_route(route, &starts, stands.filter_map(|at| least.get(&at).copied()).min())?;
        let is_start =
            |cell| walker.is_in(&starts, cell) && cells.first().is_none_or(|&at| walker.under(at).any(|it| it == cell));
        require(route.start.map_or(starts.outside, is_start), || format!("a route does not start at {place}"))?;
    }
    let ways = if from.contains(&Place::Outside) { ways_in(plan) } else { Vec::new() };
    require_equal("the entrances", answer.entrances.iter().map(|it| (it.cells.clone(), it.door)).collect(), ways)?;
    let indoors = (!answer.entrances.is_empty()).then(|| rules.least_costs(|at| !walker.is_at(OUTSIDE, at)));
    answer.entrances.iter().zip(indoors.iter().cycle()).try_for_each(|(way, least)| rules.check_entrance(way, least))
}

/// The cells of each outer door and opening, and whether it is a door.
fn ways_in(plan: &Plan) -> Vec<(Vec<Cell>, bool)> {
    let is_outer = |cell: &Cell| cell.neighbours().iter().any(|&near| plan.kind(near) == Kind::Outside);
    let doors = plan.doors().into_iter().filter(|door| door.cells.iter().any(is_outer));
    let mut ways: Vec<_> = doors.map(|door| (door.cells, true)).collect();
    let floor = (0..plan.grid.len()).map(|index| plan.cell(index)).filter(|&cell| plan.kind(cell) == Kind::Floor);
    let mut left: BTreeSet<Cell> = floor.filter(is_outer).collect();
    while let Some(&first) = left.first() {
        let (mut stack, mut opening) = (vec![first], BTreeSet::new());
        while let Some(cell) = stack.pop() {
            if left.remove(&cell) {
                opening.insert(cell);
                stack.extend(cell.neighbours());
            }
        }
        ways.push((opening.into_iter().collect(), false));
    }
    ways.sort();
    ways
}

struct Rules<'a> {
    walker: Walker<'a>,
    watchers: Watchers<'a>,
    /// For each door cell, its door's first cell and cost.
    doors: FxHashMap<Cell, (Cell, u64)>,
    goals: Areas,
}

impl Rules<'_> {
    fn seen_by(&self, at: Cell) -> BTreeSet<usize> {
        self.walker.seen_by(&self.watchers, at, |_| true)
    }

    /// The cost of a route that goes on to `at` from its last cell, if it has one, and its cost so far.
    fn extended(&self, last: Option<(Cell, Cost)>, at: Cell) -> Cost {
        let doors = |at: Cell| self.walker.under(at).filter_map(|cell| self.doors.get(&cell)).collect::<BTreeSet<_>>();
        let (before, (watched, cost, steps)) = last
            .map_or_else(Default::default, |(last, (watched, cost, steps))| (doors(last), (watched, cost, steps + 1)));
        let toll: u64 = doors(at).difference(&before).map(|(_, cost)| cost).sum();
        (watched + u64::from(!self.seen_by(at).is_empty()), cost + toll, steps)
    }

    /// The cost of the best route to a goal, from everywhere that has one, by where `is_open` allows. A route costs the
    /// same both ways.
    fn least_costs(&self, is_open: impl Fn(Cell) -> bool) -> FxHashMap<Cell, Cost> {
        let ends = self.walker.stands().filter(|&at| is_open(at) && self.walker.is_at(&self.goals, at));
        let mut queue: BinaryHeap<_> = ends.map(|at| Reverse((self.extended(None, at), at))).collect();
        let mut least = FxHashMap::default();
        while let Some(Reverse((cost, at))) = queue.pop() {
            if let Entry::Vacant(entry) = least.entry(at) {
                entry.insert(cost);
                let next = self.walker.steps(at).filter(|&near| is_open(near) && !least.contains_key(&near));
                queue.extend(next.map(|near| Reverse((self.extended(Some((at, cost)), near), near))));
            }
        }
        least
    }

    /// `indoors` has the least costs of the routes that never step outside.
    fn check_entrance(&self, entrance: &Entrance, indoors: &FxHashMap<Cell, Cost>) -> Result<()> {
        let walker = self.walker;
        let over: BTreeSet<Cell> = entrance.cells.iter().flat_map(|&cell| walker.over(cell)).collect();
        let near = over.iter().flat_map(|&at| at.neighbours().into_iter().chain([at]));
        let mut costs = Vec::new();
        for first in near.filter(|&at| walker.fits(at) && walker.is_at(OUTSIDE, at)) {
            costs.extend(
                (over.contains(&first) && walker.is_at(&self.goals, first)).then(|| self.extended(None, first)),
            );
            let next = walker.steps(first).filter(|next| over.contains(&first) || over.contains(next));
            costs.extend(next.filter_map(|next| Some(self.extended(Some((next, *indoors.get(&next)?)), first))));
        }
        let cells = self.check_route(&entrance.route, OUTSIDE, costs.into_iter().min())?;
        let comes_in = cells.is_empty() || cells.iter().take(2).any(|at| over.contains(at));
        let stays_in = !cells.iter().skip(1).any(|&at| walker.is_at(OUTSIDE, at));
        require(comes_in && stays_in, || format!("a route does not come in at {} to stay", entrance.cells[0]))
    }

    /// Returns everywhere that the walker stands on `route`. `least` is the cost of the best route, if there is one.
    fn check_route(&self, route: &SneakRoute, starts: &Areas, least: Option<Cost>) -> Result<Vec<Cell>> {
        let cells = route.path.as_ref().map(|path| self.walker.follow(path, [starts, &self.goals]));
        let cells = cells.transpose()?.unwrap_or_default();
        let cost = cells.iter().fold(None, |last, &at| Some((at, self.extended(last, at)))).map(|(_, cost)| cost);
        let recomputed = (cost.map(|cost| cost.0), cost.map(|cost| cost.1), cost.map(|cost| cost.2));
        require_equal(
            "a route's watched cells, door cost and steps",
            (route.watched, route.door_cost, route.steps),
            recomputed,
        )?;
        require_equal("a route's sightings", &route.sightings, &self.sightings(&cells))?;
        require(cost == least, || {
            format!("a route has the watched cells, door cost and steps {cost:?}, and the best {least:?}")
        })?;
        Ok(cells)
    }

    fn sightings(&self, cells: &[Cell]) -> Vec<Sighting> {
        let seen_by: Vec<_> = cells.iter().map(|&at| self.seen_by(at)).collect();
        let mut sightings = Vec::new();
        for (step, &from) in cells.iter().enumerate() {
            for &camera in seen_by[step].iter().filter(|camera| step == 0 || !seen_by[step - 1].contains(camera)) {
                let length = seen_by[step..].iter().take_while(|cameras| cameras.contains(&camera)).count();
                sightings.push(Sighting {
                    camera,
                    from,
                    to: cells[step + length - 1],
                    cells: length as u64,
                    track: None,
                });
            }
        }
        sightings
    }
}
