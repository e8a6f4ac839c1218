//! What is likely to be a slip in a floor: gaps in its outer wall, rooms with no way out, and rooms with no floor.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::raster::Flood;
use serde::Serialize;

use crate::{Cell, Kind, Plan};

pub(super) const MOST_LISTED: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum Slip {
    /// Floor that meets the outside with no wall or door between.
    Leak,
    /// Floor from which no doors lead outside.
    Sealed,
    /// Outside that the building encloses.
    Hollow,
}

impl Slip {
    /// What the plan calls a finding at `place` once it is marked as intended.
    pub(super) fn key(self, place: impl std::fmt::Display) -> String {
        let words = match self {
            Self::Leak => "a gap",
            Self::Sealed => "no way out",
            Self::Hollow => "no floor",
        };
        format!("{words} at {place}")
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Finding {
    kind: Slip,
    key: String,
    /// One of its cells, near its middle.
    at: Cell,
    /// Metres across for a leak, and else square metres.
    size: f64,
    cells: Vec<usize>,
}

/// The largest findings of each kind, and how many more there are.
pub(super) fn findings(plan: &Plan) -> (Vec<Finding>, usize) {
    let (rows, cols, cells) = (plan.rows(), plan.cols(), 0..plan.grid.len());
    let kind = |at: usize| plan.symbol(at).kind;
    let meets_outside = |at: usize| plan.cell(at).neighbours().iter().any(|&near| plan.kind(near) == Kind::Outside);
    let is_walked = |at: usize| matches!(kind(at), Kind::Floor | Kind::Door);
    let open_air = Flood::by_sides(cols, rows).reach_from_edge(|at| kind(at) == Kind::Outside);
    let mut parts: Vec<(Slip, Vec<usize>)> = Vec::new();
    let mut gather = |slip, mut flood: Flood, is_in: &dyn Fn(usize) -> bool, is_slip: &dyn Fn(&[usize]) -> bool| {
        let found = cells.clone().map(|start| flood.part(start, is_in));
        parts.extend(found.filter(|part| !part.is_empty() && is_slip(part)).map(|part| (slip, part)));
    };
    gather(Slip::Leak, Flood::by_corners(cols, rows), &|at| kind(at) == Kind::Floor && meets_outside(at), &|_| true);
    gather(Slip::Sealed, Flood::by_sides(cols, rows), &is_walked, &|part| {
        part.iter().any(|&at| kind(at) == Kind::Floor) && !part.iter().copied().any(meets_outside)
    });
    gather(Slip::Hollow, Flood::by_sides(cols, rows), &|at| kind(at) == Kind::Outside && !open_air[at], &|_| true);
    parts.sort_on(|(_, part)| Reverse(part.len()));
    let more = parts.drain(parts.len().min(MOST_LISTED)..).count();
    parts.sort_on(|&(slip, _)| slip as u8);
    (parts.into_iter().map(|(slip, part)| finding(plan, slip, part)).collect(), more)
}

fn finding(plan: &Plan, kind: Slip, mut part: Vec<usize>) -> Finding {
    part.sort_unstable();
    let cells = || part.iter().map(|&at| plan.cell(at));
    let mean = |of: fn(Cell) -> i32| cells().map(|cell| f64::from(of(cell))).sum::<f64>() / part.len() as f64;
    let (row, col) = (mean(|cell| cell.row), mean(|cell| cell.col));
    let off = |cell: &Cell| (f64::from(cell.row) - row).hypot(f64::from(cell.col) - col);
    let at = cells().min_by(|one, other| off(one).total_cmp(&off(other))).unwrap_or(Cell::new(0, 0));
    let size = part.len() as f64 * plan.cell_size().powi(if kind == Slip::Leak { 1 } else { 2 });
    Finding { kind, key: kind.key(at), at, size, cells: runs(part.iter().copied()) }
}

/// Rising `indices` as pairs of a first one and a count.
pub(super) fn runs(indices: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut runs = Vec::new();
    for index in indices {
        match &mut runs[..] {
            [.., first, count] if *first + *count == index => *count += 1,
            _ => runs.extend([index, 1]),
        }
    }
    runs
}
