//! `floorsight sneak`: the route that the cameras see least of.

use clap::Args;
use floorsight::{Place, Question, SneakOptions};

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

    /// Exit 1 unless every start has a route, all routes are seen, and every camera has a heading
    #[arg(long, conflicts_with = "require_unseen")]
    require_seen: bool,

    /// Exit 1 unless every start has an unseen route, and there are cameras, each with a heading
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
    /// A start: `outside`, X,Ym in a building, ROW,COL, or a zone's name or symbol; may be repeated [default: each of the plan's people]
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true)]
    pub from: Vec<Place>,

    /// A place to end at; may be repeated [default: outside]
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true)]
    pub to: Vec<Place>,

    #[command(flatten)]
    pub walker: WalkerFlags,
}

// `guard` and `escape` take these too.
#[derive(Debug, Args)]
pub struct WalkerFlags {
    /// The width of the walker: a disc in a building, a square of whole cells on a grid [default: 0.5, or one cell]
    #[arg(long, value_name = "METRES", value_parser = values::positive_length, allow_negative_numbers = true)]
    pub body: Option<f64>,

    /// The floor of a building to walk on [default: the first]
    #[arg(long, value_name = "NAME")]
    pub floor: Option<String>,
}

impl EndFlags {
    /// `options` on the floor that is given.
    pub fn on_floor(&self, options: SneakOptions) -> SneakOptions {
        self.walker.floor.iter().fold(options, SneakOptions::floor)
    }

    /// `None` if no place and no body is given.
    pub fn options(&self) -> Option<SneakOptions> {
        let options = self.from.iter().cloned().fold(SneakOptions::new(), SneakOptions::from);
        let options = self.to.iter().cloned().fold(options, SneakOptions::to);
        Some(self.walker.body.into_iter().fold(options, SneakOptions::body))
            .filter(|given| *given != SneakOptions::new())
    }
}

pub fn place(text: &str) -> std::result::Result<Place, String> {
    text.parse().map_err(|error: floorsight::Error| error.to_string())
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let job = Job::start(&self.reading, &self.output, &self.limits)?;
        let options = self.ends.on_floor(self.ends.options().unwrap_or_default());
        let (options, flag) = match (self.require_seen, self.require_unseen) {
            (true, _) => (options.require_seen(), "--require-seen fails: "),
            (_, true) => (options.require_unseen(), "--require-unseen fails: "),
            _ => (options, ""),
        };
        job.answer(&Question::Sneak(options), &self.limits, |_, solution| {
            solution.failure().iter().for_each(|failure| output::note(&format!("{flag}{failure}")));
            Ok(())
        })
    }
}
