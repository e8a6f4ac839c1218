//! The picture, the DXF or the workbook that `-o` or `--preview` asks for.

use std::time::Duration;

use floorsight::{Audience, PictureFormat, Plan, Reading, Rendering, Solution, Subject, picture};

use crate::cli::destination::Destination;
use crate::cli::failure::{Failure, Result};
use crate::cli::input::Input;
use crate::cli::output;

/// Where a picture goes, and in which format.
#[derive(Debug)]
pub struct PictureFile {
    destination: Destination,
    format: PictureFormat,
}

impl PictureFile {
    /// Refuses a `destination` whose name is not that of a picture.
    pub fn new(destination: Destination) -> Result<Self> {
        let format = PictureFormat::of(destination.path()).ok_or_else(|| {
            Failure::new(format!("cannot tell what kind of picture {} is", destination.path().display()))
                .with_help("end its name in .svg or .png; aim, place, guard and report also write .dxf and .xlsx")
        })?;
        Ok(Self { destination, format })
    }

    /// About how long [`Self::write`] takes.
    pub fn time_to_draw(&self, plan: &Plan) -> Duration {
        let cells = (plan.rows() * plan.cols()) as u64;
        Duration::from_nanos(match self.format {
            PictureFormat::Svg => 50 * cells,
            PictureFormat::Png => 200_000_000 + 800 * cells,
        })
    }

    /// Draws `subject` on `plan`, which `reading` made of `input`.
    pub fn write(&self, input: &Input, reading: &Reading, plan: &Plan, subject: Subject) -> Result<()> {
        deliver(picture(reading, plan, subject, &input.file_name(), self.format)?, &self.destination)
    }
}

/// A file that holds the cameras of an answer for another program.
#[derive(Debug)]
pub enum DesignFile {
    Dxf(Destination),
    Workbook(Destination),
}

impl DesignFile {
    /// `None` if the name of `destination` is that of neither. Refuses a DXF unless `plan` is a building.
    pub fn of(destination: &Destination, plan: &Plan) -> Result<Option<Self>> {
        match destination.path().extension().map(|end| end.to_ascii_lowercase()) {
            Some(end) if end == "dxf" && !plan.is_building() => {
                Err(Failure::new("only the cameras of a building are written as DXF, and this plan is a grid")
                    .with_help("draw it as .svg or .png"))
            }
            Some(end) if end == "dxf" => Ok(Some(Self::Dxf(destination.clone()))),
            Some(end) if end == "xlsx" => Ok(Some(Self::Workbook(destination.clone()))),
            _ => Ok(None),
        }
    }

    /// Writes the cameras of `solution`, unless they are only the nearest miss of a search. Says whether it did.
    pub fn write(&self, reading: &Reading, plan: &Plan, solution: &Solution, audience: Audience) -> Result<bool> {
        let (Self::Dxf(destination) | Self::Workbook(destination)) = self;
        let Some(answer) = solution.cameras() else {
            return Err(
                Failure::new("the plan has no cameras to write").with_help("ask for some, as with --coverage 95")
            );
        };
        if !answer.is_design() {
            output::warn(&format!("{} is not written: no answer meets the requirements", destination.path().display()));
            return Ok(false);
        }
        let file = match self {
            Self::Dxf(_) => answer.dxf(reading, plan)?,
            Self::Workbook(_) => answer.workbook(plan, audience)?,
        };
        deliver(file, destination).map(|()| true)
    }
}

/// Writes `file`, and shows its warnings.
pub fn deliver(file: Rendering, destination: &Destination) -> Result<()> {
    file.warnings.iter().for_each(|warning| output::warn(warning));
    destination.write(file.bytes)
}
