//! `floorsight escape`: the fewest doors that let everyone out.

use crate::contest::explain;
use clap::Args;
use floorsight::{Answer, EscapeOptions, Place, Plan, Question};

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
        let mut job = Job::start(&self.reading, &self.output, &self.limits)?;
        self.people.add_to(&mut job, &self.walker)?;
        let is_empty = |plan: &Plan| match plan.building() {
            Some(building) => building.floors.iter().all(|floor| floor.people.is_empty()),
            None => plan.people().is_empty(),
        };
        if !self.people.everyone && job.reading.plans.iter().all(is_empty) {
            let point = if job.reading.plans.iter().any(Plan::is_building) { "X,Ym" } else { "ROW,COL" };
            output::warn(&format!("the map has no people; add them with --person {point} or --everyone"));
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
    /// Add a person at X,Ym in metres, or at ROW,COL; may be repeated
    #[arg(long, value_name = "POINT", value_parser = values::point, allow_hyphen_values = true)]
    person: Vec<Place>,

    /// Put a person in every room that has a way out, and list the sealed rooms
    #[arg(long)]
    pub everyone: bool,
}

impl PeopleFlags {
    /// Adds each `--person` to every case, on the floor that is given.
    pub fn add_to(&self, job: &mut Job, walker: &WalkerFlags) -> Result<()> {
        let mut plans = job.reading.plans.iter_mut().filter(|_| !self.person.is_empty());
        Ok(plans.try_for_each(|plan| plan.add_people(walker.floor.as_deref(), &self.person))?)
    }
}
