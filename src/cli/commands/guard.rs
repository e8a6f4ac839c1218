//! `floorsight guard`: the fewest cameras that see every walk between two places.

use clap::Args;
use floorsight::{GuardOptions, Place, Question};

use super::sneak::{WalkerFlags, place};
use crate::cli::asking::CameraFlags;
use crate::cli::failure::{Outcome, Result};

const EXAMPLES: &str = "\
A PLACE is `outside`, X,Ym in a building (as in 3.5,2m), ROW,COL, or a zone's name or symbol.

Examples:
  floorsight guard examples/office.toml --to 2,40 -o barrier.svg
  floorsight guard examples/office.toml --to 2,40 --depth 2 --save guarded.toml";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Where a walk may start; may be repeated [default: outside]
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true)]
    from: Vec<Place>,

    /// Where a walk may end; may be repeated
    #[arg(long, value_name = "PLACE", value_parser = place, allow_hyphen_values = true, required = true)]
    to: Vec<Place>,

    #[command(flatten)]
    depth: DepthFlag,

    /// Keep the plan's proposed cameras as they are and add to them, in place of choosing them anew
    #[arg(long)]
    keep: bool,

    #[command(flatten)]
    walker: WalkerFlags,

    #[command(flatten)]
    flags: CameraFlags,
}

// `report` takes this too.
#[derive(Debug, Args)]
pub struct DepthFlag {
    /// Have every walk seen by this many cameras, up to 3, so that all but one may fail [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=3), allow_negative_numbers = true)]
    depth: Option<u8>,
}

impl DepthFlag {
    /// What to ask `guard`. There is at least one place in `to`.
    pub fn options(&self, [from, to]: [&[Place]; 2], walker: &WalkerFlags) -> GuardOptions {
        let options = GuardOptions::new(to[0].clone()).depth(self.depth.unwrap_or(1).into());
        let options =
            from.iter().cloned().fold(to[1..].iter().cloned().fold(options, GuardOptions::to), GuardOptions::from);
        walker.floor.iter().fold(walker.body.into_iter().fold(options, GuardOptions::body), GuardOptions::floor)
    }
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let options = self.depth.options([&self.from, &self.to], &self.walker).keep(self.keep);
        self.flags.answer(&Question::Guard(options), false)
    }
}
