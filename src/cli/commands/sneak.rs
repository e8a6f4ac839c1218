//! `floorsight sneak`: the route that the cameras see least of.

use crate::render::terminal;
use clap::Args;
use floorsight::Subject;
use floorsight::{Cell, SneakAnswer, SneakOptions, SneakRoute};

use crate::cli::failure::{Outcome, Result};
use crate::cli::job::{Job, OutputFlags};
use crate::cli::limits::Limits;
use crate::cli::reading::ReadingFlags;
use crate::cli::{output, values};

const EXAMPLES: &str = "\
Examples:
  floorsight sneak examples/level.toml --require-seen -o route.svg
  floorsight sneak examples/office.toml --from outside --to 2,40";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    ends: EndFlags,

    /// Exit 1 if any start has an unseen route
    #[arg(long, conflicts_with = "require_unseen")]
    require_seen: bool,

    /// Exit 1 if any start has no unseen route
    #[arg(long)]
    require_unseen: bool,

    #[command(flatten)]
    output: OutputFlags,

    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    reading: ReadingFlags,
}

// `report` takes these too.
#[derive(Debug, Args)]
pub struct EndFlags {
    /// Start at ROW,COL, or `outside` for an intruder [default: each of the plan's people]
    #[arg(long, value_name = "ROW,COL", value_parser = start, allow_hyphen_values = true)]
    from: Option<Start>,

    /// End at this cell [default: the outside]
    #[arg(long, value_name = "ROW,COL", value_parser = values::cell, allow_hyphen_values = true)]
    to: Option<Cell>,
}

impl EndFlags {
    /// `None` if neither end is given.
    pub fn options(&self) -> Option<SneakOptions> {
        let options = self.to.into_iter().fold(SneakOptions::new(), SneakOptions::goal);
        let options = match self.from {
            Some(Start::At(cell)) => options.start(cell),
            Some(Start::Outside) => options.start_outside(),
            None => options,
        };
        (self.from.is_some() || self.to.is_some()).then_some(options)
    }
}

#[derive(Debug, Clone, Copy)]
enum Start {
    At(Cell),
    Outside,
}

fn start(text: &str) -> std::result::Result<Start, String> {
    if text.eq_ignore_ascii_case("outside") {
        return Ok(Start::Outside);
    }
    values::cell(text).map(Start::At).map_err(|refusal| refusal + ", or the word `outside`")
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let job = Job::start(&self.reading, &self.output)?;
        let options = self.ends.options().unwrap_or_default();
        job.each_case(|plan, share| {
            let answer =
                self.limits.run("blind weight", share, |control| floorsight::sneak(plan, &options, control))?;
            job.show(&answer, |screen| terminal::sneak(plan, &answer, screen))?;
            job.draw(plan, Subject::Sneak(&answer))?;
            let complaint = self.complaint(&answer);
            complaint.iter().for_each(|complaint| output::note(complaint));
            Ok(Outcome::failing_if(complaint.is_some()))
        })
    }

    /// The requirement that `answer` fails, with the first start at fault.
    fn complaint(&self, answer: &SneakAnswer) -> Option<String> {
        let (fails, words): (fn(&SneakRoute) -> bool, _) = if self.require_seen {
            (|route| route.watched == Some(0), "--require-seen fails: there is an unseen route")
        } else if self.require_unseen {
            (|route| route.watched != Some(0), "--require-unseen fails: there is no unseen route")
        } else {
            (|route| route.path.is_none(), "the goal cannot be reached")
        };
        let mut failing = answer.routes.iter().filter(|route| fails(route));
        let first = failing.next()?.start.map_or_else(|| "the outside".to_owned(), |cell| cell.to_string());
        Some(match failing.count() {
            0 => format!("{words} from {first}"),
            others => format!("{words} from {first} and {others} more"),
        })
    }
}
