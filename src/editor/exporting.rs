//! The files to download: the report, the picture and the tables, of an answer or of the plan as it stands.

use std::path::Path;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::asking::{Answer, Jobs};
use super::description::Description;
use super::documents::{Bytes, Documents, Id};
use super::refusal::{Refusal, Result};
use crate::analysis::bill;
use crate::{AimOptions, Control, Finer, PictureFormat, Plan, ReadOptions, Reading, Rendering, Report, ReportOptions};
use crate::{SneakOptions, Subject, aim, picture, report, sneak};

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
    /// For the cameras that the answer adds.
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
        let (answer, finer) = match solved {
            Some(solved) => (Some(solved.answer.clone()), solved.finer.clone()),
            None => (as_it_stands(plan)?, None),
        };
        let subject = answer.as_ref().map_or(Subject::Plan, Answer::subject);
        let Rendering { bytes, warnings } = match self.kind {
            Kind::Png => picture(&reading, plan, subject, &self.title, PictureFormat::Png)?,
            Kind::Svg => picture(&reading, plan, subject, &self.title, PictureFormat::Svg)?,
            Kind::Report => report_of(&reading, answer, finer)?.page(&reading, plan, &self.title),
            kind => Rendering { bytes: table(plan, answer, finer.as_ref(), kind)?.into_bytes(), warnings: Vec::new() },
        };
        Ok(json!({ "data": Bytes(bytes.into()), "warnings": warnings }))
    }
}

/// What the plan's cameras see, if it has some and all are aimed.
fn as_it_stands(plan: &Plan) -> Result<Option<Answer>> {
    if plan.cameras.is_empty() || plan.cameras.iter().any(|camera| camera.heading.is_none()) {
        return Ok(None);
    }
    let options = AimOptions::new().keep(true);
    let answer = aim(plan, &options, &Control::new())?;
    Ok(Some(Answer::Aim(options, answer)))
}

/// The report on the plan, with `answer` in place of a search of its own.
fn report_of(reading: &Reading, answer: Option<Answer>, finer: Option<Finer>) -> Result<Report> {
    let (plan, control) = (&reading.plans[0], Control::new().time_limit(TIME_LIMIT));
    let mut today = plan.clone();
    today.cameras.iter_mut().for_each(|camera| camera.fixed = camera.heading.is_some());
    let mut whole = report(reading, &today, &ReportOptions::new(), &control)?;
    let mut routes = (!plan.people().is_empty()).then(SneakOptions::new);
    match answer {
        Some(Answer::Aim(options, _)) if options.keep => return Ok(whole),
        Some(Answer::Aim(_, answer)) => whole.aim = Some(answer),
        Some(Answer::Place(options, answer)) => (whole.place, whole.placing) = (Some(answer), Some(options)),
        Some(Answer::Guard(options, answer)) => (whole.guard, routes) = (Some(*answer), Some(options.as_sneak())),
        Some(Answer::Escape(answer)) => return Ok(Report { escape: Some(answer), ..whole }),
        Some(Answer::Sneak(answer)) => return Ok(Report { sneak: Some(answer), sneak_before: None, ..whole }),
        None => return Ok(whole),
    }
    // Cameras that were held say nothing of what turning them would gain.
    whole.aim.take_if(|_| whole.place.is_some() || whole.guard.is_some());
    let proposed = whole.cameras().map(|cameras| cameras.applied_to(plan));
    let past = routes.zip(proposed).map(|(routes, proposed)| sneak(&proposed, &routes, &Control::new()));
    Ok(Report { finer, sneak: past.transpose()?, sneak_before: None, ..whole })
}

/// A table of the cameras of `answer`.
fn table(plan: &Plan, answer: Option<Answer>, finer: Option<&Finer>, kind: Kind) -> Result<String> {
    let answer =
        answer.filter(|answer| answer.cameras().is_some()).map_or_else(|| as_it_stands(plan), |own| Ok(Some(own)))?;
    let Some(cameras) = answer.as_ref().and_then(Answer::cameras) else {
        return Err(Refusal::new("the plan has no cameras, or some are not aimed").with_help("ask Place or Aim first"));
    };
    let mut cameras = finer.map_or_else(|| cameras.clone(), |finer| finer.positioned(cameras));
    if kind == Kind::Schedule {
        return Ok(cameras.schedule_csv(plan));
    }
    if kind == Kind::WholeBill {
        cameras.cameras.iter_mut().for_each(|camera| camera.added = true);
        cameras.bill = bill(plan, &cameras.cameras).map(|(_, lines)| lines);
    }
    if cameras.bill.as_ref().is_none_or(Vec::is_empty) {
        return Err(Refusal::new("none of these cameras is of a model that has a price"));
    }
    Ok(cameras.bill_csv())
}
