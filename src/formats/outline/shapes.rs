//! Simple outlines of regions.

use floorsight_geometry::Region;
use kurbo::{Line, Point};

use super::runs::way;

/// No more directions are tried for the sides of a shape.
const MOST_TRIED: usize = 16;

/// `region` without its holes.
pub(in crate::formats) fn filled(region: &Region) -> Region {
    Region::of_rings(region.polygons().into_iter().map(|mut rings| rings.swap_remove(0)))
}

/// The convex hull, anticlockwise, by Andrew's monotone chain.
pub(in crate::formats) fn hull(points: impl IntoIterator<Item = Point>) -> Vec<Point> {
    let (mut points, mut ring) = (Vec::from_iter(points), Vec::new());
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    for _ in 0..2 {
        let mut chain = Vec::<Point>::new();
        for &point in &points {
            while let [.., before, last] = chain[..]
                && (last - before).cross(point - last) <= 0.0
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        ring.extend(chain);
        points.reverse();
    }
    ring
}

/// The share of the outline of `shape` that runs along or across one of its longest sides.
pub(in crate::formats) fn squareness(shape: &Region) -> f64 {
    let mut edges = Vec::from_iter(shape.edges());
    edges.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let square_with = |&base: &Line| {
        let is_square = |&&edge: &&Line| (way(base).cross(way(edge)) * way(base).dot(way(edge))).abs() < 0.2;
        edges.iter().filter(is_square).map(|edge| edge.length()).sum::<f64>()
    };
    edges.iter().take(MOST_TRIED).map(square_with).fold(0.0, f64::max) / shape.perimeter()
}
