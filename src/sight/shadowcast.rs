//! Exact shadowcasting: the cells that a position sees, in time that grows with the area seen.
//!
//! In an octant, a cell is `depth` along the axis and `side` across it, with `side <= depth`. A blocking cell
//! hides, from all greater depths, the slopes strictly between those of its two outer corners. So what is lit is
//! a set of closed intervals of slopes, some of them single lines that graze corners on both sides. A line that
//! passes between two blocking cells at one corner is the only exception, and it is always the top of its
//! interval. Slopes are fractions of integers, so nothing is rounded.

use std::cmp::Ordering;

use super::optics::Optic;
use crate::plan::{Cell, Direction, Plan, TOLERANCE};

/// A number in [0, 8] that grows with the bearing: the octant, plus a slope within it.
///
/// It orders cells as their bearings do, and costs a multiplication where a bearing costs an arctangent.
pub(super) fn slope_angle(degrees: f64) -> f64 {
    let degrees = degrees.rem_euclid(360.0);
    let axis = (degrees / 90.0).round();
    2.0 * axis + (degrees - 90.0 * axis).to_radians().tan()
}

#[derive(Debug, Clone, Copy)]
struct Slope {
    side: i64,
    depth: i64,
}

impl Slope {
    fn compare(self, other: Self) -> Ordering {
        (self.side * other.depth).cmp(&(other.side * self.depth))
    }
}

/// The slopes from `low` to `high`, both included, that reach `depth`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Beam {
    depth: i64,
    low: Slope,
    high: Slope,
}

/// The number of cells between `from` and the edge of the grid in `direction`, and the change of index a step.
pub(super) fn room_and_stride(plan: &Plan, from: Cell, direction: Direction) -> (i64, i64) {
    let (row, col, rows, cols) = (i64::from(from.row), i64::from(from.col), plan.rows as i64, plan.cols as i64);
    [(row, -cols), (cols - 1 - col, 1), (rows - 1 - row, cols), (col, -1)][direction as usize]
}

/// The greatest squared distance in cells that is within `reach`.
pub(super) fn squared_reach(reach: f64) -> i64 {
    // No grid is this wide, and its square is still exact.
    let reach = (reach + TOLERANCE).min(6e7);
    let near = (reach * reach) as i64;
    (near - 1..=near + 1).rfind(|&square| (square as f64).sqrt() <= reach).unwrap_or(0)
}

/// One eighth of the surroundings of a cell. They are numbered clockwise from up, and each owns its first edge.
pub(super) struct Octant<'a> {
    grid: &'a [u16],
    optics: &'a [Optic],
    number: usize,
    origin: i64,
    depth_stride: i64,
    side_stride: i64,
    max_depth: i64,
    max_side: i64,
    squared_reach: i64,
}

impl<'a> Octant<'a> {
    pub(super) fn new(plan: &'a Plan, optics: &'a [Optic], from: Cell, number: usize, squared_reach: i64) -> Self {
        let axis = number.div_ceil(2);
        let across = if number.is_multiple_of(2) { axis + 1 } else { axis + 3 };
        let (max_depth, depth_stride) = room_and_stride(plan, from, Direction::ALL[axis % 4]);
        let (max_side, side_stride) = room_and_stride(plan, from, Direction::ALL[across % 4]);
        let origin = i64::from(from.row) * plan.cols as i64 + i64::from(from.col);
        Self { grid: &plan.grid, optics, number, origin, depth_stride, side_stride, max_depth, max_side, squared_reach }
    }

    /// Calls `visit` with the index and the [`slope_angle`] of each cell in sight that counts. `beams` is scratch space.
    pub(super) fn scan(&self, beams: &mut Vec<Beam>, mut visit: impl FnMut(u32, f64)) {
        beams.push(Beam { depth: 1, low: Slope { side: 0, depth: 1 }, high: Slope { side: 1, depth: 1 } });
        while let Some(mut beam) = beams.pop() {
            while let Some(next) = self.advance(beam, beams, &mut visit) {
                beam = next;
            }
        }
    }

    fn index(&self, depth: i64, side: i64) -> usize {
        (self.origin + depth * self.depth_stride + side * self.side_stride) as usize
    }

    fn blocks(&self, depth: i64, side: i64) -> bool {
        side <= self.max_side && self.optics[usize::from(self.grid[self.index(depth, side)])].blocks
    }

    /// Whether the corner between this blocking cell and the diagonal neighbour before it is shut.
    fn pinches(&self, depth: i64, side: i64) -> bool {
        self.blocks(depth - 1, side + 1)
    }

    /// Visits the cells of `beam` at its depth. Returns the highest part that goes on, and adds the others to `beams`.
    fn advance(&self, beam: Beam, beams: &mut Vec<Beam>, visit: &mut impl FnMut(u32, f64)) -> Option<Beam> {
        let Beam { depth, mut low, high } = beam;
        let spare = self.squared_reach - depth * depth;
        if depth > self.max_depth || spare < 0 {
            return None;
        }
        let widest = self.max_side.min(if spare >= depth * depth { depth } else { (spare as f64).sqrt() as i64 });
        let first = (low.side * depth + low.depth - 1) / low.depth;
        let last = high.side * depth / high.depth;
        if first > widest {
            return None;
        }
        let clockwise = self.number.is_multiple_of(2);
        let (own_first, own_last) = if clockwise { (first, last.min(depth - 1)) } else { (first.max(1), last) };
        let axis_angle = (self.number + usize::from(!clockwise)) as f64;
        let angle_step = if clockwise { 1.0 } else { -1.0 } / depth as f64;
        let mut lit = true;
        let mut pinched = false;
        for side in (first - 1).max(0)..(last + 1).min(widest) + 1 {
            let index = self.index(depth, side);
            let optic = self.optics[usize::from(self.grid[index])];
            let is_own = (own_first..=own_last).contains(&side) && !(pinched && side == depth);
            if is_own && optic.takes(depth * depth + side * side) {
                visit(index as u32, axis_angle + side as f64 * angle_step);
            }
            if optic.blocks {
                pinched |= side + 1 == depth && self.pinches(depth, side);
                let below = Slope { side: 2 * side - 1, depth: 2 * depth + 1 };
                let above = Slope { side: 2 * side + 1, depth: 2 * depth - 1 };
                if !lit || above.compare(low).is_lt() || below.compare(high).is_ge() {
                    continue;
                }
                if below.compare(low).is_ge() {
                    beams.push(Beam { depth: depth + 1, low, high: below });
                }
                low = above;
                lit = above.compare(high).is_lt() || (above.compare(high).is_eq() && !self.pinches(depth, side));
            }
        }
        lit.then_some(Beam { depth: depth + 1, low, high })
    }
}
