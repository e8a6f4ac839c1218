//! An answer together with its question, and with the verdict on its requirements.

use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::analysis::{AimOptions, CameraAnswer, EscapeAnswer, EscapeOptions, GuardAnswer, GuardOptions};
use crate::analysis::{PlaceOptions, Report, ReportOptions, SneakAnswer, SneakOptions};
use crate::error::Result;
use crate::formats::Reading;
use crate::message::Message;
use crate::plan::Plan;
use crate::verify::{self, cost::check_within};

/// What was asked, and what was found. Serialised, it is the latter.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// Of [`aim`](crate::aim).
    Aim(AimOptions, CameraAnswer),
    /// Of [`place`](crate::place).
    Place(PlaceOptions, CameraAnswer),
    /// Of [`guard`](crate::guard).
    Guard(GuardOptions, Box<GuardAnswer>),
    /// Of [`escape`](crate::escape).
    Escape(EscapeOptions, EscapeAnswer),
    /// Of [`sneak`](crate::sneak).
    Sneak(SneakOptions, SneakAnswer),
    /// Of [`report`](crate::report).
    Report(ReportOptions, Box<Report>),
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Aim(_, answer) | Self::Place(_, answer) => answer.serialize(out),
            Self::Guard(_, answer) => answer.serialize(out),
            Self::Escape(_, answer) => answer.serialize(out),
            Self::Sneak(_, answer) => answer.serialize(out),
            Self::Report(_, report) => report.serialize(out),
        }
    }
}

/// What [`Question::ask`](crate::Question::ask) gives. Serialised, it is the command's JSON result.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Solution {
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<String>,
}

impl Solution {
    pub(super) fn judged(answer: Answer, reading: &Reading, plan: &Plan) -> Self {
        Self { failure: answer.failure(reading, plan), answer }
    }

    pub(super) fn unjudged(answer: Answer) -> Self {
        Self { answer, failure: None }
    }

    /// The answer, with the options that it was asked with.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// The requirement that fails, or why a check shows nothing. The command then exits 1. It may hold users' text.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Whether there is a [`failure`](Self::failure).
    pub fn fails(&self) -> bool {
        self.failure.is_some()
    }

    /// The cameras that `aim`, `place` or `guard` found, which may be only the nearest miss.
    pub fn cameras(&self) -> Option<&CameraAnswer> {
        match &self.answer {
            Answer::Aim(_, answer) | Answer::Place(_, answer) => Some(answer),
            Answer::Guard(_, answer) => Some(&answer.layout),
            Answer::Report(_, report) => report.cameras(),
            Answer::Escape(..) | Answer::Sneak(..) => None,
        }
    }

    /// The [`cameras`](Self::cameras), if they meet the requirements. Only these are fit to save or to bill.
    pub fn proposal(&self) -> Option<&CameraAnswer> {
        self.cameras().filter(|answer| answer.value.is_some())
    }

    /// It with the [changes](CameraAnswer::changes) of its cameras in `plan` from those of an `earlier` revision.
    #[must_use]
    pub fn against(mut self, plan: &Plan, earlier: &Plan) -> Self {
        if let Some(answer) = self.cameras_mut() {
            answer.changes = Some(answer.applied_to(plan).changes_from(earlier));
        }
        self
    }

    /// It for a `plan` that differs only in the terms of its quote, its hubs or its units. Its proof still holds.
    #[cfg(feature = "editor")]
    pub(crate) fn requoted(mut self, reading: &Reading, plan: &Plan) -> Self {
        self.cameras_mut().into_iter().for_each(|answer| answer.requote(plan));
        Self::judged(self.answer, reading, plan)
    }

    fn cameras_mut(&mut self) -> Option<&mut CameraAnswer> {
        match &mut self.answer {
            Answer::Aim(_, answer) | Answer::Place(_, answer) => Some(answer),
            Answer::Guard(_, answer) => Some(&mut answer.layout),
            Answer::Report(_, report) => report.cameras_mut(),
            Answer::Escape(..) | Answer::Sneak(..) => None,
        }
    }

    /// What the reader should know beside the answer. A report has its warnings among its findings.
    pub fn warnings(&self) -> Vec<Message> {
        match &self.answer {
            Answer::Guard(_, answer) => answer.warnings(),
            Answer::Sneak(_, answer) => answer.warnings(),
            _ => Vec::new(),
        }
    }

    /// Recomputes the answer to `plan` from its witness, however long that takes. Says whether all of it
    /// [had a witness](verify::can_check).
    ///
    /// # Errors
    ///
    /// With [`ErrorKind::Verification`](crate::ErrorKind::Verification), which is a bug in floorsight.
    pub fn verify(&self, plan: &Plan) -> Result<bool> {
        self.verify_within(Duration::MAX, plan).map(|()| self.has_witness())
    }

    /// Whether all of it [can be checked](verify::can_check).
    pub fn has_witness(&self) -> bool {
        let aimed = if let Answer::Report(_, report) = &self.answer { report.aim.as_ref() } else { None };
        self.cameras().into_iter().chain(aimed).all(verify::can_check)
    }

    pub(super) fn verify_within(&self, time: Duration, plan: &Plan) -> Result<()> {
        match &self.answer {
            Answer::Aim(options, it) => check_within(time, plan, it, || verify::aim(plan, options, it)),
            Answer::Place(options, it) => check_within(time, plan, it, || verify::place(plan, options, it)),
            Answer::Guard(options, it) => check_within(time, plan, &**it, || verify::guard(plan, options, it)),
            Answer::Escape(options, it) => check_within(time, plan, it, || verify::escape(plan, options, it)),
            Answer::Sneak(options, it) => check_within(time, plan, it, || verify::sneak(plan, options, it)),
            Answer::Report(options, it) => check_within(time, plan, &**it, || verify::report(plan, options, it)),
        }
    }
}
