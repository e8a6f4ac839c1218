//! What `aim` and `place` share: the answer is printed, saved into a plan and drawn.

use std::path::PathBuf;

use clap::Args;
use floorsight::__private::contest::explain;
use floorsight::__private::picture::Subject;
use floorsight::__private::terminal::{self, CameraGoal};
use floorsight::__private::{Checked, Finer};
use floorsight::{CameraAnswer, Control, Plan};

use crate::destination::Destination;
use crate::failure::{Outcome, Result};
use crate::job::{ExportFlag, Job, OutputFlags};
use crate::limits::Limits;
use crate::output;
use crate::reading::ReadingFlags;

#[derive(Debug, Args)]
pub struct CameraFlags {
    #[command(flatten)]
    output: OutputFlags,

    /// Write the plan with its new cameras and headings, keeping its comments; may be the input
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    save: Option<PathBuf>,

    #[command(flatten)]
    export: ExportFlag,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    reading: ReadingFlags,
}

impl CameraFlags {
    pub fn start(&self) -> Result<Job> {
        Job::start(&self.reading, &self.output)
    }

    /// Answers each case of `job` by `solve`, which chooses cameras for `goal`. `model` is the same question in the LP format.
    /// If `explain`, the classic method follows each answer.
    pub fn answer(
        &self,
        mut job: Job,
        goal: CameraGoal,
        explain: bool,
        model: impl FnOnce(&Plan, &Control) -> floorsight::Result<String>,
        solve: impl Fn(&Plan, &Control) -> floorsight::Result<CameraAnswer>,
    ) -> Result<Outcome> {
        let save = job.plan_destination(self.save.as_deref())?;
        self.export.write(&mut job, &self.limits, model)?;
        job.each_case(|plan, share| {
            crate::limits::reserve_more(Finer::time_needed(&job.reading, plan));
            let answer = self.limits.run(quantity(goal), share, |control| solve(plan, control))?;
            let finer = Finer::of(&job.reading, plan, &answer, &self.limits.control(1.0));
            let finer = finer.as_ref();
            job.show(&Checked { answer: &answer, finer }, |screen| {
                terminal::cameras(plan, &answer, finer, goal, screen)
            })?;
            finer.and_then(terminal::finer_warning).iter().for_each(|warning| output::warn(warning));
            if explain {
                job.explain(|screen| explain::cameras(plan, &answer, screen))?;
            }
            save.iter().try_for_each(|destination| save_plan(&job, plan, &answer, finer, destination))?;
            job.draw(plan, Subject::Cameras(&answer, goal))?;
            Ok(answer.status.into())
        })
    }
}

/// What the value of a search for `goal` counts.
pub fn quantity(goal: CameraGoal) -> &'static str {
    if let CameraGoal::Coverage(_) = goal { "cameras" } else { "blind weight" }
}

fn save_plan(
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
