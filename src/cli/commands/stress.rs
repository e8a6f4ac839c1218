//! `floorsight stress`: the smallest input that breaks a solution.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use floorsight_base::lock;

use crate::contest::{self, Problem, Stress, Verdict};
use clap::Args;
use floorsight::Control;

use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::{clock, interrupt, output, outputs, progress, values};

const EXAMPLES: &str = "\
Examples:
  floorsight stress cctv -- python3 solution.py
  floorsight stress jailbreak --seed 7 --save failing.txt -- ./solution
  floorsight stress jailbreak --timeout 5 -- java Main";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The contest problem that the program solves
    problem: Problem,

    /// How many inputs to try, from small to large
    #[arg(long, value_name = "N", default_value = "300", value_parser = values::positive_count)]
    #[arg(allow_negative_numbers = true)]
    runs: usize,

    /// The same seed and --runs give the same inputs [default: a new one, which is printed]
    #[arg(long, value_name = "N", value_parser = values::whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The time that the program has for one input
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    timeout: Duration,

    /// Write the failing input to this file
    #[arg(long, value_name = "PATH")]
    save: Option<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let destination = self.save.as_deref().map(Destination::check).transpose()?;
        if let Some(path) = &self.save
            && self.command.iter().any(|word| same_file::is_same_file(word, path).unwrap_or(false))
        {
            let message = format!("{} is part of the command, and writing there would destroy it", path.display());
            return Err(Failure::new(message).with_help("give --save another name"));
        }
        destination.iter().try_for_each(outputs::require_no_work)?;
        let seed = self.seed.unwrap_or_else(values::new_seed);
        let asked = Stress { problem: self.problem, seed, runs: self.runs, timeout: self.timeout };
        let control = Control::new().interrupt(interrupt::watch());
        let stage = Mutex::new(String::new());
        let report = progress::with_line(
            || format!("{:.0} s, seed {seed}: {}", clock::elapsed().as_secs_f64(), lock(&stage)),
            || contest::stress(asked, &self.command, &control, &|words| *lock(&stage) = words),
        )?;
        if self.json {
            output::print_json(&report)?;
        } else {
            output::print_styled(&report.text(output::terminal_width())?)?;
        }
        if let Some((destination, input)) = destination.zip(report.failing_input()) {
            destination.write(input)?;
            output::note(&format!("wrote the failing input to {}", destination.path().display()));
        }
        Ok(Outcome::failing_if(report.verdict != Verdict::Passed))
    }
}
