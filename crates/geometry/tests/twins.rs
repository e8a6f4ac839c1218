//! Regions and views against naive twins, on seeded shapes. Half of them have whole coordinates, so that corners
//! touch, edges overlap, and eyes are in line with both.

use std::f64::consts::TAU;

use fastrand::Rng;
use floorsight_base::testing::trials;
use floorsight_geometry::{Affine, Line, Mosaic, Point, REACH, Rect, Region, Vec2, Visibility};

const FRAME: Rect = Rect::new(-1.0, -1.0, 9.0, 9.0);

/// Points this near an edge may fall on either side of it after rounding.
const ROUNDING: f64 = 1e-4;

fn point(rng: &mut Rng, whole: bool) -> Point {
    let point = Point::new(rng.f64() * 10.0 - 1.0, rng.f64() * 10.0 - 1.0);
    if whole { point.round() } else { point }
}

/// A small ring that may cross itself, repeat points or have no area.
fn ring(rng: &mut Rng, whole: bool) -> Vec<Point> {
    let (centre, size) = (point(rng, whole), 0.2 + 0.5 * rng.f64());
    let corners = (0..rng.usize(..8)).map(|_| centre.lerp(point(rng, whole), size));
    corners.map(|corner| if whole { corner.round() } else { corner }).collect()
}

fn region(rng: &mut Rng, whole: bool) -> Region {
    let pieces: Vec<_> = (0..rng.usize(1..7)).map(|_| Region::polygon(&ring(rng, whole), &[])).collect();
    Region::union_all(&pieces).difference(&Region::polygon(&ring(rng, whole), &[]))
}

fn sides(ring: &[Point]) -> impl Iterator<Item = Line> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| Line::new(from, to))
}

fn winding(edges: impl Iterator<Item = Line>, point: Point) -> i32 {
    let angle = |Line { p0, p1 }| (p0 - point).cross(p1 - point).atan2((p0 - point).dot(p1 - point));
    (edges.map(angle).sum::<f64>() / TAU).round() as i32
}

fn distance(edges: impl Iterator<Item = Line>, point: Point) -> f64 {
    let to_edge = |Line { p0, p1 }| match ((point - p0).dot(p1 - p0) > 0.0, (point - p1).dot(p0 - p1) > 0.0) {
        (true, true) => (p1 - p0).normalize().cross(point - p0).abs(),
        _ => point.distance(p0).min(point.distance(p1)),
    };
    edges.map(to_edge).fold(f64::INFINITY, f64::min)
}

/// Holds `region` to `expected` at random points that are `margin` from its edges.
fn check(rng: &mut Rng, region: &Region, margin: f64, expected: impl Fn(Point) -> Option<bool>) {
    for point in (0..60).map(|_| point(rng, false)).filter(|&point| distance(region.edges(), point) > margin) {
        assert_eq!(winding(region.edges(), point), i32::from(region.contains(point)), "{point:?} in {region:?}");
        assert!(expected(point).is_none_or(|inside| inside == region.contains(point)), "{point:?} in {region:?}");
    }
}

#[test]
fn a_ring_holds_what_it_winds_around() {
    trials(300, |rng| {
        let whole = rng.bool();
        let ring = ring(rng, whole);
        check(rng, &Region::polygon(&ring, &[]), ROUNDING, |point| Some(winding(sides(&ring), point) != 0));
    });
}

#[test]
fn booleans_agree_with_their_operands() {
    trials(300, |rng| {
        let whole = rng.bool();
        let (a, b) = (region(rng, whole), region(rng, whole));
        check(rng, &a.union(&b), ROUNDING, |point| Some(a.contains(point) || b.contains(point)));
        check(rng, &a.intersection(&b), ROUNDING, |point| Some(a.contains(point) && b.contains(point)));
        check(rng, &a.difference(&b), ROUNDING, |point| Some(a.contains(point) && !b.contains(point)));
        assert!((a.intersection(&b).area() + a.difference(&b).area() - a.area()).abs() < 1e-3);
        assert!((a.parts().iter().map(Region::area).sum::<f64>() - a.area()).abs() < 1e-9);
        let map = Affine::rotate_about(rng.f64() * TAU, FRAME.center()) * Affine::reflect((4.0, 4.0), (0.0, 1.0));
        check(rng, &a.transformed(map), ROUNDING, |point| Some(a.contains(map.inverse() * point)));
    });
}

#[test]
fn an_offset_holds_the_points_within_its_distance() {
    trials(400, |rng| {
        let whole = rng.bool();
        let mut region = region(rng, whole);
        if rng.bool() {
            region = region.offset(rng.f64());
        }
        let by = if whole { f64::from(rng.i32(-2..4)) / 2.0 } else { (rng.f64() - 0.5).powi(3) * 12.0 };
        let outside = |point| distance(region.edges(), point) * if region.contains(point) { -1.0 } else { 1.0 };
        let (round, mitred) = (region.offset(by), region.offset_mitred(by));
        check(rng, &round, 0.000_5, |point| Some(outside(point) < by));
        for point in round.edges().flat_map(|edge| [edge.p0, edge.midpoint()]) {
            assert!((outside(point) - by).abs() <= 0.000_51, "{point:?} is {} away, not {by}", outside(point));
        }
        let (least, most) = (by.min(5.1 * by), by.max(5.1 * by));
        check(rng, &mitred, ROUNDING, |point| {
            Some(outside(point)).filter(|far| !(least..most).contains(far)).map(|far| far < by)
        });
    });
}

#[test]
fn a_stroke_is_its_strips_and_their_mitres() {
    trials(400, |rng| {
        let (whole, half) = (rng.bool(), rng.f64().powi(2));
        let mut line = ring(rng, whole);
        line.extend(line.first().copied().filter(|_| rng.bool()));
        let stroke = Region::stroke(&line, 2.0 * half);
        line.dedup();
        let mut legs: Vec<_> = line.windows(2).map(|ends| Line::new(ends[0], ends[1])).collect();
        legs.extend(legs.first().copied().filter(|_| line.len() > 3 && line.first() == line.last()));
        let in_strip = |leg: &Line, point: Point| {
            let along = (leg.p1 - leg.p0).normalize();
            (0.0..leg.length()).contains(&along.dot(point - leg.p0)) && along.cross(point - leg.p0).abs() < half
        };
        let in_mitre = |pair: &[Line], point: Point| {
            let [first, second] = [pair[0], pair[1]].map(|leg| (leg.p1 - leg.p0).normalize());
            let out = point - pair[0].p1;
            (first.dot(out) > 0.0 && second.dot(out) < 0.0)
                && first.cross(out).abs().max(second.cross(out).abs()) < half
                && (first - second).normalize().dot(out) < 5.0 * half
        };
        check(rng, &stroke, 0.001, |point| {
            Some(legs.iter().any(|leg| in_strip(leg, point)) || legs.windows(2).any(|pair| in_mitre(pair, point)))
        });
    });
}

#[test]
fn distances_and_inner_points_agree_with_sampling() {
    trials(200, |rng| {
        let whole = rng.bool();
        let region = region(rng, whole);
        let Some(largest) = region.parts().into_iter().max_by(|a, b| a.area().total_cmp(&b.area())) else {
            return assert_eq!((region.inner_point(), region.distance(Point::ZERO)), (None, f64::INFINITY));
        };
        let inner = region.inner_point().unwrap();
        assert!(largest.contains(inner));
        assert!(region.edges().all(|edge| region.contains(edge.p0)));
        for point in (0..100).map(|_| point(rng, false)) {
            let far = distance(region.edges(), point);
            assert!((region.nearest_on_edge(point).unwrap().distance(point) - far).abs() < 1e-9);
            assert!((region.distance(point) - if region.contains(point) { 0.0 } else { far }).abs() < 1e-9);
            assert!(!largest.contains(point) || far < 1.1 * distance(largest.edges(), inner));
        }
    });
}

/// How far a ray goes before it leaves what `edges` have on their left.
fn ray_length(edges: impl Iterator<Item = Line>, eye: Point, direction: Vec2) -> f64 {
    let exits = edges.filter(|edge| direction.cross(edge.p0 - eye) < 0.0 && direction.cross(edge.p1 - eye) > 0.0);
    let lengths = exits.map(|Line { p0, p1 }| (p0 - eye).cross(p1 - p0) / direction.cross(p1 - p0));
    lengths.filter(|&length| length > 1e-9).reduce(f64::min).unwrap_or(0.0)
}

#[test]
fn a_view_ends_where_each_ray_does() {
    trials(400, |rng| {
        let whole = rng.bool();
        let blockers = region(rng, whole);
        let (visibility, free) = (Visibility::new(&blockers, FRAME), Region::rect(FRAME).difference(&blockers));
        let corners: Vec<_> = free.edges().map(|edge| edge.p0).collect();
        for _ in 0..20 {
            let eye = match rng.u8(..4) {
                0 => corners[rng.usize(..corners.len())],
                1 => point(rng, true).midpoint(point(rng, true)),
                _ => point(rng, whole),
            };
            let reach = if rng.bool() { f64::INFINITY } else { rng.f64() * 6.0 };
            let view = visibility.polygon(eye, reach);
            assert!(sides(&view).all(|side| (side.p0 - eye).cross(side.p1 - eye) > -1e-9), "{eye:?} {view:?}");
            if (1e-12..ROUNDING).contains(&distance(free.edges(), eye)) {
                continue;
            }
            for direction in (0..30).map(|_| Vec2::from_angle(rng.f64() * TAU)) {
                let open = winding(free.edges(), eye + direction * 1e-7) == 1;
                let expected = if open { ray_length(free.edges(), eye, direction) } else { 0.0 };
                let found = ray_length(sides(&view), eye, direction);
                assert!(found < expected + 1e-6 && found > expected.min(reach) - 1e-6, "{eye:?} {found} {expected}");
            }
        }
    });
}

#[test]
fn simple_shapes_have_their_known_sizes() {
    let square = Region::rect(Rect::new(0.0, 0.0, 4.0, 2.0));
    let centre = Point::new(2.0, 1.0);
    assert_eq!((square.area(), square.perimeter()), (8.0, 12.0));
    assert_eq!((square.centroid(), square.inner_point()), (centre, Some(centre)));
    assert_eq!(square.offset_mitred(1.0), Region::rect(Rect::new(-1.0, -1.0, 5.0, 3.0)));
    assert!(square.offset(-1.0).is_empty());
    let outline = square.rings().next().unwrap();
    let wall = Region::stroke(&[&outline[..], &outline[..1]].concat(), 0.5);
    assert_eq!((wall.area(), wall.edges().count(), wall.polygons()[0].len()), (6.0, 8, 2));
    let hole = |x: f64| Region::rect(Rect::new(x, 0.5, x + 1.0, 1.5)).rings().next().unwrap();
    assert_eq!([1.0, 3.5, 6.0].map(|x| Region::polygon(&outline, &[hole(x)]).area()), [7.0, 7.5, 9.0]);
    assert_eq!(Region::of_rings([outline, hole(3.5).into_iter().rev().collect()]).area(), 8.5);
    assert_eq!(square.union(&Region::rect(Rect::new(4.0, 2.0, 5.0, 3.0))).parts().len(), 2);
}

#[test]
fn wild_numbers_stay_within_reach() {
    let wild = [f64::NAN, f64::INFINITY, -f64::INFINITY, 3e7, -REACH, REACH, 0.0, 1e-300, 1e-5, -1.0];
    trials(300, |rng| {
        let mut number = || wild[rng.usize(..wild.len())];
        let points: Vec<_> = (0..6).map(|_| Point::new(number(), number())).collect();
        let polygon = Region::polygon(&points, &[]);
        let frame = Rect::new(number(), number(), number(), number());
        let map = Affine::scale(number());
        let moved = [polygon.offset(number()), polygon.offset_mitred(number()), polygon.transformed(map)];
        for region in moved.into_iter().chain([Region::stroke(&points, number())]) {
            assert!((0.0..=4.0 * REACH * REACH).contains(&region.area()));
            assert!(region.distance(points[0]) >= 0.0);
            assert_eq!(region.inner_point().is_none(), region.is_empty());
            let view = Visibility::new(&region, frame).polygon(points[1], number());
            assert!(view.iter().all(|corner| corner.x.abs().max(corner.y.abs()) <= REACH + 1e-9));
        }
    });
}

#[test]
fn a_mosaic_has_each_triangle_in_its_layers() {
    trials(200, |rng| {
        let whole = rng.bool();
        let mut layers: Vec<_> = (0..3).map(|_| region(rng, whole)).collect();
        layers.extend([layers[0].difference(&layers[1]), layers[2].offset(0.25)]);
        let mosaic = Mosaic::new(FRAME, &layers.iter().collect::<Vec<_>>());
        let check = |triangle: usize, point: Point| {
            for (at, layer) in layers.iter().enumerate().filter(|(_, layer)| distance(layer.edges(), point) > ROUNDING)
            {
                assert_eq!(mosaic.layers(mosaic.face(triangle)).contains(&at), layer.contains(point), "{point:?}");
            }
        };
        (0..mosaic.triangle_count()).for_each(|triangle| check(triangle, mosaic.incircle(triangle).0));
        for _ in 0..10 {
            let [from, to] = [(); 2].map(|()| point(rng, whole).lerp(FRAME.center(), 0.5));
            let mut done = 0.0;
            for (triangle, share) in mosaic.trace(Line::new(from, to)) {
                check(triangle, from.lerp(to, share.midpoint(done)));
                done = share;
            }
            assert_eq!(done, 1.0);
        }
    });
}
