//! Bytes to [`Plan`] and back, a file per format.

mod builder;
pub(crate) mod cctv;
pub(crate) mod census;
pub(crate) mod contest;
mod detect;
mod doubts;
mod files;
#[cfg(feature = "ifc")]
mod ifc;
pub(crate) mod jailbreak;
mod moving_ai;
mod numbers;
mod options;
mod outline;
mod overrides;
pub(crate) mod plan_file;
#[cfg(feature = "editor")]
pub(crate) mod preview;
mod price_list;
mod raster;
pub(crate) mod readers;
mod relative;
mod role;
mod scale;
mod symbol_map;
#[cfg(all(test, feature = "readers"))]
mod tests;
pub(crate) mod text;
mod text_map;
mod tiled;
#[cfg(feature = "render")]
pub(crate) mod underlay;
pub(crate) mod vector;

use std::path::{Path, PathBuf};

pub use builder::{CameraEntry, Defaults, LegendEntry, ModelEntry, PlanBuilder};
pub use detect::Format;
pub use options::ReadOptions;
pub(crate) use raster::Backdrop;
pub use role::Role;
pub use scale::Scale;
pub(crate) use symbol_map::plain_spelling;

use self::files::Files;
use self::relative::relative;
#[cfg(feature = "cli")]
pub(crate) use self::relative::resolved;
use crate::error::Result;
use crate::message::Message;
use crate::plan::Plan;

readers::heavy_readers! {
    "ifc", "an IFC": fn read_ifc(bytes: &[u8], options: &ReadOptions) -> Result<Reading> = ifc::read;
    "images", "a ROS map": fn read_ros(text: &str, options: &ReadOptions) -> Result<Reading> = raster::ros::read;
}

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
    pub warnings: Vec<Message>,
    /// What the lengths of a drawing, an image or a ROS map rest on.
    pub scale: Option<Scale>,
    doubts: Vec<Message>,
    files: Files,
    /// The text of a plan file.
    original: Option<String>,
    /// Whether that text has shapes, which have become a building.
    is_upgraded: bool,
    /// The folder of a plan file, and the names by which it calls its drawings and its logo.
    home: PathBuf,
    file_names: Vec<PathBuf>,
    /// How the input was taken, in whole sentences.
    pub(crate) notes: Vec<String>,
    pub(crate) backdrop: Option<Backdrop>,
    /// For each group of paths of a drawing, its name and what it was taken for. One without paths has no name.
    /// For a Tiled level, the names that were guessed from.
    pub(crate) layers: Vec<(String, &'static str)>,
    /// The classes and layers of a Tiled level that got no kind.
    pub(crate) kindless: Vec<String>,
}

impl Reading {
    fn new(format: Format, plans: Vec<Plan>, warnings: Vec<String>) -> Self {
        Self {
            plans,
            format,
            warnings: warnings.iter().map(|sentence| Message::new(sentence)).collect(),
            scale: None,
            doubts: Vec::new(),
            files: Files::default(),
            original: None,
            is_upgraded: false,
            home: PathBuf::new(),
            file_names: Vec::new(),
            notes: Vec::new(),
            backdrop: None,
            layers: Vec::new(),
            kindless: Vec::new(),
        }
    }

    /// Looks for the drawing of a plan, which names it from its own folder.
    fn with_drawing_found(mut self, options: &ReadOptions) -> Self {
        self.home = options.beside("");
        for (name, what) in self.plans[0].files_mut() {
            let file = self.home.join(&*name);
            if !options.files.has(&file) {
                let (file, users) = (file.display(), if what == "logo" { "the quote goes" } else { "pictures go" });
                self.warnings.push(Message::new(&format!("the {what} {file} is missing, so {users} without it")));
            }
            self.file_names.push(std::mem::replace(name, file));
        }
        self
    }

    /// Whether the plan is a building that was told from the lines or the pixels of a drawing.
    fn is_traced(&self) -> bool {
        self.format.is_interpreted() && self.format != Format::Ros && self.plans[0].is_building()
    }

    /// Warns of something that looks so wrong that no question is answered.
    fn doubt(&mut self, sentence: String) {
        self.doubts.push(Message::new(&sentence));
        self.warn([sentence]);
    }

    /// Those of the warnings which say that a drawing was probably misread, each with what to try.
    ///
    /// Such a plan can be looked at and saved. A [`Question`](crate::Question) refuses it, but not the saved plan.
    pub fn doubts(&self) -> &[Message] {
        &self.doubts
    }

    fn warn(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.warnings.extend(sentences.into_iter().map(|sentence| Message::new(&sentence)));
    }

    /// The same for `sentences` that matter more than the warnings so far.
    fn warn_first(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.warnings.splice(..0, sentences.into_iter().map(|sentence| Message::new(&sentence)));
    }

    /// The last step of every reading: applies the `options` that hold for all formats.
    fn finish(mut self, options: &ReadOptions) -> Result<Self> {
        if self.is_traced() {
            doubts::of(&self.plans[0], self.format).into_iter().for_each(|doubt| self.doubt(doubt));
        } else if self.format.is_interpreted() {
            self.warn(census::Census::of(&self.plans[0]).suspicion(self.format));
        }
        options.apply(&mut self)?;
        self.warn(self.plans[0].finer_step());
        if self.warnings.len() > MAX_WARNINGS {
            let others = self.warnings.drain(MAX_WARNINGS - 1..).count();
            self.warn([format!("and {others} more warnings")]);
        }
        Ok(Self { files: options.files.clone(), ..self })
    }

    /// The other files that the input names, read or not: a drawing, a ROS map's image, and Tiled's tilesets, templates
    /// and images. A program that writes files should keep clear of these.
    pub fn named_files(&self) -> Vec<PathBuf> {
        self.files.named()
    }

    /// What to tell whoever saves `plan`, if its [file](Self::plan_file) has another form than the one that was read.
    pub fn upgrade_note(&self, plan: &Plan) -> Option<&'static str> {
        let note = "The plan is written as version 3: its shapes are now walls, doors and zones, with their comments.";
        (self.is_upgraded && plan.is_building()).then_some(note)
    }

    /// The text of a plan file that reads as `plan`, which is one of [`Self::plans`] or a changed copy.
    ///
    /// If a plan file was read, this is that file with its comments, layout and line ends, changed only where `plan`
    /// differs. Otherwise it is a new, commented file.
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
        let (mut plan, folder) = (plan.clone(), folder.as_ref());
        plan.restate();
        for (file, _) in plan.files_mut() {
            let way = relative(file, folder);
            let kept = self.file_names.iter().find(|name| relative(&folder.join(name), folder) == way).cloned();
            // Every system reads forward slashes.
            *file = kept.unwrap_or_else(|| way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/").into());
        }
        plan_file::write(&plan, self.original.as_deref())
    }
}

/// Reads a map in any [`Format`], in time linear in its size. Files that it names are found from the working folder,
/// unless the options give a [path](ReadOptions::path) or a [resolver](ReadOptions::resolver).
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
    options.check()?;
    let options = &options.anew();
    read_any(bytes, options)?.finish(options)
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
    read(&files::load_from_disk(path)?, &options.clone().path(path))
}

fn read_any(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    files::require_input_size(bytes.len() as u64)?;
    let path = options.path.as_deref();
    match options.format.or_else(|| Format::of_design(bytes, path)) {
        Some(Format::Ifc) => read_ifc(bytes, options),
        Some(format) if format.is_vector() => vector::read(bytes, format, options),
        Some(Format::Image) => raster::drawing::read(bytes, options),
        None if Format::is_image(bytes)? => raster::drawing::read(bytes, options),
        _ => read_text(bytes, options),
    }
}

fn read_text(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let text = text::decode(bytes)?;
    let told = || Format::of_text(&text, options.path.as_deref(), !options.legend.is_empty());
    match options.format.unwrap_or_else(told) {
        Format::Plan => {
            let reading = plan_file::read(&text, |builder, warnings| options.adjust(builder, warnings))?;
            Ok(Reading { original: Some(text.into_owned()), ..reading }.with_drawing_found(options))
        }
        Format::Cctv => cctv::read(&text, options.header),
        Format::Jailbreak => jailbreak::read(&text, options.header),
        Format::MovingAi => moving_ai::read(&text),
        Format::Ros => read_ros(&text, options),
        Format::Image => raster::drawing::read(bytes, options),
        Format::Tiled => tiled::read(&text, options),
        format @ (Format::Dxf | Format::Dwg | Format::Pdf | Format::Svg) => vector::read(bytes, format, options),
        Format::Ifc => read_ifc(bytes, options),
        Format::Text => text_map::read(&text, options),
    }
}
