//! The report's tables of `guard` and of the ways in.

use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, section, table};
use crate::analysis::{GuardAnswer, SneakAnswer, SneakRoute};
use crate::plan::{Cell, Plan};
use crate::render::walks::steps;
use crate::render::words::{self, decimal, whole};

fn end(plan: &Plan, cell: Cell) -> Entry {
    let room = words::room(plan, cell).map(|room| format!("{room}, ")).unwrap_or_default();
    (room + &words::place(plan, cell)).into()
}

/// For each camera, the walk that opens if it fails.
pub(super) fn failures(plan: &Plan, answer: &GuardAnswer) -> String {
    let Some(resilience) = answer.resilience() else { return String::new() };
    let rows = answer.layout.cameras.iter().zip(&answer.if_fails).enumerate().map(|(place, (camera, path))| {
        let ends = path.as_ref().map(|path| [path[0], path[path.len() - 1]].map(|cell| end(plan, cell)));
        let [from, to] = ends.unwrap_or_default();
        [
            Entry::camera(place + 1, camera.added),
            camera.name.as_deref().unwrap_or_default().into(),
            path.as_ref().map_or_else(|| "every walk is still seen".into(), |_| Entry::alarm("an unseen walk opens")),
            from,
            to,
            path.as_ref().map(|path| decimal(steps(path) as f64 * plan.cell_size)).unwrap_or_default().into(),
        ]
    });
    let columns = [Plain("No."), Words("Name"), Plain("If it fails"), Words("From"), Words("To"), Number("Length (m)")];
    let remark = format!("{} {resilience}", answer.finding());
    section("guard", "Guarded routes", &remark, &table(columns, rows, answer.if_fails.len(), true))
}

/// The best route through each way in, now and `before`.
pub(super) fn entrances(plan: &Plan, answer: &SneakAnswer, before: Option<&SneakAnswer>) -> String {
    if answer.entrances.len() < 2 {
        return String::new();
    }
    let watched = |route: &SneakRoute| match route.watched {
        None => "no route".into(),
        Some(0) => Entry::alarm("0"),
        Some(cells) => whole(cells).into(),
    };
    let rows = answer.entrances.iter().enumerate().map(|(place, entrance)| {
        [
            if entrance.door { "door" } else { "opening" }.into(),
            end(plan, entrance.cells[0]),
            entrance.route.steps.map(|steps| decimal(steps as f64 * plan.cell_size)).unwrap_or_default().into(),
            before.map_or_else(Entry::default, |before| watched(&before.entrances[place].route)),
            watched(&entrance.route),
        ]
    });
    let now = Number(if before.is_some() { "Watched as proposed" } else { "Watched" });
    let columns = [Plain("Way in"), Words("At"), Number("Length (m)"), Number("Watched today"), now];
    let remark = "Through each outer door or opening, the route to the goal with the fewest watched cells.";
    section("entrances", "Ways in", remark, &table(columns, rows, answer.entrances.len(), false))
}
