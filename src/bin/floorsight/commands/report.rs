//! `floorsight report`: every answer that a map supports, on one page.

use std::path::{Path, PathBuf};

use clap::Args;
use floorsight::__private::report::{Answers, Questions};
use floorsight::__private::terminal::finer_warning;
use floorsight::__private::text::inert;

use super::escape::PeopleFlags;
use super::place::TargetFlags;
use super::sneak::EndFlags;
use crate::failure::{Failure, Outcome, Result};
use crate::job::Job;
use crate::limits::Limits;
use crate::output;
use crate::reading::ReadingFlags;

const EXAMPLES: &str = "\
Examples:
  floorsight report examples/office.toml -o report.html
  floorsight report examples/office.toml --cameras 3 --curve --title \"Head office\" -o report.html";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    target: TargetFlags,

    #[command(flatten)]
    people: PeopleFlags,

    #[command(flatten)]
    ends: EndFlags,

    /// The page to write, .html
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    output: PathBuf,

    /// The heading of the page [default: the name of the map's file]
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    title: Option<String>,

    /// Print the answers on the page as one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    reading: ReadingFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        require_page_name(&self.output)?;
        let mut job = Job::read(&self.reading, self.json)?;
        let page = job.destination("-o", Some(&self.output))?;
        self.people.add_to(&mut job)?;
        let place = self.target.is_given().then(|| self.target.question(&job)).transpose()?;
        let quantity = place.as_ref().map_or("blind weight", |&(_, goal)| crate::camera_job::quantity(goal));
        let questions = Questions { place, everyone: self.people.everyone, sneak: self.ends.options() };
        let title = self.title.clone().unwrap_or_else(|| job.input.file_name());
        job.each_case(|plan, share| {
            let answers =
                self.limits.run(quantity, share, |control| Answers::find(&job.reading, plan, &questions, control))?;
            job.show(&answers, |_| answers.summary(plan).iter().map(|line| format!("{}\n", inert(line))).collect())?;
            let (html, warning) = answers.page(&job.reading, plan, &title);
            let doubt = answers.finer.as_ref().filter(|_| self.json).and_then(finer_warning);
            warning.iter().chain(&doubt).for_each(|warning| output::warn(warning));
            page.iter().try_for_each(|page| page.write(&html))?;
            output::note(&format!("wrote {}", self.output.display()));
            Ok(Outcome::failing_if(answers.fail()))
        })
    }
}

/// A slip such as `-o plan.toml` must not replace a file that is no page.
fn require_page_name(path: &Path) -> Result<()> {
    if path.extension().is_none_or(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm")) {
        return Ok(());
    }
    Err(Failure::new(format!("the report is a web page, but {} is not named as one", path.display()))
        .with_help("end its name in .html; a browser prints it to PDF, and the other commands draw .svg and .png"))
}
