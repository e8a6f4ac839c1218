//! BOJ 15683 by painting copies of the grid.

use crate::number;

type Grid = Vec<Vec<usize>>;

const WALL: usize = 6;
const SEEN: usize = 7;
/// The rays of each turn of each type.
const TURNS: [&[&str]; 5] =
    [&["r", "d", "l", "u"], &["lr", "ud"], &["rd", "dl", "lu", "ur"], &["rdl", "dlu", "lur", "urd"], &["urdl"]];

pub fn run<'a>(words: &mut impl Iterator<Item = &'a str>, fault: &str) {
    let (rows, cols) = (number(words), number(words));
    let grid: Grid = (0..rows).map(|_| (0..cols).map(|_| number(words)).collect()).collect();
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let cameras: Vec<(usize, usize)> = cells.filter(|&(row, col)| (1..WALL).contains(&grid[row][col])).collect();
    assert!(fault != "no-camera" || !cameras.is_empty(), "no first camera");
    println!("{}", least_blind(&grid, &cameras, fault));
}

fn blind(grid: &Grid) -> usize {
    grid.iter().flatten().filter(|&&cell| cell == 0).count()
}

fn least_blind(grid: &Grid, cameras: &[(usize, usize)], fault: &str) -> usize {
    let Some((&(row, col), rest)) = cameras.split_first() else { return blind(grid) };
    let turns = TURNS[grid[row][col] - 1].iter().filter(|&&rays| fault != "missing-turn" || rays != "dlu");
    let painted = turns.map(|rays| rays.chars().fold(grid.clone(), |grid, ray| paint(grid, (row, col), ray, fault)));
    if fault == "greedy" {
        return least_blind(&painted.min_by_key(blind).unwrap(), rest, fault);
    }
    painted.map(|grid| least_blind(&grid, rest, fault)).min().unwrap()
}

fn paint(mut grid: Grid, (row, col): (usize, usize), ray: char, fault: &str) -> Grid {
    let mut cells: Vec<(usize, usize)> = match ray {
        'u' => (0..row).map(|row| (row, col)).collect(),
        'l' => (0..col).map(|col| (row, col)).collect(),
        'd' => (row + 1..grid.len()).map(|row| (row, col)).collect(),
        _ => (col + 1..grid[0].len()).map(|col| (row, col)).collect(),
    };
    if "ul".contains(ray) && fault != "edge-scan" {
        cells.reverse();
    }
    for (row, col) in cells {
        match grid[row][col] {
            0 | SEEN => grid[row][col] = SEEN,
            symbol if symbol == WALL || fault == "cameras-block" => break,
            _ => {}
        }
    }
    grid
}
