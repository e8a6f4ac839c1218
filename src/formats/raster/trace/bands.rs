//! Walls that part no two rooms: stubs, piers, pillars, and partitions with a wide way around them.

use floorsight_geometry::raster::{Mask, around};

use super::ink::Ink;
use super::{BAND, LONG_BAND, REACH};

/// A solid thing that is this many greys paler than the walls is furniture.
const TINT: u8 = 40;

/// The parts of `mask` that run straight for `metres`.
pub(super) fn straight(ink: &Ink, mask: &Mask, metres: f64) -> Mask {
    let runs = mask.run_lengths();
    mask.like(|at| f64::from(runs[at]) >= ink.pixels(metres))
}

/// Adds each piece of `bands` that touches a wall, is long, or is most of a thing that stands alone indoors.
pub(super) fn add_bands(ink: &Ink, bands: &Mask, outside: &Mask, is_solid: bool, walls: &mut Mask) {
    let drawn = bands.like(|at| ink.dark.solid[at] || ink.bodies.solid[at]);
    let (mut alone, outdoors) = (bands.like(|_| false), outside.grown(ink.pixels(REACH)));
    for thing in drawn.pieces() {
        let wall = thing.iter().filter(|&&at| bands.solid[at] || ink.solid.solid[at]).count();
        if 10 * wall >= 9 * thing.len() && !is_ragged(&drawn, &thing) {
            alone.set(&thing, true);
        }
    }
    let wall_grey = ink.grey(walls.pixels().filter(|&at| ink.dark.solid[at]));
    for band in bands.pieces() {
        let touches = |mask: &Mask| band.iter().any(|&at| mask.solid[at]);
        let (extent, is_indoors) = (bands.extent(&band), !touches(&outdoors));
        let is_slender = extent >= ink.pixels(2.0 * BAND) && extent * extent >= 4.0 * band.len() as f64;
        let is_long = extent >= ink.pixels(LONG_BAND) || is_solid && is_slender;
        let is_apart = is_indoors && (touches(&alone) || is_long) || extent >= ink.pixels(2.0 * LONG_BAND);
        let is_tinted = || is_solid && ink.grey(band.iter().copied()).saturating_sub(wall_grey) > TINT;
        if touches(walls) || is_apart && !is_tinted() {
            walls.set(&band, true);
        }
    }
}

/// Whether a `piece` of `mask` has far more outline than the box around it. A pillar has the same; a plant has more.
fn is_ragged(mask: &Mask, piece: &[usize]) -> bool {
    let bare_sides =
        |&at: &usize| around(at, mask.width, mask.solid.len(), false).filter(|&near| !mask.solid[near]).count();
    let span = |place: &dyn Fn(&usize) -> usize| {
        piece.iter().map(place).max().unwrap_or(0) - piece.iter().map(place).min().unwrap_or(0) + 1
    };
    let box_outline = 2 * (span(&|at| at % mask.width) + span(&|at| at / mask.width));
    4 * piece.iter().map(bare_sides).sum::<usize>() > 5 * box_outline
}
