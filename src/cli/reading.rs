//! The flags that say how to read a map, shared by every command that takes one.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use floorsight::{Format, Kind, Place, ReadOptions, Reading, Role, Units};

use crate::cli::failure::Result;
use crate::cli::input::Input;
use crate::cli::limits::Limits;
use crate::cli::values::Scale;
use crate::cli::{output, values};

#[derive(Debug, Args)]
#[command(next_help_heading = "Reading the map")]
pub struct ReadingFlags {
    /// A plan, a drawing or any other map that floorsight reads [default: standard input]
    #[arg(help_heading = None::<&str>)]
    file: Option<PathBuf>,

    /// The format of the map [default: told from its content and extension]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// Read a first line of two numbers as a row of a contest grid
    #[arg(long)]
    no_header: bool,

    /// Take only this case, from 1, of a jailbreak file that has several
    #[arg(long, value_name = "N", value_parser = values::positive_count, allow_negative_numbers = true)]
    case: Option<usize>,

    /// Add a camera at X,Ym in metres, or on a grid's cell, with today's heading if it has one; may be repeated
    #[arg(long, value_name = "ROW,COL[,HEADING]", value_parser = values::camera, allow_hyphen_values = true)]
    camera: Vec<(Place, Option<f64>)>,

    /// The side of a grid's cells; no figure about a building depends on it
    #[arg(long, value_name = "METRES", value_parser = values::positive_length, allow_negative_numbers = true)]
    cell_size: Option<f64>,

    /// Metres per pixel or per unit of a drawing or a Tiled map, or a scale on paper such as 1:100 for a PDF, an
    /// SVG or a scan [default: a pixel is a cell, a tile is 1 m]
    #[arg(long, value_name = "METRES", value_parser = values::scale, allow_negative_numbers = true)]
    scale: Option<Scale>,

    /// The width of the whole drawing or Tiled map, in place of --scale
    #[arg(long, value_name = "METRES", value_parser = values::positive_length, allow_negative_numbers = true)]
    #[arg(conflicts_with = "scale")]
    width: Option<f64>,

    /// The page of a PDF or the storey of a DXF, a DWG or an IFC, from 1 [default: 1; all of an IFC]
    #[arg(long, value_name = "N", value_parser = values::positive_count, allow_negative_numbers = true)]
    page: Option<usize>,

    /// Keep only this part of a drawing, in the metres of the plan that the whole drawing gives
    #[arg(long, value_name = "LEFT,BOTTOM,RIGHT,TOP", value_parser = values::rectangle, allow_hyphen_values = true)]
    crop: Option<[f64; 4]>,

    /// Pixels of a drawing darker than this, from 1 to 255, are ink [default: 70% of the paper's grey]
    #[arg(long, value_name = "GREY", value_parser = clap::value_parser!(u8).range(1..), allow_negative_numbers = true)]
    threshold: Option<u8>,

    /// In finding the paper around a drawing's building, narrower openings count as closed [default: 2 to 12]
    #[arg(long, value_name = "METRES", value_parser = values::length, allow_negative_numbers = true)]
    gap: Option<f64>,

    /// What the unknown space of a ROS map is: wall, outside or floor [default: wall]
    #[arg(long, value_name = "KIND", value_parser = unknown_space)]
    unknown: Option<Kind>,

    /// What a text map's symbol, a drawing's layer or pen, or a Tiled layer, object or class, stands for:
    /// floor, wall, door, glass, exit, person or camera, and in a drawing nothing, obstacle or a height such as 1.4m;
    /// may be repeated
    #[arg(long, value_name = "NAME=KIND", value_parser = meaning, allow_hyphen_values = true)]
    legend: Vec<(String, String)>,

    /// Add the ground within this distance of a building as an outdoor zone, which its outer walls can watch
    #[arg(long, value_name = "METRES", value_parser = values::positive_length, allow_negative_numbers = true)]
    grounds: Option<f64>,

    /// Add the camera models of a price list: CSV or xlsx, with columns such as model, resolution, HFOV and price
    #[arg(long, value_name = "FILE")]
    models: Option<PathBuf>,

    /// The column of the price list to take prices from, if it has several
    #[arg(long, value_name = "HEADING", requires = "models")]
    price_column: Option<String>,

    /// Take the models of this name off sale for this run; * stands for any text; may be repeated
    #[arg(long, value_name = "MODEL")]
    without: Vec<String>,

    /// For this run, ask only about the zones and doors of this name; * stands for any text; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,

    /// For this run, keep the zones of this name out of every picture; * stands for any text; may be repeated
    #[arg(long, value_name = "NAME")]
    private: Vec<String>,

    /// What text and pictures are in, m or ft; any length may be typed with its unit, as in 12ft [default: the plan's]
    #[arg(long, value_name = "UNIT", value_parser = values::units)]
    units: Option<Units>,

    /// The field of view of cameras that set none
    #[arg(long, value_name = "DEGREES", value_parser = values::degrees, allow_negative_numbers = true)]
    fov: Option<f64>,

    /// The range of cameras that set none
    #[arg(long, value_name = "METRES", value_parser = values::positive_length, allow_negative_numbers = true)]
    range: Option<f64>,

    /// The angle between the headings that are tried, for cameras that set none
    #[arg(long, value_name = "DEGREES", value_parser = values::degrees, allow_negative_numbers = true)]
    step: Option<f64>,
}

impl ReadingFlags {
    /// Reads the map within any `limits` and shows the warnings about it.
    pub fn read(&self, limits: Option<&Limits>) -> Result<(Input, Reading)> {
        let mut options =
            self.legend.iter().try_fold(self.options(), |options, (name, word)| options.meaning(name, word))?;
        if let Some(file) = &self.models {
            let list = Input::read(Some(file))?;
            let listed = match &self.price_column {
                Some(column) => options.models_priced_by(&list.bytes, column),
                None => options.models(&list.bytes),
            };
            options = listed.map_err(|error| list.blame(error))?;
        }
        let input = Input::read(self.file.as_deref())?;
        let options = input.path.iter().fold(options, ReadOptions::path);
        let read = move || match floorsight::read(&input.bytes, &options) {
            Ok(reading) => Ok((input, reading)),
            Err(error) => Err(input.blame(error)),
        };
        let (mut input, reading) = if let Some(limits) = limits { limits.reading(read) } else { read() }?;
        input.companions = reading.named_files().into_iter().chain(self.models.clone()).collect();
        reading.warnings.iter().for_each(|warning| output::warn(warning));
        Ok((input, reading))
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::new();
        options = self.format.into_iter().fold(options, ReadOptions::format);
        options = self.no_header.then_some(false).into_iter().fold(options, ReadOptions::header);
        options = self.cell_size.into_iter().fold(options, ReadOptions::cell_size);
        options = self.case.into_iter().fold(options, ReadOptions::case);
        options = match self.scale {
            Some(Scale::Metres(metres)) => options.scale(metres),
            Some(Scale::Paper(ratio)) => options.paper_scale(ratio),
            None => options,
        };
        options = self.page.into_iter().fold(options, ReadOptions::page);
        options = self.width.into_iter().fold(options, ReadOptions::width);
        options = self.crop.into_iter().fold(options, ReadOptions::crop);
        options = self.threshold.into_iter().fold(options, ReadOptions::threshold);
        options = self.gap.into_iter().fold(options, ReadOptions::gap);
        options = self.unknown.into_iter().fold(options, ReadOptions::unknown);
        options = self.grounds.into_iter().fold(options, ReadOptions::grounds);
        options = self.fov.into_iter().fold(options, ReadOptions::fov);
        options = self.range.into_iter().fold(options, ReadOptions::range);
        options = self.step.into_iter().fold(options, ReadOptions::step);
        options = self.units.into_iter().fold(options, ReadOptions::units);
        options = self.without.iter().fold(options, ReadOptions::without);
        options = self.only.iter().fold(options, ReadOptions::only);
        options = self.private.iter().fold(options, ReadOptions::private);
        self.camera.iter().fold(options, |options, (place, heading)| match *place {
            Place::Point(point) => options.camera_at(point.into(), *heading),
            Place::Cell(cell) => options.camera(cell, *heading),
            _ => unreachable!("the flag takes no other place"),
        })
    }
}

/// `NAME=KIND`. The name may itself be `=`.
fn meaning(text: &str) -> std::result::Result<(String, String), String> {
    let (name, word) = text.rsplit_once('=').filter(|(name, _)| !name.is_empty()).unwrap_or_default();
    let kinds = "floor, wall, door, glass, exit, person, camera, obstacle or nothing, or a height such as 1.4m";
    let checked = ReadOptions::new().meaning(name, word).map(|_| (name.to_owned(), word.to_owned()));
    checked.map_err(|_| format!("expected NAME=KIND, with a kind of {kinds}"))
}

fn unknown_space(text: &str) -> std::result::Result<Kind, String> {
    match Role::from_str(text.trim(), true) {
        Ok(Role::Wall) => Ok(Kind::Wall),
        Ok(Role::Outside) => Ok(Kind::Outside),
        Ok(Role::Floor) => Ok(Kind::Floor),
        _ => Err("expected wall, outside or floor".to_owned()),
    }
}
