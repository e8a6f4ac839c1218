//! The files to download: the report, the picture and the tables, of an answer or of the plan as it stands.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::asking::Jobs;
use super::description::Description;
use super::documents::{Bytes, Documents, Id};
use super::refusal::{Refusal, Result};
use crate::analysis::bill;
use crate::{AimOptions, Control, PictureFormat, Question, ReadOptions, Reading, Rendering, ReportOptions};
use crate::{Solution, Subject, picture};

/// For the questions that a report adds to the one that was asked.
const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
pub(super) struct Export {
    id: Id,
    plan: Description,
    /// The search whose answer is shown, on the plan that it was given.
    job: Option<String>,
    kind: Kind,
    title: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Report,
    Png,
    Svg,
    Schedule,
    /// For the proposed cameras.
    Bill,
    WholeBill,
}

impl Export {
    pub(super) fn reply(self, documents: &Documents, jobs: &Jobs) -> Result<Value> {
        let (document, host) = (documents.get(&self.id)?, documents.host.clone());
        let options = ReadOptions::new().resolver(move |file: &Path| document.read(&*host, file));
        let solved = self.job.map(|job| jobs.solved(&job)).transpose()?;
        let reading = solved.as_ref().map_or(self.plan, |solved| solved.plan.clone()).build_with(&options)?;
        let plan = &reading.plans[0];
        let shown = solved.as_ref().map(|solved| &solved.solution);
        let draw = |format| -> Result<Rendering> {
            let standing = if shown.is_none() { as_it_stands(&reading)? } else { None };
            let subject = shown.or(standing.as_ref()).map_or(Subject::Plan, Solution::subject);
            Ok(picture(&reading, plan, subject, &self.title, format)?)
        };
        let Rendering { bytes, warnings } = match self.kind {
            Kind::Png => draw(PictureFormat::Png)?,
            Kind::Svg => draw(PictureFormat::Svg)?,
            Kind::Report => {
                let control = Control::new().time_limit(TIME_LIMIT);
                let report = match shown {
                    Some(solution) => solution.to_report(&reading, plan, &control)?,
                    None => Question::Report(ReportOptions::new()).ask(&reading, plan, &control)?,
                };
                report.page(&reading, plan, &self.title)?
            }
            kind => Rendering { bytes: table(&reading, shown, kind)?.into_bytes(), warnings: Vec::new() },
        };
        Ok(json!({ "data": Bytes(bytes.into()), "warnings": warnings }))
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

/// A table of the cameras that are `shown`, or else of the plan's own.
fn table(reading: &Reading, shown: Option<&Solution>, kind: Kind) -> Result<String> {
    let plan = &reading.plans[0];
    let cameras = match shown.filter(|solution| solution.cameras().is_some()) {
        Some(solution) => solution.proposal().cloned().ok_or_else(|| {
            Refusal::new("this answer has no layout that meets the requirements").with_help("change them and ask again")
        }),
        None => as_it_stands(reading)?.and_then(|standing| standing.cameras().cloned()).ok_or_else(|| {
            Refusal::new("the plan has no cameras, or some are not aimed").with_help("ask Place or Aim first")
        }),
    };
    let mut cameras = cameras?;
    if kind == Kind::Schedule {
        return Ok(cameras.schedule_csv(plan));
    }
    cameras.cameras.iter_mut().for_each(|camera| camera.added |= kind == Kind::WholeBill);
    // The plan's own cameras have their price whether or not they meet the requirements.
    cameras.value.get_or_insert(0);
    cameras.bill = bill(plan, &cameras.cameras).map(|(_, lines)| lines);
    if cameras.bill.as_ref().is_none_or(Vec::is_empty) {
        return Err(Refusal::new("none of these cameras is of a model that has a price"));
    }
    Ok(cameras.bill_csv())
}
