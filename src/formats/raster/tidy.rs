//! Clearing what an image shows but a floor does not have: lettering, specks, and the hollows of walls.

use super::mask::Mask;
use super::resample::Lattice;
use crate::formats::flood::Flood;
use crate::plan::Symbol;

/// What stands alone in a drawing and is under this many metres is a letter, a dash or a speck.
pub(super) const MARK: f64 = 0.48;

/// A mark is a pillar, and stays, if it is this many metres each way and fills most of its box.
const PILLAR: f64 = 0.2;

/// Sealed floor under this many square metres is the inside of a wall or a thing, or noise.
const POCKET: f64 = 1.5;

/// Floor that lies apart, and is under this many square metres and a fiftieth of all, is no building.
const ISLAND: f64 = 10.0;

/// Erases the marks that stand alone and are under `size` metres, at `scale` metres per pixel, and counts them.
pub(super) fn erase_marks(mask: &mut Mask, scale: f64, size: f64) -> usize {
    let (mut flood, mut erased) = (Flood::by_corners(mask.width, mask.height), 0);
    let mut pixels = Vec::new();
    for start in 0..mask.solid.len() {
        if !mask.solid[start] {
            continue;
        }
        let (mut left, mut right, mut bottom) = (usize::MAX, 0, 0);
        let (top, mut is_small) = (start / mask.width, true);
        pixels.clear();
        let visit = |at: usize| {
            if is_small {
                (left, right) = (left.min(at % mask.width), right.max(at % mask.width));
                bottom = bottom.max(at / mask.width);
                is_small = ((right - left).max(bottom - top) + 1) as f64 * scale < size;
                pixels.push(at);
            }
        };
        if !flood.spread(start, |at| mask.solid[at], visit) || !is_small {
            continue;
        }
        let (wide, tall) = (right - left + 1, bottom - top + 1);
        let is_pillar = wide.min(tall) as f64 * scale >= PILLAR && 4 * pixels.len() >= 3 * wide * tall;
        if !is_pillar {
            pixels.iter().for_each(|&at| mask.solid[at] = false);
            erased += 1;
        }
    }
    erased
}

/// Fills the sealed pockets of floor that are too small to be rooms.
pub(super) fn fill_pockets(lattice: &Lattice, grid: &mut [u16]) {
    let is_small = |cells: usize| cells as f64 * lattice.cell_size.powi(2) < POCKET;
    // Where a tenth of all the floor is this small, such a piece may well be a room.
    if is_small(grid.iter().filter(|&&id| id == Symbol::FLOOR).count() / 10) {
        return;
    }
    let mut flood = Flood::by_sides(lattice.cols, lattice.rows);
    for start in 0..grid.len() {
        let piece = flood.part(start, |at| grid[at] != Symbol::WALL);
        let is_sealed = |&at: &usize| grid[at] == Symbol::FLOOR;
        if is_small(piece.len()) && piece.iter().all(is_sealed) {
            piece.iter().for_each(|&at| grid[at] = Symbol::WALL);
        }
    }
}

/// Clears what stands in the outside and holds next to no floor: a title, a compass, a scale bar.
pub(super) fn clear_margins(lattice: &Lattice, grid: &mut [u16]) {
    let all = grid.iter().filter(|&&id| id == Symbol::FLOOR).count();
    let least = (ISLAND / lattice.cell_size.powi(2)).min(all as f64 / 50.0);
    let mut flood = Flood::by_corners(lattice.cols, lattice.rows);
    for start in 0..grid.len() {
        let piece = flood.part(start, |at| grid[at] != Symbol::OUTSIDE);
        if (piece.iter().filter(|&&at| grid[at] == Symbol::FLOOR).count() as f64) < least {
            piece.iter().for_each(|&at| grid[at] = Symbol::OUTSIDE);
        }
    }
}
