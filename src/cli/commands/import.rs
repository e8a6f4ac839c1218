//! `floorsight import`: any map as an editable plan file.

use std::path::{Path, PathBuf};

use crate::render::import::suspicion;
use crate::render::text::inert;
use clap::Args;
use floorsight::Subject;

use crate::cli::failure::{Failure, Outcome, Result};
use crate::cli::output;
use crate::cli::outputs::Outputs;
use crate::cli::picture::PictureFile;
use crate::cli::reading::ReadingFlags;

const EXAMPLES: &str = "\
Examples:
  floorsight import floor.dxf -o floor.toml --preview check.png
  floorsight import set.pdf --page 2 --scale 1:100 -o floor.toml
  floorsight import shop.dxf --legend A-FURN=1.4m --grounds 10 -o shop.toml
  floorsight import floor.png --width 30 -o floor.toml --preview check.png
  floorsight import map.yaml --cell-size 0.25 -o map.toml
  floorsight import level.tmx --legend rocks=wall --legend guards=camera -o level.toml";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The plan file to write [default: standard output, unless there is a --preview]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    /// Draw the plan as .svg or .png, over its drawing
    #[arg(long, value_name = "PATH")]
    preview: Option<PathBuf>,

    /// Write a grid of cells, in place of walls, doors and zones in metres
    #[arg(long)]
    grid: bool,

    /// Let an output replace another plan or drawing, though never one that this run reads
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    reading: ReadingFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let (input, reading) = self.reading.read(None)?;
        let [plan] = &reading.plans[..] else {
            let failure = Failure::new(format!("the input has {} cases, and a plan holds one", reading.plans.len()));
            return Err(failure.with_help("choose one with --case N"));
        };
        let grid = self.grid.then(|| plan.to_grid()).transpose()?;
        let written = grid.as_ref().unwrap_or(plan);
        let path = self.output.as_deref().filter(|&path| path != "-");
        path.into_iter().try_for_each(require_plan_name)?;
        let mut outputs = Outputs::new(self.force);
        let file = path.map(|path| outputs.claim_plan("-o", path, &input, false)).transpose()?;
        let preview = self.preview.as_deref().map(|path| PictureFile::new(outputs.claim("--preview", path, &input)?));
        let preview = preview.transpose()?;
        let mut summary: String = reading.summary().iter().map(|line| format!("{line}\n")).collect();
        suspicion(&reading).iter().for_each(|warning| output::warn(&warning.to_string()));
        if let Some(preview) = &preview {
            preview.write(&input, &reading, plan, Subject::Plan)?;
        }
        let is_written = file.is_some() || preview.is_none() || self.output.is_some();
        summary.extend(reading.upgrade_note(written).filter(|_| is_written).map(|note| format!("{note}\n")));
        match file {
            Some(file) => {
                file.write(reading.plan_file_in(written, file.folder())?)?;
                summary += &format!("Wrote {}.\n", inert(&file.path().display().to_string()));
            }
            None if preview.is_some() && self.output.is_none() => {
                summary += "When the preview looks right, add -o PATH to write the plan.\n"
            }
            None => {
                output::tell(&summary);
                return output::print(reading.plan_file_in(written, "")?).map(|()| Outcome::Answered);
            }
        }
        output::print(summary).map(|()| Outcome::Answered)
    }
}

fn require_plan_name(path: &Path) -> Result<()> {
    if floorsight::PictureFormat::of(path).is_some() {
        let failure = Failure::new(format!("-o writes the plan, and {} names a picture", path.display()));
        return Err(failure.with_help("end its name in .toml, and draw with --preview"));
    }
    Ok(())
}
