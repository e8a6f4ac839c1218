//! Figures in the plane: the rectangles around points, and rings from loose sides.

use floorsight_geometry::hull;
use kurbo::{Line, Point, Rect, Vec2};
use rustc_hash::FxHashMap;

/// Steps in a metre. Two ends that round alike are one corner.
const STEPS: f64 = 1e4;

/// With more open chains than this, each is closed by itself.
const MOST_JOINED: usize = 100;

/// The most directions of a hull's sides that are tried for a rectangle.
const MOST_TRIED: usize = 200;

/// A rectangle: the line along its middle, and its width across that.
#[derive(Debug, Clone, Copy)]
pub(super) struct Strip {
    pub(super) line: Line,
    pub(super) width: f64,
}

impl Strip {
    /// The one around `points` that runs along `way`, whose length is 1.
    pub(super) fn along(way: Vec2, points: &[Point]) -> Option<Self> {
        let local = points.iter().map(|point| Point::new(way.dot(point.to_vec2()), way.cross(point.to_vec2())));
        let bounds = local.map(|at| Rect::from_points(at, at)).reduce(|all, one| all.union(one))?;
        let [p0, p1] = [bounds.x0, bounds.x1].map(|x| (way * x + way.turn_90() * bounds.center().y).to_point());
        (bounds.width() > 0.0).then_some(Self { line: Line::new(p0, p1), width: bounds.height() })
    }

    /// The narrowest one around `points`.
    pub(super) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let ring = hull(points);
        let sides =
            (0..ring.len()).step_by(ring.len() / MOST_TRIED + 1).map(|at| ring[(at + 1) % ring.len()] - ring[at]);
        let strips = sides.filter(|side| side.hypot() > 0.0).filter_map(|side| Self::along(side.normalize(), &ring));
        strips.min_by(|a, b| a.width.total_cmp(&b.width))
    }

    pub(super) fn way(self) -> Vec2 {
        (self.line.p1 - self.line.p0).normalize()
    }
}

/// The rings that `sides` make, whichever way each runs. Chains that stay open are joined at their nearest ends.
pub(super) fn rings(sides: &[Line]) -> Vec<Vec<Point>> {
    let corner = |at: Point| [at.x, at.y].map(|metres| (metres * STEPS).round() as i64);
    let mut meeting = FxHashMap::<[i64; 2], Vec<(usize, Point)>>::default();
    for (id, side) in sides.iter().enumerate() {
        [(side.p0, side.p1), (side.p1, side.p0)]
            .into_iter()
            .for_each(|(at, to)| meeting.entry(corner(at)).or_default().push((id, to)));
    }
    let mut is_used = Vec::from_iter(sides.iter().map(|side| corner(side.p0) == corner(side.p1)));
    let (mut closed, mut open) = (Vec::new(), Vec::new());
    for (id, side) in sides.iter().enumerate() {
        if std::mem::replace(&mut is_used[id], true) {
            continue;
        }
        let mut chain = vec![side.p0, side.p1];
        for _ in 0..2 {
            while let Some((next, to)) = meeting.get_mut(&corner(chain[chain.len() - 1])).and_then(Vec::pop) {
                chain.extend((!std::mem::replace(&mut is_used[next], true)).then_some(to));
            }
            chain.reverse();
        }
        if corner(chain[0]) == corner(chain[chain.len() - 1]) { closed.push(chain) } else { open.push(chain) }
    }
    while let Some(mut chain) = open.pop() {
        let last = chain[chain.len() - 1];
        let ends = open.iter().enumerate().take(MOST_JOINED).flat_map(|(id, other)| [(id, 0), (id, other.len() - 1)]);
        let gaps = ends.map(|(id, end)| (open[id][end].distance(last), id, end));
        match gaps.filter(|gap| gap.0 < chain[0].distance(last)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, id, end)) => {
                let other = open.swap_remove(id);
                if end == 0 {
                    chain.extend(other)
                } else {
                    chain.extend(other.into_iter().rev())
                }
                open.push(chain);
            }
            None => closed.push(chain),
        }
    }
    closed
}
