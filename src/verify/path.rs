//! The cells of a path that is given by its start, its turns and its end.

use super::require;
use crate::error::Result;
use crate::plan::{Cell, Plan};

/// Every cell of `path`, in the order of walking. It may not stray further than the ring around the grid,
/// which is `ring` cells wide.
pub(super) fn walk(plan: &Plan, path: &[Cell], ring: i32) -> Result<Vec<Cell>> {
    require(!path.is_empty(), || "a route is empty".to_owned())?;
    let mut cells = vec![path[0]];
    for &turn in path {
        let near = (-ring..=plan.rows as i32).contains(&turn.row) && (-ring..=plan.cols as i32).contains(&turn.col);
        require(near, || format!("a route strays to {turn}"))?;
    }
    for leg in path.windows(2) {
        let (mut at, to) = (leg[0], leg[1]);
        require((at.row == to.row) != (at.col == to.col), || format!("the leg from {at} to {to} is not straight"))?;
        while at != to {
            at = Cell::new(at.row + (to.row - at.row).signum(), at.col + (to.col - at.col).signum());
            cells.push(at);
        }
    }
    Ok(cells)
}
