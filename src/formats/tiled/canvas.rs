//! The grid that a level's tiles and objects are painted on, and the plan that comes of it.

use std::ops::Range;

use floorsight_geometry::raster::Flood;
use kurbo::{Affine, Vec2};
use rustc_hash::FxHashSet;

use super::shape::Shape;
use super::things::{Stamp, Thing};
use crate::error::{Error, Result};
use crate::formats::Role;
use crate::formats::numbers::{cells_across, resampled_cell_count};
use crate::formats::text::quoted;
use crate::message::Hint;
use crate::plan::scan::{centres, taken};
use crate::plan::{Camera, Cell, Kind, Plan, Symbol};

/// The most steps that painting may take, beyond one for each cell of each layer of tiles.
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
    /// The steps that painting may still take.
    work_left: usize,
}

impl Canvas {
    /// Covers the pixels in `extent`, along x and along y.
    pub(super) fn new(extent: [Range<f64>; 2], pitch: f64) -> Result<Self> {
        let size = extent.clone().map(|pixels| cells_across((pixels.end - pixels.start) / pitch));
        let cells = vec![Paint::Nothing; resampled_cell_count(size[1], size[0])?];
        let corner = extent.map(|pixels| pixels.start);
        Ok(Self { size, corner, pitch, cells, figures: Vec::new(), has_ground: false, work_left: MAX_WORK })
    }

    fn in_cells(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (pixel[axis] - self.corner[axis]) / self.pitch)
    }

    /// Paints a tile whose place has its top left at the pixel `corner`, and is of `size`. One without a role is floor.
    pub(super) fn tile(&mut self, corner: [f64; 2], size: [f64; 2], stamp: &Stamp) -> Result<()> {
        let (area, role) = (stamp.area + Vec2::new(corner[0], corner[1]), stamp.role);
        let ([left, top], [right, bottom]) = (self.in_cells([area.x0, area.y0]), self.in_cells([area.x1, area.y1]));
        let [cols, rows] = self.size;
        self.has_ground |= role == Some(Role::Floor);
        if let Some(Role::Person | Role::Camera) = role {
            self.add_figure([left.midpoint(right), top.midpoint(bottom)], stamp.camera.clone())?;
        }
        if stamp.area.area() > size[0] * size[1] {
            self.spend(centres(left..right, cols).len() * centres(top..bottom, rows).len())?;
        }
        let paint = role.map_or(Paint::Floor, Paint::of);
        // Of tiles smaller than a cell, only those on a row or a column of centres count.
        let is_small = centres(left..right, cols).is_empty() && centres(top..bottom, rows).is_empty();
        if !is_small || paint >= Paint::Door {
            for row in taken(top..bottom, rows) {
                self.cells[row * cols..][taken(left..right, cols)].iter_mut().for_each(|cell| *cell = paint.max(*cell));
            }
        }
        if stamp.collisions.is_empty() { Ok(()) } else { self.things(&stamp.collisions, corner) }
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        let left = self.work_left.checked_sub(steps);
        self.work_left = left.ok_or_else(|| Error::limit("the shapes together pass the limit of 200 million cells"))?;
        Ok(())
    }

    /// Paints `things`, whose pixels count from `start`. A camera or a person stands at the centre of its shape.
    pub(super) fn things(&mut self, things: &[Thing], start: [f64; 2]) -> Result<()> {
        let [left, top] = self.in_cells(start);
        let to_cells = Affine::scale(self.pitch.recip()).then_translate(Vec2::new(left, top));
        let shapes: Vec<Shape> = things.iter().map(|thing| thing.shape.moved(to_cells)).collect();
        self.spend(shapes.iter().map(|shape| shape.work(self.size)).fold(0, usize::saturating_add))?;
        for (Thing { role, camera, .. }, shape) in things.iter().zip(shapes) {
            if let Role::Camera | Role::Person = role {
                self.add_figure(shape.centre(), camera.as_deref().cloned())?;
                continue;
            }
            shape.paint(self.size, |[col, row]| {
                let cell = &mut self.cells[row * self.size[0] + col];
                *cell = Paint::of(*role).max(*cell);
            });
        }
        Ok(())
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
