//! Numbers and findings in plain words, the same on the terminal and on the report page.
//!
//! Names come back as the user wrote them: make them safe where they are shown.

mod models;
mod quote;

pub(crate) use self::models::{asks_density, bill_rows, curve_rows, density, for_price, has_real_cameras};
pub(crate) use self::models::{minds_doors, price, settings};
pub(crate) use self::quote::{blacked_out, blackout, change_in_price, recording, storage};
use crate::analysis::{
    AimOptions, AimedCamera, CameraAnswer, EscapeAnswer, OpenedDoor, Place, PlaceOptions, Share, SneakAnswer, Status,
    Target,
};
pub(crate) use crate::plan::decimal;
use crate::plan::{CameraStatus, Cell, Plan, Units, money};

/// What the cameras of an answer were chosen for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum CameraGoal {
    /// They were left as they are.
    Keep,
    /// They were turned for the least blind weight.
    Aim,
    /// At most this many were added, for the least blind weight.
    Budget(usize),
    /// They were added for at most this sum of money, for the least blind weight.
    Money(f64),
    /// The fewest or the cheapest were added that see this percentage of the floor's weight.
    Coverage(f64),
}

impl CameraGoal {
    pub(crate) fn of_aim(options: &AimOptions) -> Self {
        if options.keep { Self::Keep } else { Self::Aim }
    }

    pub(crate) fn of_place(options: &PlaceOptions) -> Self {
        match options.target {
            Target::Cameras(count) => Self::Budget(count),
            Target::Budget(money) => Self::Money(money),
            Target::Coverage(percent) => Self::Coverage(percent),
        }
    }
}

/// As in "1 door" and "12,000 doors".
pub(crate) fn count(number: impl TryInto<u64>, noun: &str) -> String {
    match (number.try_into().unwrap_or(u64::MAX), noun) {
        (1, _) => format!("1 {noun}"),
        (number, "person") => format!("{} people", whole(number)),
        (number, _) => format!("{} {noun}s", whole(number)),
    }
}

/// With a comma between thousands, from five digits on.
pub(crate) fn whole(number: u64) -> String {
    fn grouped(number: u64) -> String {
        if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
    }
    if number < 10_000 { number.to_string() } else { grouped(number) }
}

impl Units {
    /// So many `metres` as a bare number.
    pub(crate) fn number(self, metres: f64) -> String {
        decimal(self.of_metres(metres))
    }

    /// As in "1.5, 20", or nothing.
    pub(crate) fn coordinates(self, position: Option<[f64; 2]>) -> String {
        position.map_or_else(String::new, |[x, y]| format!("{}, {}", self.number(x), self.number(y)))
    }

    /// A `heading` of ours that names metric units, with these in their place.
    pub(crate) fn label(self, heading: &str) -> String {
        let forms = ["(m)", "m²", "px/m"].into_iter();
        forms.fold(heading.to_owned(), |heading, form| heading.replace(form, &form.replace('m', self.symbol())))
    }
}

/// `sentence` with a capital at its start.
pub(crate) fn capitalised(sentence: &str) -> String {
    let mut rest = sentence.chars();
    rest.next().into_iter().flat_map(char::to_uppercase).chain(rest).collect()
}

/// To one decimal, but never rounded to all or nothing.
pub(crate) fn percent(share: f64) -> String {
    match share {
        ..=0.0 => "0%".to_owned(),
        100.0.. => "100%".to_owned(),
        _ => format!("{:.1}%", share.clamp(0.1, 99.9)),
    }
}

/// What the camera at `index` of an answer is called: its name, or else its number from 1.
pub(crate) fn camera_name(index: usize, camera: &AimedCamera) -> String {
    camera.name.clone().unwrap_or_else(|| (index + 1).to_string())
}

/// What the plan's person at `index` is called on the report's floor and in its tables.
pub(crate) fn person(index: usize) -> String {
    format!("P{}", index + 1)
}

/// The map coordinates of `cell`, or nothing if the plan has no origin.
pub(crate) fn position(plan: &Plan, cell: Cell) -> String {
    plan.units.coordinates(plan.position(cell))
}

/// Where `cell` is: in metres if the plan has an origin, or else by row and column.
pub(crate) fn place(plan: &Plan, cell: Cell) -> String {
    plan.position(cell).map_or_else(|| cell.to_string(), |at| plan.units.point(at))
}

/// The name of the zone that `cell` is in. A symbol that marks mounts or people names no room.
pub(crate) fn room(plan: &Plan, cell: Cell) -> Option<&str> {
    let symbol = plan.symbol(plan.index(cell)?);
    symbol.name.as_deref().filter(|_| symbol.is_zone() && !symbol.mount && !symbol.person)
}

/// As [`room`], for a table.
pub(crate) fn room_name(plan: &Plan, cell: Cell) -> String {
    room(plan, cell).unwrap_or_default().to_owned()
}

/// The named rooms that a door of these `cells` opens to, as in "hall, store".
pub(crate) fn door_rooms(plan: &Plan, cells: &[Cell]) -> String {
    let beside = cells.iter().flat_map(|cell| cell.neighbours());
    let rooms: std::collections::BTreeSet<&str> = beside.filter_map(|cell| room(plan, cell)).collect();
    Vec::from_iter(rooms).join(", ")
}

/// As in "3-7", or "3" if that is all.
pub(crate) fn span(first: i32, last: i32) -> String {
    if first == last { first.to_string() } else { format!("{first}-{last}") }
}

/// The cell of `door`, or its first and its last.
pub(crate) fn door_place(door: &OpenedDoor) -> String {
    let (first, last) = (door.cells[0], door.cells[door.cells.len() - 1]);
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// That `camera` was added or moved, or how it is to turn. Empty if none of these.
pub(crate) fn change(plan: &Plan, camera: &AimedCamera) -> String {
    if let Some(home) = camera.moved_from {
        let position = camera.moved_from_position.or_else(|| plan.position(home));
        return format!(
            "moved from {}",
            position.map_or_else(|| home.to_string(), |at| plan.units.coordinates(Some(at)))
        );
    }
    match camera.turn {
        _ if camera.added => "added".to_owned(),
        Some(turn) if turn != 0.0 => format!("{}° {}", decimal(turn.abs()), if turn > 0.0 { "right" } else { "left" }),
        _ if camera.adjusted => "set anew".to_owned(),
        _ if camera.status == CameraStatus::Proposed => "proposed".to_owned(),
        _ => String::new(),
    }
}

/// How many cameras of `answer` are to be bought, whoever put them there.
pub(crate) fn proposed(answer: &CameraAnswer) -> usize {
    answer.cameras.iter().filter(|camera| camera.added || camera.status == CameraStatus::Proposed).count()
}

/// Whether some floor counts for more than other floor.
pub(crate) fn is_weighted(share: &Share) -> bool {
    if share.is_of_building {
        (share.weight as f64 - 100.0 * share.area).abs() > 1.0
    } else {
        share.weight != share.cells
    }
}

/// As in "87.5%", or "at least 87.5%" if the count was cut short.
pub(crate) fn percent_seen(share: &Share) -> String {
    format!("{}{}", if share.partial { "at least " } else { "" }, percent(share.percent))
}

/// As in "87.5% of the floor by weight".
pub(crate) fn share_of_floor(floor: &Share) -> String {
    format!("{} of the floor{}", percent_seen(floor), if is_weighted(floor) { " by weight" } else { "" })
}

/// The share of the floor that is seen, as in "87.5% of the floor: 350 of 400 cells". Weights make the
/// two differ, so the cells then get a share of their own. A building has square metres in place of cells.
pub(crate) fn share_seen(floor: &Share, with_area: bool) -> String {
    let ([seen, all], unit) =
        ([floor.seen_area, floor.area].map(|area| floor.units.of_area(area)), floor.units.symbol());
    if floor.is_of_building {
        let by_area =
            is_weighted(floor).then(|| format!(", and {} by area", percent(100.0 * floor.seen_area / floor.area)));
        let in_tenths = [seen, all].map(|area| (area * 10.0).round() / 10.0);
        let hides_a_gap = in_tenths[0] == in_tenths[1] && floor.percent < 100.0;
        let [seen, all] = if hides_a_gap { [seen, all] } else { in_tenths }.map(decimal);
        return format!("{}{}: {seen} of {all} {unit}²", share_of_floor(floor), by_area.unwrap_or_default());
    }
    let cells = format!("{} of {}", whole(floor.seen_cells), count(floor.cells, "cell"));
    let area = format!(", {} of {} {unit}²", decimal(seen), decimal(all));
    let by_area = || format!(", and {} by area", percent(100.0 * floor.seen_cells as f64 / floor.cells as f64));
    let by_area = if is_weighted(floor) { by_area() } else { String::new() };
    format!("{}{by_area}: {cells}{}", share_of_floor(floor), if with_area { &area } else { "" })
}

/// What ends a claim that nothing beats `answer`: a choice that breaks a `must` zone may.
pub(crate) fn proviso(answer: &CameraAnswer) -> &'static str {
    if answer.coverage.zones.iter().chain(&answer.coverage.doors).any(|zone| zone.must.is_some()) {
        " within the zones' rules"
    } else {
        ""
    }
}

/// The headline of a search that has only a nearest miss to show. Cameras that were kept are no miss: they are there.
pub(crate) fn no_answer(answer: &CameraAnswer, goal: CameraGoal) -> Option<&'static str> {
    (answer.value.is_none() && goal != CameraGoal::Keep).then_some(match answer.status {
        Status::Infeasible => "No layout meets the requirements",
        _ => "No layout was found that meets the requirements",
    })
}

/// What is proven about `answer`, or what fails, as one sentence.
pub(crate) fn camera_proof(answer: &CameraAnswer, goal: CameraGoal) -> String {
    let (Some(value), Some(bound)) = (answer.value, answer.lower_bound) else {
        let reason = answer.reason.as_deref().unwrap_or("no answer meets the requirements");
        return match answer.status {
            Status::Infeasible => format!("Infeasible: {reason}."),
            _ => format!("Unknown: {reason}; a longer time limit may help."),
        };
    };
    let (weighted, proviso) = (is_weighted(&answer.coverage.floor), proviso(answer));
    let in_metres = answer.coverage.floor.is_of_building;
    let amount =
        |weight: u64| if in_metres { answer.coverage.floor.units.area(weight as f64 / 100.0) } else { whole(weight) };
    let blind = match (weighted, in_metres) {
        (true, _) => format!("a blind weight of {}", amount(value)),
        (false, true) => format!("{} blind", amount(value)),
        (false, false) => count(value, "blind cell"),
    };
    let better = if bound < value { "better by over 0.1 point" } else { "better" };
    let sum = |money: f64| price(money, answer.currency.as_deref());
    let [paid, least] = [value, bound].map(|hundredths| sum(money(hundredths)));
    let is_priced = answer.price.is_some() && proposed(answer) > 0;
    match (goal, answer.status) {
        (CameraGoal::Coverage(share), Status::Optimal) if is_priced => {
            format!("Optimal: {paid}; nothing cheaper on these mounts reaches {share}%{proviso}.")
        }
        (CameraGoal::Coverage(share), _) if is_priced => {
            format!(
                "Feasible: stopped early at {paid}; {share}% costs at least {least} (a gap of {}).",
                gap_share(value, bound)
            )
        }
        (CameraGoal::Money(money), Status::Optimal) if value > 0 => {
            format!("Optimal: {blind}; nothing for {} on these mounts does {better}{proviso}.", sum(money))
        }
        (CameraGoal::Keep, _) => format!("Kept as they are, the cameras leave {blind}."),
        (CameraGoal::Coverage(share), Status::Optimal) if value == 0 => {
            format!("Optimal: {share}% is reached with no camera added.")
        }
        (CameraGoal::Coverage(share), Status::Optimal) => {
            format!("Optimal: {} added; no fewer on these mounts reach {share}%{proviso}.", count(value, "camera"))
        }
        (CameraGoal::Coverage(share), _) => {
            format!("Feasible: stopped early with {} added; {share}% takes at least {bound}.", count(value, "camera"))
        }
        (_, Status::Optimal) if value == 0 => format!("Optimal: {blind}."),
        (CameraGoal::Aim | CameraGoal::Budget(0), Status::Optimal) => {
            format!("Optimal: {blind}; no choice of these headings does {better}{proviso}.")
        }
        (CameraGoal::Budget(budget), Status::Optimal) => {
            format!(
                "Optimal: {blind}; no choice of {} on these mounts does {better}{proviso}.",
                count(budget, "camera")
            )
        }
        _ => format!(
            "Feasible: stopped early with {blind}; the best is at least {} (a gap of {}).",
            amount(bound),
            gap_share(value, bound)
        ),
    }
}

/// The doors to open and whom they let out, as one sentence.
pub(crate) fn escape_finding(answer: &EscapeAnswer) -> String {
    let free = answer.routes.iter().filter(|route| route.path.is_some()).count();
    let people = match answer.routes.len() {
        0 if !answer.sealed_rooms.is_empty() => return "No room has a way out.".to_owned(),
        0 => return "Nobody is inside, so no door needs opening.".to_owned(),
        _ if free == 0 => return "Nobody can get out.".to_owned(),
        all if all == free => count(free, "person"),
        all => format!("{free} of {}", count(all, "person")),
    };
    match answer.doors.len() {
        0 => format!("{people} can walk out with no door opened."),
        doors if answer.doors.iter().all(|door| door.cost == 1) => {
            format!("Open {} to let {people} out.", count(doors, "door"))
        }
        doors => format!("Open {} at a cost of {} to let {people} out.", count(doors, "door"), whole(answer.value)),
    }
}

/// What is proven about `answer`, and who is trapped.
pub(crate) fn escape_proof(answer: &EscapeAnswer) -> String {
    let gap = || gap(answer.value, answer.lower_bound);
    match (&answer.reason, answer.lower_bound == answer.value) {
        (Some(reason), true) => format!("Infeasible: {reason}."),
        (Some(reason), false) => format!("Infeasible: {reason}. For the others the search stopped early; {}.", gap()),
        (None, true) if answer.routes.is_empty() => "Empty: without people there is nothing to prove.".to_owned(),
        (None, true) => format!("Optimal: the least door cost is {}.", whole(answer.value)),
        (None, false) => format!("Feasible: stopped early at a door cost of {}; {}.", whole(answer.value), gap()),
    }
}

/// Who has a route that no camera sees, as one sentence.
pub(crate) fn sneak_finding(answer: &SneakAnswer) -> String {
    let units = answer.coverage.floor.units;
    let goal = Place::any_of(&answer.to, units);
    if let [route] = &answer.routes[..] {
        let start = route.from().in_units(units);
        return match route.watched {
            None => format!("There is no route from {start} to {goal}."),
            Some(0) => format!("There is an unseen route from {start} to {goal}."),
            Some(_) if answer.walker.is_some() => format!("Every route from {start} to {goal} is seen."),
            Some(cells) => format!("Every route from {start} to {goal} is seen, on at least {}.", count(cells, "cell")),
        };
    }
    let tally = |watched: Option<u64>| answer.routes.iter().filter(|route| route.watched == watched).count();
    let cut_off = if tally(None) > 0 { format!("; {} cannot reach it at all", tally(None)) } else { String::new() };
    let noun = if answer.routes.iter().all(|route| matches!(route.from(), Place::Cell(_) | Place::Point(_))) {
        "person"
    } else {
        "start"
    };
    format!("{} of {} can reach {goal} unseen{cut_off}.", tally(Some(0)), count(answer.routes.len(), noun))
}

fn gap(value: u64, bound: u64) -> String {
    format!("the best is at least {} (a gap of {})", whole(bound), gap_share(value, bound))
}

pub(crate) fn gap_share(value: u64, bound: u64) -> String {
    percent(100.0 * (value - bound) as f64 / value as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_never_rounded_to_all_or_nothing() {
        assert_eq!([0.0, 0.001, 87.46, 99.999, 100.0].map(percent), ["0%", "0.1%", "87.5%", "99.9%", "100%"]);
    }

    #[test]
    fn numbers_read_as_people_write_them() {
        assert_eq!([1, 2, 1_002_003].map(|n| count(n, "person")), ["1 person", "2 people", "1,002,003 people"]);
        assert_eq!([100.0, -0.0, 22.5, 1.0 / 3.0, 0.0025].map(decimal), ["100", "0", "22.5", "0.33", "0.0025"]);
    }
}
