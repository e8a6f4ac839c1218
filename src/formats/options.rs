//! How to read an input, and what to change in the plan once it is read.

use std::io;
use std::path::{Path, PathBuf};

use super::contest::Header;
use super::files::Files;
use super::numbers::Bounds;
use super::overrides::Overrides;
use super::price_list::PriceList;
use super::text::quoted;
use super::{Format, PlanBuilder, Reading, Role};
use crate::error::{Error, Result};
use crate::message::Hint;
use crate::plan::{Cell, Kind, Settings, Units, metres};

/// How [`read`](crate::read) treats its input. By default all is told from the input itself.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) path: Option<PathBuf>,
    pub(super) files: Files,
    pub(super) format: Option<Format>,
    pub(super) header: Header,
    pub(super) cell_size: Option<f64>,
    pub(super) threshold: Option<u8>,
    pub(super) gap: Option<f64>,
    pub(super) unknown: Option<Kind>,
    /// Left, bottom, right and top, in metres.
    pub(super) crop: Option<[f64; 4]>,
    pub(super) legend: Vec<(String, Role)>,
    /// The layers, classes and pens that block nothing, whatever they are called.
    pub(super) ignored: Vec<String>,
    /// Those that are obstacles, each with its height if that is given.
    pub(super) obstacles: Vec<(String, Option<f64>)>,
    grounds: Option<f64>,
    pub(super) page: Option<usize>,
    /// The N of a scale of 1:N.
    pub(super) paper_scale: Option<f64>,
    case: Option<usize>,
    pub(super) scale: Option<f64>,
    width: Option<f64>,
    defaults: Settings,
    pub(super) models: Option<PriceList>,
    cameras: Vec<(Spot, Option<f64>)>,
    units: Option<Units>,
    overrides: Overrides,
}

/// Where a camera is added.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Spot {
    Cell(Cell),
    Point([f64; 2]),
}

impl ReadOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which file the input is. Its extension helps to tell the format, the files that it names are looked for
    /// beside it, and the plan of a drawing refers to it. The file itself is opened only to be shown under a picture.
    pub fn path(self, path: impl AsRef<Path>) -> Self {
        Self { path: Some(path.as_ref().to_owned()), ..self }
    }

    /// Gets the files that a map names from `resolver`, and none from the disk: a ROS map's image, Tiled's tilesets
    /// and templates, and the drawing under a picture. It is given each name joined to the folder of the
    /// [`path`](Self::path), and may be asked more than once. A name may be absolute, or hold `..`.
    ///
    /// ```
    /// use floorsight::ReadOptions;
    ///
    /// let options = ReadOptions::new().path("maps/hall.yaml").cell_size(1.0).resolver(|file| {
    ///     let image = (file == std::path::Path::new("maps/hall.pgm")).then(|| b"P2 3 1 255 0 255 255".to_vec());
    ///     image.ok_or(std::io::ErrorKind::NotFound.into())
    /// });
    /// let reading = floorsight::read(b"image: hall.pgm\nresolution: 1\n", &options)?;
    /// assert_eq!(reading.plans[0].cols(), 3);
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    pub fn resolver(self, resolver: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { files: Files::of(resolver), ..self }
    }

    /// Reads the input as `format`, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says that a contest file must have its header, or that it has none. By default it may lack it.
    pub fn header(self, present: bool) -> Self {
        Self { header: if present { Header::Required } else { Header::Absent }, ..self }
    }

    /// The side of a cell in metres. Drawings, ROS maps, Tiled maps and plans with no map get a grid of this size.
    pub fn cell_size(self, metres: f64) -> Self {
        Self { cell_size: Some(metres), ..self }
    }

    /// Keeps only this case, counted from 1, of a `jailbreak` file.
    pub fn case(self, number: usize) -> Self {
        Self { case: Some(number), ..self }
    }

    /// The metres per pixel of an image or a Tiled map, or per unit of a DXF, a DWG, an IFC, a PDF or an SVG. By default an image's
    /// pixel is a cell, a tile is a metre, and the others are asked or guessed.
    pub fn scale(self, metres_per_pixel: f64) -> Self {
        Self { scale: Some(metres_per_pixel), width: None, paper_scale: None, ..self }
    }

    /// Says that a PDF, an SVG or an image is drawn at 1:`ratio` on paper, in place of its [`scale`](Self::scale). An
    /// image must state its resolution.
    pub fn paper_scale(self, ratio: f64) -> Self {
        Self { paper_scale: Some(ratio), scale: None, width: None, ..self }
    }

    /// The page of a PDF, or the storey of a DXF, a DWG or an IFC, to read, from 1. Default 1, and all of an IFC.
    pub fn page(self, number: usize) -> Self {
        Self { page: Some(number), ..self }
    }

    /// The width in metres of a whole drawing or Tiled map, in place of its [`scale`](Self::scale).
    pub fn width(self, metres: f64) -> Self {
        Self { width: Some(metres), scale: None, paper_scale: None, ..self }
    }

    /// Keeps only this part of a drawing: left, bottom, right and top, in the metres of the plan that the whole
    /// drawing gives. Places keep their coordinates.
    pub fn crop(self, bounds: [f64; 4]) -> Self {
        Self { crop: Some(bounds), ..self }
    }

    /// Pixels of a drawing that are darker than `grey` are walls. By default it is 70% of the paper's grey.
    pub fn threshold(self, grey: u8) -> Self {
        Self { threshold: Some(grey), ..self }
    }

    /// In finding the paper around a drawing's building, openings under this width count as closed. By
    /// default that is 2 m, or up to 12 m where little of the space behind is open.
    pub fn gap(self, metres: f64) -> Self {
        Self { gap: Some(metres), ..self }
    }

    /// What the unknown space of a ROS map is: wall, floor, or outside as far as it joins the image's edge. By default
    /// it is wall.
    pub fn unknown(self, kind: Kind) -> Self {
        Self { unknown: Some(kind), ..self }
    }

    /// Says what a symbol of a text map stands for, or the layers, objects and classes called `name` in a Tiled map,
    /// or the layers, classes and pens of a DXF, a PDF or an SVG.
    ///
    /// ```
    /// use floorsight::{Cell, Kind, ReadOptions, Role};
    ///
    /// let options = ReadOptions::new().legend("~", Role::Glass).legend("P", Role::Person);
    /// let plan = &floorsight::read(b"P.~\n", &options)?.plans[0];
    /// assert_eq!((plan.people(), plan.kind(Cell::new(0, 2))), (&[Cell::new(0, 0)][..], Kind::Glass));
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    pub fn legend(mut self, name: impl Into<String>, role: Role) -> Self {
        self.legend.push((name.into(), role));
        self
    }

    /// The same by a `word`, as `--legend` takes it: that of a [`Role`], or for the paths of a drawing `nothing`,
    /// `obstacle`, or the height of an obstacle with its unit.
    ///
    /// ```
    /// let options = floorsight::ReadOptions::new().meaning("SHELF", "1.4m")?.meaning("RACK", "nothing")?;
    /// let plan = floorsight::read_file("examples/pharmacy.dxf", &options)?.plans[0].to_builder();
    /// assert!(plan.obstacles.iter().all(|shelf| shelf.height == Some(1.4)) && !plan.obstacles.is_empty());
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is no such word.
    pub fn meaning(mut self, name: impl Into<String>, word: &str) -> Result<Self> {
        let word = word.trim().to_lowercase();
        match (&*word, Role::of_word(&word), metres(&word)) {
            (_, Some(role), _) => self.legend.push((name.into(), role)),
            ("nothing", ..) => self.ignored.push(name.into()),
            ("obstacle", ..) => self.obstacles.push((name.into(), None)),
            (.., Some(height)) => self.obstacles.push((name.into(), Some(Bounds::LENGTH.check("the height", height)?))),
            _ => {
                let kinds =
                    "floor, wall, door, glass, exit, person, camera, obstacle, nothing, or a height such as 1.4m";
                return Err(Error::input(format!("there is no kind {}: expected {kinds}", quoted(&word))));
            }
        }
        Ok(self)
    }

    /// Adds the ground within `metres` of a building, as [`PlanBuilder::add_grounds`] does.
    pub fn grounds(self, metres: f64) -> Self {
        Self { grounds: Some(metres), ..self }
    }

    /// Overrides the plan's default field of view.
    pub fn fov(mut self, degrees: f64) -> Self {
        self.defaults.fov = Some(degrees);
        self
    }

    /// Overrides how far the plan's cameras see by default.
    pub fn range(mut self, metres: f64) -> Self {
        self.defaults.range = Some(metres);
        self
    }

    /// Overrides the plan's default angle between the headings that are tried.
    pub fn step(mut self, degrees: f64) -> Self {
        self.defaults.step = Some(degrees);
        self
    }

    /// Adds a camera after the plan's own, as [`Plan::add_camera`](crate::Plan::add_camera) does.
    pub fn camera(mut self, cell: Cell, heading: Option<f64>) -> Self {
        self.cameras.push((Spot::Cell(cell), heading));
        self
    }

    /// The same at a `point` in metres, as [`Plan::add_camera_at`](crate::Plan::add_camera_at) does.
    pub fn camera_at(mut self, point: [f64; 2], heading: Option<f64>) -> Self {
        self.cameras.push((Spot::Point(point), heading));
        self
    }

    /// Adds the models of a price list, in place of any list before it: a CSV file or an xlsx workbook, with a vendor's
    /// headings or the keys of a [model](crate::ModelEntry). Where the plan has a model of the same name, the list's
    /// values win. A row that is no camera, or that cannot be read, is left out and named in a warning.
    ///
    /// ```
    /// let list = "Modell;Auflösung;Bildwinkel;Preis\ndome;2688x1520;103°;199,90 €";
    /// let options = floorsight::ReadOptions::new().models(list.as_bytes())?;
    /// let plan = floorsight::read(b"map = '...'", &options)?.plans[0].to_builder();
    /// assert_eq!((plan.models[0].1.price, plan.currency.as_deref()), (Some(199.9), Some("EUR")));
    /// # Ok::<(), floorsight::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it has no headings, no row that can be read, or several columns of prices. Also past 50,000 rows, 4 MiB of
    /// CSV or 60 MiB of xlsx. [`read`](crate::read) refuses a list of prices that leaves no camera for sale.
    pub fn models(self, list: &[u8]) -> Result<Self> {
        Ok(Self { models: Some(PriceList::read(list, None)?), ..self })
    }

    /// As [`models`](Self::models), with the prices of one column: that with this heading, with this part of a
    /// heading, or with this letter.
    ///
    /// # Errors
    ///
    /// As for [`models`](Self::models), and if there is no one such column.
    pub fn models_priced_by(self, list: &[u8], price_column: &str) -> Result<Self> {
        Ok(Self { models: Some(PriceList::read(list, Some(price_column))?), ..self })
    }

    /// Overrides the units that the plan's text and pictures are in.
    pub fn units(self, units: Units) -> Self {
        Self { units: Some(units), ..self }
    }

    /// Takes the models of this `name` off sale. Here and in the next two, `*` stands for any text, a name that fits
    /// nothing is an error, and the change is left out of the [plan's file](Reading::plan_file).
    pub fn without(mut self, name: impl Into<String>) -> Self {
        self.overrides.without.push(name.into());
        self
    }

    /// Asks only about the zones and doors of a building that have this `name`, or one that is given in the same way.
    /// The zones within them and the doors into them count too. Others lose their weight and what they ask to have seen,
    /// other rooms get no camera, and private zones stay private.
    pub fn only(mut self, name: impl Into<String>) -> Self {
        self.overrides.only.push(name.into());
        self
    }

    /// Keeps the zones of a building that have this `name` out of every picture.
    pub fn private(mut self, name: impl Into<String>) -> Self {
        self.overrides.private.push(name.into());
        self
    }

    /// Makes the changes that come before a plan is built.
    pub(super) fn adjust(&self, builder: &mut PlanBuilder, warnings: &mut Vec<String>) -> Result<()> {
        self.cell_size.into_iter().for_each(|metres| builder.set_cell_size(metres));
        self.models.iter().try_for_each(|list| list.add_to(builder, warnings))
    }

    /// These options for one reading, which notes the files that its own input names.
    pub(super) fn anew(&self) -> Self {
        Self { files: self.files.anew(), ..self.clone() }
    }

    /// The file that the input calls `name`.
    pub(super) fn beside(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(name)
    }

    /// The bytes of the file that the input calls `name`.
    pub(super) fn load(&self, name: &str) -> Result<Vec<u8>> {
        self.files.load(&self.beside(name))
    }

    pub(super) fn check(&self) -> Result<()> {
        let numbers = [
            ("the cell size", self.cell_size, Bounds::LENGTH),
            ("the scale", self.scale, Bounds::LENGTH),
            ("the width", self.width, Bounds::LENGTH),
            ("the paper scale", self.paper_scale, Bounds::RATIO),
            ("the gap", self.gap, Bounds::GAP),
            ("the field of view", self.defaults.fov, Bounds::FOV),
            ("the range", self.defaults.range, Bounds::RANGE),
            ("the step", self.defaults.step, Bounds::STEP),
        ];
        for (name, value, bounds) in numbers {
            value.map(|value| bounds.check(name, value)).transpose()?;
        }
        if let Some(edges @ [left, bottom, right, top]) = self.crop {
            edges.into_iter().try_for_each(|edge| Bounds::COORDINATE.check("an edge of the crop", edge).map(drop))?;
            if left >= right || bottom >= top {
                return Err(Error::input("the crop holds nothing").with_help("give its left, bottom, right and top"));
            }
        }
        let names =
            self.legend.iter().map(|it| &it.0).chain(self.obstacles.iter().map(|it| &it.0)).chain(&self.ignored);
        let names = Vec::from_iter(names);
        match (0..names.len()).find(|&at| names[..at].contains(&names[at])) {
            Some(at) => Err(Error::input(format!("the legend names {} twice", quoted(names[at])))),
            None => Ok(()),
        }
    }

    /// The scale of a picture that is `pixels` wide, if one was given.
    pub(super) fn metres_per_pixel(&self, pixels: f64) -> Option<f64> {
        self.scale.or(self.width.map(|metres| metres / pixels))
    }

    /// Does what is the same for every format.
    pub(super) fn apply(&self, reading: &mut Reading) -> Result<()> {
        reading.warn(self.ignored(reading.format));
        if let Some(case) = self.case {
            let cases = reading.plans.len();
            if !(1..=cases).contains(&case) {
                return Err(Error::input(format!("there is no case {case}: the input has {cases}")));
            }
            reading.plans = vec![reading.plans.swap_remove(case - 1)];
        }
        let mut warnings = Vec::new();
        for plan in &mut reading.plans {
            match self.cell_size.filter(|&metres| metres != plan.cell_size) {
                Some(cell_size) if plan.is_building() => {
                    *plan = PlanBuilder { cell_size: Some(cell_size), ..plan.to_builder() }.reading()?.plans.remove(0);
                }
                cell_size => plan.cell_size = cell_size.unwrap_or(plan.cell_size),
            }
            if let Some(metres) = self.grounds {
                let mut builder = plan.to_builder();
                builder.add_grounds_of(plan, metres)?;
                *plan = builder.reading()?.plans.remove(0);
            }
            plan.defaults = self.defaults.or(plan.defaults);
            if let Some(list) = self.models.as_ref().filter(|_| reading.format != Format::Plan) {
                list.give_to(plan, &mut warnings)?;
            }
            self.cameras.iter().try_for_each(|&(spot, heading)| match spot {
                Spot::Cell(cell) => plan.add_camera(cell, heading),
                Spot::Point(point) => plan.add_camera_at(point, heading),
            })?;
            plan.units = self.units.unwrap_or(plan.units);
            self.overrides.apply(plan, &mut warnings)?;
        }
        reading.warn(warnings);
        Ok(())
    }

    /// A warning for each option that was given and that `format` has no use for.
    fn ignored(&self, format: Format) -> impl Iterator<Item = String> {
        use Format::{Cctv, Dwg, Dxf, Ifc, Image, Jailbreak, Pdf, Ros, Svg, Text, Tiled};
        let uses: [(String, bool, &[Format]); 12] = [
            (Hint::NoHeader.named(), self.header == Header::Absent, &[Cctv, Jailbreak]),
            (Hint::Scale.named(), self.scale.is_some(), &[Image, Tiled, Dxf, Dwg, Ifc, Pdf, Svg]),
            (Hint::Scale.set("1:N"), self.paper_scale.is_some(), &[Image, Pdf, Svg]),
            (Hint::Width.named(), self.width.is_some(), &[Image, Tiled, Dxf, Dwg, Pdf, Svg]),
            (Hint::Page.named(), self.page.is_some(), &[Pdf, Dxf, Dwg, Ifc]),
            (Hint::Crop.named(), self.crop.is_some(), &[Image, Dxf, Dwg, Pdf, Svg]),
            (Hint::Threshold.named(), self.threshold.is_some(), &[Image, Pdf, Svg]),
            (Hint::Gap.named(), self.gap.is_some(), &[Image, Dxf, Dwg, Pdf, Svg]),
            (Hint::Unknown.named(), self.unknown.is_some(), &[Ros]),
            (Hint::Legend.set("NAME=nothing"), !self.ignored.is_empty(), &[Dxf, Dwg, Ifc, Pdf, Svg]),
            (Hint::Legend.set("NAME=HEIGHT"), !self.obstacles.is_empty(), &[Dxf, Dwg, Ifc, Pdf, Svg]),
            (Hint::Legend.named(), !self.legend.is_empty(), &[Image, Tiled, Text, Dxf, Dwg, Ifc, Pdf, Svg]),
        ];
        let unused = uses.into_iter().filter(move |(_, is_given, formats)| *is_given && !formats.contains(&format));
        unused.map(move |(option, ..)| format!("{option} has no effect on the {format} format"))
    }
}
