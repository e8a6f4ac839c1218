//! The one way from a description to a [`Plan`]: every value is checked here, and a refusal says which one is wrong.

mod cameras;
mod doorway;
mod legend;
mod models;
mod paint;
mod pairs;
mod parts;
mod unbuild;
mod work;

use std::ops::Range;
use std::sync::Arc;

pub(super) use self::models::{check as check_models, doubts};
pub use self::parts::{CameraEntry, Defaults, LegendEntry, ModelEntry, PlanBuilder};
use super::numbers::{Bounds, resampled_cell_count};
use super::symbol_map::{self, Refusal};
use super::text::{quoted, span_in};
use super::{Format, ReadOptions, Reading};
use crate::error::{Error, Result};
use crate::plan::scan::TOLERANCE;
use crate::plan::{Drawing, Plan, Settings, Sketch, Symbol};

/// A table of a plan.
#[derive(Debug, Clone, Copy)]
pub(super) enum Part {
    Top,
    Defaults,
    Drawing,
    Symbol(usize),
    Model(usize),
    Camera(usize),
    Shape(usize),
}

/// A refusal, and the value that it is about.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) error: Error,
    pub(super) part: Part,
    /// Empty for the part as a whole.
    pub(super) key: &'static str,
    pub(super) detail: Detail,
}

/// What more is known of a fault's place.
#[derive(Debug)]
pub(super) enum Detail {
    None,
    /// Which item of a list.
    Item(usize),
    /// The bytes of the map that are not in the legend.
    Symbol(Range<usize>),
    /// The camera that is already on the cell.
    Rival(usize),
}

type Checked<T> = std::result::Result<T, Box<Fault>>;

impl Part {
    fn blame(self, key: &'static str, error: Error) -> Box<Fault> {
        self.blame_in(key, Detail::None, error)
    }

    fn blame_in(self, key: &'static str, detail: Detail, error: Error) -> Box<Fault> {
        Box::new(Fault { error, part: self, key, detail })
    }

    fn refuse(self, key: &'static str, message: impl Into<String>) -> Box<Fault> {
        self.blame(key, Error::input(message))
    }

    fn number(self, key: &'static str, number: Option<f64>, bounds: Bounds) -> Checked<Option<f64>> {
        number.map(|number| bounds.check(key, number).map_err(|error| self.blame(key, error))).transpose()
    }

    /// Checks a list of numbers, each under its name.
    fn numbers<const N: usize>(
        self,
        key: &'static str,
        names: [&str; N],
        list: [f64; N],
        bounds: Bounds,
    ) -> Checked<()> {
        (0..N).try_for_each(|item| {
            let checked = bounds.check(names[item], list[item]);
            checked.map(drop).map_err(|error| self.blame_in(key, Detail::Item(item), error))
        })
    }

    fn settings(self, settings: Settings) -> Checked<Settings> {
        for (key, value) in settings.by_key() {
            Bounds::of_setting(key).map(|bounds| self.number(key, value, bounds)).transpose()?;
        }
        Ok(settings)
    }
}

impl PlanBuilder {
    /// An empty description. It needs a `size` or a `map`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks every value and makes the grid. The result holds the one plan and the warnings about it, and
    /// [writes](Reading::plan_file) it as a plan file.
    ///
    /// # Errors
    ///
    /// If a value is wrong, naming its shape, camera or symbol. Also past 25 million cells, or if the shapes
    /// together cover 200 million.
    pub fn build(&self) -> Result<Reading> {
        self.build_with(&ReadOptions::new())
    }

    /// Gives what [`read`](crate::read) gives for this plan as a file: the drawing is found by the path and the
    /// resolver of `options`, and their settings take the place of the plan's.
    ///
    /// # Errors
    ///
    /// As for [`Self::build`], and if an option is wrong.
    pub fn build_with(&self, options: &ReadOptions) -> Result<Reading> {
        options.check()?;
        let options = &options.anew();
        let (mut builder, mut warnings) = (self.clone(), Vec::new());
        options.adjust(&mut builder, &mut warnings)?;
        let mut reading = builder.reading()?;
        reading.warnings.extend(warnings);
        reading.with_drawing_found(options).finish(options)
    }

    /// The plan and its warnings, before any option is applied.
    pub(super) fn reading(&self) -> Result<Reading> {
        let mut warnings = Vec::new();
        let plan = self.assemble(self.map.as_deref(), &mut warnings).map_err(|fault| match fault.part {
            Part::Symbol(at) => fault.error.within(&format!("symbol {}", quoted(&self.legend[at].0))),
            Part::Model(at) => fault.error.within(&format!("model {}", quoted(&self.models[at].0))),
            Part::Camera(at) => fault.error.within(&format!("camera {}", at + 1)),
            Part::Shape(at) => fault.error.within(&format!("shape {}", at + 1)),
            Part::Top | Part::Defaults | Part::Drawing => fault.error,
        })?;
        Ok(Reading::new(Format::Plan, vec![plan], warnings))
    }

    /// The plan, with `map` in place of its own, so that a large one need not be copied.
    pub(super) fn assemble(&self, map: Option<&str>, warnings: &mut Vec<String>) -> Checked<Plan> {
        let mut legend = Symbol::built_in();
        for (at, (text, entry)) in self.legend.iter().enumerate() {
            let symbol = legend::symbol(Part::Symbol(at), text, entry)?;
            symbol_map::define(&mut legend, symbol).map_err(|error| Part::Symbol(at).blame("", error))?;
        }
        let cell_size = Part::Top.number("cell_size", self.cell_size, Bounds::LENGTH)?.unwrap_or(1.0);
        if let Some(origin) = self.origin {
            Part::Top.numbers("origin", ["the origin's x", "the origin's y"], origin, Bounds::COORDINATE)?;
        }
        let mut plan = match (map, self.size) {
            (Some(rows), None) => from_map(rows, legend, warnings)?,
            (None, Some(size)) => blank(size, cell_size, legend)?,
            (Some(_), Some(_)) => return Err(Part::Top.refuse("size", "a plan has a `map` or a `size`, not both")),
            (None, None) => {
                let help = "a plan of shapes gives its width and height in metres instead, as in size = [30, 18]";
                return Err(Part::Top.blame("", Error::input("missing key `map`").with_help(help)));
            }
        };
        (plan.cell_size, plan.origin) = (cell_size, self.origin);
        if map.is_none() || !self.shapes.is_empty() {
            let symbols = plan.legend.len();
            plan.origin.get_or_insert_default();
            paint::paint(&mut plan, &self.shapes, warnings)?;
            let sketch = Sketch { size: self.size, map: map.map(str::to_owned), shapes: self.shapes.clone(), symbols };
            plan.sketch = Some(Arc::new(sketch));
        }
        plan.defaults = Part::Defaults.settings(self.defaults.settings())?;
        plan.density = legend::density(Part::Defaults, self.defaults.density.as_ref())?;
        (plan.mounts, plan.currency) = (self.defaults.mounts.unwrap_or_default(), self.currency.clone());
        plan.models = models::check(&self.models)?;
        plan.drawing = self.drawing.as_ref().map(drawing).transpose()?;
        self.furnish(plan, warnings)
    }

    /// The last step of building: gives `plan` the cameras.
    pub(super) fn furnish(&self, mut plan: Plan, warnings: &mut Vec<String>) -> Checked<Plan> {
        plan.cameras = cameras::place(&plan, &self.cameras, warnings)?;
        warnings.extend(models::doubts(&plan));
        Ok(plan)
    }

    /// Sets the cell size. If there is no map, the cameras keep their places on the floor.
    pub(super) fn set_cell_size(&mut self, metres: f64) {
        let old = self.cell_size.replace(metres).unwrap_or(1.0);
        let Some([_, height]) = self.size.filter(|_| old != metres && old > 0.0) else { return };
        let ([left, bottom], rows) = (self.origin.unwrap_or_default(), whole_cells(height / old) as f64);
        for camera in &mut self.cameras {
            if let (Some(row), Some(col), None) = (camera.row, camera.col, camera.at) {
                let at = [left + (f64::from(col) + 0.5) * old, bottom + (rows - f64::from(row) - 0.5) * old];
                (camera.row, camera.col, camera.at) = (None, None, Some(at.map(crate::plan::to_micrometre)));
            }
        }
    }
}

fn from_map(rows: &str, legend: Vec<Symbol>, warnings: &mut Vec<String>) -> Checked<Plan> {
    symbol_map::parse(rows, legend, warnings).map_err(|Refusal { error, symbol }| {
        let Some(symbol) = symbol else { return Part::Top.blame("map", error) };
        let help = if symbol.starts_with(char::is_whitespace) {
            "write outside with plain spaces".into()
        } else {
            adding(symbol)
        };
        Part::Top.blame_in("map", span_in(rows, symbol).map_or(Detail::None, Detail::Symbol), error.with_help(help))
    })
}

/// How to add `symbol` to the legend.
fn adding(symbol: &str) -> String {
    format!("add a line such as {} = {{ kind = \"floor\" }} under [legend]", toml_edit::Key::new(symbol))
}

fn whole_cells(cells: f64) -> usize {
    ((cells - TOLERANCE).ceil() as usize).max(1)
}

/// A grid of `size` metres that is all outside.
fn blank(size: [f64; 2], cell_size: f64, mut legend: Vec<Symbol>) -> Checked<Plan> {
    Part::Top.numbers("size", ["the width", "the height"], size, Bounds::LENGTH)?;
    let [cols, rows] = size.map(|metres| whole_cells(metres / cell_size));
    let blame = |error| Part::Top.blame("size", error);
    let cells = resampled_cell_count(rows, cols).map_err(blame)?;
    let outside = symbol_map::outside_id(&mut legend).map_err(blame)?;
    Ok(Plan::new(rows, cols, vec![outside; cells], legend))
}

fn drawing(drawing: &Drawing) -> Checked<Drawing> {
    let names = ["the left edge", "the bottom edge", "the right edge", "the top edge"];
    Part::Drawing.numbers("bounds", names, drawing.bounds, Bounds::COORDINATE)?;
    match drawing.bounds {
        [left, bottom, right, top] if left >= right || bottom >= top => {
            let error = Error::input("the drawing's bounds hold nothing");
            Err(Part::Drawing.blame("bounds", error.with_help("write them as [left, bottom, right, top]")))
        }
        _ if drawing.page == Some(0) => Err(Part::Drawing.refuse("page", "there is no page 0; the first is 1")),
        _ => Ok(drawing.clone()),
    }
}
