//! A question and its search. The request that asks waits for the answer, while others follow the search or stop it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::description::Description;
use super::locked;
use super::refusal::{Refusal, Result, worded};
use crate::verify::cost::check_within;
use crate::{
    AimOptions, CameraAnswer, Cell, Control, EscapeAnswer, EscapeOptions, Finer, PlaceOptions, Plan, Progress,
};
use crate::{GuardAnswer, GuardOptions, Message, Place, Reading, SneakAnswer, SneakOptions, Subject};
use crate::{aim, escape, guard, place, sneak, verify};

/// The answers that are kept for downloading. A search that is older than all of them is stopped.
const MOST_JOBS: usize = 8;

/// How long the check on a finer grid may spend on moving the cameras within their cells.
const SETTLING: Duration = Duration::from_secs(1);

/// An answer is recomputed by the plain rules before it is shown, unless that would take longer than this.
const CHECKING: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
pub(super) struct Ask {
    job: String,
    plan: Description,
    question: Question,
    seconds: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    Aim {},
    Cameras(usize),
    Budget(f64),
    Coverage(f64),
    Escape { everyone: bool },
    Sneak(Way),
    Guard(Way),
}

#[derive(Deserialize)]
struct Way {
    from: Option<End>,
    to: End,
    body: Option<f64>,
    depth: Option<usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum End {
    Outside,
    Zone(String),
    #[serde(untagged)]
    Cell([i32; 2]),
}

/// What was asked, and what was found.
#[derive(Clone)]
pub(super) enum Answer {
    Aim(AimOptions, CameraAnswer),
    Place(PlaceOptions, CameraAnswer),
    Escape(EscapeAnswer),
    Sneak(SneakAnswer),
    Guard(GuardOptions, Box<GuardAnswer>),
}

/// A finished search.
pub(super) struct Solved {
    pub(super) plan: Description,
    pub(super) answer: Answer,
    pub(super) finer: Option<Finer>,
}

impl Question {
    fn solve(self, plan: &Plan, control: &Control) -> crate::Result<Answer> {
        let placed = |options| {
            let answer = place(plan, &options, control)?;
            check_within(CHECKING, plan, &answer, || verify::place(plan, &options, &answer))?;
            Ok(Answer::Place(options, answer))
        };
        match self {
            Self::Aim {} => {
                let options = AimOptions::new();
                let answer = aim(plan, &options, control)?;
                check_within(CHECKING, plan, &answer, || verify::aim(plan, &options, &answer))?;
                Ok(Answer::Aim(options, answer))
            }
            Self::Cameras(count) => placed(PlaceOptions::cameras(count)),
            Self::Budget(money) => placed(PlaceOptions::budget(money)),
            Self::Coverage(percent) => placed(PlaceOptions::coverage(percent)),
            Self::Escape { everyone } => {
                let options = EscapeOptions::new().everyone(everyone);
                let answer = escape(plan, &options, control)?;
                check_within(CHECKING, plan, &answer, || verify::escape(plan, &options, &answer))?;
                Ok(Answer::Escape(answer))
            }
            Self::Sneak(Way { from, to, body, .. }) => {
                let options = from.into_iter().fold(SneakOptions::new().to(to), SneakOptions::from);
                let options = body.into_iter().fold(options, SneakOptions::body);
                let answer = sneak(plan, &options, control)?;
                check_within(CHECKING, plan, &answer, || verify::sneak(plan, &options, &answer))?;
                Ok(Answer::Sneak(answer))
            }
            Self::Guard(Way { from, to, body, depth }) => {
                let options =
                    from.into_iter().fold(GuardOptions::new(to).depth(depth.unwrap_or(1)), GuardOptions::from);
                let options = body.into_iter().fold(options, GuardOptions::body);
                let answer = guard(plan, &options, control)?;
                check_within(CHECKING, plan, &answer, || verify::guard(plan, &options, &answer))?;
                Ok(Answer::Guard(options, Box::new(answer)))
            }
        }
    }
}

impl From<End> for Place {
    fn from(end: End) -> Self {
        match end {
            End::Outside => Self::Outside,
            End::Zone(symbol) => Self::zone(symbol),
            End::Cell([row, col]) => Self::Cell(Cell::new(row, col)),
        }
    }
}

impl Answer {
    pub(super) fn subject(&self) -> Subject<'_> {
        match self {
            Self::Aim(options, answer) => Subject::Aim(options, answer),
            Self::Place(options, answer) => Subject::Place(options, answer),
            Self::Escape(answer) => Subject::Escape(answer),
            Self::Sneak(answer) => Subject::Sneak(answer),
            Self::Guard(_, answer) => Subject::Guard(answer),
        }
    }

    pub(super) fn cameras(&self) -> Option<&CameraAnswer> {
        match self {
            Self::Aim(_, answer) | Self::Place(_, answer) => Some(answer),
            Self::Guard(_, answer) => Some(&answer.layout),
            Self::Escape(_) | Self::Sneak(_) => None,
        }
    }

    fn json(&self) -> Value {
        match self {
            Self::Aim(_, answer) | Self::Place(_, answer) => json!(answer),
            Self::Escape(answer) => json!(answer),
            Self::Sneak(answer) => json!(answer),
            Self::Guard(_, answer) => json!(answer),
        }
    }

    /// A barrier is not judged by its coverage, so it gets no check on a finer grid.
    fn finer(&self, reading: &Reading) -> Option<Finer> {
        let (Self::Aim(_, answer) | Self::Place(_, answer)) = self else { return None };
        let plan = &reading.plans[0];
        Finer::of(reading, plan, answer, &Control::new().time_limit(Finer::time_needed(reading, plan) + SETTLING))
    }

    fn warnings(&self) -> Vec<Message> {
        match self {
            Self::Sneak(answer) => answer.warnings(),
            Self::Guard(_, answer) => answer.warnings(),
            _ => Vec::new(),
        }
    }
}

impl Ask {
    pub(super) fn reply(self, jobs: &Jobs) -> Result<Value> {
        let limit = Duration::try_from_secs_f64(self.seconds).ok().filter(|limit| !limit.is_zero());
        let limit = limit.ok_or_else(|| Refusal::new("the time limit must be above 0 seconds"))?;
        let (job, reading) = (jobs.get(&self.job), self.plan.clone().build()?);
        let plan = &reading.plans[0];
        let answer = self.question.solve(plan, &job.control().time_limit(limit))?;
        let finer = answer.finer(&reading);
        let warnings = answer.warnings().into_iter().chain(finer.as_ref().and_then(Finer::warning));
        let (finding, proof) = answer.subject().caption(plan);
        let reply = json!({
            "answer": answer.json(), "finding": finding, "proof": proof, "finer": finer,
            "warnings": Vec::from_iter(warnings.map(|warning| worded(&warning))),
            "proposes": answer.cameras().is_some_and(|cameras| cameras.value.is_some()),
        });
        locked(&job.state).solved = Some(Arc::new(Solved { plan: self.plan, answer, finer }));
        Ok(reply)
    }
}

#[derive(Default)]
struct Job {
    stop: Arc<AtomicBool>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    progress: Option<Progress>,
    /// The cameras of the best layout so far, and how many layouts there have been.
    cameras: Value,
    layouts: u64,
    solved: Option<Arc<Solved>>,
}

impl Job {
    fn control(&self) -> Control {
        let (for_values, for_layouts) = (self.state.clone(), self.state.clone());
        let control = Control::new().interrupt(self.stop.clone());
        control.on_progress(move |progress| locked(&for_values).progress = Some(progress)).on_layout(move |layout| {
            let state = &mut *locked(&for_layouts);
            (state.cameras, state.layouts) = (json!(layout.cameras), state.layouts + 1);
        })
    }
}

/// The searches by the page's names for them, the oldest first.
#[derive(Default)]
pub(super) struct Jobs(Mutex<VecDeque<(String, Arc<Job>)>>);

impl Jobs {
    /// Requests may overtake each other, so the first to name a job makes it.
    fn get(&self, name: &str) -> Arc<Job> {
        let mut jobs = locked(&self.0);
        if let Some((_, job)) = jobs.iter().find(|(own, _)| own == name) {
            return job.clone();
        }
        let (job, excess) = (Arc::<Job>::default(), (jobs.len() + 1).saturating_sub(MOST_JOBS));
        jobs.drain(..excess).for_each(|(_, old)| old.stop.store(true, Relaxed));
        jobs.push_back((name.to_owned(), job.clone()));
        job
    }

    /// The value and the bound so far, with the cameras if they are newer than the page's `layout`.
    pub(super) fn progress(&self, name: &str, layout: u64) -> Value {
        let job = self.get(name);
        let State { progress, cameras, layouts, .. } = &*locked(&job.state);
        json!({
            "value": progress.and_then(|own| own.value), "bound": progress.map(|own| own.lower_bound),
            "cameras": (*layouts > layout).then_some(cameras), "layout": layouts,
        })
    }

    pub(super) fn stop(&self, name: &str) -> Value {
        self.get(name).stop.store(true, Relaxed);
        json!({})
    }

    pub(super) fn solved(&self, name: &str) -> Result<Arc<Solved>> {
        let solved = locked(&self.get(name).state).solved.clone();
        solved.ok_or_else(|| Refusal::new("that answer is no longer kept").with_help("ask again"))
    }
}
