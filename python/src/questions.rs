//! The questions, and the asking of one.

use floorsight::verify::{self, can_check};
use floorsight::{
    AimOptions, Control, EscapeOptions, GuardOptions, PlaceOptions, Progress, ReportOptions, SneakOptions,
};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;

use crate::answer::{Answer, Finding};
use crate::failure::{Failure, Result, detached};
use crate::limits::{Limits, Mailbox, Watch, count};
use crate::plan::Plan;
use crate::walks;

/// A question with its options.
#[pyclass(frozen, module = "floorsight._core")]
pub struct Question(Options);

#[derive(Clone)]
enum Options {
    Aim(AimOptions),
    Place(PlaceOptions),
    Guard(GuardOptions),
    Escape(EscapeOptions),
    Sneak(SneakOptions),
    Report(ReportOptions),
}

impl Options {
    fn solve(&self, Plan { reading, plan, .. }: &Plan, control: &Control) -> Result<Finding> {
        Ok(match self {
            Self::Aim(options) => Finding::Aim(options.clone(), floorsight::aim(plan, options, control)?),
            Self::Place(options) => Finding::Place(options.clone(), floorsight::place(plan, options, control)?),
            Self::Guard(options) => Finding::Guard(Box::new(floorsight::guard(plan, options, control)?)),
            Self::Escape(options) => Finding::Escape(floorsight::escape(plan, options, control)?),
            Self::Sneak(options) => Finding::Sneak(floorsight::sneak(plan, options, control)?),
            Self::Report(options) => Finding::Report(Box::new(floorsight::report(reading, plan, options, control)?)),
        })
    }
}

#[pymethods]
impl Question {
    #[staticmethod]
    fn aim(keep: bool) -> Self {
        Self(Options::Aim(AimOptions::new().keep(keep)))
    }

    #[staticmethod]
    fn place(cameras: Option<i64>, coverage: Option<f64>, budget: Option<f64>, curve: bool) -> Result<Self> {
        let options = match (count("cameras", cameras, 0)?, coverage, budget) {
            (Some(count), None, None) => PlaceOptions::cameras(count),
            (None, Some(percent), None) => PlaceOptions::coverage(percent),
            (None, None, Some(money)) => PlaceOptions::budget(money),
            _ => return Err(Failure::input("give one of `cameras`, `coverage` and `budget`")),
        };
        Ok(Self(Options::Place(options.curve(curve))))
    }

    #[staticmethod]
    fn escape(everyone: bool) -> Self {
        Self(Options::Escape(EscapeOptions::new().everyone(everyone)))
    }

    #[staticmethod]
    fn guard(keywords: &str) -> Result<Self> {
        Ok(Self(Options::Guard(walks::guard(keywords)?)))
    }

    #[staticmethod]
    fn sneak(keywords: &str) -> Result<Self> {
        Ok(Self(Options::Sneak(walks::sneak(keywords)?)))
    }

    #[staticmethod]
    fn report(place: Option<&Self>, everyone: bool, walks: Option<&Self>) -> Self {
        let parts = place.into_iter().chain(walks);
        Self(Options::Report(parts.fold(ReportOptions::new().everyone(everyone), |report, part| match &part.0 {
            Options::Place(options) => report.place(options.clone()),
            Options::Guard(options) => report.guard(options.clone()),
            Options::Sneak(options) => report.sneak(options.clone()),
            _ => report,
        })))
    }

    /// Recomputes an `answer` to this question from its witness. Says whether all of it had one.
    fn verify(&self, py: Python<'_>, answer: &Answer) -> Result<bool> {
        let plan = &answer.plan.get().plan;
        detached(py, || {
            match (&self.0, &answer.finding) {
                (_, Finding::Aim(options, found)) if can_check(found) => verify::aim(plan, options, found),
                (_, Finding::Place(options, found)) if can_check(found) => verify::place(plan, options, found),
                (Options::Guard(options), Finding::Guard(found)) if can_check(&found.layout) => {
                    verify::guard(plan, options, found)
                }
                (Options::Escape(options), Finding::Escape(found)) => verify::escape(plan, options, found),
                (Options::Sneak(options), Finding::Sneak(found)) => verify::sneak(plan, options, found),
                (Options::Report(options), Finding::Report(found)) => {
                    verify::report(plan, options, found)?;
                    return Ok(found.aim.iter().chain(found.cameras()).all(can_check));
                }
                _ => return Ok(false),
            }?;
            Ok(true)
        })
    }

    /// Returns the answer, and what a signal's handler or a callback raised to stop the search. One of them is there.
    fn ask(
        &self,
        plan: &Bound<'_, Plan>,
        time_limit: Option<f64>,
        threads: Option<i64>,
        memory_limit: Option<i64>,
        on_progress: Option<Py<PyAny>>,
        on_layout: Option<Py<PyAny>>,
    ) -> Result<(Option<Answer>, Option<Py<PyBaseException>>)> {
        let (py, limits) = (plan.py(), Limits::new(time_limit, threads, memory_limit)?);
        let progress = on_progress.map(|callback| {
            Mailbox::new(move |py, news: Progress| callback.call1(py, (news.value, news.lower_bound)).map(drop))
        });
        let layouts = on_layout.map(|callback| {
            let (plan, options) = (plan.clone().unbind(), self.0.clone());
            Mailbox::new(move |py, layout| {
                let finding = match &options {
                    Options::Place(options) => Finding::Place(options.clone(), layout),
                    _ => Finding::Aim(AimOptions::new(), layout),
                };
                callback.call1(py, (Answer::new(plan.clone_ref(py), finding, limits),)).map(drop)
            })
        });
        let watch = Watch::new(progress, layouts);
        let (floor, control) = (plan.get(), watch.over(limits.control()));
        let finding = detached(py, || self.0.solve(floor, &control));
        let raised = watch.finish(py).map(|raised| raised.into_value(py));
        let finding = if raised.is_some() { finding.ok() } else { Some(finding?) };
        Ok((finding.map(|finding| Answer::new(plan.clone().unbind(), finding, limits)), raised))
    }
}
