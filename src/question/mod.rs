//! The one way to ask: a [`Question`] gives a checked [`Solution`]. The command, the editor and Python all ask so.

mod failure;
mod premises;
mod solution;

use std::time::Duration;

use floorsight_base::Instant;

pub use self::solution::{Answer, Solution};
use crate::analysis::{self, AimOptions, CameraAnswer, EscapeOptions, GuardOptions, PlaceOptions};
use crate::analysis::{Report, ReportOptions, SneakOptions};
use crate::control::Control;
use crate::error::Result;
use crate::formats::Reading;
use crate::plan::Plan;

/// A check is quick if it takes this long, and this share of the search's time.
const FREE: Duration = Duration::from_millis(1);
const SHARE: f64 = 0.02;

/// Anything that can be asked about a plan, with its options.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// As [`aim`](crate::aim).
    Aim(AimOptions),
    /// As [`place`](crate::place).
    Place(PlaceOptions),
    /// As [`guard`](crate::guard).
    Guard(GuardOptions),
    /// As [`escape`](crate::escape).
    Escape(EscapeOptions),
    /// As [`sneak`](crate::sneak).
    Sneak(SneakOptions),
    /// As [`report`](crate::report).
    Report(ReportOptions),
}

impl Question {
    /// Answers it for `plan`, which is one of `reading` or a changed copy.
    ///
    /// Beyond what the function of the same name does, it refuses a plan on which no answer would mean anything,
    /// [verifies](Solution::verify) the answer where that is quick, and says whether a requirement
    /// [fails](Solution::failure).
    ///
    /// ```
    /// use floorsight::{Control, PlaceOptions, Question, ReadOptions};
    ///
    /// let reading = floorsight::read(b"map = '#..#..#'", &ReadOptions::new())?;
    /// let question = Question::Place(PlaceOptions::coverage(100.0));
    /// let solution = question.ask(&reading, &reading.plans[0], &Control::new())?;
    /// assert_eq!((solution.fails(), solution.proposal().and_then(|layout| layout.value)), (false, Some(2)));
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the plan has no floor, if nothing supports the scale of its drawing, and as for the function of the same name.
    pub fn ask(&self, reading: &Reading, plan: &Plan, control: &Control) -> Result<Solution> {
        self.ask_checking(FREE, reading, plan, control)
    }

    /// As [`Self::ask`], and [verifies](Solution::verify) the answer once, however long that takes.
    ///
    /// # Errors
    ///
    /// As for both.
    pub fn ask_verified(&self, reading: &Reading, plan: &Plan, control: &Control) -> Result<Solution> {
        self.ask_checking(Duration::MAX, reading, plan, control)
    }

    /// As [`Self::ask`], for a caller who waits for a check that takes up to `patience`.
    pub(crate) fn ask_checking(
        &self,
        patience: Duration,
        reading: &Reading,
        plan: &Plan,
        control: &Control,
    ) -> Result<Solution> {
        self.require_premises(reading, plan)?;
        checked(patience, reading, plan, || {
            Ok(match self.clone() {
                Self::Aim(options) => analysis::aim(plan, &options, control).map(|it| Answer::Aim(options, it))?,
                Self::Place(options) => {
                    analysis::place(plan, &options, control).map(|it| Answer::Place(options, it))?
                }
                Self::Guard(options) => {
                    analysis::guard(plan, &options, control).map(|it| Answer::Guard(options, Box::new(it)))?
                }
                Self::Escape(options) => {
                    analysis::escape(plan, &options, control).map(|it| Answer::Escape(options, it))?
                }
                Self::Sneak(options) => {
                    analysis::sneak(plan, &options, control).map(|it| Answer::Sneak(options, it))?
                }
                Self::Report(options) => completed(Report::default(), options, plan, control)?,
            })
        })
    }

    /// A `layout` that [`Control::on_layout`] showed while this was asked, as a solution. It is not checked.
    pub fn so_far(&self, layout: CameraAnswer) -> Solution {
        Solution::unjudged(match self {
            Self::Place(options) => Answer::Place(options.clone(), layout),
            _ => Answer::Aim(AimOptions::new(), layout),
        })
    }

    /// The model of [`Self::ask`] in the LP format, if it has one.
    #[cfg(feature = "cli")]
    pub(crate) fn model(&self, reading: &Reading, plan: &Plan, control: &Control) -> Result<String> {
        self.require_premises(reading, plan)?;
        match self {
            Self::Aim(options) => analysis::aim_lp(plan, options, control),
            Self::Place(options) => analysis::place_lp(plan, options, control),
            Self::Guard(options) => analysis::guard_lp(plan, options, control),
            Self::Escape(options) => analysis::escape_lp(plan, options, control),
            Self::Sneak(_) | Self::Report(_) => Err(crate::Error::input("this question has no model to export")),
        }
    }
}

impl Solution {
    /// The report that asks the same of `plan`, with this answer in place of a search of its own.
    ///
    /// # Errors
    ///
    /// As for [`report`], from the questions that it adds.
    pub fn to_report(&self, reading: &Reading, plan: &Plan, control: &Control) -> Result<Self> {
        let (mut known, asked) = (Report::default(), ReportOptions::new());
        let options = match self.answer().clone() {
            Answer::Report(..) => return Ok(self.clone()),
            Answer::Aim(options, answer) => {
                known.aim = Some(answer).filter(|_| !options.keep);
                asked
            }
            Answer::Place(options, answer) => {
                known.place = Some(answer);
                asked.place(options)
            }
            Answer::Guard(options, answer) => {
                known.guard = Some(*answer);
                options.floor.iter().fold(asked, ReportOptions::floor).guard(options)
            }
            Answer::Escape(options, answer) => {
                known.escape = Some(answer);
                options.floor.iter().fold(asked.everyone(options.everyone), ReportOptions::floor)
            }
            // A report sets the routes of today against those past the proposal, and finds both itself.
            Answer::Sneak(options, _) => options.floor.iter().fold(asked, ReportOptions::floor).sneak(options),
        };
        checked(FREE, reading, plan, || completed(known, options, plan, control))
    }
}

/// Answers every question that `plan`, which is that of `reading`, and `options` allow. Each search may take a share
/// of the time that is left.
///
/// # Errors
///
/// As for [`Question::ask`].
pub fn report(reading: &Reading, plan: &Plan, options: &ReportOptions, control: &Control) -> Result<Report> {
    Question::Report(options.clone()).require_premises(reading, plan)?;
    Report::default().completed(plan, options, control)
}

fn completed(known: Report, options: ReportOptions, plan: &Plan, control: &Control) -> Result<Answer> {
    known.completed(plan, &options, control).map(|report| Answer::Report(options, Box::new(report)))
}

fn checked(
    patience: Duration,
    reading: &Reading,
    plan: &Plan,
    search: impl FnOnce() -> Result<Answer>,
) -> Result<Solution> {
    let started = Instant::now();
    let solution = Solution::judged(search()?, reading, plan);
    solution.verify_within(patience.saturating_add(started.elapsed().mul_f64(SHARE)), plan)?;
    Ok(solution)
}
