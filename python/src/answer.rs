//! An answer, which is kept as it is and converted only as far as Python asks.

use floorsight::{Answer as Finding, CameraAnswer, Solution};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::failure::{Failure, Result, detached, worded};
use crate::json;
use crate::plan::{Plan, Rendered};

/// What was found on a plan.
#[pyclass(frozen, module = "floorsight._core")]
pub struct Answer {
    pub plan: Py<Plan>,
    pub solution: Solution,
}

impl Answer {
    fn cameras(&self) -> Result<&CameraAnswer> {
        self.solution.cameras().ok_or_else(|| Failure::input("the answer proposes no cameras"))
    }
}

#[pymethods]
impl Answer {
    /// This and the next three are read without the cost of converting the rest.
    #[getter]
    fn status(&self) -> Result<String> {
        let status = if let Finding::Escape(_, answer) = self.solution.answer() {
            answer.status
        } else {
            self.cameras()?.status
        };
        Ok(json::write(&status)?.replace('"', ""))
    }

    #[getter]
    fn value(&self) -> Result<Option<u64>> {
        Ok(if let Finding::Escape(_, answer) = self.solution.answer() {
            Some(answer.value)
        } else {
            self.cameras()?.value
        })
    }

    #[getter]
    fn lower_bound(&self) -> Result<Option<u64>> {
        Ok(if let Finding::Escape(_, answer) = self.solution.answer() {
            Some(answer.lower_bound)
        } else {
            self.cameras()?.lower_bound
        })
    }

    #[getter]
    fn failure(&self) -> Option<&str> {
        self.solution.failure()
    }

    fn warnings(&self) -> Vec<String> {
        self.solution.warnings().iter().map(worded).collect()
    }

    fn json(&self) -> Result<String> {
        json::write(&self.solution)
    }

    /// Recomputes it from its witness. Says whether all of it had one.
    fn verify(&self, py: Python<'_>) -> Result<bool> {
        detached(py, || Ok(self.solution.verify(&self.plan.get().plan)?))
    }

    fn seen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let coverage = match self.solution.answer() {
            Finding::Sneak(_, answer) => &answer.coverage,
            _ => &self.cameras()?.coverage,
        };
        self.plan.get().grid(py, |cell| coverage.sees(cell).into())
    }

    fn applied(&self, py: Python<'_>) -> Result<Plan> {
        let (floor, answer) = (self.plan.get(), self.cameras()?);
        detached(py, || Ok(floor.with(answer.applied_to(&floor.plan))))
    }

    fn summary(&self) -> Vec<String> {
        let plan = &self.plan.get().plan;
        match self.solution.answer() {
            Finding::Report(_, report) => report.summary(plan).iter().map(worded).collect(),
            _ => <[String; 2]>::from(self.solution.subject().caption(plan)).into(),
        }
    }

    fn picture(&self, py: Python<'_>, name: &str, png: bool) -> Result<Rendered> {
        detached(py, || self.plan.get().draw(self.solution.subject(), name, png))
    }

    fn page(&self, py: Python<'_>, title: &str) -> Result<Rendered> {
        let Plan { reading, plan, .. } = self.plan.get();
        let page = detached(py, || Ok(self.solution.page(reading, plan, title)?))?;
        Ok((page.bytes, page.warnings))
    }
}
