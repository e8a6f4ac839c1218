//! Bytes to [`Plan`] and back, a file per format.

mod builder;
pub(crate) mod cctv;
pub(crate) mod census;
pub(crate) mod contest;
#[cfg(feature = "cli")]
pub(crate) mod detail;
mod detect;
pub(crate) mod flood;
pub(crate) mod jailbreak;
mod moving_ai;
mod numbers;
mod options;
mod plan_file;
mod raster;
mod relative;
mod role;
mod symbol_map;
#[cfg(test)]
mod tests;
pub(crate) mod text;
mod text_map;
mod tiled;
pub(crate) mod vector;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use builder::{CameraEntry, Defaults, LegendEntry, PlanBuilder};
pub use detect::Format;
pub use options::ReadOptions;
pub(crate) use raster::Backdrop;
pub use role::Role;

use self::relative::relative;
use crate::error::{Error, ErrorKind, Result};
use crate::plan::{Drawing, Plan};

/// The most bytes of input that are read.
const MAX_INPUT: usize = 256 << 20;

/// The most warnings about one input.
const MAX_WARNINGS: usize = 20;

/// What was read from one input.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Reading {
    /// One plan, or one for each case of a `jailbreak` file. Never empty.
    pub plans: Vec<Plan>,
    /// The format that was given or told from the input.
    pub format: Format,
    /// What was guessed, and what looks wrong but is allowed. May hold text from the input.
    pub warnings: Vec<String>,
    /// The text of a plan file.
    original: Option<String>,
    /// The folder of a plan file, and the name by which it calls its drawing.
    home: PathBuf,
    drawing_name: Option<PathBuf>,
    /// How the input was taken, in whole sentences.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the summary of an import shows them"))]
    pub(crate) notes: Vec<String>,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only pictures show it"))]
    pub(crate) backdrop: Option<Backdrop>,
    /// The pixels that the plan was made from.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command checks on a finer grid"))]
    pixels: Option<std::sync::Arc<raster::Source>>,
    /// The image of a ROS map, or the drawing of a plan file.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command writes files"))]
    image_file: Option<PathBuf>,
}

impl Reading {
    fn new(format: Format, plans: Vec<Plan>, warnings: Vec<String>) -> Self {
        Self {
            plans,
            format,
            warnings,
            original: None,
            home: PathBuf::new(),
            drawing_name: None,
            notes: Vec::new(),
            backdrop: None,
            pixels: None,
            image_file: None,
        }
    }

    /// The text of a plan file that reads as `plan`, which is one of [`Self::plans`] or a changed copy.
    ///
    /// If a plan file was read, and only headings, added cameras, the defaults and the cell size differ,
    /// this is that file with its comments, layout and line ends. Otherwise it is a new, commented file.
    ///
    /// ```
    /// use floorsight::{Cell, ReadOptions};
    ///
    /// let reading = floorsight::read(b"map = '....'  # the hall\n", &ReadOptions::new())?;
    /// let mut plan = reading.plans[0].clone();
    /// plan.add_camera(Cell::new(0, 0), Some(90.0))?;
    /// let text = reading.plan_file(&plan)?;
    /// assert_eq!(text, "map = '....'  # the hall\n\n[[camera]]\nrow = 0\ncol = 0\nheading = 90\n");
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the plan has so many cameras that [`read`] would refuse the file.
    pub fn plan_file(&self, plan: &Plan) -> Result<String> {
        self.plan_file_in(plan, &self.home)
    }

    /// As [`Self::plan_file`], for a file that is to lie in `folder`, from where it names its drawing.
    ///
    /// # Errors
    ///
    /// As for [`Self::plan_file`].
    pub fn plan_file_in(&self, plan: &Plan, folder: impl AsRef<Path>) -> Result<String> {
        let moved = plan.drawing.as_ref().map(|drawing| {
            let folder = folder.as_ref();
            let way = relative(&drawing.file, folder);
            let kept = self.drawing_name.clone().filter(|name| relative(&folder.join(name), folder) == way);
            Plan { drawing: Some(Drawing { file: kept.unwrap_or(way), ..*drawing }), ..plan.clone() }
        });
        let plan = moved.as_ref().unwrap_or(plan);
        let rewritten = self.original.as_ref().and_then(|text| plan_file::rewrite(text, plan));
        let text = rewritten.unwrap_or_else(|| plan_file::write(plan));
        plan_file::check_size(&text)?;
        Ok(text)
    }
}

/// Reads a map in any [`Format`], in time linear in its size. Files that it names are found from the working folder.
///
/// ```
/// use floorsight::{Format, ReadOptions};
///
/// let reading = floorsight::read(b"2 3\n0 1 0\n0 6 0\n", &ReadOptions::new())?;
/// assert_eq!((reading.format, reading.plans[0].cols()), (Format::Cctv, 3));
/// # Ok::<(), floorsight::Error>(())
/// ```
///
/// # Errors
///
/// If the input or an option is wrong, or past 256 MiB of input, 25 million cells or 100 million pixels.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    read_from(bytes, None, options)
}

/// Reads the map at `path`. Its extension helps to tell the format, and a ROS map's image is found beside it.
///
/// ```
/// let reading = floorsight::read_file("examples/cctv.txt", &floorsight::ReadOptions::new())?;
/// assert_eq!(reading.plans.len(), 1);
/// # Ok::<(), floorsight::Error>(())
/// ```
///
/// # Errors
///
/// As for [`read`], and if the file cannot be read.
pub fn read_file(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Reading> {
    let path = path.as_ref();
    read_from(&load(path)?, Some(path), options)
}

/// As [`read`], for `bytes` that came from `path`.
pub fn read_from(bytes: &[u8], path: Option<&Path>, options: &ReadOptions) -> Result<Reading> {
    options.check()?;
    require_input_size(bytes.len() as u64)?;
    let vector = options.format.or_else(|| Format::of_vector(bytes, path)).filter(|format| format.is_vector());
    let is_image = options.format.map_or_else(|| Format::is_image(bytes), |format| Ok(format == Format::Image))?;
    let mut reading = match vector {
        Some(format) => vector::read(bytes, format, path, options)?,
        None if is_image => raster::drawing::read(bytes, path, options)?,
        None => read_text(bytes, path, options)?,
    };
    if reading.format.is_interpreted() {
        reading.warnings.extend(census::Census::of(&reading.plans[0]).suspicion(reading.format));
    }
    options.apply(&mut reading)?;
    if reading.warnings.len() > MAX_WARNINGS {
        let others = reading.warnings.drain(MAX_WARNINGS - 1..).count();
        reading.warnings.push(format!("and {others} more warnings"));
    }
    Ok(reading)
}

fn read_text(bytes: &[u8], path: Option<&Path>, options: &ReadOptions) -> Result<Reading> {
    let text = text::decode(bytes)?;
    match options.format.unwrap_or_else(|| Format::of_text(&text, path, !options.legend.is_empty())) {
        Format::Plan => read_plan(text.into_owned(), path, options),
        Format::Cctv => cctv::read(&text, options.header),
        Format::Jailbreak => jailbreak::read(&text, options.header),
        Format::MovingAi => moving_ai::read(&text),
        Format::Ros => raster::ros::read(&text, path, options),
        Format::Image => raster::drawing::read(bytes, path, options),
        Format::Tiled => tiled::read(&text, path, options),
        format @ (Format::Dxf | Format::Pdf | Format::Svg) => vector::read(bytes, format, path, options),
        Format::Text => text_map::read(&text, options),
    }
}

fn read_plan(text: String, path: Option<&Path>, options: &ReadOptions) -> Result<Reading> {
    let mut reading = plan_file::read(&text, options.cell_size)?;
    reading.home = beside(path, "");
    if let Some(drawing) = &mut reading.plans[0].drawing {
        let file = reading.home.join(&drawing.file);
        if !file.is_file() {
            reading.warnings.push(format!("the drawing {} is missing, so pictures go without it", file.display()));
        }
        reading.image_file = Some(file.clone());
        reading.drawing_name = Some(std::mem::replace(&mut drawing.file, file));
    }
    Ok(Reading { original: Some(text), ..reading })
}

/// The image that `reading` came from, if its input only names one. No output may replace it.
#[cfg(feature = "cli")]
pub fn image_file(reading: &Reading) -> Option<PathBuf> {
    reading.image_file.clone()
}

/// The file that the map at `path` calls `name`.
fn beside(path: Option<&Path>, name: &str) -> PathBuf {
    path.and_then(Path::parent).unwrap_or(Path::new("")).join(name)
}

/// The bytes of the file that the map at `path` calls `name`.
fn load_beside(path: Option<&Path>, name: &str) -> Result<Vec<u8>> {
    let file = beside(path, name);
    // A map must not be able to make its reader wait on a pipe or a terminal.
    if file.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(Error::new(ErrorKind::Io, format!("cannot read {}: it is not a file", file.display())));
    }
    load(&file)
}

/// The bytes of the file at `path`, within the limit on input.
fn load(path: &Path) -> Result<Vec<u8>> {
    let failure = |cause: std::io::Error| {
        let message = format!("cannot read {}: {cause}", path.display());
        Error::new(ErrorKind::Io, message.rsplit_once(" (os error").map_or(message.as_str(), |(words, _)| words))
    };
    let file = File::open(path).map_err(failure)?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    require_input_size(size)?;
    let mut bytes = Vec::with_capacity(size as usize + 1);
    // A pipe or a device gives no size.
    file.take(MAX_INPUT as u64 + 1).read_to_end(&mut bytes).map_err(failure)?;
    require_input_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn require_input_size(bytes: u64) -> Result<()> {
    if bytes > MAX_INPUT as u64 { Err(Error::limit("the input is larger than the limit of 256 MiB")) } else { Ok(()) }
}
