//! The report's tables of `guard` and of the ways in.

use super::moment::Moment;
use super::routes::{end, watched_columns};
use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, metres, section, table};
use crate::analysis::{GuardAnswer, SneakAnswer, SneakRoute, steps};
use crate::plan::Plan;

/// For each camera of the `proposal`, the walk that opens if it fails.
pub(super) fn failures(plan: &Plan, answer: &GuardAnswer, proposal: &Moment) -> String {
    let Some(resilience) = answer.resilience() else { return String::new() };
    let rows = answer.layout.cameras.iter().zip(&answer.if_fails).enumerate().map(|(place, (camera, path))| {
        let ends = path.as_ref().map(|path| [path[0], path[path.len() - 1]].map(|cell| end(plan, cell)));
        let [from, to] = ends.unwrap_or_default();
        [
            proposal.badge(place),
            camera.name.as_deref().unwrap_or_default().into(),
            path.as_ref().map_or_else(|| "every walk is still seen".into(), |_| Entry::alarm("an unseen walk opens")),
            from,
            to,
            path.as_ref().map(|path| metres(plan, steps(path))).unwrap_or_default(),
        ]
    });
    let columns = [Plain("No."), Words("Name"), Plain("If it fails"), Words("From"), Words("To"), Number("Length (m)")];
    section("guard", "Guarded routes", &resilience, &table(columns, rows, answer.if_fails.len()))
}

/// The best route through each way in. The proposal also shows how much of it is watched `today`.
pub(super) fn entrances(plan: &Plan, moment: &Moment, today: Option<&SneakAnswer>) -> Option<(String, String)> {
    let (answer, today) =
        (moment.sneak.filter(|answer| answer.entrances.len() > 1)?, today.filter(|_| !moment.is_today));
    let watched = |route: &SneakRoute| match route.watched {
        None => "no route".into(),
        Some(0) => Entry::alarm("0"),
        Some(cells) => metres(plan, cells),
    };
    let rows = answer.entrances.iter().enumerate().map(|(place, entrance)| {
        [
            if entrance.door { "door" } else { "opening" }.into(),
            end(plan, entrance.cells[0]),
            entrance.route.steps.map(|steps| metres(plan, steps)).unwrap_or_default(),
            today.map_or_else(Entry::default, |today| watched(&today.entrances[place].route)),
            watched(&entrance.route),
        ]
    });
    let [before, own] = watched_columns(today);
    let columns = [Plain("Way in"), Words("At"), Number("Length (m)"), before, own];
    let remark = "Through each outer door or opening, the route to the goal that is watched for the shortest length.";
    Some((remark.to_owned(), table(columns, rows, answer.entrances.len())))
}
