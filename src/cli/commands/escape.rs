//! `floorsight escape`: the fewest doors that let everyone out.

use crate::analysis::escape_lp;
use crate::contest::explain;
use crate::render::terminal;
use clap::Args;
use floorsight::Subject;
use floorsight::{Cell, EscapeOptions};

use crate::cli::failure::{Outcome, Result};
use crate::cli::job::{ExportFlag, Job, OutputFlags};
use crate::cli::limits::Limits;
use crate::cli::reading::ReadingFlags;
use crate::cli::{output, values};

const EXAMPLES: &str = "\
Examples:
  floorsight escape examples/jailbreak.txt --explain
  floorsight escape examples/office.toml --everyone -o doors.svg";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    people: PeopleFlags,

    /// Also work through the classic method on this map (with --json, on standard error)
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    export: ExportFlag,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    reading: ReadingFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let mut job = Job::start(&self.reading, &self.output)?;
        self.people.add_to(&mut job)?;
        if !self.people.everyone && job.reading.plans.iter().all(|plan| plan.people().is_empty()) {
            output::warn("the map has no people; add them with --person ROW,COL or --everyone");
        }
        let options = EscapeOptions::new().everyone(self.people.everyone);
        self.export.write(&mut job, &self.limits, |plan, control| escape_lp(plan, &options, control))?;
        job.each_case(|plan, share| {
            let (answer, lesson) =
                self.limits.run("door cost", share, |control| explain::escape(plan, &options, control))?;
            self.limits.verify.run(plan, &answer, || floorsight::verify::escape(plan, &options, &answer))?;
            job.show(&answer, |screen| terminal::escape(plan, &answer, screen))?;
            if self.explain {
                job.explain(|screen| lesson(&answer, screen))?;
            }
            job.draw(plan, Subject::Escape(&answer))?;
            Ok(answer.status.into())
        })
    }
}

// `report` takes these too.
#[derive(Debug, Args)]
pub struct PeopleFlags {
    /// Add a person; may be repeated
    #[arg(long, value_name = "ROW,COL", value_parser = values::cell, allow_hyphen_values = true)]
    person: Vec<Cell>,

    /// Put a person in every room that has a way out, and list the sealed rooms
    #[arg(long)]
    pub everyone: bool,
}

impl PeopleFlags {
    /// Adds each `--person` to every case.
    pub fn add_to(&self, job: &mut Job) -> Result<()> {
        for plan in &mut job.reading.plans {
            self.person.iter().try_for_each(|&cell| plan.add_person(cell))?;
        }
        Ok(())
    }
}
