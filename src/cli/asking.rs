//! Asks a question about each case of a job, and prints, saves and draws its solution.

use std::path::PathBuf;

use clap::Args;
use floorsight::{Audience, Format, PlaceOptions, Plan, Question, ReadOptions, Solution};

use crate::analysis::Target;
use crate::contest::explain;
use crate::render::terminal;

use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::input::Input;
use crate::cli::job::{ExportFlag, Job, OutputFlags};
use crate::cli::limits::Limits;
use crate::cli::output;
use crate::cli::reading::ReadingFlags;

// What `aim`, `place` and `guard` share.
#[derive(Debug, Args)]
pub struct CameraFlags {
    #[command(flatten)]
    output: OutputFlags,

    /// Write the plan with its new cameras and headings, keeping its comments; may be the input
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    save: Option<PathBuf>,

    #[command(flatten)]
    against: AgainstFlag,

    #[command(flatten)]
    export: ExportFlag,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    reading: ReadingFlags,
}

// `report` takes this too.
#[derive(Debug, Args)]
pub struct AgainstFlag {
    /// Also list the cameras that were added, moved, turned and removed since this plan, and the change in price
    #[arg(long, value_name = "OLD.toml", help_heading = "Output")]
    against: Option<PathBuf>,
}

impl AgainstFlag {
    /// The earlier plan as it was saved, with its own prices.
    pub fn read(&self) -> Result<Option<Plan>> {
        let Some(path) = &self.against else { return Ok(None) };
        let input = Input::read(Some(path))?;
        let reading = floorsight::read(&input.bytes, &ReadOptions::new().path(path).format(Format::Plan));
        Ok(reading.map_err(|error| input.blame(error))?.plans.into_iter().next())
    }
}

impl CameraFlags {
    /// Answers `question` for each case. If `explain`, the classic method follows each answer.
    pub fn answer(&self, question: &Question, explain: bool) -> Result<Outcome> {
        let mut job = Job::open(&self.reading, &self.output, &self.limits, true)?;
        job.earlier = self.against.read()?;
        job.require_mounts(question)?;
        let save = job.plan_destination(self.save.as_deref())?;
        self.export.write(&mut job, &self.limits, question)?;
        job.answer(question, &self.limits, |plan, solution| {
            if let Some(answer) = solution.cameras().filter(|_| explain) {
                job.explain(|screen| explain::cameras(plan, answer, screen))?;
            }
            save.iter().try_for_each(|destination| save_plan(&job, plan, solution, destination))?;
            job.design.iter().try_for_each(|file| file.write(&job.reading, plan, solution, Audience::Both).map(drop))
        })
    }
}

impl Job {
    /// Refuses to add cameras to a contest's map.
    pub fn require_mounts(&self, question: &Question) -> Result<()> {
        let adds = match question {
            Question::Report(options) => options.place.is_some() || options.guard.is_some(),
            other => matches!(other, Question::Place(_) | Question::Guard(_)),
        };
        if adds && self.reading.format == Format::Cctv {
            return Err(Failure::new("cannot add cameras to a cctv file, which has no mounts and no cones")
                .with_help("make a plan of it with `floorsight import FILE -o plan.toml`, and ask about that"));
        }
        Ok(())
    }

    /// Prints the solution of each case, lets `finish` do the command's own work on it, and draws it.
    pub fn answer(
        &self,
        question: &Question,
        limits: &Limits,
        finish: impl Fn(&Plan, &Solution) -> Result<()>,
    ) -> Result<Outcome> {
        self.each_case(|plan, share| {
            let solution = limits.run(quantity(question, plan), share, |control| match limits.verify {
                true => question.ask_verified(&self.reading, plan, control),
                false => question.ask(&self.reading, plan, control),
            })?;
            let solution = self.earlier.iter().fold(solution, |solution, earlier| solution.against(plan, earlier));
            if limits.verify && !solution.has_witness() {
                output::warn("--verify cannot check the cameras of a search that was stopped before it had an answer");
            }
            self.show(&solution, |screen| terminal::solution(plan, &solution, screen))?;
            solution.warnings().iter().for_each(|warning| output::warn(&warning.to_string()));
            finish(plan, &solution)?;
            self.draw(plan, solution.subject())?;
            Ok(Outcome::failing_if(solution.fails()))
        })
    }
}

/// What the value of the search for `question` counts.
fn quantity(question: &Question, plan: &Plan) -> &'static str {
    let seeks_cost = |options: &PlaceOptions| matches!(options.target, Target::Coverage(_));
    let is_cost = match question {
        Question::Escape(_) => return "door cost",
        Question::Place(options) => seeks_cost(options),
        Question::Report(options) => options.guard.is_some() || options.place.iter().any(seeks_cost),
        other => matches!(other, Question::Guard(_)),
    };
    match (is_cost, plan.has_prices()) {
        (false, _) if plan.is_building() => "blind weight in dm2",
        (false, _) => "blind weight",
        (true, true) => "price in hundredths",
        (true, false) => "cameras",
    }
}

fn save_plan(job: &Job, plan: &Plan, solution: &Solution, destination: &Destination) -> Result<()> {
    let Some(answer) = solution.proposal() else {
        output::warn(&format!("{} is not written: no answer meets the requirements", destination.path().display()));
        return Ok(());
    };
    destination.write(job.reading.plan_file_in(&answer.applied_to(plan), destination.folder())?)?;
    job.reading.upgrade_note(plan).into_iter().for_each(|note| output::tell(&format!("{note}\n")));
    Ok(())
}
