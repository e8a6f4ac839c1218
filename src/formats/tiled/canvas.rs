//! The grid that a level's tiles and objects are painted on, and the plan that comes of it.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::shape::Shape;
use crate::error::{Error, Result};
use crate::formats::Role;
use crate::formats::flood::Flood;
use crate::formats::numbers::{cells_across, resampled_cell_count};
use crate::formats::text::quoted;
use crate::message::Hint;
use crate::plan::scan::{centres, taken};
use crate::plan::{Camera, Cell, Kind, Plan, Symbol};

/// The most steps that painting objects may take.
const MAX_WORK: usize = 200_000_000;

/// A camera or a person that is drawn on a wall moves to floor at most this many cells away.
const MAX_SHIFT: i32 = 8;

/// What a cell holds. A greater one covers a lesser, whatever the order of the layers: a window is cut into its wall.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    Nothing,
    Floor,
    Wall,
    Glass,
    Door,
    Outside,
}

/// A camera or a person, before it is known to stand on floor.
struct Figure {
    /// In cells, as `[x, y]`.
    place: [f64; 2],
    camera: Option<Camera>,
}

pub(super) struct Canvas {
    /// Columns and rows.
    size: [usize; 2],
    /// The pixel at the top left corner.
    corner: [f64; 2],
    /// Pixels per cell.
    pitch: f64,
    cells: Vec<Paint>,
    figures: Vec<Figure>,
    /// Whether some layer draws the floor, so that what no layer draws is not floor.
    has_ground: bool,
}

impl Canvas {
    /// Covers the pixels in `extent`, along x and along y.
    pub(super) fn new(extent: [Range<f64>; 2], pitch: f64) -> Result<Self> {
        let size = extent.clone().map(|pixels| cells_across((pixels.end - pixels.start) / pitch));
        let cells = vec![Paint::Nothing; resampled_cell_count(size[1], size[0])?];
        let corner = extent.map(|pixels| pixels.start);
        Ok(Self { size, corner, pitch, cells, figures: Vec::new(), has_ground: false })
    }

    fn in_cells(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (pixel[axis] - self.corner[axis]) / self.pitch)
    }

    /// Paints the tile with its top left at the pixel `corner`. A tile without a role is floor.
    pub(super) fn tile(&mut self, corner: [f64; 2], size: [f64; 2], role: Option<Role>) -> Result<()> {
        let ([left, top], [right, bottom]) =
            (self.in_cells(corner), self.in_cells([corner[0] + size[0], corner[1] + size[1]]));
        let [cols, rows] = self.size;
        self.has_ground |= role == Some(Role::Floor);
        if let Some(role @ (Role::Person | Role::Camera)) = role {
            let camera = (role == Role::Camera).then(|| Camera::new(Cell::new(0, 0)));
            self.add_figure([left.midpoint(right), top.midpoint(bottom)], camera)?;
        }
        let paint = role.map_or(Paint::Floor, Paint::of);
        // Of tiles smaller than a cell, only those on a row or a column of centres count.
        let is_small = centres(left..right, cols).is_empty() && centres(top..bottom, rows).is_empty();
        if !is_small || paint >= Paint::Door {
            for row in taken(top..bottom, rows) {
                self.cells[row * cols..][taken(left..right, cols)].iter_mut().for_each(|cell| *cell = paint.max(*cell));
            }
        }
        Ok(())
    }

    pub(super) fn require_work_within_limit<'a>(&self, shapes: impl Iterator<Item = &'a Shape>) -> Result<()> {
        let work = shapes.map(|shape| shape.mapped(|pixel| self.in_cells(pixel)).work(self.size));
        if work.fold(0, usize::saturating_add) > MAX_WORK {
            return Err(Error::limit("the objects together pass the limit of 200 million cells"));
        }
        Ok(())
    }

    /// Paints an area or a line, given in pixels.
    pub(super) fn shape(&mut self, shape: &Shape, role: Role) {
        let shape = shape.mapped(|pixel| self.in_cells(pixel));
        shape.paint(self.size, |[col, row]| {
            let cell = &mut self.cells[row * self.size[0] + col];
            *cell = Paint::of(role).max(*cell);
        });
    }

    /// Adds `camera`, whatever its cell, or else a person, at the centre of `shape`.
    pub(super) fn figure(&mut self, shape: &Shape, camera: Option<Camera>) -> Result<()> {
        self.add_figure(self.in_cells(shape.centre()), camera)
    }

    fn add_figure(&mut self, place: [f64; 2], camera: Option<Camera>) -> Result<()> {
        if self.figures.len() == super::MAX_ELEMENTS {
            return Err(Error::limit("the level passes the limit of a million cameras and people"));
        }
        self.figures.push(Figure { place, camera });
        Ok(())
    }

    /// `tile` is the side of a tile in pixels.
    pub(super) fn finish(self, tile: f64, warnings: &mut Vec<String>) -> Result<Plan> {
        let [cols, rows] = self.size;
        let void =
            Flood::by_sides(cols, rows).reach_from_edge(|at| self.has_ground && self.cells[at] == Paint::Nothing);
        let id = |(at, paint): (usize, &Paint)| match paint {
            Paint::Nothing if void[at] => Symbol::OUTSIDE,
            Paint::Nothing | Paint::Floor => Symbol::FLOOR,
            Paint::Wall => Symbol::WALL,
            Paint::Glass => Symbol::GLASS,
            Paint::Door => Symbol::DOOR,
            Paint::Outside => Symbol::OUTSIDE,
        };
        let mut plan = Plan::new(rows, cols, self.cells.iter().enumerate().map(id).collect(), Symbol::built_in());
        let reach = ((tile / self.pitch).ceil() as i32).min(MAX_SHIFT);
        let mut mounted = FxHashSet::default();
        for figure in self.figures {
            let cell = figure.stand(&plan, reach, warnings)?;
            match (figure.camera, plan.index(cell)) {
                (Some(camera), _) if mounted.insert(cell) => plan.cameras.push(Camera { cell, ..camera }),
                (Some(_), _) => {
                    let error = Error::input(format!("two cameras fall on the cell {cell}"));
                    return Err(error.with_help(format!("move one, or give a smaller {}", Hint::CellSize.named())));
                }
                (None, at) => at.into_iter().for_each(|at| plan.grid[at] = Symbol::PERSON),
            }
        }
        Ok(Plan { cameras: plan.cameras, ..Plan::new(rows, cols, plan.grid, plan.legend) })
    }
}

impl Paint {
    fn of(role: Role) -> Self {
        match role.kind() {
            Kind::Floor => Self::Floor,
            Kind::Wall => Self::Wall,
            Kind::Glass => Self::Glass,
            Kind::Door => Self::Door,
            Kind::Outside => Self::Outside,
        }
    }
}

impl Figure {
    /// Its own cell if that is floor, or else the nearest floor within `reach`, on the side that a camera faces.
    fn stand(&self, plan: &Plan, reach: i32, warnings: &mut Vec<String>) -> Result<Cell> {
        let [x, y] = self.place;
        let [row, col] = [y, x].map(|place| place.floor().clamp(-1e9, 1e9) as i32);
        let own = Cell::new(row, col);
        if plan.kind(own) == Kind::Floor {
            return Ok(own);
        }
        let what = match &self.camera {
            Some(Camera { name: Some(name), .. }) => format!("camera {}", quoted(name)),
            Some(_) => "the camera".to_owned(),
            None => "the person".to_owned(),
        };
        let heading = self.camera.as_ref().and_then(|camera| camera.heading);
        let (right, up) = heading.map_or((0.0, 0.0), |heading| heading.to_radians().sin_cos());
        let distance =
            |cell: &Cell| (f64::from(cell.col) + 0.5 - x - right / 2.0).hypot(f64::from(cell.row) + 0.5 - y + up / 2.0);
        let near =
            (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| Cell::new(row + down, col + right)));
        let floor =
            near.filter(|&cell| plan.kind(cell) == Kind::Floor).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(floor) = floor else { return plan.require_floor(own, &what).map(|()| own) };
        warnings.push(format!("{what} at {own} is not on floor, and was moved to {floor}"));
        Ok(floor)
    }
}
