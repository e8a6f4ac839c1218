//! A ROS occupancy map: a YAML file that names an image and says how to read its greys.
//!
//! Only what the map server calls free is floor. Occupied and unknown pixels are both solid.

use std::sync::Arc;

use serde::Deserialize;
use serde_saphyr::{Location, Spanned};

use super::decode::decode;
use super::mask::Mask;
use super::resample::Lattice;
use super::{Backdrop, DEFAULT_CELL_SIZE, Source, histogram};
use crate::error::{Error, Result};
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, counted, quoted};
use crate::formats::{Format, ReadOptions, Reading};
use crate::plan::{Drawing, Plan, to_micrometre};

/// A map's YAML is a few lines.
const MAX_YAML: usize = 1 << 20;

/// The grey that the map saver writes for unknown.
const UNKNOWN: u8 = 205;

/// Every value is taken as text, so that each gets its own error.
type Scalar = Spanned<String>;

#[derive(Deserialize)]
struct Yaml {
    image: Scalar,
    resolution: Scalar,
    origin: Option<Spanned<Vec<Scalar>>>,
    negate: Option<Scalar>,
    occupied_thresh: Option<Scalar>,
    free_thresh: Option<Scalar>,
    mode: Option<Scalar>,
}

const KEYS: [&str; 7] = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How greys become occupancy.
struct Shading {
    mode: Mode,
    negate: bool,
    free: f64,
}

pub(in crate::formats) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let yaml = parse(text)?;
    let mut warnings = misspelt_keys(text);
    let shading = Shading::of(text, &yaml)?;
    let resolution = number(text, "resolution", &yaml.resolution, Bounds::LENGTH)?;
    let origin = yaml.origin.as_ref().map(|origin| corner(text, origin, &mut warnings)).transpose()?;
    let image = options.load(&yaml.image.value).and_then(|bytes| decode(&bytes, |pixel| shading.grey(pixel)));
    let image = image.map_err(|error| point(error, text, yaml.image.referenced))?;
    let unknown = histogram(&image)[usize::from(UNKNOWN)];
    if unknown > 0 && shading.is_free(UNKNOWN) && !shading.negate {
        warnings.push(format!(
            "grey 205 usually means unknown, but free_thresh {} makes it floor ({}); 0.196 would make it solid",
            shading.free,
            counted(unknown, "pixel")
        ));
    }
    let cell_size = options.cell_size.unwrap_or(DEFAULT_CELL_SIZE);
    let lattice = Lattice::new(image.dimensions(), resolution, cell_size)?.at_bottom();
    let ([left, bottom], (width, height)) = (origin.unwrap_or_default(), image.dimensions());
    let bounds = [left, bottom, left + f64::from(width) * resolution, bottom + f64::from(height) * resolution];
    let whole = Backdrop { image, bounds: bounds.map(to_micrometre) };
    let source = Source::scan(Mask::of(&whole.image, |grey| !shading.is_free(grey)), lattice);
    let backdrop = whole.shrunk();
    drop(whole);
    let (plan, specks) = source.plan(1)?;
    let mut notes = vec![format!("The image has {resolution} m per pixel. Occupied and unknown pixels are walls.")];
    if specks > 0 {
        let specks = counted(specks, "obstacle");
        notes.push(format!("Left out {specks} much smaller than a cell, such as legs and noise."));
    }
    let file = options.beside(&yaml.image.value);
    let plan = Plan { origin, drawing: Some(Drawing::new(&file, backdrop.bounds)), ..plan };
    let (backdrop, pixels) = (Some(backdrop), Some(Arc::new(source)));
    Ok(Reading { backdrop, pixels, notes, ..Reading::new(Format::Ros, vec![plan], warnings) })
}

fn parse(text: &str) -> Result<Yaml> {
    if text.len() > MAX_YAML {
        return Err(Error::limit("the YAML of a ROS map passes the limit of 1 MiB"));
    }
    serde_saphyr::from_str(text).map_err(|failure| {
        let cause = failure.without_snippet().to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        let error = Error::input(format!("not a ROS map: {}", cause.replace("missing field", "missing key")));
        match (misspelt_keys(text).pop(), failure.location()) {
            (Some(help), _) => error.with_help(help),
            (None, Some(at)) if !cause.starts_with("missing") => point(error, text, at).noting_odd_space(),
            _ => error,
        }
    })
}

/// Other tools add keys of their own, so only a key that is nearly a known one is worth a word.
fn misspelt_keys(text: &str) -> Vec<String> {
    let keys = text.lines().filter_map(|line| Some(line.split_once(':')?.0));
    let unknown = keys.filter(|key| key.starts_with(char::is_alphabetic) && !KEYS.contains(&key.trim_end()));
    let notice = |key| Some(format!("the key {} is ignored; did you mean `{}`?", quoted(key), closest(key, KEYS)?));
    unknown.take(100).filter_map(notice).collect()
}

fn corner(text: &str, origin: &Spanned<Vec<Scalar>>, warnings: &mut Vec<String>) -> Result<[f64; 2]> {
    let (x, y, yaw) = match &origin.value[..] {
        [x, y] => (x, y, 0.0),
        [x, y, yaw] => (x, y, number(text, "the origin's yaw", yaw, Bounds::COORDINATE)?),
        _ => {
            let error = Error::input("origin must be [x, y, yaw]").with_help("write decimals with a point, as in 0.5");
            return Err(point(error, text, origin.referenced));
        }
    };
    if yaw != 0.0 {
        warnings.push(format!("the origin's yaw of {yaw} is ignored: map coordinates are those of the unturned image"));
    }
    Ok([number(text, "the origin's x", x, Bounds::COORDINATE)?, number(text, "the origin's y", y, Bounds::COORDINATE)?])
}

impl Shading {
    fn of(text: &str, yaml: &Yaml) -> Result<Self> {
        let threshold = |key, value: &Option<Scalar>, default| {
            value.as_ref().map_or(Ok(default), |value| number(text, key, value, Bounds::SHARE))
        };
        let modes = [("trinary", Mode::Trinary), ("scale", Mode::Scale), ("raw", Mode::Raw)];
        let truths = [("0", false), ("1", true), ("false", false), ("true", true)];
        let shading = Self {
            mode: choice(text, "mode", yaml.mode.as_ref(), &modes)?,
            negate: choice(text, "negate", yaml.negate.as_ref(), &truths)?,
            free: threshold("free_thresh", &yaml.free_thresh, 0.196)?,
        };
        let occupied = threshold("occupied_thresh", &yaml.occupied_thresh, 0.65)?;
        match yaml.free_thresh.as_ref().or(yaml.occupied_thresh.as_ref()) {
            Some(value) if shading.free > occupied => {
                Err(point(Error::input("free_thresh is above occupied_thresh"), text, value.referenced))
            }
            _ => Ok(shading),
        }
    }

    /// The mean of the colours. A pixel that is not opaque is unknown, and gets a grey that is never free.
    fn grey(&self, [red, green, blue, alpha]: [u8; 4]) -> u8 {
        match (alpha, self.negate || self.mode == Mode::Raw) {
            (255, _) => ((u16::from(red) + u16::from(green) + u16::from(blue)) / 3) as u8,
            (_, true) => 255,
            (_, false) => 0,
        }
    }

    fn is_free(&self, grey: u8) -> bool {
        let occupancy = f64::from(if self.negate { grey } else { 255 - grey }) / 255.0;
        match self.mode {
            // Between the thresholds a pixel is unknown in the first, and partly occupied in the second.
            Mode::Trinary | Mode::Scale => occupancy < self.free,
            // The grey is the percentage itself, and above 100 unknown.
            Mode::Raw => grey == 0 || f64::from(grey) / 100.0 < self.free,
        }
    }
}

/// The meaning of a word. The first of `choices` is the default.
fn choice<T: Copy>(text: &str, key: &str, word: Option<&Scalar>, choices: &[(&str, T)]) -> Result<T> {
    let Some(word) = word else { return Ok(choices[0].1) };
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word.value));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        let message = format!("{key} is {}, but must be one of {}", quoted(&word.value), names.join(", "));
        point(Error::input(message), text, word.referenced)
    })
}

fn number(text: &str, name: &str, word: &Scalar, bounds: Bounds) -> Result<f64> {
    bounds.parse(name, &word.value).map_err(|error| point(error, text, word.referenced))
}

fn point(error: Error, text: &str, at: Location) -> Error {
    error.at_line(text, at.line() as usize, at.column() as usize, at.span().len() as usize)
}
