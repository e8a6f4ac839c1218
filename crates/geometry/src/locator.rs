//! Many questions about points in one region, each answered from the few edges at the point's own height.

use kurbo::{Line, Point};

use crate::Region;
use crate::measure::foot;

/// The edges of a region, sorted into level strips.
#[derive(Debug, Clone)]
pub struct Locator {
    bottom: f64,
    /// Strips to the metre.
    scale: f64,
    strips: Vec<Vec<Line>>,
}

impl Locator {
    /// Costs about O(n) for n edges of which few are long.
    pub fn new(region: &Region) -> Self {
        let (bounds, count) = (region.bounds(), (region.edges().count() / 4).clamp(1, 1024));
        let scale = count as f64 / bounds.height().max(1e-9);
        let mut locator = Self { bottom: bounds.y0, scale, strips: vec![Vec::new(); count] };
        for edge in region.edges() {
            let strips = locator.strip(edge.p0.y.min(edge.p1.y))..=locator.strip(edge.p0.y.max(edge.p1.y));
            locator.strips[strips].iter_mut().for_each(|strip| strip.push(edge));
        }
        locator
    }

    fn strip(&self, y: f64) -> usize {
        (((y - self.bottom) * self.scale) as usize).min(self.strips.len() - 1)
    }

    /// Whether `point` is inside. One that is on an edge may count as either.
    pub fn contains(&self, point: Point) -> bool {
        let is_crossed = |edge: &&Line| {
            (edge.p0.y > point.y) != (edge.p1.y > point.y)
                && ((edge.p1 - edge.p0).cross(point - edge.p0) > 0.0) == (edge.p1.y > edge.p0.y)
        };
        self.strips[self.strip(point.y)].iter().filter(is_crossed).count() % 2 == 1
    }

    /// The nearest point of an edge, if one is within `reach` of `point`.
    pub fn nearest_within(&self, point: Point, reach: f64) -> Option<Point> {
        let edges = self.strips[self.strip(point.y - reach)..=self.strip(point.y + reach)].iter().flatten();
        let near = edges
            .filter(|edge| edge.p0.x.min(edge.p1.x) <= point.x + reach && edge.p0.x.max(edge.p1.x) >= point.x - reach);
        let feet = near.map(|&edge| foot(edge, point)).filter(|foot| foot.distance_squared(point) <= reach * reach);
        feet.min_by(|one, other| one.distance_squared(point).total_cmp(&other.distance_squared(point)))
    }

    /// Whether `point` is inside, or within `reach` of the region.
    pub fn is_near(&self, point: Point, reach: f64) -> bool {
        self.contains(point) || self.nearest_within(point, reach).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_look_at_every_edge() {
        floorsight_base::testing::trials(100, |rng| {
            let mut point = || Point::new(10.0 * rng.f64(), 10.0 * rng.f64());
            let region = Region::polygon(&Vec::from_iter((0..12).map(|_| point())), &[]);
            let locator = Locator::new(&region);
            for at in (0..100).map(|_| point()) {
                let nearest = region.nearest_on_edge(at).unwrap().distance(at);
                assert!(nearest < 1e-4 || locator.contains(at) == region.contains(at));
                let found = locator.nearest_within(at, 0.5).map(|foot| foot.distance(at));
                assert_eq!(found, (nearest <= 0.5).then_some(nearest));
            }
        });
    }
}
