//! The integer coordinates that regions are stored in.

use kurbo::Point;

/// Coordinates lie within this many metres of the origin along each axis. They are stored as whole multiples of 10
/// micrometres. One that is farther out is clamped, and one that is not a number becomes 0.
pub const REACH: f64 = 10_000.0;

/// Steps of the lattice in a metre. [`REACH`] is then under the 2³⁰ steps that the overlay allows.
pub(crate) const STEPS: f64 = 100_000.0;

/// A point of the lattice.
pub(crate) type Node = i_overlay::i_float::int::point::IntPoint<i32>;

/// A closed chain of nodes, whose first is not repeated.
pub(crate) type Ring = Vec<Node>;

/// The node nearest to `point`.
pub(crate) fn snap(point: Point) -> Node {
    let steps = |metres: f64| (metres.clamp(-REACH, REACH) * STEPS).round() as i32;
    Node::new(steps(point.x), steps(point.y))
}

pub(crate) fn snap_all(points: &[Point]) -> Ring {
    points.iter().copied().map(snap).collect()
}

pub(crate) fn metres(node: Node) -> Point {
    Point::new(f64::from(node.x) / STEPS, f64::from(node.y) / STEPS)
}

/// The ends of each side of a ring.
pub(crate) fn sides<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().skip(1).chain(ring.first()).copied())
}

/// Twice the area of a ring in square steps, positive if it runs counter-clockwise.
pub(crate) fn double_area(ring: &[Node]) -> i128 {
    sides(ring).map(|(a, b)| i128::from(i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x))).sum()
}
