//! The one way from a description to a [`Plan`]: every value is checked here, and a refusal says which one is wrong.

mod building;
mod cameras;
mod doorway;
mod fault;
mod grounds;
mod legend;
mod migration;
mod model_entry;
mod models;
mod paint;
mod pairs;
mod parts;
mod shapes;
mod terms;
mod unbuild;
mod work;

use std::sync::Arc;

use self::fault::Checked;
pub(super) use self::fault::{Detail, Fault, Part};
use self::migration::Origin;
pub use self::model_entry::ModelEntry;
pub(super) use self::models::{check as check_models, doubts};
pub use self::parts::{CameraEntry, Defaults, LegendEntry, PlanBuilder};
use super::numbers::{Bounds, resampled_cell_count};
use super::symbol_map::{self, Refusal};
use super::text::{quoted, span_in};
use super::{Format, ReadOptions, Reading};
use crate::error::{Error, Result};
use crate::plan::scan::TOLERANCE;
use crate::plan::{Drawing, Margins, Plan, Sketch, Symbol};

/// Ends the sentence "it is only for".
const BUILDING: &str = "a building, which is a plan with no `map`";

impl PlanBuilder {
    /// An empty description. It needs a `map`, or the items of a building.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks every value and makes the plan. The result holds the one plan and the warnings about it, and
    /// [writes](Reading::plan_file) it as a plan file.
    ///
    /// # Errors
    ///
    /// If a value is wrong, naming its item, camera or symbol. Also past 25 million cells, or if the shapes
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
        builder.migrate(&mut warnings).map_err(|fault| self.explain(*fault))?;
        options.adjust(&mut builder, &mut warnings)?;
        let mut reading = builder.reading()?;
        reading.warn(warnings);
        reading.with_drawing_found(options).finish(options)
    }

    /// The plan and its warnings, before any option is applied.
    pub(super) fn reading(&self) -> Result<Reading> {
        let mut warnings = Vec::new();
        let plan = self.assemble(self.map.as_deref(), &mut warnings).map_err(|fault| self.explain(*fault))?;
        Ok(Reading::new(Format::Plan, vec![plan], warnings))
    }

    /// The error of `fault`, which says what it is about.
    fn explain(&self, Fault { error, part, .. }: Fault) -> Error {
        match part {
            Part::Symbol(at) => error.within(&format!("symbol {}", quoted(&self.legend[at].0))),
            Part::Model(at) => error.within(&format!("model {}", quoted(&self.models[at].0))),
            Part::Floor(at) | Part::Drawing(Some(at)) => error.within(&format!("floor {}", quoted(&self.floors[at].0))),
            Part::Item(kind, at) => error.within(&format!("{kind} {}", at + 1)),
            Part::Top | Part::Defaults | Part::Quote | Part::Drawing(None) => error,
        }
    }

    /// The plan, with `map` in place of its own, so that a large one need not be copied.
    pub(super) fn assemble(&self, map: Option<&str>, warnings: &mut Vec<String>) -> Checked<Plan> {
        self.check_frame()?;
        let plan = match (map, self.first_item()) {
            (Some(_), None) => self.grid(map, warnings)?,
            (Some(_), Some(part)) => {
                let error = Error::input(format!("a plan with a `map` is a grid, and has no {}", part.noun()));
                let help = "draw it on the map, or leave the map out and give the whole building in metres";
                return Err(part.blame("", error.with_help(help)));
            }
            (None, _) if self.has_loose_shapes() => {
                let Some(reason) = self.reason_for_grid() else {
                    let mut building = self.clone();
                    building.migrate(warnings)?;
                    return building.assemble(None, warnings);
                };
                warnings.push(format!("the shapes are painted on a grid and give no exact building, since {reason}"));
                self.grid(None, warnings)?
            }
            (None, None) if self.size.is_none() && self.version < Some(3) => self.grid(None, warnings)?,
            (None, _) => self.erect().map_err(|fault| self.at_its_shape(fault))?,
        };
        self.furnish(plan, warnings)
    }

    /// `fault`, moved to the shape that its item was.
    fn at_its_shape(&self, fault: Box<Fault>) -> Box<Fault> {
        let is_it = |origin: &&Origin| matches!(fault.part, Part::Item(kind, at) if (kind, at) == origin.item);
        match self.origins.iter().find(is_it) {
            Some(origin) => Part::Item("shape", origin.shape).blame("", fault.error),
            None => fault,
        }
    }

    fn check_frame(&self) -> Checked<()> {
        Part::Top.number("cell_size", self.cell_size, Bounds::LENGTH)?;
        let (origin, size) = (self.origin.unwrap_or_default(), self.size.unwrap_or([1.0; 2]));
        Part::Top.numbers("origin", ["the origin's x", "the origin's y"], origin, Bounds::COORDINATE)?;
        Part::Top.numbers("size", ["the width", "the height"], size, Bounds::LENGTH)
    }

    fn model_names(&self) -> Vec<&str> {
        self.models.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The built-in symbols and those of the legend.
    fn symbols(&self) -> Checked<Vec<Symbol>> {
        let (mut legend, models) = (Symbol::built_in(), self.model_names());
        for (at, (text, entry)) in self.legend.iter().enumerate() {
            let symbol = legend::symbol(Part::Symbol(at), text, entry, &models)?;
            symbol_map::define(&mut legend, symbol).map_err(|error| Part::Symbol(at).blame("", error))?;
        }
        Ok(legend)
    }

    /// A plan on a grid, with no cameras yet.
    fn grid(&self, map: Option<&str>, warnings: &mut Vec<String>) -> Checked<Plan> {
        let (legend, cell_size) = (self.symbols()?, self.cell_size.unwrap_or(1.0));
        let mut plan = match (map, self.size) {
            (Some(rows), None) => from_map(rows, legend, warnings)?,
            (None, Some(size)) => blank(size, cell_size, legend)?,
            (Some(_), Some(_)) => return Err(Part::Top.refuse("size", "a plan has a `map` or a `size`, not both")),
            (None, None) => {
                let help = "a building has items in metres instead, such as [[wall]] and [[zone]]";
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
        let Defaults { standoff, spacing, clearance, .. } = self.defaults;
        let margins = [("standoff", standoff), ("spacing", spacing), ("clearance", clearance)];
        Part::Defaults.require_uses(margins.map(|(key, value)| (key, value.is_some(), (false, BUILDING))))?;
        self.equip(&mut plan)?;
        for &model in plan.legend.iter().flat_map(|symbol| &symbol.models).flatten() {
            plan.models[model].is_asked_for = true;
        }
        Ok(plan)
    }

    /// Gives `plan` what a grid and a building have alike: the defaults, the models and the drawing.
    fn equip(&self, plan: &mut Plan) -> Checked<()> {
        let Defaults { standoff, spacing, clearance, max_side, max_down, .. } = self.defaults;
        let setting = |key, value| Part::Defaults.setting(key, value);
        plan.margins = Margins {
            standoff: setting("standoff", standoff)?,
            spacing: setting("spacing", spacing)?,
            clearance: setting("clearance", clearance)?,
            max_side: setting("max_side", max_side)?,
            max_down: setting("max_down", max_down)?,
        };
        plan.defaults = Part::Defaults.settings(self.defaults.settings())?;
        plan.density = legend::density(Part::Defaults, self.defaults.density.as_ref())?;
        (plan.mounts, plan.currency) = (self.defaults.mounts.unwrap_or_default(), self.currency.clone());
        plan.models = models::check(&self.models)?;
        self.drawing.iter().try_for_each(|drawing| check_drawing(Part::Drawing(None), drawing))?;
        plan.drawing.clone_from(&self.drawing);
        plan.intended.clone_from(&self.intended);
        self.give_terms(plan)
    }

    /// The last step of building: gives `plan` the cameras.
    pub(super) fn furnish(&self, mut plan: Plan, warnings: &mut Vec<String>) -> Checked<Plan> {
        cameras::place(&mut plan, &self.cameras, warnings)?;
        // A plan with cameras and no prices may only ever be asked about those cameras.
        let checked = match (plan.is_building(), plan.cameras.is_empty() || plan.has_prices()) {
            (true, true) => plan.models_for_sale().map(drop),
            (true, false) => Ok(()),
            (false, may_be_added) => models::require_heights(&plan, may_be_added),
        };
        checked.map_err(|error| Part::Defaults.blame("height", error))?;
        warnings.extend(models::doubts(&plan).chain(terms::doubts(&plan)));
        Ok(plan)
    }

    /// Sets the cell size. If there is no map, the cameras keep their places on the floor.
    pub(super) fn set_cell_size(&mut self, metres: f64) {
        if self.cell_size.unwrap_or(1.0) != metres {
            self.pin_cameras();
        }
        self.cell_size = Some(metres);
    }

    /// Gives each camera that is on a cell of the `size` its place in metres.
    fn pin_cameras(&mut self) {
        let cell_size = self.cell_size.unwrap_or(1.0);
        let Some(frame) = self.frame().filter(|_| cell_size > 0.0) else { return };
        for camera in &mut self.cameras {
            if let (Some(row), Some(col), None) = (camera.row, camera.col, camera.at) {
                let at = [frame.x0 + (f64::from(col) + 0.5) * cell_size, frame.y1 - (f64::from(row) + 0.5) * cell_size];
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
    let [cols, rows] = size.map(|metres| whole_cells(metres / cell_size));
    let blame = |error| Part::Top.blame("size", error);
    let cells = resampled_cell_count(rows, cols).map_err(blame)?;
    let outside = symbol_map::outside_id(&mut legend).map_err(blame)?;
    Ok(Plan::new(rows, cols, vec![outside; cells], legend))
}

fn check_drawing(part: Part, drawing: &Drawing) -> Checked<()> {
    let names = ["the left edge", "the bottom edge", "the right edge", "the top edge"];
    part.numbers("bounds", names, drawing.bounds, Bounds::COORDINATE)?;
    part.number("turn", drawing.turn, Bounds::HEADING)?;
    match drawing.bounds {
        [left, bottom, right, top] if left >= right || bottom >= top => {
            let error = Error::input("the drawing's bounds hold nothing");
            Err(part.blame("bounds", error.with_help("write them as [left, bottom, right, top]")))
        }
        _ if drawing.page == Some(0) => Err(part.refuse("page", "there is no page 0; the first is 1")),
        _ => Ok(()),
    }
}
