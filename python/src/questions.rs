//! The questions, and the asking of one.

use floorsight::{AimOptions, PlaceOptions, Progress, Question as Options, ReportOptions};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::failure::{Failure, Result, detached};
use crate::limits::{Limits, Mailbox, Watch, count};
use crate::plan::Plan;
use crate::walks;

/// A question with its options.
#[pyclass(frozen, module = "floorsight._core")]
pub struct Question(Options);

#[pymethods]
impl Question {
    #[staticmethod]
    fn aim(keep: bool) -> Self {
        Self(Options::Aim(AimOptions::new().keep(keep)))
    }

    #[staticmethod]
    fn place(
        cameras: Option<i64>,
        coverage: Option<f64>,
        budget: Option<f64>,
        curve: bool,
        keep: bool,
    ) -> Result<Self> {
        let options = match (count("cameras", cameras, 0)?, coverage, budget) {
            (Some(count), None, None) => PlaceOptions::cameras(count),
            (None, Some(percent), None) => PlaceOptions::coverage(percent),
            (None, None, Some(money)) => PlaceOptions::budget(money),
            _ => return Err(Failure::input("give one of `cameras`, `coverage` and `budget`")),
        };
        Ok(Self(Options::Place(options.curve(curve).keep(keep))))
    }

    #[staticmethod]
    fn escape(keywords: &str) -> Result<Self> {
        Ok(Self(Options::Escape(walks::escape(keywords)?)))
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
    fn report(place: Option<&Self>, everyone: bool, walks: Option<&Self>, floor: Option<String>) -> Self {
        let report = floor.into_iter().fold(ReportOptions::new().everyone(everyone), ReportOptions::floor);
        let parts = place.into_iter().chain(walks);
        Self(Options::Report(parts.fold(report, |report, part| match &part.0 {
            Options::Place(options) => report.place(options.clone()),
            Options::Guard(options) => report.guard(options.clone()),
            Options::Sneak(options) => report.sneak(options.clone()),
            _ => report,
        })))
    }

    /// Returns the answer, and what a signal's handler or a callback raised to stop the search. One of them is there.
    /// The `limits` are those of time, threads and memory.
    fn ask(
        &self,
        plan: &Bound<'_, Plan>,
        limits: (Option<f64>, Option<i64>, Option<i64>),
        verify: bool,
        on_progress: Option<Py<PyAny>>,
        on_layout: Option<Py<PyAny>>,
    ) -> Result<(Option<Answer>, Option<Py<PyBaseException>>)> {
        let (py, limits) = (plan.py(), Limits::new(limits.0, limits.1, limits.2)?);
        let progress = on_progress.map(|callback| {
            Mailbox::new(move |py, news: Progress| callback.call1(py, (news.value, news.lower_bound)).map(drop))
        });
        let layouts = on_layout.map(|callback| {
            let (plan, options) = (plan.clone().unbind(), self.0.clone());
            Mailbox::new(move |py, layout| {
                callback.call1(py, (Answer { plan: plan.clone_ref(py), solution: options.so_far(layout) },)).map(drop)
            })
        });
        let watch = Watch::new(progress, layouts);
        let (floor, control) = (plan.get(), watch.over(limits.control()));
        let ask = if verify { Options::ask_verified } else { Options::ask };
        let finding = detached(py, || Ok(ask(&self.0, &floor.reading, &floor.plan, &control)?));
        let raised = watch.finish(py).map(|raised| raised.into_value(py));
        let finding = if raised.is_some() { finding.ok() } else { Some(finding?) };
        Ok((finding.map(|solution| Answer { plan: plan.clone().unbind(), solution }), raised))
    }
}
