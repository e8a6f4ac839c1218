//! A plan: a building or a grid, with its people, its cameras and their models.

mod body;
mod camera;
mod cell;
mod contents;
mod density;
mod design;
pub(crate) mod doors;
mod fleet;
mod items;
mod length;
mod lens;
mod mounts;
mod number_or_text;
mod run;
pub(crate) mod scan;
mod shape;
mod site;
mod symbol;
mod terms;
mod units;

use std::sync::Arc;

pub(crate) use body::Body;
pub(crate) use camera::{Camera, CameraModel, RayType, money, normal_heading};
pub use cell::{Cell, Direction};
pub use density::Density;
pub(crate) use density::NAMED_DENSITIES;
pub(crate) use design::lacks_height;
pub(crate) use fleet::{Fleet, Unit};
pub use items::{CameraStatus, DoorEntry, FloorEntry, HeadEntry, PersonEntry, PoleEntry, Sight, SolidEntry, Task};
pub(crate) use items::{Demands, Margins};
pub use items::{HubEntry, WindowEntry, ZoneEntry};
pub use length::Length;
pub(crate) use length::{lengths, metres, pair_with_unit};
#[cfg(feature = "render")]
pub(crate) use lens::TARGET_HEIGHT;
pub(crate) use lens::{Lens, Settings, TOLERANCE, is_in_front};
pub use mounts::Mounts;
pub(crate) use run::{Listed, Stated};
pub(crate) use shape::Sketch;
pub use shape::{Drawing, Shape};
pub(crate) use site::{Entries, REACH, Site, View, crosses};
pub use symbol::{Kind, Must};
pub(crate) use symbol::{MAX_WEIGHT, Symbol};
pub use terms::{ItemEntry, QuoteEntry};
pub use units::Units;
pub(crate) use units::decimal;

use crate::error::{Error, Result};

/// The most cells that a plan may have.
pub(crate) const MAX_CELLS: usize = 25_000_000;

/// A building in metres or a floor on a grid, with its people and cameras. Get one from [`read`](crate::read) or a
/// [`PlanBuilder`](crate::PlanBuilder). The cells of a building are a view of its first floor.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// Each cell's place in `legend`, row by row.
    pub(crate) grid: Vec<u16>,
    pub(crate) legend: Vec<Symbol>,
    /// Metres per cell.
    pub(crate) cell_size: f64,
    /// The map coordinates of the lower left corner.
    pub(crate) origin: Option<[f64; 2]>,
    pub(crate) defaults: Settings,
    /// Asked of all floor and doors that name none.
    pub(crate) density: Option<Density>,
    pub(crate) models: Vec<CameraModel>,
    pub(crate) currency: Option<String>,
    pub(crate) units: Units,
    /// Its logo is found from the working folder, and may be missing.
    pub(crate) terms: Option<QuoteEntry>,
    pub(crate) items: Vec<ItemEntry>,
    /// Only the editor reads these.
    pub(crate) intended: Vec<String>,
    pub(crate) margins: Margins,
    /// Those that are there or are proposed.
    pub(crate) cameras: Vec<Camera>,
    /// Those that are to be taken down, each with its place among all that the plan lists, in that order.
    pub(crate) removed: Vec<(usize, Camera)>,
    /// Row by row, each on its own floor cell.
    pub(crate) people: Vec<Cell>,
    pub(crate) mounts: Mounts,
    /// What shapes say about a mount on each cell. Empty if none says anything.
    pub(crate) mount_marks: Vec<Option<bool>>,
    /// What the grid was painted from, unless it is a plain map.
    pub(crate) sketch: Option<Arc<Sketch>>,
    /// Its file is found from the working folder, and may be missing.
    pub(crate) drawing: Option<Drawing>,
    /// The geometry of a building.
    pub(crate) site: Option<Arc<Site>>,
    /// The floors that a building names, with their drawings as above.
    pub(crate) floors: Vec<(String, FloorEntry)>,
    /// The floor that the cells and the people are of.
    pub(crate) floor: usize,
    pub(crate) stated: Option<Arc<Stated>>,
    pub(crate) listed: Option<Arc<Listed>>,
}

impl Plan {
    /// A plan with no cameras, and a person on each cell whose symbol has one.
    pub(crate) fn new(rows: usize, cols: usize, grid: Vec<u16>, legend: Vec<Symbol>) -> Self {
        assert_eq!(grid.len(), rows * cols);
        let mut plan = Self {
            rows,
            cols,
            grid,
            legend,
            cell_size: 1.0,
            origin: None,
            defaults: Settings::default(),
            density: None,
            models: Vec::new(),
            currency: None,
            units: Units::Metres,
            terms: None,
            items: Vec::new(),
            intended: Vec::new(),
            margins: Margins::default(),
            cameras: Vec::new(),
            removed: Vec::new(),
            people: Vec::new(),
            mounts: Mounts::Walls,
            mount_marks: Vec::new(),
            sketch: None,
            drawing: None,
            site: None,
            floors: Vec::new(),
            floor: 0,
            stated: None,
            listed: None,
        };
        plan.find_people();
        plan
    }

    /// Puts a person on each cell whose symbol has one, and on no other.
    pub(crate) fn find_people(&mut self) {
        let first = self.legend.iter().position(|symbol| symbol.person).unwrap_or(usize::MAX);
        // The greatest id in a block is found with vector instructions, and rules most blocks out.
        let blocks = (0..).step_by(256).zip(self.grid.chunks(256));
        let likely = blocks.filter(|(_, ids)| usize::from(ids.iter().fold(0, |most, &id| id.max(most))) >= first);
        let people = likely.flat_map(|(start, ids)| start..start + ids.len()).filter(|&at| self.symbol(at).person);
        self.people = people.map(|index| self.cell(index)).collect();
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The side of a cell in metres.
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// The units that its text and pictures are in.
    pub fn units(&self) -> Units {
        self.units
    }

    /// What `cell` is made of. All beyond the grid is outside.
    pub fn kind(&self, cell: Cell) -> Kind {
        self.index(cell).map_or(Kind::Outside, |index| self.symbol(index).kind)
    }

    /// Where the people stand, row by row.
    pub fn people(&self) -> &[Cell] {
        &self.people
    }

    /// The `x` and `y` of the centre of `cell` in map coordinates, if the plan has an origin.
    pub fn position(&self, cell: Cell) -> Option<[f64; 2]> {
        self.origin.map(|_| self.centre(cell))
    }

    /// The drawing that is shown under its pictures. Its file is named from the working folder, and may be missing.
    pub fn drawing(&self) -> Option<&Drawing> {
        self.drawing_of(self.floor)
    }

    /// Adds a person, unless one stands there already.
    ///
    /// # Errors
    ///
    /// If `cell` is not floor. The message names the nearest floor cell.
    pub fn add_person(&mut self, cell: Cell) -> Result<()> {
        self.require_floor(cell, "the person")?;
        if self.is_building() {
            return self.add_person_at(self.centre(cell));
        }
        if let Err(at) = self.people.binary_search(&cell) {
            self.people.insert(at, cell);
        }
        Ok(())
    }

    /// Adds a cone camera with the plan's defaults, and with today's `heading` in degrees if it has one.
    ///
    /// # Errors
    ///
    /// If `cell` is not floor or holds a camera, or if `heading` is not finite.
    pub fn add_camera(&mut self, cell: Cell, heading: Option<f64>) -> Result<()> {
        self.require_floor(cell, "the camera")?;
        if self.is_building() {
            return self.add_camera_at(self.centre(cell), heading);
        }
        if self.cameras.iter().any(|camera| camera.cell == cell) {
            return Err(Error::input(format!("there is already a camera at {cell}")));
        }
        if heading.is_some_and(|degrees| !degrees.is_finite()) {
            return Err(Error::input(format!("the heading of the camera at {cell} is not a finite number")));
        }
        self.cameras.push(Camera { heading: heading.map(normal_heading), ..Camera::new(cell) });
        Ok(())
    }

    /// The place of one of [`Self::cameras`] among all that the plan lists.
    #[cfg(feature = "editor")]
    pub(crate) fn place_in_file(&self, camera: usize) -> usize {
        self.removed.iter().fold(camera, |place, &(removed, _)| place + usize::from(removed <= place))
    }

    /// The place of `cell` in `grid`, unless it lies beyond.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let (row, col) = (usize::try_from(cell.row).ok()?, usize::try_from(cell.col).ok()?);
        (row < self.rows && col < self.cols).then(|| row * self.cols + col)
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell::new((index / self.cols) as i32, (index % self.cols) as i32)
    }

    pub(crate) fn symbol(&self, index: usize) -> &Symbol {
        &self.legend[usize::from(self.grid[index])]
    }

    /// Each setting from the camera, else its model, else the plan.
    fn stated_settings(&self, camera: &Camera) -> Settings {
        let of_model = camera.model.map_or_else(Settings::default, |model| self.models[model].settings);
        camera.settings.or(of_model).or(self.defaults)
    }

    /// The settings of `camera`, with the picture and the reach that its zoom gives it.
    pub(crate) fn settings(&self, camera: &Camera) -> Settings {
        let stated = self.stated_settings(camera);
        let Some((optics, fov)) = stated.fov.filter(|_| self.zooms(camera)).map(|fov| (self.optics(camera), fov))
        else {
            return stated;
        };
        let (vertical_fov, detect) =
            (optics.vertical_fov_at(fov), stated.detect.map(|metres| metres * optics.fov[1] / fov));
        Settings { vertical_fov: vertical_fov.or(stated.vertical_fov), detect, ..stated }
    }

    /// Whether `camera` has a zoom lens.
    pub(crate) fn zooms(&self, camera: &Camera) -> bool {
        camera.model.is_some_and(|model| self.models[model].zoom().is_some())
    }

    pub(crate) fn lens(&self, camera: &Camera) -> Lens {
        let model = camera.model.filter(|&model| self.models[model].is_asked_for);
        Lens { model, ..self.settings(camera).lens(self.cell_size) }
    }

    /// The most degrees that a camera may be to the side of the faces on `symbol`, and may look down on them.
    pub(crate) fn face_angles(&self, symbol: &Symbol) -> [f64; 2] {
        let (usual, stated) = (floorsight_building::Need::default(), self.margins);
        [
            symbol.max_side.or(stated.max_side).unwrap_or(usual.max_side),
            symbol.max_down.or(stated.max_down).unwrap_or(usual.max_down),
        ]
    }

    /// The pixels per metre that are asked of floor that names none.
    pub(crate) fn default_density(&self) -> Option<f64> {
        self.density.as_ref()?.pixels_per_metre().filter(|&asked| asked > 0.0)
    }

    /// The pixels per metre that are asked of the cells of `symbol`.
    pub(crate) fn density_of(&self, symbol: &Symbol) -> Option<f64> {
        let counts = matches!(symbol.kind, Kind::Floor | Kind::Door) && !symbol.is_private();
        symbol.density.as_ref().or(self.density.as_ref())?.pixels_per_metre().filter(|&asked| counts && asked > 0.0)
    }

    /// Whether no symbol asks more, or less, of a camera than watching a walker does.
    pub(crate) fn watches_what_it_serves(&self) -> bool {
        let has_optics = self.density.is_some() || !self.models.is_empty();
        let mut settings = self.cameras.iter().map(|camera| camera.settings).chain([self.defaults]);
        let has_optics = has_optics || settings.any(|own| own.vertical_fov.or(own.range).is_some());
        let is_special = |symbol: &Symbol| match symbol.kind {
            Kind::Door => symbol.must.is_some(),
            _ if symbol.single || symbol.models.is_some() || symbol.target_height.is_some() => true,
            _ => symbol.density.is_some() || symbol.facing.is_some() || has_optics && symbol.must == Some(Must::Hide),
        };
        !self.legend.iter().any(is_special)
    }

    /// Whether `place` chooses among models, and so has a bill.
    pub(crate) fn has_prices(&self) -> bool {
        self.models.iter().any(|model| model.price.is_some())
    }

    /// The metres between the centres of two cells.
    pub(crate) fn distance(&self, one: Cell, other: Cell) -> f64 {
        f64::from(one.row - other.row).hypot(f64::from(one.col - other.col)) * self.cell_size
    }

    /// The centre of `cell` in metres. Without an origin, the lower left corner is `[0, 0]`.
    pub(crate) fn centre(&self, cell: Cell) -> [f64; 2] {
        let [x, y] = self.origin.unwrap_or_default();
        let (right, up) = (f64::from(cell.col) + 0.5, self.rows as f64 - f64::from(cell.row) - 0.5);
        [x + right * self.cell_size, y + up * self.cell_size].map(to_micrometre)
    }

    /// A `point` in metres as cells to the right of and above the lower left corner.
    pub(crate) fn in_cells(&self, point: [f64; 2]) -> [f64; 2] {
        let origin = self.origin.unwrap_or_default();
        [0, 1].map(|axis| (point[axis] - origin[axis]) / self.cell_size)
    }

    /// The place in `grid` of the cell that is `[right, up]` from the lower left one.
    pub(crate) fn index_from_below(&self, [right, up]: [usize; 2]) -> usize {
        (self.rows - 1 - up) * self.cols + right
    }

    /// The cell that holds a point given [in cells](Self::in_cells), or else one just beyond the grid.
    pub(crate) fn cell_at(&self, [x, y]: [f64; 2]) -> Cell {
        Cell::new((self.rows as i64 - 1 - scan::holder(y, self.rows)) as i32, scan::holder(x, self.cols) as i32)
    }

    /// Whether it has no map, so that a grid of any cell size can be made of it.
    pub(crate) fn is_shapes_alone(&self) -> bool {
        self.is_building() || self.sketch.as_ref().is_some_and(|sketch| sketch.map.is_none())
    }

    /// Refuses a `cell` off the floor, naming the nearest floor cell. `what` is as in "the camera".
    pub(crate) fn require_floor(&self, cell: Cell, what: &str) -> Result<()> {
        let place = match self.kind(cell) {
            Kind::Floor => return Ok(()),
            Kind::Wall => "on a wall".to_owned(),
            Kind::Door => "on a door".to_owned(),
            Kind::Glass => "on glass".to_owned(),
            Kind::Outside if self.index(cell).is_some() => "outside the building".to_owned(),
            Kind::Outside => format!("off the map, which has {} rows and {} columns", self.rows, self.cols),
        };
        let help = match self.nearest_floor(cell) {
            Some(near) => format!("the nearest floor cell is {near}"),
            None => "the map has no floor".to_owned(),
        };
        Err(Error::input(format!("{what} at {cell} is {place}")).with_help(help))
    }

    pub(crate) fn nearest_floor(&self, cell: Cell) -> Option<Cell> {
        let square = |from: i32, to: i32| (i128::from(from) - i128::from(to)).pow(2);
        let floor = (0..self.grid.len()).filter(|&index| self.symbol(index).kind == Kind::Floor);
        floor.map(|index| self.cell(index)).min_by_key(|near| square(near.row, cell.row) + square(near.col, cell.col))
    }
}

/// `metres` rounded so that 0.1 + 0.2 prints as 0.3.
pub(crate) fn to_micrometre(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6
}
