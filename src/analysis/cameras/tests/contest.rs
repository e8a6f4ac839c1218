//! Grids of BOJ 15683 against the textbook method, read from their text.

use fastrand::Rng;

use super::*;
use crate::formats::{ReadOptions, read};
use crate::testing::plans::pick;
use crate::testing::trials;

type Grid = Vec<Vec<u8>>;

fn random_grid(rng: &mut Rng, rows: usize, cols: usize, cameras: usize) -> Grid {
    let walls = pick(rng, &[0, 3, 20]);
    let mut grid: Grid = vec![vec![0; cols]; rows];
    grid.iter_mut().flatten().filter(|_| rng.u8(..100) < walls).for_each(|digit| *digit = 6);
    (0..cameras).for_each(|_| grid[rng.usize(..rows)][rng.usize(..cols)] = rng.u8(1..=5));
    grid
}

fn solved(grid: &Grid) -> u64 {
    let line = |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let text = format!("{} {}\n{}", grid.len(), grid[0].len(), grid.iter().map(line).collect::<String>());
    let answer = aimed(&read(text.as_bytes(), &ReadOptions::new()).unwrap().plans[0], &AimOptions::new());
    assert_eq!(answer.status, Status::Optimal);
    answer.value.unwrap()
}

fn all_turns(grid: &Grid) -> u64 {
    let cells = (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col)));
    let cameras: Vec<_> = cells.filter(|&(row, col)| (1..=5).contains(&grid[row][col])).collect();
    let blind = |turns: usize| {
        let mut painted = grid.clone();
        for (place, &(row, col)) in cameras.iter().enumerate() {
            let rays: &[usize] =
                [&[0][..], &[0, 2], &[0, 1], &[0, 1, 2], &[0, 1, 2, 3]][usize::from(grid[row][col]) - 1];
            for ray in rays {
                let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][(ray + (turns >> (2 * place))) % 4];
                let (mut row, mut col) = (row, col);
                while let Some(digit) =
                    painted.get_mut(row).and_then(|line| line.get_mut(col)).filter(|digit| **digit != 6)
                {
                    *digit = 9;
                    (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                }
            }
        }
        painted.iter().flatten().filter(|&&digit| digit == 0).count() as u64
    };
    (0..1 << (2 * cameras.len())).map(blind).min().unwrap()
}

#[test]
fn grids_of_every_shape_equal_all_turns() {
    trials(400, |rng| {
        let (short, long) = (pick(rng, &[1, 1, 2, 3, 8]), pick(rng, &[1, 2, 5, 8, 8, 63, 64, 65, 129]));
        let (rows, cols) = if rng.u8(..3) == 0 { (long, short) } else { (short, long) };
        let cameras = rng.usize(..=if long > 8 { 4 } else { 5 });
        let grid = random_grid(rng, rows, cols, cameras);
        assert_eq!(solved(&grid), all_turns(&grid), "{grid:?}");
    });
}

#[test]
fn rotating_or_mirroring_never_changes_the_answer() {
    trials(60, |rng| {
        let (rows, cols, cameras) = (rng.usize(1..14), rng.usize(1..14), rng.usize(..9));
        let mut grid = random_grid(rng, rows, cols, cameras);
        let expected = solved(&grid);
        // Mirroring and transposing by turns goes through all eight symmetries of a rectangle.
        for _ in 0..4 {
            grid.reverse();
            assert_eq!(solved(&grid), expected);
            grid = (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col]).collect()).collect();
            assert_eq!(solved(&grid), expected);
        }
    });
}
