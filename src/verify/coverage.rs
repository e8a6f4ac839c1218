//! Recounts what cameras see: for each camera, each zone and each blind area.

use super::sight::{rays, view};
use super::{require, require_equal};
use crate::analysis::{AimedCamera, BlindArea, Coverage, Share};
use crate::error::Result;
use crate::plan::{Camera, Cell, Kind, Plan};

/// For each cell of the grid, the cameras that see it.
pub(super) struct Watchers<'a> {
    plan: &'a Plan,
    by_cell: Vec<Vec<usize>>,
}

impl<'a> Watchers<'a> {
    pub(super) fn new(plan: &'a Plan, views: &[Vec<Cell>]) -> Self {
        let mut by_cell = vec![Vec::new(); plan.grid.len()];
        for (camera, view) in views.iter().enumerate() {
            view.iter().filter_map(|&cell| plan.index(cell)).for_each(|index| by_cell[index].push(camera));
        }
        Self { plan, by_cell }
    }

    /// Checks that `cameras` are the plan's and then added ones, each in a pose that it can take and counted truly.
    /// Those of the plan that are `held` may not turn.
    pub(super) fn of_cameras(plan: &'a Plan, cameras: &[AimedCamera], held: impl Fn(&Camera) -> bool) -> Result<Self> {
        require(cameras.len() >= plan.cameras.len(), || "a camera of the plan is missing".to_owned())?;
        let mut views = Vec::new();
        for (place, aimed) in cameras.iter().enumerate() {
            let added = Camera::new(aimed.cell());
            let camera = plan.cameras.get(place).unwrap_or(&added);
            require_equal("whether a camera is added", aimed.added, place >= plan.cameras.len())?;
            check_pose(plan, camera, aimed, held(camera))?;
            views.push(view(plan, camera, aimed.heading));
        }
        let watchers = Self::new(plan, &views);
        for (aimed, view) in cameras.iter().zip(&views) {
            let alone = view.iter().filter(|&&cell| watchers.of(cell).len() == 1).count();
            let what = format!("the cells that the camera at {} sees, and sees alone", aimed.cell());
            require_equal(&what, (aimed.seen_cells, aimed.alone_cells), (view.len() as u64, alone as u64))?;
        }
        Ok(watchers)
    }

    pub(super) fn of(&self, cell: Cell) -> &[usize] {
        self.plan.index(cell).map_or(&[], |index| &self.by_cell[index])
    }

    pub(super) fn sees(&self, index: usize) -> bool {
        !self.by_cell[index].is_empty()
    }

    pub(super) fn check_coverage(&self, coverage: &Coverage) -> Result<()> {
        let (plan, indices) = (self.plan, 0..self.plan.grid.len());
        for index in indices.clone() {
            let cell = plan.cell(index);
            require(coverage.sees(cell) == self.sees(index), || format!("the coverage is wrong about {cell}"))?;
        }
        self.check_share("the floor", &coverage.floor, indices.clone().filter(|&index| plan.symbol(index).weight > 0))?;
        let mut painted: Vec<u16> =
            plan.grid.iter().copied().filter(|&id| plan.legend[usize::from(id)].is_zone()).collect();
        painted.sort_unstable();
        painted.dedup();
        require_equal("the number of zones", coverage.zones.len(), painted.len())?;
        for (zone, id) in coverage.zones.iter().zip(painted) {
            let symbol = &plan.legend[usize::from(id)];
            require_equal("a zone", (&zone.symbol, &zone.name, zone.must), (&symbol.text, &symbol.name, symbol.must))?;
            let cells = indices.clone().filter(|&index| plan.grid[index] == id);
            self.check_share(&format!("the zone {}", zone.symbol), &zone.share, cells)?;
        }
        let listed = coverage
            .blind_runs
            .iter()
            .flat_map(|&[row, first, last]| (first..=last).map(move |col| Cell::new(row, col)));
        let blind = indices.filter(|&index| self.is_blind(index)).map(|index| plan.cell(index));
        require(listed.eq(blind), || "the blind runs are not the blind cells".to_owned())?;
        self.check_blind_areas(&coverage.blind_areas)
    }

    fn is_blind(&self, index: usize) -> bool {
        let symbol = self.plan.symbol(index);
        symbol.kind == Kind::Floor && symbol.weight > 0 && !self.sees(index)
    }

    fn check_share(&self, what: &str, share: &Share, cells: impl Iterator<Item = usize>) -> Result<()> {
        let mut counts = [0; 4];
        for index in cells {
            let (seen, weight) = (u64::from(self.sees(index)), self.plan.symbol(index).weight);
            counts = [counts[0] + 1, counts[1] + seen, counts[2] + weight, counts[3] + seen * weight];
        }
        require_equal(what, [share.cells, share.seen_cells, share.weight, share.seen_weight], counts)?;
        let [cells, seen_cells, weight, seen_weight] = counts.map(|count| count as f64);
        let seen = if weight > 0.0 {
            seen_weight / weight
        } else if cells > 0.0 {
            seen_cells / cells
        } else {
            1.0
        };
        let square = self.plan.cell_size.powi(2);
        let figures =
            [(share.percent, 100.0 * seen), (share.area, cells * square), (share.seen_area, seen_cells * square)];
        let close = figures.iter().all(|(given, exact)| (given - exact).abs() <= 1e-6 * exact.max(1.0));
        require(close, || format!("the percentage or the area of {what} does not match its cells"))
    }

    fn check_blind_areas(&self, given: &[BlindArea]) -> Result<()> {
        let plan = self.plan;
        let mut left: Vec<bool> = (0..plan.grid.len()).map(|index| self.is_blind(index)).collect();
        let mut areas = Vec::new();
        for first in 0..left.len() {
            let (mut stack, mut cells, mut weight) = (vec![plan.cell(first)], Vec::new(), 0);
            while let Some(cell) = stack.pop() {
                if let Some(index) = plan.index(cell).filter(|&index| std::mem::take(&mut left[index])) {
                    weight += plan.symbol(index).weight;
                    cells.push(cell);
                    stack.extend(cell.neighbours());
                }
            }
            areas.extend((weight > 0).then_some((weight, cells)));
        }
        areas.sort_by_key(|&(weight, _)| std::cmp::Reverse(weight));
        require_equal("the number of blind areas", given.len(), areas.len().min(20))?;
        for (area, (weight, cells)) in given.iter().zip(areas) {
            let corner = |pick: fn(i32, i32) -> i32| {
                cells.iter().fold(cells[0], |far, cell| Cell::new(pick(far.row, cell.row), pick(far.col, cell.col)))
            };
            let recomputed = (weight, cells.len() as u64, [corner(i32::min), corner(i32::max)]);
            require_equal("a blind area", (area.weight, area.cells, area.bounds), recomputed)?;
            require(cells.contains(&area.at), || format!("{} is not in its blind area", area.at))?;
        }
        Ok(())
    }
}

fn check_pose(plan: &Plan, camera: &Camera, aimed: &AimedCamera, held: bool) -> Result<()> {
    let (cell, heading) = (aimed.cell(), aimed.heading);
    require_equal("a camera's place and name", (cell, &aimed.name), (camera.cell, &camera.name))?;
    require(plan.kind(cell) == Kind::Floor, || format!("the camera at {cell} is not on the floor"))?;
    let step = if camera.ray_type.is_some() { 90.0 } else { plan.lens(camera).step };
    let on_step = (0.0..360.0).contains(&heading) && (heading - (heading / step).round() * step).abs() < 1e-9;
    let possible = camera.heading == Some(heading) || (on_step && !held);
    require(possible, || format!("the camera at {cell} cannot face {heading}"))?;
    require_equal("a camera's rays", &aimed.rays, &rays(camera, heading))?;
    let turned_truly = match (camera.heading, aimed.turn) {
        (Some(today), Some(turn)) => {
            turn > -180.0 && turn <= 180.0 && ((today + turn - heading + 180.0).rem_euclid(360.0) - 180.0).abs() < 1e-6
        }
        (today, turn) => today.is_none() && turn.is_none(),
    };
    require(turned_truly, || format!("the turn of the camera at {cell} does not lead to its heading"))
}
