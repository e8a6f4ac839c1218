//! Maps made of pixels: drawings and ROS maps.

mod decode;
pub(super) mod drawing;
mod outside;
mod resample;
pub(super) mod ros;
mod tidy;

use std::ops::Range;

use image::GrayImage;

use self::resample::Lattice;

/// Metres per cell, where the scale is known and no size is asked for.
const DEFAULT_CELL_SIZE: f64 = 0.5;

/// The longest side in pixels of a [`Backdrop`].
const BACKDROP_SIDE: u32 = 2000;

/// A small copy of the image that a plan was made from, to draw the plan over.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only previews show it"))]
pub(crate) struct Backdrop {
    pub(crate) image: GrayImage,
    /// How many cells its top edge lies below that of the grid. Their left edges agree.
    pub(crate) top: f64,
    /// Its width and height in cells.
    pub(crate) size: [f64; 2],
}

impl Backdrop {
    fn new(image: &GrayImage, lattice: &Lattice) -> Self {
        let (width, height) = image.dimensions();
        let shrink = width.max(height).div_ceil(BACKDROP_SIDE);
        let small = match shrink {
            1 => image.clone(),
            _ => image::imageops::thumbnail(image, width.div_ceil(shrink), height.div_ceil(shrink)),
        };
        let size = [width, height].map(|pixels| f64::from(pixels) / lattice.pitch);
        Self { image: small, top: -lattice.top / lattice.pitch, size }
    }
}

/// Which pixels are solid, row by row.
#[derive(Debug, Clone)]
struct Mask {
    width: usize,
    height: usize,
    solid: Vec<bool>,
}

impl Mask {
    fn of(image: GrayImage, is_solid: impl Fn(u8) -> bool) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let table: [bool; 256] = std::array::from_fn(|grey| is_solid(grey as u8));
        Self { width, height, solid: image.into_raw().into_iter().map(|grey| table[usize::from(grey)]).collect() }
    }

    /// The solid pixels in a rectangle.
    fn count(&self, ys: Range<usize>, xs: Range<usize>) -> usize {
        ys.map(|y| self.solid[y * self.width..][xs.clone()].iter().filter(|&&solid| solid).count()).sum()
    }

    fn at(&self, y: usize, x: usize) -> bool {
        self.solid[y * self.width + x]
    }
}

/// How many pixels have each grey.
fn histogram(image: &GrayImage) -> [usize; 256] {
    let mut counts = [0; 256];
    for run in image.chunk_by(|left, right| left == right) {
        counts[usize::from(run[0])] += run.len();
    }
    counts
}
