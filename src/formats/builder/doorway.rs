//! Cuts a door through the wall that its line lies in.
//!
//! Probes run at right angles to the line, from points along it, until they come out of the wall. The shortest on
//! each side cross the wall, and their cells join the door. A longer one runs along some other wall, and is dropped.
//! Where walls meet, a cell of the door may also touch a third room; it stays wall if the door can do without it.

use floorsight_geometry::raster::around;
use rustc_hash::FxHashSet;

use super::work::Work;
use crate::error::Result;
use crate::formats::symbol_map::Twins;
use crate::plan::scan::{self, Point};
use crate::plan::{Cell, Kind, Plan};

/// Probes for each cell of the line's length.
const PROBES_PER_CELL: f64 = 4.0;

/// In cells: how much the steps of a slanted wall can add to its depth.
const STEPS: f64 = 1.5;

/// In cells: how far from a door its two sides are followed, to tell them from a third room.
const NEARBY: i32 = 3;

/// What a step costs beside painting a cell, since it goes through a hash set.
const WORK_PER_STEP: usize = 10;

type Cells = FxHashSet<Cell>;

/// A way from the line out of the wall.
struct Probe {
    through: Vec<Cell>,
    end: Cell,
    /// From the line to the end, in cells.
    depth: f64,
    /// Whether it starts within a cell of an end of the line.
    is_at_jamb: bool,
}

/// The cells of the door along `points`, whose line takes `taken`.
pub(super) fn cut(plan: &Plan, points: &[Point], taken: Vec<usize>, work: &mut Work) -> Result<Vec<usize>> {
    let line: Cells = taken.into_iter().map(|index| plan.cell(index)).collect();
    let (mut door, mut sides) = (line.clone(), [Cells::default(), Cells::default()]);
    for ends in scan::edges(points, false).filter(|[from, to]| scan::squared_distance(*from, [*to; 2]) > 0.0) {
        for (side, turn) in sides.iter_mut().zip([1.0, -1.0]) {
            for probe in crossings(plan, &line, ends, turn, work)? {
                door.extend(probe.through);
                side.insert(probe.end);
            }
        }
    }
    let door = trimmed(plan, &door, &sides, work)?.unwrap_or(door);
    Ok(door.into_iter().filter_map(|cell| plan.index(cell)).collect())
}

fn is_solid(plan: &Plan, cell: Cell) -> bool {
    matches!(plan.kind(cell), Kind::Wall | Kind::Glass)
}

fn is_open(plan: &Plan, cell: Cell) -> bool {
    matches!(plan.kind(cell), Kind::Floor | Kind::Outside)
}

/// The probes that cross the wall to the left of a segment, or to its right if `turn` is -1.
fn crossings(plan: &Plan, line: &Cells, [from, to]: [Point; 2], turn: f64, work: &mut Work) -> Result<Vec<Probe>> {
    let along = [to[0] - from[0], to[1] - from[1]];
    let length = along[0].hypot(along[1]);
    let (count, way) = ((length * PROBES_PER_CELL).ceil(), [-turn * along[1] / length, turn * along[0] / length]);
    work.spend(count as usize)?;
    let mut probes = Vec::new();
    for share in (0..=count as usize).map(|step| step as f64 / count) {
        let start = [from[0] + share * along[0], from[1] + share * along[1]];
        let Some(probe) = probe(plan, line, start, way) else { continue };
        work.spend(WORK_PER_STEP * (1 + probe.through.len()))?;
        // Open floor beside the middle of a probe shows that it runs along a wall.
        let middle = probe.through.get(2..probe.through.len().saturating_sub(2)).unwrap_or_default();
        let is_passed = |near: &Cell| is_open(plan, *near) && !line.contains(near);
        if !middle.iter().any(|cell| cell.neighbours().iter().any(is_passed)) {
            probes.push(Probe { is_at_jamb: share.min(1.0 - share) * length < 1.0, ..probe });
        }
    }
    // Another door is a way on only if there is no other, as it may just stand beside this one.
    if probes.iter().any(|probe| is_open(plan, probe.end)) {
        probes.retain(|probe| is_open(plan, probe.end));
    }
    let least = probes.iter().map(|probe| probe.depth).fold(f64::INFINITY, f64::min);
    probes.retain(|probe| probe.depth <= least + STEPS);
    // The jambs stay where the gap between them is already open.
    let fewest = probes.iter().map(|probe| probe.through.len()).min();
    probes.retain(|probe| !probe.is_at_jamb || Some(probe.through.len()) == fewest);
    Ok(probes)
}

/// Steps from side to side of the cells along a ray, until one is neither solid nor on the `line`.
fn probe(plan: &Plan, line: &Cells, start: Point, way: Point) -> Option<Probe> {
    let mut cell = plan.cell_at(start);
    plan.index(cell)?;
    let corner = [f64::from(cell.col), (plan.rows as i32 - 1 - cell.row).into()];
    let to_border =
        |axis: usize| if way[axis] > 0.0 { corner[axis] + 1.0 - start[axis] } else { start[axis] - corner[axis] };
    let mut borders =
        [0, 1].map(|axis| if way[axis].abs() < 1e-9 { f64::INFINITY } else { to_border(axis) / way[axis].abs() });
    let (mut through, mut depth) = (Vec::new(), 0.0);
    while line.contains(&cell) || is_solid(plan, cell) {
        if !line.contains(&cell) {
            through.push(cell);
        }
        let axis = usize::from(borders[1] < borders[0]);
        depth = borders[axis];
        borders[axis] += 1.0 / way[axis].abs();
        let step = way[axis].signum() as i32;
        cell = if axis == 0 { Cell::new(cell.row, cell.col + step) } else { Cell::new(cell.row - step, cell.col) };
    }
    Some(Probe { through, end: cell, depth, is_at_jamb: false })
}

/// The cells that are `open` and can be walked to from `starts`.
fn reached(starts: impl IntoIterator<Item = Cell>, open: impl Fn(Cell) -> bool) -> Cells {
    let (mut stack, mut cells) = (Vec::from_iter(starts), Cells::default());
    while let Some(cell) = stack.pop() {
        if open(cell) && cells.insert(cell) {
            stack.extend(cell.neighbours());
        }
    }
    cells
}

/// `door` without the wall cells that would open it to a third room, unless it then fails to join its two `sides`.
fn trimmed(plan: &Plan, door: &Cells, sides: &[Cells; 2], work: &mut Work) -> Result<Option<Cells>> {
    let square = |cell: Cell| {
        let span = || -NEARBY..=NEARBY;
        span().flat_map(move |down| span().map(move |right| Cell::new(cell.row + down, cell.col + right)))
    };
    work.spend(door.len() * square(Cell::new(0, 0)).count())?;
    let is_free = |cell: Cell| is_open(plan, cell) && !door.contains(&cell);
    let nearby: Cells = door.iter().copied().flat_map(square).filter(|&cell| is_free(cell)).collect();
    let rooms = sides.each_ref().map(|ends| reached(ends.iter().copied(), |cell| nearby.contains(&cell)));
    let is_third = |near: &Cell| is_free(*near) && !rooms.iter().any(|room| room.contains(near));
    let is_kept =
        |cell: Cell| door.contains(&cell) && !(is_solid(plan, cell) && cell.neighbours().iter().any(is_third));
    let joins = |piece: &Cells| {
        rooms.iter().all(|room| piece.iter().flat_map(|cell| cell.neighbours()).any(|near| room.contains(&near)))
    };
    let mut left: Vec<Cell> = door.iter().copied().collect();
    left.sort_unstable();
    let mut seen = Cells::default();
    for start in left {
        if seen.contains(&start) {
            continue;
        }
        let piece = reached([start], is_kept);
        if joins(&piece) {
            let seals = door.iter().all(|&cell| piece.contains(&cell) || !is_open(plan, cell));
            return Ok(seals.then_some(piece));
        }
        seen.extend(piece);
    }
    Ok(None)
}

/// The door symbol `id`, or a twin of it if `cells` touch a door of that symbol, so that the two stay separate doors.
pub(super) fn own_symbol(plan: &mut Plan, id: u16, cells: &[usize], twins: &mut Twins<usize>) -> Result<u16> {
    let own: FxHashSet<usize> = cells.iter().copied().collect();
    let beside = cells.iter().flat_map(|&at| around(at, plan.cols, plan.grid.len(), false));
    let touched: FxHashSet<u16> = beside.filter(|near| !own.contains(near)).map(|near| plan.grid[near]).collect();
    let (mut twin, mut number) = (id, 0);
    while touched.contains(&twin) && !plan.legend[usize::from(id)].separate {
        number += 1;
        twin = twins.of(&mut plan.legend, id, number, |_| ())?;
    }
    Ok(twin)
}
