use std::collections::BTreeMap;

use super::*;
use crate::plan::Kind;
use crate::testing::plans::{add_cameras, add_must_zones, plan, random_floor, shuffled_floor};
use crate::testing::trials;
use crate::{AimOptions, SneakRoute, verify};

type Cost = (u64, u64, u64);

fn routes(plan: &Plan, options: &SneakOptions) -> SneakAnswer {
    let answer = sneak(plan, options, &Control::new()).unwrap();
    verify::sneak(plan, options, &answer).unwrap();
    answer
}

fn cost(route: &SneakRoute) -> Option<Cost> {
    Some((route.watched?, route.door_cost?, route.steps?))
}

/// Relaxes steps forward from the start until nothing changes, with three rings of outside around the grid.
fn naive_cost(plan: &Plan, answer: &SneakAnswer, start: Option<Cell>) -> Option<Cost> {
    let doors = plan.doors();
    let door = |cell: Cell| doors.iter().find(|door| door.cells.contains(&cell));
    let cameras = answer.cameras.iter().enumerate();
    let views =
        cameras.flat_map(|(place, aimed)| verify::sight::watched(plan, &aimed.in_plan(plan, place), aimed.heading));
    let views = Vec::from_iter(views);
    let watched = |cell: Cell| u64::from(views.contains(&cell));
    let cells =
        (-3..plan.rows as i32 + 3).flat_map(|row| (-3..plan.cols as i32 + 3).map(move |col| Cell::new(row, col)));
    let walkable: Vec<Cell> = cells.filter(|&cell| !matches!(plan.kind(cell), Kind::Wall | Kind::Glass)).collect();
    let is_at = |cell: Cell, end: Option<Cell>| end.map_or(plan.kind(cell) == Kind::Outside, |end| end == cell);
    let mut stack: Vec<_> =
        walkable.iter().filter(|&&cell| is_at(cell, start)).map(|&cell| (cell, (watched(cell), 0, 0))).collect();
    let mut best = BTreeMap::<Cell, Cost>::new();
    while !stack.is_empty() {
        for (cell, cost) in std::mem::take(&mut stack) {
            if best.get(&cell).is_none_or(|&known| cost < known) {
                best.insert(cell, cost);
                for near in cell.neighbours().into_iter().filter(|near| walkable.binary_search(near).is_ok()) {
                    let toll = door(near).filter(|&entered| Some(entered) != door(cell)).map_or(0, |door| door.cost);
                    stack.push((near, (cost.0 + watched(near), cost.1 + toll, cost.2 + 1)));
                }
            }
        }
    }
    let goal = if let [Place::Cell(cell)] = answer.to[..] { Some(cell) } else { None };
    best.into_iter().filter(|&(cell, _)| is_at(cell, goal)).map(|(_, cost)| cost).min()
}

#[test]
fn routes_equal_the_naive_twin() {
    trials(500, |rng| {
        let (rows, cols, cameras) = (rng.usize(1..12), rng.usize(1..12), rng.usize(..5));
        let mut plan = random_floor(rng, rows, cols);
        // A shell of walls and doors, so that most routes are not one step to the edge.
        for index in 0..plan.grid.len() {
            let on_edge = plan.cell(index).neighbours().iter().any(|&near| plan.index(near).is_none());
            if on_edge && rows.min(cols) > 4 {
                plan.grid[index] = crate::testing::plans::pick(rng, &[1, 1, 1, 1, 1, 1, 2, 9, 9, 10]);
            }
        }
        add_must_zones(rng, &mut plan);
        add_cameras(rng, &mut plan, cameras);
        plan.people = shuffled_floor(rng, &plan).into_iter().take(3).collect();
        plan.people.sort_unstable();
        let Some(&goal) = shuffled_floor(rng, &plan).first() else { return };
        let out = SneakOptions::new();
        for options in [out.clone().to(goal), out.clone().from(Place::Outside).to(goal), out.clone().from(goal), out] {
            let answer = routes(&plan, &options);
            for route in &answer.routes {
                assert_eq!(cost(route), naive_cost(&plan, &answer, route.start), "{route:?}");
            }
        }
        // `verify` is the twin for bodies, zones and entrances.
        let has_zone = |text: &&str| (0..plan.grid.len()).any(|index| plan.symbol(index).text == *text);
        let zones = ["H", "m", "V"].into_iter().filter(has_zone).map(Place::zone);
        let places: Vec<Place> = zones.chain([Place::Outside, Place::Cell(goal)]).collect();
        let (from, to): (Vec<_>, Vec<_>) = places.into_iter().partition(|_| rng.bool());
        let options = from.iter().cloned().fold(SneakOptions::new(), SneakOptions::from).to(goal);
        routes(
            &plan,
            &to.into_iter().fold(options, SneakOptions::to).body(rng.usize(1..=3).min(rows.min(cols)) as f64),
        );
    });
}

#[test]
fn thick_door_costs_once_and_separate_doors_each() {
    let legend = "[legend]\nD = { kind = 'door', cost = 5 }\nS = { kind = 'door', cost = 2, separate = true }";
    let answer = routes(&plan("########/DDDD@SSS/########", legend), &SneakOptions::new());
    assert_eq!(cost(&answer.routes[0]), Some((0, 5, 5)));
}

#[test]
fn bent_door_is_paid_once_and_passed_in_one_go() {
    let bent = plan("#######/#@D.D.#/##D#D##/##DDD##/#######", "[legend]\nD = { kind = 'door', cost = 5 }");
    assert_eq!(cost(&routes(&bent, &SneakOptions::new().to(Cell::new(1, 5))).routes[0]), Some((0, 5, 8)));
}

#[test]
fn route_to_a_goal_may_cross_the_outside() {
    let answer = routes(&plan("@#.", ""), &SneakOptions::new().to(Cell::new(0, 2)));
    assert_eq!(cost(&answer.routes[0]), Some((0, 0, 4)));
}

#[test]
fn watched_start_counts_and_a_sealed_start_has_no_route() {
    let answer = routes(&plan("#####/#@#@+/#####", "[[camera]]\nrow = 1\ncol = 3"), &SneakOptions::new());
    assert_eq!(answer.routes.iter().map(cost).collect::<Vec<_>>(), [None, Some((1, 1, 2))]);
}

#[test]
fn cameras_without_a_heading_are_aimed_around_the_others() {
    trials(200, |rng| {
        let (side, cameras) = if rng.bool() { (7, 4) } else { (16, 12) };
        let mut plan = random_floor(rng, side, side);
        if rng.bool() {
            add_must_zones(rng, &mut plan);
        }
        add_cameras(rng, &mut plan, cameras);
        let Some(&start) = shuffled_floor(rng, &plan).first() else { return };
        let answer = routes(&plan, &SneakOptions::new().from(start));
        plan.cameras.iter_mut().for_each(|camera| camera.fixed = camera.heading.is_some());
        let best = crate::aim(&plan, &AimOptions::new(), &Control::new()).unwrap();
        assert_eq!(answer.coverage.floor.seen_weight, best.coverage.floor.seen_weight);
    });
}

#[test]
fn bad_ends_are_refused_with_the_way_to_mend_them() {
    let (plan, new) = (plan("#..", ""), SneakOptions::new);
    let cases = [
        (new(), "--from ROW,COL"),
        (new().from(Place::Outside), "--to ROW,COL"),
        (new().from(Cell::new(0, 0)), "the start at (0, 0) is on a wall; the nearest floor cell is (0, 1)"),
        (new().from(Place::Outside).to(Cell::new(i32::MAX, 9)), "the nearest floor cell is (0, 2)"),
    ];
    for (options, expected) in cases {
        let error = sneak(&plan, &options, &Control::new()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn verify_rejects_each_kind_of_false_route() {
    let plan = plan("#####/#@..+/#####", "[[camera]]\nrow = 1\ncol = 2\nheading = 90");
    let answer = routes(&plan, &SneakOptions::new());
    let lies: [fn(&mut SneakRoute); 6] = [
        |route| route.watched = Some(0),
        |route| route.door_cost = Some(0),
        |route| route.sightings[0].cells = 1,
        |route| route.path = None,
        |route| route.path = Some(vec![Cell::new(1, 1), Cell::new(1, -1)]),
        |route| route.path = Some(vec![Cell::new(1, 1), Cell::new(1, 3)]),
    ];
    for (number, lie) in lies.into_iter().enumerate() {
        let mut answer = answer.clone();
        lie(&mut answer.routes[0]);
        assert!(verify::sneak(&plan, &SneakOptions::new(), &answer).is_err(), "lie {number}");
    }
}

#[test]
fn verify_rejects_a_false_no_route_and_a_false_no_unseen_route() {
    let plan = plan("#######/+..@..+/#######", "[[camera]]\nrow = 1\ncol = 2\nheading = 270");
    let answer = routes(&plan, &SneakOptions::new());
    let mut shut = plan.clone();
    shut.grid[13] = crate::plan::Symbol::WALL;
    // Each is true to its own path, so only a search can tell.
    let seen = routes(&shut, &SneakOptions::new()).routes;
    shut.grid[7] = crate::plan::Symbol::WALL;
    let none = routes(&shut, &SneakOptions::new()).routes;
    assert_eq!([&answer.routes, &seen, &none].map(|routes| routes[0].watched), [Some(0), Some(2), None]);
    for routes in [seen, none] {
        let error = verify::sneak(&plan, &SneakOptions::new(), &SneakAnswer { routes, ..answer.clone() }).unwrap_err();
        assert!(error.to_string().contains("and the best Some((0, 1, 4))"), "{error}");
    }
}

#[test]
fn wide_body_cannot_hide_in_the_sliver_along_a_wall() {
    let corridor = plan(
        "#######/#@...Z#/#.....#/#.....#/#######",
        "[legend]\nZ = { kind = 'floor' }\n[[camera]]\nrow = 2\ncol = 3\nheading = 180",
    );
    let watched = |metres| routes(&corridor, &SneakOptions::new().to(Place::zone("Z")).body(metres)).routes[0].watched;
    assert_eq!([1.0, 1.99, 2.0].map(watched), [Some(0), Some(0), Some(2)]);
}

#[test]
fn each_way_in_has_its_own_route_and_one_that_leads_nowhere_has_none() {
    let plan = plan("#+####/#..Z../######/#.+###/##.###", "[legend]\nZ = { kind = 'floor' }");
    let answer = routes(&plan, &SneakOptions::new().from(Place::Outside).to(Place::zone("Z")));
    let ways = answer.entrances.iter().map(|way| (way.cells[0], way.door, way.route.steps));
    let expected = [((0, 1), true, Some(4)), ((1, 5), false, Some(3)), ((4, 2), false, None)];
    assert_eq!(ways.collect::<Vec<_>>(), expected.map(|((row, col), door, steps)| (Cell::new(row, col), door, steps)));
    assert_eq!(answer.routes[0], answer.entrances[1].route);
    let mut false_answer = answer.clone();
    false_answer.entrances[0].route = answer.entrances[2].route.clone();
    assert!(
        verify::sneak(&plan, &SneakOptions::new().from(Place::Outside).to(Place::zone("Z")), &false_answer).is_err()
    );
}

#[test]
fn only_doors_narrower_than_the_body_are_warned_of() {
    let map = "##++##SS#/#@......#/#.......#/###+#####/#.......+/#.......#/#########";
    let plan = plan(map, "[legend]\nS = { kind = 'door', separate = true }");
    assert_eq!(routes(&plan, &SneakOptions::new()).narrow_doors, []);
    let answer = routes(&plan, &SneakOptions::new().body(2.0));
    assert_eq!(answer.narrow_doors, [Cell::new(3, 3), Cell::new(4, 8)]);
    assert!(answer.warnings()[0].to_string().contains("cannot pass the doors at (3, 3) and (4, 8)"));
}
