//! Walks on seeded buildings, against a flood over a fine lattice that uses no offset and no triangle.

use fastrand::Rng;
use floorsight_base::control::Techniques;
use floorsight_base::testing::trials;
use floorsight_geometry::{Affine, Line, Locator, Point, Rect, Region, Vec2};
use floorsight_solvers::steiner;

use super::{Course, End, Intrusions, Rooms, Sneak};
use crate::{Building, Camera, Control, Door, Floor, Head, Items, Optics, Rules, Solid, SolidKind, Zone};

/// The metres between the points of the lattice.
const PITCH: f64 = 0.05;

pub(crate) fn between(rng: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * rng.f64()
}

/// Rooms in two rows at any angle, with thin walls, doors, open doorways and furniture. Each room is a zone.
pub(crate) fn random_items(rng: &mut Rng, columns: usize) -> Items {
    let place = Affine::rotate(if rng.u8(..4) == 0 { 0.0 } else { between(rng, 0.0, 6.3) });
    let size = Vec2::new(between(rng, 2.0, 3.5), between(rng, 2.0, 3.0));
    let corner = |x: usize, y: usize| place * Point::new(x as f64 * size.x, y as f64 * size.y);
    let mut items = Items::default();
    for (x, y) in (0..=columns).flat_map(|x| (0..=2).map(move |y| (x, y))) {
        for (to_x, to_y) in [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x <= columns && y <= 2) {
            let (from, to, thickness) = (corner(x, y), corner(to_x, to_y), [0.02, 0.1, 0.25][rng.usize(..3)]);
            let (along, start) = ((to - from).normalize(), between(rng, 0.3, 0.7));
            let gap = [start, start + between(rng, 0.4, 1.1)].map(|metres| from + along * metres);
            let kind = rng.u8(..5);
            let lines = if kind == 0 { vec![[from, gap[0]], [gap[1], to]] } else { vec![[from, to]] };
            items.solids.extend(lines.iter().map(|line| Solid::wall(Region::stroke(line, thickness))));
            let door = Door { cost: rng.u64(..4), ..Door::new(Line::new(gap[0], gap[1])) };
            items.doors.extend((kind == 1 || kind == 2).then_some(door));
        }
        if x < columns && y < 2 {
            let outline = [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
            items.zones.push(Zone { region: Region::polygon(&outline, &[]), ..Zone::default() });
            let middle = outline[0].lerp(outline[2], between(rng, 0.3, 0.7));
            let shelf = Region::stroke(&[middle, middle + Vec2::from_angle(rng.f64() * 6.3) * 0.6], 0.3);
            items.solids.extend((rng.u8(..3) == 0).then(|| Solid::obstacle(shelf, [0.8, 1.4, 2.0][rng.usize(..3)])));
        }
    }
    items
}

pub(crate) fn built(items: Items, rules: Rules) -> Building {
    Building::new(Vec2::ZERO, vec![items], rules, &[]).unwrap()
}

pub(crate) fn random_optics(rng: &mut Rng) -> Optics {
    let (fov, range) = (between(rng, 50.0, 130.0).round(), [f64::INFINITY, 3.0][rng.usize(..2)]);
    let vertical_fov = rng.bool().then_some([(0.6 * fov).round(); 2]);
    Optics { fov: [fov; 2], vertical_fov, range, height: Some(2.8), ..Optics::default() }
}

pub(crate) fn random_point(rng: &mut Rng, region: &Region) -> Point {
    let Rect { x0, y0, x1, y1 } = region.bounds();
    let mut points = std::iter::repeat_with(|| Point::new(between(rng, x0, x1), between(rng, y0, y1)));
    points.find(|&point| region.contains(point)).unwrap()
}

pub(crate) fn random_camera(rng: &mut Rng, floor: &Floor) -> Camera {
    let (at, optics) = (random_point(rng, &floor.ground), random_optics(rng));
    let head = Head { heading: rng.f64() * 360.0, tilt: optics.usual_tilt(optics.fov[0], 1.6), fov: optics.fov[0] };
    Camera { floor: 0, at, model: None, optics, heads: vec![head] }
}

fn solids(floor: &Floor, which: impl Fn(&Solid) -> bool) -> Region {
    Region::union_all(floor.solids.iter().filter(|solid| which(solid)).map(|solid| &solid.region))
}

fn is_door(solid: &Solid) -> bool {
    matches!(solid.kind, SolidKind::Door(_))
}

/// What one who climbs must keep clear of to get to `goal` unseen.
pub(crate) fn shunned<'a>(floor: &Floor, cameras: impl IntoIterator<Item = &'a Camera>, goal: &Region) -> Region {
    let served = Vec::from_iter(cameras.into_iter().map(|camera| floor.served(camera, &floor.rules.need)));
    let footing = floor.ground.union(&solids(floor, |solid| solid.height < 1.2)).difference(goal);
    let watched = Region::union_all(&served).intersection(&footing).offset_mitred(-2e-4);
    watched.union(&solids(floor, |solid| solid.height >= 1.2 && !is_door(solid)))
}

/// Whether a disc gets from the outside to touch `goal`, with room to spare beside all that is `shunned`.
pub(crate) fn has_roomy_walk(floor: &Floor, shunned: &Region, goal: &Region, radius: f64) -> bool {
    let (bounds, shunned, goal) = (floor.bounds.inflate(1.0, 1.0), Locator::new(shunned), Locator::new(goal));
    let [columns, rows] = [bounds.width(), bounds.height()].map(|metres| (metres / PITCH) as usize);
    let (mut known, mut stack) = (vec![false; columns * rows], vec![(0_usize, 0_usize)]);
    while let Some((x, y)) = stack.pop() {
        let at = bounds.origin() + Vec2::new(x as f64, y as f64) * PITCH;
        if x >= columns || y >= rows || std::mem::replace(&mut known[y * columns + x], true) {
            continue;
        }
        if !shunned.is_near(at, radius.hypot(PITCH / 2.0) + 1e-3) {
            if goal.is_near(at, radius - 1e-3) {
                return true;
            }
            stack.extend([(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]);
        }
    }
    false
}

/// Whether a disc that follows `line` keeps clear of `shunned`, but for the millimetre that is allowed.
pub(crate) fn keeps_clear(line: &[Point], shunned: &Region, radius: f64) -> bool {
    let (shunned, steps) = (Locator::new(shunned), |leg: &[Point]| (leg[0].distance(leg[1]) / 0.01) as u32 + 1);
    let is_clear = |leg: &[Point]| {
        (0..=steps(leg))
            .all(|it| !shunned.is_near(leg[0].lerp(leg[1], f64::from(it) / f64::from(steps(leg))), radius - 1e-3))
    };
    line.windows(2).all(is_clear)
}

#[test]
fn a_route_is_unseen_where_a_lattice_has_one_and_only_if_it_truly_is() {
    let mut verdicts = [0; 3];
    trials(60, |rng| {
        let building = built(random_items(rng, 3), Rules::default());
        let (floor, body) = (&building.floors[0], between(rng, 0.3, 0.8));
        let cameras = Vec::from_iter((0..rng.usize(..24)).map(|_| random_camera(rng, floor)));
        let goal = floor.zones[rng.usize(2..4)].region.intersection(&floor.ground);
        let (course, ends) = (Course::new(floor, body, true), [&[End::Outside][..], &[End::Ground(goal.clone())]]);
        let sneak = Sneak::new(&course, &Vec::from_iter(cameras.iter().map(Some)), ends, &Control::new()).unwrap();
        let [walls, all] = [&[][..], &cameras].map(|cameras| shunned(floor, cameras, &goal));
        let Some(route) = &sneak.routes[0] else {
            verdicts[0] += 1;
            return assert!(!has_roomy_walk(floor, &walls, &goal, body / 2.0));
        };
        assert!(keeps_clear(&route.line, if route.is_unseen { &all } else { &walls }, body / 2.0));
        assert!(goal.distance(route.line[route.line.len() - 1]) < body / 2.0 + 3e-3);
        assert!(floor.ground.union(&floor.solid).distance(route.line[0]) > body / 2.0 - 3e-3);
        assert!(route.is_unseen || !has_roomy_walk(floor, &all, &goal, body / 2.0));
        assert_eq!(route.is_unseen, sneak.sightings(route).1.is_empty());
        let by_a_way_in = sneak.ways_in.iter().filter_map(|way| way.route.as_ref()).any(|route| route.is_unseen);
        assert_eq!(by_a_way_in, route.is_unseen);
        verdicts[1 + usize::from(route.is_unseen)] += 1;
    });
    assert!(verdicts.iter().sum::<u32>() < 60 || verdicts.iter().all(|&count| count > 1), "{verdicts:?}");
}

#[test]
fn the_doors_that_are_opened_free_everyone_and_no_cheaper_ones_do() {
    trials(25, |rng| {
        let building = built(random_items(rng, 2), Rules::default());
        let (floor, control) = (&building.floors[0], Control::new());
        let course = Course::new(floor, 0.5, false);
        let rooms = Rooms::new(&course, &[], true);
        let outcome = steiner::solve(&rooms.problem, Techniques::ALL, &control);
        let open = Vec::from_iter((0..rooms.doors.len() as u32).map(|node| outcome.nodes.contains(&node)));
        let routes = Vec::from_iter(rooms.routes(&course, &open, &control).unwrap().into_iter().map(Option::unwrap));
        let cost = |doors: &dyn Fn(usize) -> bool| -> u64 {
            floor.doors.iter().enumerate().filter(|(door, _)| doors(*door)).map(|(_, door)| door.cost).sum()
        };
        let shut = |opened: &dyn Fn(usize) -> bool| {
            solids(floor, |solid| !matches!(solid.kind, SolidKind::Door(door) if opened(door)))
        };
        let is_used = |door: usize| routes.iter().any(|route| route.doors.contains(&door));
        assert!(routes.iter().all(|route| keeps_clear(&route.line, &shut(&is_used), 0.25)));
        assert!(outcome.bound <= cost(&is_used));
        let gets_out = |at: &Point, shut: &Region| {
            has_roomy_walk(floor, shut, &Region::rect(Rect::from_center_size(*at, (1e-3, 1e-3))), 0.25)
        };
        assert!(!rooms.sealed.iter().any(|room| gets_out(room, &shut(&|_| true))));
        for set in (0..24).map(|_| rng.u32(..)).filter(|set| cost(&|door| set >> door & 1 == 1) < outcome.bound) {
            let shut = shut(&|door| set >> door & 1 == 1);
            assert!(!rooms.people.iter().all(|person| gets_out(person, &shut)));
        }
    });
}

#[test]
fn a_gap_lets_through_a_walker_as_wide_as_itself_and_no_wider() {
    let ring = [(2.5, 0.0), (4.0, 0.0), (4.0, 4.0), (0.0, 4.0), (0.0, 0.0), (1.9, 0.0)].map(Point::from);
    for degrees in [0.0_f64, 17.0, 45.0] {
        let wall = Region::stroke(&ring.map(|point| Affine::rotate(degrees.to_radians()) * point), 0.02);
        let inside = End::Point(Affine::rotate(degrees.to_radians()) * Point::new(2.0, 2.0));
        let building = built(Items { solids: vec![Solid::wall(wall)], ..Items::default() }, Rules::default());
        let passes = |body: f64| {
            let (course, ends) = (
                Course::new(&building.floors[0], body, true),
                [&[inside.clone()][..], &[End::Point((-3.0, -3.0).into())]],
            );
            Sneak::new(&course, &[], ends, &Control::new()).unwrap().routes[0].is_some()
        };
        assert_eq!([0.59, 0.6, 0.603].map(passes), [true, true, false], "at {degrees}°");
    }
}

#[test]
fn a_walk_sweeps_all_the_ground_that_the_walker_touches_and_hardly_more() {
    trials(15, |rng| {
        let building = built(random_items(rng, 3), Rules::default());
        let (floor, radius) = (&building.floors[0], between(rng, 0.1, 0.3));
        let goal = End::Point(random_point(rng, &floor.ground));
        let intrusions = Intrusions::new(Course::new(floor, 2.0 * radius, true), 0, [&[End::Outside], &[goal]], 1);
        for gap in intrusions.gaps(&[], &Control::new()).into_iter().filter(|gap| gap.line.len() > 1) {
            let (swept, walk) = (intrusions.swept(&gap.line), &gap.line);
            let distance = |at: Point| {
                let share = |leg: &[Point]| (at - leg[0]).dot(leg[1] - leg[0]) / (leg[1] - leg[0]).hypot2();
                let to_leg = |leg: &[Point]| at.distance(leg[0].lerp(leg[1], share(leg).clamp(0.0, 1.0)));
                walk.windows(2).map(to_leg).fold(f64::INFINITY, f64::min)
            };
            for _ in 0..200 {
                let at = walk[rng.usize(..walk.len())]
                    + Vec2::from_angle(rng.f64() * 6.3) * (radius + between(rng, -0.01, 0.01));
                if floor.ground.contains(at) && floor.ground.nearest_on_edge(at).unwrap().distance(at) > 1e-3 {
                    assert!(if swept.contains(at) { distance(at) < radius + 0.004 } else { distance(at) > radius });
                }
            }
        }
    });
}
