use fastrand::Rng;
use floorsight_building::{Must, Sight};

use super::*;
use crate::formats::{LegendEntry, PlanBuilder};
use crate::plan::Shape;
use crate::plan::scan::{edges, squared_distance};
use crate::testing::trials;

/// What a point is: its built-in symbol, and for floor its weight, its `must` and whether it may be a mount.
type Ground = (char, Option<(u64, Option<Must>, bool)>);

fn random_shape(rng: &mut Rng) -> Shape {
    let corner = |rng: &mut Rng| [rng.f64() * 12.0 - 1.0, rng.f64() * 10.0 - 1.0];
    let symbol = rng.choice([".", ".", "#", "#", " ", "A", "B", "H", "N", "="]).unwrap();
    match rng.u8(..8) {
        0 => Shape { symbol: None, mount: Some(false), ..Shape::area("", [(); 3].map(|()| corner(rng))) },
        1 | 2 if symbol != "=" => Shape { width: Some(0.3), ..Shape::line(symbol, [(); 2].map(|()| corner(rng))) },
        _ => {
            let floor_only = (symbol.starts_with(char::is_alphabetic) && rng.bool()).then_some(true);
            Shape { floor_only, ..Shape::area(symbol, Vec::from_iter((0..rng.u8(3..6)).map(|_| corner(rng)))) }
        }
    }
}

/// Whether `shape` covers `point`, unless that is too near its edge to say.
fn covers(shape: &Shape, point @ [x, y]: [f64; 2]) -> Option<bool> {
    if let Some(line) = &shape.line {
        let [aside, from, to] =
            [[line[0], line[1]], [line[0]; 2], [line[1]; 2]].map(|it| squared_distance(point, it).sqrt());
        return ((aside - 0.15).abs() > 0.01 && from.min(to) > 0.25).then_some(aside < 0.15);
    }
    let sides = || edges(shape.area.as_ref().unwrap(), true);
    let crossed =
        sides().filter(|[a, b]| (a[1] <= y) != (b[1] <= y) && a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) > x);
    sides().all(|side| squared_distance(point, side) > 1e-4).then(|| crossed.count() % 2 == 1)
}

fn painted(shapes: &[Shape], point: [f64; 2]) -> Option<Ground> {
    let (mut symbol, mut is_barred) = (' ', false);
    for shape in shapes {
        if covers(shape, point)? && (shape.floor_only.is_none() || !"#= ".contains(symbol)) {
            symbol = shape.symbol.as_ref().map_or(symbol, |text| text.chars().next().unwrap());
            is_barred |= shape.mount.is_some();
        }
    }
    let keys = match symbol {
        'A' => (3, None),
        'B' => (0, None),
        'H' => (0, Some(Must::Hide)),
        '.' | 'N' => (1, None),
        other => return Some((other, None)),
    };
    Some(('.', Some((keys.0, keys.1, !is_barred))))
}

fn built(plan: &Plan, point: [f64; 2]) -> Ground {
    let (floor, at) = (&plan.building().unwrap().floors[0], plan.building().unwrap().from_map(point));
    let sights = Vec::from_iter(floor.solids.iter().filter(|solid| solid.region.contains(at)).map(|solid| solid.sight));
    let zones = Vec::from_iter(floor.zones.iter().filter(|zone| zone.region.contains(at)));
    match (&sights[..], &zones[..]) {
        ([], []) => (' ', None),
        ([], _) => {
            let weight = floor.pieces.iter().find(|piece| piece.region.contains(at)).map_or(0, |it| it.weight as u64);
            ('.', Some((weight, zones.iter().find_map(|it| it.asks.must), zones.iter().all(|it| it.mount.is_none()))))
        }
        _ => (if sights.contains(&Sight::Solid) { '#' } else { '=' }, None),
    }
}

#[test]
fn every_point_of_the_building_is_what_the_last_shape_on_it_said() {
    let floor = || LegendEntry::new(Kind::Floor);
    let legend = [
        ("A", LegendEntry { weight: Some(3), ..floor() }),
        ("B", LegendEntry { weight: Some(0), ..floor() }),
        ("H", LegendEntry { must: Some(crate::Must::Hide), ..floor() }),
        ("N", LegendEntry { name: Some("hall".into()), ..floor() }),
    ];
    let legend = legend.map(|(text, entry)| (text.to_owned(), entry)).to_vec();
    trials(300, |rng| {
        let shapes = Vec::from_iter((0..rng.u8(1..9)).map(|_| random_shape(rng)));
        let builder = PlanBuilder { size: Some([10.0, 8.0]), legend: legend.clone(), shapes, ..PlanBuilder::new() };
        let plan = builder.build().unwrap().plans.remove(0);
        for point in [(); 60].map(|()| [rng.f64() * 10.0, rng.f64() * 8.0]) {
            let Some(expected) = painted(&builder.shapes, point) else { continue };
            assert_eq!(built(&plan, point), expected, "{point:?} of {:?}", builder.shapes);
        }
    });
}

/// The builder of a floor of 8 by 5 m with an outer wall and these other shapes.
fn upgraded(shapes: &str) -> PlanBuilder {
    let first = "{ symbol = '.', area = [[0, 0], [8, 0], [8, 5], [0, 5]] }, \
        { symbol = '#', line = [[0, 0], [8, 0], [8, 5], [0, 5], [0, 0]] }";
    let legend = "legend.W = { kind = 'floor', must = 'hide' }\nlegend.V = { kind = 'floor', must = 'see' }";
    plan(format!("cell_size = 0.25\nsize = [8, 5]\n{legend}\nshape = [{first}, {shapes}]")).to_builder()
}

#[test]
fn a_room_is_filled_up_to_gaps_under_a_cell_and_into_its_niches() {
    let area = |gap: f64| {
        let builder = upgraded(&format!(
            "{{ symbol = '#', line = [[3, 0], [3, 2]] }}, {{ symbol = '#', line = [[3, {}], [3, 5]] }}, \
            {{ symbol = '#', area = [[0.1, 0], [1, 0], [1, 1], [0.1, 1]] }}, {{ symbol = 'W', room = [0.05, 0.5] }}",
            2.0 + gap
        ));
        let plan = builder.build().unwrap().plans.remove(0);
        (plan.building().unwrap().floors[0].private[0].1.area() * 10.0).round() / 10.0
    };
    assert_eq!([0.0, 0.24, 0.26].map(area), [13.9, 13.9, 38.8]);
}

#[test]
fn lines_stay_lines_and_keep_what_they_meant() {
    let lines = |builder: PlanBuilder| Vec::from_iter(builder.walls.into_iter().map(|wall| wall.line.unwrap()));
    let ring = vec![[0.0, 0.0], [8.0, 0.0], [8.0, 5.0], [0.0, 5.0], [0.0, 0.0]];
    assert_eq!(lines(upgraded("{ symbol = 'W', area = [[0, 0], [3, 0], [3, 5], [0, 5]] }")), [ring]);
    let opened = vec![[3.0, 0.0], [8.0, 0.0], [8.0, 5.0], [0.0, 5.0], [0.0, 0.0], [2.0, 0.0]];
    assert_eq!(lines(upgraded("{ symbol = '.', area = [[2, -1], [3, -1], [3, 1], [2, 1]] }")), [opened]);
    let joined = lines(upgraded("{ symbol = '#', line = [[4, 0.1], [4, 3]], width = 0.4 }"));
    assert_eq!(joined[1], [[4.0, -0.1], [4.0, 3.0]]);
    let glazed = upgraded("{ symbol = '=', line = [[1, 5], [3, 5]] }, { symbol = '=', line = [[4, 0], [4, 2]] }");
    let sights = (glazed.windows[0].sight, glazed.walls[1].sight, glazed.windows.len());
    assert_eq!(sights, (Some(crate::Sight::Clear), Some(crate::Sight::Clear), 1));
    let framed = upgraded("{ symbol = '=', line = [[1, -0.1], [1, 0.1]] }");
    assert_eq!((framed.windows.len(), framed.walls.len()), (0, 2));
    assert_eq!(upgraded("{ symbol = '+', line = [[1, 0.1], [2, 0.1]] }").doors[0].line, [[1.0, 0.0], [2.0, 0.0]]);
    let drawn = upgraded(
        "{ symbol = '+', area = [[1, -1], [2, -1], [2, 1], [1, 1]] }, { symbol = '@', line = [[2, 2], [2, 2]] }",
    );
    assert_eq!((drawn.doors[0].line[0][1], drawn.doors[0].line[1][1], drawn.people[0].at), (0.0, 0.0, [2.0, 2.0]));
    assert_eq!(upgraded("{ symbol = 'V', area = [[0, 0], [8, 0], [8, 0.2], [0, 0.2]] }").defaults.clearance, Some(0.0));
}

#[test]
fn a_door_still_opens_a_wall_of_any_thickness() {
    let builder =
        upgraded("{ symbol = '#', line = [[4, 0], [4, 5]], width = 2 }, { symbol = '+', line = [[4, 2], [4, 3]] }");
    let plan = builder.build().unwrap().plans.remove(0);
    assert_eq!([3.2, 4.8].map(|x| built(&plan, [x, 2.5]).0), ['.'; 2]);
    assert_eq!([[4.0, 2.5], [3.2, 1.9]].map(|point| built(&plan, point).0), ['#'; 2]);
}

#[test]
fn saving_writes_version_3_with_each_comment_above_its_item() {
    let text = "# The kiosk.\nversion = 2\nsize = [4, 3]\ncell_size = 0.5\n\n[legend]   # my symbols\n\
        # Ask Ann.\nW = { kind = 'floor', must = 'hide' }   # private\nX = { kind = 'wall' }   # unused\n\n\
        # Survey 12 Jan: no power here\n[[shape]]\nsymbol = 'W'\narea = [[0, 0], [4, 0], [4, 3]]   # measured\n\n\
        [[shape]]   # brick\nsymbol = '#'\nline = [[0, 0], [4, 0]]\n\n[[camera]]   # old\nrow = 1\ncol = 7\n";
    let expected = "# The kiosk.\nversion = 3\nsize = [4, 3]\ncell_size = 0.5\n\n[[camera]]   # old\nat = [3.75, 2.25]\n\n\
        # brick\n[[wall]]\nline = [[0, 0], [4, 0]]\nthickness = 0.02\n\n\
        # Survey 12 Jan: no power here\n# measured\n# Ask Ann.\n# private\n\
        [[zone]]\narea = [[0, 0], [4, 0], [4, 3]]\nsymbol = \"W\"\nmust = \"hide\"\n\n# my symbols\n# unused\n";
    for line_end in ["\n", "\r\n"] {
        let reading = read(text.replace('\n', line_end).as_bytes(), &ReadOptions::new()).unwrap();
        let saved = reading.plan_file(&reading.plans[0]).unwrap();
        assert_eq!(saved, expected.replace('\n', line_end));
        assert!(reading.upgrade_note(&reading.plans[0]).is_some() && plan(saved) == reading.plans[0]);
    }
}

#[test]
fn shapes_are_laid_over_the_items_that_a_building_has() {
    let text = "version = 3\nwall = [{ line = [[3, 0], [3, 5]] }]\nzone = [{ area = [[0, 0], [8, 0], [8, 5], [0, 5]] }]\n\
        legend.W = { kind = 'floor', must = 'hide' }\nshape = [{ symbol = 'W', room = [1, 1] }]";
    let reading = read(text.as_bytes(), &ReadOptions::new()).unwrap();
    let saved = plan(reading.plan_file(&reading.plans[0]).unwrap());
    assert_eq!([1.0, 4.0].map(|x| built(&saved, [x, 1.0]).1.unwrap().1), [Some(Must::Hide), None]);
    assert_eq!((saved.to_builder().walls[0].thickness, saved.to_builder().zones.len()), (None, 2));
}

#[test]
fn shapes_stay_a_grid_for_a_camera_of_rays() {
    let text = "version = 2\nsize = [3, 1]\nshape = [{ symbol = '.', line = [[0, 0], [3, 0]] }]\ncamera = [{ row = 0, col = 0, type = 1 }]\n";
    let reading = read(text.as_bytes(), &ReadOptions::new()).unwrap();
    assert!(!reading.plans[0].is_building() && reading.warnings[0].ends_with("a camera has a `type`"));
    assert_eq!(reading.plan_file(&reading.plans[0]).unwrap(), text);
}
