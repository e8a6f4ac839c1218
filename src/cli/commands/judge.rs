//! `floorsight judge`: a contest's input to its output.

use std::path::PathBuf;

use crate::contest::{self, Problem};
use clap::Args;

use crate::cli::failure::{Outcome, Result};
use crate::cli::input::Input;
use crate::cli::limits::Resources;
use crate::cli::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  floorsight judge cctv examples/cctv.txt
  floorsight judge jailbreak --strict < examples/jailbreak.txt";

/// An input of up to so many bytes is solved in less time than it takes to start watching for Ctrl-C.
const TINY: usize = 256;

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The contest problem
    problem: Problem,

    /// Its input, of any size [default: standard input]
    file: Option<PathBuf>,

    /// Refuse an input that breaks the contest's limits, and name the limit
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let input = Input::read(self.file.as_deref())?;
        let mut control = self.resources.control();
        if input.bytes.len() > TINY {
            control = control.interrupt(interrupt::watch());
        }
        let judgement =
            contest::judge(self.problem, &input.bytes, self.strict, &control).map_err(|error| input.blame(error))?;
        output::print(&judgement.output)?;
        judgement.trapped.iter().for_each(|sentence| output::note(sentence));
        Ok(Outcome::failing_if(!judgement.trapped.is_empty()))
    }
}
