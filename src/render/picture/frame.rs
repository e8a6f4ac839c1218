//! Where the grid lies in a picture, with the row and column ticks and the scale bar around it.

use super::markup::{Type, mark, round, shape};
use super::palette::{INK, MUTED};
use super::space::{Point, Rectangle};
use crate::plan::{Cell, Plan};
use crate::render::words::decimal;

/// A cell of a small map is drawn no larger than this many pixels.
const LARGEST_CELL: f64 = 56.0;
/// A small map is centred in this width, which leaves room for its labels and a legend.
const LEAST_WIDTH: f64 = 480.0;
/// Under this many pixels, a cell is too small for an edge of its own.
pub(super) const FINE_SCALE: f64 = 2.5;
/// The height in pixels of the ruler under the grid.
const RULER: f64 = 20.0;
const TICK_TYPE: Type = Type::new(11.0, MUTED);

#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    /// Pixels per cell.
    pub(super) scale: f64,
    /// The pixels of a PNG for each of these. Small cells get more, so that a thin wall survives.
    pub(super) zoom: f64,
    pub(super) grid: Rectangle,
    /// Pixels between the grid and its ticks.
    ring: f64,
    /// Whether x and y in metres are marked below and to the right of the grid.
    has_rulers: bool,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Frame {
    /// Fits `plan` into `room`, a width and a height, with a ring of one cell if routes go `beyond` the grid.
    pub(super) fn new(plan: &Plan, room: (f64, f64), beyond: bool) -> Self {
        let (rows, cols, ring) = (plan.rows as f64, plan.cols as f64, f64::from(beyond));
        let fit = (room.0 / (cols + 2.0 * ring)).min(room.1 / (rows + 2.0 * ring)).min(LARGEST_CELL);
        // A cell is a whole number of a PNG's pixels if it can be, so that edges are sharp.
        let zoom = if fit < FINE_SCALE { 3.0 } else { 2.0 };
        let scale = if fit * zoom >= 2.95 { (fit * zoom + 0.05).floor() / zoom } else { fit };
        // A mark on a small cell at the edge reaches past the grid.
        let ring = if beyond { (scale * 0.5).ceil() + 8.0 } else { (10.0 - scale * 0.5).ceil().max(2.0) };
        let has_rulers = plan.origin.is_some();
        let widest_y =
            plan.origin.map_or(0.0, |[_, y]| TICK_TYPE.width(&format!("-{:.0}", y.abs() + rows * plan.cell_size)));
        let margin = (ring + 28.0 + TICK_TYPE.width(&plan.rows.to_string()).max(widest_y).max(14.0)).ceil();
        let width = (cols * scale + 2.0 * margin).max(LEAST_WIDTH).ceil();
        let (left, top) = (((width - cols * scale) / 2.0).floor(), ring + 28.0);
        let grid = Rectangle { left, top, right: left + cols * scale, bottom: top + rows * scale };
        let below = if has_rulers { 36.0 + RULER } else { 36.0 };
        Self { scale, zoom, grid, ring, has_rulers, width, height: (grid.bottom + ring + below).ceil() }
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        let along = |index: i32| (f64::from(index) + 0.5) * self.scale;
        Point { x: self.grid.left + along(cell.col), y: self.grid.top + along(cell.row) }
    }

    /// Where labels may go: not over the ticks or the scale bar.
    pub(super) fn label_room(&self) -> Rectangle {
        let Rectangle { left, top, bottom, .. } = self.grid;
        let right = if self.has_rulers { self.grid.right + self.ring } else { self.width - 4.0 };
        Rectangle { left: left - self.ring, top: top - self.ring, right, bottom: bottom + self.ring }
    }

    /// The numbers of the columns above the grid, and those of the rows to its left.
    pub(super) fn ticks(&self, plan: &Plan) -> String {
        let widest = TICK_TYPE.width(&plan.cols.max(plan.rows).to_string());
        let every = (round_numbers().find(|&cells| cells >= 1.0 && cells * self.scale >= widest + 14.0)).unwrap_or(1.0);
        let Rectangle { left, top, .. } = self.label_room();
        let tick = |index: usize, at: Point, line: &str, number: String| {
            let class = if (index / every as usize) % 2 == 1 { "odd" } else { "" };
            mark(at, class, &(shape(line, "none", MUTED, 1.0) + &number))
        };
        let cols = (0..plan.cols).step_by(every as usize).map(|col| {
            let at = Point { y: top, ..self.centre(Cell::new(0, col as i32)) };
            tick(col, at, "M0 0v-4", TICK_TYPE.centred().write(0.0, -11.0, &col.to_string()))
        });
        let rows = (0..plan.rows).step_by(every as usize).map(|row| {
            let at = Point { x: left, ..self.centre(Cell::new(row as i32, 0)) };
            tick(row, at, "M0 0h-4", TICK_TYPE.flush_right().write(-7.0, 0.0, &row.to_string()))
        });
        let [width, height, band_height, band_width] = [self.width, self.height, top, left].map(round);
        format!(
            r#"<g class="row-ticks">{}{}</g><g class="col-ticks">{}{}</g>{}{}"#,
            shape(&format!("M0 0h{band_width}v{height}H0z"), "none", "none", 0.0),
            rows.collect::<String>(),
            shape(&format!("M0 0h{width}v{band_height}H0z"), "none", "none", 0.0),
            cols.collect::<String>(),
            mark(Point { x: left, y: top }, "odd", &TICK_TYPE.flush_right().write(-10.0, -11.0, "col")),
            mark(Point { x: left, y: self.grid.bottom }, "odd", &TICK_TYPE.flush_right().write(-7.0, 14.0, "row")),
        )
    }

    /// The plan's x under the grid and its y to the right, in metres, if it has an origin.
    pub(super) fn rulers(&self, plan: &Plan) -> String {
        let Some(origin) = plan.origin else { return String::new() };
        let (pixels, Rectangle { right, bottom, .. }) = (self.scale / plan.cell_size, self.label_room());
        let widest = TICK_TYPE.width(&decimal(origin[0].round())).max(20.0);
        let every = round_numbers().find(|metres| metres * pixels >= widest + 30.0).unwrap_or(1.0);
        // Each round value along an axis that has this many cells, and how many pixels it is from the origin.
        let marks = |axis: usize, cells: usize| {
            let values = ((origin[axis] / every).ceil() as i64..).map(move |count| count as f64 * every);
            let placed = values.map(move |metres| (decimal(metres), (metres - origin[axis]) * pixels));
            placed.take(cells * 4).take_while(move |&(_, offset)| offset <= cells as f64 * self.scale + 0.01)
        };
        let tick = |x: f64, y: f64, line: &str, text: String| {
            mark(Point { x, y }, "odd", &(shape(line, "none", MUTED, 1.0) + &text))
        };
        let xs = marks(0, plan.cols).map(|(value, offset)| {
            tick(self.grid.left + offset, bottom, "M0 0v4", TICK_TYPE.centred().write(0.0, 12.0, &value))
        });
        let ys = marks(1, plan.rows)
            .map(|(value, offset)| tick(right, self.grid.bottom - offset, "M0 0h4", TICK_TYPE.write(7.0, 0.0, &value)));
        let names = [(bottom + 12.0, "x, m"), (self.grid.top - self.ring - 11.0, "y, m")];
        let names = names.map(|(y, name)| mark(Point { x: right + 14.0, y }, "odd", &TICK_TYPE.write(0.0, 0.0, name)));
        xs.chain(ys).chain(names).collect()
    }

    /// A bar of a round length under the grid, and the size of a cell.
    pub(super) fn scale_bar(&self, plan: &Plan) -> String {
        let longest = ((self.grid.right - self.grid.left) / 3.0).clamp(LARGEST_CELL, 160.0) / self.scale;
        let metres = round_numbers().take_while(|&metres| metres <= longest * plan.cell_size).last();
        let metres = metres.unwrap_or(plan.cell_size);
        let length = round((metres / plan.cell_size).min(longest) * self.scale);
        let (x, y) = (self.grid.left, self.grid.bottom + self.ring + if self.has_rulers { 18.0 + RULER } else { 18.0 });
        let caption = format!("{} m  ·  one cell is {} m", decimal(metres), decimal(plan.cell_size));
        shape(&format!("M{x} {}v6h{length}v-6", round(y - 3.0)), "none", INK, 1.5)
            + &mark(Point { x: x + length, y }, "", &TICK_TYPE.write(8.0, 0.0, &caption))
    }
}

/// 1, 2 and 5 times each power of ten, rising.
pub(super) fn round_numbers() -> impl Iterator<Item = f64> {
    (-300..308).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)))
}
