//! The order of the report's tables.

use super::moment::{Moment, by_moment};
use super::{building, cameras, coverage, guard, routes};
use crate::analysis::Report;
use crate::plan::Plan;

pub(super) fn sections(plan: &Plan, report: &Report) -> String {
    let proposal = report.cameras();
    let (moments, today) = (&Moment::all(plan, report, proposal), report.sneak_before.as_ref());
    let proposed = |html: Option<String>| {
        html.filter(|html| !html.is_empty())
            .map(|html| format!("<div class=\"after\">{html}</div>\n"))
            .unwrap_or_default()
    };
    let bill = proposed(proposal.map(|answer| cameras::bill(plan, answer)));
    let guarded = proposed(report.guard.as_ref().map(|answer| guard::failures(plan, answer, &moments[0])));
    let curve = proposed(proposal.map(cameras::curve));
    let doors = by_moment("unseen-doors", "Unseen doors", moments, |moment| coverage::unseen_doors(plan, moment));
    let of_cameras = match plan.building() {
        Some(own) => {
            let before = report.before().and_then(|today| today.survey.as_deref());
            [
                by_moment("tasks", "What must be seen", moments, |moment| building::coverage::tasks(plan, own, moment)),
                bill,
                proposed(Some(building::cameras::views(own, &moments[0]))),
                by_moment("cameras", "Camera schedule", moments, |moment| {
                    building::cameras::schedule(plan, own, moment)
                }),
                by_moment("masks", "Privacy masks", moments, |moment| building::cameras::masks(own, moment)),
                guarded,
                by_moment("zones", "Rooms and zones", moments, |moment| {
                    building::coverage::zones(plan, own, moment, before)
                }),
                curve,
                by_moment("blind", "Blind areas", moments, |moment| building::coverage::blind_areas(own, moment)),
                doors,
            ]
            .concat()
        }
        None => [
            bill,
            by_moment("cameras", "Camera schedule", moments, |moment| cameras::schedule(plan, moment)),
            guarded,
            by_moment("zones", "Zones", moments, |moment| coverage::zones(plan, moment, report.before())),
            by_moment("masks", "Privacy masks", moments, |moment| cameras::masks(plan, moment)),
            doors,
            curve,
            by_moment("blind", "Blind areas", moments, |moment| coverage::blind_areas(plan, moment)),
        ]
        .concat(),
    };
    [
        of_cameras,
        report.escape.as_ref().map(|answer| routes::doors(plan, answer)).unwrap_or_default(),
        by_moment("routes", "Least-watched routes", moments, |moment| routes::routes(plan, moment, today)),
        by_moment("entrances", "Ways in", moments, |moment| guard::entrances(plan, moment, today)),
    ]
    .concat()
}
