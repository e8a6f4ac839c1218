//! Joins runs where their centre lines cross, and keeps the rest of the solid as areas.

use floorsight_geometry::Region;
use floorsight_geometry::near::Near;
use kurbo::{Line, Point};

use super::runs::{JUNCTION, Run, way};
use super::{Solid, Wall, tidy_rings};

/// The sine of the least angle at which two runs have a corner.
const LEAST_TURN: f64 = 0.02;

/// The cosine of the sharpest corner within one line.
const SHARPEST: f64 = 0.8;

/// In metres: two ends that overlap by less may part when they are written to the millimetre.
const ROUNDING: f64 = 0.002;

/// Where an end of a run comes to lie.
#[derive(Clone, Copy)]
struct End {
    at: Point,
    /// The end of another run that lies there too, as twice its number, and one more for its last end.
    other: Option<usize>,
    /// How much further the run could go.
    spare: f64,
}

/// The walls that make up `solid`, and their runs from corner to corner.
pub(super) fn of(solid: &Solid) -> (Vec<Wall>, Vec<Run>) {
    let mut runs = solid.runs();
    let ends = ends(solid, &runs);
    runs.iter_mut().zip(ends.chunks(2)).for_each(|(run, ends)| run.line = Line::new(ends[0].at, ends[1].at));
    let lines = polylines(&runs, &ends, solid.tolerance);
    let strokes = |more: f64, less: f64| {
        let stroke = |(line, thickness): &(Vec<Point>, f64)| Region::stroke(&shortened(line, less), thickness + more);
        Region::union_all(&Vec::from_iter(lines.iter().map(stroke)))
    };
    // An area reaches into the lines beside it, so that no slit is left.
    let widened =
        |parts: &[Region]| Region::union_all(parts).offset_mitred(2.0 * solid.tolerance).intersection(&solid.region);
    let mut rest = solid.region.difference(&strokes(2.0 * solid.tolerance, 0.0)).parts();
    rest.retain(|part| part.area() > 2.0 * solid.tolerance.powi(2));
    let plain = widened(&rest).parts();
    let plain = plain.iter().filter_map(|area| tidy_rings(area, solid.tolerance / 2.0));
    let plain = Region::union_all(&Vec::from_iter(plain.map(|rings| Region::polygon(&rings[0], &rings[1..]))));
    let mut slits = solid.region.difference(&strokes(0.0, ROUNDING).union(&plain)).parts();
    slits.retain(|part| is_slit(part, solid));
    let areas = plain.union(&widened(&slits)).parts();
    let areas = areas.iter().filter_map(|area| tidy_rings(area, 1e-3)).map(Wall::Area);
    (lines.into_iter().map(|(line, thickness)| Wall::Line(line, thickness)).chain(areas).collect(), runs)
}

/// `line` with so many `metres` less at each end, if it has ends.
fn shortened(line: &[Point], metres: f64) -> Vec<Point> {
    let (mut points, last) = (line.to_vec(), line.len() - 1);
    for (end, next) in [(0, 1), (last, last - 1)].into_iter().filter(|_| line[0] != line[last]) {
        points[end] = line[end].lerp(line[next], (metres / line[end].distance(line[next]).max(1e-9)).min(0.5));
    }
    points
}

/// Whether leaving out `part` of the solid would open a way through it: it meets open space in two stretches.
fn is_slit(part: &Region, solid: &Solid) -> bool {
    let is_open = |edge: Line| !solid.contains(edge.midpoint() - way(edge).turn_90() * 1e-3);
    let sides = Vec::from_iter(part.edges().filter(|edge| edge.length() > 1e-3).map(is_open));
    (0..sides.len()).filter(|&at| sides[at] && !sides[(at + 1) % sides.len()]).count() > 1
}

fn ends(solid: &Solid, runs: &[Run]) -> Vec<End> {
    let reaches =
        Vec::from_iter(runs.iter().flat_map(|run| run.ends().map(|end| solid.reach(end, run.thickness, JUNCTION))));
    let (near, slack) = (Near::new(runs.iter().map(|run| run.line).collect(), 1.0), solid.tolerance);
    let end = |id: usize| {
        let (run, reach) = (runs[id / 2], reaches[id]);
        let (tip, ahead) = run.ends()[id % 2];
        let crossing = |other: usize| {
            let (line, thickness) = (runs[other].line, runs[other].thickness);
            // Both runs work out the very same point.
            let at = runs[other.min(id / 2)].line.crossing_point(runs[other.max(id / 2)].line)?;
            let (gone, along) = (ahead.dot(at - tip), way(line).dot(at - line.p0));
            let past = [-along, along - line.length()];
            let is_reached = (-run.thickness.min(run.line.length() / 3.0)..=reach + slack).contains(&gone)
                && (0..2).all(|side| past[side] <= reaches[2 * other + side] + slack);
            let side = usize::from(past[1] > past[0]);
            let corner = (past[side] > -thickness.min(line.length() / 3.0)).then_some(2 * other + side);
            let is_twin = corner.is_some() && (thickness - run.thickness).abs() <= slack;
            let worth = f64::from(u8::from(is_twin)) + thickness / 4.0 - gone.abs() - past[side].max(0.0);
            let end = End { at, other: corner, spare: reach - gone };
            (is_reached && ahead.cross(way(line)).abs() > LEAST_TURN).then_some((worth, end))
        };
        let crossings = near.around(Line::new(tip, tip + ahead * reach), JUNCTION).into_iter().filter_map(crossing);
        crossings.max_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(
            || {
                // An end that abuts something goes a little into it.
                let sides = [-0.4, 0.0, 0.4]
                    .map(|share| tip + ahead * (reach + slack) + ahead.turn_90() * share * run.thickness);
                let abuts = sides.into_iter().any(|point| solid.contains(point));
                let gone = if abuts { reach.min(run.thickness / 2.0).max(slack) } else { reach.min(run.thickness) };
                End { at: tip + ahead * gone, other: None, spare: 0.0 }
            },
            |(_, end)| end,
        )
    };
    let ends = Vec::from_iter((0..2 * runs.len()).map(end));
    // Two runs of one line are mitred, so the solid must fill their corner.
    let is_mitred = |id: usize, other: usize| {
        let [one, two] = [id, other].map(|id| runs[id / 2].ends()[id % 2].1);
        let depth = (runs[id / 2].thickness.min(runs[other / 2].thickness) / 2.0 - 1.5 * slack).max(0.0);
        one.dot(two) < SHARPEST && solid.contains(ends[id].at + (one + two) * depth / one.cross(two).abs())
    };
    let is_mutual = |id: usize| ends[id].other.filter(|&other| ends[other].other == Some(id) && is_mitred(id, other));
    (0..ends.len()).map(|id| End { other: is_mutual(id), ..ends[id] }).collect()
}

/// Runs of one thickness that share corners make one line.
fn polylines(runs: &[Run], ends: &[End], slack: f64) -> Vec<(Vec<Point>, f64)> {
    let (mut is_used, mut lines) = (vec![false; runs.len()], Vec::new());
    for (first, run) in runs.iter().enumerate() {
        if std::mem::replace(&mut is_used[first], true) {
            continue;
        }
        let mut points = Vec::new();
        for mut end in [2 * first, 2 * first + 1] {
            points.reverse();
            points.push(ends[end].at);
            while let Some(other) = ends[end].other {
                let thinner = run.thickness - runs[other / 2].thickness;
                if thinner.abs() > slack {
                    // At a corner between two thicknesses, the thicker wall goes on to the other's far face.
                    let further = ends[end].spare.min(runs[other / 2].thickness / 2.0);
                    let tip = ends[end].at + runs[end / 2].ends()[end % 2].1 * further;
                    points.extend((thinner > 0.0 && further > slack).then_some(tip));
                    break;
                }
                if std::mem::replace(&mut is_used[other / 2], true) {
                    break;
                }
                end = other ^ 1;
                points.push(ends[end].at);
            }
        }
        lines.push((points, run.thickness));
    }
    lines
}
