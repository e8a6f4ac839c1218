//! The keyword arguments that say how to read a map. They are named as the command's flags.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use floorsight::{Cell, Kind, Length, Place, ReadOptions, Units};
use serde::Deserialize;

use crate::failure::{Failure, Result};
use crate::json;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keywords {
    format: Option<String>,
    no_header: Option<bool>,
    case: Option<usize>,
    cell_size: Option<Length>,
    scale: Option<Scale>,
    width: Option<Length>,
    page: Option<usize>,
    crop: Option<[Length; 4]>,
    threshold: Option<u8>,
    gap: Option<Length>,
    unknown: Option<Kind>,
    legend: Option<BTreeMap<String, String>>,
    grounds: Option<f64>,
    fov: Option<f64>,
    range: Option<Length>,
    step: Option<f64>,
    camera: Option<Vec<Camera>>,
    models: Option<PathBuf>,
    price_column: Option<String>,
    without: Option<Names>,
    only: Option<Names>,
    private: Option<Names>,
    units: Option<Units>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name, or a list of names")]
enum Names {
    One(String),
    Many(Vec<String>),
}

fn names(given: Option<Names>) -> Vec<String> {
    match given {
        Some(Names::One(name)) => vec![name],
        Some(Names::Many(names)) => names,
        None => Vec::new(),
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a length, or a scale on paper such as \"1:100\"")]
enum Scale {
    Length(Length),
    Paper(String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected (row, col), (row, col, heading), \"X,Ym\" or (\"X,Ym\", heading)")]
enum Camera {
    Bare(i32, i32),
    Aimed(i32, i32, f64),
    BareAt(String),
    AimedAt(String, f64),
}

/// The options for `keywords`, which are JSON.
pub fn options(keywords: &str) -> Result<ReadOptions> {
    let given: Keywords = json::parse(keywords)?;
    if given.scale.is_some() && given.width.is_some() {
        return Err(Failure::input("give `scale` or `width`, not both"));
    }
    let mut options = match given.scale {
        Some(Scale::Length(length)) => ReadOptions::new().scale(length.metres()),
        Some(Scale::Paper(ratio)) => ReadOptions::new().paper_scale(paper_scale(&ratio)?),
        None => ReadOptions::new(),
    };
    if let Some(format) = given.format {
        options = options.format(choice("format", &format)?);
    }
    if let Some(file) = &given.models {
        let listed = match &given.price_column {
            Some(column) => options.models_priced_by(&price_list(file)?, column),
            None => options.models(&price_list(file)?),
        };
        options = listed.map_err(|error| Failure::from(error).in_file(file))?;
    } else if given.price_column.is_some() {
        return Err(Failure::input("`price_column` needs `models`"));
    }
    for (name, role) in given.legend.unwrap_or_default() {
        options = options.meaning(name, &role)?;
    }
    for camera in given.camera.unwrap_or_default() {
        options = match camera {
            Camera::Bare(row, col) => options.camera(Cell::new(row, col), None),
            Camera::Aimed(row, col, heading) => options.camera(Cell::new(row, col), Some(heading)),
            Camera::BareAt(text) => options.camera_at(point(&text)?, None),
            Camera::AimedAt(text, heading) => options.camera_at(point(&text)?, Some(heading)),
        };
    }
    options = (given.no_header == Some(true)).then_some(false).into_iter().fold(options, ReadOptions::header);
    options = given.case.into_iter().fold(options, ReadOptions::case);
    options = given.cell_size.map(Length::metres).into_iter().fold(options, ReadOptions::cell_size);
    options = given.width.map(Length::metres).into_iter().fold(options, ReadOptions::width);
    options = given.page.into_iter().fold(options, ReadOptions::page);
    options = given.crop.map(|edges| edges.map(Length::metres)).into_iter().fold(options, ReadOptions::crop);
    options = given.threshold.into_iter().fold(options, ReadOptions::threshold);
    options = given.gap.map(Length::metres).into_iter().fold(options, ReadOptions::gap);
    options = given.unknown.into_iter().fold(options, ReadOptions::unknown);
    options = given.grounds.into_iter().fold(options, ReadOptions::grounds);
    options = given.fov.into_iter().fold(options, ReadOptions::fov);
    options = given.range.map(Length::metres).into_iter().fold(options, ReadOptions::range);
    options = given.units.into_iter().fold(options, ReadOptions::units);
    options = names(given.without).into_iter().fold(options, ReadOptions::without);
    options = names(given.only).into_iter().fold(options, ReadOptions::only);
    options = names(given.private).into_iter().fold(options, ReadOptions::private);
    Ok(given.step.into_iter().fold(options, ReadOptions::step))
}

/// The x and the y of `X,Ym`.
fn point(text: &str) -> Result<[f64; 2]> {
    match text.parse() {
        Ok(Place::Point(point)) => Ok(point.into()),
        _ => Err(Failure::input(format!("{text:?} is no point in metres, such as \"3.5,2m\""))),
    }
}

/// The start of `file`: more than the library takes, so that it refuses a longer one.
fn price_list(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|opened| opened.take(64 << 20).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|cause| Failure::unread(file, &cause))
}

/// The N of `1:N`.
fn paper_scale(ratio: &str) -> Result<f64> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    let parsed = ratio.split_once(':').and_then(|(paper, world)| Some(number(world)? / number(paper)?));
    parsed.ok_or_else(|| Failure::input(format!("the scale is {ratio:?}, but must be a number or as in \"1:100\"")))
}

/// What the command takes `word` for.
fn choice<T: ValueEnum + ToString>(noun: &str, word: &str) -> Result<T> {
    T::from_str(word, true).map_err(|_| {
        let known: Vec<_> = T::value_variants().iter().map(T::to_string).collect();
        Failure::input(format!("there is no {noun} {word:?}")).with_help(format!("choose from {}", known.join(", ")))
    })
}
