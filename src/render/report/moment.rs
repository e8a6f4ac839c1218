//! Today and the proposal, which take turns on the page.

use floorsight_building::Survey;
use maud::{Markup, html};

use super::table::{Entry, download, note};
use crate::analysis::{CameraAnswer, Report, SneakAnswer};
use crate::plan::{CameraStatus, Plan};
use crate::render::picture::{Colour, Stand};

/// The cameras and the routes at one time.
pub(super) struct Moment<'a> {
    /// What `page.css` switches it by, and what its headings end in. Empty if the page has no other.
    class: &'static str,
    words: &'static str,
    pub(super) is_today: bool,
    pub(super) answer: Option<&'a CameraAnswer>,
    pub(super) sneak: Option<&'a SneakAnswer>,
    /// For each of its cameras, the number that it has on the floor and the colour of its badge.
    badges: Vec<(usize, Colour)>,
    /// The link to its workbook.
    pub(super) workbook: Markup,
}

impl<'a> Moment<'a> {
    /// The proposal of `report`, and then today if that differs.
    pub(super) fn all(plan: &Plan, report: &'a Report, workbook: Markup) -> Vec<Self> {
        let proposal = report.cameras();
        let badges_of = |answer: Option<&CameraAnswer>| {
            let stands = Stand::aimed(plan, answer.map_or(&[], |answer| &answer.cameras));
            Vec::from_iter(stands.iter().map(|stand| (stand.number, stand.colour())))
        };
        let badges = badges_of(proposal);
        let after = Self {
            class: "",
            words: "",
            is_today: false,
            answer: proposal,
            sneak: report.sneak.as_ref(),
            badges,
            workbook,
        };
        if report.before().is_none() {
            return vec![after];
        }
        // A camera without a heading sees nothing today, and today's answers leave it out.
        let cameras = after.badges.iter().zip(proposal.iter().flat_map(|answer| &answer.cameras));
        let aimed = cameras.filter(|(_, camera)| camera.status == CameraStatus::Existing && camera.turn.is_some());
        let today = Self {
            class: "today",
            words: ", today",
            is_today: true,
            workbook: Markup::default(),
            answer: report.today.as_ref(),
            sneak: report.sneak_before.as_ref(),
            badges: if plan.is_building() {
                badges_of(report.today.as_ref())
            } else {
                aimed.map(|(badge, _)| *badge).collect()
            },
        };
        vec![Self { class: "after", words: ", as proposed", ..after }, today]
    }

    /// The links to the proposal's schedule and workbook.
    pub(super) fn downloads(&self, plan: &Plan) -> Markup {
        html! {
            @if let Some(answer) = self.answer.filter(|_| !self.is_today) {
                (download("cameras.csv", "Download the schedule as CSV", answer.schedule_csv(plan))) (self.workbook)
            }
        }
    }

    /// In a building, what its cameras see.
    pub(super) fn survey(&self) -> Option<&'a Survey> {
        self.answer?.coverage.survey.as_deref()
    }

    /// The number on the floor of its camera at `place`.
    pub(super) fn number(&self, place: usize) -> usize {
        self.badges[place].0
    }

    /// The badge of its camera at `place`.
    pub(super) fn badge(&self, place: usize) -> Entry {
        Entry::camera(self.badges[place].0, self.badges[place].1)
    }
}

/// A section with what `content` gives for each of `moments`: a remark and HTML. Nothing if it gives none for any.
pub(super) fn by_moment(
    id: &str,
    heading: &str,
    moments: &[Moment],
    content: impl Fn(&Moment) -> Option<(String, Markup)>,
) -> Markup {
    let contents: Vec<_> = moments.iter().map(content).collect();
    html! {
        @if contents.iter().any(Option::is_some) {
            section id=(id) {
                @for (moment, content) in moments.iter().zip(contents) {
                    @let (remark, html) = content.unwrap_or_else(|| ("There are none.".to_owned(), Markup::default()));
                    div class=(moment.class) { h2 { (heading) span { (moment.words) } } (note(&remark)) (html) }
                }
            }
        }
    }
}
