//! The entities of a DXF as paths, seen from above.

use std::f64::consts::TAU;

use kurbo::{Affine, Arc, BezPath, Point, Vec2};

use super::tags::Record;
use crate::formats::vector::linework::Ink;

/// Straight steps for each span of a spline.
const SPLINE_STEPS: usize = 8;

/// Splines in drawings have degree 3, and the format's own program stops at 10.
const MAX_DEGREE: usize = 11;

/// What `entity` draws at `place`, if it is of a kind that has paths. `vertices` are the records that follow a `POLYLINE`.
pub(super) fn paths(entity: Record, vertices: &[Record], place: Affine) -> Option<Vec<(BezPath, Ink)>> {
    let (vertices, widths) = match entity.kind() {
        "LWPOLYLINE" => (Vec::from_iter(entity.parts(10)), [entity.number(43); 2]),
        // Meshes are surfaces, and a spline's frame is not drawn.
        "POLYLINE" if !entity.has_flag(70, 16 | 64) => (
            vertices.iter().copied().filter(|vertex| !vertex.has_flag(70, 16)).collect(),
            [40, 41].map(|code| entity.number(code)),
        ),
        _ => return path(entity).map(|(path, ink)| vec![(place * path, ink)]),
    };
    let (place, mut runs) = (place * plane(entity), Vec::<(Vec<Record>, f64)>::new());
    let constant = entity.number(43).abs();
    let closing = vertices.first().filter(|_| entity.has_flag(70, 1));
    for (&from, &to) in vertices.iter().zip(vertices.iter().skip(1).chain(closing)) {
        // A constant width holds even where the vertices state none, as a DWG's do.
        let own = from.number_or(40, widths[0]).min(from.number_or(41, widths[1])).abs();
        let own = if own == 0.0 { constant } else { own };
        // A block that is stretched one way makes a line wider only across that way.
        let (a, b) = (from.point(10), to.point(10));
        let width = own * place.determinant().abs() * a.distance(b) / (place * a).distance(place * b);
        match runs.last_mut() {
            Some((run, last)) if !width.is_finite() || (*last - width).abs() <= 0.01 * width => run.push(to),
            _ => runs.push((vec![from, to], if width.is_finite() { width } else { 0.0 })),
        }
    }
    let drawn = |(run, width): (Vec<Record>, f64)| {
        let mut path = BezPath::new();
        bulging(&mut path, run.into_iter(), false);
        (place * path, Ink::Pen { width, grey: 0 })
    };
    Some(runs.into_iter().map(drawn).collect())
}

fn path(entity: Record) -> Option<(BezPath, Ink)> {
    let (mut path, mut ink, mut plane) = (BezPath::new(), Ink::HAIRLINE, plane(entity));
    match entity.kind() {
        "LINE" => (plane, _) = (Affine::IDENTITY, straight(&mut path, [entity.point(10), entity.point(11)])),
        "LEADER" => (plane, _) = (Affine::IDENTITY, straight(&mut path, entity.points(10))),
        "ARC" if entity.number(50) == entity.number(51) => {}
        "CIRCLE" | "ARC" => circular(&mut path, entity, 1.0),
        "ELLIPSE" => {
            let side = plane.determinant().signum() * entity.number(40);
            elliptic(&mut path, entity, side, [entity.number(41), entity.number_or(42, TAU)]);
            plane = Affine::IDENTITY;
        }
        "SPLINE" => (plane, _) = (Affine::IDENTITY, spline(&mut path, entity, entity.number(71), 41)),
        "SOLID" | "TRACE" => {
            let last = entity.points(13).pop().unwrap_or(entity.point(12));
            straight(&mut path, [entity.point(10), entity.point(11), last, entity.point(12)]);
            ink = Ink::Fill { grey: 96 };
        }
        "3DFACE" => {
            let corners = [10, 11, 12, 13, 10].map(|code| entity.point(code));
            for side in (0..4).filter(|side| !entity.has_flag(70, 1 << side)) {
                path.move_to(corners[side]);
                path.line_to(corners[side + 1]);
            }
            plane = Affine::IDENTITY;
        }
        "MLINE" => (plane, _) = (Affine::IDENTITY, multiline(&mut path, entity)),
        "HATCH" | "MPOLYGON" => {
            // A polygon may state its style before its boundaries.
            let ends: &[i16] = if entity.kind() == "HATCH" { &[75, 76] } else { &[76] };
            entity.before(ends).parts(92).for_each(|boundary| hatch_boundary(&mut path, boundary));
            ink = Ink::Fill { grey: if entity.has_flag(70, 1) { 160 } else { 224 } };
        }
        _ => return None,
    }
    Some((plane * path, ink))
}

/// From the entity's own plane to the world's, by the format's arbitrary axis rule. Mirrored entities have one.
pub(super) fn plane(entity: Record) -> Affine {
    let unit = |[x, y, z]: [f64; 3]| [x, y, z].map(|part| part / x.hypot(y).hypot(z));
    let [x, y, z] = unit([entity.number(210), entity.number(220), entity.number_or(230, 1.0)]);
    let across = unit(if x.abs().max(y.abs()) < 1.0 / 64.0 { [z, 0.0, -x] } else { [-y, x, 0.0] });
    let up = [y * across[2] - z * across[1], z * across[0] - x * across[2]];
    Some(Affine::new([across[0], across[1], up[0], up[1], 0.0, 0.0])).filter(Affine::is_finite).unwrap_or_default()
}

/// Goes on to `point`, or starts there if the path is empty.
fn reach(path: &mut BezPath, point: Point) {
    if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
}

fn straight(path: &mut BezPath, points: impl IntoIterator<Item = Point>) {
    points.into_iter().for_each(|point| reach(path, point));
}

/// Adds the part of the unit circle from the angle `start` through `sweep`, as `place` puts it.
fn arc(path: &mut BezPath, place: Affine, start: f64, sweep: f64) {
    let first = place * Vec2::from_angle(start).to_point();
    reach(path, first);
    let arc = Arc::new(Point::ZERO, (1.0, 1.0), start % TAU, sweep, 0.0);
    if sweep.is_finite() && start.is_finite() {
        path.extend(arc.append_iter(1e-3).map(|element| place * element));
    }
    if sweep.abs() == TAU {
        path.line_to(first);
    }
}

/// The turn from one angle to another, anticlockwise, where none is a whole turn.
fn sweep([start, end]: [f64; 2]) -> f64 {
    Some((end - start).rem_euclid(TAU)).filter(|&turn| turn > 1e-9 && turn < TAU - 1e-9).unwrap_or(TAU)
}

/// With a `side` of -1, angles count clockwise.
fn circular(path: &mut BezPath, entity: Record, side: f64) {
    let angles = [50, 51].map(|code| entity.number(code).to_radians());
    let radius = entity.number(40);
    let place = Affine::translate(entity.point(10).to_vec2()) * Affine::scale_non_uniform(radius, side * radius);
    arc(path, place, angles[0], sweep(angles));
}

/// `ratio` is that of the axes, and below 0 if the minor one lies clockwise from the major.
fn elliptic(path: &mut BezPath, entity: Record, ratio: f64, angles: [f64; 2]) {
    let (centre, major) = (entity.point(10), entity.point(11));
    let place = Affine::new([major.x, major.y, -major.y * ratio, major.x * ratio, centre.x, centre.y]);
    arc(path, place, angles[0], sweep(angles));
}

/// A polyline. A vertex's bulge is the tangent of a quarter of the turn on the way to the next.
fn bulging<'a>(path: &mut BezPath, vertices: impl Iterator<Item = Record<'a>>, is_closed: bool) {
    let mut corners: Vec<(Point, f64)> = vertices.map(|vertex| (vertex.point(10), vertex.number(42))).collect();
    corners.extend(corners.first().copied().filter(|_| is_closed));
    straight(path, corners.first().map(|&(first, _)| first));
    for pair in corners.windows(2) {
        let ((from, bulge), to) = (pair[0], pair[1].0);
        if bulge.abs() > 1e-6 && from != to {
            let centre = from.midpoint(to) + (to - from).turn_90() * ((1.0 - bulge * bulge) / (4.0 * bulge));
            let (spoke, mut curve) = (from - centre, BezPath::new());
            arc(
                &mut curve,
                Affine::new([spoke.x, spoke.y, -spoke.y, spoke.x, centre.x, centre.y]),
                0.0,
                4.0 * bulge.atan(),
            );
            path.extend(curve.iter().skip(1));
            if let Some(kurbo::PathEl::CurveTo(_, _, end)) = path.elements_mut().last_mut() {
                *end = to;
            }
        }
        path.line_to(to);
    }
}

/// A rational B-spline by de Boor's algorithm. Without sound knots, the curve through its fit points.
fn spline(path: &mut BezPath, entity: Record, degree: f64, weight_code: i16) {
    let (controls, degree) = (entity.points(10), degree as usize);
    let knots: Vec<f64> = entity.each(40).map(|tag| tag.number).collect();
    if !(1..=MAX_DEGREE).contains(&degree) || controls.len() <= degree || knots.len() != controls.len() + degree + 1 {
        let mut points = entity.points(11);
        points.extend(points.first().copied().filter(|_| entity.kind() == "SPLINE" && entity.has_flag(70, 1)));
        points.dedup();
        return if points.len() > 1 { fitted(path, &points) } else { straight(path, controls) };
    }
    let weights = entity.each(weight_code).map(|tag| tag.number).chain(std::iter::repeat(1.0));
    let weighted: Vec<(Vec2, f64)> =
        controls.iter().zip(weights).map(|(point, weight)| (point.to_vec2() * weight, weight)).collect();
    let steps = if degree == 1 { 1 } else { SPLINE_STEPS };
    for span in (degree..controls.len()).filter(|&span| knots[span] < knots[span + 1]) {
        for step in 0..=steps {
            let time = knots[span] + (knots[span + 1] - knots[span]) * step as f64 / steps as f64;
            let mut points = weighted[span - degree..=span].to_vec();
            for round in 1..=degree {
                for at in (round..=degree).rev() {
                    let (low, high) = (knots[span - degree + at], knots[span + 1 + at - round]);
                    let (share, before, own) = ((time - low) / (high - low), points[at - 1], points[at]);
                    points[at] = (before.0.lerp(own.0, share), before.1 + share * (own.1 - before.1));
                }
            }
            reach(path, (points[degree].0 / points[degree].1).to_point());
        }
    }
}

/// The natural cubic spline through `points`, with their distances as its parameter, as CAD programs fit it.
fn fitted(path: &mut BezPath, points: &[Point]) {
    let steps = Vec::from_iter(points.windows(2).map(|ends| ends[0].distance(ends[1])));
    // The equations for the slopes are tridiagonal, and are solved by Thomas's algorithm.
    let mut rows: Vec<(f64, Vec2)> = Vec::new();
    for at in 0..points.len() {
        let before = at.checked_sub(1).map_or(0.0, |at| steps[at].recip());
        let after = steps.get(at).map_or(0.0, |step| step.recip());
        let (from, to) = (points[at.saturating_sub(1)], points[(at + 1).min(steps.len())]);
        let pull = 3.0 * ((points[at] - from) * before * before + (to - points[at]) * after * after);
        let (last, known) = rows.last().copied().unwrap_or_default();
        let pivot = 2.0 * (before + after) - before * last;
        rows.push((after / pivot, (pull - known * before) / pivot));
    }
    (0..steps.len()).rev().for_each(|at| rows[at].1 = rows[at].1 - rows[at + 1].1 * rows[at].0);
    reach(path, points[0]);
    for (at, step) in steps.iter().enumerate() {
        path.curve_to(
            points[at] + rows[at].1 * *step / 3.0,
            points[at + 1] - rows[at + 1].1 * *step / 3.0,
            points[at + 1],
        );
    }
}

/// Parallel lines. At each vertex, each lies along the mitre by the first of its parameters. The others say how far
/// along it starts, stops and starts again.
fn multiline(path: &mut BezPath, entity: Record) {
    let corners = |vertex: Record| -> Vec<(Point, Vec<f64>)> {
        let (at, mitre) = (vertex.point(11), vertex.point(13).to_vec2());
        let corner = |element: Record| {
            (at + mitre * element.number(41), element.each(41).skip(1).map(|tag| tag.number).collect())
        };
        vertex.parts(74).map(corner).collect()
    };
    let mut vertices = Vec::from_iter(entity.parts(11).map(corners));
    vertices.extend(vertices.first().cloned().filter(|_| entity.has_flag(71, 2)));
    for element in 0..vertices.iter().map(Vec::len).min().unwrap_or(0) {
        for ends in vertices.windows(2) {
            let ((from, stops), to) = (&ends[0][element], ends[1][element].0);
            let along = |length: f64| {
                Some(from.lerp(to, length / from.distance(to))).filter(|_| length < from.distance(to)).unwrap_or(to)
            };
            for dash in if stops.is_empty() { &[0.0] } else { &stops[..] }.chunks(2) {
                path.move_to(along(dash[0]));
                path.line_to(dash.get(1).map_or(to, |&stop| along(stop)));
            }
        }
    }
}

fn hatch_boundary(path: &mut BezPath, boundary: Record) {
    let mut ring = BezPath::new();
    if boundary.has_flag(92, 2) {
        bulging(&mut ring, boundary.parts(10), true);
    } else {
        for edge in boundary.parts(72) {
            let side = if edge.number_or(73, 1.0) == 0.0 { -1.0 } else { 1.0 };
            match edge.number(72) as i64 {
                1 => straight(&mut ring, [edge.point(10), edge.point(11)]),
                2 => circular(&mut ring, edge, side),
                3 => {
                    // These are true angles, where an ellipse of its own has parameters.
                    let ratio = edge.number(40);
                    let parameter = |code| edge.number(code).to_radians().sin_cos();
                    let angles = [50, 51].map(parameter).map(|(sin, cos)| sin.atan2(cos * ratio));
                    elliptic(&mut ring, edge, side * ratio, angles);
                }
                _ => spline(&mut ring, edge, edge.number(94), 42),
            }
        }
    }
    path.extend(ring);
}
