//! The flags that say how to read a map, shared by every command that takes one.

use std::path::PathBuf;

use clap::Args;
use floorsight::{Cell, Format, ReadOptions, Reading};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::{output, values};

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading the map")]
pub struct ReadingFlags {
    /// The map, in any format that floorsight reads [default: standard input]
    #[arg(help_heading = None::<&str>)]
    file: Option<PathBuf>,

    /// The format of the map [default: told from its content and extension]
    #[arg(long)]
    format: Option<Format>,

    /// Read a first line of two numbers as a row of a contest grid
    #[arg(long)]
    no_header: bool,

    /// Take only this case, from 1, of a jailbreak file that has several
    #[arg(long, value_name = "N", value_parser = values::positive_count, allow_negative_numbers = true)]
    case: Option<usize>,

    /// Add a camera, with today's heading if it has one; may be repeated
    #[arg(long, value_name = "ROW,COL[,HEADING]", value_parser = values::camera, allow_hyphen_values = true)]
    camera: Vec<(Cell, Option<f64>)>,

    /// The side of a cell; images, ROS and Tiled maps are resampled to it
    #[arg(long, value_name = "METRES", value_parser = values::positive, allow_negative_numbers = true)]
    cell_size: Option<f64>,

    /// The field of view of cameras that set none
    #[arg(long, value_name = "DEGREES", value_parser = values::degrees, allow_negative_numbers = true)]
    fov: Option<f64>,

    /// The range of cameras that set none
    #[arg(long, value_name = "METRES", value_parser = values::positive, allow_negative_numbers = true)]
    range: Option<f64>,

    /// The angle between the headings that are tried, for cameras that set none
    #[arg(long, value_name = "DEGREES", value_parser = values::degrees, allow_negative_numbers = true)]
    step: Option<f64>,
}

impl ReadingFlags {
    /// Reads the map and shows the warnings about it.
    pub fn read(&self) -> Result<(Input, Reading)> {
        let input = Input::read(self.file.as_deref())?;
        let read = floorsight::__private::read_from(&input.bytes, input.path.as_deref(), &self.options());
        let mut reading = read.map_err(|error| input.blame(error))?;
        reading.warnings.iter().for_each(|warning| output::warn(warning));
        if let Some(case) = self.case {
            let cases = reading.plans.len();
            if case > cases {
                return Err(Failure::new(format!("there is no case {case}: the input has {cases}")));
            }
            reading.plans = vec![reading.plans.swap_remove(case - 1)];
        }
        Ok((input, reading))
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::new();
        options = self.format.into_iter().fold(options, ReadOptions::format);
        options = self.no_header.then_some(false).into_iter().fold(options, ReadOptions::header);
        options = self.cell_size.into_iter().fold(options, ReadOptions::cell_size);
        options = self.fov.into_iter().fold(options, ReadOptions::fov);
        options = self.range.into_iter().fold(options, ReadOptions::range);
        options = self.step.into_iter().fold(options, ReadOptions::step);
        self.camera.iter().fold(options, |options, &(cell, heading)| options.camera(cell, heading))
    }
}
