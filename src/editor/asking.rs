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
use super::saving::rewritten;
use crate::{AimOptions, Cell, Control, EscapeOptions, GuardOptions, Place, PlaceOptions, Progress, Question};
use crate::{SneakOptions, Solution};

/// The answers that are kept for downloading. A search that is older than all of them is stopped.
const MOST_JOBS: usize = 8;

/// An answer is recomputed by the plain rules before it is shown, unless that would take longer than this.
const CHECKING: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
pub(super) struct Ask {
    job: String,
    plan: Description,
    question: Form,
    /// The floor that walks are on, unless that is the first.
    storey: Option<String>,
    seconds: f64,
    /// Whether the proposed cameras stay, and are added to.
    #[serde(default)]
    keep: bool,
}

/// A question as the page sends it.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Form {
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
    At([f64; 2]),
    #[serde(untagged)]
    Cell([i32; 2]),
}

/// A finished search.
pub(super) struct Solved {
    pub(super) plan: Description,
    pub(super) solution: Solution,
}

impl Form {
    fn question(self, floor: Option<String>, keep: bool) -> Question {
        match self {
            Self::Aim {} => Question::Aim(AimOptions::new()),
            Self::Cameras(count) => Question::Place(PlaceOptions::cameras(count).keep(keep)),
            Self::Budget(money) => Question::Place(PlaceOptions::budget(money).keep(keep)),
            Self::Coverage(percent) => Question::Place(PlaceOptions::coverage(percent).keep(keep)),
            Self::Escape { everyone } => {
                Question::Escape(floor.into_iter().fold(EscapeOptions::new().everyone(everyone), EscapeOptions::floor))
            }
            Self::Sneak(Way { from, to, body, .. }) => {
                let options = from.into_iter().fold(SneakOptions::new().to(to), SneakOptions::from);
                let options = floor.into_iter().fold(options, SneakOptions::floor);
                Question::Sneak(body.into_iter().fold(options, SneakOptions::body))
            }
            Self::Guard(Way { from, to, body, depth }) => {
                let options =
                    from.into_iter().fold(GuardOptions::new(to).depth(depth.unwrap_or(1)), GuardOptions::from);
                let options = floor.into_iter().fold(options, GuardOptions::floor).keep(keep);
                Question::Guard(body.into_iter().fold(options, GuardOptions::body))
            }
        }
    }
}

impl From<End> for Place {
    fn from(end: End) -> Self {
        match end {
            End::Outside => Self::Outside,
            End::Zone(symbol) => Self::zone(symbol),
            End::At([x, y]) => Self::point(x, y),
            End::Cell([row, col]) => Self::Cell(Cell::new(row, col)),
        }
    }
}

impl Ask {
    pub(super) fn reply(self, jobs: &Jobs, limits: Control) -> Result<Value> {
        let limit = Duration::try_from_secs_f64(self.seconds).ok().filter(|limit| !limit.is_zero());
        let limit = limit.ok_or_else(|| Refusal::new("the time limit must be above 0 seconds"))?;
        let (job, reading) = (jobs.get(&self.job), self.plan.clone().build()?);
        let plan = &reading.plans[0];
        let control = job.control(limits).time_limit(limit);
        let solution =
            self.question.question(self.storey, self.keep).ask_checking(CHECKING, &reading, plan, &control)?;
        let (finding, proof) = solution.subject().caption(plan);
        let proposal = solution.proposal().map(|cameras| rewritten(self.plan.clone(), |plan| cameras.applied_to(plan)));
        let proposal = proposal.transpose()?.map(|proposal| Value::from(proposal.0));
        let is_met = solution.proposal().is_some_and(|cameras| cameras.applied_to(plan).cameras == plan.cameras);
        let reply = json!({
            "answer": solution, "finding": finding, "proof": proof, "proposal": proposal, "is_met": is_met,
            "fails": solution.fails(),
            "warnings": Vec::from_iter(solution.warnings().iter().map(worded)),
        });
        locked(&job.state).solved = Some(Arc::new(Solved { plan: self.plan, solution }));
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
    fn control(&self, limits: Control) -> Control {
        let (for_values, for_layouts) = (self.state.clone(), self.state.clone());
        let control = limits.interrupt(self.stop.clone());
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
        let State { progress, cameras, layouts, solved } = &*locked(&job.state);
        json!({
            "value": progress.and_then(|own| own.value), "bound": progress.map(|own| own.lower_bound),
            "cameras": (*layouts > layout).then_some(cameras), "layout": layouts, "is_solved": solved.is_some(),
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
