//! The order of the report's tables.

use super::moment::{Moment, by_moment};
use super::{cameras, coverage, guard, routes};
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
    [
        proposed(proposal.map(|answer| cameras::bill(plan, answer))),
        by_moment("cameras", "Camera schedule", moments, |moment| cameras::schedule(plan, moment)),
        proposed(report.guard.as_ref().map(|answer| guard::failures(plan, answer, &moments[0]))),
        by_moment("zones", "Zones", moments, |moment| coverage::zones(plan, moment, report.before())),
        by_moment("masks", "Privacy masks", moments, |moment| cameras::masks(plan, moment)),
        by_moment("unseen-doors", "Unseen doors", moments, |moment| coverage::unseen_doors(plan, moment)),
        proposed(proposal.map(cameras::curve)),
        by_moment("blind", "Blind areas", moments, |moment| coverage::blind_areas(plan, moment)),
        report.escape.as_ref().map(|answer| routes::doors(plan, answer)).unwrap_or_default(),
        by_moment("routes", "Least-watched routes", moments, |moment| routes::routes(plan, moment, today)),
        by_moment("entrances", "Ways in", moments, |moment| guard::entrances(plan, moment, today)),
    ]
    .concat()
}
