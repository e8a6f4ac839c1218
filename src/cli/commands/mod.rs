//! The list of commands. Each has its own file, with its arguments and its `run`.

mod aim;
mod completions;
mod edit;
mod escape;
mod generate;
mod guard;
mod import;
mod judge;
mod place;
mod report;
mod sneak;
mod stress;

use clap::{Parser, Subcommand};

use crate::cli::failure::{Outcome, Result};

const AFTER_HELP: &str = "\
Examples:
  floorsight edit drawing.dxf
  floorsight aim office.toml -o office.svg
  floorsight judge cctv input.txt

Exit codes: 0 answered, 1 a requirement fails, 2 bad input or usage, 130 interrupted.";

/// Aim and place cameras, open the fewest doors and find unseen routes on a grid floor
#[derive(Debug, Parser)]
#[command(name = "floorsight", bin_name = "floorsight", version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Deferred: only the command that runs has its arguments built. So a command's summary is the
// comment here, and the structs of arguments take plain comments, which clap would otherwise show.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Do the whole job in a browser: correct a drawing, place cameras, and save the plan
    Edit(edit::Arguments),
    /// Find which way the cameras should face
    Aim(aim::Arguments),
    /// Find where to add cameras, or how many are needed
    Place(place::Arguments),
    /// Find the fewest doors that let everyone out
    Escape(escape::Arguments),
    /// Find the route that the cameras see least of
    Sneak(sneak::Arguments),
    /// Find the fewest cameras that see every way in
    Guard(guard::Arguments),
    /// Put every answer that a map supports on one web page
    Report(report::Arguments),
    /// Turn a drawing, a robot's map or a game level into an editable plan file
    Import(import::Arguments),
    /// Solve a contest input, and print exactly the contest's output
    Judge(judge::Arguments),
    /// Find a small input that breaks your own solution of a contest problem
    Stress(stress::Arguments),
    /// Make a contest input, or a whole test set with answers
    Generate(generate::Arguments),
    /// Print the script that completes these commands in a shell
    Completions(completions::Arguments),
}

impl Cli {
    pub fn run(self) -> Result<Outcome> {
        match self.command {
            Command::Edit(arguments) => arguments.run(),
            Command::Aim(arguments) => arguments.run(),
            Command::Place(arguments) => arguments.run(),
            Command::Escape(arguments) => arguments.run(),
            Command::Sneak(arguments) => arguments.run(),
            Command::Guard(arguments) => arguments.run(),
            Command::Report(arguments) => arguments.run(),
            Command::Import(arguments) => arguments.run(),
            Command::Judge(arguments) => arguments.run(),
            Command::Stress(arguments) => arguments.run(),
            Command::Generate(arguments) => arguments.run(),
            Command::Completions(arguments) => arguments.run(),
        }
    }
}
