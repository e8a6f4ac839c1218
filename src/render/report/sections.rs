//! The order of the installer's tables.

use maud::{Markup, html};

use super::moment::by_moment;
use super::{Page, building, cameras, coverage, guard, routes};

impl Page<'_> {
    /// All of them, with the `bill` unless the client's pages have it.
    pub(super) fn tables(&self, bill: Markup) -> Markup {
        let Self { plan, report, moments, .. } = *self;
        let (proposal, today) = (report.cameras(), report.sneak_before.as_ref());
        let proposed = |html: Option<Markup>| {
            let html = html.filter(|html| !html.0.is_empty());
            html! { @if let Some(html) = html { div.after { (html) } } }
        };
        let bill = proposed(Some(bill));
        let hubs = proposed(proposal.map(|answer| building::cameras::hubs(plan, answer)));
        let guarded = proposed(report.guard.as_ref().map(|answer| guard::failures(plan, answer, &moments[0])));
        let may_show = |answer: &&crate::CameraAnswer| self.costs || answer.curve.iter().all(|it| it.budget.is_none());
        let curve = proposed(proposal.filter(may_show).map(cameras::curve));
        let doors = by_moment("unseen-doors", "Unseen doors", moments, |moment| coverage::unseen_doors(plan, moment));
        let of_cameras = match plan.building() {
            Some(own) => {
                let before = report.before().and_then(|today| today.survey.as_deref());
                vec![
                    by_moment("cameras", "Camera schedule", moments, |it| building::cameras::schedule(plan, own, it)),
                    by_moment("masks", "Privacy masks", moments, |it| building::cameras::masks(plan, own, it)),
                    hubs,
                    bill,
                    by_moment("tasks", "What must be seen", moments, |it| building::coverage::tasks(plan, own, it)),
                    proposed(self.lenses.as_ref().map(|lenses| lenses.all())),
                    guarded,
                    by_moment("zones", "Rooms and zones", moments, |it| {
                        building::coverage::zones(plan, own, it, before)
                    }),
                    curve,
                    by_moment("blind", "Blind areas", moments, |it| building::coverage::blind_areas(plan, own, it)),
                    doors,
                ]
            }
            None => vec![
                bill,
                by_moment("cameras", "Camera schedule", moments, |moment| cameras::schedule(plan, moment)),
                hubs,
                guarded,
                by_moment("zones", "Zones", moments, |moment| coverage::zones(plan, moment, report.before())),
                by_moment("masks", "Privacy masks", moments, |moment| cameras::masks(plan, moment)),
                doors,
                curve,
                by_moment("blind", "Blind areas", moments, |moment| coverage::blind_areas(plan, moment)),
            ],
        };
        html! {
            @for table in of_cameras { (table) }
            @if let Some(answer) = &report.escape { (routes::doors(plan, answer)) }
            (by_moment("routes", "Least-watched routes", moments, |moment| routes::routes(plan, moment, today)))
            (by_moment("entrances", "Ways in", moments, |moment| guard::entrances(plan, moment, today)))
        }
    }
}
