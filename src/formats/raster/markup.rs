//! What is laid over a plan and is no part of the building: tinted floors, and the coloured arrows and signs of an
//! escape plan.

use floorsight_base::sort::SortOn;
use floorsight_geometry::raster::{Flood, Mask};
use image::GrayImage;

use super::mask_of;

/// A tint is no darker than this grey, varies by no more than this many, and is in places this many metres wide.
const DARKEST_TINT: u8 = 70;
const EVEN: u8 = 24;
const TINT: f64 = 1.5;

/// A pixel is coloured if its red, green and blue lie this far apart.
const COLOUR: u8 = 45;

/// In metres: a sign is in places this wide, and is no longer than this.
const STOUT: f64 = 0.25;
const LONGEST: f64 = 2.5;

/// Makes `paper` of the tints in `image` that are darker than `threshold`. It has `scale` metres per pixel.
pub(super) fn erase_tints(image: &mut GrayImage, threshold: u8, paper: u8, scale: f64) {
    let middling = mask_of(image, |grey| (DARKEST_TINT..threshold).contains(&grey));
    if (middling.pixels().count() as f64) < (TINT / scale).powi(2) {
        return;
    }
    let (wide, mut flood) = (middling.wider_than(TINT / scale), Flood::by_sides(middling.width, middling.height));
    let greys: &mut [u8] = image;
    for mut seed in wide.pieces() {
        seed.sort_on(|&at| greys[at]);
        let start = seed[seed.len() / 2];
        let tint = flood.part(start, |at| greys[at].abs_diff(greys[start]) <= EVEN);
        // Grey walls have a wide pier here and there.
        if 5 * tint.iter().filter(|&&at| wide.solid[at]).count() >= 2 * tint.len() {
            tint.into_iter().for_each(|at| greys[at] = paper);
        }
    }
}

/// The same for the short, stout blots of colour in a drawing whose lines have none. `dullness` is white where a pixel
/// is grey.
pub(super) fn erase_signs(image: &mut GrayImage, dullness: &GrayImage, threshold: u8, paper: u8, scale: f64) {
    let (dark, coloured) =
        (mask_of(image, |grey| grey < threshold), mask_of(dullness, |dull| dull <= u8::MAX - COLOUR));
    let ink = dark.like(|at| dark.solid[at] && coloured.solid[at]);
    if !(1..dark.pixels().count() / 2).contains(&ink.pixels().count()) {
        return;
    }
    let (stout, mut signs) = (ink.wider_than((STOUT / scale).max(3.0)), Mask::blank(ink.width, ink.height));
    for piece in ink.pieces() {
        signs.set(&piece, ink.extent(&piece) * scale <= LONGEST && piece.iter().any(|&at| stout.solid[at]));
    }
    let greys: &mut [u8] = image;
    signs.grown(1.0).pixels().for_each(|at| greys[at] = paper);
}
