//! Paints shapes on a grid, in order.

use floorsight_geometry::raster::Flood;

use super::shapes::{self, Figure};
use super::work::Work;
use super::{Checked, Part, doorway};
use crate::error::Result;
use crate::formats::symbol_map::Twins;
use crate::plan::scan::{self, Point};
use crate::plan::{Kind, Plan, Shape};

pub(super) fn paint(plan: &mut Plan, shapes: &[Shape], warnings: &mut Vec<String>) -> Checked<()> {
    let (mut work, mut twins) = (Work::default(), Twins::new(&plan.legend));
    for (at, (shape, (id, figure))) in shapes.iter().zip(shapes::check(&plan.legend, shapes)?).enumerate() {
        let part = Part::Item("shape", at);
        let mut cells = cells(plan, figure, &mut work).map_err(|error| part.blame("", error))?;
        warnings.extend(shape.room.filter(|_| cells.is_empty()).map(|point| shapes::no_room(at, point)));
        if shape.floor_only == Some(true) {
            cells.retain(|&index| plan.symbol(index).kind == Kind::Floor);
        }
        let id = match (id, figure) {
            (Some(id), Figure::Line { points, .. }) if plan.legend[usize::from(id)].kind == Kind::Door => {
                let blame = |error| part.blame("", error);
                if shape.floor_only != Some(true) {
                    cells = doorway::cut(plan, &in_cells(plan, points), cells, &mut work).map_err(blame)?;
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

fn in_cells(plan: &Plan, points: &[Point]) -> Vec<Point> {
    points.iter().map(|&point| plan.in_cells(point)).collect()
}

/// The places in the grid that `figure` takes. Some may be listed twice.
fn cells(plan: &Plan, figure: Figure, work: &mut Work) -> Result<Vec<usize>> {
    let (size, mut cells) = ([plan.cols, plan.rows], Vec::new());
    match figure {
        Figure::Line { points, width } => {
            let radius = width / 2.0 / plan.cell_size;
            for ends in scan::edges(&in_cells(plan, points), false) {
                let [across, up] = [0, 1].map(|axis| (ends[0][axis] - ends[1][axis]).abs().min(size[axis] as f64));
                let tried = (across + up + 2.0 * radius + 1.0) * (4.0 * radius + 1.0);
                work.spend((tried as usize).min(plan.grid.len() + plan.cols))?;
                scan::line(ends, radius, size, |cell| cells.push(plan.index_from_below(cell)));
                if cells.len() > 2 * plan.grid.len() {
                    cells.sort_unstable();
                    cells.dedup();
                }
            }
        }
        Figure::Area(corners) => {
            let corners = &in_cells(plan, corners);
            work.spend_on_area(corners, plan.rows)?;
            scan::area(corners, size, |row, cols| cells.extend(cols.map(|col| plan.index_from_below([col, row]))));
            work.spend(cells.len())?;
        }
        Figure::Room(point) => {
            if let Some(start) = plan.index(plan.cell_at(plan.in_cells(point))) {
                cells = Flood::by_sides(plan.cols, plan.rows).part(start, |at| plan.symbol(at).kind == Kind::Floor);
            }
            work.spend(4 * cells.len() + plan.grid.len() / 256)?;
        }
    }
    Ok(cells)
}
