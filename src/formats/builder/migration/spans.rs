//! Where a line runs inside a region.

use floorsight_geometry::{Line, Point, Region};

/// What is nearer than this to the edge of a region runs along it, and not inside.
pub(super) const ALONG: f64 = 1e-3;

/// The stretches of `line` that lie inside `region`, in metres from its start and in order.
pub(super) fn inside(line: Line, region: &Region) -> Vec<[f64; 2]> {
    let (length, way) = (line.length(), (line.p1 - line.p0).normalize());
    let crossing = |edge: Line| {
        let [from, to] = [edge.p0, edge.p1].map(|end| way.cross(end - line.p0));
        (from * to <= 0.0 && from != to).then(|| way.dot(edge.p0.lerp(edge.p1, from / (from - to)) - line.p0))
    };
    let crossings = region.edges().filter_map(crossing).filter(|at| (0.0..length).contains(at));
    let mut stops = Vec::from_iter(crossings.chain([0.0, length]));
    stops.sort_by(f64::total_cmp);
    let is_inside =
        |at: Point| region.contains(at) && region.nearest_on_edge(at).is_some_and(|on| on.distance(at) > ALONG);
    let mut spans: Vec<[f64; 2]> = Vec::new();
    for pair in stops.windows(2).filter(|pair| is_inside(line.p0 + way * pair[0].midpoint(pair[1]))) {
        match spans.last_mut().filter(|last| pair[0] - last[1] <= 2.0 * ALONG) {
            Some(last) => last[1] = pair[1],
            None => spans.push([pair[0], pair[1]]),
        }
    }
    spans
}

/// What is left of the line through `points` without its stretches inside `region` that are over `least` metres long.
pub(super) fn outside(points: &[Point], region: &Region, least: f64) -> Vec<Vec<Point>> {
    let mut runs = vec![vec![points[0]]];
    for line in points.windows(2).map(|ends| Line::new(ends[0], ends[1])).filter(|line| line.length() > 0.0) {
        let at = |metres: f64| line.p0.lerp(line.p1, metres / line.length());
        for [from, to] in inside(line, region).into_iter().filter(|[from, to]| to - from > least) {
            runs.last_mut().into_iter().for_each(|run| run.push(at(from)));
            runs.push(vec![at(to)]);
        }
        runs.last_mut().into_iter().for_each(|run| run.push(line.p1));
    }
    runs.iter_mut().for_each(|run| run.dedup_by(|one, other| one.distance(*other) < ALONG));
    runs.retain(|run| run.len() > 1);
    // A closed line goes on through its start.
    if let [first, .., last] = &mut runs[..]
        && last.last() == first.first()
    {
        *first = [&last[..], &first[1..]].concat();
        runs.pop();
    }
    runs
}
