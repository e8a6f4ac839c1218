use fastrand::Rng;

use super::cameras::product;
use crate::analysis::{AimOptions, EscapeOptions, aim};
use crate::contest::faults::Fault;
use crate::contest::grid::Grid;
use crate::contest::{Problem, Size, generate};
use crate::control::Control;
use crate::formats::{ReadOptions, read};
use crate::plan::Plan;
use crate::render::terminal::Screen;
use crate::testing::trials;

fn plan(text: &str) -> Plan {
    read(text.as_bytes(), &ReadOptions::new()).unwrap().plans.remove(0)
}

/// A lesson without its colours, as one line. No line of it may be wider than the screen.
fn words(lesson: &str, width: usize) -> String {
    let plain = anstream::adapter::strip_str(lesson).to_string();
    assert!(plain.lines().all(|line| line.chars().count() <= width), "wider than {width}:\n{plain}");
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn random_map(rng: &mut Rng, symbols: &[u8], marks: &[u8]) -> String {
    let (rows, cols) = (rng.usize(2..9), rng.usize(2..9));
    let mut grid = Grid::from_fn(rows, cols, |_, _| *rng.choice(symbols).unwrap());
    for (index, &mark) in rng.choose_multiple(0..rows * cols, marks.len()).into_iter().zip(marks) {
        grid.symbols[index] = mark;
    }
    let lines: String = grid.symbols.chunks(cols).map(|row| format!("{}\n", String::from_utf8_lossy(row))).collect();
    format!("map = '''\n{lines}'''\n")
}

#[test]
fn the_tables_arrive_at_the_solvers_answer_with_costs_wide_doors_glass_and_courtyards() {
    const LEGEND: &str = "[legend]\nD = { kind = 'door', cost = 7 }\nF = { kind = 'door', cost = 0 }\n";
    trials(400, |rng| {
        let people = &b"@@"[rng.usize(..2)..];
        let plan = plan(&(random_map(rng, b"....####+++++DDDDF= ", people) + LEGEND));
        let answer = crate::escape(&plan, &EscapeOptions::new(), &Control::new()).unwrap();
        let width = rng.usize(60..120);
        let text = words(&super::escape(&plan, &answer, Screen::new(Some(width), false)), width);
        let expected = match answer.routes.iter().filter(|route| route.path.is_some()).count() {
            0 => "nothing to search".to_owned(),
            1 => format!("is the answer: {}.", answer.value),
            _ => format!("= {}, the answer.", answer.value),
        };
        assert!(text.contains(&expected), "{text}");
    });
}

#[test]
fn the_greedy_result_is_shown_just_where_it_is_worse() {
    let greedy = Fault::all(Problem::Cctv).into_iter().find(|fault| fault.name() == "greedy").unwrap();
    trials(200, |rng| {
        let (rows, cols) = (rng.usize(2..7), rng.usize(2..7));
        let size = Size { rows: Some(rows), cols: Some(cols), pieces: Some(rng.usize(2..5)), cases: None };
        let text = generate(Problem::Cctv, rng.u64(..), size).unwrap();
        let symbols = text.split_whitespace().skip(2).flat_map(str::bytes).collect();
        let by_greed = greedy.answer(&Grid { rows, cols, symbols }).unwrap() as u64;
        let plan = plan(&text);
        let answer = aim(&plan, &AimOptions::new(), &Control::new()).unwrap();
        let lesson = words(&super::cameras(&plan, &answer, Screen::new(Some(80), true)), 80);
        let best = answer.value.unwrap();
        assert!([best, by_greed].iter().all(|blind| lesson.contains(&format!("= {blind} blind."))), "{lesson}");
        assert_eq!(lesson.contains("happens to do as well"), by_greed == best, "{lesson}");
    });
}

#[test]
fn cones_weights_and_must_zones_are_explained_whatever_the_status() {
    const LEGEND: &str =
        "[legend]\nV = { kind = 'floor', weight = 9, must = 'see' }\nH = { kind = 'floor', must = 'hide' }\n";
    trials(100, |rng| {
        let mut plan = plan(&(random_map(rng, b"......#+= ", b"VH..") + LEGEND));
        plan.defaults.step = rng.choice([15.0, 90.0]);
        for _ in 0..3 {
            let cell = plan.nearest_floor(plan.cell(rng.usize(..plan.grid.len()))).unwrap();
            plan.cameras.retain(|camera| camera.cell != cell);
            plan.add_camera(cell, Some(rng.f64() * 360.0)).unwrap();
            plan.cameras.last_mut().unwrap().fixed = rng.u8(..4) == 0;
        }
        let answer = aim(&plan, &AimOptions::new(), &Control::new()).unwrap();
        let lesson = words(&super::cameras(&plan, &answer, Screen::new(Some(80), false)), 80);
        let expected = answer.value.map_or("No combination here".to_owned(), |blind| format!("= {blind} blind."));
        assert!(lesson.contains(&expected) && lesson.contains("`must` zone is thrown away"), "{lesson}");
    });
}

#[test]
fn combinations_are_multiplied_out_or_estimated() {
    assert_eq!(product(&[4, 2, 1]), "4 x 2 x 1 = 8 combinations");
    assert_eq!(product(&[4; 20]), "1,099,511,627,776 combinations");
    assert_eq!(product(&[10; 400]), "about 10^400 combinations");
}
