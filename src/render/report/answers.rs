//! Asks every question that a plan supports, within one time limit.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::analysis::{AimOptions, CameraAnswer, EscapeAnswer, EscapeOptions, PlaceOptions, SneakAnswer};
use crate::analysis::{Coverage, Finer, SneakOptions, Status, aim, escape, place, sneak};
use crate::control::Control;
use crate::error::Result;
use crate::formats::Reading;
use crate::plan::Plan;
use crate::render::words::CameraGoal;

/// How long the routes past the proposed cameras may take once the searches have stopped. They take time in line with
/// the floor, and without them the searches would be lost.
const LAST_ROUTES: Duration = Duration::from_secs(60);

/// What a report is asked beyond what the plan itself holds.
#[derive(Debug)]
pub struct Questions {
    /// The cameras to add, and the same in words.
    pub place: Option<(PlaceOptions, CameraGoal)>,
    /// Whether every room is to be cleared.
    pub everyone: bool,
    /// The ends of the least-watched routes, if they are not the plan's people and the outside.
    pub sneak: Option<SneakOptions>,
}

/// All that a report shows. Serialised, it is the command's JSON result.
#[derive(Debug, Serialize)]
pub struct Answers {
    /// The plan's own cameras at their best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) aim: Option<CameraAnswer>,
    /// The same with added cameras.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) place: Option<CameraAnswer>,
    /// The proposal on a finer grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finer: Option<Finer>,
    #[serde(skip)]
    pub(super) goal: CameraGoal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) escape: Option<EscapeAnswer>,
    /// The routes past the proposed cameras.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sneak: Option<SneakAnswer>,
    /// The routes past the cameras that have a heading today, if the proposal differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) sneak_before: Option<SneakAnswer>,
}

impl Answers {
    /// Answers what `plan`, which is that of `reading`, and `questions` allow. Each search may take a share of the time that is left.
    ///
    /// # Errors
    ///
    /// Those of `aim`, `place`, `escape` and `sneak`.
    pub fn find(reading: &Reading, plan: &Plan, questions: &Questions, control: &Control) -> Result<Self> {
        let (has_cameras, placing) = (!plan.cameras.is_empty(), questions.place.is_some());
        let has_people = !plan.people.is_empty();
        let watched_people = has_people && (has_cameras || placing);
        let routes = questions.sneak.clone().or_else(|| watched_people.then(SneakOptions::new));
        // First, since it is quick and refuses a bad start or goal before any long search.
        let started = Instant::now();
        let sneak_before = routes.as_ref().map(|options| sneak_today(plan, options, control)).transpose()?;
        // The routes are found once more after the searches, and the page goes over the same cells again.
        let checking = &control.leaving(3 * started.elapsed());
        let control = &checking.leaving(Finer::time_needed(reading, plan));
        let step = |share: f64| control.share_of_time(share).silent();
        let doors = || {
            let share = if has_cameras || placing { 0.3 } else { 1.0 };
            escape(plan, &EscapeOptions::new().everyone(questions.everyone), &step(share))
        };
        let escape = (has_people || questions.everyone).then(doors).transpose()?;
        // The last search is the one that the progress line follows.
        let turning = || aim(plan, &AimOptions::new(), &if placing { step(0.25) } else { control.clone() });
        let aim = has_cameras.then(turning).transpose()?;
        let place = questions.place.as_ref().map(|(options, _)| place(plan, options, control)).transpose()?;
        let goal = questions.place.as_ref().map_or(CameraGoal::Aim, |&(_, goal)| goal);
        let mut answers = Self { aim, place, finer: None, goal, escape, sneak: None, sneak_before };
        answers.finer = answers.cameras().and_then(|answer| Finer::of(reading, plan, answer, checking));
        answers.sneak = match (routes, answers.cameras()) {
            (Some(options), Some(cameras)) if changes(cameras) => {
                Some(sneak(&cameras.applied_to(plan), &options, &control.overtime(LAST_ROUTES))?)
            }
            _ => answers.sneak_before.take(),
        };
        if answers.before().is_none() {
            answers.sneak_before = None;
        }
        Ok(answers)
    }

    /// Whether a requirement fails: a `must` zone, a coverage, a person's way out or a route's goal.
    pub fn fail(&self) -> bool {
        let statuses = self.cameras().map(|answer| answer.status).into_iter();
        let mut statuses = statuses.chain(self.escape.as_ref().map(|answer| answer.status));
        statuses.any(|status| matches!(status, Status::Infeasible | Status::Unknown))
            || self.sneak.iter().flat_map(|answer| &answer.routes).any(|route| route.path.is_none())
    }

    /// The proposal.
    pub(super) fn cameras(&self) -> Option<&CameraAnswer> {
        self.place.as_ref().or(self.aim.as_ref())
    }

    /// The proposal, with its cameras where the check on a finer grid has them.
    pub(super) fn positioned(&self) -> Option<Cow<'_, CameraAnswer>> {
        let answer = self.cameras()?;
        Some(self.finer.as_ref().map_or(Cow::Borrowed(answer), |finer| Cow::Owned(finer.positioned(answer))))
    }

    /// Today's coverage, if there is one and the proposal changes a camera.
    pub(super) fn before(&self) -> Option<&Coverage> {
        self.cameras().filter(|cameras| changes(cameras))?.before.as_ref()
    }
}

/// Whether a camera is added, turned, or given its first heading.
fn changes(answer: &CameraAnswer) -> bool {
    answer.cameras.iter().any(|camera| camera.turn != Some(0.0))
}

/// The routes past today's cameras. As in today's coverage, those without a heading see nothing.
fn sneak_today(plan: &Plan, options: &SneakOptions, control: &Control) -> Result<SneakAnswer> {
    let mut today = plan.clone();
    today.cameras.retain(|camera| camera.heading.is_some());
    sneak(&today, options, &control.silent())
}
