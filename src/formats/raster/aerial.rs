//! A picture of a site from the air: all of it is ground, and an even patch with square corners and a sharp edge
//! may be a roof.
//!
//! Greys do not tell a roof from a car park or a pool, so the result is always in doubt.

use floorsight_geometry::near::along;
use floorsight_geometry::raster::Mask;
use floorsight_geometry::{Affine, Point, Rect, Region};
use image::{GrayImage, imageops};

use super::histogram;
use crate::formats::outline::{Found, Layout, squareness};

/// Paper is a band of this many greys that holds this share of a drawing, even in a photograph of one.
const PAPER: (usize, f64) = (48, 0.6);

/// A picture in which neighbours differ by more than this many greys on average is noise.
const NOISE: f64 = 40.0;

/// Roofs are looked for on pixels of at least this many metres, and on no more than this many.
const PIXEL: f64 = 0.3;
const MOST_PIXELS: f64 = 2e6;

/// Across a roof, the pixels on both sides of one differ by less than this many greys.
const EVEN: u8 = 14;

/// In square metres: the smallest roof. In metres: the narrowest.
const SMALLEST: f64 = 30.0;
const NARROWEST: f64 = 3.0;

/// So much of the outline of a roof runs in two directions.
const SQUARE: f64 = 0.8;

/// So many metres outside so much of its outline, the ground differs from a roof by so many greys. A road goes on.
const BESIDE: f64 = 1.2;
const SHARP: f64 = 0.85;
const CONTRAST: u8 = 30;

/// Whether `image` has no paper, light or dark, as a drawing has.
pub(super) fn is_shown(image: &GrayImage) -> bool {
    let (counts, all) = (histogram(image), image.len() as f64);
    let commonest = counts.windows(PAPER.0).map(|band| band.iter().sum::<usize>()).max().unwrap_or(0) as f64;
    let lightest = counts[235..].iter().sum::<usize>() as f64;
    let steps = || image.windows(2).map(|pair| f64::from(pair[0].abs_diff(pair[1]))).sum::<f64>();
    // Tints and fills are flat, but in a photograph few neighbours are just alike.
    let flat = || image.windows(3).filter(|run| run[0] == run[1] && run[1] == run[2]).count() as f64;
    commonest < PAPER.1 * all && lightest < 0.15 * all && flat() < 0.3 * all && steps() < NOISE * all
}

/// The site that `image` shows at `scale` metres per pixel, with its lower left corner where `place` puts it.
pub(super) fn trace(image: &GrayImage, scale: f64, place: Affine) -> Found {
    let [wide, tall] = [image.width(), image.height()].map(|pixels| f64::from(pixels) * scale);
    let pixel = scale.max(PIXEL).max((wide * tall / MOST_PIXELS).sqrt());
    let [width, height] = [wide, tall].map(|metres| (metres / pixel).ceil() as u32);
    let small = imageops::thumbnail(image, width, height);
    let (greys, blank) = (small.as_raw(), Mask::blank(width as usize, height as usize));
    let differ = |at: usize, step: usize| {
        greys
            .get(at.wrapping_sub(step))
            .zip(greys.get(at + step))
            .is_none_or(|(one, other)| one.abs_diff(*other) >= EVEN)
    };
    let even =
        blank.like(|at| !differ(at, 1) && !differ(at, blank.width)).wider_than((NARROWEST / 2.0 / pixel).max(2.0));
    let to_metres = Affine::new([wide / f64::from(width), 0.0, 0.0, -tall / f64::from(height), 0.0, tall]);
    let site = Rect::new(0.0, 0.0, wide, tall);
    let grey = |point: Point| {
        let pixel = to_metres.inverse() * point;
        blank.index([pixel.x, pixel.y]).map(|at| greys[at])
    };
    let is_sharp = |patch: &Region| {
        let around = |metres: f64| {
            let edges = Vec::from_iter(patch.offset_mitred(metres).edges());
            Vec::from_iter(edges.into_iter().flat_map(|edge| along(edge, pixel)).map(grey))
        };
        let (mut inside, outside) = (Vec::from_iter(around(-pixel).into_iter().flatten()), around(BESIDE + pixel));
        inside.sort_unstable();
        let shown = Vec::from_iter(outside.iter().flatten());
        let differing = |own: &u8| shown.iter().filter(|grey| grey.abs_diff(*own) >= CONTRAST).count() as f64;
        // A roof may be cut off by the edge of the picture, if enough of its own edge shows.
        5 * shown.len() >= 2 * outside.len()
            && inside.get(inside.len() / 2).is_some_and(|own| differing(own) >= SHARP * shown.len() as f64)
    };
    let is_roof = |patch: &Region| {
        (SMALLEST..site.area() / 3.0).contains(&patch.area())
            && squareness(patch) >= SQUARE
            && !patch.offset_mitred(-NARROWEST / 2.0).is_empty()
            && is_sharp(patch)
    };
    let patches = even.region(3.0, to_metres).parts();
    // The edge of a roof is not even, and nor is the ridge between two of its slopes.
    let roofs =
        Vec::from_iter(patches.iter().map(Region::filled).filter(is_roof).map(|roof| roof.offset_mitred(1.5 * pixel)));
    let doubt = "the image looks like a picture from the air, so it is read as a site in the open, and its buildings are \
                 a guess; check them and the edge of the site in the editor";
    let layout = Layout::of_site(&Region::rect(site), &Region::union_all(&roofs));
    Found { doubts: vec![doubt.into()], ..Found::new(layout, place) }
}
