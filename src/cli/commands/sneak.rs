//! `floorsight sneak`: the route that the cameras see least of.

use crate::render::terminal;
use clap::Args;
use floorsight::Subject;
use floorsight::{Place, SneakAnswer, SneakOptions, SneakRoute};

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
    /// A start: `outside`, ROW,COL, or a zone's name or symbol; may be repeated [default: each of the plan's people]
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true)]
    pub from: Vec<Place>,

    /// A place to end at; may be repeated [default: outside]
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true)]
    pub to: Vec<Place>,

    #[command(flatten)]
    pub body: BodyFlag,
}

// `guard` takes this too.
#[derive(Debug, Args)]
pub struct BodyFlag {
    /// The side of the walker, a square of whole cells [default: one cell, or 0.5 in a plan with shapes]
    #[arg(long, value_name = "METRES", value_parser = values::positive, allow_negative_numbers = true)]
    pub body: Option<f64>,
}

impl EndFlags {
    /// `None` if no flag is given.
    pub fn options(&self) -> Option<SneakOptions> {
        let options = self.from.iter().cloned().fold(SneakOptions::new(), SneakOptions::from);
        let options = self.to.iter().cloned().fold(options, SneakOptions::to);
        Some(self.body.body.into_iter().fold(options, SneakOptions::body)).filter(|given| *given != SneakOptions::new())
    }
}

pub fn place(text: &str) -> std::result::Result<Place, String> {
    text.parse().map_err(|error: floorsight::Error| error.to_string())
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let job = Job::start(&self.reading, &self.output)?;
        let options = self.ends.options().unwrap_or_default();
        job.each_case(|plan, share| {
            let answer =
                self.limits.run("blind weight", share, |control| floorsight::sneak(plan, &options, control))?;
            self.limits.verify.run(plan, &answer, || floorsight::verify::sneak(plan, &options, &answer))?;
            job.show(&answer, |screen| terminal::sneak(plan, &answer, screen))?;
            answer.warnings().iter().for_each(|warning| output::warn(&warning.to_string()));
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
        let mut failing = answer.routes.iter().filter(|route| fails(route)).map(|route| route.from()).peekable();
        failing.peek().is_some().then(|| format!("{words} from {}", crate::message::some_of(failing, 1)))
    }
}
