//! `floorsight place`: where to add cameras, and how many are needed.

use clap::{ArgGroup, Args};
use floorsight::{PlaceOptions, Question};

use crate::cli::asking::CameraFlags;
use crate::cli::failure::{Outcome, Result};
use crate::cli::values;

const EXAMPLES: &str = "\
Examples:
  floorsight place examples/office.toml --cameras 3 --curve -o placed.svg
  floorsight place examples/office.toml --coverage 90 --save placed.toml";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("a target").args(["cameras", "budget", "coverage"]).required(true))]
pub struct Arguments {
    #[command(flatten)]
    target: TargetFlags,

    #[command(flatten)]
    flags: CameraFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.flags.answer(&Question::Place(self.target.options()), false)
    }
}

// `report` takes these too.
#[derive(Debug, Args)]
pub struct TargetFlags {
    /// Add at most this many cameras, so that they see the most
    #[arg(long, value_name = "N", group = "target", value_parser = values::count, allow_negative_numbers = true)]
    cameras: Option<usize>,

    /// Add cameras for at most this sum, in the currency of the models' prices, so that they see the most
    #[arg(long, value_name = "MONEY", group = "target", value_parser = values::money, allow_negative_numbers = true)]
    budget: Option<f64>,

    /// Add the fewest cameras, or with prices the cheapest, that see this share of the floor, by its zones' weights
    #[arg(long, value_name = "PERCENT", group = "target", value_parser = values::percent)]
    #[arg(allow_negative_numbers = true)]
    coverage: Option<f64>,

    /// With --cameras or --budget, also give the coverage and its bound for each smaller count or sum
    #[arg(long, conflicts_with = "coverage", requires = "target")]
    curve: bool,

    /// Keep the plan's proposed cameras as they are and add to them, in place of choosing them anew
    #[arg(long)]
    pub keep: bool,
}

impl TargetFlags {
    pub fn is_given(&self) -> bool {
        self.cameras.is_some() || self.budget.or(self.coverage).is_some()
    }

    /// What to ask `place`.
    pub fn options(&self) -> PlaceOptions {
        let options = match (self.coverage, self.budget) {
            (Some(percent), _) => PlaceOptions::coverage(percent),
            (_, Some(money)) => PlaceOptions::budget(money).curve(self.curve),
            _ => PlaceOptions::cameras(self.cameras.unwrap_or(0)).curve(self.curve),
        };
        options.keep(self.keep)
    }
}
