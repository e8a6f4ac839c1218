//! `floorsight report`: every answer that a map supports, on one page.

use std::path::{Path, PathBuf};

use clap::Args;
use floorsight::{Question, ReportOptions};

use super::escape::PeopleFlags;
use super::guard::DepthFlag;
use super::place::TargetFlags;
use super::sneak::EndFlags;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::job::Job;
use crate::cli::limits::Limits;
use crate::cli::output;
use crate::cli::reading::ReadingFlags;

const EXAMPLES: &str = "\
Examples:
  floorsight report examples/office.toml -o report.html
  floorsight report examples/office.toml --cameras 3 --curve --title \"Head office\" -o report.html";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("depth", |depth| depth.requires("guard")))]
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
        self.people.add_to(&mut job, &self.ends.walker)?;
        let place = self.target.is_given().then(|| self.target.options());
        let options = place.into_iter().fold(ReportOptions::new().everyone(self.people.everyone), ReportOptions::place);
        let options = match self.guard {
            true => options.guard(self.depth.options([&self.ends.from, &self.ends.to], &self.ends.walker)),
            false => {
                self.ends.options().map(|ends| self.ends.on_floor(ends)).into_iter().fold(options, ReportOptions::sneak)
            }
        };
        let options = self.ends.walker.floor.iter().fold(options, ReportOptions::floor);
        let title = self.title.clone().unwrap_or_else(|| job.input.file_name());
        let question = Question::Report(options);
        job.require_mounts(&question)?;
        job.answer(&question, &self.limits, |plan, solution| {
            let html = solution.page(&job.reading, plan, &title)?;
            html.warnings.iter().for_each(|warning| output::warn(warning));
            page.iter().try_for_each(|page| page.write(&html.bytes))?;
            output::note(&format!("wrote {}", self.output.display()));
            Ok(())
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
