//! Where the floor lies in a picture, with the ticks and the scale bar around it.

use kurbo::{Affine, Point, Rect, Size};

use super::list::{Figure, round};
use super::paint::Paint;
use super::palette::{INK, MUTED};
use super::writing::Type;
use crate::plan::{Cell, Plan, Units};
use crate::render::words::decimal;

/// A cell of a small map is drawn no larger than this many pixels.
const LARGEST_CELL: f64 = 56.0;
/// A small map is centred in this width, which leaves room for its labels and a legend.
const LEAST_WIDTH: f64 = 480.0;
/// Under this many pixels, a cell is too small for an edge of its own.
pub(super) const FINE_SCALE: f64 = 2.5;
/// The height in pixels of the ruler under the floor.
const RULER: f64 = 20.0;
const TICK_TYPE: Type = Type::new(11.0, MUTED);

#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    /// The map's x and y at the top left of the floor. Floor units run right and down from there.
    pub(super) corner: Point,
    /// The metres of one floor unit. On a grid that is a cell.
    pub(super) unit: f64,
    /// In floor units.
    pub(super) size: Size,
    /// Pixels per floor unit.
    pub(super) scale: f64,
    /// The pixels of a PNG for each of these. Small cells get more, so that a thin wall survives.
    pub(super) zoom: f64,
    /// In pixels.
    pub(super) floor: Rect,
    /// Pixels between the floor and its ticks.
    ring: f64,
    /// Whether x and y in metres are marked below and to the right of the floor.
    has_rulers: bool,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Frame {
    /// Fits `plan` into `room`, a width and a height, with a ring of one cell if routes go `beyond` the grid.
    pub(super) fn of_grid(plan: &Plan, room: (f64, f64), beyond: bool) -> Self {
        let (rows, cols, ring) = (plan.rows as f64, plan.cols as f64, f64::from(beyond));
        let fit = (room.0 / (cols + 2.0 * ring)).min(room.1 / (rows + 2.0 * ring)).min(LARGEST_CELL);
        // A cell is a whole number of a PNG's pixels if it can be, so that edges are sharp.
        let zoom = if fit < FINE_SCALE { 3.0 } else { 2.0 };
        let scale = if fit * zoom >= 2.95 { (fit * zoom + 0.05).floor() / zoom } else { fit };
        // A mark on a small cell at the edge reaches past the grid.
        let ring = if beyond { (scale * 0.5).ceil() + 8.0 } else { (10.0 - scale * 0.5).ceil().max(2.0) };
        let [left, bottom] = plan.origin.unwrap_or_default();
        let (unit, size, has_rulers) = (plan.cell_size, Size::new(cols, rows), plan.origin.is_some());
        let corner = Point::new(left, bottom + rows * unit);
        let blank =
            Self { corner, unit, size, scale, zoom, floor: Rect::ZERO, ring, has_rulers, width: 0.0, height: 0.0 };
        blank.laid_out(TICK_TYPE.width(&plan.rows.to_string()))
    }

    /// Shows the `window` of the map with so many pixels for a `metre`.
    pub(super) fn of_building(window: Rect, metre: f64) -> Self {
        let (corner, unit) = (Point::new(window.x0, window.y1), 0.001);
        let (size, scale, floor) = (window.size() / unit, metre * unit, Rect::ZERO);
        Self { corner, unit, size, scale, zoom: 2.0, floor, ring: 0.0, has_rulers: true, width: 0.0, height: 0.0 }
            .laid_out(0.0)
    }

    /// The part of the map that it shows.
    pub(super) fn window(&self) -> Rect {
        Rect::from_origin_size((self.corner.x, self.corner.y - self.size.height * self.unit), self.size * self.unit)
    }

    /// With the floor in the middle of the picture, and at least `ticks` pixels for the numbers beside it.
    fn laid_out(self, ticks: f64) -> Self {
        let (size, furthest) = (self.size * self.scale, self.corner.y.abs() + self.size.height * self.unit);
        let widest_y = if self.has_rulers { TICK_TYPE.width(&format!("-{furthest:.0}")) } else { 0.0 };
        let margin = (self.ring + 28.0 + ticks.max(widest_y).max(14.0)).ceil();
        let width = (size.width + 2.0 * margin).max(LEAST_WIDTH).ceil();
        let floor = Rect::from_origin_size((((width - size.width) / 2.0).floor(), self.ring + 28.0), size);
        let below = if self.has_rulers { 36.0 + RULER } else { 36.0 };
        Self { floor, width, height: (floor.y1 + self.ring + below).ceil(), ..self }
    }

    /// From floor units to pixels.
    pub(super) fn to_pixels(self) -> Affine {
        Affine::scale(self.scale).then_translate(self.floor.origin().to_vec2())
    }

    /// A point of the map in floor units.
    pub(super) fn units(&self, metres: Point) -> Point {
        Point::new((metres.x - self.corner.x) / self.unit, (self.corner.y - metres.y) / self.unit)
    }

    /// The pixels of a metre.
    pub(super) fn metre(&self) -> f64 {
        self.scale / self.unit
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        self.to_pixels() * Point::new(f64::from(cell.col) + 0.5, f64::from(cell.row) + 0.5)
    }

    /// Where labels may go: not over the ticks or the scale bar.
    pub(super) fn label_room(&self) -> Rect {
        let room = self.floor.inflate(self.ring, self.ring);
        if self.has_rulers { room } else { Rect { x1: self.width - 4.0, ..room } }
    }

    /// The numbers of the columns above the grid, and those of the rows to its left.
    pub(super) fn ticks(&self, plan: &Plan) -> Figure {
        let widest = TICK_TYPE.width(&plan.cols.max(plan.rows).to_string());
        let every = (round_numbers().find(|&cells| cells >= 1.0 && cells * self.scale >= widest + 14.0)).unwrap_or(1.0);
        let Rect { x0: left, y0: top, .. } = self.label_room();
        let class = |index: usize| if (index / every as usize) % 2 == 1 { "odd" } else { "" };
        let cols = (0..plan.cols).step_by(every as usize).map(|col| {
            let at = (self.centre(Cell::new(0, col as i32)).x, top);
            tick(at, "M0 0v-4", TICK_TYPE.centred().write(0.0, -11.0, &col.to_string())).class(class(col))
        });
        let rows = (0..plan.rows).step_by(every as usize).map(|row| {
            let at = (left, self.centre(Cell::new(row as i32, 0)).y);
            tick(at, "M0 0h-4", TICK_TYPE.flush_right().write(-7.0, 0.0, &row.to_string())).class(class(row))
        });
        let band = |width, height| Figure::rect(Rect::new(0.0, 0.0, width, height), Paint::NONE);
        Figure::from_iter([
            (band(left, self.height) + rows.collect()).class("row-ticks"),
            (band(self.width, top) + cols.collect()).class("col-ticks"),
            TICK_TYPE.flush_right().write(-10.0, -11.0, "col").mark((left, top)).class("odd"),
            TICK_TYPE.flush_right().write(-7.0, 14.0, "row").mark((left, self.floor.y1)).class("odd"),
        ])
    }

    /// The map's x under the floor and its y to the right, if the floor has a place on a map.
    pub(super) fn rulers(&self, units: Units) -> Option<Figure> {
        let (Rect { x1: right, y1: bottom, y0: top, .. }, metre) = (self.label_room(), self.metre() * units.size());
        let widest = TICK_TYPE.width(&decimal(units.of_metres(self.corner.x).round())).max(20.0);
        let every = round_numbers().find(|metres| metres * metre >= widest + 30.0).unwrap_or(1.0);
        // Each round value along an axis of so many pixels, and how many of them it is from the start.
        let marks = |start: f64, pixels: f64| {
            let values = ((start / every - 1e-9).ceil() as i64..).map(move |count| count as f64 * every);
            let placed = values.map(move |metres| (decimal(metres), (metres - start) * metre));
            placed.take(pixels as usize).take_while(move |&(_, offset)| offset <= pixels + 0.01)
        };
        let xs = marks(units.of_metres(self.corner.x), self.floor.width()).map(|(value, offset)| {
            tick((self.floor.x0 + offset, bottom), "M0 0v4", TICK_TYPE.centred().write(0.0, 12.0, &value))
        });
        let ys = marks(units.of_metres(self.window().y0), self.floor.height())
            .map(|(value, offset)| tick((right, self.floor.y1 - offset), "M0 0h4", TICK_TYPE.write(7.0, 0.0, &value)));
        let names =
            [(bottom + 12.0, "x"), (top - 15.0, "y")].map(|(y, axis)| (y, format!("{axis}, {}", units.symbol())));
        let names = names.map(|(y, name)| TICK_TYPE.write(0.0, 0.0, &name).mark((right + 14.0, y)));
        self.has_rulers.then(|| xs.chain(ys).chain(names).map(|mark| mark.class("odd")).collect())
    }

    /// A bar of a round length under the floor, with a `remark` after its length.
    pub(super) fn scale_bar(&self, units: Units, remark: &str) -> Figure {
        let longest = (self.floor.width() / 3.0).clamp(LARGEST_CELL, 160.0);
        let one = self.metre() * units.size();
        let count = round_numbers().take_while(|&count| count * one <= longest).last().unwrap_or(self.unit);
        let length = round((count * one).min(longest));
        let (x, y) = (self.floor.x0, self.floor.y1 + self.ring + if self.has_rulers { 18.0 + RULER } else { 18.0 });
        Figure::path(format!("M{x} {}v6h{length}v-6", round(y - 3.0)), Paint::line(INK, 1.5))
            + TICK_TYPE.write(8.0, 0.0, &format!("{} {}{remark}", decimal(count), units.symbol())).mark((x + length, y))
    }
}

fn tick(at: (f64, f64), line: &str, number: Figure) -> Figure {
    (Figure::path(line, Paint::line(MUTED, 1.0)) + number).mark(at)
}

/// 1, 2 and 5 times each power of ten, rising.
pub(super) fn round_numbers() -> impl Iterator<Item = f64> {
    (-300..308).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)))
}
