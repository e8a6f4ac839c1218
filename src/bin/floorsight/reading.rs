//! The flags that say how to read a map, shared by every command that takes one.

use std::path::PathBuf;

use clap::Args;
use floorsight::Cell;

use crate::values;

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading the map")]
pub struct ReadingFlags {
    /// The map, in any format that floorsight reads [default: standard input]
    #[arg(help_heading = None::<&str>)]
    file: Option<PathBuf>,

    /// The format of the map [default: told from its content and extension]
    #[arg(long)]
    format: Option<String>,

    /// Read a first line of two numbers as a row of a contest grid
    #[arg(long)]
    no_header: bool,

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
