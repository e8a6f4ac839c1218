use fastrand::Rng;
use floorsight_geometry::hull;
use kurbo::Point;

use super::frame::{Frame, Vec3, X, Y, Z, vec3};
use super::plane::Strip;
use super::solid::Solid;
use super::step::File;
use crate::testing::trials;

fn point(rng: &mut Rng) -> Vec3 {
    vec3(rng.f64() - 0.5, rng.f64() - 0.5, rng.f64() - 0.5) * 4.0
}

/// A frame that is turned at random, and an L that is 2 high in it.
fn turned_l(rng: &mut Rng) -> (Frame, Solid) {
    let unit = |way: Vec3| way * way.length().recip();
    let z = unit(point(rng));
    let x = unit(z.cross(point(rng)));
    let frame = Frame { origin: point(rng) * 0.2, axes: [x, z.cross(x), z] };
    let base =
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (-1.0, 1.0)].map(|(x, y)| X * x + Y * y - Z);
    (frame, Solid::prism(vec![base.into()], Z * 2.0, frame))
}

#[test]
fn a_section_holds_just_the_points_that_are_in_the_solid_and_not_in_its_cut() {
    let mut inside = 0;
    trials(100, |rng| {
        let ((frame, mut solid), (cutter, cut), z) = (turned_l(rng), turned_l(rng), rng.f64() - 0.5);
        solid.cuts.push(vec![cut]);
        if rng.bool() {
            // The faces of a mesh come in any order, and run either way.
            rng.shuffle(&mut solid.faces);
            solid.faces.iter_mut().step_by(2).flatten().for_each(|ring| ring.reverse());
        }
        let (section, shadow) = (solid.section(z), solid.shadow());
        // How deep a point lies in an L.
        let depth = |frame: Frame, at: Vec3| {
            let Vec3 { x, y, z } = frame.local(at);
            (1.0 - x.abs().max(y.abs()).max(z.abs())).min(-x.min(y))
        };
        for at in Vec::from_iter((0..100).map(|_| Vec3 { z, ..point(rng) })) {
            let (own, cut) = (depth(frame, at), depth(cutter, at));
            if own.abs().min(cut.abs()) > 1e-3 {
                assert_eq!(section.contains(at.plan()), own > 0.0 && cut < 0.0);
                assert!(own < 0.0 || shadow.contains(at.plan()));
                inside += usize::from(own > 0.0 && cut < 0.0);
            }
        }
    });
    assert!(inside > 0);
}

#[test]
fn a_hull_holds_all_points_and_no_strip_is_narrower_than_the_one_found() {
    trials(100, |rng| {
        let points =
            Vec::from_iter((0..rng.usize(8..30)).map(|_| Point::new(rng.i8(-4..5).into(), rng.i8(-4..5).into())));
        let ring = hull(points.iter().copied());
        for (at, &from) in ring.iter().enumerate() {
            let side = ring[(at + 1) % ring.len()] - from;
            assert!(points.contains(&from) && points.iter().all(|&point| side.cross(point - from) >= 0.0));
        }
        let ways =
            points.iter().flat_map(|&a| points.iter().filter(move |&&b| a != b).map(move |&b| (b - a).normalize()));
        let narrowest =
            ways.filter_map(|way| Strip::along(way, &points)).map(|strip| strip.width).fold(f64::MAX, f64::min);
        assert!((Strip::around(points).unwrap().width - narrowest).abs() < 1e-9);
    });
}

#[test]
fn strings_are_read_with_all_their_escapes() {
    let text = r"ISO-10303-21;FILE_SCHEMA(('IFC4'));DATA;
        #1 = ifcLabel('K\X\FCche', 'K\S\|che' /* a, b; */ , '\X2\D654C7A5C2E4\X0\ 1', 'it''s (a;b), \\', '\X4\0001F6BD\X0\',
        'a\X\0Ab', '\X2\zz', 'Men's', '\S\', 1', $);ENDSEC;END-ISO-10303-21;";
    let file = File::parse(text).unwrap();
    let label = file.entities().next().unwrap();
    let strings = ["Küche", "Küche", "화장실 1", r"it's (a;b), \", "🚽", "a b", r"\X2\zz", "Men's", "§, 1", "", ""];
    assert_eq!((label.kind, label.values().map(|value| value.string())), ("LABEL", strings.map(String::from)));
}
