//! The views through the lenses: all of them for a fitter, and those of the tasks and the masks for the client.

use floorsight_building::{Building, Demand, Survey};
use maud::{Markup, PreEscaped, html};

use super::coverage::purpose;
use crate::analysis::CameraAnswer;
use crate::plan::Plan;
use crate::render::fitting::{Fitting, floor_title, least_density, title};
use crate::render::picture::{LensView, Lettering, VIEW_SIZE, lens_views};
use crate::render::report::moment::Moment;
use crate::render::report::table::section;
use crate::render::words::{self, whole};

/// Each view adds some kilobytes to the page.
const MOST_VIEWS: usize = 200;
/// A zone that cameras share is shown through up to this many.
const MOST_OF_A_TASK: usize = 3;

/// The views of the proposal.
pub(in crate::render::report) struct Lenses<'a> {
    plan: &'a Plan,
    building: &'a Building,
    answer: &'a CameraAnswer,
    survey: &'a Survey,
    proposal: &'a Moment<'a>,
    views: Vec<LensView>,
    /// With those that are left out.
    count: usize,
}

impl<'a> Lenses<'a> {
    /// `None` on a grid.
    pub(in crate::render::report) fn of(plan: &'a Plan, proposal: &'a Moment<'a>) -> Option<Self> {
        let (building, answer, survey) = (plan.building()?, proposal.answer?, proposal.survey()?);
        let lettering = Lettering::new(false);
        let (views, count) = lens_views(plan.units, (building, survey), &answer.cameras, MOST_VIEWS, &lettering);
        Some(Self { plan, building, answer, survey, proposal, views, count })
    }

    /// The section with all of them.
    pub(in crate::render::report) fn all(&self) -> Markup {
        let mut remark = "A sketch of each picture, worked out from the plan. A figure or a car stands where one must \
                          be seen, and black parts are masks."
            .to_owned();
        if self.views.len() < self.count {
            remark += &format!(" These are {} of {}.", self.views.len(), whole(self.count as u64));
        }
        match self.cards("lens", self.views.iter().map(|view| (view, view.title.clone(), view.lines.clone()))) {
            cards if cards.0.is_empty() => cards,
            cards => section("lenses", "Through each lens", &remark, cards),
        }
    }

    /// The section with each zone and door that must be seen, through the lenses that see it.
    pub(in crate::render::report) fn of_tasks(&self) -> Markup {
        let (units, mut cards) = (self.plan.units, Vec::new());
        for (level, (floor, found)) in self.building.floors.iter().zip(&self.survey.floors).enumerate() {
            for (demand, found) in floor.demands.iter().zip(&found.demands) {
                let task = found.task.filter(|_| demand.views == 1);
                let cameras = task.map_or(found.cameras.clone(), |task| vec![task.camera]);
                let storey = floor_title(self.building, level).map(|name| format!(", {name}")).unwrap_or_default();
                let name = title(units, self.building, level, demand.source) + &storey;
                for view in cameras.iter().filter_map(|&it| self.towards(it, demand, found.side)).take(MOST_OF_A_TASK) {
                    let density =
                        found.least_density.map(|least| format!(", at least {}", least_density(units, least)));
                    let what = match found.holds {
                        true => purpose(floor, demand) + &density.unwrap_or_default(),
                        false => "Not seen as asked".to_owned(),
                    };
                    let away = task.map(|task| format!(", up to {} away", units.length(task.distance)));
                    cards.push((
                        view,
                        words::capitalised(&name),
                        [what, view.title.clone() + &away.unwrap_or_default()],
                    ));
                }
            }
        }
        let remark = "A sketch of the picture of each place that must be seen, worked out from the plan. That place is \
                      purple, with a figure or a car on it.";
        match self.cards("task", cards.into_iter()) {
            cards if cards.0.is_empty() => cards,
            cards => section("duties", "What the cameras show", remark, cards),
        }
    }

    /// The pictures that have a mask.
    pub(in crate::render::report) fn with_masks(&self) -> Markup {
        let fittings = Vec::from_iter(Fitting::all(self.plan.units, self.building, self.survey));
        let masked = self.views.iter().filter(|view| fittings[view.camera].masks().any(|it| it.0.head == view.head));
        let card = |view: &'_ LensView| {
            let zones = crate::message::joined(fittings[view.camera].masked_zones().iter(), 4);
            (view.title.clone(), [format!("The black parts hide {zones}"), view.lines[0].clone()])
        };
        self.cards("mask", masked.map(|view| (view, card(view))).map(|(view, (title, lines))| (view, title, lines)))
    }

    /// The view of `camera` whose head points most nearly at that `side` of `demand`.
    fn towards(&self, camera: usize, demand: &Demand, side: usize) -> Option<&LensView> {
        let own = &self.survey.cameras[camera];
        let bearing = floorsight_building::bearing(demand.sides[side].centroid() - own.at);
        let aside = |view: &LensView| floorsight_building::turn(own.heads[view.head].heading, bearing).abs();
        self.views.iter().filter(|view| view.camera == camera).min_by(|one, other| aside(one).total_cmp(&aside(other)))
    }

    /// Each view over a title and two lines. `id` tells this list from the others on the page.
    fn cards<'v>(&self, id: &str, cards: impl Iterator<Item = (&'v LensView, String, [String; 2])>) -> Markup {
        let card = |(place, (view, title, lines)): (usize, (&LensView, String, [String; 2]))| {
            let number = self.proposal.number(view.camera);
            let name = words::camera_name(number - 1, &self.answer.cameras[view.camera]);
            let attributes = vec![
                ("viewBox", format!("0 0 {} {}", VIEW_SIZE.width, VIEW_SIZE.height)),
                ("role", "img".to_owned()),
                ("aria-label", format!("The view of camera {name}")),
            ];
            html! {
                li data-camera=(number) {
                    (PreEscaped(view.figure.svg(&format!("{id}-{place}"), attributes)))
                    p { (self.proposal.badge(view.camera).html) " " b { (title) } }
                    p { (lines[0]) br; (lines[1]) }
                }
            }
        };
        let cards = Vec::from_iter(cards.take(MOST_VIEWS).enumerate().map(card));
        html! { @if !cards.is_empty() { ul.cards { @for card in cards { (card) } } } }
    }
}
