//! Cases of `jailbreak`, each style aimed at a trap. In each, every prisoner can get out.

use super::random::Random;
use super::{Shape, Style};
use crate::contest::grid::{DOOR, FLOOR, Grid, PRISONER, WALL};
use crate::plan::Direction;

pub(super) const STYLES: &[Style] = &[
    ("scattered-doors", scattered_doors),
    ("doors-on-the-border", doors_on_the_border),
    ("shared-doors", shared_doors),
    ("sealed-rooms", sealed_rooms),
    ("cell-block", cell_block),
    ("prisoners-on-the-border", prisoners_on_the_border),
    ("long-corridor", long_corridor),
    ("doors-everywhere", doors_everywhere),
    ("open-floor", open_floor),
];

/// The styles of the inputs at the contest's limits.
pub(super) const LARGEST: &[Style] = &[("long-corridor", long_corridor), ("open-floor", open_floor), ("mixed", mixed)];

fn mixed(random: &mut Random, shape: Shape) -> Grid {
    random.pick(STYLES).1(random, shape)
}

/// Each cell is a wall with the chance `walls`, and else a door with the chance `doors`.
fn noise(random: &mut Random, shape: Shape, walls: usize, doors: usize) -> Grid {
    Grid::from_fn(shape.rows, shape.cols, |_, _| if random.chance(walls) { WALL } else { passage(random, doors) })
}

fn passage(random: &mut Random, doors: usize) -> u8 {
    if random.chance(doors) { DOOR } else { FLOOR }
}

fn any_noise(random: &mut Random, shape: Shape) -> Grid {
    let (walls, doors) = (random.pick(&[0, 15, 30, 45]), random.pick(&[30, 50, 70, 90]));
    noise(random, shape, walls, doors)
}

/// Turns the border into a wall with up to `most` gaps, most of them doors.
fn wall_in(random: &mut Random, shape: Shape, grid: &mut Grid, most: usize) {
    let border: Vec<usize> = (0..grid.symbols.len()).filter(|&index| shape.on_edge(index)).collect();
    border.iter().for_each(|&index| grid.symbols[index] = WALL);
    for _ in 0..random.within(1..=most) {
        grid.symbols[random.pick(&border)] = passage(random, 85);
    }
}

/// Adds the prisoners, on `liked` cells if those suffice, and breaks a line of doors out for any who is trapped.
fn imprison(random: &mut Random, shape: Shape, mut grid: Grid, liked: impl Fn(&Grid, usize) -> bool) -> Grid {
    let prisoners = random.sample(grid.symbols.len(), shape.pieces, |index| liked(&grid, index));
    prisoners.iter().for_each(|&index| grid.symbols[index] = PRISONER);
    let mut free = grid.ways_out();
    for prisoner in prisoners {
        let direction = random.pick(&Direction::ALL);
        let mut next = Some(prisoner);
        while let Some(index) = next.filter(|&index| !free[index]) {
            free[index] = true;
            if grid.symbols[index] == WALL {
                grid.symbols[index] = DOOR;
            }
            next = grid.index_of(grid.cell(index).step(direction));
        }
    }
    grid
}

fn imprison_inside(random: &mut Random, shape: Shape, grid: Grid) -> Grid {
    imprison(random, shape, grid, |grid, index| !shape.on_edge(index) && grid.symbols[index] != WALL)
}

fn scattered_doors(random: &mut Random, shape: Shape) -> Grid {
    let grid = any_noise(random, shape);
    imprison_inside(random, shape, grid)
}

fn doors_on_the_border(random: &mut Random, shape: Shape) -> Grid {
    let mut grid = any_noise(random, shape);
    wall_in(random, shape, &mut grid, 6);
    imprison_inside(random, shape, grid)
}

fn prisoners_on_the_border(random: &mut Random, shape: Shape) -> Grid {
    let grid = any_noise(random, shape);
    let anywhere = random.chance(50);
    imprison(random, shape, grid, |_, index| anywhere || shape.on_edge(index))
}

/// Corridors through solid wall from one junction: to the outside, and to two ends that may have their own way out.
fn shared_doors(random: &mut Random, shape: Shape) -> Grid {
    let mut grid = Grid::from_fn(shape.rows, shape.cols, |_, _| WALL);
    let cells = grid.symbols.len();
    let doors = random.pick(&[40, 70, 100]);
    let mut spots = random.sample(cells, cells.min(3), |index| !shape.on_edge(index));
    random.shuffle(&mut spots);
    for (number, &spot) in spots.iter().enumerate() {
        dig(random, &mut grid, [spots[0], spot], doors);
        if number == 0 || random.chance(60) {
            let (row, col) = (spot / shape.cols, spot % shape.cols);
            let exit = random.pick(&[col, cells - shape.cols + col, spot - col, (row + 1) * shape.cols - 1]);
            dig(random, &mut grid, [spot, exit], doors);
        }
    }
    imprison(random, shape, grid, |_, index| spots[1..].contains(&index))
}

/// Digs a corridor with one bend between two cells.
fn dig(random: &mut Random, grid: &mut Grid, mut ends: [usize; 2], doors: usize) {
    random.shuffle(&mut ends);
    let [(from_row, from_col), (to_row, to_col)] = ends.map(|index| (index / grid.cols, index % grid.cols));
    let down = (from_row.min(to_row)..=from_row.max(to_row)).map(|row| (row, from_col));
    let across = (from_col.min(to_col)..=from_col.max(to_col)).map(|col| (to_row, col));
    down.chain(across).for_each(|cell| grid[cell] = passage(random, doors));
}

/// A walled box of floor and doors, away from the border if there is room.
fn sealed_rooms(random: &mut Random, shape: Shape) -> Grid {
    let mut grid = any_noise(random, shape);
    let mut span = |side: usize| {
        let first = 1 + random.below(side.saturating_sub(2));
        first..(first + 1 + random.below(side / 4)).min(side - 1)
    };
    let (rows, cols) = (span(shape.rows), span(shape.cols));
    let inside = |index: usize| rows.contains(&(index / shape.cols)) && cols.contains(&(index % shape.cols));
    let doors = random.pick(&[0, 50]);
    for index in 0..grid.symbols.len() {
        if inside(index) {
            grid.symbols[index] = passage(random, doors);
        } else if grid.neighbours(index).any(inside) {
            grid.symbols[index] = WALL;
        }
    }
    let free = grid.ways_out();
    imprison(random, shape, grid, |_, index| free[index])
}

/// Rows and columns of equal rooms, with doors here and there in the walls between them.
fn cell_block(random: &mut Random, shape: Shape) -> Grid {
    let (height, width) = (random.within(2..=5), random.within(2..=5));
    let doors = random.pick(&[50, 70, 100]);
    let mut grid = Grid::from_fn(shape.rows, shape.cols, |row, col| match (row % height, col % width) {
        (0, 0) => WALL,
        (0, _) | (_, 0) if random.chance(260 / (height + width)) => passage(random, doors),
        (0, _) | (_, 0) => WALL,
        _ => FLOOR,
    });
    wall_in(random, shape, &mut grid, 4);
    imprison_inside(random, shape, grid)
}

/// One corridor that winds over the whole map, with the prisoners at its far end: the deepest
/// recursion and the greatest answer.
fn long_corridor(random: &mut Random, shape: Shape) -> Grid {
    let upright = random.chance(50);
    let laid = if upright { Shape { rows: shape.cols, cols: shape.rows, ..shape } } else { shape };
    let doors = random.pick(&[0, 5, 50, 100]);
    let mut grid = Grid::from_fn(laid.rows, laid.cols, |row, col| {
        let bend = if row % 4 == 0 { 1 } else { laid.cols.saturating_sub(2) };
        let open = (row, col) == (0, 1) || !laid.on_edge(row * laid.cols + col) && (row % 2 == 1 || col == bend);
        if open { passage(random, doors) } else { WALL }
    });
    let far_end = laid.rows.saturating_sub(3) * laid.cols;
    grid = imprison(random, laid, grid, |grid, index| index >= far_end && grid.symbols[index] != WALL);
    if upright { grid.transposed() } else { grid }
}

fn doors_everywhere(random: &mut Random, shape: Shape) -> Grid {
    let grid = noise(random, shape, 0, 100);
    imprison_inside(random, shape, grid)
}

fn open_floor(random: &mut Random, shape: Shape) -> Grid {
    let doors = random.pick(&[0, 0, 10]);
    let mut grid = noise(random, shape, 0, doors);
    if random.chance(70) {
        wall_in(random, shape, &mut grid, 2);
    }
    imprison_inside(random, shape, grid)
}
