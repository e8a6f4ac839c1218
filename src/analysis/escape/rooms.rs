//! The room graph: a node for the outside, for each room and for each door.
//!
//! Each row is cut into runs of like cells. Runs that touch are either one node, which a union-find
//! records, or neighbours. So the work after one pass over the cells is linear in the runs.

use crate::control::Control;
use crate::control::footprints::{NODE_BYTES, RUN_BYTES};
use crate::error::Result;
use crate::lists::Lists;
use crate::partition::Partition;
use crate::plan::{Cell, Kind, Plan, Symbol};
use crate::steiner::SteinerProblem;

const ADVICE: &str = "use a coarser cell";

/// Cells of one row that belong to one node.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    class: Class,
}

/// Touching cells of one class are one node, but for `SEPARATE`. Any other door's class is `DOOR` plus its symbol.
type Class = u32;
const BLOCKED: Class = 0;
const FLOOR: Class = 1;
const OUTSIDE: Class = 2;
const SEPARATE: Class = 3;
const DOOR: Class = 4;

fn class_of((id, symbol): (usize, &Symbol)) -> Class {
    match symbol.kind {
        Kind::Wall | Kind::Glass => BLOCKED,
        Kind::Floor => FLOOR,
        Kind::Outside => OUTSIDE,
        Kind::Door if symbol.separate => SEPARATE,
        Kind::Door => DOOR + id as Class,
    }
}

/// The nodes of a plan. Node 0 is the outside, and the others follow in the order of their first cells.
pub(crate) struct Rooms {
    /// Run 0 stands for all beyond the grid.
    runs: Vec<Run>,
    row_starts: Vec<u32>,
    node_of_run: Vec<u32>,
    /// The place in the grid of each node's first cell. Means nothing for the outside.
    first_cells: Vec<u32>,
    /// With no terminals yet.
    pub(super) problem: SteinerProblem,
}

impl Rooms {
    pub(super) fn new(plan: &Plan, control: &Control) -> Result<Self> {
        let (runs, row_starts) = cut_into_runs(plan, control)?;
        let (mut same, touching) = compare_runs(plan, &runs, &row_starts);
        let mut node_of_run = vec![0; runs.len()];
        let (mut first_cells, mut costs) = (vec![0], vec![0]);
        for (row, ends) in row_starts.windows(2).enumerate() {
            for run in ends[0]..ends[1] {
                let first = same.find(run);
                node_of_run[run as usize] = if first == run {
                    let index = row * plan.cols + runs[run as usize].start as usize;
                    first_cells.push(index as u32);
                    costs.push(plan.symbol(index).cost);
                    costs.len() as u32 - 1
                } else {
                    node_of_run[first as usize]
                };
            }
        }
        control.check_memory(runs.len() as u64 * RUN_BYTES + costs.len() as u64 * NODE_BYTES, ADVICE)?;
        let edges = touching.iter().map(|pair| pair.map(|run| node_of_run[run as usize]));
        let problem =
            SteinerProblem { neighbours: Lists::from_edges(costs.len(), edges), costs, terminals: Vec::new() };
        Ok(Self { runs, row_starts, node_of_run, first_cells, problem })
    }

    /// About what it holds.
    pub(super) fn bytes(&self) -> u64 {
        (self.runs.len() + self.first_cells.len()) as u64 * RUN_BYTES
    }

    /// The node of a `cell` of the grid that can be walked on.
    pub(super) fn node_at(&self, cell: Cell) -> u32 {
        let (first, end) = (self.row_starts[cell.row as usize] as usize, self.row_starts[cell.row as usize + 1]);
        let before = self.runs[first..end as usize].partition_point(|run| run.end <= cell.col as u32);
        self.node_of_run[first + before]
    }

    /// The place in the grid of the first cell of `node`, which is not the outside.
    pub(super) fn first_cell(&self, node: u32) -> usize {
        self.first_cells[node as usize] as usize
    }

    /// The nodes of this `kind`, the outside left out.
    pub(super) fn nodes<'a>(&'a self, plan: &'a Plan, kind: Kind) -> impl Iterator<Item = u32> + 'a {
        (1..self.first_cells.len() as u32).filter(move |&node| plan.symbol(self.first_cell(node)).kind == kind)
    }

    /// Calls `visit` with the node, the row and the columns of each run, row by row.
    pub(super) fn for_each_run(&self, mut visit: impl FnMut(u32, usize, std::ops::Range<usize>)) {
        for (row, ends) in self.row_starts.windows(2).enumerate() {
            for at in ends[0] as usize..ends[1] as usize {
                visit(self.node_of_run[at], row, self.runs[at].start as usize..self.runs[at].end as usize);
            }
        }
    }
}

fn cut_into_runs(plan: &Plan, control: &Control) -> Result<(Vec<Run>, Vec<u32>)> {
    let classes: Vec<Class> = plan.legend.iter().enumerate().map(class_of).collect();
    let mut runs = vec![Run { start: 0, end: 0, class: OUTSIDE }];
    let mut row_starts = vec![1];
    let mut cuts = vec![0; plan.cols + 1];
    for row in plan.grid.chunks_exact(plan.cols.max(1)) {
        // Without a branch on each cell, since walls come at no steady pace.
        let (mut count, mut previous) = (0, SEPARATE);
        for (col, &id) in row.iter().enumerate() {
            let class = classes[usize::from(id)];
            cuts[count] = col as u32;
            count += usize::from((class != previous) | (class == SEPARATE));
            previous = class;
        }
        cuts[count] = row.len() as u32;
        let run =
            |ends: &[u32]| Run { start: ends[0], end: ends[1], class: classes[usize::from(row[ends[0] as usize])] };
        runs.extend(cuts[..=count].windows(2).map(run).filter(|run| run.class != BLOCKED));
        row_starts.push(runs.len() as u32);
        control.check_memory(runs.len() as u64 * RUN_BYTES, ADVICE)?;
    }
    Ok((runs, row_starts))
}

/// Which runs are one node, and which others touch.
fn compare_runs(plan: &Plan, runs: &[Run], row_starts: &[u32]) -> (Partition, Vec<[u32; 2]>) {
    let mut same = Partition::new(runs.len());
    let mut touching = Vec::new();
    let mut meet = |one: u32, other: u32| match runs[one as usize].class {
        class if class == runs[other as usize].class && class != SEPARATE => _ = same.join(one, other),
        _ => touching.push([one, other]),
    };
    let mut above = 1;
    for (row, ends) in row_starts.windows(2).enumerate() {
        for at in ends[0]..ends[1] {
            let run = runs[at as usize];
            let on_edge = row == 0 || row + 1 == plan.rows || run.start == 0 || run.end as usize == plan.cols;
            if on_edge || run.class == OUTSIDE {
                meet(0, at);
            }
            if at > ends[0] && runs[at as usize - 1].end == run.start {
                meet(at - 1, at);
            }
            while above < ends[0] && runs[above as usize].end <= run.start {
                above += 1;
            }
            (above..ends[0]).take_while(|&over| runs[over as usize].start < run.end).for_each(|over| meet(over, at));
        }
        above = ends[0];
    }
    (same, touching)
}
