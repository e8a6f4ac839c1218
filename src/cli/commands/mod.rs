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

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::cli::failure::{Outcome, Result};

/// The commands as `--help` lists them.
const GROUPS: [(&str, &[&str]); 4] = [
    ("From a drawing to a quote", &["edit", "import", "place", "aim", "report"]),
    ("Routes through a building or a game level", &["guard", "sneak", "escape"]),
    ("The contest problems, BOJ 15683 (cctv) and BOJ 9376 (jailbreak)", &["judge", "stress", "generate"]),
    ("Other commands", &["completions"]),
];

const AFTER_HELP: &str = "\
Examples:
  floorsight edit drawing.dxf
  floorsight report drawing.dxf --models prices.csv --coverage 95 -o quote.html
  floorsight judge cctv input.txt

`floorsight COMMAND --help` lists the flags of a command.
Exit codes: 0 answered, 1 a requirement fails, 2 bad input or usage, 130 interrupted.";

/// Find the cheapest cameras that see what you need in a building, with a proof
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
    /// Do the whole job in a browser, from the drawing to the quote
    Edit(edit::Arguments),
    /// Turn a drawing, a robot's map or a game level into an editable plan file
    Import(import::Arguments),
    /// Choose the cheapest cameras for a coverage, or the best ones for a budget
    Place(place::Arguments),
    /// Find which way the plan's own cameras should face
    Aim(aim::Arguments),
    /// Write the quote, the camera schedule and every other answer on one web page
    Report(report::Arguments),
    /// Find the fewest cameras that see every way in
    Guard(guard::Arguments),
    /// Find the route that the cameras see least of
    Sneak(sneak::Arguments),
    /// Find the fewest doors that let everyone out
    Escape(escape::Arguments),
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
    /// Parses `arguments`, of which the first is the program's name.
    pub fn of(arguments: impl IntoIterator<Item = OsString>) -> std::result::Result<Self, clap::Error> {
        let command = Self::command();
        let template = grouped_help(&command);
        Self::from_arg_matches(&command.help_template(template).try_get_matches_from(arguments)?)
    }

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

/// The template of `--help`, with the commands in their groups. clap by itself puts them all under one heading.
fn grouped_help(command: &clap::Command) -> String {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (heading, names) in GROUPS {
        template += &format!("\n{header}{heading}:{header:#}\n");
        for name in names {
            let about = command.find_subcommand(name).and_then(clap::Command::get_about).expect("it has a summary");
            template += &format!("  {literal}{name:<11}{literal:#}  {about}\n");
        }
    }
    template + &format!("\n{header}Options:{header:#}\n{{options}}{{after-help}}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_hold_every_command_in_order() {
        let grouped = Vec::from_iter(GROUPS.iter().flat_map(|(_, names)| names.iter().copied()));
        assert_eq!(grouped, Vec::from_iter(Cli::command().get_subcommands().map(clap::Command::get_name)));
    }
}
