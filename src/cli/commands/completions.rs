//! `floorsight completions`: the script that teaches a shell the commands and flags.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use crate::cli::failure::{Outcome, Result};
use crate::cli::output;

const EXAMPLES: &str = "\
Examples:
  floorsight completions bash > ~/.local/share/bash-completion/completions/floorsight
  floorsight completions powershell | Out-String | Invoke-Expression";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell to write the script for
    shell: Shell,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "floorsight", &mut script);
        output::print(script)?;
        Ok(Outcome::Answered)
    }
}
