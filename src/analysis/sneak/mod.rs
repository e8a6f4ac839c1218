//! `sneak`: the least-watched route from each start, by one search from the goal.

mod field;
mod routes;
#[cfg(test)]
mod tests;

use self::field::Field;
use self::routes::{Walk, with_sightings};
use super::SneakAnswer;
use super::cameras::{OVERTIME, Watch, stopped};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Cell, Kind, Plan};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Start {
    #[default]
    People,
    At(Cell),
    Outside,
}

/// Where the routes of [`sneak`] start and end. By default they lead from the plan's people to the outside.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SneakOptions {
    pub(crate) start: Start,
    pub(crate) goal: Option<Cell>,
}

impl SneakOptions {
    /// From each of the plan's people to the outside.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts at the floor cell `cell`, in place of the plan's people.
    #[must_use]
    pub fn start(mut self, cell: Cell) -> Self {
        self.start = Start::At(cell);
        self
    }

    /// Starts wherever outside is best, as an intruder would. This needs a [`Self::goal`].
    #[must_use]
    pub fn start_outside(mut self) -> Self {
        self.start = Start::Outside;
        self
    }

    /// Ends at the floor cell `cell`, in place of the outside. A route may then cross the outside.
    #[must_use]
    pub fn goal(mut self, cell: Cell) -> Self {
        self.goal = Some(cell);
        self
    }

    fn check(&self, plan: &Plan) -> Result<()> {
        let to = || Hint::To.set("ROW,COL");
        match self.start {
            Start::At(cell) => plan.require_floor(cell, "the start")?,
            Start::People if plan.people.is_empty() => {
                let [cell, outside] = ["ROW,COL", "outside"].map(|start| Hint::From.set(start));
                return Err(Error::input("there is no start, since the plan has no people")
                    .with_help(format!("put an @ on the map, or give {cell}, or {outside} with {}", to())));
            }
            Start::Outside if self.goal.is_none() => {
                return Err(Error::input("a route from the outside needs a goal").with_help(format!("give {}", to())));
            }
            Start::People | Start::Outside => {}
        }
        self.goal.map_or(Ok(()), |cell| plan.require_floor(cell, "the goal"))
    }
}

/// Finds for each start the route with the fewest watched cells, then the least door cost, then the fewest steps.
///
/// A door of several cells costs once, and a route passes it in one go: it never leaves a door that has a cost to
/// enter it again, though that could save steps where the door is bent like a U.
///
/// Cameras keep their headings. Those without one are aimed first, with a fixed amount of work, so the answer is the
/// same on every machine. Any number of starts costs one search of the grid, in time in line with its cells.
///
/// # Errors
///
/// If there is no start, if a start or the goal is not floor, if the cameras' views would pass the memory limit,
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
    options.check(plan)?;
    let watch = Watch::new(plan, control)?;
    let control = &control.overtime(OVERTIME);
    let too_late = || stopped("the routes were found");
    let mut field = Field::new(plan, &watch.watched);
    let (entry, starts) = match &options.start {
        Start::Outside => (field.search(options.goal, |cell| plan.kind(cell) == Kind::Outside, control), &[][..]),
        Start::At(cell) => (field.search(options.goal, |_| false, control), std::slice::from_ref(cell)),
        Start::People => (field.search(options.goal, |_| false, control), &plan.people[..]),
    };
    let entry = entry.map_err(|_| too_late())?;
    let mut walks = Vec::new();
    walks.extend((options.start == Start::Outside).then(|| Walk::new(plan, &watch, &field, None, entry)));
    for (done, &start) in starts.iter().enumerate() {
        if done % 64 == 63 && control.should_stop() {
            return Err(too_late());
        }
        walks.push(Walk::new(plan, &watch, &field, Some(start), Some(start)));
    }
    let routes = with_sightings(plan, &watch, walks);
    let aimed = (0..plan.cameras.len()).filter(|&camera| plan.cameras[camera].heading.is_none()).collect();
    Ok(SneakAnswer { goal: options.goal, routes, cameras: watch.cameras, aimed, coverage: watch.coverage })
}
