//! The picture that `-o` or `--preview` asks for.

use std::time::Duration;

use floorsight::{PictureFormat, Subject, picture};
use floorsight::{Plan, Reading};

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
                .with_help("end its name in .svg or .png")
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
        let picture = picture(reading, plan, subject, &input.file_name(), self.format)?;
        picture.warnings.iter().for_each(|warning| output::warn(warning));
        self.destination.write(picture.bytes)
    }
}
