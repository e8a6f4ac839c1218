//! Asks every question that a plan supports, within one time limit.

use floorsight_base::Instant;
use serde::Serialize;

use super::{AimOptions, CameraAnswer, EscapeAnswer, EscapeOptions, PlaceOptions, SneakAnswer};
use super::{Coverage, GuardAnswer, GuardOptions, SneakOptions, aim, escape, guard, place, sneak};
use crate::control::Control;
use crate::control::reserves::LAST_ROUTES;
use crate::error::Result;
use crate::plan::{CameraStatus, Plan};

/// What a [`report`](crate::report) is asked beyond what the plan itself holds. By default that is nothing.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct ReportOptions {
    pub(crate) place: Option<PlaceOptions>,
    pub(crate) guard: Option<GuardOptions>,
    pub(crate) everyone: bool,
    sneak: Option<SneakOptions>,
    floor: Option<String>,
}

impl ReportOptions {
    /// Aims the plan's cameras, and finds the doors and the routes of its people.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also adds cameras.
    pub fn place(self, options: PlaceOptions) -> Self {
        Self { place: Some(options), guard: None, ..self }
    }

    /// Adds the cameras that see every walk between two places, in place of those of [`Self::place`]. The least-watched
    /// routes then go between these places too, unless [`Self::sneak`] gives others.
    pub fn guard(self, options: GuardOptions) -> Self {
        Self { guard: Some(options), place: None, ..self }
    }

    /// Finds the doors that clear every room.
    pub fn everyone(self, everyone: bool) -> Self {
        Self { everyone, ..self }
    }

    /// Gives the ends of the least-watched routes, in place of the plan's people and the outside.
    pub fn sneak(self, options: SneakOptions) -> Self {
        Self { sneak: Some(options), ..self }
    }

    /// In a building, finds the doors and its people's routes on the floor of this name in place of the first.
    pub fn floor(self, name: impl Into<String>) -> Self {
        Self { floor: Some(name.into()), ..self }
    }

    /// What `escape` is asked.
    pub(crate) fn doors(&self) -> EscapeOptions {
        self.floor.iter().fold(EscapeOptions::new().everyone(self.everyone), EscapeOptions::floor)
    }

    /// Whether anyone stands on the floor that is asked about.
    fn has_people(&self, plan: &Plan) -> bool {
        match plan.building().zip(plan.floor_called(self.floor.as_deref()).ok()) {
            Some((building, floor)) => !building.floors[floor].people.is_empty(),
            None => !plan.people.is_empty(),
        }
    }

    /// What `sneak` is asked about `plan`, if anything.
    pub(crate) fn routes(&self, plan: &Plan) -> Option<SneakOptions> {
        let is_watched = self.has_people(plan) && (!plan.cameras.is_empty() || self.place.is_some());
        let given = self.sneak.clone().or_else(|| self.guard.as_ref().map(GuardOptions::as_sneak));
        given.or_else(|| is_watched.then(|| self.floor.iter().fold(SneakOptions::new(), SneakOptions::floor)))
    }
}

/// All that a report shows. Serialised, it is the command's JSON result.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Report {
    /// The plan's own cameras at their best, or as they stand if some are proposed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<CameraAnswer>,
    /// The same with added cameras.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<CameraAnswer>,
    /// The same with the cameras that see every walk.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub guard: Option<GuardAnswer>,
    #[serde(skip)]
    pub(crate) placing: Option<PlaceOptions>,
    /// What `aim` was asked.
    #[serde(skip)]
    pub(crate) aiming: AimOptions,
    /// The existing cameras that have a heading, as they are today.
    #[serde(skip)]
    pub(crate) today: Option<CameraAnswer>,
    /// The doors to open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escape: Option<EscapeAnswer>,
    /// The routes past the proposed cameras.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sneak: Option<SneakAnswer>,
    /// The routes past the cameras that have a heading today, if the proposal differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sneak_before: Option<SneakAnswer>,
}

impl Report {
    /// This report with every answer that `plan` and `options` allow and that it does not have yet.
    pub(crate) fn completed(mut self, plan: &Plan, options: &ReportOptions, control: &Control) -> Result<Self> {
        let (has_cameras, placing) = (!plan.cameras.is_empty(), options.place.is_some() || options.guard.is_some());
        let routes = options.routes(plan);
        // First, since it is quick and refuses a bad start or goal before any long search.
        let started = Instant::now();
        (self.sneak_before, self.today) = as_today(plan, routes.as_ref(), &control.silent())?;
        // The routes are found once more after the searches, and the page goes over the same cells again.
        let control = &control.leaving(3 * started.elapsed());
        let step = |share: f64| control.share_of_time(share).silent();
        if self.escape.is_none() && (options.everyone || options.has_people(plan)) {
            let share = if has_cameras || placing { 0.3 } else { 1.0 };
            self.escape = Some(escape(plan, &options.doors(), &step(share))?);
        }
        let is_designed = plan.has_proposal();
        if self.aim.is_none() && has_cameras && !(is_designed && placing) {
            self.aiming.keep = is_designed && plan.cameras.iter().all(|camera| camera.heading.is_some());
            // The last search is the one that the progress line follows.
            self.aim = Some(aim(plan, &self.aiming, &if placing { step(0.25) } else { control.clone() })?);
        }
        if let (None, Some(options)) = (&self.place, &options.place) {
            self.place = Some(place(plan, options, control)?);
        }
        if let (None, Some(options)) = (&self.guard, &options.guard) {
            self.guard = Some(guard(plan, options, control)?);
        }
        self.placing.clone_from(&options.place);
        self.sneak = match (routes, self.cameras()) {
            (Some(options), Some(cameras)) if changes(cameras) => {
                Some(sneak(&cameras.applied_to(plan), &options, &control.overtime(LAST_ROUTES))?)
            }
            _ => self.sneak_before.take(),
        };
        if self.before().is_none() {
            self.sneak_before = None;
        }
        Ok(self)
    }

    /// Whether a requirement fails: a `must` zone, a coverage, a person's way out or a route's goal.
    pub fn fails(&self) -> bool {
        self.failure().is_some()
    }

    /// The first requirement that fails.
    pub(crate) fn failure(&self) -> Option<String> {
        let cameras = self.cameras().and_then(CameraAnswer::failure);
        cameras.or_else(|| self.escape.as_ref()?.reason.clone()).or_else(|| self.sneak.as_ref()?.failure())
    }

    /// The proposal: the answer of `place` or `guard` if that was asked, or else of `aim`.
    pub fn cameras(&self) -> Option<&CameraAnswer> {
        self.place.as_ref().or(self.guard.as_ref().map(|guard| &guard.layout)).or(self.aim.as_ref())
    }

    pub(crate) fn cameras_mut(&mut self) -> Option<&mut CameraAnswer> {
        self.place.as_mut().or(self.guard.as_mut().map(|guard| &mut guard.layout)).or(self.aim.as_mut())
    }

    /// Today's coverage, if there is one and the proposal changes a camera.
    pub(crate) fn before(&self) -> Option<&Coverage> {
        self.cameras().filter(|cameras| changes(cameras))?.before.as_ref()
    }
}

/// Whether a camera is proposed, moved, set otherwise, or given its first heading.
fn changes(answer: &CameraAnswer) -> bool {
    answer.cameras.iter().any(|camera| {
        camera.status == CameraStatus::Proposed
            || camera.turn != Some(0.0)
            || camera.adjusted
            || camera.moved_from.is_some()
    })
}

/// The `routes` past today's cameras, and what those see. As in today's coverage, those without a heading see nothing.
fn as_today(
    plan: &Plan,
    routes: Option<&SneakOptions>,
    control: &Control,
) -> Result<(Option<SneakAnswer>, Option<CameraAnswer>)> {
    let mut today = plan.clone();
    today.cameras.retain(|camera| camera.heading.is_some() && camera.status == CameraStatus::Existing);
    let routes = routes.map(|options| sneak(&today, options, control)).transpose()?;
    let kept = (!today.cameras.is_empty()).then(|| aim(&today, &AimOptions::new().keep(true), control));
    Ok((routes, kept.transpose()?))
}
