//! An answer, which is kept as it is and converted only as far as Python asks.

use floorsight::{Answer as Finding, Audience, CameraAnswer, Solution};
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

    /// Its cameras, unless they are only the nearest miss of a search.
    fn design(&self) -> Result<&CameraAnswer> {
        let cameras = Some(self.cameras()?).filter(|answer| answer.is_design());
        cameras.ok_or_else(|| Failure::input("no answer meets the requirements"))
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

    #[getter]
    fn has_witness(&self) -> bool {
        self.solution.has_witness()
    }

    fn against(&self, py: Python<'_>, earlier: &Plan) -> Result<Self> {
        let solution = detached(py, || Ok(self.solution.clone().against(&self.plan.get().plan, &earlier.plan)))?;
        Ok(Self { plan: self.plan.clone_ref(py), solution })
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

    fn page(&self, py: Python<'_>, title: &str, reader: Option<&str>) -> Result<Rendered> {
        let Plan { reading, plan, .. } = self.plan.get();
        let page = detached(py, || Ok(self.solution.page_for(reading, plan, title, audience(reader))?))?;
        Ok((page.bytes, page.warnings))
    }

    fn dxf(&self, py: Python<'_>) -> Result<Rendered> {
        let Plan { reading, plan, .. } = self.plan.get();
        detached(py, || Ok(self.design()?.dxf(reading, plan)?)).map(|file| (file.bytes, file.warnings))
    }

    fn workbook(&self, py: Python<'_>, reader: Option<&str>) -> Result<Rendered> {
        let file = detached(py, || Ok(self.design()?.workbook(&self.plan.get().plan, audience(reader))?))?;
        Ok((file.bytes, file.warnings))
    }
}

fn audience(reader: Option<&str>) -> Audience {
    match reader {
        Some("client") => Audience::Client,
        Some("installer") => Audience::Installer,
        _ => Audience::Both,
    }
}
