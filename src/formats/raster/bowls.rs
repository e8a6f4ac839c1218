//! Toilets, by their bowls: a patch of paper of that size, which a line encloses and an ellipse fits.

use std::ops::Range;

use floorsight_geometry::raster::Flood;
use floorsight_geometry::{Affine, Point};
use image::GrayImage;

use super::patch::Patch;
use crate::formats::outline::{Care, Layout};

/// In metres: the length and the width of a bowl, and how far its middle is from a wall at the most.
const LENGTH: Range<f64> = 0.28..0.66;
const WIDTH: Range<f64> = 0.2..0.46;
const FROM_WALL: f64 = 0.8;

/// The share of the box around it that a bowl fills, and the least share of it that lies in its ellipse of inertia.
const FILL: Range<f64> = 0.72..0.87;
const OVAL: f64 = 0.935;

/// Fewer pixels show no shape.
const FEWEST_PIXELS: usize = 30;

/// In square metres: such a shape in a larger room is more likely a chair.
const LARGEST_ROOM: f64 = 12.0;

/// The middle of each bowl in `image`, in its pixels of `scale` metres. Paper is no darker than `darkest`.
pub(super) fn find(image: &GrayImage, darkest: u8, scale: f64) -> Vec<Point> {
    let (greys, width) = (image.as_raw(), image.width() as usize);
    let mut flood = Flood::by_sides(width, image.height() as usize);
    let sizes = FEWEST_PIXELS..(LENGTH.end * WIDTH.end / (scale * scale)) as usize;
    let faces = (0..greys.len()).map(|start| flood.part(start, |at| greys[at] >= darkest));
    let bowl = |face: Vec<usize>| Some(Patch::new(&face, width)).filter(|patch| is_bowl(patch, face.len(), scale));
    faces.filter(|face| sizes.contains(&face.len())).filter_map(bowl).map(|patch| patch.middle).collect()
}

fn is_bowl(patch: &Patch, pixels: usize, scale: f64) -> bool {
    let way = patch.way;
    let [length, width] = [way, way.turn_90()].map(|axis| patch.span(axis));
    let [along, across] = [way, way.turn_90()].map(|axis| 4.0 * patch.mean(|at| axis.dot(at).powi(2)));
    let within = patch.mean(|at| f64::from(way.dot(at).powi(2) / along + way.cross(at).powi(2) / across <= 1.0));
    let has_size = LENGTH.contains(&(length * scale)) && WIDTH.contains(&(width * scale)) && length > 1.12 * width;
    has_size && FILL.contains(&(pixels as f64 / length / width)) && within >= OVAL
}

/// Makes private the small rooms with no name that have one of the `bowls` by a wall.
pub(super) fn hide_toilets(layout: &mut Layout, bowls: &[Point], to_metres: Affine) {
    for room in layout.rooms.iter_mut().filter(|room| room.name.is_none() && room.ground.area() < LARGEST_ROOM) {
        let is_by_wall = |at: Point| room.ground.nearest_on_edge(at).is_some_and(|foot| foot.distance(at) < FROM_WALL);
        if bowls.iter().map(|&at| to_metres * at).any(|at| room.ground.contains(at) && is_by_wall(at)) {
            (room.name, room.care) = (Some("Toilet".into()), Care::Private);
        }
    }
}
