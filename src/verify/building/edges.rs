//! Segment tests and sample points: all the geometry that the checks of a building use.

use fastrand::Rng;
use floorsight_base::sort::SortOn;
use floorsight_geometry::{Line, Point, Rect, Region, Vec2};

/// The most edges in a leaf of the tree.
const LEAF: usize = 6;

/// Edges with a label each, in a tree of boxes. A query costs about O(log edges) for each edge that is near it.
pub(super) struct Edges<T> {
    edges: Vec<(Line, T)>,
    /// The box of node `n` holds those of the nodes `2n` and `2n + 1`, which have half of its edges each.
    boxes: Vec<Rect>,
}

impl<T> FromIterator<(Line, T)> for Edges<T> {
    fn from_iter<I: IntoIterator<Item = (Line, T)>>(edges: I) -> Self {
        fn split<T>(edges: &mut [(Line, T)], node: usize, boxes: &mut [Rect]) {
            let around = edges.iter().map(|(edge, _)| Rect::from_points(edge.p0, edge.p1));
            boxes[node] = around.reduce(|all, one| all.union(one)).unwrap_or_default();
            if edges.len() > LEAF {
                let (half, is_wide) = (edges.len() / 2, boxes[node].width() > boxes[node].height());
                let place = |edge: &Line| if is_wide { edge.p0.x + edge.p1.x } else { edge.p0.y + edge.p1.y };
                edges.select_nth_unstable_by(half, |one, other| place(&one.0).total_cmp(&place(&other.0)));
                split(&mut edges[..half], 2 * node, boxes);
                split(&mut edges[half..], 2 * node + 1, boxes);
            }
        }
        let mut edges = Vec::from_iter(edges);
        let mut boxes = vec![Rect::ZERO; 2 * edges.len().div_ceil(LEAF).next_power_of_two()];
        split(&mut edges, 1, &mut boxes);
        Self { edges, boxes }
    }
}

impl<T> Edges<T> {
    /// Whether `test` holds for an edge. It is asked of every edge within `margin` of `line`, and of some others.
    fn any_near(&self, line: Line, margin: f64, mut test: impl FnMut(Line, &T) -> bool) -> bool {
        let margin = margin + 1e-9;
        let (way, window) = (line.p1 - line.p0, Rect::from_points(line.p0, line.p1).inflate(margin, margin));
        let (mut stack, mut depth) = ([(1, 0, self.edges.len()); 40], 1);
        while depth > 0 {
            depth -= 1;
            let (node, start, end) = stack[depth];
            let Rect { x0, y0, x1, y1 } = self.boxes[node];
            let aside = (x0 + x1 - 2.0 * line.p0.x) * way.y - (y0 + y1 - 2.0 * line.p0.y) * way.x;
            let reach = (x1 - x0 + 2.0 * margin) * way.y.abs() + (y1 - y0 + 2.0 * margin) * way.x.abs();
            if x0 > window.x1 || x1 < window.x0 || y0 > window.y1 || y1 < window.y0 || aside.abs() > reach {
                continue;
            }
            if end - start > LEAF {
                let half = start + (end - start) / 2;
                (stack[depth], stack[depth + 1]) = ((2 * node, start, half), (2 * node + 1, half, end));
                depth += 2;
            } else if self.edges[start..end].iter().any(|(edge, label)| test(*edge, label)) {
                return true;
            }
        }
        false
    }

    /// Whether `test` holds for an edge that `line` crosses. It gets the share of the line that comes before the edge.
    pub(super) fn any_crossed(&self, line: Line, mut test: impl FnMut(f64, &T) -> bool) -> bool {
        self.any_near(line, 0.0, |edge, label| crossing(line, edge).is_some_and(|share| test(share, label)))
    }

    /// Where `line` crosses an edge, as rising shares of its length.
    pub(super) fn crossings(&self, line: Line) -> Vec<(f64, T)>
    where
        T: Copy,
    {
        let mut found = Vec::new();
        self.any_crossed(line, |share, &label| {
            found.push((share, label));
            false
        });
        found.sort_on(|one| one.0);
        found
    }

    /// Whether an edge whose label `counts` is nearer to `line` than `distance`. The line may be a point.
    pub(super) fn any_within(&self, line: Line, distance: f64, mut counts: impl FnMut(&T) -> bool) -> bool {
        self.any_near(line, distance, |edge, label| gap(line, edge) < distance && counts(label))
    }
}

/// The share of `line` before it crosses `edge`. A corner on the line counts as right of it, so an outline that passes
/// through one is crossed once.
fn crossing(line: Line, edge: Line) -> Option<f64> {
    let way = line.p1 - line.p0;
    let (first, second) = (way.cross(edge.p0 - line.p0), way.cross(edge.p1 - line.p0));
    let share = || (edge.p0 - line.p0).cross(edge.p1 - edge.p0) / (second - first);
    ((first > 0.0) != (second > 0.0)).then(share).filter(|share| (0.0..=1.0).contains(share))
}

/// The distance between two segments.
fn gap(one: Line, other: Line) -> f64 {
    let from = |point: Point, line: Line| {
        let way = line.p1 - line.p0;
        let share = ((point - line.p0).dot(way) / way.hypot2().max(1e-30)).clamp(0.0, 1.0);
        point.distance_squared(line.p0 + way * share)
    };
    let ends = from(one.p0, other).min(from(one.p1, other)).min(from(other.p0, one)).min(from(other.p1, one));
    if crossing(one, other).is_some() { 0.0 } else { ends.sqrt() }
}

pub(super) fn dot(point: Point) -> Line {
    Line::new(point, point)
}

/// A region, known by its outline alone.
pub(super) struct Area {
    outline: Edges<()>,
}

impl Area {
    pub(super) fn of(region: &Region) -> Self {
        Self { outline: region.edges().map(|edge| (edge, ())).collect() }
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = Line> {
        self.outline.edges.iter().map(|(edge, ())| *edge)
    }

    pub(super) fn bounds(&self) -> Rect {
        self.outline.boxes[1]
    }

    /// Its square metres. The inside is left of each edge.
    pub(super) fn size(&self) -> f64 {
        let corner = self.bounds().origin();
        self.edges().map(|edge| (edge.p0 - corner).cross(edge.p1 - corner)).sum::<f64>() / 2.0
    }

    pub(super) fn contains(&self, point: Point) -> bool {
        let (bounds, mut is_inside) = (self.bounds(), false);
        if bounds.contains(point) {
            self.outline.any_crossed(Line::new(point, (bounds.x1 + 1.0, point.y)), |_, ()| {
                is_inside = !is_inside;
                false
            });
        }
        is_inside
    }

    /// Whether its outline is nearer to `line` than `distance`.
    pub(super) fn borders(&self, line: Line, distance: f64) -> bool {
        self.outline.any_within(line, distance, |()| true)
    }

    /// Whether any of it is nearer to `line` than `distance`.
    pub(super) fn is_near(&self, line: Line, distance: f64) -> bool {
        self.borders(line, distance) || self.contains(line.p0)
    }

    /// About `count` points that are spread evenly over it, on level rows.
    pub(super) fn samples(&self, count: usize, rng: &mut Rng) -> Vec<Point> {
        let (bounds, each) = (self.bounds(), self.size().max(1e-12) / count as f64);
        let rows = ((bounds.height() / each.sqrt()) as usize).clamp(8, count.max(8));
        let (height, mut points) = (bounds.height() / rows as f64, Vec::new());
        let step = (each / height).max(bounds.width() * 1e-6);
        for row in (0..rows).filter(|_| height > 0.0) {
            let y = bounds.y0 + height * (row as f64 + rng.f64());
            let line = Line::new((bounds.x0 - 1.0, y), (bounds.x1 + 1.0, y));
            for span in self.outline.crossings(line).chunks_exact(2) {
                let [left, right] = [span[0].0, span[1].0].map(|share| line.p0.lerp(line.p1, share).x);
                let all = std::iter::successors(Some(left + step * rng.f64()), |x| Some(x + step));
                points.extend(all.take_while(|&x| x < right).take(count).map(|x| Point::new(x, y)));
            }
        }
        points
    }

    /// About `count` points just inside and outside its outline, where an error of its shape shows first.
    pub(super) fn rim(&self, count: usize, rng: &mut Rng) -> Vec<Point> {
        let edges = &self.outline.edges;
        // Each edge gets a share for being there and a share for its length.
        let length: f64 = edges.iter().map(|(edge, ())| edge.length()).sum();
        let mut points = Vec::new();
        for (edge, ()) in edges {
            let pairs = count as f64 / 4.0 * (1.0 / edges.len() as f64 + edge.length() / length);
            let left = Vec2::new(edge.p0.y - edge.p1.y, edge.p1.x - edge.p0.x).normalize();
            for _ in 0..(pairs + rng.f64()) as usize {
                let (on, depth) = (edge.p0.lerp(edge.p1, rng.f64()), if rng.bool() { 0.004 } else { 0.04 });
                points.extend([on + left * depth, on - left * depth]);
            }
        }
        points
    }
}
