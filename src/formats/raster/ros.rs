//! A ROS occupancy map: a YAML file that names an image and says how to read its greys.
//!
//! Only what the robot found free is floor. Occupied pixels are solid, and by default unknown ones too.

use floorsight_geometry::Affine;
use floorsight_geometry::raster::{Flood, Mask};
use image::GrayImage;
use image::metadata::Orientation;
use serde::Deserialize;
use serde_saphyr::{DefaultMessageFormatter, DuplicateKeyPolicy, Location, MessageFormatter, Spanned};

use super::building::{self, View};
use super::decode::{Decoded, decode_as_stored, on_white_paper};
use super::{Backdrop, mask_of, regions};
use crate::error::{Error, Result};
use crate::formats::numbers::{Bounds, require_memory};
use crate::formats::text::{closest, counted, quoted};
use crate::formats::{Format, ReadOptions, Reading, Scale};
use crate::message::Hint;
use crate::plan::{Drawing, Kind};

/// The memory that tracing takes for each pixel.
const BYTES_PER_PIXEL: u64 = 16;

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
    let [x, y, yaw] = yaml.origin.as_ref().map_or(Ok([0.0; 3]), |origin| pose(text, origin))?;
    let shades: [Shade; 256] = std::array::from_fn(|grey| shading.shade(grey as u8));
    let shown =
        |pixel: [u8; 4]| if pixel[3] == 255 { shades[usize::from(on_white_paper(pixel))] } else { Shade::Unknown };
    let image = load_image(&yaml.image.value, options).and_then(|bytes| decode_as_stored(&bytes, |at| shown(at) as u8));
    let Decoded { image, orientation, .. } = image.map_err(|error| point(error, text, yaml.image.referenced))?;
    let degrees = (yaw.to_degrees().rem_euclid(360.0) * 1e6).round() / 1e6 % 360.0;
    let whole = Backdrop::new(image, resolution, [x, y]);
    let backdrop = whole.shrunk().turned(degrees);
    let view = View::new(backdrop.bounds, options)?;
    require_memory(whole.image.len() as u64 * BYTES_PER_PIXEL, "tracing the map")?;
    let (solid, outside, meaning) = solid_and_outside(&whole.image, options.unknown.unwrap_or(Kind::Wall))?;
    let hit = mask_of(&whole.image, |grey| grey == Shade::Occupied as u8);
    let to_metres = Affine::new([resolution, 0.0, 0.0, -resolution, 0.0, solid.height as f64 * resolution]);
    let (traced, specks) = regions::of_scan(solid, &hit, &outside, to_metres);
    let mut notes = vec![format!("The image has {resolution} m per pixel. {meaning} ({}).", Hint::Unknown.named())];
    if specks > 0 {
        notes.push(format!("Left out {} of 0.1 m or less, such as legs and noise.", counted(specks, "obstacle")));
    }
    let drawing = Drawing::new(options.beside(&yaml.image.value), whole.bounds);
    let drawing = Drawing { turn: (degrees != 0.0).then_some(degrees), ..drawing };
    // Under a saved plan the image would be turned by its EXIF data, which the map server ignores.
    let drawing = (orientation == Orientation::NoTransforms).then_some(drawing);
    let mut reading =
        building::reading(&building::layout(&traced)?, Affine::translate((x, y)) * Affine::rotate(yaw), view, drawing)?;
    reading.warn(warnings);
    let scale = Some(Scale::of_pixels(resolution, "as the map's YAML states"));
    Ok(Reading { format: Format::Ros, backdrop: Some(backdrop), notes, scale, ..reading })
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

/// What is solid and what is outside in an `image` of [`Shade`]s if what is unknown is of this `kind`, and a sentence
/// that says so.
fn solid_and_outside(image: &GrayImage, kind: Kind) -> Result<(Mask, Mask, &'static str)> {
    let mut solid =
        mask_of(image, |grey| grey == Shade::Occupied as u8 || grey == Shade::Unknown as u8 && kind != Kind::Floor);
    let mut outside = Mask::blank(solid.width, solid.height);
    let meaning = match kind {
        Kind::Wall => "Occupied and unknown pixels are walls",
        Kind::Floor => "Occupied pixels are walls, and unknown ones floor",
        Kind::Outside => {
            let is_unknown = |at: usize| image.as_raw()[at] == Shade::Unknown as u8;
            for at in Flood::by_sides(solid.width, solid.height).reach_from_edge(is_unknown).ones() {
                (solid.solid[at], outside.solid[at]) = (false, true);
            }
            "Unknown pixels around the map are outside. The others, and occupied ones, are walls"
        }
        _ => return Err(Error::input("unknown space can only be wall, outside or floor")),
    };
    Ok((solid, outside, meaning))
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

/// The x and y of the image's lower left corner, and the radians that the image is turned about it, anticlockwise.
fn pose(text: &str, origin: &Spanned<Vec<Scalar>>) -> Result<[f64; 3]> {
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
    Ok([
        number(text, "the origin's x", x, Bounds::COORDINATE)?,
        number(text, "the origin's y", y, Bounds::COORDINATE)?,
        yaw,
    ])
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
