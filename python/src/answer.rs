//! An answer, which is kept as it is and converted only as far as Python asks.

use std::sync::OnceLock;

use floorsight::{
    AimOptions, CameraAnswer, EscapeAnswer, Finer, GuardAnswer, PlaceOptions, Report, SneakAnswer, Subject,
};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::{Failure, Result, detached, worded};
use crate::json;
use crate::limits::Limits;
use crate::plan::{Plan, Rendered};

pub enum Finding {
    Aim(AimOptions, CameraAnswer),
    Place(PlaceOptions, CameraAnswer),
    Guard(Box<GuardAnswer>),
    Escape(EscapeAnswer),
    Sneak(SneakAnswer),
    Report(Box<Report>),
}

/// What was found on a plan.
#[pyclass(frozen, module = "floorsight._core")]
pub struct Answer {
    pub plan: Py<Plan>,
    pub finding: Finding,
    /// They hold for the check on a finer grid too, which is made when it is first needed.
    limits: Limits,
    finer: OnceLock<Option<Finer>>,
}

impl Answer {
    pub fn new(plan: Py<Plan>, finding: Finding, limits: Limits) -> Self {
        Self { plan, finding, limits, finer: OnceLock::new() }
    }

    fn cameras(&self) -> Result<&CameraAnswer> {
        match &self.finding {
            Finding::Aim(_, answer) | Finding::Place(_, answer) => Ok(answer),
            Finding::Guard(answer) => Ok(&answer.layout),
            _ => Err(Failure::input("the answer proposes no cameras")),
        }
    }

    fn subject(&self) -> Subject<'_> {
        match &self.finding {
            Finding::Aim(options, answer) => Subject::Aim(options, answer),
            Finding::Place(options, answer) => Subject::Place(options, answer),
            Finding::Guard(answer) => Subject::Guard(answer),
            Finding::Escape(answer) => Subject::Escape(answer),
            Finding::Sneak(answer) => Subject::Sneak(answer),
            Finding::Report(_) => Subject::Plan,
        }
    }

    fn report(&self) -> Result<&Report> {
        if let Finding::Report(report) = &self.finding { Ok(report) } else { Err(Failure::input("it is no report")) }
    }

    fn checked(&self) -> Result<Option<&Finer>> {
        let (Plan { reading, plan, .. }, answer) = (self.plan.get(), self.cameras()?);
        // The check moves cameras within their cells for coverage, which could open a barrier.
        let is_barrier = matches!(self.finding, Finding::Guard(_));
        let check = || if is_barrier { None } else { Finer::of(reading, plan, answer, &self.limits.control()) };
        Ok(self.finer.get_or_init(check).as_ref())
    }
}

#[pymethods]
impl Answer {
    /// This and the next two are read without the cost of converting the rest.
    #[getter]
    fn status(&self) -> Result<String> {
        let status = if let Finding::Escape(answer) = &self.finding { answer.status } else { self.cameras()?.status };
        Ok(json::write(&status)?.replace('"', ""))
    }

    #[getter]
    fn value(&self) -> Result<Option<u64>> {
        Ok(if let Finding::Escape(answer) = &self.finding { Some(answer.value) } else { self.cameras()?.value })
    }

    #[getter]
    fn lower_bound(&self) -> Result<Option<u64>> {
        Ok(if let Finding::Escape(answer) = &self.finding {
            Some(answer.lower_bound)
        } else {
            self.cameras()?.lower_bound
        })
    }

    fn warnings(&self) -> Vec<String> {
        let warnings = match &self.finding {
            Finding::Guard(answer) => answer.warnings(),
            Finding::Sneak(answer) => answer.warnings(),
            _ => Vec::new(),
        };
        warnings.iter().map(worded).collect()
    }

    fn json(&self) -> Result<String> {
        match &self.finding {
            Finding::Aim(_, answer) | Finding::Place(_, answer) => json::write(answer),
            Finding::Guard(answer) => json::write(answer),
            Finding::Escape(answer) => json::write(answer),
            Finding::Sneak(answer) => json::write(answer),
            Finding::Report(report) => json::write(report),
        }
    }

    /// The check on a finer grid as JSON, and the warning about it.
    fn finer(&self, py: Python<'_>) -> Result<(String, Vec<String>)> {
        detached(py, || {
            let finer = self.checked()?;
            Ok((json::write(&finer)?, finer.and_then(Finer::warning).iter().map(worded).collect()))
        })
    }

    fn seen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let coverage = match &self.finding {
            Finding::Sneak(answer) => &answer.coverage,
            _ => &self.cameras()?.coverage,
        };
        self.plan.get().grid(py, |cell| coverage.sees(cell).into())
    }

    fn applied(&self, py: Python<'_>) -> Result<Plan> {
        let (floor, answer) = (self.plan.get(), self.cameras()?);
        detached(py, || {
            let applied = self.checked()?.map(|finer| finer.applied(answer, &floor.plan));
            Ok(floor.with(applied.unwrap_or_else(|| answer.applied_to(&floor.plan))))
        })
    }

    fn summary(&self) -> Vec<String> {
        let plan = &self.plan.get().plan;
        match &self.finding {
            Finding::Report(report) => report.summary(plan).iter().map(worded).collect(),
            _ => <[String; 2]>::from(self.subject().caption(plan)).into(),
        }
    }

    fn picture(&self, py: Python<'_>, name: &str, png: bool) -> Result<Rendered> {
        detached(py, || self.plan.get().draw(self.subject(), name, png))
    }

    fn page(&self, py: Python<'_>, title: &str) -> Result<Rendered> {
        let Plan { reading, plan, .. } = self.plan.get();
        let page = detached(py, || Ok(self.report()?.page(reading, plan, title)))?;
        Ok((page.bytes, page.warnings))
    }

    fn fails(&self) -> Result<bool> {
        Ok(self.report()?.fails())
    }
}
