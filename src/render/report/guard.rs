//! The report's tables of `guard` and of the ways in.

use maud::Markup;

use super::moment::Moment;
use super::routes::{end, length, point, watched_columns, watched_length};
use super::table::Column::{Number, Plain, Words};
use super::table::{Entry, metres, section, table};
use crate::analysis::{GuardAnswer, SneakAnswer, SneakRoute, Track, steps};
use crate::plan::Plan;

/// For each camera of the `proposal`, the walk that opens if it fails.
pub(super) fn failures(plan: &Plan, answer: &GuardAnswer, proposal: &Moment) -> Markup {
    let Some(resilience) = answer.resilience() else { return Markup::default() };
    let rows = answer.layout.cameras.iter().zip(&answer.if_fails).enumerate().map(|(place, (camera, path))| {
        let [from, to, length] = match (answer.if_fails_tracks.get(place).and_then(Option::as_ref), path) {
            (Some(Track { line, length }), _) => {
                let [from, to] =
                    [line.first(), line.last()].map(|at| point(plan, answer.walker.as_ref(), at).unwrap_or_default());
                [from, to, plan.units.number(*length).into()]
            }
            (None, Some(path)) => [end(plan, path[0]), end(plan, path[path.len() - 1]), metres(plan, steps(path))],
            (None, None) => Default::default(),
        };
        [
            proposal.badge(place),
            camera.name.as_deref().unwrap_or_default().into(),
            path.as_ref().map_or_else(|| "every walk is still seen".into(), |_| Entry::alarm("an unseen walk opens")),
            from,
            to,
            length,
        ]
    });
    let columns = [
        Plain("No."),
        Words("Name"),
        Plain("If it fails"),
        Words("From"),
        Words("To"),
        Number(&plan.units.label("Length (m)")),
    ];
    section("guard", "Guarded routes", &resilience, table(columns, rows, answer.if_fails.len()))
}

/// The best route through each way in. The proposal also shows how much of it is watched `today`.
pub(super) fn entrances(plan: &Plan, moment: &Moment, today: Option<&SneakAnswer>) -> Option<(String, Markup)> {
    let (answer, today) =
        (moment.sneak.filter(|answer| answer.entrances.len() > 1)?, today.filter(|_| !moment.is_today));
    let watched = |route: &SneakRoute| match route.watched {
        Some(0) => Entry::alarm("0"),
        _ => watched_length(plan, route).unwrap_or_else(|| "no route".into()),
    };
    let rows = answer.entrances.iter().enumerate().map(|(place, entrance)| {
        [
            if entrance.door { "door" } else { "opening" }.into(),
            entrance.way_in.as_ref().map_or_else(
                || end(plan, entrance.cells[0]),
                |way_in| {
                    (way_in.name.iter().map(|name| format!("{name}, ")).collect::<String>()
                        + &plan.units.point(way_in.at))
                        .into()
                },
            ),
            length(plan, &entrance.route),
            today.map_or_else(Entry::default, |today| watched(&today.entrances[place].route)),
            watched(&entrance.route),
        ]
    });
    let [before, own] = watched_columns(plan, today);
    let columns =
        [Plain("Way in"), Words("At"), Number(&plan.units.label("Length (m)")), Number(&before), Number(&own)];
    let remark = "Through each outer door or opening, the route to the goal that is watched for the shortest length.";
    Some((remark.to_owned(), table(columns, rows, answer.entrances.len())))
}
