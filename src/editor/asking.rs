//! A question and its search. The request that asks waits for the answer, while others follow the search or stop it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::answers::{Measure, Standings, Told};
use super::description::{Description, without_files};
use super::lock;
use super::refusal::{Refusal, Result};
use super::saving::rewritten;
use crate::{AimOptions, Cell, Control, EscapeOptions, GuardOptions, Place, PlaceOptions, Plan, Question};
use crate::{ReadOptions, Reading, SneakOptions, Solution};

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

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Answered {
    answer: Told,
    /// The plan with the cameras that were found, if they meet the requirements.
    proposal: Option<Description>,
    /// Whether that is the plan that was asked about.
    is_met: bool,
}

#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Searching {
    standings: Option<Standings>,
    /// Those of the best layout so far, if the page does not have it.
    #[cfg_attr(test, schemars(with = "Option<Vec<crate::CameraEntry>>"))]
    cameras: Option<Value>,
    /// How many layouts there have been.
    layout: u64,
    is_solved: bool,
}

/// A finished search.
pub(super) struct Solved {
    plan: Description,
    solution: Solution,
}

impl Solved {
    /// The plan that was asked about with the terms of `other`, as it reads with `options`, and the answer for that.
    pub(super) fn on_terms_of(&self, other: Description, options: &ReadOptions) -> Result<(Reading, Solution)> {
        let reading = self.plan.clone().with_terms_of(other).build_with(options)?;
        let solution = self.solution.clone().requoted(&reading, &reading.plans[0]);
        Ok((reading, solution))
    }
}

/// Asks for the answer of a finished search in the units, and with the hubs, of `plan`.
#[derive(Deserialize)]
pub(super) struct Retell {
    job: String,
    plan: Description,
}

impl Retell {
    pub(super) fn reply(self, jobs: &Jobs) -> Result<Told> {
        let (reading, solution) = jobs.solved(&self.job)?.on_terms_of(self.plan, &without_files())?;
        Ok(Told::of(&solution, &reading.plans[0]))
    }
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
    pub(super) fn reply(self, jobs: &Jobs, limits: Control) -> Result<Answered> {
        let limit = Duration::try_from_secs_f64(self.seconds).ok().filter(|limit| !limit.is_zero());
        let limit = limit.ok_or_else(|| Refusal::new("the time limit must be above 0 seconds"))?;
        let (job, reading) = (jobs.get(&self.job), self.plan.clone().build()?);
        let plan = &reading.plans[0];
        let question = self.question.question(self.storey, self.keep);
        let control = job.control(limits, &question, plan).time_limit(limit);
        let solution = question.ask_checking(CHECKING, &reading, plan, &control)?;
        let proposal = solution.proposal().map(|cameras| rewritten(self.plan.clone(), |plan| cameras.applied_to(plan)));
        let is_met = solution.proposal().is_some_and(|cameras| cameras.applied_to(plan).cameras == plan.cameras);
        let reply = Answered { answer: Told::of(&solution, plan), proposal: proposal.transpose()?, is_met };
        lock(&job.state).solved = Some(Arc::new(Solved { plan: self.plan, solution }));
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
    searching: Searching,
    solved: Option<Arc<Solved>>,
}

impl Job {
    fn control(&self, limits: Control, question: &Question, plan: &Plan) -> Control {
        let (for_values, for_layouts) = (self.state.clone(), self.state.clone());
        let control = limits.interrupt(self.stop.clone());
        let (measure, plan) = (Measure::of(question, plan), plan.clone());
        let control =
            control.on_progress(move |progress| lock(&for_values).searching.standings = measure.standings(progress));
        control.on_layout(move |layout| {
            let cameras = Description::cameras_of(&layout.applied_to(&plan));
            let searching = &mut lock(&for_layouts).searching;
            (searching.cameras, searching.layout) = (cameras, searching.layout + 1);
        })
    }
}

/// The searches by the page's names for them, the oldest first.
#[derive(Default)]
pub(super) struct Jobs(Mutex<VecDeque<(String, Arc<Job>)>>);

impl Jobs {
    /// Requests may overtake each other, so the first to name a job makes it.
    fn get(&self, name: &str) -> Arc<Job> {
        let mut jobs = lock(&self.0);
        if let Some((_, job)) = jobs.iter().find(|(own, _)| own == name) {
            return job.clone();
        }
        let (job, excess) = (Arc::<Job>::default(), (jobs.len() + 1).saturating_sub(MOST_JOBS));
        jobs.drain(..excess).for_each(|(_, old)| old.stop.store(true, Relaxed));
        jobs.push_back((name.to_owned(), job.clone()));
        job
    }

    /// The value and the bound so far, with the cameras if they are newer than the page's `layout`.
    pub(super) fn progress(&self, name: &str, layout: u64) -> Searching {
        let job = self.get(name);
        let State { searching, solved } = &*lock(&job.state);
        let cameras = searching.cameras.as_ref().filter(|_| searching.layout > layout).cloned();
        Searching {
            standings: searching.standings.clone(),
            cameras,
            layout: searching.layout,
            is_solved: solved.is_some(),
        }
    }

    pub(super) fn stop(&self, name: &str) -> Value {
        self.get(name).stop.store(true, Relaxed);
        json!({})
    }

    pub(super) fn solved(&self, name: &str) -> Result<Arc<Solved>> {
        let solved = lock(&self.get(name).state).solved.clone();
        solved.ok_or_else(|| Refusal::new("that answer is no longer kept").with_help("ask again"))
    }
}
