//! Cases of `cctv`, each style aimed at a trap.

use super::random::Random;
use super::{Shape, Style};
use crate::contest::grid::{EMPTY, Grid, PILLAR};

pub(super) const STYLES: &[Style] = &[
    ("scattered-walls", scattered_walls),
    ("walls-next-to-cameras", walls_next_to_cameras),
    ("cameras-in-line", cameras_in_line),
    ("overlapping-views", overlapping_views),
    ("cameras-on-the-edge", cameras_on_the_edge),
    ("one-camera-type", one_camera_type),
    ("mostly-walls", mostly_walls),
];

const ANY_TYPE: &[u8] = b"1112223334445";
/// The types with four different turns.
const TURNING_TYPES: &[u8] = b"134";

/// Walls on one of these `percents` of the cells, and cameras of these `types`, on `liked` cells if those suffice.
fn office(random: &mut Random, shape: Shape, percents: &[usize], types: &[u8], liked: impl Fn(usize) -> bool) -> Grid {
    let walls = random.pick(percents);
    let mut grid = Grid::from_fn(shape.rows, shape.cols, |_, _| if random.chance(walls) { PILLAR } else { EMPTY });
    for index in random.sample(grid.symbols.len(), shape.pieces, liked) {
        grid.symbols[index] = random.pick(types);
    }
    grid
}

fn scattered_walls(random: &mut Random, shape: Shape) -> Grid {
    office(random, shape, &[5, 15, 25], ANY_TYPE, |_| true)
}

fn walls_next_to_cameras(random: &mut Random, shape: Shape) -> Grid {
    let mut grid = office(random, shape, &[0, 10], ANY_TYPE, |_| true);
    let beside: Vec<usize> = grid.cameras().flat_map(|(camera, _)| grid.neighbours(camera)).collect();
    for index in beside {
        if grid.symbols[index] == EMPTY && random.chance(35) {
            grid.symbols[index] = PILLAR;
        }
    }
    grid
}

fn cameras_in_line(random: &mut Random, shape: Shape) -> Grid {
    let (row, col, along_row) = (random.below(shape.rows), random.below(shape.cols), random.chance(50));
    let in_line = |index: usize| if along_row { index / shape.cols == row } else { index % shape.cols == col };
    office(random, shape, &[0, 15], ANY_TYPE, in_line)
}

/// Nothing hides anything and every camera has four turns, so this is also the slowest style.
fn overlapping_views(random: &mut Random, shape: Shape) -> Grid {
    office(random, shape, &[0], TURNING_TYPES, |_| true)
}

fn cameras_on_the_edge(random: &mut Random, shape: Shape) -> Grid {
    office(random, shape, &[0, 10, 20], ANY_TYPE, |index| shape.on_edge(index))
}

fn one_camera_type(random: &mut Random, shape: Shape) -> Grid {
    let types = [random.pick(ANY_TYPE)];
    office(random, shape, &[0, 15], &types, |_| true)
}

fn mostly_walls(random: &mut Random, shape: Shape) -> Grid {
    office(random, shape, &[40, 40, 60, 100], ANY_TYPE, |_| true)
}

/// The styles of the inputs at the contest's limits.
pub(super) const LARGEST: &[Style] = &[
    ("scattered-walls", scattered_walls),
    ("cameras-in-line", cameras_in_line),
    ("overlapping-views", overlapping_views),
];
