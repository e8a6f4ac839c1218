//! Bold lettering and arrows, which are as heavy as walls but stand free and have neither their shape nor a pillar's.

use floorsight_geometry::raster::{Mask, along};
use floorsight_geometry::{Affine, Line, Region};

use super::Tracing;
use crate::formats::outline::squareness;

/// The most metres that a sign is long, and that a line of it is high.
const LONGEST: f64 = 8.0;
const HIGHEST: f64 = 1.6;

/// A word has more corners in each metre, and in all, than any piece of wall.
const CORNERS_PER_METRE: f64 = 4.0;
const CORNERS: usize = 12;

/// An arrow is on average at least this many metres wide.
const STOUT: f64 = 0.5;

/// A blot up to this many metres across, and half as far from a word, is a letter of it.
const LETTER: f64 = 0.8;

/// Erases the signs among `walls`, which have `scale` metres per pixel. What holds a door or glass is none.
pub(super) fn erase_signs(walls: &mut Mask, Tracing { glass, doors, .. }: &Tracing, scale: f64) {
    let mut openings = glass.grown(1.0);
    for place in doors.iter().flat_map(|&[from, to]| along(from, to)) {
        glass.disc(place, 2.0).for_each(|at| openings.solid[at] = true);
    }
    let is_free =
        |piece: &Vec<usize>| walls.extent(piece) * scale <= LONGEST && !piece.iter().any(|&at| openings.solid[at]);
    let (signs, others): (Vec<_>, Vec<_>) =
        walls.pieces().filter(is_free).partition(|piece| is_sign(&outline(piece, walls.width, scale)));
    let mut erased = walls.like(|_| false);
    signs.iter().for_each(|sign| erased.set(sign, true));
    let near = erased.grown(LETTER / scale / 2.0);
    let is_letter =
        |piece: &&Vec<usize>| near.extent(piece) * scale <= LETTER && piece.iter().any(|&at| near.solid[at]);
    others.iter().filter(is_letter).chain(&signs).for_each(|piece| walls.set(piece, false));
}

/// In metres, from a corner of its own.
fn outline(piece: &[usize], width: usize, scale: f64) -> Region {
    let span = |place: fn(usize, usize) -> usize| {
        piece.iter().fold([usize::MAX, 0], |[low, high], &at| [low.min(place(at, width)), high.max(place(at, width))])
    };
    let ([left, right], [top, bottom]) = (span(|at, width| at % width), span(|at, width| at / width));
    let mut alone = Mask::blank(right - left + 1, bottom - top + 1);
    piece.iter().for_each(|&at| alone.solid[(at / width - top) * (right - left + 1) + at % width - left] = true);
    alone.region(1.1, Affine::scale(scale))
}

fn is_sign(shape: &Region) -> bool {
    let edges = Vec::from_iter(shape.edges());
    let way = |edge: &Line| (edge.p1 - edge.p0).normalize();
    let depth = |base: &Line| {
        let across = edges.iter().map(|edge| way(base).cross(edge.p0 - base.p0));
        let [low, high] = across.fold([0.0_f64; 2], |[low, high], far| [low.min(far), high.max(far)]);
        high - low
    };
    let height = edges.iter().map(depth).fold(f64::INFINITY, f64::min);
    let inner_corners =
        edges.iter().zip(edges.iter().cycle().skip(1)).filter(|(a, b)| way(a).cross(way(b)) < -0.5).count();
    let length = shape.bounds().size().max_side();
    let has_face = edges.iter().any(|edge| edge.length() >= 0.9 * length);
    let is_ragged = edges.len() > CORNERS && edges.len() as f64 >= CORNERS_PER_METRE * length && inner_corners > 4;
    // The sides of a pier or a cross-shaped pillar run two ways, and a bent wall is slender.
    let is_oblique = squareness(shape) < 0.75;
    let is_arrow = inner_corners == 2 && is_oblique && edges.len() <= CORNERS && shape.area() >= STOUT * length;
    height <= HIGHEST && (is_ragged && !has_face || is_arrow)
}
