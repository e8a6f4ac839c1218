//! Maps made of pixels: drawings and ROS maps.

mod aerial;
mod backdrop;
mod bowls;
mod building;
mod decode;
pub(super) mod drawing;
mod markup;
mod openings;
mod outside;
mod patch;
mod regions;
mod resolution;
mod review;
#[cfg(feature = "images")]
pub(super) mod ros;
mod tidy;
mod trace;

use floorsight_geometry::raster::Mask;
use image::GrayImage;

pub(crate) use self::backdrop::Backdrop;
pub(super) use self::decode::link_readers;

/// How many pixels have each grey.
fn histogram(image: &GrayImage) -> [usize; 256] {
    let mut counts = [0; 256];
    for run in image.chunk_by(|left, right| left == right) {
        counts[usize::from(run[0])] += run.len();
    }
    counts
}

/// The pixels of `image` whose grey `is_solid`.
fn mask_of(image: &GrayImage, is_solid: impl Fn(u8) -> bool) -> Mask {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let table: [bool; 256] = std::array::from_fn(|grey| is_solid(grey as u8));
    Mask { width, height, solid: image.iter().map(|&grey| table[usize::from(grey)]).collect() }
}
