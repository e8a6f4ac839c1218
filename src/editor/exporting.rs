//! The files to download: the quote, the report, the picture and the tables, of an answer or of the plan as it stands.

use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::asking::Jobs;
use super::description::Description;
use super::documents::{Bytes, Documents, Id};
use super::refusal::{Refusal, Result, labelled};
use crate::{AimOptions, Audience, Control, PictureFormat, Question, ReadOptions, Reading, Rendering, ReportOptions};
use crate::{Solution, Subject, picture};

/// For the questions that a report adds to the one that was asked.
const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
pub(super) struct Export {
    id: Id,
    plan: Description,
    /// The search whose answer is shown, on the plan that it was given and with the terms of this one.
    job: Option<String>,
    /// The design that changes are listed against.
    earlier: Option<Description>,
    kind: Kind,
    title: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Client,
    Installer,
    Report,
    Workbook,
    /// With the installer's costs.
    OwnWorkbook,
    Dxf,
    Png,
    Svg,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Exported {
    /// In Base64.
    data: String,
    warnings: Vec<String>,
}

impl Exported {
    pub(super) fn of(bytes: Vec<u8>, warnings: &[String]) -> Self {
        Self { data: Bytes(bytes.into()).into(), warnings: warnings.iter().map(|warning| labelled(warning)).collect() }
    }
}

impl Export {
    pub(super) fn reply(self, documents: &Documents, jobs: &Jobs) -> Result<Exported> {
        let Self { id, plan, job, earlier, kind, title } = self;
        let (document, host) = (documents.get(&id)?, documents.host.clone());
        let options = ReadOptions::new().resolver(move |file: &Path| document.read(&*host, file));
        let (reading, shown) = match job {
            Some(job) => jobs.solved(&job)?.on_terms_of(plan, &options).map(|(read, answer)| (read, Some(answer)))?,
            None => (plan.build_with(&options)?, None),
        };
        let (plan, earlier) = (&reading.plans[0], earlier.map(Description::build).transpose()?);
        let compared = |solution| earlier.iter().fold(solution, |it: Solution, old| it.against(plan, &old.plans[0]));
        let draw = |format| -> Result<Rendering> {
            let standing = if shown.is_none() { as_it_stands(&reading)? } else { None };
            let subject = shown.as_ref().or(standing.as_ref()).map_or(Subject::Plan, Solution::subject);
            Ok(picture(&reading, plan, subject, &title, format)?)
        };
        let pages = |audience| -> Result<Rendering> {
            let control = Control::new().time_limit(TIME_LIMIT);
            let report = match &shown {
                Some(solution) => solution.to_report(&reading, plan, &control)?,
                None => Question::Report(ReportOptions::new()).ask(&reading, plan, &control)?,
            };
            Ok(compared(report).page_for(&reading, plan, &title, audience)?)
        };
        let cameras = || -> Result<_> {
            let solution = compared(design(&reading, shown.as_ref())?);
            solution.cameras().cloned().ok_or_else(|| crate::Error::bug("a design has no cameras").into())
        };
        let Rendering { bytes, warnings } = match kind {
            Kind::Png => draw(PictureFormat::Png)?,
            Kind::Svg => draw(PictureFormat::Svg)?,
            Kind::Client => cameras().and_then(|_| pages(Audience::Client))?,
            Kind::Installer => cameras().and_then(|_| pages(Audience::Installer))?,
            Kind::Report => pages(Audience::Both)?,
            Kind::Workbook => cameras()?.workbook(plan, Audience::Both)?,
            Kind::OwnWorkbook => cameras()?.workbook(plan, Audience::Installer)?,
            Kind::Dxf => cameras()?.dxf(&reading, plan)?,
        };
        Ok(Exported::of(bytes, &warnings))
    }
}

/// What the plan's cameras see, if it has some and all are aimed.
fn as_it_stands(reading: &Reading) -> Result<Option<Solution>> {
    let plan = &reading.plans[0];
    if plan.cameras.is_empty() || plan.cameras.iter().any(|camera| camera.heading.is_none()) {
        return Ok(None);
    }
    Ok(Some(Question::Aim(AimOptions::new().keep(true)).ask(reading, plan, &Control::new())?))
}

/// The answer that is `shown` if it has cameras, or else the plan's own.
fn design(reading: &Reading, shown: Option<&Solution>) -> Result<Solution> {
    match shown.filter(|solution| solution.cameras().is_some()) {
        Some(solution) => solution.proposal().map(|_| solution.clone()).ok_or_else(|| {
            Refusal::new("this answer has no layout that meets the requirements").with_help("change them and ask again")
        }),
        None => as_it_stands(reading)?.ok_or_else(|| {
            Refusal::new("the plan has no cameras, or some are not aimed").with_help("ask Place or Aim first")
        }),
    }
}
