//! A ROS occupancy map: a YAML file that names an image and says how to read its greys.
//!
//! Only what the robot found free is floor. Occupied pixels are solid, and by default unknown ones too.

use floorsight_geometry::raster::Flood;
use image::GrayImage;
use image::metadata::Orientation;
use serde::Deserialize;
use serde_saphyr::{DefaultMessageFormatter, DuplicateKeyPolicy, Location, MessageFormatter, Spanned};

use super::decode::{decode_as_stored, on_white_paper};
use super::mask_of;
use super::resample::Lattice;
use super::{Backdrop, DEFAULT_CELL_SIZE, Source};
use crate::error::{Error, Result};
use crate::formats::numbers::Bounds;
use crate::formats::text::{closest, counted, quoted};
use crate::formats::{Format, ReadOptions, Reading, Scale};
use crate::message::Hint;
use crate::plan::{Drawing, Kind, Plan, to_micrometre};

/// A map's YAML is a few lines.
const MAX_YAML: usize = 1 << 20;

/// What a pixel is, as the grey that the map saver writes for it and that pictures show.
#[derive(Clone, Copy)]
enum Shade {
    Occupied = 0,
    Unknown = 205,
    Free = 254,
}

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
    occupied: f64,
}

pub(in crate::formats) fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    let yaml = parse(text)?;
    let mut warnings = misspelt_keys(text);
    warnings.extend(repeated_keys(text));
    let shading = Shading::of(text, &yaml)?;
    let resolution = number(text, "resolution", &yaml.resolution, Bounds::LENGTH)?;
    let origin = yaml.origin.as_ref().map(|origin| corner(text, origin, &mut warnings)).transpose()?;
    let shades: [Shade; 256] = std::array::from_fn(|grey| shading.shade(grey as u8));
    let shown =
        |pixel: [u8; 4]| if pixel[3] == 255 { shades[usize::from(on_white_paper(pixel))] } else { Shade::Unknown };
    let image = load_image(&yaml.image.value, options).and_then(|bytes| decode_as_stored(&bytes, |at| shown(at) as u8));
    let (image, orientation) = image.map_err(|error| point(error, text, yaml.image.referenced))?;
    let cell_size = options.cell_size.unwrap_or(DEFAULT_CELL_SIZE);
    let lattice = Lattice::new(image.dimensions(), resolution, cell_size)?.at_bottom();
    let ([left, bottom], (width, height)) = (origin.unwrap_or_default(), image.dimensions());
    let bounds = [left, bottom, left + f64::from(width) * resolution, bottom + f64::from(height) * resolution];
    let whole = Backdrop { image, bounds: bounds.map(to_micrometre) };
    let (source, meaning) = source(&whole.image, lattice, options.unknown.unwrap_or(Kind::Wall))?;
    let backdrop = whole.shrunk();
    drop(whole);
    let (plan, specks) = source.plan(1)?;
    let mut notes = vec![format!("The image has {resolution} m per pixel. {meaning} ({}).", Hint::Unknown.named())];
    if specks > 0 {
        let specks = counted(specks, "obstacle");
        notes.push(format!("Left out {specks} much smaller than a cell, such as legs and noise."));
    }
    let file = options.beside(&yaml.image.value);
    // Under a saved plan the image would be turned by its EXIF data, which the map server ignores.
    let drawing = (orientation == Orientation::NoTransforms).then(|| Drawing::new(&file, backdrop.bounds));
    let plan = Plan { origin, drawing, ..plan };
    let backdrop = Some(backdrop);
    let scale = Some(Scale::of_pixels(resolution, "as the map's YAML states"));
    Ok(Reading { backdrop, notes, scale, ..Reading::new(Format::Ros, vec![plan], warnings) })
}

/// The bytes of the image. If it is gone, the error looks for one of its name beside the YAML.
fn load_image(name: &str, options: &ReadOptions) -> Result<Vec<u8>> {
    options.load(name).map_err(|error| match name.rsplit_once(['/', '\\']) {
        Some((_, bare)) if options.files.has(&options.beside(bare)) => {
            error.with_help(format!("{} lies beside this file; to use it, leave out the folder", quoted(bare)))
        }
        _ => error,
    })
}

/// What is solid in an `image` of [`Shade`]s if what is unknown is of this `kind`, and a sentence that says so.
fn source(image: &GrayImage, lattice: Lattice, kind: Kind) -> Result<(Source, &'static str)> {
    let of = |shades: &[Shade]| mask_of(image, |grey| shades.iter().any(|&shade| shade as u8 == grey));
    let (solid, outside, meaning) = match kind {
        Kind::Wall => (of(&[Shade::Occupied, Shade::Unknown]), None, "Occupied and unknown pixels are walls"),
        Kind::Floor => (of(&[Shade::Occupied]), None, "Occupied pixels are walls, and unknown ones floor"),
        Kind::Outside => {
            let (mut solid, unknown) = (of(&[Shade::Occupied, Shade::Unknown]), of(&[Shade::Unknown]));
            let around = Flood::by_sides(solid.width, solid.height).reach_from_edge(|at| unknown.solid[at]);
            around.ones().for_each(|at| solid.solid[at] = false);
            let meaning = "Unknown pixels around the map are outside. The others, and occupied ones, are walls";
            (solid, Some(unknown.like(|at| around[at])), meaning)
        }
        _ => return Err(Error::input("unknown space can only be wall, outside or floor")),
    };
    Ok((Source::scan(solid, outside, lattice), meaning))
}

fn parse(text: &str) -> Result<Yaml> {
    if text.len() > MAX_YAML {
        return Err(Error::limit("the YAML of a ROS map passes the limit of 1 MiB"));
    }
    let options = serde_saphyr::options! { duplicate_keys: DuplicateKeyPolicy::FirstWins };
    // The map server reads only the first document.
    let keys = text.find("image").unwrap_or(0);
    let first = &text[..text[keys..].find("\n---").map_or(text.len(), |end| keys + end)];
    serde_saphyr::from_str_with_options(first, options).map_err(|failure| {
        let (cause, place) = match failure.without_snippet() {
            serde_saphyr::Error::SerdeMissingField { field, .. } => (format!("missing key `{field}`"), None),
            other => (DefaultMessageFormatter.format_message(other).into_owned(), failure.location()),
        };
        let error = Error::input(format!("not a ROS map: {cause}"));
        match (misspelt_keys(text).pop(), place) {
            (Some(help), _) => error.with_help(help),
            (None, Some(at)) => point(error, text, at).noting_odd_space(),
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

fn repeated_keys(text: &str) -> impl Iterator<Item = String> {
    let count =
        |key| text.lines().filter(|line| line.split_once(':').is_some_and(|(own, _)| own.trim_end() == key)).count();
    let repeated = KEYS.into_iter().filter(move |&key| count(key) > 1);
    repeated.map(|key| format!("the key `{key}` is given more than once; as for the map server, the first counts"))
}

fn corner(text: &str, origin: &Spanned<Vec<Scalar>>, warnings: &mut Vec<String>) -> Result<[f64; 2]> {
    let (x, y, yaw) = match &origin.value[..] {
        [x, y] => (x, y, 0.0),
        // The map saver writes this for a map that has no orientation.
        [x, y, yaw] if yaw.value.trim_start_matches(['-', '+', '.']).eq_ignore_ascii_case("nan") => (x, y, 0.0),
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
        let truths = ["0", "1", "false", "true", "no", "yes", "off", "on", "n", "y"].into_iter();
        let truths: Vec<_> = truths.zip([false, true].into_iter().cycle()).collect();
        let as_number = yaml.negate.as_ref().and_then(|word| word.value.parse::<i32>().ok());
        let shading = Self {
            mode: choice(text, "mode", yaml.mode.as_ref(), &modes)?,
            negate: as_number
                .map_or_else(|| choice(text, "negate", yaml.negate.as_ref(), &truths), |it| Ok(it != 0))?,
            occupied: threshold("occupied_thresh", &yaml.occupied_thresh, 0.65)?,
            free: threshold("free_thresh", &yaml.free_thresh, 0.196)?,
        };
        match yaml.free_thresh.as_ref().or(yaml.occupied_thresh.as_ref()) {
            Some(value) if shading.free > shading.occupied => {
                Err(point(Error::input("free_thresh is above occupied_thresh"), text, value.referenced))
            }
            _ => Ok(shading),
        }
    }

    /// What an opaque pixel is. The saver's grey for unknown space is never free, though its own threshold of 0.25
    /// says so.
    fn shade(&self, grey: u8) -> Shade {
        // In single precision, as the map server has it.
        let lightness = f32::from(grey) / 255.0;
        let occupancy = match self.mode {
            Mode::Raw if grey > 100 => return Shade::Unknown,
            Mode::Raw => f32::from(grey) / 100.0,
            _ if self.negate => lightness,
            _ => 1.0 - lightness,
        };
        let unscanned = if self.negate { u8::MAX - Shade::Unknown as u8 } else { Shade::Unknown as u8 };
        match occupancy <= self.free as f32 {
            _ if grey == unscanned && self.mode != Mode::Raw => Shade::Unknown,
            true => Shade::Free,
            // Between the thresholds a pixel of the other modes is partly occupied.
            false if self.mode == Mode::Trinary && occupancy < self.occupied as f32 => Shade::Unknown,
            false => Shade::Occupied,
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
