//! `floorsight escape`: the fewest doors that let everyone out.

use crate::contest::explain;
use clap::Args;
use floorsight::{Answer, Cell, EscapeOptions, Question};

use super::sneak::WalkerFlags;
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

    #[command(flatten)]
    walker: WalkerFlags,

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
        let options = self.walker.body.into_iter().fold(EscapeOptions::new(), EscapeOptions::body);
        let question = Question::Escape(
            self.walker.floor.iter().fold(options, EscapeOptions::floor).everyone(self.people.everyone),
        );
        self.export.write(&mut job, &self.limits, &question)?;
        job.answer(&question, &self.limits, |plan, solution| match solution.answer() {
            Answer::Escape(_, answer) if self.explain => job.explain(|screen| explain::escape(plan, answer, screen)),
            _ => Ok(()),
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
