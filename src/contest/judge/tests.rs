use fastrand::Rng;

use super::*;
use crate::contest::faults::textbook_answer;
use crate::contest::grid::{DOOR, FLOOR, Grid, Input, PRISONER, WALL};
use crate::contest::{Size, generate};
use crate::testing::trials;

fn random_prison(rng: &mut Rng, rows: usize, cols: usize, prisoners: usize) -> Grid {
    let (walls, doors) = (rng.u8(..50), rng.u8(..=100));
    let mut grid = Grid::from_fn(rows, cols, |_, _| match (rng.u8(..100) < walls, rng.u8(..100) < doors) {
        (true, _) => WALL,
        (_, true) => DOOR,
        _ => FLOOR,
    });
    if rng.bool() {
        let border: Vec<usize> =
            (0..rows * cols).filter(|&index| grid.neighbours(index).count() < 4 && rng.u8(..8) > 0).collect();
        border.into_iter().for_each(|index| grid.symbols[index] = WALL);
    }
    rng.choose_multiple(0..rows * cols, prisoners).into_iter().for_each(|index| grid.symbols[index] = PRISONER);
    grid
}

fn judged(problem: Problem, cases: &[Grid]) -> Vec<i64> {
    let text = Input { problem, cases: cases.to_vec() }.to_string();
    let output = judge(problem, text.as_bytes(), false, &Control::new()).unwrap().output;
    output.lines().map(|line| line.parse().unwrap()).collect()
}

fn all_get_out(grid: &Grid) -> bool {
    let free = grid.ways_out();
    grid.find(PRISONER).all(|prisoner| free[prisoner])
}

fn by_all_subsets_of_doors(grid: &Grid) -> i64 {
    let doors: Vec<usize> = grid.find(DOOR).collect();
    let is_enough = |&opened: &u32| {
        let mut shut = grid.clone();
        (0..doors.len()).filter(|door| opened >> door & 1 == 0).for_each(|door| shut.symbols[doors[door]] = WALL);
        all_get_out(&shut)
    };
    (0..1 << doors.len()).filter(is_enough).map(|opened| opened.count_ones().into()).min().unwrap_or(-1)
}

#[test]
fn any_number_of_prisoners_agrees_with_all_subsets_of_doors() {
    trials(1500, |rng| {
        let (rows, cols, prisoners) = (rng.usize(1..7), rng.usize(1..7), if rng.bool() { 2 } else { rng.usize(..5) });
        let mut grid = random_prison(rng, rows, cols, prisoners);
        let extra = rng.choose_multiple(grid.find(DOOR), grid.find(DOOR).count().saturating_sub(7));
        extra.into_iter().for_each(|door| grid.symbols[door] = if rng.bool() { WALL } else { FLOOR });
        let case = [grid];
        assert_eq!(judged(Problem::Jailbreak, &case), [by_all_subsets_of_doors(&case[0])], "{case:?}");
    });
}

#[test]
fn two_prisoners_agree_with_the_textbook_searches_at_every_size_and_after_any_other_case() {
    trials(250, |rng| {
        let mut case = || {
            let edges = [1, 2, 7, 8, 9, 15, 16, 17, 63, 64, 65, 129];
            let (rows, cols) =
                (rng.usize(2..24), if rng.bool() { rng.usize(1..30) } else { rng.choice(edges).unwrap() });
            let grid = random_prison(rng, rows, cols, 2);
            if rng.bool() { grid.transposed() } else { grid }
        };
        let cases: Vec<Grid> = (0..6).map(|_| case()).collect();
        let textbook = |case| all_get_out(case).then(|| textbook_answer(Problem::Jailbreak, case)).flatten();
        let expected: Vec<i64> = cases.iter().map(|case| textbook(case).unwrap_or(-1)).collect();
        assert_eq!(judged(Problem::Jailbreak, &cases), expected, "{cases:?}");
    });
}

#[test]
fn long_corridors_and_cell_blocks_agree_with_the_textbook_searches() {
    trials(150, |rng| {
        let size = Size { rows: Some(rng.usize(2..70)), cols: Some(rng.usize(2..70)), pieces: None, cases: Some(1) };
        let text = generate(Problem::Jailbreak, rng.u64(..), size).unwrap();
        let symbols = text.lines().skip(2).flat_map(str::bytes).collect();
        let case = [Grid { rows: size.rows.unwrap(), cols: size.cols.unwrap(), symbols }];
        assert_eq!(judged(Problem::Jailbreak, &case).pop(), textbook_answer(Problem::Jailbreak, &case[0]), "{text}");
    });
}

#[test]
fn cameras_agree_with_all_turns_and_no_turn_or_mirror_of_a_map_changes_its_answer() {
    trials(300, |rng| {
        let (rows, cols) = (rng.usize(1..=8), rng.usize(1..=8));
        let mut office = Grid::from_fn(rows, cols, |_, _| if rng.u8(..6) == 0 { b'6' } else { b'0' });
        (0..rng.usize(..7)).for_each(|_| office.symbols[rng.usize(..rows * cols)] = rng.u8(b'1'..=b'5'));
        assert_eq!(judged(Problem::Cctv, &[office.clone()]).pop(), textbook_answer(Problem::Cctv, &office));
        let prison = random_prison(rng, 3 * rows, 3 * cols, 2);
        for (problem, grid) in [(Problem::Cctv, office), (Problem::Jailbreak, prison)] {
            let answers = [grid.turned(), grid.transposed(), grid].map(|case| judged(problem, &[case]));
            assert!(answers[0] == answers[2] && answers[1] == answers[2], "{answers:?}");
        }
    });
}

#[test]
fn a_file_that_is_split_between_threads_keeps_its_order() {
    let rng = &mut Rng::with_seed(1);
    let few: Vec<Grid> = (0..7).map(|_| random_prison(rng, 90, 90, 2)).collect();
    let many: Vec<Grid> = few.iter().cycle().take(7 * 40).cloned().collect();
    assert!(many.len() * 90 * 90 > 2 * BATCH_CELLS);
    assert_eq!(judged(Problem::Jailbreak, &many), judged(Problem::Jailbreak, &few).repeat(40));
}

#[test]
fn every_trapped_prisoner_is_named() {
    let text = format!(
        "1\n10 20\n{0}\n{1}*$*\n{2}***$*{3}\n{0}\n",
        "*".repeat(20),
        "*".repeat(17),
        "********************\n".repeat(6),
        "*".repeat(14) + "$"
    );
    let judgement = judge(Problem::Jailbreak, text.as_bytes(), false, &Control::new()).unwrap();
    assert_eq!(judgement.trapped, ["case 1: the prisoners at (1, 18), (8, 3) have no way out"]);
}

#[test]
fn a_stopped_run_prints_only_what_is_proven() {
    trials(60, |rng| {
        let problem = if rng.bool() { Problem::Cctv } else { Problem::Jailbreak };
        let cases = (problem == Problem::Jailbreak).then_some(3);
        let text =
            generate(problem, rng.u64(..), Size { rows: Some(9), cols: Some(9), pieces: Some(6), cases }).unwrap();
        let output = |control: Control| judge(problem, text.as_bytes(), false, &control.threads(1)).unwrap().output;
        assert!(output(Control::new()).starts_with(&output(Control::new().work_limit(rng.u64(..6)))));
    });
}
