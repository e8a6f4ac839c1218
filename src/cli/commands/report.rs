//! `floorsight report`: every answer that a map supports, on one page.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, ValueEnum};
use floorsight::{Audience, Question, ReportOptions};

use super::escape::PeopleFlags;
use super::guard::DepthFlag;
use super::place::TargetFlags;
use super::sneak::EndFlags;
use crate::cli::asking::AgainstFlag;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::job::Job;
use crate::cli::limits::Limits;
use crate::cli::output;
use crate::cli::picture::{DesignFile, deliver};
use crate::cli::reading::ReadingFlags;

const EXAMPLES: &str = "\
Examples:
  floorsight report examples/shop.toml --coverage 95 --for client -o quote.html
  floorsight report examples/office.toml -o report.html
  floorsight report examples/office.toml --cameras 3 --curve --title \"Head office\" -o report.html";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("depth", |depth| depth.requires("guard")))]
#[command(group = ArgGroup::new("goal").args(["cameras", "budget", "coverage", "guard"]))]
#[command(mut_arg("keep", |keep| keep.requires("goal")))]
pub struct Arguments {
    #[command(flatten)]
    target: TargetFlags,

    /// Add the fewest cameras that see every walk from --from, by default the outside, to --to
    #[arg(long, conflicts_with = "target", requires = "to")]
    guard: bool,

    #[command(flatten)]
    depth: DepthFlag,

    #[command(flatten)]
    people: PeopleFlags,

    #[command(flatten)]
    ends: EndFlags,

    /// The page to write, .html; or the cameras as .dxf, or the bill and the schedule as .xlsx
    #[arg(short, long, value_name = "PATH", help_heading = "Output")]
    output: PathBuf,

    /// The heading of the page [default: the name of the map's file]
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    title: Option<String>,

    /// Only the pages for this reader; costs and margins are only for the installer [default: both parts]
    #[arg(long = "for", value_name = "READER", ignore_case = true, help_heading = "Output")]
    reader: Option<Reader>,

    #[command(flatten)]
    against: AgainstFlag,

    /// Print the answers on the page as one JSON object
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    reading: ReadingFlags,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Reader {
    Client,
    Installer,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        require_page_name(&self.output)?;
        let mut job = Job::read(&self.reading, self.json, &self.limits)?;
        let Some(page) = job.destination("-o", Some(&self.output))? else { unreachable!("the path is given") };
        let design = DesignFile::of(&page, &job.reading.plans[0])?;
        job.earlier = self.against.read()?;
        let audience = match self.reader {
            Some(Reader::Client) => Audience::Client,
            Some(Reader::Installer) => Audience::Installer,
            None => Audience::Both,
        };
        self.people.add_to(&mut job, &self.ends.walker)?;
        let place = self.target.is_given().then(|| self.target.options());
        let options = place.into_iter().fold(ReportOptions::new().everyone(self.people.everyone), ReportOptions::place);
        let options = match self.guard {
            true => {
                let walks = self.depth.options([&self.ends.from, &self.ends.to], &self.ends.walker);
                options.guard(walks.keep(self.target.keep))
            }
            false => {
                self.ends.options().map(|ends| self.ends.on_floor(ends)).into_iter().fold(options, ReportOptions::sneak)
            }
        };
        let options = self.ends.walker.floor.iter().fold(options, ReportOptions::floor);
        let title = self.title.clone().unwrap_or_else(|| job.input.file_name());
        let question = Question::Report(options);
        job.require_mounts(&question)?;
        job.answer(&question, &self.limits, |plan, solution| {
            let is_written = match &design {
                Some(file) => file.write(&job.reading, plan, solution, audience)?,
                None => deliver(solution.page_for(&job.reading, plan, &title, audience)?, &page).map(|()| true)?,
            };
            if is_written {
                output::note(&format!("wrote {}", self.output.display()));
            }
            Ok(())
        })
    }
}

/// A slip such as `-o plan.toml` must not replace a file that is no page.
fn require_page_name(path: &Path) -> Result<()> {
    if path.extension().is_none_or(|end| ["html", "htm", "dxf", "xlsx"].iter().any(|own| end.eq_ignore_ascii_case(own)))
    {
        return Ok(());
    }
    Err(Failure::new(format!("the report is a web page, but {} is not named as one", path.display())).with_help(
        "end its name in .html, .dxf or .xlsx; a browser prints it to PDF, and the other commands draw .svg and .png",
    ))
}
