//! How square a region is.

use std::cmp::Reverse;

use floorsight_base::sort::SortOn;
use floorsight_geometry::Region;
use kurbo::Line;

use super::runs::way;

/// No more directions are tried for the sides of a shape.
const MOST_TRIED: usize = 16;

/// The share of the outline of `shape` that runs along or across one of its longest sides.
pub(in crate::formats) fn squareness(shape: &Region) -> f64 {
    let mut edges = Vec::from_iter(shape.edges());
    edges.sort_on(|edge| Reverse(edge.length()));
    let square_with = |&base: &Line| {
        let is_square = |&&edge: &&Line| (way(base).cross(way(edge)) * way(base).dot(way(edge))).abs() < 0.2;
        edges.iter().filter(is_square).map(|edge| edge.length()).sum::<f64>()
    };
    edges.iter().take(MOST_TRIED).map(square_with).fold(0.0, f64::max) / shape.perimeter()
}
