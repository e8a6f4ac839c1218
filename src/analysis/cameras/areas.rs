//! The heaviest connected areas of a set of cells.
//!
//! Runs of cells along the rows are joined to the runs that they touch in the row above, so the cost grows with
//! the number of runs and not of cells.

use std::cmp::Reverse;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use crate::analysis::BlindArea;
use crate::partition::Partition;
use crate::plan::{Cell, Plan};

pub(in crate::analysis) const MOST_AREAS: usize = 20;

struct Run {
    row: i32,
    cols: Range<i32>,
}

/// The first index from `start` on whose bit is `wanted`, or `end` if there is none before it.
fn next_bit(words: &[usize], start: usize, end: usize, wanted: bool) -> usize {
    const BITS: usize = usize::BITS as usize;
    let mut at = start;
    while at < end {
        let rest = if wanted { words[at / BITS] } else { !words[at / BITS] } >> (at % BITS);
        if rest != 0 {
            return end.min(at + rest.trailing_zeros() as usize);
        }
        at += BITS - at % BITS;
    }
    end
}

/// The columns of each run of `cells` in `row`.
fn runs_in_row(plan: &Plan, cells: &FixedBitSet, row: usize) -> impl Iterator<Item = Range<i32>> {
    let (row_start, row_end) = (row * plan.cols, (row + 1) * plan.cols);
    let mut end = row_start;
    std::iter::from_fn(move || {
        let start = next_bit(cells.as_slice(), end, row_end, true);
        end = next_bit(cells.as_slice(), start, row_end, false);
        (start < end).then(|| (start - row_start) as i32..(end - row_start) as i32)
    })
}

/// All of `cells`, as `[row, first column, last column]`.
pub(in crate::analysis) fn as_runs(plan: &Plan, cells: &FixedBitSet) -> Vec<[i32; 3]> {
    let of_row = |row| runs_in_row(plan, cells, row).map(move |cols| [row as i32, cols.start, cols.end - 1]);
    (0..plan.rows).flat_map(of_row).collect()
}

/// The runs of `cells`, row by row, and which of them are connected.
fn connected_runs(plan: &Plan, cells: &FixedBitSet) -> (Vec<Run>, Partition) {
    let (mut runs, mut groups) = (Vec::<Run>::new(), Partition::new(0));
    let mut above = 0..0;
    for row in 0..plan.rows {
        let first_run = runs.len();
        for cols in runs_in_row(plan, cells, row) {
            let run = groups.add();
            above.start += above.clone().take_while(|&other| runs[other].cols.end <= cols.start).count();
            for other in above.clone().take_while(|&other| runs[other].cols.start < cols.end) {
                groups.join(other as u32, run);
            }
            runs.push(Run { row: row as i32, cols });
        }
        above = first_run..runs.len();
    }
    (runs, groups)
}

/// The heaviest areas of `cells`, which all have weight, that join side by side: heaviest first, then row by row.
pub(super) fn heaviest_areas(plan: &Plan, cells: &FixedBitSet) -> Vec<BlindArea> {
    let (runs, mut groups) = connected_runs(plan, cells);
    let leaders: Vec<usize> = (0..runs.len()).map(|run| groups.find(run as u32) as usize).collect();
    let mut weights = vec![0; runs.len()];
    let mut in_legend = plan.legend.iter().map(|symbol| symbol.weight).filter(|&weight| weight > 0);
    let only_weight = in_legend.next().filter(|&first| in_legend.all(|weight| weight == first));
    for (run, &leader) in runs.iter().zip(&leaders) {
        let start = run.row as usize * plan.cols + run.cols.start as usize;
        weights[leader] += match only_weight {
            Some(weight) => weight * run.cols.len() as u64,
            None => (start..start + run.cols.len()).map(|index| plan.symbol(index).weight).sum(),
        };
    }
    let mut heaviest: Vec<usize> = (0..runs.len()).filter(|&run| leaders[run] == run).collect();
    let order = |&leader: &usize| (Reverse(weights[leader]), leader);
    if heaviest.len() > MOST_AREAS {
        heaviest.select_nth_unstable_by_key(MOST_AREAS, order);
        heaviest.truncate(MOST_AREAS);
    }
    heaviest.sort_unstable_by_key(order);
    let mut ranks = vec![u8::MAX; runs.len()];
    for (rank, &leader) in heaviest.iter().enumerate() {
        ranks[leader] = rank as u8;
    }
    let mut members = vec![Vec::new(); heaviest.len()];
    for (run, &leader) in runs.iter().zip(&leaders) {
        if let Some(area) = members.get_mut(usize::from(ranks[leader])) {
            area.push(run);
        }
    }
    members.iter().zip(heaviest).map(|(runs, leader)| describe(plan, runs, weights[leader])).collect()
}

fn describe(plan: &Plan, runs: &[&Run], weight: u64) -> BlindArea {
    let cells: u64 = runs.iter().map(|run| run.cols.len() as u64).sum();
    let mean = |middle: fn(&Run) -> f64| {
        runs.iter().map(|run| middle(run) * run.cols.len() as f64).sum::<f64>() / cells as f64
    };
    let row = mean(|run| f64::from(run.row));
    let col = mean(|run| f64::from(run.cols.start + run.cols.end - 1) / 2.0);
    let distance = |cell: Cell| (f64::from(cell.row) - row).powi(2) + (f64::from(cell.col) - col).powi(2);
    let middle_col = col.round() as i32;
    let mut at = Cell::new(runs[0].row, runs[0].cols.start);
    let mut bounds = [at; 2];
    for run in runs {
        let nearest = Cell::new(run.row, middle_col.clamp(run.cols.start, run.cols.end - 1));
        if distance(nearest) < distance(at) {
            at = nearest;
        }
        bounds[0].col = bounds[0].col.min(run.cols.start);
        bounds[1] = Cell::new(run.row, bounds[1].col.max(run.cols.end - 1));
    }
    let (position, area) = (plan.position(at), square_metres(plan, cells));
    BlindArea { floor: None, room: None, at, position, bounds, cells, area, weight }
}

/// The area of `cells` cells, to the square millimetre, so that a hundred cells of 0.1 m print as 1.
pub(super) fn square_metres(plan: &Plan, cells: u64) -> f64 {
    (cells as f64 * plan.cell_size * plan.cell_size * 1e6).round() / 1e6
}
