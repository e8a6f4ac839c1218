//! `floorsight aim`: which way the cameras should face.

use clap::Args;
use floorsight::{AimOptions, Question};

use crate::cli::asking::CameraFlags;
use crate::cli::failure::{Outcome, Result};

const EXAMPLES: &str = "\
Examples:
  floorsight aim examples/office.toml -o office.svg --save aimed.toml
  floorsight aim examples/office.toml --keep
  floorsight aim examples/cctv.txt --explain";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Turn no camera: only say what today's headings see
    #[arg(long)]
    keep: bool,

    /// Also work through the classic method on this map (with --json, on standard error)
    #[arg(long, conflicts_with = "keep")]
    explain: bool,

    #[command(flatten)]
    flags: CameraFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.flags.answer(&Question::Aim(AimOptions::new().keep(self.keep)), self.explain)
    }
}
