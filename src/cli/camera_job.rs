//! What `aim` and `place` share: the answer is printed, saved into a plan and drawn.

use std::path::PathBuf;

use crate::analysis::{aim_lp, place_lp};
use crate::contest::explain;
use crate::render::terminal::{self, CameraGoal};
use clap::Args;
use floorsight::Subject;
use floorsight::{AimOptions, CameraAnswer, Control, Finer, PlaceOptions, Plan};
use serde::Serialize;

use crate::cli::destination::Destination;
use crate::cli::failure::{Outcome, Result};
use crate::cli::job::{ExportFlag, Job, OutputFlags};
use crate::cli::limits::Limits;
use crate::cli::output;
use crate::cli::reading::ReadingFlags;

/// A question that cameras answer.
#[derive(Debug)]
pub enum Question {
    Aim(AimOptions),
    Place(PlaceOptions),
}

impl Question {
    fn solve(&self, plan: &Plan, control: &Control) -> floorsight::Result<CameraAnswer> {
        match self {
            Self::Aim(options) => floorsight::aim(plan, options, control),
            Self::Place(options) => floorsight::place(plan, options, control),
        }
    }

    fn verify(&self, plan: &Plan, answer: &CameraAnswer) -> floorsight::Result<()> {
        match self {
            Self::Aim(options) => floorsight::verify::aim(plan, options, answer),
            Self::Place(options) => floorsight::verify::place(plan, options, answer),
        }
    }

    /// The question in the LP format.
    fn model(&self, plan: &Plan, control: &Control) -> floorsight::Result<String> {
        match self {
            Self::Aim(options) => aim_lp(plan, options, control),
            Self::Place(options) => place_lp(plan, options, control),
        }
    }

    fn subject<'a>(&'a self, answer: &'a CameraAnswer) -> Subject<'a> {
        match self {
            Self::Aim(options) => Subject::Aim(options, answer),
            Self::Place(options) => Subject::Place(options, answer),
        }
    }

    fn goal(&self) -> CameraGoal {
        match self {
            Self::Aim(options) => CameraGoal::of_aim(options),
            Self::Place(options) => CameraGoal::of_place(options),
        }
    }
}

/// An answer with its check on a finer grid, as the JSON gives them.
#[derive(Debug, Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    answer: &'a CameraAnswer,
    #[serde(skip_serializing_if = "Option::is_none")]
    finer: Option<&'a Finer>,
}

#[derive(Debug, Args)]
pub struct CameraFlags {
    #[command(flatten)]
    output: OutputFlags,

    /// Write the plan with its new cameras and headings, keeping its comments; may be the input
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    pub save: Option<PathBuf>,

    #[command(flatten)]
    pub export: ExportFlag,

    #[command(flatten)]
    pub limits: Limits,

    #[command(flatten)]
    reading: ReadingFlags,
}

impl CameraFlags {
    pub fn start(&self) -> Result<Job> {
        Job::start(&self.reading, &self.output)
    }

    /// Answers `question` for each case of `job`. If `explain`, the classic method follows each answer.
    pub fn answer(&self, mut job: Job, question: &Question, explain: bool) -> Result<Outcome> {
        let save = job.plan_destination(self.save.as_deref())?;
        self.export.write(&mut job, &self.limits, |plan, control| question.model(plan, control))?;
        let goal = question.goal();
        job.each_case(|plan, share| {
            crate::cli::limits::reserve_more(Finer::time_needed(&job.reading, plan));
            let answer = self.limits.run(quantity(goal, plan), share, |control| question.solve(plan, control))?;
            self.limits.verify.run(plan, &answer, || question.verify(plan, &answer))?;
            let finer = Finer::of(&job.reading, plan, &answer, &self.limits.control(1.0));
            let finer = finer.as_ref();
            job.show(&Checked { answer: &answer, finer }, |screen| {
                terminal::cameras(plan, &answer, finer, goal, screen)
            })?;
            finer.and_then(Finer::warning).iter().for_each(|warning| output::warn(&warning.to_string()));
            if explain {
                job.explain(|screen| explain::cameras(plan, &answer, screen))?;
            }
            save.iter().try_for_each(|destination| save_plan(&job, plan, &answer, finer, destination))?;
            job.draw(plan, question.subject(&answer))?;
            Ok(answer.status.into())
        })
    }
}

/// What the value of a search for `goal` counts.
pub fn quantity(goal: CameraGoal, plan: &Plan) -> &'static str {
    if let CameraGoal::Coverage(_) = goal { cost(plan) } else { "blind weight" }
}

/// What the cost of a layout counts.
pub fn cost(plan: &Plan) -> &'static str {
    if plan.has_prices() { "price in hundredths" } else { "cameras" }
}

pub fn save_plan(
    job: &Job,
    plan: &Plan,
    answer: &CameraAnswer,
    finer: Option<&Finer>,
    destination: &Destination,
) -> Result<()> {
    if answer.value.is_none() {
        output::warn(&format!("{} is not written: no answer meets the requirements", destination.path().display()));
        return Ok(());
    }
    let applied = finer.map_or_else(|| answer.applied_to(plan), |finer| finer.applied(answer, plan));
    destination.write(job.reading.plan_file_in(&applied, destination.folder())?)
}
