//! The fewest doors that let everyone out: a plan becomes a Steiner problem, and its tree becomes routes.

#[cfg(feature = "cli")]
mod export;
mod field;
mod rooms;
mod routes;
mod shallow;
#[cfg(test)]
mod tests;

use super::{BodySize, EscapeAnswer, EscapeRoute, Status};
use crate::control::reserves::ROUTING_PER_CELL;
use crate::control::{Control, Techniques};
use crate::error::{Error, Result};
use crate::plan::{Cell, Kind, Plan};
use crate::steiner;
#[cfg(feature = "cli")]
pub use export::escape_lp;
#[cfg(feature = "cli")]
pub(super) use export::flow_lp;
use rooms::Rooms;
use routes::Walks;

/// Routes that no choice of doors brings within the memory limit are still given, up to this many bytes.
const ALWAYS_ALLOWED: u64 = 1 << 30;

/// What [`escape`] is asked. The default frees the plan's own people.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct EscapeOptions {
    pub(crate) everyone: bool,
    pub(crate) body: BodySize,
    pub(crate) floor: Option<String>,
}

impl EscapeOptions {
    /// Frees the plan's own people.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also puts a person on the first cell of each empty room that has a way out, and lists the rooms that have none.
    #[must_use]
    pub fn everyone(mut self, everyone: bool) -> Self {
        self.everyone = everyone;
        self
    }

    /// In a building, makes each person a disc of this diameter in place of 0.5 m.
    #[must_use]
    pub fn body(self, metres: f64) -> Self {
        Self { body: BodySize::of(metres), ..self }
    }

    /// In a building, clears the floor of this name in place of the first.
    #[must_use]
    pub fn floor(self, name: impl Into<String>) -> Self {
        Self { floor: Some(name.into()), ..self }
    }
}

/// What [`escape`] did on the way to its answer.
#[derive(Debug, Clone)]
pub(crate) struct EscapeSummary {
    /// The rooms of the plan, sealed ones too.
    pub(crate) rooms: usize,
    /// The doors of the plan.
    pub(crate) doors: usize,
    /// The rooms that hold someone who can get out.
    pub(crate) occupied_rooms: usize,
    /// What the solver did.
    pub(crate) search: steiner::Summary,
}

/// How an answer was found is no part of it.
impl PartialEq for EscapeSummary {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Finds the doors of least total cost that let every person reach the outside, and each person's route.
///
/// The problem is NP-hard, so give `control` a time limit on a large map. A run that is stopped returns
/// its best answer with a proven bound. If someone is trapped, the status is [`Status::Infeasible`] and the rest of
/// the answer holds for everyone else.
///
/// ```
/// use floorsight::{Control, EscapeOptions, ReadOptions};
///
/// // Three rooms in a row. The far door is dear, so everyone leaves by the near one.
/// let text = "map = '''\n#######\n+.+.+.D\n#######\n'''\nlegend.D = { kind = 'door', cost = 5 }";
/// let plan = floorsight::read(text.as_bytes(), &ReadOptions::new())?.plans.remove(0);
/// let answer = floorsight::escape(&plan, &EscapeOptions::new().everyone(true), &Control::new())?;
/// assert_eq!(answer.value, 3);
/// assert_eq!(answer.doors.iter().map(|door| door.people).collect::<Vec<_>>(), [3, 2, 1]);
/// # Ok::<(), floorsight::Error>(())
/// ```
///
/// # Errors
///
/// If the room graph would pass the memory limit, or the routes both that and 1 GiB.
pub fn escape(plan: &Plan, options: &EscapeOptions, control: &Control) -> Result<EscapeAnswer> {
    if plan.is_building() {
        return super::building::walks::escape(plan, options, control);
    }
    escape_by(plan, options, Techniques::ALL, control)
}

/// Which nodes of `problem` are open in the cheapest way out that is found.
pub(super) fn cheapest_doors(
    problem: &steiner::SteinerProblem,
    techniques: Techniques,
    control: &Control,
) -> (Vec<bool>, steiner::Outcome) {
    let outcome = steiner::solve(problem, techniques, &control.retyped());
    let mut open: Vec<bool> = problem.costs.iter().map(|&cost| cost == 0).collect();
    outcome.nodes.iter().for_each(|&node| open[node as usize] = true);
    // The way out of one room or two is made of cheapest paths already.
    (if problem.terminals.len() > 2 { shallow::shallow(problem, &open) } else { open }, outcome)
}

/// As [`escape`], by these `techniques` of the solver.
fn escape_by(plan: &Plan, options: &EscapeOptions, techniques: Techniques, control: &Control) -> Result<EscapeAnswer> {
    let Question { rooms, people, sealed_rooms } = Question::new(plan, options, control)?;
    let searching = &control.leaving(ROUTING_PER_CELL * plan.grid.len() as u32);
    let (open, outcome) = cheapest_doors(&rooms.problem, techniques, searching);
    let cost =
        |open: &[bool]| open.iter().zip(&rooms.problem.costs).map(|(&open, cost)| u64::from(open) * cost).sum::<u64>();
    let walks = within_memory(plan, &rooms, open, &people, control)?;
    let paid = cost(walks.open());
    let (routes, doors) = walks.written_out(plan, &rooms, &people);
    let value = doors.iter().map(|door| door.cost).sum();
    let reason = why_not(&routes, !sealed_rooms.is_empty());
    // The routes may do without an open door, but can need no other.
    if value > paid {
        return Err(Error::bug(format!("the open doors cost {paid}, but those of the routes {value}")));
    }
    let proof = Status::of(value, outcome.bound)?;
    let status = if reason.is_some() { Status::Infeasible } else { proof };
    let summary = EscapeSummary {
        rooms: rooms.nodes(plan, Kind::Floor).count(),
        doors: rooms.nodes(plan, Kind::Door).count(),
        occupied_rooms: rooms.problem.terminals.len(),
        search: outcome.summary,
    };
    Ok(EscapeAnswer {
        status,
        value,
        lower_bound: outcome.bound,
        reason,
        doors,
        routes,
        sealed_rooms,
        sealed: Vec::new(),
        walker: None,
        summary,
    })
}

/// The walks through the `open` nodes or, if those pass the memory limit, through the first shortcuts that do not.
fn within_memory(plan: &Plan, rooms: &Rooms, open: Vec<bool>, people: &[Cell], control: &Control) -> Result<Walks> {
    let walk = |open| Walks::new(plan, rooms, open, people);
    let fits = |walks: &Walks| rooms.bytes() + walks.bytes() <= control.memory_budget();
    let cheapest = walk(open);
    if fits(&cheapest) {
        return Ok(cheapest);
    }
    let ladder: Vec<_> = shallow::with_shortcuts(&rooms.problem, cheapest.open()).collect();
    if let Some(open) = ladder.get(ladder.partition_point(|open| !fits(&walk(open.clone())))) {
        return Ok(walk(open.clone()));
    }
    if cheapest.bytes() > ALWAYS_ALLOWED {
        control.check_memory(cheapest.bytes(), "the routes are too long: use fewer people or a coarser cell")?;
    }
    Ok(cheapest)
}

/// A plan's room graph, whose terminals are the rooms of those who can get out.
struct Question {
    rooms: Rooms,
    /// Row by row, the trapped too.
    people: Vec<Cell>,
    sealed_rooms: Vec<Cell>,
}

impl Question {
    fn new(plan: &Plan, options: &EscapeOptions, control: &Control) -> Result<Self> {
        plan.floor_called(options.floor.as_deref())?;
        let mut rooms = Rooms::new(plan, control)?;
        let has_way_out = rooms.problem.reachable();
        let mut occupied = vec![false; has_way_out.len()];
        plan.people.iter().for_each(|&person| occupied[rooms.node_at(person) as usize] = true);
        let (mut people, mut sealed_rooms) = (plan.people.clone(), Vec::new());
        if options.everyone {
            for room in rooms.nodes(plan, Kind::Floor) {
                let first_cell = plan.cell(rooms.first_cell(room));
                if !has_way_out[room as usize] {
                    sealed_rooms.push(first_cell);
                } else if !std::mem::replace(&mut occupied[room as usize], true) {
                    people.push(first_cell);
                }
            }
            people.sort_unstable();
        }
        let terminals = (0..occupied.len()).filter(|&room| occupied[room] && has_way_out[room]);
        rooms.problem.terminals = terminals.map(|room| room as u32).collect();
        Ok(Self { rooms, people, sealed_rooms })
    }
}

/// Who is trapped, or that all rooms are sealed.
pub(super) fn why_not(routes: &[EscapeRoute], has_sealed_rooms: bool) -> Option<String> {
    const NAMED: usize = 10;
    let place = |route: &EscapeRoute| match &route.origin {
        Some(origin) => super::MapPoint::new(origin.at[0], origin.at[1]).to_string(),
        None => route.start.to_string(),
    };
    let trapped: Vec<&EscapeRoute> = routes.iter().filter(|route| route.path.is_none()).collect();
    let places = || crate::message::joined(trapped.iter().copied().map(place), NAMED);
    match trapped.len() {
        0 => (routes.is_empty() && has_sealed_rooms).then(|| "no door leads outside from any room".to_owned()),
        1 => Some(format!("the person at {} has no way out", places())),
        _ => Some(format!("the people at {} have no way out", places())),
    }
}
