//! The rules of sight, cell by cell: walk the segment to each cell in range, and take its bearing.

use crate::plan::{Camera, Cell, Direction, Kind, Plan};

const TOLERANCE: f64 = 1e-9;

fn blocks(plan: &Plan, row: i32, col: i32) -> bool {
    matches!(plan.kind(Cell::new(row, col)), Kind::Wall | Kind::Door)
}

/// Whether the segment between the centres of two cells is free.
fn in_sight(plan: &Plan, from: Cell, to: Cell) -> bool {
    let (rows, cols) = (i64::from((to.row - from.row).abs()), i64::from((to.col - from.col).abs()));
    let (down, right) = ((to.row - from.row).signum(), (to.col - from.col).signum());
    let mut at = from;
    while at != to {
        // Negative if the segment meets the next row before the next column, and zero at a corner.
        let order = (2 * i64::from((at.row - from.row).abs()) + 1) * cols
            - (2 * i64::from((at.col - from.col).abs()) + 1) * rows;
        if order == 0 && blocks(plan, at.row + down, at.col) && blocks(plan, at.row, at.col + right) {
            return false;
        }
        at = Cell::new(at.row + down * i32::from(order <= 0), at.col + right * i32::from(order >= 0));
        if blocks(plan, at.row, at.col) {
            return false;
        }
    }
    true
}

/// The directions of the rays of `camera` at `heading`, clockwise from up. None for a cone.
pub(super) fn rays(camera: &Camera, heading: f64) -> Vec<Direction> {
    let quarters: &[usize] = match camera.ray_type.map(|rays| rays.number()) {
        None => &[],
        Some(1) => &[0],
        Some(2) => &[0, 2],
        Some(3) => &[0, 1],
        Some(4) => &[0, 1, 3],
        Some(_) => &[0, 1, 2, 3],
    };
    let mut rays: Vec<_> = quarters.iter().map(|turn| Direction::ALL[((heading / 90.0) as usize + turn) % 4]).collect();
    rays.sort_unstable();
    rays
}

/// The floor cells that `camera` sees at `heading`, row by row.
pub(crate) fn view(plan: &Plan, camera: &Camera, heading: f64) -> Vec<Cell> {
    let mut cells =
        if camera.ray_type.is_some() { along_rays(plan, camera, heading) } else { cone(plan, camera, heading) };
    cells.retain(|&cell| plan.kind(cell) == Kind::Floor);
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn along_rays(plan: &Plan, camera: &Camera, heading: f64) -> Vec<Cell> {
    let line = |ray: Direction| std::iter::successors(Some(camera.cell), move |cell| Some(cell.step(ray)));
    let open = |cell: &Cell| plan.index(*cell).is_some() && !blocks(plan, cell.row, cell.col);
    rays(camera, heading).into_iter().flat_map(|ray| line(ray).take_while(open)).collect()
}

fn cone(plan: &Plan, camera: &Camera, heading: f64) -> Vec<Cell> {
    let (lens, from) = (plan.lens(camera), camera.cell);
    let around = |centre: i32, size: usize| {
        let reach = (lens.reach + 1.0).min(size as f64) as i32;
        (centre - reach).max(0)..(centre + reach + 1).min(size as i32)
    };
    let sees = |cell: Cell| {
        let (up, right) = (f64::from(from.row - cell.row), f64::from(cell.col - from.col));
        let off_centre = || ((right.atan2(up).to_degrees() - heading + 180.0).rem_euclid(360.0) - 180.0).abs();
        (up * up + right * right).sqrt() <= lens.reach + TOLERANCE
            && in_sight(plan, from, cell)
            && off_centre() <= lens.fov / 2.0 + TOLERANCE
    };
    let square =
        around(from.row, plan.rows).flat_map(|row| around(from.col, plan.cols).map(move |col| Cell::new(row, col)));
    square.filter(|&cell| cell == from || sees(cell)).collect()
}
