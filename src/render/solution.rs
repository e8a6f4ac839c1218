//! A solution as a picture's subject, and as a page.

use super::{Audience, Rendering, Subject};
use crate::error::{Error, Result};
use crate::formats::Reading;
use crate::plan::Plan;
use crate::question::{Answer, Solution};

impl Solution {
    /// What its [`picture`](crate::picture) shows. That of a report is the bare plan.
    pub fn subject(&self) -> Subject<'_> {
        match self.answer() {
            Answer::Aim(options, answer) => Subject::Aim(options, answer),
            Answer::Place(options, answer) => Subject::Place(options, answer),
            Answer::Guard(_, answer) => Subject::Guard(answer),
            Answer::Escape(_, answer) => Subject::Escape(answer),
            Answer::Sneak(_, answer) => Subject::Sneak(answer),
            Answer::Report(..) => Subject::Plan,
        }
    }

    /// The [page](crate::Report::page) of a report.
    ///
    /// # Errors
    ///
    /// If it answers another question. [`Self::to_report`] makes a report of that.
    pub fn page(&self, reading: &Reading, plan: &Plan, title: &str) -> Result<Rendering> {
        self.page_for(reading, plan, title, Audience::Both)
    }

    /// The same with only the [pages for](crate::Report::page_for) an `audience`.
    ///
    /// # Errors
    ///
    /// As for [`Self::page`].
    pub fn page_for(&self, reading: &Reading, plan: &Plan, title: &str, audience: Audience) -> Result<Rendering> {
        match self.answer() {
            Answer::Report(_, report) => Ok(report.page_for(reading, plan, title, audience)),
            _ => Err(Error::input("only a report has a page")),
        }
    }
}
