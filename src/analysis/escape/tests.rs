//! `escape` against all subsets of the doors, walked cell by cell.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::{EscapeOptions, escape, escape_by};
use crate::analysis::{EscapeAnswer, Status};
use crate::control::Control;
use crate::error::ErrorKind;
use crate::plan::{Cell, Kind, Plan, Symbol};
use crate::testing::{Claim, check_solver, trials};
use crate::verify;

/// Beyond the built-in symbols: `0` is a free door, `5` and `B` are dear ones, and each `s` is a door of its own.
fn plan_of(rows: &[impl AsRef<str>]) -> Plan {
    let door = |text, cost| Symbol { cost, name: Some(format!("door {text}")), ..Symbol::new(text, Kind::Door) };
    let mut legend = Symbol::built_in();
    legend.extend([door("0", 0), door("5", 5), door("B", 1_000_000_000), Symbol { separate: true, ..door("s", 1) }]);
    legend.push(Symbol { weight: 3, listed: true, ..Symbol::new("z", Kind::Floor) });
    let id = |symbol: char| legend.iter().position(|entry| entry.text.starts_with(symbol)).unwrap() as u16;
    let grid = rows.iter().flat_map(|row| row.as_ref().chars()).map(id).collect();
    Plan::new(rows.len(), rows[0].as_ref().len(), grid, legend)
}

/// With at most `doors` door cells. Some maps have a wall all round, with doors in it.
fn random_rows(rng: &mut Rng, rows: usize, cols: usize, doors: usize) -> Vec<String> {
    let inner = rng.choice(["....@@##", "..z@@###=", "........@## ", ".@#"]).unwrap().as_bytes();
    let kinds = rng.choice(["s", "+", "+s05B", "s5"]).unwrap().as_bytes();
    let walled = rng.u8(..4) > 0;
    let mut grid = vec![vec![b'#'; cols]; rows];
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        if !walled || (row > 0 && col > 0 && row + 1 < rows && col + 1 < cols) {
            grid[row][col] = *rng.choice(inner).unwrap();
        }
    }
    (0..doors).for_each(|_| grid[rng.usize(..rows)][rng.usize(..cols)] = *rng.choice(kinds).unwrap());
    grid.into_iter().map(|row| String::from_utf8(row).unwrap()).collect()
}

fn gets_out(plan: &Plan, start: Cell, open: &FxHashSet<Cell>) -> bool {
    let (mut stack, mut seen) = (vec![start], FxHashSet::default());
    while let Some(cell) = stack.pop() {
        if plan.kind(cell) == Kind::Outside {
            return true;
        }
        if (plan.kind(cell) == Kind::Floor || open.contains(&cell)) && seen.insert(cell) {
            stack.extend(cell.neighbours());
        }
    }
    false
}

/// The least cost that lets out those of `people` who have a way out.
fn by_all_subsets(plan: &Plan, people: &[Cell]) -> u64 {
    let doors = plan.doors();
    let chosen =
        |set: u32| doors.iter().enumerate().filter(move |(door, _)| set >> door & 1 == 1).map(|(_, door)| door);
    let cells = |set: u32| chosen(set).flat_map(|door| door.cells.iter().copied()).collect();
    let all = (1 << doors.len()) - 1;
    let free: Vec<Cell> = people.iter().copied().filter(|&person| gets_out(plan, person, &cells(all))).collect();
    let mut sets: Vec<(u64, u32)> = (0..=all).map(|set| (chosen(set).map(|door| door.cost).sum(), set)).collect();
    sets.sort_unstable();
    let lets_all_out = |open| free.iter().all(|&person| gets_out(plan, person, &open));
    sets.into_iter().find(|&(_, set)| lets_all_out(cells(set))).unwrap().0
}

fn verified(plan: &Plan, options: &EscapeOptions) -> EscapeAnswer {
    let answer = escape(plan, options, &Control::new().threads(1)).unwrap();
    verify::escape(plan, options, &answer).unwrap();
    assert_eq!(answer.value, answer.lower_bound);
    answer
}

fn check_against_all_subsets(rng: &mut Rng, rows: &[String]) {
    let (plan, options) = (plan_of(rows), EscapeOptions::new().everyone(rng.u8(..3) == 0));
    let people: Vec<Cell> = verified(&plan, &options).routes.iter().map(|route| route.start).collect();
    check_solver(rng, &rows, Some(by_all_subsets(&plan, &people)), |techniques, control| {
        let answer = escape_by(&plan, &options, techniques, &control.retyped()).unwrap();
        verify::escape(&plan, &options, &answer).unwrap();
        Claim { value: Some(answer.value), bound: Some(answer.lower_bound) }
    });
}

#[test]
fn small_maps_match_all_subsets_of_the_doors() {
    trials(1000, |rng| {
        let (rows, cols, doors) = (rng.usize(1..8), rng.usize(1..8), rng.usize(..13));
        let rows = random_rows(rng, rows, cols, doors);
        check_against_all_subsets(rng, &rows);
    });
}

#[test]
fn widths_around_a_word_match_all_subsets_of_the_doors() {
    trials(10, |rng| {
        for cols in [63, 64, 65, 129] {
            let rows = rng.usize(1..5);
            let rows = random_rows(rng, rows, cols, 8);
            check_against_all_subsets(rng, &rows);
        }
    });
}

#[test]
fn rotating_or_mirroring_keeps_the_value() {
    trials(30, |rng| {
        let (height, width) = (rng.usize(5..30), rng.choice([9, 20, 63, 64, 65]).unwrap());
        let mut rows = random_rows(rng, height, width, height * width);
        let options = EscapeOptions::new().everyone(rng.bool());
        let value = verified(&plan_of(&rows), &options).value;
        for turn in 1..8 {
            let column = |col| rows.iter().map(|row: &String| char::from(row.as_bytes()[col])).collect();
            let next = if turn % 2 == 0 {
                rows.iter().rev().cloned().collect()
            } else {
                (0..rows[0].len()).map(column).collect()
            };
            rows = next;
            assert_eq!(verified(&plan_of(&rows), &options).value, value, "{rows:?}");
        }
    });
}

#[test]
fn door_that_is_a_junction_is_paid_once() {
    let answer = verified(&plan_of(&["#####", "#@5@#", "##.##", "##+##"]), &EscapeOptions::new());
    assert_eq!((answer.value, answer.doors[0].people, answer.doors[0].name.as_deref()), (6, 2, Some("door 5")));
}

#[test]
fn door_of_several_cells_opens_as_one() {
    let answer = verified(&plan_of(&["#####", "#@#@#", "#+++#"]), &EscapeOptions::new());
    assert_eq!((answer.value, answer.doors[0].cells.len(), answer.doors[0].people), (1, 3, 2));
    assert_eq!(verified(&plan_of(&["#####", "#@#@#", "#sss#"]), &EscapeOptions::new()).value, 2);
}

#[test]
fn only_the_free_doors_that_a_route_passes_are_listed() {
    let answer = verified(&plan_of(&["######", "0@...0", "######"]), &EscapeOptions::new());
    assert_eq!((answer.value, answer.doors.len()), (0, 1));
    assert_eq!(answer.routes[0].path, Some(vec![Cell::new(1, 1), Cell::new(1, -1)]));
}

#[test]
fn trapped_people_are_named_and_the_others_let_out() {
    let answer = verified(&plan_of(&["#######", "+@=@#@#", "#######"]), &EscapeOptions::new());
    assert_eq!((answer.status, answer.value), (Status::Infeasible, 1));
    assert_eq!(answer.reason.as_deref(), Some("the people at (1, 3) and (1, 5) have no way out"));
}

#[test]
fn sealed_room_is_listed_and_is_no_failure() {
    let answer = verified(&plan_of(&["########", "+.+.#..#", "########"]), &EscapeOptions::new().everyone(true));
    assert_eq!((answer.status, answer.value, answer.routes.len()), (Status::Optimal, 2, 2));
    assert_eq!(answer.sealed_rooms, [Cell::new(1, 5)]);
}

#[test]
fn long_corridor_needs_no_deep_stack() {
    let corridor = format!("{}@#", "s.".repeat(100_000));
    let wall = "#".repeat(corridor.len());
    assert_eq!(verified(&plan_of(&[&wall, &corridor, &wall]), &EscapeOptions::new()).value, 100_000);
}

#[test]
fn room_graph_above_the_memory_limit_is_refused() {
    let plan = plan_of(&vec!["s".repeat(100); 100]);
    let error = escape(&plan, &EscapeOptions::new(), &Control::new().memory_limit(100_000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn verify_refuses_each_kind_of_wrong_answer() {
    let (plan, options) =
        (plan_of(&["########", "+@.+@#.#", "#..#####", "########"]), EscapeOptions::new().everyone(true));
    let faults: [fn(&mut EscapeAnswer); 13] = [
        |answer| answer.value += 1,
        |answer| answer.lower_bound += 1,
        |answer| answer.status = Status::Feasible,
        |answer| answer.sealed_rooms.clear(),
        |answer| answer.doors[0].people += 1,
        |answer| answer.doors[0].cells[0].row += 1,
        |answer| (answer.doors[0].cost, answer.value, answer.lower_bound) = (0, 1, 1),
        |answer| (_, answer.value, answer.lower_bound) = (answer.doors.pop(), 1, 1),
        |answer| _ = answer.routes.pop(),
        |answer| answer.routes[0].path = None,
        |answer| answer.routes[0].steps = Some(1),
        |answer| answer.routes[0].path = Some(vec![Cell::new(1, 1), Cell::new(-1, 1)]),
        |answer| {
            let detour = [(1, 1), (2, 1), (2, 2), (1, 2), (1, -1)].map(|(row, col)| Cell::new(row, col));
            (answer.routes[0].path, answer.routes[0].steps) = (Some(detour.into()), Some(6));
        },
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        let mut answer = verified(&plan, &options);
        fault(&mut answer);
        let kind = verify::escape(&plan, &options, &answer).map_err(|error| error.kind());
        assert_eq!(kind, Err(ErrorKind::Verification), "fault {number}");
    }
}

#[test]
fn among_equally_cheap_doors_those_with_short_routes_are_opened() {
    let (wall, rooms) = ("#+".repeat(20) + "#", "+.".repeat(20) + "+");
    let rows: Vec<&String> = [&wall, &rooms].into_iter().cycle().take(41).collect();
    let answer = verified(&plan_of(&rows), &EscapeOptions::new().everyone(true));
    assert_eq!(answer.value, 400);
    for route in answer.routes {
        let Cell { row, col } = route.start;
        assert_eq!(route.steps, Some(1 + row.min(col).min(40 - row).min(40 - col) as u64));
    }
}

#[test]
fn one_who_passes_two_cells_of_a_door_apart_is_counted_once() {
    let answer = verified(
        &plan_of(&["#######", "#+++++#", "#+###+#", "#+...+.", "#+#####", "#@@####", "#######"]),
        &EscapeOptions::new(),
    );
    assert_eq!((answer.routes[0].steps, answer.doors[0].people), (Some(8), 2));
}

#[test]
fn routes_that_outgrow_the_memory_of_the_search_are_still_given() {
    let stairs: Vec<String> = (0..150).map(|row| format!("{}@@{}", "#".repeat(row), "#".repeat(150 - row))).collect();
    let plan = plan_of(&[stairs, vec!["#".repeat(152)]].concat());
    let answer = escape(&plan, &EscapeOptions::new(), &Control::new().memory_limit(20_000)).unwrap();
    verify::escape(&plan, &EscapeOptions::new(), &answer).unwrap();
    assert!(answer.routes.iter().flat_map(|route| route.path.as_deref()).map(size_of_val).sum::<usize>() > 200_000);
}

#[test]
fn dearer_doors_are_opened_if_only_their_routes_fit_in_memory() {
    // Stairs of people lead down to a cheap door, and every step has a dear one.
    let step = |row: usize| format!("{}5@@{}", " ".repeat(row), "#".repeat(301 - row));
    let mut rows: Vec<String> =
        (0..300).map(|row| if row % 2 == 0 { step(row) } else { step(row).replace("5@@", "#0@") }).collect();
    rows.insert(0, "#".repeat(304));
    rows.push(format!("{}+##", "#".repeat(301)));
    let (plan, options) = (plan_of(&rows), EscapeOptions::new());
    let within = |bytes| escape(&plan, &options, &Control::new().threads(1).memory_limit(bytes)).unwrap();
    let (roomy, tight) = (within(1 << 30), within(400_000));
    verify::escape(&plan, &options, &tight).unwrap();
    assert_eq!((roomy.status, tight.status, tight.lower_bound), (Status::Optimal, Status::Feasible, roomy.value));
    assert!(tight.routes.iter().flat_map(|route| route.path.as_deref()).map(size_of_val).sum::<usize>() < 400_000);
}

#[test]
fn search_that_runs_out_of_memory_ends_with_its_best_answer() {
    let rng = &mut Rng::with_seed(1);
    let row = |_| (0..170).map(|_| rng.choice(*b"#####sssssssss......").map(char::from).unwrap()).collect::<String>();
    let (plan, options) = (plan_of(&Vec::from_iter((0..170).map(row))), EscapeOptions::new().everyone(true));
    let answer = escape(&plan, &options, &Control::new().threads(1).memory_limit(6_500_000)).unwrap();
    verify::escape(&plan, &options, &answer).unwrap();
    assert!(answer.status == Status::Feasible && answer.lower_bound * 10 > answer.value * 9);
}
