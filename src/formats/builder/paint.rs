//! Checks the shapes and paints them on the grid, in order.

use rustc_hash::FxHashMap;

use super::work::Work;
use super::{Checked, Detail, Part, adding, doorway};
use crate::error::{Error, Result};
use crate::formats::flood::Flood;
use crate::formats::numbers::Bounds;
use crate::formats::symbol_map::{Twins, plain_spelling};
use crate::formats::text::quoted;
use crate::plan::scan::{self, Point};
use crate::plan::{Kind, Plan, Shape};

/// Where a shape lies, in cells.
enum Figure {
    Line { points: Vec<Point>, radius: f64 },
    Area(Vec<Point>),
    Room(Point),
}

pub(super) fn paint(plan: &mut Plan, shapes: &[Shape], warnings: &mut Vec<String>) -> Checked<()> {
    let ids: FxHashMap<String, u16> = plan.legend.iter().map(|symbol| plain_spelling(&symbol.text)).zip(0..).collect();
    let (mut work, mut twins) = (Work::default(), Twins::new(&plan.legend));
    for (at, shape) in shapes.iter().enumerate() {
        let part = Part::Item("shape", at);
        let id = symbol_id(plan, part, shape, &ids)?;
        let figure = figure(plan, part, shape)?;
        let mut cells = cells(plan, &figure, &mut work).map_err(|error| part.blame("", error))?;
        if let Some([x, y]) = shape.room.filter(|_| cells.is_empty()) {
            warnings.push(format!("the room at [{x}, {y}] (shape {}) is not on floor, so it takes no cells", at + 1));
        }
        if shape.floor_only == Some(true) {
            cells.retain(|&index| plan.symbol(index).kind == Kind::Floor);
        }
        let id = match (id, &figure) {
            (Some(id), Figure::Line { points, .. }) if plan.legend[usize::from(id)].kind == Kind::Door => {
                let blame = |error| part.blame("", error);
                if shape.floor_only != Some(true) {
                    cells = doorway::cut(plan, points, cells, &mut work).map_err(blame)?;
                }
                Some(doorway::own_symbol(plan, id, &cells, &mut twins).map_err(blame)?)
            }
            _ => id,
        };
        id.into_iter().for_each(|id| cells.iter().for_each(|&index| plan.grid[index] = id));
        if shape.mount.is_some() {
            plan.mount_marks.resize(plan.grid.len(), None);
        }
        let symbol_decides = id.is_some_and(|id| plan.legend[usize::from(id)].mount_mark().is_some());
        if !plan.mount_marks.is_empty() && (shape.mount.is_some() || symbol_decides) {
            cells.iter().for_each(|&index| plan.mount_marks[index] = shape.mount);
        }
    }
    plan.find_people();
    Ok(())
}

fn symbol_id(plan: &Plan, part: Part, shape: &Shape, ids: &FxHashMap<String, u16>) -> Checked<Option<u16>> {
    let Some(text) = &shape.symbol else {
        let error = || Error::input("the shape paints nothing").with_help("give it a `symbol`, or `mount = false`");
        return if shape.mount.is_some() { Ok(None) } else { Err(part.blame("", error())) };
    };
    let Some(&id) = ids.get(&plain_spelling(text)) else {
        let error = Error::input(format!("the symbol {} is not in the legend", quoted(text)));
        return Err(part.blame("symbol", error.with_help(adding(text))));
    };
    if shape.mount.is_some() && plan.legend[usize::from(id)].kind != Kind::Floor {
        return Err(part.refuse("mount", "`mount` is only for a shape with a floor symbol, or with none"));
    }
    Ok(Some(id))
}

fn figure(plan: &Plan, part: Part, shape: &Shape) -> Checked<Figure> {
    let in_cells = |key, points: &[Point], fewest: usize| {
        if points.len() < fewest {
            return Err(part.refuse(key, format!("`{key}` needs at least {fewest} points, but has {}", points.len())));
        }
        let check = |(item, &point): (usize, &Point)| {
            let checked = Bounds::COORDINATE.check("x", point[0]).and(Bounds::COORDINATE.check("y", point[1]));
            checked.map(|_| plan.in_cells(point)).map_err(|error| part.blame_in(key, Detail::Item(item), error))
        };
        points.iter().enumerate().map(check).collect::<Checked<Vec<_>>>()
    };
    let width = part.number("width", shape.width, Bounds::WIDTH)?;
    match (&shape.line, &shape.area, shape.room) {
        (Some(line), None, None) => {
            Ok(Figure::Line { points: in_cells("line", line, 2)?, radius: width.unwrap_or(0.0) / 2.0 / plan.cell_size })
        }
        (None, ..) if width.is_some() => Err(part.refuse("width", "`width` is only for a line")),
        (None, Some(area), None) => Ok(Figure::Area(in_cells("area", area, 3)?)),
        (None, None, Some(point)) => Ok(Figure::Room(in_cells("room", &[point], 1)?[0])),
        _ => Err(part.refuse("", "a shape needs exactly one of `line`, `area` and `room`")),
    }
}

/// The places in the grid that `figure` takes. Some may be listed twice.
fn cells(plan: &Plan, figure: &Figure, work: &mut Work) -> Result<Vec<usize>> {
    let (size, mut cells) = ([plan.cols, plan.rows], Vec::new());
    match figure {
        Figure::Line { points, radius } => {
            for ends in scan::edges(points, false) {
                let [across, up] = [0, 1].map(|axis| (ends[0][axis] - ends[1][axis]).abs().min(size[axis] as f64));
                let tried = (across + up + 2.0 * radius + 1.0) * (4.0 * radius + 1.0);
                work.spend((tried as usize).min(plan.grid.len() + plan.cols))?;
                scan::line(ends, *radius, size, |cell| cells.push(plan.index_from_below(cell)));
                if cells.len() > 2 * plan.grid.len() {
                    cells.sort_unstable();
                    cells.dedup();
                }
            }
        }
        Figure::Area(corners) => {
            work.spend_on_area(corners, plan.rows)?;
            scan::area(corners, size, |row, cols| cells.extend(cols.map(|col| plan.index_from_below([col, row]))));
            work.spend(cells.len())?;
        }
        Figure::Room(point) => {
            if let Some(start) = plan.index(plan.cell_at(*point)) {
                cells = Flood::by_sides(plan.cols, plan.rows).part(start, |at| plan.symbol(at).kind == Kind::Floor);
            }
            work.spend(4 * cells.len() + plan.grid.len() / 256)?;
        }
    }
    Ok(cells)
}
